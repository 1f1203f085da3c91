//! What the program announces, by calling itself so that no log limit can cut an event off.
use crate::state::{Home, Settings};
use anchor_lang::prelude::*;

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Initialized {
    pub admin: Pubkey,
    pub relay: Pubkey,
    pub selda_mint: Pubkey,
    pub deployment: [u8; 16],
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollectionCreated {
    pub mint: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claimed {
    pub wallet: Pubkey,
    /// Paid by this instruction.
    pub amount: u64,
    /// All that the wallet has had, `amount` included.
    pub paid_total: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deposited {
    /// Counts the deployment's deposits from 1, without gaps.
    pub sequence: u64,
    pub wallet: Pubkey,
    pub amount: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PauseChanged {
    pub paused: bool,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RelayRotated {
    pub relay: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsProposed {
    pub settings: Settings,
    pub ready_at: i64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingsChanged {
    pub settings: Settings,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BaseUriChanged {
    pub base_uri: String,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MetadataRefreshed {
    pub mint: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdminProposed {
    pub successor: Option<Pubkey>,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AdminChanged {
    pub admin: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithdrawalRequested {
    pub destination: Pubkey,
    pub amount: u64,
    pub ready_at: i64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithdrawalCancelled {
    pub amount: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Withdrawn {
    pub destination: Pubkey,
    pub amount: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeesSwept {
    pub amount: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemMinted {
    pub mint: Pubkey,
    pub id: [u8; 16],
    pub kind: [u8; 24],
    pub rarity: u8,
    pub owner: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemBurned {
    pub mint: Pubkey,
    pub id: [u8; 16],
    pub kind: [u8; 24],
    pub rarity: u8,
    pub owner: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub listing: Pubkey,
    pub mint: Pubkey,
    pub seller: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    pub price: u64,
    pub expires_at: i64,
    pub buyer: Option<Pubkey>,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingRepriced {
    pub listing: Pubkey,
    pub mint: Pubkey,
    pub seller: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    pub price: u64,
    pub expires_at: i64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delisted {
    pub listing: Pubkey,
    pub mint: Pubkey,
    pub seller: Pubkey,
    pub expired: bool,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sold {
    /// The listing that was bought, or the bid that was accepted.
    pub order: Pubkey,
    pub into_bid: bool,
    pub mint: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    /// All that the buyer paid. The seller got this less `fee`.
    pub price: u64,
    pub fee: u64,
    pub seller: Pubkey,
    pub buyer: Pubkey,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BidPlaced {
    pub bid: Pubkey,
    /// None for a bid on any copy of `kind`.
    pub mint: Option<Pubkey>,
    pub bidder: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    pub price: u64,
    pub expires_at: i64,
    pub quantity: u32,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BidRepriced {
    pub bid: Pubkey,
    pub mint: Option<Pubkey>,
    pub bidder: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    pub price: u64,
    pub expires_at: i64,
    pub quantity: u32,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BidClosed {
    pub bid: Pubkey,
    pub bidder: Pubkey,
    pub refund: u64,
    pub expired: bool,
}

/// A plot was created, or its price or area changed.
#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlotOffered {
    pub plot: Pubkey,
    pub number: u32,
    pub area: [u8; 24],
    pub price: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlotBought {
    pub plot: Pubkey,
    pub number: u32,
    /// The new deed.
    pub mint: Pubkey,
    pub buyer: Pubkey,
    pub price: u64,
}

#[event]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HomeChanged {
    pub plot: Pubkey,
    pub number: u32,
    pub holder: Pubkey,
    pub cost: u64,
    pub home: Home,
}
