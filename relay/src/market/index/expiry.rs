//! Marks expired orders, which takes them out of the indexes that public searches walk.
//!
//! Searches compare `expires` with the clock themselves, so a late mark costs only time.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use sqlx::PgPool;

use crate::{Relay, market::now};

const ROUND: Duration = Duration::from_secs(5);
const BATCH: i64 = 2_000;

pub(crate) async fn watch(relay: Arc<Relay>) {
    loop {
        if let Err(error) = mark(&relay.db).await {
            tracing::debug!("cannot mark expired orders: {error:#}");
        }
        tokio::time::sleep(ROUND).await;
    }
}

/// It waits for no row, so it cannot deadlock with the index or with another relay.
async fn mark(db: &PgPool) -> Result<()> {
    for sql in [
        "update listings set lapsed = true where mint = any(array(
             select mint from listings where expires <= $1 and not lapsed order by expires limit $2 for update skip locked))",
        "update bids set lapsed = true where address = any(array(
             select address from bids where expires <= $1 and not lapsed order by expires limit $2 for update skip locked))",
    ] {
        while sqlx::query(sql).bind(now()).bind(BATCH).execute(db).await?.rows_affected() == BATCH.unsigned_abs() {}
    }
    Ok(())
}
