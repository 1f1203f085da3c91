//! The admin page's API and `selda admin`, on two relays that share a database.

mod access;
mod books;
mod command_line;
mod moderation;

use selda_cli::dev::{Valkey, relay_config};
use selda_client::{Keypair, Signer};
use selda_relay::{
    Running,
    admin::{Warrant, access::appoint},
};
use selda_stack_tests::Stack;
use serde_json::{Value, json};
use tempfile::TempDir;
use uuid::Uuid;

/// A client of `/api/admin` on one node.
#[derive(Clone)]
struct Desk {
    port: u16,
    token: String,
    wallet: String,
}

impl Desk {
    fn at(port: u16) -> Self {
        Self { port, token: String::new(), wallet: String::new() }
    }

    /// Signed in, with a wallet that has just been appointed.
    async fn open(stack: &Stack) -> Self {
        let key = Keypair::new();
        appoint(&stack.db, &Warrant::local("").unwrap(), &key.pubkey()).await.unwrap();
        Self::at(stack.port).signed_in(&key).await
    }

    async fn signed_in(self, key: &Keypair) -> Self {
        let session = self.ok("sign-in", self.proof(key).await).await;
        Self { token: session["token"].as_str().unwrap().into(), wallet: key.pubkey().to_string(), ..self }
    }

    fn request(&self, step: &str, body: &Value) -> reqwest::RequestBuilder {
        let url = format!("http://127.0.0.1:{}/api/admin/{step}", self.port);
        reqwest::Client::new().post(url).bearer_auth(&self.token).json(body)
    }

    async fn post(&self, step: &str, body: Value) -> (u16, Value) {
        let response = self.request(step, &body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    async fn ok(&self, step: &str, body: Value) -> Value {
        let (status, answer) = self.post(step, body.clone()).await;
        assert_eq!(status, 200, "{body} got {answer}");
        answer
    }

    async fn refused(&self, step: &str, body: Value, status: u16, cause: &str) {
        let got = self.post(step, body.clone()).await;
        assert!(got.0 == status && got.1["error"].as_str().unwrap().contains(cause), "{body} got {got:?}");
    }

    async fn proof(&self, key: &Keypair) -> Value {
        let wallet = key.pubkey().to_string();
        let message = self.ok("challenge", json!({ "wallet": wallet })).await["message"].take();
        let signature = key.sign_message(message.as_str().unwrap().as_bytes()).to_string();
        json!({ "wallet": wallet, "message": message, "signature": signature })
    }

    async fn act(&self, action: Value) -> Value {
        self.ok("act", order(action)).await
    }

    async fn view(&self, view: &str) -> Value {
        self.ok("view", json!({ "view": view })).await
    }

    /// The actions that this admin has on the record, oldest first.
    async fn deeds(&self) -> Vec<String> {
        let record = self.view("record").await;
        let own = record["entries"].as_array().unwrap().iter().rev().filter(|entry| entry["who"] == self.wallet);
        own.map(|entry| entry["action"].as_str().unwrap().into()).collect()
    }
}

/// With a new key, and a reason unless it has one.
fn order(mut action: Value) -> Value {
    action["key"] = json!(Uuid::new_v4());
    action.as_object_mut().unwrap().entry("why").or_insert("Spamming the hub".into());
    action
}

/// A stack, and a second relay of its world.
struct Pair {
    stack: Stack,
    port: u16,
    node: Running,
    _valkey: (Valkey, TempDir),
}

async fn two_nodes() -> Pair {
    let dir = tempfile::tempdir().unwrap();
    let valkey = Valkey::start(dir.path()).await.unwrap();
    let stack = Stack::with(|config| config.valkey_url = Some(valkey.url())).await;
    let listener = selda_relay::listen(([127, 0, 0, 1], 0).into()).unwrap();
    let port = listener.local_addr().unwrap().port();
    let mut config = relay_config(port, stack.postgres.url(), stack.chain.url(), &stack.chain.keys);
    config.valkey_url = Some(valkey.url());
    Pair { node: selda_relay::start(listener, config).await.unwrap(), stack, port, _valkey: (valkey, dir) }
}
