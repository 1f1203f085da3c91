//! Chat, to a room, a party or everyone.

use anyhow::Result;
use selda_protocol::{ChatScope, Notice, Refusal, text};

use crate::{
    Relay,
    admin::sanctions::admit_speech,
    cluster::{Letter, lead},
    rate::Rate,
    rooms::Order,
    session::Session,
    social::reports,
    socket::Frame,
};

/// What one room, or the whole world, may say. With this a listener's traffic has a bound however many are online.
pub const CHANNEL: Rate = Rate { per_second: 20.0, burst: 200.0 };

pub async fn say(relay: &Relay, session: &Session, scope: ChatScope, typed: &str) -> Result<()> {
    let avatar = session.avatar()?;
    if scope == ChatScope::Global {
        session.wallet("use global chat")?;
    }
    let text = text::chat(typed)?;
    admit_speech(relay, session).await?;
    let line = Notice::Chat { scope, from: avatar.sheet().look.name, id: avatar.character, text: text.clone() };
    let line = Frame::spoken(avatar.player, &line);
    match scope {
        ChatScope::Local => session.order(Order::Say(line)).await?,
        ChatScope::Party => lead::say_to_party(relay, avatar.character, line).await?,
        ChatScope::Global => {
            say_to_all(relay, &line)?;
            relay.cluster.announce(|| Letter::GlobalChat(line));
        }
    }
    reports::remember(relay, session, scope, None, &text);
    Ok(())
}

/// To this node's players.
pub fn say_to_all(relay: &Relay, line: &Frame) -> Result<(), Refusal> {
    relay.global_chat.lock().admit("people are talking")?;
    relay.sessions.broadcast_frame(line);
    Ok(())
}
