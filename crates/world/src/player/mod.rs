//! A player in a room: intents in, motion out.

mod arms;
mod health;
mod work;

use std::collections::VecDeque;

use selda_protocol::{Aim, Event, Motion, Perk, PlayerView};
use uuid::Uuid;

use self::{arms::Arms, health::Health, work::Work};
pub use self::{health::tend_fallen, work::Node};
use crate::{
    Point, Sheet, Velocity,
    combat::{Body, Scene},
    geometry::{aim, vector},
};

/// Units per tick: five tiles a second.
pub const WALK_SPEED: u16 = 64;
pub const ROLL_TICKS: u32 = 5;
/// Attacks miss from the start of a roll for this long.
const EVADE_TICKS: u32 = 8;
const ROLL_COOLDOWN: u16 = 24;
/// Moves are applied one per tick, so that a tap inside a burst still counts. Older ones make way.
const QUEUED_MOVES: usize = 3;
/// What arrives this many ticks before its cooldown ends still counts, as lag bunches honest inputs.
const EARLY: u32 = 4;

type Direction = (f32, f32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Walk,
    Slowed,
    Roll,
}

impl Gait {
    pub fn velocity(self, (dx, dy): Direction) -> Velocity {
        match self {
            Self::Walk => Velocity::held(dx, dy, WALK_SPEED),
            Self::Slowed => Velocity::held(dx, dy, WALK_SPEED * 5 / 8),
            Self::Roll => Velocity::along((dx, dy), WALK_SPEED * 2),
        }
    }
}

/// What a character takes with it when it leaves a room.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Standing {
    pub at: Point,
    pub hp: u16,
}

#[derive(Clone, Copy)]
pub struct Stride {
    pub seq: u64,
    pub direction: Direction,
    pub rolls: bool,
}

pub struct Player {
    pub id: Uuid,
    pub sheet: Sheet,
    pub body: Body,
    /// The map's landmarks that it has walked into, by their places.
    pub found: Vec<usize>,
    facing: Aim,
    seq: u64,
    moves: VecDeque<Stride>,
    held: Direction,
    /// When its last roll began, and when the next may.
    rolled_at: Option<u32>,
    rolls_at: u32,
    arms: Arms,
    health: Health,
    work: Option<Work>,
}

impl Player {
    pub fn new(id: Uuid, sheet: Sheet, body: Body) -> Self {
        let (found, seq, moves, held, rolled_at, rolls_at, arms, health, work) = Default::default();
        Self { id, sheet, body, found, facing: (0, 64), seq, moves, held, rolled_at, rolls_at, arms, health, work }
    }

    pub fn motion(&self) -> Motion {
        self.body.motion(self.seq)
    }

    pub fn view(&self) -> PlayerView {
        PlayerView { id: self.id, hp: self.body.hp, look: self.sheet.look.clone(), motion: self.motion() }
    }

    fn has(&self, perk: Perk) -> bool {
        self.sheet.perk == Some(perk)
    }

    pub fn queue(&mut self, stride: Stride) {
        if self.moves.len() == QUEUED_MOVES {
            self.moves.pop_front();
        }
        self.moves.push_back(stride);
    }

    pub fn let_go(&mut self) {
        self.moves.clear();
        self.arms.lower();
        self.held = (0.0, 0.0);
    }

    fn has_rolled_within(&self, ticks: u32, tick: u32) -> bool {
        self.rolled_at.is_some_and(|began| tick < began + ticks)
    }

    pub fn evades(&self, tick: u32) -> bool {
        self.has_rolled_within(EVADE_TICKS, tick)
    }

    /// Whether a tick would change nothing for it.
    pub fn is_idle(&self) -> bool {
        let resting = self.moves.is_empty() && self.arms.is_lowered() && self.work.is_none();
        resting && !self.body.swerved && self.body.velocity == Velocity::STILL && self.body.hp == self.sheet.look.max_hp
    }

    pub fn walk(&mut self, scene: &mut Scene) {
        if !self.has_rolled_within(ROLL_TICKS, scene.tick) {
            self.stride(scene);
        }
        self.body.at = scene.map.step(self.body.at, self.body.velocity);
        if self.body.velocity != Velocity::STILL {
            self.rest(scene.events);
        }
    }

    fn stride(&mut self, scene: &mut Scene) {
        if let Some(Stride { seq, direction, rolls }) = self.moves.pop_front() {
            (self.seq, self.body.swerved) = (seq, true);
            if self.body.hp > 0 {
                self.facing = aim(direction).unwrap_or(self.facing);
                if !rolls {
                    self.held = direction;
                } else if scene.tick + EARLY >= self.rolls_at {
                    return self.roll(direction, scene);
                }
            }
        }
        let gait = if self.health.is_slowed(scene.tick) { Gait::Slowed } else { Gait::Walk };
        self.body.steer(gait.velocity(self.held));
    }

    fn roll(&mut self, direction: Direction, scene: &mut Scene) {
        let cooldown = if self.has(Perk::Nimble) { ROLL_COOLDOWN / 2 } else { ROLL_COOLDOWN };
        // Counted from when it was due, so that rolling early gains nothing over time.
        (self.rolled_at, self.rolls_at) = (Some(scene.tick), self.rolls_at.max(scene.tick) + u32::from(cooldown));
        self.arms.riposte = self.has(Perk::Nimble);
        self.body.steer(Gait::Roll.velocity(if aim(direction).is_some() { direction } else { vector(self.facing) }));
        scene.events.push(Event::Dodge { entity: self.body.entity, cooldown });
    }
}
