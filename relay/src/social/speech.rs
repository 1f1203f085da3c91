//! Whispers to one player, and emotes to those in sight. Both count against the rate of chat.

use anyhow::{Result, bail};
use selda_protocol::{Code, Emote, Notice, text};

use super::{Person, blocks, reports};
use crate::{Relay, admin::sanctions::admit_speech, rooms::Order, session::Session, socket::Frame};

pub async fn whisper(relay: &Relay, session: &Session, name: &str, typed: &str) -> Result<()> {
    let (me, text) = (Person::playing(session)?, text::chat(typed)?);
    admit_speech(relay, session).await?;
    let other = Person::named(relay, session, name).await?;
    blocks::admit(&relay.db, me.player, other.player, &other.name).await?;
    if relay.sessions.sighting(other.player).is_none_or(|seen| seen.character != other.character) {
        bail!(Code::NotFound.because(format!("{} is not playing now.", other.name)));
    }
    reports::remember(relay, session, "whisper", Some(other.player), &text);
    let line = Notice::Whisper { from: me.name, id: me.character, to: other.name, text };
    relay.sessions.tell(other.player, &line);
    session.send(&line);
    Ok(())
}

pub async fn emote(relay: &Relay, session: &Session, emote: Option<Emote>, typed: Option<String>) -> Result<()> {
    let (me, text) = (Person::playing(session)?, typed.as_deref().map(text::chat).transpose()?);
    if emote.is_some() == text.is_some() {
        bail!(Code::BadMessage.because("Give either an emote, or a text that says what you do."));
    }
    admit_speech(relay, session).await?;
    if let Some(text) = &text {
        reports::remember(relay, session, "emote", None, text);
    }
    let gesture = Notice::Emote { from: me.name, id: me.character, emote, text };
    Ok(session.order(Order::Emote(Frame::spoken(me.player, &gesture))).await?)
}
