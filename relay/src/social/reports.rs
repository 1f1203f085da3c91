//! Reports of a player, each kept with what the relay itself last heard them say.

use anyhow::{Result, bail};
use selda_protocol::{Code, Notice, Offence, text};
use serde::Serialize;
use serde_json::json;
use uuid::Uuid;

use super::Person;
use crate::{
    Relay,
    db::{self, Tx},
    session::Session,
};

/// Kept of each player.
const LINES: i32 = 50;
/// From each player, in any 24 hours.
const REPORTS: i64 = 10;

/// Saves a line without holding it up. The rate of chat and the pool's patience bound how many wait.
pub fn remember(relay: &Relay, session: &Session, scope: impl Serialize, to: Option<Uuid>, text: &str) {
    let Ok(Person { player, name, .. }) = Person::playing(session) else { return };
    let line =
        json!({ "at": chrono::Utc::now().timestamp_micros(), "name": name, "scope": scope, "to": to, "text": text });
    let sql = "insert into recent_chat as kept (player_id, lines) values ($1, array[$2::jsonb])
               on conflict (player_id) do update set lines = kept.lines[cardinality(kept.lines) - $3 + 2:] || excluded.lines";
    let db = relay.db.clone();
    relay.tasks.spawn(async move {
        if let Err(error) = sqlx::query(sql).bind(player).bind(line).bind(LINES).execute(&db).await {
            tracing::warn!("cannot keep a line of chat: {error}");
        }
    });
}

pub(super) async fn adopt(tx: &mut Tx, guest: Uuid, adopter: Uuid) -> Result<()> {
    let sql = "with old as (delete from recent_chat where player_id = $1 returning lines)
               insert into recent_chat as kept (player_id, lines) select $2, lines from old
               on conflict (player_id) do update
               set lines = (kept.lines || excluded.lines)[cardinality(kept.lines || excluded.lines) - $3 + 1:]";
    sqlx::query(sql).bind(guest).bind(adopter).bind(LINES).execute(&mut **tx).await?;
    Ok(())
}

/// Of their whispers it keeps only those to the reporter.
pub async fn file(relay: &Relay, session: &Session, typed: &str, offence: Offence, note: Option<String>) -> Result<()> {
    let note = note.as_deref().filter(|note| !note.trim().is_empty()).map(text::chat).transpose()?;
    let (player, other) = (session.player.id, Person::named(relay, session, typed).await?);
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let sql = "insert into reports (reporter_id, character_id, name, offence, note, lines)
               select $1, $2, $3, $4, $5, (
                   select coalesce(jsonb_agg(line - 'to' order by line -> 'at'), '[]') from recent_chat, unnest(lines) as line
                   where player_id = $6 and coalesce((line ->> 'to')::uuid, $1) in (
                       select $1 union select id from players where id = (line ->> 'to')::uuid and adopted_by = $1
                   )
               )
               where (select count(*) from reports where reporter_id = $1 and created_at > now() - interval '1 day') < $7";
    let query = sqlx::query(sql).bind(player).bind(other.character).bind(&other.name);
    let query = query.bind(format!("{offence:?}").to_lowercase()).bind(note.unwrap_or_default());
    if query.bind(other.player).bind(REPORTS).execute(&mut *tx).await?.rows_affected() == 0 {
        bail!(Code::LimitReached.because(format!("A player makes at most {REPORTS} reports in a day.")));
    }
    tx.commit().await?;
    session.send(&Notice::Reported { name: other.name });
    Ok(())
}
