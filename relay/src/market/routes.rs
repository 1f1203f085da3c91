//! The routes under `/api/market` and `/nft`. All of it is public, so any site may read it.

use std::{net::IpAddr, sync::Arc};

use anyhow::{Result, bail};
use selda_protocol::Code;
use warp::{
    Filter, Reply,
    filters::{BoxedFilter, path::Tail},
    http::{HeaderValue, StatusCode, header},
    reply::Response,
};

use super::{
    metadata, orders,
    query::{self, Query},
    reads, sales,
    stream::{self, Readers},
};
use crate::{
    Relay,
    http::{answer, peer},
    rate::{Rate, ReadGate},
};

/// A market window that follows `market:update` stays well within this.
const READS: Rate = Rate { per_second: 20.0, burst: 100.0 };
/// The rest of the pool is kept for play.
const CONNECTIONS: usize = 4;

struct Api {
    relay: Arc<Relay>,
    gate: ReadGate,
    readers: Arc<Readers>,
}

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let gate = ReadGate::new(&relay.config, "reads of the market", READS, CONNECTIONS);
    let api = Arc::new(Api { relay: relay.clone(), gate, readers: Readers::new(relay.config.faucet.is_some()).into() });
    let api = warp::any().map(move || api.clone()).and(peer()).and(warp::path::tail());

    let market = warp::path!("api" / "market" / ..)
        .and(api.clone())
        .and(warp::query())
        .and(warp::header::optional("last-event-id"));
    let market = market.then(async |api: Arc<Api>, address, path: Tail, pairs, last_id| {
        let read = api.read(address, path.as_str().trim_end_matches('/'), Query::new(pairs), last_id).await;
        open_to_all(read.unwrap_or_else(|error| answer(Err::<(), _>(error))), "no-cache")
    });
    let pictures = warp::path!("nft" / "images" / ..).and(warp::fs::dir(metadata::pictures(&relay.config.content_dir)));
    let pictures = pictures.map(|file| open_to_all(file, "public, max-age=3600"));
    let documents = warp::path("nft").and(api).then(async |api: Arc<Api>, address, path: Tail| {
        open_to_all(answer(api.document(address, path.as_str()).await), "no-cache")
    });
    warp::get().or(warp::head()).unify().and(market.or(pictures).unify().or(documents).unify()).boxed()
}

fn open_to_all(reply: impl Reply, freshness: &'static str) -> Response {
    let mut response = reply.into_response();
    let is_limited = response.status() == StatusCode::TOO_MANY_REQUESTS;
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(freshness));
    if is_limited {
        headers.insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    response
}

impl Api {
    async fn read(&self, address: IpAddr, path: &str, mut query: Query, last_id: Option<String>) -> Result<Response> {
        let _turn = self.gate.enter(address).await?;
        if path == "stream" {
            // A browser that reconnects repeats its URL, so the header is the newer.
            let after = last_id.filter(|id| !id.trim().is_empty()).or(query.text("after"));
            let after = after
                .map(|id| id.trim().parse().map_err(|_| query::bad("after", "pass the id of an event")))
                .transpose()?;
            query.finish()?;
            return stream::open(&self.relay, &self.readers, address, after);
        }
        let (db, content) = (&mut *self.relay.db.acquire().await?, &self.relay.content);
        Ok(match path.split_once('/').unwrap_or((path, "")) {
            ("listings", "") => answer(orders::listings(db, content, query).await),
            ("bids", "") => answer(orders::bids(db, content, query).await),
            ("offers", "") => answer(orders::offers(db, content, query).await),
            ("floors", "") => answer(reads::floors(db, content, query).await),
            ("sales", "") => answer(sales::page(db, content, query).await),
            ("land", "") => answer(reads::land(db, content, query).await),
            ("holdings", wallet) => answer(reads::holdings(db, content, wallet, query).await),
            _ => bail!(
                Code::NotFound
                    .because("The market has listings, bids, offers, floors, sales, land, holdings/WALLET and stream.")
            ),
        })
    }

    async fn document(&self, address: IpAddr, path: &str) -> Result<serde_json::Value> {
        let (_turn, relay) = (self.gate.enter(address).await?, &self.relay);
        metadata::find(&relay.db, &relay.content, &format!("{}/nft", relay.config.origins[0]), path).await
    }
}
