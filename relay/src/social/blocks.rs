//! Blocking a player. What is addressed to the blocker is refused by `admit`; what is said to many, their wire drops.

use std::sync::Arc;

use anyhow::{Result, bail};
use selda_protocol::{Code, Tie};
use sqlx::PgExecutor;
use uuid::Uuid;

use super::{
    Person,
    ties::{self, MOST},
};
use crate::{
    Relay,
    cluster::{
        Subject,
        lead::{self, Hint},
    },
    db,
    session::Session,
    socket::Wire,
};

/// Call before anything goes from one player to another, whose character is called `name`.
pub async fn admit(db: impl PgExecutor<'_>, from: Uuid, to: Uuid, name: &str) -> Result<()> {
    match ties::between(db, from, to).await? {
        (Some(Tie::Blocked), _) => bail!(Code::Blocked.because(format!("You have blocked {name}."))),
        (_, Some(Tie::Blocked)) => bail!(Code::Blocked.because(format!("{name} does not want to hear from you."))),
        _ => Ok(()),
    }
}

pub(super) async fn load(relay: &Relay, player: Uuid, wire: &Wire) -> Result<()> {
    let blocked = ties::others(&relay.db, player, Tie::Blocked).await?;
    *wire.blocked.lock() = blocked;
    Ok(())
}

/// Call after committing a change to whom a player blocks.
pub async fn reload(relay: &Relay, player: Uuid) -> Result<()> {
    let Some(session) = relay.sessions.get(player).filter(|it| !it.is_shown_elsewhere(Subject::Blocks)) else {
        return Ok(());
    };
    if let Some(wire) = session.wire() {
        load(relay, player, &wire).await?;
    }
    ties::show(relay, player).await
}

/// It also ends any friendship, request or trade between the two.
pub async fn block(relay: &Arc<Relay>, session: &Session, typed: &str) -> Result<()> {
    let (player, other) = (session.player.id, Person::named(relay, session, typed).await?);
    let mut tx = db::begin_for(&relay.db, &[player, other.player]).await?;
    let were_tied = ties::cut(&mut tx, player, other.player).await?;
    ties::set(&mut tx, player, &other, Tie::Blocked, format!("You have blocked {MOST} players already.")).await?;
    tx.commit().await?;
    lead::hint(relay, Hint::WalkedAway(player, Some(other.player)));
    lead::hint(relay, Hint::WalkedAway(other.player, Some(player)));
    reload(relay, player).await?;
    if were_tied {
        ties::show(relay, other.player).await?;
    }
    Ok(())
}

pub async fn unblock(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (player, other) = (session.player.id, Person::named(relay, session, typed).await?);
    let query = sqlx::query("delete from ties where (player_id, other_id) = ($1, $2) and tie = 'blocked'");
    if query.bind(player).bind(other.player).execute(&relay.db).await?.rows_affected() == 0 {
        bail!(Code::NotFound.because(format!("You have not blocked {}.", other.name)));
    }
    reload(relay, player).await
}
