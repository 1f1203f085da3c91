//! A bot's connection, which it expects to lose. It comes back on whichever relay answers.

use std::time::Duration;

use futures_util::FutureExt;
use rand::{Rng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use selda_client::{Keypair, Pubkey, Signer};
use selda_stack_tests::Bot;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::journal::{Change, Journal, Name, Work};

/// Then it hangs up, so that a late answer is never taken for the next one.
pub const ANSWER_LIMIT: Duration = Duration::from_secs(8);

#[derive(Debug, PartialEq)]
pub enum Setback {
    /// The protocol promises that nothing has changed.
    Refused(String),
    /// It may or may not have happened.
    Doubt,
}

pub type Outcome<T = ()> = Result<T, Setback>;

pub struct Player<'a> {
    pub wallet: Keypair,
    pub journal: &'a Journal,
    pub dice: ChaCha8Rng,
    /// As last shown.
    pub character: Value,
    pub relays: Vec<u16>,
    pub http: reqwest::Client,
    /// A claim that has had no answer, and is asked again under its key.
    pub open_claim: Option<(String, i64)>,
    /// What its proxy says that it comes from, so that each bot has the limits of its own address.
    origin: String,
    resume_token: Value,
    area: String,
    socket: Option<Bot>,
}

impl<'a> Player<'a> {
    pub fn new(number: usize, bot: Bot, relays: Vec<u16>, journal: &'a Journal, dice: ChaCha8Rng) -> Self {
        Self {
            wallet: bot.key().insecure_clone(),
            journal,
            dice,
            character: bot.character.clone(),
            relays,
            http: reqwest::Client::new(),
            open_claim: None,
            origin: format!("192.0.2.{number}"),
            resume_token: bot.welcome["resumeToken"].clone(),
            area: "marketplace".into(),
            socket: Some(bot),
        }
    }

    pub fn address(&self) -> Pubkey {
        self.wallet.pubkey()
    }

    pub fn rewards(&self) -> Name {
        (Work::Reward, self.address().to_string())
    }

    fn hang_up(&mut self) -> Setback {
        self.socket = None;
        Setback::Doubt
    }

    fn note(&mut self, message: &Value) {
        match message["type"].as_str().unwrap() {
            "loot:drop" => self.journal.acknowledge(&self.rewards()),
            "character:saved" => self.character = message["character"].clone(),
            "room:assigned" => self.area = message["area"].as_str().unwrap().into(),
            "auth:success" => {
                (self.resume_token, self.character) =
                    (message["resumeToken"].clone(), message["characters"][0].clone());
            }
            _ => {}
        }
    }

    /// Listens for a message that fits, or for the refusal of a request of this type.
    pub async fn hear(&mut self, request: &Value, fits: impl Fn(&Value) -> bool) -> Outcome<Value> {
        let deadline = Instant::now() + ANSWER_LIMIT;
        loop {
            let heard = timeout_at(deadline, self.socket.as_mut().ok_or(Setback::Doubt)?.next()).await;
            let Ok(Some(message)) = heard else { return Err(self.hang_up()) };
            self.note(&message);
            match message["error"].as_str().filter(|_| message["request"] == *request) {
                Some("UNAVAILABLE") => return Err(Setback::Doubt),
                Some(code) => return Err(Setback::Refused(code.into())),
                None if fits(&message) => return Ok(message),
                None => {}
            }
        }
    }

    pub async fn send(&mut self, request: &Value) -> Outcome {
        let is_sent = self.socket.as_mut().ok_or(Setback::Doubt)?.send_raw(Message::text(request.to_string())).await;
        if is_sent { Ok(()) } else { Err(self.hang_up()) }
    }

    pub async fn ask_for(&mut self, request: Value, fits: impl Fn(&Value) -> bool) -> Outcome<Value> {
        self.send(&request).await?;
        self.hear(&request["type"], fits).await
    }

    pub async fn ask(&mut self, request: Value, answer: &str) -> Outcome<Value> {
        self.ask_for(request, |message| message["type"] == answer).await
    }

    /// Asks for something that changes what players have, and writes down what came of it.
    pub async fn deal(
        &mut self,
        name: Name,
        changes: Vec<Change>,
        request: Value,
        fits: impl Fn(&Value) -> bool,
    ) -> Outcome {
        self.journal.ask(&name, changes);
        let outcome = self.ask_for(request, fits).await;
        match outcome {
            Ok(_) => self.journal.acknowledge(&name),
            Err(Setback::Refused(_)) => self.journal.refuse(&name),
            Err(Setback::Doubt) => {}
        }
        outcome.map(drop)
    }

    async fn sign_in(&mut self) -> Outcome<Value> {
        let challenge = json!({ "type": "auth:challenge", "wallet": self.address().to_string() });
        let challenge = self.ask(challenge, "auth:challenge").await?;
        match self.ask(Bot::answer(&self.wallet, &challenge), "auth:success").await {
            Err(Setback::Refused(code)) if code == "ALREADY_LOGGED_IN" => {
                self.ask(json!({ "type": "auth:takeover" }), "auth:success").await
            }
            outcome => outcome,
        }
    }

    /// One try at one relay. Mostly it resumes, and now and then it signs in afresh.
    async fn come_back(&mut self) -> Outcome {
        let (port, headers) = (*self.relays.choose(&mut self.dice).unwrap(), [("x-forwarded-for", &*self.origin)]);
        self.socket = timeout(ANSWER_LIMIT, Bot::connect_with(port, &headers)).await.ok().and_then(Result::ok);
        let resume = json!({ "type": "auth:resume", "resumeToken": self.resume_token });
        if self.dice.random_ratio(1, 5) || self.ask(resume, "auth:success").await.is_err() {
            self.sign_in().await?;
        }
        self.ask(json!({ "type": "character:select", "id": self.character["id"] }), "room:assigned").await.map(drop)
    }

    /// Takes in what has arrived, comes back if it was cut off, and travels.
    pub async fn be_in(&mut self, area: &str) -> Outcome {
        while let Some(heard) = self.socket.as_mut().and_then(|socket| socket.next().now_or_never()) {
            match heard {
                Some(message) => self.note(&message),
                None => self.socket = None,
            }
        }
        if self.socket.is_none() && self.come_back().await.is_err() {
            return Err(self.hang_up());
        }
        let has_arrived = |message: &Value| message["type"] == "room:assigned" && message["area"] == area;
        if self.area != area && self.ask_for(json!({ "type": "travel", "area": area }), has_arrived).await.is_err() {
            return Err(self.hang_up());
        }
        Ok(())
    }
}
