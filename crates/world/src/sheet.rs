//! Turns a character's hero, level and gear into the numbers that it fights with.

use selda_protocol::{Blow, Bonus, Character, Look, Perk, Spell};

use crate::Content;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Sheet {
    pub look: Look,
    pub blow: Blow,
    pub scroll: Option<Spell>,
    pub companion: Option<Spell>,
    pub perk: Option<Perk>,
}

impl Sheet {
    /// A hero or weapon that the content no longer has counts as the first one that it does.
    pub fn of(content: &Content, character: &Character) -> Self {
        let hero = content.hero(&character.hero).unwrap_or(&content.heroes[0]);
        let mut weapons = content.item(&character.weapon).into_iter().chain(content.starters());
        let (weapon, blow) = weapons.find_map(|item| Some((item, item.weapon?))).expect("content has a starter");
        let level = content.levels.level(character.xp);
        let worn = [&character.scroll, &character.relic, &character.skin, &character.companion];
        let worn @ [scroll, relic, skin, companion] = worn.map(|key| content.item(key.as_ref()?));
        let bonuses = worn.into_iter().flatten().chain([weapon]);
        let bonuses = bonuses.map(|item| item.bonus).chain((1..level).map(|_| content.levels.per_level));
        let total = bonuses.fold(Bonus { damage: hero.damage, max_hp: hero.max_hp }, |sum, bonus| Bonus {
            damage: sum.damage.saturating_add(bonus.damage),
            max_hp: sum.max_hp.saturating_add(bonus.max_hp),
        });
        let look = Look {
            name: character.name.clone(),
            level,
            hero: hero.key.clone(),
            primary_color: character.primary_color.clone(),
            accent_color: character.accent_color.clone(),
            weapon: weapon.key.clone(),
            skin: skin.map(|item| item.key.clone()),
            companion: companion.map(|item| item.key.clone()),
            max_hp: total.max_hp,
            faction: crate::vault::faction(character.reputation),
        };
        Self {
            look,
            blow: Blow { damage: blow.damage.saturating_add(total.damage), ..blow },
            scroll: scroll.and_then(|item| item.spell),
            companion: companion.and_then(|item| item.spell),
            perk: relic.and_then(|item| item.perk),
        }
    }
}
