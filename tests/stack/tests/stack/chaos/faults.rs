//! The faults that a seed deals out, and how each is struck and mended.

use std::time::Duration;

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use tokio::time::{sleep, timeout};

use super::{
    journal::Journal,
    world::{Part, World},
};

const AT_ONCE: usize = 3;
/// Requests that are acknowledged between two rounds, at the least.
const WORK_BETWEEN: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blow {
    Kill,
    Terminate,
    Pause,
    /// Requests take effect, and their answers are lost.
    Cut,
    /// A pause that outlasts the relays' and the bots' patience.
    Stall,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub part: Part,
    pub blow: Blow,
    /// From a bot's request to the blow.
    delay: Duration,
    /// Until the round's next fault, or its end.
    lasts: Duration,
}

/// How many faults it takes to strike each part with each blow but a stall.
pub fn one_of_each(parts: &[Part]) -> usize {
    parts.len() * 4
}

/// Rounds of overlapping faults, each on another part. They come from shuffled decks of every blow for every part; the
/// first has no stalls.
pub fn deal(seed: u64, count: usize, parts: &[Part]) -> Vec<Vec<Fault>> {
    let (mut dice, mut blows) =
        (ChaCha8Rng::seed_from_u64(seed), vec![Blow::Kill, Blow::Terminate, Blow::Pause, Blow::Cut]);
    let mut dealt: Vec<(Part, Blow)> = vec![];
    while dealt.len() < count {
        let mut deck: Vec<_> = parts.iter().flat_map(|&part| blows.iter().map(move |&blow| (part, blow))).collect();
        deck.shuffle(&mut dice);
        dealt.extend(deck);
        blows.extend(Some(Blow::Stall).filter(|stall| !blows.contains(stall)));
    }
    let (mut rounds, mut room) = (Vec::<Vec<Fault>>::new(), 0);
    for (part, blow) in dealt.into_iter().take(count) {
        if room == 0 || rounds.last().unwrap().iter().any(|fault| fault.part == part) {
            rounds.push(vec![]);
            room = dice.random_range(1..=AT_ONCE);
        }
        let lasts =
            Duration::from_millis(dice.random_range(if blow == Blow::Stall { 11_000..13_000 } else { 300..1_200 }));
        let delay = Duration::from_millis(dice.random_range(0..12));
        rounds.last_mut().unwrap().push(Fault { part, blow, delay, lasts });
        room -= 1;
    }
    rounds
}

/// The request whose lost answer leaves the most in doubt. Any will do where the words cannot be read.
fn last_words(part: Part) -> &'static str {
    match part {
        Part::Postgres => "COMMIT",
        Part::Rpc => "sendTransaction",
        Part::Valkey => "PUBLISH",
        Part::Relay(_) => "",
    }
}

/// Strikes a round's faults one after another, mends them all, and waits until the bots get work done again.
pub async fn inflict(world: &mut World, journal: &Journal, round: &[Fault]) {
    let (mut paused, mut ended) = (vec![], vec![]);
    for &Fault { part, blow, delay, lasts } in round {
        let _all_are_waiting = timeout(Duration::from_millis(500), journal.request_sent.notified()).await;
        sleep(delay).await;
        match blow {
            Blow::Kill => world.kill(part),
            Blow::Terminate => world.terminate(part),
            Blow::Pause | Blow::Stall => paused.push(world.pause(part)),
            Blow::Cut => world.doors[&part].cut_after(Some(last_words(part))),
        }
        ended.extend(matches!(blow, Blow::Kill | Blow::Terminate).then_some(part));
        sleep(lasts).await;
    }
    drop(paused);
    world.doors.values().for_each(|door| door.cut_after(None));
    ended.sort();
    for part in ended {
        world.restart(part).await;
    }
    journal.await_more(WORK_BETWEEN).await;
}

#[test]
fn a_seed_always_deals_the_same_faults_and_a_short_run_has_one_of_each() {
    let parts = [Part::Postgres, Part::Rpc, Part::Relay(0), Part::Relay(1)];
    assert_eq!(deal(7, 200, &parts), deal(7, 200, &parts));
    assert_ne!(deal(7, 200, &parts), deal(8, 200, &parts));
    let kinds = |count| {
        let faults = deal(7, count, &parts).concat();
        assert_eq!(faults.len(), count);
        faults.iter().map(|fault| (fault.part, fault.blow)).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!([kinds(one_of_each(&parts)), kinds(200)], [16, 20]);
}
