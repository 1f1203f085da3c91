//! Who is told about whom. In a crowd each player sees only their party and the nearest, so a client's traffic has a bound.

use std::collections::HashMap;

use selda_protocol::Entity;
use uuid::Uuid;

use crate::{Point, TICKS_PER_SECOND, TILE, World};

/// The most other players that one client is told about.
pub const IN_SIGHT: usize = 32;
/// A stranger takes a place only from someone this much further off, and only so many do each second.
const NEARER_BY: u32 = 3 * TILE as u32;
const SWAPS: usize = 3;
/// So many of the nearest strangers who see a player are its neighbours: as many as it would have in a field.
pub const NEIGHBOURS: usize = 4;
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
    /// Where it stood when it entered, or else at the last `update`.
    at: Point,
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

    /// Those who must hear of a player's turn at once: the player, its party, and the nearest others who see it.
    pub fn neighbours(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let onlookers = self.seen_by(entity).iter().copied();
        let nearest = self.strangers(entity, onlookers.clone()).into_iter().take(NEIGHBOURS).map(|(_, other)| other);
        onlookers.filter(move |&other| !self.is_stranger(entity, other)).chain(nearest)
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
        self.viewer(entity).at = standing.at;
        self.viewer(entity).cell = cell(standing.at);
        self.cells.entry(cell(standing.at)).or_default().push(entity);
        self.show(entity, entity);
        self.look_round(entity, world, &mut vec![]);
        let mut with_room = self.sees(entity).to_vec();
        with_room.retain(|&other| other != entity && self.sees(other).len() <= IN_SIGHT);
        with_room.into_iter().map(|other| self.show(other, entity)).collect()
    }

    /// Those of one party always see each other; the furthest strangers make way.
    pub fn set_party(&mut self, entity: Entity, party: Option<Uuid>) -> Vec<SightChange> {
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
                && let Some((_, furthest)) = self.strangers(to, self.sees(to).iter().copied()).pop()
            {
                changes.push(self.hide(to, furthest));
            }
            changes.push(self.show(to, who));
        }
        changes
    }

    fn is_stranger(&self, viewer: Entity, other: Entity) -> bool {
        let party = |entity: Entity| self.viewers[entity as usize].party;
        other != viewer && party(viewer).is_none_or(|own| Some(own) != party(other))
    }

    /// Those among `entities` who are not of the viewer's party, with their distances, nearest first.
    fn strangers(&self, viewer: Entity, entities: impl Iterator<Item = Entity>) -> Vec<(u32, Entity)> {
        let at = |entity: Entity| self.viewers[entity as usize].at;
        let mut found = Vec::with_capacity(IN_SIGHT + 1);
        let others = entities.filter(|&other| self.is_stranger(viewer, other));
        found.extend(others.map(|other| (at(viewer).distance(at(other)), other)));
        found.sort_unstable_by_key(|&(distance, other)| u64::from(distance) << 32 | u64::from(other));
        found
    }

    /// Call straight after each `World::leave`. Returns what changes for the others.
    pub fn leave(&mut self, entity: Entity, world: &World) -> Vec<SightChange> {
        let was_crowded = self.is_crowded();
        self.count -= 1;
        self.set_party(entity, None);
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
        world.positions().for_each(|(entity, at)| self.viewer(entity).at = at);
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

    /// Up to `wanted` players whom the viewer does not see, from the rings of cells round it, the nearest rings first.
    fn unseen_around(&self, viewer: Entity, wanted: usize) -> Vec<Entity> {
        let ((column, row), seen) = (cell(self.viewers[viewer as usize].at), self.sees(viewer));
        let (mut found, mut left) = (Vec::with_capacity(wanted), CANDIDATES.min(self.count));
        for radius in 0..=(u16::MAX / CELL) as i16 {
            for dy in -radius..=radius {
                for dx in (-radius..=radius).step_by(if dy.abs() == radius { 1 } else { 2 * radius as usize }) {
                    let place = column.checked_add_signed(dx).zip(row.checked_add_signed(dy));
                    for other in place.and_then(|place| self.cells.get(&place)).into_iter().flatten() {
                        if !seen.contains(other) {
                            found.push(*other);
                        }
                        left -= 1;
                        if left == 0 || found.len() == wanted {
                            return found;
                        }
                    }
                }
            }
        }
        found
    }

    fn look_round(&mut self, viewer: Entity, world: &World, changes: &mut Vec<SightChange>) {
        let vacant = IN_SIGHT + 1 - self.sees(viewer).len();
        let unseen = if self.is_crowded() {
            self.unseen_around(viewer, vacant + 4 * SWAPS)
        } else {
            world.positions().map(|(other, _)| other).filter(|other| !self.sees(viewer).contains(other)).collect()
        };
        let mut strangers = self.strangers(viewer, unseen.into_iter()).into_iter();
        let seen = self.strangers(viewer, self.sees(viewer).iter().copied());
        for (_, stranger) in strangers.by_ref().take(vacant) {
            changes.push(self.show(viewer, stranger));
        }
        for ((near, stranger), (far, known)) in strangers.zip(seen.into_iter().rev()).take(SWAPS) {
            if near + NEARER_BY < far {
                changes.extend([self.hide(viewer, known), self.show(viewer, stranger)]);
            }
        }
    }
}
