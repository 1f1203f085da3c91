//! The content files: that they hold together, and what an author is told when they do not.

use selda_protocol::FixtureKind;
use selda_world::Content;
use serde_json::{Value, json};

use crate::read;

fn load_with(changed: &str, change: impl Fn(String) -> String) -> Result<Content, String> {
    Content::load(|file| read(file).map(|text| if file == changed { change(text) } else { text }))
        .map_err(|error| error.to_string())
}

#[test]
fn every_area_item_and_quest_is_within_a_new_characters_reach() {
    let faults: Vec<_> = Content::load(read).unwrap().unreachable().iter().map(ToString::to_string).collect();
    assert_eq!(faults, [""; 0]);
}

#[test]
fn what_is_out_of_reach_is_named() {
    let faults = |file, from: &str, to: &str| {
        let content = load_with(file, |text| text.replace(from, to)).unwrap();
        content.unreachable().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    let unsold = faults("npcs.json", r#", "skin_corsair""#, "");
    assert_eq!(unsold, "items.json: `skin_corsair`: nothing within reach drops, sells, crafts or gives it");
    // The Reef would open only to those who had been there.
    let circular = faults("areas.json", "the_bramble_king", "mother_undertow");
    for fault in ["areas.json: `reef_plaza`", "quests.json: `the_glass_emperor`", "monsters.json: `shell_crab`"] {
        assert!(circular.contains(fault), "{circular}");
    }

    let mut content = Content::load(read).unwrap();
    let dungeon = content.area_named("greenwood_dungeon").unwrap();
    let map = &mut content.areas[dungeon].map;
    let last_chamber = map.gates.iter().find(|(to, _)| to == "greenwood_arena").unwrap().1;
    map.fixtures.iter_mut().filter(|it| it.kind == FixtureKind::Key).for_each(|key| key.rect = last_chamber);
    let locked_in = content.unreachable().iter().map(ToString::to_string).collect::<String>();
    assert!(locked_in.contains("maps/greenwood_dungeon.json: `greenwood_arena`: nobody can walk to it"), "{locked_in}");
}

#[test]
fn files_load_as_windows_saves_them() {
    for file in ["items.json", "maps/greenwood.json"] {
        let content = load_with(file, |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!(content.catalog(), Content::load(read).unwrap().catalog());
    }
}

#[test]
fn a_mistake_is_named_by_its_file_and_key() {
    for (file, pointer, value, expected) in [
        ("items.json", "/3/key", json!("Thorn Blade"), "`Thorn Blade`: a key is"),
        ("items.json", "/4/key", json!("thorn_blade"), "`thorn_blade`: the key is used twice"),
        ("items.json", "/3/value", json!(6), "[3].value: an amount is a decimal in a string"),
        ("items.json", "/9/price", json!("0.1"), "`healing_draught`: `price` must be above `value`"),
        ("monsters.json", "/0/loot/0/item", json!("gold"), "`moss_slime`: it drops `gold`"),
        ("monsters.json", "/0/loot/0/quantity", json!([3, 1]), "`moss_slime`: a drop's `quantity`"),
        ("monsters.json", "/1/attacks/0", json!({ "dammage": 1 }), "[1].attacks[0].dammage: unknown field"),
        ("monsters.json", "/1/attacks/0/windup", json!(2), "`capling`: a `windup` is at least 8"),
        ("monsters.json", "/1/attacks", json!([]), "`capling`: it has no attack in phase 1"),
        ("quests.json", "/0/goals/0/what", json!("oak"), "`first_steps`: the goal `oak` is not a monster"),
        ("quests.json", "/1/after", json!("nothing"), "`the_lantern_grove`: `after` names no quest"),
        ("npcs.json", "/0/wares/0", json!("slime_gel"), "`merchant`: it sells `slime_gel`, which has no `price`"),
        ("levels.json", "/xp/2", json!(1), "`xp`: it starts at 0 and rises"),
        ("maps/home.json", "/tilewidth", json!(32), "a map has 16-pixel tiles"),
        ("maps/home.json", "/width", json!(15), "layer `solid`"),
    ] {
        let change = |text: String| {
            let mut json: Value = serde_json::from_str(&text).unwrap();
            *json.pointer_mut(pointer).unwrap() = value.clone();
            json.to_string()
        };
        let error = load_with(file, change).unwrap_err();
        assert!(error.starts_with(&format!("{file}: {expected}")), "{error}");
    }
    let error = load_with("maps/greenwood.json", |text| text.replace("dusk_wolf", "dragon")).unwrap_err();
    assert_eq!(error, "maps/greenwood.json: `dragon`: not in monsters.json");
}

#[test]
fn levels_start_where_the_table_says() {
    let levels = Content::load(read).unwrap().levels;
    assert_eq!([0, 29, 30, 13_680, u32::MAX].map(|xp| levels.level(xp)), [1, 1, 2, 20, 20]);
}
