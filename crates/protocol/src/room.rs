//! What a room shows: who is there, how they move and what happens in a tick.
//!
//! Positions are in units, 256 to a tile. Velocities are units per tick, 20 ticks to a second.

use uuid::Uuid;

use crate::{Bolt, Event, Threat};

/// A player's or monster's number within one room.
pub type Entity = u32;
/// A direction, as a vector of length 64.
pub type Aim = (i8, i8);

wire! {
    pub struct Look {
        pub name: String,
        pub level: u8,
        pub hero: String,
        pub primary_color: String,
        pub accent_color: String,
        pub weapon: String,
        pub skin: Option<String>,
        pub companion: Option<String>,
        pub max_hp: u16,
        pub faction: crate::Faction,
    }

    /// Where something is at the end of a tick. It keeps this velocity, sliding along walls, until the next `Motion`.
    #[derive(Copy)]
    pub struct Motion {
        pub entity: Entity,
        pub x: u16,
        pub y: u16,
        pub vx: i16,
        pub vy: i16,
        /// The last `move` applied. A `Motion` with a new `seq` is from the first tick of that move.
        pub seq: u64,
    }

    pub struct PlayerView {
        /// The character's id.
        pub id: Uuid,
        pub hp: u16,
        #[serde(flatten)]
        pub look: Look,
        #[serde(flatten)]
        pub motion: Motion,
    }

    pub struct PlayerMotion {
        pub id: Uuid,
        #[serde(flatten)]
        pub motion: Motion,
    }

    pub struct MonsterView {
        pub key: String,
        /// Zero while it is dead.
        pub hp: u16,
        pub max_hp: u16,
        /// From 1 to 3 in a boss; 1 in the rest.
        pub phase: u8,
        /// It lies in wait, and cannot be hit.
        pub hidden: bool,
        #[serde(flatten)]
        pub motion: Motion,
    }

    /// A part of the map that changes. It covers a rectangle.
    pub struct FixtureView {
        pub fixture: u32,
        pub kind: FixtureKind,
        pub x: u16,
        pub y: u16,
        pub width: u16,
        pub height: u16,
        /// A wind's push.
        pub dx: i16,
        pub dy: i16,
        /// Whether a door needs a key.
        pub locked: bool,
        pub on: bool,
        /// Until it changes by itself; 0 if it will not.
        pub ticks: u16,
    }

    /// What each is while it is on.
    #[derive(Copy)]
    pub enum FixtureKind {
        /// Shut.
        Door,
        /// Lying there.
        Key,
        /// Pressed.
        Switch,
        /// Flooded: it slows and hurts.
        Tide,
        /// Blowing.
        Wind,
        /// A wall.
        Sand,
    }

    pub struct NodeView {
        pub node: u32,
        pub key: String,
        pub x: u16,
        pub y: u16,
        pub ready: bool,
    }

    pub struct Snapshot {
        pub you: Uuid,
        pub tick: u32,
        pub players: Vec<PlayerView>,
        pub monsters: Vec<MonsterView>,
        pub nodes: Vec<NodeView>,
        pub fixtures: Vec<FixtureView>,
        pub threats: Vec<Threat>,
        pub bolts: Vec<Bolt>,
        /// Players in the room who are not among `players`.
        pub others: u32,
    }

    /// The binary frame of the `selda.bin` subprotocol, in postcard encoding.
    #[derive(Default)]
    pub struct Tick {
        pub tick: u32,
        pub motions: Vec<Motion>,
        pub events: Vec<Event>,
    }

    pub struct Home {
        pub plot: u32,
        pub name: String,
        pub tier: u8,
        pub primary_color: String,
        pub accent_color: String,
    }

    #[derive(Copy)]
    pub enum ChatScope { Local, Global, Party }
}

impl Tick {
    pub fn is_empty(&self) -> bool {
        self.motions.is_empty() && self.events.is_empty()
    }

    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a tick is plain data")
    }

    pub fn decode(frame: &[u8]) -> Option<Self> {
        postcard::from_bytes(frame).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_fits_in_a_few_bytes_and_reads_back() {
        let motion = Motion { entity: 9, x: 9000, y: 7000, vx: -45, vy: 45, seq: 100 };
        let tick = Tick { tick: 5000, motions: vec![motion], events: vec![] };
        assert_eq!(tick.encode().len(), 12);
        assert_eq!(Tick::decode(&tick.encode()), Some(tick.clone()));
        assert_eq!(Tick::decode(&tick.encode()[..7]), None);
    }
}
