//! The relay's SOL leaves only within its budgets, however many wallets and relays draw on them.

use base64::{Engine, prelude::BASE64_STANDARD};
use futures_util::future::join_all;
use selda_cli::dev::Valkey;
use selda_client::{Keypair, MINT_UNITS, Signer, Transaction, compute_budget};
use selda_protocol::Sol;
use selda_relay::Config;
use selda_stack_tests::{Bot, Fault, Proxy, Stack, eventually};
use serde_json::json;

use super::{COUNTED, await_sol, buy_sol, granted, make_due, number};

const DELIVERY: u64 = 10_000_000;
const SALES: u64 = 30_000_000;

fn thrifty(config: &mut Config) {
    let it = &mut config.economy;
    (it.delivery_per_day, it.sol_sales_per_day, it.sol_per_wallet_per_day) =
        (Sol(DELIVERY), Sol(SALES), Sol(SALES / 3));
    (it.claims_per_hour, it.priority_fee) = (1, 50_000);
}

/// Budgets renew at midnight, so a test that counts on one day must not straddle it.
async fn clear_of_midnight() {
    let left = 86_400 - chrono::Utc::now().timestamp().unsigned_abs() % 86_400;
    if left < 120 {
        tokio::time::sleep(std::time::Duration::from_secs(left + 1)).await;
    }
}

#[tokio::test]
async fn two_relays_share_the_days_budgets_and_each_wallets_limits() {
    clear_of_midnight().await;
    let dir = tempfile::tempdir().unwrap();
    let valkey = Valkey::start(dir.path()).await.unwrap();
    let node = |config: &mut Config| {
        thrifty(config);
        config.valkey_url = Some(valkey.url());
    };
    let stack = Stack::with(node).await;
    let (other, other_port) = stack.another_relay(node).await;
    let (ports, sponsor) = ([stack.port, other_port], stack.chain.keys.relay.pubkey());
    let before = stack.chain.rpc.lamports(&sponsor).await.unwrap();
    let wallets: Vec<Keypair> = (0..8).map(|_| Keypair::new()).collect();
    let sold = join_all(wallets.iter().zip(ports.into_iter().cycle()).map(async |(wallet, port)| {
        stack.grant(&wallet.pubkey(), "10").await;
        let mut bot = Bot::signed_in(port, wallet).await;
        let answer = bot.try_ask(buy_sol("k", "0.01"), "sol:result").await;
        bot.claim("k", "5").await;
        assert!(answer["type"] == "sol:result" || answer["error"] == "BUDGET_SPENT", "{answer}");
        (answer["type"] == "sol:result").then(|| bot.welcome["resumeToken"].take())
    }))
    .await;
    assert_eq!(sold.iter().flatten().count(), 3);
    let open = "select (select count(*) from claims where status = 'pending') + count(*) from sol_purchases where not confirmed";
    eventually("all is delivered or handed over", async || (number(&stack, open).await == 0).then_some(())).await;

    let spent = before - stack.chain.rpc.lamports(&sponsor).await.unwrap();
    let delivery = number(&stack, "select lamports from sponsor_days where purpose = 'delivery'").await;
    let handed_over = number(&stack, "select count(*) from claims where status = 'voucher'").await;
    assert!(SALES < spent && spent <= number(&stack, COUNTED).await, "{spent}");
    assert!(delivery <= DELIVERY && (1..8).contains(&handed_over), "{delivery}, {handed_over}");

    // On a new socket of the other relay, a buyer's limits are as they left them.
    let buyer = sold.iter().position(Option::is_some).unwrap();
    let mut bot = Bot::connect(ports[(buyer + 1) % 2]).await;
    bot.ask(json!({ "type": "auth:resume", "resumeToken": sold[buyer] }), "auth:success").await;
    bot.send(json!({ "type": "claim", "key": "again", "amount": "1" })).await;
    assert_eq!(bot.expect("error").await["error"], "RATE_LIMITED");
    let refusal = bot.try_ask(buy_sol("again", "0.002"), "error").await;
    assert!(refusal["message"].as_str().unwrap().contains("0 SOL more today"), "{refusal}");
    stack.assert_audit_passes().await;
    other.stop().await;
}

#[tokio::test]
async fn transactions_that_keep_failing_on_chain_stop_at_the_budget_for_fees() {
    clear_of_midnight().await;
    let mut stack = Stack::start().await;
    let (proxy, wallet) = (Proxy::before(stack.chain.url()).await, stack.chain.funded("1").await);
    stack.grant(&wallet.pubkey(), "10").await;
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    bot.claim("opens its accounts", "1").await;
    bot.await_claim("opens its accounts", "confirmed").await;

    // Room for three deliveries more, and for four tries at one sale.
    let budget = number(&stack, COUNTED).await + 35_000;
    stack
        .restart_relay(|config| {
            config.rpc_url.clone_from(&proxy.url);
            (config.economy.delivery_per_day, config.economy.sol_sales_per_day) = (Sol(budget), Sol(2_000_000));
        })
        .await;
    let failed = json!([{ "slot": 1, "err": { "InstructionError": [0, "InvalidArgument"] }, "confirmationStatus": "finalized" }]);
    let fault = move |call: &selda_stack_tests::Call| match (&*call.method, failed.clone()) {
        ("sendTransaction", _) => Fault::Dropped,
        ("getSignatureStatuses", failed) => Fault::edit(move |answer| answer["value"] = failed),
        _ => Fault::None,
    };
    proxy.rule(fault);
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    bot.ask(buy_sol("k", "0.002"), "sol:result").await;
    bot.claim("k", "1").await;
    let fees = "select coalesce(sum(lamports), 0)::int8 from sponsor_days where purpose = 'sales fees'";
    eventually("both budgets are spent", async || {
        make_due(&stack).await;
        stack.relay().pay_out().await.unwrap();
        let handed_over = number(&stack, "select count(*) from claims where status = 'voucher'").await;
        ((handed_over, number(&stack, fees).await) == (1, 20_000)).then_some(())
    })
    .await;
    make_due(&stack).await;
    stack.relay().pay_out().await.unwrap();
    let sent = proxy.calls("sendTransaction").into_iter().map(|call| call.params[0].to_string());
    assert!(sent.collect::<std::collections::HashSet<_>>().len() <= 3 + 4);
    assert_eq!(number(&stack, COUNTED).await, budget - 5_000 + 2_000_000 + 20_000);

    // The SOL is still owed, and goes out under the next day's budget.
    proxy.mend();
    sqlx::query("update sponsor_days set day = day - 1").execute(&stack.db).await.unwrap();
    await_sol(&mut bot, "k").await;
}

#[tokio::test]
async fn a_mint_voucher_carries_the_priority_fee_and_its_cost_covers_it() {
    let stack = Stack::with(thrifty).await;
    let mut bot = granted(&stack, "Minter", "1").await;
    stack.give(&mut bot, "thorn_blade", 1).await;
    stack.chain.fund(&bot.address(), "0").await;
    let voucher = bot.ask(json!({ "type": "item:mint", "item": "thorn_blade" }), "item:voucher").await;
    let encoded = voucher["transaction"].as_str().unwrap();
    let transaction: Transaction = bincode::deserialize(&BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
    assert_eq!(transaction.message.instructions[1].data, compute_budget(MINT_UNITS, 50_000)[1].data);

    let before = stack.chain.rpc.lamports(&bot.address()).await.unwrap();
    stack.chain.send_as(bot.key(), encoded).await.unwrap();
    let paid = Sol(before - stack.chain.rpc.lamports(&bot.address()).await.unwrap());
    assert_eq!(voucher["cost"], paid.to_string());
}
