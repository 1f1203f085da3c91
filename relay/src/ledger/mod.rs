//! The double-entry ledger. The database keeps it append-only, and keeps each book's sum at or above zero.

pub mod audit;
pub mod emission;
pub mod shop;
pub mod solvency;

use anyhow::{Result, bail};
use selda_protocol::{Balance, Code, Notice, Refusal, Selda};
use sqlx::PgExecutor;
use uuid::Uuid;

use crate::{Relay, auth::players::Player, cluster::Subject, db::Tx};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Book {
    /// What a wallet's player can spend or claim. The treasury stands behind it.
    Balance(Uuid),
    /// What a guest has earned, and prizes. The treasury stands behind none of it until the budgets release it.
    Waiting(Uuid),
    /// A wallet's lifetime total, which its vouchers name. Nothing ever leaves it.
    Claimed(Uuid),
    /// Claims that wait for review. The treasury stands behind them, and no voucher names them.
    Held(Uuid),
    Emission,
    /// What quests and bosses pay. It only ever goes to `Waiting`.
    Prizes,
    Grants,
    Sinks,
    Chain,
    /// What the chain paid out beyond any balance, as a recovery found. The treasury has borne it.
    Losses,
    /// Held claims that an operator has refused.
    Forfeits,
}

impl Book {
    /// What a player earns into and spends from.
    pub fn purse(player: Player) -> Self {
        if player.wallet.is_some() { Self::Balance(player.id) } else { Self::Waiting(player.id) }
    }

    fn parts(self) -> (&'static str, Option<Uuid>) {
        match self {
            Self::Balance(player) => ("balance", Some(player)),
            Self::Waiting(player) => ("waiting", Some(player)),
            Self::Claimed(player) => ("claimed", Some(player)),
            Self::Held(player) => ("held", Some(player)),
            Self::Emission => ("emission", None),
            Self::Prizes => ("prizes", None),
            Self::Grants => ("grants", None),
            Self::Sinks => ("sinks", None),
            Self::Chain => ("chain", None),
            Self::Losses => ("losses", None),
            Self::Forfeits => ("forfeits", None),
        }
    }
}

fn too_large() -> Refusal {
    Code::BadAmount.because("That amount is too large.")
}

/// An amount as the database holds it.
pub fn units(amount: Selda) -> Result<i64, Refusal> {
    i64::try_from(amount.0).map_err(|_| too_large())
}

/// An amount from a column that cannot be negative.
pub fn selda(units: i64) -> Selda {
    Selda(units.max(0).unsigned_abs())
}

pub fn times(price: Selda, quantity: u32) -> Result<Selda, Refusal> {
    price.0.checked_mul(quantity.into()).map(Selda).ok_or_else(too_large)
}

pub struct Entry<'a> {
    pub kind: &'static str,
    /// Unique within its kind: posting it again changes nothing.
    pub key: String,
    pub from: Book,
    pub to: Book,
    pub amount: Selda,
    pub note: &'a str,
}

/// A key for an entry that nothing will retry.
pub fn fresh_key() -> String {
    Uuid::new_v4().to_string()
}

impl Entry<'_> {
    /// False if it was posted before, or is for nothing. The transaction has locked its players.
    pub async fn post(self, tx: &mut Tx) -> Result<bool> {
        if self.amount == Selda::ZERO {
            return Ok(false);
        }
        let ((from_book, from_player), (to_book, to_player)) = (self.from.parts(), self.to.parts());
        let sql = "insert into ledger (key, kind, from_book, from_player, to_book, to_player, amount, note)
                   values ($1 || ':' || $2, $1, $3, $4, $5, $6, $7, $8) on conflict (key) do nothing";
        let query = sqlx::query(sql).bind(self.kind).bind(&self.key).bind(from_book).bind(from_player);
        let query = query.bind(to_book).bind(to_player).bind(units(self.amount)?).bind(self.note);
        Ok(query.execute(&mut **tx).await?.rows_affected() == 1)
    }
}

pub async fn holding(db: impl PgExecutor<'_>, book: Book) -> Result<Selda> {
    let (book, player) = book.parts();
    let query =
        sqlx::query_scalar("select amount from balances where player_id = $1 and book = $2").bind(player).bind(book);
    Ok(selda(query.fetch_optional(db).await?.unwrap_or(0)))
}

pub async fn require_funds(tx: &mut Tx, book: Book, needed: Selda) -> Result<()> {
    let held = holding(&mut **tx, book).await?;
    if held < needed {
        bail!(Code::InsufficientBalance.because(format!("That takes {needed} SELDA, and you have {held}.")));
    }
    Ok(())
}

pub async fn balance(db: impl PgExecutor<'_>, player: Player) -> Result<Balance> {
    let sql = "select coalesce(min(amount) filter (where book = 'balance'), 0), coalesce(min(amount) filter (where book = 'waiting'), 0)
               from balances where player_id = $1";
    let (balance, waiting): (i64, i64) = sqlx::query_as(sql).bind(player.id).fetch_one(db).await?;
    let (balance, waiting) = if player.wallet.is_some() { (balance, waiting) } else { (waiting, 0) };
    Ok(Balance { balance: selda(balance), waiting: selda(waiting) })
}

/// Call after committing a change to a player's books. As with characters, the change stands even if it cannot be shown.
pub async fn show(relay: &Relay, player: Uuid) {
    let Some(session) = relay.sessions.get(player).filter(|it| !it.is_shown_elsewhere(Subject::Balance)) else {
        return;
    };
    let reading = relay.reading();
    match balance(&relay.db, session.player).await {
        Ok(balance) => session.show_unless_stale(player, reading, |wire, _| {
            wire.inspect(|wire| wire.send(&Notice::Balance(balance)));
        }),
        Err(error) => tracing::warn!("cannot show a balance: {error:#}"),
    }
}
