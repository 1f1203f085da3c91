//! `selda dev`: Postgres, a localnet and the relay, started together and stopped together.

mod data;
pub mod genesis;
mod localnet;
pub mod locations;
mod postgres;
pub(crate) mod reach;
mod service;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use clap::Args;
use selda_client::{Chain, PROGRAM_ID, Signer};
use selda_relay::{Config, Economy};
use serde_json::json;

pub use self::{
    data::{DataDir, Keys, Running},
    localnet::Localnet,
    postgres::Postgres,
};
use crate::{Output, serve};

/// Where wallets expect a localnet.
const RPC_PORT: u16 = 8899;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    data: DataDir,
    /// The game's port; 0 picks a free one
    #[arg(long, default_value_t = 7777)]
    port: u16,
    #[command(flatten)]
    reach: reach::Reach,
    /// Use this Postgres instead of a private one
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
    /// The length of a slot. Finality takes 31 slots, and a blockhash lasts 150
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u64).range(10..=2000))]
    slot_ms: u64,
}

/// A relay's configuration for a localnet, served on a loopback port.
pub fn relay_config(port: u16, database_url: &str, rpc_url: &str, keys: &Keys) -> Config {
    Config {
        database_url: database_url.into(),
        rpc_url: rpc_url.into(),
        cluster: "localnet".into(),
        program_id: PROGRAM_ID,
        signer: keys.relay.clone(),
        origins: ["localhost", "127.0.0.1"].map(|host| format!("http://{host}:{port}")).into(),
        trusted_proxies: vec![],
        content_dir: locations::root().join("content"),
        app_dir: locations::root().join("app/dist"),
        faucet: Some(keys.faucet.clone()),
        seat_grace: serve::SEAT_GRACE,
        party_grace: serve::PARTY_GRACE,
        economy: Economy::LOCALNET,
        vault: selda_relay::VaultTerms::LOCALNET,
    }
}

pub async fn run(options: Options, output: Output) -> Result<()> {
    let stop = serve::prepare_process()?;
    tokio::pin!(stop);

    let _lock = options.data.lock().await?;
    let (relay, mut localnet, mut postgres) = tokio::select! {
        started = start(&options, output) => started?,
        () = &mut stop => return Ok(()),
    };
    let postgres_exited = async {
        match &mut postgres {
            Some(postgres) => postgres.exited().await,
            None => std::future::pending().await,
        }
    };
    let outcome = tokio::select! {
        // Ctrl-C reaches the children too, and their going is then no failure.
        biased;
        () = &mut stop => Ok(()),
        error = localnet.exited() => Err(error),
        error = postgres_exited => Err(error),
    };
    relay.stop().await;
    localnet.stop().await;
    if let Some(postgres) = postgres {
        postgres.stop().await;
    }
    outcome
}

async fn start(options: &Options, output: Output) -> Result<(selda_relay::Running, Localnet, Option<Postgres>)> {
    let (dir, keys) = (options.data.path(), options.data.keys()?);
    let content = selda_relay::load_content(&locations::root().join("content"))?;
    let address = SocketAddr::new(options.reach.host, options.port);
    let listener = selda_relay::listen(address);
    let listener = listener.with_context(|| format!("cannot listen on {address}; pass another --port or --host"))?;
    let port = listener.local_addr()?.port();
    let (url, public) = (options.reach.local_url(port), options.reach.origins(port)?);

    let given_database = options.database_url.as_deref().map(str::trim).filter(|url| !url.is_empty());
    eprintln!("Starting {}the local chain…", if given_database.is_some() { "" } else { "Postgres and " });
    let database = async {
        match given_database {
            Some(url) => Ok((url.to_string(), None)),
            None => Postgres::start(&dir.join("postgres"))
                .await
                .map(|postgres| (postgres.url().to_string(), Some(postgres))),
        }
    };
    let chain = async {
        let localnet =
            Localnet::start(&dir.join("chain"), keys.admin.pubkey(), options.slot_ms, Some(RPC_PORT)).await?;
        genesis::run(&Chain::new(localnet.rpc_url(), PROGRAM_ID), &keys, &content, &url)
            .await
            .context("cannot set up SELDA")?;
        anyhow::Ok(localnet)
    };
    let ((database_url, postgres), localnet) = tokio::try_join!(database, chain)?;

    let rpc_url = localnet.rpc_url().to_string();
    let mut config = relay_config(port, &database_url, &rpc_url, &keys);
    reach::share(&mut config, &public);
    options.data.announce(&Running { url: url.clone(), rpc_url: rpc_url.clone(), database_url })?;
    let relay = selda_relay::start(listener, config).await?;
    eprintln!(
        "The chain's RPC is on port {}, and the data in {}. Ctrl-C stops it all.",
        rpc_url.rsplit(':').next().unwrap_or_default(),
        dir.display()
    );
    if let Some(public) = public.first() {
        eprintln!("Others play at {public}. The game's faucet is off; `selda faucet` works here.");
    }
    output
        .print(&json!({ "url": url, "publicUrl": public.first(), "rpcUrl": rpc_url }), || format!("Play at {url}"))?;
    Ok((relay, localnet, postgres))
}
