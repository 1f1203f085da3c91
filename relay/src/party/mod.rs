//! Parties of five: founding and leaving one, leading it, and keeping it in one room.

mod book;
pub mod instance;
pub mod recruiting;
mod upkeep;

use std::sync::Arc;

use anyhow::{Result, bail};
use parking_lot::Mutex;
use selda_protocol::{Code, Notice, Parting, Refusal};
use uuid::Uuid;

use self::book::{Book, Party};
pub use self::upkeep::{keep, load, save};
use crate::{
    Relay,
    rooms::travel::{self, Destination},
    session::Session,
    socket::Frame,
};

/// How many of those whom it has kicked a party remembers.
const BARRED: usize = 16;

/// Sessions and the directory of rooms are locked under this lock, never the other way round.
#[derive(Default)]
pub struct Parties(Mutex<Book>);

impl Parties {
    pub fn clear(&self) {
        *self.0.lock() = Book::default();
    }
}

/// Tells a node that has just joined who is with whom.
pub fn introduce(relay: &Relay) {
    relay.parties.0.lock().parties.values().for_each(|party| party.hold_seats(relay));
}

/// Changes the party that `change` finds for the session's character. The asker is answered even if nothing is new.
fn amend(
    relay: &Arc<Relay>,
    session: &Session,
    change: impl FnOnce(&mut Book, Uuid) -> Result<Uuid, Refusal>,
) -> Result<()> {
    let (character, mut book) = (session.avatar()?.character, relay.parties.0.lock());
    let before = book.party_of(character).ok().and_then(|party| party.shown.clone());
    let id = change(&mut book, character)?;
    book.changed(relay, id);
    if let Some(view) = before.filter(|view| book.parties.get(&id).is_some_and(|it| it.shown.as_ref() == Some(view))) {
        session.send(&Notice::Party(view));
    }
    Ok(())
}

pub fn create(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    amend(relay, session, |book, _| Ok(book.party_for(relay, session)?.id))
}

pub fn leave(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    let (character, mut book) = (session.avatar()?.character, relay.parties.0.lock());
    book.party_of(character)?;
    book.remove(relay, character, Parting::Left);
    Ok(())
}

/// The invite link goes too, or the kicked could come back as a new guest.
pub fn kick(relay: &Arc<Relay>, session: &Session, kicked: Uuid) -> Result<()> {
    amend(relay, session, |book, character| {
        let party = book.led_by(character, "remove a member")?;
        party.member(kicked)?;
        if kicked == character {
            return Err(Code::NotAllowed.because("To go yourself, leave the party."));
        }
        party.barred.truncate(BARRED - 1);
        party.barred.push_front(kicked);
        let id = party.id;
        book.set_link(id, None);
        book.remove(relay, kicked, Parting::Kicked);
        Ok(id)
    })
}

pub fn promote(relay: &Arc<Relay>, session: &Session, heir: Uuid) -> Result<()> {
    amend(relay, session, |book, character| {
        let party = book.led_by(character, "hand over the lead")?;
        if !party.member(heir)?.view.online {
            return Err(Code::NotReady.because("They are away."));
        }
        party.hand_over(relay, heir);
        Ok(party.id)
    })
}

pub fn say(relay: &Relay, character: Uuid, line: &Frame) -> Result<(), Refusal> {
    relay.parties.0.lock().party_of(character).map(|party| party.send(relay, line))
}

/// Where the leader is; for the leader, or anyone while the leader is away, where the longest-standing member is.
pub async fn follow(relay: &Arc<Relay>, session: &Session) -> Result<Destination> {
    let character = session.avatar()?.character;
    let guide = {
        let mut book = relay.parties.0.lock();
        let mut others = book.party_of(character)?.ranked().filter(|member| member.view.id != character);
        others.find_map(|member| member.session(relay))
    };
    let Some((place, guide)) = guide.and_then(|guide| Some((guide.place().ok()?, guide))) else {
        bail!(Code::NotFound.because("Nobody else of your party is in the game."));
    };
    // Nobody is put into a fight, or past the doors of an instance.
    let beside =
        travel::locate(&guide, true).await.ok().filter(|_| place.instance.is_none() && guide.place() == Ok(place));
    Ok(Destination { place, at: beside.map(|standing| standing.at) })
}

/// Call when a character has come into a room, or has a new socket.
pub fn arrive(relay: &Arc<Relay>, session: &Session) {
    let (Ok(avatar), mut book) = (session.avatar(), relay.parties.0.lock()) else { return };
    let Ok(party) = book.party_of(avatar.character) else { return };
    if let Ok(member) = party.member(avatar.character) {
        // A wallet may have adopted it.
        member.player = avatar.player;
    }
    if let Some(state) = instance::gathering(relay, party) {
        session.send(&Notice::Instance(state));
    }
    gather(relay, party);
    let id = party.id;
    party.shown = None;
    book.show(relay, id);
}

/// Brings members who are in another room of the same place into the party's, unless they are in a fight.
fn gather(relay: &Arc<Relay>, party: &Party) {
    let sessions = party.members.iter().filter_map(|member| member.session(relay));
    for session in sessions.filter(|session| travel::is_astray(relay, session)) {
        let (shared, Ok(avatar), Ok(place)) = (relay.clone(), session.avatar(), session.place()) else { continue };
        relay.spawn(async move {
            let _in_a_fight =
                travel::summon(&shared, &session, avatar.character, Destination { place, at: None }).await;
        });
    }
}
