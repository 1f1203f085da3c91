//! `selda serve` at work: its commands, its log, its readiness and its proxies.

use selda_client::Keypair;
use selda_stack_tests::{Bot, Fault, Operator, Proxy};
use serde_json::{Value, json};

#[tokio::test]
async fn a_served_world_pays_claims_takes_commands_and_has_no_faucet() {
    let (operator, chain, _postgres) = Operator::with_world().await;
    let relay = operator.serve().await;
    let config: Value = serde_json::from_str(&relay.get("/api/config").await.1).unwrap();
    assert_eq!((&config["rpcUrl"], &config["faucet"]), (&json!("http://localhost:7777/rpc"), &json!(false)));
    let mut bot = Bot::signed_in(relay.port, &Keypair::new()).await;
    bot.play_new("Customer").await;
    assert_eq!(bot.refused(json!({ "type": "faucet" })).await, "NOT_ALLOWED");

    let wallet = &bot.address().to_string();
    operator.run(&["admin", "grant", wallet, "5000"]).await;
    operator.run(&["admin", "give", wallet, "thorn_blade"]).await;
    bot.until("both show", |bot| bot.balance == "5000" && bot.carries("thorn_blade") == 1).await;
    bot.claim("first", "5000").await;
    assert_ne!(bot.await_claim("first", "confirmed").await["fee"], "0", "rent is charged in production");
    assert_eq!(operator.run(&["audit"]).await["wallets"][0]["paid"], chain.selda(&bot.address()).await);
    assert_eq!(operator.run(&["index", "rebuild"]).await["plots"], chain.rpc.plots().await.unwrap().len());
    operator.refused(&["audit", "--data", "."], "two worlds").await;
    relay.stop().await;
}

#[tokio::test]
async fn readiness_follows_the_chain_and_the_database_and_the_log_keeps_secrets() {
    let (mut operator, chain, postgres) = Operator::with_world().await;
    let proxy = Proxy::before(chain.url()).await;
    operator.environment.extend([("SELDA_RPC_URL", proxy.url.clone()), ("SELDA_LOG_LEVEL", "trace".into())]);
    let relay = operator.serve().await;
    relay.await_answer("/healthz/payouts", 200, "\"notSigning\":null").await;
    operator.run(&["program", "pause", "--keypair", "admin.json"]).await;
    relay.await_answer("/healthz/payouts", 503, "paused").await;

    let quoted = format!("no such key in {}", proxy.url);
    proxy.rule(move |_| Fault::Refused(quoted.clone()));
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "getBlockHeight" });
    let passed = reqwest::Client::new().post(format!("http://127.0.0.1:{}/rpc", relay.port)).json(&call).send();
    let mut said = passed.await.unwrap().text().await.unwrap();
    said += &operator.refused(&["audit"], "no such key").await;
    relay.await_answer("/healthz/payouts", 503, "Solana cannot be reached").await;
    relay.await_answer("/healthz", 200, "Solana cannot be reached").await;
    assert!(relay.get("/metrics").await.1.contains("selda_signing 0"));

    let password = reqwest::Url::parse(postgres.url()).unwrap().password().unwrap().to_string();
    postgres.stop().await;
    relay.await_answer("/healthz", 503, "The database does not answer").await;

    let log = relay.stop().await;
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(events.iter().any(|event| event["message"] == "serving" && event["cluster"] == "localnet"));
    assert!(events.iter().any(|event| event["level"] == "WARN" && event.to_string().contains("no such key")));
    let key = operator.relay_key();
    for secret in
        [Proxy::KEY, &password, &key.to_base58_string(), format!("{:?}", key.secret_bytes()).trim_matches(']')]
    {
        assert!(!log.contains(secret) && !said.contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn only_a_trusted_proxy_says_whose_limits_apply() {
    /// Whether any of 200 connections, each under the header that is made for it, is turned away.
    async fn is_limited(port: u16, header: impl Fn(u8) -> String) -> bool {
        let attempts = (0..200).map(async |n| Bot::connect_with(port, &[("x-forwarded-for", &header(n))]).await);
        let outcomes = futures_util::future::join_all(attempts).await;
        outcomes.into_iter().filter_map(Result::err).any(|cause| cause.to_string().contains("429"))
    }
    let (mut operator, _chain, _postgres) = Operator::with_world().await;
    let relay = operator.serve().await;
    assert!(is_limited(relay.port, |n| format!("192.0.2.{n}")).await);
    relay.stop().await;

    operator.environment.push(("SELDA_TRUSTED_PROXIES", "127.0.0.0/8, 203.0.113.9".into()));
    let relay = operator.serve().await;
    assert!(is_limited(relay.port, |n| format!("192.0.2.{n}, 198.51.100.1")).await, "what a client wrote is believed");
    assert!(!is_limited(relay.port, |n| format!("192.0.2.{n}:443, 203.0.113.9")).await);
}
