//! Trades reach the game, also after downtime, and the index can be read again from the chain.

use selda_client::{BidTarget, Colors, NO_EXPIRY, Signer, encode_key};
use selda_stack_tests::{Bot, Dev, Stack, eventually, units};
use serde_json::{Value, json};

use super::{assert_has, text};

#[tokio::test]
async fn a_strangers_trades_show_in_the_game_and_in_the_reads() {
    let stack = Stack::start().await;
    let (chain, mut seller, mut onlooker) = (&stack.chain, stack.player("Seller").await, stack.guest("Nosy").await);
    let (mint, stranger) = (stack.mint(&mut seller, "thorn_blade").await, chain.funded("100").await);
    let (ours, theirs) = (text(&seller.address()), text(&stranger.pubkey()));
    assert_has(&onlooker.await_event("minted", Some(&mint)).await, json!({ "kind": "thorn_blade", "buyer": ours }));

    chain.list(seller.key(), &mint, "50").await;
    chain.act(seller.key(), |selda, me| selda.listing_reprice(me, &mint, units("40"))).await;
    assert_has(&onlooker.await_event("repriced", Some(&mint)).await, json!({ "price": "40", "seller": ours }));
    assert_has(
        &stack.market("listings").await["listings"][0],
        json!({ "mint": text(&mint), "seller": ours, "sellerName": "Seller", "price": "40", "fee": "1", "name": "Thorn Blade" }),
    );
    assert_eq!(stack.market(&format!("holdings/{}", seller.address())).await["holdings"][0]["listed"], "40");

    let signature = text(&chain.buy(&stranger, &seller.address(), &mint).await);
    let sale = json!({ "venue": "exchange", "price": "40", "seller": ours, "buyer": theirs, "signature": signature });
    assert_has(&onlooker.await_event("sold", Some(&mint)).await, sale.clone());
    assert_has(&stack.market("sales").await["sales"][0], sale);
    assert_eq!(stack.market("listings").await, json!({ "listings": [], "next": null }));
    assert_eq!(stack.market(&format!("holdings/{}", stranger.pubkey())).await["holdings"][0]["mint"], text(&mint));

    // A bid on two of a kind is half filled, then closed.
    let target = BidTarget::Kind { kind: encode_key("thorn_blade").unwrap(), min_rarity: 0, quantity: 2 };
    chain.act(seller.key(), |selda, me| selda.bid_create(me, 1, target, units("8"), NO_EXPIRY)).await;
    assert_has(&onlooker.await_event("bidPlaced", None).await, json!({ "price": "8", "quantity": 2, "buyer": ours }));
    assert_eq!(stack.market(&format!("bids?mint={mint}")).await["bids"][0]["quantity"], 2);
    chain.act(&stranger, |selda, me| selda.bid_accept(me, &seller.address(), 1, &mint, 0)).await;
    assert_has(&onlooker.await_event("sold", Some(&mint)).await, json!({ "price": "8", "buyer": ours }));
    assert_eq!(stack.market("bids").await["bids"][0]["quantity"], 1);
    assert_has(&stack.market("floors").await["floors"][0], json!({ "exchange": null, "bid": "8", "lastSale": "8" }));
    chain.act(seller.key(), |selda, me| selda.bid_close(me, me, 1)).await;
    onlooker.await_event("bidClosed", None).await;
    assert_eq!(stack.market("bids").await["bids"], json!([]));
    seller.wear(&mint).await;
}

#[tokio::test]
async fn expired_orders_are_marked_stay_in_their_owners_sight_and_return_when_renewed() {
    let stack = Stack::start().await;
    let (chain, mut bot) = (&stack.chain, stack.player("Idler").await);
    let (mint, me) = (&stack.mint(&mut bot, "thorn_blade").await, &bot.address());
    let (selda, kind) = (&chain.deployment, encode_key("thorn_blade").unwrap());
    let place = || {
        let target = BidTarget::Kind { kind, min_rarity: 0, quantity: 1 };
        [
            selda.listing_create(me, mint, units("5"), NO_EXPIRY, None),
            selda.bid_create(me, 1, target, units("2"), NO_EXPIRY),
        ]
    };
    chain.fund(me, "10").await;
    chain.rpc.send(&place(), bot.key()).await.unwrap();
    stack.await_finality().await;

    sqlx::raw_sql("update listings set expires = 1; update bids set expires = 1").execute(&stack.db).await.unwrap();
    let marked = "select from listings, bids where listings.lapsed and bids.lapsed";
    eventually("both are marked", async || sqlx::query(marked).fetch_optional(&stack.db).await.unwrap()).await;
    for (book, owner) in [("listings", "seller"), ("bids", "bidder")] {
        assert_eq!(stack.market(book).await[book], json!([]));
        assert_eq!(stack.market(&format!("{book}?{owner}={me}")).await[book][0]["expired"], true);
    }

    // In one transaction, so that the index never sees them gone.
    let renew = [[selda.listing_close(me, me, mint), selda.bid_close(me, me, 1)], place()];
    chain.rpc.send(renew.as_flattened(), bot.key()).await.unwrap();
    for book in ["listings", "bids"] {
        assert_eq!(stack.await_rows(book, 1).await[0]["expired"], false);
    }
    assert_has(&stack.market("floors").await["floors"][0], json!({ "exchange": "5", "bid": "2" }));
}

#[tokio::test]
async fn a_rebuild_mends_a_damaged_index_and_repeats_no_credit() {
    let dir = tempfile::tempdir().unwrap();
    let dev = Dev::start(dir.path()).await;
    let (rpc, db) = (dev.running.chain(), dev.running.db().await.unwrap());
    let (selda, wallet) = (rpc.deployment().await.unwrap(), selda_client::Keypair::new());
    let (me, address) = (&wallet.pubkey(), &wallet.pubkey().to_string());
    let mut bot = Bot::signed_in(dev.port, &wallet).await;
    bot.play_new("Keeper").await;
    dev.command(&["faucet", address, "100000"]).await;
    let mut mints = vec![];
    for item in ["thorn_blade", "boar_spear", "acorn_charm"] {
        dev.command(&["admin", "give", address, item]).await;
        let voucher = bot.ask(json!({ "type": "item:mint", "item": item }), "item:voucher").await;
        selda_stack_tests::send_as(&rpc, &wallet, voucher["transaction"].as_str().unwrap()).await.unwrap();
        mints.push(voucher["mint"].as_str().unwrap().parse().unwrap());
    }
    let ([worn, listed, burned], plot) = (&mints[..].try_into().unwrap(), rpc.plots().await.unwrap().remove(0).1);
    rpc.send(&[selda.plot_buy(me, &plot, plot.price)], &wallet).await.unwrap();
    let plot = rpc.plot(plot.number).await.unwrap().unwrap();
    for instructions in [
        vec![selda.home_build(me, &plot, "Keep", Colors::default(), u64::MAX), selda.deposit(me, units("5"))],
        vec![
            selda.listing_create(me, listed, units("4"), NO_EXPIRY, None),
            selda.listing_buy(me, me, listed, u64::MAX),
        ],
        vec![selda.listing_create(me, listed, units("9"), NO_EXPIRY, None)],
        vec![selda.bid_create(me, 1, BidTarget::Nft { mint: *listed }, units("2"), NO_EXPIRY)],
        vec![selda.item_burn(me, burned)],
    ] {
        rpc.send(&instructions, &wallet).await.unwrap();
    }
    bot.wear(worn).await;
    let is_back =
        |piece: &Value| piece["item"] == "acorn_charm" && piece["id"].is_string() && piece["minting"] == false;
    bot.await_event("burned", Some(burned)).await;
    bot.until("both are credited", |bot| bot.balance == "5" && bot.inventory().iter().any(is_back)).await;

    let reads = async |port: u16| {
        let mut all = vec![];
        for path in ["listings", "bids", "sales", "floors", "land", &format!("holdings/{me}")] {
            let url = format!("http://127.0.0.1:{port}/api/market/{path}");
            all.push(reqwest::get(url).await.unwrap().json::<Value>().await.unwrap());
        }
        all
    };
    let before = reads(dev.port).await;
    let expected = json!({ "nfts": 4, "listings": 1, "bids": 1, "sales": 1, "lost": 0, "unread": [] });
    let damage = "update listings set price = 1, placed = 1; delete from bids; update plots set name = 'Ruin';
                  insert into listings select '11111111111111111111111111111112', seller, kind, rarity, plot, 2, 0, null, 0 from listings;
                  insert into sales (venue, at, kind, price, quantity, fee, seller, buyer) values ('exchange', 1, 'deed', 1, 1, 0, 'a', 'b')";
    sqlx::raw_sql(damage).execute(&db).await.unwrap();
    assert_has(&dev.command(&["index", "rebuild"]).await, expected.clone());
    bot.await_event("reset", None).await;
    assert_eq!(reads(dev.port).await, before);

    // From nothing, with the world stopped. The localnet's genesis hash is new at each start.
    sqlx::raw_sql("truncate nfts, listings, bids, plots, homes, sales").execute(&db).await.unwrap();
    assert!(dev.terminate().await);
    let rebuilt = Dev::command_in(dir.path(), &["index", "rebuild", "--json"]).await;
    assert!(rebuilt.status.success(), "{}", String::from_utf8_lossy(&rebuilt.stderr));
    assert_has(&serde_json::from_slice(&rebuilt.stdout).unwrap(), expected);
    let dev = Dev::start(dir.path()).await;
    eventually("the reads are as before", async || (reads(dev.port).await == before).then_some(())).await;
    let mut bot = Bot::signed_in(dev.port, &wallet).await;
    bot.character = bot.welcome["characters"][0].clone();
    assert_has(&bot.character, json!({ "weapon": "thorn_blade", "landPlots": 1 }));
    assert_eq!((&*bot.balance, bot.carries("acorn_charm")), ("5", 1));
    assert_eq!(dev.command(&["audit"]).await["ok"], true);
}
