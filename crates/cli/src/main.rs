//! Parses the command line, and runs the command.

use std::process::ExitCode;

use clap::Parser;

#[tokio::main]
async fn main() -> ExitCode {
    selda_cli::Cli::parse().run().await
}
