//! Bots in a room of their own, with no relay between them and the rules.

use std::sync::Arc;

use selda_protocol::{Catalog, Character, Entity, Event, Slot};
use selda_world::{Content, Intent, Reward, Sheet, World};
use uuid::Uuid;

use crate::{Chore, Pilot, View};

/// What a potion restores, in hundredths of health: about what the one sold nearby does.
const POTION_PERCENT: u16 = 55;

pub struct Sparring {
    content: Arc<Content>,
    catalog: Catalog,
    area: usize,
    pub world: World,
    pub pilots: Vec<(Entity, Pilot)>,
    views: Vec<View>,
    pub rewards: Vec<Reward>,
    /// How many potions they may drink between them, how many they have, and how often one has fallen.
    pub potions: u32,
    pub drunk: u32,
    pub falls: u32,
}

impl Sparring {
    pub fn new(content: Arc<Content>, area: usize, seed: u8) -> Self {
        let (catalog, world) = (content.catalog(), World::new(content.clone(), area, [seed; 32]));
        let (pilots, views, rewards, potions, drunk, falls) = Default::default();
        Self { content, catalog, area, world, pilots, views, rewards, potions, drunk, falls }
    }

    /// Adds the first hero at a level, wearing these items.
    pub fn enter(&mut self, level: u8, worn: &[&str]) {
        let content = &self.content;
        let wearing = |slot| worn.iter().find(|key| content.item(key).is_some_and(|item| item.slot == Some(slot)));
        let id = Uuid::from_u128(self.pilots.len() as u128);
        let xp = content.levels.xp[usize::from(level).clamp(1, content.levels.xp.len()) - 1];
        let [weapon, scroll, relic, companion] = [Slot::Weapon, Slot::Scroll, Slot::Relic, Slot::Companion]
            .map(|slot| wearing(slot).map(ToString::to_string));
        let weapon = weapon.unwrap_or_default();
        let sheet = Sheet::of(content, &Character { xp, weapon, scroll, relic, companion, ..Character::default() });
        let pilot = Pilot::new(sheet.blow, sheet.scroll, sheet.look.max_hp);
        self.pilots.push((self.world.enter(id, sheet, 0, None), pilot));

        let players: Vec<_> = self.pilots.iter().filter_map(|(entity, _)| self.world.player_view(*entity)).collect();
        let view = |id| View::new(&content.areas[self.area].map, self.world.snapshot(id, players.clone(), 0));
        self.views = players.iter().map(|player| view(player.id)).collect();
    }

    /// One tick, with each pilot's chore by its place.
    pub fn step(&mut self, chore: impl Fn(usize) -> Chore) {
        for (place, ((entity, pilot), view)) in self.pilots.iter_mut().zip(&self.views).enumerate() {
            pilot.work(view, &self.catalog, &chore(place));
            for intent in pilot.requests.drain(..).filter_map(|request| Intent::of(&request).ok()?) {
                let _refusals_change_nothing = self.world.intend(*entity, intent);
            }
            if self.drunk < self.potions && pilot.needs_a_drink(view) && self.world.may_drink(*entity).is_ok() {
                self.drunk += 1;
                self.world.drink(*entity, pilot.max_hp * POTION_PERCENT / 100);
            }
        }
        let tick = self.world.step(&mut self.rewards);
        let is_fall = |event: &&Event| matches!(event, Event::Hit { entity, hp: 0, .. } if self.world.character(*entity).is_some());
        self.falls += tick.events.iter().filter(is_fall).count() as u32;
        self.views.iter_mut().for_each(|view| view.apply(&tick));
    }
}
