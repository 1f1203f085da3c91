//! The real `selda dev` process, in a process group of its own so that all of it can be killed at once.

use std::{
    path::{Path, PathBuf},
    process::{Output, Stdio},
};

use nix::{
    sys::signal::{Signal, kill, killpg},
    unistd::Pid,
};
use selda_cli::dev::{DataDir, Running, locations};
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use crate::{PATIENCE, chain::SLOT_MS, eventually};

pub struct Dev {
    child: Child,
    group: Pid,
    dir: PathBuf,
    pub port: u16,
    pub other_ports: Vec<u16>,
    pub running: Running,
}

fn selda(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    command.env_remove("DATABASE_URL").env_remove("SELDA_DATA").kill_on_drop(true);
    command
}

pub async fn resident_kib(process: u32) -> i64 {
    if let Ok(status) = std::fs::read_to_string(format!("/proc/{process}/status")) {
        let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        return resident.trim_end_matches("kB").trim().parse().unwrap();
    }
    // macOS has no `/proc`, and always has `ps`.
    let listed = Command::new("ps").args(["-o", "rss=", "-p", &process.to_string()]).output().await.unwrap();
    String::from_utf8_lossy(&listed.stdout).trim().parse().unwrap()
}

impl Dev {
    pub async fn start(dir: &Path) -> Self {
        Self::start_with(dir, &["--slot-ms", &SLOT_MS.to_string()]).await
    }

    pub async fn start_with(dir: &Path, options: &[&str]) -> Self {
        Self::start_binary(&locations::binary("selda"), dir, options).await
    }

    pub async fn start_binary(binary: &Path, dir: &Path, options: &[&str]) -> Self {
        let mut command = selda(binary);
        command.args(["dev", "--json", "--port", "0", "--data"]).arg(dir).args(options);
        let mut child = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
        let group = Pid::from_raw(child.id().unwrap().cast_signed());
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let ready =
            tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().expect("selda dev did not start");
        let ready: Value = serde_json::from_str(&ready).unwrap();
        let port = |node: &Value| node["url"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
        let other_ports = ready["otherNodes"].as_array().unwrap().iter().map(port).collect();
        let running = DataDir { data: Some(dir.into()) }.running().unwrap();
        Self { child, group, dir: dir.into(), port: port(&ready), other_ports, running }
    }

    /// Runs another `selda` command on a data folder.
    pub async fn command_in(dir: &Path, arguments: &[&str]) -> Output {
        selda(&locations::binary("selda")).args(arguments).arg("--data").arg(dir).output().await.unwrap()
    }

    /// The JSON of a command that must succeed.
    pub async fn command(&self, arguments: &[&str]) -> Value {
        let output = Self::command_in(&self.dir, &[arguments, &["--json"]].concat()).await;
        assert!(output.status.success(), "selda {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The process that holds the relay.
    pub fn id(&self) -> u32 {
        self.group.as_raw().cast_unsigned()
    }

    pub async fn resident_kib(&self) -> i64 {
        resident_kib(self.id()).await
    }

    /// SIGKILL to the relay, the localnet and Postgres at once.
    pub async fn kill(mut self) {
        killpg(self.group, Signal::SIGKILL).unwrap();
        self.child.wait().await.unwrap();
    }

    /// SIGTERM to `selda` alone. Says whether it then exited cleanly, and fails if it leaves a child behind.
    pub async fn terminate(mut self) -> bool {
        kill(self.group, Signal::SIGTERM).unwrap();
        let is_clean = self.child.wait().await.unwrap().success();
        // A child that was killed at the last moment counts as one of the group until init has reaped it.
        eventually("its children are gone", async || killpg(self.group, None).err()).await;
        is_clean
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        // Only while the leader is ours, as the group's id could otherwise be someone else's by now.
        if self.child.id().is_some() {
            let _already_gone = killpg(self.group, Signal::SIGKILL);
        }
    }
}
