//! Forming a party, and keeping it together.

mod instances;
mod recruiting;
mod seats;

use std::time::Duration;

use futures_util::future::join_all;
use selda_stack_tests::{Bot, Stack, eventually};
use serde_json::{Value, json};

async fn guests<const N: usize>(stack: &Stack, called: &str) -> [Bot; N] {
    let bots = join_all((0..N).map(async |number| stack.guest(&format!("{called} {number}")).await)).await;
    bots.try_into().ok().unwrap()
}

fn members(party: &Value) -> &[Value] {
    party["members"].as_array().map_or(&[], Vec::as_slice)
}

fn ids(party: &Value) -> Vec<&Value> {
    members(party).iter().map(|member| &member["id"]).collect()
}

/// A request about a bot's character.
fn about(kind: &str, bot: &Bot) -> Value {
    json!({ "type": kind, "id": bot.character["id"] })
}

async fn await_party(bot: &mut Bot, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
    bot.find(what, |message| message["type"] == "party:update" && holds(message)).await
}

/// The party as it is now, which `party:create` answers with.
async fn party_of(bot: &mut Bot) -> Value {
    bot.settle().await;
    bot.ask(json!({ "type": "party:create" }), "party:update").await
}

async fn size_of_party(bot: &mut Bot) -> usize {
    members(&party_of(bot).await).len()
}

/// A guest's new socket, with its character chosen again.
async fn come_back(stack: &Stack, welcome: &Value, id: &Value) -> Bot {
    let mut bot = Bot::connect(stack.port).await;
    bot.ask(json!({ "type": "auth:resume", "resumeToken": welcome["resumeToken"] }), "auth:success").await;
    bot.ask(json!({ "type": "character:select", "id": id }), "presence:snapshot").await;
    bot
}

fn drop_out(bot: Bot) -> (Value, Value) {
    (bot.welcome.clone(), bot.character["id"].clone())
}

#[tokio::test]
async fn a_party_is_led_talked_to_and_left() {
    let stack = Stack::start().await;
    let [mut ann, mut bo, mut cy, mut stranger] = guests(&stack, "Guest").await;
    ann.recruit(&mut bo).await;
    let id = bo.recruit(&mut cy).await;
    let party = party_of(&mut ann).await;
    assert_eq!(ids(&party), [&ann, &bo, &cy].map(|bot| &bot.character["id"]));
    assert_eq!((&party["leader"], &party["members"][2]["name"]), (&ann.character["id"], &json!("Guest 2")));

    let line = json!({ "type": "chat", "scope": "party", "text": "this way" });
    cy.travel("greenwood").await;
    ann.ask(line.clone(), "chat:message").await;
    assert_eq!(cy.expect("chat:message").await["scope"], "party");
    assert_eq!(stranger.refused(line).await, "NO_PARTY");
    assert!(stranger.heard.iter().all(|message| message["type"] != "chat:message"));

    bo.send(json!({ "type": "party:ready", "ready": true })).await;
    let party = await_party(&mut ann, "a ready member", |party| party["members"][1]["ready"] == true).await;
    assert_eq!(party["members"][2]["area"], "greenwood");

    assert_eq!(bo.refused(about("party:kick", &cy)).await, "NOT_ALLOWED");
    assert_eq!(bo.refused(about("party:promote", &bo)).await, "NOT_ALLOWED");
    assert_eq!(ann.refused(about("party:kick", &ann)).await, "NOT_ALLOWED");
    assert_eq!(ann.refused(about("party:promote", &stranger)).await, "NOT_FOUND");
    ann.send(about("party:promote", &bo)).await;
    assert_eq!(party_of(&mut ann).await["leader"], bo.character["id"]);
    bo.send(about("party:kick", &ann)).await;
    assert_eq!(ann.expect("party:left").await, json!({ "type": "party:left", "partyId": id, "reason": "kicked" }));

    bo.ask(json!({ "type": "party:leave" }), "party:left").await;
    let party = party_of(&mut cy).await;
    assert_eq!((ids(&party), &party["leader"]), (vec![&cy.character["id"]], &cy.character["id"]));
    cy.ask(json!({ "type": "party:leave" }), "party:left").await;
    assert_eq!(cy.refused(json!({ "type": "party:join", "partyId": id })).await, "NOT_FOUND");
    assert_eq!(cy.refused(json!({ "type": "party:leave" })).await, "NO_PARTY");
}

#[tokio::test]
async fn a_party_outlasts_a_restart_but_not_a_long_absence() {
    let mut stack = Stack::start().await;
    let [mut ann, mut bo] = guests(&stack, "Guest").await;
    let id = ann.recruit(&mut bo).await;
    let token = ann.ask(json!({ "type": "party:link" }), "party:link").await["token"].take();
    let (ann, bo) = (drop_out(ann), drop_out(bo));

    stack.restart_relay(|config| config.seat_grace = Duration::ZERO).await;
    let mut back = come_back(&stack, &bo.0, &bo.1).await;
    let party = await_party(&mut back, "the lead to pass to who is there", |party| party["leader"] == bo.1).await;
    assert_eq!((&party["partyId"], ids(&party)), (&id, vec![&ann.1, &bo.1]));
    assert_eq!((&party["members"][0]["name"], &party["members"][0]["online"]), (&json!("Guest 0"), &json!(false)));
    let mut cy = stack.guest("Latecomer").await;
    assert_eq!(cy.ask(json!({ "type": "party:join", "token": token }), "party:update").await["partyId"], id);

    let rows = async |stack: &Stack| -> (i64, i64) {
        let sql = "select (select count(*) from parties), (select count(*) from party_members)";
        sqlx::query_as(sql).fetch_one(&stack.db).await.unwrap()
    };
    stack.stop_relay().await;
    assert_eq!(rows(&stack).await, (1, 3));
    stack.restart_relay(|config| config.party_grace = Duration::ZERO).await;
    eventually("the party is gone", async || (rows(&stack).await == (0, 0)).then_some(())).await;
}
