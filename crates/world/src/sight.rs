//! Who is told about whom. In a crowd each player sees only their party and the nearest, so a client's traffic has a bound.

use std::collections::HashMap;

use selda_protocol::Entity;
use uuid::Uuid;

use crate::{Point, TICKS_PER_SECOND, TILE, World};

/// The most other players that one client is told about.
pub const IN_SIGHT: usize = 32;
/// A stranger takes a place only from someone this much further off, and only so many do each second.
const NEARER_BY: u32 = 3 * TILE as u32;
const SWAPS: usize = 4;
const CELL: u16 = 2 * TILE;
/// How many of the nearest are weighed for one viewer, however many stand on one spot.
const CANDIDATES: usize = 3 * IN_SIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SightChange {
    pub to: Entity,
    pub who: Entity,
    /// Otherwise it vanishes.
    pub appears: bool,
}

#[derive(Default)]
struct Viewer {
    /// Both lists include the viewer itself.
    sees: Vec<Entity>,
    seen_by: Vec<Entity>,
    cell: (u16, u16),
    party: Option<Uuid>,
}

#[derive(Default)]
pub struct Sight {
    viewers: Vec<Viewer>,
    count: usize,
    /// Who stands where, at most a second out of date.
    cells: HashMap<(u16, u16), Vec<Entity>>,
    parties: HashMap<Uuid, Vec<Entity>>,
}

fn remove(list: &mut Vec<Entity>, entity: Entity) {
    if let Some(place) = list.iter().position(|&other| other == entity) {
        list.swap_remove(place);
    }
}

fn cell(at: Point) -> (u16, u16) {
    (at.x / CELL, at.y / CELL)
}

impl Sight {
    pub fn count(&self) -> usize {
        self.count
    }

    /// Until the room is crowded, everyone sees everyone.
    pub fn is_crowded(&self) -> bool {
        self.count > IN_SIGHT + 1
    }

    pub fn sees(&self, viewer: Entity) -> &[Entity] {
        self.viewers.get(viewer as usize).map_or(&[], |viewer| &viewer.sees)
    }

    pub fn seen_by(&self, entity: Entity) -> &[Entity] {
        self.viewers.get(entity as usize).map_or(&[], |viewer| &viewer.seen_by)
    }

    fn viewer(&mut self, entity: Entity) -> &mut Viewer {
        &mut self.viewers[entity as usize]
    }

    fn show(&mut self, to: Entity, who: Entity) -> SightChange {
        self.viewer(to).sees.push(who);
        self.viewer(who).seen_by.push(to);
        SightChange { to, who, appears: true }
    }

    fn hide(&mut self, to: Entity, who: Entity) -> SightChange {
        remove(&mut self.viewer(to).sees, who);
        remove(&mut self.viewer(who).seen_by, to);
        SightChange { to, who, appears: false }
    }

    /// Call straight after each `World::enter`. Returns what changes for the others; its own view is `sees`.
    pub fn enter(&mut self, entity: Entity, world: &World) -> Vec<SightChange> {
        let Some(standing) = world.standing(entity) else { return vec![] };
        if self.viewers.len() <= entity as usize {
            self.viewers.resize_with(entity as usize + 1, Viewer::default);
        }
        self.count += 1;
        self.viewer(entity).cell = cell(standing.at);
        self.cells.entry(cell(standing.at)).or_default().push(entity);
        self.show(entity, entity);
        self.look_round(entity, world, &mut vec![]);
        let mut with_room = self.sees(entity).to_vec();
        with_room.retain(|&other| other != entity && self.sees(other).len() <= IN_SIGHT);
        with_room.into_iter().map(|other| self.show(other, entity)).collect()
    }

    /// Those of one party always see each other; the furthest strangers make way.
    pub fn set_party(&mut self, entity: Entity, party: Option<Uuid>, world: &World) -> Vec<SightChange> {
        if let Some(old) = std::mem::replace(&mut self.viewer(entity).party, party) {
            remove(self.parties.entry(old).or_default(), entity);
            if self.parties[&old].is_empty() {
                self.parties.remove(&old);
            }
        }
        let Some(party) = party else { return vec![] };
        let (fellows, mut changes) = (self.parties.entry(party).or_default(), vec![]);
        let pairs: Vec<_> = fellows.iter().flat_map(|&fellow| [(entity, fellow), (fellow, entity)]).collect();
        fellows.push(entity);
        for (to, who) in pairs {
            if self.sees(to).contains(&who) {
                continue;
            }
            if self.sees(to).len() > IN_SIGHT
                && let Some((_, furthest)) = self.strangers(to, self.sees(to), world).pop()
            {
                changes.push(self.hide(to, furthest));
            }
            changes.push(self.show(to, who));
        }
        changes
    }

    /// Those among `entities` who are not of the viewer's party, with their distances, nearest first.
    fn strangers(&self, viewer: Entity, entities: &[Entity], world: &World) -> Vec<(u32, Entity)> {
        let party = |entity: Entity| self.viewers[entity as usize].party;
        let Some(at) = world.standing(viewer).map(|standing| standing.at) else { return vec![] };
        let others = entities
            .iter()
            .filter(|&&other| other != viewer && party(other).is_none_or(|theirs| Some(theirs) != party(viewer)));
        let mut found: Vec<_> =
            others.filter_map(|&other| Some((at.distance(world.standing(other)?.at), other))).collect();
        found.sort_unstable();
        found
    }

    /// Call straight after each `World::leave`. Returns what changes for the others.
    pub fn leave(&mut self, entity: Entity, world: &World) -> Vec<SightChange> {
        let was_crowded = self.is_crowded();
        self.count -= 1;
        self.set_party(entity, None, world);
        let Viewer { sees, seen_by, cell, .. } = std::mem::take(self.viewer(entity));
        remove(self.cells.entry(cell).or_default(), entity);
        sees.into_iter().for_each(|other| remove(&mut self.viewer(other).seen_by, entity));
        let mut changes: Vec<_> =
            seen_by.into_iter().filter(|&to| to != entity).map(|to| self.hide(to, entity)).collect();
        if was_crowded && !self.is_crowded() {
            world.positions().for_each(|(viewer, _)| self.look_round(viewer, world, &mut changes));
        }
        changes
    }

    /// Call once a tick: each player's view is reconsidered once a second.
    pub fn update(&mut self, world: &World) -> Vec<SightChange> {
        let mut changes = vec![];
        let turn = world.tick() % TICKS_PER_SECOND;
        for (entity, at) in world.positions().filter(|(entity, _)| entity % TICKS_PER_SECOND == turn) {
            let old = std::mem::replace(&mut self.viewer(entity).cell, cell(at));
            if old != cell(at) {
                remove(self.cells.entry(old).or_default(), entity);
                self.cells.entry(cell(at)).or_default().push(entity);
            }
            if self.is_crowded() {
                self.look_round(entity, world, &mut changes);
            }
        }
        changes
    }

    /// Players in rings of cells round `at`, the nearest rings first.
    fn around(&self, at: Point) -> Vec<Entity> {
        let (column, row) = cell(at);
        let ring = |radius: i16| {
            let edge = move |dy: i16| if dy.abs() == radius { 1 } else { 2 * radius as usize };
            (-radius..=radius).flat_map(move |dy| (-radius..=radius).step_by(edge(dy)).map(move |dx| (dx, dy)))
        };
        let cells = (0..=(u16::MAX / CELL) as i16).flat_map(ring);
        let cells =
            cells.filter_map(|(dx, dy)| self.cells.get(&(column.checked_add_signed(dx)?, row.checked_add_signed(dy)?)));
        cells.flatten().copied().take(CANDIDATES.min(self.count)).collect()
    }

    fn look_round(&mut self, viewer: Entity, world: &World, changes: &mut Vec<SightChange>) {
        let Some(at) = world.standing(viewer).map(|standing| standing.at) else { return };
        let mut strangers =
            if self.is_crowded() { self.around(at) } else { world.positions().map(|(other, _)| other).collect() };
        strangers.retain(|other| !self.sees(viewer).contains(other));
        let mut strangers = self.strangers(viewer, &strangers, world).into_iter();
        let seen = self.strangers(viewer, self.sees(viewer), world);
        for (_, stranger) in strangers.by_ref().take(IN_SIGHT + 1 - self.sees(viewer).len()) {
            changes.push(self.show(viewer, stranger));
        }
        for ((near, stranger), (far, known)) in strangers.zip(seen.into_iter().rev()).take(SWAPS) {
            if near + NEARER_BY < far {
                changes.extend([self.hide(viewer, known), self.show(viewer, stranger)]);
            }
        }
    }
}
