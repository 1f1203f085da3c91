//! Rooms, and the seats that characters have in them.

mod audience;
mod directory;
mod fallow;
mod room;
pub mod travel;

use std::sync::Arc;

use parking_lot::Mutex;
use selda_protocol::{Code, Home, PARTY_SEATS, Refusal};
use selda_world::Sheet;
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use uuid::Uuid;

pub use self::room::Order;
use self::{
    directory::{Directory, Instance},
    fallow::Fallow,
    room::Room,
};
use crate::Relay;

/// Senders wait when a room has this many orders unread.
const MAILBOX: usize = 4096;

/// What rooms are opened for: an area, the home on one plot, or one party's instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Its place in the content's areas.
    pub area: usize,
    pub plot: Option<u32>,
    /// An instance's room number.
    pub instance: Option<u64>,
}

impl Place {
    pub fn of(area: usize) -> Self {
        Self { area, plot: None, instance: None }
    }
}

/// The character being played. The room reads its sheet when it enters, and again at each `Order::Refit`.
pub struct Avatar {
    pub player: Uuid,
    pub character: Uuid,
    pub sheet: Mutex<Sheet>,
}

impl Avatar {
    pub fn sheet(&self) -> Sheet {
        self.sheet.lock().clone()
    }
}

/// Orders go with the character that they are for.
type Mailbox = mpsc::Sender<(Uuid, Order)>;

pub struct Rooms {
    directory: Arc<Mutex<Directory>>,
    fallow: Fallow,
    /// All rooms tick on one grid from here, so the runtime wakes once for all of them.
    epoch: Instant,
    /// Every home in the world, kept current by the index of the chain.
    pub homes: watch::Sender<Vec<Home>>,
}

/// A reserved seat, given back when this is dropped.
pub struct Seat {
    pub place: Place,
    pub avatar: Arc<Avatar>,
    pub room: Mailbox,
    pub number: u64,
    directory: Arc<Mutex<Directory>>,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            directory: Arc::default(),
            fallow: Fallow::default(),
            epoch: Instant::now(),
            homes: watch::Sender::default(),
        }
    }
}

impl Rooms {
    /// From now on the character's seat holds seats for its company: its party, leader first, or nobody.
    pub fn set_company(&self, character: Uuid, company: &[Uuid]) {
        self.directory.lock().set_company(character, company);
    }

    pub fn instance(&self, character: Uuid, area: usize) -> Option<Instance> {
        self.directory.lock().instance(character, area)
    }
}

fn open(relay: &Arc<Relay>, directory: &mut Directory, number: u64, place: Place) {
    let capacity = (!relay.content.areas[place.area].info.kind.is_shared()).then_some(PARTY_SEATS as u32);
    let (mailbox, orders) = mpsc::channel(MAILBOX);
    let room = relay.clone();
    relay.tasks.spawn(async move { Room::new(room, place, number, capacity).run(orders).await });
    directory.open(number, place, mailbox, capacity.is_some());
}

fn sit(relay: &Relay, directory: &mut Directory, number: u64, place: Place, avatar: Arc<Avatar>) -> Seat {
    let room = directory.sit(number, avatar.character);
    Seat { place, avatar, room, number, directory: relay.rooms.directory.clone() }
}

/// A seat in the party's room, or else in one with seats for all of the party, or else in a new room.
///
/// Only an instance can be refused: it may have ended, or be full of those who have left the party.
fn reserve(relay: &Arc<Relay>, place: Place, avatar: Arc<Avatar>) -> Result<Seat, Refusal> {
    let (mut directory, character) = (relay.rooms.directory.lock(), avatar.character);
    let number = match directory.room_of_company(character, place).or(directory.room_with_space(character, place)) {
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
    Ok(sit(relay, &mut directory, number, place, avatar))
}

/// A new instance, with a seat for each of at most five.
pub fn open_instance(relay: &Arc<Relay>, area: usize, avatars: Vec<Arc<Avatar>>) -> Vec<Seat> {
    let mut directory = relay.rooms.directory.lock();
    let number = directory.next_number();
    let place = Place { instance: Some(number), ..Place::of(area) };
    if !avatars.is_empty() {
        open(relay, &mut directory, number, place);
    }
    avatars.into_iter().map(|avatar| sit(relay, &mut directory, number, place, avatar)).collect()
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.directory.lock().rise(self.number, self.avatar.character);
    }
}
