//! The three factions: who belongs to each, and their story.

use selda_protocol::{Faction, FactionInfo};

use super::MOST_REPUTATION;

fn reputations(faction: Faction) -> (u8, u8) {
    match faction {
        Faction::Magpies => (0, 40),
        Faction::Ferryfolk => (41, 59),
        Faction::Hearthsworn => (60, MOST_REPUTATION),
    }
}

pub fn faction(reputation: u8) -> Faction {
    Faction::ALL.into_iter().find(|&faction| reputation <= reputations(faction).1).unwrap_or(Faction::Hearthsworn)
}

pub fn faction_info(key: Faction) -> FactionInfo {
    let (name, motto, lore) = match key {
        Faction::Magpies => (
            "Magpies",
            "What shines is ours.",
            "In the Long Winter the town locked its last grain in the Vault, behind a door that takes two keys. \
             One keyholder came back at night with a wax copy. Her children lived, and theirs still wear a black \
             feather and ask who else's did.",
        ),
        Faction::Ferryfolk => (
            "Ferryfolk",
            "Keep one foot in the boat.",
            "While the town quarrelled over the grain, the river families cut their boats out of the ice and went \
             looking for more. They carry anyone and swear to no one. Every newcomer arrives on their deck, and is \
             counted as crew until proved otherwise.",
        ),
        Faction::Hearthsworn => (
            "Hearthsworn",
            "One fire warms two.",
            "The other keyholder found the Vault half empty, and shared out what was left. Those who ate at his fire \
             have kept it lit ever since. They are robbed more often than anyone in Selda, and have never once \
             gone hungry alone.",
        ),
    };
    FactionInfo { key, name: name.into(), motto: motto.into(), lore: lore.into(), reputation: reputations(key) }
}
