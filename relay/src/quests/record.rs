//! Saving flags, deeds and prizes, for many characters at once. Callers have locked their players.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use anyhow::Result;
use selda_protocol::{Deed, Prize, Selda};
use selda_world::{Content, quests};
use sqlx::types::Json;
use uuid::Uuid;

use crate::{
    Relay,
    characters::inventory::{self, Gift},
    db::Tx,
    ledger::{self, Book, Entry, emission},
};

/// Sets flags, and returns those that were not set before.
pub async fn flags(tx: &mut Tx, flags: &[(Uuid, &str)]) -> Result<HashSet<(Uuid, String)>> {
    if flags.is_empty() {
        return Ok(HashSet::new());
    }
    let sql =
        "insert into quest_flags select distinct id, flag, true from unnest($1::uuid[], $2::text[]) as given (id, flag)
               on conflict (character_id, flag_key) do update set value = true, updated_at = now()
               where not (quest_flags.value and flag_holds(quest_flags)) returning character_id, flag_key";
    let (characters, keys): (Vec<Uuid>, Vec<&str>) = flags.iter().copied().unzip();
    Ok(sqlx::query_as(sql).bind(characters).bind(keys).fetch_all(&mut **tx).await?.into_iter().collect())
}

pub struct Feat<'a> {
    pub character: Uuid,
    pub deed: Deed,
    pub what: &'a str,
    pub times: u32,
}

/// Counts deeds towards the quests that their doers are on.
pub async fn feats(tx: &mut Tx, content: &Content, feats: &[Feat<'_>]) -> Result<()> {
    let mut by_doer: HashMap<Uuid, Vec<&Feat>> = HashMap::new();
    for feat in feats.iter().filter(|feat| quests::counts(content, feat.deed, feat.what)) {
        by_doer.entry(feat.character).or_default().push(feat);
    }
    if by_doer.is_empty() {
        return Ok(());
    }
    let sql = "select character_id, quest_key, to_json(tallies) from quest_progress where character_id = any($1)";
    let query = sqlx::query_as(sql).bind(by_doer.keys().copied().collect::<Vec<_>>());
    let rows: Vec<(Uuid, String, Json<Vec<u32>>)> = query.fetch_all(&mut **tx).await?;
    let changed = rows.into_iter().filter_map(|(id, key, Json(before))| {
        let (quest, mut tallies) = (content.quest(&key)?, before.clone());
        by_doer[&id].iter().for_each(|feat| quests::tally(quest, &mut tallies, feat.deed, feat.what, feat.times));
        (tallies != before).then(|| serde_json::json!({ "id": id, "key": key, "tallies": tallies }))
    });
    let changed: Vec<_> = changed.collect();
    if !changed.is_empty() {
        let sql = "update quest_progress set tallies = changed.tallies
                   from jsonb_to_recordset($1) as changed (id uuid, key text, tallies int[])
                   where character_id = changed.id and quest_key = changed.key";
        sqlx::query(sql).bind(Json(changed)).execute(&mut **tx).await?;
    }
    Ok(())
}

pub struct Award<'a> {
    pub player: Uuid,
    pub character: Uuid,
    /// A player has each source's SELDA once, on whichever character; if `daily`, once a day.
    pub source: &'a str,
    pub daily: bool,
    /// Whether its gear is bound.
    pub bound: bool,
    /// Its SELDA is set to zero if the player has had it.
    pub prize: &'a mut Prize,
}

pub async fn awards(tx: &mut Tx, content: &Content, awards: &mut [Award<'_>]) -> Result<()> {
    let column = |read: fn(&Prize) -> u32| awards.iter().map(|it| i64::from(read(it.prize))).collect::<Vec<_>>();
    let sql = "update characters c set xp = least(c.xp + earned.xp, 2147483647), level = width_bucket(c.xp + earned.xp, $4::int8[]),
                   renown = least(c.renown + earned.renown, 2147483647), updated_at = now()
               from (
                   select id, sum(xp)::int8 as xp, sum(renown)::int8 as renown
                   from unnest($1::uuid[], $2::int8[], $3::int8[]) as prize (id, xp, renown) group by id
               ) earned where c.id = earned.id";
    sqlx::query(sql)
        .bind(awards.iter().map(|award| award.character).collect::<Vec<_>>())
        .bind(column(|prize| prize.xp))
        .bind(column(|prize| prize.renown))
        .bind(content.levels.xp.iter().map(|&xp| i64::from(xp)).collect::<Vec<_>>())
        .execute(&mut **tx)
        .await?;

    let mut gifts = vec![];
    for Award { character, bound, prize, .. } in awards.iter() {
        let known = prize.items.iter().filter_map(|stack| Some((content.item(&stack.item)?, stack.quantity)));
        let given = known.map(|(item, quantity)| Gift::of(item, quantity, *character));
        gifts.extend(given.map(|gift| Gift { bound: gift.bound || *bound, ..gift }));
    }
    inventory::give(tx, &gifts).await?;

    let today = chrono::Utc::now().date_naive().to_string();
    for Award { player, source, daily, prize, .. } in awards.iter_mut().filter(|it| it.prize.selda > Selda::ZERO) {
        let period = if *daily { &today } else { "once" };
        let query = sqlx::query("insert into prizes values ($1, $2, $3, $4) on conflict do nothing").bind(*player);
        let had = query.bind(*source).bind(period).bind(ledger::units(prize.selda)?).execute(&mut **tx).await?;
        prize.selda = if had.rows_affected() == 1 { prize.selda } else { Selda::ZERO };
        let (key, from, to) = (format!("{player}:{source}:{period}"), Book::Prizes, Book::Waiting(*player));
        Entry { kind: "prize", key, from, to, amount: prize.selda, note: source }.post(tx).await?;
    }
    Ok(())
}

/// A guest's prizes count as the wallet's. Any that the wallet has had already go back, as far as they are unspent.
pub async fn adopt(tx: &mut Tx, guest: Uuid, adopter: Uuid) -> Result<()> {
    let sql = "with new as (
                   insert into prizes select $2, source, period, amount from prizes where player_id = $1
                   on conflict do nothing returning amount
               )
               select ((select coalesce(sum(amount), 0) from prizes where player_id = $1) - coalesce(sum(amount), 0))::int8 from new";
    let repeated = ledger::selda(sqlx::query_scalar(sql).bind(guest).bind(adopter).fetch_one(&mut **tx).await?);
    let (from, to) = (Book::Waiting(guest), Book::Prizes);
    let amount = repeated.min(ledger::holding(&mut **tx, from).await?);
    Entry { kind: "repeated prize", key: guest.to_string(), from, to, amount, note: "" }.post(tx).await?;
    Ok(())
}

/// Call after committing a prize. Its SELDA joins the balance as far as the budgets allow, and the rest waits.
pub fn pay_out(relay: &Arc<Relay>, player: Uuid, prize: &Prize) {
    let Some(session) = relay.sessions.get(player).filter(|_| prize.selda > Selda::ZERO) else { return };
    let shared = relay.clone();
    relay.spawn(async move {
        let (relay, _turn) = (&*shared, session.turn.lock().await);
        let release = async {
            emission::release_waiting(relay, session.player, ledger::balance(&relay.db, session.player).await?).await
        };
        if let Err(error) = release.await {
            tracing::warn!("a prize is left waiting: {error:#}");
        }
        ledger::show(relay, player).await;
    });
}
