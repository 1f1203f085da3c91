//! The seeds of every account, and the addresses that the program's id fixes at compile time.
use anchor_lang::prelude::*;
use solana_program::hash::hashv;

pub const CONFIG_SEED: &[u8] = b"config";
pub const SELDA_MINT_SEED: &[u8] = b"selda";
pub const TREASURY_SEED: &[u8] = b"treasury";
pub const FEES_SEED: &[u8] = b"fees";
pub const BID_VAULT_SEED: &[u8] = b"bid_vault";
pub const COLLECTION_SEED: &[u8] = b"collection";
pub const CLAIM_SEED: &[u8] = b"claim";
pub const ITEM_SEED: &[u8] = b"item";
pub const DEED_SEED: &[u8] = b"deed";
pub const NFT_SEED: &[u8] = b"nft";
pub const LISTING_SEED: &[u8] = b"listing";
pub const ESCROW_SEED: &[u8] = b"escrow";
pub const BID_SEED: &[u8] = b"bid";
pub const PLOT_SEED: &[u8] = b"plot";
pub const METADATA_SEED: &[u8] = b"metadata";
pub const EDITION_SEED: &[u8] = b"edition";

pub const TOKEN: Pubkey = anchor_spl::token::ID;
pub const ASSOCIATED_TOKEN: Pubkey = anchor_spl::associated_token::ID;
pub const METAPLEX: Pubkey = anchor_spl::metadata::ID;
pub const INSTRUCTIONS: Pubkey = solana_program::sysvar::instructions::ID;
pub const EVENT_AUTHORITY: Pubkey = crate::EVENT_AUTHORITY_AND_BUMP.0;

/// Deriving an address while running costs 1,500 compute units a try; comparing with a constant costs none.
macro_rules! fixed {
    ($address:ident, $signer:ident, $seed:ident) => {
        pub const $address: Pubkey = Pubkey::new_from_array(derive($seed).0);
        pub(crate) const $signer: &[&[u8]] = &[$seed, &[derive($seed).1]];
    };
}

const fn derive(seed: &[u8]) -> ([u8; 32], u8) {
    anchor_lang::derive_program_address(&[seed], &crate::ID_CONST.to_bytes())
}

fixed!(CONFIG, CONFIG_SIGNER, CONFIG_SEED);
fixed!(TREASURY, TREASURY_SIGNER, TREASURY_SEED);
fixed!(FEES, FEES_SIGNER, FEES_SEED);
fixed!(BID_VAULT, BID_VAULT_SIGNER, BID_VAULT_SEED);
fixed!(COLLECTION, COLLECTION_SIGNER, COLLECTION_SEED);

/// The bump, if `Pubkey::find_program_address` would find `address`. Each try costs a quarter of what it does there.
pub(crate) fn bump_of(address: &Pubkey, seeds: &[&[u8]], program: &Pubkey) -> Option<u8> {
    let seeds = seeds.concat();
    (1..=u8::MAX)
        .rev()
        .map(|bump| (hashv(&[&seeds, &[bump], program.as_ref(), b"ProgramDerivedAddress"]).to_bytes(), bump))
        .find(|(hash, _)| !Pubkey::new_from_array(*hash).is_on_curve())
        .and_then(|(hash, bump)| (hash == address.to_bytes()).then_some(bump))
}
