//! Seasons in which one owner's wallets throw duels to a favourite, beside forty strangers who play in earnest.

use std::collections::HashSet;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use selda_protocol::{DuelAction, DuelKind, Selda};
use selda_world::vault::{
    Choice, Record,
    season::{Entrant, REACH, Rating, Rules, prizes, rate},
};

const RULES: Rules = Rules::STANDARD;
const STRANGERS: usize = 40;
const HONEST_DUELS: usize = 400;
const SEASONS: u64 = 20;
const THROWN_DUELS: usize = 1000;

const PLAYED: Entrant = Entrant { has_wallet: true, level: RULES.rated_level };
const FRESH: Entrant = Entrant { level: 1, ..PLAYED };
const GUEST: Entrant = Entrant { has_wallet: false, ..PLAYED };
const THROWN: [Choice; 2] = [Some(DuelAction::Betray), Some(DuelAction::Trust)];

#[derive(Default)]
struct Season {
    players: Vec<(Entrant, Record, Rating)>,
    met: HashSet<(usize, usize)>,
}

impl Season {
    /// The strangers trust half the time, betray a third and otherwise run.
    fn played(seed: u64) -> Self {
        let (mut season, mut dice) = (Self::default(), ChaCha8Rng::seed_from_u64(seed));
        let mut roll = |sides: usize| dice.next_u32() as usize % sides;
        (0..STRANGERS).for_each(|_| _ = season.admit(PLAYED));
        for _ in 0..HONEST_DUELS {
            let first = roll(STRANGERS);
            let second = (first + 1 + roll(STRANGERS - 1)) % STRANGERS;
            let choices = [(); 2].map(|()| Some(DuelAction::ALL[[0, 0, 0, 1, 1, 2][roll(6)]]));
            season.duel(DuelKind::Queue, [first, second], choices);
        }
        season
    }

    fn admit(&mut self, entrant: Entrant) -> usize {
        self.players.push((entrant, Record::NEW, Rating::default()));
        self.players.len() - 1
    }

    fn duel(&mut self, kind: DuelKind, seats: [usize; 2], choices: [Choice; 2]) {
        let (pair, players) = ((seats[0].min(seats[1]), seats[0].max(seats[1])), seats.map(|seat| self.players[seat]));
        let mut ratings = players.map(|(.., rating)| rating);
        if RULES.unrated(kind, &players.map(|(entrant, ..)| entrant), self.met.contains(&pair)).is_none() {
            self.met.insert(pair);
            ratings = rate(ratings, choices);
        }
        for (side, (entrant, record, _)) in players.into_iter().enumerate() {
            self.players[seats[side]] = (entrant, record.after(choices[side], choices[1 - side]), ratings[side]);
        }
    }

    /// Adds a favourite, to whom these helpers throw a thousand duels in turn. The ring always gets the pairing it wants.
    fn with_ring(seed: u64, kind: DuelKind, helper: Entrant, helpers: usize) -> Self {
        let mut season = Self::played(seed);
        let favourite = season.admit(PLAYED);
        let helpers: Vec<usize> = (0..helpers).map(|_| season.admit(helper)).collect();
        helpers.iter().cycle().take(THROWN_DUELS).for_each(|&helper| season.duel(kind, [favourite, helper], THROWN));
        season
    }

    /// The SELDA and the keepsakes that the ring's wallets take together.
    fn rings_take(&self) -> (Selda, usize) {
        let mut ranked: Vec<(usize, Rating)> = self.players.iter().map(|player| player.2).enumerate().collect();
        ranked.sort_by_key(|(_, rating)| -rating.points);
        let paid = prizes(ranked.iter().map(|(_, rating)| *rating), RULES.qualifying_duels, RULES.purse);
        let won = ranked.iter().zip(paid).filter(|((player, _), _)| *player >= STRANGERS).map(|(_, prize)| prize.0);
        let qualified = self.players[STRANGERS..].iter().filter(|player| player.2.duels >= RULES.qualifying_duels);
        (Selda(won.sum()), qualified.count())
    }
}

#[test]
fn thrown_duels_raise_the_vault_score_and_win_nothing() {
    for (scheme, kind, helper, helpers) in [
        ("the Arbiter", DuelKind::Arbiter, PLAYED, 1),
        ("challenges", DuelKind::Challenge, PLAYED, 1000),
        ("guests", DuelKind::Queue, GUEST, 1000),
        ("new wallets", DuelKind::Queue, FRESH, 1000),
        ("one pairing", DuelKind::Queue, PLAYED, 1),
        ("four pairings", DuelKind::Queue, PLAYED, 4),
    ] {
        for seed in 0..SEASONS {
            let season = Season::with_ring(seed, kind, helper, helpers);
            assert_eq!(season.players[STRANGERS].1.score, 3000, "{scheme}");
            assert_eq!(season.rings_take(), (Selda::ZERO, 0), "{scheme}");
        }
    }
}

/// Such a ring can win, since nothing tells its wallets from strangers. Each wallet adds less than the last.
#[test]
fn wallets_that_are_each_played_up_to_the_rated_level_lift_a_favourite_only_so_far() {
    let lifted = |helpers| Season::with_ring(0, DuelKind::Queue, PLAYED, helpers);
    let points = [5, 10, 20, 100, 1000].map(|helpers| lifted(helpers).players[STRANGERS].2.points);
    assert_eq!(points, [109, 158, 189, 194, 194]);
    assert!(points.iter().all(|&points| points < REACH));
    let ring = lifted(1000);
    assert_eq!(ring.players[STRANGERS..].iter().map(|player| player.2.points).sum::<i32>(), 0);
    assert_eq!(ring.rings_take(), (Selda::whole(300), 1));
}
