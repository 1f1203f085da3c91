//! The Exchange, the Bazaar and the land, as the relay reports them.
//!
//! A `kind` is an item's key, or `deed`. Times are Unix seconds. A paged answer takes `limit` (1 to 200, by default 50)
//! and `after`, which is the `next` of the page before; `next` is null on the last page.

use uuid::Uuid;

use crate::{Home, Rarity, Selda};

wire! {
    /// `GET /api/market/listings`: the Exchange's listings, paged.
    ///
    /// Filters: `kind`, `slot`, `rarity` (each takes a list with commas), `q` (part of a name), `seller`, `mint`,
    /// `minPrice`, `maxPrice`. `sort` is `price` (the default), `-price`, `newest`, `oldest` or `-rarity`.
    /// Expired listings appear only with `seller`.
    pub struct Listings {
        pub listings: Vec<ListingView>,
        pub next: Option<String>,
    }

    pub struct ListingView {
        pub mint: String,
        pub seller: String,
        /// All that a buyer pays.
        pub price: Selda,
        /// The seller's first character, if they play.
        pub seller_name: Option<String>,
        pub kind: String,
        pub name: String,
        pub rarity: Rarity,
        /// Set for a deed.
        pub plot: Option<u32>,
        /// The Exchange's share of the price.
        pub fee: Selda,
        /// Set for a private sale: the only wallet that may buy.
        pub buyer: Option<String>,
        pub listed_at: i64,
        pub expires_at: Option<i64>,
        pub expired: bool,
    }

    /// `GET /api/market/bids`: the Exchange's bids, paged.
    ///
    /// Filters: `kind`, `slot`, `rarity`, `q`, `bidder`, `mint` (the bids that this NFT can fill), `minPrice`, `maxPrice`.
    /// `sort` is as for listings, by default `-price`. Expired bids appear only with `bidder`.
    pub struct Bids {
        pub bids: Vec<BidView>,
        pub next: Option<String>,
    }

    pub struct BidView {
        /// The bid's account.
        pub address: String,
        pub bidder: String,
        pub bidder_name: Option<String>,
        /// Null for a bid on any copy of `kind`.
        pub mint: Option<String>,
        pub kind: String,
        pub name: String,
        /// The lowest that fills it.
        pub rarity: Rarity,
        /// For one. A seller gets this less `fee`.
        pub price: Selda,
        pub fee: Selda,
        /// How many are still wanted.
        pub quantity: u32,
        pub placed_at: i64,
        pub expires_at: Option<i64>,
        pub expired: bool,
    }

    /// `GET /api/market/offers`: the Bazaar's open listings, paged.
    ///
    /// Filters and sorts are those of the Exchange's listings, without `mint`; `seller` is a wallet.
    pub struct Offers {
        pub offers: Vec<Offer>,
        pub next: Option<String>,
    }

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

    /// `GET /api/market/floors`: each kind that is on offer, is bid on or has been sold. Filters: `kind`, `slot`, `q`.
    pub struct Floors {
        pub floors: Vec<Floor>,
    }

    pub struct Floor {
        pub kind: String,
        pub name: String,
        /// The cheapest listing on the Exchange that anyone may buy.
        pub exchange: Option<Selda>,
        /// The cheapest offer on the Bazaar, for one.
        pub bazaar: Option<Selda>,
        /// The highest bid on any copy.
        pub bid: Option<Selda>,
        /// The latest sale in either venue, for one.
        pub last_sale: Option<Selda>,
    }

    /// `GET /api/market/sales`: sales in both venues, newest first, paged.
    ///
    /// Filters: `kind`, `mint`, `wallet` (as seller or buyer), `venue` (`exchange` or `bazaar`).
    pub struct Sales {
        pub sales: Vec<Sale>,
        pub next: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Venue { Exchange, Bazaar }

    pub struct Sale {
        pub venue: Venue,
        pub at: i64,
        pub kind: String,
        pub name: String,
        /// For one.
        pub price: Selda,
        pub quantity: u32,
        /// For the whole sale.
        pub fee: Selda,
        /// Wallets.
        pub seller: String,
        pub buyer: String,
        /// Set on the Exchange.
        pub mint: Option<String>,
        pub signature: Option<String>,
    }

    /// `GET /api/market/holdings/WALLET`: the items and deeds that a wallet holds or has listed, paged.
    pub struct Holdings {
        pub holdings: Vec<Holding>,
        pub next: Option<String>,
    }

    pub struct Holding {
        pub mint: String,
        pub kind: String,
        pub name: String,
        pub rarity: Rarity,
        /// Set for a deed.
        pub plot: Option<u32>,
        /// The token account that it is in, which may not be the associated one. Null while it is listed.
        pub account: Option<String>,
        /// Its price, while it is listed.
        pub listed: Option<Selda>,
    }

    /// `GET /api/market/land`: every plot, by number. Filter: `area`.
    pub struct Land {
        pub plots: Vec<PlotView>,
    }

    pub struct PlotView {
        pub number: u32,
        pub area: String,
        /// The top left of its five by five tiles, in tiles. Null if no map has the plot yet.
        pub x: Option<u16>,
        pub y: Option<u16>,
        /// What the treasury asks for it.
        pub price: Selda,
        /// Whether the treasury sells it: it was never bought, or its deed was burned.
        pub for_sale: bool,
        /// The deed's mint; null while it is for sale.
        pub deed: Option<String>,
        /// The wallet that holds the deed, or has listed it.
        pub holder: Option<String>,
        pub holder_name: Option<String>,
        pub home: Option<Home>,
        /// The deed's listing, which may have expired.
        pub listing: Option<ListingView>,
    }

    /// The first message of `GET /api/market/stream` (server-sent events), named `snapshot`. Each later one is named
    /// `market` and is a `MarketEvent`. With `Last-Event-ID` or `after`, the stream resumes instead, if it can.
    pub struct MarketSnapshot {
        /// The last event that it includes.
        pub id: u64,
        pub floors: Vec<Floor>,
        /// The first page of each; the rest is read by its `next`.
        pub listings: Listings,
        pub bids: Bids,
        pub offers: Offers,
    }

    #[derive(Copy, Eq)]
    pub enum MarketAction {
        Listed,
        Repriced,
        Delisted,
        Sold,
        BidPlaced,
        BidRepriced,
        BidClosed,
        Minted,
        Burned,
        /// An NFT changed wallets outside the Exchange.
        Transferred,
        PlotOffered,
        PlotBought,
        HomeChanged,
        /// The transaction `signature` was on a fork, so its events never happened.
        Retracted,
        /// Too much changed to tell, or the index was rebuilt: read again whatever is shown.
        Reset,
    }

    /// One thing that happened. A field that does not apply to its `action` is null.
    pub struct MarketEvent {
        /// Rises with each event.
        pub id: u64,
        pub action: MarketAction,
        /// Land and NFTs count as the Exchange.
        pub venue: Venue,
        pub at: i64,
        pub kind: Option<String>,
        pub mint: Option<String>,
        /// The account of a listing or bid, or the id of an offer on the Bazaar.
        pub order: Option<String>,
        pub plot: Option<u32>,
        /// For one.
        pub price: Option<Selda>,
        pub quantity: Option<u32>,
        /// The wallet that gives up the goods, or offers to.
        pub seller: Option<String>,
        /// The wallet that gets them, bids for them, or alone may buy them.
        pub buyer: Option<String>,
        pub signature: Option<String>,
    }
}
