//! The Vault's public reads under `/api/vault`, and its share pages under `/vault`.

use std::{net::IpAddr, sync::Arc};

use anyhow::{Result, bail};
use selda_protocol::{Code, Refusal};
use uuid::Uuid;
use warp::{
    Filter, Reply,
    filters::{BoxedFilter, path::Tail},
    http::header,
    reply::{Response, with_header},
};

use super::{
    board, records,
    share::{Boast, Easel},
};
use crate::{
    Relay,
    http::{answer, peer},
    rate::{Rate, ReadGate},
};

const READS: Rate = Rate { per_second: 5.0, burst: 60.0 };
/// Reads and drawings at a time. The rest of the pool and of the processors is kept for play.
const AT_ONCE: usize = 2;

struct Reader {
    relay: Arc<Relay>,
    gate: ReadGate,
    easel: Arc<Easel>,
}

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let reader = Arc::new(Reader {
        relay: relay.clone(),
        gate: ReadGate::new(&relay.config, "reads of the Vault", READS, AT_ONCE),
        easel: Arc::new(Easel::new(&relay.config.content_dir)),
    });
    let prefix = warp::path!("api" / "vault" / ..).map(|| true).or(warp::path("vault").map(|| false)).unify();
    let read =
        prefix.and(warp::path::tail()).and(peer()).then(move |is_api, path: Tail, address| {
            let reader = reader.clone();
            async move {
                reader.read(address, is_api, path.as_str()).await.unwrap_or_else(|error| answer(Err::<(), _>(error)))
            }
        });
    warp::get().or(warp::head()).unify().and(read).boxed()
}

fn missing() -> Refusal {
    Code::NotFound.because("The Vault has no such page.")
}

impl Reader {
    async fn read(&self, address: IpAddr, is_api: bool, path: &str) -> Result<Response> {
        let (_turn, relay) = (self.gate.enter(address).await?, &self.relay);
        let mut db = relay.db.acquire().await?;
        let id = |typed: &str| typed.parse::<Uuid>().map_err(|_| missing());
        let parts: Vec<&str> = path.split_terminator('/').collect();
        let (kind, id, is_picture) = match (is_api, &parts[..]) {
            (true, []) => return Ok(answer(board::read(&mut db, &relay.config.vault).await)),
            (true, ["profiles", character]) => return Ok(answer(records::profile(&mut db, id(character)?).await)),
            (false, [kind, subject]) => (*kind, id(subject)?, false),
            (false, [kind, subject, "card.png"]) => (*kind, id(subject)?, true),
            _ => bail!(missing()),
        };
        let boast = match kind {
            "duel" => Boast::Duel(Box::new(records::duel(&mut *db, id).await?.ok_or_else(missing)?)),
            "badge" => Boast::Badge(records::profile(&mut db, id).await?),
            "streak" => Boast::Streak(records::profile(&mut db, id).await?),
            _ => bail!(missing()),
        };
        drop(db);

        // A finished duel never changes, and a record does.
        let freshness = if kind == "duel" { "public, max-age=86400" } else { "public, max-age=60" };
        let response = if is_picture {
            let easel = self.easel.clone();
            let png = tokio::task::spawn_blocking(move || easel.draw(&boast)).await??;
            with_header(png, header::CONTENT_TYPE, "image/png").into_response()
        } else {
            warp::reply::html(boast.page(&relay.config.origins[0], &format!("/vault/{kind}/{id}"))).into_response()
        };
        Ok(with_header(response, header::CACHE_CONTROL, freshness).into_response())
    }
}
