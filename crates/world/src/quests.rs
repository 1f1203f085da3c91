//! Which quests a character is offered, and what counts towards them.

use selda_protocol::{Character, Deed, Errand, Goal, Journal, QuestInfo, QuestKind};

use crate::Content;

pub const BOUNTIES_A_DAY: usize = 3;

/// A flag that lapses at midnight UTC.
pub fn daily_flag(key: &str) -> String {
    format!("today/{key}")
}

pub fn seen_flag(landmark: &str) -> String {
    format!("seen/{landmark}")
}

/// The flag that finishing a quest sets.
pub fn flag(quest: &QuestInfo) -> String {
    if quest.kind == QuestKind::Bounty { daily_flag(&quest.key) } else { quest.key.clone() }
}

pub fn has(character: &Character, flag: &str) -> bool {
    character.quest_flags.get(flag) == Some(&true)
}

/// Whether a deed counts towards any quest at all.
pub fn counts(content: &Content, deed: Deed, what: &str) -> bool {
    content.quests.iter().flat_map(|quest| &quest.goals).any(|goal| goal.deed == deed && goal.what == what)
}

/// Adds a deed to the tallies of a quest's goals.
pub fn tally(quest: &QuestInfo, tallies: &mut Vec<u32>, deed: Deed, what: &str, times: u32) {
    tallies.resize(quest.goals.len(), 0);
    for (goal, tally) in quest.goals.iter().zip(tallies).filter(|(goal, _)| goal.deed == deed && goal.what == what) {
        *tally = tally.saturating_add(times).min(goal.count);
    }
}

fn errand(quest: &QuestInfo, tallies: &[u32], character: &Character) -> Errand {
    let progress = |(number, goal): (usize, &Goal)| {
        let carried = character.inventory.iter().filter(|carried| carried.item == goal.what);
        goal.count.min(match goal.deed {
            Deed::Bring => carried.map(|carried| carried.quantity).sum(),
            Deed::Visit => has(character, &seen_flag(&goal.what)).into(),
            _ => tallies.get(number).copied().unwrap_or(0),
        })
    };
    let progress: Vec<u32> = quest.goals.iter().enumerate().map(progress).collect();
    let ready = quest.goals.iter().zip(&progress).all(|(goal, done)| *done == goal.count);
    Errand { quest: quest.key.clone(), progress, ready }
}

/// The journal of a character whose own holds only the saved tallies. `day` picks the bounties.
pub fn journal(content: &Content, character: &Character, day: u32) -> Journal {
    let saved = &character.journal.active;
    let active = saved.iter().filter_map(|it| Some(errand(content.quest(&it.quest)?, &it.progress, character)));
    let open = content.quests.iter().filter(|quest| quest.after.as_ref().is_none_or(|after| has(character, after)));
    let (mut bounties, rest): (Vec<_>, Vec<_>) = open.partition(|quest| quest.kind == QuestKind::Bounty);
    let first = (day as usize * BOUNTIES_A_DAY).checked_rem(bounties.len()).unwrap_or(0);
    bounties.rotate_left(first);
    let is_new = |quest: &&QuestInfo| !has(character, &flag(quest)) && !saved.iter().any(|it| it.quest == quest.key);
    let offered = rest.into_iter().chain(bounties.into_iter().take(BOUNTIES_A_DAY)).filter(is_new);
    Journal { active: active.collect(), offered: offered.map(|quest| quest.key.clone()).collect() }
}
