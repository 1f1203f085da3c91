//! Durable rewards a second: the relay's batches against a transaction for each. Every earner waits for its last one.

use std::{sync::Arc, time::Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use selda_crowd::{Crowd, Guests, SETTLE};
use selda_protocol::{Deed, Prize};
use selda_stack_tests::Stack;
use selda_world::{Point, Reward};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use crate::{Options, figures::Figures, process::load_average};

const EARNERS: u32 = 1_000;
const ITEM: &str = "slime_gel";

async fn held(db: &PgPool) -> Result<i64> {
    let sql = "select coalesce(sum(quantity), 0) from inventories where item_key = $1";
    Ok(sqlx::query_scalar(sql).bind(ITEM).fetch_one(db).await?)
}

/// Repeats a round in which everyone earns once, and counts what the database then holds.
async fn rate(db: &PgPool, options: &Options, round: impl AsyncFn() -> Result<()>) -> Result<f64> {
    let (before, started, mut earned) = (held(db).await?, Instant::now(), 0);
    while started.elapsed() < options.time() {
        round().await?;
        earned += EARNERS;
    }
    let rate = f64::from(earned) / started.elapsed().as_secs_f64();
    ensure!(held(db).await? - before == i64::from(earned), "rewards were lost or doubled");
    Ok(rate.round())
}

/// The least that a kill's experience and loot need. The relay also advances quests, and shows the player the result.
async fn save_alone(db: &PgPool, character: Uuid) -> Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query("update characters set xp = xp + 1 where id = $1").bind(character).execute(&mut *tx).await?;
    let sql = "insert into inventories (character_id, item_key) values ($1, $2)
               on conflict (character_id, item_key) do update set quantity = inventories.quantity + 1";
    sqlx::query(sql).bind(character).bind(ITEM).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

/// No socket can earn this fast, so the relay runs in this process and is handed the rewards as a room would hand them.
pub async fn run(options: &Options, figures: &mut Figures) -> Result<()> {
    let stack = Stack::start().await;
    let mut crowd = Crowd::new(Arc::new(Guests::new(&format!("ws://127.0.0.1:{}/ws", stack.port), "marketplace")), 0);
    crowd.grow_to(EARNERS).await?;
    crowd.watch(SETTLE).await?;
    let db = &stack.db;
    sqlx::query("analyze").execute(db).await?;
    let earners: Vec<(Uuid, Uuid)> = sqlx::query_as("select player_id, id from characters").fetch_all(db).await?;

    let each_alone = async || try_join_all(earners.iter().map(|earner| save_alone(db, earner.1))).await.map(drop);
    let alone = rate(db, options, each_alone).await?;
    let prize =
        Prize { xp: 1, items: vec![selda_protocol::Stack { item: ITEM.into(), quantity: 1 }], ..Prize::default() };
    let kill = |&(player, character): &(Uuid, Uuid)| {
        let (source, at) = ("moss_slime".into(), Point { x: 0, y: 0 });
        (player, Reward { character, deed: Deed::Slay, source, at, prize: prize.clone(), once: None })
    };
    let ours = rate(db, options, async || stack.relay().reward(earners.iter().map(kill)).await).await?;
    figures.note("rewards_per_second", json!({ "selda": ours, "one_each": alone, "load_average": load_average()? }));
    figures.ratio("ledger", Some(ours), Some(alone))
}
