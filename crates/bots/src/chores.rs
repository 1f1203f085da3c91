//! What a bot can be set to do within one room.

use selda_protocol::{Catalog, Entity, FixtureKind, Request, Skill};
use selda_world::{Fixture, Point, TILE};

use crate::{Pilot, View, pilot::REACTION};

/// A monster this near is dealt with before anything else.
const TOO_CLOSE: u32 = 3 * TILE as u32;
const ON_IT: u16 = TILE * 3 / 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Chore {
    Reach(Point, u16),
    /// Monsters and nodes of these kinds, nearest first; of any kind, if none is named.
    Harvest(Vec<String>),
    /// A dungeon or an arena. The number is its place in the party, and so which switch it takes.
    Clear(usize),
}

#[derive(Clone, Copy)]
pub enum Target {
    Monster(Entity),
    Node(u32, u16),
    Spot(Point, u16),
}

fn reachable(view: &View, catalog: &Catalog, chore: &Chore) -> Option<Target> {
    let flood = view.plan.flood(view.own().at, u16::MAX - 1, None);
    let steps = |at: Point, reach| flood.approach(at, reach).map(|(steps, _)| steps);
    let monsters = (0..).zip(&view.monsters).filter(|(_, monster)| monster.hp > 0);
    let monsters = monsters.filter_map(|(entity, it)| Some((steps(it.at, ON_IT)?, &it.key, Target::Monster(entity))));
    let place = match chore {
        Chore::Reach(at, reach) => return Some(Target::Spot(*at, *reach)),
        Chore::Clear(place) => *place,
        Chore::Harvest(kinds) => {
            let nodes = view.nodes.iter().filter(|node| node.ready).filter_map(|node| {
                let info = catalog.nodes.iter().find(|info| info.key == node.key && info.skill != Skill::Open)?;
                let (at, reach) = (Point { x: node.x, y: node.y }, info.reach - 16);
                Some((steps(at, reach)?, &node.key, Target::Node(node.node, reach)))
            });
            let wanted = monsters.chain(nodes).filter(|(_, key, _)| kinds.is_empty() || kinds.contains(key));
            return wanted.min_by_key(|(steps, ..)| *steps).map(|(.., target)| target);
        }
    };
    let of_kind = |kind| view.map.fixtures.iter().filter(move |fixture| fixture.kind == kind);
    let is_near = |fixture: &&Fixture| flood.inside(fixture.rect.grown(TILE)).is_some();
    let key = || of_kind(FixtureKind::Key).filter(|key| key.on).find(|key| steps(key.rect.centre(), ON_IT).is_some());
    let opener = |door: &Fixture| {
        let switches: Vec<_> = of_kind(FixtureKind::Switch).filter(|switch| switch.group == door.group).collect();
        if !switches.is_empty() {
            return Some(Target::Spot(switches[place % switches.len()].rect.centre(), TILE / 4));
        }
        let mut keys = of_kind(FixtureKind::Key).filter(|key| key.group == door.group).peekable();
        let has_keys = keys.peek().is_some() && keys.all(|key| !key.on);
        flood.inside(door.rect.grown(TILE)).filter(|_| has_keys).map(|doorstep| Target::Spot(doorstep, TILE / 4))
    };
    (monsters.min_by_key(|(steps, ..)| *steps).map(|(.., target)| target))
        .or_else(|| key().map(|key| Target::Spot(key.rect.centre(), TILE / 4)))
        .or_else(|| of_kind(FixtureKind::Door).filter(|door| door.on).filter(is_near).find_map(opener))
}

impl Pilot {
    /// One tick of a chore. True once it stands at a spot that it was making for.
    pub fn work(&mut self, view: &View, catalog: &Catalog, chore: &Chore) -> bool {
        let me = view.own();
        if me.hp == 0 {
            self.let_go();
            return false;
        }
        let fallen = view.players.values().find(|friend| friend.hp == 0 && friend.at.distance(me.at) < 8 * TOO_CLOSE);
        if let Some(friend) = fallen.filter(|_| self.wary) {
            self.approach(view, friend.at, TILE);
            return false;
        }
        let pressing = (0..).zip(&view.monsters).filter(|(_, monster)| {
            let near = monster.hp > 0 && monster.at.distance(me.at) <= TOO_CLOSE;
            near && !view.map.is_safe(me.at) && view.map.is_clear(me.at, monster.at)
        });
        if let Some((entity, _)) = pressing.min_by_key(|(_, monster)| monster.at.distance(me.at)) {
            self.fight(view, entity);
            return false;
        }
        let is_gone = |target| match target {
            Target::Monster(entity) => view.monsters[entity as usize].hp == 0,
            Target::Node(node, _) => !view.nodes[node as usize].ready,
            Target::Spot(..) => false,
        };
        let is_stale = view.tick.is_multiple_of(20) && !view.working;
        if is_stale || self.chore.as_ref() != Some(chore) || self.target.is_some_and(is_gone) {
            (self.chore, self.target) = (Some(chore.clone()), reachable(view, catalog, chore));
        }
        match self.target {
            None => self.stand(view),
            Some(Target::Monster(entity)) => self.fight(view, entity),
            Some(Target::Spot(at, reach)) => return self.approach(view, at, reach),
            Some(Target::Node(node, reach)) => {
                let at = Point { x: view.nodes[node as usize].x, y: view.nodes[node as usize].y };
                let starts = !view.working && view.tick.is_multiple_of(10);
                let pulls = view.bitten_at.is_some_and(|bitten_at| view.tick == bitten_at + REACTION);
                if self.approach(view, at, reach) && (starts || pulls) {
                    self.requests.push(Request::Earn { node });
                }
            }
        }
        false
    }
}
