//! The transactions that the follower is not done with. They are on record, so that a restart forgets none of them.
//!
//! One that is shown may yet turn out to be on a fork. One that is finalized and cannot be read is set aside and tried
//! again, ever less often, so that it neither stops the cursor nor is lost.

use anyhow::Result;
use selda_client::{Signature, SignatureInfo};
use sqlx::PgPool;

use super::follower::Confirmed;

const RETRIES_A_ROUND: i64 = 32;

/// Call before anything is done about them.
pub async fn remember(db: &PgPool, shown: &[Confirmed]) -> Result<()> {
    let (signatures, slots): (Vec<_>, Vec<_>) =
        shown.iter().map(|(signature, read)| (signature.to_string(), read.slot.cast_signed())).unzip();
    let sql =
        "insert into unsettled (signature, slot) select * from unnest($1::text[], $2::int8[]) on conflict do nothing";
    sqlx::query(sql).bind(signatures).bind(slots).execute(db).await?;
    Ok(())
}

pub async fn shown(db: &PgPool) -> Result<Vec<Signature>> {
    let signatures: Vec<String> =
        sqlx::query_scalar("select signature from unsettled where retry_at is null").fetch_all(db).await?;
    Ok(signatures.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
}

/// Those set aside whose time has come, oldest first.
pub async fn due(db: &PgPool) -> Result<Vec<SignatureInfo>> {
    let sql = "select signature, slot from unsettled where retry_at <= now() order by slot limit $1";
    let rows: Vec<(String, i64)> = sqlx::query_as(sql).bind(RETRIES_A_ROUND).fetch_all(db).await?;
    let info = |(text, slot): (String, i64)| {
        Ok(SignatureInfo { signature: text.parse()?, slot: slot.unsigned_abs(), failed: false, finalized: true })
    };
    rows.into_iter().map(info).collect()
}

/// Forgets the `done`, sets the `unread` aside and moves the cursor, all or nothing.
pub async fn settle(
    db: &PgPool,
    done: &[Signature],
    unread: &[SignatureInfo],
    cursor: Option<Signature>,
) -> Result<()> {
    let sql = "with done as (delete from unsettled where signature = any($1)),
               aside as (
                   insert into unsettled (signature, slot, retry_at) select *, now() from unnest($2::text[], $3::int8[])
                   on conflict (signature) do update
                   set attempts = unsettled.attempts + 1, retry_at = now() + interval '0.5 s' * 2 ^ least(unsettled.attempts, 10)
               )
               update deployment set cursor = $4 where $4 is not null";
    let (signatures, slots): (Vec<_>, Vec<_>) =
        unread.iter().map(|info| (info.signature.to_string(), info.slot.cast_signed())).unzip();
    let query =
        sqlx::query(sql).bind(done.iter().map(Signature::to_string).collect::<Vec<_>>()).bind(signatures).bind(slots);
    query.bind(cursor.map(|signature| signature.to_string())).execute(db).await?;
    Ok(())
}
