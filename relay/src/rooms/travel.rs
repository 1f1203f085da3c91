//! Taking a character into a room, and from one room to another. Callers hold the session's turn.

use std::sync::Arc;

use anyhow::{Result, bail};
use parking_lot::Mutex;
use selda_protocol::{AreaKind, Code, Refusal};
use selda_world::{Content, Plot, Point, Sheet, Standing, TILE};
use tokio::sync::oneshot;
use uuid::Uuid;

use super::{Avatar, Order, Place, Seat};
use crate::{Relay, characters, party, session::Session, social::friends};

const DOORSTEP: u16 = 2 * TILE;

/// A plot, and the area that it lies in.
pub fn find_plot(content: &Content, number: u32) -> Option<(usize, &Plot)> {
    content.areas.iter().enumerate().find_map(|(place, area)| Some((place, area.map.plot(number)?)))
}

pub fn area_named(content: &Content, typed: &str) -> Result<usize, Refusal> {
    content.area_named(typed).ok_or_else(|| Code::NotFound.because("There is no such area."))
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

async fn step_in(relay: &Arc<Relay>, session: &Session, seat: Seat, hp: u16, at: Option<Point>) -> Result<()> {
    let avatar = seat.avatar.clone();
    session.sit(Some(seat));
    session.order(Order::Enter { avatar, wire: session.wire(), hp, at }).await?;
    party::arrive(relay, session);
    Ok(())
}

/// Moves the character, unless it is in a fight, to a seat reserved for it. In the same place it keeps its spot.
pub async fn take_seat(relay: &Arc<Relay>, session: &Session, seat: Seat, at: Option<Point>) -> Result<()> {
    if session.room_number()? == seat.number {
        return Ok(session.order(Order::Rewire(session.wire())).await?);
    }
    let stays = session.place()? == seat.place;
    let standing = ask(session, true, true).await?;
    step_in(relay, session, seat, standing.hp, if stays { Some(standing.at) } else { at }).await
}

/// Whether the character's party belongs in another room of the place that it is in.
pub fn is_astray(relay: &Relay, session: &Session) -> bool {
    let (Ok(avatar), Ok(place), Ok(number)) = (session.avatar(), session.place(), session.room_number()) else {
        return false;
    };
    relay.rooms.directory.lock().is_astray(avatar.character, place, number)
}

pub async fn go(relay: &Arc<Relay>, session: &Session, place: Place, at: Option<Point>) -> Result<()> {
    if session.place()? == place && !is_astray(relay, session) {
        return Ok(session.order(Order::Rewire(session.wire())).await?);
    }
    // Asked first, so that no room is opened for someone who cannot come.
    locate(session, true).await?;
    take_seat(relay, session, super::reserve(relay, place, session.avatar()?)?, at).await
}

/// Refuses an area whose quest the character has not done. `who` completes "… must finish the quest".
pub async fn require_opened(relay: &Relay, character: Uuid, area: usize, who: &str) -> Result<()> {
    let info = &relay.content.areas[area].info;
    let Some(quest) = info.after.as_deref().and_then(|key| relay.content.quest(key)) else { return Ok(()) };
    let sql = "select exists (select from quest_flags where character_id = $1 and flag_key = $2 and value)";
    if !sqlx::query_scalar::<_, bool>(sql).bind(character).bind(&quest.key).fetch_one(&relay.db).await? {
        let (area, quest) = (&info.name, &quest.name);
        bail!(Code::NotAllowed.because(format!("{area} is not open yet: {who} must finish the quest “{quest}”.")));
    }
    Ok(())
}

/// Where a saved character comes back. If that was an instance which its party is no longer in, it is the world's plaza.
fn wake(relay: &Arc<Relay>, avatar: Arc<Avatar>, area: &str, at: Point) -> Result<(Seat, Option<Point>), Refusal> {
    let (content, reserve) = (&relay.content, |place| super::reserve(relay, place, avatar.clone()));
    let hub = content.first_area(AreaKind::Hub);
    let Some(area) = content.area_named(area) else { return Ok((reserve(Place::of(hub))?, None)) };
    let info = &content.areas[area].info;
    if !info.kind.is_instance() {
        return Ok((reserve(Place::of(area))?, Some(at)));
    }
    if let Some(instance) = relay.rooms.instance(avatar.character, area)
        && let Ok(seat) = reserve(instance.place)
    {
        // A spot in an earlier run may lie behind doors that are shut in this one.
        return Ok((seat, instance.has_been_there.then_some(at)));
    }
    let plaza = content.areas.iter().position(|it| it.info.kind == AreaKind::Plaza && it.info.world == info.world);
    Ok((reserve(Place::of(plaza.unwrap_or(hub)))?, None))
}

pub async fn select(relay: &Arc<Relay>, session: &Session, id: Uuid) -> Result<()> {
    if session.avatar().is_ok_and(|avatar| avatar.character == id) {
        party::arrive(relay, session);
        return Ok(session.order(Order::Rewire(session.wire())).await?);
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
    let (seat, at) = wake(relay, avatar, &stored.character.area, stored.at)?;
    step_in(relay, session, seat, stored.character.hp, at).await?;
    if session.has_shown_since(id, reading) {
        // Its gear changed while it was on its way in.
        characters::show(relay, &[id]).await;
    }
    friends::announce(relay, session).await;
    Ok(())
}

pub async fn to_area(relay: &Arc<Relay>, session: &Session, name: &str) -> Result<()> {
    let (content, here) = (&relay.content, session.place()?);
    let area = area_named(content, name)?;
    if area == here.area {
        return go(relay, session, here, None).await;
    }
    if content.areas[area].info.kind == AreaKind::Home {
        bail!(Code::NotAllowed.because("A home is entered by its door."));
    }
    if content.areas[area].info.kind.is_instance() {
        bail!(Code::NotAllowed.because("A dungeon or an arena is entered with instance:enter."));
    }
    let outside = here.plot.and_then(|number| find_plot(content, number)).filter(|(outside, _)| *outside == area);
    let (from, to, at) = (&content.areas[here.area], &content.areas[area], locate(session, true).await?.at);
    let by_gate = from.map.gates.iter().any(|(key, gate)| *key == to.info.key && gate.grown(DOORSTEP).contains(at));
    if to.info.kind == AreaKind::Interior && !by_gate {
        bail!(Code::TooFar.because(format!("{} is entered by its door.", to.info.name)));
    }
    // A friend who was brought into a world may go about in it.
    if to.info.world != from.info.world && outside.is_none() {
        require_opened(relay, session.avatar()?.character, area, "you").await?;
    }
    let entrance = to.map.entrances.iter().find(|(key, _)| by_gate && *key == from.info.key).map(|(_, at)| *at);
    go(relay, session, Place::of(area), outside.map(|(_, plot)| plot.door()).or(entrance)).await
}

pub async fn into_home(relay: &Arc<Relay>, session: &Session, number: u32) -> Result<()> {
    let built = relay.rooms.homes.borrow().iter().any(|home| home.plot == number);
    let plot = relay.content.areas[session.place()?.area].map.plot(number).filter(|_| built);
    let plot = plot.ok_or_else(|| Code::NotFound.because("No home stands on that plot here."))?;
    if locate(session, true).await?.at.distance(plot.door()) > DOORSTEP.into() {
        bail!(Code::TooFar.because("Stand at the door."));
    }
    go(relay, session, Place { plot: Some(number), ..Place::of(relay.content.first_area(AreaKind::Home)) }, None).await
}

/// The playing character, for what is done only at the hub. `what` completes "Go to the Marketplace to …".
pub fn at_hub(relay: &Relay, session: &Session, what: &str) -> Result<Uuid, Refusal> {
    let hub = relay.content.first_area(AreaKind::Hub);
    if session.place()?.area != hub {
        return Err(Code::NotHere.because(format!("Go to the {} to {what}.", relay.content.areas[hub].info.name)));
    }
    Ok(session.avatar()?.character)
}
