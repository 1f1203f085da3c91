//! Emission and the treasury over time.

use anyhow::{Result, bail};
use selda_protocol::{Code, Period, Selda};
use sqlx::PgPool;

use crate::ledger::selda;

const MOST_DAYS: u16 = 366;
/// A longer history goes by the day.
const HOURLY_DAYS: u16 = 3;

/// Oldest first, up to the period that is under way. Days and hours are UTC.
pub async fn read(db: &PgPool, days: u16) -> Result<Vec<Period>> {
    if !(1..=MOST_DAYS).contains(&days) {
        bail!(Code::BadMessage.because(format!("A history covers 1 to {MOST_DAYS} days.")));
    }
    let hours: i64 = if days <= HOURLY_DAYS { 1 } else { 24 };
    let sql = "select start * 3600, (
                   select coalesce(sum(amount), 0)::int8 from emitted
                   where created_at >= to_timestamp(start * 3600) and created_at < to_timestamp((start + $1) * 3600)
               ), treasury::text, owed::text
               from (select (floor(extract(epoch from now()) / 3600 / $1)::int8 - ago) * $1 as start from generate_series(0, $2 - 1) as ago) periods
               left join lateral (
                   select * from treasury_hours where hour >= start and hour < start + $1 order by hour desc limit 1
               ) reading on true order by start";
    let rows: Vec<(i64, i64, Option<String>, Option<String>)> =
        sqlx::query_as(sql).bind(hours).bind(i64::from(days) * 24 / hours).fetch_all(db).await?;
    let amount = |digits: Option<String>| digits?.parse().ok().map(Selda);
    let period = |(at, emitted, treasury, owed)| Period {
        at,
        emitted: selda(emitted),
        treasury: amount(treasury),
        owed: amount(owed),
    };
    Ok(rows.into_iter().map(period).collect())
}
