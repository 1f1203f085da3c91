//! Checks that the content files agree with each other, naming the file and the key where they do not.

use std::collections::HashSet;

use selda_protocol::{AreaKind, Deed, FixtureKind, QuestKind, Slot, Stack};

use super::{Content, ContentError, Drop, Form};
use crate::Spawn;

/// What the chain has room for.
const KEY_BYTES: usize = 24;
const NAME_BYTES: usize = 32;
/// Time to see an attack coming and answer it, over a slow link.
const LEAST_WINDUP: u16 = 8;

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

fn stacks(content: &Content, file: &str, key: &str, stacks: &[Stack]) -> Checked {
    stacks.iter().try_for_each(|Stack { item, quantity }| {
        let known = content.item(item).is_some_and(|item| !item.starter);
        require(known, file, key, &format!("`{item}` is not in items.json, or is a starting weapon"))?;
        require((1..=1000).contains(quantity), file, key, "a `quantity` is 1 to 1000")
    })
}

fn monsters(content: &Content) -> Checked {
    let file = "monsters.json";
    keys(file, content.monsters.iter().map(|species| &species.key))?;
    for species in &content.monsters {
        let rule = |holds, rule: &str| require(holds, file, &species.key, rule);
        rule(species.max_hp > 0, "`maxHp` is at least 1")?;
        rule(content.monsters.iter().any(|other| other.key == species.art()), "`art` names no monster")?;
        for phase in 1..=if species.boss.is_some() { 3 } else { 1 } {
            let armed = species.attacks.iter().any(|attack| attack.phases.contains(&phase));
            rule(armed, &format!("it has no attack in phase {phase}"))?;
        }
        for attack in &species.attacks {
            rule(attack.windup >= LEAST_WINDUP, &format!("a `windup` is at least {LEAST_WINDUP} ticks"))?;
            rule((1..=32).contains(&attack.count), "a `count` is 1 to 32")?;
            rule(attack.reach <= 8192, "a `reach` is at most 8192")?;
            rule(attack.summons.is_some() == (attack.form == Form::Summon), "`summons` goes with the form `summon`")?;
            if let Some(minion) = &attack.summons {
                let known = content.monsters.iter().any(|it| it.key == *minion && it.boss.is_none());
                rule(known, &format!("it summons `{minion}`, which is not in monsters.json, or is a boss"))?;
            }
        }
        loot(content, file, &species.key, &species.loot)?;
    }
    Ok(())
}

fn npcs(content: &Content) -> Checked {
    keys("npcs.json", content.npcs.iter().map(|npc| &npc.key))?;
    let mut wares = content.npcs.iter().flat_map(|npc| npc.wares.iter().map(move |ware| (npc, ware)));
    wares.try_for_each(|(npc, ware)| {
        let priced = content.item(ware).is_some_and(|item| item.price.is_some());
        require(priced, "npcs.json", &npc.key, &format!("it sells `{ware}`, which has no `price` in items.json"))
    })
}

fn quests(content: &Content) -> Checked {
    let file = "quests.json";
    keys(file, content.quests.iter().map(|quest| &quest.key))?;
    for quest in &content.quests {
        let rule = |holds, rule: &str| require(holds, file, &quest.key, rule);
        for npc in [&quest.from, &quest.to] {
            rule(content.npc(npc).is_some(), &format!("`{npc}` is not in npcs.json"))?;
        }
        rule(is_milestone(content, &quest.after), "`after` names no quest, or names a bounty")?;
        stacks(content, file, &quest.key, &quest.prize.items)?;
        for goal in &quest.goals {
            let what = &goal.what;
            let (known, kind) = match goal.deed {
                Deed::Slay => (content.monsters.iter().any(|species| species.key == *what), "a monster"),
                Deed::Gather => (content.nodes.iter().any(|node| node.key == *what), "a node"),
                Deed::Bring => (content.item(what).is_some_and(|item| item.slot.is_none()), "an item that stacks"),
                Deed::Visit => (landmarks(content).any(|key| key == what), "a landmark"),
                Deed::Talk => (content.npc(what).is_some(), "an NPC"),
                Deed::Clear => {
                    let mut areas = content.areas.iter().map(|area| &area.info);
                    (areas.any(|area| area.key == *what && area.kind.is_instance()), "a dungeon or an arena")
                }
                Deed::Craft => (content.item(what).is_some_and(|item| item.recipe.is_some()), "an item with a recipe"),
                Deed::Sell => (content.item(what).is_some_and(|item| item.value.is_some()), "an item with a value"),
            };
            rule(known, &format!("the goal `{what}` is not {kind}"))?;
            let most = if goal.deed == Deed::Visit { 1 } else { 1000 };
            rule((1..=most).contains(&goal.count), &format!("the `count` of `{what}` is 1 to {most}"))?;
        }
    }
    Ok(())
}

/// Whether an `after` is absent, or names a quest that stays done.
fn is_milestone(content: &Content, after: &Option<String>) -> bool {
    after.as_ref().is_none_or(|key| content.quest(key).is_some_and(|quest| quest.kind != QuestKind::Bounty))
}

fn landmarks(content: &Content) -> impl Iterator<Item = &String> {
    content.areas.iter().flat_map(|area| &area.map.landmarks).map(|landmark| &landmark.key)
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
        rule(content.item(item.art()).is_some(), "`art` names no item")?;
        let casts = matches!(item.slot, Some(Slot::Scroll | Slot::Companion));
        rule(item.spell.is_some() == casts, "`spell` goes with the scroll and companion slots")?;
        rule(item.perk.is_none() || item.slot == Some(Slot::Relic), "only a relic has a `perk`")?;
        rule(!item.bound || item.slot.is_some(), "only what has a slot can be `bound`")?;
        if let Some(recipe) = &item.recipe {
            stacks(content, file, &item.key, &recipe.needs)?;
            let needs = || recipe.needs.iter().filter_map(|need| Some((content.item(&need.item)?, need.quantity)));
            rule(
                !recipe.needs.is_empty() && needs().all(|(it, _)| it.slot.is_none()),
                "a recipe needs things that stack",
            )?;
            let bought = needs().map(|(need, quantity)| Some(u128::from(need.price?.0) * u128::from(quantity)));
            let cost = bought.sum::<Option<u128>>().map(|cost| cost + u128::from(recipe.fee.0));
            let pays = cost.zip(item.value).is_some_and(|(cost, value)| cost <= value.0.into());
            rule(!pays, "buying what it needs, crafting it and selling it must not pay")?;
        }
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
        let is_field =
            |key: &String| content.areas.iter().any(|it| it.info.key == *key && it.info.kind == AreaKind::Field);
        let rule = |holds, rule| require(holds, "areas.json", &area.info.key, rule);
        rule(area.info.world.as_ref().is_none_or(is_field), "`world` names no field")?;
        rule(is_milestone(content, &area.info.after), "`after` names no quest, or names a bounty")?;
        for (key, _) in &map.npcs {
            require(content.npc(key).is_some(), file, key, "not in npcs.json")?;
        }
        for (key, _) in map.entrances.iter().filter(|(key, _)| !key.is_empty()) {
            require(content.area_named(key).is_some(), file, key, "the arrival is named after no area")?;
        }
        for landmark in &map.landmarks {
            let uses = landmarks(content).filter(|key| **key == landmark.key).count();
            require(uses == 1, file, &landmark.key, "the landmark's name is used twice")?;
        }
        for door in map.fixtures.iter().filter(|fixture| fixture.kind == FixtureKind::Door) {
            let parts = map.fixtures.iter().filter(|part| matches!(part.kind, FixtureKind::Key | FixtureKind::Switch));
            let mut groups = parts.map(|part| &part.group).chain(map.monsters.iter().map(|spawn| &spawn.group));
            let opens = !door.group.is_empty() && groups.any(|group| *group == door.group);
            require(opens, file, &door.group, "no key, switch or monster is in the door's group")?;
        }
        for Spawn { key, at, .. } in &map.monsters {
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
    monsters(content)?;
    npcs(content)?;
    quests(content)?;
    keys("nodes.json", content.nodes.iter().map(|node| &node.key))?;
    content.nodes.iter().try_for_each(|node| loot(content, "nodes.json", &node.key, &node.loot))?;
    let xp = &content.levels.xp;
    let rising = xp.first() == Some(&0) && xp.len() <= 255 && xp.is_sorted_by(|a, b| a < b);
    require(rising, "levels.json", "xp", "it starts at 0 and rises, for at most 255 levels")?;
    areas(content)
}
