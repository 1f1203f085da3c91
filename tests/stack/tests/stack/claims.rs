//! Claims, from the ledger to the wallet.

use selda_client::{ClaimVoucher, Keypair, Settings, Signer};
use selda_protocol::Sol;
use selda_stack_tests::{Bot, Stack, TestChain, eventually, units};
use serde_json::{Value, json};

async fn player_with(stack: &Stack, name: &str, balance: &str) -> Bot {
    let mut bot = stack.player(name).await;
    stack.grant(&bot.address(), balance).await;
    bot.await_balance(balance).await;
    bot
}

fn claim(key: &str, amount: &str) -> Value {
    json!({ "type": "claim", "key": key, "amount": amount })
}

async fn await_reason(bot: &mut Bot, word: &str) {
    bot.find(word, |it| {
        it["type"] == "claim:result" && it["reason"].as_str().is_some_and(|reason| reason.contains(word))
    })
    .await;
}

#[tokio::test]
async fn a_claim_arrives_in_full_without_sol_and_its_key_never_pays_again() {
    let stack = Stack::start().await;
    let mut bot = player_with(&stack, "Claimer", "100").await;
    for (amount, code) in [
        ("0", "BAD_AMOUNT"),
        ("0.999999", "BAD_AMOUNT"),
        ("-1", "BAD_MESSAGE"),
        ("1.0000001", "BAD_MESSAGE"),
        ("1,5", "BAD_MESSAGE"),
        ("100.000001", "INSUFFICIENT_BALANCE"),
        ("18446744073709.551615", "INSUFFICIENT_BALANCE"),
        ("99999999999999999999", "BAD_MESSAGE"),
    ] {
        assert_eq!(bot.refused(claim("k", amount)).await, code, "{amount}");
    }
    assert_eq!(
        bot.claim("k", " 12.5 ").await,
        json!({ "type": "claim:result", "key": "k", "status": "pending", "amount": "12.5", "fee": "0" })
    );
    let confirmed = bot.await_claim("k", "confirmed").await;
    assert_eq!(stack.chain.selda(&bot.address()).await, "12.5");
    assert_eq!(stack.chain.rpc.lamports(&bot.address()).await.unwrap(), 0);
    for amount in ["12.5", "50"] {
        assert_eq!(bot.claim("k", amount).await, confirmed);
    }

    // A key is one wallet's own.
    let mut other = player_with(&stack, "Other", "3").await;
    other.claim("k", "3").await;
    other.await_claim("k", "confirmed").await;

    let recorded = "select amount_selda::text from treasury_events where event_type = 'payout' and signature = $1";
    let recorded = eventually("the payout is finalized", async || {
        sqlx::query_scalar::<_, String>(recorded)
            .bind(confirmed["signature"].as_str())
            .fetch_optional(&stack.db)
            .await
            .unwrap()
    });
    assert_eq!((&*recorded.await, &*bot.balance), ("12.5", "87.5"));
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn racing_claims_never_overdraw_and_ten_fit_in_an_hour() {
    let stack = Stack::start().await;
    let (mut racer, mut steady) = (player_with(&stack, "Racer", "10").await, player_with(&stack, "Steady", "20").await);
    for key in 0..11 {
        racer.send(claim(&key.to_string(), "3")).await;
        steady.send(claim(&key.to_string(), "1")).await;
    }
    for (bot, last, refusals, code, paid) in
        [(&mut racer, "2", 8, "INSUFFICIENT_BALANCE", "9"), (&mut steady, "9", 1, "RATE_LIMITED", "10")]
    {
        bot.await_claim(last, "confirmed").await;
        bot.settle().await;
        assert_eq!(bot.heard.iter().filter(|message| message["error"] == code).count(), refusals);
        assert_eq!(stack.chain.selda(&bot.address()).await, paid);
    }
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_player_can_send_the_voucher_and_must_once_the_relays_budget_is_spent() {
    let mut stack = Stack::start().await;
    let mut bot = player_with(&stack, "Sender", "30").await;
    stack.chain.fund(&bot.address(), "0").await;
    let own = |key| json!({ "type": "claim", "key": key, "amount": "5", "delivery": "player" });
    let older = bot.ask(own("older"), "claim:result").await;
    let newer = bot.ask(own("newer"), "claim:result").await;
    assert_eq!((&older["status"], &*stack.chain.selda(&bot.address()).await), (&json!("voucher"), "0"));
    stack.assert_audit_passes().await;

    // The newer voucher pays for both, and the older then pays nothing.
    let signature = stack.chain.send_as(bot.key(), newer["transaction"].as_str().unwrap()).await.unwrap();
    for key in ["older", "newer"] {
        assert_eq!(bot.await_claim(key, "confirmed").await["signature"], signature.to_string());
    }
    stack.chain.send_as(bot.key(), older["transaction"].as_str().unwrap()).await.unwrap();
    assert_eq!(stack.chain.selda(&bot.address()).await, "10");

    stack.restart_relay(|config| config.economy.delivery_per_day = Sol(1)).await;
    let mut bot = Bot::signed_in(stack.port, bot.key()).await;
    bot.claim("late", "7").await;
    assert!(bot.await_claim("late", "voucher").await["reason"].as_str().unwrap().contains("budget"));
    let renewed = bot.claim("late", "7").await;
    stack.chain.send_as(bot.key(), renewed["transaction"].as_str().unwrap()).await.unwrap();
    bot.await_claim("late", "confirmed").await;
    assert_eq!(stack.chain.selda(&bot.address()).await, "17");
}

#[tokio::test]
async fn advanced_rent_is_charged_in_selda_each_time_and_given_back_if_unused() {
    let priced = |config: &mut selda_relay::Config| config.economy.sol_price = "1000".parse().unwrap();
    let mut stack = Stack::with(priced).await;
    let mut bot = player_with(&stack, "Renter", "50").await;
    let (rpc, wallet) = (stack.chain.rpc.clone(), bot.address());
    let fee = bot.ask(json!({ "type": "claim:terms" }), "claim:terms").await["fee"].take();
    assert_eq!(bot.refused(claim("small", "2")).await, "BAD_AMOUNT");
    assert_eq!(bot.claim("first", "10").await["fee"], fee);
    bot.await_claim("first", "confirmed").await;
    let (purse, record) = (stack.chain.deployment.purse(&wallet), rpc.addresses().claim_record(&wallet));
    let rent = rpc.lamports(&purse).await.unwrap() + rpc.lamports(&record).await.unwrap();
    // At 1,000 SELDA to the SOL, a lamport costs one unit.
    assert_eq!(units(fee.as_str().unwrap()), rent);
    assert_eq!(units(&stack.chain.selda(&wallet).await), units("10") - rent);
    assert_eq!(bot.claim("second", "1").await["fee"], "0");
    bot.await_claim("second", "confirmed").await;

    // Closing the account to keep its rent does not get the next one free.
    stack.chain.fund(&wallet, "0").await;
    let close =
        anchor_spl::token::spl_token::instruction::close_account(&selda_client::TOKEN, &purse, &wallet, &wallet, &[])
            .unwrap();
    rpc.send(&[stack.chain.deployment.deposit(&wallet, units("11") - rent), close], bot.key()).await.unwrap();
    assert_eq!(units(bot.claim("third", "5").await["fee"].as_str().unwrap()), rpc.rent(165).await.unwrap());
    bot.await_claim("third", "confirmed").await;

    stack
        .restart_relay(|config| {
            priced(config);
            config.economy.delivery_per_day = Sol(1);
        })
        .await;
    let mut late = player_with(&stack, "Late", "10").await;
    late.claim("only", "10").await;
    late.await_claim("only", "voucher").await;
    late.await_balance(fee.as_str().unwrap()).await;
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_claim_waits_out_a_pause_and_comes_in_parts_past_the_allowance() {
    let stack = Stack::start().await;
    let mut bot = player_with(&stack, "Patient", "361500").await;
    let TestChain { rpc, deployment, keys, .. } = &stack.chain;
    let admin = keys.admin.pubkey();
    // It refills by 100 a second.
    let tight = Settings { payout_limit: units("360000"), ..Settings::localnet() };
    rpc.send(&[deployment.settings_update(&admin, tight), deployment.pause_set(&admin, true)], &keys.admin)
        .await
        .unwrap();
    bot.claim("large", "361500").await;
    await_reason(&mut bot, "paused").await;
    rpc.send(&[deployment.pause_set(&admin, false)], &keys.admin).await.unwrap();
    await_reason(&mut bot, "in parts").await;
    stack.assert_audit_passes().await;
    bot.await_claim("large", "confirmed").await;
    assert_eq!(stack.chain.selda(&bot.address()).await, "361500");
    let parts = "select amount_selda::text from treasury_events order by created_at";
    let parts = eventually("both parts are recorded", async || {
        Some(sqlx::query_scalar::<_, String>(parts).fetch_all(&stack.db).await.unwrap()).filter(|parts| parts.len() > 1)
    });
    assert_eq!(parts.await, ["360000", "1500"]);
}

async fn assert_halted(stack: &Stack, wallet: &Keypair, cause: &str) {
    eventually("signing stops", async || {
        stack.get("/healthz").await.1["notSigning"].as_str()?.contains(cause).then_some(())
    })
    .await;
    let mut bot = Bot::signed_in(stack.port, wallet).await;
    let balance = bot.balance.clone();
    let refusal = bot.try_ask(claim("while halted", "1"), "claim:result").await;
    assert!(refusal["error"] == "UNAVAILABLE" && refusal["message"].as_str().unwrap().contains(cause), "{refusal}");
    assert_eq!(bot.balance, balance);
}

#[tokio::test]
async fn a_database_restored_from_an_older_backup_signs_nothing() {
    let mut stack = Stack::start().await;
    let bot = player_with(&stack, "Restored", "20").await;
    stack.stop_relay().await;
    stack.db.close().await;
    let database = |name| format!("{}/{name}", stack.postgres.url().rsplit_once('/').unwrap().0);
    let (backup, server) = (database("backup"), sqlx::PgPool::connect(&database("postgres")).await.unwrap());
    sqlx::raw_sql("create database backup template selda").execute(&server).await.unwrap();

    stack.restart_relay(|_| {}).await;
    let mut claimer = Bot::signed_in(stack.port, bot.key()).await;
    claimer.claim("after the backup", "15").await;
    claimer.await_claim("after the backup", "confirmed").await;

    stack.db = sqlx::PgPool::connect(&backup).await.unwrap();
    for _ in 0..2 {
        stack.restart_relay(|config| config.database_url = backup.clone()).await;
        assert_halted(&stack, bot.key(), "the chain has paid").await;
    }
    assert!(!stack.audit().await.ok);
    stack.player("Still playing").await.travel("greenwood").await;
}

#[tokio::test]
async fn another_chain_a_rotated_key_or_a_stolen_one_stops_the_signing() {
    let (mut stack, elsewhere) = tokio::join!(Stack::start(), TestChain::start());
    let bot = player_with(&stack, "Wary", "20").await;
    stack
        .restart_relay(|config| {
            (config.rpc_url, config.signer) = (elsewhere.url().into(), elsewhere.keys.relay.clone())
        })
        .await;
    assert_halted(&stack, bot.key(), "another deployment").await;

    let (admin, new_key) =
        (stack.chain.keys.admin.insecure_clone(), std::sync::Arc::new(stack.chain.funded("0").await));
    stack.restart_relay(|_| {}).await;
    stack
        .chain
        .rpc
        .send(&[stack.chain.deployment.relay_rotate(&admin.pubkey(), &new_key.pubkey())], &admin)
        .await
        .unwrap();
    assert_halted(&stack, bot.key(), "this relay's key").await;

    stack.restart_relay(|config| config.signer = new_key.clone()).await;
    let mut claimer = Bot::signed_in(stack.port, bot.key()).await;
    claimer.claim("with the new key", "2").await;
    claimer.await_claim("with the new key", "confirmed").await;
    claimer.ask(json!({ "type": "auth:logout" }), "closed").await;

    let stolen = ClaimVoucher { wallet: admin.pubkey(), total: 1, expires_at: i64::MAX };
    stack
        .chain
        .rpc
        .send(&stolen.instructions(&stack.chain.deployment, &new_key, &admin.pubkey()), &admin)
        .await
        .unwrap();
    assert_halted(&stack, bot.key(), "the chain has paid").await;
}
