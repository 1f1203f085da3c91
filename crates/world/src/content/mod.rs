//! The game's data, as the files under `content/` hold it.

mod catalog;
mod check;
mod entries;
mod proof;

use selda_protocol::{AreaInfo, AreaKind, HeroInfo, NpcInfo, QuestInfo, text};
use serde::de::DeserializeOwned;

pub use self::entries::*;
use crate::Map;

#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ContentError {
    pub file: String,
    pub cause: String,
}

#[derive(Debug)]
pub struct Content {
    pub areas: Vec<Area>,
    pub heroes: Vec<HeroInfo>,
    pub items: Vec<Item>,
    pub monsters: Vec<Species>,
    pub nodes: Vec<Resource>,
    pub npcs: Vec<NpcInfo>,
    pub quests: Vec<QuestInfo>,
    pub levels: Levels,
}

#[derive(Debug)]
pub struct Area {
    pub info: AreaInfo,
    pub map: Map,
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(json);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|cause| cause.to_string())?;
    reader.end().map_err(|cause| cause.to_string())?;
    Ok(value)
}

impl Content {
    /// Loads and checks everything. `read` is given paths relative to the content folder.
    pub fn load(read: impl Fn(&str) -> Result<String, String>) -> Result<Self, ContentError> {
        fn open<T>(
            read: &impl Fn(&str) -> Result<String, String>,
            file: &str,
            parse: fn(&str) -> Result<T, String>,
        ) -> Result<T, ContentError> {
            read(file)
                .and_then(|json| parse(json.trim_start_matches('\u{feff}')))
                .map_err(|cause| ContentError { file: file.into(), cause })
        }

        let areas = open::<Vec<AreaInfo>>(&read, "areas.json", parse)?.into_iter().map(|info| {
            let map = open(&read, &format!("maps/{}.json", info.key), Map::parse)?;
            Ok(Area { info, map })
        });
        let content = Self {
            areas: areas.collect::<Result<_, _>>()?,
            heroes: open(&read, "heroes.json", parse)?,
            items: open(&read, "items.json", parse)?,
            monsters: open(&read, "monsters.json", parse)?,
            nodes: open(&read, "nodes.json", parse)?,
            npcs: open(&read, "npcs.json", parse)?,
            quests: open(&read, "quests.json", parse)?,
            levels: open(&read, "levels.json", parse)?,
        };
        check::all(&content)?;
        Ok(content)
    }

    pub fn item(&self, key: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.key == key)
    }

    /// An item by its key or its name, as a person would type either.
    pub fn item_named(&self, typed: &str) -> Option<&Item> {
        let key = text::key(typed);
        self.item(&key).or_else(|| self.items.iter().find(|item| text::key(&item.name) == key))
    }

    pub fn hero(&self, key: &str) -> Option<&HeroInfo> {
        self.heroes.iter().find(|hero| hero.key == key)
    }

    /// An area's place in `areas`, by its key or its name.
    pub fn area_named(&self, typed: &str) -> Option<usize> {
        let key = text::key(typed);
        self.areas.iter().position(|area| area.info.key == key || text::key(&area.info.name) == key)
    }

    /// The place in `areas` of the first area of a kind. Loading has checked that there is a hub and a home.
    pub fn first_area(&self, kind: AreaKind) -> usize {
        self.areas.iter().position(|area| area.info.kind == kind).unwrap_or_default()
    }

    pub fn starters(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.starter)
    }

    pub fn quest(&self, key: &str) -> Option<&QuestInfo> {
        self.quests.iter().find(|quest| quest.key == key)
    }

    pub fn npc(&self, key: &str) -> Option<&NpcInfo> {
        self.npcs.iter().find(|npc| npc.key == key)
    }

    /// The NPCs who stand in an area.
    pub fn npcs_in(&self, area: usize) -> impl Iterator<Item = &NpcInfo> {
        self.areas[area].map.npcs.iter().filter_map(|(key, _)| self.npc(key))
    }
}
