//! `selda dev`: Postgres, a localnet and the relay, started together and stopped together.

mod data;
pub mod genesis;
mod localnet;
pub mod locations;
mod nodes;
mod postgres;
pub(crate) mod reach;
pub(crate) mod servers;
mod service;
mod valkey;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use clap::Args;
use futures_util::future::{OptionFuture, join_all, try_join_all};
use selda_client::{Chain, PROGRAM_ID, Signer};
use selda_relay::{Config, Economy};
use serde_json::json;
use tokio::net::TcpListener;

use self::nodes::Node;
pub use self::{
    data::{DataDir, Keys, Running},
    localnet::Localnet,
    postgres::Postgres,
    valkey::Valkey,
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
    /// How many relays serve the world, on ports from --port upwards. More than one starts Valkey too
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=8))]
    nodes: u16,
    #[arg(long, hide = true, value_parser = clap::value_parser!(u16).range(2..=8))]
    as_node: Option<u16>,
}

impl Options {
    fn listen(&self, port: u16) -> Result<TcpListener> {
        let address = SocketAddr::new(self.reach.host, port);
        selda_relay::listen(address)
            .with_context(|| format!("cannot listen on {address}; pass another --port or --host"))
    }

    fn config(&self, port: u16, running: &Running) -> Result<Config> {
        let mut config = relay_config(port, &running.database_url, &running.rpc_url, &self.data.keys()?);
        config.valkey_url.clone_from(&running.valkey_url);
        reach::share(&mut config, &self.reach.origins(port)?);
        Ok(config)
    }
}

struct Started {
    relay: selda_relay::Running,
    nodes: Vec<Node>,
    localnet: Localnet,
    postgres: Option<Postgres>,
    valkey: Option<Valkey>,
}

/// A relay's configuration for a localnet, served on a loopback port.
pub fn relay_config(port: u16, database_url: &str, rpc_url: &str, keys: &Keys) -> Config {
    Config {
        database_url: database_url.into(),
        valkey_url: None,
        rpc_url: rpc_url.into(),
        cluster: "localnet".into(),
        program_id: PROGRAM_ID,
        signer: keys.relay.clone(),
        origins: ["localhost", "127.0.0.1"].map(|host| format!("http://{host}:{port}")).into(),
        trusted_proxies: vec![],
        admins: selda_relay::admin::access::Admins::Appointed,
        content_dir: locations::content(),
        app_dir: locations::root().join("app/dist"),
        faucet: Some(keys.faucet.clone()),
        seat_grace: serve::SEAT_GRACE,
        party_grace: serve::PARTY_GRACE,
        per_address: selda_relay::AddressLimits::STANDARD,
        economy: Economy::LOCALNET,
        vault: selda_relay::VaultTerms::LOCALNET,
    }
}

pub async fn run(options: Options, output: Output) -> Result<()> {
    let stop = serve::prepare_process()?;
    tokio::pin!(stop);
    if let Some(number) = options.as_node {
        return nodes::join(&options, number, stop).await;
    }

    let _lock = options.data.lock().await?;
    let Started { relay, nodes, mut localnet, mut postgres, mut valkey } = tokio::select! {
        started = start(&options, output) => started?,
        () = &mut stop => return Ok(()),
    };
    let outcome = tokio::select! {
        // Ctrl-C reaches the children too, and their going is then no failure.
        biased;
        () = &mut stop => Ok(()),
        error = localnet.exited() => Err(error),
        Some(error) = OptionFuture::from(postgres.as_mut().map(Postgres::exited)) => Err(error),
        Some(error) = OptionFuture::from(valkey.as_mut().map(Valkey::exited)) => Err(error),
    };
    join_all(nodes.into_iter().map(Node::stop)).await;
    relay.stop().await;
    localnet.stop().await;
    if let Some(postgres) = postgres {
        postgres.stop().await;
    }
    outcome
}

async fn start(options: &Options, output: Output) -> Result<Started> {
    let (dir, keys) = (options.data.path(), options.data.keys()?);
    let content = selda_relay::load_content(&locations::content())?;
    let listener = options.listen(options.port)?;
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
    let valkey = if options.nodes > 1 { Some(Valkey::start(&dir.join("valkey")).await?) } else { None };
    let valkey_url = valkey.as_ref().map(Valkey::url);
    let running = Running { url: url.clone(), rpc_url: rpc_url.clone(), database_url, valkey_url };
    options.data.announce(&running)?;
    let relay = selda_relay::start(listener, options.config(port, &running)?).await?;
    let nodes = try_join_all((2..=options.nodes).map(|number| Node::start(options, number))).await?;
    let others: Vec<_> = nodes.iter().map(|node| &node.address).collect();
    for nodes::Address { url, pid } in &others {
        eprintln!("Another node serves {url}, as process {pid}.");
    }
    eprintln!(
        "The chain's RPC is on port {}, and the data in {}. Ctrl-C stops it all.",
        rpc_url.rsplit(':').next().unwrap_or_default(),
        dir.display()
    );
    if let Some(public) = public.first() {
        eprintln!("Others play at {public}. The game's faucet is off; `selda faucet` works here.");
    }
    output
        .print(&json!({ "url": url, "publicUrl": public.first(), "rpcUrl": rpc_url, "otherNodes": others }), || {
            format!("Play at {url}")
        })?;
    Ok(Started { relay, nodes, localnet, postgres, valkey })
}
