//! `selda recover`, after a restore and after a theft.

use selda_cli::dev::locations;
use selda_client::{ClaimVoucher, Item, ItemVoucher, Pubkey, Signer, encode_key};
use selda_stack_tests::{Bot, Operator, Serving, TestChain, eventually, units};
use serde_json::{Value, json};
use sqlx::PgPool;
use tokio::process::Command;
use uuid::Uuid;

pub const RECOVER: &[&str] = &["recover", "--keypair", "admin.json"];

async fn postgres_tool(name: &str, arguments: &[&str]) {
    assert!(Command::new(locations::postgres().join(name)).args(arguments).status().await.unwrap().success());
}

/// This and [`restore`] run the commands of the operator's guide.
pub async fn back_up(operator: &Operator, url: &str) {
    postgres_tool("pg_dump", &["--format", "custom", "--file", operator.file("selda.dump").to_str().unwrap(), url])
        .await;
}

/// Into a new database beside the one at `url`, which the operator uses from then on. Returns its URL.
pub async fn restore(operator: &mut Operator, url: &str) -> String {
    let (dump, restored) = (operator.file("selda.dump"), format!("{url}_restored"));
    postgres_tool("createdb", &["--maintenance-db", url, "selda_restored"]).await;
    postgres_tool("pg_restore", &["--single-transaction", "--dbname", &restored, dump.to_str().unwrap()]).await;
    operator.environment.push(("SELDA_DATABASE_URL", restored.clone()));
    restored
}

/// Their token account exists, and they send their own claims, so that no rent comes into the sums.
async fn player(operator: &Operator, relay: &Serving, chain: &TestChain, name: &str) -> Bot {
    let mut bot = Bot::signed_in(relay.port, &chain.funded("50").await).await;
    bot.play_new(name).await;
    operator.run(&["admin", "grant", &bot.address().to_string(), "100"]).await;
    bot
}

async fn claim(bot: &mut Bot, chain: &TestChain, amount: &str) {
    bot.send(json!({ "type": "claim", "key": amount, "amount": amount, "delivery": "player" })).await;
    let voucher = bot.await_claim(amount, "voucher").await;
    chain.send_as(bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
    bot.await_claim(amount, "confirmed").await;
}

async fn give(operator: &Operator, bot: &mut Bot, item: &str) {
    operator.run(&["admin", "give", &bot.address().to_string(), item]).await;
    bot.until("the gift shows", |bot| bot.carries(item) == 1).await;
}

async fn mint(bot: &mut Bot, chain: &TestChain, item: &str) -> Pubkey {
    let voucher = bot.ask(json!({ "type": "item:mint", "item": item }), "item:voucher").await;
    chain.send_as(bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
    voucher["mint"].as_str().unwrap().parse().unwrap()
}

async fn await_replay(db: &PgPool, chain: &TestChain) {
    let newest = chain.rpc.signatures_after(None).await.unwrap().pop().unwrap().signature.to_string();
    let passed = async || {
        sqlx::query("select from deployment where cursor = $1").bind(&newest).fetch_optional(db).await.unwrap()
    };
    eventually("the relay has caught up", passed).await;
}

async fn pieces_in_game(db: &PgPool) -> Vec<String> {
    let sql = "select item_key from gear where state in ('carried', 'worn', 'listed') and not bound order by 1";
    sqlx::query_scalar(sql).fetch_all(db).await.unwrap()
}

fn raised(wallet: Pubkey, paid: &str, from_balance: &str, written_off: &str) -> Value {
    json!({ "wallet": wallet.to_string(), "paid": paid, "fromBalance": from_balance, "writtenOff": written_off })
}

#[tokio::test]
async fn a_restored_backup_pays_nothing_twice_and_holds_no_item_that_was_minted() {
    let (operator, chain, postgres) = Operator::with_world().await;
    let relay = operator.serve().await;
    let mut bot = player(&operator, &relay, &chain, "Restored").await;
    let (wallet, address) = (bot.key().insecure_clone(), bot.address());
    give(&operator, &mut bot, "thorn_blade").await;
    let request = json!({ "type": "market:list", "item": "thorn_blade", "quantity": 1, "price": "5" });
    let listing = bot.ask(request, "market:listed").await["listing"]["id"].take();
    claim(&mut bot, &chain, "10").await;
    back_up(&operator, postgres.url()).await;

    // After the backup: 40 is deposited and 20 granted, and all 150 claimed. The blade is minted, burned and minted
    // again. A spear is found, minted and burned.
    let db = PgPool::connect(postgres.url()).await.unwrap();
    chain.act(&wallet, |selda, wallet| selda.deposit(wallet, units("40"))).await;
    operator.run(&["admin", "grant", &address.to_string(), "20"]).await;
    bot.send(json!({ "type": "market:cancel", "id": listing })).await;
    give(&operator, &mut bot, "boar_spear").await;
    for item in ["thorn_blade", "boar_spear"] {
        let minted = mint(&mut bot, &chain, item).await;
        chain.act(&wallet, |selda, wallet| selda.item_burn(wallet, &minted)).await;
    }
    await_replay(&db, &chain).await;
    mint(&mut bot, &chain, "thorn_blade").await;
    claim(&mut bot, &chain, "150").await;
    relay.stop().await;
    db.close().await;

    let mut operator = operator;
    let restored = restore(&mut operator, postgres.url()).await;
    operator.refused(&["audit"], "The chain has paid").await;

    let old_key = operator.relay_key().pubkey();
    let preview = operator.run(&["recover", "--dry-run"]).await;
    assert_eq!(chain.rpc.config().await.unwrap().relay, old_key);
    let report = operator.run(RECOVER).await;
    assert_eq!(
        (&report["depositsCredited"], &report["totalsRaised"]),
        (&json!(1), &json!([raised(address, "160", "130", "20")]))
    );
    assert_eq!(
        (report["itemsRemoved"].as_array().unwrap().len(), report["itemsUnknown"].as_array().unwrap().len()),
        (1, 2)
    );
    assert_eq!(
        (&preview["totalsRaised"], &preview["itemsRemoved"]),
        (&report["totalsRaised"], &report["itemsRemoved"])
    );
    assert_ne!(operator.relay_key().pubkey(), old_key);

    let (relay, db) = (operator.serve().await, PgPool::connect(&restored).await.unwrap());
    await_replay(&db, &chain).await;
    relay.await_answer("/healthz/payouts", 200, "").await;
    assert_eq!(pieces_in_game(&db).await, ["boar_spear"]);
    let mut bot = Bot::signed_in(relay.port, &wallet).await;
    assert_eq!(bot.welcome["balance"], "0");
    let open = sqlx::query("select from market_listings where status = 'open'").fetch_all(&db).await.unwrap();
    assert!(open.is_empty());
    operator.run(&["admin", "grant", &address.to_string(), "3"]).await;
    claim(&mut bot, &chain, "3").await;
    assert_eq!(chain.selda(&address).await, "173");
    operator.run(&["audit"]).await;
}

#[tokio::test]
async fn a_stolen_key_is_retired_its_takings_are_written_off_and_honest_claims_are_paid() {
    let (operator, chain, postgres) = Operator::with_world().await;
    let relay = operator.serve().await;
    let mut bot = player(&operator, &relay, &chain, "Honest").await;
    bot.send(json!({ "type": "claim", "key": "kept", "amount": "30", "delivery": "player" })).await;
    bot.await_claim("kept", "voucher").await;
    give(&operator, &mut bot, "thorn_blade").await;

    let (stolen, thief, selda) = (operator.relay_key(), chain.funded("0").await, &chain.deployment);
    let steal = async |total| {
        let voucher = ClaimVoucher { wallet: thief.pubkey(), total: units(total), expires_at: i64::MAX };
        chain.rpc.send(&voucher.instructions(selda, &stolen, &thief.pubkey()), &thief).await
    };
    steal("700").await.unwrap();
    let blade = bot.inventory().iter().find(|it| it["item"] == "thorn_blade").unwrap();
    let blade: Uuid = blade["id"].as_str().unwrap().parse().unwrap();
    for (id, kind) in [([1; 16], "no_such_item"), (blade.into_bytes(), "thorn_blade")] {
        let item = Item { id, kind: encode_key(kind).unwrap(), rarity: 4, name: "Forgery".into() };
        let voucher = ItemVoucher { wallet: thief.pubkey(), item, expires_at: i64::MAX };
        chain.rpc.send(&voucher.instructions(selda, &stolen), &thief).await.unwrap();
    }
    relay.await_answer("/healthz/payouts", 503, "the chain has").await;
    operator.run(&["program", "pause", "--keypair", "admin.json"]).await;
    operator.refused(RECOVER, "a relay or another recovery is using the database").await;
    relay.stop().await;

    // As under a multisig: the first run only prints the rotation, and the second takes up the same new key.
    let rotation = operator.run(&["recover", "--unsigned"]).await;
    assert_eq!(operator.relay_key().pubkey(), stolen.pubkey());
    chain.send_as(&operator.admin, rotation["transaction"].as_str().unwrap()).await.unwrap();
    let report = operator.run(&["recover"]).await;
    assert_eq!(report["totalsRaised"], json!([raised(thief.pubkey(), "700", "0", "700")]));
    assert_eq!((&report["itemsUnknown"][0]["item"], report["halted"].is_string()), (&json!("no_such_item"), true));
    assert_eq!(report["itemsRemoved"][0]["mint"], selda.addresses.item(blade.as_bytes()).to_string());
    let status = operator.run(&["program", "resume", "--keypair", "admin.json"]).await;
    assert_eq!((&status["relay"], &status["relaySol"]), (&report["relay"], &json!("1.999995")));
    assert!(steal("701").await.is_err());

    let (relay, db) = (operator.serve().await, PgPool::connect(postgres.url()).await.unwrap());
    chain.act(&thief, |selda, thief| selda.item_burn(thief, &selda.addresses.item(&[1; 16]))).await;
    await_replay(&db, &chain).await;
    assert!(sqlx::query("select from parcels").fetch_all(&db).await.unwrap().is_empty());
    assert!(pieces_in_game(&db).await.is_empty());
    let mut bot = Bot::signed_in(relay.port, bot.key()).await;
    bot.send(json!({ "type": "claim", "key": "kept", "amount": "30" })).await;
    let voucher = bot.await_claim("kept", "voucher").await;
    chain.send_as(bot.key(), voucher["transaction"].as_str().unwrap()).await.unwrap();
    assert_eq!(chain.selda(&bot.address()).await, "80");
    operator.run(&["audit"]).await;
    relay.stop().await;
    assert_eq!(operator.run(RECOVER).await["totalsRaised"], json!([]));
}
