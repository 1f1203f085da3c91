//! The rules, played on the real content by calling them.

mod content;
mod fights;
mod movement;
mod sight;

use std::sync::Arc;

use selda_protocol::{Entity, Event, Look};
use selda_world::{Content, Point, Reward, Sheet, World};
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
    rewards: Vec<Reward>,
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
            entered: 0,
        }
    }

    /// A new hero with 60 health and a training sword.
    fn enter(&mut self, at: Option<Point>) -> Entity {
        let [name, hero, primary_color, accent_color, weapon] =
            ["Tester", "ranger", "#000000", "#ffffff", "training_sword"].map(String::from);
        let blow = self.content.item(&weapon).unwrap().weapon.unwrap();
        let look = Look { name, level: 1, hero, primary_color, accent_color, weapon, max_hp: 60 };
        self.entered += 1;
        self.world.enter(Uuid::from_u128(self.entered), Sheet { look, blow }, 60, at)
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.events.extend(self.world.step(&mut self.rewards).events);
        }
    }

    fn at(&self, entity: Entity) -> Point {
        self.world.standing(entity).unwrap().at
    }

    /// The entity and the lair of the first monster of a kind.
    fn lair(&self, key: &str) -> (Entity, Point) {
        (0..)
            .zip(&self.world.map().monsters)
            .find(|(_, (kind, _))| kind == key)
            .map(|(entity, (_, at))| (entity, *at))
            .unwrap()
    }
}
