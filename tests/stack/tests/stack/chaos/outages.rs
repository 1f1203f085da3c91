//! Single faults, and what a player sees of each.

use std::time::{Duration, Instant};

use selda_client::Signer;
use selda_stack_tests::{Bot, Stack, units};
use serde_json::{Value, json};

use super::world::{Part, World};

/// How long the relay's RPC client waits for an answer.
const RPC_TIMEOUT: Duration = Duration::from_secs(15);

async fn sell(bot: &mut Bot) -> Value {
    bot.ask(json!({ "type": "shop:sell", "item": "oak_timber", "quantity": 2 }), "shop:sold").await["amount"].take()
}

async fn earn_and_sell(bot: &mut Bot) -> Value {
    let oak = json!({ "type": "earn", "node": bot.travel("greenwood").await["nodes"][0]["node"] });
    bot.ask(oak, "loot:drop").await;
    bot.travel("marketplace").await;
    sell(bot).await
}

#[tokio::test]
async fn play_goes_on_while_the_chain_is_silent_or_down_and_claims_wait_for_it() {
    let mut world = World::start(1).await;
    let (wallet, port) = (world.chain.funded("0").await, world.relay_ports()[0]);
    let mut bot = Bot::signed_in(port, &wallet).await;
    bot.play_new("Patient").await;
    let address = &wallet.pubkey().to_string();
    world.operator.run(&["admin", "grant", address, "100"]).await;
    world.operator.run(&["admin", "give", address, "thorn_blade"]).await;

    // A socket's frames are read in turn, so one that waited for the chain would hold up the moves behind it.
    let (silence, began) = (world.pause(Part::Rpc), Instant::now());
    assert_eq!(bot.claim("silent", "20").await["status"], "pending");
    assert!(began.elapsed() < RPC_TIMEOUT, "the claim waited for the chain");
    assert_eq!(earn_and_sell(&mut bot).await, "1.2");
    drop(silence);
    bot.await_claim("silent", "confirmed").await;

    world.kill(Part::Rpc);
    bot.ask(json!({ "type": "auth:logout" }), "closed").await;
    let (character, mut bot) = (bot.character["id"].take(), Bot::signed_in(port, &wallet).await);
    bot.ask(json!({ "type": "character:select", "id": character }), "presence:snapshot").await;
    bot.claim("down", "30").await;
    bot.find("why it waits", |it| it["key"] == "down" && it["reason"] == "Solana cannot be reached just now.").await;
    assert_eq!(bot.refused(json!({ "type": "item:mint", "item": "thorn_blade" })).await, "UNAVAILABLE");
    assert_eq!(earn_and_sell(&mut bot).await, "1.2");
    bot.ask(json!({ "type": "market:list", "item": "thorn_blade", "price": "5" }), "market:listed").await;

    world.restart(Part::Rpc).await;
    bot.await_claim("down", "confirmed").await;
    assert_eq!(world.chain.selda(&wallet.pubkey()).await, "50");
    world.operator.run(&["audit"]).await;
}

#[tokio::test]
async fn a_reward_earned_while_the_database_is_down_is_shown_once_it_is_saved() {
    let mut world = World::start(1).await;
    let mut bot = Bot::signed_in(world.relay_ports()[0], &selda_client::Keypair::new()).await;
    bot.play_new("Logger").await;
    let oak = json!({ "type": "earn", "node": bot.travel("greenwood").await["nodes"][0]["node"] });

    world.kill(Part::Postgres);
    bot.send(oak).await;
    let is_felled = |event: &Value| event["node"]["ready"] == false;
    bot.find("the oak falls", |it| it["events"].as_array().is_some_and(|all| all.iter().any(is_felled))).await;
    bot.hold(0.0, 1.0).await;
    assert!(bot.heard.iter().all(|it| it["type"] != "loot:drop"));

    world.restart(Part::Postgres).await;
    bot.expect("loot:drop").await;
    let timber = sqlx::query_scalar::<_, i32>("select quantity from inventories where item_key = 'oak_timber'");
    assert_eq!(timber.fetch_one(&mut world.database().await).await.unwrap(), 2);
}

#[tokio::test]
async fn a_relay_that_keeps_restarting_does_not_use_up_the_hours_budget() {
    let mut stack = Stack::start().await;
    for life in 0..3 {
        let mut bot = stack.player(&format!("Seller {life}")).await;
        stack.give(&mut bot, "oak_timber", 6).await;
        for _ in 0..3 {
            sell(&mut bot).await;
        }
        stack.restart_relay(|_| {}).await;
    }
    let leased = sqlx::query_scalar::<_, i64>("select sum(leased)::int8 from emission_hours");
    assert!(leased.fetch_one(&stack.db).await.unwrap().unsigned_abs() <= 2 * 9 * units("1.2"));
}
