//! The numbers that an operator chooses.
use crate::error::SeldaError;
use anchor_lang::prelude::*;

pub const DECIMALS: u8 = 6;
/// One SELDA, in the units that every amount is counted in.
pub const SELDA: u64 = 10u64.pow(DECIMALS as u32);
pub const MAX_FEE_BPS: u16 = 1_000;
const HOUR: u32 = 3_600;
const DAY: u32 = 24 * HOUR;
/// A mistyped delay could otherwise lock the treasury for good.
pub const MAX_ADMIN_DELAY: u32 = 90 * DAY;

#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The most that claims can take at once. As much refills in each `refill_seconds`.
    pub payout_limit: u64,
    /// The same, in items minted.
    pub mint_limit: u32,
    pub refill_seconds: u32,
    /// The public delay before a withdrawal, or before settings that loosen a safeguard.
    pub admin_delay_seconds: u32,
    /// How old an NFT must be to fill a bid on its kind.
    pub fresh_item_seconds: u32,
    /// The Exchange's fee, in hundredths of a percent.
    pub fee_bps: u16,
    /// The cost of building a home, then of tiers 2 and 3.
    pub home_costs: [u64; 3],
}

impl Settings {
    /// A cautious start for a public cluster.
    pub fn production() -> Self {
        Self {
            payout_limit: 250_000 * SELDA,
            mint_limit: 1_000,
            refill_seconds: DAY,
            admin_delay_seconds: 3 * DAY,
            fresh_item_seconds: DAY,
            fee_bps: 250,
            home_costs: [100 * SELDA, 400 * SELDA, 1_500 * SELDA],
        }
    }

    /// Allowances and delays that stay out of a developer's way.
    pub fn localnet() -> Self {
        Self {
            payout_limit: 1_000_000_000 * SELDA,
            mint_limit: 1_000_000,
            refill_seconds: HOUR,
            admin_delay_seconds: 60,
            fresh_item_seconds: 0,
            ..Self::production()
        }
    }

    pub fn check(&self) -> Result<()> {
        require!(
            self.fee_bps <= MAX_FEE_BPS && self.refill_seconds > 0 && self.admin_delay_seconds <= MAX_ADMIN_DELAY,
            SeldaError::InvalidSettings
        );
        Ok(())
    }

    /// Such a change waits like a withdrawal. Otherwise an admin could raise the allowance and claim the treasury.
    pub fn loosens(&self, present: &Self) -> bool {
        self.payout_limit > present.payout_limit
            || self.mint_limit > present.mint_limit
            || self.refill_seconds < present.refill_seconds
            || self.admin_delay_seconds < present.admin_delay_seconds
            || self.fresh_item_seconds < present.fresh_item_seconds
    }
}
