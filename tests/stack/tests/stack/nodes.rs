//! One world on two relays, each a process, with a real Valkey. This file holds what the tests share.

mod failures;
mod together;

use selda_cli::dev::{Postgres, Valkey};
use selda_client::Keypair;
use selda_stack_tests::{Bot, Operator, Serving, TestChain, eventually};
use serde_json::{Value, json};
use sqlx::PgPool;

struct World {
    operator: Operator,
    db: PgPool,
    valkey: Valkey,
    chain: TestChain,
    _postgres: Postgres,
}

/// The world, its lead and its other node.
async fn start() -> (World, Serving, Serving) {
    let (mut operator, chain, _postgres) = Operator::with_world().await;
    let valkey = Valkey::start(&operator.file("valkey")).await.unwrap();
    operator.environment.push(("SELDA_VALKEY_URL", valkey.url()));
    let (lead, other) = (operator.serve().await, operator.serve().await);
    lead.await_answer("/healthz", 200, r#""leads":true"#).await;
    other.await_answer("/healthz", 200, r#""nodes":2"#).await;
    let db = selda_relay::db::open(_postgres.url()).await.unwrap();
    (World { operator, db, valkey, chain, _postgres }, lead, other)
}

impl World {
    async fn grant(&self, bot: &mut Bot, amount: &str) {
        self.operator.run(&["admin", "grant", &bot.address().to_string(), amount]).await;
        bot.await_balance(amount).await;
    }

    async fn saved_area(&self, bot: &Bot) -> String {
        let query = sqlx::query_scalar("select current_area from characters where id = $1::uuid");
        query.bind(bot.character["id"].as_str()).fetch_one(&self.db).await.unwrap()
    }
}

async fn player(port: u16, name: &str) -> Bot {
    let mut bot = Bot::signed_in(port, &Keypair::new()).await;
    bot.play_new(name).await;
    bot
}

/// The same player on a new socket, back in their room.
async fn resume(old: &Bot, port: u16) -> Bot {
    let mut new = Bot::connect(port).await;
    let request = json!({ "type": "auth:resume", "resumeToken": old.welcome["resumeToken"] });
    new.welcome = new.ask(request, "auth:success").await;
    assert_eq!(new.welcome["playing"], old.character["id"]);
    new.character = old.character.clone();
    new.expect("presence:snapshot").await;
    new
}

/// Waits until the bot's room holds these and no others. A room that is being moved may not answer.
async fn await_company(bot: &mut Bot, names: &[&str]) {
    eventually(&format!("the room holds {names:?}"), async || {
        bot.send(json!({ "type": "state" })).await;
        bot.settle().await;
        let snapshot = bot.heard.iter().rfind(|it| it["type"] == "presence:snapshot")?;
        let mut seen: Vec<_> = snapshot["players"].as_array()?.iter().filter_map(|it| it["name"].as_str()).collect();
        seen.sort_unstable();
        (seen == names).then_some(())
    })
    .await;
}

fn chat(scope: &str, text: &str) -> Value {
    json!({ "type": "chat", "scope": scope, "text": text })
}

async fn hears(bot: &mut Bot, text: &str) {
    bot.find(text, |it| it["text"] == text).await;
}
