//! The Vault: two players, or one and the Arbiter, each choose Trust, Betray or Run in secret.

mod board;
mod challenge;
mod duel;
mod hall;
pub mod records;
pub mod routes;
pub mod seasons;
mod settle;
mod share;

use std::time::Duration;

use selda_world::vault::season::Rules;

pub use self::{
    challenge::{answer, challenge},
    duel::{act, recall},
    hall::{Hall, join, leave},
};

#[derive(Clone, Copy, Debug)]
pub struct VaultTerms {
    /// How long a duel's players have to choose.
    pub clock: Duration,
    /// How long a player waits alone before the Arbiter steps in.
    pub arbiter_wait: Duration,
    /// How long a challenge stays open.
    pub challenge_wait: Duration,
    pub season_length: Duration,
    pub season: Rules,
}

impl VaultTerms {
    pub const STANDARD: Self = Self {
        clock: Duration::from_secs(60),
        arbiter_wait: Duration::from_secs(10),
        challenge_wait: Duration::from_secs(30),
        season_length: Duration::from_secs(28 * 24 * 3600),
        season: Rules::STANDARD,
    };
    /// New characters are rated, so that a season can be tried at once.
    pub const LOCALNET: Self = Self { season: Rules { rated_level: 1, ..Rules::STANDARD }, ..Self::STANDARD };
}

/// A count from a column that cannot be negative.
fn count(column: i32) -> u32 {
    column.unsigned_abs()
}
