//! What players and monsters have in common: bodies, dice, and the tick that they act in.

use rand_chacha::{ChaCha8Rng, rand_core::RngCore};
use selda_protocol::{AreaInfo, Deed, Entity, Event, Force, Motion, Prize, Stack};
use uuid::Uuid;

use crate::{Content, Map, Point, Velocity, content::Drop};

#[derive(Clone, Debug)]
pub struct Body {
    pub entity: Entity,
    pub at: Point,
    pub velocity: Velocity,
    pub hp: u16,
    /// Clients can no longer work out its motion, so they are told at the end of this tick.
    pub swerved: bool,
}

impl Body {
    pub fn new(entity: Entity, at: Point, hp: u16) -> Self {
        Self { entity, at, velocity: Velocity::STILL, hp, swerved: false }
    }

    pub fn steer(&mut self, velocity: Velocity) {
        self.swerved |= velocity != self.velocity;
        self.velocity = velocity;
    }

    pub fn teleport(&mut self, to: Point) {
        (self.at, self.velocity, self.swerved) = (to, Velocity::STILL, true);
    }

    pub fn motion(&self, seq: u64) -> Motion {
        Motion { entity: self.entity, x: self.at.x, y: self.at.y, vx: self.velocity.x, vy: self.velocity.y, seq }
    }

    pub fn set_hp(&mut self, hp: u16, events: &mut Vec<Event>) {
        if hp != self.hp {
            self.hp = hp;
            events.push(Event::Health { entity: self.entity, hp });
        }
    }

    pub fn lose_hp(&mut self, by: Entity, damage: u16, force: Force, events: &mut Vec<Event>) {
        self.hp = self.hp.saturating_sub(damage);
        if self.hp == 0 {
            self.steer(Velocity::STILL);
        }
        events.push(Event::Hit { entity: self.entity, by, damage, hp: self.hp, force });
    }
}

/// What a character has earned. It counts once the relay has saved it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Reward {
    pub character: Uuid,
    pub deed: Deed,
    /// The key of the monster, node, landmark or area.
    pub source: String,
    pub at: Point,
    /// Its SELDA is paid to a player once a day for each source.
    pub prize: Prize,
    /// A flag that it sets. A character who has that already earns nothing.
    pub once: Option<String>,
}

/// What everyone in a room shares during a tick.
pub struct Scene<'a> {
    pub tick: u32,
    pub content: &'a Content,
    pub area: &'a AreaInfo,
    pub map: &'a Map,
    pub dice: &'a mut Dice,
    pub events: &'a mut Vec<Event>,
    pub rewards: &'a mut Vec<Reward>,
}

pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Within a fifth either way.
    pub fn vary(&mut self, damage: u16) -> u16 {
        let spread = damage / 5;
        (damage - spread).saturating_add(self.below(u32::from(spread) * 2 + 1) as u16)
    }

    pub fn direction(&mut self) -> (f32, f32) {
        crate::geometry::turned((1.0, 0.0), self.below(360) as f32)
    }

    pub fn loot(&mut self, drops: &[Drop]) -> Vec<Stack> {
        let roll = |Drop { item, percent, quantity: (least, most) }: &Drop| {
            let drops = self.below(100) < u32::from(*percent);
            drops.then(|| Stack {
                item: item.clone(),
                quantity: u32::from(*least) + self.below(u32::from(most - least) + 1),
            })
        };
        drops.iter().filter_map(roll).collect()
    }
}
