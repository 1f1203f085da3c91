//! What the relay sends, and what it tells players, through an RPC that fails.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use selda_protocol::Sol;
use selda_stack_tests::{Bot, Call, Fault, Proxy, eventually};
use serde_json::{Value, json};

use super::{behind_proxy, restart};

/// Asks for 0.05 SOL, or asks again, and waits for a status.
async fn buy_sol(bot: &mut Bot, key: &str, status: &str) -> Value {
    bot.send(json!({ "type": "sol:buy", "key": key, "sol": "0.05" })).await;
    bot.find("the SOL", |it| it["type"] == "sol:result" && it["key"] == key && it["status"] == status).await
}

fn transactions(sends: &[Call]) -> HashSet<&str> {
    sends.iter().map(|call| call.params[0].as_str().unwrap()).collect()
}

#[tokio::test]
async fn a_send_without_an_answer_is_paid_once_whether_or_not_it_landed() {
    let (mut stack, proxy) = behind_proxy().await;
    let (mut bot, rpc) = (stack.player("Buyer").await, stack.chain.rpc.clone());
    let wallet = bot.key().insecure_clone();
    let me = bot.address();
    stack.grant(&me, "9").await;

    // Both land, and the relay stops without having heard of it.
    proxy.rule(|call| match &*call.method {
        "sendTransaction" => Fault::AnswerLost,
        "getSignatureStatuses" => Fault::Truncated,
        "getSignaturesForAddress" if call.params[0] == selda_client::PROGRAM_ID.to_string() => Fault::Truncated,
        _ => Fault::None,
    });
    bot.claim("claim", "9").await;
    let mut other = stack.player("Other").await;
    buy_sol(&mut other, "landed", "pending").await;
    let have_landed = async || stack.chain.selda(&me).await == "9" && rpc.lamports(&other.address()).await.unwrap() > 0;
    eventually("both have landed", async || have_landed().await.then_some(())).await;
    stack.stop_relay().await;
    proxy.mend();
    restart(&mut stack, &proxy).await;
    let mut other = Bot::signed_in(stack.port, other.key()).await;
    buy_sol(&mut other, "landed", "confirmed").await;
    let mut bot = Bot::signed_in(stack.port, &wallet).await;
    bot.send(json!({ "type": "claim", "key": "claim", "amount": "9" })).await;
    bot.await_claim("claim", "confirmed").await;

    // This one never arrives. It is replaced by the block height, though slots here are five times as fast as mainnet's.
    let mut first = None;
    proxy.rule(move |call| {
        let is_first = || *first.get_or_insert_with(|| call.params[0].clone()) == call.params[0];
        if (call.method == "sendTransaction").then(is_first) == Some(true) { Fault::Dropped } else { Fault::None }
    });
    let height = rpc.blockhash().await.unwrap().1;
    buy_sol(&mut bot, "lost", "confirmed").await;
    assert!(rpc.call::<u64>("getBlockHeight", json!([{ "commitment": "processed" }])).await.unwrap() > height);
    let sends = proxy.calls("sendTransaction");
    assert!(sends.len() > 2 && transactions(&sends).len() == 2);
    let late = json!([sends[0].params[0], { "encoding": "base64" }]);
    assert!(rpc.call::<Value>("sendTransaction", late).await.is_err());

    for wallet in [me, other.address()] {
        assert_eq!(rpc.lamports(&wallet).await.unwrap(), 50_000_000);
    }
    assert_eq!(stack.chain.selda(&me).await, "9");
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn the_relay_keeps_to_a_public_endpoints_limits_and_its_rent_and_hides_its_key() {
    let (mut stack, proxy) = behind_proxy().await;
    let started = Instant::now();
    proxy.mend();
    let mut bot = stack.player("Miser").await;
    let mint = stack.mint(&mut bot, "thorn_blade").await;
    bot.wear(&mint).await;
    stack.give(&mut bot, "acorn_charm", 1).await;
    let request = json!({ "type": "item:mint", "item": "acorn_charm" });
    let cost = async |bot: &mut Bot| {
        bot.ask(request.clone(), "item:voucher").await["cost"].as_str().unwrap().parse::<Sol>().unwrap().0
    };
    let usual = cost(&mut bot).await;
    let window = Duration::from_secs(10);
    eventually("a whole window has passed", async || (started.elapsed() > window).then_some(())).await;
    let mut all = 0;
    for method in proxy.methods() {
        let count = proxy.calls(&method).iter().filter(|call| call.at < started + window).count();
        assert!(count <= 40, "{count} calls of {method} in 10 s");
        all += count;
    }
    assert!((1..=100).contains(&all), "{all} calls in 10 s");

    // A mint opens five accounts.
    proxy.rule(|call| match &*call.method {
        "getMinimumBalanceForRentExemption" => Fault::edit(|rent| *rent = json!(rent.as_u64().unwrap() + 1_000)),
        _ => Fault::None,
    });
    assert_eq!(cost(&mut bot).await, usual + 5_000);

    proxy.rule(|call| if call.method == "getSignaturesForAddress" { Fault::Busy(2) } else { Fault::None });
    let calls = proxy.await_calls("getSignaturesForAddress", 2).await;
    assert!(calls[1].at - calls[0].at >= Duration::from_secs(2));

    stack.stop_relay().await;
    proxy.mend();
    stack.restart_relay(|config| (config.rpc_url, config.faucet) = (proxy.url.clone(), None)).await;
    let mut bot = Bot::signed_in(stack.port, bot.key()).await;
    let select = json!({ "type": "character:select", "id": bot.welcome["characters"][0]["id"] });
    bot.ask(select, "presence:snapshot").await;
    let faults: [fn(&str) -> Fault; 3] =
        [|url| Fault::Refused(format!("{url} is over its quota")), |_| Fault::Dropped, |_| Fault::Truncated];
    for fault in faults {
        let url = proxy.url.clone();
        proxy.rule(move |_| fault(&url));
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "getBlockHeight" });
        let passed = reqwest::Client::new().post(stack.url("/rpc")).json(&call).send().await.unwrap();
        let (passed, refusal) = (passed.json::<Value>().await.unwrap(), bot.try_ask(request.clone(), "error").await);
        assert!(passed["error"].is_object() && refusal["error"] == "UNAVAILABLE", "{passed} {refusal}");
        for seen in [passed, refusal, stack.get("/healthz").await.1, stack.get("/api/config").await.1] {
            assert!(!seen.to_string().contains(Proxy::KEY), "{seen}");
        }
    }
}
