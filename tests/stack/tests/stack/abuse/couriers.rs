//! Couriers that overlap, and a database that has forgotten a payment: nothing is paid or charged twice.

use selda_client::Signer;
use selda_protocol::Selda;
use selda_stack_tests::{Bot, Fault, Proxy, Stack, eventually, units};
use serde_json::json;
use tokio_util::sync::CancellationToken;

use super::{COUNTED, await_sol, buy_sol, granted, make_due, number};

const SIMULATE: &str = "simulateTransaction";

/// At 1,000 SELDA to the SOL, a lamport costs one unit.
async fn behind_a_proxy() -> (Stack, Proxy) {
    let mut stack = Stack::start().await;
    let proxy = Proxy::before(stack.chain.url()).await;
    let url = proxy.url.clone();
    stack.restart_relay(|config| (config.rpc_url, config.economy.sol_price) = (url, Selda::whole(1000))).await;
    (stack, proxy)
}

#[tokio::test]
async fn a_courier_that_stalls_beside_another_pays_and_charges_nothing_more() {
    let (stack, proxy) = behind_a_proxy().await;
    let (rpc, sponsor) = (&stack.chain.rpc, stack.chain.keys.relay.pubkey());
    let before = rpc.lamports(&sponsor).await.unwrap();
    for (buys, wakes_late) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut bot = granted(&stack, &format!("{buys} {wakes_late}"), "100").await;
        // Each stalls once it has read the database and the chain, and before it has changed either.
        let gates = [CancellationToken::new(), CancellationToken::new()];
        let mut unused = gates.clone().into_iter();
        proxy.rule(move |call| match call.method == SIMULATE {
            true => unused.next().map_or(Fault::None, Fault::Gated),
            false => Fault::None,
        });
        bot.send(if buys { buy_sol("k", "0.01") } else { json!({ "type": "claim", "key": "k", "amount": "10" }) })
            .await;
        proxy.await_calls(SIMULATE, 1).await;
        make_due(&stack).await;
        let wake = async {
            proxy.await_calls(SIMULATE, 2).await;
            gates.iter().take(if wakes_late { 1 } else { 2 }).for_each(CancellationToken::cancel);
            bot.find("its confirmation", |it| it["key"] == "k" && it["status"] == "confirmed").await;
            gates[1].cancel();
        };
        tokio::join!(stack.relay().pay_out(), wake).0.unwrap();

        let wallet = bot.address();
        let mut rent = 0;
        for account in [stack.chain.deployment.purse(&wallet), rpc.addresses().claim_record(&wallet)] {
            rent += rpc.lamports(&account).await.unwrap();
        }
        let got = units(&stack.chain.selda(&wallet).await) + rpc.lamports(&wallet).await.unwrap();
        let report = stack.audit().await;
        let balance = report.wallets.iter().find(|it| it.wallet == wallet.to_string()).unwrap().balance;
        assert_eq!((got + rent, balance, report.ok), (units("10"), Selda::whole(90), true), "{buys} {wakes_late}");
    }
    assert_eq!(before - rpc.lamports(&sponsor).await.unwrap(), number(&stack, COUNTED).await);
}

#[tokio::test]
async fn sol_that_was_paid_after_the_backup_is_not_paid_again() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Buyer").await;
    bot.send(buy_sol("k", "0.01")).await;
    let paid = await_sol(&mut bot, "k").await;
    // The row as a backup has it from before the transfer, and then from before the purchase.
    let pending =
        "update sol_purchases set confirmed = false, transaction = null, last_valid_height = null, signature = null";
    for restore in [pending, "delete from sol_purchases"] {
        bot.settle().await;
        bot.heard.clear();
        sqlx::query(restore).execute(&stack.db).await.unwrap();
        bot.send(buy_sol("k", "0.01")).await;
        assert_eq!(await_sol(&mut bot, "k").await, paid);
        assert_eq!(stack.chain.rpc.lamports(&bot.address()).await.unwrap(), 10_000_000);
    }
}

async fn close_purse(stack: &Stack, bot: &Bot) {
    let (wallet, selda) = (bot.address(), &stack.chain.deployment);
    let (purse, held) = (selda.purse(&wallet), units(&stack.chain.selda(&wallet).await));
    let close =
        anchor_spl::token::spl_token::instruction::close_account(&selda_client::TOKEN, &purse, &wallet, &wallet, &[]);
    stack.chain.rpc.send(&[selda.deposit(&wallet, held), close.unwrap()], bot.key()).await.unwrap();
}

#[tokio::test]
async fn closing_the_token_account_while_a_claim_is_in_flight_gets_no_free_rent() {
    let (stack, proxy) = behind_a_proxy().await;
    let (rpc, sponsor) = (&stack.chain.rpc, stack.chain.keys.relay.pubkey());
    let (mut bot, before) = (granted(&stack, "Closer", "100").await, rpc.lamports(&sponsor).await.unwrap());
    stack.chain.fund(&bot.address(), "0").await;
    let first = units(bot.claim("first", "10").await["fee"].as_str().unwrap());
    bot.await_claim("first", "confirmed").await;

    proxy.rule(|call| if call.method == "sendTransaction" { Fault::Dropped } else { Fault::None });
    assert_eq!(bot.claim("second", "10").await["fee"], "0");
    proxy.await_calls("sendTransaction", 1).await;
    close_purse(&stack, &bot).await;
    proxy.mend();
    eventually("the claim is delivered anew", async || {
        make_due(&stack).await;
        (number(&stack, "select count(*) from claims where status = 'confirmed'").await == 2).then_some(())
    })
    .await;

    let sql =
        "select sum(case kind when 'rent' then amount else -amount end)::int8 from ledger where kind like 'rent%'";
    assert_eq!(number(&stack, sql).await, first + rpc.rent(165).await.unwrap());
    assert!(before - rpc.lamports(&sponsor).await.unwrap() <= number(&stack, COUNTED).await);
    stack.assert_audit_passes().await;
}
