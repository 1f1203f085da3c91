//! Finds, places, changes and accepts bids. A bid is named by its account's address.

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use selda_client::{Bid, BidTarget, Filter, Nft, Pubkey, decode_key, fee};
use selda_protocol::Selda;
use serde_json::json;

use super::{
    input::{self, Expiry, Goods},
    listings::{Page, Sort, Terms, expiry},
    purses::Leg,
    table,
    trader::{Deal, Trader},
};

pub async fn read(trader: &Trader, address: &Pubkey) -> Result<Bid> {
    let bid = trader.chain.read(address).await?;
    bid.with_context(|| format!("{address} is not an open bid; it may have been filled or cancelled"))
}

pub fn check_proceeds(bid: &Bid, minimum: Selda) -> Result<Selda> {
    let proceeds = Selda(bid.proceeds());
    ensure!(proceeds >= minimum, "the bid pays {proceeds} SELDA after the fee, less than your minimum of {minimum}");
    Ok(proceeds)
}

fn funds(price: Selda, quantity: u32) -> Result<Selda> {
    price.0.checked_mul(quantity.into()).map(Selda).context("the price times the quantity is too large")
}

#[derive(Args)]
pub struct Bids {
    #[command(flatten)]
    goods: Goods,
    /// Only the bids that this NFT can fill
    #[arg(long, value_parser = input::address, conflicts_with = "kind")]
    mint: Option<Pubkey>,
    #[arg(long, value_name = "WALLET", value_parser = input::address)]
    bidder: Option<Pubkey>,
    /// Only your own
    #[arg(long, conflicts_with = "bidder")]
    mine: bool,
    #[command(flatten)]
    page: Page,
}

impl Bids {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let filters = self.goods.filters(if self.mine { Some(trader.wallet()?) } else { self.bidder });
        let mut found = match self.mint {
            Some(mint) => wanting(trader, &trader.nft(&mint).await?, &filters).await?,
            None => trader.chain.bids(&filters).await?,
        };
        let now = trader.start.now;
        self.page.select(&mut found, Sort::Dearest, |bid| {
            let &Bid { price, rarity, expires_at, .. } = bid;
            Terms { price, rarity, expires_at, expired: bid.has_expired(now) }
        });
        let rows = found.iter().map(|(address, bid)| {
            json!({
                "address": address.to_string(),
                "bidder": bid.bidder.to_string(),
                "mint": bid.wanted_mint().map(|mint| mint.to_string()),
                "kind": bid.kind(),
                "rarity": input::rarity_name(bid.rarity),
                "price": Selda(bid.price),
                "fee": Selda(fee(bid.price, bid.fee_bps)),
                "quantity": bid.quantity,
                "expiresAt": expiry(bid.expires_at),
                "expired": bid.has_expired(now),
            })
        });
        let columns = ["address", "price", "quantity", "kind", "rarity", "bidder", "expiresAt", "expired", "mint"];
        table::print(trader.output, "bids", &columns, &rows.collect::<Vec<_>>())
    }
}

async fn wanting(trader: &Trader, nft: &Nft, filters: &[Filter]) -> Result<Vec<(Pubkey, Bid)>> {
    let mut found = trader.chain.bids(&[filters, &[Filter::Kind(nft.kind)]].concat()).await?;
    found.retain(|(_, bid)| bid.wants(nft));
    Ok(found)
}

#[derive(Clone, Copy)]
enum Wanted {
    Mint(Pubkey),
    Kind([u8; 24]),
}

/// A kind has at most 24 characters and an address at least 32, so neither can pass for the other.
fn wanted(typed: &str) -> Result<Wanted> {
    let wanted = input::address(typed).map(Wanted::Mint).or_else(|_| input::key(typed).map(Wanted::Kind));
    wanted.ok().context("this is neither a mint's address nor a kind, such as thorn_blade or deed")
}

#[derive(Args)]
pub struct Place {
    /// One NFT's mint, or an item's key or name, or deed
    #[arg(value_name = "MINT_OR_KIND", value_parser = wanted)]
    wanted: Wanted,
    /// In SELDA: all that you pay for one
    #[arg(value_parser = input::price, allow_negative_numbers = true)]
    price: Selda,
    /// How many copies of the kind
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    quantity: u32,
    /// The lowest rarity of the kind that fills it
    #[arg(long, value_name = "RARITY", value_parser = input::rarity)]
    min_rarity: Option<u8>,
    /// A span such as 30m, 12h or 7d, or a time such as 2030-01-31T18:00:00Z
    #[arg(long, value_name = "WHEN", default_value = "never")]
    expires: Expiry,
}

impl Place {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { wanted, price, quantity, min_rarity, expires } = self;
        let (target, goods) = match wanted {
            Wanted::Mint(mint) => {
                ensure!(quantity == 1 && min_rarity.is_none(), "--quantity and --min-rarity are for a bid on a kind");
                (BidTarget::Nft { mint }, format!("{} {mint}", trader.nft(&mint).await?.kind()))
            }
            Wanted::Kind(kind) => (
                BidTarget::Kind { kind, min_rarity: min_rarity.unwrap_or(0), quantity },
                format!("{quantity} × {}", decode_key(&kind)),
            ),
        };
        let (me, id, held) = (trader.wallet()?, rand::random(), funds(price, quantity)?);
        let (address, expires_at) = (trader.selda.addresses.bid(&me, id), expires.time(trader.start.now)?);
        let place = trader.selda.bid_create(&me, id, target, price.0, expires_at);
        Ok(Deal {
            instructions: trader.route(vec![place], &[Leg::Pay(held.0)]).await?,
            summary: format!("Bid {address} on {goods} at {price} SELDA, with {held} in escrow."),
            facts: json!({ "bid": address.to_string(), "price": price, "quantity": quantity, "expiresAt": expiry(expires_at) }),
        })
    }
}

#[derive(Args)]
pub struct Reprice {
    /// Its address, as `bids` prints it
    #[arg(value_parser = input::address)]
    bid: Pubkey,
    /// In SELDA, for one
    #[arg(value_parser = input::price, allow_negative_numbers = true)]
    price: Selda,
}

impl Reprice {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { bid: address, price } = self;
        let (me, bid) = (trader.wallet()?, read(trader, &address).await?);
        // The instruction derives the bid from the signer, so it would name another of this wallet's, or none.
        ensure!(bid.bidder == me, "only its owner, {}, can change this bid", bid.bidder);
        let top_up = funds(Selda(price.0.saturating_sub(bid.price)), bid.quantity)?;
        let reprice = trader.selda.bid_reprice(&me, bid.id, price.0);
        Ok(Deal {
            instructions: trader.route(vec![reprice], &[Leg::Pay(top_up.0)]).await?,
            summary: format!("New price for bid {address}: {price} SELDA, from {}.", Selda(bid.price)),
            facts: json!({ "bid": address.to_string(), "price": price }),
        })
    }
}

#[derive(Args)]
pub struct Cancel {
    /// Its address, as `bids` prints it
    #[arg(value_parser = input::address)]
    bid: Pubkey,
}

impl Cancel {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        close(trader, &read(trader, &self.bid).await?).await
    }
}

pub async fn close(trader: &Trader, bid: &Bid) -> Result<Deal> {
    let &Bid { bidder, id, .. } = bid;
    let (address, refund) = (trader.selda.addresses.bid(&bidder, id), funds(Selda(bid.price), bid.quantity)?);
    let close = trader.selda.bid_close(&trader.wallet()?, &bidder, id);
    Ok(Deal {
        instructions: trader.route(vec![close], &[Leg::Earn(bidder)]).await?,
        summary: format!("Return of {refund} SELDA from bid {address} to {bidder}."),
        facts: json!({ "bid": address.to_string(), "refund": refund }),
    })
}

#[derive(Args)]
pub struct Accept {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
    /// The least that you get, in SELDA, after the fee
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    min_proceeds: Selda,
    /// The bid's address [default: the other wallet's bid that pays most]
    #[arg(long, value_parser = input::address)]
    bid: Option<Pubkey>,
}

impl Accept {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let Self { mint, min_proceeds, .. } = self;
        let me = trader.wallet()?;
        let (nft, listing) = tokio::try_join!(trader.nft(&mint), async { Ok(trader.chain.listing(&mint).await?) })?;
        let (address, bid) = match self.bid {
            Some(address) => (address, read(trader, &address).await?),
            None => best(trader, &nft).await?,
        };
        let (proceeds, bidder) = (check_proceeds(&bid, min_proceeds)?, bid.bidder);
        let (instructions, source) = if listing.is_some_and(|listing| listing.seller == me) {
            let both = trader.selda.bid_accept_listed(&me, &bidder, bid.id, &mint, min_proceeds.0);
            (both.into(), Leg::Receive { wallet: me, mint })
        } else {
            (vec![trader.selda.bid_accept(&me, &bidder, bid.id, &mint, min_proceeds.0)], Leg::Hold(mint))
        };
        let legs = [source, Leg::Earn(me), Leg::Receive { wallet: bidder, mint }];
        Ok(Deal {
            instructions: trader.route(instructions, &legs).await?,
            summary: format!("Sale of {} {mint} into bid {address}, for {proceeds} SELDA after the fee.", nft.kind()),
            facts: json!({ "mint": mint.to_string(), "bid": address.to_string(), "proceeds": proceeds }),
        })
    }
}

async fn best(trader: &Trader, nft: &Nft) -> Result<(Pubkey, Bid)> {
    let (me, now) = (trader.wallet()?, trader.start.now);
    let mut open = wanting(trader, nft, &[]).await?;
    open.retain(|(_, bid)| bid.bidder != me && !bid.has_expired(now));
    ensure!(!open.is_empty(), "nobody bids on {} {}", nft.kind(), nft.mint);
    let wait = nft.minted_at + i64::from(trader.start.config.settings.fresh_item_seconds) - now;
    open.retain(|(_, bid)| wait <= 0 || bid.wanted_mint().is_some());
    match open.into_iter().max_by_key(|(_, bid)| bid.proceeds()) {
        Some(best) => Ok(best),
        None => bail!("this NFT was minted too recently to fill a bid on its kind; it can in {wait} s"),
    }
}
