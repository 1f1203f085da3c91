//! What the fraud checks go by, noted in the transaction that causes it. Callers have locked the players.

use anyhow::Result;
use chrono::{DateTime, Utc};
use selda_protocol::Selda;
use selda_world::{Content, Reward};
use uuid::Uuid;

use crate::{db::Tx, ledger::units};

/// What the hub would pay for these items at full prices.
pub fn worth<'a>(content: &Content, items: impl IntoIterator<Item = (&'a str, u32)>) -> Selda {
    let each = |(key, quantity): (&str, u32)| Some(content.item(key)?.value?.0.saturating_mul(quantity.into()));
    Selda(items.into_iter().filter_map(each).fold(0, u64::saturating_add))
}

/// One side of a trade, or all that a guest brings.
pub async fn gift(tx: &mut Tx, giver: Uuid, taker: Uuid, selda: Selda, goods: Selda) -> Result<()> {
    let sql = "insert into feeds values ($2, $1, $3::int8, $4::int8), ($1, $2, -$3::int8, -$4::int8)
               on conflict (taker, giver) do update set selda = feeds.selda + excluded.selda, goods = feeds.goods + excluded.goods,
                   changed_at = excluded.changed_at";
    sqlx::query(sql).bind(giver).bind(taker).bind(units(selda)?).bind(units(goods)?).execute(&mut **tx).await?;
    Ok(())
}

/// What a guest's characters carry. Call before they move to the wallet.
pub async fn carried(tx: &mut Tx, content: &Content, guest: Uuid) -> Result<Selda> {
    let sql = "select item_key, quantity from characters c, lateral (
                   select item_key, quantity from inventories where character_id = c.id
                   union all select item_key, count(*)::int4 from gear where character_id = c.id group by 1
               ) items where player_id = $1";
    let items: Vec<(String, i32)> = sqlx::query_as(sql).bind(guest).fetch_all(&mut **tx).await?;
    Ok(worth(content, items.iter().map(|(key, quantity)| (&**key, quantity.unsigned_abs()))))
}

/// Adds a batch of rewards to their players' hour.
pub async fn hauls(tx: &mut Tx, content: &Content, rewards: &[(Uuid, Reward)]) -> Result<()> {
    let (mut players, mut worths) = (vec![], vec![]);
    for (player, Reward { prize, .. }) in rewards {
        let goods = worth(content, prize.items.iter().map(|stack| (&*stack.item, stack.quantity)));
        players.push(*player);
        worths.push(units(Selda(goods.0.saturating_add(prize.selda.0)))?);
    }
    let sql = "insert into hauls as h select player, date_trunc('hour', now(), 'utc'), sum(worth), sum(worth)
               from unnest($1::uuid[], $2::int8[]) as batch (player, worth) where worth > 0 group by 1
               on conflict (player_id) do update set hour = excluded.hour,
                   worth = excluded.worth + h.worth * (h.hour = excluded.hour)::int4,
                   best = greatest(h.best, excluded.worth + h.worth * (h.hour = excluded.hour)::int4),
                   best_at = case when excluded.worth + h.worth * (h.hour = excluded.hour)::int4 > h.best
                       then excluded.best_at else h.best_at end";
    sqlx::query(sql).bind(players).bind(worths).execute(&mut **tx).await?;
    Ok(())
}

/// An operator has seen how things stood when a claim was held, and let it pass. What has changed since still counts.
pub(super) async fn clear(tx: &mut Tx, player: Uuid, held_at: DateTime<Utc>) -> Result<()> {
    let sql = "with fed as (delete from feeds where taker = $1 and changed_at <= $2),
               hauled as (
                   delete from hauls
                   where player_id = any(array(select id from players where adopted_by = $1) || $1) and best_at <= $2
               )
               update withdrawals set cleared = taken where player_id = $1";
    sqlx::query(sql).bind(player).bind(held_at).execute(&mut **tx).await?;
    Ok(())
}
