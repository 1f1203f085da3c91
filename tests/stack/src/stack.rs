//! Postgres, a localnet and a relay in this process, set up as `selda dev` sets them up.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::{Duration, UNIX_EPOCH},
};

use selda_cli::dev::{Postgres, relay_config};
use selda_client::{Keypair, Pubkey, Signer};
use selda_relay::{Config, Running, admin, audit};
use serde_json::{Value, json};
use sqlx::PgPool;
use tempfile::TempDir;

use crate::{Bot, PATIENCE, TestChain, eventually};

pub struct Stack {
    relay: Option<Running>,
    pub port: u16,
    pub db: PgPool,
    pub chain: TestChain,
    pub postgres: Postgres,
    _dir: TempDir,
}

fn listen() -> (tokio::net::TcpListener, u16) {
    let listener = selda_relay::listen(SocketAddr::from((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

/// Budgets, bounties and chests renew at midnight, UTC. A test that is about to run across it starts after it instead.
async fn keep_clear_of_midnight() {
    const DAY: u64 = 24 * 3600;
    let left = Duration::from_secs(DAY - UNIX_EPOCH.elapsed().unwrap().as_secs() % DAY);
    if left < PATIENCE {
        tokio::time::sleep(left).await;
    }
}

/// A gauge or counter of `/metrics`, without its prefix.
pub async fn metric(port: u16, name: &str) -> i64 {
    let text = reqwest::get(format!("http://127.0.0.1:{port}/metrics")).await.unwrap().text().await.unwrap();
    text.lines().find_map(|line| line.strip_prefix(&format!("selda_{name} "))?.parse().ok()).unwrap()
}

impl Stack {
    pub async fn start() -> Self {
        Self::with(|_| {}).await
    }

    pub async fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        keep_clear_of_midnight().await;
        let ((listener, port), dir) = (listen(), tempfile::tempdir().unwrap());
        let url = format!("http://localhost:{port}");
        let (postgres, chain) = tokio::join!(Postgres::start(dir.path()), TestChain::serving(&url));
        let postgres = postgres.unwrap();
        let db = selda_relay::db::open(postgres.url()).await.unwrap();
        let mut stack = Self { relay: None, port, db, chain, postgres, _dir: dir };
        stack.serve(listener, adjust).await;
        stack
    }

    async fn serve(&mut self, listener: tokio::net::TcpListener, adjust: impl FnOnce(&mut Config)) {
        let mut config = relay_config(self.port, self.postgres.url(), self.chain.url(), &self.chain.keys);
        adjust(&mut config);
        self.relay = Some(selda_relay::start(listener, config).await.unwrap());
    }

    /// A second relay on the same database and chain, and its port.
    pub async fn another_relay(&self, adjust: impl FnOnce(&mut Config)) -> (Running, u16) {
        let (listener, port) = listen();
        let mut config = relay_config(port, self.postgres.url(), self.chain.url(), &self.chain.keys);
        adjust(&mut config);
        (selda_relay::start(listener, config).await.unwrap(), port)
    }

    pub async fn stop_relay(&mut self) {
        if let Some(relay) = self.relay.take() {
            relay.stop().await;
        }
    }

    /// On a new port, from the configuration of `selda dev`.
    pub async fn restart_relay(&mut self, adjust: impl FnOnce(&mut Config)) {
        self.stop_relay().await;
        let (listener, port) = listen();
        self.port = port;
        self.serve(listener, adjust).await;
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    /// The status and the JSON.
    pub async fn get(&self, path: &str) -> (u16, Value) {
        let response = reqwest::get(self.url(path)).await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    pub fn relay(&self) -> &Running {
        self.relay.as_ref().expect("the relay is stopped")
    }

    pub async fn metric(&self, name: &str) -> i64 {
        metric(self.port, name).await
    }

    pub async fn await_metric(&self, name: &str, value: i64) {
        eventually(&format!("{name} is {value}"), async || (self.metric(name).await == value).then_some(())).await;
    }

    /// A new wallet that has never held SOL, with a character in the hub.
    pub async fn player(&self, name: &str) -> Bot {
        self.player_with(Keypair::new(), name).await
    }

    pub async fn player_with(&self, wallet: Keypair, name: &str) -> Bot {
        let mut bot = Bot::signed_in(self.port, &wallet).await;
        bot.play_new(name).await;
        bot
    }

    /// A new guest with a character in the hub.
    pub async fn guest(&self, name: &str) -> Bot {
        let mut bot = Bot::connect(self.port).await;
        bot.welcome = bot.ask(json!({ "type": "auth:guest" }), "auth:success").await;
        bot.play_new(name).await;
        bot
    }

    pub async fn grant(&self, wallet: &Pubkey, amount: &str) {
        admin::grant(&self.db, wallet, amount.parse().unwrap(), "").await.unwrap();
    }

    /// Returns once the player has been shown the item.
    pub async fn give(&self, bot: &mut Bot, item: &str, quantity: u32) {
        let before = bot.carries(item);
        admin::give(&self.db, &self.chain.content, &bot.address(), item, quantity).await.unwrap();
        bot.until("the gift shows", |bot| bot.carries(item) >= before + u64::from(quantity)).await;
    }

    /// Gives a player an item and has them mint it, with SOL from the faucet. Returns the mint.
    pub async fn mint(&self, bot: &mut Bot, item: &str) -> Pubkey {
        self.give(bot, item, 1).await;
        self.chain.fund(&bot.key().pubkey(), "0").await;
        let voucher = bot.ask(json!({ "type": "item:mint", "item": item }), "item:voucher").await;
        self.chain.send_as(bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
        voucher["mint"].as_str().unwrap().parse().unwrap()
    }

    pub async fn audit(&self) -> audit::Report {
        audit::run(&self.db, &self.chain.rpc).await.unwrap()
    }

    pub async fn assert_audit_passes(&self) {
        assert_eq!(self.audit().await.problems, [""; 0]);
    }
}
