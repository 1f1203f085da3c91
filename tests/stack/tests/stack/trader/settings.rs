//! The Solana CLI's configuration and flags, and what a failure says.

use super::*;

#[tokio::test]
async fn the_solana_configuration_and_flags_are_followed() {
    let chain = TestChain::start().await;
    let trader = Trader::new(&chain, "7").await;
    let holdings = async |command: &mut Command| -> Value {
        serde_json::from_str(&printed(command.output().await.unwrap())).unwrap()
    };

    let folder = chain.dir.path().join(".config/solana/cli");
    let config = folder.join("config.yml");
    let saved = format!("\u{feff}---\r\njson_rpc_url:  {} \r\nkeypair_path: ~/my key.json\r\n", chain.url());
    fs::create_dir_all(&folder).unwrap();
    fs::write(&config, saved).unwrap();
    let spread = format!("\u{feff}{:#?}\r\n", trader.key.to_bytes()).replace(",\n]", "]").replace('\n', "\r\n");
    fs::write(chain.dir.path().join("my key.json"), spread).unwrap();
    let found = holdings(trader.bare().arg("-C").arg(&config).args(["holdings", "--output", "json"])).await;
    assert_eq!([&found["wallet"], &found["selda"]], [&trader.address, "7"]);
    let flags = ["-u", chain.url(), "--output", "json-compact", "holdings"];
    assert_eq!(holdings(trader.bare().args(flags)).await, found);
    assert_eq!(
        holdings(trader.bare().args(flags).args(["-k", "-"]).stdin(fs::File::open(&trader.file).unwrap())).await,
        found
    );

    let unsigned = trader.bare().args(["ls", "-u", chain.url(), "-k", "absent.json"]).output().await.unwrap();
    assert_eq!(printed(unsigned), "No listings.\n");
    let signed = trader.bare().args(["cancel-all", "-u", chain.url(), "-k", "absent.json"]).output().await.unwrap();
    assert!(complaint(signed).contains("cannot read the keypair absent.json"));
    trader.refused(&format!("ls --program-id {}", Pubkey::new_unique()), "not set up on this cluster").await;
    Trader::of(&chain, Keypair::new()).refused("collect-fees", "enough SOL").await;

    let fee = async |flags: &str| {
        let signature = trader.json(&format!("bid deed 1 {flags}")).await["signature"].clone();
        let options = json!({ "encoding": "json", "commitment": "confirmed" });
        let landed: Value = chain.rpc.call("getTransaction", json!([signature, options])).await.unwrap();
        let statuses: Value = chain.rpc.call("getSignatureStatuses", json!([[signature]])).await.unwrap();
        (landed["meta"]["fee"].as_u64().unwrap(), statuses["value"][0]["confirmationStatus"].clone())
    };
    assert_eq!(fee("--commitment finalized").await, (5_000, json!("finalized")));
    assert!(fee("--with-compute-unit-price 1000000").await.0 > 45_000);
}

#[tokio::test]
async fn the_key_in_an_rpc_url_is_never_printed() {
    const KEY: &str = "hush-hush-0123456789";
    let chain = TestChain::start().await;
    let mut trader = Trader::of(&chain, Keypair::new());
    let quoting = proxy(&chain, |request| {
        let error = json!({ "code": -32000, "message": format!("the key {KEY} has no credit") });
        Box::pin(async move { Some(json!({ "jsonrpc": "2.0", "id": request["id"], "error": error })) })
    })
    .await;
    let rude = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let hanging_up = format!("http://{}", rude.local_addr().unwrap());
    tokio::spawn(async move { while rude.accept().await.is_ok() {} });

    for (url, cause) in [
        (format!("{quoting}/?api-key={KEY}"), "has no credit"),
        (format!("{hanging_up}/{KEY}/"), "The Solana RPC failed"),
        (format!("127.0.0.1/{KEY}"), "http://"),
    ] {
        trader.url = url;
        let said = complaint(trader.command("ls").output().await.unwrap());
        assert!(said.contains(cause) && said.contains("--url") && !said.contains(KEY), "{said}");
    }
}
