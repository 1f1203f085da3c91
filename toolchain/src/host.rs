//! Builds the binaries that run on this machine.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result,
    checkout::Checkout,
    process::Run,
    stamp::{CARGO_INPUTS, Step},
    tools,
};

/// `cargo VERB --workspace`. Any narrower selection would change features, and compile dependencies again.
pub fn cargo(checkout: &Checkout, verb: &str) -> Result<Command> {
    let mut cargo = tools::host_cargo(checkout)?;
    cargo.args([verb, "--workspace"]).envs(checkout.locations());
    Ok(cargo)
}

pub fn selda(checkout: &Checkout) -> Result {
    binary(checkout, "selda", &["crates", "relay", "programs", "migrations", "content", "toolchain/provision"])
}

/// `selda` as it is shipped, with none of the features that only the localnet and the tests turn on. It holds the
/// files in `bundle`, or else reads the checkout's.
pub fn release(checkout: &Checkout, bundle: Option<&Path>) -> Result<PathBuf> {
    let mut cargo = tools::host_cargo(checkout)?;
    cargo.args(["build", "--release", "--package", "selda", "--bin", "selda"]);
    cargo.envs(bundle.map(|folder| ("SELDA_BUNDLE", folder))).run_aside()?;
    Ok(checkout.root.join("target/release/selda"))
}

pub fn localnet(checkout: &Checkout) -> Result {
    binary(checkout, "selda-localnet", &["crates/localnet"])
}

fn binary(checkout: &Checkout, name: &str, sources: &[&str]) -> Result {
    let inputs = [CARGO_INPUTS, sources].concat();
    Step { name, inputs: &inputs, except: &[], output: &checkout.binary(name) }
        .run(&checkout.root, || cargo(checkout, "build")?.args(["--bin", name]).run_aside())
}
