//! Gear onto the chain and back, and the SOL to do it with.

use selda_client::{Keypair, Pubkey, SeldaError, Signer};
use selda_protocol::Sol;
use selda_stack_tests::{Bot, Stack, eventually};
use serde_json::{Value, json};

fn blade(bot: &Bot) -> Option<&Value> {
    bot.inventory().iter().find(|piece| piece["item"] == "thorn_blade")
}

async fn await_state(stack: &Stack, state: &str) {
    let sql = "select 1 from gear where item_key = 'thorn_blade' and state = $1";
    eventually(state, async || sqlx::query(sql).bind(state).fetch_optional(&stack.db).await.unwrap()).await;
}

#[tokio::test]
async fn a_wallet_without_sol_buys_some_mints_once_and_burns_the_piece_back() {
    let mut stack = Stack::with(|config| config.economy.sol_price = "100".parse().unwrap()).await;
    let (mut bot, rpc) = (stack.player("Minter").await, stack.chain.rpc.clone());
    stack.give(&mut bot, "thorn_blade", 1).await;
    stack.give(&mut bot, "oak_timber", 1).await;
    stack.grant(&bot.address(), "12").await;
    for (item, code) in [("training_sword", "BOUND"), ("oak_timber", "NOT_ALLOWED"), ("boar_spear", "NOT_OWNED")] {
        assert_eq!(bot.refused(json!({ "type": "item:mint", "item": item })).await, code);
    }

    let buy = |key: &str, sol: &str| json!({ "type": "sol:buy", "key": key, "sol": sol });
    for (sol, code) in [("0", "BAD_AMOUNT"), ("1.1", "BUDGET_SPENT"), ("0.5", "INSUFFICIENT_BALANCE")] {
        assert_eq!(bot.refused(buy("a", sol)).await, code);
    }
    // Two equal purchases at once are two payments, and a repeated key is none.
    for key in ["a", "b", "a"] {
        bot.send(buy(key, "0.05")).await;
    }
    for key in ["a", "b"] {
        bot.find("the SOL", |it| it["type"] == "sol:result" && it["key"] == key && it["status"] == "confirmed").await;
    }
    assert_eq!((rpc.lamports(&bot.address()).await.unwrap(), &*bot.balance), (100_000_000, "2"));

    let old_id = blade(&bot).unwrap()["id"].clone();
    let request = json!({ "type": "item:mint", "item": "thorn_blade" });
    let (first, second) = (bot.ask(request.clone(), "item:voucher").await, bot.ask(request, "item:voucher").await);
    assert_eq!((&first["mint"], &blade(&bot).unwrap()["minting"]), (&second["mint"], &json!(true)));
    assert_eq!(bot.refused(json!({ "type": "shop:sell", "item": "thorn_blade" })).await, "NOT_OWNED");
    stack.chain.send_as(bot.key(), first["transaction"].as_str().unwrap()).await.unwrap();
    let cost: Sol = first["cost"].as_str().unwrap().parse().unwrap();
    assert_eq!(rpc.lamports(&bot.address()).await.unwrap(), 100_000_000 - cost.0);
    await_state(&stack, "minted").await;

    // Whoever burns it gets it, even a wallet that has yet to make a character.
    let (mint, heir): (Pubkey, _) = (first["mint"].as_str().unwrap().parse().unwrap(), stack.chain.funded("0").await);
    stack.chain.transfer(bot.key(), &mint, &heir.pubkey()).await;
    rpc.send(&[stack.chain.deployment.item_burn(&heir.pubkey(), &mint)], &heir).await.unwrap();
    await_state(&stack, "burned").await;

    sqlx::query("update deployment set cursor = null").execute(&stack.db).await.unwrap();
    stack.restart_relay(|_| {}).await;
    let heir = stack.player_with(heir, "Heir").await;
    let piece = blade(&heir).unwrap();
    assert!(
        heir.carries("thorn_blade") == 1 && piece["id"].is_string() && piece["id"] != old_id && piece["bound"] == false,
        "{piece}"
    );
    assert_eq!(stack.get("/healthz").await.1["notSigning"], Value::Null);
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn an_unused_voucher_frees_its_piece_only_once_it_cannot_mint() {
    let stack = Stack::with(|config| config.economy.voucher_lifetime = 3).await;
    let mut bot = stack.player("Ditherer").await;
    stack.give(&mut bot, "thorn_blade", 1).await;
    stack.chain.fund(&bot.address(), "0").await;
    let voucher = bot.ask(json!({ "type": "item:mint", "item": "thorn_blade" }), "item:voucher").await;
    bot.until("the piece is free", |bot| blade(bot).unwrap()["minting"] == false).await;
    assert!(stack.chain.rpc.now().await.unwrap() >= voucher["expiresAt"].as_i64().unwrap());
    let late = stack.chain.send_as(bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap_err();
    assert!(late.program_error() == Some(SeldaError::VoucherExpired) || late == selda_client::Error::Expired, "{late}");
    bot.ask(json!({ "type": "shop:sell", "item": "thorn_blade" }), "shop:sold").await;
}

#[tokio::test]
async fn a_mint_that_the_database_never_allowed_stops_the_signing_and_credits_nothing() {
    let stack = Stack::start().await;
    let thief: Keypair = stack.chain.funded("0").await;
    let mint = stack.chain.mint_without_relay(&thief, "moonlit_saber").await;
    let burn = stack.chain.rpc.send(&[stack.chain.deployment.item_burn(&thief.pubkey(), &mint)], &thief).await.unwrap();
    let passed = "select 1 from deployment where cursor = $1";
    eventually("the burn is finalized", async || {
        sqlx::query(passed).bind(burn.to_string()).fetch_optional(&stack.db).await.unwrap()
    })
    .await;
    stack.await_metric("signing", 0).await;
    assert_eq!(stack.player_with(thief, "Thief").await.carries("moonlit_saber"), 0);
}
