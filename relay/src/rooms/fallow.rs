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
const SWEEP_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Fallow {
    /// By player and place.
    worlds: Mutex<HashMap<(Uuid, Place), (World, Instant)>>,
    swept_at: Mutex<Option<Instant>>,
}

impl Fallow {
    pub fn keep(&self, player: Uuid, place: Place, world: World) {
        let (mut worlds, mut swept_at, now) = (self.worlds.lock(), self.swept_at.lock(), Instant::now());
        if swept_at.is_none_or(|at| now - at >= SWEEP_EVERY) {
            worlds.retain(|_, (_, since)| now - *since < KEPT_FOR);
            *swept_at = Some(now);
        }
        if worlds.len() < MOST {
            worlds.insert((player, place), (world, now));
        }
    }

    /// The world as it would be by now.
    pub fn take(&self, player: Uuid, place: Place) -> Option<World> {
        let kept = self.worlds.lock().remove(&(player, place));
        let (mut world, since) = kept.filter(|(_, since)| since.elapsed() < KEPT_FOR)?;
        for _ in 0..=(since.elapsed() * TICKS_PER_SECOND).as_secs() {
            world.step(&mut vec![]);
        }
        Some(world)
    }
}
