//! All that one node says to another.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Node, lead::Hint};
use crate::{
    characters::scribe::{Record, Writer},
    rooms::{Banner, Order, Place, travel::Destination},
    session::Presence,
    socket::Frame,
};

/// Its ids are players', unless they are named otherwise.
#[derive(Serialize, Deserialize)]
pub enum Letter {
    /// Once a second. The lead gives its term.
    Beat(Option<i64>),
    /// That link of that node has fallen silent, and counts no more.
    Gone(Node, u64),
    Goodbye,
    Presence(Box<Presence>),
    Left(Writer),
    /// These characters, leader first, are this party, or have none.
    Company(Vec<Uuid>, Option<Banner>),
    /// The instance with this number is cleared.
    Cleared(u64),
    /// For the player's socket with this number.
    Frame(Uuid, u64, Frame),
    /// For the player, after any request in hand.
    InTurn(Uuid, Frame),
    GlobalChat(Frame),
    Order(Writer, Order),
    /// What the room with this number has to save.
    Record(Uuid, u64, Record),
    /// The room with this number has failed.
    Unseat(Uuid, u64),
    Show(Uuid, Subject),
    Hint(Hint),
    /// Opens an instance of this area for these players.
    Muster(usize, Vec<Uuid>),
    Call(u64, Box<Call>),
    Answer(u64, serde_bytes::ByteBuf),
}

/// What has changed in the database, for a player's own node to read.
#[derive(Serialize, Deserialize)]
pub enum Subject {
    Characters,
    Balance,
    Blocks,
}

#[derive(Serialize, Deserialize)]
pub enum Call {
    /// Of the player's room. Answered with where they stand.
    Ask(Writer, Order),
    /// Answered with the number of a room of that node's, in which a seat is held for a while.
    Hold {
        player: Uuid,
        character: Uuid,
        place: Place,
    },
    /// The player is signing in on the caller.
    Yield(Uuid),
    Summon {
        player: Uuid,
        character: Uuid,
        to: Destination,
    },
    /// A client's request for the lead, as JSON. Answered with where the player is to go, if anywhere.
    Request(Uuid, String),
    /// Takes the player out of the Vault's queue, unless they are in a duel.
    Withdraw(Uuid),
    PartyChat {
        character: Uuid,
        line: Frame,
    },
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("a letter is plain data")
}
