//! Sets what the ledger owes against the treasury. The audit and the public page both reckon it here.

use anyhow::Result;
use selda_client::Snapshot;
use selda_protocol::{Owed, Selda};
use sqlx::PgExecutor;

use super::selda;

/// The players' books, each added up.
pub struct Sums {
    balances: i128,
    held: i128,
    claimed: i128,
    /// The deposits that have been credited.
    pub credited: i128,
    pub waiting: Selda,
}

pub struct Cover {
    pub books: Owed,
    pub owed: Selda,
    pub surplus: Selda,
    pub shortfall: Selda,
}

pub(super) fn shown(units: i128) -> Selda {
    Selda(units.clamp(0, u64::MAX.into()) as u64)
}

impl Sums {
    /// Read these after the snapshot that they are set against. A payout in between is then still counted as owed.
    pub async fn read(db: impl PgExecutor<'_>) -> Result<Self> {
        let sql = "select coalesce(sum(amount) filter (where book = 'balance'), 0)::int8,
                       coalesce(sum(amount) filter (where book = 'held'), 0)::int8,
                       coalesce(sum(amount) filter (where book = 'claimed'), 0)::int8,
                       coalesce(sum(amount) filter (where book = 'waiting'), 0)::int8,
                       (select coalesce(sum(amount), 0)::int8 from ledger where kind = 'deposit')
                   from balances";
        let (balances, held, claimed, waiting, credited): (i64, i64, i64, i64, i64) =
            sqlx::query_as(sql).fetch_one(db).await?;
        let [balances, held, claimed, credited] = [balances, held, claimed, credited].map(i128::from);
        Ok(Self { balances, held, claimed, credited, waiting: selda(waiting) })
    }

    pub fn against(&self, Snapshot { config, treasury, .. }: &Snapshot) -> Cover {
        let unpaid = self.claimed - i128::from(config.totals.paid);
        // Deposits that were credited after the slot are not yet in its treasury, and so count negatively here.
        let uncredited = i128::from(config.totals.deposited) - self.credited;
        let owed = self.balances + self.held + unpaid + uncredited;
        let surplus = i128::from(*treasury) - owed;
        let books = Owed {
            balances: shown(self.balances),
            held: shown(self.held),
            unpaid_vouchers: shown(unpaid),
            uncredited_deposits: shown(uncredited),
        };
        Cover { books, owed: shown(owed), surplus: shown(surplus), shortfall: shown(-surplus) }
    }
}
