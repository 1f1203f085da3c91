//! Claims: one transaction debits the ledger and raises the wallet's lifetime total. Only the chain's event confirms one.

use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use selda_client::{ClaimVoucher, Instruction, Pubkey, Signature, compute_budget, events::Claimed, unsigned_base64};
use selda_protocol::{Claim, ClaimTerms, Code, Delivery, Notice, PayoutStatus, Selda};
use uuid::Uuid;

use super::{delivery, flight, sol};
use crate::{
    Relay,
    chain::Trusted,
    db::{self, Tx},
    ledger::{self, Book, Entry, emission, selda, units},
    review::{self, checks},
    session::Session,
};

const RECENT: i64 = 20;
/// A compute limit that covers a claim which creates both of its accounts.
pub(super) const CLAIM_UNITS: u32 = 120_000;

/// A claim as its player made it.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub player: Uuid,
    pub key: &'a str,
    pub amount: Selda,
    pub fee: Selda,
    pub by_player: bool,
}

#[derive(sqlx::FromRow)]
pub(super) struct Row {
    player_id: Uuid,
    key: String,
    amount: i64,
    fee: i64,
    total: i64,
    status: String,
    reason: Option<String>,
    signature: Option<String>,
}

impl Row {
    fn claim(self) -> Claim {
        let status = match &*self.status {
            "confirmed" => PayoutStatus::Confirmed,
            "voucher" => PayoutStatus::Voucher,
            "held" => PayoutStatus::Held,
            "forfeited" => PayoutStatus::Forfeited,
            _ => PayoutStatus::Pending,
        };
        let Self { key, signature, reason, .. } = self;
        let reason = reason.map(|reason| match status {
            PayoutStatus::Held => format!("Held for review: {reason}. It goes on once the operator has released it."),
            PayoutStatus::Forfeited => format!("The operator has refused this claim: {reason}."),
            _ => reason,
        });
        Claim { key, status, amount: selda(self.amount), fee: selda(self.fee), signature, transaction: None, reason }
    }
}

/// The signature and the claim for a wallet's total, for `payer` to send.
pub(super) fn voucher(
    relay: &Relay,
    chain: &Trusted,
    wallet: Pubkey,
    total: Selda,
    payer: &Pubkey,
) -> Vec<Instruction> {
    let expires_at = chain.now() + i64::from(relay.config.economy.voucher_lifetime);
    let voucher = ClaimVoucher { wallet, total: total.0, expires_at };
    let budget = compute_budget(CLAIM_UNITS, relay.config.economy.priority_fee.into());
    [budget, voucher.instructions(&chain.deployment, &relay.config.signer, payer)].concat()
}

/// Tells claims' players how they stand, with a fresh transaction for each that they must send themselves.
pub(super) async fn report(relay: &Relay, rows: Vec<Row>) {
    for row in rows {
        let Some(session) = relay.sessions.get(row.player_id) else { continue };
        let (total, mut claim) = (selda(row.total), row.claim());
        if let (PayoutStatus::Voucher, Some(wallet)) = (claim.status, session.player.wallet) {
            let transaction = async {
                let instructions = voucher(relay, &relay.chain.signing()?, wallet, total, &wallet);
                anyhow::Ok(unsigned_base64(&instructions, &wallet, &relay.chain.rpc.blockhash().await?.0)?)
            };
            match relay.chain.promptly(transaction).await {
                Ok(transaction) => claim.transaction = Some(transaction),
                Err(error) => claim.reason = Some(crate::refusal(error).message),
            }
        }
        match session.home() {
            None => session.send(&Notice::Claim(claim)),
            // The turn that keeps a claim's reports in order is on the player's own node.
            Some(_) => relay.sessions.tell_in_turn(relay, session.player.id, vec![Notice::Claim(claim)]),
        }
    }
}

/// What the wallet has been charged for rent that is still to be advanced.
pub(super) async fn rent_paid(db: impl sqlx::PgExecutor<'_>, player: Uuid) -> Result<Selda> {
    let sql = "select coalesce(sum(rent_paid), 0)::int8 from claims where player_id = $1 and status = 'pending'";
    Ok(selda(sqlx::query_scalar(sql).bind(player).fetch_one(db).await?))
}

/// The rent that a claim made now would be charged. While the chain cannot say, the courier settles it later.
async fn fee(relay: &Relay, player: Uuid, wallet: &Pubkey) -> Result<Selda> {
    let (economy, Ok(chain)) = (&relay.config.economy, relay.chain.signing()) else { return Ok(Selda::ZERO) };
    if economy.sol_price == Selda::ZERO {
        return Ok(Selda::ZERO);
    }
    let found = relay.chain.promptly(delivery::survey(relay, &chain, wallet)).await;
    let rent = found.map_or(Selda::ZERO, |found| economy.cost_of(found.rent));
    let sql = "select coalesce(sum(rent), 0)::int8 from deliveries where player_id = $1";
    let on_its_way = selda(sqlx::query_scalar(sql).bind(player).fetch_one(&relay.db).await?);
    Ok(Selda(rent.0.saturating_sub(rent_paid(&relay.db, player).await?.0 + on_its_way.0)))
}

pub async fn claim(
    relay: &Relay,
    session: &Session,
    key: &str,
    amount: Selda,
    delivery: Option<Delivery>,
) -> Result<()> {
    let (player, wallet) = (session.player.id, session.wallet("claim")?);
    super::check_key(key)?;
    let by_player = delivery == Some(Delivery::Player);
    let fee = if by_player { Selda::ZERO } else { fee(relay, player, &wallet).await? };

    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    if delivery == Some(Delivery::Relay) {
        // Asking for the relay again hands it a claim that the player was to send.
        let sql = "update claims set status = 'pending' where player_id = $1 and key = $2 and status = 'voucher'";
        sqlx::query(sql).bind(player).bind(key).execute(&mut *tx).await?;
    }
    let mut rows = named(&mut tx, player, &[key]).await?;
    if rows.is_empty() {
        let spare_key = ledger::fresh_key();
        debit(relay, &mut tx, Wanted { player, key, amount, fee, by_player }, &spare_key).await?;
        rows = named(&mut tx, player, &[key, &spare_key]).await?;
    }
    tx.commit().await?;
    report(relay, rows).await;
    relay.courier.notify_one();
    ledger::show(relay, player).await;
    Ok(())
}

async fn named(tx: &mut Tx, player: Uuid, keys: &[&str]) -> Result<Vec<Row>> {
    let sql = "select * from claims_and_holds where player_id = $1 and key = any($2) order by created_at";
    Ok(sqlx::query_as(sql).bind(player).bind(keys).fetch_all(&mut **tx).await?)
}

/// If the claim is held, the part that is the wallet's own money goes on without it, under `spare_key`.
async fn debit(relay: &Relay, tx: &mut Tx, claim: Wanted<'_>, spare_key: &str) -> Result<()> {
    let (Wanted { player, amount, fee, .. }, economy) = (claim, &relay.config.economy);
    relay.chain.not_halted()?;
    if amount < economy.minimum_claim || amount == Selda::ZERO {
        bail!(Code::BadAmount.because(format!("The least that can be claimed is {} SELDA.", economy.minimum_claim)));
    }
    if amount <= fee {
        bail!(
            Code::BadAmount.because(format!("Claim more than the {fee} SELDA that opening your token account costs."))
        );
    }
    let from = Book::Balance(player);
    ledger::require_funds(tx, from, amount).await?;
    let sql = "select count(*) from claims_and_holds where player_id = $1 and created_at > now() - interval '1 hour'";
    if sqlx::query_scalar::<_, i64>(sql).bind(player).fetch_one(&mut **tx).await? >= economy.claims_per_hour.into() {
        bail!(Code::RateLimited.because(format!("A wallet may claim {} times an hour.", economy.claims_per_hour)));
    }
    let Some(suspicion) = checks::screen(tx, &economy.review, player, amount).await? else {
        return book(tx, claim, from, None).await;
    };
    // Own money that is too little to be a claim stays in the balance.
    let (own, rest) = (suspicion.own, Selda(amount.0 - suspicion.own.0));
    let own_goes = own >= economy.minimum_claim && own > fee;
    let fee = if own_goes || rest <= fee { Selda::ZERO } else { fee };
    review::hold(tx, Wanted { amount: rest, fee, ..claim }, suspicion).await?;
    if own_goes {
        book(tx, Wanted { key: spare_key, amount: own, ..claim }, from, None).await?;
    }
    Ok(())
}

/// Raises the wallet's total. `made` is when the player asked, if that was not just now.
pub async fn book(tx: &mut Tx, claim: Wanted<'_>, from: Book, made: Option<DateTime<Utc>>) -> Result<()> {
    let Wanted { player, key, amount, fee, by_player } = claim;
    let (entry_key, to) = (format!("{player}:{key}"), Book::Claimed(player));
    Entry { kind: "claim", key: entry_key.clone(), from, to, amount: Selda(amount.0 - fee.0), note: "" }
        .post(tx)
        .await?;
    Entry { kind: "rent", key: entry_key, from, to: Book::Sinks, amount: fee, note: "" }.post(tx).await?;
    let total = ledger::holding(&mut **tx, to).await?;
    let sql = "insert into claims (player_id, key, amount, fee, rent_paid, total, status, created_at)
               values ($1, $2, $3, $4, $4, $5, $6, coalesce($7, clock_timestamp()))";
    let query = sqlx::query(sql).bind(player).bind(key).bind(units(amount)?).bind(units(fee)?).bind(units(total)?);
    query.bind(if by_player { "voucher" } else { "pending" }).bind(made).execute(&mut **tx).await?;
    Ok(())
}

/// Tells players how reviews have ended. Of a claim that the courier takes on, they hear from its delivery.
pub(super) async fn report_decisions(relay: &Relay) -> Result<()> {
    let sql = "with told as (update holds set is_news = false where is_news returning player_id, key)
               select c.* from told, lateral (
                   select * from claims_and_holds where (player_id, key) = (told.player_id, told.key) limit 1
               ) c where status in ('forfeited', 'voucher')";
    report(relay, sqlx::query_as(sql).fetch_all(&relay.db).await?).await;
    Ok(())
}

/// The chain has paid a wallet up to a total, which settles every claim within it.
pub async fn confirm(relay: &Relay, paid: &Claimed, signature: &Signature) -> Result<()> {
    flight::landed(&relay.db, &paid.wallet, signature).await?;
    let sql = "with settled as (
                   update claims set status = 'confirmed', signature = $3, reason = null from players p
                   where p.id = player_id and p.wallet_address = $1 and total <= $2::numeric and status <> 'confirmed' returning claims.*
               )
               select * from settled order by total";
    let query =
        sqlx::query_as(sql).bind(paid.wallet.to_string()).bind(paid.paid_total.to_string()).bind(signature.to_string());
    let rows: Vec<Row> = query.fetch_all(&relay.db).await?;
    if let Some(player) = rows.first().map(|row| row.player_id) {
        relay.sessions.tell_in_turn(relay, player, rows.into_iter().map(|row| Notice::Claim(row.claim())).collect());
    }
    Ok(())
}

/// A transaction that confirmed claims has dropped off the chain, so they are owed again.
pub async fn reopen(relay: &Relay, signature: &Signature) -> Result<()> {
    let sql = "update claims set status = 'pending', signature = null where signature = $1";
    sqlx::query(sql).bind(signature.to_string()).execute(&relay.db).await?;
    Ok(())
}

pub async fn terms(relay: &Relay, session: &Session) -> Result<()> {
    let (player, economy) = (session.player, &relay.config.economy);
    let before = ledger::balance(&relay.db, player).await?;
    if emission::release_waiting(relay, player, before.clone()).await? != before {
        ledger::show(relay, player.id).await;
    }
    let sql = "select * from claims_and_holds where player_id = $1 order by created_at desc limit $2";
    let rows: Vec<Row> = sqlx::query_as(sql).bind(player.id).bind(RECENT).fetch_all(&relay.db).await?;
    session.send(&Notice::ClaimTerms(ClaimTerms {
        minimum: economy.minimum_claim,
        fee: match player.wallet {
            Some(wallet) => fee(relay, player.id, &wallet).await?,
            None => Selda::ZERO,
        },
        budget_left: emission::left_today(&relay.db, relay, player.id).await?,
        sol_price: economy.sol_price,
        sol_left: sol::left_today(&relay.db, relay, player.id).await?,
        claims: rows.into_iter().map(Row::claim).collect(),
    }));
    Ok(())
}
