//! The Vault's table, its limits, its factions and its season rating.

use selda_protocol::{
    DuelAction::{Betray, Run, Trust},
    Faction, Selda,
};
use selda_world::vault::{
    Choice, Record, arbiter_answers, faction, payoff,
    season::{REACH, Rating, prizes, rate},
};

const CHOICES: [Choice; 4] = [Some(Trust), Some(Betray), Some(Run), None];

#[test]
fn every_pair_of_choices_pays_as_the_table_says() {
    let table = CHOICES.map(|own| CHOICES.map(|other| payoff(own, other)));
    assert_eq!(table, [[1, -3, -1, 1], [3, -3, 0, 1], [1, 0, 0, 1], [-3, -3, -3, -3]]);
}

#[test]
fn reputation_follows_ones_own_choice_alone() {
    for other in CHOICES {
        assert_eq!(CHOICES.map(|own| Record::NEW.after(own, other).reputation), [51, 49, 50, 49]);
    }
}

#[test]
fn the_score_stops_at_zero_and_reputation_at_both_ends() {
    let low = Record { score: 2, reputation: 0, ..Record::NEW }.after(Some(Betray), Some(Betray));
    assert_eq!((low.score, low.reputation), (0, 0));
    assert_eq!(Record { reputation: 100, ..Record::NEW }.after(Some(Trust), Some(Trust)).reputation, 100);
}

#[test]
fn factions_change_at_their_edges() {
    use Faction::*;
    assert_eq!(
        [0, 40, 41, 59, 60, 100].map(faction),
        [Magpies, Magpies, Ferryfolk, Ferryfolk, Hearthsworn, Hearthsworn]
    );
}

#[test]
fn a_streak_ends_at_a_duel_that_pays_nothing_and_the_best_stays() {
    let after = |others: &[_]| others.iter().fold(Record::NEW, |record, &other| record.after(Some(Run), Some(other)));
    let record = after(&[Trust, Trust, Trust, Run, Trust]);
    assert_eq!((record.duels, record.streak, record.best_streak), (5, 1, 3));
}

#[test]
fn the_arbiter_opens_with_trust_repeats_and_forgives_a_run() {
    assert_eq!(CHOICES.map(arbiter_answers), [Trust, Betray, Trust, Trust]);
}

#[test]
fn a_rating_is_zero_sum_whoever_sits_first() {
    for points in [-1000, -77, 0, 13, 199, 5000] {
        let before = [Rating { points, duels: 3 }, Rating::default()];
        for choices in CHOICES.into_iter().flat_map(|first| CHOICES.map(|second| [first, second])) {
            let [first, second] = rate(before, choices);
            assert_eq!(first.points + second.points, points);
            assert_eq!(rate([before[1], before[0]], [choices[1], choices[0]]), [second, first]);
        }
    }
}

#[test]
fn a_rating_counts_a_forfeit_as_a_loss_and_a_win_by_the_gap() {
    let gain = |points, choices| rate([Rating { points, duels: 0 }, Rating::default()], choices)[0].points - points;
    assert_eq!(CHOICES.map(|other| gain(0, [None, other])), [-30, -30, -30, 0]);
    assert_eq!(CHOICES.map(|own| gain(0, [own, Some(Trust)])), [0, 30, 10, -30]);
    assert_eq!([-900, -100, 100, REACH].map(|lead| gain(lead, [Some(Betray), Some(Trust)])), [60, 45, 15, 0]);
    assert_eq!(rate([Rating::default(); 2], [None, Some(Run)]).map(|rating| rating.duels), [0, 1]);
}

#[test]
fn prizes_skip_the_unqualified_and_never_pass_the_purse() {
    let ranked = [(90, 4), (60, 5), (10, 9), (0, 9)].map(|(points, duels)| Rating { points, duels });
    assert_eq!(prizes(ranked, 5, Selda::whole(100)), [0, 30, 20, 0].map(Selda::whole));
    for (purse, paid) in [(0, 0), (199, 100), (1_000_000_000, 1_000_000_000)] {
        let crowd = [Rating { points: 1, duels: 5 }; 30];
        assert_eq!(prizes(crowd, 5, Selda(purse)).iter().map(|prize| prize.0).sum::<u64>(), paid);
    }
}
