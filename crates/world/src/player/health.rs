//! A player's wounds and ailments, falling, and getting up again.

use selda_protocol::{Code, Entity, Event, FixtureKind, Force, Refusal, Status};

use super::Player;
use crate::{TICKS_PER_SECOND as SECOND, TILE, combat::Scene, content::Ailment};

/// A fight lasts this long past its last blow, or the last look of a hunting monster.
const FIGHT_TICKS: u32 = 3 * SECOND;
const FALLEN_TICKS: u32 = 3 * SECOND;
/// How long the fallen wait for help, if anyone is there to give it.
const WAIT_TICKS: u32 = 20 * SECOND;
const REVIVE_TICKS: u32 = 2 * SECOND;
const REVIVE_WITHIN: u32 = TILE as u32 * 3 / 2;
const AILMENT_TICKS: u32 = 3 * SECOND;
const SHIELD_TICKS: u32 = 8 * SECOND;
const DRINK_COOLDOWN: u32 = 8 * SECOND;

/// All but `shield` are ticks.
#[derive(Default)]
pub struct Health {
    calm_at: u32,
    struck_at: Option<u32>,
    slowed_until: u32,
    poisoned_until: u32,
    shield: u16,
    shielded_until: u32,
    drinks_at: u32,
    fell_at: u32,
    /// Whether the fallen player has asked not to wait for help.
    given_up: bool,
    revived_at: Option<u32>,
    /// What it was last told of when it will rise; `None` while a boss fight goes on.
    told: Option<Option<u32>>,
}

impl Health {
    pub fn is_slowed(&self, tick: u32) -> bool {
        tick < self.slowed_until
    }
}

impl Player {
    pub fn is_fighting(&self, tick: u32) -> bool {
        self.body.hp == 0 || tick < self.health.calm_at
    }

    pub fn has_just_struck(&self, tick: u32) -> bool {
        self.health.struck_at.is_some_and(|at| tick < at + 2 * FIGHT_TICKS)
    }

    pub fn stay_alert(&mut self, tick: u32) {
        self.health.calm_at = tick + FIGHT_TICKS;
    }

    pub fn join_fight(&mut self, tick: u32) {
        self.health.struck_at = Some(tick);
        self.stay_alert(tick);
    }

    fn show(&self, status: Status, ticks: u32, events: &mut Vec<Event>) {
        events.push(Event::Status { entity: self.body.entity, status, ticks: ticks as u16 });
    }

    pub fn hurt(&mut self, by: Entity, damage: u16, ailment: Option<Ailment>, scene: &mut Scene) {
        if self.body.hp == 0 {
            return;
        }
        self.stay_alert(scene.tick);
        self.rest(scene.events);
        let absorbed = if scene.tick < self.health.shielded_until { self.health.shield.min(damage) } else { 0 };
        self.health.shield -= absorbed;
        if absorbed > 0 && self.health.shield == 0 {
            self.show(Status::Shielded, 0, scene.events);
        }
        self.body.lose_hp(
            by,
            damage - absorbed,
            if absorbed > 0 { Force::Blocked } else { Force::Plain },
            scene.events,
        );
        if self.body.hp == 0 {
            self.let_go();
            self.health = Health { fell_at: scene.tick, struck_at: self.health.struck_at, ..Health::default() };
        } else if let Some(ailment) = ailment.filter(|_| absorbed < damage) {
            let (until, status) = match ailment {
                Ailment::Slow => (&mut self.health.slowed_until, Status::Slowed),
                Ailment::Venom => (&mut self.health.poisoned_until, Status::Poisoned),
            };
            *until = scene.tick + AILMENT_TICKS;
            self.show(status, AILMENT_TICKS, scene.events);
        }
    }

    /// Hurts by a share of its health, whatever its level.
    pub fn hurt_by_one_part_in(&mut self, parts: u16, scene: &mut Scene) {
        self.hurt(self.body.entity, self.sheet.look.max_hp.div_ceil(parts), None, scene);
    }

    pub fn heal(&mut self, amount: u16, events: &mut Vec<Event>) {
        if self.body.hp > 0 {
            self.body.set_hp(self.body.hp.saturating_add(amount).min(self.sheet.look.max_hp), events);
        }
    }

    /// Shields do not add up: the stronger stands.
    pub(super) fn shield(&mut self, amount: u16, scene: &mut Scene) {
        let left = if scene.tick < self.health.shielded_until { self.health.shield } else { 0 };
        (self.health.shield, self.health.shielded_until) = (left.max(amount), scene.tick + SHIELD_TICKS);
        self.show(Status::Shielded, SHIELD_TICKS, scene.events);
    }

    pub fn may_drink(&self, tick: u32) -> Result<(), Refusal> {
        if !(1..self.sheet.look.max_hp).contains(&self.body.hp) {
            return Err(Code::NotReady.because("It would do nothing for you now."));
        }
        if tick < self.health.drinks_at {
            return Err(Code::NotReady.because("You have only just had one."));
        }
        Ok(())
    }

    pub fn drink(&mut self, heals: u16, tick: u32, events: &mut Vec<Event>) {
        self.health.drinks_at = tick + DRINK_COOLDOWN;
        events.push(Event::Drink { entity: self.body.entity, cooldown: DRINK_COOLDOWN as u16 });
        self.heal(heals, events);
    }

    pub fn give_up(&mut self) {
        self.health.given_up = self.body.hp == 0;
    }

    /// Once a second, venom and floods hurt, and rest mends.
    pub fn mend(&mut self, scene: &mut Scene) {
        if !scene.tick.is_multiple_of(SECOND) {
            return;
        }
        if scene.tick < self.health.poisoned_until {
            self.hurt_by_one_part_in(25, scene);
        }
        if scene.map.fixtures_at(self.body.at).any(|fixture| fixture.kind == FixtureKind::Tide) {
            self.hurt_by_one_part_in(10, scene);
        }
        if !self.is_fighting(scene.tick) {
            self.heal(self.sheet.look.max_hp.div_ceil(25), scene.events);
        }
    }
}

/// A friend who stays near raises the fallen where they lie. Otherwise they rise at the arrival, but not during a boss fight.
pub fn tend_fallen(players: &mut [Option<Player>], in_boss_fight: bool, scene: &mut Scene) {
    for slot in 0..players.len() {
        let Some(at) = players[slot].as_ref().filter(|player| player.body.hp == 0).map(|it| it.body.at) else {
            continue;
        };
        let standing = players.iter().flatten().filter(|friend| friend.body.hp > 0);
        let nearest = standing.map(|friend| friend.body.at.distance(at)).min();
        let Some(Player { body, health, sheet, .. }) = &mut players[slot] else { continue };

        let tended = nearest.is_some_and(|distance| distance <= REVIVE_WITHIN);
        if tended != health.revived_at.is_some() {
            health.revived_at = tended.then_some(scene.tick + REVIVE_TICKS);
            scene
                .events
                .push(Event::Revive { entity: body.entity, ticks: if tended { REVIVE_TICKS as u16 } else { 0 } });
        }
        let wait = if nearest.is_some() && !health.given_up { WAIT_TICKS } else { FALLEN_TICKS };
        let rises_at = (!in_boss_fight).then_some(health.fell_at + wait);
        if health.revived_at.is_some_and(|at| scene.tick >= at) {
            *health = Health { calm_at: scene.tick + FIGHT_TICKS, ..Health::default() };
            body.set_hp(sheet.look.max_hp.div_ceil(2), scene.events);
        } else if rises_at.is_some_and(|at| scene.tick >= at) {
            *health = Health::default();
            body.teleport(scene.map.arrival);
            body.set_hp(sheet.look.max_hp, scene.events);
        } else if health.told.replace(rises_at) != Some(rises_at) {
            let ticks = rises_at.map_or(0, |at| (at - scene.tick) as u16);
            scene.events.push(Event::Fall { entity: body.entity, ticks });
        }
    }
}
