//! Runs `selda-localnet` as a child.

use std::{fs, path::Path, process::Stdio};

use anyhow::{Context, Error, Result, ensure};
use nix::sys::signal::Signal;
use solana_keypair::Address as Pubkey;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{ChildStdin, Command},
};

use super::{
    locations,
    service::{START_LIMIT, Service},
};

pub struct Localnet {
    node: Service,
    rpc_url: String,
    /// The node exits when this closes, which it does however we end.
    _lifeline: Option<ChildStdin>,
}

impl Localnet {
    /// Opens or creates the chain in `dir`, with `authority` as the program's upgrade authority. The RPC takes
    /// `port` and the WebSocket the next one; if either is taken, or none is wanted, any free pair.
    pub async fn start(dir: &Path, authority: Pubkey, slot_ms: u64, port: Option<u16>) -> Result<Self> {
        let (binary, programs) = (locations::binary("selda-localnet"), locations::programs());
        for file in [&binary, &programs.join("selda.so")] {
            ensure!(
                file.is_file(),
                "{} is missing; the archive has it, and in a checkout `./selda build` makes it",
                file.display()
            );
        }
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;

        let mut command = Command::new(binary);
        command.arg("--data").arg(dir).arg("--programs").arg(programs);
        command.args(["--authority", &authority.to_string(), "--slot-ms", &slot_ms.to_string()]);
        command.args(["--port", &port.unwrap_or(0).to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut node = Service::spawn("the localnet", &mut command, &dir.join("localnet.log"), Signal::SIGKILL)?;
        let lifeline = node.child.stdin.take();

        let mut output = BufReader::new(node.child.stdout.take().context("the localnet has no output")?).lines();
        match tokio::time::timeout(START_LIMIT, output.next_line()).await {
            Ok(Ok(Some(rpc_url))) => Ok(Self { node, rpc_url, _lifeline: lifeline }),
            Ok(_) => Err(node.exited().await),
            Err(_) => Err(node.failure("did not start in time")),
        }
    }

    pub fn rpc_url(&self) -> &str {
        &self.rpc_url
    }

    pub fn pid(&self) -> Option<u32> {
        self.node.child.id()
    }

    /// Waits for the node to die, and says how it did. Cancel-safe.
    pub async fn exited(&mut self) -> Error {
        self.node.exited().await
    }

    pub async fn stop(mut self) {
        self.node.stop(Signal::SIGTERM).await;
    }
}
