//! The `selda` command. It is a library too, so that tests can start what `selda dev` starts.

mod admin;
mod bots;
mod bundle;
mod check;
mod deploy;
pub mod dev;
mod index;
pub mod keyfile;
mod log;
mod market;
mod operate;
mod path;
mod powers;
mod recover;
mod serve;
mod served;
mod simulate;
mod world;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};
use serde::Serialize;

/// Selda: a multiplayer action RPG whose economy settles on Solana.
#[derive(Parser)]
#[command(name = "selda", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON value on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run Postgres, a local chain and the game
    Dev(dev::Options),
    /// Run a relay for production
    Serve(serve::Serve),
    /// Make a keypair file unless it exists, and print its address
    Keygen(keyfile::Keygen),
    /// Put the program, SELDA, the collection and the plots on a cluster; safe to run again
    Deploy(deploy::Deploy),
    /// Use the admin's powers on chain: pause, rotate, withdraw, hand over
    Program(powers::Program),
    /// Reconcile a database that is behind the chain, after a restore or a stolen key
    Recover(recover::Recover),
    /// Watch, moderate and change a running world, on the record
    Admin(admin::Admin),
    /// Check the ledger against the chain; exits 0 only if they agree
    Audit(operate::Audit),
    /// Localnet only: send a wallet SOL for fees, and SELDA
    Faucet(operate::Faucet),
    /// Trade items and land on chain; needs no relay
    Market(Box<market::Market>),
    /// Rebuild the index of the chain, or export the NFTs' metadata
    Index(index::Index),
    /// Check the content, and prove every area, item and quest within a new character's reach
    Check(check::Check),
    /// Print where a part of the installation is
    Path(path::Path),
    /// Load a relay of your own with walking guests, for a bounded time
    Bots(bots::Bots),
    /// Play honest players and a farm of bots through the rules, and chart what the treasury pays
    Simulate(simulate::Simulate),
}

/// Where a command's result goes: as JSON for scripts, or as text for people.
#[derive(Clone, Copy)]
pub struct Output {
    json: bool,
}

impl Output {
    pub fn print(self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        use std::io::Write;
        let line = if self.json { serde_json::to_string(value)? } else { text() };
        match writeln!(std::io::stdout(), "{line}") {
            // Whoever was reading, such as `head`, has had enough.
            Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => std::process::exit(0),
            written => Ok(written?),
        }
    }
}

impl Cli {
    pub async fn run(self) -> ExitCode {
        let output = Output { json: self.json };
        if !matches!(self.command, Command::Serve(_)) {
            log::start_plain();
        }
        // These read none of the game's files, so they work without a folder to write to.
        let is_bare = matches!(
            self.command,
            Command::Keygen(_) | Command::Program(_) | Command::Audit(_) | Command::Market(_) | Command::Bots(_)
        );
        if !is_bare && let Err(error) = bundle::unpack() {
            log::failure(&error);
            return ExitCode::FAILURE;
        }
        let outcome = match self.command {
            Command::Dev(options) => dev::run(options, output).await,
            Command::Serve(serve) => serve.run(output).await,
            Command::Keygen(keygen) => keygen.run(output),
            Command::Deploy(deploy) => deploy.run(output).await,
            Command::Program(program) => program.run(output).await,
            Command::Recover(recover) => recover.run(output).await,
            Command::Admin(admin) => admin.run(output).await,
            Command::Audit(audit) => audit.run(output).await,
            Command::Faucet(faucet) => faucet.run(output).await,
            Command::Market(market) => market.run(output).await,
            Command::Index(index) => index.run(output).await,
            Command::Bots(bots) => bots.run(output).await,
            Command::Check(check) => check.run(output),
            Command::Path(path) => path.run(output).await,
            Command::Simulate(simulate) => simulate.run(output),
        };
        outcome.inspect_err(log::failure).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }
}
