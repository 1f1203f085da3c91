//! Characters: reading them from the database, and showing them to their players.

pub mod edit;
pub mod equipment;
pub mod inventory;
pub mod scribe;
mod unshown;

use anyhow::Result;
use selda_protocol::{Character, Code, Notice, Refusal};
use selda_world::{Point, Sheet, quests};
use sqlx::{PgExecutor, types::Json};
use uuid::Uuid;

use crate::{
    Relay,
    cluster::Subject,
    db::{self, Tx},
    session::Session,
};

pub struct Stored {
    pub player: Uuid,
    pub character: Character,
    pub at: Point,
}

pub fn not_yours() -> Refusal {
    Code::NotFound.because("You have no such character.")
}

/// The characters with these ids, and all those of players with these ids, oldest first.
pub async fn load(relay: &Relay, ids: &[Uuid]) -> Result<Vec<Stored>> {
    load_from(&relay.db, relay, ids).await
}

/// Begins a transaction that may change the playing character, and reads it there.
pub async fn lock_playing(relay: &Relay, session: &Session) -> Result<(Tx, Character)> {
    let id = session.avatar()?.character;
    let (mut tx, writers) = db::begin_with_writers(&relay.db, &[session.player.id]).await?;
    anyhow::ensure!(
        writers == [session.writer()],
        Code::SignedInElsewhere.because("You are playing in another window.")
    );
    let stored = load_from(&mut *tx, relay, &[id]).await?.pop().ok_or_else(not_yours)?;
    Ok((tx, stored.character))
}

async fn load_from(db: impl PgExecutor<'_>, relay: &Relay, ids: &[Uuid]) -> Result<Vec<Stored>> {
    let day = (chrono::Utc::now().timestamp() / 86_400) as u32;
    let rows: Vec<(Uuid, i32, i32, Json<Character>)> =
        sqlx::query_as(include_str!("load.sql")).bind(ids).fetch_all(db).await?;
    let stored = rows.into_iter().map(|(player, x, y, Json(mut character))| {
        // The content may have changed since these were saved.
        let look = Sheet::of(&relay.content, &character).look;
        (character.level, character.max_hp, character.hp) = (look.level, look.max_hp, character.hp.min(look.max_hp));
        character.journal = quests::journal(&relay.content, &character, day);
        Stored { player, character, at: Point { x: x as u16, y: y as u16 } }
    });
    Ok(stored.collect())
}

pub async fn first_of(tx: &mut Tx, player: Uuid) -> Result<Option<Uuid>> {
    let sql = "select id from characters where player_id = $1 order by created_at limit 1";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_optional(&mut **tx).await?)
}

pub async fn of_player(relay: &Relay, player: Uuid) -> Result<Vec<Character>> {
    Ok(load(relay, &[player]).await?.into_iter().map(|stored| stored.character).collect())
}

/// Call after committing a change to characters, named as for `load`. Their players are sent them, and rooms refit them.
///
/// The change stands whether or not it can be shown, so a failure here is not the caller's.
pub async fn show(relay: &Relay, ids: &[Uuid]) {
    let reading = relay.reading();
    let loaded = load(relay, ids).await.inspect_err(|error| tracing::warn!("cannot show characters: {error:#}"));
    for Stored { player, character, .. } in loaded.unwrap_or_default() {
        let Some(session) = relay.sessions.get(player).filter(|it| !it.is_shown_elsewhere(Subject::Characters)) else {
            continue;
        };
        let mut refit = false;
        session.show_unless_stale(character.id, reading, |wire, seat| {
            if let Some(seat) = seat.filter(|seat| seat.avatar.character == character.id) {
                let sheet = Sheet::of(&relay.content, &character);
                refit = std::mem::replace(&mut *seat.avatar.sheet.lock(), sheet.clone()) != sheet;
            }
            if let Some(wire) = wire {
                wire.send(&Notice::CharacterSaved { character: Box::new(character) });
            }
        });
        if refit {
            session.refit().await;
        }
    }
}
