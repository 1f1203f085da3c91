//! The game's data, as the files under `content/` hold it.

mod check;

use selda_protocol::{
    AreaInfo, AreaKind, Blow, Bonus, Catalog, HeroInfo, ItemInfo, MonsterInfo, NodeInfo, Rarity, Selda, Slot, text,
};
use serde::{Deserialize, de::DeserializeOwned};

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
    pub levels: Levels,
}

#[derive(Debug)]
pub struct Area {
    pub info: AreaInfo,
    pub map: Map,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Item {
    pub key: String,
    pub name: String,
    pub description: String,
    pub rarity: Rarity,
    pub slot: Option<Slot>,
    #[serde(default)]
    pub starter: bool,
    pub weapon: Option<Blow>,
    #[serde(default)]
    pub bonus: Bonus,
    #[serde(default)]
    pub heals: u16,
    /// What the hub pays while the world's budget is ample.
    pub value: Option<Selda>,
    /// What the hub charges.
    pub price: Option<Selda>,
}

impl Item {
    pub fn is_mintable(&self) -> bool {
        self.slot.is_some() && !self.starter
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Species {
    pub key: String,
    pub name: String,
    pub level: u8,
    pub max_hp: u16,
    /// Units per tick.
    pub speed: u16,
    /// How near a player must come to be attacked, in units; at 0 it only strikes back.
    pub notices: u16,
    pub blow: Blow,
    /// Ticks of warning before each blow.
    pub windup: u16,
    /// Ticks from its death until it is back.
    pub respawn: u32,
    pub xp: u32,
    pub loot: Vec<Drop>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Resource {
    pub key: String,
    pub name: String,
    pub reach: u16,
    /// Ticks of work.
    pub work: u16,
    pub respawn: u32,
    pub xp: u32,
    pub loot: Vec<Drop>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drop {
    pub item: String,
    pub percent: u8,
    /// The least and the most.
    pub quantity: (u8, u8),
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Levels {
    /// The XP at which each level starts.
    pub xp: Vec<u32>,
    pub per_level: Bonus,
}

impl Levels {
    pub fn level(&self, xp: u32) -> u8 {
        self.xp.partition_point(|&start| start <= xp) as u8
    }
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

    /// The place in `areas` of the first area of a kind. Loading has checked that each kind has one.
    pub fn first_area(&self, kind: AreaKind) -> usize {
        self.areas.iter().position(|area| area.info.kind == kind).unwrap_or_default()
    }

    pub fn starters(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| item.starter)
    }

    /// What a client needs to know; drop tables are not part of it.
    pub fn catalog(&self) -> Catalog {
        let item = |item: &Item| ItemInfo {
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
        };
        let monster = |species: &Species| MonsterInfo {
            key: species.key.clone(),
            name: species.name.clone(),
            level: species.level,
            max_hp: species.max_hp,
            blow: species.blow,
        };
        let node = |node: &Resource| NodeInfo { key: node.key.clone(), name: node.name.clone(), reach: node.reach };
        Catalog {
            areas: self.areas.iter().map(|area| area.info.clone()).collect(),
            items: self.items.iter().map(item).collect(),
            heroes: self.heroes.clone(),
            monsters: self.monsters.iter().map(monster).collect(),
            nodes: self.nodes.iter().map(node).collect(),
            quests: vec![],
            levels: self.levels.xp.clone(),
        }
    }
}
