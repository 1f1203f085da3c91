//! What an hour of play brings in, found by setting bots loose in each world under the real rules.

use std::sync::Arc;

use selda_bots::{Chore, Sparring};
use selda_protocol::{AreaInfo, AreaKind, QuestKind, Selda, Slot};
use selda_world::{Content, TICKS_PER_SECOND, quests::BOUNTIES_A_DAY};
use serde::Serialize;

const MINUTES: u32 = 20;

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Haul {
    pub world: String,
    /// What the hub would pay at full prices for an hour's loot.
    pub loot: Selda,
    /// What that hour's potions cost.
    pub potions: Selda,
    /// The world's quests, which pay once.
    pub quests: Selda,
    /// Its boss and a day's bounties.
    pub daily: Selda,
    /// One of everything that its vendors sell to wear, and the fees for crafting what its loot makes.
    pub wants: Selda,
}

fn total(amounts: impl Iterator<Item = Selda>) -> Selda {
    Selda(amounts.map(|amount| amount.0).sum())
}

fn measure(content: &Arc<Content>, field: usize, info: &AreaInfo) -> Haul {
    let areas = || (0..content.areas.len()).filter(|&area| content.areas[area].info.world.as_ref() == Some(&info.key));
    let npcs = || areas().flat_map(|area| content.npcs_in(area));
    let quests = || content.quests.iter().filter(|quest| npcs().any(|npc| npc.key == quest.to));
    let wares = || npcs().flat_map(|npc| &npc.wares).filter_map(|key| content.item(key));
    let prizes = quests().flat_map(|quest| &quest.prize.items).filter_map(|stack| content.item(&stack.item));
    let weapon = prizes.filter(|item| item.slot == Some(Slot::Weapon)).map(|item| &*item.key).next();

    let mut bot = Sparring::new(content.clone(), field, 1);
    bot.enter(info.level.unwrap_or(1) + 3, weapon.as_slice());
    bot.potions = u32::MAX;
    (0..MINUTES * 60 * TICKS_PER_SECOND).for_each(|_| bot.step(|_| Chore::Harvest(vec![])));
    let hourly = |amount: Selda| Selda(amount.0 * 60 / u64::from(MINUTES));
    let stacks = || bot.rewards.iter().flat_map(|reward| &reward.prize.items);
    let worth = stacks().filter_map(|it| Some(Selda(content.item(&it.item)?.value?.0 * u64::from(it.quantity))));
    let potion = wares().filter(|item| item.heals > 0).filter_map(|item| item.price).max().unwrap_or_default();

    let spawns = || areas().flat_map(|area| &content.areas[area].map.monsters);
    let bosses = content.monsters.iter().filter(|species| spawns().any(|spawn| spawn.key == species.key));
    let bounties = content.quests.iter().filter(|quest| quest.kind == QuestKind::Bounty).map(|quest| quest.prize.selda);
    let bounty = total(bounties.clone()).0.checked_div(bounties.count() as u64).unwrap_or(0);
    let gear = content.items.iter().filter(|item| item.slot.is_some()).filter_map(|item| item.recipe.as_ref());
    let makes = gear.filter(|recipe| recipe.needs.iter().all(|need| stacks().any(|stack| stack.item == need.item)));
    let worn = wares().filter(|item| item.slot.is_some()).filter_map(|item| item.price);
    Haul {
        world: info.name.clone(),
        loot: hourly(total(worth)),
        potions: hourly(Selda(potion.0 * u64::from(bot.drunk))),
        quests: total(quests().map(|quest| quest.prize.selda)),
        daily: Selda(total(bosses.filter_map(|it| Some(it.boss?.selda))).0 + bounty * BOUNTIES_A_DAY as u64),
        wants: total(worn.chain(makes.map(|recipe| recipe.fee))),
    }
}

/// One for each world, in the content's order.
pub fn measure_all(content: &Arc<Content>) -> Vec<Haul> {
    let fields = content.areas.iter().enumerate().filter(|(_, area)| area.info.kind == AreaKind::Field);
    fields.map(|(field, area)| measure(content, field, &area.info)).collect()
}
