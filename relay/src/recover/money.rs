//! A recovery's changes to the ledger: the deposits and the payouts that it has missed.

use std::{collections::HashMap, time::Duration};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, stream};
use selda_client::{Chain, Event, Signature};
use selda_protocol::Selda;
use serde::Serialize;

use crate::{
    auth::players,
    chain::record,
    db::Tx,
    ledger::{self, Book, Entry, selda, units},
    review,
};

const CONCURRENT_READS: usize = 8;
const PASSES: usize = 60;
const BETWEEN_PASSES: Duration = Duration::from_secs(1);

/// A wallet that the chain has paid more than the ledger knew.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Raised {
    pub wallet: String,
    /// Its lifetime total now.
    pub paid: Selda,
    pub from_balance: Selda,
    /// What its balance did not cover.
    pub written_off: Selda,
}

async fn credited(tx: &mut Tx) -> Result<u64> {
    let sql = "select count(*) from ledger where kind = 'deposit'";
    Ok(sqlx::query_scalar::<_, i64>(sql).fetch_one(&mut **tx).await?.unsigned_abs())
}

/// Returns how many were missing. The program counts deposits, so an RPC that has forgotten one is found out.
pub async fn credit_deposits(tx: &mut Tx, chain: &Chain) -> Result<u64> {
    let (made, before) = (chain.config().await?.totals.deposit_count, credited(tx).await?);
    if before >= made {
        return Ok(0);
    }
    let cursor: Option<String> = sqlx::query_scalar("select cursor from deployment").fetch_one(&mut **tx).await?;
    let mut cursor: Option<Signature> = cursor.map(|text| text.parse()).transpose()?;
    let set_aside: Vec<String> =
        sqlx::query_scalar("select signature from unsettled where retry_at is not null").fetch_all(&mut **tx).await?;
    let mut unread: Vec<Signature> = set_aside.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
    // Deposits go on meanwhile, so only those up to `made` count. Their sequence has no gaps.
    let sql = "select count(*) from ledger where kind = 'deposit' and split_part(key, ':', 2)::int8 <= $1";
    let mut known = before;
    // A node's list of transactions can lag behind its accounts.
    for _ in 0..PASSES {
        for info in chain.signatures_after(cursor).await?.iter().take_while(|info| info.finalized) {
            cursor = Some(info.signature);
            unread.extend((!info.failed).then_some(info.signature));
        }
        let reads = stream::iter(std::mem::take(&mut unread))
            .map(|signature| async move { (signature, chain.transaction_events(&signature).await) });
        let mut reads = reads.buffered(CONCURRENT_READS);
        while let Some((signature, read)) = reads.next().await {
            let Ok(Some(transaction)) = read else {
                unread.push(signature);
                continue;
            };
            for (index, event) in transaction.events.iter().enumerate() {
                if let Event::Deposited(deposit) = event {
                    let player = players::of_wallet(&mut **tx, &deposit.wallet).await?;
                    record::credit(tx, player, &signature, index, deposit).await?;
                }
            }
        }
        known = sqlx::query_scalar::<_, i64>(sql).bind(made.cast_signed()).fetch_one(&mut **tx).await?.unsigned_abs();
        if known == made {
            break;
        }
        tokio::time::sleep(BETWEEN_PASSES).await;
    }
    ensure!(known == made, "the RPC's history has only {known} of {made} deposits; use one that keeps all of it");
    Ok(credited(tx).await? - before)
}

/// Books each unknown payout as a claim. The wallet has had the SELDA, so its balance pays for as much as it can.
pub async fn raise_totals(tx: &mut Tx, chain: &Chain) -> Result<Vec<Raised>> {
    let (paid_out, records) = (chain.config().await?.totals.paid, chain.claim_records().await?);
    let listed: u128 = records.iter().map(|(_, record)| u128::from(record.paid)).sum();
    ensure!(listed >= paid_out.into(), "the RPC left out some wallets' claim records; try again, or use another");
    let sql = "select wallet_address, amount from balances join players on id = player_id where book = 'claimed'";
    let totals: HashMap<String, i64> = sqlx::query_as(sql).fetch_all(&mut **tx).await?.into_iter().collect();

    let mut raised = vec![];
    for (_, record) in records {
        let (wallet, paid) = (record.wallet.to_string(), Selda(record.paid));
        let mut missed = Selda(paid.0.saturating_sub(selda(totals.get(&wallet).copied().unwrap_or(0)).0));
        if missed == Selda::ZERO {
            continue;
        }
        let (player, key) = (players::of_wallet(&mut **tx, &record.wallet).await?, ledger::fresh_key());
        missed.0 -= review::release_paid(tx, player, missed).await?.0;
        if missed == Selda::ZERO {
            continue;
        }
        let from_balance = ledger::holding(&mut **tx, Book::Balance(player)).await?.min(missed);
        let from_hold = review::shrink(tx, player, Selda(missed.0 - from_balance.0)).await?;
        let written_off = Selda(missed.0 - from_balance.0 - from_hold.0);
        for (kind, from, amount) in [
            ("recovery", Book::Balance(player), from_balance),
            ("hold_recovery", Book::Held(player), from_hold),
            ("write_off", Book::Losses, written_off),
        ] {
            Entry { kind, key: key.clone(), from, to: Book::Claimed(player), amount, note: "" }.post(tx).await?;
        }
        let sql = "insert into claims (player_id, key, amount, fee, rent_paid, total, status) values ($1, $2, $3, 0, 0, $4, 'confirmed')";
        sqlx::query(sql).bind(player).bind(key).bind(units(missed)?).bind(units(paid)?).execute(&mut **tx).await?;
        raised.push(Raised { wallet, paid, from_balance, written_off });
    }
    raised.sort_by(|a, b| (b.written_off, &a.wallet).cmp(&(a.written_off, &b.wallet)));
    Ok(raised)
}
