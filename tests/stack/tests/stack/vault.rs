//! The Vault, by the public protocol. This file holds the moves that its tests share.

mod duels;
mod queue;
mod seasons;
mod sharing;

use std::time::Duration;

use selda_relay::Config;
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

/// Longer than any test, for a wait that must not run out.
const NEVER: Duration = Duration::from_secs(3600);

fn without_arbiter(config: &mut Config) {
    (config.vault.arbiter_wait, config.vault.clock) = (NEVER, NEVER);
}

fn with_arbiter_at_once(config: &mut Config) {
    (config.vault.arbiter_wait, config.vault.clock) = (Duration::ZERO, NEVER);
}

async fn join(bot: &mut Bot) -> Value {
    bot.ask(json!({ "type": "matchmaking:join" }), "matchmaking:waiting").await
}

/// The room that these two have just been put in.
async fn matched(first: &mut Bot, second: &mut Bot) -> Value {
    let room = first.expect("matchmaking:matched").await["roomId"].take();
    assert_eq!(second.expect("matchmaking:matched").await["roomId"], room);
    room
}

async fn pair(first: &mut Bot, second: &mut Bot) -> Value {
    assert_eq!([&join(first).await["queueCount"], &join(second).await["queueCount"]], [1, 2]);
    matched(first, second).await
}

fn action(room: &Value, action: &str) -> Value {
    json!({ "type": "game:action", "roomId": room, "action": action })
}

async fn result(bot: &mut Bot, room: &Value) -> Value {
    bot.find("the result", |it| it["type"] == "game:result" && it["roomId"] == *room).await
}

/// Returns the first player's result, having checked that the second's mirrors it.
async fn finish(first: &mut Bot, second: &mut Bot, room: &Value, actions: [&str; 2]) -> Value {
    first.send(action(room, actions[0])).await;
    second.send(action(room, actions[1])).await;
    let (own, other) = (result(first, room).await, result(second, room).await);
    assert_eq!((&own["you"], &own["opponent"]), (&other["opponent"], &other["you"]));
    own
}

async fn duel(first: &mut Bot, second: &mut Bot, actions: [&str; 2]) -> Value {
    let room = pair(first, second).await;
    finish(first, second, &room, actions).await
}

/// Returns `matchmaking:matched` and the result.
async fn face_arbiter(bot: &mut Bot, choice: &str) -> (Value, Value) {
    join(bot).await;
    let pairing = bot.expect("matchmaking:matched").await;
    bot.send(action(&pairing["roomId"], choice)).await;
    let result = result(bot, &pairing["roomId"]).await;
    (pairing, result)
}

/// The Vault score and the reputation of one side of a result, or of a profile.
fn standing(side: &Value) -> (i64, i64) {
    (side["vaultScore"].as_i64().unwrap(), side["reputation"].as_i64().unwrap())
}

async fn by_wallet(stack: &Stack, bot: &Bot) -> Value {
    stack.get(&format!("/api/players/by-wallet/{}", bot.address())).await.1["player"].take()
}

async fn profile(stack: &Stack, character: &Value) -> Value {
    stack.get(&format!("/api/vault/profiles/{}", character["id"].as_str().unwrap())).await.1
}
