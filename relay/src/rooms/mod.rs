//! The directory of rooms. Seats are counted here, under one lock, so a room is never overfilled.

mod audience;
mod room;
pub mod travel;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use parking_lot::Mutex;
use selda_protocol::Home;
use selda_world::Sheet;
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use uuid::Uuid;

pub use self::room::Order;
use self::room::Room;
use crate::Relay;

const SEATS: u32 = 5;
/// Senders wait when a room has this many orders unread.
const MAILBOX: usize = 4096;

/// What rooms are opened for: an area, or the home on one plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Its place in the content's areas.
    pub area: usize,
    pub plot: Option<u32>,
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

#[derive(Default)]
struct Directory {
    /// Each room's mailbox and seats taken. A room ends when its mailbox is dropped.
    rooms: HashMap<u64, (Mailbox, u32)>,
    with_space: HashMap<Place, BTreeSet<u64>>,
    opened: u64,
}

pub struct Rooms {
    directory: Arc<Mutex<Directory>>,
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
    number: u64,
    directory: Arc<Mutex<Directory>>,
}

impl Default for Rooms {
    fn default() -> Self {
        Self { directory: Arc::default(), epoch: Instant::now(), homes: watch::Sender::default() }
    }
}

/// A seat in the oldest room that has one, or else in a new room.
fn reserve(relay: &Arc<Relay>, place: Place, avatar: Arc<Avatar>) -> Seat {
    let capacity = (!relay.content.areas[place.area].info.kind.is_shared()).then_some(SEATS);
    let mut directory = relay.rooms.directory.lock();
    let Directory { rooms, with_space, opened } = &mut *directory;
    let with_space = with_space.entry(place).or_default();
    let number = with_space.first().copied().unwrap_or_else(|| {
        *opened += 1;
        with_space.insert(*opened);
        *opened
    });
    let (room, taken) = rooms.entry(number).or_insert_with(|| {
        let (mailbox, orders) = mpsc::channel(MAILBOX);
        let room = relay.clone();
        relay.tasks.spawn(async move { Room::new(room, place, number, capacity).run(orders).await });
        (mailbox, 0)
    });
    *taken += 1;
    if Some(*taken) == capacity {
        with_space.remove(&number);
    }
    Seat { place, avatar, room: room.clone(), number, directory: relay.rooms.directory.clone() }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let mut directory = self.directory.lock();
        let Directory { rooms, with_space, .. } = &mut *directory;
        let (Some((_, taken)), Some(with_space)) = (rooms.get_mut(&self.number), with_space.get_mut(&self.place))
        else {
            return;
        };
        *taken -= 1;
        if *taken == 0 {
            rooms.remove(&self.number);
            with_space.remove(&self.number);
        } else {
            with_space.insert(self.number);
        }
    }
}
