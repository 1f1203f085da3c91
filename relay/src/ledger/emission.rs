//! The budgets that bound new SELDA: each player's day, the world's hour, and what the treasury can back.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Result, bail};
use selda_protocol::{Balance, Code, Selda};
use selda_world::economy::Supply;
use sqlx::PgExecutor;
use tokio::{sync::Mutex, time::Instant};
use uuid::Uuid;

use super::{Book, Entry, selda, units};
use crate::{Economy, Relay, auth::players::Player, db, db::Tx};

/// A node leases up to this share of the hour at a time, so that the hour's row is seldom written.
const LEASES_PER_HOUR: u64 = 50;
const ASKS_AGAIN: Duration = Duration::from_secs(2);

/// This node's part of the world's budget.
#[derive(Default)]
pub struct Emission {
    lease: Mutex<Lease>,
    /// Drawn and then not used, to go back into the lease.
    returned: AtomicU64,
}

#[derive(Default)]
struct Lease {
    hour: i64,
    /// All that this node has leased in the hour.
    taken: u64,
    unspent: u64,
    /// What the world had left when this node last asked.
    unleased: u64,
    asked_at: Option<Instant>,
}

/// Part of the lease, which goes back unless it is spent.
pub struct Draw<'a> {
    emission: &'a Emission,
    amount: u64,
}

impl Draw<'_> {
    pub fn spend(mut self) {
        self.amount = 0;
    }
}

impl Drop for Draw<'_> {
    fn drop(&mut self) {
        self.emission.returned.fetch_add(self.amount, Relaxed);
    }
}

fn this_hour() -> i64 {
    chrono::Utc::now().timestamp() / 3600
}

/// What the treasury could still back. Locks the deployment's row, so that two promises cannot count on the same SELDA.
pub async fn headroom(tx: &mut Tx) -> Result<Selda> {
    let backing: Option<i64> =
        sqlx::query_scalar("select backing from deployment for update").fetch_optional(&mut **tx).await?;
    // Leases count in full, spent or not, which errs on the safe side.
    let sql = "select ((select coalesce(sum(amount), 0) from balances where book <> 'waiting')
                   - (select coalesce(sum(amount), 0) from ledger where kind = 'deposit')
                   + (select coalesce(sum(leased), 0) from emission_hours where hour = $1))::int8";
    let promised: i64 = sqlx::query_scalar(sql).bind(this_hour()).fetch_one(&mut **tx).await?;
    Ok(selda(backing.unwrap_or(0).saturating_sub(promised)))
}

impl Emission {
    /// The lease, renewed if the hour has turned or if it holds less than `needed`.
    async fn lease(&self, relay: &Relay, needed: u64) -> Result<tokio::sync::MutexGuard<'_, Lease>> {
        let (mut lease, hour) = (self.lease.lock().await, this_hour());
        lease.unspent += self.returned.swap(0, Relaxed);
        // With nothing left there are no draws to renew it, though the treasury may since have been funded.
        let is_stale = lease.unspent + lease.unleased == 0 && lease.asked_at.is_none_or(|at| at.elapsed() > ASKS_AGAIN);
        if lease.hour == hour && lease.unspent >= needed && !is_stale {
            return Ok(lease);
        }
        let budget = relay.config.economy.world_per_hour.0;
        let mut tx = relay.db.begin().await?;
        let headroom = headroom(&mut tx).await?.0;
        let leased = sqlx::query_scalar("select leased from emission_hours where hour = $1")
            .bind(hour)
            .fetch_optional(&mut *tx)
            .await?;
        let available = budget.saturating_sub(selda(leased.unwrap_or(0)).0).min(headroom);
        let (before, kept) = if lease.hour == hour { (lease.taken, lease.unspent) } else { (0, 0) };
        // A lease is lost with its node. Growing with use, it cannot let a run of restarts use up the hour.
        let taken = if needed == 0 { 0 } else { needed.max(before.min(budget / LEASES_PER_HOUR)).min(available) };
        let sql = "insert into emission_hours values ($1, $2) on conflict (hour) do update set leased = emission_hours.leased + $2";
        sqlx::query(sql).bind(hour).bind(units(Selda(taken))?).execute(&mut *tx).await?;
        tx.commit().await?;
        let asked_at = Some(Instant::now());
        *lease = Lease { hour, taken: before + taken, unspent: kept + taken, unleased: available - taken, asked_at };
        Ok(lease)
    }

    /// What is on offer of the world's hour.
    pub async fn supply(&self, relay: &Relay) -> Result<Supply> {
        let (lease, Economy { world_per_hour, paced_percent, .. }) =
            (self.lease(relay, 0).await?, relay.config.economy);
        let seconds_gone = (chrono::Utc::now().timestamp() - lease.hour * 3600).try_into().unwrap_or(0);
        Ok(Supply::new(Selda(lease.unspent + lease.unleased), world_per_hour, paced_percent, seconds_gone))
    }

    /// Call before beginning a transaction, as this may need a connection of its own.
    pub async fn draw(&self, relay: &Relay, Selda(amount): Selda) -> Result<Option<Draw<'_>>> {
        let mut lease = self.lease(relay, amount).await?;
        let Some(unspent) = lease.unspent.checked_sub(amount) else { return Ok(None) };
        lease.unspent = unspent;
        Ok(Some(Draw { emission: self, amount }))
    }
}

pub async fn left_today(db: impl PgExecutor<'_>, relay: &Relay, player: Uuid) -> Result<Selda> {
    let sql = "select amount from earnings where player_id = $1 and day = (now() at time zone 'utc')::date";
    let earned = sqlx::query_scalar(sql).bind(player).fetch_optional(db).await?.unwrap_or(0);
    Ok(Selda(relay.config.economy.wallet_per_day.0.saturating_sub(selda(earned).0)))
}

/// Counts an amount against the player's day.
pub async fn count_today(tx: &mut Tx, relay: &Relay, player: Uuid, amount: Selda) -> Result<()> {
    let left = left_today(&mut **tx, relay, player).await?;
    if amount > left {
        bail!(
            Code::BudgetSpent
                .because(format!("You can earn {left} SELDA more today. The budget renews at midnight UTC."))
        );
    }
    let sql = "insert into earnings values ($1, (now() at time zone 'utc')::date, $2)
               on conflict (player_id, day) do update set amount = earnings.amount + $2";
    sqlx::query(sql).bind(player).bind(units(amount)?).execute(&mut **tx).await?;
    Ok(())
}

/// Moves as much of what is waiting into the balance as the budgets now allow. Call with the turn held.
pub async fn release_waiting(relay: &Relay, player: Player, before: Balance) -> Result<Balance> {
    if before.waiting == Selda::ZERO {
        return Ok(before);
    }
    let allowed = relay.emission.supply(relay).await?.releasable();
    let amount = before.waiting.min(left_today(&relay.db, relay, player.id).await?).min(allowed);
    let Some(draw) = relay.emission.draw(relay, amount).await? else { return Ok(before) };
    let mut tx = db::begin_for(&relay.db, &[player.id]).await?;
    count_today(&mut tx, relay, player.id, amount).await?;
    let (from, to) = (Book::Waiting(player.id), Book::Balance(player.id));
    Entry { kind: "release", key: super::fresh_key(), from, to, amount, note: "" }.post(&mut tx).await?;
    draw.spend();
    tx.commit().await?;
    super::balance(&relay.db, player).await
}
