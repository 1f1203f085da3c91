//! A monster: its health, and what being hurt, stunned or killed does to it.

mod attack;
mod hunt;

use selda_protocol::{Aim, Deed, Entity, Event, Force, MonsterView, Prize, Status};
use uuid::Uuid;

pub use self::hunt::step_all;
use crate::{
    Content, Map, Point, Reward, TICKS_PER_SECOND, TILE, Velocity,
    combat::{Body, Scene},
    content::Species,
    geometry::{degrees_between, vector},
    player::Player,
};

/// The most ticks of lag that a blow makes up for.
pub const REWIND: u32 = 6;
/// Those who are fighting this near to a kill share in it.
const SHARED_WITHIN: u32 = 8 * TILE as u32;
/// In a party's own room, each further player adds this many tenths of a monster's health.
const TENTHS_PER_PLAYER: u32 = 7;
const REEL_TICKS: u32 = 10;
/// After reeling, it stands firm for this long.
const POISE_TICKS: u32 = 3 * TICKS_PER_SECOND;
const TOP_SPEED: u16 = TILE / 2;

#[derive(Clone, Copy)]
enum State {
    Roaming {
        until: u32,
    },
    Hunting {
        prey: Entity,
        since: u32,
    },
    WindingUp {
        prey: Entity,
        aim: Aim,
        until: u32,
    },
    /// Open to blows, after its own or while stunned. It keeps its velocity up to `slides_until`.
    Spent {
        prey: Entity,
        slides_until: u32,
        until: u32,
    },
    /// If walls keep it from its lair past `until`, it is put there.
    Returning {
        until: u32,
    },
    Dead {
        until: u32,
    },
}

pub struct Monster {
    /// Its place in the content's monsters.
    species: usize,
    pub body: Body,
    max_hp: u16,
    phase: u8,
    hidden: bool,
    facing: Aim,
    /// Who summons it. A minion starts out dead, and earns nobody anything.
    master: Option<Entity>,
    /// Each character who has hurt it gets loot of their own.
    attackers: Vec<Uuid>,
    lair: Point,
    /// Where it stood at the end of each of the last ticks.
    trail: [Point; REWIND as usize + 2],
    /// Counts through its attacks.
    turn: usize,
    /// The place among its attacks of the last that it wound up.
    winding: usize,
    firm_until: u32,
    state: State,
}

/// A map's monsters in its own order, and then those that they may summon.
pub fn populate(content: &Content, map: &Map) -> Vec<Monster> {
    let mut monsters = vec![];
    let add = |monsters: &mut Vec<Monster>, key: &str, at, master| {
        let species = content.monsters.iter().position(|species| species.key == key).expect("content is checked");
        monsters.push(Monster::new(monsters.len() as Entity, species, &content.monsters[species], at, master));
    };
    map.monsters.iter().for_each(|spawn| add(&mut monsters, &spawn.key, spawn.at, None));
    for (master, spawn) in map.monsters.iter().enumerate() {
        for attack in &content.monsters[monsters[master].species].attacks {
            let minions = attack.summons.iter().flat_map(|key| std::iter::repeat_n(key, attack.count.into()));
            minions.for_each(|key| add(&mut monsters, key, spawn.at, Some(master as Entity)));
        }
    }
    monsters
}

impl Monster {
    fn new(entity: Entity, number: usize, species: &Species, lair: Point, master: Option<Entity>) -> Self {
        Self {
            species: number,
            body: Body::new(entity, lair, if master.is_some() { 0 } else { species.max_hp }),
            max_hp: species.max_hp,
            phase: 1,
            hidden: species.hides && master.is_none(),
            facing: (0, 64),
            master,
            attackers: vec![],
            lair,
            trail: [lair; _],
            turn: 0,
            winding: 0,
            firm_until: 0,
            state: if master.is_some() { State::Dead { until: u32::MAX } } else { State::Roaming { until: 0 } },
        }
    }

    pub fn species<'a>(&self, content: &'a Content) -> &'a Species {
        &content.monsters[self.species]
    }

    pub fn view(&self, content: &Content) -> MonsterView {
        let &Self { max_hp, phase, hidden, .. } = self;
        let key = self.species(content).key.clone();
        MonsterView { key, hp: self.body.hp, max_hp, phase, hidden, motion: self.body.motion(0) }
    }

    pub fn prey(&self) -> Option<Entity> {
        match self.state {
            State::Hunting { prey, .. } | State::WindingUp { prey, .. } | State::Spent { prey, .. } => Some(prey),
            _ => None,
        }
    }

    pub fn is_winding_up(&self) -> bool {
        self.body.hp > 0 && matches!(self.state, State::WindingUp { .. })
    }

    pub fn will_return(&self) -> bool {
        matches!(self.state, State::Dead { until } if until < u32::MAX)
    }

    pub fn is_boss_at_bay(&self, content: &Content) -> bool {
        self.species(content).boss.is_some() && self.prey().is_some()
    }

    pub fn can_be_hit(&self) -> bool {
        self.body.hp > 0 && !self.hidden
    }

    /// Where it stood `lag` ticks before the last one ended.
    pub fn stood(&self, tick: u32, lag: u32) -> Point {
        self.trail[tick.saturating_sub(1 + lag.min(REWIND)) as usize % self.trail.len()]
    }

    /// Whether its guard is up towards a point.
    pub fn guards_against(&self, from: Point, content: &Content) -> bool {
        let off_front = degrees_between(vector(self.facing), self.body.at.offset_to(from));
        self.species(content).guards && !matches!(self.state, State::Spent { .. }) && off_front < 75.0
    }

    pub fn hurt(&mut self, from: &mut Player, damage: u16, force: Force, scene: &mut Scene) {
        if !self.can_be_hit() {
            return;
        }
        from.join_fight(scene.tick);
        if !self.attackers.contains(&from.id) {
            self.attackers.push(from.id);
        }
        self.body.lose_hp(from.body.entity, damage, force, scene.events);
        self.rouse(from.body.entity, scene);
    }

    fn rouse(&mut self, prey: Entity, scene: &mut Scene) {
        if self.body.hp > 0 && self.prey().is_none() {
            self.state = State::Hunting { prey, since: scene.tick };
            self.hide(false, scene);
        }
    }

    fn hide(&mut self, hidden: bool, scene: &mut Scene) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            scene.events.push(Event::Hide { entity: self.body.entity, hidden });
        }
    }

    /// A boss shakes it off in a third of the time.
    pub fn stun(&mut self, prey: Entity, ticks: u16, scene: &mut Scene) {
        let ticks = if self.species(scene.content).boss.is_some() { ticks / 3 } else { ticks };
        self.body.steer(Velocity::STILL);
        self.state = State::Spent { prey, slides_until: scene.tick + 2, until: scene.tick + u32::from(ticks) };
        scene.events.push(Event::Status { entity: self.body.entity, status: Status::Stunned, ticks });
    }

    /// Knocks it back and out of its attack, unless it is a boss or has only just reeled.
    pub fn stagger(&mut self, by: &Body, scene: &mut Scene) {
        let species = self.species(scene.content);
        let stunned_for_longer =
            matches!(self.state, State::Spent { until, .. } if until > scene.tick + 2 * REEL_TICKS);
        if self.body.hp > 0 && species.boss.is_none() && scene.tick >= self.firm_until && !stunned_for_longer {
            self.firm_until = scene.tick + POISE_TICKS;
            self.stun(by.entity, REEL_TICKS as u16, scene);
            self.body.steer(Velocity::along(by.at.offset_to(self.body.at), if species.speed > 0 { 90 } else { 0 }));
        }
    }

    /// Scales its health to the players in a party's room, never downwards in a fight, and moves a boss through its phases.
    fn measure_up(&mut self, players: u32, scene: &mut Scene) {
        let (species, before) = (self.species(scene.content), (self.max_hp, self.phase));
        let scales = scene.area.kind.is_instance() && self.master.is_none();
        let tenths = 10 + if scales { TENTHS_PER_PLAYER * players.saturating_sub(1) } else { 0 };
        let max_hp = u16::try_from(u32::from(species.max_hp) * tenths / 10).unwrap_or(u16::MAX);
        if max_hp > self.max_hp || (max_hp < self.max_hp && self.prey().is_none()) {
            self.body.hp = (u32::from(self.body.hp) * u32::from(max_hp)).div_ceil(self.max_hp.into()) as u16;
            self.max_hp = max_hp;
        }
        if species.boss.is_some() {
            self.phase = 4 - (u32::from(self.body.hp) * 3).div_ceil(self.max_hp.into()) as u8;
        }
        if before != (self.max_hp, self.phase) {
            let &mut Self { max_hp, phase, .. } = self;
            scene.events.push(Event::Might { entity: self.body.entity, hp: self.body.hp, max_hp, phase });
        }
    }

    fn die(&mut self, players: &[Option<Player>], scene: &mut Scene) {
        let (species, at) = (self.species(scene.content), self.body.at);
        let returns = self.master.is_none() && !scene.area.kind.is_instance();
        self.state = State::Dead { until: if returns { scene.tick + species.respawn } else { u32::MAX } };
        let attackers = std::mem::take(&mut self.attackers);
        if self.master.is_some() || attackers.is_empty() {
            return;
        }
        for player in players.iter().flatten() {
            let helped = player.has_just_struck(scene.tick) && player.body.at.distance(at) <= SHARED_WITHIN;
            if helped || attackers.contains(&player.id) {
                let (selda, renown) = species.boss.map(|boss| (boss.selda, boss.renown)).unwrap_or_default();
                let prize = Prize { xp: species.xp, renown, selda, items: scene.dice.loot(&species.loot) };
                let source = species.key.clone();
                scene.rewards.push(Reward { character: player.id, deed: Deed::Slay, source, at, prize, once: None });
            }
        }
    }
}
