//! The Exchange, the Bazaar and the land, as the relay reports them.

use uuid::Uuid;

use crate::Selda;

wire! {
    /// A listing on the Bazaar.
    pub struct Offer {
        pub id: Uuid,
        /// The selling character's name.
        pub seller: String,
        pub wallet: String,
        pub item: String,
        pub quantity: u32,
        /// For one.
        pub price: Selda,
    }

    pub struct MarketEvent {
        pub id: u64,
    }
}
