//! Commits a duel, both records and both ratings in one transaction.

use anyhow::Result;
use selda_protocol::{DuelAction, DuelKind, DuelResult, DuelSide, Unrated};
use selda_world::vault::{
    Choice, Record, faction, payoff,
    season::{Rating, rate},
};
use sqlx::types::Json;
use uuid::Uuid;

use super::{duel::Duel, records, seasons};
use crate::{Relay, db, db::Tx};

/// Returns the first seat's result. Settling again, after a commit whose answer was lost, changes nothing.
pub async fn settle(relay: &Relay, duel: &Duel, choices: [Choice; 2]) -> Result<DuelResult> {
    let players: Vec<Uuid> = duel.players().collect();
    let mut tx = db::begin_for(&relay.db, &players).await?;
    if let Some(result) = records::duel(&mut *tx, duel.id).await? {
        return Ok(result);
    }
    // The Arbiter keeps no record, so it starts and ends each duel with a new one.
    let (mut before, mut after) = ([Record::NEW; 2], [Record::NEW; 2]);
    for (seat, &player) in players.iter().enumerate() {
        before[seat] = records::record(&mut *tx, player).await?;
        after[seat] = before[seat].after(choices[seat], choices[1 - seat]);
        save_record(&mut tx, player, after[seat], choices[seat].filter(|_| duel.kind == DuelKind::Arbiter)).await?;
    }
    let rated = move_ratings(&mut tx, relay, duel, &players, choices).await?;

    let [you, opponent] = [0, 1].map(|seat| DuelSide {
        who: duel.duellist(seat),
        action: choices[seat],
        payoff: payoff(choices[seat], choices[1 - seat]),
        vault_score: after[seat].score,
        score_change: (i64::from(after[seat].score) - i64::from(before[seat].score)) as i8,
        reputation: after[seat].reputation,
        reputation_change: after[seat].reputation.cast_signed() - before[seat].reputation.cast_signed(),
        faction: faction(after[seat].reputation),
        streak: after[seat].streak,
        rating_change: rated.map_or(0, |changes| changes[seat]),
    });
    let (salt, ended_at) = (duel.seal.as_ref().map(|seal| seal.salt.clone()), chrono::Utc::now().timestamp());
    let result = DuelResult { room_id: duel.id, you, opponent, unrated: rated.err(), salt, ended_at };
    let query =
        sqlx::query("insert into vault_duels (id, first_player, second_player, result) values ($1, $2, $3, $4)");
    query.bind(duel.id).bind(players[0]).bind(players.get(1)).bind(Json(&result)).execute(&mut *tx).await?;
    tx.commit().await?;
    Ok(result)
}

async fn save_record(tx: &mut Tx, player: Uuid, record: Record, against_arbiter: Choice) -> Result<()> {
    let sql = "update players set vault_score = $2, reputation = $3, duels = $4, streak = $5, best_streak = $6,
                   arbiter_memory = coalesce($7, arbiter_memory) where id = $1";
    let columns = [record.score, record.reputation.into(), record.duels, record.streak, record.best_streak];
    let query = columns.into_iter().fold(sqlx::query(sql).bind(player), |query, value| query.bind(i64::from(value)));
    query.bind(against_arbiter.map(DuelAction::name)).execute(&mut **tx).await?;
    Ok(())
}

/// Each seat's change of rating, or why there is none.
async fn move_ratings(
    tx: &mut Tx,
    relay: &Relay,
    duel: &Duel,
    players: &[Uuid],
    choices: [Choice; 2],
) -> Result<Result<[i32; 2], Unrated>> {
    let entrants: Vec<_> = duel.contenders.iter().map(|contender| contender.entrant).collect();
    let unrated = |have_met| relay.config.vault.season.unrated(duel.kind, &entrants, have_met);
    if let Some(reason) = unrated(false) {
        return Ok(Err(reason));
    }
    let season = seasons::hold_open(tx, &relay.config.vault).await?;
    let query =
        sqlx::query("insert into vault_meetings values ($1, least($2, $3), greatest($2, $3)) on conflict do nothing");
    let have_met = query.bind(season).bind(players[0]).bind(players[1]).execute(&mut **tx).await?.rows_affected() == 0;
    if let Some(reason) = unrated(have_met) {
        return Ok(Err(reason));
    }

    let before = [records::rating(&mut **tx, players[0]).await?, records::rating(&mut **tx, players[1]).await?];
    let after = rate(before, choices);
    let sql = "insert into vault_ratings as old (season, player_id, points, duels) values ($1, $2, $3, $4)
               on conflict (season, player_id) do update set points = excluded.points, duels = excluded.duels,
                   reached_at = case when old.points = excluded.points then old.reached_at else excluded.reached_at end";
    for (player, Rating { points, duels }) in players.iter().zip(after) {
        sqlx::query(sql).bind(season).bind(player).bind(points).bind(i64::from(duels)).execute(&mut **tx).await?;
    }
    Ok(Ok([0, 1].map(|seat| after[seat].points - before[seat].points)))
}
