//! `GET /api/market/stream`: the market's events, as server-sent events.
//!
//! Each reader draws on the log at its own pace. So a slow one costs a page of events, and delays nobody.

use std::{convert::Infallible, net::IpAddr, sync::Arc, time::Duration};

use anyhow::Result;
use futures_util::{StreamExt, stream};
use selda_protocol::{Code, MarketEvent, MarketSnapshot, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use warp::{Reply, reply::Response, sse};

use super::{feed, orders, query::Query, reads};
use crate::{
    Relay,
    rate::{Occupancy, Place},
};

const READERS: usize = 1_000;
const READERS_PER_ADDRESS: u32 = 8;
/// So a crowd of readers that connect at once leaves the pool to play.
const CONNECTIONS: usize = 2;
const BUFFERED: usize = 16;
/// A reader that takes nothing for this long is let go. It can resume.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Readers {
    all: Arc<Semaphore>,
    addresses: Occupancy,
    connections: Semaphore,
}

impl Readers {
    pub fn new(exempt_loopback: bool) -> Self {
        let (all, addresses) = (Semaphore::new(READERS), Occupancy::new(READERS_PER_ADDRESS, exempt_loopback));
        Self { all: all.into(), addresses, connections: Semaphore::new(CONNECTIONS) }
    }

    fn admit(&self, address: IpAddr) -> Result<(OwnedSemaphorePermit, Place), Refusal> {
        let full = |_| Code::Unavailable.because("Too many streams are open. Try again in a moment.");
        Ok((self.all.clone().try_acquire_owned().map_err(full)?, self.addresses.enter(address, "streams")?))
    }

    async fn in_turn<T>(&self, read: impl Future<Output = Result<T>>) -> Result<T> {
        let _permit = self.connections.acquire().await?;
        read.await
    }
}

/// `after` is the last event that the reader has.
pub fn open(relay: &Arc<Relay>, readers: &Arc<Readers>, address: IpAddr, after: Option<u64>) -> Result<Response> {
    let seat = readers.admit(address)?;
    let ((sender, mut receiver), shared, readers) = (mpsc::channel(BUFFERED), relay.clone(), readers.clone());
    relay.spawn(async move {
        let _seat = seat;
        tokio::select! {
            () = sender.closed() => {}
            Err(error) = follow(&shared, &readers, &sender, after) => tracing::debug!("a stream has ended: {error:#}"),
        }
    });
    // The comment sends the headers on their way, also to a reader that has missed nothing.
    let hello = stream::iter([sse::Event::default().comment("")]);
    let events = hello.chain(stream::poll_fn(move |context| receiver.poll_recv(context)));
    Ok(sse::reply(sse::keep_alive().stream(events.map(Ok::<_, Infallible>))).into_response())
}

async fn follow(relay: &Relay, readers: &Readers, sender: &mpsc::Sender<sse::Event>, after: Option<u64>) -> Result<()> {
    let send = async |name, id: u64, json| {
        let event = sse::Event::default().event(name).id(id.to_string()).data::<String>(json);
        sender.send_timeout(event, PATIENCE).await.map_err(|_| anyhow::anyhow!("its reader is gone or asleep"))
    };
    let mut recent = relay.feed.recent.subscribe();
    let newest = readers.in_turn(feed::span(&relay.db)).await?.1;
    let mut cursor = after.filter(|after| *after <= newest);
    loop {
        let Some(last) = cursor else {
            let snapshot = readers.in_turn(snapshot(relay)).await?;
            send("snapshot", snapshot.id, serde_json::to_string(&snapshot)?).await?;
            cursor = Some(snapshot.id);
            continue;
        };
        let at_hand: Option<Vec<MarketEvent>> = {
            let recent = recent.borrow_and_update();
            let unseen = recent.events.range(recent.events.partition_point(|event| event.id <= last)..);
            (last >= recent.after).then(|| unseen.cloned().collect())
        };
        let events = match at_hand {
            Some(events) => events,
            None => {
                let events = readers.in_turn(feed::after(&relay.db, last)).await?;
                if readers.in_turn(feed::span(&relay.db)).await?.0 > last + 1 {
                    cursor = None;
                    continue;
                }
                events
            }
        };
        if events.is_empty() {
            recent.changed().await?;
        }
        for event in events {
            send("market", event.id, serde_json::to_string(&event)?).await?;
            cursor = Some(event.id);
        }
    }
}

/// Read at one moment, so it shows the outcome of every event up to its id.
async fn snapshot(relay: &Relay) -> Result<MarketSnapshot> {
    let (mut tx, content) =
        (relay.db.begin_with("begin isolation level repeatable read read only").await?, &relay.content);
    let snapshot = MarketSnapshot {
        id: feed::span(&mut *tx).await?.1,
        floors: reads::floors(&mut tx, content, Query::default()).await?.floors,
        listings: orders::listings(&mut tx, content, Query::default()).await?,
        bids: orders::bids(&mut tx, content, Query::default()).await?,
        offers: orders::offers(&mut tx, content, Query::default()).await?,
    };
    tx.commit().await?;
    Ok(snapshot)
}
