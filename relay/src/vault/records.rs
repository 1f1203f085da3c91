//! Reading what the Vault keeps of a player, and handing a guest's to a wallet.

use anyhow::Result;
use selda_protocol::{Code, DuelAction, DuelCharacter, DuelResult, VaultProfile};
use selda_world::vault::{Record, faction, season::Rating};
use sqlx::{PgConnection, PgExecutor, types::Json};
use uuid::Uuid;

use super::count;
use crate::db::Tx;

const HISTORY: i64 = 20;

pub async fn record(db: impl PgExecutor<'_>, player: Uuid) -> Result<Record> {
    let sql = "select array[vault_score, reputation, duels, streak, best_streak] from players where id = $1";
    let columns: [i32; 5] = sqlx::query_scalar(sql).bind(player).fetch_one(db).await?;
    let [score, reputation, duels, streak, best_streak] = columns.map(count);
    Ok(Record { score, reputation: reputation.try_into()?, duels, streak, best_streak })
}

/// In the open season.
pub async fn rating(db: impl PgExecutor<'_>, player: Uuid) -> Result<Rating> {
    let sql = "select points, duels from vault_ratings
               where season = (select number from vault_seasons where state = 'open') and player_id = $1";
    let (points, duels) = sqlx::query_as(sql).bind(player).fetch_optional(db).await?.unwrap_or((0, 0));
    Ok(Rating { points, duels: count(duels) })
}

pub async fn arbiter_memory(db: impl PgExecutor<'_>, player: Uuid) -> Result<Option<DuelAction>> {
    let query = sqlx::query_scalar("select arbiter_memory from players where id = $1").bind(player);
    let name: Option<String> = query.fetch_one(db).await?;
    Ok(DuelAction::ALL.into_iter().find(|action| name.as_deref() == Some(action.name())))
}

/// A finished duel, as its first player saw it.
pub async fn duel(db: impl PgExecutor<'_>, id: Uuid) -> Result<Option<DuelResult>> {
    let query = sqlx::query_scalar("select result from vault_duels where id = $1").bind(id);
    Ok(query.fetch_optional(db).await?.map(|Json(result)| result))
}

fn as_seen((Json(result), was_first): (Json<DuelResult>, bool)) -> DuelResult {
    if was_first { result } else { result.turned() }
}

pub async fn own_duel(db: impl PgExecutor<'_>, id: Uuid, player: Uuid) -> Result<Option<DuelResult>> {
    let sql = "select result, first_player = $2 from vault_duels where id = $1 and $2 in (first_player, second_player)";
    Ok(sqlx::query_as(sql).bind(id).bind(player).fetch_optional(db).await?.map(as_seen))
}

pub async fn profile(db: &mut PgConnection, id: Uuid) -> Result<VaultProfile> {
    let sql = "select player_id, name, hero_key, primary_color, accent_color from characters where id = $1";
    let found = sqlx::query_as(sql).bind(id).fetch_optional(&mut *db).await?;
    let (player, name, hero, primary_color, accent_color): (Uuid, _, _, _, _) =
        found.ok_or_else(|| Code::NotFound.because("There is no such character."))?;
    let (record, rating) = (record(&mut *db, player).await?, rating(&mut *db, player).await?);
    let sql = "select result, was_first from (
                   (select result, true as was_first, ended_at from vault_duels where first_player = $1 order by ended_at desc limit $2)
                   union all
                   (select result, false, ended_at from vault_duels where second_player = $1 order by ended_at desc limit $2)
               ) own order by ended_at desc limit $2";
    let history = sqlx::query_as(sql).bind(player).bind(HISTORY).fetch_all(db).await?;
    Ok(VaultProfile {
        name,
        character: DuelCharacter { id, hero, primary_color, accent_color, faction: faction(record.reputation) },
        vault_score: record.score,
        reputation: record.reputation,
        duels: record.duels,
        streak: record.streak,
        best_streak: record.best_streak,
        rating: rating.points,
        rated_duels: rating.duels,
        history: history.into_iter().map(as_seen).collect(),
    })
}

/// A wallet that has never duelled takes over the guest's record and history. Any other keeps its own, so that guests
/// can neither add to a record nor wash one. A guest has no rating to bring.
pub async fn adopt(tx: &mut Tx, guest: Uuid, adopter: Uuid) -> Result<()> {
    let sql = "with heir as (
                   update players p set vault_score = g.vault_score, reputation = g.reputation, duels = g.duels,
                       streak = g.streak, best_streak = g.best_streak, arbiter_memory = g.arbiter_memory
                   from players g where p.id = $2 and p.duels = 0 and g.id = $1 and g.adopted_by = $2 returning p.id
               )
               update vault_duels set first_player = case first_player when $1 then $2 else first_player end,
                   second_player = case second_player when $1 then $2 else second_player end
               where (first_player = $1 or second_player = $1) and exists (select from heir)";
    sqlx::query(sql).bind(guest).bind(adopter).execute(&mut **tx).await?;
    Ok(())
}
