//! Quests, prizes, vendors, crafting, chests and closed worlds, through the socket.

use selda_client::Keypair;
use selda_protocol::Selda;
use selda_stack_tests::{Bot, Stack};
use selda_world::TILE;
use serde_json::{Value, json};

/// A new character of this wallet, which enters play beside an NPC or a node with these quests done.
async fn play_beside(stack: &Stack, bot: &mut Bot, name: &str, (area, key): (&str, &str), done: &[&str]) {
    let content = &stack.chain.content;
    let map = &content.areas[content.area_named(area).unwrap()].map;
    let (_, there) = map.npcs.iter().chain(&map.nodes).find(|(kind, _)| kind == key).unwrap();
    let (_, at) = map.flood(map.arrival, 1000, None).approach(*there, TILE * 3 / 2).unwrap();
    bot.ask(json!({ "type": "character:update", "name": name }), "character:saved").await;
    let sql = "with moved as (update characters set current_area = $2, position_x = $3, position_y = $4 where name = $1 returning id)
               insert into quest_flags select id, unnest($5::text[]), true from moved";
    let query = sqlx::query(sql).bind(name).bind(area).bind(i32::from(at.x)).bind(i32::from(at.y)).bind(done);
    query.execute(&stack.db).await.unwrap();
    bot.ask(json!({ "type": "character:select", "id": bot.character["id"] }), "presence:snapshot").await;
}

fn quest(verb: &str, key: &str) -> Value {
    json!({ "type": format!("quest:{verb}"), "quest": key })
}

const HERMIT: (&str, &str) = ("greenwood_hut", "green_dweller");

#[tokio::test]
async fn a_quest_takes_its_goods_pays_once_and_stays_done() {
    let (mut stack, wallet) = (Stack::start().await, Keypair::new());
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    play_beside(&stack, &mut bot, "Angler", HERMIT, &[]).await;
    assert_eq!(bot.refused(quest("complete", "supper_for_one")).await, "NOT_FOUND");
    assert_eq!(bot.refused(quest("accept", "first_steps")).await, "NOT_HERE");
    bot.ask(quest("accept", " Supper for One "), "quest:update").await;
    assert_eq!(bot.refused(quest("accept", "supper_for_one")).await, "NOT_ALLOWED");
    stack.give(&mut bot, "pond_perch", 1).await;
    assert_eq!(
        bot.character["journal"]["active"],
        json!([{ "quest": "supper_for_one", "progress": [1], "ready": false }])
    );
    assert_eq!(bot.refused(quest("complete", "supper_for_one")).await, "NOT_READY");

    stack.give(&mut bot, "pond_perch", 2).await;
    assert_eq!(bot.ask(quest("complete", "supper_for_one"), "quest:update").await["prize"]["selda"], "3");
    bot.await_balance("3").await;
    assert_eq!((bot.carries("pond_perch"), bot.carries("anglers_knot")), (1, 1));
    assert_eq!(bot.refused(json!({ "type": "item:mint", "item": "anglers_knot" })).await, "BOUND");
    assert_eq!(bot.refused(quest("complete", "supper_for_one")).await, "NOT_FOUND");

    // Another character of the wallet has the quest's XP and gear, but not its SELDA.
    play_beside(&stack, &mut bot, "Second", HERMIT, &[]).await;
    bot.ask(quest("accept", "supper_for_one"), "quest:update").await;
    let sql = "insert into inventories select id, 'pond_perch', 2 from characters where name = 'Second'";
    sqlx::query(sql).execute(&stack.db).await.unwrap();
    let prize = bot.ask(quest("complete", "supper_for_one"), "quest:update").await["prize"].take();
    assert_eq!((&prize["selda"], &prize["xp"]), (&json!("0"), &json!(50)));

    stack.restart_relay(|_| {}).await;
    let bot = Bot::signed_in(stack.port, &wallet).await;
    let first = &bot.welcome["characters"][0];
    assert!(first["questFlags"]["supper_for_one"] == true && first["renown"].as_u64() >= Some(3) && bot.balance == "3");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_prize_past_the_days_budget_waits_and_is_not_lost() {
    let stack = Stack::with(|config| config.economy.wallet_per_day = Selda::whole(1)).await;
    let mut bot = Bot::signed_in(stack.port, &Keypair::new()).await;
    play_beside(&stack, &mut bot, "Angler", HERMIT, &[]).await;
    bot.ask(quest("accept", "supper_for_one"), "quest:update").await;
    stack.give(&mut bot, "pond_perch", 2).await;
    bot.ask(quest("complete", "supper_for_one"), "quest:update").await;
    let balance = bot.find("the prize", |it| it["type"] == "balance" && it["balance"] == "1").await;
    assert_eq!(balance["waiting"], "2");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn bounties_and_chests_come_round_again_at_midnight() {
    let stack = Stack::start().await;
    let mut bot = Bot::signed_in(stack.port, &Keypair::new()).await;
    let a_day_passes =
        || sqlx::query("update quest_flags set updated_at = now() - interval '1 day'").execute(&stack.db);
    play_beside(&stack, &mut bot, "Hunter", ("marketplace", "crier"), &["first_steps", "today/bounty_slimes"]).await;
    assert_eq!(bot.refused(quest("accept", "bounty_slimes")).await, "NOT_ALLOWED");
    assert_eq!(bot.refused(quest("accept", "bounty_spire")).await, "NOT_ALLOWED");
    assert_eq!(bot.refused(json!({ "type": "npc:talk", "npc": "arbiter" })).await, "TOO_FAR");
    a_day_passes().await.unwrap();
    bot.ask(quest("accept", "bounty_slimes"), "quest:update").await;
    assert_eq!(bot.ask(quest("abandon", "bounty_slimes"), "quest:update").await["status"], "abandoned");

    play_beside(&stack, &mut bot, "Looter", ("greenwood", "wood_chest"), &[]).await;
    let open = json!({ "type": "earn", "node": bot.nearest("nodes").await["node"] });
    assert_eq!(bot.ask(open.clone(), "loot:drop").await["source"], "wood_chest");
    assert_eq!(bot.refused(open.clone()).await, "NOT_READY");
    a_day_passes().await.unwrap();
    bot.ask(open, "loot:drop").await;
    assert_eq!(bot.heard.iter().filter(|message| message["type"] == "landmark:found").count(), 1);
}

#[tokio::test]
async fn crafting_is_all_or_nothing_and_vendors_ask_for_renown() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Smith").await;
    let craft = json!({ "type": "craft", "item": "Copper Sword" });
    stack.give(&mut bot, "copper_ore", 5).await;
    assert_eq!(bot.refused(craft.clone()).await, "NOT_OWNED");
    stack.give(&mut bot, "oak_timber", 2).await;
    assert_eq!(bot.refused(craft.clone()).await, "INSUFFICIENT_BALANCE");
    stack.grant(&bot.address(), "100").await;
    assert_eq!(bot.ask(craft.clone(), "craft:result").await["amount"], "2");
    assert_eq!(["copper_ore", "oak_timber", "copper_sword"].map(|item| bot.carries(item)), [1, 0, 1]);

    let buy = json!({ "type": "shop:buy", "item": "pet_fox" });
    assert_eq!(bot.refused(buy.clone()).await, "NOT_HERE");
    bot.travel("greenwood").await;
    assert_eq!(bot.refused(craft).await, "NOT_HERE");
    bot.travel("Lantern Grove").await;
    assert_eq!(bot.refused(buy.clone()).await, "NOT_ALLOWED");
    sqlx::query("update characters set renown = 15").execute(&stack.db).await.unwrap();
    assert_eq!(bot.ask(buy, "shop:bought").await["amount"], "40");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_world_opens_with_its_quest_and_an_interior_by_its_door() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Novice").await;
    let travel = |area| json!({ "type": "travel", "area": area });
    assert_eq!(bot.refused(travel("reef")).await, "NOT_ALLOWED");
    assert_eq!(bot.refused(travel("greenwood_hut")).await, "TOO_FAR");
    play_beside(&stack, &mut bot, "Veteran", HERMIT, &["the_bramble_king"]).await;
    bot.travel("reef_plaza").await;
    assert_eq!(bot.room, "hub:reef_plaza");
    assert_eq!(bot.refused(travel("stormpeak")).await, "NOT_ALLOWED");
}

#[tokio::test]
async fn a_wallet_has_a_prize_once_however_many_guests_it_adopts() {
    let (stack, wallet) = (Stack::start().await, Keypair::new());
    for name in ["First", "Second"] {
        let mut guest = Bot::connect(stack.port).await;
        guest.ask(json!({ "type": "auth:guest" }), "auth:success").await;
        play_beside(&stack, &mut guest, name, HERMIT, &[]).await;
        guest.ask(quest("accept", "supper_for_one"), "quest:update").await;
        let sql = "insert into inventories select id, 'pond_perch', 2 from characters where name = $1";
        sqlx::query(sql).bind(name).execute(&stack.db).await.unwrap();
        guest.ask(quest("complete", "supper_for_one"), "quest:update").await;
        guest.await_balance("3").await;
        guest.sign_in(&wallet).await;
        assert_eq!((&guest.welcome["balance"], &guest.welcome["waiting"]), (&json!("3"), &json!("0")));
        guest.ask(json!({ "type": "auth:logout" }), "closed").await;
    }
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn stepping_out_of_an_empty_room_regrows_nothing() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Hopper").await;
    bot.travel("greenwood").await;
    bot.chop().await;
    bot.travel("marketplace").await;
    let nodes = bot.travel("greenwood").await["nodes"].take();
    assert_eq!(nodes.as_array().unwrap().iter().filter(|node| node["ready"] == false).count(), 1);
}

#[tokio::test]
async fn one_stack_is_crafted_sold_or_listed_but_never_twice() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Racer").await;
    stack.give(&mut bot, "oak_timber", 3).await;
    let mut uses = [
        json!({ "type": "craft", "item": "grilled_perch" }),
        json!({ "type": "shop:sell", "item": "pond_perch" }),
        json!({ "type": "market:list", "item": "pond_perch", "price": "1" }),
    ];
    for round in 1..=3 {
        stack.give(&mut bot, "pond_perch", 1).await;
        // The old socket's requests are still in hand when a new one takes its place and sends its own.
        let (mut rival, resume) = (Bot::connect(stack.port).await, bot.welcome["resumeToken"].clone());
        for request in &uses {
            bot.send(request.clone()).await;
        }
        rival.welcome = rival.ask(json!({ "type": "auth:resume", "resumeToken": resume }), "auth:success").await;
        uses.rotate_left(1);
        for request in &uses {
            rival.send(request.clone()).await;
        }
        rival.settle().await;
        let sql = "select (select coalesce(sum(quantity), 0) from inventories where item_key like '%_perch')
                       + (select count(*) from market_listings) + (select count(*) from ledger where kind = 'sale')";
        assert_eq!(sqlx::query_scalar::<_, i64>(sql).fetch_one(&stack.db).await.unwrap(), round);
        rival.ask(json!({ "type": "auth:logout" }), "closed").await;
        let (wallet, id) = (bot.key().insecure_clone(), bot.character["id"].clone());
        bot = Bot::signed_in(stack.port, &wallet).await;
        bot.character = bot.welcome["characters"][0].clone();
        bot.ask(json!({ "type": "character:select", "id": id }), "presence:snapshot").await;
    }
}

#[tokio::test]
async fn a_hoard_of_gear_neither_floods_the_socket_nor_is_lost() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Hoarder").await;
    stack.grant(&bot.address(), "100000").await;
    bot.ask(json!({ "type": "shop:buy", "item": "scroll_ember", "quantity": 5000 }), "shop:bought").await;
    assert_eq!((bot.carries("scroll_ember"), bot.carries("training_sword")), (399, 1));
    let pieces = sqlx::query_scalar::<_, i64>("select count(*) from gear").fetch_one(&stack.db).await.unwrap();
    assert_eq!(pieces, 5001);
}
