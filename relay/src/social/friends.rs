//! Asking for, accepting and ending a friendship. The other player need not be online.

use anyhow::{Result, bail};
use selda_protocol::{Code, Notice, Tie};

use super::{
    Person, blocks,
    ties::{self, MOST},
};
use crate::{Relay, db, session::Session};

/// Asking someone who has asked you accepts them.
pub async fn request(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    befriend(relay, session, typed, true).await
}

pub async fn accept(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    befriend(relay, session, typed, false).await
}

async fn befriend(relay: &Relay, session: &Session, typed: &str, may_ask: bool) -> Result<()> {
    let (me, other) = (Person::playing(session)?, Person::named(relay, session, typed).await?);
    let (name, mut tx) = (&other.name, db::begin_for(&relay.db, &[me.player, other.player]).await?);
    blocks::admit(&mut *tx, me.player, other.player, name).await?;
    let (mine, theirs, what, news) = match ties::between(&mut *tx, me.player, other.player).await?.0 {
        Some(Tie::Received) => (Tie::Friend, Tie::Friend, "friends", Notice::Befriended { name: me.name.clone() }),
        Some(Tie::Friend) => bail!(Code::NotAllowed.because(format!("{name} is your friend already."))),
        _ if !may_ask => bail!(Code::NotFound.because(format!("{name} has not asked to be your friend."))),
        Some(_) => bail!(Code::NotAllowed.because(format!("You have asked {name} already."))),
        None => {
            session.invitations.lock().admit("invitations")?;
            (Tie::Sent, Tie::Received, "unanswered requests", Notice::FriendRequested { from: me.name.clone() })
        }
    };
    ties::set(&mut tx, me.player, &other, mine, format!("You have {MOST} {what} already.")).await?;
    ties::set(&mut tx, other.player, &me, theirs, format!("{name} has {MOST} {what} already.")).await?;
    tx.commit().await?;
    relay.sessions.tell(other.player, &news);
    ties::show(relay, other.player).await?;
    ties::show(relay, me.player).await
}

/// Ends a friendship, declines a request or takes one back.
pub async fn remove(relay: &Relay, session: &Session, typed: &str) -> Result<()> {
    let (player, other) = (session.player.id, Person::named(relay, session, typed).await?);
    let mut tx = db::begin_for(&relay.db, &[player, other.player]).await?;
    if !ties::cut(&mut tx, player, other.player).await? {
        bail!(Code::NotFound.because(format!("{} is not on your list of friends.", other.name)));
    }
    tx.commit().await?;
    ties::show(relay, other.player).await?;
    ties::show(relay, player).await
}

/// Tells a player's friends that they have come into the world. They are there whether or not that can be told.
pub async fn announce(relay: &Relay, session: &Session) {
    let Ok(Person { player, name, .. }) = Person::playing(session) else { return };
    let news = Notice::FriendOnline { name };
    match ties::others(&relay.db, player, Tie::Friend).await {
        Ok(friends) => friends.into_iter().for_each(|friend| relay.sessions.tell(friend, &news)),
        Err(error) => tracing::warn!("cannot tell a player's friends: {error:#}"),
    }
}
