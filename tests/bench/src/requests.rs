//! How long each request takes, for one player and for many who all ask at once.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use selda_client::{Keypair, Signer};
use selda_relay::admin;
use selda_stack_tests::Bot;
use serde_json::json;

use crate::{Options, percentile};

const RUSH: usize = 200;
const ALONE: usize = 5;

async fn timed(work: impl Future) -> Duration {
    let started = Instant::now();
    work.await;
    started.elapsed()
}

/// The first few players take turns, and the rest all go together.
async fn measure(what: &str, players: &mut [(Bot, Keypair)], request: impl AsyncFn(&mut Bot, &Keypair)) {
    let (alone, rush) = players.split_at_mut(ALONE);
    let mut times = vec![];
    for (bot, wallet) in alone {
        times.push(timed(request(bot, wallet)).await);
    }
    let all = timed(join_all(rush.iter_mut().map(|(bot, wallet)| request(bot, wallet)))).await;
    eprintln!("| {what} | {:.1} ms | {} ms |", percentile(&mut times, 50), all.as_millis());
}

pub async fn run(options: &Options) {
    let dir = tempfile::tempdir().unwrap();
    let dev = options.dev(dir.path()).await;
    let content = selda_relay::load_content(&selda_cli::dev::locations::root().join("content")).unwrap();
    let db = dev.running.db().await.unwrap();
    let players = &mut join_all((0..ALONE + RUSH).map(async |_| (Bot::connect(dev.port).await, Keypair::new()))).await;

    eprintln!("| Request | Alone, median | {RUSH} at once, until the last is done |");
    measure("Sign in", players, async |bot, wallet| bot.sign_in(wallet).await).await;
    measure("Create a character and enter the hub", players, async |bot, wallet| {
        bot.play_new(&wallet.pubkey().to_string()[..20]).await
    })
    .await;
    for (_, wallet) in players.iter() {
        admin::give(&db, &content, &wallet.pubkey(), "wolf_pelt", 10).await.unwrap();
    }
    let sell = json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": 5 });
    measure("Sell to the hub", players, async |bot, _| drop(bot.ask(sell.clone(), "shop:sold").await)).await;
    let list = json!({ "type": "market:list", "item": "wolf_pelt", "price": "1" });
    measure("List on the Bazaar", players, async |bot, _| drop(bot.ask(list.clone(), "market:listed").await)).await;
    measure("Travel", players, async |bot, _| drop(bot.travel("greenwood").await)).await;
    measure("Claim, until confirmed", players, async |bot, _| {
        bot.claim("key", "5").await;
        bot.await_claim("key", "confirmed").await;
    })
    .await;

    let audit = async |entries| {
        eprintln!("`selda audit` over {entries} entries: {} ms", timed(dev.command(&["audit"])).await.as_millis())
    };
    audit("400").await;
    let grants = "insert into ledger (key, kind, from_book, to_book, to_player, amount, note)
                  select gen_random_uuid(), 'grant', 'grants', 'balance', id, 1, '' from players, generate_series(1, 100)";
    for _ in 0..10 {
        sqlx::query(grants).execute(&db).await.unwrap();
    }
    audit("200,000").await;
}
