//! One room's state, advanced a tick at a time.

use std::{mem::take, sync::Arc};

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use selda_protocol::{Code, Deed, Entity, Event, FixtureKind, Motion, PlayerView, Prize, Refusal, Snapshot, Tick};
use uuid::Uuid;

use crate::{
    Content, Intent, Map, Point, Reward, Sheet, Standing, TILE, Velocity,
    combat::{Body, Dice, Scene},
    dangers::Dangers,
    fixtures::Clockwork,
    monster::{self, Monster},
    player::{Node, Player, Stride, tend_fallen},
    quests::seen_flag,
};

/// Landmarks are looked for this often, in ticks: less than it takes to walk a tile.
const EXPLORES_EVERY: u32 = 3;

/// Monsters are entities from 0, and players follow them.
pub struct World {
    content: Arc<Content>,
    /// Its place in the content's areas.
    area: usize,
    map: Map,
    dice: Dice,
    tick: u32,
    monsters: Vec<Monster>,
    dangers: Dangers,
    clockwork: Clockwork,
    nodes: Vec<Node>,
    players: Vec<Option<Player>>,
    /// Slots in `players` to use again. A slot rests for a tick first, so that no event is taken for its next owner's.
    free: Vec<usize>,
    vacated: Vec<usize>,
    events: Vec<Event>,
    cleared: bool,
}

impl World {
    pub fn new(content: Arc<Content>, area: usize, seed: [u8; 32]) -> Self {
        let map = content.areas[area].map.clone();
        let nodes = (0..).zip(&map.nodes).map(|(number, (key, at))| {
            let resource = content.nodes.iter().position(|node| node.key == *key).expect("content is checked");
            Node { number, resource, at: *at, regrows_at: None }
        });
        Self {
            monsters: monster::populate(&content, &map),
            nodes: nodes.collect(),
            clockwork: Clockwork::new(&map),
            dangers: Dangers::default(),
            dice: Dice(ChaCha8Rng::from_seed(seed)),
            content,
            area,
            map,
            tick: 0,
            players: vec![],
            free: vec![],
            vacated: vec![],
            events: vec![],
            cleared: false,
        }
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Whether this is a dungeon or an arena, and is beaten.
    pub fn is_cleared(&self) -> bool {
        self.cleared
    }

    /// Whether a node or a monster has yet to come back.
    pub fn is_regrowing(&self) -> bool {
        self.nodes.iter().any(|node| node.regrows_at.is_some()) || self.monsters.iter().any(Monster::will_return)
    }

    fn slot(&self, entity: Entity) -> Option<usize> {
        (entity as usize).checked_sub(self.monsters.len()).filter(|&slot| slot < self.players.len())
    }

    fn player(&self, entity: Entity) -> Option<&Player> {
        self.players[self.slot(entity)?].as_ref()
    }

    /// A place that is missing or walled in means the arrival point; a character that left fallen rises there,
    /// unless a boss fight is on.
    pub fn enter(&mut self, id: Uuid, sheet: Sheet, hp: u16, at: Option<Point>) -> Entity {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.players.push(None);
            self.players.len() - 1
        });
        let entity = (self.monsters.len() + slot) as Entity;
        let rises = hp == 0 && !self.monsters.iter().any(|monster| monster.is_boss_at_bay(&self.content));
        let at = at.filter(|&at| !rises && self.map.fits(at)).unwrap_or(self.map.arrival);
        let hp = if rises { sheet.look.max_hp } else { hp.min(sheet.look.max_hp) };
        self.players[slot] = Some(Player::new(id, sheet, Body::new(entity, at, hp)));
        entity
    }

    /// Where the next to enter should appear, so that those who come together do not hide each other.
    pub fn next_arrival(&self) -> Point {
        const SPREAD: [(i16, i16); 5] = [(0, 0), (-300, 0), (300, 0), (-160, 280), (160, 280)];
        let (arrival, (dx, dy)) =
            (self.map.arrival, SPREAD[self.free.last().unwrap_or(&self.players.len()) % SPREAD.len()]);
        let spot = Point { x: arrival.x.saturating_add_signed(dx), y: arrival.y.saturating_add_signed(dy) };
        let is_in_gate = self.map.gates.iter().any(|(_, gate)| gate.grown(TILE / 2).contains(spot));
        if self.map.fits(spot) && !is_in_gate { spot } else { arrival }
    }

    pub fn leave(&mut self, entity: Entity) -> Option<Standing> {
        let (standing, slot) = (self.standing(entity)?, self.slot(entity)?);
        self.players[slot] = None;
        self.vacated.push(slot);
        self.events.retain(|event| event.entity() != Some(entity));
        Some(standing)
    }

    pub fn standing(&self, entity: Entity) -> Option<Standing> {
        self.player(entity).map(|player| Standing { at: player.body.at, hp: player.body.hp })
    }

    /// Whether the player is out of any fight, and so may travel.
    pub fn is_safe(&self, entity: Entity) -> bool {
        self.player(entity).is_some_and(|player| {
            let hunted =
                player.is_fighting(self.tick) || self.monsters.iter().any(|monster| monster.prey() == Some(entity));
            player.body.hp > 0 && (!hunted || self.map.is_safe(player.body.at))
        })
    }

    pub fn intend(&mut self, entity: Entity, intent: Intent) -> Result<(), Refusal> {
        let Some(player) = self.slot(entity).and_then(|slot| self.players[slot].as_mut()) else { return Ok(()) };
        match intent {
            Intent::Move { seq, dx, dy } => player.queue(Stride { seq, direction: (dx, dy), rolls: false }),
            Intent::Dodge { seq, dx, dy } => player.queue(Stride { seq, direction: (dx, dy), rolls: true }),
            Intent::Attack(aiming) => player.queue_swing(aiming, self.tick),
            Intent::Scroll(aiming) => player.queue_cast(aiming, self.tick)?,
            Intent::Respawn => player.give_up(),
            Intent::LetGo => player.let_go(),
            Intent::Earn { node } => {
                let node = self.nodes.get(node as usize);
                let node = node.ok_or_else(|| Code::NotFound.because("There is no such node here."))?;
                player.earn(node, &self.content.nodes[node.resource], self.tick, &mut self.events)?;
            }
        }
        Ok(())
    }

    /// Gives a player new numbers, and says whether others would see a difference. A new level heals in full.
    pub fn refit(&mut self, entity: Entity, sheet: Sheet) -> bool {
        let Some(player) = self.slot(entity).and_then(|slot| self.players[slot].as_mut()) else { return false };
        let old = std::mem::replace(&mut player.sheet, sheet).look;
        player.heal(if player.sheet.look.level > old.level { u16::MAX } else { 0 }, &mut self.events);
        old != player.sheet.look
    }

    /// Ask before taking the potion from the player.
    pub fn may_drink(&self, entity: Entity) -> Result<(), Refusal> {
        self.player(entity).map_or(Ok(()), |player| player.may_drink(self.tick))
    }

    pub fn drink(&mut self, entity: Entity, heals: u16) {
        if let Some(player) = self.slot(entity).and_then(|slot| self.players[slot].as_mut()) {
            player.drink(heals, self.tick, &mut self.events);
        }
    }

    /// Changes a plot's walls. Anyone caught in them is put at its door.
    pub fn set_home(&mut self, plot: u32, tier: u8) {
        self.map.set_home(plot, tier);
        let Some(door) = self.map.plot(plot).map(|plot| plot.door()) else { return };
        let caught = self.players.iter_mut().flatten().filter(|player| !self.map.fits(player.body.at));
        caught.for_each(|player| player.body.teleport(door));
    }

    /// Whether ticks would change nothing until the next intent.
    pub fn is_idle(&self) -> bool {
        let settled = self.events.is_empty() && self.nodes.iter().all(|node| node.regrows_at.is_none());
        let lifeless = self.monsters.is_empty() && self.map.fixtures.is_empty();
        settled && lifeless && self.players.iter().flatten().all(Player::is_idle)
    }

    /// Lets time pass in an idle world.
    pub fn skip(&mut self, ticks: u32) {
        self.tick += ticks;
    }

    /// Advances one tick. Returns what clients must be told, and adds what was earned to `rewards`.
    pub fn step(&mut self, rewards: &mut Vec<Reward>) -> Tick {
        self.tick += 1;
        self.free.append(&mut self.vacated);
        let Self { tick, content, map, dice, events, monsters, players, dangers, nodes, .. } = self;

        let feet = players.iter().flatten().filter(|player| player.body.hp > 0).map(|player| player.body.at);
        let spawns = &content.areas[self.area].map.monsters;
        let guarded =
            |group: &str| spawns.iter().zip(&*monsters).any(|(it, alive)| it.group == group && alive.body.hp > 0);
        let ground_changed = self.clockwork.step(map, *tick, feet, guarded, events);

        let scene =
            &mut Scene { tick: *tick, content, area: &content.areas[self.area].info, map, dice, events, rewards };
        if ground_changed {
            unsettle(players, monsters, scene);
        }
        for slot in 0..players.len() {
            let Some(player) = &mut players[slot] else { continue };
            player.walk(scene);
            player.mend(scene);
            player.toil(nodes, scene);
            explore(player, scene);
            if let Some((spell, centre)) = player.fight(monsters, scene) {
                let near = |friend: &&mut Player| friend.body.at.distance(centre) <= spell.reach.into();
                players.iter_mut().flatten().filter(near).for_each(|friend| friend.be_blessed(spell, scene));
            }
        }
        dangers.step(players, monsters, scene);
        monster::step_all(monsters, players, dangers, scene);
        let in_boss_fight = monsters.iter().any(|monster| monster.is_boss_at_bay(scene.content));
        tend_fallen(players, in_boss_fight, scene);
        for node in nodes {
            if node.regrows_at.take_if(|at| scene.tick >= *at).is_some() {
                scene.events.push(Event::Node { node: node.number, ready: true });
            }
        }
        self.cleared = self.cleared || clear(players, monsters, scene);

        let monsters = monsters.iter_mut().filter_map(|it| take(&mut it.body.swerved).then(|| it.body.motion(0)));
        let players = players.iter_mut().flatten().filter_map(|it| take(&mut it.body.swerved).then(|| it.motion()));
        Tick { tick: self.tick, motions: monsters.chain(players).collect(), events: take(&mut self.events) }
    }

    pub fn player_view(&self, entity: Entity) -> Option<PlayerView> {
        self.player(entity).map(Player::view)
    }

    /// The character that an entity is; `None` for a monster.
    pub fn character(&self, entity: Entity) -> Option<Uuid> {
        self.player(entity).map(|player| player.id)
    }

    pub fn positions(&self) -> impl Iterator<Item = (Entity, Point)> {
        self.players.iter().flatten().map(|player| (player.body.entity, player.body.at))
    }

    /// Everything in motion, for clients that do not work motion out themselves.
    pub fn moving(&self) -> impl Iterator<Item = Motion> {
        let monsters = self.monsters.iter().map(|monster| monster.body.motion(0));
        monsters.chain(self.players.iter().flatten().map(Player::motion)).filter(|motion| {
            let mut winds = self.map.fixtures_at(Point { x: motion.x, y: motion.y });
            (motion.vx, motion.vy) != (0, 0) || winds.any(|wind| wind.push != Velocity::STILL)
        })
    }

    /// The room as one player is shown it, with these players in sight and `others` out of it.
    pub fn snapshot(&self, you: Uuid, players: Vec<PlayerView>, others: u32) -> Snapshot {
        Snapshot {
            you,
            tick: self.tick,
            players,
            monsters: self.monsters.iter().map(|monster| monster.view(&self.content)).collect(),
            nodes: self.nodes.iter().map(|node| node.view(&self.content)).collect(),
            fixtures: self.clockwork.views(&self.map, self.tick),
            threats: self.dangers.threats(),
            bolts: self.dangers.bolts(),
            others,
        }
    }
}

/// The ground has changed. Clients are told afresh where everyone is, and whoever a wall has caught is put beside it.
fn unsettle(players: &mut [Option<Player>], monsters: &mut [Monster], scene: &mut Scene) {
    let free = |body: &mut Body, map: &Map| {
        let caught = !map.fits(body.at);
        (body.at, body.swerved) = (if caught { map.beside(body.at) } else { body.at }, true);
        caught
    };
    for monster in monsters.iter_mut().filter(|monster| monster.body.hp > 0) {
        free(&mut monster.body, scene.map);
    }
    for player in players.iter_mut().flatten() {
        if free(&mut player.body, scene.map) {
            player.hurt_by_one_part_in(6, scene);
        }
    }
}

fn explore(player: &mut Player, scene: &mut Scene) {
    if !scene.tick.is_multiple_of(EXPLORES_EVERY) {
        return;
    }
    for (number, landmark) in scene.map.landmarks.iter().enumerate() {
        if landmark.rect.contains(player.body.at) && !player.found.contains(&number) {
            player.found.push(number);
            let worth = if landmark.secret { 5 } else { 1 };
            let prize =
                Prize { xp: worth * 3 * u32::from(scene.area.level.unwrap_or(0)), renown: worth, ..Prize::default() };
            let (source, once) = (landmark.key.clone(), Some(seen_flag(&landmark.key)));
            scene.rewards.push(Reward {
                character: player.id,
                deed: Deed::Visit,
                source,
                at: player.body.at,
                prize,
                once,
            });
        }
    }
}

/// Announces it if a party's room has no monster left and no door shut.
fn clear(players: &[Option<Player>], monsters: &[Monster], scene: &mut Scene) -> bool {
    let is_shut = || scene.map.fixtures.iter().any(|fixture| fixture.kind == FixtureKind::Door && fixture.on);
    if !scene.area.kind.is_instance() || monsters.iter().any(|monster| monster.body.hp > 0) || is_shut() {
        return false;
    }
    scene.events.push(Event::Cleared { ticks: scene.tick });
    let level = u32::from(scene.area.level.unwrap_or(1));
    scene.rewards.extend(players.iter().flatten().map(|player| Reward {
        character: player.id,
        deed: Deed::Clear,
        source: scene.area.key.clone(),
        at: player.body.at,
        prize: Prize { xp: 12 * level, renown: level, ..Prize::default() },
        once: None,
    }));
    true
}
