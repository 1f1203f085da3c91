//! `selda dev` opened to others. Loopback addresses stand in for the network and for a tunnel.

use selda_client::Keypair;
use selda_stack_tests::{Bot, Dev};
use serde_json::{Value, json};

async fn start(dir: &tempfile::TempDir, options: [&str; 2]) -> Dev {
    Dev::start_with(dir.path(), &[options, ["--slot-ms", "50"]].concat()).await
}

async fn config(url: &str) -> Value {
    reqwest::get(format!("{url}/api/config")).await.unwrap().json().await.unwrap()
}

#[tokio::test]
async fn visitors_through_a_tunnel_can_play_but_reach_neither_faucet_nor_localnet() {
    let dir = tempfile::tempdir().unwrap();
    let dev = start(&dir, ["--public-url", "https://Play.Example/"]).await;
    let url = format!("http://127.0.0.1:{}", dev.port);
    let config = config(&url).await;
    assert_eq!((&config["rpcUrl"], &config["faucet"]), (&json!("https://play.example/rpc"), &json!(false)));
    for (method, status) in [("getBlockHeight", 200), ("requestAirdrop", 403), ("surfnet_setAccount", 403)] {
        let call = json!({ "jsonrpc": "2.0", "id": 1, "method": method });
        assert_eq!(
            reqwest::Client::new().post(format!("{url}/rpc")).json(&call).send().await.unwrap().status(),
            status
        );
    }

    assert!(Bot::connect_with(dev.port, &[("origin", "https://other.example")]).await.is_err());
    let mut visitor = Bot::connect_with(dev.port, &[("origin", "https://play.example")]).await.unwrap();
    visitor.sign_in(&Keypair::new()).await;
    visitor.play_new("Visitor").await;
    assert_eq!(visitor.refused(json!({ "type": "faucet" })).await, "NOT_ALLOWED");
    let link = visitor.ask(json!({ "type": "party:link" }), "party:link").await;
    assert!(link["url"].as_str().unwrap().starts_with("https://play.example/#invite="));
    // Whoever runs it still has the faucet, on the command line.
    dev.command(&["faucet", &visitor.address().to_string(), "5"]).await;

    let mut is_limited = false;
    for _ in 0..200 {
        is_limited =
            is_limited || Bot::connect_with(dev.port, &[]).await.is_err_and(|cause| cause.to_string().contains("429"));
    }
    assert!(is_limited, "loopback is exempt from the limits per address");
}

/// Other systems answer only on 127.0.0.1 unless they are set up to.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn only_the_game_listens_on_the_host_address() {
    let dir = tempfile::tempdir().unwrap();
    let dev = start(&dir, ["--host", "127.0.0.2"]).await;
    let url = format!("http://127.0.0.2:{}", dev.port);
    let config = config(&url).await;
    assert_eq!((&config["rpcUrl"], &config["faucet"]), (&json!(format!("{url}/rpc")), &json!(false)));
    let [rpc, database] =
        [&dev.running.rpc_url, &dev.running.database_url].map(|url| reqwest::Url::parse(url).unwrap().port().unwrap());
    for port in [rpc, rpc + 1, database] {
        assert!(tokio::net::TcpStream::connect(("127.0.0.1", port)).await.is_ok());
        assert!(tokio::net::TcpStream::connect(("127.0.0.2", port)).await.is_err());
    }
}
