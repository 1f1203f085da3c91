//! The Exchange's listings and bids. Both keep mint, owner, kind, rarity, price and expiry at the same offsets.
use super::{unless_zero, Nft};
use crate::error::SeldaError;
use crate::text::decode_key;
use anchor_lang::prelude::*;

/// The expiry of an order that has none.
pub const NEVER: i64 = 0;

#[account(discriminator = 4)]
#[derive(InitSpace, Debug, PartialEq, Eq)]
pub struct Listing {
    pub version: u8,
    pub mint: Pubkey,
    /// Also paid the rent of the listing and its escrow.
    pub seller: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    /// All that a buyer pays.
    pub price: u64,
    /// Unix time; 0 for never.
    pub expires_at: i64,
    /// The fee when it was listed.
    pub fee_bps: u16,
    /// The only wallet that may buy; zeros for anyone.
    pub buyer: Pubkey,
    pub bump: u8,
    pub escrow_bump: u8,
    pub spare: [u8; 2],
}

/// Besides its own rent it holds that of a token account for each NFT wanted, so that no seller pays for one.
#[account(discriminator = 5)]
#[derive(InitSpace, Debug, PartialEq, Eq)]
pub struct Bid {
    pub version: u8,
    /// The one NFT wanted; zeros for any copy of `kind`.
    pub mint: Pubkey,
    /// Also paid the rent.
    pub bidder: Pubkey,
    pub kind: [u8; 24],
    /// The lowest rarity that fills it.
    pub rarity: u8,
    /// All that the bidder pays for each NFT.
    pub price: u64,
    /// Unix time; 0 for never.
    pub expires_at: i64,
    /// The fee when it was placed.
    pub fee_bps: u16,
    /// How many are still wanted.
    pub quantity: u32,
    pub id: u64,
    pub spare: [u8; 16],
}

#[derive(AnchorSerialize, AnchorDeserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum BidTarget {
    Nft { mint: Pubkey },
    Kind { kind: [u8; 24], min_rarity: u8, quantity: u32 },
}

/// The Exchange's share of a price, rounded down.
pub fn fee(price: u64, fee_bps: u16) -> u64 {
    (u128::from(price) * u128::from(fee_bps) / 10_000) as u64
}

fn has_expired(expires_at: i64, now: i64) -> bool {
    expires_at != NEVER && now >= expires_at
}

pub(crate) fn check_terms(price: u64, expires_at: i64, now: i64) -> Result<()> {
    require!(price > 0, SeldaError::ZeroAmount);
    require!(!has_expired(expires_at, now), SeldaError::ExpiryInPast);
    Ok(())
}

impl Listing {
    pub fn kind(&self) -> &str {
        decode_key(&self.kind)
    }

    pub fn reserved_for(&self) -> Option<Pubkey> {
        unless_zero(self.buyer)
    }

    pub fn has_expired(&self, now: i64) -> bool {
        has_expired(self.expires_at, now)
    }

    /// What the seller gets.
    pub fn proceeds(&self) -> u64 {
        self.price - fee(self.price, self.fee_bps)
    }
}

impl Bid {
    pub fn kind(&self) -> &str {
        decode_key(&self.kind)
    }

    pub fn wanted_mint(&self) -> Option<Pubkey> {
        unless_zero(self.mint)
    }

    pub fn has_expired(&self, now: i64) -> bool {
        has_expired(self.expires_at, now)
    }

    /// What a seller gets for one NFT.
    pub fn proceeds(&self) -> u64 {
        self.price - fee(self.price, self.fee_bps)
    }

    pub fn wants(&self, nft: &Nft) -> bool {
        match self.wanted_mint() {
            Some(mint) => mint == nft.mint,
            None => self.kind == nft.kind && nft.rarity >= self.rarity,
        }
    }

    /// Its share of the bid vault.
    pub fn funds(&self) -> Result<u64> {
        Ok(self.price.checked_mul(self.quantity.into()).ok_or(SeldaError::Overflow)?)
    }
}
