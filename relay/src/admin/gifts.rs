//! Granting SELDA and giving items.

use anyhow::{Result, bail};
use selda_client::Pubkey;
use selda_protocol::{Code, Selda};
use selda_world::Content;
use serde_json::json;
use sqlx::PgPool;

use super::{Done, Warrant, announce};
use crate::{
    auth::players,
    characters::{
        self,
        inventory::{self, Gift},
    },
    db,
    ledger::{self, Book, Entry, emission},
};

pub async fn grant(db: &PgPool, warrant: &Warrant, wallet: &Pubkey, amount: Selda) -> Result<Done> {
    if amount == Selda::ZERO {
        bail!(Code::BadAmount.because("A grant must be more than 0."));
    }
    let player = players::of_wallet(db, wallet).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    let headroom = emission::headroom(&mut tx).await?;
    if amount > headroom {
        bail!(Code::BudgetSpent.because(format!("The treasury can back only {headroom} SELDA more.")));
    }
    let (to, note) = (Book::Balance(player), &warrant.why);
    Entry { kind: "grant", key: ledger::fresh_key(), from: Book::Grants, to, amount, note }.post(&mut tx).await?;
    let balance = ledger::holding(&mut *tx, to).await?;
    announce(&mut tx, player).await?;
    let what = format!("Granted {amount} SELDA to {wallet}, whose balance is now {balance}.");
    warrant
        .commit(tx, "grant", what, json!({ "wallet": wallet.to_string(), "amount": amount, "balance": balance }))
        .await
}

/// Puts an unbound item into the inventory of a wallet's first character.
pub async fn give(
    db: &PgPool,
    content: &Content,
    warrant: &Warrant,
    wallet: &Pubkey,
    typed: &str,
    quantity: u32,
) -> Result<Done> {
    let Some(item) = content.item_named(typed) else {
        bail!(Code::NotFound.because(format!("There is no item `{typed}` in items.json.")));
    };
    if item.starter {
        bail!(Code::Bound.because(format!("{} is a starting weapon, which is always bound.", item.name)));
    }
    let player = players::of_wallet(db, wallet).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    let Some(character) = characters::first_of(&mut tx, player).await? else {
        bail!(Code::NoCharacter.because(format!("{wallet} has no character yet.")));
    };
    inventory::give(&mut tx, &[Gift::of(item, inventory::quantity(Some(quantity))?, character)]).await?;
    announce(&mut tx, player).await?;
    let what = format!("Gave {quantity} × {} to {wallet}.", item.key);
    warrant
        .commit(tx, "give", what, json!({ "wallet": wallet.to_string(), "item": item.key, "quantity": quantity }))
        .await
}
