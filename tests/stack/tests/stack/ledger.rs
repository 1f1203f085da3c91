//! Selling, the budgets, deposits and the audit.

use selda_client::Signer;
use selda_stack_tests::{Bot, Stack, eventually, units};
use serde_json::{Value, json};

fn sell(item: &str, quantity: i64) -> Value {
    json!({ "type": "shop:sell", "item": item, "quantity": quantity })
}

#[tokio::test]
async fn the_hub_buys_and_sells_and_refuses_what_makes_no_sense() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Seller").await;
    stack.give(&mut bot, "oak_timber", 10).await;
    assert_eq!(bot.ask(sell(" Oak Timber", 4), "shop:sold").await["amount"], "2.4");
    for (request, code) in [
        (sell("oak_timber", 0), "BAD_AMOUNT"),
        (sell("oak_timber", -1), "BAD_MESSAGE"),
        (sell("oak_timber", 4_000_000_000), "BAD_AMOUNT"),
        (sell("oak_timber", 7), "NOT_OWNED"),
        (sell("moonlit_saber", 10_000), "NOT_OWNED"),
        (sell("gold", 1), "NOT_FOUND"),
        (json!({ "type": "shop:sell", "item": "oak_timber", "minimum": "0.61" }), "PRICE_CHANGED"),
        (json!({ "type": "shop:buy", "item": "healing_draught", "quantity": 2 }), "INSUFFICIENT_BALANCE"),
        (json!({ "type": "shop:buy", "item": "moonlit_saber" }), "NOT_ALLOWED"),
    ] {
        assert_eq!(bot.refused(request.clone()).await, code, "{request}");
    }
    bot.ask(json!({ "type": "shop:buy", "item": "healing_draught" }), "shop:bought").await;
    assert_eq!((&*bot.balance, bot.carries("oak_timber"), bot.carries("healing_draught")), ("0.4", 6, 1));
    bot.travel("greenwood").await;
    assert_eq!(bot.refused(sell("oak_timber", 1)).await, "NOT_HERE");

    let report = serde_json::to_value(stack.audit().await).unwrap();
    let statement = json!({ "wallet": bot.address().to_string(), "credits": { "sale": "2.4" }, "debits": { "purchase": "2" }, "balance": "0.4", "held": "0", "forfeited": "0", "claimed": "0", "paid": "0" });
    assert_eq!(
        (&report["wallets"], &report["surplus"], &report["ok"]),
        (&json!([statement]), &json!("899999999.6"), &json!(true))
    );
}

#[tokio::test]
async fn prices_fall_with_the_worlds_hour_and_a_wallets_day_has_an_end() {
    let tight = |config: &mut selda_relay::Config| {
        (config.economy.world_per_hour, config.economy.wallet_per_day) =
            ("100".parse().unwrap(), "80".parse().unwrap());
    };
    let mut stack = Stack::with(tight).await;
    let hour = || chrono::Utc::now().timestamp() / 3600;
    // The budgets renew on the hour, so a run across one proves nothing and is made again.
    for attempt in 0.. {
        let (started, mut bot) = (hour(), stack.player(&format!("Farmer {attempt}")).await);
        stack.give(&mut bot, "wolf_pelt", 40).await;
        let first = bot.try_ask(sell("wolf_pelt", 25), "shop:sold").await;
        let over = bot.try_ask(sell("wolf_pelt", 4), "shop:sold").await;
        let second = bot.try_ask(sell("wolf_pelt", 2), "shop:sold").await;
        stack.restart_relay(tight).await;
        let prices =
            stack.player(&format!("Late {attempt}")).await.ask(json!({ "type": "shop:prices" }), "shop:prices").await;
        if hour() == started {
            assert_eq!(
                (&first["amount"], &over["error"], &second["amount"]),
                (&json!("75"), &json!("BUDGET_SPENT"), &json!("3"))
            );
            assert_eq!(bot.carries("wolf_pelt"), 13);
            let pelt = prices["pays"].as_array().unwrap().iter().find(|price| price["item"] == "wolf_pelt").unwrap();
            assert!((1..=units("1.32")).contains(&units(pelt["price"].as_str().unwrap())), "{pelt}");
            break;
        }
    }
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn nothing_is_promised_that_the_treasury_cannot_back() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Rich").await;
    let too_much = selda_relay::admin::grant(&stack.db, &bot.address(), "900000000.000001".parse().unwrap(), "").await;
    assert!(too_much.unwrap_err().to_string().contains("can back only 900000000 SELDA"));
    stack.grant(&bot.address(), "900000000").await;
    stack.give(&mut bot, "wolf_pelt", 1).await;
    assert_eq!(bot.refused(sell("wolf_pelt", 1)).await, "BUDGET_SPENT");
    let report = stack.audit().await;
    assert!(report.ok && report.surplus.0 == 0, "{report:?}");
}

#[tokio::test]
async fn a_deposit_is_credited_once_and_only_when_finalized() {
    let mut stack = Stack::start().await;
    let mut bot = stack.player("Saver").await;
    stack.chain.fund(&bot.address(), "100").await;
    let (rpc, deployment) = (stack.chain.rpc.clone(), stack.chain.deployment);
    let twice = [12_500_000, 1].map(|amount| deployment.deposit(&bot.address(), amount));
    let signature = rpc.send(&twice, bot.key()).await.unwrap();
    stack.assert_audit_passes().await;
    let credited = bot.expect("deposit:credited").await;
    assert_eq!((&credited["amount"], &credited["signature"]), (&json!("12.5"), &json!(signature.to_string())));
    assert!(rpc.signatures_after(None).await.unwrap().iter().any(|info| info.signature == signature && info.finalized));
    bot.await_balance("12.500001").await;

    // One made while the relay is down, by a wallet that has never played; and a cursor that is lost.
    stack.stop_relay().await;
    let stranger = stack.chain.funded("5").await;
    rpc.send(&[deployment.deposit(&stranger.pubkey(), units("5"))], &stranger).await.unwrap();
    assert_eq!(stack.audit().await.uncredited_deposits.to_string(), "5");
    sqlx::query("update deployment set cursor = null").execute(&stack.db).await.unwrap();
    stack.restart_relay(|_| {}).await;
    Bot::signed_in(stack.port, &stranger).await.await_balance("5").await;
    assert_eq!(Bot::signed_in(stack.port, bot.key()).await.balance, "12.500001");
    let report = stack.audit().await;
    assert!(report.ok && report.uncredited_deposits.0 == 0, "{report:?}");
}

#[tokio::test]
async fn the_ledger_cannot_be_rewritten_and_the_audit_notices_tampering() {
    let stack = Stack::start().await;
    let mut bot = stack.player("Honest").await;
    stack.grant(&bot.address(), "10").await;
    bot.claim("first", "4").await;
    bot.await_claim("first", "confirmed").await;
    let run = async |sql: &'static str| sqlx::raw_sql(sql).execute(&stack.db).await;
    for rewrite in
        ["update ledger set amount = 1", "delete from ledger", "truncate ledger", "update balances set amount = -1"]
    {
        assert!(run(rewrite).await.is_err(), "{rewrite}");
    }
    stack.assert_audit_passes().await;

    macro_rules! forge {
        ($kind:literal, $from:literal, $amount:literal) => {
            concat!(
                "insert into ledger (key, kind, from_book, to_book, to_player, amount, note) select gen_random_uuid(), '",
                $kind, "', '", $from, "', 'balance', id, ", $amount, ", '' from players"
            )
        };
    }
    for (tampering, sign) in [
        ("update balances set amount = amount + 1 where book = 'balance'", "its entries add up to 6000000"),
        ("update claims set amount = amount + 1", "its claims add up to"),
        (forge!("sale", "emission", "5"), "its budgets account for"),
        (forge!("deposit", "chain", "5"), "the chain has taken 0"),
        (forge!("grant", "grants", "900000000000000"), "short of what the ledger owes"),
    ] {
        assert!(!stack.audit().await.problems.concat().contains(sign));
        run(tampering).await.unwrap();
        let report = stack.audit().await;
        assert!(!report.ok && report.problems.concat().contains(sign), "{tampering}: {:?}", report.problems);
    }
}

#[tokio::test]
async fn random_spending_and_trading_conserves_every_unit_and_every_item() {
    use rand::{Rng, SeedableRng};
    let stack = Stack::start().await;
    let mut bots = vec![];
    for name in ["Ash", "Birch", "Cedar", "Damson"] {
        let mut bot = stack.player(name).await;
        stack.grant(&bot.address(), "40").await;
        stack.give(&mut bot, "boar_tusk", 30).await;
        stack.give(&mut bot, "acorn_charm", 4).await;
        bots.push(bot);
    }
    let offers = async || {
        sqlx::query_scalar::<_, uuid::Uuid>("select id from market_listings where status = 'open'")
            .fetch_all(&stack.db)
            .await
            .unwrap()
    };
    let play = bots.iter_mut().zip(0..).map(async |(bot, seed)| {
        let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        for step in 0..24 {
            let (item, quantity) =
                if dice.random() { ("boar_tusk", dice.random_range(1..6)) } else { ("acorn_charm", 1) };
            let (offers, amount) =
                (offers().await, format!("{}.{:06}", dice.random_range(0..9), dice.random_range(1..1_000_000)));
            let id = offers.get(dice.random_range(0..64) % offers.len().max(1)).copied().unwrap_or_default();
            bot.send(match dice.random_range(0..8) {
                0 => sell(item, quantity),
                1 | 2 => json!({ "type": "market:list", "item": item, "quantity": quantity, "price": amount }),
                3 | 4 => json!({ "type": "market:buy", "id": id, "quantity": quantity.min(2) }),
                5 => json!({ "type": "market:cancel", "id": id }),
                6 => json!({ "type": "equip", "item": item }),
                _ => json!({ "type": "claim", "key": step.to_string(), "amount": amount }),
            })
            .await;
            bot.settle().await;
        }
        assert!(bot.heard.iter().all(|message| message["error"] != "UNAVAILABLE"), "{:?}", bot.heard);
    });
    futures_util::future::join_all(play).await;

    let report = eventually("every claim is paid", async || {
        Some(stack.audit().await).filter(|report| report.unpaid_vouchers.0 == 0)
    })
    .await;
    assert_eq!(report.problems, [""; 0]);
    let count =
        async |sql: &'static str| sqlx::query_scalar::<_, i64>(sql).fetch_one(&stack.db).await.unwrap().unsigned_abs();
    let tusks = count("select (select sum(quantity) from inventories) + (select coalesce(sum(quantity), 0) from market_listings where status = 'open' and piece is null)").await;
    let charms = count("select count(*) from gear where item_key = 'acorn_charm'").await;
    let fees = count("select sum(amount)::int8 from ledger where kind = 'trade_fee'").await;
    let mut on_chain = 0;
    for bot in &bots {
        on_chain += units(&stack.chain.selda(&bot.address()).await);
    }
    let sold = (120 - tusks) * units("1.5") + (16 - charms) * units("5");
    assert!(on_chain > 0 && sold > 0);
    assert_eq!(report.balances.0 + on_chain + fees, units("160") + sold);
}
