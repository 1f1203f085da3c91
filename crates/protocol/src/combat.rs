//! What happens in a tick, besides motion.

use crate::{Aim, Effect, Entity};

wire! {
    #[derive(Copy)]
    #[serde(rename_all_fields = "camelCase")]
    pub enum Event {
        /// A player swings, or a monster lets its attack go.
        Swing { entity: Entity, aim: Aim, finisher: bool },
        /// A monster will attack that way in `ticks`, unless it is killed or stunned first.
        Windup { entity: Entity, aim: Aim, ticks: u16 },
        Threat(Threat),
        Bolt(Bolt),
        /// A bolt has hit someone.
        BoltEnd { bolt: u32 },
        /// At zero `hp` it falls. Venom and the map hurt in the victim's own name.
        Hit { entity: Entity, by: Entity, damage: u16, hp: u16, force: Force },
        /// Healing, or rising after a fall.
        Health { entity: Entity, hp: u16 },
        /// A roll begins. The next may in `cooldown` ticks.
        Dodge { entity: Entity, cooldown: u16 },
        /// An attack missed a rolling player.
        Evade { entity: Entity },
        /// A scroll takes effect round a point.
        Cast { entity: Entity, effect: Effect, element: Option<Element>, x: u16, y: u16, reach: u16, cooldown: u16 },
        /// A player's companion acts on `target`.
        Aid { entity: Entity, effect: Effect, target: Entity },
        /// It lasts `ticks`; at 0 it has ended early.
        Status { entity: Entity, status: Status, ticks: u16 },
        /// A player has fallen, and rises at the arrival in `ticks`; at 0, only when the boss fight is over.
        Fall { entity: Entity, ticks: u16 },
        /// A friend who stays near will raise the player in `ticks`; at 0 the friend has left.
        Revive { entity: Entity, ticks: u16 },
        /// A potion is drunk. The next may be in `cooldown` ticks.
        Drink { entity: Entity, cooldown: u16 },
        Hide { entity: Entity, hidden: bool },
        /// A monster's health is scaled to the party, or a boss enters a phase.
        Might { entity: Entity, hp: u16, max_hp: u16, phase: u8 },
        /// A player starts on a node, and is done in `ticks`; at 0 they are fishing.
        Work { entity: Entity, node: u32, ticks: u16 },
        /// The float twitches. Pulling now loses the fish.
        Nibble { entity: Entity },
        /// Pull, with `earn`, within `ticks`. It takes `pulls` more to land the fish.
        Bite { entity: Entity, ticks: u16, pulls: u8 },
        /// The fish is lost.
        Slip { entity: Entity },
        /// A player's work is over, finished or not.
        Rest { entity: Entity },
        Node { node: u32, ready: bool },
        /// It changes again in `ticks`; at 0, not by itself.
        Fixture { fixture: u32, on: bool, ticks: u16 },
        /// The dungeon or the boss is beaten, `ticks` after the room opened.
        Cleared { ticks: u32 },
    }

    /// Ground that will be struck in `ticks`, unless the monster is killed or stunned first.
    #[derive(Copy)]
    pub struct Threat {
        pub by: Entity,
        pub shape: Shape,
        pub x: u16,
        pub y: u16,
        pub aim: Aim,
        pub reach: u16,
        pub width: u16,
        pub ticks: u16,
        pub element: Option<Element>,
    }

    #[derive(Copy)]
    pub enum Shape {
        /// `width` degrees about the aim.
        Cone,
        /// `width` units across, along the aim.
        Line,
        /// All round, from `width` units out.
        Ring,
    }

    /// A missile that flies straight for `ticks`.
    #[derive(Copy)]
    pub struct Bolt {
        pub bolt: u32,
        pub x: u16,
        pub y: u16,
        pub vx: i16,
        pub vy: i16,
        pub ticks: u16,
        pub element: Option<Element>,
    }

    /// What an attack looks like.
    #[derive(Copy)]
    pub enum Element { Thorn, Water, Spark, Feather, Glass, Ember, Rock, Spore, Frost }

    #[derive(Copy)]
    pub enum Force { Plain, Strong, Blocked }

    #[derive(Copy)]
    pub enum Status { Slowed, Poisoned, Shielded, Stunned }
}

impl Event {
    /// Whose event it is; `None` if it is the whole room's.
    pub fn entity(&self) -> Option<Entity> {
        match *self {
            Self::Swing { entity, .. }
            | Self::Windup { entity, .. }
            | Self::Hit { entity, .. }
            | Self::Health { entity, .. }
            | Self::Dodge { entity, .. }
            | Self::Evade { entity }
            | Self::Cast { entity, .. }
            | Self::Aid { entity, .. }
            | Self::Status { entity, .. }
            | Self::Fall { entity, .. }
            | Self::Revive { entity, .. }
            | Self::Drink { entity, .. }
            | Self::Hide { entity, .. }
            | Self::Might { entity, .. }
            | Self::Work { entity, .. }
            | Self::Nibble { entity }
            | Self::Bite { entity, .. }
            | Self::Slip { entity }
            | Self::Rest { entity } => Some(entity),
            Self::Threat(_)
            | Self::Bolt(_)
            | Self::BoltEnd { .. }
            | Self::Node { .. }
            | Self::Fixture { .. }
            | Self::Cleared { .. } => None,
        }
    }
}
