//! What a room can be told to do for one of its characters.

use std::sync::Arc;

use selda_protocol::Refusal;
use selda_world::{Intent, Point, Standing};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::Avatar;
use crate::socket::Frame;

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// A character who is there already stays as it is.
    Enter {
        hp: u16,
        at: Option<Point>,
    },
    Locate {
        must_be_safe: bool,
    },
    Leave {
        must_be_safe: bool,
    },
    /// Leaves without saving, as the session has gone on without this room.
    Evict,
    Save,
    /// The session's socket has changed. If it has one, that is sent the room afresh.
    Rewire,
    Snapshot,
    Intend(Intent),
    Refit,
    /// The character has joined or left a party.
    Rally,
    MayDrink,
    Drink(u16),
    Say(Frame),
    /// For those who see the character.
    Emote(Frame),
}

/// Where the character stood, or why the order was refused.
pub type Reply = oneshot::Sender<Result<Standing, Refusal>>;

pub struct Errand {
    pub avatar: Arc<Avatar>,
    pub order: Order,
    /// Without one, a refusal goes to the player.
    pub reply: Option<Reply>,
}
