//! Proves that a new character can reach every area, obtain every item and complete every quest.

use std::collections::HashSet;

use selda_protocol::{AreaKind, Deed, FixtureKind, Goal, QuestInfo};

use super::{Area, Content, ContentError};
use crate::{Map, Point, TALK_WITHIN, TILE};

/// How near a tile's centre is to any point of that tile.
const ON_IT: u16 = TILE * 3 / 4;

/// What a character has managed so far.
#[derive(Default)]
struct Reach<'a> {
    areas: HashSet<&'a str>,
    /// Monsters, nodes, NPCs and landmarks.
    met: HashSet<&'a str>,
    items: HashSet<&'a str>,
    quests: HashSet<&'a str>,
    /// From quests, and without bound once there is a boss or a dungeon to repeat.
    renown: u32,
}

/// Opens each door whose group can be walked to, and names what cannot be walked to even then. Sand sinks in time.
fn walled_off(content: &Content, map: &Map) -> Vec<(String, Point)> {
    let mut map = map.clone();
    map.plots.clone().iter().for_each(|plot| map.set_home(plot.number, 3));
    loop {
        let flood = map.flood(map.arrival, u16::MAX - 1, None);
        let parts = map.fixtures.iter().filter(|part| matches!(part.kind, FixtureKind::Key | FixtureKind::Switch));
        let parts = parts.map(|part| (&part.group, part.rect.centre()));
        let parts: Vec<_> = parts.chain(map.monsters.iter().map(|spawn| (&spawn.group, spawn.at))).collect();
        let opens = |group| parts.iter().all(|(of, at)| *of != group || flood.approach(*at, ON_IT).is_some());
        let mut doors = map.fixtures.iter();
        if let Some(door) = doors.position(|door| door.kind == FixtureKind::Door && door.on && opens(&door.group)) {
            map.set_fixture(door, false);
            continue;
        }
        let reach = |key: &String| content.nodes.iter().find(|node| node.key == *key).map_or(0, |node| node.reach);
        let goals = (map.monsters.iter().map(|spawn| (spawn.key.clone(), spawn.at, ON_IT)))
            .chain(map.nodes.iter().map(|(key, at)| (key.clone(), *at, reach(key))))
            .chain(map.npcs.iter().map(|(key, at)| (key.clone(), *at, TALK_WITHIN)))
            .chain(map.entrances.iter().map(|(key, at)| (key.clone(), *at, ON_IT)))
            .chain(map.gates.iter().map(|(key, gate)| (key.clone(), gate.centre(), TILE)))
            .chain(map.fixtures.iter().filter(|it| it.on).map(|it| (it.group.clone(), it.rect.centre(), ON_IT)))
            .chain(map.plots.iter().map(|plot| (plot.number.to_string(), plot.door(), ON_IT)));
        let lost = goals.filter(|(_, at, reach)| flood.approach(*at, *reach).is_none()).map(|(key, at, _)| (key, at));
        let landmarks = map.landmarks.iter().filter(|landmark| flood.inside(landmark.rect).is_none());
        return lost.chain(landmarks.map(|landmark| (landmark.key.clone(), landmark.rect.centre()))).collect();
    }
}

impl<'a> Reach<'a> {
    fn size(&self) -> (usize, usize, usize, u32) {
        (self.areas.len(), self.items.len(), self.quests.len(), self.renown)
    }

    fn has_done(&self, after: &Option<String>) -> bool {
        after.as_deref().is_none_or(|quest| self.quests.contains(quest))
    }

    fn can_enter(&self, content: &Content, Area { info, .. }: &Area) -> bool {
        let mut reached = content.areas.iter().filter(|from| self.areas.contains(&*from.info.key));
        let has_way_in = match info.kind {
            AreaKind::Hub | AreaKind::Plaza | AreaKind::Field => true,
            AreaKind::Home => reached.any(|from| !from.map.plots.is_empty()),
            _ => reached.any(|from| from.map.gates.iter().any(|(to, _)| *to == info.key)),
        };
        has_way_in && self.has_done(&info.after)
    }

    fn can_complete(&self, content: &Content, quest: &QuestInfo) -> bool {
        let can_do = |Goal { deed, what, .. }: &Goal| match deed {
            Deed::Slay | Deed::Gather | Deed::Visit | Deed::Talk => self.met.contains(&**what),
            Deed::Bring | Deed::Sell => self.items.contains(&**what),
            Deed::Craft => self.can_craft(content, what),
            Deed::Clear => self.areas.contains(&**what),
        };
        let npcs_met = [&quest.from, &quest.to].iter().all(|npc| self.met.contains(npc.as_str()));
        npcs_met && self.has_done(&quest.after) && quest.goals.iter().all(can_do)
    }

    fn can_craft(&self, content: &Content, key: &str) -> bool {
        let recipe = content.item(key).filter(|item| item.renown <= self.renown).and_then(|item| item.recipe.as_ref());
        let has_needs = recipe.is_some_and(|recipe| recipe.needs.iter().all(|need| self.items.contains(&*need.item)));
        has_needs && content.npcs.iter().any(|npc| npc.crafts && self.met.contains(&*npc.key))
    }

    fn grow(&mut self, content: &'a Content) {
        for area @ Area { info, map } in &content.areas {
            if self.can_enter(content, area) && self.areas.insert(&info.key) {
                self.met.extend(map.npcs.iter().chain(&map.nodes).map(|(key, _)| &**key));
                self.met.extend(map.monsters.iter().map(|spawn| &*spawn.key));
                self.met.extend(map.landmarks.iter().map(|landmark| &*landmark.key));
                self.renown = if info.kind.is_instance() { u32::MAX } else { self.renown };
            }
        }
        let loot = content.loot_tables().filter(|(source, _)| self.met.contains(source.as_str()));
        self.items.extend(loot.flat_map(|(_, loot)| loot).map(|drop| &*drop.item));
        for item in &content.items {
            let sold = content.npcs.iter().any(|npc| self.met.contains(&*npc.key) && npc.wares.contains(&item.key));
            if item.starter
                || item.awarded
                || (sold && item.renown <= self.renown)
                || self.can_craft(content, &item.key)
            {
                self.items.insert(&item.key);
            }
        }
        for quest in &content.quests {
            if self.can_complete(content, quest) && self.quests.insert(&quest.key) {
                self.items.extend(quest.prize.items.iter().map(|stack| &*stack.item));
                self.renown = self.renown.saturating_add(quest.prize.renown);
            }
        }
    }
}

impl Content {
    /// Everything that a new character could never get to.
    pub fn unreachable(&self) -> Vec<ContentError> {
        let mut reach = Reach::default();
        let mut before = None;
        while before.replace(reach.size()) != Some(reach.size()) {
            reach.grow(self);
        }
        let mut faults = vec![];
        let mut fault = |file: &str, key: &str, cause: &str| {
            faults.push(ContentError { file: file.into(), cause: format!("`{key}`: {cause}") });
        };
        for Area { info, map } in &self.areas {
            if !reach.areas.contains(&*info.key) {
                fault("areas.json", &info.key, "no gate leads there, or its quest cannot be completed");
            }
            for (key, at) in walled_off(self, map) {
                let cause = format!("nobody can walk to it, at tile {}, {}", at.x / TILE, at.y / TILE);
                fault(&format!("maps/{}.json", info.key), &key, &cause);
            }
        }
        for item in self.items.iter().filter(|item| !reach.items.contains(&*item.key)) {
            fault("items.json", &item.key, "nothing within reach drops, sells, crafts or gives it");
        }
        for species in self.monsters.iter().filter(|species| !reach.met.contains(&*species.key)) {
            let mut attacks = self.monsters.iter().flat_map(|master| &master.attacks);
            if !attacks.any(|attack| attack.summons.as_ref() == Some(&species.key)) {
                fault("monsters.json", &species.key, "it is on no map within reach");
            }
        }
        for quest in self.quests.iter().filter(|quest| !reach.quests.contains(&*quest.key)) {
            fault("quests.json", &quest.key, "one of its NPCs or goals, or the quest before it, is out of reach");
        }
        faults
    }
}
