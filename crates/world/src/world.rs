//! One room's state, advanced a tick at a time.

use std::{mem::take, sync::Arc};

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};
use selda_protocol::{Code, Entity, Event, MonsterView, Motion, NodeView, PlayerView, Refusal, Stack, Tick};
use uuid::Uuid;

use crate::{
    Content, Intent, Map, Point, Sheet, Standing, Velocity, WALK_SPEED,
    combat::{Body, Dice, Scene},
    geometry::aim,
    monster::Monster,
    player::{Attack, Player, Work},
};

/// What a character has earned. It counts once the relay has saved it.
#[derive(Clone, Debug, PartialEq)]
pub struct Reward {
    pub character: Uuid,
    pub source: String,
    pub at: Point,
    pub xp: u32,
    pub items: Vec<Stack>,
}

struct Node {
    /// Its place in the content's nodes.
    resource: usize,
    at: Point,
    regrows_at: Option<u32>,
}

/// Monsters are entities from 0, and players follow them.
pub struct World {
    content: Arc<Content>,
    map: Map,
    dice: Dice,
    tick: u32,
    monsters: Vec<Monster>,
    nodes: Vec<Node>,
    players: Vec<Option<Player>>,
    /// Slots in `players` to use again. A slot rests for a tick first, so that no event is taken for its next owner's.
    free: Vec<usize>,
    vacated: Vec<usize>,
    events: Vec<Event>,
}

impl World {
    pub fn new(content: Arc<Content>, area: usize, seed: [u8; 32]) -> Self {
        let map = content.areas[area].map.clone();
        let monsters = (0..).zip(&map.monsters).filter_map(|(entity, (key, at))| {
            let species = content.monsters.iter().position(|species| species.key == *key)?;
            Some(Monster::new(species, Body::new(entity, *at, content.monsters[species].max_hp)))
        });
        let nodes = map.nodes.iter().filter_map(|(key, at)| {
            Some(Node { resource: content.nodes.iter().position(|node| node.key == *key)?, at: *at, regrows_at: None })
        });
        let (monsters, nodes, dice) = (monsters.collect(), nodes.collect(), Dice(ChaCha8Rng::from_seed(seed)));
        Self {
            content,
            map,
            dice,
            tick: 0,
            monsters,
            nodes,
            players: vec![],
            free: vec![],
            vacated: vec![],
            events: vec![],
        }
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    fn slot(&self, entity: Entity) -> Option<usize> {
        (entity as usize).checked_sub(self.monsters.len()).filter(|&slot| slot < self.players.len())
    }

    fn player(&self, entity: Entity) -> Option<&Player> {
        self.players[self.slot(entity)?].as_ref()
    }

    /// A place that is missing or walled in means the arrival point; a character that left fallen rises there.
    pub fn enter(&mut self, id: Uuid, sheet: Sheet, hp: u16, at: Option<Point>) -> Entity {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.players.push(None);
            self.players.len() - 1
        });
        let entity = (self.monsters.len() + slot) as Entity;
        let at = at.filter(|&at| hp > 0 && self.map.fits(at)).unwrap_or(self.map.arrival);
        let hp = if hp == 0 { sheet.look.max_hp } else { hp.min(sheet.look.max_hp) };
        self.players[slot] = Some(Player::new(id, sheet, Body::new(entity, at, hp)));
        entity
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
            Intent::Move { seq, dx, dy } => player.queue_move(seq, Velocity::held(dx, dy, WALK_SPEED)),
            Intent::Attack { target, direction } => {
                player.queue_attack(Attack { target, aim: aim(direction) }, self.tick);
            }
            Intent::LetGo => player.let_go(),
            Intent::Earn { node: number } => {
                let node = self
                    .nodes
                    .get(number as usize)
                    .ok_or_else(|| Code::NotFound.because("There is no such node here."))?;
                let resource = &self.content.nodes[node.resource];
                if player.body.at.distance(node.at) > resource.reach.into() {
                    return Err(Code::TooFar.because(format!("Stand closer to the {}.", resource.name)));
                }
                if node.regrows_at.is_some() {
                    return Err(Code::NotReady.because(format!("This {} has not grown back yet.", resource.name)));
                }
                if player.body.hp == 0 || !player.will_stand_still() {
                    return Err(Code::NotReady.because("You must be standing still."));
                }
                if player.work.is_none_or(|work| work.node != number as usize) {
                    player.halt();
                    player.work = Some(Work { node: number as usize, done_at: self.tick + u32::from(resource.work) });
                    self.events.push(Event::Work { entity, node: number, ticks: resource.work });
                }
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

    pub fn heal(&mut self, entity: Entity, amount: u16) {
        if let Some(player) = self.slot(entity).and_then(|slot| self.players[slot].as_mut()) {
            player.heal(amount, &mut self.events);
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
        settled && self.monsters.is_empty() && self.players.iter().flatten().all(Player::is_idle)
    }

    /// Lets time pass in an idle world.
    pub fn skip(&mut self, ticks: u32) {
        self.tick += ticks;
    }

    /// Advances one tick. Returns what clients must be told, and adds what was earned to `rewards`.
    pub fn step(&mut self, rewards: &mut Vec<Reward>) -> Tick {
        self.tick += 1;
        self.free.append(&mut self.vacated);
        let content = &*self.content;
        let scene = &mut Scene { tick: self.tick, map: &self.map, dice: &mut self.dice, events: &mut self.events };
        for player in self.players.iter_mut().flatten() {
            if let Some(attack) = player.step(scene) {
                swing(player, attack, &mut self.monsters, content, scene, rewards);
            }
            if let Some(work) = player.work.filter(|work| scene.tick >= work.done_at) {
                player.rest(scene.events);
                let node = &mut self.nodes[work.node];
                let resource = &content.nodes[node.resource];
                node.regrows_at = Some(scene.tick + resource.respawn);
                scene.events.push(Event::Node { node: work.node as u32, ready: false });
                let (source, items) = (resource.key.clone(), scene.dice.loot(&resource.loot));
                rewards.push(Reward { character: player.id, source, at: node.at, xp: resource.xp, items });
            }
        }
        for monster in &mut self.monsters {
            monster.step(&content.monsters[monster.species], &mut self.players, scene);
        }
        for (number, node) in (0..).zip(&mut self.nodes) {
            if node.regrows_at.take_if(|at| scene.tick >= *at).is_some() {
                scene.events.push(Event::Node { node: number, ready: true });
            }
        }
        let monsters = self
            .monsters
            .iter_mut()
            .filter_map(|monster| take(&mut monster.body.swerved).then(|| monster.body.motion(0)));
        let players = self
            .players
            .iter_mut()
            .flatten()
            .filter_map(|player| take(&mut player.body.swerved).then(|| player.motion()));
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
        monsters
            .chain(self.players.iter().flatten().map(Player::motion))
            .filter(|motion| (motion.vx, motion.vy) != (0, 0))
    }

    pub fn monster_views(&self) -> Vec<MonsterView> {
        let view = |monster: &Monster| {
            let species = &self.content.monsters[monster.species];
            MonsterView {
                key: species.key.clone(),
                hp: monster.body.hp,
                max_hp: species.max_hp,
                motion: monster.body.motion(0),
            }
        };
        self.monsters.iter().map(view).collect()
    }

    pub fn node_views(&self) -> Vec<NodeView> {
        let view = |(number, node): (u32, &Node)| NodeView {
            node: number,
            key: self.content.nodes[node.resource].key.clone(),
            x: node.at.x,
            y: node.at.y,
            ready: node.regrows_at.is_none(),
        };
        (0..).zip(&self.nodes).map(view).collect()
    }
}

fn swing(
    player: &mut Player,
    attack: Attack,
    monsters: &mut [Monster],
    content: &Content,
    scene: &mut Scene,
    rewards: &mut Vec<Reward>,
) {
    let (blow, at) = (player.sheet.blow, player.body.at);
    let towards = |monster: &Monster| aim(at.offset_to(monster.body.at));
    let nearest = || {
        let in_reach = monsters.iter().filter(|monster| player.body.reaches(&monster.body, &blow, scene.map));
        towards(in_reach.min_by_key(|monster| at.distance(monster.body.at))?)
    };
    let chosen = attack.target.and_then(|entity| towards(monsters.get(entity as usize)?));
    player.facing = chosen.or(attack.aim).or_else(nearest).unwrap_or(player.facing);
    scene.events.push(Event::Swing { entity: player.body.entity, aim: player.facing });
    for monster in monsters {
        if player.body.strike(&mut monster.body, player.facing, &blow, scene) {
            player.join_fight(scene.tick);
            let species = &content.monsters[monster.species];
            rewards.extend(monster.suffer(player, species, scene.tick).into_iter().map(|character| Reward {
                character,
                source: species.key.clone(),
                at: monster.body.at,
                xp: species.xp,
                items: scene.dice.loot(&species.loot),
            }));
        }
    }
}
