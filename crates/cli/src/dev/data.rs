//! The data folder of `selda dev`: its keys, its lock, and the note by which other commands find what is running.

use std::{
    fs::{self, File, TryLockError},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use clap::Args;
use selda_client::{Chain, Keypair, PROGRAM_ID};
use serde::{Deserialize, Serialize};
use sqlx::PgPool;

use super::locations;
use crate::keyfile::{self, write_private};

const LOCK: &str = "dev.lock";
const RUNNING: &str = "running.json";
/// Another command may hold the lock for a moment, to see whether it is held.
const LOCK_TRIES: u32 = 20;

#[derive(Args, Clone)]
pub struct DataDir {
    /// The folder that holds the world's database, chain and keys [default: .selda in a checkout, else ~/.local/share/selda]
    #[arg(long, global = true, value_name = "DIR", env = "SELDA_DATA")]
    pub data: Option<PathBuf>,
}

/// Each is a file in the Solana CLI's format.
pub struct Keys {
    pub admin: Keypair,
    pub relay: Arc<Keypair>,
    pub faucet: Arc<Keypair>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Running {
    pub url: String,
    pub rpc_url: String,
    pub database_url: String,
    pub valkey_url: Option<String>,
}

impl Running {
    pub async fn db(&self) -> Result<PgPool> {
        selda_relay::db::open(&self.database_url).await
    }

    pub fn chain(&self) -> Chain {
        Chain::new(&self.rpc_url, PROGRAM_ID)
    }
}

impl DataDir {
    pub fn path(&self) -> PathBuf {
        self.data.clone().unwrap_or_else(locations::data)
    }

    /// Creates the folder and takes it, for as long as the returned file is open.
    pub async fn lock(&self) -> Result<File> {
        let dir = self.path();
        let lock = fs::create_dir_all(dir.join("keys")).and_then(|()| File::create(dir.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot use {} as the data folder", dir.display()))?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => {
                    let _none_was_left = fs::remove_file(dir.join(RUNNING));
                    return Ok(lock);
                }
                Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(50)).await,
                Err(TryLockError::Error(error)) => return Err(error).context("cannot lock the data folder"),
            }
        }
        bail!("another `selda dev` is using {}; stop it, or pass another --data", dir.display())
    }

    /// Creates those that are missing.
    pub fn keys(&self) -> Result<Keys> {
        let key = |name: &str| {
            keyfile::read_or_create(&self.path().join(format!("keys/{name}.json")), keyfile::for_development)
        };
        Ok(Keys { admin: key("admin")?, relay: key("relay")?.into(), faucet: key("faucet")?.into() })
    }

    pub fn announce(&self, running: &Running) -> Result<()> {
        write_private(&self.path().join(RUNNING), &serde_json::to_string_pretty(running)?)
    }

    pub fn running(&self) -> Result<Running> {
        let dir = self.path();
        let is_locked = File::open(dir.join(LOCK)).is_ok_and(|lock| lock.try_lock_shared().is_err());
        let note = fs::read(dir.join(RUNNING)).ok().filter(|_| is_locked);
        let note = note.with_context(|| {
            format!("no `selda dev` is running in {}; start one, or pass its --data", dir.display())
        })?;
        Ok(serde_json::from_slice(&note)?)
    }
}
