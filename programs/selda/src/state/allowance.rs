//! A budget that refills evenly with time, which bounds what a stolen relay key can take.
use anchor_lang::prelude::*;

#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowance {
    /// What had been drawn and not yet refilled at `updated_at`.
    pub spent: u64,
    /// The fraction of a unit already refilled, in parts of the period, so that frequent use loses nothing.
    pub carry: u32,
    pub updated_at: i64,
}

impl Allowance {
    /// The allowance at `now`, when `limit` units refill in each `period` seconds.
    pub fn refilled(self, limit: u64, period: u32, now: i64) -> Self {
        let updated_at = now.max(self.updated_at);
        let parts = u128::from(limit) * u128::from(updated_at.abs_diff(self.updated_at)) + u128::from(self.carry);
        let (units, carry) = (parts / u128::from(period), parts % u128::from(period));
        let spent = self.spent.min(limit);
        if units >= u128::from(spent) {
            return Self { spent: 0, carry: 0, updated_at };
        }
        Self { spent: spent - units as u64, carry: carry as u32, updated_at }
    }

    /// Draws as much of `wanted` as there is, and returns that.
    pub fn draw(&mut self, wanted: u64, limit: u64, period: u32, now: i64) -> u64 {
        *self = self.refilled(limit, period, now);
        let drawn = wanted.min(limit - self.spent);
        self.spent += drawn;
        drawn
    }
}
