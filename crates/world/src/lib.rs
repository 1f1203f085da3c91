//! The rules of the game. Nothing here reads a file, a socket or a clock: a seed and the same calls replay a room.

mod combat;
pub mod content;
pub mod economy;
mod geometry;
mod map;
mod monster;
mod player;
mod sheet;
mod sight;
mod tiled;
mod world;

pub use content::Content;
pub use geometry::{Point, Rect, TILE, Velocity};
pub use map::{Map, Plot};
pub use player::{Intent, Standing, WALK_SPEED};
pub use sheet::Sheet;
pub use sight::{IN_SIGHT, Sight, SightChange};
pub use world::{Reward, World};

pub const TICKS_PER_SECOND: u32 = 20;
