//! One attempt at delivering what a wallet has claimed. It can be cut off or repeated, or run beside another.

use std::time::Duration;

use anchor_lang::Space;
use anchor_spl::token::TokenAccount;
use anyhow::Result;
use selda_client::{ClaimRecord, Error, Pubkey, Signer, decode, decode_tokens};
use selda_protocol::{Selda, Sol};
use uuid::Uuid;

use super::{
    claims::{self, CLAIM_UNITS},
    flight::{self, Flight},
};
use crate::{
    Relay,
    chain::Trusted,
    db,
    ledger::{self, Book, Entry, selda},
};

/// A claim beyond the allowance is paid in parts of at least this share of it, so that fees stay small.
const SMALLEST_PART: u64 = 10;
const SOON: Duration = Duration::from_secs(2);
const LATER: Duration = Duration::from_secs(30);

pub struct Survey {
    paid: u64,
    /// For the accounts that a claim would create.
    pub rent: Sol,
    has_purse: bool,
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
    let has_purse = found[1].as_ref().and_then(decode_tokens).is_some();
    if !has_purse {
        rent += rpc.rent(TokenAccount::LEN).await?;
    }
    let relay_lamports = found[2].as_ref().map_or(0, |account| account.lamports);
    Ok(Survey { paid: record.map_or(0, |record| record.paid), rent: Sol(rent), has_purse, relay_lamports })
}

pub(super) enum Outcome {
    /// It has landed, or another courier has it in hand. The follower will confirm it.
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
    let (chain, signer) = (relay.chain.signing()?, &relay.config.signer);
    let (round, saved) = flight::read(&relay.db, player).await?;
    if let Some(saved) = saved {
        return flight::land(relay, player, round, &saved).await;
    }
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
    let cost = Sol(found.rent.0 + super::voucher_fee(relay, CLAIM_UNITS));
    if found.relay_lamports < cost.0 + relay.chain.rpc.rent(0).await? {
        return Ok(Outcome::HandedOver("The relay has no SOL left for fees, so send this one yourself."));
    }
    let mut instructions = claims::voucher(relay, &chain, wallet, total, &signer.pubkey());
    if found.has_purse {
        // With a payer who has not signed, this fails unless the account is there. So closing it meanwhile gets no rent.
        let mut still_open = chain.deployment.purse_open(&wallet, &wallet);
        still_open.accounts[0].is_signer = false;
        instructions.insert(0, still_open);
    }
    let prepared = relay.chain.rpc.prepare(&instructions, signer, &[]).await?;
    Flight { player, round, total, rent: found.rent, cost, prepared }.make(relay).await
}
