//! A trade in the database: checking an offer, and exchanging two of them in one transaction.

use anyhow::{Result, bail};
use selda_client::Pubkey;
use selda_protocol::{Code, Refusal, Selda, Ware, WareChoice};
use sqlx::types::Json;
use uuid::Uuid;

use super::Side;
use crate::{
    Relay,
    characters::{
        self,
        inventory::{self, Choice, Fate, Gift},
    },
    db::{self, Tx},
    ledger::{self, Book, Entry},
    review::traces,
    social::Person,
};

/// In one offer. A stack is one, and so is each piece.
const WARES: usize = 12;

/// Takes an offer as the swap would, and rolls that back. Returns it with each piece of gear pinned by its id.
pub async fn rehearse(relay: &Relay, who: &Person, chosen: &[WareChoice], selda: Selda) -> Result<Vec<Ware>> {
    let too_many = || Code::LimitReached.because(format!("An offer has at most {WARES} stacks and pieces."));
    let (mut choices, mut count) = (vec![], 0);
    for WareChoice { item, quantity } in chosen {
        if item.trim().parse::<Pubkey>().is_ok() {
            bail!(Code::NotAllowed.because("An NFT is traded on the Exchange."));
        }
        let (choice, quantity) =
            (Choice::read(&relay.db, &relay.content, who.character, item).await?, inventory::quantity(*quantity)?);
        count += if choice.item.slot.is_some() { quantity as usize } else { 1 };
        if count > WARES {
            bail!(too_many());
        }
        choices.push((choice, quantity));
    }
    let (mut tx, mut wares) = (db::begin_for(&relay.db, &[who.player]).await?, vec![]);
    ledger::require_funds(&mut tx, Book::Balance(who.player), selda).await?;
    for (choice, quantity) in choices {
        let (item, pieces) = (&choice.item.key, choice.take(&mut tx, who.character, quantity, Fate::Listed).await?);
        if pieces.is_empty() {
            wares.push(Ware { item: item.clone(), quantity, id: None });
        }
        wares.extend(pieces.into_iter().map(|id| Ware { item: item.clone(), quantity: 1, id: Some(id) }));
    }
    tx.rollback().await?;
    Ok(wares)
}

/// Pieces go straight to the taker. Returns the stacks, which have yet to.
async fn take<'a>(relay: &'a Relay, tx: &mut Tx, giver: &Side, taker: Uuid) -> Result<Vec<Gift<'a>>> {
    ledger::require_funds(tx, Book::Balance(giver.who.player), giver.offer.selda).await?;
    let mut stacks = vec![];
    for Ware { item, quantity, id } in &giver.offer.items {
        let item = inventory::item(&relay.content, item)?;
        Choice { item, piece: *id }.take(tx, giver.who.character, *quantity, Fate::Given { to: taker }).await?;
        stacks.extend(id.is_none().then(|| Gift::of(item, *quantity, taker)));
    }
    Ok(stacks)
}

/// Both offers are taken before either is given, so neither side pays with what it is about to get.
pub async fn make(relay: &Relay, id: Uuid, [asker, asked]: &[Side; 2]) -> Result<()> {
    let (ways, mut stacks) = ([(asker, asked), (asked, asker)], vec![]);
    let mut tx = db::begin_for(&relay.db, &[asker.who.player, asked.who.player]).await?;
    for (giver, taker) in ways {
        match take(relay, &mut tx, giver, taker.who.character).await {
            Err(error) if error.is::<Refusal>() => {
                let message = format!("{} no longer has all that they offered. Nothing changed hands.", giver.who.name);
                bail!(Code::NotOwned.because(message));
            }
            taken => stacks.extend(taken?),
        }
    }
    inventory::give(&mut tx, &stacks).await?;
    for (Side { who, offer }, Side { who: taker, .. }) in ways {
        let (from, to, key) =
            (Book::Balance(who.player), Book::Balance(taker.player), format!("{id}:{}", who.character));
        Entry { kind: "swap", key, from, to, amount: offer.selda, note: "" }.post(&mut tx).await?;
        let goods = traces::worth(&relay.content, offer.items.iter().map(|ware| (&*ware.item, ware.quantity)));
        traces::gift(&mut tx, who.player, taker.player, offer.selda, goods).await?;
        let query =
            sqlx::query("insert into trades (id, giver_id, taker_id, items, amount) values ($1, $2, $3, $4, $5)");
        let query = query.bind(id).bind(who.character).bind(taker.character).bind(Json(&offer.items));
        query.bind(ledger::units(offer.selda)?).execute(&mut *tx).await?;
    }
    // A commit whose answer was lost may have gone through, so both are shown what they have either way.
    let committed = tx.commit().await;
    let both = [asker.who.character, asked.who.character];
    tokio::join!(
        characters::show(relay, &both),
        ledger::show(relay, asker.who.player),
        ledger::show(relay, asked.who.player)
    );
    Ok(committed?)
}
