//! The rules, played on the real content by calling them.

mod arms;
mod content;
mod dungeons;
mod fights;
mod movement;
mod sight;
mod vault;
mod vault_collusion;

use std::sync::Arc;

use selda_protocol::{Deed, Entity, Event, Slot, Snapshot};
use selda_world::{Aiming, Content, Intent, Point, Reward, Sheet, TICKS_PER_SECOND, World};
use serde_json::json;
use uuid::Uuid;

const HUB: usize = 0;
const GREENWOOD: usize = 1;

fn read(file: &str) -> Result<String, String> {
    std::fs::read_to_string(format!("{}/../../content/{file}", env!("CARGO_MANIFEST_DIR")))
        .map_err(|cause| cause.to_string())
}

/// A world, and all that it has produced so far.
struct Game {
    content: Arc<Content>,
    world: World,
    events: Vec<Event>,
    /// Landmarks are kept apart from the other rewards.
    rewards: Vec<Reward>,
    found: Vec<Reward>,
    entered: u128,
}

impl Game {
    fn new(area: usize, seed: u8) -> Self {
        let content = Arc::new(Content::load(read).unwrap());
        Self {
            world: World::new(content.clone(), area, [seed; 32]),
            content,
            events: vec![],
            rewards: vec![],
            found: vec![],
            entered: 0,
        }
    }

    fn in_area(key: &str) -> Self {
        Self::new(Content::load(read).unwrap().area_named(key).unwrap(), 1)
    }

    /// A new hero with 60 health and a training sword.
    fn enter(&mut self, at: Option<Point>) -> Entity {
        self.enter_with(at, 60, &["training_sword"])
    }

    fn enter_with(&mut self, at: Option<Point>, max_hp: u16, worn: &[&str]) -> Entity {
        self.entered += 1;
        self.world.enter(Uuid::from_u128(self.entered), self.sheet(max_hp, worn), max_hp, at)
    }

    /// The first item is the weapon. None of them gives its bonus.
    fn sheet(&self, max_hp: u16, worn: &[&str]) -> Sheet {
        let items: Vec<_> = worn.iter().map(|key| self.content.item(key).unwrap()).collect();
        let spell = |slot| items.iter().find(|item| item.slot == Some(slot)).and_then(|item| item.spell);
        let look = json!({
            "name": "Tester", "level": 1, "hero": "ranger", "primaryColor": "#000000", "accentColor": "#ffffff",
            "weapon": worn[0], "maxHp": max_hp, "faction": "ferryfolk",
        });
        Sheet {
            look: serde_json::from_value(look).unwrap(),
            blow: items[0].weapon.unwrap(),
            scroll: spell(Slot::Scroll),
            companion: spell(Slot::Companion),
            perk: items.iter().find_map(|item| item.perk),
        }
    }

    fn view(&self) -> Snapshot {
        self.world.snapshot(Uuid::nil(), vec![], 0)
    }

    fn hp(&self, entity: Entity) -> u16 {
        self.world.standing(entity).map_or_else(|| self.view().monsters[entity as usize].hp, |player| player.hp)
    }

    fn intend(&mut self, entity: Entity, intent: Intent) {
        self.world.intend(entity, intent).unwrap();
    }

    fn run_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..120 * TICKS_PER_SECOND {
            if holds(self) {
                return;
            }
            self.run(1);
        }
        panic!("it never came about");
    }

    /// Runs up to the next event that `pick` makes something of.
    fn next<T>(&mut self, pick: impl Fn(&Event) -> Option<T>) -> T {
        let seen = self.events.len();
        self.run_until(|game| game.events[seen..].iter().any(|event| pick(event).is_some()));
        self.events[seen..].iter().find_map(pick).unwrap()
    }

    /// The damage of each hit on it so far.
    fn hits_on(&self, victim: Entity) -> Vec<u16> {
        let damage = |event: &Event| match *event {
            Event::Hit { entity, damage, .. } if entity == victim => Some(damage),
            _ => None,
        };
        self.events.iter().filter_map(damage).collect()
    }

    /// Swings at a monster until it dies.
    fn fight(&mut self, players: &[Entity], monster: Entity) {
        for _ in 0..60 * TICKS_PER_SECOND {
            if self.hp(monster) > 0 {
                players.iter().for_each(|&player| self.intend(player, attack(monster)));
                self.run(1);
            }
        }
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.events.extend(self.world.step(&mut self.rewards).events);
            self.found.extend(self.rewards.extract_if(.., |reward| reward.deed == Deed::Visit));
        }
    }

    fn at(&self, entity: Entity) -> Point {
        let monster = || self.view().monsters[entity as usize].motion;
        self.world.standing(entity).map_or_else(|| Point { x: monster().x, y: monster().y }, |player| player.at)
    }

    /// The entity and the lair of the first monster of a kind.
    fn lair(&self, key: &str) -> (Entity, Point) {
        let (entity, spawn) = (0..).zip(&self.world.map().monsters).find(|(_, spawn)| spawn.key == key).unwrap();
        (entity, spawn.at)
    }
}

fn attack(target: Entity) -> Intent {
    Intent::Attack(Aiming { target: Some(target), ..Aiming::default() })
}
