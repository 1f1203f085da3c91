//! The deployment's one account of keys, settings and running totals.
use super::{space, unless_zero, Allowance, Settings};
use crate::error::SeldaError;
use crate::text::MAX_BASE_URI;
use anchor_lang::prelude::*;

#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub version: u8,
    pub admin: Pubkey,
    /// Who has been offered the admin's role; zeros for nobody.
    pub successor: Pubkey,
    /// The key that signs vouchers.
    pub relay: Pubkey,
    pub selda_mint: Pubkey,
    /// Random, so that a voucher is void on any other chain that runs the same program id.
    pub deployment: [u8; 16],
    pub paused: bool,
    pub totals: Totals,
    pub settings: Settings,
    pub payouts: Allowance,
    pub mints: Allowance,
    /// The announced withdrawal; its amount is 0 when there is none.
    pub withdrawal: Withdrawal,
    pub proposed_settings: Settings,
    /// When `proposed_settings` may be applied; 0 when none are proposed.
    pub proposed_ready_at: i64,
    pub rent_payer: Pubkey,
    pub spare: [u8; 64],
    #[max_len(MAX_BASE_URI)]
    pub base_uri: String,
}

/// Everything that the program has moved into or out of the treasury.
#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Minted into it at the start; 0 for an adopted mint.
    pub funded: u64,
    pub paid: u64,
    pub deposited: u64,
    pub withdrawn: u64,
    /// Plots, homes and swept fees.
    pub revenue: u64,
    /// How many deposits there have been, which is the last one's sequence number.
    pub deposit_count: u64,
}

#[derive(AnchorSerialize, AnchorDeserialize, InitSpace, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Withdrawal {
    /// A SELDA token account.
    pub destination: Pubkey,
    pub amount: u64,
    pub ready_at: i64,
}

impl Config {
    pub fn successor(&self) -> Option<Pubkey> {
        unless_zero(self.successor)
    }

    /// The most that a claim can take at `now`.
    pub fn payout_available(&self, now: i64) -> u64 {
        self.clone().draw_payout(u64::MAX, now)
    }

    /// How many items can be minted at `now`.
    pub fn mints_available(&self, now: i64) -> u64 {
        self.clone().draw_mints(u64::MAX, now)
    }

    pub(crate) fn draw_payout(&mut self, wanted: u64, now: i64) -> u64 {
        self.payouts.draw(wanted, self.settings.payout_limit, self.settings.refill_seconds, now)
    }

    pub(crate) fn draw_mints(&mut self, wanted: u64, now: i64) -> u64 {
        self.mints.draw(wanted, self.settings.mint_limit.into(), self.settings.refill_seconds, now)
    }

    /// When something announced at `now` may be done.
    pub(crate) fn after_delay(&self, now: i64) -> i64 {
        now + i64::from(self.settings.admin_delay_seconds)
    }

    pub(crate) fn apply(&mut self, settings: Settings, now: i64) {
        // The time until now refills at the old rate.
        self.draw_payout(0, now);
        self.draw_mints(0, now);
        if settings.refill_seconds != self.settings.refill_seconds {
            (self.payouts.carry, self.mints.carry) = (0, 0);
        }
        self.settings = settings;
        (self.proposed_settings, self.proposed_ready_at) = Default::default();
    }
}

// What `#[account]` generates, but for one thing: it makes a syscall to write each field, which Config has forty of.
impl AccountSerialize for Config {
    fn try_serialize<W: std::io::Write>(&self, writer: &mut W) -> Result<()> {
        let mut bytes = Vec::with_capacity(space::<Self>());
        bytes.extend_from_slice(Self::DISCRIMINATOR);
        let written = self.serialize(&mut bytes).and_then(|()| writer.write_all(&bytes));
        written.map_err(|_| ErrorCode::AccountDidNotSerialize.into())
    }
}

impl AccountDeserialize for Config {
    fn try_deserialize(data: &mut &[u8]) -> Result<Self> {
        require!(data.starts_with(Self::DISCRIMINATOR), ErrorCode::AccountDiscriminatorMismatch);
        Self::try_deserialize_unchecked(data)
    }

    fn try_deserialize_unchecked(data: &mut &[u8]) -> Result<Self> {
        let mut fields = data.get(Self::DISCRIMINATOR.len()..).unwrap_or_default();
        Self::deserialize(&mut fields).map_err(|_| ErrorCode::AccountDidNotDeserialize.into())
    }
}

impl Discriminator for Config {
    const DISCRIMINATOR: &'static [u8] = &[1];
}

impl Owner for Config {
    fn owner() -> Pubkey {
        crate::ID
    }
}

pub(crate) fn add_to(total: &mut u64, amount: u64) -> Result<()> {
    *total = total.checked_add(amount).ok_or(SeldaError::Overflow)?;
    Ok(())
}
