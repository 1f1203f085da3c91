//! The program's accounts. Each starts with one byte for its type and one for its layout's version.
//!
//! Anchor's usual eight-byte discriminator would take a listing and its escrow past 310 bytes.
mod allowance;
mod claim_record;
mod config;
mod nft;
mod order;
mod plot;
mod settings;

pub use allowance::*;
pub use claim_record::*;
pub use config::*;
pub use nft::*;
pub use order::*;
pub use plot::*;
pub use settings::*;

use anchor_lang::prelude::*;

pub const VERSION: u8 = 1;

/// An account's size in bytes.
pub const fn space<T: Discriminator + Space>() -> usize {
    T::DISCRIMINATOR.len() + T::INIT_SPACE
}

/// Accounts store "none" as zeros, which keeps every offset fixed.
fn unless_zero(key: Pubkey) -> Option<Pubkey> {
    (key != Pubkey::default()).then_some(key)
}
