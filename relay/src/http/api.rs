//! The small JSON and text endpoints.

use std::sync::Arc;

use anyhow::Result;
use selda_protocol::{Code, PlayerProfile, PublicConfig};
use selda_world::vault::{Record, faction};
use serde_json::{Value, json};
use uuid::Uuid;
use warp::{Filter, Reply, filters::BoxedFilter, reply::Response};

use super::{answer, with};
use crate::{Relay, auth::players::parse_wallet, vault::records};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let metrics = warp::path!("metrics").and(with(relay)).map(metrics);
    let config = warp::path!("api" / "config").and(with(relay)).then(async |relay| answer(config(relay).await));
    let catalog = relay.content.catalog();
    let content = warp::path!("api" / "content").map(move || answer(Ok(&catalog)));
    let player = warp::path!("api" / "players" / "by-wallet" / String).and(with(relay));
    let player = player.then(async |wallet, relay| answer(profile(relay, wallet).await));
    warp::get().and(metrics.or(config).unify().or(content).unify().or(player).unify()).boxed()
}

fn metrics(relay: Arc<Relay>) -> Response {
    relay.metrics.sessions.set(relay.sessions.all().len() as i64);
    relay.metrics.signing.set(relay.chain.in_step().is_ok().into());
    warp::reply::with_header(relay.metrics.text(), "content-type", OPEN_METRICS).into_response()
}

async fn config(relay: Arc<Relay>) -> Result<PublicConfig> {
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

async fn profile(relay: Arc<Relay>, typed: String) -> Result<Value> {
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
