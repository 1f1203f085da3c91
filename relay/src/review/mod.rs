//! Claims that wait for an operator. Their money is in the `held` book: owed by the treasury, and in no voucher.

pub(crate) mod checks;
pub(crate) mod traces;

use anyhow::{Context, Result, bail, ensure};
use chrono::{DateTime, Utc};
use selda_protocol::{Code, Selda};
use serde::Serialize;
use sqlx::{FromRow, PgPool, Row, postgres::PgRow};
use uuid::Uuid;

use self::checks::Suspicion;
pub use self::checks::Thresholds;
use crate::{
    db::Tx,
    ledger::{Book, Entry, selda, units},
    payouts::claims::{self, Wanted},
};

const LISTED: i64 = 1000;
const OPEN_FOR_A_WALLET: i64 = 10;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hold {
    pub id: Uuid,
    pub wallet: String,
    pub amount: Selda,
    /// What the player is told.
    pub reason: String,
    /// The figures behind it, for the operator alone.
    pub evidence: String,
    pub created_at: DateTime<Utc>,
}

impl FromRow<'_, PgRow> for Hold {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: row.try_get("id")?,
            wallet: row.try_get("wallet_address")?,
            amount: selda(row.try_get("amount")?),
            reason: row.try_get("reason")?,
            evidence: row.try_get("evidence")?,
            created_at: row.try_get("created_at")?,
        })
    }
}

/// The thousand that have waited longest, oldest first.
pub async fn held(db: &PgPool) -> Result<Vec<Hold>> {
    let sql = "select h.*, wallet_address from holds h join players p on p.id = player_id
               where state = 'held' order by h.created_at limit $1";
    Ok(sqlx::query_as(sql).bind(LISTED).fetch_all(db).await?)
}

/// Sets a claim aside. The transaction has locked the player.
pub(crate) async fn hold(tx: &mut Tx, claim: Wanted<'_>, suspicion: Suspicion) -> Result<()> {
    let Wanted { player, key, amount, fee, by_player } = claim;
    let open = sqlx::query_scalar("select count(*) from holds where player_id = $1 and state = 'held'").bind(player);
    if open.fetch_one(&mut **tx).await.map(|open: i64| open >= OPEN_FOR_A_WALLET)? {
        let message = format!("{OPEN_FOR_A_WALLET} of your claims are under review. The rest stays in your balance.");
        bail!(Code::LimitReached.because(message));
    }
    let (from, to) = (Book::Balance(player), Book::Held(player));
    Entry { kind: "hold", key: format!("{player}:{key}"), from, to, amount, note: "" }.post(tx).await?;
    let sql = "insert into holds (player_id, key, amount, fee, by_player, reason, evidence) values ($1, $2, $3, $4, $5, $6, $7)";
    let query = sqlx::query(sql).bind(player).bind(key).bind(units(amount)?).bind(units(fee)?).bind(by_player);
    query.bind(suspicion.reason).bind(suspicion.evidence).execute(&mut **tx).await?;
    Ok(())
}

/// Locks the hold's player and closes the hold, so that of two decisions one fails.
async fn decide(tx: &mut Tx, id: Uuid, state: &str) -> Result<PgRow> {
    let sql = "select from players where id = (select player_id from holds where id = $1) for no key update";
    sqlx::query(sql).bind(id).fetch_optional(&mut **tx).await?.with_context(|| format!("there is no hold {id}"))?;
    let before: String =
        sqlx::query_scalar("select state from holds where id = $1").bind(id).fetch_one(&mut **tx).await?;
    ensure!(before == "held", "hold {id} has already been {before}");
    let sql = "update holds h set state = $2, is_news = true from players p where h.id = $1 and p.id = player_id
               returning h.*, wallet_address";
    Ok(sqlx::query(sql).bind(id).bind(state).fetch_one(&mut **tx).await?)
}

async fn let_through(tx: &mut Tx, id: Uuid) -> Result<(Hold, Uuid)> {
    let row = decide(tx, id, "released").await?;
    let (hold, player) = (Hold::from_row(&row)?, row.try_get("player_id")?);
    let (key, fee, by_player) = (row.try_get("key")?, selda(row.try_get("fee")?), row.try_get("by_player")?);
    let claim = Wanted { player, key, amount: hold.amount, fee, by_player };
    claims::book(tx, claim, Book::Held(player), Some(hold.created_at)).await?;
    Ok((hold, player))
}

/// Lets the claim go on to the chain. The evidence that held it holds nothing more.
pub async fn release(tx: &mut Tx, id: Uuid) -> Result<Hold> {
    let (hold, player) = let_through(tx, id).await?;
    traces::clear(tx, player, hold.created_at).await?;
    Ok(hold)
}

/// For a recovery: releases the holds that an unknown payout covers, so that none can be paid a second time.
/// Deposits and grants explain a payout first, as they needed no release. Returns how far the wallet's total has risen.
pub(crate) async fn release_paid(tx: &mut Tx, player: Uuid, paid: Selda) -> Result<Selda> {
    let own = sqlx::query_scalar("select own from withdrawals where player_id = $1").bind(player);
    let mut raised = 0;
    let own: i64 = own.fetch_optional(&mut **tx).await?.unwrap_or(0);
    let sql = "select id, amount - fee from holds where player_id = $1 and state = 'held' order by created_at";
    for (id, net) in sqlx::query_as::<_, (Uuid, i64)>(sql).bind(player).fetch_all(&mut **tx).await? {
        if selda(own + raised + net) <= paid {
            let_through(tx, id).await?;
            raised += net;
        }
    }
    Ok(selda(raised))
}

/// For a recovery: takes what is left of an unknown payout off a hold that was paid in part. The caller books what it returns.
pub(crate) async fn shrink(tx: &mut Tx, player: Uuid, paid: Selda) -> Result<Selda> {
    let sql = "update holds set amount = amount - $2 where id = (
                   select id from holds where player_id = $1 and state = 'held' and amount - fee > $2 order by created_at limit 1
               )";
    let shrunk = sqlx::query(sql).bind(player).bind(units(paid)?).execute(&mut **tx).await?.rows_affected() == 1;
    Ok(if shrunk { paid } else { Selda::ZERO })
}

/// Ends the claim. Its money moves to the `forfeits` book, and so to the treasury's surplus.
pub async fn forfeit(tx: &mut Tx, id: Uuid) -> Result<Hold> {
    let row = decide(tx, id, "forfeited").await?;
    let (hold, from) = (Hold::from_row(&row)?, Book::Held(row.try_get("player_id")?));
    Entry { kind: "forfeit", key: id.to_string(), from, to: Book::Forfeits, amount: hold.amount, note: &hold.reason }
        .post(tx)
        .await?;
    Ok(hold)
}
