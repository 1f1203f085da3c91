//! What the program's tests stand on: the compiled program in LiteSVM, and a JSON-RPC node in front of it.
mod costs;
mod game;
mod node;
mod player;
mod tour;

pub use costs::{Cost, costs};
pub use game::{BASE_URI, Failure, Game, Outcome, Receipt, SOL, START, program_bytes, refused};
pub use node::{Fault, Node, State};
pub use player::COLORS;
pub use tour::{Step, tour};
