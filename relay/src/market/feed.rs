//! The one ordered log of what happens in the market, and its way to players, rooms and streams.
//!
//! Writers go through Postgres, which tells every relay. So a change made by another process shows as our own do.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use anyhow::Result;
use selda_protocol::{MarketAction, MarketEvent, Notice, Venue};
use serde_json::{Value, json};
use sqlx::{PgExecutor, postgres::PgListener};
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};
use uuid::Uuid;

use super::index;
use crate::{Relay, characters, db::Tx};

const CHANNEL: &str = "selda_market";
/// A player gets at most one `market:update` in this time, of at most this many events. More become one `reset`.
const UPDATE_EVERY: Duration = Duration::from_millis(400);
const EVENTS_PER_UPDATE: usize = 16;
/// In case a signal was lost with its connection.
const IDLE: Duration = Duration::from_secs(5);
const PAGE: usize = 500;
const IN_MEMORY: usize = 1_000;
/// How far back a stream can resume.
const KEPT: u64 = 100_000;

/// The latest events, for streams that keep up.
#[derive(Default)]
pub struct Recent {
    /// Every event after this one is here.
    pub after: u64,
    pub events: VecDeque<MarketEvent>,
}

#[derive(Default)]
pub struct Feed {
    pub recent: watch::Sender<Recent>,
    published: Notify,
}

pub struct News {
    /// Its place in its transaction, by which it is published once.
    pub index: Option<i32>,
    pub event: MarketEvent,
}

impl From<MarketEvent> for News {
    fn from(event: MarketEvent) -> Self {
        Self { index: None, event }
    }
}

/// An event of this moment, to be filled in. It gets its id when it is published.
pub fn event(action: MarketAction, venue: Venue) -> MarketEvent {
    let (kind, mint, order, plot, price, quantity, seller, buyer, signature) = Default::default();
    MarketEvent {
        id: 0,
        action,
        venue,
        at: super::now(),
        kind,
        mint,
        order,
        plot,
        price,
        quantity,
        seller,
        buyer,
        signature,
    }
}

pub enum Change {
    Events,
    Land,
    Player(Uuid),
}

/// Relays hear of these when the transaction commits, in this order.
pub async fn signal(tx: &mut Tx, changes: impl IntoIterator<Item = Change>) -> Result<()> {
    let payload = |change| match change {
        Change::Events => "events".into(),
        Change::Land => "land".into(),
        Change::Player(id) => id.to_string(),
    };
    let payloads: Vec<String> = changes.into_iter().map(payload).collect();
    sqlx::query("select pg_notify($1, payload) from unnest($2::text[]) payload")
        .bind(CHANNEL)
        .bind(payloads)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// Commits a transaction with its events. The lock makes ids appear in order, so a reader that has one has all before it.
pub async fn publish(mut tx: Tx, news: Vec<News>) -> Result<()> {
    if !news.is_empty() {
        let row = |News { index, event }| json!({ "signature": event.signature, "event_index": index, "event": event });
        let rows: Value = news.into_iter().map(row).collect();
        signal(&mut tx, [Change::Events]).await?;
        sqlx::query("select pg_advisory_xact_lock(hashtext('selda feed'))").execute(&mut *tx).await?;
        let sql = "insert into market_events (signature, event_index, event)
                   select signature, event_index, event from jsonb_populate_recordset(null::market_events, $1) on conflict do nothing";
        sqlx::query(sql).bind(rows).execute(&mut *tx).await?;
    }
    Ok(tx.commit().await?)
}

/// The ids of the oldest and the newest event that are kept; zeros if there is none.
pub async fn span(db: impl PgExecutor<'_>) -> Result<(u64, u64)> {
    let sql = "select coalesce(min(id), 0), coalesce(max(id), 0) from market_events";
    let (oldest, newest): (i64, i64) = sqlx::query_as(sql).fetch_one(db).await?;
    Ok((oldest.unsigned_abs(), newest.unsigned_abs()))
}

/// A page of the events after one. What a later release wrote and this one cannot read is a `reset`.
pub async fn after(db: impl PgExecutor<'_>, id: u64) -> Result<Vec<MarketEvent>> {
    let sql = "select id, event from market_events where id > $1 order by id limit $2";
    let rows: Vec<(i64, Value)> =
        sqlx::query_as(sql).bind(i64::try_from(id).unwrap_or(i64::MAX)).bind(PAGE as i64).fetch_all(db).await?;
    let read = |stored| serde_json::from_value(stored).unwrap_or_else(|_| event(MarketAction::Reset, Venue::Exchange));
    Ok(rows.into_iter().map(|(id, stored)| MarketEvent { id: id.unsigned_abs(), ..read(stored) }).collect())
}

async fn show_homes(relay: &Relay) -> Result<()> {
    let homes = index::homes(&relay.db).await?;
    relay.rooms.homes.send_if_modified(|shown| std::mem::replace(shown, homes) != *shown);
    Ok(())
}

/// Starts listening and raises the homes. Returns the work of passing on what happens from then.
pub(crate) async fn start(relay: Arc<Relay>) -> Result<impl Future<Output = ()>> {
    let mut listener = PgListener::connect_with(&relay.db).await?;
    listener.listen(CHANNEL).await?;
    show_homes(&relay).await?;
    let newest = span(&relay.db).await?.1;
    relay.feed.recent.send_modify(|recent| recent.after = newest);
    Ok(async move {
        tokio::join!(listen(&relay, listener), tell(&relay, newest));
    })
}

async fn listen(relay: &Relay, mut listener: PgListener) {
    let mut has_missed = false;
    loop {
        let heard = async {
            if has_missed {
                show_homes(relay).await?;
                characters::show(
                    relay,
                    &relay.sessions.all().iter().map(|session| session.player.id).collect::<Vec<_>>(),
                )
                .await;
            }
            let Some(signal) = listener.try_recv().await? else { return Ok(false) };
            match signal.payload() {
                "events" => relay.feed.published.notify_one(),
                "land" => show_homes(relay).await?,
                player => {
                    if let Some(session) = player.parse().ok().and_then(|player| relay.sessions.here(player)) {
                        characters::show(relay, &[session.player.id]).await;
                    }
                }
            }
            anyhow::Ok(true)
        };
        has_missed = !heard.await.unwrap_or(false);
        if has_missed {
            sleep(UPDATE_EVERY).await;
        }
    }
}

async fn tell(relay: &Relay, mut last: u64) {
    loop {
        let _idle = timeout(IDLE, relay.feed.published.notified()).await;
        let events = after(&relay.db, last)
            .await
            .inspect_err(|error| tracing::warn!("cannot read the market's events: {error:#}"));
        let events = events.unwrap_or_default();
        let Some(newest) = events.last().map(|event| event.id) else { continue };
        if events.len() == PAGE {
            relay.feed.published.notify_one();
        }
        let reset = || vec![MarketEvent { id: newest, ..event(MarketAction::Reset, Venue::Exchange) }];
        relay.sessions.broadcast(&Notice::Market {
            events: if events.len() > EVENTS_PER_UPDATE { reset() } else { events.clone() },
        });
        relay.feed.recent.send_modify(|recent| {
            recent.events.extend(events);
            let surplus = recent.events.len().saturating_sub(IN_MEMORY);
            recent.after = recent.events.drain(..surplus).next_back().map_or(recent.after, |event| event.id);
        });
        if newest / 1_000 != last / 1_000 {
            let forget =
                sqlx::query("delete from market_events where id <= $1").bind(newest.saturating_sub(KEPT).cast_signed());
            let _the_next_time_does_it = forget.execute(&relay.db).await;
        }
        last = newest;
        sleep(UPDATE_EVERY).await;
    }
}
