//! Owning and trading: minting and burning items, and the Bazaar on the ledger.

pub mod bazaar;
pub mod minting;
