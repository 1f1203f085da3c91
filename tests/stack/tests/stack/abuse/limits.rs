//! What one address may hold open and create, and which pages may connect.

use selda_client::Keypair;
use selda_relay::AddressLimits;
use selda_stack_tests::{Bot, Stack, eventually};
use serde_json::json;

/// A relay that takes loopback for its proxy, so that a test can be any address.
async fn behind_a_proxy() -> Stack {
    Stack::with(|config| {
        (config.faucet, config.trusted_proxies) = (None, vec!["127.0.0.1".parse().unwrap()]);
        config.per_address = AddressLimits { sockets: 3, guests_per_hour: 2 };
    })
    .await
}

async fn from(stack: &Stack, address: &str) -> anyhow::Result<Bot> {
    Bot::connect_with(stack.port, &[("x-forwarded-for", address)]).await
}

#[tokio::test]
async fn an_address_holds_few_sockets_and_streams_and_a_subnet_is_one_address() {
    let (stack, mut open) = (behind_a_proxy().await, vec![]);
    for host in 1..=3 {
        open.push(from(&stack, &format!("2001:db8::{host}")).await.unwrap());
    }
    assert!(from(&stack, "2001:db8::4").await.err().unwrap().to_string().contains("429"));
    from(&stack, "2001:db8:1::1").await.unwrap();
    open.pop();
    eventually("a closed socket frees its place", async || from(&stack, "2001:db8::4").await.ok()).await;

    let (client, mut streams) = (reqwest::Client::new(), vec![]);
    for host in 1..=9 {
        let request =
            client.get(stack.url("/api/market/stream")).header("x-forwarded-for", format!("2001:db8::{host}"));
        streams.push(request.send().await.unwrap());
    }
    let statuses: Vec<u16> = streams.iter().map(|stream| stream.status().as_u16()).collect();
    assert_eq!(statuses, [200, 200, 200, 200, 200, 200, 200, 200, 429]);
}

#[tokio::test]
async fn an_address_makes_few_new_guests_and_its_old_ones_still_return() {
    let (stack, new) = (behind_a_proxy().await, json!({ "type": "auth:guest" }));
    let mut first = from(&stack, "192.0.2.1").await.unwrap();
    let token = first.ask(new.clone(), "auth:success").await["resumeToken"].take();
    from(&stack, "192.0.2.1").await.unwrap().ask(new.clone(), "auth:success").await;
    let mut third = from(&stack, "192.0.2.1").await.unwrap();
    assert_eq!(third.refused(new.clone()).await, "RATE_LIMITED");
    third.ask(json!({ "type": "auth:resume", "resumeToken": token }), "auth:success").await;
    from(&stack, "192.0.2.2").await.unwrap().ask(new, "auth:success").await;
}

#[tokio::test]
async fn new_sockets_and_wallets_do_not_renew_what_an_address_may_ask_of_the_chain() {
    let (stack, mut bots) = (behind_a_proxy().await, vec![]);
    for _ in 0..3 {
        let mut bot = from(&stack, "192.0.2.1").await.unwrap();
        bot.sign_in(&Keypair::new()).await;
        bots.push(bot);
    }
    for bot in &mut bots {
        for _ in 0..50 {
            bot.send(json!({ "type": "claim:terms" })).await;
        }
    }
    for bot in &mut bots {
        bot.settle().await;
    }
    let mut refusals = bots.iter().flat_map(|bot| &bot.heard).filter_map(|it| it["message"].as_str());
    assert!(refusals.any(|message| message.contains("from this address")));
}

#[tokio::test]
async fn an_origin_that_only_looks_like_ours_is_refused() {
    let stack = Stack::with(|config| config.origins = vec!["https://selda.example".into()]).await;
    for origin in [
        "",
        "null",
        "http://selda.example",
        "https://selda.example:8443",
        "https://selda.example.other.example",
        "https://other.example/https://selda.example",
        "https://selda.example@other.example",
        "https://www.selda.example",
        "https://sélda.example",
    ] {
        let mut request = reqwest::Client::new().get(stack.url("/ws")).header("origin", origin.as_bytes());
        let upgrade = [("connection", "upgrade"), ("upgrade", "websocket"), ("sec-websocket-version", "13")];
        for (name, value) in upgrade.into_iter().chain([("sec-websocket-key", "c2VsZGEgb3JpZ2luIGtleQ==")]) {
            request = request.header(name, value);
        }
        assert_eq!(request.send().await.unwrap().status(), 403, "{origin}");
    }
    Bot::connect_with(stack.port, &[("origin", "https://selda.example")]).await.unwrap();
}
