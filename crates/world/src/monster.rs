//! How a monster roams, hunts and strikes.

use selda_protocol::{Aim, Entity, Event};
use uuid::Uuid;

use crate::{
    Point, TICKS_PER_SECOND, TILE, Velocity,
    combat::{Body, Scene},
    content::Species,
    geometry::aim,
    player::Player,
};

/// All monsters decide on the same ticks, so that their turns share frames.
const DECIDES_EVERY: u32 = 4;
const ROAMS_WITHIN: u32 = 2 * TILE as u32;
const HUNTS_WITHIN: u32 = 10 * TILE as u32;
const RETURN_TICKS: u32 = 6 * TICKS_PER_SECOND;

#[derive(Clone, Copy)]
enum State {
    Roaming {
        until: u32,
    },
    Hunting {
        prey: Entity,
        strikes_at: u32,
    },
    WindingUp {
        prey: Entity,
        aim: Aim,
        until: u32,
    },
    /// If a wall keeps it from its lair past `until`, it is put there.
    Returning {
        until: u32,
    },
    Dead {
        until: u32,
    },
}

pub struct Monster {
    /// Its place in the content's monsters.
    pub species: usize,
    pub body: Body,
    /// Each character who has hurt it gets loot of their own.
    attackers: Vec<Uuid>,
    lair: Point,
    state: State,
}

impl Monster {
    pub fn new(species: usize, body: Body) -> Self {
        Self { species, lair: body.at, body, attackers: vec![], state: State::Roaming { until: 0 } }
    }

    pub fn prey(&self) -> Option<Entity> {
        match self.state {
            State::Hunting { prey, .. } | State::WindingUp { prey, .. } => Some(prey),
            _ => None,
        }
    }

    /// Reacts to a blow. If that killed it, returns who earned a share.
    pub fn suffer(&mut self, from: &Player, species: &Species, tick: u32) -> Vec<Uuid> {
        if !self.attackers.contains(&from.id) {
            self.attackers.push(from.id);
        }
        if self.body.hp == 0 {
            self.state = State::Dead { until: tick + species.respawn };
            return std::mem::take(&mut self.attackers);
        }
        if self.prey().is_none() {
            self.state = State::Hunting { prey: from.body.entity, strikes_at: tick };
        }
        vec![]
    }

    pub fn step(&mut self, species: &Species, players: &mut [Option<Player>], scene: &mut Scene) {
        match self.state {
            State::Dead { until } if scene.tick >= until => {
                self.body.teleport(self.lair);
                self.recover(species, scene);
            }
            State::WindingUp { prey, aim, until } if scene.tick >= until => {
                scene.events.push(Event::Swing { entity: self.body.entity, aim });
                for player in players.iter_mut().flatten() {
                    if self.body.strike(&mut player.body, aim, &species.blow, scene) {
                        player.suffer(scene);
                    }
                }
                self.state = State::Hunting { prey, strikes_at: scene.tick + u32::from(species.blow.cooldown) };
            }
            _ if scene.tick.is_multiple_of(DECIDES_EVERY) => self.decide(species, players, scene),
            _ => {}
        }
        if self.body.velocity != Velocity::STILL {
            let next = scene.map.step(self.body.at, self.body.velocity);
            if scene.map.is_safe(next) { self.body.steer(Velocity::STILL) } else { self.body.at = next }
        }
    }

    fn recover(&mut self, species: &Species, scene: &mut Scene) {
        self.attackers.clear();
        self.body.steer(Velocity::STILL);
        self.body.set_hp(species.max_hp, scene.events);
        self.state = State::Roaming { until: scene.tick + TICKS_PER_SECOND };
    }

    fn head_for(&mut self, goal: Point, speed: u16) {
        self.body.steer(Velocity::along(self.body.at.offset_to(goal), speed));
    }

    fn decide(&mut self, species: &Species, players: &[Option<Player>], scene: &mut Scene) {
        let (at, lair, tick, map) = (self.body.at, self.lair, scene.tick, scene.map);
        let bodies = players.iter().flatten().map(|player| &player.body);
        let mut quarry =
            bodies.filter(|body| body.hp > 0 && lair.distance(body.at) <= HUNTS_WITHIN && !map.is_safe(body.at));
        match self.state {
            State::Roaming { until } => {
                let near =
                    quarry.filter(|body| at.distance(body.at) < species.notices.into() && map.is_clear(at, body.at));
                if let Some(prey) = near.min_by_key(|body| at.distance(body.at)) {
                    self.state = State::Hunting { prey: prey.entity, strikes_at: tick };
                } else if tick >= until {
                    self.wander(species, scene);
                }
            }
            State::Hunting { prey, strikes_at } => match quarry.find(|body| body.entity == prey) {
                None => self.state = State::Returning { until: tick + RETURN_TICKS },
                Some(body) if at.distance(body.at) > species.blow.reach.into() || !map.is_clear(at, body.at) => {
                    self.head_for(body.at, species.speed);
                }
                Some(body) => {
                    self.body.steer(Velocity::STILL);
                    if tick >= strikes_at {
                        let aim = aim(at.offset_to(body.at)).unwrap_or((64, 0));
                        scene.events.push(Event::Windup { entity: self.body.entity, aim, ticks: species.windup });
                        self.state = State::WindingUp { prey, aim, until: tick + u32::from(species.windup) };
                    }
                }
            },
            State::Returning { .. } if at.distance(lair) <= TILE.into() => self.recover(species, scene),
            State::Returning { until } if tick >= until => self.body.teleport(lair),
            State::Returning { .. } => self.head_for(lair, species.speed),
            State::WindingUp { .. } | State::Dead { .. } => {}
        }
    }

    /// Alternates a short stroll with a longer pause.
    fn wander(&mut self, species: &Species, scene: &mut Scene) {
        let strolling = self.body.velocity != Velocity::STILL;
        if strolling {
            self.body.steer(Velocity::STILL);
        } else if self.body.at.distance(self.lair) > ROAMS_WITHIN {
            self.head_for(self.lair, species.speed / 2);
        } else {
            let mut part = || scene.dice.below(17) as f32 - 8.0;
            self.body.steer(Velocity::along((part(), part()), species.speed / 2));
        }
        let least = if strolling { 2 * TICKS_PER_SECOND } else { TICKS_PER_SECOND };
        self.state = State::Roaming { until: scene.tick + least + scene.dice.below(least) };
    }
}
