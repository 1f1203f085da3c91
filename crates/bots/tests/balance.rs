//! How hard the game is, for a hero of the level and with the gear that the main quests have given by then.

use std::sync::Arc;

use selda_bots::{Chore, Sparring};
use selda_world::{Content, TICKS_PER_SECOND};

const WORLDS: [(&str, u8, [&str; 3]); 4] = [
    ("greenwood", 6, ["thorn_blade", "scroll_ember", "pet_fox"]),
    ("reef", 11, ["coral_cutlass", "scroll_ember", "pet_turtle"]),
    ("stormpeak", 15, ["storm_edge", "scroll_mending", "pet_turtle"]),
    ("glassdune", 19, ["sunglass_scimitar", "scroll_mending", "pet_turtle"]),
];

fn party(area: &str, size: usize, level: u8, worn: &[&str], seed: u8) -> Sparring {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content");
    let read = |file: &str| std::fs::read_to_string(format!("{folder}/{file}")).map_err(|cause| cause.to_string());
    let content = Arc::new(Content::load(read).unwrap());
    let mut party = Sparring::new(content.clone(), content.area_named(area).unwrap(), seed);
    (0..size).for_each(|_| party.enter(level, worn));
    party.potions = 3 * size as u32;
    party
}

/// Plays until the room is cleared, the party has fallen `falls` times, or ten minutes are up.
fn clears(party: &mut Sparring, falls: u32) -> bool {
    while !party.world.is_cleared() && party.falls < falls && party.world.tick() < 600 * TICKS_PER_SECOND {
        party.step(Chore::Clear);
    }
    println!("{} s, {} falls, {} potions", party.world.tick() / TICKS_PER_SECOND, party.falls, party.drunk);
    party.world.is_cleared()
}

#[test]
fn whoever_stands_still_and_swings_loses_to_each_boss() {
    for (world, level, worn) in WORLDS {
        for (size, seed) in [(1, 1), (1, 2), (1, 3), (5, 4)] {
            let mut party = party(&format!("{world}_arena"), size, level, &worn, seed);
            party.pilots.iter_mut().for_each(|(_, pilot)| pilot.wary = false);
            assert!(!clears(&mut party, size as u32) && party.falls >= size as u32, "{world}, {size}, seed {seed}");
        }
    }
}

#[test]
fn whoever_heeds_the_warnings_beats_each_boss_alone_or_in_a_party() {
    for (world, level, worn) in WORLDS {
        for (size, seed) in [(1, 1), (1, 2), (3, 3), (5, 4)] {
            let mut party = party(&format!("{world}_arena"), size, level, &worn, seed);
            assert!(clears(&mut party, 3 * size as u32), "{world}, {size}");
            assert!(party.world.tick() > 30 * TICKS_PER_SECOND, "{world}, {size}: it is over too soon");
        }
    }
}

#[test]
fn three_friends_clear_each_dungeon() {
    for (world, level, worn) in WORLDS {
        assert!(clears(&mut party(&format!("{world}_dungeon"), 3, level - 2, &worn, 1), 12), "{world}");
    }
}
