//! Runs a private Postgres as a child, on a free loopback port.

mod folder;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    net::{Ipv4Addr, TcpListener},
    path::Path,
    time::Instant,
};

use anyhow::{Error, Result};
use nix::sys::signal::Signal;
use sqlx::{Connection, PgConnection};
use tokio::process::Child;

use super::service::{POLL, START_LIMIT, Service};
use folder::Folder;

const SETTINGS: &[&str] = &[
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=200",
    "fsync=on",
    // Keeps shared memory in the data folder, where a killed server leaks none.
    "dynamic_shared_memory_type=mmap",
];

/// Another process may take the port between our choosing it and the server binding it.
const PORT_ATTEMPTS: usize = 5;

pub struct Postgres {
    // Fields drop in this order: the watchdog must be gone before the server's pid is free for reuse.
    watchdog: Child,
    server: Service,
    url: String,
    _claim: File,
}

impl Postgres {
    /// Opens or creates the cluster in `dir`, whatever state a kill left it in.
    pub async fn start(dir: &Path) -> Result<Self> {
        let folder = Folder::open(dir).await?;
        let mut attempts = 1;
        let (watchdog, server, port) = loop {
            match serve(&folder).await {
                Err(error) if attempts < PORT_ATTEMPTS && error.to_string().contains("could not bind") => attempts += 1,
                served => break served?,
            }
        };
        let postgres = Self { watchdog, server, url: folder.url(port, "selda"), _claim: folder.claim.try_clone()? };
        create_database(&folder.url(port, "postgres"))
            .await
            .map_err(|error| postgres.server.failure(&format!("refused to set up the database ({error})")))?;
        Ok(postgres)
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn pid(&self) -> Option<u32> {
        self.server.child.id()
    }

    /// Waits for the server to die, and says how it did. Cancel-safe.
    pub async fn exited(&mut self) -> Error {
        let error = self.server.exited().await;
        let _ = self.watchdog.start_kill();
        error
    }

    pub async fn stop(mut self) {
        // SIGINT closes open connections; SIGTERM would wait for them.
        self.server.stop(Signal::SIGINT).await;
    }
}

async fn serve(folder: &Folder) -> Result<(Child, Service, u16)> {
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
    let mut command = folder.command("postgres")?;
    command.arg("-D").arg(folder.data()).args(["-p", &port.to_string()]);
    command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
    let mut server = Service::spawn("Postgres", &mut command, &folder.dir.join("postgres.log"), Signal::SIGQUIT)?;
    let watchdog = server.watchdog()?;

    let deadline = Instant::now() + START_LIMIT;
    while !folder.postmaster().is_some_and(|postmaster| postmaster.ready) {
        if let Ok(error) = tokio::time::timeout(POLL, server.exited()).await {
            return Err(error);
        }
        if Instant::now() > deadline {
            return Err(server.failure("did not start in time"));
        }
    }
    Ok((watchdog, server, port))
}

async fn create_database(url: &str) -> sqlx::Result<()> {
    let mut connection = PgConnection::connect(url).await?;
    let found =
        sqlx::query("SELECT 1 FROM pg_database WHERE datname = 'selda'").fetch_optional(&mut connection).await?;
    if found.is_none() {
        sqlx::raw_sql("CREATE DATABASE selda").execute(&mut connection).await?;
    }
    connection.close().await
}
