//! SOL for ledger SELDA. A transfer is saved before it is sent, and replaced only when it can no longer land.

use std::time::Duration;

use anyhow::{Result, bail};
use selda_client::{Error, Prepared, Pubkey, Signer, Transaction};
use selda_protocol::{Code, Notice, PayoutStatus, Sol, SolPurchase};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{
    Relay, db,
    ledger::{self, Book, Entry, selda, units},
    review::checks::{self, Suspicion},
    session::Session,
};

/// Above the rent of an empty account, so that a first purchase can land.
const LEAST: Sol = Sol(2_000_000);
const RETRY: Duration = Duration::from_secs(2);

#[derive(sqlx::FromRow)]
struct Row {
    key: String,
    lamports: i64,
    cost: i64,
    transaction: Option<Vec<u8>>,
    last_valid_height: Option<i64>,
    confirmed: bool,
}

impl Row {
    fn prepared(&self) -> Result<Option<Prepared>> {
        let (Some(bytes), Some(height)) = (&self.transaction, self.last_valid_height) else { return Ok(None) };
        let transaction: Transaction = bincode::deserialize(bytes)?;
        Ok(Some(Prepared { signature: transaction.signatures[0], transaction, last_valid_height: height.try_into()? }))
    }

    fn notice(self) -> Result<Notice> {
        let status = if self.confirmed { PayoutStatus::Confirmed } else { PayoutStatus::Pending };
        let signature = self.prepared()?.filter(|_| self.confirmed).map(|prepared| prepared.signature.to_string());
        Ok(Notice::SolPurchase(SolPurchase {
            key: self.key,
            status,
            sol: Sol(self.lamports.try_into()?),
            cost: selda(self.cost),
            signature,
        }))
    }
}

pub async fn left_today(db: impl PgExecutor<'_>, relay: &Relay, player: Uuid) -> Result<Sol> {
    let sql = "select coalesce(sum(lamports), 0)::int8 from sol_purchases where player_id = $1 and created_at >= date_trunc('day', now(), 'utc')";
    let bought: i64 = sqlx::query_scalar(sql).bind(player).fetch_one(db).await?;
    Ok(Sol(relay.config.economy.sol_per_wallet_per_day.0.saturating_sub(bought.try_into()?)))
}

pub async fn buy(relay: &Relay, session: &Session, key: &str, sol: Sol) -> Result<()> {
    session.wallet("buy SOL")?;
    super::check_key(key)?;
    let (player, economy) = (session.player.id, &relay.config.economy);
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let known = sqlx::query_as("select * from sol_purchases where player_id = $1 and key = $2").bind(player).bind(key);
    let row: Row = match known.fetch_optional(&mut *tx).await? {
        Some(row) => row,
        None => {
            relay.chain.not_halted()?;
            let (left, amount, from) =
                (left_today(&mut *tx, relay, player).await?, economy.cost_of(sol), Book::Balance(player));
            if sol < LEAST {
                bail!(Code::BadAmount.because(format!("The least that can be bought is {LEAST} SOL.")));
            }
            if sol > left {
                bail!(Code::BudgetSpent.because(format!("You can buy {left} SOL more today.")));
            }
            ledger::require_funds(&mut tx, from, amount).await?;
            if let Some(Suspicion { reason, .. }) = checks::screen(&mut tx, &economy.review, player, amount).await? {
                let message = format!("SOL is not sold until a claim of yours has been reviewed: {reason}.");
                bail!(Code::NotAllowed.because(message));
            }
            if !super::sponsor(&mut *tx, "sales", sol, economy.sol_sales_per_day).await? {
                bail!(Code::BudgetSpent.because("The relay has sold all its SOL for today."));
            }
            Entry { kind: "sol", key: format!("{player}:{key}"), from, to: Book::Sinks, amount, note: "" }
                .post(&mut tx)
                .await?;
            let sql = "insert into sol_purchases (player_id, key, lamports, cost) values ($1, $2, $3, $4) returning *";
            sqlx::query_as(sql)
                .bind(player)
                .bind(key)
                .bind(i64::try_from(sol.0)?)
                .bind(units(amount)?)
                .fetch_one(&mut *tx)
                .await?
        }
    };
    tx.commit().await?;
    session.send(&row.notice()?);
    relay.courier.notify_one();
    ledger::show(relay, player).await;
    Ok(())
}

/// Takes each of a player's open purchases a step further.
pub async fn attempt(relay: &Relay, player: Uuid, wallet: Pubkey) -> Result<()> {
    let sql = "update sol_purchases set next_attempt = now() + $2 where player_id = $1 and not confirmed returning *";
    for row in sqlx::query_as::<_, Row>(sql).bind(player).bind(RETRY).fetch_all(&relay.db).await? {
        if let Err(error) = pay(relay, player, wallet, row).await {
            tracing::warn!("bought SOL waits: {error:#}");
        }
    }
    Ok(())
}

async fn pay(relay: &Relay, player: Uuid, wallet: Pubkey, row: Row) -> Result<()> {
    let (rpc, signer) = (&relay.chain.rpc, &relay.config.signer);
    relay.chain.signing()?;
    if let Some(saved) = row.prepared()? {
        match rpc.deliver(&saved).await {
            Ok(_) => return confirm(relay, player, &row.key).await,
            Err(Error::Expired | Error::Refused(_)) => {}
            Err(undecided) => return Err(undecided.into()),
        }
    }
    let transfer = super::transfer_sol(&signer.pubkey(), &wallet, Sol(row.lamports.try_into()?));
    let prepared = rpc.prepare(&[transfer], signer, &[]).await?;
    let sql = "update sol_purchases set transaction = $3, last_valid_height = $4
               where player_id = $1 and key = $2 and transaction is not distinct from $5";
    let query = sqlx::query(sql).bind(player).bind(&row.key).bind(bincode::serialize(&prepared.transaction)?);
    let saved =
        query.bind(i64::try_from(prepared.last_valid_height)?).bind(&row.transaction).execute(&relay.db).await?;
    if saved.rows_affected() == 1 {
        rpc.deliver(&prepared).await?;
        confirm(relay, player, &row.key).await?;
    }
    Ok(())
}

async fn confirm(relay: &Relay, player: Uuid, key: &str) -> Result<()> {
    let sql = "update sol_purchases set confirmed = true where player_id = $1 and key = $2 returning *";
    let row: Row = sqlx::query_as(sql).bind(player).bind(key).fetch_one(&relay.db).await?;
    relay.sessions.tell_in_turn(relay, player, vec![row.notice()?]);
    Ok(())
}
