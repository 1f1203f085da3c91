//! Following the chain through an RPC that fails, lags and forks.

use std::time::Duration;

use anchor_lang::prelude::pubkey;
use base64::prelude::*;
use futures_util::future::join_all;
use rand::{Rng, SeedableRng};
use selda_client::{
    AccountMeta, BidTarget, DEED_KIND, Instruction, Keypair, NO_EXPIRY, Prepared, Pubkey, Signature, Signer,
    Transaction,
};
use selda_stack_tests::{Bot, Call, Fault, Stack, TestChain, eventually, units};
use serde_json::{Value, json};
use solana_message::{AddressLookupTableAccount, VersionedMessage, v0};
use solana_transaction::versioned::VersionedTransaction;

use super::{assert_has, behind_proxy, restart, text};

fn bid(chain: &TestChain, bidder: &Keypair, id: u64) -> Instruction {
    let target = BidTarget::Kind { kind: DEED_KIND, min_rarity: 0, quantity: 1 };
    chain.deployment.bid_create(&bidder.pubkey(), id, target, id, NO_EXPIRY)
}

async fn deposit(chain: &TestChain, wallet: &Keypair, amount: &str) -> Signature {
    chain.act(wallet, |selda, me| selda.deposit(me, units(amount))).await
}

async fn balance(stack: &Stack, wallet: &Keypair) -> String {
    let mut bot = Bot::signed_in(stack.port, wallet).await;
    bot.ask(json!({ "type": "auth:logout" }), "closed").await;
    bot.balance
}

/// Answers `getSignaturesForAddress` from a history, newest first.
fn page(history: &[Value], call: &Call) -> Fault {
    let options = &call.params[1];
    let start = history.iter().position(|entry| entry["signature"] == options["before"]).map_or(0, |place| place + 1);
    let page = history[start..].iter().take_while(|entry| entry["signature"] != options["until"]);
    let page: Value = page.take(options["limit"].as_u64().unwrap() as usize).cloned().collect();
    Fault::edit(|result| *result = page)
}

#[tokio::test]
async fn after_downtime_it_catches_up_from_its_cursor_over_pages_of_failures_and_a_bad_line() {
    let (mut stack, proxy) = behind_proxy().await;
    let (mut seller, buyer) = (stack.player("Seller").await, stack.chain.funded("100").await);
    let mint = stack.mint(&mut seller, "thorn_blade").await;
    let listing = text(&stack.chain.list(seller.key(), &mint, "40").await);
    stack.await_finality().await;
    stack.stop_relay().await;

    let chain = &stack.chain;
    chain.buy(&buyer, &seller.address(), &mint).await;
    join_all((0..22).map(async |group| {
        let bids = [1, 2, 3, 4, 5].map(|id| bid(chain, &buyer, group * 5 + id));
        chain.rpc.send(&bids, &buyer).await.unwrap()
    }))
    .await;
    // Its first instruction emits an event, and its second fails.
    let me = &buyer.pubkey();
    let doomed = [units("7"), u64::MAX].map(|amount| chain.deployment.deposit(me, amount));
    let (blockhash, last_valid_height) = chain.rpc.blockhash().await.unwrap();
    let transaction = Transaction::new_signed_with_payer(&doomed, Some(me), &[&buyer], blockhash);
    let doomed = Prepared { signature: transaction.signatures[0], transaction, last_valid_height };
    assert!(matches!(chain.rpc.deliver(&doomed).await, Err(selda_client::Error::Refused(_))));
    let last = text(&deposit(chain, &buyer, "5").await);
    let mut history = eventually("all of it is final", async || {
        let program = json!([text(&chain.deployment.addresses.program), { "commitment": "confirmed" }]);
        let history: Vec<Value> = chain.rpc.call("getSignaturesForAddress", program).await.unwrap();
        (history[0]["signature"] == last && history[0]["confirmationStatus"] == "finalized").then_some(history)
    })
    .await;

    // Others' failed transactions put the trades three pages back. One call in four fails, and the logs are cut.
    let failure = history[1].clone();
    assert_eq!((&failure["signature"], failure["err"].is_null()), (&text(&doomed.signature), false));
    let copy = |_| {
        let mut copy = failure.clone();
        copy["signature"] = text(&Signature::from(rand::random::<[u8; 64]>()));
        copy
    };
    history.splice(1..1, (0..2_100).map(copy));
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(3);
    proxy.rule(move |call| match (dice.random_range(0..20), &*call.method) {
        (0, _) => Fault::Dropped,
        (1, _) => Fault::AnswerLost,
        (2, _) => Fault::Truncated,
        (3, _) => Fault::Busy(1),
        (_, "getSignaturesForAddress") => page(&history, call),
        (4, _) => Fault::Delayed(Duration::from_millis(700)),
        (_, "getTransaction") => Fault::edit(|result| result["meta"]["logMessages"] = json!(["Log truncated"])),
        _ => Fault::None,
    });
    restart(&mut stack, &proxy).await;
    stack.await_rows("bids?limit=200", 110).await;
    assert_has(&stack.await_rows("sales", 1).await[0], json!({ "mint": text(&mint), "price": "40" }));
    stack.await_rows("listings", 0).await;
    let mut bot = stack.player_with(buyer, "Trader").await;
    bot.wear(&mint).await;
    bot.await_balance("5").await;
    assert!(proxy.calls("getTransaction").iter().all(|call| call.params[0] != listing));
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_transaction_that_cannot_be_read_holds_up_no_other_and_is_credited_once_it_can() {
    let (mut stack, proxy) = behind_proxy().await;
    let wallet = stack.chain.funded("100").await;
    let hidden = [stack.chain.deployment.deposit(&wallet.pubkey(), units("30"))];
    let hidden = stack.chain.rpc.prepare(&hidden, &wallet, &[]).await.unwrap();
    let signature = text(&hidden.signature);
    proxy.rule(move |call| {
        let is_hidden = call.method == "getTransaction" && call.params[0] == signature;
        if is_hidden { Fault::edit(|result| *result = Value::Null) } else { Fault::None }
    });
    stack.chain.rpc.deliver(&hidden).await.unwrap();
    deposit(&stack.chain, &wallet, "5").await;
    stack.await_finality().await;
    assert_eq!(balance(&stack, &wallet).await, "5");

    stack.stop_relay().await;
    proxy.mend();
    restart(&mut stack, &proxy).await;
    Bot::signed_in(stack.port, &wallet).await.await_balance("35").await;
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn what_is_merely_confirmed_is_shown_and_not_credited_and_a_fork_takes_it_back() {
    let (stack, proxy) = behind_proxy().await;
    let (chain, mut bot) = (&stack.chain, stack.player("Forked").await);
    let mint = stack.mint(&mut bot, "thorn_blade").await;
    chain.fund(&bot.address(), "100").await;
    chain.list(bot.key(), &mint, "40").await;
    stack.await_finality().await;

    let list_as = |change: fn(&mut Vec<Value>)| {
        proxy.rule(move |call| match &*call.method {
            "getSignaturesForAddress" => Fault::edit(move |result| change(result.as_array_mut().unwrap())),
            _ => Fault::None,
        })
    };
    list_as(|listed| listed.iter_mut().for_each(|entry| entry["confirmationStatus"] = json!("confirmed")));
    let me = &bot.address();
    let both = [chain.deployment.listing_buy(me, me, &mint, u64::MAX), chain.deployment.deposit(me, units("5"))];
    let signature = chain.rpc.send(&both, bot.key()).await.unwrap();
    bot.await_event("sold", Some(&mint)).await;
    let is_final = async || chain.rpc.signatures_after(None).await.unwrap().pop().filter(|newest| newest.finalized);
    eventually("it is final", is_final).await;
    proxy.await_calls("getSignaturesForAddress", proxy.calls("getSignaturesForAddress").len() + 2).await;
    bot.settle().await;
    assert_eq!((&*bot.balance, stack.await_rows("sales", 1).await.len()), ("0", 1));

    list_as(Vec::clear);
    assert_eq!(bot.await_event("retracted", Some(&mint)).await["signature"], text(&signature));
    assert_eq!(stack.market("sales").await["sales"], json!([]));

    proxy.mend();
    bot.await_event("sold", Some(&mint)).await;
    bot.await_balance("5").await;
    stack.await_rows("sales", 1).await;
}

const LOOKUP_TABLES: Pubkey = pubkey!("AddressLookupTab1e1111111111111111111111111");

async fn lookup_table(chain: &TestChain, owner: &Keypair, addresses: Vec<Pubkey>) -> AddressLookupTableAccount {
    const CREATE: u32 = 0;
    const EXTEND: u32 = 2;
    let (me, slot) =
        (owner.pubkey(), chain.rpc.call::<u64>("getSlot", json!([{ "commitment": "finalized" }])).await.unwrap());
    let (key, bump) = Pubkey::find_program_address(&[me.as_ref(), &slot.to_le_bytes()], &LOOKUP_TABLES);
    let system = AccountMeta::new_readonly(anchor_lang::system_program::ID, false);
    let accounts = vec![AccountMeta::new(key, false), AccountMeta::new(me, true), AccountMeta::new(me, true), system];
    let keys: Vec<[u8; 32]> = addresses.iter().map(Pubkey::to_bytes).collect();
    let instructions = [bincode::serialize(&(CREATE, slot, bump)), bincode::serialize(&(EXTEND, keys))]
        .map(|data| Instruction { program_id: LOOKUP_TABLES, accounts: accounts.clone(), data: data.unwrap() });
    chain.rpc.send(&instructions, owner).await.unwrap();
    AddressLookupTableAccount { key, addresses }
}

#[tokio::test]
async fn an_order_through_a_lookup_table_or_another_program_is_indexed() {
    let (stack, proxy) = behind_proxy().await;
    let (chain, wallet) = (&stack.chain, stack.chain.funded("1").await);
    let order = bid(chain, &wallet, 1);
    let table = lookup_table(chain, &wallet, order.accounts[1..].iter().map(|meta| meta.pubkey).collect()).await;
    let message =
        v0::Message::try_compile(&wallet.pubkey(), &[order], &[table], chain.rpc.blockhash().await.unwrap().0);
    let message = message.unwrap();
    assert!(!message.account_keys.contains(&chain.deployment.addresses.event_authority));
    let transaction = VersionedTransaction::try_new(VersionedMessage::V0(message), &[&wallet]).unwrap();
    let encoded =
        BASE64_STANDARD.encode([&[1], transaction.signatures[0].as_ref(), &transaction.message.serialize()].concat());
    let send =
        async || chain.rpc.call::<Value>("sendTransaction", json!([encoded, { "encoding": "base64" }])).await.ok();
    eventually("the table can be used", send).await;
    assert_eq!(stack.await_rows("bids", 1).await[0]["price"], "0.000001");

    // The localnet has no program that calls ours, so the proxy tells of a direct call as a node would of such a one.
    let wrap = |result: &mut Value| {
        let Some(message) = result.pointer_mut("/transaction/message") else { return };
        let keys = message["accountKeys"].as_array_mut().unwrap();
        let caller = keys.len();
        keys.push(text(&Keypair::new().pubkey()));
        let outer = message["instructions"].as_array_mut().unwrap().last_mut().unwrap();
        let ours = outer.clone();
        (outer["programIdIndex"], outer["data"]) = (json!(caller), json!(""));
        let calls = result["meta"]["innerInstructions"][0]["instructions"].as_array_mut().unwrap();
        calls.insert(0, ours);
        for call in calls {
            call["stackHeight"] = json!(call["stackHeight"].as_u64().unwrap_or(1) + 1);
        }
    };
    proxy.rule(move |call| if call.method == "getTransaction" { Fault::edit(wrap) } else { Fault::None });
    chain.rpc.send(&[bid(chain, &wallet, 2)], &wallet).await.unwrap();
    assert_eq!(stack.await_rows("bids", 2).await[0]["price"], "0.000002");
}
