//! Making an item from its recipe, wherever an NPC crafts.

use anyhow::{Result, bail};
use selda_protocol::{Code, Deed, Notice, Receipt, Selda};

use super::record::{self, Feat};
use crate::{
    Relay,
    characters::{
        self,
        inventory::{self, Choice, Fate, Gift},
    },
    ledger::{self, Book, Entry},
    session::Session,
};

pub async fn craft(relay: &Relay, session: &Session, typed: &str, quantity: Option<u32>) -> Result<()> {
    let (item, quantity) = (inventory::item(&relay.content, typed)?, inventory::quantity(quantity)?);
    let Some(recipe) = &item.recipe else { bail!(Code::NotAllowed.because(format!("{} has no recipe.", item.name))) };
    if !relay.content.npcs_in(session.place()?.area).any(|npc| npc.crafts) {
        bail!(Code::NotHere.because("Nobody crafts here. Go to a town."));
    }
    let (amount, from) = (ledger::times(recipe.fee, quantity)?, Book::purse(session.player));

    let (mut tx, character) = characters::lock_playing(relay, session).await?;
    let id = character.id;
    inventory::require_renown(item, &character)?;
    for need in &recipe.needs {
        let choice = Choice { item: inventory::item(&relay.content, &need.item)?, piece: None };
        choice.take(&mut tx, id, need.quantity * quantity, Fate::Gone).await?;
    }
    ledger::require_funds(&mut tx, from, amount).await?;
    let note = &format!("{quantity} {}", item.key);
    Entry { kind: "crafting", key: ledger::fresh_key(), from, to: Book::Sinks, amount, note }.post(&mut tx).await?;
    inventory::give(&mut tx, &[Gift::of(item, quantity, id)]).await?;
    let feat = Feat { character: id, deed: Deed::Craft, what: &item.key, times: quantity };
    record::feats(&mut tx, &relay.content, &[feat]).await?;
    tx.commit().await?;

    characters::show(relay, &[id]).await;
    if amount > Selda::ZERO {
        ledger::show(relay, session.player.id).await;
    }
    session.send(&Notice::Crafted(Receipt { item: item.key.clone(), quantity, amount }));
    Ok(())
}
