//! Listing, buying, sweeping and closing.

use std::sync::{Arc, Mutex};

use super::*;

#[tokio::test]
async fn an_item_is_listed_repriced_bought_and_burned() {
    let chain = TestChain::start().await;
    let (seller, buyer) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "15"));
    let mint = seller.mint(&chain, "thorn_blade").await;
    assert_eq!(buyer.json("ls").await, json!({ "listings": [] }));
    buyer.refused(&format!("list {mint} 1"), "does not hold").await;
    buyer.refused(&format!("buy {mint} --max-price 1"), "is not listed").await;
    seller.refused(&format!("list {} 1", chain.deployment.selda_mint), "not a Selda item").await;
    for (price, cause) in [("0", "above zero"), ("-1", "negative"), ("1,5", "comma"), ("0.0000001", "6 decimals")] {
        seller.refused(&format!("list {mint} {price}"), cause).await;
    }

    let signature = seller.json(&format!("list {mint} 20")).await["signature"].as_str().unwrap().parse().unwrap();
    assert_eq!(chain.rpc.transaction_events(&signature).await.unwrap().unwrap().events.len(), 1);
    let listing = json!({
        "mint": mint, "seller": seller.address, "price": "20", "fee": "0.5", "kind": "thorn_blade",
        "rarity": "uncommon", "plot": null, "buyer": null, "expiresAt": null, "expired": false,
    });
    assert_eq!(buyer.json("ls").await, json!({ "listings": [listing] }));
    assert_eq!(column(&seller.json("holdings").await["holdings"], "listed"), json!(["20"]));
    assert_eq!(buyer.json(&format!("show {mint}")).await["holder"], seller.address);
    seller.refused(&format!("list {mint} 5"), "is listed").await;
    buyer.refused(&format!("buy {mint} --max-price 19.999999"), "above your maximum").await;
    buyer.refused(&format!("buy {mint} --max-price 20"), "it has 15, and this needs 20").await;
    buyer.refused(&format!("reprice {mint} 1"), "Only its owner").await;
    buyer.refused(&format!("delist {mint}"), "Only its owner").await;

    seller.json(&format!("reprice {mint} 12.4")).await;
    let lamports = chain.rpc.lamports(&buyer.pubkey()).await.unwrap();
    let trial = buyer.json(&format!("buy {mint} --max-price 15 --dry-run")).await;
    assert_eq!((&trial["signature"], &trial["dryRun"], &trial["price"]), (&Value::Null, &json!(true), &json!("12.4")));
    assert!(trial["computeUnits"].as_u64().unwrap() > 0);
    assert_eq!(chain.rpc.lamports(&buyer.pubkey()).await.unwrap(), lamports);

    let bought = buyer.text(&format!("buy {mint} --max-price 15")).await;
    assert!(bought.starts_with(&format!("Purchase of thorn_blade {mint} for 12.4 SELDA.\nSignature: ")), "{bought}");
    assert_eq!([seller.selda(&chain).await, buyer.selda(&chain).await], ["12.09", "2.6"]);
    let has = seller.json(&format!("holdings {}", buyer.address)).await;
    assert_eq!((&has["selda"], column(&has["holdings"], "mint")), (&json!("2.6"), json!([mint])));
    assert_eq!(buyer.json("collect-fees").await["amount"], "0.31");
    assert_eq!(chain.rpc.snapshot().await.unwrap().fees, 0);

    buyer.json(&format!("list {mint} 3")).await;
    buyer.json(&format!("delist {mint}")).await;
    buyer.json(&format!("burn {mint}")).await;
    assert!(chain.rpc.nft(&mint.parse().unwrap()).await.unwrap().unwrap().redeemed);
    assert_eq!(buyer.json(&format!("show {mint}")).await["burned"], true);
    assert_eq!(buyer.json("holdings").await["holdings"], json!([]));
}

#[tokio::test]
async fn listings_are_filtered_sorted_and_swept() {
    let chain = TestChain::start().await;
    let (seller, buyer) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "30"));
    let private = format!("1 --buyer {}", Pubkey::new_unique());
    let (reserved, own, ten, nine, maul, _) = tokio::join!(
        seller.offer(&chain, "thorn_blade", &private),
        buyer.offer(&chain, "thorn_blade", "2"),
        seller.offer(&chain, "thorn_blade", "10"),
        seller.offer(&chain, "thorn_blade", "9"),
        seller.offer(&chain, "oakheart_maul", "8 --expires 1h"),
        seller.offer(&chain, "thorn_blade", "100"),
    );
    for (flags, prices) in [
        ("--kind Thorn_Blade", json!(["1", "2", "9", "10", "100"])),
        ("--sort -price --limit 2", json!(["100", "10"])),
        ("--sort -rarity --limit 2", json!(["8", "1"])),
        ("--sort expiry --limit 1", json!(["8"])),
        ("--rarity RARE", json!(["8"])),
        ("--min-price 9 --max-price 10", json!(["9", "10"])),
        ("--mine", json!(["2"])),
        (&format!("--seller {} --max-price 8", seller.address), json!(["1", "8"])),
        (&format!("--mint {ten}"), json!(["10"])),
    ] {
        assert_eq!(column(&buyer.json(&format!("ls {flags}")).await["listings"], "price"), prices, "{flags}");
    }
    let table = buyer.text("ls --mine").await;
    let cells = ["MINT", "PRICE", "KIND", "RARITY", "SELLER", &own, "2", "thorn_blade", "uncommon", &buyer.address];
    assert_eq!(table.split_whitespace().collect::<Vec<_>>(), cells);

    buyer.refused(&format!("buy {reserved} --max-price 1"), "reserved for another wallet").await;
    buyer.refused("sweep 1 --max-price 7", "no listing").await;
    assert_eq!(buyer.json("sweep 9 --max-price 50 --max-total 26 --dry-run").await["total"], "17");
    let beyond = buyer.command("sweep 9 --max-price 100 --dry-run").output().await.unwrap();
    assert!(complaint(beyond).contains("stopped after 3 of 9"));

    let swept = buyer.json("sweep 3 --kind thorn_blade --max-price 50").await;
    assert_eq!((column(&swept["bought"], "mint"), &swept["total"]), (json!([nine, ten]), &json!("19")));
    assert_eq!(buyer.selda(&chain).await, "11");
    assert!(buyer.holds(&chain, &nine).await && !buyer.holds(&chain, &maul).await);

    seller.json(&format!("list {} 4 --buyer {}", seller.mint(&chain, "boar_spear").await, buyer.address)).await;
    assert_eq!(buyer.json("sweep 1 --max-price 50").await["total"], "4");
}

#[tokio::test]
async fn a_sweep_passes_over_a_listing_whose_price_rose_under_it() {
    let chain = TestChain::start().await;
    let (seller, mut buyer) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "30"));
    let (raised, next) =
        tokio::join!(seller.offer(&chain, "thorn_blade", "1"), seller.offer(&chain, "thorn_blade", "2"));
    let raise = Arc::new(Mutex::new(Some(seller.command(&format!("reprice {raised} 9")))));
    buyer.url = proxy(&chain, move |request| {
        let raise = raise.lock().unwrap().take_if(|_| request["method"] == "sendTransaction");
        Box::pin(async move {
            printed(raise?.output().await.unwrap());
            None
        })
    })
    .await;
    let swept = buyer.json("sweep 1 --max-price 10").await;
    assert_eq!((column(&swept["bought"], "mint"), column(&swept["failed"], "order")), (json!([next]), json!([raised])));
    assert_eq!(buyer.selda(&chain).await, "28");
}

#[tokio::test]
async fn anyone_closes_expired_orders_and_an_owner_cancels_the_rest() {
    let chain = TestChain::start().await;
    let (owner, stranger) = tokio::join!(Trader::new(&chain, "10"), Trader::new(&chain, "10"));
    owner.refused("bid deed 1 --expires 2001-01-01T00:00:00Z", "in the past").await;
    let (brief, lasting, _, _, _) = tokio::join!(
        owner.offer(&chain, "thorn_blade", "1 --expires 8s"),
        owner.offer(&chain, "boar_spear", "2"),
        owner.bid("deed 3 --expires 8s"),
        owner.bid("thorn_blade 2 --quantity 2"),
        stranger.bid("deed 1"),
    );
    let (listings, bids) = (owner.json("ls --all").await, owner.json("bids --all").await);
    let orders = [&listings["listings"], &bids["bids"]].into_iter().flat_map(|rows| rows.as_array().unwrap());
    let last = orders.filter_map(|order| order["expiresAt"].as_i64()).max().unwrap();
    eventually("the orders expire", async || (chain.rpc.now().await.unwrap() >= last).then_some(())).await;
    assert_eq!(column(&owner.json("ls").await["listings"], "mint"), json!([lasting]));
    assert_eq!(column(&owner.json("ls --all").await["listings"], "expired"), json!([true, false]));
    stranger.refused(&format!("buy {brief} --max-price 1"), "expired").await;

    assert_eq!(column(&stranger.json("close-expired").await["closed"], "refund"), json!([null, "3"]));
    assert!(owner.holds(&chain, &brief).await);
    assert_eq!(owner.selda(&chain).await, "6");

    assert_eq!(column(&owner.json("cancel-all --bids --dry-run").await["closed"], "refund"), json!(["4"]));
    chain.rpc.send(&[chain.deployment.pause_set(&chain.keys.admin.pubkey(), true)], &chain.keys.admin).await.unwrap();
    owner.refused(&format!("list {brief} 1"), "paused").await;
    assert_eq!(column(&owner.json("cancel-all").await["closed"], "refund"), json!([null, "4"]));
    assert!(owner.holds(&chain, &lasting).await);
    assert_eq!(owner.selda(&chain).await, "10");
    assert_eq!(owner.json("cancel-all").await, json!({ "closed": [], "failed": [] }));
    assert_eq!(column(&owner.json("bids").await["bids"], "bidder"), json!([stranger.address]));
}
