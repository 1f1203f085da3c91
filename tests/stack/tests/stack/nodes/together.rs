//! Players on different nodes play as if on one.

use std::collections::HashMap;

use futures_util::future::join_all;
use selda_stack_tests::{Bot, Dev, position};
use serde_json::json;

use super::{await_company, chat, hears, player, resume, start};

#[tokio::test]
async fn there_is_one_hub_one_chat_one_vault_and_one_table_to_trade_at() {
    let (world, lead, other) = start().await;
    let (mut al, mut bo) = (player(other.port, "Al").await, player(lead.port, "Bo").await);
    await_company(&mut al, &["Al", "Bo"]).await;
    al.hold(1.0, 0.0).await;
    let stood = al.hold(0.0, 0.0).await;
    let state = bo.state().await;
    let seen = state["players"].as_array().unwrap().iter().find(|it| it["name"] == "Al").unwrap();
    assert_eq!(position(seen), position(&stood));
    lead.await_answer(&format!("/api/players/by-wallet/{}", al.address()), 200, r#""isOnline":true"#).await;
    for scope in ["local", "global"] {
        al.send(chat(scope, &format!("{scope} from Al"))).await;
        bo.send(chat(scope, &format!("{scope} from Bo"))).await;
        hears(&mut al, &format!("{scope} from Bo")).await;
        hears(&mut bo, &format!("{scope} from Al")).await;
    }

    al.ask(json!({ "type": "matchmaking:join" }), "matchmaking:waiting").await;
    let room = bo.ask(json!({ "type": "matchmaking:join" }), "matchmaking:matched").await["roomId"].take();
    assert_eq!(al.expect("matchmaking:matched").await["opponent"]["name"], "Bo");
    al.send(json!({ "type": "game:action", "roomId": room, "action": "betray" })).await;
    bo.send(json!({ "type": "game:action", "roomId": room, "action": "trust" })).await;
    assert_eq!(al.expect("game:result").await["you"]["vaultScore"], 3);
    al.until("its reputation shows", |bot| bot.character["reputation"] == 49).await;

    world.grant(&mut al, "60").await;
    let there = position(&bo.me().await);
    al.walk_to(there, 600.0).await;
    let id = al.ask(json!({ "type": "trade:request", "name": "Bo" }), "trade:update").await["id"].take();
    bo.ask(json!({ "type": "trade:accept", "id": id }), "trade:update").await;
    al.send(json!({ "type": "trade:offer", "id": id, "selda": "4" })).await;
    for bot in [&mut bo, &mut al] {
        bot.find("the offer", |it| it["type"] == "trade:update" && it["version"] == 1).await;
        bot.send(json!({ "type": "trade:confirm", "id": id, "version": 1 })).await;
    }
    al.await_balance("56").await;
    bo.await_balance("4").await;

    // Taken on by one node, and paid by the other.
    al.claim("first", "50").await;
    al.await_claim("first", "confirmed").await;

    al.send(json!({ "type": "block", "name": "Bo" })).await;
    al.settle().await;
    bo.ask(chat("local", "unheard"), "chat:message").await;
    al.send(chat("local", "after that")).await;
    hears(&mut al, "after that").await;
    assert!(!al.heard.iter().any(|it| it["text"] == "unheard"));
    world.operator.run(&["audit"]).await;
}

#[tokio::test]
async fn a_wallet_has_one_session_and_changing_nodes_is_no_escape_from_a_fight() {
    let (_world, lead, other) = start().await;
    let mut first = player(lead.port, "Al").await;
    other.await_answer(&format!("/api/players/by-wallet/{}", first.address()), 200, r#""isOnline":true"#).await;
    let mut second = Bot::connect(other.port).await;
    let proof = second.proof(first.key()).await;
    assert_eq!(second.refused(proof).await, "ALREADY_LOGGED_IN");

    first.travel("greenwood").await;
    let monster = first.provoke().await;
    second.welcome = second.ask(json!({ "type": "auth:takeover" }), "auth:success").await;
    assert_eq!(first.expect("error").await["error"], "SIGNED_IN_ELSEWHERE");
    assert_eq!(second.expect("room:assigned").await["room"], first.room);
    assert_eq!(second.refused(json!({ "type": "travel", "area": "marketplace" })).await, "NOT_SAFE");

    // The room is on one node, and the character's writer on the other.
    let loot = second.slay(&monster).await;
    second.until("the kill shows", |bot| bot.character["xp"] == loot["xp"]).await;
    let back = resume(&second, lead.port).await;
    assert_eq!((&back.room, &back.welcome["characters"][0]["xp"]), (&first.room, &loot["xp"]));
}

#[tokio::test]
async fn a_party_of_two_nodes_shares_its_rooms_and_no_room_holds_six() {
    let (world, lead, other) = start().await;
    let ports = [other.port, lead.port];
    let mut bots = join_all((0..12).map(async |n| player(ports[n % 2], &format!("Hero {n}")).await)).await;
    let [al, bo, ..] = &mut bots[..] else { unreachable!() };
    al.recruit(bo).await;
    al.send(chat("party", "this way")).await;
    hears(bo, "this way").await;

    al.travel("greenwood").await;
    join_all(bots[1..].iter_mut().map(|bot| bot.travel("greenwood"))).await;
    assert_eq!(bots[0].room, bots[1].room);
    let mut counts = HashMap::<_, usize>::new();
    bots.iter().for_each(|bot| *counts.entry(bot.room.clone()).or_default() += 1);
    for bot in &mut bots {
        let seen = bot.state().await["players"].as_array().unwrap().len();
        assert!(seen <= 5 && seen == counts[&bot.room], "{seen} in {} of {counts:?}", bot.room);
    }

    let [al, bo, ..] = &mut bots[..] else { unreachable!() };
    let arena = world.chain.content.areas.iter().find(|area| area.info.key == "greenwood_arena").unwrap();
    let sql = "insert into quest_flags (character_id, flag_key, value) values ($1::uuid, $2, true)";
    sqlx::query(sql).bind(al.character["id"].as_str()).bind(&arena.info.after).execute(&world.db).await.unwrap();
    join_all([&mut *al, &mut *bo].map(async |bot| {
        bot.travel("marketplace").await;
        bot.send(json!({ "type": "instance:enter", "area": "greenwood_arena" })).await;
        bot.until("it is in the arena", |bot| bot.room.starts_with("greenwood_arena")).await;
    }))
    .await;
    assert_eq!(al.room, bo.room);
    await_company(bo, &["Hero 0", "Hero 1"]).await;
}

#[tokio::test]
async fn dev_starts_a_second_node_and_stops_it_again() {
    let dir = tempfile::tempdir().unwrap();
    let dev = Dev::start_with(dir.path(), &["--nodes", "2"]).await;
    let (mut al, _bo) = (player(dev.other_ports[0], "Al").await, player(dev.port, "Bo").await);
    await_company(&mut al, &["Al", "Bo"]).await;
    assert!(dev.terminate().await);
}
