//! What the same crowd costs the relay and the peer. Each area gets a new server, whose crowd grows in steps.

use std::sync::Arc;

use anyhow::{Context, Result};
use selda_crowd::{Crowd, Dialect, Guests, Report, SETTLE};
use selda_stack_tests::{metric, resident_kib};
use serde_json::json;

use crate::{
    Options,
    colyseus::Colyseus,
    figures::Figures,
    process::{cpu_seconds, family_cpu_seconds, load_average, postmaster},
};

#[derive(Clone, Copy)]
struct Workload {
    name: &'static str,
    area: &'static str,
    percent_moving: u32,
}

const FIELD: Workload = Workload { name: "field", area: "greenwood", percent_moving: 100 };
const HUB: Workload = Workload { name: "hub", area: "marketplace", percent_moving: 30 };

struct Server {
    name: &'static str,
    process: u32,
    dialect: Arc<dyn Dialect>,
    /// A relay's port, and its Postgres's process.
    relay: Option<(u16, u32)>,
}

struct Step {
    report: Report,
    /// Microseconds for each player and second.
    cpu: f64,
    resident_kib: f64,
    ticks_on_time: f64,
}

impl Server {
    /// Its CPU time, its database's, its ticks and its late ticks, so far.
    async fn counters(&self) -> Result<[f64; 4]> {
        let own = cpu_seconds(self.process)?;
        let Some((port, postgres)) = self.relay else { return Ok([own, 0.0, 0.0, 0.0]) };
        let (ticks, late) = (metric(port, "ticks_total").await, metric(port, "late_ticks_total").await);
        Ok([own, family_cpu_seconds(postgres)?, ticks as f64, late as f64])
    }

    async fn carry(
        &self,
        load: Workload,
        sizes: &[u32],
        options: &Options,
        figures: &mut Figures,
    ) -> Result<Vec<Step>> {
        let (mut crowd, mut steps) = (Crowd::new(self.dialect.clone(), load.percent_moving), vec![]);
        for &size in sizes {
            let (name, started) = (format!("{}_{}_{size}", self.name, load.name), std::time::Instant::now());
            crowd.grow_to(size).await.context(name.clone())?;
            let arrival = started.elapsed().as_secs_f64();
            crowd.watch(SETTLE).await?;
            let before = self.counters().await?;
            let report = crowd.watch(options.time()).await?;
            let after = self.counters().await?;
            let [own, database, ticks, late] = std::array::from_fn(|counter| after[counter] - before[counter]);
            let [cpu, database] = [own, database].map(|seconds| seconds * 1e6 / f64::from(size) / report.seconds);
            let (resident_kib, ticks_on_time) = (resident_kib(self.process).await as f64, 1.0 - late / ticks);
            let detail = json!({
                "cpu_us": cpu.round(), "database_cpu_us": self.relay.map(|_| database.round()),
                "resident_kib": resident_kib, "ticks_on_time": ticks_on_time, "arrival_seconds": arrival,
                "load_average": load_average()?, "bots": report,
            });
            figures.note(&name, detail);
            steps.push(Step { report, cpu, resident_kib, ticks_on_time });
        }
        Ok(steps)
    }
}

async fn ours(load: Workload, sizes: &[u32], options: &Options, figures: &mut Figures) -> Result<Vec<Step>> {
    let dir = tempfile::tempdir()?;
    let dev = options.dev(dir.path()).await;
    let relay = Some((dev.port, postmaster(dir.path())?));
    let dialect = Arc::new(Guests::new(&format!("ws://127.0.0.1:{}/ws", dev.port), load.area));
    let server = Server { name: "selda", process: dev.id(), dialect, relay };
    let steps = server.carry(load, sizes, options, figures).await;
    dev.terminate().await;
    steps
}

async fn theirs(load: Workload, sizes: &[u32], options: &Options, figures: &mut Figures) -> Result<Vec<Step>> {
    let peer = Colyseus::start(&options.node, load.name).await?;
    let server = Server { name: "colyseus", process: peer.id()?, dialect: Arc::new(peer), relay: None };
    server.carry(load, sizes, options, figures).await
}

fn kib_per_added_player(few: &Step, many: &Step) -> Option<f64> {
    Some((many.resident_kib - few.resident_kib) / f64::from(many.report.bots - few.report.bots))
}

pub async fn run(options: &Options, figures: &mut Figures) -> Result<()> {
    let (peer_hub, hub) = (theirs(HUB, &[600], options, figures).await?, ours(HUB, &[600], options, figures).await?);
    let peer_field = theirs(FIELD, &[100, 1_000], options, figures).await?;
    let field = ours(FIELD, &[100, 500, 1_000, 5_000], options, figures).await?;

    let mut freshness = f64::INFINITY;
    for (name, theirs, ours) in [("field", &peer_field[1], &field[2]), ("hub", &peer_hub[0], &hub[0])] {
        figures.ratio(&format!("{name}_cpu"), Some(theirs.cpu), Some(ours.cpu))?;
        figures.ratio(
            &format!("{name}_bytes"),
            Some(theirs.report.bytes_per_second),
            Some(ours.report.bytes_per_second),
        )?;
        let (theirs, ours) = theirs.report.told_p99_ms.zip(ours.report.told_p99_ms).context("no turn was told")?;
        freshness = freshness.min(theirs / ours);
    }
    figures.ratio("freshness", Some(freshness), Some(1.0))?;
    let added = kib_per_added_player;
    figures.ratio("memory", added(&peer_field[0], &peer_field[1]), added(&field[0], &field[2]))?;
    figures.ratio("growth", Some(field[1].cpu), Some(field[3].cpu))?;
    figures.note("ticks_on_time", field[3].ticks_on_time);
    Ok(())
}
