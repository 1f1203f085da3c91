//! The one transaction that may be on its way to a wallet. It is saved, its rent charged and its cost counted, all at once.
//!
//! Each change moves the wallet's round on, and is made only by a courier that knows the present one.

use anyhow::Result;
use selda_client::{Error, Prepared, Pubkey, Signature};
use selda_protocol::{Selda, Sol};
use sqlx::PgPool;
use uuid::Uuid;

use super::{claims, delivery::Outcome};
use crate::{
    Relay, db,
    ledger::{self, Book, Entry, selda, units},
};

const BUDGET: &str = "delivery";

/// The wallet's round, and its transaction if one is in flight. Call before looking at the chain.
pub async fn read(db: &PgPool, player: Uuid) -> Result<(i64, Option<Prepared>)> {
    let sql = "select round, transaction, last_valid_height from deliveries where player_id = $1";
    let row: Option<(i64, Option<Vec<u8>>, Option<i64>)> = sqlx::query_as(sql).bind(player).fetch_optional(db).await?;
    let (round, transaction, height) = row.unwrap_or_default();
    Ok((round, super::saved(transaction.as_deref(), height)?))
}

pub struct Flight {
    pub player: Uuid,
    pub round: i64,
    pub total: Selda,
    pub rent: Sol,
    /// Rent and fee.
    pub cost: Sol,
    pub prepared: Prepared,
}

impl Flight {
    pub(super) async fn make(self, relay: &Relay) -> Result<Outcome> {
        let (Self { player, round, .. }, economy) = (&self, &relay.config.economy);
        let (player, rent) = (*player, economy.cost_of(self.rent));
        let mut tx = db::begin_for(&relay.db, &[player]).await?;
        let sql = "insert into deliveries select $1, $2 + 1, $3, $4, $5, $6
                   where exists (select from claims where player_id = $1 and total = $7 and status = 'pending')
                   on conflict (player_id) do update set (round, transaction, last_valid_height, rent, rent_lamports, day) =
                       ($2 + 1, $3, $4, $5, $6, excluded.day) where deliveries.round = $2";
        let query = sqlx::query(sql).bind(player).bind(round).bind(bincode::serialize(&self.prepared.transaction)?);
        let query = query.bind(i64::try_from(self.prepared.last_valid_height)?).bind(units(rent)?);
        let query = query.bind(i64::try_from(self.rent.0)?).bind(units(self.total)?);
        if query.execute(&mut *tx).await?.rows_affected() == 0 {
            return Ok(Outcome::Sent);
        }

        // The claims were charged too little if the account has been closed since, and too much if it has been opened.
        let (paid, balance) = (claims::rent_paid(&mut *tx, player).await?, Book::Balance(player));
        let (kind, from, to) =
            if rent > paid { ("rent", balance, Book::Sinks) } else { ("rent_refund", Book::Sinks, balance) };
        let amount = Selda(rent.0.abs_diff(paid.0));
        if rent > paid && ledger::holding(&mut *tx, balance).await? < amount {
            let reason = "Your balance does not cover the rent of your token account, so send this one yourself.";
            return Ok(Outcome::HandedOver(reason));
        }
        let is_changed = Entry { kind, key: ledger::fresh_key(), from, to, amount, note: "" }.post(&mut tx).await?;
        let sql = "update claims set rent_paid = 0 where player_id = $1 and status = 'pending' and rent_paid > 0";
        sqlx::query(sql).bind(player).execute(&mut *tx).await?;
        if !super::sponsor(&mut *tx, BUDGET, self.cost, economy.delivery_per_day).await? {
            return Ok(Outcome::HandedOver("The relay has spent today's budget for fees, so send this one yourself."));
        }
        tx.commit().await?;
        if is_changed {
            ledger::show(relay, player).await;
        }
        land(relay, player, round + 1, &self.prepared).await
    }
}

/// Sees a saved transaction to its end. If it came to nothing, its rent goes back to the balance and to the budget.
pub(super) async fn land(relay: &Relay, player: Uuid, round: i64, saved: &Prepared) -> Result<Outcome> {
    let failure = match relay.chain.rpc.deliver(saved).await {
        Ok(_) => None,
        Err(failure @ (Error::Expired | Error::Refused(_))) => Some(failure),
        Err(undecided) => return Err(undecided.into()),
    };
    relay.chain.poke.notify_one();
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let sql = "with open as (select * from deliveries where player_id = $1 and round = $2 for update),
               closed as (update deliveries d set round = $2 + 1, transaction = null, rent = 0 from open where d.player_id = $1),
               uncounted as (
                   update sponsor_days s set lamports = lamports - rent_lamports from open where $3 and (s.day, purpose) = (open.day, $4)
               )
               select rent from open where $3";
    let query = sqlx::query_scalar(sql).bind(player).bind(round).bind(failure.is_some()).bind(BUDGET);
    let (amount, to) = (selda(query.fetch_optional(&mut *tx).await?.unwrap_or(0)), Book::Balance(player));
    let refund = Entry { kind: "rent_refund", key: ledger::fresh_key(), from: Book::Sinks, to, amount, note: "" };
    let is_changed = refund.post(&mut tx).await?;
    tx.commit().await?;
    if is_changed {
        ledger::show(relay, player).await;
    }
    failure.map_or(Ok(Outcome::Sent), |failure| Err(failure.into()))
}

/// The follower has seen this transaction pay the wallet. A courier that was killed would otherwise leave it in flight.
pub async fn landed(db: &PgPool, wallet: &Pubkey, signature: &Signature) -> Result<()> {
    // A transaction starts with the count of its signatures.
    let sql = "update deliveries set round = round + 1, transaction = null, rent = 0 from players p
               where p.id = player_id and wallet_address = $1 and substring(transaction from 2 for 64) = $2";
    sqlx::query(sql).bind(wallet.to_string()).bind(&signature.as_array()[..]).execute(db).await?;
    Ok(())
}
