//! How monsters roam, choose their prey and close in on it.

use selda_protocol::{AreaKind, Entity};

use super::{Monster, State, attack};
use crate::{
    Point, TICKS_PER_SECOND, TILE, Velocity,
    combat::{Body, Scene},
    dangers::Dangers,
    geometry::aim,
    player::Player,
};

/// All monsters decide on the same ticks, so that their turns share frames.
const DECIDES_EVERY: u32 = 4;
const ROAMS_WITHIN: u32 = 2 * TILE as u32;
const HUNTS_WITHIN: u32 = 10 * TILE as u32;
/// A pack joins in from this far.
const HOWL: u32 = 9 * TILE as u32;
/// The longest way round, in tiles, that a monster looks for.
const DETOUR: u16 = 32;
const RETURN_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// How long it backs away before it attacks anyway, and how long it chases before it tries its next attack.
const RETREAT_TICKS: u32 = TICKS_PER_SECOND;
const CHASE_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub fn step_all(monsters: &mut [Monster], players: &mut [Option<Player>], dangers: &mut Dangers, scene: &mut Scene) {
    let head_count = if monsters.is_empty() { 0 } else { players.iter().flatten().count() as u32 };
    for number in 0..monsters.len() {
        let master = monsters[number].master.map(|master| &monsters[master as usize]);
        let dismissed = master.is_some_and(|master| master.body.hp == 0 || master.prey().is_none());
        let monster = &mut monsters[number];
        if dismissed {
            monster.body.steer(Velocity::STILL);
            monster.body.set_hp(0, scene.events);
        }
        match monster.state {
            State::Dead { until } if scene.tick >= until => {
                monster.body.teleport(monster.lair);
                monster.recover(scene);
            }
            State::Dead { .. } => continue,
            _ if monster.body.hp == 0 => {
                monster.die(players, scene);
                continue;
            }
            State::WindingUp { prey, aim, until } if scene.tick >= until => {
                attack::release(monsters, number, prey, aim, dangers, scene);
            }
            State::Spent { slides_until, .. } if scene.tick == slides_until => monster.body.steer(Velocity::STILL),
            _ if scene.tick.is_multiple_of(DECIDES_EVERY) => {
                monster.decide(players, dangers, scene);
                call_pack(monsters, number, scene);
            }
            _ => {}
        }
        let monster = &mut monsters[number];
        if monster.body.hp > 0 {
            monster.measure_up(head_count, scene);
        }
        let next = scene.map.step(monster.body.at, monster.body.velocity);
        if next != monster.body.at && scene.map.is_safe(next) {
            monster.body.teleport(monster.body.at);
        } else {
            monster.body.at = next;
        }
        monster.trail[scene.tick as usize % monster.trail.len()] = monster.body.at;
    }
}

fn call_pack(monsters: &mut [Monster], caller: usize, scene: &mut Scene) {
    let (species, at) = (monsters[caller].species, monsters[caller].body.at);
    let Some(prey) = monsters[caller].prey().filter(|_| scene.content.monsters[species].packs) else { return };
    for fellow in monsters {
        let hears = fellow.species == species && fellow.body.at.distance(at) <= HOWL;
        if hears && matches!(fellow.state, State::Roaming { .. }) && scene.map.is_clear(at, fellow.body.at) {
            fellow.rouse(prey, scene);
        }
    }
}

impl Monster {
    fn recover(&mut self, scene: &mut Scene) {
        self.attackers.clear();
        self.turn = 0;
        self.body.steer(Velocity::STILL);
        self.body.set_hp(self.max_hp, scene.events);
        self.hide(self.species(scene.content).hides, scene);
        self.state = State::Roaming { until: scene.tick + TICKS_PER_SECOND };
    }

    /// False if there is no way.
    fn head_for(&mut self, goal: Point, speed: u16, scene: &Scene) -> bool {
        let next = scene.map.route(self.body.at, goal, DETOUR);
        let (at, next_or_here) = (self.body.at, next.unwrap_or(self.body.at));
        // It slows for a near turning, which it would otherwise overshoot before it decides again.
        let speed = speed.min(at.distance(next_or_here).div_ceil(DECIDES_EVERY) as u16);
        self.body.steer(Velocity::along(at.offset_to(next_or_here), speed));
        next.is_some()
    }

    fn decide(&mut self, players: &mut [Option<Player>], dangers: &mut Dangers, scene: &mut Scene) {
        let (species, at, lair, tick, map) =
            (self.species(scene.content), self.body.at, self.lair, scene.tick, scene.map);
        let range = if scene.area.kind == AreaKind::Arena { u32::MAX } else { HUNTS_WITHIN };
        let is_quarry = move |body: &Body| body.hp > 0 && lair.distance(body.at) <= range && !map.is_safe(body.at);
        if let Some(prey) = self.prey() {
            let hunted = |player: &&mut Player| species.boss.is_some() || player.body.entity == prey;
            players.iter_mut().flatten().filter(hunted).for_each(|player| player.stay_alert(tick));
        }
        let quarry = || players.iter().flatten().map(|player| &player.body).filter(|body| is_quarry(body));
        let nearest = || quarry().min_by_key(|body| at.distance(body.at));
        match self.state {
            State::Roaming { until } => {
                let seen = |body: &&Body| at.distance(body.at) < species.notices.into() && map.is_clear(at, body.at);
                if let Some(prey) = quarry().filter(seen).min_by_key(|body| at.distance(body.at)) {
                    self.rouse(prey.entity, scene);
                } else if tick >= until && !self.hidden {
                    self.wander(scene);
                }
            }
            State::Spent { prey, until, .. } if tick >= until => {
                // A boss spreads its attention round the party.
                let anyone =
                    species.boss.and_then(|_| quarry().nth(scene.dice.below(quarry().count() as u32) as usize));
                self.state = State::Hunting { prey: anyone.map_or(prey, |body| body.entity), since: tick };
            }
            State::Hunting { prey, since } => match quarry().find(|body| body.entity == prey).or_else(nearest) {
                Some(prey) => self.hunt(prey, since, quarry().map(|body| body.at), dangers, scene),
                None => self.state = State::Returning { until: tick + RETURN_TICKS },
            },
            State::Returning { .. } if at.distance(lair) <= TILE.into() => self.recover(scene),
            State::Returning { until } => {
                // A boss starts afresh at once, so that the fallen cannot rise and finish it.
                if tick >= until || species.boss.is_some() || !self.head_for(lair, species.speed, scene) {
                    self.body.teleport(lair);
                    self.recover(scene);
                }
            }
            State::WindingUp { .. } | State::Spent { .. } | State::Dead { .. } => {}
        }
    }

    fn hunt(
        &mut self,
        prey: &Body,
        mut since: u32,
        quarry: impl Iterator<Item = Point>,
        dangers: &mut Dangers,
        scene: &mut Scene,
    ) {
        let (species, at) = (self.species(scene.content), self.body.at);
        if scene.tick >= since + CHASE_TICKS {
            (self.turn, since) = (self.turn + 1, scene.tick);
        }
        self.state = State::Hunting { prey: prey.entity, since };
        self.facing = aim(at.offset_to(prey.at)).unwrap_or(self.facing);
        let distance = at.distance(prey.at);
        if distance < species.keeps_away.into() && scene.tick < since + RETREAT_TICKS {
            self.body.steer(Velocity::along(prey.at.offset_to(at), species.speed));
        } else if distance <= self.next_attack(scene).1.range().into() && scene.map.is_clear(at, prey.at) {
            self.wind_up(prey.entity, prey.at, quarry, dangers, scene);
        } else if !self.head_for(prey.at, species.speed, scene) && species.boss.is_none() {
            self.state = State::Returning { until: scene.tick + RETURN_TICKS };
        }
    }

    pub(super) fn summon(&mut self, at: Point, prey: Entity, scene: &mut Scene) {
        self.body.teleport(at);
        self.trail.fill(at);
        self.body.set_hp(self.max_hp, scene.events);
        self.state = State::Spent { prey, slides_until: 0, until: scene.tick + TICKS_PER_SECOND / 2 };
    }

    /// Alternates a short stroll with a longer pause.
    fn wander(&mut self, scene: &mut Scene) {
        let (strolling, speed) = (self.body.velocity != Velocity::STILL, self.species(scene.content).speed / 2);
        if strolling {
            self.body.steer(Velocity::STILL);
        } else if self.body.at.distance(self.lair) > ROAMS_WITHIN {
            self.head_for(self.lair, speed, scene);
        } else {
            self.body.steer(Velocity::along(scene.dice.direction(), speed));
        }
        let least = if strolling { 2 * TICKS_PER_SECOND } else { TICKS_PER_SECOND };
        self.state = State::Roaming { until: scene.tick + least + scene.dice.below(least) };
    }
}
