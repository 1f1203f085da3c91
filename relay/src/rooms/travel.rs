//! Taking a character into a room, and from one room to another. Callers hold the session's turn.

use std::sync::Arc;

use anyhow::{Result, bail};
use parking_lot::Mutex;
use selda_protocol::{AreaKind, Code, Refusal};
use selda_world::{Content, Plot, Point, Sheet, Standing, TILE};
use tokio::sync::oneshot;
use uuid::Uuid;

use super::{Avatar, Order, Place};
use crate::{Relay, characters, session::Session};

const DOORSTEP: u32 = 2 * TILE as u32;

/// A plot, and the area that it lies in.
pub fn find_plot(content: &Content, number: u32) -> Option<(usize, &Plot)> {
    content.areas.iter().enumerate().find_map(|(place, area)| Some((place, area.map.plot(number)?)))
}

/// Where the character stands; refused in a fight if `must_be_safe`.
async fn ask(session: &Session, must_be_safe: bool, leave: bool) -> Result<Standing, Refusal> {
    let (reply, answer) = oneshot::channel();
    session.order(Order::Locate { must_be_safe, leave, reply }).await?;
    answer.await.unwrap_or_else(|_| Err(Code::Unavailable.because("The room has closed.")))
}

pub async fn locate(session: &Session, must_be_safe: bool) -> Result<Standing, Refusal> {
    ask(session, must_be_safe, false).await
}

/// Takes the character, if there is one, out of its room.
pub async fn step_out(session: &Session, must_be_safe: bool) -> Result<(), Refusal> {
    if session.avatar().is_ok() {
        match ask(session, must_be_safe, true).await {
            Err(refusal) if refusal.error == Code::NotSafe => return Err(refusal),
            _ => session.sit(None),
        }
    }
    Ok(())
}

async fn step_in(
    relay: &Arc<Relay>,
    session: &Session,
    avatar: Arc<Avatar>,
    place: Place,
    hp: u16,
    at: Option<Point>,
) -> Result<()> {
    session.sit(Some(super::reserve(relay, place, avatar.clone())));
    Ok(session.order(Order::Enter { avatar, wire: session.wire(), hp, at }).await?)
}

async fn go(relay: &Arc<Relay>, session: &Session, place: Place, at: Option<Point>) -> Result<()> {
    if session.place()? == place {
        return Ok(session.order(Order::Rewire(session.wire())).await?);
    }
    let Standing { hp, .. } = ask(session, true, true).await?;
    step_in(relay, session, session.avatar()?, place, hp, at).await
}

pub async fn select(relay: &Arc<Relay>, session: &Session, id: Uuid) -> Result<()> {
    if session.avatar().is_ok_and(|avatar| avatar.character == id) {
        return go(relay, session, session.place()?, None).await;
    }
    relay.scribe.flush().await?;
    let reading = relay.reading();
    let stored = characters::load(relay, &[id])
        .await?
        .pop()
        .filter(|stored| (stored.player, stored.character.id) == (session.player.id, id));
    let stored = stored.ok_or_else(characters::not_yours)?;
    step_out(session, true).await?;

    let sheet = Mutex::new(Sheet::of(&relay.content, &stored.character));
    let avatar = Arc::new(Avatar { player: stored.player, character: id, sheet });
    let area = relay.content.area_named(&stored.character.area);
    let place = Place { area: area.unwrap_or_else(|| relay.content.first_area(AreaKind::Hub)), plot: None };
    step_in(relay, session, avatar, place, stored.character.hp, area.map(|_| stored.at)).await?;
    if session.has_shown_since(id, reading) {
        // Its gear changed while it was on its way in.
        characters::show(relay, &[id]).await;
    }
    Ok(())
}

pub async fn to_area(relay: &Arc<Relay>, session: &Session, name: &str) -> Result<()> {
    let (content, here) = (&relay.content, session.place()?);
    let area = content.area_named(name).ok_or_else(|| Code::NotFound.because("There is no such area."))?;
    if area == here.area {
        return go(relay, session, here, None).await;
    }
    if content.areas[area].info.kind == AreaKind::Home {
        bail!(Code::NotAllowed.because("A home is entered by its door."));
    }
    let outside = here.plot.and_then(|number| find_plot(content, number)).filter(|(outside, _)| *outside == area);
    go(relay, session, Place { area, plot: None }, outside.map(|(_, plot)| plot.door())).await
}

pub async fn into_home(relay: &Arc<Relay>, session: &Session, number: u32) -> Result<()> {
    let built = relay.rooms.homes.borrow().iter().any(|home| home.plot == number);
    let plot = relay.content.areas[session.place()?.area].map.plot(number).filter(|_| built);
    let plot = plot.ok_or_else(|| Code::NotFound.because("No home stands on that plot here."))?;
    if locate(session, true).await?.at.distance(plot.door()) > DOORSTEP {
        bail!(Code::TooFar.because("Stand at the door."));
    }
    go(relay, session, Place { area: relay.content.first_area(AreaKind::Home), plot: Some(number) }, None).await
}

/// The playing character, for what is done only at the hub. `what` completes "Go to the Marketplace to …".
pub fn at_hub(relay: &Relay, session: &Session, what: &str) -> Result<Uuid, Refusal> {
    let hub = relay.content.first_area(AreaKind::Hub);
    if session.place()?.area != hub {
        return Err(Code::NotHere.because(format!("Go to the {} to {what}.", relay.content.areas[hub].info.name)));
    }
    Ok(session.avatar()?.character)
}
