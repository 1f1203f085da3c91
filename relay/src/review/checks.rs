//! The fraud checks, made wherever ledger SELDA leaves the game. Each goes by running totals, so pieces add up.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use selda_protocol::Selda;
use serde::Serialize;
use uuid::Uuid;

use crate::{
    db::Tx,
    ledger::{self, Book, selda, units},
};

/// How far back money is followed through wallets that pass it on, and how many feeders are read at each step.
const HOPS: usize = 3;
const FEEDERS_READ: i64 = 1000;
const FEEDERS_NAMED: usize = 5;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Thresholds {
    /// What a wallet can take out, in all, before any check is made.
    pub unchecked: Selda,
    /// The most that rooms can honestly give one player in an hour, at the hub's full prices.
    pub haul_per_hour: Selda,
    /// A wallet is young for this long, and can take out this much meanwhile.
    pub young_hours: u32,
    pub young_limit: Selda,
    /// It takes this many wallets or guests, who have given more than this between them.
    pub feeders: u32,
    pub fed_limit: Selda,
}

impl Thresholds {
    /// In step with what a player can earn in a day. Seventy-two hours touch four days.
    pub const fn for_daily(Selda(day): Selda) -> Self {
        Self {
            unchecked: Selda(day),
            haul_per_hour: Selda::whole(8000),
            young_hours: 72,
            young_limit: Selda(day.saturating_mul(4)),
            feeders: 5,
            fed_limit: Selda(day.saturating_mul(6)),
        }
    }
}

pub struct Suspicion {
    /// The part of the amount that is the wallet's own deposits and grants, which the suspicion leaves alone.
    pub own: Selda,
    /// Completes "Held for review: …". It gives no threshold away.
    pub reason: &'static str,
    pub evidence: String,
}

#[derive(sqlx::FromRow)]
struct Standing {
    own: i64,
    taken: i64,
    cleared: i64,
    hours: i64,
    best_haul: i64,
    open_holds: i64,
}

/// Counts an amount that is about to leave a balance, and says why it must wait, if it must. The player is locked.
pub async fn screen(tx: &mut Tx, limits: &Thresholds, player: Uuid, amount: Selda) -> Result<Option<Suspicion>> {
    let sql = "with counted as (
                   insert into withdrawals as w (player_id, taken) values ($1, $2)
                   on conflict (player_id) do update set taken = w.taken + greatest($2 - w.own, 0) returning *
               )
               select own, taken, cleared,
                   (select floor(extract(epoch from now() - created_at) / 3600)::int8 from players where id = $1) as hours,
                   (select coalesce(max(best), 0) from hauls where player_id = any(
                        array(select id from players where adopted_by = $1) || $1
                        || array(select giver from feeds where taker = $1 and selda + greatest(goods, 0) > $3::int8)
                   )) as best_haul,
                   (select count(*) from holds where player_id = $1 and state = 'held') as open_holds
               from counted";
    let query = sqlx::query_as(sql).bind(player).bind(units(amount)?).bind(units(limits.unchecked).unwrap_or(i64::MAX));
    let it: Standing = query.fetch_one(&mut **tx).await?;
    let (own, taken, haul) = (selda(it.own), selda(it.taken - it.cleared), selda(it.best_haul));
    if amount <= own || selda(it.taken) <= limits.unchecked {
        return Ok(None);
    }

    let mut found = vec![];
    if haul > limits.haul_per_hour {
        let evidence =
            format!("It or a feeder gathered {haul} SELDA's worth in one hour; the limit is {}.", limits.haul_per_hour);
        found.push(("loot came in faster than the rules allow", evidence));
    }
    if let Some(evidence) = feeding(tx, limits, player).await? {
        found.push(("many other players have fed this wallet", evidence));
    }
    if it.hours < limits.young_hours.into() && taken > limits.young_limit {
        let (hours, limit) = (it.hours.max(0), limits.young_limit);
        let evidence = format!("It is {hours} h old, and this makes {taken} SELDA taken out; the limit is {limit}.");
        found.push(("this is a lot for so new a wallet", evidence));
    }
    if it.open_holds > 0 {
        found.push(("an earlier claim is still under review", format!("Claims already held: {}.", it.open_holds)));
    }
    let Some(&(reason, _)) = found.first() else { return Ok(None) };
    let left = ledger::holding(&mut **tx, Book::Balance(player)).await?.0.saturating_sub(amount.0);
    let mut evidence: Vec<String> = found.into_iter().map(|(_, evidence)| evidence).collect();
    evidence.push(format!("{} SELDA more is in its balance.", Selda(left)));
    Ok(Some(Suspicion { own, reason, evidence: evidence.join(" ") }))
}

#[derive(sqlx::FromRow)]
struct Feed {
    taker: Uuid,
    giver: Uuid,
    name: String,
    worth: i64,
}

/// Goods given back do not offset SELDA: loot is unlimited, and a farm's wallets exist to turn it into SELDA.
async fn feeds_of(tx: &mut Tx, takers: Vec<Uuid>) -> Result<Vec<Feed>> {
    let sql = "select taker, giver, coalesce(wallet_address, 'a guest') as name, least(selda + greatest(goods, 0), 1e15)::int8 as worth
               from feeds join players on id = giver where taker = any($1) and selda + greatest(goods, 0) > 0
               order by worth desc, giver limit $2";
    Ok(sqlx::query_as(sql).bind(takers).bind(FEEDERS_READ).fetch_all(&mut **tx).await?)
}

/// A feeder that was itself fed at least half of what it passed on, or the limit, brings its own feeders into the count.
async fn feeding(tx: &mut Tx, limits: &Thresholds, player: Uuid) -> Result<Option<String>> {
    let mut step = feeds_of(tx, vec![player]).await?;
    let fed = selda(step.iter().map(|feed| feed.worth).sum());
    if fed <= limits.fed_limit {
        return Ok(None);
    }
    let largest = step.iter().take(FEEDERS_NAMED).map(|feed| format!("{} from {}", selda(feed.worth), feed.name));
    let (largest, direct) = (largest.collect::<Vec<_>>().join(", "), step.len());
    let mut seen: HashSet<Uuid> = step.iter().map(|feed| feed.giver).chain([player]).collect();
    for _ in 1..HOPS {
        let enough = |feed: &Feed| (feed.worth / 2).min(units(limits.fed_limit).unwrap_or(i64::MAX));
        let mut unexplained: HashMap<Uuid, i64> = step.iter().map(|feed| (feed.giver, enough(feed))).collect();
        step = feeds_of(tx, unexplained.keys().copied().collect()).await?;
        for feed in &step {
            *unexplained.entry(feed.taker).or_default() -= feed.worth;
        }
        step.retain(|feed| unexplained[&feed.taker] <= 0 && seen.insert(feed.giver));
    }
    let all = seen.len() - 1;
    Ok((all >= limits.feeders as usize).then(|| {
        format!("It has had {fed} SELDA's worth from {all} wallets or guests, {direct} of them directly: {largest}.")
    }))
}
