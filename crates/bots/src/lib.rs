//! Players that are programs. They know only what the protocol tells a client, and do no I/O themselves.

mod adventurer;
mod chores;
mod pilot;
mod sparring;
mod view;

pub use adventurer::{Adventurer, Atlas};
pub use chores::Chore;
pub use pilot::Pilot;
pub use sparring::Sparring;
pub use view::View;
