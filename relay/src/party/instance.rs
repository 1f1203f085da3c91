//! Entering a dungeon or an arena: the ready check, and taking the party in.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use selda_protocol::{Code, InstanceState, InstanceStatus, Notice, PARTY_SEATS, Refusal};
use selda_world::{Point, TILE};
use tokio::time::Instant;
use uuid::Uuid;

use super::{amend, book::Party};
use crate::{
    Relay,
    cluster::Letter,
    rooms::{
        self,
        travel::{self, Destination},
    },
    session::Session,
};

const CHECK_LASTS: Duration = Duration::from_secs(60);
/// Where each member comes in, to the side of the entrance, so that none hides another.
const ABREAST: [i16; PARTY_SEATS] = [0, -1, 1, -2, 2];

pub struct Check {
    area: usize,
    until: Instant,
    /// As the members were last told.
    waiting_for: Vec<Uuid>,
}

/// Returns the instance to go to, if one is under way.
pub async fn enter(relay: &Arc<Relay>, session: &Session, typed: &str) -> Result<Option<Destination>> {
    let (character, area) = (session.avatar()?.character, travel::area_named(&relay.content, typed)?);
    if !relay.content.areas[area].info.kind.is_instance() {
        bail!(Code::NotAllowed.because("That is no dungeon or arena. Travel there instead."));
    }
    let under_way = || relay.rooms.instance(character, area).filter(|instance| !instance.cleared);
    if under_way().is_none() {
        travel::locate(session, true).await?;
        let leader = relay.parties.0.lock().party_of(character).map_or(character, |party| party.leader);
        travel::require_opened(relay, leader, area, if leader == character { "you" } else { "your leader" }).await?;
        let mut book = relay.parties.0.lock();
        // Under the lock, as another member's request may have opened it meanwhile.
        if under_way().is_none() {
            let Ok(party) = book.party_of(character) else {
                muster(relay, area, relay.sessions.get(session.player.id).into_iter().collect());
                return Ok(None);
            };
            if party.leader != leader {
                bail!(Code::NotReady.because("The party has a new leader. Try again."));
            }
            propose(relay, party, character, area)?;
            let id = party.id;
            book.show(relay, id);
            return Ok(None);
        }
    }
    let instance = under_way().ok_or_else(|| Code::NotReady.because("That instance has just ended. Try again."))?;
    Ok(Some(Destination { place: instance.place, at: None }))
}

fn propose(relay: &Relay, party: &mut Party, character: Uuid, area: usize) -> Result<(), Refusal> {
    if let Some(check) = party.check.as_ref().filter(|check| check.area != area) {
        if party.leader != character {
            let name = &relay.content.areas[check.area].info.name;
            return Err(Code::NotReady.because(format!("Your party is getting ready for {name}.")));
        }
        call_off(relay, party);
    }
    let check =
        party.check.get_or_insert_with(|| Check { area, until: Instant::now() + CHECK_LASTS, waiting_for: vec![] });
    // So that asking again is answered again.
    check.waiting_for.clear();
    party.member(character)?.view.ready = true;
    Ok(())
}

pub fn ready(relay: &Arc<Relay>, session: &Session, ready: bool) -> Result<()> {
    amend(relay, session, |book, character| {
        let party = book.party_of(character)?;
        party.member(character)?.view.ready = ready;
        if !ready {
            call_off(relay, party);
        }
        Ok(party.id)
    })
}

fn end_check(party: &mut Party) -> Option<Check> {
    let check = party.check.take()?;
    party.members.iter_mut().for_each(|member| member.view.ready = false);
    Some(check)
}

pub(super) fn call_off(relay: &Relay, party: &mut Party) {
    if let Some(check) = end_check(party) {
        let state = InstanceState::new(&relay.content.areas[check.area].info.key, InstanceStatus::Cancelled);
        party.tell(relay, &Notice::Instance(state));
    }
}

/// The ready check, if one is on.
pub(super) fn gathering(relay: &Relay, party: &Party) -> Option<InstanceState> {
    party.check.as_ref().map(|check| InstanceState {
        waiting_for: check.waiting_for.clone(),
        seconds_left: Some(check.until.duration_since(Instant::now()).as_secs_f32().ceil() as u32),
        ..InstanceState::new(&relay.content.areas[check.area].info.key, InstanceStatus::Gathering)
    })
}

/// Opens the instance if everyone online is ready. Those who are away are not waited for: they can come in later.
pub(super) fn go_on(relay: &Arc<Relay>, party: &mut Party) {
    let Some(check) = &mut party.check else { return };
    let online = || party.members.iter().filter(|member| member.view.online);
    let waiting_for: Vec<_> = online().filter(|member| !member.view.ready).map(|member| member.view.id).collect();
    if Instant::now() >= check.until || !online().any(|member| member.view.ready) {
        call_off(relay, party);
    } else if waiting_for.is_empty() {
        muster(relay, check.area, online().filter_map(|member| member.session(relay)).collect());
        end_check(party);
    } else if waiting_for != check.waiting_for {
        check.waiting_for = waiting_for;
        gathering(relay, party).into_iter().for_each(|state| party.tell(relay, &Notice::Instance(state)));
    }
}

/// The instance runs on its first member's node.
fn muster(relay: &Arc<Relay>, area: usize, sessions: Vec<Arc<Session>>) {
    match sessions.first().and_then(|session| session.home()) {
        Some(home) => relay.cluster.tell(home, Letter::Muster(area, sessions.iter().map(|it| it.player.id).collect())),
        None => take_in(relay, area, sessions),
    }
}

/// Every seat is reserved at once. Each member then moves in their own turn, so no request waits for another's.
pub fn take_in(relay: &Arc<Relay>, area: usize, sessions: Vec<Arc<Session>>) {
    let seated = sessions.into_iter().filter_map(|session| Some((session.avatar().ok()?.character, session)));
    let (characters, sessions): (Vec<_>, Vec<_>) = seated.unzip();
    let (map, tickets) = (&relay.content.areas[area].map, rooms::open_instance(relay, area, &characters));
    for (((ticket, character), session), aside) in tickets.into_iter().zip(characters).zip(sessions).zip(ABREAST) {
        let at = Point { x: map.arrival.x.saturating_add_signed(aside * TILE as i16), ..map.arrival };
        let to = Destination { place: ticket.place, at: map.is_clear(map.arrival, at).then_some(at) };
        let shared = relay.clone();
        relay.spawn(async move {
            if let Err(refusal) = travel::summon(&shared, &session, character, to).await {
                session.send(&Notice::Error(Refusal { request: Some("instance:enter".into()), ..refusal }));
            }
            drop(ticket);
        });
    }
}
