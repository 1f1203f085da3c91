//! The bots of a run: given their stock, set to work while something else goes on, and stopped.

use std::cell::Cell;

use futures_util::future::join_all;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use selda_client::{Keypair, Outcome, Pubkey, Signer};
use selda_protocol::{Selda, Sol};
use selda_relay::admin;
use selda_stack_tests::{Bot, eventually};
use serde_json::json;
use sqlx::PgPool;

use super::{
    books::Books,
    errands::{self, BLADE, TIMBER},
    journal::Journal,
    player::Player,
    wallets::Wallets,
    world::World,
};

const PAIRS: usize = 3;

/// SOL for the longest run.
async fn airdrop(world: &World, address: Pubkey) {
    let (rpc, Sol(lamports)) = (&world.chain.rpc, Sol::whole(100));
    let signature: String = rpc.call("requestAirdrop", json!([address.to_string(), lamports])).await.unwrap();
    let signature = signature.parse().unwrap();
    let has_landed =
        async || matches!(rpc.outcome(&signature, u64::MAX).await, Ok(Outcome::Landed { .. })).then_some(());
    eventually("the airdrop lands", has_landed).await;
}

async fn recruit(world: &World, db: &PgPool, number: usize) -> Bot {
    let (chain, ports) = (&world.chain, world.relay_ports());
    let wallet = chain.funded("10000").await;
    let address = wallet.pubkey();
    airdrop(world, address).await;
    let mut bot = Bot::signed_in(ports[number % ports.len()], &wallet).await;
    bot.play_new(&format!("Bot {number}")).await;
    admin::grant(db, &address, Selda::whole(10_000), "").await.unwrap();
    admin::give(db, &chain.content, &address, TIMBER, 200).await.unwrap();
    admin::give(db, &chain.content, &address, BLADE, 6).await.unwrap();
    bot.until("its stock shows", |bot| bot.carries(BLADE) == 6).await;
    bot
}

/// Has the bots work for as long as `meanwhile` takes. Returns the books as they were before.
pub async fn play(world: &mut World, journal: &Journal, seed: u64, meanwhile: impl AsyncFnOnce(&mut World)) -> Books {
    airdrop(world, world.operator.relay_key().pubkey()).await;
    let db = PgPool::connect(&world.database_url).await.unwrap();
    let bots = join_all((0..2 * PAIRS).map(|number| recruit(world, &db, number))).await;
    db.close().await;
    let keys: Vec<Keypair> = bots.iter().map(|bot| bot.key().insecure_clone()).collect();
    let books = Books::open(world, keys.iter().map(Keypair::pubkey).collect()).await;
    let (wallets, ports, is_over) =
        (Wallets::new(&world.chain, keys, journal).await, world.relay_ports(), Cell::new(false));

    let dice = |stream: usize| {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        dice.set_stream(1 + stream as u64);
        dice
    };
    let mut players =
        (0..).zip(bots).map(|(number, bot)| Player::new(number, bot, ports.clone(), journal, dice(number)));
    let pairs = std::iter::from_fn(|| Some([players.next()?, players.next()?]));
    let at_work = join_all(pairs.map(|pair| errands::run(pair, &wallets, &is_over)));
    let until_over = async {
        meanwhile(world).await;
        is_over.set(true);
    };
    tokio::join!(at_work, wallets.run(dice(2 * PAIRS), &is_over), until_over);
    books
}
