//! `selda market`: the Exchange and the land, straight from a cluster's RPC.

mod bids;
mod bulk;
mod holdings;
pub mod input;
mod land;
mod listings;
mod purses;
pub mod settings;
pub mod table;
mod trader;
mod watch;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::Output;
use trader::Trader;

#[derive(Args)]
pub struct Market {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    flags: settings::Flags,
}

#[derive(Subcommand)]
enum Action {
    /// Print the open listings
    Ls(listings::Ls),
    /// Put an item or deed up for sale
    List(listings::List),
    /// Change the price of your listing
    Reprice(listings::Reprice),
    /// Take your listing back
    Delist(listings::Delist),
    /// Buy a listing, and optionally sell it on in the same transaction
    Buy(listings::Buy),
    /// Buy the cheapest listings up to a price
    Sweep(bulk::Sweep),
    /// Print the open bids
    Bids(bids::Bids),
    /// Place a funded bid on one NFT, or on any copy of a kind
    Bid(bids::Place),
    /// Change the price of your bid
    RepriceBid(bids::Reprice),
    /// Take your bid back
    CancelBid(bids::Cancel),
    /// Sell an NFT, listed or not, into a bid
    #[command(visible_alias = "sell")]
    Accept(bids::Accept),
    /// Take back all of your listings and bids
    CancelAll(bulk::CancelAll),
    /// Return expired listings and bids to their owners
    CloseExpired(bulk::CloseExpired),
    /// Move the Exchange's fees to the treasury; anyone may
    CollectFees,
    /// Print a wallet's SOL, SELDA, items and deeds
    Holdings(holdings::Holdings),
    /// Print what an NFT is and who has it
    Show(holdings::Show),
    /// Burn an item's NFT, which returns the item to your inventory in the game
    Burn(holdings::Burn),
    /// Print the plots of land and their homes
    Plots(land::Plots),
    /// Buy a plot from the treasury
    BuyPlot(land::BuyPlot),
    /// Build or change the home on your plot
    #[command(subcommand)]
    Home(land::Home),
    /// Admin only: add a plot, or change its price or area
    OfferPlot(land::OfferPlot),
    /// Print a line for each event, as it happens
    Watch(watch::Watch),
}

impl Market {
    pub async fn run(self, output: Output) -> Result<()> {
        let trader = &Trader::connect(self.flags, output).await?;
        let deal = match self.action {
            Action::Ls(ls) => return ls.run(trader).await,
            Action::Bids(bids) => return bids.run(trader).await,
            Action::Holdings(holdings) => return holdings.run(trader).await,
            Action::Show(show) => return show.run(trader).await,
            Action::Plots(plots) => return plots.run(trader).await,
            Action::Watch(watch) => return watch.run(trader).await,
            Action::Sweep(sweep) => return sweep.run(trader).await,
            Action::CancelAll(cancel) => return cancel.run(trader).await,
            Action::CloseExpired(close) => return close.run(trader).await,
            Action::List(list) => list.plan(trader).await,
            Action::Reprice(reprice) => reprice.plan(trader).await,
            Action::Delist(delist) => delist.plan(trader).await,
            Action::Buy(buy) => buy.plan(trader).await,
            Action::Bid(place) => place.plan(trader).await,
            Action::RepriceBid(reprice) => reprice.plan(trader).await,
            Action::CancelBid(cancel) => cancel.plan(trader).await,
            Action::Accept(accept) => accept.plan(trader).await,
            Action::CollectFees => Ok(bulk::collect_fees(trader)),
            Action::Burn(burn) => burn.plan(trader).await,
            Action::BuyPlot(buy) => buy.plan(trader).await,
            Action::Home(home) => home.plan(trader).await,
            Action::OfferPlot(offer) => offer.plan(trader).await,
        };
        let receipt = trader.settle(deal?).await?;
        trader.output.print(&receipt, || receipt.to_string())
    }
}
