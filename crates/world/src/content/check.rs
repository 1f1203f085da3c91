//! Checks that the content files agree with each other, naming the file and the key where they do not.

use std::collections::HashSet;

use selda_protocol::{AreaKind, Slot};

use super::{Content, ContentError, Drop};

/// What the chain has room for.
const KEY_BYTES: usize = 24;
const NAME_BYTES: usize = 32;

type Checked = Result<(), ContentError>;

fn require(holds: bool, file: &str, key: &str, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(ContentError { file: file.into(), cause: format!("`{key}`: {rule}") }) }
}

fn keys<'a>(file: &str, keys: impl Iterator<Item = &'a String>) -> Checked {
    let mut seen = HashSet::new();
    keys.into_iter().try_for_each(|key| {
        let plain = key.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        require(plain && (1..=KEY_BYTES).contains(&key.len()), file, key, "a key is 1 to 24 of a-z, 0-9 and _")?;
        require(seen.insert(key), file, key, "the key is used twice")
    })
}

fn loot(content: &Content, file: &str, key: &str, drops: &[Drop]) -> Checked {
    drops.iter().try_for_each(|Drop { item, percent, quantity: (least, most) }| {
        let dropped = content.item(item);
        require(dropped.is_some(), file, key, &format!("it drops `{item}`, which is not in items.json"))?;
        require(dropped.is_some_and(|item| !item.starter), file, key, "a starting weapon cannot drop")?;
        require((1..=100).contains(percent), file, key, "a drop's `percent` is 1 to 100")?;
        require((1..=*most).contains(least), file, key, "a drop's `quantity` is [least, most], from 1")
    })
}

fn items(content: &Content) -> Checked {
    let file = "items.json";
    keys(file, content.items.iter().map(|item| &item.key))?;
    for item in &content.items {
        let rule = |holds, rule| require(holds, file, &item.key, rule);
        rule((1..=NAME_BYTES).contains(&item.name.len()), "a name is 1 to 32 bytes")?;
        rule(item.weapon.is_some() == (item.slot == Some(Slot::Weapon)), "`weapon` goes with the weapon slot")?;
        rule(!item.starter || item.weapon.is_some(), "only a weapon can be a starter")?;
        rule(!item.starter || item.value.or(item.price).is_none(), "a starter has no `value` or `price`")?;
        rule(item.key != "deed", "that key is kept for land")?;
        rule(item.heals == 0 || item.slot.is_none(), "only what stacks can heal")?;
        rule(item.price.is_none_or(|price| Some(price) > item.value && price.0 > 0), "`price` must be above `value`")?;
    }
    require(content.starters().next().is_some(), file, "starter", "at least one weapon must be a starter")
}

fn areas(content: &Content) -> Checked {
    keys("areas.json", content.areas.iter().map(|area| &area.info.key))?;
    for (kind, name) in [(AreaKind::Hub, "hub"), (AreaKind::Home, "home")] {
        let count = content.areas.iter().filter(|area| area.info.kind == kind).count();
        require(count == 1, "areas.json", name, "exactly one area is of this kind")?;
    }
    let mut plots = HashSet::new();
    for area in &content.areas {
        let (file, map) = (&format!("maps/{}.json", area.info.key), &area.map);
        for (key, at) in &map.monsters {
            require(content.monsters.iter().any(|species| species.key == *key), file, key, "not in monsters.json")?;
            require(!area.info.kind.is_shared() && !map.is_safe(*at), file, key, "no monster may stand there")?;
        }
        for (key, _) in &map.nodes {
            require(content.nodes.iter().any(|node| node.key == *key), file, key, "not in nodes.json")?;
        }
        for (key, _) in &map.gates {
            let leads_out = area.info.kind == AreaKind::Home && key == "outside";
            require(leads_out || content.area_named(key).is_some(), file, key, "the gate leads to no area")?;
        }
        for plot in &map.plots {
            require(plots.insert(plot.number), file, &plot.number.to_string(), "the plot's number is used twice")?;
            require(map.fits(plot.door()), file, &plot.number.to_string(), "the plot's door is in a wall")?;
        }
    }
    Ok(())
}

pub fn all(content: &Content) -> Checked {
    items(content)?;
    keys("heroes.json", content.heroes.iter().map(|hero| &hero.key))?;
    let alive = !content.heroes.is_empty() && content.heroes.iter().all(|hero| hero.max_hp > 0);
    require(alive, "heroes.json", "maxHp", "there must be a hero, and each needs health")?;
    keys("monsters.json", content.monsters.iter().map(|species| &species.key))?;
    for species in &content.monsters {
        require(species.max_hp > 0, "monsters.json", &species.key, "`maxHp` is at least 1")?;
        loot(content, "monsters.json", &species.key, &species.loot)?;
    }
    keys("nodes.json", content.nodes.iter().map(|node| &node.key))?;
    content.nodes.iter().try_for_each(|node| loot(content, "nodes.json", &node.key, &node.loot))?;
    let xp = &content.levels.xp;
    let rising = xp.first() == Some(&0) && xp.len() <= 255 && xp.is_sorted_by(|a, b| a < b);
    require(rising, "levels.json", "xp", "it starts at 0 and rises, for at most 255 levels")?;
    areas(content)
}
