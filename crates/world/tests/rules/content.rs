//! The content files: that they hold together, and what an author is told when they do not.

use std::collections::HashSet;

use selda_world::{Content, Point, TILE};
use serde_json::{Value, json};

use crate::read;

fn load_with(changed: &str, change: impl Fn(String) -> String) -> Result<Content, String> {
    Content::load(|file| read(file).map(|text| if file == changed { change(text) } else { text }))
        .map_err(|error| error.to_string())
}

#[test]
fn everything_on_every_map_can_be_walked_to() {
    for area in Content::load(read).unwrap().areas {
        let (mut map, centre) = (area.map, |units: u16| units / TILE * TILE + TILE / 2);
        map.plots.clone().iter().for_each(|plot| map.set_home(plot.number, 3));
        let mut frontier = vec![(centre(map.arrival.x), centre(map.arrival.y))];
        let mut reached = HashSet::new();
        while let Some((x, y)) = frontier.pop() {
            if map.fits(Point { x, y }) && reached.insert((x, y)) {
                frontier.extend([(x + TILE, y), (x.wrapping_sub(TILE), y), (x, y + TILE), (x, y.wrapping_sub(TILE))]);
            }
        }
        let sights = map.monsters.iter().chain(&map.nodes).map(|(_, at)| *at);
        for goal in
            sights.chain(map.gates.iter().map(|(_, gate)| gate.from)).chain(map.plots.iter().map(|plot| plot.door()))
        {
            assert!(
                reached.iter().any(|&(x, y)| goal.distance(Point { x, y }) <= TILE.into()),
                "{}: {goal:?}",
                area.info.key
            );
        }
    }
}

#[test]
fn files_load_as_windows_saves_them() {
    for file in ["items.json", "maps/greenwood.json"] {
        let content = load_with(file, |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))).unwrap();
        assert_eq!((content.items.len(), content.areas[1].map.monsters.len()), (16, 8));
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
        ("monsters.json", "/1/blow", json!({ "dammage": 1 }), "[1].blow.dammage: unknown field"),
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
