//! A `selda dev` with a large database, and the clock and the CPU time of work done in it.

use std::{path::PathBuf, process::Stdio, time::Instant};

use anyhow::{Result, ensure};
use selda_cli::dev::{DataDir, Keys, locations};
use selda_client::{Keypair, Signer};
use selda_stack_tests::{Dev, eventually};
use selda_world::Content;
use serde_json::json;
use sqlx::PgPool;
use tempfile::TempDir;

use super::table::Cost;
use crate::{
    Options,
    process::{cpu_seconds, family_cpu_seconds, postmaster},
};

pub struct World {
    pub dev: Dev,
    pub db: PgPool,
    pub content: Content,
    pub selda: PathBuf,
    /// The players that `fill` has made.
    pub size: usize,
    dir: TempDir,
}

impl World {
    pub async fn start(options: &Options) -> Result<Self> {
        let dir = tempfile::tempdir()?;
        let (dev, content) =
            (options.dev(dir.path()).await, selda_relay::load_content(&locations::root().join("content"))?);
        Ok(Self { db: dev.running.db().await?, dev, content, selda: options.selda.clone(), size: 0, dir })
    }

    /// Returns the keys of `crowd` of its players, from the busy to the idle.
    pub async fn fill(&mut self, size: usize, crowd: usize) -> Result<Vec<Keypair>> {
        let (started, wallets) = (Instant::now(), (0..crowd).map(|_| Keypair::new()).collect::<Vec<_>>());
        let items =
            self.content.items.iter().map(|it| json!({ "key": it.key, "rarity": it.rarity as u8, "slot": it.slot }));
        let instances = self.content.areas.iter().filter(|area| area.info.kind.is_instance());
        let given = json!({
            "size": size,
            "keys": wallets.iter().map(|wallet| wallet.pubkey().to_string()).collect::<Vec<_>>(),
            "items": items.collect::<Vec<_>>(),
            "instances": instances.map(|area| &area.info.key).collect::<Vec<_>>(),
        });
        let mut db = self.db.acquire().await?.detach();
        sqlx::query("select set_config('fill.given', $1, false)").bind(given.to_string()).execute(&mut db).await?;
        sqlx::raw_sql(include_str!("fill.sql")).execute(&mut db).await?;
        // As in a world that grew slowly, the relay and Postgres have both done their upkeep before anything is timed.
        let unmarked =
            "select from (select expires, lapsed from listings union all select expires, lapsed from bids) orders
                        where expires <= extract(epoch from now())::int8 and not lapsed limit 1";
        let is_done = async || sqlx::query(unmarked).fetch_optional(&self.db).await.ok()?.is_none().then_some(());
        eventually("the expired orders are marked", is_done).await;
        for upkeep in ["vacuum analyze", "checkpoint"] {
            sqlx::raw_sql(upkeep).execute(&mut db).await?;
        }
        eprintln!("Filled a world of {size} players in {} s.", started.elapsed().as_secs());
        self.size = size;
        Ok(wallets)
    }

    /// The cost is that of the start: Postgres's, the localnet's and the relay's, until the game is served.
    pub async fn restart(self, options: &Options) -> Result<(Self, Cost)> {
        self.db.close().await;
        ensure!(self.dev.terminate().await, "the world did not stop cleanly");
        let started = Instant::now();
        let dev = options.dev(self.dir.path()).await;
        let ms = Some(started.elapsed().as_secs_f64() * 1000.0);
        let world = Self { db: dev.running.db().await?, dev, ..self };
        let cpu_ms = Some(world.cpu_seconds()? * 1000.0);
        Ok((world, Cost { ms, cpu_ms }))
    }

    pub fn keys(&self) -> Result<Keys> {
        DataDir { data: Some(self.dir.path().into()) }.keys()
    }

    fn cpu_seconds(&self) -> Result<f64> {
        Ok(cpu_seconds(self.dev.id())? + family_cpu_seconds(postmaster(self.dir.path())?)?)
    }

    pub async fn cost(&self, work: impl Future) -> Result<Cost> {
        let (before, started) = (self.cpu_seconds()?, Instant::now());
        work.await;
        let ms = Some(started.elapsed().as_secs_f64() * 1000.0);
        Ok(Cost { ms, cpu_ms: Some((self.cpu_seconds()? - before) * 1000.0) })
    }

    /// Call while no bot is busy, since the command's CPU time is read as that of this process and its children.
    pub async fn command(&self, words: &[&str]) -> Result<Cost> {
        let mut command = tokio::process::Command::new(&self.selda);
        command.args(words).arg("--data").arg(self.dir.path()).stdout(Stdio::null()).kill_on_drop(true);
        let (before, mut succeeded) = (cpu_seconds(std::process::id())?, false);
        let cost = self.cost(async { succeeded = command.status().await.is_ok_and(|status| status.success()) }).await?;
        ensure!(succeeded, "`selda {}` failed", words.join(" "));
        let own = (cpu_seconds(std::process::id())? - before) * 1000.0;
        Ok(Cost { cpu_ms: cost.cpu_ms.map(|servers| servers + own), ..cost })
    }
}
