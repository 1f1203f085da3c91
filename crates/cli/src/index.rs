//! `index`: rebuilding the relay's index of the chain, and exporting what wallets fetch about its NFTs.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use selda_client::{Chain, PROGRAM_ID, Signer};
use selda_relay::{Rebuilt, export_metadata};
use serde_json::json;
use sqlx::PgPool;

use crate::{
    Output,
    dev::{Localnet, Postgres},
    world::Whereabouts,
};

const SLOT_MS: u64 = 400;

#[derive(Args)]
pub struct Index {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    world: Whereabouts,
    /// For a stopped world that was run with --database-url
    #[arg(long, global = true, env = "DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
}

#[derive(Subcommand)]
enum Action {
    /// Read listings, bids, sales, holders and land from the chain again, whether the world runs or not
    Rebuild,
    /// Write the NFTs' metadata and pictures into a folder, for static hosting
    Export {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where the folder will be served, such as https://selda.example/nft
        #[arg(long, value_name = "URL")]
        base_url: String,
        /// Describe the plots from the maps alone, which needs no world
        #[arg(long)]
        without_homes: bool,
    },
}

impl Index {
    pub async fn run(self, output: Output) -> Result<()> {
        let content_dir = self.world.content_dir()?;
        match &self.action {
            Action::Rebuild => {
                let content = Arc::new(selda_relay::load_content(&content_dir)?);
                let rebuilt = self
                    .in_world(async |db, chain| selda_relay::Index::new(db, chain, content).rebuild().await)
                    .await?;
                let Rebuilt { nfts, listings, bids, plots, sales, lost, unread } = &rebuilt;
                output.print(&rebuilt, || {
                    format!(
                        "The index has {nfts} NFTs, {listings} listings, {bids} bids, {plots} plots and {sales} sales."
                    )
                })?;
                ensure!(
                    unread.is_empty(),
                    "the RPC would not give {} transactions, so sales may be missing; run it again",
                    unread.len()
                );
                ensure!(*lost == 0, "the RPC would not name the holders of {lost} NFTs; run it again");
                Ok(())
            }
            Action::Export { folder, base_url, without_homes } => {
                let files = if *without_homes {
                    export_metadata(None, &content_dir, base_url, folder).await?
                } else {
                    self.in_world(async |db, _| export_metadata(Some(&db), &content_dir, base_url, folder).await)
                        .await?
                };
                output.print(&json!({ "files": files }), || format!("Wrote {files} files to {}.", folder.display()))
            }
        }
    }

    /// Works on the running world. A stopped one has its database and chain started for as long as the work takes.
    async fn in_world<T>(&self, work: impl AsyncFnOnce(PgPool, Chain) -> Result<T>) -> Result<T> {
        let data = &self.world.data;
        if self.world.served()?.is_some() || data.running().is_ok() {
            let world = self.world.open().await?;
            return work(world.db, world.chain).await;
        }
        let dir = data.path();
        ensure!(dir.join("chain").is_dir(), "there is no world in {}; pass the --data of `selda dev`", dir.display());
        let given = self.database_url.as_deref().map(str::trim).filter(|url| !url.is_empty());
        ensure!(
            given.is_some() || dir.join("postgres").is_dir(),
            "this world has no database of its own; pass its --database-url"
        );
        let _lock = data.lock().await?;
        let postgres = if given.is_none() { Some(Postgres::start(&dir.join("postgres")).await?) } else { None };
        let localnet = Localnet::start(&dir.join("chain"), data.keys()?.admin.pubkey(), SLOT_MS, None).await?;
        let db = selda_relay::db::open(postgres.as_ref().map(Postgres::url).or(given).unwrap_or_default()).await?;
        let outcome = work(db, Chain::new(localnet.rpc_url(), PROGRAM_ID)).await;
        localnet.stop().await;
        if let Some(postgres) = postgres {
            postgres.stop().await;
        }
        outcome
    }
}
