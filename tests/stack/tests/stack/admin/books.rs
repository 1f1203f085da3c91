//! Held claims, the public statement of solvency, the history and the metrics.

use std::{collections::BTreeSet, time::Instant};

use selda_protocol::Selda;
use selda_stack_tests::{eventually, units};

use super::*;

async fn amount(stack: &Stack, name: &str) -> f64 {
    let text = reqwest::get(stack.url("/metrics")).await.unwrap().text().await.unwrap();
    text.lines().find_map(|line| line.strip_prefix(&format!("selda_{name} "))?.parse().ok()).unwrap()
}

/// A relay reads the books as it starts.
async fn fresh_statement(stack: &mut Stack) -> Value {
    stack.restart_relay(|_| {}).await;
    eventually("the treasury is read", async || Some(stack.get("/api/solvency").await).filter(|got| got.0 == 200))
        .await
        .1
}

#[tokio::test]
async fn the_statement_the_history_and_the_metrics_agree_with_the_audit() {
    let mut stack = Stack::start().await;
    let mut al = stack.player("Al").await;
    stack.grant(&al.address(), "100").await;
    stack.give(&mut al, "wolf_pelt", 3).await;
    let sold = al.ask(json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": 3 }), "shop:sold").await;
    let earned = sold["amount"].as_str().unwrap();
    al.ask(json!({ "type": "claim", "key": "a", "amount": "30", "delivery": "player" }), "claim:result").await;
    assert_eq!(al.refused(json!({ "type": "auth:guest" })).await, "ALREADY_SIGNED_IN");
    assert_eq!([stack.metric("sign_ins_total").await, stack.metric("refused_sign_ins_total").await], [1, 1]);
    eventually("a tick is timed", async || (stack.metric("tick_seconds_count").await > 0).then_some(())).await;
    // The claim stays pending, as its next attempt is far off.
    let sql =
        "update claims set status = 'pending', next_attempt = now() + '1 day', created_at = now() - interval '1 hour'";
    sqlx::query(sql).execute(&stack.db).await.unwrap();

    let (statement, audit) = (fresh_statement(&mut stack).await, stack.audit().await);
    let of = |field: &str| units(statement.pointer(field).unwrap().as_str().unwrap());
    let owed = units("100") + units(earned);
    assert_eq!([of("/owed"), of("/books/unpaidVouchers"), of("/shortfall")], [owed, units("30"), 0]);
    assert_eq!(
        [of("/treasury"), of("/books/balances"), of("/surplus")],
        [audit.treasury.0, audit.balances.0, audit.surplus.0]
    );
    let account = statement["treasuryAddress"].as_str().unwrap().parse().unwrap();
    assert_eq!(stack.chain.rpc.tokens(&account).await.unwrap().unwrap().amount, of("/treasury"));

    assert_eq!([amount(&stack, "owed").await, amount(&stack, "treasury").await], [owed as f64 / 1e6, 9e8]);
    assert!(amount(&stack, "sponsor_sol").await > 0.0);
    stack.await_metric("pending_claims", 1).await;
    assert!(stack.metric("oldest_pending_claim_seconds").await >= 3600);
    assert_eq!(amount(&stack, "emitted_last_hour").await, units(earned) as f64 / 1e6);

    let desk = Desk::open(&stack).await;
    for (days, count) in [(2, 48), (30, 30)] {
        let history = desk.ok("view", json!({ "view": "history", "days": days })).await;
        let periods = history["periods"].as_array().unwrap();
        let emitted: u64 = periods.iter().map(|period| units(period["emitted"].as_str().unwrap())).sum();
        let last_read = periods.iter().rfind(|period| !period["owed"].is_null()).unwrap();
        assert_eq!((periods.len(), emitted, &periods[0]["treasury"]), (count, units(earned), &Value::Null));
        assert_eq!([&last_read["owed"], &last_read["treasury"]], [&statement["owed"], &statement["treasury"]]);
    }
    desk.refused("view", json!({ "view": "history", "days": 0 }), 400, "1 to 366").await;

    // Requests make no readings: there is at most one in 15 seconds.
    let (began, mut slots, client) = (Instant::now(), BTreeSet::new(), reqwest::Client::new());
    for _ in 0..50 {
        let answer: Value = client.get(stack.url("/api/solvency")).send().await.unwrap().json().await.unwrap();
        slots.insert(answer["slot"].as_u64());
        stack.chain.rpc.now().await.unwrap();
    }
    assert!(slots.len() as u64 <= 2 + began.elapsed().as_secs() / 15, "{slots:?}");

    sqlx::query("update balances set amount = amount + $1 where book = 'balance'")
        .bind(of("/surplus").cast_signed() + 5)
        .execute(&stack.db)
        .await
        .unwrap();
    let short = fresh_statement(&mut stack).await;
    assert_eq!([&short["shortfall"], &short["surplus"]], ["0.000005", "0"]);
}

#[tokio::test]
async fn a_held_claim_is_owed_until_it_is_released_or_forfeited_once() {
    let mut stack = Stack::with(|config| {
        (config.economy.review.unchecked, config.economy.review.young_limit) = (Selda::ZERO, Selda::ZERO);
    })
    .await;
    let mut al = stack.player("Al").await;
    stack.give(&mut al, "wolf_pelt", 20).await;
    al.ask(json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": 20 }), "shop:sold").await;
    for (key, amount) in [("a", "1"), ("b", "2")] {
        assert_eq!(al.claim(key, amount).await["status"], "held");
    }
    assert_eq!(fresh_statement(&mut stack).await["books"]["held"], "3");
    stack.await_metric("held_claims", 2).await;

    let desk = Desk::open(&stack).await;
    let holds = desk.view("held").await["holds"].take();
    assert!(holds[0]["amount"] == "1" && holds[0]["wallet"] == al.address().to_string() && holds[0]["evidence"] != "");
    let verdict = |action: &str, hold: usize| json!({ "action": action, "id": holds[hold]["id"] });
    desk.refused("act", order(json!({ "action": "forfeit", "id": holds[0]["id"], "why": "" })), 400, "Say why").await;
    let release = order(verdict("release", 0));
    desk.ok("act", release.clone()).await;
    desk.refused("act", order(verdict("forfeit", 0)), 404, "waiting for review").await;
    // An action whose entry the record refuses is undone with it.
    let mut spent = order(verdict("release", 1));
    spent["key"] = release["key"].clone();
    desk.refused("act", spent, 400, "already").await;
    desk.act(verdict("forfeit", 1)).await;

    eventually("it is paid", async || (stack.chain.selda(&al.address()).await == "1").then_some(())).await;
    assert_eq!(desk.view("held").await["holds"], json!([]));
    assert_eq!(desk.deeds().await, ["release", "forfeit"]);
    stack.assert_audit_passes().await;
}
