//! Between players: friends, blocks, whispers, emotes, reports, face-to-face trade and the leaderboards.
//!
//! What lasts is in Postgres, and belongs to players rather than characters. Requests name a character, as people do.

pub mod blocks;
pub mod friends;
pub mod leaderboards;
pub mod reports;
pub mod speech;
mod ties;
pub mod trade;

use std::sync::Arc;

use anyhow::{Result, bail};
use selda_protocol::{Code, text};
use uuid::Uuid;

pub use self::ties::{adopt, show as list};
use crate::{
    Relay,
    cluster::lead::{self, Hint},
    session::Session,
    socket::Wire,
};

/// A character, and the player behind it.
#[derive(Clone, sqlx::FromRow)]
pub struct Person {
    pub player: Uuid,
    pub character: Uuid,
    pub name: String,
}

impl Person {
    fn playing(session: &Session) -> Result<Self> {
        let avatar = session.avatar()?;
        Ok(Self { player: avatar.player, character: avatar.character, name: avatar.sheet().look.name })
    }

    /// Another player's character, by its name as typed.
    pub async fn named(relay: &Relay, session: &Session, typed: &str) -> Result<Self> {
        let name = text::name(typed)?;
        let query =
            sqlx::query_as("select player_id as player, id as character, name from characters where name_key = $1");
        match query.bind(text::name_key(&name)).fetch_optional(&relay.db).await? as Option<Self> {
            None => bail!(Code::NotFound.because(format!("Nobody is called {name}."))),
            Some(own) if own.player == session.player.id => bail!(Code::NotAllowed.because("That is you.")),
            Some(other) => Ok(other),
        }
    }
}

/// Call before a socket joins a player's session. A trade does not pass from one socket to the next.
pub async fn prepare(relay: &Arc<Relay>, player: Uuid, wire: &Wire) -> Result<()> {
    lead::hint(relay, Hint::WalkedAway(player, None));
    blocks::load(relay, player, wire).await
}
