//! Acts on many orders. Each gets a transaction of its own, so that one lost race undoes no other trade.

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use futures_util::{StreamExt, stream};
use selda_client::{Bid, Error, Listing, Pubkey};
use selda_protocol::Selda;
use serde_json::{Value, json};

use super::{
    bids,
    input::{self, Goods},
    listings,
    purses::{Leg, Undeliverable},
    trader::{Deal, Receipt, Trader},
};

/// Few enough for a public endpoint's rate limit.
const AT_ONCE: usize = 4;

pub fn collect_fees(trader: &Trader) -> Deal {
    let amount = Selda(trader.start.fees);
    Deal {
        instructions: vec![trader.selda.fees_sweep()],
        summary: format!("Transfer of {amount} SELDA in fees to the treasury."),
        facts: json!({ "amount": amount }),
    }
}

#[derive(Default)]
struct Tally {
    done: Vec<Receipt>,
    /// Each with the mint of its listing or the address of its bid.
    failed: Vec<(Pubkey, anyhow::Error)>,
}

impl Tally {
    fn print(&self, trader: &Trader, name: &str, mut totals: Value, verdict: &str) -> Result<()> {
        let failed =
            self.failed.iter().map(|(order, error)| json!({ "order": order.to_string(), "error": error.to_string() }));
        (totals[name], totals["failed"]) = (json!(self.done), failed.collect());
        trader.output.print(&totals, || {
            let failed = self.failed.iter().map(|(order, error)| format!("Failed for {order}: {error}"));
            let lines = self.done.iter().map(Receipt::to_string).chain(failed).chain([verdict.into()]);
            lines.collect::<Vec<_>>().join("\n")
        })
    }
}

#[derive(Args)]
pub struct Sweep {
    /// Buy at most this many
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The most that you pay for one, in SELDA
    #[arg(long, value_name = "PRICE", allow_negative_numbers = true)]
    max_price: Selda,
    /// The most that you pay for all of them
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    max_total: Option<Selda>,
    #[command(flatten)]
    goods: Goods,
}

impl Sweep {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let (me, now) = (trader.wallet()?, trader.start.now);
        let budget = self.max_total.map_or(u64::MAX, |total| total.0);
        let mut open: Vec<Listing> =
            trader.chain.listings(&self.goods.filters(None)).await?.into_iter().map(|(_, listing)| listing).collect();
        open.retain(|listing| {
            let is_for_me = listing.seller != me && listing.reserved_for().is_none_or(|buyer| buyer == me);
            is_for_me && !listing.has_expired(now) && listing.price <= self.max_price.0.min(budget)
        });
        ensure!(
            !open.is_empty(),
            "no listing that you can buy matches at {} SELDA or less",
            Selda(self.max_price.0.min(budget))
        );
        open.sort_by_key(|listing| (listing.price, listing.mint));

        let (mut tally, mut spent, mut halt) = (Tally::default(), 0, None);
        for listing in &open {
            if halt.is_some() || tally.done.len() >= self.count as usize || listing.price > budget - spent {
                break;
            }
            match buy(trader, listing, spent).await {
                Ok(receipt) => {
                    tally.done.push(receipt);
                    spent += listing.price;
                }
                Err(error) => {
                    if !is_the_listings_fault(trader, listing, &error).await {
                        halt = Some(anyhow!("the sweep stopped after {} of {}: {error}", tally.done.len(), self.count));
                    }
                    tally.failed.push((listing.mint, error));
                }
            }
        }
        let verdict = format!("{} of {}, for {} SELDA in all.", tally.done.len(), self.count, Selda(spent));
        tally.print(trader, "bought", json!({ "total": Selda(spent) }), &verdict)?;
        halt.map_or(Ok(()), Err)?;
        ensure!(!tally.done.is_empty(), "every listing that matched was gone or could not be bought");
        Ok(())
    }
}

/// Pays no more than the price that put the listing among the cheapest.
async fn buy(trader: &Trader, listing: &Listing, spent: u64) -> Result<Receipt> {
    let (deal, legs) = listings::purchase(trader, listing, Selda(listing.price))?;
    if trader.dry_run {
        // The purchases before it have taken nothing from the wallet.
        trader.route(Vec::new(), &[Leg::Pay(spent + listing.price)]).await?;
    }
    trader.settle(Deal { instructions: trader.route(deal.instructions, &legs).await?, ..deal }).await
}

/// Only then may a sweep go on: after an undecided purchase, another could be one too many.
async fn is_the_listings_fault(trader: &Trader, listing: &Listing, error: &anyhow::Error) -> bool {
    if let Some(Undeliverable { wallet, .. }) = error.downcast_ref() {
        return *wallet == listing.seller;
    }
    if !matches!(error.downcast_ref(), Some(Error::Refused(_))) {
        return false;
    }
    let present = tokio::try_join!(trader.chain.listing(&listing.mint), trader.chain.now());
    present.is_ok_and(|(present, now)| present.as_ref() != Some(listing) || listing.has_expired(now))
}

enum Order {
    Listing(Listing),
    Bid(Pubkey, Bid),
}

/// Which orders to close.
#[derive(Args)]
struct Scope {
    /// Only listings
    #[arg(long, conflicts_with = "bids")]
    listings: bool,
    /// Only bids
    #[arg(long)]
    bids: bool,
    #[command(flatten)]
    goods: Goods,
}

impl Scope {
    async fn find(&self, trader: &Trader, owner: Option<Pubkey>) -> Result<Vec<Order>> {
        let (filters, mut orders) = (self.goods.filters(owner), Vec::new());
        if !self.bids {
            orders
                .extend(trader.chain.listings(&filters).await?.into_iter().map(|(_, listing)| Order::Listing(listing)));
        }
        if !self.listings {
            orders
                .extend(trader.chain.bids(&filters).await?.into_iter().map(|(address, bid)| Order::Bid(address, bid)));
        }
        Ok(orders)
    }
}

#[derive(Args)]
pub struct CancelAll {
    #[command(flatten)]
    scope: Scope,
}

impl CancelAll {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        close_all(trader, self.scope.find(trader, Some(trader.wallet()?)).await?).await
    }
}

#[derive(Args)]
pub struct CloseExpired {
    /// Only this wallet's orders
    #[arg(long, value_name = "WALLET", value_parser = input::address)]
    owner: Option<Pubkey>,
    /// Close at most this many; you pay a transaction's fee for each
    #[arg(long, value_name = "COUNT", default_value_t = 100)]
    limit: usize,
    #[command(flatten)]
    scope: Scope,
}

impl CloseExpired {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let mut orders = self.scope.find(trader, self.owner).await?;
        orders.retain(|order| match order {
            Order::Listing(listing) => listing.has_expired(trader.start.now),
            Order::Bid(_, bid) => bid.has_expired(trader.start.now),
        });
        orders.truncate(self.limit);
        close_all(trader, orders).await
    }
}

async fn close_all(trader: &Trader, orders: Vec<Order>) -> Result<()> {
    trader.wallet()?;
    let (count, mut tally) = (orders.len(), Tally::default());
    let mut outcomes = stream::iter(orders).map(|order| close(trader, order)).buffered(AT_ONCE);
    while let Some((order, outcome)) = outcomes.next().await {
        match outcome {
            Ok(receipt) => tally.done.push(receipt),
            Err(error) => tally.failed.push((order, error)),
        }
    }
    tally.print(trader, "closed", json!({}), &format!("{} of {count} orders.", tally.done.len()))?;
    match tally.failed.first() {
        Some((order, error)) => Err(anyhow!("{} of {count} orders failed; for {order}: {error}", tally.failed.len())),
        None => Ok(()),
    }
}

async fn close(trader: &Trader, order: Order) -> (Pubkey, Result<Receipt>) {
    let (name, deal) = match order {
        Order::Listing(listing) => (listing.mint, listings::close(trader, &listing).await),
        Order::Bid(address, bid) => (address, bids::close(trader, &bid).await),
    };
    (name, async { trader.settle(deal?).await }.await)
}
