//! The program's own word on what an NFT is. Only genuine items and deeds have one.
use super::VERSION;
use crate::text::decode_key;
use anchor_lang::prelude::*;

pub const MAX_RARITY: u8 = 4;
/// The kind of every deed, and of no item.
pub const DEED_KIND: [u8; 24] = *b"deed\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// Outlives its NFT, as the proof that the id was minted.
#[account(discriminator = 3)]
#[derive(InitSpace, Debug, PartialEq, Eq)]
pub struct Nft {
    pub version: u8,
    pub mint: Pubkey,
    /// Who minted it.
    pub rent_payer: Pubkey,
    pub kind: [u8; 24],
    pub rarity: u8,
    /// An item's id. A deed has its plot's number, then its index among that plot's deeds, then zeros.
    pub id: [u8; 16],
    pub minted_at: i64,
    /// Whether `item_burn` took it back into the game. A burn by another route shows only in the mint's supply.
    pub redeemed: bool,
    pub spare: [u8; 8],
}

impl Nft {
    pub(crate) fn new(mint: Pubkey, rent_payer: Pubkey, kind: [u8; 24], rarity: u8, id: [u8; 16], now: i64) -> Self {
        Self { version: VERSION, mint, rent_payer, kind, rarity, id, minted_at: now, redeemed: false, spare: [0; 8] }
    }

    pub fn kind(&self) -> &str {
        decode_key(&self.kind)
    }

    /// The plot's number, if this is a deed.
    pub fn plot(&self) -> Option<u32> {
        let [a, b, c, d, ..] = self.id;
        (self.kind == DEED_KIND).then_some(u32::from_le_bytes([a, b, c, d]))
    }

    pub fn uri(&self, base: &str) -> String {
        match self.plot() {
            Some(number) => format!("{base}/plots/{number}.json"),
            None => format!("{base}/items/{}.json", self.kind()),
        }
    }

    pub(crate) fn deed_id(number: u32, index: u32) -> [u8; 16] {
        (u128::from(index) << 32 | u128::from(number)).to_le_bytes()
    }
}
