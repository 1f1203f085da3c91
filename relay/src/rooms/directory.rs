//! Who has a seat in which room, on any node. Each node counts the others' seats from its mirrors of their sessions.
//!
//! A member's seat also holds one for each of the others in the party, so that they can follow.

use std::collections::{BTreeSet, HashMap, HashSet};

use selda_protocol::PARTY_SEATS;
use uuid::Uuid;

use super::{Banner, Mailbox, Place, host};
use crate::cluster::Node;

/// In a world with fewer rooms, company matters more than keeping a player's room on their own node.
const FEW_ROOMS: usize = 64;

/// A room ends when its entry goes, and its mailbox with it.
struct Entry {
    /// `None` if it runs on another node, or has failed.
    mailbox: Option<Mailbox>,
    place: Place,
    /// Seats taken. A character has two for a moment if it sits down again before its old seat is dropped.
    taken: u32,
    /// Who has them; `None` in a shared room, which has no cap.
    seated: Option<Vec<Uuid>>,
    /// Seats neither taken nor held, as `with_space` has it.
    free: usize,
    /// Everyone who has been in an instance.
    visitors: HashSet<Uuid>,
    cleared: bool,
}

#[derive(Default)]
pub struct Directory {
    node: Node,
    rooms: HashMap<u64, Entry>,
    /// Each room's free seats and number, so the fullest that fits comes first.
    with_space: HashMap<(Place, Node), BTreeSet<(usize, u64)>>,
    /// The capped rooms in which each character has a seat.
    seats: HashMap<Uuid, Vec<u64>>,
    /// The party of each character that has one, and all its members, leader first.
    companies: HashMap<Uuid, (Banner, Vec<Uuid>)>,
    opened: u64,
}

/// An instance that someone of a character's party is in.
pub struct Instance {
    pub place: Place,
    pub cleared: bool,
    pub has_been_there: bool,
}

fn remove_one<T: PartialEq>(list: &mut Vec<T>, gone: T) {
    if let Some(place) = list.iter().position(|item| *item == gone) {
        list.remove(place);
    }
}

impl Directory {
    pub fn new(node: Node) -> Self {
        Self { node, ..Self::default() }
    }

    fn company<'a>(&'a self, character: &'a Uuid) -> &'a [Uuid] {
        self.companies.get(character).map_or(std::slice::from_ref(character), |(_, members)| members)
    }

    pub fn party_of(&self, character: Uuid) -> Option<Uuid> {
        self.companies.get(&character).map(|(banner, _)| banner.party)
    }

    pub fn set_company(&mut self, characters: &[Uuid], party: Option<Banner>) {
        for &character in characters {
            match party {
                Some(party) => self.companies.insert(character, (party, characters.to_vec())),
                None => self.companies.remove(&character),
            };
            self.seats.get(&character).cloned().into_iter().flatten().for_each(|number| self.recount(number));
        }
    }

    pub fn forget_companies(&mut self) {
        self.set_company(&self.companies.keys().copied().collect::<Vec<_>>(), None);
    }

    fn has_failed(&self, number: u64, room: &Entry) -> bool {
        room.mailbox.is_none() && host(number) == self.node
    }

    /// How many seats a room would have to find, were `newcomer` in it too. An instance holds none for the absent.
    fn spoken_for(&self, room: &Entry, newcomer: Option<&Uuid>) -> usize {
        let Some(seated) = &room.seated else { return 0 };
        let present = seated.iter().chain(newcomer);
        if room.place.instance.is_some() {
            return present.collect::<HashSet<_>>().len();
        }
        present.flat_map(|character| self.company(character)).collect::<HashSet<_>>().len()
    }

    fn recount(&mut self, number: u64) {
        let Some(room) = self.rooms.get(&number) else { return };
        let is_public = room.taken > 0 && room.place.instance.is_none() && !self.has_failed(number, room);
        let free = if is_public { PARTY_SEATS.saturating_sub(self.spoken_for(room, None)) } else { 0 };
        let Some(room) = self.rooms.get_mut(&number) else { return };
        let was_free = std::mem::replace(&mut room.free, free);
        if was_free != free {
            let key = (room.place, host(number));
            let with_space = self.with_space.entry(key).or_default();
            with_space.remove(&(was_free, number));
            with_space.extend((free > 0).then_some((free, number)));
            if with_space.is_empty() {
                self.with_space.remove(&key);
            }
        }
    }

    /// The capped rooms on these nodes that a character's party is in, the leader's first.
    fn rooms_of_company<'a>(&'a self, character: &'a Uuid, on: &'a [Node]) -> impl Iterator<Item = (u64, &'a Entry)> {
        let numbers = self.company(character).iter().filter_map(|member| self.seats.get(member)).flatten();
        let rooms = numbers.filter_map(|&number| Some((number, self.rooms.get(&number)?)));
        rooms.filter(|&(number, room)| on.contains(&host(number)) && !self.has_failed(number, room))
    }

    /// The room of a place in which the character's party is, and which has seats for all of it.
    pub fn room_of_company(&self, character: Uuid, place: Place, on: &[Node]) -> Option<u64> {
        let fits = |room: &Entry| room.place == place && self.spoken_for(room, Some(&character)) <= PARTY_SEATS;
        self.rooms_of_company(&character, on).find(|(_, room)| fits(room)).map(|(number, _)| number)
    }

    /// Whether the party belongs in another room of the place: one that it is in, or, if none of those fits it, a new one.
    pub fn is_astray(&self, character: Uuid, place: Place, number: u64, on: &[Node]) -> bool {
        let is_split =
            || self.rooms_of_company(&character, on).any(|(other, room)| room.place == place && other != number);
        self.room_of_company(character, place, on).map_or_else(is_split, |room| room != number)
    }

    /// A node's fullest room that has seats for the character's whole party.
    pub fn room_with_space(&self, character: Uuid, place: Place, on: Node) -> Option<u64> {
        let needed = self.company(&character).len();
        self.with_space.get(&(place, on))?.range((needed, 0)..).next().map(|&(_, number)| number)
    }

    /// Which node to ask for a seat in a capped room. `nodes` starts with this one.
    pub fn best_host(&self, character: Uuid, place: Place, nodes: &[Node]) -> Node {
        let mut near = nodes.iter().take(if self.rooms.len() < FEW_ROOMS { nodes.len() } else { 1 });
        let mut with_space = || near.find_map(|&node| self.room_with_space(character, place, node));
        let of_party =
            self.companies.get(&character).map(|(banner, _)| banner.node).filter(|node| nodes.contains(node));
        let known = self.room_of_company(character, place, nodes).map(host).or(of_party);
        known.or_else(|| with_space().map(host)).unwrap_or(self.node)
    }

    /// The newest of the party's instances of an area.
    pub fn instance(&self, character: Uuid, area: usize, on: &[Node]) -> Option<Instance> {
        let rooms = self.rooms_of_company(&character, on).filter(|(_, room)| room.place.area == area);
        let (_, room) = rooms.filter(|(_, room)| room.place.instance.is_some()).max_by_key(|&(number, _)| number)?;
        Some(Instance { place: room.place, cleared: room.cleared, has_been_there: room.visitors.contains(&character) })
    }

    pub fn mark_cleared(&mut self, number: u64) {
        self.rooms.entry(number).and_modify(|room| room.cleared = true);
    }

    pub fn cleared(&self) -> impl Iterator<Item = u64> {
        self.rooms.iter().filter(|(_, room)| room.cleared).map(|(&number, _)| number)
    }

    /// Nobody more is sent to it.
    pub fn mark_failed(&mut self, number: u64) {
        self.rooms.entry(number).and_modify(|room| room.mailbox = None);
        self.recount(number);
    }

    pub fn next_number(&self) -> u64 {
        (self.opened + 1) << 32 | u64::from(self.node)
    }

    /// Does nothing if the room is known. Someone must `sit` in it before the lock is let go.
    pub fn open(&mut self, number: u64, place: Place, mailbox: Option<Mailbox>, is_capped: bool) {
        self.opened = self.opened.max(number >> 32);
        let (seated, visitors) = (is_capped.then(Vec::new), HashSet::new());
        self.rooms.entry(number).or_insert(Entry {
            mailbox,
            place,
            taken: 0,
            seated,
            free: 0,
            visitors,
            cleared: false,
        });
    }

    pub fn sit(&mut self, number: u64, character: Uuid) -> Option<Mailbox> {
        let room = self.rooms.get_mut(&number).expect("a room is found and sat in under one lock");
        room.taken += 1;
        if let Some(seated) = &mut room.seated {
            seated.push(character);
            self.seats.entry(character).or_default().push(number);
        }
        room.visitors.extend(room.place.instance.map(|_| character));
        let mailbox = room.mailbox.clone();
        self.recount(number);
        mailbox
    }

    pub fn rise(&mut self, number: u64, character: Uuid) {
        let Some(room) = self.rooms.get_mut(&number) else { return };
        room.taken -= 1;
        let is_empty = room.taken == 0;
        if let (Some(seated), Some(seats)) = (&mut room.seated, self.seats.get_mut(&character)) {
            remove_one(seated, character);
            remove_one(seats, number);
            if seats.is_empty() {
                self.seats.remove(&character);
            }
        }
        self.recount(number);
        if is_empty {
            self.rooms.remove(&number);
        }
    }
}
