//! The real `selda market` binary against a localnet that has no relay.

mod accounts;
mod bids;
mod land;
mod listings;
mod settings;
mod watch;

#[allow(dead_code, reason = "its `main` only passes the arguments on")]
#[path = "../../../../crates/client/examples/undercut.rs"]
mod example;

use std::{fs, path::PathBuf, process::Output};

use futures_util::future::BoxFuture;
use selda_cli::dev::locations;
use selda_client::{Keypair, Pubkey, Signer};
use selda_stack_tests::{TestChain, eventually, units};
use serde_json::{Value, json};
use tokio::{net::TcpListener, process::Command};
use warp::Filter;

/// A wallet with a keypair file.
struct Trader {
    key: Keypair,
    address: String,
    file: PathBuf,
    url: String,
}

impl Trader {
    async fn new(chain: &TestChain, selda: &str) -> Self {
        Self::of(chain, chain.funded(selda).await)
    }

    fn of(chain: &TestChain, key: Keypair) -> Self {
        let address = key.pubkey().to_string();
        let file = chain.dir.path().join(format!("{address}.json"));
        fs::write(&file, format!("{:?}", key.to_bytes())).unwrap();
        Self { key, address, file, url: chain.url().into() }
    }

    fn pubkey(&self) -> Pubkey {
        self.key.pubkey()
    }

    /// `selda market` with no flag, in a home folder that has no Solana configuration.
    fn bare(&self) -> Command {
        let mut command = Command::new(locations::binary("selda"));
        command.arg("market").env("HOME", self.file.parent().unwrap()).kill_on_drop(true);
        command
    }

    /// `line` is split at its spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = self.bare();
        command.args(line.split(' ')).args(["--url", &self.url, "--keypair"]).arg(&self.file);
        command
    }

    async fn text(&self, line: &str) -> String {
        printed(self.command(line).output().await.unwrap())
    }

    async fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json")).await).unwrap()
    }

    /// Asserts that the command fails, prints no result, and names the cause.
    async fn refused(&self, line: &str, cause: &str) {
        let output = self.command(line).arg("--json").output().await.unwrap();
        assert!(output.stdout.is_empty(), "{line}");
        let said = complaint(output);
        assert!(said.contains(cause), "{line}: {said}");
    }

    async fn mint(&self, chain: &TestChain, kind: &str) -> String {
        chain.mint_without_relay(&self.key, kind).await.to_string()
    }

    /// Mints an item and lists it. `terms` is the price, and any flags.
    async fn offer(&self, chain: &TestChain, kind: &str, terms: &str) -> String {
        let mint = self.mint(chain, kind).await;
        self.json(&format!("list {mint} {terms}")).await;
        mint
    }

    async fn bid(&self, terms: &str) -> String {
        self.json(&format!("bid {terms}")).await["bid"].as_str().unwrap().into()
    }

    async fn holds(&self, chain: &TestChain, mint: &str) -> bool {
        chain.rpc.holder(&mint.parse().unwrap()).await.unwrap().is_some_and(|(_, tokens)| tokens.owner == self.pubkey())
    }

    async fn selda(&self, chain: &TestChain) -> String {
        chain.selda(&self.pubkey()).await
    }
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn complaint(output: Output) -> String {
    assert!(!output.status.success(), "it succeeded: {}", String::from_utf8_lossy(&output.stdout));
    String::from_utf8(output.stderr).unwrap()
}

/// One field of each row.
fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// Passes requests on to the localnet, unless `meddle` answers them itself. Returns its URL.
async fn proxy(
    chain: &TestChain,
    meddle: impl Fn(Value) -> BoxFuture<'static, Option<Value>> + Clone + Send + Sync + 'static,
) -> String {
    let (node, http) = (chain.url().to_string(), reqwest::Client::new());
    let route = warp::body::json().then(move |request: Value| {
        let (meddled, passed) = (meddle(request.clone()), http.post(&node).json(&request));
        async move {
            warp::reply::json(&match meddled.await {
                Some(answer) => answer,
                None => passed.send().await.unwrap().json().await.unwrap(),
            })
        }
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(warp::serve(route).incoming(listener).run());
    url
}

#[tokio::test]
async fn the_rust_example_undercuts_the_floor() {
    let chain = TestChain::start().await;
    let seller = Trader::new(&chain, "0").await;
    for price in ["50", "49.5"] {
        let mint = seller.mint(&chain, "thorn_blade").await;
        let arguments = [chain.url(), seller.file.to_str().unwrap(), &mint, "50"].map(String::from);
        example::undercut(&arguments).await.unwrap();
        assert_eq!(chain.rpc.listing(&mint.parse().unwrap()).await.unwrap().unwrap().price, units(price));
    }
}
