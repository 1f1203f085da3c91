//! SOL for ledger SELDA. A transfer is saved before it is sent, and replaced only when it can no longer land.

use std::time::Duration;

use anchor_lang::solana_program::system_instruction;
use anyhow::{Context, Result, bail};
use selda_client::{AccountMeta, Error, Prepared, Pubkey, Signature, Signer, compute_budget};
use selda_protocol::{Code, Notice, PayoutStatus, Sol, SolPurchase};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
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
const TRANSFER_UNITS: u32 = 2_000;
/// A day's fees are bounded at this many for each of the least purchases that its sales could be.
const TRIES: u64 = 4;
/// Of the transactions that name a purchase's mark.
const OLDEST_READ: usize = 8;

#[derive(sqlx::FromRow)]
struct Row {
    key: String,
    lamports: i64,
    cost: i64,
    transaction: Option<Vec<u8>>,
    last_valid_height: Option<i64>,
    confirmed: bool,
    signature: Option<String>,
}

impl Row {
    fn prepared(&self) -> Result<Option<Prepared>> {
        super::saved(self.transaction.as_deref(), self.last_valid_height)
    }

    fn notice(self) -> Result<Notice> {
        let status = if self.confirmed { PayoutStatus::Confirmed } else { PayoutStatus::Pending };
        let saved = self.prepared()?.filter(|_| self.confirmed).map(|prepared| prepared.signature.to_string());
        let signature = self.signature.or(saved);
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

/// An address that only this purchase's transfers name, so that the chain itself can say whether it was paid.
fn mark(relay: &Relay, wallet: &Pubkey, key: &str) -> Pubkey {
    let parts = [b"selda sol".as_slice(), relay.config.program_id.as_ref(), wallet.as_ref(), key.as_bytes()];
    Pubkey::new_from_array(Sha256::digest(parts.concat()).into())
}

/// A transfer that a restored database does not know of. Anyone can name a mark, so it must have paid the wallet.
async fn paid_before(relay: &Relay, mark: &Pubkey, wallet: &Pubkey, lamports: u64) -> Result<Option<Signature>> {
    let (rpc, wallet) = (&relay.chain.rpc, wallet.to_string());
    let listed: Vec<Value> =
        rpc.call("getSignaturesForAddress", json!([mark.to_string(), { "commitment": "confirmed" }])).await?;
    let successes = listed.iter().rev().filter(|it| it["err"].is_null()).filter_map(|it| it["signature"].as_str());
    for signature in successes.take(OLDEST_READ).collect::<Vec<_>>() {
        let options = json!({ "encoding": "json", "commitment": "confirmed", "maxSupportedTransactionVersion": 1 });
        let read: Value = rpc.call("getTransaction", json!([signature, options])).await?;
        let keys = read["transaction"]["message"]["accountKeys"].as_array().context("a transfer cannot be read yet")?;
        let Some(place) = keys.iter().position(|key| *key == *wallet) else { continue };
        let [before, after] = ["preBalances", "postBalances"].map(|list| read["meta"][list][place].as_u64());
        if after.context("a transfer cannot be read yet")?.saturating_sub(before.unwrap_or(0)) >= lamports {
            return Ok(Some(signature.parse()?));
        }
    }
    Ok(None)
}

async fn pay(relay: &Relay, player: Uuid, wallet: Pubkey, row: Row) -> Result<()> {
    let (rpc, signer, economy) = (&relay.chain.rpc, &relay.config.signer, &relay.config.economy);
    relay.chain.signing()?;
    if let Some(saved) = row.prepared()? {
        match rpc.deliver(&saved).await {
            Ok(signature) => return confirm(relay, player, &row.key, signature).await,
            Err(Error::Expired | Error::Refused(_)) => {}
            Err(undecided) => return Err(undecided.into()),
        }
    }
    let (mark, lamports) = (mark(relay, &wallet, &row.key), row.lamports.try_into()?);
    if let Some(signature) = paid_before(relay, &mark, &wallet, lamports).await? {
        return confirm(relay, player, &row.key, signature).await;
    }
    let mut transfer = system_instruction::transfer(&signer.pubkey(), &wallet, lamports);
    transfer.accounts.push(AccountMeta::new_readonly(mark, false));
    let [limit, price] = compute_budget(TRANSFER_UNITS, economy.priority_fee.into());
    let prepared = rpc.prepare(&[limit, price, transfer], signer, &[]).await?;

    let mut tx = relay.db.begin().await?;
    let sql = "update sol_purchases set transaction = $3, last_valid_height = $4
               where player_id = $1 and key = $2 and transaction is not distinct from $5 and not confirmed";
    let query = sqlx::query(sql).bind(player).bind(&row.key).bind(bincode::serialize(&prepared.transaction)?);
    let query = query.bind(i64::try_from(prepared.last_valid_height)?).bind(&row.transaction);
    if query.execute(&mut *tx).await?.rows_affected() == 0 {
        return Ok(());
    }
    let fee = rpc.fee(TRANSFER_UNITS);
    let budget = (economy.sol_sales_per_day.0 / LEAST.0).max(1) * TRIES * fee;
    if !super::sponsor(&mut *tx, "sales fees", Sol(fee), Sol(budget)).await? {
        bail!("today's budget for its fees is spent");
    }
    tx.commit().await?;
    confirm(relay, player, &row.key, rpc.deliver(&prepared).await?).await
}

async fn confirm(relay: &Relay, player: Uuid, key: &str, signature: Signature) -> Result<()> {
    let sql = "update sol_purchases set confirmed = true, signature = $3 where player_id = $1 and key = $2 and not confirmed returning *";
    let query = sqlx::query_as::<_, Row>(sql).bind(player).bind(key).bind(signature.to_string());
    if let Some(row) = query.fetch_optional(&relay.db).await? {
        relay.sessions.tell_in_turn(relay, player, vec![row.notice()?]);
    }
    Ok(())
}
