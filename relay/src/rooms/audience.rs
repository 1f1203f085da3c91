//! What a room's players are sent: a snapshot, and from then on exactly the changes to what they see.

mod viewer;

use std::{cell::OnceCell, sync::Arc};

use selda_protocol::{Entity, Home, InstanceState, InstanceStatus, Motion, Notice, PlayerMotion, Tick};
use selda_world::{Sight, SightChange, TICKS_PER_SECOND, World};
use uuid::Uuid;

use self::viewer::Viewer;
use crate::socket::{Frame, Wire};

/// A JSON client need not work motion out for itself: it is told where moving things are this often.
const JSON_POSITIONS_EVERY: u32 = 4;
const STATUS_EVERY: u32 = 2 * TICKS_PER_SECOND;
/// In a crowd, how many ticks the turns of those further off, and changes of sight, may wait for a write to share.
const HELD_FOR: u32 = 5;

pub struct Audience {
    room: String,
    area: String,
    capacity: Option<u32>,
    /// By entity.
    viewers: Vec<Viewer>,
    sight: Sight,
    homes: Vec<Home>,
    announced_count: usize,
    instance: Option<InstanceState>,
}

impl Audience {
    pub fn new(room: String, area: String, capacity: Option<u32>, is_instance: bool) -> Self {
        let instance = is_instance
            .then(|| InstanceState { room: Some(room.clone()), ..InstanceState::new(&area, InstanceStatus::Open) });
        Self {
            room,
            area,
            capacity,
            viewers: vec![],
            sight: Sight::default(),
            homes: vec![],
            announced_count: 0,
            instance,
        }
    }

    pub fn has_stragglers(&self) -> bool {
        self.viewers.iter().any(|viewer| viewer.straggling)
    }

    pub fn tell(&self, entity: Entity, notice: &Notice) {
        if let Some(wire) = &self.viewers[entity as usize].wire {
            wire.send(notice);
        }
    }

    pub fn broadcast(&mut self, frame: &Frame) {
        self.viewers.iter_mut().for_each(|viewer| viewer.send(frame));
    }

    /// Once only. `record` runs first, so that whoever hears of it can already open the instance anew.
    pub fn announce_cleared(&mut self, record: impl FnOnce()) {
        let Some(state) = self.instance.as_mut().filter(|state| state.status == InstanceStatus::Open) else { return };
        record();
        state.status = InstanceStatus::Cleared;
        let frame = Frame::text(&Notice::Instance(state.clone()));
        self.viewers.iter().filter_map(|viewer| viewer.wire.as_ref()).for_each(|wire| wire.send_frame(&frame));
    }

    pub fn set_homes(&mut self, homes: Vec<Home>) {
        if homes != self.homes {
            self.homes = homes.clone();
            self.broadcast(&Frame::text(&Notice::Homes { homes }));
        }
    }

    pub fn enter(&mut self, world: &World, entity: Entity, wire: Option<Arc<Wire>>, party: Option<Uuid>) {
        if self.viewers.len() <= entity as usize {
            self.viewers.resize_with(entity as usize + 1, Viewer::default);
        }
        let mut changes = self.sight.enter(entity, world);
        changes.extend(self.sight.set_party(entity, party).into_iter().filter(|change| change.to != entity));
        self.rewire(world, entity, wire);
        self.show_sight(world, changes, None);
    }

    pub fn set_party(&mut self, world: &World, entity: Entity, party: Option<Uuid>) {
        let changes = self.sight.set_party(entity, party);
        self.show_sight(world, changes, None);
    }

    pub fn leave(&mut self, world: &World, entity: Entity, character: Uuid) {
        self.viewers[entity as usize] = Viewer::default();
        let changes = self.sight.leave(entity, world);
        self.show_sight(world, changes, Some(character));
    }

    pub fn rewire(&mut self, world: &World, entity: Entity, wire: Option<Arc<Wire>>) {
        self.viewers[entity as usize] = Viewer::on(wire);
        self.tell(entity, &Notice::RoomAssigned { room: self.room.clone(), area: self.area.clone() });
        self.send_snapshot(world, entity);
        self.tell(entity, &self.status(self.sight.sees(entity).len()));
        if let Some(state) = &self.instance {
            self.tell(entity, &Notice::Instance(state.clone()));
        }
    }

    pub fn send_snapshot(&mut self, world: &World, entity: Entity) {
        let viewer = &mut self.viewers[entity as usize];
        let Some(you) = world.character(entity).filter(|_| viewer.listens()) else { return };
        let players: Vec<_> = self.sight.sees(entity).iter().filter_map(|&seen| world.player_view(seen)).collect();
        let others = (self.sight.count() - players.len()) as u32;
        let snapshot = world.snapshot(you, players, others);
        viewer.send(&Frame::texts([Notice::Snapshot(snapshot), Notice::Homes { homes: self.homes.clone() }]));
    }

    pub fn show_look(&mut self, world: &World, entity: Entity) {
        let Some(view) = world.player_view(entity) else { return };
        self.show_to_onlookers(entity, &Frame::text(&Notice::Look { id: view.id, entity, look: view.look }));
    }

    pub fn show_to_onlookers(&mut self, entity: Entity, frame: &Frame) {
        self.sight.seen_by(entity).iter().for_each(|&viewer| self.viewers[viewer as usize].send(frame));
    }

    fn status(&self, seen: usize) -> Notice {
        let players = self.sight.count() as u32;
        Notice::RoomStatus { room: self.room.clone(), players, others: players - seen as u32, capacity: self.capacity }
    }

    fn show_sight(&mut self, world: &World, changes: Vec<SightChange>, departed: Option<Uuid>) {
        for_each_viewer(world, &changes, departed, |to, news| self.viewers[to as usize].send(&news));
    }

    /// Sends a tick's changes: at most one write to each client, and none where it can work them out.
    pub fn publish(&mut self, world: &World, tick: &Tick) {
        let mut moving = vec![];
        if tick.tick.is_multiple_of(JSON_POSITIONS_EVERY) && self.viewers.iter().any(|viewer| viewer.reads_json) {
            // A tick's motions are in order of entity.
            moving.extend(
                world
                    .moving()
                    .filter(|motion| tick.motions.binary_search_by_key(&motion.entity, |told| told.entity).is_err()),
            );
        }
        let until = tick.tick + if self.sight.is_crowded() { HELD_FOR } else { 0 };
        if self.sight.is_crowded() {
            self.hold_shares(world, tick, &moving);
        } else if !tick.is_empty() || !moving.is_empty() {
            let (binary, json) = (OnceCell::new(), OnceCell::new());
            for viewer in self.viewers.iter_mut().filter(|viewer| viewer.listens()) {
                if viewer.reads_json {
                    viewer.send(json.get_or_init(|| as_json(world, tick, &moving)));
                } else if !tick.is_empty() {
                    viewer.send(binary.get_or_init(|| Frame::binary(tick)));
                }
            }
        }
        let changes = self.sight.update(world);
        for_each_viewer(world, &changes, None, |to, news| self.viewers[to as usize].hold(&news, until));
        if tick.tick.is_multiple_of(STATUS_EVERY) {
            self.take_stock(world, until);
        }
        self.viewers.iter_mut().for_each(|viewer| viewer.release_if_due(tick.tick));
    }

    /// Only the hub and the plazas are ever crowded, and they have no monsters.
    fn hold_shares(&mut self, world: &World, tick: &Tick, moving: &[Motion]) {
        let told = tick.motions.iter().map(|motion| (motion, true)).chain(moving.iter().map(|motion| (motion, false)));
        for (motion, to_binary_too) in told {
            for &viewer in self.sight.seen_by(motion.entity) {
                let viewer = &mut self.viewers[viewer as usize];
                if to_binary_too || viewer.reads_json {
                    viewer.share.motions.push(*motion);
                }
            }
        }
        for event in &tick.events {
            match event.entity() {
                Some(entity) => self
                    .sight
                    .seen_by(entity)
                    .iter()
                    .for_each(|&to| self.viewers[to as usize].share.events.push(*event)),
                None => self.viewers.iter_mut().for_each(|viewer| viewer.share.events.push(*event)),
            }
        }
        for viewer in self.viewers.iter_mut().filter(|viewer| !viewer.share.is_empty()) {
            viewer.share.tick = tick.tick;
            let until = tick.tick + if viewer.share.events.is_empty() { HELD_FOR } else { 0 };
            if viewer.reads_json {
                viewer.hold(&as_json(world, &viewer.share, &[]), until);
            } else {
                viewer.hold_share(until);
            }
            viewer.share.motions.clear();
            viewer.share.events.clear();
        }
        for near in tick.motions.iter().flat_map(|motion| self.sight.neighbours(motion.entity)) {
            self.viewers[near as usize].hasten(tick.tick);
        }
    }

    /// Announces a new head count, and takes back stragglers who have caught up.
    fn take_stock(&mut self, world: &World, until: u32) {
        let recounted = std::mem::replace(&mut self.announced_count, self.sight.count()) != self.sight.count();
        for (entity, _) in world.positions() {
            let viewer = &mut self.viewers[entity as usize];
            let straggled = std::mem::take(&mut viewer.straggling);
            if straggled {
                self.send_snapshot(world, entity);
            }
            if recounted || straggled {
                let status = Frame::text(&self.status(self.sight.sees(entity).len()));
                self.viewers[entity as usize].hold(&status, until);
            }
        }
    }
}

/// `departed` is the character of an entity that the world no longer has.
fn for_each_viewer(
    world: &World,
    changes: &[SightChange],
    departed: Option<Uuid>,
    mut tell: impl FnMut(Entity, Frame),
) {
    let notice = |change: &SightChange| match *change {
        SightChange { who, appears: true, .. } => {
            Some(Notice::Join { tick: world.tick(), player: world.player_view(who)? })
        }
        SightChange { who, .. } => Some(Notice::Leave { id: world.character(who).or(departed)?, entity: who }),
    };
    for for_one in changes.chunk_by(|a, b| a.to == b.to) {
        tell(for_one[0].to, Frame::texts(for_one.iter().filter_map(notice)));
    }
}

fn as_json(world: &World, tick: &Tick, moving: &[Motion]) -> Frame {
    let (mut players, mut monsters) = (vec![], vec![]);
    for &motion in tick.motions.iter().chain(moving) {
        match world.character(motion.entity) {
            Some(id) => players.push(PlayerMotion { id, motion }),
            None => monsters.push(motion),
        }
    }
    let update = (players.len() + monsters.len() > 0).then_some(Notice::Update { tick: tick.tick, players, monsters });
    let combat = (!tick.events.is_empty()).then(|| Notice::Combat { tick: tick.tick, events: tick.events.clone() });
    Frame::texts(update.into_iter().chain(combat))
}
