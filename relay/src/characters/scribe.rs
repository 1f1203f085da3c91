//! Saves what rooms produce, in batches, so that no tick waits for the database. A reward is shown once it is saved.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use selda_protocol::{Code, Deed, Notice, Refusal};
use selda_world::{Point, Reward};
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{mpsc, oneshot},
    task::JoinSet,
    time::{sleep, timeout},
};
use uuid::Uuid;

use super::unshown::Unshown;
use crate::{
    Relay, db,
    quests::record::{self, Award, Feat},
    social::leaderboards::{self, Clear},
};

/// Each saves its own share of the players, on a connection of its own, so that Postgres can use as many cores.
const LANES: usize = 4;
const QUEUE: usize = (1 << 16) / LANES;
const BATCH: usize = 2048;
const RETRY: Duration = Duration::from_secs(1);
const FLUSH_LIMIT: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
pub struct Whereabouts {
    pub character: Uuid,
    pub area: usize,
    pub at: Point,
    pub hp: u16,
    pub max_hp: u16,
}

/// The right to save a player's characters. It lapses when another node claims the player, which raises the term.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::FromRow)]
pub struct Writer {
    pub player: Uuid,
    pub term: i64,
}

#[derive(Serialize, Deserialize)]
pub enum Record {
    Reward(Reward),
    Clear(Clear),
    Whereabouts(Whereabouts),
}

enum Note {
    Of(Writer, Record),
    Flush(oneshot::Sender<()>),
}

pub struct Scribe(Vec<mpsc::Sender<Note>>);

/// What `run` works from.
pub struct Lanes(Vec<mpsc::Receiver<Note>>);

impl Scribe {
    pub fn new() -> (Self, Lanes) {
        let (senders, lanes) = (0..LANES).map(|_| mpsc::channel(QUEUE)).unzip();
        (Self(senders), Lanes(lanes))
    }

    /// A player's records are saved in order. False if the queue is full.
    pub fn note(&self, writer: Writer, record: Record) -> bool {
        self.0[usize::from(writer.player.as_bytes()[0]) % LANES].try_send(Note::Of(writer, record)).is_ok()
    }

    pub fn queued(&self) -> usize {
        self.0.iter().map(|lane| lane.max_capacity() - lane.capacity()).sum()
    }

    /// Waits until everything noted so far is saved.
    pub async fn flush(&self) -> Result<()> {
        let saved = try_join_all(self.0.iter().map(|lane| {
            let (done, saved) = oneshot::channel();
            let _dropped_if_full = lane.try_send(Note::Flush(done)).is_ok();
            saved
        }));
        let saved = timeout(FLUSH_LIMIT, saved).await.ok().and_then(Result::ok);
        saved.map(drop).context("the database is not taking saves")
    }
}

#[derive(Default)]
struct Batch {
    records: Vec<(Writer, Record)>,
    /// The rewards as the last attempt saved them, and those that it found had been earned before.
    saved: Vec<(Uuid, Reward)>,
    repeats: Vec<(Uuid, Reward)>,
}

pub async fn run(relay: Arc<Relay>, Lanes(lanes): Lanes) {
    let unshown = Arc::<Unshown>::default();
    relay.spawn(unshown.clone().keep_showing(relay.clone()));
    let lanes = lanes.into_iter().map(|notes| keep_saving(relay.clone(), notes, unshown.clone()));
    lanes.collect::<JoinSet<_>>().join_all().await;
}

async fn keep_saving(relay: Arc<Relay>, mut notes: mpsc::Receiver<Note>, unshown: Arc<Unshown>) {
    let (scribe, mut number, mut received) = (Uuid::new_v4(), 0, vec![]);
    while notes.recv_many(&mut received, BATCH).await > 0 {
        let (mut batch, mut waiting) = (Batch::default(), vec![]);
        for note in received.drain(..) {
            match note {
                Note::Of(writer, record) => batch.records.push((writer, record)),
                Note::Flush(done) => waiting.push(done),
            }
        }
        number += 1;
        let rewards = batch.records.iter().filter(|(_, record)| matches!(record, Record::Reward(_)));
        let unsaved = rewards.count() as i64;
        relay.metrics.unsaved_rewards.inc_by(unsaved);
        while let Err(error) = batch.commit(&relay, scribe, number).await {
            tracing::warn!("cannot save {} records yet: {error:#}", batch.records.len());
            sleep(RETRY).await;
        }
        relay.metrics.unsaved_rewards.dec_by(unsaved);
        relay.metrics.rewards.inc_by(batch.saved.len() as u64);
        let mut rewarded = vec![];
        for (player, _) in batch.repeats.iter().filter(|(_, reward)| reward.deed == Deed::Gather) {
            let refusal = Code::NotReady.because("You have already emptied this today.");
            relay.sessions.tell(*player, &Notice::Error(Refusal { request: Some("earn".into()), ..refusal }));
        }
        for (player, Reward { character, deed, source, at, prize, .. }) in batch.saved {
            record::pay_out(&relay, player, &prize);
            let notice = match deed {
                Deed::Visit => Notice::Landmark { landmark: source, xp: prize.xp, renown: prize.renown },
                _ => Notice::Loot { source, x: at.x, y: at.y, prize },
            };
            relay.sessions.tell(player, &notice);
            rewarded.push(character);
        }
        if !rewarded.is_empty() {
            unshown.add(rewarded);
        }
        for done in waiting {
            let _timed_out = done.send(());
        }
    }
}

impl Batch {
    async fn commit(&mut self, relay: &Arc<Relay>, scribe: Uuid, number: i64) -> Result<()> {
        if self.records.is_empty() {
            return Ok(());
        }
        let players: Vec<_> = self.records.iter().map(|(writer, _)| writer.player).collect();
        let (mut tx, writers) = db::begin_with_writers(&relay.db, &players).await?;
        let writers: HashSet<_> = writers.into_iter().collect();
        let (mut rewards, mut clears, mut whereabouts) = (vec![], vec![], HashMap::new());
        for (writer, record) in &self.records {
            match record {
                _ if !writers.contains(writer) => {
                    relay.sessions.here(writer.player).inspect(|session| session.depose(relay, *writer));
                }
                Record::Reward(reward) => rewards.push((writer.player, reward.clone())),
                Record::Clear(clear) => clears.push(clear.clone()),
                Record::Whereabouts(latest) => drop(whereabouts.insert(latest.character, latest)),
            }
        }
        let whereabouts: Vec<_> = whereabouts.into_values().collect();
        if !whereabouts.is_empty() {
            save_whereabouts(relay, &mut tx, &whereabouts).await?;
        }
        if rewards.is_empty() {
            // An earlier attempt may have failed before their writers were deposed.
            (self.saved, self.repeats) = Default::default();
        } else {
            // A commit whose answer was lost may have gone through.
            let sql = "insert into scribes (id, batch) values ($1, $2)
                       on conflict (id) do update set batch = $2, updated_at = now() where scribes.batch < $2";
            if sqlx::query(sql).bind(scribe).bind(number).execute(&mut *tx).await?.rows_affected() == 0 {
                return Ok(());
            }
            self.save_rewards(relay, &mut tx, rewards).await?;
        }
        leaderboards::record(&mut tx, &clears).await?;
        Ok(tx.commit().await?)
    }

    async fn save_rewards(&mut self, relay: &Relay, tx: &mut db::Tx, rewards: Vec<(Uuid, Reward)>) -> Result<()> {
        let flags = rewards.iter().filter_map(|(_, reward)| Some((reward.character, reward.once.as_deref()?)));
        let mut new = record::flags(tx, &flags.collect::<Vec<_>>()).await?;
        let is_new = |(_, it): &(Uuid, Reward)| it.once.clone().is_none_or(|flag| new.remove(&(it.character, flag)));
        (self.saved, self.repeats) = rewards.iter().cloned().partition(is_new);

        crate::review::traces::hauls(tx, &relay.content, &self.saved).await?;
        let feats = self.saved.iter().map(|(_, it)| Feat {
            character: it.character,
            deed: it.deed,
            what: &it.source,
            times: 1,
        });
        record::feats(tx, &relay.content, &feats.collect::<Vec<_>>()).await?;
        let awards = self.saved.iter_mut().map(|(player, Reward { character, source, prize, .. })| Award {
            player: *player,
            character: *character,
            source,
            daily: true,
            bound: false,
            prize,
        });
        record::awards(tx, &relay.content, &mut awards.collect::<Vec<_>>()).await
    }
}

async fn save_whereabouts(relay: &Relay, tx: &mut db::Tx, rows: &[&Whereabouts]) -> Result<()> {
    let column = |read: fn(&Whereabouts) -> u16| rows.iter().map(|row| i32::from(read(row))).collect::<Vec<_>>();
    let sql = "update characters c set current_area = w.area, position_x = w.x, position_y = w.y, hp = w.hp, max_hp = w.max_hp,
                       updated_at = now()
                   from unnest($1::uuid[], $2::text[], $3::int4[], $4::int4[], $5::int4[], $6::int4[]) as w (id, area, x, y, hp, max_hp)
                   where c.id = w.id";
    sqlx::query(sql)
        .bind(rows.iter().map(|row| row.character).collect::<Vec<_>>())
        .bind(rows.iter().map(|row| &*relay.content.areas[row.area].info.key).collect::<Vec<_>>())
        .bind(column(|row| row.at.x))
        .bind(column(|row| row.at.y))
        .bind(column(|row| row.hp))
        .bind(column(|row| row.max_hp))
        .execute(&mut **tx)
        .await?;
    Ok(())
}
