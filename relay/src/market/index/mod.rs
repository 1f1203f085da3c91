//! The index of the chain. Events say what to look at and make the history; state comes only from reading accounts.
//!
//! The follower queues events durably and moves on, so trouble with reading accounts never holds up a claim or a deposit.

mod events;
pub mod expiry;
pub mod holders;
mod land;
mod reader;
mod rebuild;
mod store;

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use selda_client::{Chain, Signature};
use selda_protocol::MarketEvent;
use selda_world::Content;
use serde_json::{Value, json};
use sqlx::PgPool;
use tokio::{
    sync::{Mutex, MutexGuard, Notify},
    time::{sleep, timeout},
};

use self::events::Subjects;
pub use self::{land::homes, rebuild::Rebuilt};
use super::{feed, sales};
use crate::{Relay, chain::follower::Confirmed, db::Tx};

const BATCH: i64 = 100;
/// Another process may have queued something.
const IDLE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(500);

pub struct Index {
    db: PgPool,
    chain: Chain,
    content: Arc<Content>,
    /// Keeps this process's waiters off the pool's connections.
    line: Mutex<()>,
    queued: Notify,
}

/// The right to read accounts and store them. One holder at a time, in any process, so readings are stored in order.
struct Turn<'a> {
    _lock: Tx,
    _line: MutexGuard<'a, ()>,
}

impl Index {
    pub fn new(db: PgPool, chain: Chain, content: Arc<Content>) -> Self {
        Self { db, chain, content, line: Mutex::default(), queued: Notify::new() }
    }

    async fn turn(&self) -> Result<Turn<'_>> {
        let _line = self.line.lock().await;
        let mut lock = self.db.begin().await?;
        // It stays open while the chain is read, which may take longer than a relay's transactions are allowed.
        let sql = "select set_config('idle_in_transaction_session_timeout', '60s', true),
                       pg_advisory_xact_lock(hashtext('selda index'))";
        sqlx::query(sql).execute(&mut *lock).await?;
        Ok(Turn { _lock: lock, _line })
    }

    /// Takes in confirmed transactions. Taking one in twice changes nothing more.
    pub(crate) async fn note(&self, confirmed: &[Confirmed]) -> Result<()> {
        let row = |(slot, index, event)| json!({ "slot": slot, "event_index": index, "event": event });
        let rows: Vec<Value> = confirmed.iter().flat_map(events::of).map(row).collect();
        if rows.is_empty() {
            return Ok(());
        }
        sales::record_exchange(&self.db, confirmed).await?;
        let sql = "insert into index_queue (slot, event_index, event)
                   select slot, event_index, event from jsonb_populate_recordset(null::index_queue, $1)";
        sqlx::query(sql).bind(Value::Array(rows)).execute(&self.db).await?;
        self.queued.notify_one();
        Ok(())
    }

    /// A transaction was on a fork. Its sales go, and what it touched is read again. If it returns, it is news again.
    pub(crate) async fn retract(&self, signature: &Signature) -> Result<()> {
        let _turn = self.turn().await?;
        let sql = r#"with unsold as (delete from sales where signature = $1),
                     unqueued as (delete from index_queue where event->>'signature' = $1 returning event),
                     told as (update market_events set event_index = null where signature = $1 and event_index is not null returning event)
                     insert into index_queue (slot, event)
                     select 0, event || '{"action": "retracted"}' from (table told union table unqueued) undone"#;
        sqlx::query(sql).bind(signature.to_string()).execute(&self.db).await?;
        self.queued.notify_one();
        Ok(())
    }

    /// Works through the queue. An event is published in the commit that stores its outcome.
    pub(crate) async fn catch_up(&self) -> Result<()> {
        loop {
            let turn = self.turn().await?;
            let sql = "select id, slot, event_index, event from index_queue order by id limit $1";
            let rows: Vec<(i64, i64, Option<i32>, Value)> = sqlx::query_as(sql).bind(BATCH).fetch_all(&self.db).await?;
            if rows.is_empty() {
                return Ok(());
            }
            let (mut subjects, mut news) = (Subjects::default(), vec![]);
            for (id, slot, index, event) in rows {
                subjects.queued.push(id);
                if let Ok(event) = serde_json::from_value::<MarketEvent>(event) {
                    subjects.add(slot.unsigned_abs(), &event);
                    news.push(feed::News { index, event });
                }
            }
            self.refresh(&turn, &subjects, news).await?;
        }
    }

    async fn refresh(&self, _turn: &Turn<'_>, subjects: &Subjects, news: Vec<feed::News>) -> Result<()> {
        let reading = self.read(subjects).await?;
        self.store(subjects, &reading, news).await
    }
}

pub(crate) async fn run(relay: Arc<Relay>) {
    let mut last_error = String::new();
    loop {
        let error = relay.index.catch_up().await.err().map(|error| format!("{error:#}")).unwrap_or_default();
        if error.is_empty() {
            let _nothing_new = timeout(IDLE, relay.index.queued.notified()).await;
        } else {
            if error != last_error {
                tracing::warn!("the index is behind: {error}");
            }
            sleep(RETRY).await;
        }
        last_error = error;
    }
}
