//! Durable rewards a second: the relay's batches against a transaction for each. Every earner waits for its last one.
//!
//! No socket can earn this fast, so the relay runs in this process and is handed the rewards as a room would hand them.

use std::{
    net::Ipv4Addr,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use clap::Parser;
use futures_util::future::try_join_all;
use selda_cli::dev::{DataDir, Postgres, relay_config};
use selda_crowd::{Crowd, Guests, SETTLE};
use selda_protocol::{Deed, Prize, Stack};
use selda_world::{Point, Reward};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

const EARNERS: u32 = 1_000;
const ITEM: &str = "slime_gel";

#[derive(Parser)]
struct Options {
    /// Has the keys of the chain
    #[command(flatten)]
    data: DataDir,
    #[arg(long)]
    rpc_url: String,
    #[arg(long)]
    seconds: u64,
}

async fn held(db: &PgPool) -> Result<i64> {
    let sql = "select coalesce(sum(quantity), 0) from inventories where item_key = $1";
    Ok(sqlx::query_scalar(sql).bind(ITEM).fetch_one(db).await?)
}

/// Repeats a round in which everyone earns once, and counts what the database then holds.
async fn rate(db: &PgPool, options: &Options, round: impl AsyncFn() -> Result<()>) -> Result<f64> {
    round().await?;
    sqlx::query("vacuum analyze").execute(db).await?;
    let (before, started, mut earned) = (held(db).await?, Instant::now(), 0);
    while started.elapsed() < Duration::from_secs(options.seconds) {
        round().await?;
        earned += EARNERS;
    }
    let rate = f64::from(earned) / started.elapsed().as_secs_f64();
    ensure!(held(db).await? - before == i64::from(earned), "rewards were lost or doubled");
    Ok(rate.round())
}

/// The least that a kill's experience and loot need. The relay also advances quests, and shows the player the result.
async fn save_alone(db: PgPool, character: Uuid) -> Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query("update characters set xp = xp + 1 where id = $1").bind(character).execute(&mut *tx).await?;
    let sql = "insert into inventories (character_id, item_key) values ($1, $2)
               on conflict (character_id, item_key) do update set quantity = inventories.quantity + 1";
    sqlx::query(sql).bind(character).bind(ITEM).execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}

#[tokio::main]
async fn main() -> Result<()> {
    let options = Options::parse();
    let postgres = Postgres::start(&options.data.path().join("postgres")).await?;
    let listener = selda_relay::listen((Ipv4Addr::LOCALHOST, 0).into())?;
    let port = listener.local_addr()?.port();
    let config = relay_config(port, postgres.url(), &options.rpc_url, &options.data.keys()?);
    let relay = selda_relay::start(listener, config).await?;
    let mut crowd = Crowd::new(Arc::new(Guests::new(&format!("ws://127.0.0.1:{port}/ws"), "marketplace")), 0);
    crowd.grow_to(EARNERS).await?;
    crowd.watch(SETTLE).await?;
    let db = &selda_relay::db::open(postgres.url()).await?;
    let earners: Vec<(Uuid, Uuid)> = sqlx::query_as("select player_id, id from characters").fetch_all(db).await?;

    let each_alone = async || {
        let saves = earners.iter().map(|&(_, character)| tokio::spawn(save_alone(db.clone(), character)));
        try_join_all(saves).await?.into_iter().collect()
    };
    let alone = rate(db, &options, each_alone).await?;
    let prize = Prize { xp: 1, items: vec![Stack { item: ITEM.into(), quantity: 1 }], ..Prize::default() };
    let kill = |&(player, character): &(Uuid, Uuid)| {
        let (source, at) = ("moss_slime".into(), Point { x: 0, y: 0 });
        (player, Reward { character, deed: Deed::Slay, source, at, prize: prize.clone(), once: None })
    };
    let ours = rate(db, &options, async || relay.reward(earners.iter().map(kill)).await).await?;
    // It fails if an earner was cut off.
    crowd.watch(Duration::ZERO).await?;
    println!("{}", json!({ "selda": ours, "one_each": alone }));
    drop(relay);
    postgres.stop().await;
    Ok(())
}
