//! Opening seasons, and ending them: by the clock or by an operator, and in either case paying once.

use std::{fmt, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use selda_protocol::{Code, Selda};
use selda_world::{
    Content,
    vault::season::{KEEPSAKE, Rating, prizes},
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};
use uuid::Uuid;

use super::{VaultTerms, count};
use crate::{
    Relay,
    admin::{self, Warrant},
    characters::inventory::{self, Gift},
    db,
    ledger::{self, Book, Entry, emission},
    market::feed::{self, Change},
};

/// The longest that a season stays unpaid after an ending that was cut short.
const LOOK_AGAIN: Duration = Duration::from_secs(30);

/// The open season's number, opening one if need be. It cannot close before the caller's transaction ends.
pub async fn hold_open(db: &mut PgConnection, terms: &VaultTerms) -> Result<i32> {
    loop {
        let open = sqlx::query_scalar("select number from vault_seasons where state = 'open' for share");
        if let Some(number) = open.fetch_optional(&mut *db).await? {
            return Ok(number);
        }
        let sql = "insert into vault_seasons (number, ends_at, purse, qualifying_duels)
                   select coalesce(max(number), 0) + 1, now() + make_interval(secs => $1), $2, $3 from vault_seasons
                   on conflict do nothing";
        let query = sqlx::query(sql).bind(terms.season_length.as_secs_f64()).bind(ledger::units(terms.season.purse)?);
        query.bind(i64::from(terms.season.qualifying_duels)).execute(&mut *db).await?;
    }
}

/// What a season has paid.
#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SeasonEnd {
    pub season: i32,
    /// If so, nothing more was paid this time.
    pub had_ended: bool,
    pub prizes: Vec<Prize>,
    pub keepsakes: usize,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Prize {
    pub wallet: String,
    pub amount: Selda,
}

impl fmt::Display for SeasonEnd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { season, had_ended, prizes, keepsakes } = self;
        let when = if *had_ended { "had ended already" } else { "has ended" };
        write!(f, "Season {season} {when}. Keepsakes: {keepsakes}. Prizes: {}.", prizes.len())?;
        prizes.iter().try_for_each(|Prize { wallet, amount }| write!(f, "\n{wallet:<44}{amount:>14} SELDA"))
    }
}

#[derive(sqlx::FromRow)]
struct Finisher {
    player: Uuid,
    wallet: String,
    character: Uuid,
    points: i32,
    duels: i32,
    prize: Option<i64>,
}

/// Those who qualified, best first.
async fn finishers(db: &PgPool, season: i32) -> Result<Vec<Finisher>> {
    let sql = "select p.id as player, wallet_address as wallet, points, r.duels, prize,
                   (select id from characters where player_id = p.id order by created_at limit 1) as character
               from vault_ratings r join vault_seasons on number = season join players p on p.id = player_id
               where season = $1 and r.duels >= qualifying_duels order by points desc, reached_at, player_id";
    Ok(sqlx::query_as(sql).bind(season).fetch_all(db).await?)
}

/// Ends a season and pays it, or reports what it paid. The next opens by itself.
///
/// Closing commits first, since the players to lock are known only once no duel can change the ratings.
pub async fn end_season(db: &PgPool, content: &Content, warrant: &Warrant, season: i32) -> Result<SeasonEnd> {
    let keepsake = content.item(KEEPSAKE).with_context(|| format!("items.json has no `{KEEPSAKE}`"))?;
    let sql = "update vault_seasons set state = 'closed', ends_at = least(ends_at, now()) where number = $1 and state = 'open'";
    let mut closing = db.begin().await?;
    if sqlx::query(sql).bind(season).execute(&mut *closing).await?.rows_affected() == 1 {
        warrant.commit(closing, "end-season", format!("Ended season {season} of the Vault."), season.into()).await?;
    } else {
        closing.rollback().await?;
    }

    let qualified = finishers(db, season).await?;
    let mut tx = db::begin_for(db, &qualified.iter().map(|finisher| finisher.player).collect::<Vec<_>>()).await?;
    let query =
        sqlx::query_as("select state, purse, qualifying_duels from vault_seasons where number = $1 for no key update");
    let found: Option<(String, i64, i32)> = query.bind(season).fetch_optional(&mut *tx).await?;
    // One that is open has opened since the update above, and is not the one that was meant.
    let (state, purse, qualifying_duels) = found
        .filter(|(state, ..)| state != "open")
        .ok_or_else(|| Code::NotFound.because(format!("Season {season} has not begun.")))?;
    let had_ended = state == "paid";
    if !had_ended {
        let purse = ledger::selda(purse).min(emission::headroom(&mut tx).await?);
        let ratings = qualified.iter().map(|finisher| Rating { points: finisher.points, duels: count(finisher.duels) });
        let amounts = prizes(ratings, count(qualifying_duels), purse);
        for (finisher, amount) in qualified.iter().zip(amounts) {
            award(&mut tx, season, finisher.player, amount).await?;
        }
        let gifts: Vec<_> = qualified.iter().map(|finisher| Gift::of(keepsake, 1, finisher.character)).collect();
        inventory::give(&mut tx, &gifts).await?;
        feed::signal(&mut tx, qualified.iter().map(|finisher| Change::Player(finisher.player))).await?;
        sqlx::query("update vault_seasons set state = 'paid' where number = $1").bind(season).execute(&mut *tx).await?;
    }
    tx.commit().await?;

    let paid = finishers(db, season).await?;
    let prize = |Finisher { wallet, prize, .. }| Some(Prize { wallet, amount: ledger::selda(prize?) });
    Ok(SeasonEnd { season, had_ended, keepsakes: paid.len(), prizes: paid.into_iter().filter_map(prize).collect() })
}

async fn award(tx: &mut db::Tx, season: i32, player: Uuid, amount: Selda) -> Result<()> {
    let (key, note) = (format!("{season}:{player}"), &format!("Vault season {season}"));
    if (Entry { kind: "prize", key, from: Book::Grants, to: Book::Balance(player), amount, note }).post(tx).await? {
        let query = sqlx::query("update vault_ratings set prize = $3 where season = $1 and player_id = $2");
        query.bind(season).bind(player).bind(ledger::units(amount)?).execute(&mut **tx).await?;
        admin::announce(tx, player).await?;
    }
    Ok(())
}

/// Ends each season when its time is up.
pub async fn keep_time(relay: Arc<Relay>) {
    loop {
        let wait = end_due(&relay).await.inspect_err(|error| tracing::warn!("cannot end the season: {error:#}"));
        tokio::time::sleep(wait.map_or(LOOK_AGAIN, |wait| wait.min(LOOK_AGAIN))).await;
    }
}

/// Returns how long the open season has left.
async fn end_due(relay: &Relay) -> Result<Duration> {
    let sql =
        "select number from vault_seasons where state = 'closed' or state = 'open' and ends_at <= now() order by 1";
    for season in sqlx::query_scalar(sql).fetch_all(&relay.db).await? {
        let warrant = Warrant::new(Uuid::new_v4(), "the clock".into(), "Its time was up.")?;
        let ended = end_season(&relay.db, &relay.content, &warrant, season).await?;
        tracing::info!("season {season} of the Vault has ended, with {} prizes", ended.prizes.len());
    }
    let db = &mut *relay.db.acquire().await?;
    let season = hold_open(db, &relay.config.vault).await?;
    let sql = "select greatest(extract(epoch from ends_at - now()), 0)::float8 from vault_seasons where number = $1";
    Ok(Duration::try_from_secs_f64(sqlx::query_scalar(sql).bind(season).fetch_one(db).await?)?)
}
