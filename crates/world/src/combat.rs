//! Bodies, and what a blow does to them; the same for players and monsters.

use rand_chacha::{ChaCha8Rng, rand_core::RngCore};
use selda_protocol::{Aim, Blow, Entity, Event, Motion, Stack};

use crate::{Map, Point, Velocity, content::Drop};

/// How far a body extends from its position, for blows.
const GIRTH: u32 = 96;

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

    /// Whether the blow could touch `other`, if aimed at it.
    pub fn reaches(&self, other: &Self, blow: &Blow, map: &Map) -> bool {
        other.hp > 0
            && self.at.distance(other.at) <= u32::from(blow.reach) + GIRTH
            && !map.is_safe(self.at)
            && !map.is_safe(other.at)
            && map.is_clear(self.at, other.at)
    }

    /// Deals the blow to `other` if it is within reach and arc, and says whether it was.
    pub fn strike(&self, other: &mut Self, aim: Aim, blow: &Blow, scene: &mut Scene) -> bool {
        if !self.reaches(other, blow, scene.map) {
            return false;
        }
        let ((dx, dy), (ax, ay)) = (self.at.offset_to(other.at), (f32::from(aim.0), f32::from(aim.1)));
        let off_aim = (ax * dy - ay * dx).atan2(ax * dx + ay * dy).abs().to_degrees();
        if self.at.distance(other.at) > GIRTH && off_aim * 2.0 > f32::from(blow.arc) {
            return false;
        }
        let spread = blow.damage / 5;
        let damage = (blow.damage - spread).saturating_add(scene.dice.below(u32::from(spread) * 2 + 1) as u16);
        other.hp = other.hp.saturating_sub(damage);
        if other.hp == 0 {
            other.steer(Velocity::STILL);
        }
        scene.events.push(Event::Hit { entity: other.entity, by: self.entity, damage, hp: other.hp });
        true
    }
}

/// What everyone in a room shares during a tick.
pub struct Scene<'a> {
    pub tick: u32,
    pub map: &'a Map,
    pub dice: &'a mut Dice,
    pub events: &'a mut Vec<Event>,
}

pub struct Dice(pub ChaCha8Rng);

impl Dice {
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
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
