//! Which node leads is decided by a lock in Postgres, which a node loses by dying or by falling silent.

use std::{convert::Infallible, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use sqlx::{Connection, PgConnection};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};

use super::lead;
use crate::Relay;

/// Postgres ends a connection, and with it the lock, after this long without a word.
const SILENCE: &str = "set idle_session_timeout = '5s'";
/// Shorter than that, so the holder gives up before another can take over.
const LASTS: Duration = Duration::from_secs(4);
const RENEW: Duration = Duration::from_secs(1);
const CONTEND: Duration = Duration::from_millis(250);
/// A lead that is alive has this many of those rounds to take the lock again, as after a restart of Postgres.
const HEAD_START: u32 = 12;

#[derive(Default)]
pub struct Lease {
    is_ours: watch::Sender<bool>,
    until: Mutex<Option<Instant>>,
}

impl Lease {
    /// By the clock, so it is right even in the first moment after a stall.
    pub fn is_held(&self) -> bool {
        self.until.lock().is_some_and(|until| Instant::now() < until)
    }

    pub async fn won(&self) {
        let _sender_is_ours = self.is_ours.subscribe().wait_for(|is_ours| *is_ours).await.is_ok();
    }

    fn set(&self, until: Option<Instant>) {
        *self.until.lock() = until;
        self.is_ours.send_if_modified(|is_ours| std::mem::replace(is_ours, until.is_some()) != *is_ours);
    }
}

/// Runs a duty for as long as this node has the lease, and anew each time that it gets it.
pub async fn during<Work: Future<Output = ()>>(relay: Arc<Relay>, duty: fn(Arc<Relay>) -> Work) {
    let mut lease = relay.cluster.lease.is_ours.subscribe();
    loop {
        relay.cluster.lease.won().await;
        let lost = async { lease.wait_for(|is_ours| !is_ours).await.is_ok() };
        tokio::select! {
            () = duty(relay.clone()) => return,
            _ = lost => {}
        }
    }
}

pub async fn keep(relay: Arc<Relay>) {
    let mut last_error = String::new();
    loop {
        let Err(error) = hold(&relay).await;
        relay.cluster.lease.set(None);
        let error = format!("{error:#}");
        if error != last_error {
            tracing::warn!("cannot lead: {error}");
        }
        last_error = error;
        sleep(CONTEND).await;
    }
}

async fn hold(relay: &Arc<Relay>) -> Result<Infallible> {
    let db = &mut relay.db.acquire().await?.detach();
    in_time(sqlx::query(SILENCE).execute(&mut *db)).await?;
    win(relay, db).await?;
    let sql = "update world set lead_term = lead_term + 1 returning lead_term";
    let term = in_time(sqlx::query_scalar(sql).fetch_one(&mut *db)).await?;
    tracing::info!(term, "this node leads");
    loop {
        let asked = Instant::now();
        in_time(db.ping()).await?;
        relay.cluster.lease.set(Some(asked + LASTS));
        lead::proclaim(relay, relay.cluster.node, term);
        sleep(RENEW).await;
    }
}

async fn win(relay: &Relay, db: &mut PgConnection) -> Result<()> {
    let mut vacant = 0;
    loop {
        let is_polite = vacant < HEAD_START && relay.cluster.lead().is_some_and(|lead| lead != relay.cluster.node);
        let sql = if is_polite {
            "select pg_try_advisory_xact_lock(hashtext('selda lead'))"
        } else {
            "select pg_try_advisory_lock(hashtext('selda lead'))"
        };
        match in_time(sqlx::query_scalar(sql).fetch_one(&mut *db)).await? {
            true if is_polite => vacant += 1,
            true => return Ok(()),
            false => vacant = 0,
        }
        sleep(CONTEND).await;
    }
}

async fn in_time<T>(query: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
    Ok(timeout(LASTS - RENEW, query).await.context("Postgres does not answer")??)
}
