//! The rows behind friendships, requests and blocks, and the list that a player is shown of them.

use anyhow::{Result, bail};
use selda_protocol::{Code, Contact, Notice, Tie};
use sqlx::{PgExecutor, types::Json};
use uuid::Uuid;

use super::Person;
use crate::{Relay, db::Tx};

/// Of each kind of tie, for each player.
pub const MOST: i64 = 100;

fn name(tie: Tie) -> &'static str {
    ["friend", "sent", "received", "blocked"][tie as usize]
}

/// The player's side, and the other's.
pub async fn between(db: impl PgExecutor<'_>, player: Uuid, other: Uuid) -> Result<(Option<Tie>, Option<Tie>)> {
    let sql = "select (select to_json(tie) from ties where (player_id, other_id) = ($1, $2)),
                   (select to_json(tie) from ties where (player_id, other_id) = ($2, $1))";
    let sides: (Option<Json<Tie>>, Option<Json<Tie>>) =
        sqlx::query_as(sql).bind(player).bind(other).fetch_one(db).await?;
    Ok((sides.0.map(|tie| tie.0), sides.1.map(|tie| tie.0)))
}

/// The players with whom this one has a tie of one kind.
pub async fn others(db: impl PgExecutor<'_>, player: Uuid, tie: Tie) -> Result<Vec<Uuid>> {
    let query = sqlx::query_scalar("select other_id from ties where player_id = $1 and tie = $2");
    Ok(query.bind(player).bind(name(tie)).fetch_all(db).await?)
}

/// Sets one side. The transaction has locked both players. `full` says why not, if the player has too many of the kind.
pub async fn set(tx: &mut Tx, player: Uuid, other: &Person, tie: Tie, full: String) -> Result<()> {
    let sql = "insert into ties (player_id, other_id, known_as, tie) select $1, $2, $3, $4
               where (select count(*) from ties where player_id = $1 and tie = $4 and other_id <> $2) < $5
               on conflict (player_id, other_id) do update set known_as = $3, tie = $4";
    let query = sqlx::query(sql).bind(player).bind(other.player).bind(other.character).bind(name(tie)).bind(MOST);
    if query.execute(&mut **tx).await?.rows_affected() == 0 {
        bail!(Code::LimitReached.because(full));
    }
    Ok(())
}

/// Ends a friendship or a request, and says whether there was one.
pub async fn cut(tx: &mut Tx, player: Uuid, other: Uuid) -> Result<bool> {
    let sql = "delete from ties where (player_id, other_id) in (($1, $2), ($2, $1)) and tie <> 'blocked'";
    Ok(sqlx::query(sql).bind(player).bind(other).execute(&mut **tx).await?.rows_affected() > 0)
}

/// Sends a player their `friend:list`.
pub async fn show(relay: &Relay, player: Uuid) -> Result<()> {
    let sql = "select other_id, json_build_object('name', name, 'level', level, 'tie', tie)
               from ties t join characters c on c.id = known_as where t.player_id = $1 order by name_key";
    let rows: Vec<(Uuid, Json<Contact>)> = sqlx::query_as(sql).bind(player).fetch_all(&relay.db).await?;
    let contacts = rows.into_iter().map(|(other, Json(known))| {
        match relay.sessions.sighting(other).filter(|_| known.tie == Tie::Friend) {
            Some(seen) => {
                let area = Some(relay.content.areas[seen.area].info.key.clone());
                Contact { name: seen.name, level: seen.level, area, ..known }
            }
            None => known,
        }
    });
    relay.sessions.tell(player, &Notice::Contacts { contacts: contacts.collect() });
    Ok(())
}

/// Passes a guest's ties and last lines to the wallet that adopts it. Returns the players who had blocked the guest.
///
/// A block of the guest always passes on. The rest do as far as there is room, and only a block replaces a tie.
pub async fn adopt(tx: &mut Tx, guest: Uuid, adopter: Uuid) -> Result<Vec<Uuid>> {
    let sql = "with old as (delete from ties where $1 in (player_id, other_id) returning *),
               held as (select other_id, tie from ties where player_id = $2),
               kept as (
                   select other_id from (
                       select other_id, tie, row_number() over (partition by tie) as place from old
                       where player_id = $1 and (tie = 'blocked' or not exists (
                           select from ties t where (t.player_id, t.other_id) in (($2, old.other_id), (old.other_id, $2))
                       ))
                   ) fresh where place + (select count(*) from held where held.tie = fresh.tie) <= $3
               ), passed as (
                   insert into ties (player_id, other_id, known_as, tie)
                   select case player_id when $1 then $2 else player_id end, case other_id when $1 then $2 else other_id end,
                       known_as, tie
                   from old where $2 not in (player_id, other_id)
                       and ((tie, other_id) = ('blocked', $1) or exists (select from kept where kept.other_id in (old.player_id, old.other_id)))
                   on conflict (player_id, other_id) do update set tie = excluded.tie, known_as = excluded.known_as
                   returning player_id, tie
               )
               select player_id from passed where tie = 'blocked' and player_id <> $2";
    let blockers = sqlx::query_scalar(sql).bind(guest).bind(adopter).bind(MOST).fetch_all(&mut **tx).await?;
    let sql = "delete from ties t using ties b
               where b.tie = 'blocked' and $1 in (b.player_id, b.other_id)
                   and (t.player_id, t.other_id) = (b.other_id, b.player_id) and t.tie <> 'blocked'";
    sqlx::query(sql).bind(adopter).execute(&mut **tx).await?;
    super::reports::adopt(tx, guest, adopter).await?;
    Ok(blockers)
}
