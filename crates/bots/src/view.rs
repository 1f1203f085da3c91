//! A client's picture of its room, kept from a snapshot and the ticks after it.

use std::collections::BTreeMap;

use selda_protocol::{Bolt, Entity, Event, FixtureKind, Motion, NodeView, Snapshot, Status, Threat, Tick};
use selda_world::{Map, Point, Velocity};

pub struct Figure {
    /// Empty for a player.
    pub key: String,
    pub at: Point,
    pub velocity: Velocity,
    pub hp: u16,
    pub hidden: bool,
}

pub struct View {
    pub tick: u32,
    pub me: Entity,
    pub map: Map,
    /// The map with its sand down, to plan on.
    pub plan: Map,
    pub players: BTreeMap<Entity, Figure>,
    pub monsters: Vec<Figure>,
    pub nodes: Vec<NodeView>,
    /// Each with the tick in which it was announced.
    pub threats: Vec<(u32, Threat)>,
    pub bolts: Vec<(u32, Bolt)>,
    /// For each fixture, the tick at which it will next change.
    pub changes: Vec<Option<u32>>,
    /// The ticks from which it may again dodge, read its scroll and drink.
    pub dodges_at: u32,
    pub casts_at: u32,
    pub drinks_at: u32,
    pub working: bool,
    pub bitten_at: Option<u32>,
    pub cleared: bool,
}

fn figure(key: &str, motion: Motion, hp: u16, hidden: bool) -> Figure {
    let (at, velocity) = (Point { x: motion.x, y: motion.y }, Velocity { x: motion.vx, y: motion.vy });
    Figure { key: key.into(), at, velocity, hp, hidden }
}

impl View {
    pub fn new(map: &Map, snapshot: Snapshot) -> Self {
        let (tick, players) = (snapshot.tick, &snapshot.players);
        let mut view = Self {
            tick,
            me: players.iter().find(|player| player.id == snapshot.you).map_or(0, |me| me.motion.entity),
            map: map.clone(),
            plan: map.clone(),
            players: players.iter().map(|it| (it.motion.entity, figure("", it.motion, it.hp, false))).collect(),
            monsters: snapshot.monsters.iter().map(|it| figure(&it.key, it.motion, it.hp, it.hidden)).collect(),
            nodes: snapshot.nodes,
            threats: snapshot.threats.into_iter().map(|threat| (tick, threat)).collect(),
            bolts: snapshot.bolts.into_iter().map(|bolt| (tick, bolt)).collect(),
            changes: vec![None; map.fixtures.len()],
            dodges_at: 0,
            casts_at: 0,
            drinks_at: 0,
            working: false,
            bitten_at: None,
            cleared: false,
        };
        snapshot.fixtures.iter().for_each(|it| view.set_fixture(it.fixture as usize, it.on, it.ticks));
        view
    }

    pub fn own(&self) -> &Figure {
        &self.players[&self.me]
    }

    pub fn join(&mut self, motion: Motion, hp: u16) {
        self.players.insert(motion.entity, figure("", motion, hp, false));
    }

    fn figure(&mut self, entity: Entity) -> Option<&mut Figure> {
        self.monsters.get_mut(entity as usize).or(self.players.get_mut(&entity))
    }

    fn set_fixture(&mut self, number: usize, on: bool, ticks: u16) {
        self.map.set_fixture(number, on);
        self.plan.set_fixture(number, on && self.map.fixtures[number].kind == FixtureKind::Door);
        self.changes[number] = (ticks > 0).then_some(self.tick + u32::from(ticks));
    }

    /// Works out motion up to a tick.
    pub fn advance_to(&mut self, tick: u32) {
        while self.tick < tick {
            self.tick += 1;
            for figure in self.monsters.iter_mut().chain(self.players.values_mut()).filter(|figure| figure.hp > 0) {
                figure.at = self.map.step(figure.at, figure.velocity);
            }
        }
        self.threats.retain(|(since, threat)| since + u32::from(threat.ticks) > tick);
        self.bolts.retain(|(since, bolt)| since + u32::from(bolt.ticks) > tick);
    }

    pub fn apply(&mut self, tick: &Tick) {
        self.advance_to(tick.tick);
        tick.events.iter().for_each(|event| self.note(*event, tick.tick));
        for motion in &tick.motions {
            let told = figure("", *motion, 0, false);
            let at = (tick.tick..self.tick).fold(told.at, |at, _| self.map.step(at, told.velocity));
            if let Some(figure) = self.figure(motion.entity) {
                (figure.at, figure.velocity) = (at, told.velocity);
            }
        }
    }

    fn note(&mut self, event: Event, tick: u32) {
        let (is_mine, after) = (event.entity() == Some(self.me), |ticks: u16| tick + u32::from(ticks));
        match event {
            Event::Hit { entity, hp, .. } | Event::Health { entity, hp } | Event::Might { entity, hp, .. } => {
                self.figure(entity).into_iter().for_each(|figure| figure.hp = hp);
                self.threats.retain(|(_, threat)| hp > 0 || threat.by != entity);
            }
            Event::Status { entity, status: Status::Stunned, .. } => self.threats.retain(|(_, it)| it.by != entity),
            Event::Hide { entity, hidden } => self.figure(entity).into_iter().for_each(|it| it.hidden = hidden),
            Event::Threat(threat) => self.threats.push((tick, threat)),
            Event::Bolt(bolt) => self.bolts.push((tick, bolt)),
            Event::BoltEnd { bolt } => self.bolts.retain(|(_, it)| it.bolt != bolt),
            Event::Node { node, ready } => self.nodes[node as usize].ready = ready,
            Event::Fixture { fixture, on, ticks } => self.set_fixture(fixture as usize, on, ticks),
            Event::Cleared { .. } => self.cleared = true,
            Event::Dodge { cooldown, .. } if is_mine => self.dodges_at = after(cooldown),
            Event::Cast { cooldown, .. } if is_mine => self.casts_at = after(cooldown),
            Event::Drink { cooldown, .. } if is_mine => self.drinks_at = after(cooldown),
            Event::Work { .. } if is_mine => self.working = true,
            Event::Bite { .. } if is_mine => self.bitten_at = Some(tick),
            Event::Rest { .. } if is_mine => (self.working, self.bitten_at) = (false, None),
            _ => {}
        }
    }
}
