//! The boards under `/api/leaderboards`. A page is read from an index, so its cost does not grow with the players.

use std::{net::IpAddr, sync::Arc};

use anyhow::Result;
use selda_protocol::{Code, Leader, Leaderboard, text};
use selda_world::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use uuid::Uuid;
use warp::{Filter, filters::BoxedFilter, reply::Response};

use crate::{
    Relay,
    db::Tx,
    http::{answer, peer, with},
    market::query::{self, Query},
    rate::{Rate, ReadGate},
};

const READS: Rate = Rate { per_second: 5.0, burst: 30.0 };

/// Each takes the score and id to start after, the number of rows, and an area.
const XP: &str =
    "select json_build_object('rank', 0, 'id', id, 'name', name, 'level', level, 'score', xp) from characters
                  where xp > 0 and (xp, id) < ($1, $2) order by xp desc, id desc limit $3";
const RENOWN: &str =
    "select json_build_object('rank', 0, 'id', id, 'name', name, 'level', level, 'score', renown) from characters
                      where renown > 0 and (renown, id) < ($1, $2) order by renown desc, id desc limit $3";
const CLEARS: &str = "select (
                          select json_build_object('rank', 0, 'id', id, 'name', name, 'level', level, 'score', milliseconds, 'players', players)
                          from characters where id = character_id
                      ) from clears where area = $4 and (milliseconds, character_id) > ($1, $2)
                      order by milliseconds, character_id limit $3";

/// The last row of a page. It carries the count so far, which would otherwise take a walk over all the rows above.
#[derive(Serialize, Deserialize)]
struct Cursor {
    board: String,
    score: i32,
    id: Uuid,
    rank: u32,
    passed: u32,
}

/// A character's part in clearing a dungeon or an arena.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Clear {
    pub character: Uuid,
    pub area: String,
    pub ticks: u32,
    pub players: usize,
}

/// Keeps each character's fastest, so saving one twice changes nothing.
pub async fn record(tx: &mut Tx, clears: &[Clear]) -> Result<()> {
    let sql = "insert into clears as best (area, character_id, milliseconds, players) values ($1, $2, least($3, 2147483647), $4)
               on conflict (area, character_id) do update
               set milliseconds = excluded.milliseconds, players = excluded.players, cleared_at = now()
               where excluded.milliseconds < best.milliseconds";
    for Clear { character, area, ticks, players } in clears {
        let milliseconds = i64::from(*ticks) * 1000 / i64::from(TICKS_PER_SECOND);
        sqlx::query(sql).bind(area).bind(character).bind(milliseconds).bind(*players as i32).execute(&mut **tx).await?;
    }
    Ok(())
}

pub fn routes(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let reads = Arc::new(ReadGate::new(&relay.config, "reads of the leaderboards", READS, 2));
    let board = warp::get().and(warp::path!("api" / "leaderboards" / String)).and(warp::query());
    let board = board.and(with(relay)).and(peer()).and(warp::any().map(move || reads.clone()));
    let read = async |board: String, pairs, relay: Arc<Relay>, address: IpAddr, reads: Arc<ReadGate>| {
        answer(match reads.enter(address).await {
            Ok(_turn) => page(&relay, text::key(&board), Query::new(pairs)).await,
            Err(refusal) => Err(refusal),
        })
    };
    board.then(read).boxed()
}

async fn page(relay: &Relay, board: String, mut query: Query) -> Result<Leaderboard> {
    let is_instance = |key: &str| relay.content.areas.iter().any(|it| it.info.key == key && it.info.kind.is_instance());
    let (sql, score, id) = match &*board {
        "xp" => (XP, i32::MAX, Uuid::max()),
        "renown" => (RENOWN, i32::MAX, Uuid::max()),
        area if is_instance(area) => (CLEARS, 0, Uuid::nil()),
        _ => Err(Code::NotFound.because("The boards are xp, renown, and the key of each dungeon and arena."))?,
    };
    let (limit, after) = (query.limit()?, query.after::<Cursor>()?);
    query.finish()?;
    let mut last = match after {
        Some(cursor) if cursor.board != board => {
            Err(query::bad("after", "pass the `next` of this board's page before"))?
        }
        Some(cursor) => cursor,
        None => Cursor { board, score, id, rank: 1, passed: 0 },
    };
    let read = sqlx::query_scalar(sql).bind(last.score).bind(last.id).bind(limit as i64 + 1).bind(&last.board);
    let rows: Vec<Json<Leader>> = read.fetch_all(&relay.db).await?;
    let mut leaders: Vec<Leader> = rows.into_iter().map(|row| row.0).collect();
    for leader in leaders.iter_mut().take(limit) {
        let (score, passed) = (leader.score.cast_signed(), last.passed.saturating_add(1));
        leader.rank = if score == last.score { last.rank } else { passed };
        last = Cursor { score, id: leader.id, rank: leader.rank, passed, ..last };
    }
    let next = query::next_page(&mut leaders, limit, |_| last);
    Ok(Leaderboard { leaders, next })
}
