//! The connection to Postgres, and the one locking rule that every writer follows.

use std::time::Duration;

use anyhow::{Context, Result};
use sqlx::{PgPool, Postgres, postgres::PgPoolOptions};
use uuid::Uuid;

pub type Tx = sqlx::Transaction<'static, Postgres>;

/// Connects, and brings the schema up to date.
pub async fn open(url: &str) -> Result<PgPool> {
    let options = PgPoolOptions::new().max_connections(16).acquire_timeout(Duration::from_secs(10));
    let db = options.connect(url).await.context("cannot connect to Postgres")?;
    sqlx::migrate!("../migrations").run(&db).await.context("cannot migrate the database")?;
    Ok(db)
}

/// Begins a transaction that may change what these players have.
///
/// Their rows are locked first, in order. So whatever it reads of theirs stays true, and writers cannot deadlock.
pub async fn begin_for(db: &PgPool, players: &[Uuid]) -> Result<Tx> {
    let mut tx = db.begin().await?;
    sqlx::query("select from players where id = any($1) order by id for no key update")
        .bind(players)
        .execute(&mut *tx)
        .await?;
    Ok(tx)
}
