//! Runs a private Valkey, which stores nothing, for `dev --nodes`.

use std::{
    fs,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    time::Instant,
};

use anyhow::{Context, Error, Result, ensure};
use nix::sys::signal::Signal;
use rand::distr::{Alphanumeric, SampleString};
use tokio::process::{Child, Command};

use super::{
    locations, servers,
    service::{POLL, START_LIMIT, Service},
};
use crate::keyfile::write_private;

/// Another process may take the port between our choosing it and the server binding it.
const PORT_ATTEMPTS: usize = 5;

pub struct Valkey {
    // Fields drop in this order: the watchdog must be gone before the server's pid is free for reuse.
    watchdog: Child,
    server: Service,
    port: u16,
    password: String,
}

impl Valkey {
    /// On a free loopback port, with its settings and log in `dir`.
    pub async fn start(dir: &Path) -> Result<Self> {
        let password = Alphanumeric.sample_string(&mut rand::rng(), 32);
        Self::start_with(dir, &password).await
    }

    pub async fn start_with(dir: &Path, password: &str) -> Result<Self> {
        let mut attempts = 1;
        loop {
            let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
            match Self::serve(dir, port, password.into()).await {
                Err(error) if attempts < PORT_ATTEMPTS && error.to_string().contains("in use") => attempts += 1,
                served => return served,
            }
        }
    }

    /// Kills it, and starts another at the same URL.
    pub async fn restart(self, dir: &Path) -> Result<Self> {
        let (port, password) = (self.port, self.password.clone());
        drop(self);
        Self::serve(dir, port, password).await
    }

    async fn serve(dir: &Path, port: u16, password: String) -> Result<Self> {
        servers::VALKEY.provide().await?;
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let (settings, log) = (dir.join("valkey.conf"), dir.join("valkey.log"));
        write_private(&settings, &format!("bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave \"\"\n"))?;
        let mut command = Command::new(locations::valkey());
        command.arg(settings).args(["--logfile", "/dev/stderr"]);
        let mut server = Service::spawn("Valkey", &mut command, &log, Signal::SIGKILL)?;
        let watchdog = server.watchdog()?;

        let deadline = Instant::now() + START_LIMIT;
        while !fs::read_to_string(&log)?.contains("Ready to accept connections") {
            if let Ok(error) = tokio::time::timeout(POLL, server.exited()).await {
                return Err(error);
            }
            ensure!(Instant::now() < deadline, server.failure("did not start in time"));
        }
        Ok(Self { watchdog, server, port, password })
    }

    pub fn url(&self) -> String {
        format!("redis://:{}@127.0.0.1:{}", self.password, self.port)
    }

    /// The process's id, until it has ended.
    pub fn id(&self) -> Option<u32> {
        self.server.child.id()
    }

    /// Waits for the server to die, and says how it did. Cancel-safe.
    pub async fn exited(&mut self) -> Error {
        let error = self.server.exited().await;
        let _ = self.watchdog.start_kill();
        error
    }
}
