//! Creating, editing and keeping characters.

use selda_client::Keypair;
use selda_stack_tests::{Bot, Stack};
use serde_json::json;

#[tokio::test]
async fn a_wallet_makes_and_edits_several_characters_with_unique_names() {
    let stack = Stack::start().await;
    let (mut bot, mut other) = (Bot::signed_in(stack.port, &Keypair::new()).await, stack.player("Other").await);
    let new = json!({ "type": "character:update", "name": "  Zoe\u{308} ", "hero": "Knight", "primaryColor": "#F00", "weapon": "Training Spear" });
    let made = bot.ask(new, "character:saved").await["character"].take();
    for (field, value) in [
        ("name", json!("Zoë")),
        ("hero", json!("knight")),
        ("primaryColor", json!("#ff0000")),
        ("weapon", json!("training_spear")),
        ("level", json!(1)),
        ("hp", json!(80)),
    ] {
        assert_eq!(made[field], value);
    }
    assert_eq!((bot.inventory().len(), &made["inventory"][0]["bound"]), (1, &json!(true)));

    for (edit, code) in [
        (json!({ "name": "ZOË" }), "NAME_TAKEN"),
        (json!({ "id": made["id"], "name": "other" }), "NAME_TAKEN"),
        (json!({ "name": "x" }), "BAD_NAME"),
        (json!({}), "BAD_NAME"),
        (json!({ "name": "Fine", "hero": "dragon" }), "NOT_FOUND"),
        (json!({ "name": "Fine", "weapon": "moonlit_saber" }), "NOT_FOUND"),
        (json!({ "name": "Fine", "accentColor": "red;" }), "BAD_MESSAGE"),
        (json!({ "id": other.character["id"], "name": "Stolen", "weapon": "training_maul" }), "NOT_FOUND"),
    ] {
        let mut request = edit.clone();
        request["type"] = "character:update".into();
        assert_eq!(bot.refused(request).await, code, "{edit}");
    }
    for id in [&other.character["id"], &bot.welcome["playerId"].clone()] {
        assert_eq!(bot.refused(json!({ "type": "character:select", "id": id })).await, "NOT_FOUND");
    }

    bot.ask(json!({ "type": "character:select", "id": made["id"] }), "presence:snapshot").await;
    let edit = json!({ "type": "character:update", "id": made["id"], "name": "'; drop table gear", "weapon": "training_maul" });
    bot.ask(edit, "character:saved").await;
    assert_eq!((bot.inventory().len(), &bot.character["hero"]), (1, &json!("knight")));
    let look = other.expect("presence:look").await;
    assert_eq!((&look["name"], &look["weapon"]), (&json!("'; drop table gear"), &json!("training_maul")));

    for number in 2..=8 {
        bot.ask(json!({ "type": "character:update", "name": format!("Twin {number}") }), "character:saved").await;
    }
    assert_eq!(bot.refused(json!({ "type": "character:update", "name": "Ninth" })).await, "LIMIT_REACHED");
    bot.ask(json!({ "type": "character:select", "id": bot.character["id"] }), "presence:snapshot").await;
    assert_eq!(other.expect("presence:leave").await["id"], made["id"]);
}

#[tokio::test]
async fn gear_changes_the_numbers_and_empty_hands_take_up_the_starting_weapon() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Dresser").await;
    assert_eq!(bot.refused(json!({ "type": "equip", "item": "thorn_blade" })).await, "NOT_OWNED");
    for item in ["thorn_blade", "acorn_charm"] {
        stack.give(&mut bot, item, 1).await;
        bot.ask(json!({ "type": "equip", "item": item }), "character:saved").await;
    }
    bot.settle().await;
    let me = bot.me().await;
    assert_eq!(
        (&me["weapon"], &me["maxHp"], &bot.character["relic"]),
        (&json!("thorn_blade"), &json!(78), &json!("acorn_charm"))
    );

    bot.ask(json!({ "type": "unequip", "slot": "relic" }), "character:saved").await;
    bot.ask(json!({ "type": "shop:sell", "item": "thorn_blade" }), "shop:sold").await;
    let me = bot.me().await;
    assert_eq!((&me["weapon"], &me["maxHp"], &me["hp"]), (&json!("training_sword"), &json!(60), &json!(60)));
    assert_eq!(bot.refused(json!({ "type": "shop:sell", "item": "training_sword" })).await, "NOT_ALLOWED");
}

#[tokio::test]
async fn a_fight_and_a_tree_give_rewards_that_outlive_the_relay() {
    let mut stack = Stack::start().await;
    let mut bot = stack.player("Hunter").await;
    stack.give(&mut bot, "healing_draught", 1).await;
    let drink = json!({ "type": "item:use", "item": "healing_draught" });
    assert_eq!(bot.refused(drink.clone()).await, "NOT_READY");
    bot.travel("greenwood").await;

    let slime = bot.provoke().await;
    assert_eq!(bot.refused(json!({ "type": "travel", "area": "marketplace" })).await, "NOT_SAFE");
    bot.ask(drink, "character:saved").await;
    assert_eq!(bot.carries("healing_draught"), 0);
    let loot = bot.slay(&slime).await;
    assert_eq!(
        (&loot["source"], &loot["xp"], &loot["items"][0]["item"]),
        (&json!("moss_slime"), &json!(10), &json!("slime_gel"))
    );
    // By the time that it is shown, it is saved.
    let saved: i32 = sqlx::query_scalar("select quantity from inventories where item_key = 'slime_gel'")
        .fetch_one(&stack.db)
        .await
        .unwrap();
    assert_eq!(loot["items"][0]["quantity"], saved);

    let arrival = stack.chain.content.areas[1].map.arrival;
    bot.walk_to((arrival.x.into(), arrival.y.into()), 300.0).await;
    let timber = bot.chop().await["items"][0]["quantity"].as_u64().unwrap();
    let (wallet, stood, xp) = (bot.key().insecure_clone(), bot.me().await, bot.character["xp"].clone());
    assert!(xp.as_u64().unwrap() >= 14);

    stack.restart_relay(|_| {}).await;
    assert_eq!(bot.expect("closed").await["code"], 1012);
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    bot.character = bot.welcome["characters"][0].clone();
    assert_eq!((bot.carries("oak_timber"), &bot.character["xp"]), (timber, &xp));
    assert_eq!(
        bot.ask(json!({ "type": "character:select", "id": stood["id"] }), "room:assigned").await["area"],
        "greenwood"
    );
    let me = bot.me().await;
    assert_eq!((&me["x"], &me["y"]), (&stood["x"], &stood["y"]));
}

#[tokio::test]
async fn play_goes_on_while_the_database_stalls_and_a_reward_waits_to_be_saved() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Chopper").await;
    bot.travel("greenwood").await;
    let tree = bot.nearest("nodes").await;
    bot.walk_to(selda_stack_tests::position(&tree), 400.0).await;

    let mut stall = stack.db.begin().await.unwrap();
    sqlx::query("lock inventories in exclusive mode").execute(&mut *stall).await.unwrap();
    bot.send(json!({ "type": "earn", "node": tree["node"] })).await;
    let felled = json!({ "node": { "node": tree["node"], "ready": false } });
    bot.find("the tree to fall", |it| it["events"].as_array().is_some_and(|events| events.contains(&felled))).await;

    // The save is cut off as well as held up, and must be tried again.
    let cut = "select pg_terminate_backend(pid) from pg_locks where not granted";
    selda_stack_tests::eventually("the save waits", async || sqlx::query(cut).fetch_optional(&stack.db).await.unwrap())
        .await;
    bot.hold(0.0, -1.0).await;
    bot.travel("marketplace").await;
    assert!(bot.heard.iter().all(|message| message["type"] != "loot:drop"));

    stall.rollback().await.unwrap();
    let timber = bot.expect("loot:drop").await["items"][0]["quantity"].as_u64().unwrap();
    bot.until("it shows", |bot| bot.character["xp"] == 4).await;
    assert_eq!(bot.carries("oak_timber"), timber);
}
