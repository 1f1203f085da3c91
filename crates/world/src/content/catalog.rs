//! What a client is told of the content. The odds of drops and the attacks of monsters are not part of it.

use std::collections::HashSet;

use selda_protocol::{Catalog, ItemInfo, Mark, MonsterInfo, NodeInfo};

use super::{Area, Content, Drop, Item, Resource, Species};
use crate::Point;

impl Content {
    /// The key and the loot of each monster and node.
    pub(super) fn loot_tables(&self) -> impl Iterator<Item = (&String, &[Drop])> {
        let monsters = self.monsters.iter().map(|species| (&species.key, &*species.loot));
        monsters.chain(self.nodes.iter().map(|node| (&node.key, &*node.loot)))
    }

    fn item_info(&self, item: &Item) -> ItemInfo {
        let sources = self.loot_tables().filter(|(_, loot)| loot.iter().any(|drop| drop.item == item.key));
        ItemInfo {
            key: item.key.clone(),
            name: item.name.clone(),
            description: item.description.clone(),
            slot: item.slot,
            rarity: item.rarity,
            mintable: item.is_mintable(),
            starter: item.starter,
            weapon: item.weapon,
            bonus: item.bonus,
            heals: item.heals,
            value: item.value,
            spell: item.spell,
            perk: item.perk,
            recipe: item.recipe.clone(),
            renown: item.renown,
            art: item.art().into(),
            sources: sources.map(|(key, _)| key.clone()).collect(),
        }
    }

    fn marks(&self, Area { info, map }: &Area) -> Vec<Mark> {
        let mark = |key: &String, name: &String, Point { x, y }, secret| Mark {
            key: key.clone(),
            name: name.clone(),
            area: info.key.clone(),
            x,
            y,
            secret,
        };
        let names = self.npcs.iter().map(|it| (&it.key, &it.name));
        let names = names.chain(self.monsters.iter().map(|it| (&it.key, &it.name)));
        let names = names.chain(self.nodes.iter().map(|it| (&it.key, &it.name)));
        let placed = map.npcs.iter().chain(&map.nodes).map(|(key, at)| (key, *at));
        let mut placed: Vec<_> = placed.chain(map.monsters.iter().map(|spawn| (&spawn.key, spawn.at))).collect();
        placed.sort_by_key(|(_, at)| at.distance(map.arrival));
        let mut marked = HashSet::new();
        let nearest = placed.into_iter().filter(|(key, _)| marked.insert(*key));
        let things =
            nearest.filter_map(|(key, at)| Some(mark(key, names.clone().find(|it| it.0 == key)?.1, at, false)));
        things.chain(map.landmarks.iter().map(|it| mark(&it.key, &it.title, it.rect.centre(), it.secret))).collect()
    }

    pub fn catalog(&self) -> Catalog {
        let monster = |species: &Species| MonsterInfo {
            key: species.key.clone(),
            name: species.name.clone(),
            level: species.level,
            max_hp: species.max_hp,
            boss: species.boss.is_some(),
            art: species.art().into(),
        };
        let node = |node: &Resource| NodeInfo {
            key: node.key.clone(),
            name: node.name.clone(),
            skill: node.skill,
            reach: node.reach,
        };
        Catalog {
            areas: self.areas.iter().map(|area| area.info.clone()).collect(),
            items: self.items.iter().map(|item| self.item_info(item)).collect(),
            heroes: self.heroes.clone(),
            monsters: self.monsters.iter().map(monster).collect(),
            nodes: self.nodes.iter().map(node).collect(),
            npcs: self.npcs.clone(),
            quests: self.quests.clone(),
            marks: self.areas.iter().flat_map(|area| self.marks(area)).collect(),
            levels: self.levels.xp.clone(),
        }
    }
}
