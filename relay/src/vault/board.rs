//! The leaderboards, with the rules that the app shows beside them.

use anyhow::{Context, Result};
use selda_protocol::{DuelAction, Faction, Season, Selda, VaultBoard, VaultRank};
use selda_world::vault::{
    faction, faction_info, payoff,
    season::{Rating, prizes},
};
use sqlx::PgConnection;

use super::{VaultTerms, count, seasons};
use crate::ledger;

const PLACES: i64 = 20;

/// A player goes by their first character's name.
#[derive(sqlx::FromRow)]
struct Row {
    name: String,
    reputation: i32,
    points: i32,
    duels: i32,
    prize: i64,
}

impl Row {
    fn ranked(self, prize: Selda) -> VaultRank {
        let (faction, duels) = (faction(self.reputation as u8), count(self.duels));
        VaultRank { name: self.name, faction, points: self.points, duels, prize }
    }
}

async fn season(db: &mut PgConnection, number: i32) -> Result<Option<Season>> {
    let sql = "select extract(epoch from ends_at)::int8, purse, qualifying_duels, state = 'paid' from vault_seasons where number = $1";
    let found: Option<(i64, i64, i32, bool)> = sqlx::query_as(sql).bind(number).fetch_optional(&mut *db).await?;
    let Some((ends_at, purse, qualifying_duels, is_paid)) = found else { return Ok(None) };
    let (purse, qualifying_duels) = (ledger::selda(purse), count(qualifying_duels));

    let sql = "select (select name from characters where player_id = p.id order by created_at limit 1),
                   reputation, points, r.duels, coalesce(prize, 0) as prize
               from vault_ratings r join players p on p.id = player_id
               where season = $1 order by points desc, reached_at, player_id limit $2";
    let rows: Vec<Row> = sqlx::query_as(sql).bind(number).bind(PLACES).fetch_all(db).await?;
    let amounts = if is_paid {
        rows.iter().map(|row| ledger::selda(row.prize)).collect()
    } else {
        prizes(rows.iter().map(|row| Rating { points: row.points, duels: count(row.duels) }), qualifying_duels, purse)
    };
    let leaders = rows.into_iter().zip(amounts).map(|(row, prize)| row.ranked(prize)).collect();
    Ok(Some(Season { number: count(number), ends_at, purse, qualifying_duels, leaders }))
}

pub async fn read(db: &mut PgConnection, terms: &VaultTerms) -> Result<VaultBoard> {
    let open = seasons::hold_open(db, terms).await?;
    // A wallet that adopts a guest has its characters, so everyone here has a name.
    let sql = "select (select name from characters where player_id = p.id order by created_at limit 1),
                   reputation, vault_score as points, duels, 0::int8 as prize
               from players p where duels > 0 and adopted_by is null order by vault_score desc, duels, id limit $1";
    let scores: Vec<Row> = sqlx::query_as(sql).bind(PLACES).fetch_all(&mut *db).await?;
    Ok(VaultBoard {
        factions: Faction::ALL.map(faction_info).into(),
        payoffs: DuelAction::ALL.map(|own| DuelAction::ALL.map(|other| payoff(Some(own), Some(other)))),
        rated_level: terms.season.rated_level,
        season: season(db, open).await?.context("the open season has no row")?,
        last_season: season(db, open - 1).await?,
        scores: scores.into_iter().map(|row| row.ranked(Selda::ZERO)).collect(),
    })
}
