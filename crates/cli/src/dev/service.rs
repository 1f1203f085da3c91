//! A child process that logs to a file, stays in our process group and ends when it is dropped.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Error, Result, anyhow};
use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};
use tokio::process::{Child, Command};

pub const POLL: Duration = Duration::from_millis(10);
/// Generous, since a start may have a long log to replay on a busy machine.
pub const START_LIMIT: Duration = Duration::from_secs(120);
const STOP_LIMIT: Duration = Duration::from_secs(10);
const TAIL_LINES: usize = 15;

pub struct Service {
    pub child: Child,
    name: &'static str,
    log: PathBuf,
    /// Ends the process at once, while letting it take its own children along.
    abort: Signal,
}

impl Service {
    /// Sends standard error to `log`. The log of the run before is kept beside it.
    pub fn spawn(name: &'static str, command: &mut Command, log: &Path, abort: Signal) -> Result<Self> {
        let _ = fs::rename(log, log.with_extension("previous.log"));
        let file = File::create(log).with_context(|| format!("cannot create {}", log.display()))?;
        let child = command
            .stderr(file)
            .kill_on_drop(true)
            .spawn()
            .with_context(|| format!("cannot start {name} with {}", command.as_std().get_program().display()))?;
        Ok(Self { child, name, log: log.to_owned(), abort })
    }

    /// Stops the process when its pipe from us closes, which happens even if we are killed. Drop it before this.
    pub fn watchdog(&self) -> Result<Child> {
        let id = self.child.id().with_context(|| format!("{} has no pid", self.name))?;
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &format!("read -r _; kill -INT {id}")]);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.kill_on_drop(true).spawn().context("cannot start /bin/sh")
    }

    /// Waits for the process to end, and says how it did. Cancel-safe.
    pub async fn exited(&mut self) -> Error {
        match self.child.wait().await {
            Ok(status) => self.failure(&format!("ended ({status})")),
            Err(error) => self.failure(&format!("cannot be waited for ({error})")),
        }
    }

    /// An error that quotes the end of the log.
    pub fn failure(&self, what: &str) -> Error {
        let log = fs::read(&self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().collect();
        let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n");
        anyhow!("{} {what}. The end of {}:\n{tail}", self.name, self.log.display())
    }

    /// Asks the process to end and gives it time to. Dropping deals with one that does not.
    pub async fn stop(&mut self, signal: Signal) {
        self.signal(signal);
        let _ = tokio::time::timeout(STOP_LIMIT, self.child.wait()).await;
    }

    fn signal(&self, signal: Signal) {
        // There is no id once the child is reaped, so a reused one is never signalled.
        if let Some(id) = self.child.id() {
            let _ = kill(Pid::from_raw(id.cast_signed()), signal);
        }
    }
}

impl Drop for Service {
    /// Waits too, so that the caller may remove or reuse the data folder straight away.
    fn drop(&mut self) {
        self.signal(self.abort);
        let deadline = Instant::now() + STOP_LIMIT;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(POLL);
        }
    }
}
