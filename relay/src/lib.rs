//! The relay: it runs the rooms, keeps the ledger, signs vouchers from it and follows the chain.

pub mod admin;
mod auth;
mod chain;
mod characters;
mod chat;
mod cluster;
mod config;
pub mod db;
mod http;
mod ledger;
mod market;
mod metrics;
mod party;
mod payouts;
mod quests;
mod rate;
pub mod recover;
pub mod review;
mod rooms;
mod session;
mod social;
mod socket;
mod vault;
mod vitals;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use parking_lot::Mutex;
use selda_protocol::{Code, Refusal};
use selda_world::Content;
use sqlx::PgPool;
use tokio::{net::TcpListener, sync::Notify, time::timeout};
use tokio_util::{
    sync::CancellationToken,
    task::{AbortOnDropHandle, TaskTracker},
};

pub use self::{
    auth::players::parse_wallet,
    cluster::link::valkey,
    config::{Config, Economy},
    http::{
        forwarded::{Network, client as client_address},
        listen,
    },
    ledger::audit,
    market::{
        index::{Index, Rebuilt},
        metadata::export as export_metadata,
    },
    payouts::faucet::pour,
    rate::AddressLimits,
    vault::VaultTerms,
};
use self::{
    characters::scribe::{self, Scribe},
    cluster::{Cluster, Letter, lead, lease, link::Link},
    rate::{Bucket, PerAddress, Rate},
};

const CONNECTIONS: Rate = Rate { per_second: 1.0, burst: 60.0 };
/// A wallet's sign-in takes two.
const SIGN_INS: Rate = Rate { per_second: 1.0, burst: 60.0 };
/// Play starts after this long even if the chain has not answered; claims then wait for it.
const CHAIN_PATIENCE: Duration = Duration::from_secs(10);
const LEASE_PATIENCE: Duration = Duration::from_secs(2);
const STOP_PATIENCE: Duration = Duration::from_secs(5);

/// What every part of a running relay shares.
struct Relay {
    config: Config,
    content: Arc<Content>,
    db: PgPool,
    cluster: Arc<Cluster>,
    chain: chain::Link,
    index: Index,
    wallets: market::index::holders::Wallets,
    feed: market::feed::Feed,
    sessions: session::Sessions,
    rooms: rooms::Rooms,
    parties: party::Parties,
    vault: Mutex<vault::Hall>,
    scribe: Scribe,
    trades: social::trade::Trades,
    emission: ledger::emission::Emission,
    /// Tells the courier that there is something to send.
    courier: Notify,
    connections: PerAddress,
    sign_ins: PerAddress,
    addresses: rate::Addresses,
    global_chat: Mutex<Bucket>,
    metrics: metrics::Metrics,
    solvency: Mutex<Option<selda_protocol::Solvency>>,
    readings: AtomicU64,
    stopping: CancellationToken,
    tasks: TaskTracker,
    /// Follows `stopping`, once the players have been saved.
    stopped: CancellationToken,
}

impl Relay {
    /// Numbers a reading of the database that is about to start. A higher one sees all that a lower one was started for,
    /// so answers that overtake each other can be told apart.
    fn reading(&self) -> u64 {
        self.readings.fetch_add(1, Ordering::Relaxed)
    }

    /// Runs work that may be dropped at any point when the relay stops.
    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    /// Runs work that stopping itself needs.
    fn spawn_to_the_end(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopped.clone().run_until_cancelled_owned(work));
    }
}

/// What a client may be told of an error. Anything but a refusal is ours, and goes to the log.
fn refusal(error: anyhow::Error) -> Refusal {
    error.downcast().unwrap_or_else(|error| {
        tracing::error!("{error:#}");
        Code::Unavailable.because("The server could not do that just now. Try again in a moment.")
    })
}

pub fn load_content(dir: &Path) -> Result<Content> {
    ensure!(dir.is_dir(), "the content folder {} does not exist", dir.display());
    Ok(Content::load(|file| std::fs::read_to_string(dir.join(file)).map_err(|cause| cause.to_string()))?)
}

/// A relay that is serving. Dropping it stops it without waiting.
pub struct Running {
    relay: Arc<Relay>,
    _scribe: AbortOnDropHandle<()>,
    link: Option<AbortOnDropHandle<()>>,
}

/// Serves on a listener from [`listen`], and returns once it is ready.
pub async fn start(listener: TcpListener, config: Config) -> Result<Running> {
    ensure!(!config.origins.is_empty(), "the relay needs the origin at which players reach it");
    let (scribe, lanes) = Scribe::new();
    let content = Arc::new(load_content(&config.content_dir)?);
    let (db, chain) = (db::open_for_relay(&config.database_url).await?, chain::Link::new(&config));
    let node: i64 = sqlx::query_scalar("select nextval('node_numbers')").fetch_one(&db).await?;
    let (cluster, outbox) = Cluster::new(node.try_into()?, config.valkey_url.is_none());
    let relay = Arc::new(Relay {
        index: Index::new(db.clone(), chain.rpc.clone(), content.clone()),
        content,
        db,
        chain,
        wallets: Default::default(),
        feed: Default::default(),
        sessions: session::Sessions::new(cluster.clone()),
        rooms: rooms::Rooms::new(cluster.clone()),
        cluster,
        parties: Default::default(),
        vault: Default::default(),
        scribe,
        trades: Default::default(),
        emission: Default::default(),
        courier: Notify::new(),
        connections: PerAddress::new(CONNECTIONS, config.faucet.is_some()),
        sign_ins: PerAddress::new(SIGN_INS, config.faucet.is_some()),
        addresses: rate::Addresses::new(&config),
        global_chat: Mutex::new(Bucket::new(chat::CHANNEL)),
        metrics: Default::default(),
        solvency: Default::default(),
        readings: AtomicU64::new(0),
        stopping: CancellationToken::new(),
        tasks: TaskTracker::new(),
        stopped: CancellationToken::new(),
        config,
    });
    let mut running = Running {
        relay: relay.clone(),
        _scribe: AbortOnDropHandle::new(tokio::spawn(scribe::run(relay.clone(), lanes))),
        link: None,
    };
    if let Some(url) = &relay.config.valkey_url {
        running.link = Some(AbortOnDropHandle::new(tokio::spawn(Link::new(relay.clone(), url).await?.run(outbox))));
        relay.spawn(lead::pass_on_payouts(relay.clone()));
    }
    relay.spawn_to_the_end(lease::keep(relay.clone()));
    relay.spawn(admin::show_changes(relay.clone()).await?);
    relay.spawn(lead::preside(relay.clone()));
    relay.index.settle_land().await?;
    relay.spawn(market::feed::start(relay.clone()).await?);
    let _not_ready_until_there_is_one = relay.cluster.await_lead().await;
    if relay.cluster.is_alone && timeout(LEASE_PATIENCE, relay.cluster.lease.won()).await.is_err() {
        tracing::warn!("another relay leads on this database; to serve one world, give both the same `valkey_url`");
    }
    relay.spawn(lease::during(relay.clone(), market::index::run));
    relay.spawn(lease::during(relay.clone(), market::index::holders::watch));
    relay.spawn(lease::during(relay.clone(), market::index::expiry::watch));
    relay.spawn(chain::follower::run(relay.clone()));
    relay.spawn(lease::during(relay.clone(), payouts::courier::run));
    relay.spawn(lease::during(relay.clone(), market::minting::return_lapsed));
    let caught_up = async {
        relay.chain.first_round().await;
        if relay.cluster.lease.is_held() { relay.index.catch_up().await } else { Ok(()) }
    };
    let _carry_on_without = timeout(CHAIN_PATIENCE, caught_up).await;
    relay.spawn(lease::during(relay.clone(), vault::seasons::keep_time));
    relay.spawn(admin::keep_roll(relay.clone()));
    relay.spawn(vitals::watch(relay.clone()));
    relay.spawn(http::serve(relay.clone(), listener));
    Ok(running)
}

impl Running {
    /// Takes players' rewards as if from a room, and waits until they are saved and their earners are told.
    pub async fn reward(&self, rewards: impl Iterator<Item = (uuid::Uuid, selda_world::Reward)>) -> Result<()> {
        for (player, reward) in rewards {
            let writer = self.relay.sessions.here(player).context("the player is not signed in")?.writer();
            ensure!(self.relay.scribe.note(writer, scribe::Record::Reward(reward)), "too many rewards are unsaved");
        }
        self.relay.scribe.flush().await
    }

    /// Runs a courier once beside the relay's own, as a node does that has stalled and wakes.
    pub async fn pay_out(&self) -> Result<()> {
        payouts::courier::once(&self.relay).await
    }

    /// Closes every socket, saves what the rooms hold, and leaves the world to the other nodes.
    pub async fn stop(mut self) {
        let relay = &self.relay.clone();
        relay.stopping.cancel();
        relay.tasks.close();
        let _stragglers = timeout(STOP_PATIENCE, relay.tasks.wait()).await;
        let sessions = relay.sessions.everyone();
        let ours = sessions.iter().filter(|session| session.home().is_none() || session.is_hosted_here());
        let _stragglers = timeout(STOP_PATIENCE, join_all(ours.map(|session| session.ask(rooms::Order::Save)))).await;
        if let Err(error) = relay.scribe.flush().await {
            tracing::error!("the last positions were not saved: {error:#}");
        }
        let _stragglers = timeout(STOP_PATIENCE, party::save(relay)).await;
        if let Some(link) = self.link.take().filter(|_| relay.cluster.has_peers()) {
            relay.cluster.announce(|| Letter::Goodbye);
            let _they_will_notice = timeout(STOP_PATIENCE, link).await;
        }
        relay.stopped.cancel();
        let _stragglers = timeout(STOP_PATIENCE, relay.db.close()).await;
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.relay.stopping.cancel();
        self.relay.stopped.cancel();
    }
}
