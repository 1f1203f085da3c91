//! Taking a character into a room, and from one room to another. Callers hold the session's turn.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use selda_protocol::{AreaKind, Code, Refusal};
use selda_world::{Content, Plot, Point, Sheet, Standing, TILE};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use super::tickets::is_astray;
use super::{Avatar, Order, Place, Seat, tickets::reserve};
use crate::{
    Relay, characters,
    cluster::{
        Call,
        lead::{self, Hint},
    },
    session::Session,
    social::friends,
};

const DOORSTEP: u16 = 2 * TILE;
const MEND_AGAIN: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Destination {
    pub place: Place,
    pub at: Option<Point>,
}

/// A plot, and the area that it lies in.
pub fn find_plot(content: &Content, number: u32) -> Option<(usize, &Plot)> {
    content.areas.iter().enumerate().find_map(|(place, area)| Some((place, area.map.plot(number)?)))
}

pub fn area_named(content: &Content, typed: &str) -> Result<usize, Refusal> {
    content.area_named(typed).ok_or_else(|| Code::NotFound.because("There is no such area."))
}

/// Where the character stands; refused in a fight if `must_be_safe`.
pub async fn locate(session: &Session, must_be_safe: bool) -> Result<Standing, Refusal> {
    session.ask(Order::Locate { must_be_safe }).await
}

/// Takes the character, if there is one, out of its room.
pub async fn step_out(session: &Session, must_be_safe: bool) -> Result<(), Refusal> {
    if session.avatar().is_ok() {
        match session.ask(Order::Leave { must_be_safe }).await {
            Err(refusal) if refusal.error == Code::NotSafe => return Err(refusal),
            _ => session.sit(None),
        }
    }
    Ok(())
}

async fn step_in(relay: &Arc<Relay>, session: &Session, seat: Seat, hp: u16, at: Option<Point>) -> Result<()> {
    session.sit(Some(seat));
    session.order(Order::Enter { hp, at }).await?;
    lead::hint(relay, Hint::Arrived(session.player.id));
    // The lead, or the room's node, may have changed on the way.
    relay.sessions.get(session.player.id).inspect(|session| mend(relay, session));
    Ok(())
}

/// Moves the character, unless it is in a fight. In the same place it keeps its spot.
pub async fn go(relay: &Arc<Relay>, session: &Session, place: Place, at: Option<Point>) -> Result<()> {
    let stays = session.place()? == place;
    if stays && !is_astray(relay, session) {
        return Ok(session.order(Order::Rewire).await?);
    }
    // Asked first, so that no room is opened for someone who cannot come.
    locate(session, true).await?;
    let seat = reserve(relay, place, session.avatar()?).await?;
    if session.room_number()? == seat.ticket.number {
        return Ok(session.order(Order::Rewire).await?);
    }
    let standing = session.ask(Order::Leave { must_be_safe: true }).await?;
    step_in(relay, session, seat, standing.hp, if stays { Some(standing.at) } else { at }).await
}

/// Moves a character of any node's, in its own turn, if it is still the one in play. The caller holds no turn.
pub async fn summon(relay: &Arc<Relay>, session: &Session, character: Uuid, to: Destination) -> Result<(), Refusal> {
    if let Some(home) = session.home() {
        return relay.cluster.call(home, Call::Summon { player: session.player.id, character, to }).await;
    }
    let _turn = session.turn.lock().await;
    let is_meant = session.home().is_none() && session.avatar().is_ok_and(|avatar| avatar.character == character);
    // A call to another room of the same place lapses once the character has left it, or has got there.
    let is_due = to.place.instance.is_some() || session.place() == Ok(to.place) && is_astray(relay, session);
    if is_meant && is_due { go(relay, session, to.place, to.at).await.map_err(crate::refusal) } else { Ok(()) }
}

/// Finds a seat for a player whose room is lost, or whose hub is no longer the world's. The caller need hold no turn.
pub fn mend(relay: &Arc<Relay>, session: &Arc<Session>) {
    let is_lost = |relay: &Relay, session: &Session| {
        session.is_adrift() || session.room_number().is_ok_and(|room| !relay.cluster.reaches(super::host(room)))
    };
    let is_due = move |relay: &Relay, session: &Session| {
        let is_shared = session.place().is_ok_and(|place| relay.content.areas[place.area].info.kind.is_shared());
        session.home().is_none() && (is_lost(relay, session) || is_shared && is_astray(relay, session))
    };
    if !is_due(relay, session) {
        return;
    }
    let (shared, session) = (relay.clone(), session.clone());
    relay.spawn(async move {
        loop {
            let (relay, turn) = (&shared, session.turn.lock().await);
            let (true, Ok(avatar), Ok(place)) = (is_due(relay, &session), session.avatar(), session.place()) else {
                return;
            };
            let _tried_again_below = if is_lost(relay, &session) {
                wake(relay, &session, avatar.character).await
            } else {
                go(relay, &session, place, None).await
            };
            drop(turn);
            tokio::time::sleep(MEND_AGAIN).await;
        }
    });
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
async fn bed(relay: &Arc<Relay>, avatar: Arc<Avatar>, area: &str, at: Point) -> Result<(Seat, Option<Point>), Refusal> {
    let (content, reserve) = (&relay.content, |place| reserve(relay, place, avatar.clone()));
    let hub = content.first_area(AreaKind::Hub);
    let Some(area) = content.area_named(area) else { return Ok((reserve(Place::of(hub)).await?, None)) };
    let info = &content.areas[area].info;
    if !info.kind.is_instance() {
        return Ok((reserve(Place::of(area)).await?, Some(at)));
    }
    if let Some(instance) = relay.rooms.instance(avatar.character, area)
        && let Ok(seat) = reserve(instance.place).await
    {
        // A spot in an earlier run may lie behind doors that are shut in this one.
        return Ok((seat, instance.has_been_there.then_some(at)));
    }
    let plaza = content.areas.iter().position(|it| it.info.kind == AreaKind::Plaza && it.info.world == info.world);
    Ok((reserve(Place::of(plaza.unwrap_or(hub))).await?, None))
}

/// Puts one of the player's characters where it was last saved.
async fn wake(relay: &Arc<Relay>, session: &Session, id: Uuid) -> Result<()> {
    relay.scribe.flush().await?;
    let reading = relay.reading();
    let stored = characters::load(relay, &[id])
        .await?
        .pop()
        .filter(|stored| (stored.player, stored.character.id) == (session.player.id, id));
    let stored = stored.ok_or_else(characters::not_yours)?;
    if !session.is_adrift() {
        step_out(session, true).await?;
    }

    let avatar = Avatar::new(stored.player, id, Sheet::of(&relay.content, &stored.character));
    let (seat, at) = bed(relay, avatar, &stored.character.area, stored.at).await?;
    step_in(relay, session, seat, stored.character.hp, at).await?;
    if session.has_shown_since(id, reading) {
        // Its gear changed while it was on its way in.
        characters::show(relay, &[id]).await;
    }
    Ok(())
}

/// Sends the player their room afresh, as for a new socket.
pub async fn rejoin(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    if session.is_adrift() {
        return wake(relay, session, session.avatar()?.character).await;
    }
    session.order(Order::Rewire).await?;
    lead::hint(relay, Hint::Arrived(session.player.id));
    Ok(())
}

pub async fn select(relay: &Arc<Relay>, session: &Session, id: Uuid) -> Result<()> {
    if session.avatar().is_ok_and(|avatar| avatar.character == id) {
        return rejoin(relay, session).await;
    }
    wake(relay, session, id).await?;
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
