//! Following events, and resuming.

use std::{
    process::Stdio,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use selda_client::Signature;
use selda_stack_tests::PATIENCE;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    time::timeout,
};

use super::*;

async fn events(trader: &Trader, flags: &str) -> Value {
    let lines = trader.text(&format!("watch --once --json {flags}")).await;
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[tokio::test]
async fn a_watch_resumes_from_its_cursor_without_a_gap_or_a_repeat() {
    let chain = TestChain::start().await;
    let (seller, buyer) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "5000"));
    let cursor = format!("--cursor {}", chain.dir.path().join("cursor").display());
    assert_eq!(events(&buyer, &cursor).await, json!([]));

    let mint = seller.offer(&chain, "thorn_blade", "5").await;
    let repriced = seller.json(&format!("reprice {mint} 4")).await;
    let bid = buyer.bid("thorn_blade 1 --quantity 2").await;
    buyer.json(&format!("reprice-bid {bid} 2")).await;
    let first = events(&buyer, &cursor).await;
    assert_eq!(column(&first, "action"), json!(["minted", "listed", "repriced", "bidPlaced", "bidRepriced"]));

    let sale = seller.json(&format!("accept {mint} --min-proceeds 1")).await;
    buyer.json(&format!("cancel-bid {bid}")).await;
    buyer.json(&format!("burn {mint}")).await;
    let number = buyer.json("plots").await["plots"][0]["number"].clone();
    buyer.json(&format!("buy-plot {number} --max-price 4000")).await;
    buyer.json(&format!("home build {number} Nook --max-cost 100")).await;
    let second = events(&buyer, &cursor).await;
    assert_eq!(
        column(&second, "action"),
        json!(["delisted", "sold", "bidClosed", "burned", "plotBought", "homeChanged"])
    );
    let sold = json!({
        "action": "sold", "mint": mint, "bid": bid, "kind": "thorn_blade", "rarity": "uncommon", "price": "2",
        "fee": "0.05", "seller": seller.address, "buyer": buyer.address, "signature": sale["signature"],
        "slot": second[0]["slot"], "at": second[0]["at"],
    });
    assert_eq!(second[1], sold);
    assert!((chain.rpc.now().await.unwrap() - sold["at"].as_i64().unwrap()).abs() < 3_600);
    assert_eq!(events(&buyer, &cursor).await, json!([]));

    let after = buyer.text(&format!("watch --once --after {}", repriced["signature"].as_str().unwrap())).await;
    assert_eq!(after.lines().count(), 8);
    assert!(after.lines().next().unwrap().contains("Z bidPlaced kind=thorn_blade rarity=common price=1 quantity=2"));
    assert_eq!(events(&buyer, "--from-start").await[0]["action"], "plotOffered");
    buyer.refused(&format!("watch --after {}", Signature::from([7; 64])), "cannot resume").await;
}

#[tokio::test]
async fn a_running_watch_outlasts_an_outage_and_a_transaction_that_is_listed_but_not_yet_given() {
    let chain = TestChain::start().await;
    let (bidder, mut watcher) = (Trader::new(&chain, "5").await, Trader::of(&chain, Keypair::new()));
    let failures = Arc::new(AtomicUsize::new(0));
    let left = failures.clone();
    watcher.url = proxy(&chain, move |request| {
        let count_down = || left.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |left| left.checked_sub(1)).ok();
        let answer = (request["method"] == "getTransaction").then(count_down).flatten().map(|left| match left {
            ..=2 => json!({ "jsonrpc": "2.0", "id": request["id"], "result": null }),
            _ => json!({ "jsonrpc": "2.0", "id": request["id"], "error": { "code": -32000, "message": "down" } }),
        });
        Box::pin(async move { answer })
    })
    .await;
    let cursor = chain.dir.path().join("cursor");
    let mut command = watcher.command(&format!("watch --json --cursor {}", cursor.display()));
    let mut watch = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    eventually("the watch has its place", async || cursor.exists().then_some(())).await;

    failures.store(4, Ordering::SeqCst);
    for bid in [bidder.bid("deed 1").await, bidder.bid("deed 2").await] {
        let line = timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().unwrap();
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["bid"], bid);
    }
    assert_eq!(failures.load(Ordering::SeqCst), 0);
}
