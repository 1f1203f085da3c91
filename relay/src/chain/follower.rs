//! Follows the program's transactions from a durable cursor. Each is shown when confirmed, and recorded when finalized.
//!
//! Only the lead does that. Every node reads the treasury, and judges whether it may sign.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use futures_util::{StreamExt, stream};
use selda_client::{Deployment, Error, Event, Signature, SignatureInfo, Snapshot, TransactionEvents};
use tokio::time::{Instant, sleep, timeout};

use super::{Standing, Trusted, guard, record, unsettled};
use crate::{Relay, payouts::claims};

/// Half of what a public endpoint allows for one method.
const POLL: Duration = Duration::from_millis(500);
/// However often it is poked.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// The treasury can change without a transaction of the program's, and the clock always does.
const SNAPSHOT_EVERY: Duration = Duration::from_secs(5);
const BATCH: usize = 64;
const CONCURRENT_READS: usize = 8;

/// A successful transaction, with its events.
pub type Confirmed = (Signature, TransactionEvents);

struct Follower {
    relay: Arc<Relay>,
    /// What has been shown and is not yet finalized. After a restart these are shown again, which changes nothing.
    shown: HashMap<Signature, TransactionEvents>,
    snapshot: Option<(Snapshot, Instant)>,
}

pub async fn run(relay: Arc<Relay>) {
    let mut follower = Follower { relay: relay.clone(), shown: HashMap::new(), snapshot: None };
    let mut last_error = String::new();
    loop {
        let error = follower.round().await.err().map(|error| format!("{error:#}")).unwrap_or_default();
        if !error.is_empty() && error != last_error {
            tracing::warn!("cannot follow the chain: {error}");
        }
        last_error = error;
        sleep(SHORTEST_PAUSE).await;
        let _not_poked = timeout(POLL - SHORTEST_PAUSE, relay.chain.poke.notified()).await;
    }
}

impl Follower {
    async fn round(&mut self) -> Result<()> {
        let relay = &self.relay.clone();
        let (leads, mut listed) = (relay.cluster.lease.is_held(), vec![]);
        if leads {
            let cursor: Option<Option<String>> =
                sqlx::query_scalar("select cursor from deployment").fetch_optional(&relay.db).await?;
            listed = relay.chain.rpc.signatures_after(cursor.flatten().map(|text| text.parse()).transpose()?).await?;
        } else {
            self.shown.clear();
        }

        let has_news = listed.iter().any(|info| self.is_news(info));
        let (snapshot, seen) =
            match self.snapshot.take().filter(|(_, seen)| !has_news && seen.elapsed() < SNAPSHOT_EVERY) {
                Some(recent) => recent,
                None => {
                    let snapshot = match relay.chain.rpc.snapshot().await {
                        Err(absent @ Error::NotInitialized) => {
                            relay.chain.halt("the program is not set up on this chain".into());
                            return Err(absent.into());
                        }
                        snapshot => snapshot?,
                    };
                    if let Some(reason) = guard::foreign(&relay.db, &relay.chain.rpc, &snapshot).await? {
                        relay.chain.halt(reason);
                        return Ok(());
                    }
                    (snapshot, Instant::now())
                }
            };
        self.snapshot = Some((snapshot.clone(), seen));
        if relay.chain.signing().is_err() && relay.chain.not_halted().is_ok() {
            guard::inspect_totals(relay, &snapshot).await?;
        }

        if leads {
            self.follow(&listed).await?;
        }

        match guard::objection(relay, &snapshot).await? {
            Some(reason) => relay.chain.halt(reason),
            None => {
                let deployment = Deployment::new(*relay.chain.rpc.addresses(), &snapshot.config);
                relay.chain.standing.send_replace(Standing::Trusted(Box::new(Trusted { deployment, snapshot, seen })));
            }
        }
        Ok(())
    }

    async fn follow(&mut self, listed: &[SignatureInfo]) -> Result<()> {
        self.retract_dropped(listed).await?;
        // Only an unbroken run of finalized transactions is recorded, so the cursor never passes one that is not.
        let mut to_record = listed.iter().take_while(|info| info.finalized).count();
        for batch in listed.chunks(BATCH) {
            self.show(batch).await?;
            let finalized = &batch[..to_record.min(batch.len())];
            to_record -= finalized.len();
            self.record(finalized, finalized.last().map(|newest| newest.signature)).await?;
        }
        let set_aside = unsettled::due(&self.relay.db).await?;
        self.show(&set_aside).await?;
        self.record(&set_aside, None).await?;
        Ok(())
    }

    fn is_news(&self, info: &SignatureInfo) -> bool {
        !info.failed && !self.shown.contains_key(&info.signature)
    }

    /// A confirmed transaction that is no longer listed was on a fork. If a lagging node merely missed it, it is shown again.
    async fn retract_dropped(&mut self, listed: &[SignatureInfo]) -> Result<()> {
        let standing: HashSet<_> = listed.iter().filter(|info| !info.failed).map(|info| info.signature).collect();
        let mut dropped = unsettled::shown(&self.relay.db).await?;
        dropped.retain(|signature| !standing.contains(signature));
        for signature in dropped {
            self.shown.remove(&signature);
            claims::reopen(&self.relay, &signature).await?;
            self.relay.index.retract(&signature).await?;
            unsettled::settle(&self.relay.db, &[signature], &[], None).await?;
        }
        Ok(())
    }

    /// A transaction that cannot be read stays news, and keeps no other waiting.
    async fn show(&mut self, batch: &[SignatureInfo]) -> Result<()> {
        let relay = &self.relay;
        let news: Vec<Signature> = batch.iter().filter(|info| self.is_news(info)).map(|info| info.signature).collect();
        let read = stream::iter(news).map(|signature| async move {
            let read = relay.chain.rpc.transaction_events(&signature).await;
            Some((signature, read.inspect_err(|error| tracing::debug!("cannot read {signature}: {error}")).ok()??))
        });
        let confirmed: Vec<Confirmed> = read.buffered(CONCURRENT_READS).filter_map(std::future::ready).collect().await;
        if confirmed.is_empty() {
            return Ok(());
        }
        unsettled::remember(&relay.db, &confirmed).await?;
        for (signature, transaction) in &confirmed {
            for event in &transaction.events {
                guard::inspect(relay, event).await?;
                if let Event::Claimed(claimed) = event {
                    claims::confirm(relay, claimed, signature).await?;
                }
            }
        }
        relay.index.note(&confirmed).await?;
        self.shown.extend(confirmed);
        Ok(())
    }

    async fn record(&mut self, finalized: &[SignatureInfo], cursor: Option<Signature>) -> Result<()> {
        if finalized.is_empty() {
            return Ok(());
        }
        for SignatureInfo { signature, .. } in finalized {
            for (index, event) in
                self.shown.get(signature).iter().flat_map(|transaction| &transaction.events).enumerate()
            {
                record::finalized(&self.relay, signature, index, event).await?;
            }
        }
        let (unread, done): (Vec<SignatureInfo>, Vec<SignatureInfo>) =
            finalized.iter().partition(|info| self.is_news(info));
        for SignatureInfo { signature, .. } in &unread {
            tracing::warn!("transaction {signature} is finalized and cannot be read; it will be tried again");
        }
        let done: Vec<Signature> = done.iter().map(|info| info.signature).collect();
        // Recording is idempotent, so a crash before this line only repeats it.
        unsettled::settle(&self.relay.db, &done, &unread, cursor).await?;
        for info in finalized {
            self.shown.remove(&info.signature);
        }
        Ok(())
    }
}
