//! A local Solana node whose state survives a kill: Surfpool's SVM and RPC, over a journal of our own.

mod faucet;
mod history;
mod indexes;
mod journal;
mod node;
mod programs;
mod restore;
mod rpc;

use std::{io, path::PathBuf, process, thread, time::Duration};

use anyhow::Result;
use clap::{Parser, value_parser};
use solana_program::pubkey::Pubkey;

use node::Node;

/// A local Solana node with Selda's program. It prints its RPC URL when ready, and exits when standard input closes.
#[derive(Parser)]
struct Options {
    /// The folder that holds the chain
    #[arg(long)]
    data: PathBuf,
    /// The RPC's port; the WebSocket takes the next. If either is taken, or this is 0, any free pair is used
    #[arg(long, default_value_t = 8899)]
    port: u16,
    /// The length of a slot
    #[arg(long, default_value_t = 400, value_parser = value_parser!(u64).range(1..=3_600_000))]
    slot_ms: u64,
    /// The folder with selda.so and token_metadata.so
    #[arg(long, env = "SELDA_PROGRAMS", default_value = "target/deploy")]
    programs: PathBuf,
    /// The upgrade authority of Selda's program
    #[arg(long)]
    authority: Option<Pubkey>,
}

/// Surfpool's `sendTransaction` blocks a worker while it waits, so there are more workers than cores.
const RPC_WORKERS: usize = 8;

fn main() {
    let options = Options::parse();
    // The journal is whole at every instant, so ending needs no ceremony.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0)
    });
    if let Err(error) = run(&options) {
        fail(&error);
    }
}

fn run(options: &Options) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(RPC_WORKERS).enable_all().build()?;
    let (mut svm, journal, history) = restore::open(&options.data, options.slot_ms)?;
    programs::load(&mut svm, &options.programs, options.authority)?;
    let mut node = Node::new(svm, journal, history.clone(), runtime.handle().clone());

    let (commands, received) = crossbeam_channel::unbounded();
    let servers = rpc::serve(node.locker(), history, &commands, runtime.handle(), options.port)?;
    println!("{}", servers.url());
    // Closing the servers would wait for requests that nothing answers any more.
    let _servers = std::mem::ManuallyDrop::new(servers);
    let Err(error) = node.run(&received, Duration::from_millis(options.slot_ms));
    fail(&error)
}

fn fail(error: &anyhow::Error) -> ! {
    eprintln!("selda-localnet: {error:#}");
    process::exit(1)
}
