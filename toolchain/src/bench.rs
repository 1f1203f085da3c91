//! Builds what only the benchmarks need, and runs them.

use std::{ffi::OsString, process::Command};

use crate::{Result, app, checkout::Checkout, host, process::Run, tools};

pub fn run(checkout: &Checkout, args: &[OsString]) -> Result {
    app::install(checkout, "tests/bench/colyseus")?;
    let node = tools::peer_node(checkout)?;
    // Together, so that they link side by side.
    let both = ["--package", "selda", "--package", "selda-earners"];
    tools::host_cargo(checkout)?.args(["build", "--release"]).args(both).run_aside()?;
    let release = host::release(checkout, None)?;
    host::cargo(checkout, "build")?.args(["--bin", "selda-bench"]).run_aside()?;
    let mut bench = Command::new(checkout.binary("selda-bench"));
    bench.args(args).envs(checkout.locations()).env("SELDA_BIN", release).env("SELDA_PEER_NODE", node).take_over()
}
