//! One attempt at delivering what a wallet has claimed. Vouchers are cumulative, so an attempt can be cut off or repeated.

use std::time::Duration;

use anchor_lang::Space;
use anchor_spl::token::TokenAccount;
use anyhow::Result;
use selda_client::{ClaimRecord, Error, Pubkey, Signer, decode, decode_tokens};
use selda_protocol::{Selda, Sol};
use uuid::Uuid;

use super::claims;
use crate::{
    Relay,
    chain::Trusted,
    db,
    ledger::{self, Book, Entry, selda, units},
};

/// The payer's signature and the voucher's.
const TRANSACTION_FEE: u64 = 10_000;
/// A claim beyond the allowance is paid in parts of at least this share of it, so that fees stay small.
const SMALLEST_PART: u64 = 10;
const SOON: Duration = Duration::from_secs(2);
const LATER: Duration = Duration::from_secs(30);

pub struct Survey {
    paid: u64,
    /// For the accounts that a claim would create.
    pub rent: Sol,
    relay_lamports: u64,
}

pub async fn survey(relay: &Relay, chain: &Trusted, wallet: &Pubkey) -> Result<Survey> {
    let (rpc, at) = (&relay.chain.rpc, &chain.deployment.addresses);
    let found =
        rpc.accounts(&[at.claim_record(wallet), chain.deployment.purse(wallet), relay.config.signer.pubkey()]).await?;
    let record = found[0].as_ref().map(|account| decode::<ClaimRecord>(&at.program, account)).transpose()?.flatten();
    let mut rent = 0;
    if record.is_none() {
        rent += rpc.rent(1 + ClaimRecord::INIT_SPACE).await?;
    }
    if found[1].as_ref().and_then(decode_tokens).is_none() {
        rent += rpc.rent(TokenAccount::LEN).await?;
    }
    let relay_lamports = found[2].as_ref().map_or(0, |account| account.lamports);
    Ok(Survey { paid: record.map_or(0, |record| record.paid), rent: Sol(rent), relay_lamports })
}

enum Outcome {
    /// It has landed, and the follower will confirm it.
    Sent,
    Waits(String, Duration),
    /// The player must send it.
    HandedOver(&'static str),
}

pub async fn attempt(relay: &Relay, player: Uuid, wallet: Pubkey, total: i64) -> Result<()> {
    let outcome = send(relay, player, wallet, selda(total)).await.unwrap_or_else(|error| match error.downcast_ref() {
        Some(Error::Refused(refusal)) => Outcome::Waits(format!("{refusal}."), LATER),
        Some(_) => Outcome::Waits("Solana cannot be reached just now.".into(), SOON),
        None => Outcome::Waits(crate::refusal(error).message, SOON),
    });
    let (status, reason, wait) = match outcome {
        Outcome::Sent => ("pending", None, SOON),
        Outcome::Waits(reason, wait) => ("pending", Some(reason), wait),
        Outcome::HandedOver(reason) => ("voucher", Some(reason.into()), Duration::ZERO),
    };

    let session = relay.sessions.get(player);
    let _turn = match &session {
        Some(session) => Some(session.turn.lock().await),
        None => None,
    };
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let handed_over = status == "voucher";
    let refund = if handed_over { claims::rent_paid(&mut *tx, player).await? } else { Selda::ZERO };
    let (from, to) = (Book::Sinks, Book::Balance(player));
    Entry { kind: "rent_refund", key: ledger::fresh_key(), from, to, amount: refund, note: "" }.post(&mut tx).await?;
    let sql = "with changed as (
                   update claims c set status = $3, reason = $4, next_attempt = now() + $5, rent_paid = case when $6 then 0 else c.rent_paid end
                   from claims old where (old.player_id, old.key) = (c.player_id, c.key)
                       and c.player_id = $1 and c.status = 'pending' and (c.total <= $2 or $6)
                   returning c.*, old.reason as old_reason
               )
               select * from changed where $6 or (reason is not null and reason is distinct from old_reason) order by total";
    let query = sqlx::query_as(sql).bind(player).bind(total).bind(status).bind(reason).bind(wait).bind(handed_over);
    let news = query.fetch_all(&mut *tx).await?;
    tx.commit().await?;
    claims::report(relay, news).await;
    if refund > Selda::ZERO {
        ledger::show(relay, player).await;
    }
    Ok(())
}

async fn send(relay: &Relay, player: Uuid, wallet: Pubkey, total: Selda) -> Result<Outcome> {
    let (chain, signer, economy) = (relay.chain.signing()?, &relay.config.signer, &relay.config.economy);
    let (found, config) = (survey(relay, &chain, &wallet).await?, &chain.snapshot.config);
    let owed = total.0.saturating_sub(found.paid);
    if owed == 0 {
        return Ok(Outcome::Sent);
    }
    if config.paused {
        return Ok(Outcome::Waits("Payouts are paused. Yours is safe, and follows when they resume.".into(), SOON));
    }
    if config.payout_available(chain.now()) < owed.min(config.settings.payout_limit / SMALLEST_PART) {
        return Ok(Outcome::Waits(
            "The payout allowance is refilling. Yours arrives in parts as it does.".into(),
            SOON,
        ));
    }
    let cost = Sol(found.rent.0 + TRANSACTION_FEE);
    if found.relay_lamports < cost.0 + relay.chain.rpc.rent(0).await? {
        return Ok(Outcome::HandedOver("The relay has no SOL left for fees, so send this one yourself."));
    }
    let prepared =
        relay.chain.rpc.prepare(&claims::voucher(relay, &chain, wallet, total, &signer.pubkey()), signer, &[]).await?;
    if !charge_rent(relay, player, total, economy.cost_of(found.rent)).await? {
        return Ok(Outcome::HandedOver(
            "Your balance does not cover the rent of your token account, so send this one yourself.",
        ));
    }
    if !super::sponsor(&relay.db, "delivery", cost, economy.delivery_per_day).await? {
        return Ok(Outcome::HandedOver("The relay has spent today's budget for fees, so send this one yourself."));
    }
    relay.chain.rpc.deliver(&prepared).await?;
    relay.chain.poke.notify_one();
    Ok(Outcome::Sent)
}

/// Takes from the balance any rent that the claim was not charged, as when the account was closed since. False if it cannot.
async fn charge_rent(relay: &Relay, player: Uuid, total: Selda, rent: Selda) -> Result<bool> {
    if rent == Selda::ZERO {
        return Ok(true);
    }
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let (from, amount) =
        (Book::Balance(player), Selda(rent.0.saturating_sub(claims::rent_paid(&mut *tx, player).await?.0)));
    if ledger::holding(&mut *tx, from).await? < amount {
        return Ok(false);
    }
    let sql = "update claims set rent_paid = rent_paid + $3 where player_id = $1 and total = $2 and status = 'pending'";
    let still_pending =
        sqlx::query(sql).bind(player).bind(units(total)?).bind(units(amount)?).execute(&mut *tx).await?.rows_affected()
            == 1;
    if still_pending
        && (Entry { kind: "rent", key: ledger::fresh_key(), from, to: Book::Sinks, amount, note: "" })
            .post(&mut tx)
            .await?
    {
        tx.commit().await?;
        ledger::show(relay, player).await;
    }
    Ok(true)
}
