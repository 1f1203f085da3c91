//! Owning and trading: minting and burning items, the Bazaar on the ledger, the index of the chain, and their public reads.

pub mod bazaar;
pub mod feed;
pub mod index;
pub mod metadata;
pub mod minting;
mod orders;
pub mod query;
mod reads;
pub mod routes;
mod sales;
mod stream;

use selda_protocol::Rarity;
use selda_world::Content;

/// The kind of every deed.
const DEED: &str = "deed";

/// In Unix seconds. The cluster's clock, which has the last word on an expiry, may differ a little.
fn now() -> i64 {
    chrono::Utc::now().timestamp()
}

/// A kind that the content does not know goes by its key.
fn kind_name(content: &Content, kind: &str, plot: Option<u32>) -> String {
    match plot {
        Some(number) => format!("Deed to Plot {number}"),
        None if kind == DEED => "Deed to a Plot of Land".into(),
        None => content.item(kind).map_or(kind, |item| &item.name).into(),
    }
}

fn rarity(rank: i16) -> Rarity {
    u8::try_from(rank).ok().and_then(Rarity::from_rank).unwrap_or(Rarity::Legendary)
}
