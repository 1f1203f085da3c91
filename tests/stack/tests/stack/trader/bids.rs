//! Bidding, and selling into bids.

use super::*;

#[tokio::test]
async fn bids_are_placed_changed_filled_and_cancelled() {
    let chain = TestChain::start().await;
    let (seller, bidder) = tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "100"));
    let (held, listed) = tokio::join!(seller.mint(&chain, "thorn_blade"), seller.offer(&chain, "thorn_blade", "99"));
    seller.refused(&format!("accept {held} --min-proceeds 1"), "nobody bids").await;
    bidder.refused("bid thorn_blade 60 --quantity 2", "this needs 120").await;
    bidder.refused("bid thorn_blade 18446744073709 --quantity 2", "too large").await;
    bidder.refused(&format!("bid {held} 1 --quantity 2"), "a bid on a kind").await;

    let on_kind = bidder.bid("Thorn_Blade 8 --quantity 3").await;
    let on_one = bidder.bid(&format!("{held} 20")).await;
    let picky = bidder.bid("thorn_blade 30 --min-rarity epic").await;
    let has = bidder.json("holdings").await;
    assert_eq!([&has["selda"], &has["inBids"]], ["26", "74"]);
    assert_eq!(column(&seller.json("bids").await["bids"], "address"), json!([picky, on_one, on_kind]));
    assert_eq!(column(&seller.json(&format!("bids --mint {listed}")).await["bids"], "address"), json!([on_kind]));
    assert_eq!(seller.json("bids --mine").await, json!({ "bids": [] }));

    seller.refused(&format!("reprice-bid {on_kind} 50"), "only its owner").await;
    seller.refused(&format!("cancel-bid {on_kind}"), "Only its owner").await;
    bidder.json(&format!("reprice-bid {on_kind} 12")).await;
    bidder.json(&format!("reprice-bid {on_kind} 10")).await;
    assert_eq!(bidder.selda(&chain).await, "20");

    seller.refused(&format!("accept {held} --min-proceeds 20"), "pays 19.5 SELDA after the fee").await;
    seller.refused(&format!("accept {listed} --bid {picky} --min-proceeds 1"), "not for this NFT").await;
    assert_eq!(seller.json(&format!("accept {held} --min-proceeds 19.5")).await["bid"], on_one);
    seller.json(&format!("sell {listed} --bid {on_kind} --min-proceeds 9.75")).await;
    assert!(bidder.holds(&chain, &held).await && bidder.holds(&chain, &listed).await);
    assert_eq!((seller.selda(&chain).await, seller.json("ls").await), ("29.25".into(), json!({ "listings": [] })));

    assert_eq!(bidder.json(&format!("cancel-bid {on_kind}")).await["refund"], "20");
    assert_eq!(bidder.selda(&chain).await, "40");
    bidder.refused(&format!("cancel-bid {on_kind}"), "not an open bid").await;
}

#[tokio::test]
async fn a_purchase_and_a_sale_both_happen_or_neither_does() {
    let chain = TestChain::start().await;
    let (seller, flipper, bidder) =
        tokio::join!(Trader::new(&chain, "0"), Trader::new(&chain, "10"), Trader::new(&chain, "40"));
    let (mint, fitting, other) =
        tokio::join!(seller.offer(&chain, "thorn_blade", "10"), bidder.bid("thorn_blade 20"), bidder.bid("deed 20"));
    let flip = format!("buy {mint} --max-price 10 --min-proceeds 19.5 --sell-to");
    flipper.refused(&format!("{flip} {other}"), "not for this NFT").await;
    assert_eq!(flipper.selda(&chain).await, "10");

    let signature = flipper.json(&format!("{flip} {fitting}")).await["signature"].as_str().unwrap().parse().unwrap();
    assert_eq!(chain.rpc.transaction_events(&signature).await.unwrap().unwrap().events.len(), 2);
    assert_eq!([seller.selda(&chain).await, flipper.selda(&chain).await], ["9.75", "19.5"]);
    assert!(bidder.holds(&chain, &mint).await);
}
