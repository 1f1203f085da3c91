//! Finds, makes, changes and buys listings.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use selda_client::{DEED_KIND, Filter, Listing, NO_EXPIRY, Nft, Pubkey, fee};
use selda_protocol::Selda;
use serde_json::{Value, json};

use super::{
    bids,
    input::{self, Expiry, Goods},
    purses::Leg,
    table,
    trader::{Deal, Trader},
};

/// The bounds and order of a printed list of listings or bids.
#[derive(Args)]
pub struct Page {
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true)]
    min_price: Option<Selda>,
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true)]
    max_price: Option<Selda>,
    /// Include expired orders
    #[arg(long)]
    all: bool,
    /// By default, the best price comes first
    #[arg(long, ignore_case = true, allow_hyphen_values = true)]
    sort: Option<Sort>,
    /// Print at most this many
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sort {
    Price,
    #[value(name = "-price")]
    Dearest,
    #[value(name = "-rarity")]
    Rarest,
    /// The soonest first
    Expiry,
}

/// What listings and bids have in common.
pub struct Terms {
    pub price: u64,
    pub rarity: u8,
    pub expires_at: i64,
    pub expired: bool,
}

impl Page {
    pub fn select<T>(&self, orders: &mut Vec<(Pubkey, T)>, best_first: Sort, terms: impl Fn(&T) -> Terms) {
        let prices = self.min_price.unwrap_or(Selda::ZERO)..=self.max_price.unwrap_or(Selda(u64::MAX));
        orders.retain(|(_, order)| prices.contains(&Selda(terms(order).price)) && (self.all || !terms(order).expired));
        orders.sort_by_key(|(address, order)| {
            let Terms { price, rarity, expires_at, .. } = terms(order);
            let rank = match self.sort.unwrap_or(best_first) {
                Sort::Price => 0,
                Sort::Dearest => -i128::from(price),
                Sort::Rarest => -i128::from(rarity),
                Sort::Expiry => expiry(expires_at).map_or(i128::MAX, i128::from),
            };
            (rank, price, *address)
        });
        orders.truncate(self.limit.unwrap_or(usize::MAX));
    }
}

pub fn expiry(expires_at: i64) -> Option<i64> {
    (expires_at != NO_EXPIRY).then_some(expires_at)
}

pub fn view(listing: &Listing, now: i64) -> Value {
    json!({
        "mint": listing.mint.to_string(),
        "seller": listing.seller.to_string(),
        "price": Selda(listing.price),
        "fee": Selda(fee(listing.price, listing.fee_bps)),
        "kind": listing.kind(),
        "rarity": input::rarity_name(listing.rarity),
        "buyer": listing.reserved_for().map(|buyer| buyer.to_string()),
        "expiresAt": expiry(listing.expires_at),
        "expired": listing.has_expired(now),
    })
}

#[derive(Args)]
pub struct Ls {
    #[command(flatten)]
    goods: Goods,
    #[arg(long, value_parser = input::address)]
    mint: Option<Pubkey>,
    #[arg(long, value_name = "WALLET", value_parser = input::address)]
    seller: Option<Pubkey>,
    /// Only your own
    #[arg(long, conflicts_with = "seller")]
    mine: bool,
    #[command(flatten)]
    page: Page,
}

impl Ls {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let mut filters = self.goods.filters(if self.mine { Some(trader.wallet()?) } else { self.seller });
        filters.extend(self.mint.map(Filter::Mint));
        let (mut found, now) = (trader.chain.listings(&filters).await?, trader.start.now);
        self.page.select(&mut found, Sort::Price, |listing| {
            let &Listing { price, rarity, expires_at, .. } = listing;
            Terms { price, rarity, expires_at, expired: listing.has_expired(now) }
        });
        let deeds = found.iter().filter(|(_, listing)| listing.kind == DEED_KIND);
        let records: Vec<Pubkey> = deeds.map(|(_, deed)| trader.selda.addresses.nft(&deed.mint)).collect();
        let deeds: Vec<Nft> = trader.chain.read_many(&records).await?.into_iter().flatten().collect();
        let rows = found.iter().map(|(_, listing)| {
            let mut row = view(listing, now);
            row["plot"] = json!(deeds.iter().find(|deed| deed.mint == listing.mint).and_then(Nft::plot));
            row
        });
        let columns = ["mint", "price", "kind", "plot", "rarity", "seller", "expiresAt", "expired", "buyer"];
        table::print(trader.output, "listings", &columns, &rows.collect::<Vec<_>>())
    }
}

#[derive(Args)]
pub struct List {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
    /// In SELDA: all that a buyer pays. The Exchange's fee comes out of it
    #[arg(value_parser = input::price, allow_negative_numbers = true)]
    price: Selda,
    /// A span such as 30m, 12h or 7d, or a time such as 2030-01-31T18:00:00Z
    #[arg(long, value_name = "WHEN", default_value = "never")]
    expires: Expiry,
    /// A private sale: the only wallet that may buy
    #[arg(long, value_name = "WALLET", value_parser = input::address)]
    buyer: Option<Pubkey>,
}

impl List {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { mint, price, expires, buyer } = self;
        let (me, expires_at) = (trader.wallet()?, expires.time(trader.start.now)?);
        let nft = trader.nft(&mint).await?;
        let list = trader.selda.listing_create(&me, &mint, price.0, expires_at, buyer);
        let proceeds = Selda(price.0 - fee(price.0, trader.start.config.settings.fee_bps));
        Ok(Deal {
            instructions: trader.route(vec![list], &[Leg::Hold(mint)]).await?,
            summary: format!("Listing of {} {mint} at {price} SELDA, of which you get {proceeds}.", nft.kind()),
            facts: json!({ "mint": mint.to_string(), "price": price, "proceeds": proceeds, "expiresAt": expiry(expires_at) }),
        })
    }
}

#[derive(Args)]
pub struct Reprice {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
    /// In SELDA
    #[arg(value_parser = input::price, allow_negative_numbers = true)]
    price: Selda,
}

impl Reprice {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { mint, price } = self;
        let listing = trader.listing(&mint).await?;
        Ok(Deal {
            instructions: vec![trader.selda.listing_reprice(&trader.wallet()?, &mint, price.0)],
            summary: format!("New price for {} {mint}: {price} SELDA, from {}.", listing.kind(), Selda(listing.price)),
            facts: json!({ "mint": mint.to_string(), "price": price }),
        })
    }
}

#[derive(Args)]
pub struct Delist {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
}

impl Delist {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        close(trader, &trader.listing(&self.mint).await?).await
    }
}

pub async fn close(trader: &Trader, listing: &Listing) -> Result<Deal> {
    let &Listing { mint, seller, .. } = listing;
    let close = trader.selda.listing_close(&trader.wallet()?, &seller, &mint);
    Ok(Deal {
        instructions: trader.route(vec![close], &[Leg::Receive { wallet: seller, mint }]).await?,
        summary: format!("Return of {} {mint} to {seller}.", listing.kind()),
        facts: json!({ "mint": mint.to_string() }),
    })
}

#[derive(Args)]
pub struct Buy {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
    /// The most that you pay, in SELDA, the Exchange's fee included
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true)]
    max_price: Selda,
    /// Sell it into this bid in the same transaction: both happen or neither does
    #[arg(long, value_name = "BID", value_parser = input::address, requires = "min_proceeds")]
    sell_to: Option<Pubkey>,
    /// The least that the bid must pay you, after the fee
    #[arg(long, value_name = "AMOUNT", requires = "sell_to", allow_negative_numbers = true)]
    min_proceeds: Option<Selda>,
}

impl Buy {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { mint, max_price, .. } = self;
        let listing = trader.listing(&mint).await?;
        let price = Selda(listing.price);
        ensure!(price <= max_price, "the price is {price} SELDA, which is above your maximum of {max_price}");
        let (mut deal, mut legs) = purchase(trader, &listing, max_price)?;
        if let Some((address, minimum)) = self.sell_to.zip(self.min_proceeds) {
            let bid = bids::read(trader, &address).await?;
            let proceeds = bids::check_proceeds(&bid, minimum)?;
            deal.instructions.push(trader.selda.bid_accept(&trader.wallet()?, &bid.bidder, bid.id, &mint, minimum.0));
            legs.push(Leg::Receive { wallet: bid.bidder, mint });
            deal.summary += &format!(" Its sale into bid {address}, for {proceeds} after the fee.");
            (deal.facts["bid"], deal.facts["proceeds"]) = (json!(address.to_string()), json!(proceeds));
        }
        Ok(Deal { instructions: trader.route(deal.instructions, &legs).await?, ..deal })
    }
}

/// The deal is yet to be routed along the legs.
pub fn purchase(trader: &Trader, listing: &Listing, max_price: Selda) -> Result<(Deal, Vec<Leg>)> {
    let (&Listing { mint, seller, price, .. }, me) = (listing, trader.wallet()?);
    let deal = Deal {
        instructions: vec![trader.selda.listing_buy(&me, &seller, &mint, max_price.0)],
        summary: format!("Purchase of {} {mint} for {} SELDA.", listing.kind(), Selda(price)),
        facts: json!({ "mint": mint.to_string(), "price": Selda(price) }),
    };
    Ok((deal, vec![Leg::Pay(price), Leg::Receive { wallet: me, mint }, Leg::Earn(seller)]))
}
