//! Wearing gear and NFTs, and using what is drunk.

use anyhow::{Result, bail};
use selda_protocol::{Code, Slot, text};
use uuid::Uuid;

use super::inventory::{self, Choice, Fate};
use crate::{Relay, db, db::Tx, rooms::Order, session::Session};

/// Call after changing what characters wear. Empty hands take up the starting weapon, and `characters` is brought in line.
pub async fn settle(tx: &mut Tx, characters: &[Uuid]) -> Result<()> {
    let arm = "update gear set state = 'worn' where id in (
                   select distinct on (c.id) g.id from characters c
                   join gear g on g.character_id = c.id and g.item_key = c.starting_weapon and g.state = 'carried'
                   where c.id = any($1) and not exists (select from worn w where w.character_id = c.id and w.slot = 'weapon')
               )";
    let record =
        "update characters c set (equipped_weapon, equipped_scroll, equipped_relic, equipped_skin, companion) = (
                      select coalesce(min(item_key) filter (where slot = 'weapon'), c.starting_weapon),
                          min(item_key) filter (where slot = 'scroll'), min(item_key) filter (where slot = 'relic'),
                          min(item_key) filter (where slot = 'skin'), min(item_key) filter (where slot = 'companion')
                      from worn where character_id = c.id
                  ), updated_at = now() where id = any($1)";
    for sql in [arm, record] {
        sqlx::query(sql).bind(characters).execute(&mut **tx).await?;
    }
    Ok(())
}

async fn bare(tx: &mut Tx, character: Uuid, slot: &str) -> Result<()> {
    let sql = "with nft as (delete from worn_nfts where character_id = $1 and slot = $2)
               update gear set state = 'carried' where character_id = $1 and slot = $2 and state = 'worn'";
    sqlx::query(sql).bind(character).bind(slot).execute(&mut **tx).await?;
    Ok(())
}

pub async fn equip(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (character, typed) = (session.avatar()?.character, typed.trim());
    let key = relay.content.item_named(typed).map_or_else(|| text::key(typed), |item| item.key.clone());
    let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
    let sql = "select id, null, item_key from gear
               where character_id = $1 and state in ('carried', 'worn') and (id = $2 or item_key = $3)
               union all
               select null, mint, kind from nfts where holder = $4 and (mint = $5 or kind = $3) limit 1";
    let query = sqlx::query_as(sql).bind(character).bind(typed.parse::<Uuid>().ok()).bind(key);
    let mint = typed.parse::<selda_client::Pubkey>().ok().map(|mint| mint.to_string());
    let query = query.bind(session.player.wallet.map(|wallet| wallet.to_string())).bind(mint);
    let found: Option<(Option<Uuid>, Option<String>, String)> = query.fetch_optional(&mut *tx).await?;
    let (piece, mint, key) = found.ok_or_else(|| Code::NotOwned.because("You have no such thing to wear."))?;
    let slot = inventory::item(&relay.content, &key)?
        .slot
        .ok_or_else(|| Code::NotAllowed.because("That cannot be worn."))?
        .name();

    bare(&mut tx, character, slot).await?;
    let mut changed = vec![character];
    if mint.is_some() {
        // Two characters never wear one NFT.
        let last_wearer =
            sqlx::query_scalar("delete from worn_nfts where mint = $1 returning character_id").bind(&mint);
        changed.extend(last_wearer.fetch_optional(&mut *tx).await? as Option<Uuid>);
        let wear = sqlx::query("insert into worn_nfts values ($1, $2, $3, $4)")
            .bind(&mint)
            .bind(character)
            .bind(&key)
            .bind(slot);
        wear.execute(&mut *tx).await?;
    } else {
        sqlx::query("update gear set state = 'worn' where id = $1").bind(piece).execute(&mut *tx).await?;
    }
    settle(&mut tx, &changed).await?;
    tx.commit().await?;
    super::show(relay, &changed).await;
    Ok(())
}

pub async fn unequip(relay: &Relay, session: &Session, slot: Slot) -> Result<()> {
    let character = session.avatar()?.character;
    let mut tx = db::begin_for(&relay.db, &[session.player.id]).await?;
    bare(&mut tx, character, slot.name()).await?;
    settle(&mut tx, &[character]).await?;
    tx.commit().await?;
    super::show(relay, &[character]).await;
    Ok(())
}

pub async fn consume(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (avatar, item) = (session.avatar()?, inventory::item(&relay.content, typed)?);
    if item.heals == 0 {
        bail!(Code::NotAllowed.because(format!("{} cannot be used.", item.name)));
    }
    session.ask(Order::MayDrink).await?;
    let mut tx = db::begin_for(&relay.db, &[avatar.player]).await?;
    Choice { item, piece: None }.take(&mut tx, avatar.character, 1, Fate::Gone).await?;
    tx.commit().await?;
    session.order(Order::Drink(item.heals)).await?;
    super::show(relay, &[avatar.character]).await;
    Ok(())
}
