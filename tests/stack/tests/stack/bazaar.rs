//! Trading on the ledger, and races on one item or one balance.

use futures_util::future::join_all;
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

async fn list(bot: &mut Bot, item: &str, quantity: u32, price: &str) -> Value {
    let request = json!({ "type": "market:list", "item": item, "quantity": quantity, "price": price });
    bot.ask(request, "market:listed").await["listing"]["id"].take()
}

#[tokio::test]
async fn part_of_a_stack_is_bought_and_the_seller_is_paid_while_offline() {
    let stack = Stack::start().await;
    let (mut seller, mut buyer) = (stack.player("Seller").await, stack.player("Buyer").await);
    stack.give(&mut seller, "wolf_pelt", 10).await;
    stack.grant(&buyer.address(), "10").await;
    for (item, quantity, price, code) in [
        ("training_sword", 1, "1", "BOUND"),
        ("wolf_pelt", 11, "1", "NOT_OWNED"),
        ("wolf_pelt", 0, "1", "BAD_AMOUNT"),
        ("wolf_pelt", 1, "0", "BAD_AMOUNT"),
        ("wolf_pelt", 1, "-2", "BAD_MESSAGE"),
        ("wolf_pelt", 1, "0.0000001", "BAD_MESSAGE"),
        ("wolf_pelt", 1, "18446744073709", "BAD_AMOUNT"),
    ] {
        assert_eq!(
            seller.refused(json!({ "type": "market:list", "item": item, "quantity": quantity, "price": price })).await,
            code,
            "{price}"
        );
    }
    let id = list(&mut seller, "wolf_pelt", 8, "2").await;
    let buy = |quantity: u32| json!({ "type": "market:buy", "id": id, "quantity": quantity });
    assert_eq!((seller.refused(buy(1)).await, seller.carries("wolf_pelt")), ("NOT_ALLOWED".into(), 2));
    seller.ask(json!({ "type": "auth:logout" }), "closed").await;

    let cancel = json!({ "type": "market:cancel", "id": id });
    for (request, code) in [(buy(9), "BAD_AMOUNT"), (buy(6), "INSUFFICIENT_BALANCE"), (cancel.clone(), "NOT_OWNED")] {
        assert_eq!(buyer.refused(request).await, code);
    }
    assert_eq!(buyer.ask(buy(3), "market:bought").await["amount"], "6");
    assert_eq!((&*buyer.balance, buyer.carries("wolf_pelt")), ("4", 3));

    let mut seller = Bot::signed_in(stack.port, seller.key()).await;
    seller.ask(cancel, "market:cancelled").await;
    assert_eq!((&*seller.balance, seller.carries("wolf_pelt")), ("5.85", 7));
    assert_eq!(buyer.refused(buy(1)).await, "NOT_FOUND");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn of_buyers_racing_for_one_piece_one_wins() {
    let stack = Stack::start().await;
    let mut seller = stack.player("Seller").await;
    stack.give(&mut seller, "moonlit_saber", 1).await;
    seller.ask(json!({ "type": "equip", "item": "moonlit_saber" }), "character:saved").await;
    let id = list(&mut seller, "moonlit_saber", 1, "0.000001").await;
    assert_eq!(seller.character["weapon"], "training_sword");
    let mut buyers = join_all((0..6).map(async |number| stack.player(&format!("Buyer {number}")).await)).await;
    join_all(buyers.iter().map(async |buyer| stack.grant(&buyer.address(), "1").await)).await;

    let answers = join_all(
        buyers.iter_mut().map(|buyer| buyer.try_ask(json!({ "type": "market:buy", "id": id }), "market:bought")),
    )
    .await;
    assert_eq!(answers.iter().filter(|answer| answer["error"] == "NOT_FOUND").count(), 5);
    assert_eq!(buyers.iter().map(|buyer| buyer.carries("moonlit_saber")).sum::<u64>(), 1);
    seller.await_balance("0.000001").await;
}

#[tokio::test]
async fn equip_sell_list_mint_and_a_new_socket_race_on_one_piece_and_one_wins() {
    let stack = Stack::start().await;
    for round in 0..6 {
        let mut old = stack.player(&format!("Racer {round}")).await;
        stack.give(&mut old, "thorn_blade", 1).await;
        let piece = old.inventory().iter().find(|piece| piece["item"] == "thorn_blade").unwrap()["id"].clone();
        let mut kinds = ["equip", "shop:sell", "market:list", "item:mint"];
        kinds.rotate_left(round % 4);
        let requests = kinds.map(|kind| json!({ "type": kind, "item": piece, "price": "1" }));

        let mut new = Bot::connect(stack.port).await;
        new.send(json!({ "type": "auth:resume", "resumeToken": old.welcome["resumeToken"] })).await;
        for (first, last) in requests.iter().zip(requests.iter().rev()) {
            old.send_raw(first.to_string().into()).await;
            new.send(last.clone()).await;
        }
        new.settle().await;
        let sql = "select (select count(*) from ledger where kind = 'sale') + (select count(*) from market_listings)
                       + (select count(*) from gear where state = 'minting'),
                   (select count(*) from gear where item_key = 'thorn_blade' and state in ('carried', 'worn'))";
        assert_eq!(sqlx::query_as::<_, (i64, i64)>(sql).fetch_one(&stack.db).await.unwrap(), (round as i64 + 1, 0));
    }
}
