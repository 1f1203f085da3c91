//! The small JSON and text endpoints.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use selda_protocol::{Code, PlayerProfile, PublicConfig};
use selda_world::vault::{Record, faction};
use serde_json::{Value, json};
use uuid::Uuid;
use warp::{Filter, Reply, filters::BoxedFilter, reply::Response};

use super::{answer, peer, with};
use crate::{
    Relay,
    auth::players::parse_wallet,
    rate::{Rate, ReadGate},
    vault::records,
};

const READS: Rate = Rate { per_second: 20.0, burst: 100.0 };
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let metrics = warp::path!("metrics").and(with(relay)).map(metrics);
    let gate = Arc::new(ReadGate::new(&relay.config, "requests", READS, 2));
    let reader = with(relay).and(warp::any().map(move || gate.clone())).and(peer());
    let config = warp::path!("api" / "config").and(reader.clone());
    let config =
        config.then(async |relay, gate: Arc<ReadGate>, address| answer(config_of(relay, &gate, address).await));
    let catalog = relay.content.catalog();
    let content = warp::path!("api" / "content").map(move || answer(Ok(&catalog)));
    let player = warp::path!("api" / "players" / "by-wallet" / String).and(reader);
    let player = player
        .then(async |wallet, relay, gate: Arc<ReadGate>, address| answer(profile(relay, &gate, address, wallet).await));
    warp::get().and(metrics.or(config).unify().or(content).unify().or(player).unify()).boxed()
}

fn metrics(relay: Arc<Relay>) -> Response {
    relay.metrics.sessions.set(relay.sessions.all().len() as i64);
    relay.metrics.signing.set(relay.chain.in_step().is_ok().into());
    relay.metrics.queued_saves.set(relay.scribe.queued() as i64);
    warp::reply::with_header(relay.metrics.text(), "content-type", OPEN_METRICS).into_response()
}

async fn config_of(relay: Arc<Relay>, gate: &ReadGate, address: IpAddr) -> Result<PublicConfig> {
    let _turn = gate.enter(address).await?;
    let (config, mint) =
        (&relay.config, sqlx::query_scalar("select selda_mint from deployment").fetch_optional(&relay.db).await?);
    Ok(PublicConfig {
        cluster: config.cluster.clone(),
        rpc_url: if config.faucet.is_some() { config.rpc_url.clone() } else { format!("{}/rpc", config.origins[0]) },
        program_id: config.program_id.to_string(),
        selda_mint: mint.ok_or_else(|| Code::Unavailable.because("The chain has not been reached yet."))?,
        collection: Some(relay.chain.rpc.addresses().collection.to_string()),
        faucet: config.faucet.is_some(),
        bazaar_fee_bps: config.economy.bazaar_fee,
    })
}

async fn profile(relay: Arc<Relay>, gate: &ReadGate, address: IpAddr, typed: String) -> Result<Value> {
    let _turn = gate.enter(address).await?;
    let unknown = || Code::NotFound.because("No player has that wallet.");
    let wallet = parse_wallet(&typed).map_err(|refusal| Code::NotFound.because(refusal.message))?.to_string();
    let sql = "select id, (select name from characters where player_id = p.id order by created_at limit 1)
               from players p where wallet_address = $1";
    let (id, username): (Uuid, _) =
        sqlx::query_as(sql).bind(&wallet).fetch_optional(&relay.db).await?.ok_or_else(unknown)?;
    let is_online = relay.sessions.get(id).is_some_and(|session| session.is_online());
    let Record { score: vault_score, reputation, .. } = records::record(&relay.db, id).await?;
    let faction = faction(reputation);
    Ok(json!({ "player": PlayerProfile { wallet, username, vault_score, reputation, faction, is_online } }))
}
