//! Face-to-face trade, and its races with everything else that moves an item.

use selda_stack_tests::{Bot, Stack, position};
use serde_json::{Value, json};

use super::about;

/// Returns the trade's id.
async fn open(asker: &mut Bot, asked: &mut Bot) -> Value {
    let name = asked.character["name"].as_str().unwrap();
    let id = asker.ask(about("trade:request", name), "trade:update").await["id"].take();
    asked.find("the invitation", |it| it["type"] == "trade:requested" && it["id"] == id).await;
    asked.ask(json!({ "type": "trade:accept", "id": id }), "trade:update").await;
    id
}

fn offer(id: &Value, items: &[(&str, u32)], selda: &str) -> Value {
    let items: Vec<_> = items.iter().map(|(item, quantity)| json!({ "item": item, "quantity": quantity })).collect();
    json!({ "type": "trade:offer", "id": id, "items": items, "selda": selda })
}

fn confirm(id: &Value, version: u32) -> Value {
    json!({ "type": "trade:confirm", "id": id, "version": version })
}

/// Sends a request that must not be refused, and returns the table as it then stands.
async fn play(bot: &mut Bot, request: Value) -> Value {
    bot.send(request).await;
    bot.settle().await;
    assert_eq!(bot.heard.iter().find(|it| it["type"] == "error"), None);
    bot.heard.iter().rfind(|it| it["type"] == "trade:update").unwrap().clone()
}

async fn ending(bot: &mut Bot, id: &Value) -> Value {
    bot.find("the trade's end", |it| it["type"] == "trade:closed" && it["id"] == *id).await["reason"].take()
}

#[tokio::test]
async fn both_confirm_the_same_version_and_all_of_it_changes_hands() {
    let stack = Stack::start().await;
    let (mut al, mut bo) = (stack.player("Al").await, stack.player("Bo").await);
    stack.give(&mut al, "wolf_pelt", 10).await;
    stack.give(&mut al, "thorn_blade", 1).await;
    al.ask(json!({ "type": "equip", "item": "thorn_blade" }), "character:saved").await;
    stack.grant(&bo.address(), "10").await;
    let id = open(&mut al, &mut bo).await;
    assert_eq!(al.refused(confirm(&id, 0)).await, "NOT_READY");

    play(&mut al, offer(&id, &[("Wolf Pelt", 4), ("thorn_blade", 1)], "0")).await;
    play(&mut bo, offer(&id, &[], "9")).await;
    assert_eq!(play(&mut al, confirm(&id, 2)).await["yours"]["confirmed"], true);
    let table = play(&mut bo, offer(&id, &[], "2.500001")).await;
    assert_eq!((&table["version"], &table["theirs"]["confirmed"]), (&json!(3), &json!(false)));
    play(&mut bo, confirm(&id, 3)).await;
    assert_eq!(al.refused(confirm(&id, 2)).await, "OFFER_CHANGED");
    al.send(confirm(&id, 3)).await;

    assert_eq!([ending(&mut al, &id).await, ending(&mut bo, &id).await], ["done", "done"]);
    let has = |bot: &Bot| (bot.carries("wolf_pelt"), bot.carries("thorn_blade"), bot.balance.clone());
    assert_eq!([has(&al), has(&bo)], [(6, 0, "2.500001".into()), (4, 1, "7.499999".into())]);
    assert_eq!([&al.character["weapon"], &bo.character["weapon"]], ["training_sword"; 2]);
    assert_eq!(bo.refused(confirm(&id, 3)).await, "NOT_FOUND");
    let sql = "select (select amount from ledger where kind = 'swap'), sum(jsonb_array_length(items)) from trades";
    assert_eq!(sqlx::query_as::<_, (i64, i64)>(sql).fetch_one(&stack.db).await.unwrap(), (2_500_001, 2));
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn guests_strangers_bound_gear_and_what_one_lacks_are_refused_with_a_reason() {
    let stack = Stack::start().await;
    let (mut al, mut bo) = (stack.player("Al").await, stack.player("Bo").await);
    let (mut cy, mut guest) = (stack.player("Cy").await, stack.guest("Guest").await);
    assert_eq!(guest.refused(about("trade:request", "Al")).await, "WALLET_NEEDED");
    assert_eq!(al.refused(about("trade:request", "Guest")).await, "WALLET_NEEDED");
    assert_eq!(al.refused(about("trade:request", "Al")).await, "NOT_ALLOWED");
    let asked = al.ask(about("trade:request", "Cy"), "trade:update").await["id"].take();
    assert_eq!(al.refused(json!({ "type": "trade:accept", "id": asked })).await, "NOT_ALLOWED");
    assert_eq!(al.refused(offer(&asked, &[], "0")).await, "NOT_READY");

    stack.give(&mut al, "wolf_pelt", 3).await;
    stack.give(&mut al, "thorn_blade", 13).await;
    stack.give(&mut bo, "moonlit_saber", 1).await;
    let piece = |bot: &Bot, item: &str| {
        bot.inventory().iter().find(|it| it["item"] == item).unwrap()["id"].as_str().unwrap().to_owned()
    };
    let (own, theirs) = (piece(&al, "thorn_blade"), piece(&bo, "moonlit_saber"));
    let id = open(&mut al, &mut bo).await;
    assert_eq!(ending(&mut cy, &asked).await, "cancelled");
    for (request, code) in [
        (offer(&id, &[("training_sword", 1)], "0"), "BOUND"),
        (offer(&id, &[("wolf_pelt", 2), ("wolf_pelt", 2)], "0"), "NOT_OWNED"),
        (offer(&id, &[(&own, 1), (&own, 1)], "0"), "NOT_OWNED"),
        (offer(&id, &[(&theirs, 1)], "0"), "NOT_OWNED"),
        (offer(&id, &[(&bo.address().to_string(), 1)], "0"), "NOT_ALLOWED"),
        (offer(&id, &[("thorn_blade", 13)], "0"), "LIMIT_REACHED"),
        (offer(&id, &[("wolf_pelt", 0)], "0"), "BAD_AMOUNT"),
        (offer(&id, &[], "18446744073709"), "INSUFFICIENT_BALANCE"),
        (offer(&id, &[], "-1"), "BAD_MESSAGE"),
        (about("trade:request", "Cy"), "NOT_READY"),
    ] {
        assert_eq!(al.refused(request.clone()).await, code, "{request}");
    }
    for request in [confirm(&id, 0), offer(&id, &[], "0"), json!({ "type": "trade:cancel", "id": id })] {
        assert_eq!(cy.refused(request).await, "NOT_FOUND");
    }
    assert_eq!(cy.refused(about("trade:request", "Bo")).await, "NOT_READY");

    let (x, y) = position(&al.me().await);
    bo.walk_to((x + 8.0 * 256.0, y), 300.0).await;
    assert_eq!(ending(&mut al, &id).await, "parted");
    assert_eq!(al.refused(about("trade:request", "Bo")).await, "TOO_FAR");
    let id = open(&mut al, &mut cy).await;
    drop(cy);
    assert_eq!(ending(&mut al, &id).await, "parted");
}

#[tokio::test]
async fn what_was_spent_after_its_offer_fails_the_whole_trade() {
    let stack = Stack::start().await;
    let (mut al, mut bo) = (stack.player("Al").await, stack.player("Bo").await);
    stack.give(&mut al, "wolf_pelt", 5).await;
    stack.give(&mut al, "thorn_blade", 1).await;
    stack.give(&mut bo, "wolf_pelt", 1).await;
    let id = open(&mut al, &mut bo).await;
    play(&mut al, offer(&id, &[("wolf_pelt", 5), ("thorn_blade", 1)], "0")).await;
    play(&mut bo, offer(&id, &[("wolf_pelt", 1)], "0")).await;
    play(&mut al, confirm(&id, 2)).await;
    bo.ask(json!({ "type": "shop:sell", "item": "wolf_pelt" }), "shop:sold").await;
    bo.send(confirm(&id, 2)).await;
    assert_eq!(ending(&mut al, &id).await, "failed");
    al.ask(json!({ "type": "unequip", "slot": "relic" }), "character:saved").await;
    assert_eq!((al.carries("wolf_pelt"), al.carries("thorn_blade")), (5, 1));
}

#[tokio::test]
async fn the_swap_races_equip_sell_list_mint_and_a_lost_socket_and_there_is_never_a_copy() {
    let stack = Stack::start().await;
    let rivals = ["equip", "shop:sell", "market:list", "item:mint", "auth:logout"];
    for (round, rival) in rivals.iter().cycle().take(15).enumerate() {
        let (mut al, mut bo) = (stack.player(&format!("Al {round}")).await, stack.player(&format!("Bo {round}")).await);
        stack.give(&mut al, "thorn_blade", 1).await;
        stack.grant(&bo.address(), "1").await;
        let id = open(&mut al, &mut bo).await;
        let piece = play(&mut al, offer(&id, &[("thorn_blade", 1)], "0")).await["yours"]["items"][0]["id"].take();
        play(&mut bo, offer(&id, &[], "1")).await;
        play(&mut al, confirm(&id, 2)).await;

        // Each rival goes once before the confirmation, once with it, and once as the swap is announced.
        let request = json!({ "type": rival, "item": piece, "price": "1" });
        if round / rivals.len() == 0 {
            al.send(request.clone()).await;
        }
        bo.send(confirm(&id, 2)).await;
        if round / rivals.len() == 2 {
            al.find("the confirmation", |it| it["theirs"]["confirmed"] == true).await;
        }
        al.send_raw(request.to_string().into()).await;
        let done = i64::from(ending(&mut bo, &id).await == "done");
        if *rival != "auth:logout" {
            al.settle().await;
        }

        let sql = "select
            (select count(*) from gear where character_id = $2::uuid and item_key = 'thorn_blade' and state = 'carried'),
            (select count(*) from ledger where kind = 'swap' and to_player = $3::uuid),
            (select count(*) from gear where character_id = $1::uuid and item_key = 'thorn_blade')
                + (select count(*) from ledger where kind = 'sale' and to_player = $3::uuid),
            (select count(*) from market_listings where seller_character_id = $1::uuid) * $4";
        let query = sqlx::query_as(sql).bind(al.character["id"].as_str()).bind(bo.character["id"].as_str());
        let counts: (i64, i64, i64, i64) =
            query.bind(al.welcome["playerId"].as_str()).bind(done).fetch_one(&stack.db).await.unwrap();
        assert_eq!(counts, (done, done, 1 - done, 0), "round {round}, against {rival}");
    }
    stack.assert_audit_passes().await;
}
