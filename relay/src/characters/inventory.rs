//! Putting items into an inventory and taking them out. Callers have locked the owners with `db::begin_for`.

use anyhow::{Result, bail};
use selda_protocol::{Character, Code, Refusal, Slot};
use selda_world::{Content, content::Item};
use uuid::Uuid;

use super::equipment;
use crate::db::Tx;

/// The most that one request may move.
const LOT: u32 = 10_000;

pub fn item<'a>(content: &'a Content, typed: &str) -> Result<&'a Item, Refusal> {
    content.item_named(typed).ok_or_else(|| Code::NotFound.because("There is no such item."))
}

/// One, if none was given.
pub fn quantity(given: Option<u32>) -> Result<u32, Refusal> {
    Some(given.unwrap_or(1))
        .filter(|quantity| (1..=LOT).contains(quantity))
        .ok_or_else(|| Code::BadAmount.because(format!("A quantity is from 1 to {LOT}.")))
}

pub fn require_renown(item: &Item, character: &Character) -> Result<(), Refusal> {
    if character.renown < item.renown {
        let (name, needed, held) = (&item.name, item.renown, character.renown);
        return Err(Code::NotAllowed.because(format!("{name} takes {needed} renown, and you have {held}.")));
    }
    Ok(())
}

pub struct Gift<'a> {
    pub character: Uuid,
    pub key: &'a str,
    /// With a slot it becomes that many new pieces; without, it joins a stack.
    pub slot: Option<Slot>,
    pub quantity: u32,
    /// Only pieces are ever bound.
    pub bound: bool,
}

impl<'a> Gift<'a> {
    pub fn of(item: &'a Item, quantity: u32, character: Uuid) -> Self {
        Self { character, key: &item.key, slot: item.slot, quantity, bound: item.bound }
    }
}

pub async fn give(tx: &mut Tx, gifts: &[Gift<'_>]) -> Result<()> {
    let sql = "with gift as (
                   select * from unnest($1::uuid[], $2::text[], $3::text[], $4::int8[], $5::bool[])
                   as gift (character_id, item_key, slot, quantity, bound)
               ), pieces as (
                   insert into gear (character_id, item_key, slot, bound)
                   select character_id, item_key, slot, bound from gift, generate_series(1, quantity) where slot is not null
               )
               insert into inventories (character_id, item_key, quantity)
               select character_id, item_key, sum(quantity) from gift where slot is null group by 1, 2
               on conflict (character_id, item_key)
               do update set quantity = least(inventories.quantity::int8 + excluded.quantity, 2147483647)";
    sqlx::query(sql)
        .bind(gifts.iter().map(|gift| gift.character).collect::<Vec<_>>())
        .bind(gifts.iter().map(|gift| gift.key).collect::<Vec<_>>())
        .bind(gifts.iter().map(|gift| gift.slot.map(Slot::name)).collect::<Vec<_>>())
        .bind(gifts.iter().map(|gift| i64::from(gift.quantity)).collect::<Vec<_>>())
        .bind(gifts.iter().map(|gift| gift.bound).collect::<Vec<_>>())
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// Hands a character the items that were burned back for its player.
pub async fn deliver_parcels(tx: &mut Tx, player: Uuid, character: Uuid) -> Result<()> {
    let sql = "with delivered as (delete from parcels where player_id = $1 returning piece, item_key, slot)
               insert into gear (id, character_id, item_key, slot) select piece, $2, item_key, slot from delivered
               on conflict (id) do nothing";
    sqlx::query(sql).bind(player).bind(character).execute(&mut **tx).await?;
    Ok(())
}

/// What a request's `item` names: one piece by its id, or any copy of a kind.
pub struct Choice<'a> {
    pub item: &'a Item,
    pub piece: Option<Uuid>,
}

fn not_owned() -> Refusal {
    Code::NotOwned.because("You do not carry that.")
}

impl<'a> Choice<'a> {
    pub async fn read(db: &sqlx::PgPool, content: &'a Content, character: Uuid, typed: &str) -> Result<Self> {
        let Ok(piece) = typed.trim().parse::<Uuid>() else {
            return Ok(Self { item: item(content, typed)?, piece: None });
        };
        let query = sqlx::query_scalar("select item_key from gear where id = $1 and character_id = $2")
            .bind(piece)
            .bind(character);
        let key: String = query.fetch_optional(db).await?.ok_or_else(not_owned)?;
        Ok(Self { item: item(content, &key)?, piece: Some(piece) })
    }

    /// Takes from a stack, or moves pieces into `fate`. Returns the pieces. A spare goes before a worn one.
    pub async fn take(&self, tx: &mut Tx, character: Uuid, quantity: u32, fate: Fate) -> Result<Vec<Uuid>> {
        let too_few = || Code::NotOwned.because(format!("You do not carry {quantity} × {}.", self.item.name));
        if self.item.slot.is_none() {
            let sql = "update inventories set quantity = quantity - $3
                       where character_id = $1 and item_key = $2 and quantity >= $3 and (not bound or $4)";
            let query = sqlx::query(sql)
                .bind(character)
                .bind(&self.item.key)
                .bind(i64::from(quantity))
                .bind(fate == Fate::Gone);
            let taken = query.execute(&mut **tx).await?.rows_affected() == 1;
            return if taken { Ok(vec![]) } else { Err(too_few().into()) };
        }
        // What leaves the game is bound gear first; what goes to others must be unbound.
        let sql = "select id, bound from gear
                   where character_id = $1 and item_key = $2 and id = coalesce($3, id) and state in ('carried', 'worn')
                   order by bound and not $5, state = 'worn', not bound, created_at limit $4";
        let query = sqlx::query_as(sql).bind(character).bind(&self.item.key).bind(self.piece).bind(i64::from(quantity));
        let pieces: Vec<(Uuid, bool)> = query.bind(fate == Fate::Gone).fetch_all(&mut **tx).await?;
        if pieces.len() < quantity as usize {
            bail!(too_few());
        }
        if self.item.starter || (fate != Fate::Gone && pieces.iter().any(|(_, bound)| *bound)) {
            bail!(Code::Bound.because(format!("This {} is bound to you.", self.item.name)));
        }
        let pieces: Vec<Uuid> = pieces.into_iter().map(|(id, _)| id).collect();
        let query = match fate {
            Fate::Gone => sqlx::query("delete from gear where id = any($1)").bind(&pieces),
            Fate::Listed => sqlx::query("update gear set state = 'listed' where id = any($1)").bind(&pieces),
            Fate::Given { to } => {
                sqlx::query("update gear set state = 'carried', character_id = $2 where id = any($1)")
                    .bind(&pieces)
                    .bind(to)
            }
            Fate::Minting { expires } => {
                sqlx::query("update gear set state = 'minting', voucher_expires = $2 where id = any($1)")
                    .bind(&pieces)
                    .bind(expires)
            }
        };
        query.execute(&mut **tx).await?;
        equipment::settle(tx, &[character]).await?;
        Ok(pieces)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// Sold to the hub, or used up.
    Gone,
    Listed,
    /// Traded to another character.
    Given {
        to: Uuid,
    },
    Minting {
        expires: i64,
    },
}
