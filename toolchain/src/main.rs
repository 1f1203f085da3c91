//! Fetches the tools and builds what is stale. `./selda`, `cargo build-sbf` and `selda deploy` end up here.

mod app;
mod bench;
mod checkout;
mod commands;
mod host;
mod package;
mod prerequisites;
mod program;
mod stamp;
mod tools;

use std::{env, ffi::OsString, path::Path, process::ExitCode};

use checkout::Checkout;
use selda_provision::{Result, conda, files, process, setting};

fn main() -> ExitCode {
    match run(&env::args_os().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            error.to_string().lines().for_each(process::say);
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[OsString]) -> Result {
    match args {
        [mode, root, args @ ..] if mode == "launch" => commands::launch(&Checkout::at(Path::new(root))?, args),
        [mode, root, address] if mode == "program" => {
            program::build_for(&Checkout::at(Path::new(root))?, &address.to_string_lossy())
        }
        [mode, args @ ..] if mode == "build-sbf" => {
            program::build_sbf(&Checkout::at(&Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?, args)
        }
        _ => Err("run this through ./selda or `cargo build-sbf`".into()),
    }
}
