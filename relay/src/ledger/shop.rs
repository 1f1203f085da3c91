//! The hub's merchant, where loot becomes ledger SELDA, and the vendors, where SELDA becomes supplies.

use anyhow::{Result, bail};
use selda_protocol::{AreaKind, Code, Deed, Notice, Price, Prices, Receipt, Selda};
use selda_world::{Content, content::Item};

use super::{Book, Entry, emission};
use crate::{
    Relay,
    characters::{
        self,
        inventory::{self, Choice, Fate, Gift},
    },
    db,
    quests::record::{self, Feat},
    rooms::travel,
    session::Session,
};

/// What the hub pays for one of an item, as of now.
async fn pays(relay: &Relay) -> Result<impl Fn(&Item) -> Option<Selda> + use<>> {
    let supply = relay.emission.supply(relay).await?;
    Ok(move |item: &Item| Some(supply.price(item.value?)))
}

/// What an item costs in an area, if anyone there sells it.
fn price_in(content: &Content, area: usize, item: &Item) -> Option<Selda> {
    item.price.filter(|_| content.npcs_in(area).any(|npc| npc.wares.contains(&item.key)))
}

pub async fn prices(relay: &Relay, session: &Session) -> Result<()> {
    let (pays, budget_left) = (pays(relay).await?, emission::left_today(&relay.db, relay, session.player.id).await?);
    let list = |price: &dyn Fn(&Item) -> Option<Selda>| {
        relay
            .content
            .items
            .iter()
            .filter_map(|item| Some(Price { item: item.key.clone(), price: price(item)? }))
            .collect()
    };
    let area = session.place().map_or(relay.content.first_area(AreaKind::Hub), |place| place.area);
    let charges = list(&|item| price_in(&relay.content, area, item));
    session.send(&Notice::Prices(Prices { pays: list(&pays), charges, budget_left }));
    Ok(())
}

pub async fn sell(
    relay: &Relay,
    session: &Session,
    typed: &str,
    quantity: Option<u32>,
    minimum: Option<Selda>,
) -> Result<()> {
    let (player, character, quantity) =
        (session.player, travel::at_hub(relay, session, "sell")?, inventory::quantity(quantity)?);
    let choice = Choice::read(&relay.db, &relay.content, character, typed).await?;
    let item = choice.item;
    let price = pays(relay).await?(item)
        .ok_or_else(|| Code::NotAllowed.because(format!("The hub does not buy {}.", item.name)))?;
    let amount = super::times(price, quantity)?;
    if minimum.is_some_and(|minimum| amount < minimum) {
        bail!(Code::PriceChanged.because(format!("The hub now pays {amount} SELDA for that.")));
    }

    // No more is drawn than could be paid, so that an absurd offer cannot tie up the hour.
    let within_a_day = amount.min(relay.config.economy.wallet_per_day);
    // A guest's earnings count against the world's budget when a wallet adopts them.
    let draw = relay.emission.draw(relay, if player.wallet.is_some() { within_a_day } else { Selda::ZERO }).await?;
    let mut tx = db::begin_for(&relay.db, &[player.id]).await?;
    choice.take(&mut tx, character, quantity, Fate::Gone).await?;
    emission::count_today(&mut tx, relay, player.id, amount).await?;
    let Some(draw) = draw.filter(|_| amount > Selda::ZERO) else {
        bail!(Code::BudgetSpent.because("The hub cannot pay that much this hour. Sell less, or come back later."));
    };
    let note = &format!("{quantity} {}", item.key);
    Entry { kind: "sale", key: super::fresh_key(), from: Book::Emission, to: Book::purse(player), amount, note }
        .post(&mut tx)
        .await?;
    let feat = Feat { character, deed: Deed::Sell, what: &item.key, times: quantity };
    record::feats(&mut tx, &relay.content, &[feat]).await?;
    draw.spend();
    tx.commit().await?;

    tokio::join!(characters::show(relay, std::slice::from_ref(&character)), super::show(relay, player.id));
    session.send(&Notice::Sold(Receipt { item: item.key.clone(), quantity, amount }));
    Ok(())
}

pub async fn buy(relay: &Relay, session: &Session, typed: &str, quantity: Option<u32>) -> Result<()> {
    let (content, player, quantity) = (&relay.content, session.player, inventory::quantity(quantity)?);
    let item = inventory::item(content, typed)?;
    let Some(price) = price_in(content, session.place()?.area, item) else {
        bail!(match (0..content.areas.len()).find(|&area| price_in(content, area, item).is_some()) {
            Some(area) => Code::NotHere.because(format!("{} is sold in {}.", item.name, content.areas[area].info.name)),
            None => Code::NotAllowed.because(format!("Nobody sells {}.", item.name)),
        })
    };
    let (amount, from, note) =
        (super::times(price, quantity)?, Book::purse(player), &format!("{quantity} {}", item.key));

    let (mut tx, buyer) = characters::lock_playing(relay, session).await?;
    let character = buyer.id;
    inventory::require_renown(item, &buyer)?;
    super::require_funds(&mut tx, from, amount).await?;
    Entry { kind: "purchase", key: super::fresh_key(), from, to: Book::Sinks, amount, note }.post(&mut tx).await?;
    inventory::give(&mut tx, &[Gift::of(item, quantity, character)]).await?;
    tx.commit().await?;

    tokio::join!(characters::show(relay, std::slice::from_ref(&character)), super::show(relay, player.id));
    session.send(&Notice::Bought(Receipt { item: item.key.clone(), quantity, amount }));
    Ok(())
}
