//! Puts the program's events in the market's words, and gathers the accounts that they name.

use std::collections::BTreeMap;

use selda_client::{Event, Pubkey, decode_key, token_address};
use selda_protocol::{MarketAction as Action, MarketEvent, Selda, Venue};

use crate::{
    chain::follower::Confirmed,
    market::{DEED, feed},
};

/// A transaction's market events, each with its slot and its place among all of the transaction's events.
pub fn of((signature, transaction): &Confirmed) -> impl Iterator<Item = (u64, usize, MarketEvent)> {
    transaction.events.iter().enumerate().filter_map(move |(index, event)| {
        let event = translate(event)?;
        let at = transaction.block_time.unwrap_or(event.at);
        Some((transaction.slot, index, MarketEvent { at, signature: Some(signature.to_string()), ..event }))
    })
}

fn translate(event: &Event) -> Option<MarketEvent> {
    let text = |key: &Pubkey| Some(key.to_string());
    let plain = |action| feed::event(action, Venue::Exchange);
    let about = |action, kind, mint: Option<Pubkey>| MarketEvent {
        kind: Some(decode_key(kind).into()),
        mint: mint.as_ref().and_then(text),
        ..plain(action)
    };
    let terms = |order, price, quantity, event| MarketEvent {
        order: text(order),
        price: Some(Selda(price)),
        quantity: Some(quantity),
        ..event
    };
    Some(match event {
        Event::ItemMinted(it) => {
            MarketEvent { buyer: text(&it.owner), ..about(Action::Minted, &it.kind, Some(it.mint)) }
        }
        Event::ItemBurned(it) => {
            MarketEvent { seller: text(&it.owner), ..about(Action::Burned, &it.kind, Some(it.mint)) }
        }
        Event::Listed(it) => MarketEvent {
            seller: text(&it.seller),
            buyer: it.buyer.as_ref().and_then(text),
            ..terms(&it.listing, it.price, 1, about(Action::Listed, &it.kind, Some(it.mint)))
        },
        Event::ListingRepriced(it) => MarketEvent {
            seller: text(&it.seller),
            ..terms(&it.listing, it.price, 1, about(Action::Repriced, &it.kind, Some(it.mint)))
        },
        Event::Delisted(it) => MarketEvent {
            order: text(&it.listing),
            mint: text(&it.mint),
            seller: text(&it.seller),
            ..plain(Action::Delisted)
        },
        Event::Sold(it) => MarketEvent {
            seller: text(&it.seller),
            buyer: text(&it.buyer),
            ..terms(&it.order, it.price, 1, about(Action::Sold, &it.kind, Some(it.mint)))
        },
        Event::BidPlaced(it) => MarketEvent {
            buyer: text(&it.bidder),
            ..terms(&it.bid, it.price, it.quantity, about(Action::BidPlaced, &it.kind, it.mint))
        },
        Event::BidRepriced(it) => MarketEvent {
            buyer: text(&it.bidder),
            ..terms(&it.bid, it.price, it.quantity, about(Action::BidRepriced, &it.kind, it.mint))
        },
        Event::BidClosed(it) => {
            MarketEvent { order: text(&it.bid), buyer: text(&it.bidder), ..plain(Action::BidClosed) }
        }
        Event::PlotOffered(it) => {
            MarketEvent { plot: Some(it.number), price: Some(Selda(it.price)), ..plain(Action::PlotOffered) }
        }
        Event::PlotBought(it) => MarketEvent {
            kind: Some(DEED.into()),
            mint: text(&it.mint),
            plot: Some(it.number),
            price: Some(Selda(it.price)),
            buyer: text(&it.buyer),
            ..plain(Action::PlotBought)
        },
        Event::HomeChanged(it) => MarketEvent { plot: Some(it.number), ..plain(Action::HomeChanged) },
        _ => return None,
    })
}

/// What is to be read. Accounts do not say when an order was placed or a home built, so those times come along.
#[derive(Default)]
pub struct Subjects {
    /// The oldest slot that a reading may be from.
    pub slot: u64,
    pub nfts: BTreeMap<Pubkey, Clues>,
    pub bids: BTreeMap<Pubkey, Option<i64>>,
    pub plots: BTreeMap<u32, Option<i64>>,
    /// The rows of the queue that this settles.
    pub queued: Vec<i64>,
    /// The index may be wrong about these, so a difference from it is no news, and no ground to undress anyone.
    pub rebuilding: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Clues {
    /// A token account that may hold it.
    pub account: Option<Pubkey>,
    pub listed_at: Option<i64>,
    /// An event tells what became of it.
    pub explained: bool,
}

impl Subjects {
    /// Events are added oldest first.
    pub fn add(&mut self, slot: u64, event: &MarketEvent) {
        use Action::*;
        let key = |text: &Option<String>| text.as_deref()?.parse::<Pubkey>().ok();
        let MarketEvent { action, at, .. } = *event;
        self.slot = self.slot.max(slot);

        if let Some(mint) = key(&event.mint).filter(|_| !matches!(action, BidPlaced | BidRepriced)) {
            let receiver = key(if matches!(action, Minted | Sold | PlotBought) { &event.buyer } else { &event.seller });
            let clues = self.nfts.entry(mint).or_default();
            clues.explained = true;
            clues.account =
                receiver.filter(|_| !matches!(action, Listed | Repriced)).map(|wallet| token_address(&wallet, &mint));
            clues.listed_at = (action == Listed).then_some(at).or(clues.listed_at);
        }
        // The order of a sale may be a listing, which reads as no bid.
        if let Some(order) = key(&event.order).filter(|_| !matches!(action, Listed | Repriced | Delisted)) {
            let placed = self.bids.entry(order).or_default();
            *placed = (action == BidPlaced).then_some(at).or(*placed);
        }
        if let Some(number) = event.plot {
            let built = self.plots.entry(number).or_default();
            match action {
                PlotBought => *built = None,
                HomeChanged => *built = built.or(Some(at)),
                _ => {}
            }
        }
    }
}
