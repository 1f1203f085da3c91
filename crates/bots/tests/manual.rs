//! Follows the manual's steps for adding a monster, an item and a quest.

use std::sync::Arc;

use selda_bots::{Chore, Sparring};
use selda_world::{Content, TICKS_PER_SECOND};
use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn the_manuals_monster_can_be_found_and_drops_what_its_quest_wants() {
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/content.md")).unwrap();
    let blocks = manual.split("```json").skip(1).map(|block| block.split("```").next().unwrap());
    let additions: Vec<_> =
        ["items.json", "monsters.json", "maps/greenwood.json", "quests.json"].into_iter().zip(blocks).collect();
    let read = |file: &str| {
        let mut json: Value =
            serde_json::from_str(&std::fs::read_to_string(format!("{ROOT}/content/{file}")).unwrap()).unwrap();
        if let Some((_, addition)) = additions.iter().find(|(to, _)| *to == file) {
            let list = match &mut json {
                Value::Object(map) => {
                    let mut layers = map["layers"].as_array_mut().unwrap().iter_mut();
                    &mut layers.find(|layer| layer["name"] == "things").unwrap()["objects"]
                }
                list => list,
            };
            list.as_array_mut().unwrap().push(serde_json::from_str(addition).unwrap());
        }
        Ok(json.to_string())
    };
    let content = Arc::new(Content::load(read).unwrap());
    assert!(content.unreachable().is_empty());

    let mut hero = Sparring::new(content.clone(), content.area_named("greenwood").unwrap(), 1);
    hero.enter(3, &[]);
    (0..30 * TICKS_PER_SECOND).for_each(|_| hero.step(|_| Chore::Harvest(vec!["slime_queen".into()])));
    let [slay, bring] = &content.quest("long_live_the_queen").unwrap().goals[..] else { panic!("it has two goals") };
    let reward = hero.rewards.iter().find(|reward| reward.source == slay.what).unwrap();
    assert_eq!(reward.prize.items[0].item, bring.what);
}
