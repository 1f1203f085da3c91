//! Bots at work while the processes of a served world are killed, paused and cut off. docs/faults.md describes the run.

mod books;
mod door;
mod errands;
mod faults;
mod journal;
mod outages;
mod player;
mod signals;
mod tampering;
mod troupe;
mod wallets;
mod world;

use std::{env, str::FromStr, time::Instant};

use self::{journal::Journal, world::World};
use crate::operating::recover::{RECOVER, back_up, restore};

const RELAYS: usize = 2;
const MOST_FAULTS: usize = 2_000;

fn setting<T: FromStr>(name: &str) -> Option<T> {
    Some(env::var(name).ok()?.trim().parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

#[tokio::test]
async fn faults_lose_nothing_and_copy_nothing_and_tampering_would_show() {
    let (seed, count) = (setting("SELDA_CHAOS_SEED").unwrap_or(1), setting("SELDA_CHAOS_FAULTS"));
    assert!(count <= Some(MOST_FAULTS), "SELDA_CHAOS_FAULTS is at most {MOST_FAULTS}");
    let (started, mut world, journal) = (Instant::now(), World::start(RELAYS).await, Journal::default());
    let count = count.unwrap_or(faults::one_of_each(&world.parts()));
    let strike = async |world: &mut World| {
        journal.await_every_kind().await;
        for round in faults::deal(seed, count, &world.parts()) {
            let blows: Vec<_> = round.iter().map(|fault| (fault.blow, fault.part)).collect();
            println!("{:4} s: {blows:?}", started.elapsed().as_secs());
            faults::inflict(world, &journal, &round).await;
        }
        journal.await_every_kind().await;
    };
    let books = troupe::play(&mut world, &journal, seed, strike).await;
    println!("{count} faults of seed {seed}, in {} s\n{journal}", started.elapsed().as_secs());

    books.await_balanced(&world, &journal).await;
    world.operator.run(&["audit"]).await;
    world.stop_relays().await;
    tampering::is_noticed(&world, &books, &journal).await;
}

#[tokio::test]
async fn a_backup_taken_during_play_is_recovered_with_nothing_paid_or_held_twice() {
    let (mut world, journal) = (World::start(RELAYS).await, Journal::default());
    let back_up_midway = async |world: &mut World| {
        journal.await_every_kind().await;
        back_up(&world.operator, &world.database_url).await;
        // The second time, all of it was begun after the backup.
        journal.await_every_kind().await;
        journal.await_every_kind().await;
    };
    let books = troupe::play(&mut world, &journal, 1, back_up_midway).await;
    books.await_balanced(&world, &journal).await;
    world.stop_relays().await;

    let paid = world.chain.rpc.config().await.unwrap().totals.paid;
    world.database_url = restore(&mut world.operator, &world.database_url).await;
    world.operator.refused(&["audit"], "do not agree").await;
    let report = world.operator.run(RECOVER).await;
    for change in ["totalsRaised", "itemsRemoved"] {
        assert!(!report[change].as_array().unwrap().is_empty(), "{report}");
    }
    world.start_relays().await;
    books.await_nothing_twice(&world, &journal).await;
    world.operator.run(&["audit"]).await;
    assert_eq!(world.chain.rpc.config().await.unwrap().totals.paid, paid);
    world.stop_relays().await;
}
