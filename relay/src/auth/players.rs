//! Players' rows: wallets, guests, their tokens, and a wallet's adoption of a guest.

use anyhow::{Result, bail};
use rand::distr::{Alphanumeric, SampleString};
use selda_client::Pubkey;
use selda_protocol::{Code, Refusal};
use selda_world::Content;
use sha2::{Digest, Sha256};
use sqlx::{PgExecutor, PgPool};
use uuid::Uuid;

use crate::{
    db,
    ledger::{self, Book, Entry},
    review::traces,
    social,
};

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub id: Uuid,
    /// `None` for a guest.
    pub wallet: Option<Pubkey>,
}

pub fn parse_wallet(typed: &str) -> Result<Pubkey, Refusal> {
    typed.trim().parse().map_err(|_| Code::BadWallet.because("A wallet is a Solana address: 32 bytes in base58."))
}

pub fn new_token() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 43)
}

pub fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token.trim()).to_vec()
}

/// A wallet's player, created if this is the first that is heard of it.
pub async fn of_wallet(db: impl PgExecutor<'_>, wallet: &Pubkey) -> Result<Uuid> {
    let sql = "insert into players (id, wallet_address) values (gen_random_uuid(), $1)
               on conflict (wallet_address) do update set last_seen_at = players.last_seen_at returning id";
    Ok(sqlx::query_scalar(sql).bind(wallet.to_string()).fetch_one(db).await?)
}

pub async fn new_guest(db: &PgPool) -> Result<(Uuid, String)> {
    let (id, token) = (Uuid::new_v4(), new_token());
    sqlx::query("insert into players (id, guest_token) values ($1, $2)")
        .bind(id)
        .bind(hash(&token))
        .execute(db)
        .await?;
    Ok((id, token))
}

pub async fn guest(db: &PgPool, token: &str) -> Result<Option<Uuid>> {
    let sql = "select id from players where guest_token = $1
               union all
               select id from carried_guests join players on id = player_id where token = $1 and adopted_by is null";
    Ok(sqlx::query_scalar(sql).bind(hash(token)).fetch_optional(db).await?)
}

/// Replaces any earlier token. `None` if the player is a guest who has been adopted.
pub async fn issue_resume_token(db: &PgPool, player: Uuid) -> Result<Option<String>> {
    let token = new_token();
    let sql = "update players set resume_token = $2, resume_until = now() + '12 hours', last_seen_at = now()
               where id = $1 and adopted_by is null";
    let issued = sqlx::query(sql).bind(player).bind(hash(&token)).execute(db).await?.rows_affected() == 1;
    Ok(issued.then_some(token))
}

pub async fn revoke_resume_token(db: &PgPool, player: Uuid) -> Result<()> {
    sqlx::query("update players set resume_token = null where id = $1").bind(player).execute(db).await?;
    Ok(())
}

pub async fn resumed(db: &PgPool, token: &str) -> Result<Option<Player>> {
    let sql = "update players set last_seen_at = now() where resume_token = $1 and resume_until > now() returning id, wallet_address";
    let row: Option<(Uuid, Option<String>)> = sqlx::query_as(sql).bind(hash(token)).fetch_optional(db).await?;
    row.map(|(id, wallet)| Ok(Player { id, wallet: wallet.map(|wallet| wallet.parse()).transpose()? })).transpose()
}

/// More than a player can create, so that a full wallet can still take in a guest.
const ADOPTED_CHARACTERS: i64 = 24;

/// Moves a guest's characters and earnings to a wallet's player. Their gear becomes bound.
///
/// Returns the players who had blocked the guest, and now block the wallet.
pub async fn adopt(db: &PgPool, content: &Content, guest: Uuid, adopter: Uuid) -> Result<Vec<Uuid>> {
    let mut tx = db::begin_for(db, &[guest, adopter]).await?;
    crate::admin::sanctions::adopt(&mut tx, guest, adopter).await?;
    let count = sqlx::query_scalar("select count(*) from characters where player_id in ($1, $2)");
    if count.bind(guest).bind(adopter).fetch_one(&mut *tx).await.map(|count: i64| count > ADOPTED_CHARACTERS)? {
        let limit = format!("With this guest's, the wallet would have more than {ADOPTED_CHARACTERS} characters.");
        bail!(Code::LimitReached.because(limit + " Sign in from a browser without a guest."));
    }
    let goods = traces::carried(&mut tx, content, guest).await?;
    let sql = "with retired as (
                   update players set adopted_by = $2, guest_token = null, resume_token = null
                   where id = $1 and guest_token is not null returning id
               ), moved as (
                   update characters set player_id = $2, updated_at = now(),
                       land_plots = (select coalesce(max(land_plots), 0) from characters where player_id = $2)
                   where player_id in (select id from retired) returning id
               )
               update gear set bound = true where character_id in (select id from moved)";
    sqlx::query(sql).bind(guest).bind(adopter).execute(&mut *tx).await?;
    crate::vault::records::adopt(&mut tx, guest, adopter).await?;
    crate::quests::record::adopt(&mut tx, guest, adopter).await?;
    let (from, to) = (Book::Waiting(guest), Book::Waiting(adopter));
    let amount = ledger::holding(&mut *tx, from).await?;
    Entry { kind: "adoption", key: guest.to_string(), from, to, amount, note: "" }.post(&mut tx).await?;
    traces::gift(&mut tx, guest, adopter, amount, goods).await?;
    let blockers = social::adopt(&mut tx, guest, adopter).await?;
    tx.commit().await?;
    Ok(blockers)
}
