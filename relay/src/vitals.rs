//! Reads the books and the chain by the clock, for `GET /api/solvency`, the metrics and the treasury's history.
//!
//! Requests are answered from the last reading, so no number of them reaches the database or the RPC.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use chrono::Utc;
use selda_client::Signer;
use selda_protocol::{Code, Selda, Sol, Solvency};
use tokio::time::{sleep, timeout};
use warp::{Filter, filters::BoxedFilter, reply::Response};

use crate::{
    Relay,
    http::{answer, with},
    ledger::{selda, solvency},
};

const READ_EVERY: Duration = Duration::from_secs(15);
/// Until the first reading. A new chain has nothing finalized for a while.
const RETRY: Duration = Duration::from_secs(2);
const CHAIN_PATIENCE: Duration = Duration::from_secs(30);

pub fn route(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let last = |relay: Arc<Relay>| {
        let unread = || Code::Unavailable.because("The treasury has not been read yet. Try again in a moment.").into();
        let last = relay.solvency.lock().clone();
        let mut response = answer(last.ok_or_else(unread));
        // Anyone may show it on a site of their own.
        response.headers_mut().insert("access-control-allow-origin", warp::http::HeaderValue::from_static("*"));
        response
    };
    warp::path!("api" / "solvency").and(warp::get()).and(with(relay)).map(last).boxed()
}

pub async fn watch(relay: Arc<Relay>) {
    loop {
        let chain = async { timeout(CHAIN_PATIENCE, read_chain(&relay)).await? };
        let outcomes = tokio::join!(read_queues(&relay), chain);
        for error in [outcomes.0, outcomes.1].into_iter().filter_map(Result::err) {
            tracing::debug!("cannot read the vitals: {error:#}");
        }
        let has_been_read = relay.solvency.lock().is_some();
        sleep(if has_been_read { READ_EVERY } else { RETRY }).await;
    }
}

/// Prometheus has only floats. Nothing is reckoned from these.
fn whole(Selda(units): Selda) -> f64 {
    units as f64 / Selda::whole(1).0 as f64
}

/// What needs no chain, and so stays true while that is away.
async fn read_queues(relay: &Relay) -> Result<()> {
    let sql = "select count(*), coalesce(extract(epoch from now() - min(created_at)), 0)::int8,
                   (select count(*) from index_queue), (select min(slot) from index_queue where slot > 0),
                   (select count(*) from reports where resolved_at is null),
                   (select coalesce(sum(amount), 0)::int8 from emitted where created_at > now() - interval '1 hour')
               from claims where status = 'pending'";
    let (pending, oldest, queued, slot, reports, emitted): (i64, i64, i64, Option<i64>, i64, i64) =
        sqlx::query_as(sql).fetch_one(&relay.db).await?;
    let sql = "select count(*), coalesce(extract(epoch from now() - min(created_at)), 0)::int8 from holds where state = 'held'";
    let (held, oldest_held): (i64, i64) = sqlx::query_as(sql).fetch_one(&relay.db).await?;
    let head = relay.chain.signing().ok().map(|chain| chain.snapshot.slot.cast_signed());
    let metrics = &relay.metrics;
    metrics.pending_claims.set(pending);
    metrics.oldest_pending_claim_seconds.set(oldest);
    metrics.held_claims.set(held);
    metrics.oldest_held_claim_seconds.set(oldest_held);
    metrics.index_queue.set(queued);
    metrics.index_lag_slots.set(head.zip(slot).map_or(0, |(head, slot)| (head - slot).max(0)));
    metrics.open_reports.set(reports);
    metrics.emitted_last_hour.set(whole(selda(emitted)));
    metrics.hourly_budget.set(whole(relay.config.economy.world_per_hour));
    Ok(())
}

async fn read_chain(relay: &Relay) -> Result<()> {
    let (rpc, metrics) = (&relay.chain.rpc, &relay.metrics);
    metrics.sponsor_sol.set(rpc.lamports(&relay.config.signer.pubkey()).await? as f64 / Sol::whole(1).0 as f64);
    let snapshot = rpc.finalized().snapshot().await?;
    let sums = solvency::Sums::read(&relay.db).await?;
    let (cover, at) = (sums.against(&snapshot), Utc::now().timestamp());
    let treasury = Selda(snapshot.treasury);
    metrics.treasury.set(whole(treasury));
    metrics.owed.set(whole(cover.owed));
    metrics.solvency_read_at_seconds.set(at);
    let sql = "insert into treasury_hours values ($1, $2::numeric, $3::numeric) on conflict (hour) do update
               set treasury = excluded.treasury, owed = excluded.owed
               where (treasury_hours.treasury, treasury_hours.owed) <> (excluded.treasury, excluded.owed)";
    let query = sqlx::query(sql).bind(at / 3600).bind(treasury.0.to_string()).bind(cover.owed.0.to_string());
    let kept = query.execute(&relay.db).await;
    *relay.solvency.lock() = Some(Solvency {
        slot: snapshot.slot,
        at,
        cluster: relay.config.cluster.clone(),
        program_id: rpc.addresses().program.to_string(),
        selda_mint: snapshot.config.selda_mint.to_string(),
        treasury_address: rpc.addresses().treasury.to_string(),
        treasury,
        books: cover.books,
        owed: cover.owed,
        surplus: cover.surplus,
        shortfall: cover.shortfall,
        withdrawal: Selda(snapshot.config.withdrawal.amount),
        waiting: sums.waiting,
    });
    Ok(kept.map(drop)?)
}
