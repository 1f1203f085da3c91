//! `./selda bench`: times the release relay beside a Colyseus server, on loopback. It reads `/proc`, so it needs Linux.

mod colyseus;
mod crowds;
mod figures;
mod ledger;
mod process;
mod wide;

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use selda_cli::dev::locations;
use selda_stack_tests::Dev;
use serde_json::{Map, Value, json};

use crate::figures::Figures;

/// Measure Selda against its goals
#[derive(Parser)]
#[command(bin_name = "./selda bench")]
struct Options {
    /// What to measure
    #[arg(default_values = ["program", "crowds", "ledger", "app"])]
    parts: Vec<Part>,
    /// Print one JSON object on standard output
    #[arg(long)]
    json: bool,
    /// How long each crowd is measured
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u64).range(2..=300))]
    seconds: u64,
    /// Only these rows of `wide`
    #[arg(long, value_delimiter = ',')]
    rows: Vec<wide::Row>,
    /// The `selda` binary to measure
    #[arg(long, env = "SELDA_BIN")]
    selda: PathBuf,
    /// The Node that runs Colyseus
    #[arg(long, env = "SELDA_PEER_NODE")]
    node: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Program,
    Crowds,
    Ledger,
    App,
    /// Every feature at its usual size and at ten times that, as a table
    Wide,
}

impl Options {
    async fn dev(&self, dir: &Path) -> Dev {
        Dev::start_binary(&self.selda, dir, &[]).await
    }

    fn time(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0
}

fn program(figures: &mut Figures) {
    let costs = selda_program_tests::costs().into_iter();
    let costs = costs.map(|cost| (cost.name.to_string(), json!({ "median": cost.median, "budget": cost.budget })));
    figures.note("compute_units", costs.collect::<Map<_, _>>());
}

/// Runs a script that drives the app, and returns the JSON that it prints.
async fn script(file: &str, selda: &Path, arguments: &[&str]) -> Result<Value> {
    let mut script = tokio::process::Command::new("node");
    script.args(["--import", "tsx", file]).args(arguments).current_dir(locations::root());
    let script = script.env("SELDA_BIN", selda).stdout(Stdio::piped()).spawn()?;
    let output = script.wait_with_output().await?;
    ensure!(output.status.success(), "the app could not be measured");
    Ok(serde_json::from_slice(&output.stdout)?)
}

async fn app(options: &Options, figures: &mut Figures) -> Result<()> {
    let measured = script("tests/bench/app.ts", &options.selda, &[]).await?;
    figures.ratio("download", measured["bytes"].as_f64(), Some(1e6))?;
    figures.ratio("frame", measured["script_p95_ms"].as_f64(), Some(1000.0 / 60.0))?;
    figures.note("app", measured);
    Ok(())
}

/// One thread, so that the bots never take more than a core from the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let (options, mut figures) = (Options::parse(), Figures::default());
    let most_files = getrlimit(Resource::RLIMIT_NOFILE)?.1;
    setrlimit(Resource::RLIMIT_NOFILE, most_files.min(20_000), most_files)?;
    let measuring = async {
        for part in &options.parts {
            match part {
                Part::Program => program(&mut figures),
                Part::Crowds => crowds::run(&options, &mut figures).await?,
                Part::Ledger => ledger::run(&options, &mut figures).await?,
                Part::App => app(&options, &mut figures).await?,
                Part::Wide => wide::run(&options).await?,
            }
        }
        anyhow::Ok(())
    };
    // The servers are in process groups of their own, and end only when they are dropped.
    tokio::select! {
        measured = measuring => measured?,
        _ = tokio::signal::ctrl_c() => anyhow::bail!("interrupted"),
    }
    figures.print(options.json);
    Ok(())
}
