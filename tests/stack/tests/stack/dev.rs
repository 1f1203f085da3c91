//! `selda dev` and the commands that find it, as real processes that can be killed.

use std::time::Duration;

use selda_client::{Chain, Keypair, PROGRAM_ID, Signer};
use selda_stack_tests::{Bot, Dev, eventually, units};
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

async fn held(dev: &Dev, wallet: &Keypair) -> u64 {
    let chain = Chain::new(&dev.running.rpc_url, PROGRAM_ID);
    let purse = chain.deployment().await.unwrap().purse(&wallet.pubkey());
    chain.tokens(&purse).await.unwrap().map_or(0, |tokens| tokens.amount)
}

/// Each step of a claim, as the statement at which the database holds the relay up until the kill.
const STEPS: [(&str, &str); 7] = [
    ("half debited", "trigger stall after insert on ledger for each row"),
    ("committing", "constraint trigger stall after insert on claims initially deferred for each row"),
    ("signed, not sent", "trigger stall before insert on sponsor_days for each row"),
    ("paid, not seen", "trigger stall before update on claims for each row"),
    ("being confirmed", "trigger stall after update on claims for each row when (new.status = 'confirmed')"),
    ("finalized, not recorded", "trigger stall before insert on treasury_events for each row"),
    ("recorded, cursor not moved", "trigger stall before update of cursor on deployment for each row"),
];

#[tokio::test]
async fn a_kill_at_each_step_of_a_claim_pays_it_exactly_once() {
    let (dir, wallet) = (tempfile::tempdir().unwrap(), Keypair::new());
    let mut dev = Dev::start(dir.path()).await;
    dev.command(&["admin", "grant", &wallet.pubkey().to_string(), "100"]).await;

    // The steps, and then kills on the clock, which fall within the send and the localnet's own writes.
    let on_the_clock = [0, 15, 40].map(|pause| (format!("after {pause} ms"), Err(Duration::from_millis(pause))));
    for (round, (step, stall)) in
        (1..).zip(STEPS.map(|(step, trigger)| (step.to_string(), Ok(trigger))).into_iter().chain(on_the_clock))
    {
        let mut db = PgConnection::connect(&dev.running.database_url).await.unwrap();
        if let Ok(trigger) = stall {
            let sql = format!(
                "select pg_advisory_lock(7);
                 create function stall() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(7); return new; end';
                 create {trigger} execute function stall()"
            );
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut db).await.unwrap();
        }
        let mut bot = Bot::signed_in(dev.port, &wallet).await;
        bot.send(json!({ "type": "claim", "key": step, "amount": "3" })).await;
        match stall {
            Err(pause) => tokio::time::sleep(pause).await,
            Ok(_) => {
                let waiting = "select 1 from pg_locks where locktype = 'advisory' and not granted";
                eventually(&step, async || sqlx::query(waiting).fetch_optional(&mut db).await.unwrap()).await;
            }
        }
        dev.kill().await;
        drop(db);

        dev = Dev::start(dir.path()).await;
        let db = dev.running.db().await.unwrap();
        sqlx::raw_sql("drop function if exists stall cascade").execute(&db).await.unwrap();
        let mut bot = Bot::signed_in(dev.port, &wallet).await;
        bot.send(json!({ "type": "claim", "key": step, "amount": "3" })).await;
        assert!(bot.await_claim(&step, "confirmed").await["signature"].is_string(), "{step}");
        let recorded = "select count(*) from treasury_events";
        eventually("it is recorded", async || {
            (sqlx::query_scalar::<_, i64>(recorded).fetch_one(&db).await.unwrap() == round as i64).then_some(())
        })
        .await;
        assert_eq!(held(&dev, &wallet).await, round * units("3"), "{step}");
        let statement = dev.command(&["audit"]).await["wallets"][0].take();
        assert_eq!(
            (&statement["balance"], &statement["paid"]),
            (&json!((100 - 3 * round).to_string()), &json!((3 * round).to_string()))
        );
        bot.ask(json!({ "type": "auth:logout" }), "closed").await;
    }
}

#[tokio::test]
async fn the_commands_reach_a_running_world_and_name_what_is_wrong() {
    let parent = tempfile::tempdir().unwrap();
    let (dir, wallet) = (parent.path().join("a wörld"), Keypair::new());
    let address = &wallet.pubkey().to_string();
    let fails = async |arguments: &[&str], cause: &str| {
        let output = Dev::command_in(&dir, arguments).await;
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{arguments:?}: {said}");
    };
    fails(&["audit"], "no `selda dev` is running").await;

    let dev = Dev::start(&dir).await;
    fails(&["dev", "--port", "0"], "another `selda dev`").await;
    fails(&["admin", "give", address, "thorn_blade"], "no character yet").await;
    fails(&["admin", "give", address, "excalibur"], "no item `excalibur`").await;
    fails(&["admin", "grant", address, "-5"], "negative").await;
    fails(&["admin", "grant", address, "1,5"], "comma").await;
    fails(&["admin", "grant", address, "0"], "more than 0").await;
    fails(&["faucet", "nobody", "5"], "base58").await;
    fails(&["faucet", address, "100000001"], "holds only").await;

    let mut bot = Bot::signed_in(dev.port, &wallet).await;
    bot.play_new("Favourite").await;
    assert_eq!(dev.command(&["admin", "grant", &format!(" {address}\r"), "12.5"]).await["balance"], "12.5");
    dev.command(&["admin", "give", address, "Thorn Blade"]).await;
    bot.until("both show at once", |bot| bot.balance == "12.5" && bot.carries("thorn_blade") == 1).await;
    dev.command(&["faucet", address, "7.25"]).await;
    bot.ask(json!({ "type": "faucet" }), "faucet:result").await;
    assert_eq!(held(&dev, &wallet).await, units("1007.25"));

    sqlx::query("update balances set amount = amount + 1").execute(&dev.running.db().await.unwrap()).await.unwrap();
    fails(&["audit"], "do not agree").await;
    assert!(dev.terminate().await);
    fails(&["audit"], "no `selda dev` is running").await;
}

#[tokio::test]
async fn a_given_database_is_used_instead_of_a_private_one() {
    let (own, dir) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let postgres = selda_cli::dev::Postgres::start(own.path()).await.unwrap();
    let dev = Dev::start_with(dir.path(), &["--database-url", postgres.url()]).await;
    Bot::signed_in(dev.port, &Keypair::new()).await;
    let mut db = PgConnection::connect(postgres.url()).await.unwrap();
    assert_eq!(sqlx::query_scalar::<_, i64>("select count(*) from players").fetch_one(&mut db).await.unwrap(), 1);
    assert!(!dir.path().join("postgres").exists());
}

#[tokio::test]
async fn memory_returns_when_thousands_of_rooms_open_and_close() {
    let dir = tempfile::tempdir().unwrap();
    let dev = Dev::start(dir.path()).await;
    let mut bot = Bot::signed_in(dev.port, &Keypair::new()).await;
    bot.play_new("Pacer").await;
    let resume = json!({ "type": "auth:resume", "resumeToken": bot.welcome["resumeToken"] });
    // Alone in the world, it closes a room and opens one with every journey. A socket may make 50 in a burst.
    let mut pace = async |sockets| {
        for _ in 0..sockets {
            bot = Bot::connect(dev.port).await;
            bot.ask(resume.clone(), "presence:snapshot").await;
            for area in ["greenwood", "marketplace"].repeat(25) {
                bot.travel(area).await;
            }
        }
        dev.resident_kib().await
    };
    let warm = pace(10).await;
    let after = pace(60).await;
    // A room's map alone is 4 KiB.
    assert!(after - warm < 3000, "3,000 rooms left {} KiB behind", after - warm);
    bot.travel("greenwood").await;
    assert!(bot.room.strip_prefix("greenwood:1-").unwrap().parse::<u32>().unwrap() > 3500);
}
