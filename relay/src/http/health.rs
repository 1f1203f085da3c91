//! `/healthz`, for a load balancer, and `/healthz/payouts`, for whoever is on call.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use selda_protocol::Code;
use serde_json::{Value, json};
use warp::{Filter, filters::BoxedFilter, reply::Response};

use super::{answer, with};
use crate::Relay;

/// A probe is told no before it gives up.
const DATABASE_PATIENCE: Duration = Duration::from_secs(3);

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let play = warp::path!("healthz").and(with(relay)).then(async |relay: Arc<Relay>| answer(play(&relay).await));
    let payouts = warp::path!("healthz" / "payouts").and(with(relay));
    let payouts = payouts.then(async |relay: Arc<Relay>| answer(pay(&relay).await));
    warp::get().and(play.or(payouts).unify()).boxed()
}

/// Play needs a database that takes writes and a lead, and goes on without the chain.
async fn play(relay: &Relay) -> Result<Value> {
    let ask = sqlx::query_scalar("select current_setting('transaction_read_only')::bool").fetch_one(&relay.db);
    match tokio::time::timeout(DATABASE_PATIENCE, ask).await {
        Ok(Ok(false)) => {}
        Ok(Ok(true)) => bail!(Code::Unavailable.because("The database takes no writes.")),
        _ => bail!(Code::Unavailable.because("The database does not answer.")),
    }
    let Some(lead) = relay.cluster.presiding() else {
        bail!(Code::Unavailable.because("The leading node cannot be reached."))
    };
    let (node, nodes) = (relay.cluster.node, relay.cluster.nodes().len());
    Ok(
        json!({ "ready": true, "node": node, "nodes": nodes, "leads": lead == node, "notSigning": relay.chain.in_step().err().map(|refusal| refusal.message) }),
    )
}

async fn pay(relay: &Relay) -> Result<Value> {
    let ready = play(relay).await?;
    if relay.chain.in_step()?.snapshot.config.paused {
        bail!(Code::Unavailable.because("The program is paused."));
    }
    Ok(ready)
}
