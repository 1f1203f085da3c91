//! The season's rating, which alone decides prizes. The Vault score cannot: a player at 0 gives points away for nothing.

use selda_protocol::{DuelKind, Selda, Unrated};

use super::{Choice, payoff};

/// The item that everyone who qualifies is given.
pub const KEEPSAKE: &str = "vault_keepsake";
/// A win against someone this far behind is worth nothing, so newcomers can lift nobody past it.
pub const REACH: i32 = 200;
/// Between equals, for each point by which one's payoff is above the other's.
const STAKE: i32 = 5;
/// Each place's percentage of the purse.
const SHARES: [u8; 10] = [30, 20, 12, 10, 8, 6, 5, 4, 3, 2];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// Wallets cost nothing to make, so a rated one must have been played up to this level.
    pub rated_level: u8,
    /// Rated duels, and so different opponents, for the keepsake and a claim on the purse.
    pub qualifying_duels: u32,
    pub purse: Selda,
}

impl Rules {
    pub const STANDARD: Self = Self { rated_level: 5, qualifying_duels: 5, purse: Selda::whole(1000) };

    /// `have_met` says whether these two have had a rated duel this season.
    pub fn unrated(&self, kind: DuelKind, entrants: &[Entrant], have_met: bool) -> Option<Unrated> {
        match kind {
            DuelKind::Arbiter => Some(Unrated::Arbiter),
            DuelKind::Challenge => Some(Unrated::Challenge),
            DuelKind::Queue if entrants.iter().any(|entrant| !entrant.has_wallet) => Some(Unrated::Guest),
            DuelKind::Queue if entrants.iter().any(|entrant| entrant.level < self.rated_level) => Some(Unrated::Novice),
            DuelKind::Queue => have_met.then_some(Unrated::Repeat),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub has_wallet: bool,
    pub level: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub points: i32,
    /// Rated duels in which the player chose.
    pub duels: u32,
}

/// Both ratings after a rated duel. What one gains the other loses, and a forfeit loses as much as being betrayed does.
pub fn rate(ratings: [Rating; 2], [first, second]: [Choice; 2]) -> [Rating; 2] {
    let margin = match (first, second) {
        (Some(_), None) => 6,
        (None, Some(_)) => -6,
        _ => i32::from(payoff(first, second) - payoff(second, first)),
    };
    let winners_lead = (ratings[0].points - ratings[1].points) * margin.signum();
    let gain = STAKE * margin * (REACH - winners_lead.clamp(-REACH, REACH)) / REACH;
    let after = |rating: Rating, gain, choice: Choice| Rating {
        points: rating.points + gain,
        duels: rating.duels + u32::from(choice.is_some()),
    };
    [after(ratings[0], gain, first), after(ratings[1], -gain, second)]
}

/// The prize for each of these, who are given best first. A place takes a rating above zero; an empty one is not paid.
pub fn prizes(ranked: impl IntoIterator<Item = Rating>, qualifying_duels: u32, purse: Selda) -> Vec<Selda> {
    let mut shares = SHARES.into_iter();
    let prize = |rating: Rating| {
        let share = (rating.duels >= qualifying_duels && rating.points > 0).then(|| shares.next()).flatten();
        Selda(purse.0 / 100 * u64::from(share.unwrap_or(0)))
    };
    ranked.into_iter().map(prize).collect()
}
