//! The further relays of `dev --nodes`. Each is a process of its own, so that it can be stopped or killed by itself.

use std::{env, process::Stdio};

use anyhow::{Context, Result};
use nix::sys::signal::Signal;
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{ChildStdin, Command},
};

use super::{
    Options,
    service::{START_LIMIT, Service},
};

#[derive(Serialize, Deserialize)]
pub struct Address {
    pub url: String,
    pub pid: u32,
}

pub struct Node {
    pub address: Address,
    relay: Service,
    /// The relay stops when this closes, which it does however we end.
    _lifeline: Option<ChildStdin>,
}

impl Node {
    /// Runs our own command line again, as the node with this number.
    pub async fn start(options: &Options, number: u16) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(env::args_os().skip(1)).args(["--as-node", &number.to_string()]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let log = options.data.path().join(format!("node-{number}.log"));
        let mut relay = Service::spawn("a relay", &mut command, &log, Signal::SIGKILL)?;
        let _lifeline = relay.child.stdin.take();
        let mut output = BufReader::new(relay.child.stdout.take().context("the relay has no output")?).lines();
        match tokio::time::timeout(START_LIMIT, output.next_line()).await {
            Ok(Ok(Some(line))) => Ok(Self { address: serde_json::from_str(&line)?, relay, _lifeline }),
            Ok(_) => Err(relay.exited().await),
            Err(_) => Err(relay.failure("did not start in time")),
        }
    }

    pub async fn stop(mut self) {
        self.relay.stop(Signal::SIGTERM).await;
    }
}

/// What such a process does.
pub async fn join(options: &Options, number: u16, stop: impl Future<Output = ()>) -> Result<()> {
    let port = if options.port == 0 { Some(0) } else { options.port.checked_add(number - 1) };
    let listener = options.listen(port.context("--port leaves no room for the other nodes")?)?;
    let port = listener.local_addr()?.port();
    let relay = selda_relay::start(listener, options.config(port, &options.data.running()?)?).await?;
    let address = Address { url: options.reach.local_url(port), pid: std::process::id() };
    println!("{}", serde_json::to_string(&address)?);
    // A thread of its own, as the runtime would wait at its end for a read that never returns.
    let (cut, lifeline) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || cut.send(std::io::stdin().lines().count()));
    tokio::select! { () = stop => {}, _ = lifeline => {} }
    relay.stop().await;
    Ok(())
}
