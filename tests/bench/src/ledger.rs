//! Runs `earners/` beside a chain of its own.

use std::process::Stdio;

use anyhow::{Result, ensure};
use selda_stack_tests::TestChain;
use serde_json::Value;

use crate::{Options, figures::Figures, process::load_average};

pub async fn run(options: &Options, figures: &mut Figures) -> Result<()> {
    let chain = TestChain::start().await;
    let mut earners = tokio::process::Command::new(options.selda.with_file_name("selda-earners"));
    earners.args(["--rpc-url", chain.url(), "--seconds", &options.seconds.to_string(), "--data"]).arg(chain.dir.path());
    let output = earners.stdout(Stdio::piped()).kill_on_drop(true).spawn()?.wait_with_output().await?;
    ensure!(output.status.success(), "the ledger could not be measured");
    let mut rates: Value = serde_json::from_slice(&output.stdout)?;
    rates["load_average"] = load_average()?.into();
    figures.ratio("ledger", rates["selda"].as_f64(), rates["one_each"].as_f64())?;
    figures.note("rewards_per_second", rates);
    Ok(())
}
