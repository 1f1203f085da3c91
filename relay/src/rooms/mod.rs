//! Rooms, and the seats that characters have in them.

mod audience;
mod directory;
mod fallow;
mod order;
mod room;
mod tickets;
pub mod travel;

use std::sync::Arc;

use parking_lot::Mutex;
use selda_protocol::Home;
use selda_world::Sheet;
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use uuid::Uuid;

use self::{
    directory::{Directory, Instance},
    fallow::Fallow,
};
pub use self::{
    order::{Errand, Order, Reply},
    tickets::{Ticket, hold, open_instance},
};
use crate::cluster::{Cluster, Letter, Node};

/// What rooms are opened for: an area, the home on one plot, or one party's instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// A party, and the node that opens its rooms, so that members who set out at once from two nodes meet.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Banner {
    pub party: Uuid,
    pub node: Node,
}

/// The character being played. The room reads its sheet when it enters, and again at each `Order::Refit`.
pub struct Avatar {
    pub player: Uuid,
    pub character: Uuid,
    pub sheet: Mutex<Sheet>,
}

impl Avatar {
    pub fn new(player: Uuid, character: Uuid, sheet: Sheet) -> Arc<Self> {
        Arc::new(Self { player, character, sheet: Mutex::new(sheet) })
    }

    pub fn sheet(&self) -> Sheet {
        self.sheet.lock().clone()
    }
}

type Mailbox = mpsc::Sender<Errand>;

/// The node that runs a room. It is the lower half of the room's number; the upper half counts the world's rooms.
pub fn host(room: u64) -> Node {
    room as Node
}

pub struct Rooms {
    cluster: Arc<Cluster>,
    directory: Arc<Mutex<Directory>>,
    fallow: Fallow,
    /// Rooms tick on a grid from here.
    epoch: Instant,
    /// Every home in the world, kept current by the index of the chain.
    pub homes: watch::Sender<Vec<Home>>,
}

pub struct Seat {
    pub ticket: Ticket,
    pub avatar: Arc<Avatar>,
}

impl Rooms {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        let directory = Arc::new(Mutex::new(Directory::new(cluster.node)));
        Self { cluster, directory, fallow: Fallow::default(), epoch: Instant::now(), homes: watch::Sender::default() }
    }

    /// From now on, on every node, these characters hold seats for each other as this party, leader first; or have none.
    pub fn set_company(&self, characters: &[Uuid], party: Option<Banner>) {
        self.note_company(characters, party);
        self.cluster.announce(|| Letter::Company(characters.to_vec(), party));
    }

    pub fn note_company(&self, characters: &[Uuid], party: Option<Banner>) {
        self.directory.lock().set_company(characters, party);
    }

    pub fn forget_companies(&self) {
        self.directory.lock().forget_companies();
    }

    pub fn party_of(&self, character: Uuid) -> Option<Uuid> {
        self.directory.lock().party_of(character)
    }

    pub fn instance(&self, character: Uuid, area: usize) -> Option<Instance> {
        let nodes = self.cluster.nodes();
        self.directory.lock().instance(character, area, &nodes)
    }

    fn set_cleared(&self, number: u64) {
        self.note_cleared(number);
        self.cluster.announce(|| Letter::Cleared(number));
    }

    pub fn cleared_here(&self) -> Vec<u64> {
        self.directory.lock().cleared().filter(|&number| host(number) == self.cluster.node).collect()
    }

    pub fn note_cleared(&self, number: u64) {
        self.directory.lock().mark_cleared(number);
    }
}
