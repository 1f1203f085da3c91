//! A player in a room: intents in, motion and health out.

use std::collections::VecDeque;

use selda_protocol::{Aim, Entity, Event, Motion, PlayerView};
use uuid::Uuid;

use crate::{
    Point, Sheet, TICKS_PER_SECOND, Velocity,
    combat::{Body, Scene},
    geometry::aim,
};

/// Units per tick: five tiles a second.
pub const WALK_SPEED: u16 = 64;
/// Moves are applied one per tick, so that a tap inside a burst still counts. Older ones make way.
const QUEUED_MOVES: usize = 3;
/// An attack that arrives this many ticks before its cooldown ends is kept, as lag bunches honest ones.
const EARLY_ATTACK: u32 = 4;
const FALLEN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// A fight lasts this long past its last blow.
const FIGHT_TICKS: u32 = 3 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Move {
        seq: u64,
        dx: f32,
        dy: f32,
    },
    Attack {
        target: Option<Entity>,
        direction: (f32, f32),
    },
    Earn {
        node: u32,
    },
    /// The socket has dropped, so nothing is held any more.
    LetGo,
}

/// What a character takes with it when it leaves a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub at: Point,
    pub hp: u16,
}

#[derive(Clone, Copy)]
pub struct Attack {
    pub target: Option<Entity>,
    pub aim: Option<Aim>,
}

#[derive(Clone, Copy)]
pub struct Work {
    pub node: usize,
    pub done_at: u32,
}

pub struct Player {
    pub id: Uuid,
    pub sheet: Sheet,
    pub body: Body,
    pub facing: Aim,
    pub work: Option<Work>,
    seq: u64,
    moves: VecDeque<(u64, Velocity)>,
    attack: Option<Attack>,
    strikes_at: u32,
    calm_at: u32,
    rises_at: u32,
}

impl Player {
    pub fn new(id: Uuid, sheet: Sheet, body: Body) -> Self {
        let moves = VecDeque::new();
        Self {
            id,
            sheet,
            body,
            facing: (0, 64),
            work: None,
            seq: 0,
            moves,
            attack: None,
            strikes_at: 0,
            calm_at: 0,
            rises_at: 0,
        }
    }

    pub fn motion(&self) -> Motion {
        self.body.motion(self.seq)
    }

    pub fn view(&self) -> PlayerView {
        PlayerView { id: self.id, hp: self.body.hp, look: self.sheet.look.clone(), motion: self.motion() }
    }

    pub fn queue_move(&mut self, seq: u64, velocity: Velocity) {
        if self.moves.len() == QUEUED_MOVES {
            self.moves.pop_front();
        }
        self.moves.push_back((seq, velocity));
    }

    pub fn queue_attack(&mut self, attack: Attack, tick: u32) {
        if self.body.hp > 0 && tick + EARLY_ATTACK >= self.strikes_at {
            self.attack = Some(attack);
        }
    }

    pub fn let_go(&mut self) {
        self.moves.clear();
        self.attack = None;
        self.body.steer(Velocity::STILL);
    }

    /// Where the moves still queued will leave it heading.
    pub fn will_stand_still(&self) -> bool {
        self.moves.back().map_or(self.body.velocity, |(_, velocity)| *velocity) == Velocity::STILL
    }

    /// Applies at once the moves still queued, so that work starts from rest.
    pub fn halt(&mut self) {
        if let Some(&(seq, _)) = self.moves.back() {
            (self.seq, self.body.swerved) = (seq, true);
        }
        self.let_go();
    }

    pub fn is_fighting(&self, tick: u32) -> bool {
        self.body.hp == 0 || tick < self.calm_at
    }

    pub fn join_fight(&mut self, tick: u32) {
        self.calm_at = tick + FIGHT_TICKS;
    }

    pub fn suffer(&mut self, scene: &mut Scene) {
        self.join_fight(scene.tick);
        self.rest(scene.events);
        if self.body.hp == 0 {
            self.attack = None;
            self.rises_at = scene.tick + FALLEN_TICKS;
        }
    }

    pub fn rest(&mut self, events: &mut Vec<Event>) {
        if self.work.take().is_some() {
            events.push(Event::Rest { entity: self.body.entity });
        }
    }

    pub fn heal(&mut self, amount: u16, events: &mut Vec<Event>) {
        if self.body.hp > 0 {
            self.body.set_hp(self.body.hp.saturating_add(amount).min(self.sheet.look.max_hp), events);
        }
    }

    /// Whether a tick would change nothing for it.
    pub fn is_idle(&self) -> bool {
        let resting = self.moves.is_empty() && self.attack.is_none() && self.work.is_none();
        resting && !self.body.swerved && self.body.velocity == Velocity::STILL && self.body.hp == self.sheet.look.max_hp
    }

    /// Moves and mends; returns the attack that is due, if any.
    pub fn step(&mut self, scene: &mut Scene) -> Option<Attack> {
        let max_hp = self.sheet.look.max_hp;
        if let Some((seq, velocity)) = self.moves.pop_front() {
            (self.seq, self.body.swerved) = (seq, true);
            if self.body.hp > 0 {
                self.body.velocity = velocity;
                self.facing = aim((velocity.x.into(), velocity.y.into())).unwrap_or(self.facing);
            }
        }
        if self.body.hp == 0 && scene.tick >= self.rises_at {
            self.body.teleport(scene.map.arrival);
            self.body.set_hp(max_hp, scene.events);
        }
        if self.body.velocity != Velocity::STILL {
            self.body.at = scene.map.step(self.body.at, self.body.velocity);
            self.rest(scene.events);
        }
        if scene.tick.is_multiple_of(TICKS_PER_SECOND) && !self.is_fighting(scene.tick) {
            self.heal(max_hp.div_ceil(25), scene.events);
        }
        let attack = self.attack.take_if(|_| scene.tick >= self.strikes_at)?;
        self.strikes_at = scene.tick + u32::from(self.sheet.blow.cooldown);
        self.rest(scene.events);
        Some(attack)
    }
}
