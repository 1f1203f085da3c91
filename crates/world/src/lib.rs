//! The rules of the game. Nothing here reads a file, a socket or a clock: a seed and the same calls replay a room.

mod combat;
pub mod content;
mod dangers;
pub mod economy;
mod fixtures;
mod geometry;
mod intent;
mod map;
mod monster;
mod player;
pub mod quests;
mod route;
mod sheet;
mod sight;
mod tiled;
pub mod vault;
mod world;

pub use combat::Reward;
pub use content::Content;
pub use dangers::{BOLT_RADIUS, covers};
pub use geometry::{Point, Rect, TILE, Velocity};
pub use intent::{Aiming, Intent};
pub use map::{Fixture, Landmark, Map, Plot, Spawn};
pub use player::{Gait, ROLL_TICKS, Standing, WALK_SPEED};
pub use route::Flood;
pub use sheet::Sheet;
pub use sight::{IN_SIGHT, NEIGHBOURS, Sight, SightChange};
pub use world::World;

pub const TICKS_PER_SECOND: u32 = 20;
/// How near an NPC a player must stand to talk, in units.
pub const TALK_WITHIN: u16 = 4 * TILE;
