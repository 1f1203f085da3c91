//! Reserving seats. Only the node that runs a room gives out its seats, under one lock, so a room is never overfilled.

use std::sync::Arc;

use parking_lot::Mutex;
use selda_protocol::{Code, PARTY_SEATS, Refusal};
use tokio::sync::mpsc;
use uuid::Uuid;

use super::{Avatar, Mailbox, Place, Rooms, Seat, directory::Directory, host, room::Room};
use crate::{
    Relay,
    cluster::{Call, Node},
    session::Session,
};

/// Senders wait when a room has this many orders unread.
const MAILBOX: usize = 4096;

/// A character's claim to a seat, given back when this is dropped.
pub struct Ticket {
    pub place: Place,
    pub number: u64,
    /// `None` unless the room runs on this node.
    pub room: Option<Mailbox>,
    character: Uuid,
    directory: Arc<Mutex<Directory>>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.directory.lock().rise(self.number, self.character);
    }
}

impl Rooms {
    fn issue(&self, directory: &mut Directory, number: u64, place: Place, character: Uuid) -> Ticket {
        let room = directory.sit(number, character);
        Ticket { place, number, room, character, directory: self.directory.clone() }
    }

    /// Counts a seat that the room's own node has given out.
    pub fn ticket(&self, relay: &Relay, number: u64, place: Place, character: Uuid) -> Ticket {
        let mut directory = self.directory.lock();
        directory.open(number, place, None, !is_shared(relay, place));
        self.issue(&mut directory, number, place, character)
    }
}

fn is_shared(relay: &Relay, place: Place) -> bool {
    relay.content.areas[place.area].info.kind.is_shared()
}

fn open(relay: &Arc<Relay>, directory: &mut Directory, number: u64, place: Place) {
    let capacity = (!is_shared(relay, place)).then_some(PARTY_SEATS as u32);
    let (mailbox, errands) = mpsc::channel(MAILBOX);
    let room = relay.clone();
    relay.spawn_to_the_end(async move { Room::new(room, place, number, capacity).run(errands).await });
    directory.open(number, place, Some(mailbox), capacity.is_some());
}

/// A seat on this node: in the party's room, or else in one with seats for all of the party, or else in a new room.
///
/// Only an instance can be refused: it may have ended, or be full of those who have left the party.
fn reserve_here(relay: &Arc<Relay>, place: Place, character: Uuid) -> Result<Ticket, Refusal> {
    let (mut directory, node) = (relay.rooms.directory.lock(), relay.cluster.node);
    let of_company = directory.room_of_company(character, place, &[node]);
    let number = match of_company.or(directory.room_with_space(character, place, node)) {
        Some(number) => number,
        None if place.instance.is_some() => {
            return Err(Code::PartyFull.because("There is no seat for you in your party's instance."));
        }
        None => {
            let number = directory.next_number();
            open(relay, &mut directory, number, place);
            number
        }
    };
    Ok(relay.rooms.issue(&mut directory, number, place, character))
}

/// The lead runs the rooms that everyone shares. A node that cannot reach it runs its own meanwhile.
fn shared_host(relay: &Relay) -> Node {
    relay.cluster.lead().unwrap_or(relay.cluster.node)
}

pub(super) async fn reserve(relay: &Arc<Relay>, place: Place, avatar: Arc<Avatar>) -> Result<Seat, Refusal> {
    let (Avatar { player, character, .. }, nodes) = (&*avatar, relay.cluster.nodes());
    let (player, character) = (*player, *character);
    let node = match place.instance {
        Some(number) => host(number),
        None if is_shared(relay, place) => shared_host(relay),
        None => relay.rooms.directory.lock().best_host(character, place, &nodes),
    };
    if node != relay.cluster.node
        && let Ok(number) = relay.cluster.call(node, Call::Hold { player, character, place }).await
    {
        return Ok(Seat { ticket: relay.rooms.ticket(relay, number, place, character), avatar });
    }
    Ok(Seat { ticket: reserve_here(relay, place, character)?, avatar })
}

/// Reserves a seat for another node's player, and returns its room.
pub fn hold(relay: &Arc<Relay>, mirror: &Arc<Session>, character: Uuid, place: Place) -> Result<u64, Refusal> {
    let ticket = reserve_here(relay, place, character)?;
    let number = ticket.number;
    mirror.hold(relay, ticket);
    Ok(number)
}

/// A new instance on this node, with a seat for each of at most five.
pub fn open_instance(relay: &Arc<Relay>, area: usize, characters: &[Uuid]) -> Vec<Ticket> {
    let mut directory = relay.rooms.directory.lock();
    let number = directory.next_number();
    let place = Place { instance: Some(number), ..Place::of(area) };
    if !characters.is_empty() {
        open(relay, &mut directory, number, place);
    }
    characters.iter().map(|&character| relay.rooms.issue(&mut directory, number, place, character)).collect()
}

/// Whether the character belongs in another room of the place that it is in: its party's, or the lead's.
pub fn is_astray(relay: &Relay, session: &Session) -> bool {
    let (Ok(avatar), Ok(place), Ok(number)) = (session.avatar(), session.place(), session.room_number()) else {
        return false;
    };
    if is_shared(relay, place) {
        return relay.cluster.lead().is_some_and(|lead| lead != host(number));
    }
    let nodes = relay.cluster.nodes();
    relay.rooms.directory.lock().is_astray(avatar.character, place, number, &nodes)
}
