//! One file for each instruction, or for a few that share their accounts.
pub(crate) mod admin_accept;
pub(crate) mod administer;
pub(crate) mod bid_accept;
pub(crate) mod bid_close;
pub(crate) mod bid_create;
pub(crate) mod bid_reprice;
pub(crate) mod claim;
pub(crate) mod collection_create;
pub(crate) mod deposit;
pub(crate) mod fees_sweep;
pub(crate) mod home;
pub(crate) mod initialize;
pub(crate) mod item_burn;
pub(crate) mod item_mint;
pub(crate) mod listing_buy;
pub(crate) mod listing_close;
pub(crate) mod listing_create;
pub(crate) mod listing_reprice;
pub(crate) mod metadata_refresh;
pub(crate) mod plot_buy;
pub(crate) mod plot_offer;
pub(crate) mod withdrawal;

// Anchor's macros need each file's generated modules; the handlers are always called by their full path.
pub use admin_accept::*;
pub use administer::*;
pub use bid_accept::*;
pub use bid_close::*;
pub use bid_create::*;
pub use bid_reprice::*;
pub use claim::*;
pub use collection_create::*;
pub use deposit::*;
pub use fees_sweep::*;
pub use home::*;
pub use initialize::*;
pub use item_burn::*;
pub use item_mint::*;
pub use listing_buy::*;
pub use listing_close::*;
pub use listing_create::*;
pub use listing_reprice::*;
pub use metadata_refresh::*;
pub use plot_buy::*;
pub use plot_offer::*;
pub use withdrawal::*;

/// What every instruction's file uses.
mod prelude {
    pub use crate::addresses::*;
    pub use crate::error::SeldaError;
    pub use crate::events::*;
    pub use crate::program::Selda;
    pub use crate::state::*;
    pub(crate) use crate::tokens::{self, Opener};
    pub use anchor_lang::prelude::*;
    pub use anchor_spl::associated_token::AssociatedToken;
    pub use anchor_spl::metadata::Metadata;
    pub use anchor_spl::token::Token;
}
