//! What an operator does from the command line. It goes through the database, which tells running relays.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use selda_client::Pubkey;
use selda_protocol::Selda;
use selda_world::Content;
use sqlx::{PgPool, postgres::PgListener};
use uuid::Uuid;

pub use crate::vault::seasons::{Prize, SeasonEnd, end_season};
use crate::{
    Relay,
    auth::players,
    characters::{
        self,
        inventory::{self, Gift},
    },
    db::{self, Tx},
    ledger::{self, Book, Entry, emission},
};

const CHANGED_PLAYER: &str = "selda_player";

/// Has running relays show a player their characters and balance, once the transaction has committed.
pub(crate) async fn announce(tx: &mut Tx, player: Uuid) -> Result<()> {
    sqlx::query("select pg_notify($1, $2)").bind(CHANGED_PLAYER).bind(player.to_string()).execute(&mut **tx).await?;
    Ok(())
}

async fn commit_and_announce(mut tx: Tx, player: Uuid) -> Result<()> {
    announce(&mut tx, player).await?;
    Ok(tx.commit().await?)
}

/// Credits a wallet's balance, and returns the new one.
pub async fn grant(db: &PgPool, wallet: &Pubkey, amount: Selda, note: &str) -> Result<Selda> {
    ensure!(amount > Selda::ZERO, "a grant must be more than 0");
    let player = players::of_wallet(db, wallet).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    let headroom = emission::headroom(&mut tx).await?;
    ensure!(amount <= headroom, "the treasury can back only {headroom} SELDA more");
    let to = Book::Balance(player);
    Entry { kind: "grant", key: ledger::fresh_key(), from: Book::Grants, to, amount, note }.post(&mut tx).await?;
    let balance = ledger::holding(&mut *tx, to).await?;
    commit_and_announce(tx, player).await?;
    Ok(balance)
}

/// Puts an unbound item into the inventory of a wallet's first character, and returns the item's key.
pub async fn give(db: &PgPool, content: &Content, wallet: &Pubkey, typed: &str, quantity: u32) -> Result<String> {
    let item = content.item_named(typed).with_context(|| format!("there is no item `{typed}` in items.json"))?;
    ensure!(!item.starter, "{} is a starting weapon, which is always bound", item.name);
    let player = players::of_wallet(db, wallet).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    let character =
        characters::first_of(&mut tx, player).await?.with_context(|| format!("{wallet} has no character yet"))?;
    inventory::give(&mut tx, &[Gift::of(item, inventory::quantity(Some(quantity))?, character)]).await?;
    commit_and_announce(tx, player).await?;
    Ok(item.key.clone())
}

/// Starts listening, and returns the work of showing players what an operator has changed.
pub(crate) async fn show_changes(relay: Arc<Relay>) -> Result<impl Future<Output = ()>> {
    let mut listener = PgListener::connect_with(&relay.db).await?;
    listener.listen(CHANGED_PLAYER).await?;
    Ok(async move {
        loop {
            match listener.recv().await.map(|notice| notice.payload().parse()) {
                Ok(Ok(player)) => {
                    characters::show(&relay, &[player]).await;
                    ledger::show(&relay, player).await;
                }
                _ => tokio::time::sleep(Duration::from_secs(1)).await,
            }
        }
    })
}
