//! The worlds of rooms that have just emptied. Whoever left one last gets it back, so stepping out regrows nothing.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use selda_world::{TICKS_PER_SECOND, World};
use tokio::time::Instant;
use uuid::Uuid;

use super::Place;

/// About as long as the slowest monster or node takes to come back.
const KEPT_FOR: Duration = Duration::from_secs(35);
/// Each takes some 10 KB. Past this many, an emptied room is forgotten.
const MOST: usize = 4096;

/// By player and place.
#[derive(Default)]
pub struct Fallow(Mutex<HashMap<(Uuid, Place), (World, Instant)>>);

impl Fallow {
    pub fn keep(&self, player: Uuid, place: Place, world: World) {
        let mut worlds = self.0.lock();
        worlds.retain(|_, (_, since)| since.elapsed() < KEPT_FOR);
        if worlds.len() < MOST {
            worlds.insert((player, place), (world, Instant::now()));
        }
    }

    /// The world as it would be by now.
    pub fn take(&self, player: Uuid, place: Place) -> Option<World> {
        let (mut world, since) = self.0.lock().remove(&(player, place)).filter(|(_, it)| it.elapsed() < KEPT_FOR)?;
        for _ in 0..=(since.elapsed() * TICKS_PER_SECOND).as_secs() {
            world.step(&mut vec![]);
        }
        Some(world)
    }
}
