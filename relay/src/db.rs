//! The connection to Postgres, and the one locking rule that every writer follows.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use sqlx::{PgConnection, PgPool, Postgres, postgres::PgPoolOptions};
use uuid::Uuid;

use crate::characters::scribe::Writer;

pub type Tx = sqlx::Transaction<'static, Postgres>;

/// Connects, and brings the schema up to date.
pub async fn open(url: &str) -> Result<PgPool> {
    connect(PgPoolOptions::new(), url).await
}

/// The same, with connections that keep [`without_relays`] out, and wait while it is in.
pub(crate) async fn open_for_relay(url: &str) -> Result<PgPool> {
    let options = PgPoolOptions::new().after_connect(|connection, _| {
        // The timeout frees the rows that a stalled node has locked.
        let share = sqlx::query(
            "select set_config('idle_in_transaction_session_timeout', '10s', false),
                 pg_advisory_lock_shared(hashtext('selda relays'))",
        );
        Box::pin(async move { share.execute(connection).await.map(drop) })
    });
    connect(options, url).await
}

/// A connection for as long as which no relay has the database.
pub(crate) async fn without_relays(db: &PgPool) -> Result<PgConnection> {
    let mut connection = db.acquire().await?.detach();
    // The connections of a relay that has just stopped take a moment to go.
    let sql = "set lock_timeout = '3s'; select pg_advisory_lock(hashtext('selda relays')); reset lock_timeout";
    match sqlx::raw_sql(sql).execute(&mut connection).await {
        Err(sqlx::Error::Database(_)) => bail!("a relay or another recovery is using the database; stop it first"),
        taken => Ok(taken.map(|_| connection)?),
    }
}

async fn connect(options: PgPoolOptions, url: &str) -> Result<PgPool> {
    let options = options.max_connections(16).acquire_timeout(Duration::from_secs(10));
    let db = options.connect(url).await.context("cannot connect to Postgres")?;
    sqlx::migrate!("../migrations").run(&db).await.context("cannot migrate the database")?;
    Ok(db)
}

/// Begins a transaction that may change what these players have.
///
/// Their rows are locked first, in order. So whatever it reads of theirs stays true, and writers cannot deadlock.
pub async fn begin_for(db: &PgPool, players: &[Uuid]) -> Result<Tx> {
    Ok(begin_with_writers(db, players).await?.0)
}

/// The same, and says in which term each of them is.
pub(crate) async fn begin_with_writers(db: &PgPool, players: &[Uuid]) -> Result<(Tx, Vec<Writer>)> {
    let mut tx = db.begin().await?;
    let sql = "select id as player, writer_term as term from players where id = any($1) order by id for no key update";
    let writers = sqlx::query_as(sql).bind(players).fetch_all(&mut *tx).await?;
    Ok((tx, writers))
}
