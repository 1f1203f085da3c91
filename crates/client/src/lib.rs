//! The Selda program from Rust: addresses, instructions, vouchers, accounts and events, and a handle on a cluster.
//!
//! [`Chain::deployment`] gives a [`Deployment`], whose methods build instructions; [`Chain::send`] lands them.
//! Amounts are integers, in millionths of a SELDA, and times are Unix seconds on the cluster's clock.
mod account;
mod addresses;
mod build;
mod chain;
mod error;
mod event;
pub mod loader;
pub mod mold;
pub mod setup;
mod transaction;
mod voucher;

pub use account::{Filter, ProgramAccount, Tokens, decode, decode_mint_supply, decode_tokens};
pub use addresses::{Addresses, edition_address, metadata_address, token_address};
pub use build::{Deployment, NO_EXPIRY};
pub use chain::redact;
pub use chain::{Chain, MintStatus, Outcome, Prepared, SignatureInfo, Simulation, Snapshot, TransactionEvents};
pub use error::{Error, Refusal, Result};
pub use event::{Event, events_of};
pub use transaction::{MINT_UNITS, compute_budget, deliver_elsewhere, spend_from, unsigned_base64};
pub use voucher::{ClaimVoucher, ItemVoucher};

pub use anchor_lang::prelude::Pubkey;
pub use anchor_lang::solana_program::instruction::{AccountMeta, Instruction};
pub use selda_program::addresses::{ASSOCIATED_TOKEN, METAPLEX, TOKEN};
pub use selda_program::error::SeldaError;
pub use selda_program::instructions::{Genesis, NewToken};
pub use selda_program::state::*;
pub use selda_program::text::decode_key;
pub use selda_program::voucher::Item;
pub use selda_program::{ID as PROGRAM_ID, events};
pub use solana_account::Account;
pub use solana_keypair::Keypair;
pub use solana_message::Hash;
pub use solana_signature::Signature;
pub use solana_signer::Signer;
pub use solana_transaction::Transaction;

/// An item's kind or a plot's area, as the program stores it.
pub fn encode_key(text: &str) -> Result<[u8; 24]> {
    selda_program::text::encode_key(text)
        .map_err(|_| Error::Invalid(format!("{text:?}: {}", SeldaError::InvalidContentKey)))
}

/// Whether the program would take this as the name of an item or a home.
pub fn check_name(name: &str) -> Result<()> {
    selda_program::text::check_name(name).map_err(|_| Error::Invalid(SeldaError::InvalidName.to_string()))
}
