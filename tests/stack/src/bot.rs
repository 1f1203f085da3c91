//! A client of the public protocol, in plain JSON, so that tests see the names that a stranger's bot would.

use std::collections::VecDeque;

use futures_util::{SinkExt, StreamExt, stream::SplitSink};
use selda_client::{Keypair, Pubkey, Signer};
use selda_protocol::Tick;
use serde_json::{Value, json};
use tokio::{net::TcpStream, sync::mpsc, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async,
    tungstenite::{Message, client::IntoClientRequest},
};
use tokio_util::task::AbortOnDropHandle;

use crate::PATIENCE;

/// Besides the relay's own types it hears `tick`, a decoded binary frame, and `closed {code, reason}`.
pub struct Bot {
    sink: SplitSink<WebSocketStream<MaybeTlsStream<TcpStream>>, Message>,
    incoming: mpsc::UnboundedReceiver<Value>,
    _reader: AbortOnDropHandle<()>,
    /// What has arrived, and has not been taken by `expect`.
    pub heard: VecDeque<Value>,
    wallet: Option<Keypair>,
    pub welcome: Value,
    /// The last `character:saved`, and the last balance.
    pub character: Value,
    pub balance: String,
    pub room: String,
}

fn decode(message: Message) -> Option<Value> {
    match message {
        Message::Text(text) => Some(serde_json::from_str(&text).unwrap()),
        Message::Binary(bytes) => {
            let mut tick = serde_json::to_value(Tick::decode(&bytes).unwrap()).unwrap();
            tick["type"] = "tick".into();
            Some(tick)
        }
        Message::Close(Some(frame)) => {
            Some(json!({ "type": "closed", "code": u16::from(frame.code), "reason": frame.reason.as_str() }))
        }
        _ => None,
    }
}

impl Bot {
    pub async fn connect(port: u16) -> Self {
        Self::connect_with(port, &[]).await.unwrap()
    }

    pub async fn connect_with(port: u16, headers: &[(&'static str, &str)]) -> anyhow::Result<Self> {
        let mut request = format!("ws://127.0.0.1:{port}/ws").into_client_request()?;
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse()?);
        }
        let (sink, mut stream) = connect_async(request).await?.0.split();
        let (forward, incoming) = mpsc::unbounded_channel();
        let _reader = AbortOnDropHandle::new(tokio::spawn(async move {
            while let Some(Ok(message)) = stream.next().await {
                decode(message).map(|message| forward.send(message));
            }
        }));
        let (heard, welcome, character, balance, room) = Default::default();
        Ok(Self { sink, incoming, _reader, heard, wallet: None, welcome, character, balance, room })
    }

    pub async fn signed_in(port: u16, wallet: &Keypair) -> Self {
        let mut bot = Self::connect(port).await;
        bot.sign_in(wallet).await;
        bot
    }

    /// A right answer to a fresh challenge.
    pub async fn proof(&mut self, wallet: &Keypair) -> Value {
        let request = json!({ "type": "auth:challenge", "wallet": wallet.pubkey().to_string() });
        Self::answer(wallet, &self.ask(request, "auth:challenge").await)
    }

    pub fn answer(wallet: &Keypair, challenge: &Value) -> Value {
        let (address, message) = (wallet.pubkey().to_string(), &challenge["message"]);
        let signature = wallet.sign_message(message.as_str().unwrap().as_bytes()).to_string();
        json!({ "type": "auth:verify", "wallet": address, "message": message, "signature": signature })
    }

    pub async fn sign_in(&mut self, wallet: &Keypair) {
        let proof = self.proof(wallet).await;
        self.welcome = self.ask(proof, "auth:success").await;
        self.wallet = Some(wallet.insecure_clone());
    }

    pub fn key(&self) -> &Keypair {
        self.wallet.as_ref().expect("a guest has no wallet")
    }

    pub fn address(&self) -> Pubkey {
        self.key().pubkey()
    }

    pub async fn send(&mut self, message: Value) {
        assert!(self.send_raw(Message::text(message.to_string())).await, "the socket is closed");
    }

    pub async fn send_raw(&mut self, message: Message) -> bool {
        self.sink.send(message).await.is_ok()
    }

    /// The next message as it comes, or none once the socket has ended. The bot keeps no note of it.
    pub async fn next(&mut self) -> Option<Value> {
        self.incoming.recv().await
    }

    /// Takes in one more message.
    async fn hear(&mut self, waiting_for: &str) {
        let Ok(Some(message)) = timeout(PATIENCE, self.incoming.recv()).await else { self.give_up(waiting_for) };
        match message["type"].as_str().unwrap() {
            "character:saved" => self.character = message["character"].clone(),
            "balance" | "auth:success" => self.balance = message["balance"].as_str().unwrap().into(),
            "room:assigned" => self.room = message["room"].as_str().unwrap().into(),
            _ => {}
        }
        self.heard.push_back(message);
    }

    fn give_up(&self, waiting_for: &str) -> ! {
        let news = self.heard.iter().rev().filter(|message| message["type"] != "presence:update").take(8);
        panic!(
            "waited in vain for {waiting_for}; the last that was heard: {:#?}",
            news.map(Value::to_string).collect::<Vec<_>>()
        );
    }

    /// Listens until something is true of the bot.
    pub async fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !holds(self) {
            self.hear(what).await;
            if started.elapsed() > PATIENCE {
                self.give_up(what);
            }
        }
    }

    /// Takes the oldest message that fits, waiting for one if need be.
    pub async fn find(&mut self, what: &str, fits: impl Fn(&Value) -> bool) -> Value {
        if !self.heard.iter().any(&fits) {
            self.until(what, |bot| bot.heard.back().is_some_and(&fits)).await;
        }
        let place = self.heard.iter().position(fits).unwrap();
        self.heard.remove(place).unwrap()
    }

    pub async fn expect(&mut self, kind: &str) -> Value {
        self.find(kind, |message| message["type"] == kind).await
    }

    /// Sends a request, and returns the next message of that type or the next refusal.
    pub async fn try_ask(&mut self, request: Value, kind: &str) -> Value {
        let fits = |message: &Value| [kind, "error", "auth:error"].iter().any(|kind| message["type"] == *kind);
        while !self.incoming.is_empty() {
            self.hear(kind).await;
        }
        self.heard.retain(|message| !fits(message));
        self.send(request).await;
        self.find(kind, fits).await
    }

    pub async fn ask(&mut self, request: Value, kind: &str) -> Value {
        let answer = self.try_ask(request.clone(), kind).await;
        assert_eq!(answer["type"], kind, "{request} got {answer}");
        answer
    }

    /// The code with which a request is refused.
    pub async fn refused(&mut self, request: Value) -> String {
        let answer = self.try_ask(request, "error").await;
        assert!(answer["message"].as_str().is_some_and(|message| !message.is_empty()), "{answer}");
        answer["error"].as_str().unwrap().into()
    }

    /// Returns once the relay has answered all that was sent before.
    pub async fn settle(&mut self) {
        self.send(json!({ "type": "ping" })).await;
        self.expect("pong").await;
    }

    pub async fn await_balance(&mut self, balance: &str) {
        self.until(&format!("a balance of {balance}"), |bot| bot.balance == balance).await;
    }
}
