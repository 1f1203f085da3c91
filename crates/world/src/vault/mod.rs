//! The Vault's rules: what a duel pays, what it does to a record, and how the Arbiter plays.

mod factions;
pub mod season;

use selda_protocol::DuelAction::{self, Betray, Run, Trust};

pub use self::factions::{faction, faction_info};

/// A player's action, or `None` if they let the clock run out.
pub type Choice = Option<DuelAction>;

const MOST_REPUTATION: u8 = 100;

/// The Vault score for one's own choice against the other's.
pub fn payoff(own: Choice, other: Choice) -> i8 {
    match (own, other) {
        (None, _) | (Some(Trust | Betray), Some(Betray)) => -3,
        (Some(Trust), Some(Run)) => -1,
        (Some(Betray | Run), Some(Run)) | (Some(Run), Some(Betray)) => 0,
        (Some(_), None) | (Some(Trust | Run), Some(Trust)) => 1,
        (Some(Betray), Some(Trust)) => 3,
    }
}

/// `last` is the player's last action against the Arbiter. A forfeit is no action, and leaves that as it was.
pub fn arbiter_answers(last: Option<DuelAction>) -> DuelAction {
    if last == Some(Betray) { Betray } else { Trust }
}

/// What the Vault keeps of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub score: u32,
    pub reputation: u8,
    pub duels: u32,
    /// Duels in a row that the table paid for.
    pub streak: u32,
    pub best_streak: u32,
}

impl Record {
    pub const NEW: Self = Self { score: 0, reputation: 50, duels: 0, streak: 0, best_streak: 0 };

    pub fn after(self, own: Choice, other: Choice) -> Self {
        let payoff = payoff(own, other);
        let regard = match own {
            Some(Trust) => 1,
            Some(Run) => 0,
            Some(Betray) | None => -1,
        };
        let streak = if payoff > 0 { self.streak + 1 } else { 0 };
        Self {
            score: self.score.saturating_add_signed(payoff.into()),
            reputation: self.reputation.saturating_add_signed(regard).min(MOST_REPUTATION),
            duels: self.duels + 1,
            streak,
            best_streak: self.best_streak.max(streak),
        }
    }
}
