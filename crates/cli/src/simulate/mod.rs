//! `selda simulate`: what honest players and a farm of fresh wallets would draw from the treasury.

mod chart;
mod days;
mod hauls;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use selda_protocol::Selda;
use selda_relay::Economy;
use serde::Serialize;

use self::days::{Day, Setting};
use crate::{Output, check::ContentDir};

/// Four weeks, in which every player goes through a whole career.
const DAYS: u32 = 28;

#[derive(clap::Args)]
pub struct Simulate {
    /// Honest players, who each play an hour a day
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    players: u32,
    /// The sizes of farm to compare
    #[arg(long, value_delimiter = ',', default_value = "0,10,100,1000", num_args = 1..=16)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=100_000))]
    bots: Vec<u32>,
    /// The SELDA that a wallet may earn in a day
    #[arg(long, default_value_t = Economy::PRODUCTION.wallet_per_day)]
    wallet_per_day: Selda,
    /// The SELDA that everyone together may earn in an hour
    #[arg(long, default_value_t = Economy::PRODUCTION.world_per_hour)]
    world_per_hour: Selda,
    /// The share of that which is let out evenly over the hour
    #[arg(long, default_value_t = Economy::PRODUCTION.paced_percent, value_parser = clap::value_parser!(u8).range(..=90))]
    paced_percent: u8,
    #[arg(long, default_value = "900000000")]
    treasury: Selda,
    /// Write a chart to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    content: ContentDir,
}

#[derive(Serialize)]
struct Outcome {
    bots: u32,
    /// The mean of the days.
    #[serde(flatten)]
    day: Day,
    /// Null if as much is spent as is earned.
    years: Option<f64>,
}

fn whole(amount: Selda) -> u64 {
    amount.0 / Selda::whole(1).0
}

impl Simulate {
    fn outcome(&self, bots: u32, hauls: &[hauls::Haul]) -> Outcome {
        let Self { players, wallet_per_day, world_per_hour, paced_percent, .. } = *self;
        let days = days::run(&Setting { players, bots, wallet_per_day, world_per_hour, paced_percent }, hauls, DAYS);
        let mean = |read: fn(&Day) -> Selda| Selda(days.iter().map(|day| read(day).0 / u64::from(DAYS)).sum());
        let day = Day { honest: mean(|day| day.honest), farm: mean(|day| day.farm), sinks: mean(|day| day.sinks) };
        let drain = (day.honest.0 + day.farm.0).saturating_sub(day.sinks.0);
        Outcome { bots, day, years: (drain > 0).then(|| self.treasury.0 as f64 / drain as f64 / 365.25) }
    }

    pub fn run(self, output: Output) -> Result<()> {
        let hauls = hauls::measure_all(&Arc::new(self.content.load()?));
        ensure!(!hauls.is_empty(), "the content has no area of the kind `field` to play in");
        let outcomes: Vec<_> = self.bots.iter().map(|&bots| self.outcome(bots, &hauls)).collect();
        if let Some(file) = &self.chart {
            std::fs::write(file, chart::draw(&outcomes)?)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        output.print(&serde_json::json!({ "hauls": hauls, "outcomes": outcomes }), || {
            let mut lines = vec![format!(
                "{:<20}{:>10}{:>10}{:>10}{:>10}",
                "A bot's hour in", "Loot", "Potions", "Quests", "Daily"
            )];
            lines.extend(hauls.iter().map(|it| {
                let [loot, potions, quests, daily] = [it.loot, it.potions, it.quests, it.daily].map(whole);
                format!("{:<20}{loot:>10}{potions:>10}{quests:>10}{daily:>10}", it.world)
            }));
            lines.push(format!(
                "\n{:<20}{:>10}{:>10}{:>10}{:>10}  Treasury",
                "A day with a farm of", "Players", "Farm", "Spent", "Years"
            ));
            let longest = outcomes.iter().filter_map(|it| it.years).fold(f64::MIN_POSITIVE, f64::max);
            lines.extend(outcomes.iter().map(|Outcome { bots, day, years }| {
                let [honest, farm, sinks] = [day.honest, day.farm, day.sinks].map(whole);
                let (bar, years) =
                    ("█".repeat((years.unwrap_or(longest) / longest * 24.0) as usize), years.unwrap_or(f64::INFINITY));
                format!("{bots:<20}{honest:>10}{farm:>10}{sinks:>10}{years:>10.1}  {bar}")
            }));
            lines.join("\n")
        })
    }
}
