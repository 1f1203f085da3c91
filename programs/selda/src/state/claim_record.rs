//! What one wallet has been paid.
use anchor_lang::prelude::*;

/// Never closed, since old vouchers would then pay again; so it names no rent payer.
#[account(discriminator = 2)]
#[derive(InitSpace, Debug, PartialEq, Eq)]
pub struct ClaimRecord {
    pub version: u8,
    pub wallet: Pubkey,
    pub paid: u64,
    pub spare: [u8; 8],
}
