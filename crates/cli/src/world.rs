//! Finds the world that a command is for: a served one by its settings, or else that of a `selda dev`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use selda_client::Chain;
use sqlx::PgPool;

use crate::{
    dev::{DataDir, locations},
    served::{ConfigFile, Served},
};

#[derive(Args)]
pub struct Whereabouts {
    #[command(flatten)]
    pub data: DataDir,
    #[command(flatten)]
    file: ConfigFile,
}

pub struct World {
    pub db: PgPool,
    pub chain: Chain,
    pub content_dir: PathBuf,
}

impl Whereabouts {
    pub fn served(&self) -> Result<Option<Served>> {
        let is_served = self.file.is_given();
        ensure!(
            !is_served || self.data.data.is_none(),
            "--data (SELDA_DATA) and --config (SELDA_CONFIG, SELDA_PROGRAM_ID) name two worlds; give one"
        );
        is_served.then(|| self.file.read()).transpose()
    }

    pub fn content_dir(&self) -> Result<PathBuf> {
        Ok(self.served()?.map_or_else(locations::content, |served| served.content_dir))
    }

    pub async fn open(&self) -> Result<World> {
        let (db, chain) = match self.served()? {
            Some(served) => (served.db().await?, served.chain()),
            None => {
                let running = self.data.running()?;
                (running.db().await?, running.chain())
            }
        };
        Ok(World { db, chain, content_dir: self.content_dir()? })
    }
}
