//! The Bazaar: stacks and unminted gear, traded on the ledger. A listing holds its goods, so its seller can be offline.

use anyhow::{Result, bail};
use selda_protocol::{Code, Notice, Offer, Receipt, Refusal, Selda};
use uuid::Uuid;

use super::sales::{self, Deal};
use crate::{
    Relay,
    characters::{
        self,
        inventory::{self, Choice, Fate, Gift},
    },
    db::{self, Tx},
    ledger::{self, Book, Entry},
    review::traces,
    rooms::travel,
    session::Session,
};

const OPEN_LISTINGS: i64 = 50;
const HIGHEST_PRICE: Selda = Selda::whole(100_000_000);

#[derive(sqlx::FromRow)]
struct Listing {
    seller: Uuid,
    seller_character_id: Uuid,
    item_key: String,
    piece: Option<Uuid>,
    quantity: i32,
    price: i64,
}

fn gone() -> Refusal {
    Code::NotFound.because("That listing has been sold or taken down.")
}

/// Its seller's player is locked by whoever goes on to change it.
async fn open_listing(db: impl sqlx::PgExecutor<'_>, id: Uuid) -> Result<Listing> {
    let sql = "select c.player_id as seller, seller_character_id, item_key, piece, quantity, (price_selda * 1000000)::int8 as price
               from market_listings l join characters c on c.id = seller_character_id where l.id = $1 and status = 'open'";
    Ok(sqlx::query_as(sql).bind(id).fetch_optional(db).await?.ok_or_else(gone)?)
}

/// Moves goods out of a listing to a character.
async fn hand_over(tx: &mut Tx, listing: &Listing, quantity: u32, character: Uuid) -> Result<()> {
    let Some(piece) = listing.piece else {
        return inventory::give(tx, &[Gift { character, key: &listing.item_key, slot: None, quantity, bound: false }])
            .await;
    };
    let sql = "update gear set character_id = $1, state = 'carried' where id = $2 and state = 'listed'";
    let moved = sqlx::query(sql).bind(character).bind(piece).execute(&mut **tx).await?;
    anyhow::ensure!(moved.rows_affected() == 1, "listed piece {piece} is missing");
    Ok(())
}

pub async fn list(relay: &Relay, session: &Session, typed: &str, quantity: Option<u32>, price: Selda) -> Result<()> {
    let (wallet, character, quantity) =
        (session.wallet("trade")?, travel::at_hub(relay, session, "trade")?, inventory::quantity(quantity)?);
    if price == Selda::ZERO || price > HIGHEST_PRICE {
        bail!(Code::BadAmount.because(format!("A price is more than 0 and at most {HIGHEST_PRICE} SELDA.")));
    }
    let choice = Choice::read(&relay.db, &relay.content, character, typed).await?;
    if choice.item.slot.is_some() && quantity > 1 {
        bail!(Code::BadAmount.because("Gear is listed one piece at a time."));
    }
    let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
    let sql = "select count(*) from market_listings join characters c on c.id = seller_character_id where player_id = $1 and status = 'open'";
    if sqlx::query_scalar::<_, i64>(sql).bind(session.player.id).fetch_one(&mut *tx).await? >= OPEN_LISTINGS {
        bail!(Code::LimitReached.because(format!("A wallet has at most {OPEN_LISTINGS} listings on the Bazaar.")));
    }
    let (id, piece) = (Uuid::new_v4(), choice.take(&mut tx, character, quantity, Fate::Listed).await?.pop());
    let sql = "insert into market_listings (id, seller_character_id, item_key, piece, quantity, price_selda, status)
               values ($1, $2, $3, $4, $5, $6::numeric, 'open')";
    let query = sqlx::query(sql).bind(id).bind(character).bind(&choice.item.key).bind(piece).bind(i64::from(quantity));
    query.bind(price.to_string()).execute(&mut *tx).await?;
    sales::commit_bazaar(tx, id, Deal::Listed).await?;

    characters::show(relay, &[character]).await;
    let (seller, item) = (session.avatar()?.sheet().look.name, choice.item.key.clone());
    session.send(&Notice::Listed { listing: Offer { id, seller, wallet: wallet.to_string(), item, quantity, price } });
    Ok(())
}

pub async fn buy(relay: &Relay, session: &Session, id: Uuid, quantity: Option<u32>) -> Result<()> {
    let wallet = session.wallet("trade")?;
    let (buyer, character) = (session.player.id, travel::at_hub(relay, session, "trade")?);
    let seller = open_listing(&relay.db, id).await?.seller;
    if seller == buyer {
        bail!(Code::NotAllowed.because("That listing is your own. Cancel it to have the goods back."));
    }
    let mut tx = db::begin_for(&relay.db, &[buyer, seller]).await?;
    let listing = open_listing(&mut *tx, id).await?;
    let left = listing.quantity.unsigned_abs();
    let quantity = inventory::quantity(quantity.or(Some(left)))?;
    if quantity > left {
        bail!(Code::BadAmount.because(format!("Only {left} are left.")));
    }
    let (from, amount) = (Book::Balance(buyer), ledger::times(ledger::selda(listing.price), quantity)?);
    let fee = Selda((u128::from(amount.0) * u128::from(relay.config.economy.bazaar_fee) / 10_000).try_into()?);
    ledger::require_funds(&mut tx, from, amount).await?;
    // What is left only ever falls, so it names this purchase.
    let (key, note) = (format!("{id}:{left}"), &format!("{quantity} {}", listing.item_key));
    let proceeds = Selda(amount.0.saturating_sub(fee.0));
    Entry { kind: "trade", key: key.clone(), from, to: Book::Balance(seller), amount: proceeds, note }
        .post(&mut tx)
        .await?;
    Entry { kind: "trade_fee", key, from, to: Book::Sinks, amount: fee, note }.post(&mut tx).await?;
    traces::gift(&mut tx, buyer, seller, proceeds, Selda::ZERO).await?;
    let goods = traces::worth(&relay.content, [(&*listing.item_key, quantity)]);
    traces::gift(&mut tx, seller, buyer, Selda::ZERO, goods).await?;
    let sql = "update market_listings set quantity = $2, status = case when $2 = 0 then 'sold' else status end, sold_at = now() where id = $1";
    sqlx::query(sql).bind(id).bind(i64::from(left - quantity)).execute(&mut *tx).await?;
    hand_over(&mut tx, &listing, quantity, character).await?;
    sales::commit_bazaar(tx, id, Deal::Sold { buyer: wallet, quantity, fee }).await?;

    tokio::join!(
        characters::show(relay, std::slice::from_ref(&character)),
        ledger::show(relay, buyer),
        ledger::show(relay, seller)
    );
    session.send(&Notice::ListingBought(Receipt { item: listing.item_key, quantity, amount }));
    Ok(())
}

/// Works anywhere. The goods go back to the character that listed them.
pub async fn cancel(relay: &Relay, session: &Session, id: Uuid) -> Result<()> {
    let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
    let listing = open_listing(&mut *tx, id).await?;
    if listing.seller != session.player.id {
        bail!(Code::NotOwned.because("That listing is not yours."));
    }
    sqlx::query("update market_listings set status = 'cancelled' where id = $1").bind(id).execute(&mut *tx).await?;
    hand_over(&mut tx, &listing, listing.quantity.unsigned_abs(), listing.seller_character_id).await?;
    sales::commit_bazaar(tx, id, Deal::Cancelled).await?;

    characters::show(relay, &[listing.seller_character_id]).await;
    session.send(&Notice::ListingCancelled { id });
    Ok(())
}
