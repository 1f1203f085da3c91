//! What a node tells the others of its sessions, and the mirrors that they keep from it.

use std::sync::Arc;

use selda_client::Pubkey;
use selda_world::Sheet;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Session, State, tenure::dismiss};
use crate::{
    Relay,
    auth::players::Player,
    characters::scribe::Writer,
    cluster::{Letter, Node},
    rooms::{Avatar, Errand, Order, Place, Seat, host},
    socket::Wire,
};

/// All of a session that other nodes need. Each replaces the one before.
#[derive(Serialize, Deserialize)]
pub struct Presence {
    writer: Writer,
    wallet: Option<[u8; 32]>,
    /// Its socket's number, and whether that takes binary frames.
    socket: Option<(u64, bool)>,
    seat: Option<Seated>,
}

#[derive(Serialize, Deserialize)]
struct Seated {
    room: u64,
    place: Place,
    character: Uuid,
    sheet: Sheet,
}

impl Session {
    fn presence(&self, state: &State) -> Letter {
        Letter::Presence(Box::new(Presence {
            writer: Writer { player: self.player.id, term: state.term },
            wallet: self.player.wallet.map(|wallet| wallet.to_bytes()),
            socket: state.wire.as_ref().map(|wire| (state.attachments, wire.is_binary)),
            seat: state.seat.as_ref().map(|Seat { ticket, avatar }| Seated {
                room: ticket.number,
                place: ticket.place,
                character: avatar.character,
                sheet: avatar.sheet(),
            }),
        }))
    }

    /// Under the state's lock, so that the others hear of changes in order.
    pub(super) fn publish(&self, state: &State) {
        if state.home.is_none() && state.term > 0 {
            self.cluster.announce(|| self.presence(state));
        }
    }

    pub fn introduce(&self, peer: Node) {
        let state = self.state.lock();
        if state.home.is_none() && state.term > 0 {
            self.cluster.tell(peer, self.presence(&state));
        }
    }

    /// Call after changing the avatar's sheet.
    pub async fn refit(&self) {
        self.publish(&self.state.lock());
        let _unseated_since = self.order(Order::Refit).await;
    }

    /// A lost node's rooms are gone. Its players keep their seats for the grace, to resume on another.
    pub fn lose_node(self: &Arc<Self>, relay: &Arc<Relay>, node: Node) {
        if let Some(room) = self.room_number().ok().filter(|&room| host(room) == node) {
            self.lose_room(relay, room);
        }
        let mut state = self.state.lock();
        if state.home != Some(node) {
            return;
        }
        (state.wire, state.held, state.attachments) = (None, None, 0);
        drop(state);
        self.expire(relay);
        if self.is_hosted_here() {
            let session = self.clone();
            relay.spawn(async move {
                let _unseated_since = session.order(Order::Rewire).await;
            });
        }
    }

    pub(super) async fn drop_mirror(&self, relay: &Relay) {
        let seat = self.state.lock().seat.take();
        self.forget(relay);
        evict(seat).await;
    }
}

/// Takes a character out of a room on this node, unless it has left by itself.
async fn evict(seat: Option<Seat>) {
    if let Some(Seat { ticket, avatar }) = seat
        && let Some(room) = &ticket.room
    {
        let _closed_since = room.send(Errand { avatar, order: Order::Evict, reply: None }).await;
    }
}

/// Of two nodes that both have a player, the one with the later term keeps them.
pub async fn update(relay: &Arc<Relay>, home: Node, Presence { writer, wallet, socket, seat }: Presence) {
    let player = Player { id: writer.player, wallet: wallet.map(Pubkey::new_from_array) };
    let left = loop {
        let session = relay.sessions.entry(player);
        let mut state = session.state.lock();
        if state.ended {
            continue;
        }
        if writer.term < state.term {
            return;
        }
        if state.home != Some(home) {
            state.wire.take().filter(|_| state.home.is_none()).inspect(|wire| dismiss(wire));
            (state.home, state.engaged) = (Some(home), None);
        }
        let wire = |(number, is_binary)| Wire::far(relay.cluster.clone(), home, player.id, number, is_binary);
        // Never 0, which is what the expiry of a lost node's session looks for.
        (state.wire, state.attachments) = (socket.map(wire), socket.map_or(1, |(number, _)| number));
        (state.term, state.adrift) = (writer.term, false);
        let before = state.seat.take();
        let mut stays = false;
        state.seat = seat.map(|Seated { room, place, character, sheet }| {
            let same = before.as_ref().filter(|before| before.avatar.character == character);
            stays = same.is_some_and(|before| before.ticket.number == room);
            let avatar = same.map_or_else(|| Avatar::new(player.id, character, sheet.clone()), |it| it.avatar.clone());
            *avatar.sheet.lock() = sheet;
            let ticket = relay.rooms.ticket(relay, room, place, character);
            state.held.take_if(|(held, _)| held.number == room);
            Seat { ticket, avatar }
        });
        // A room of this node's that closed while the two nodes were apart.
        if let Some(Seat { ticket, .. }) = state.seat.as_ref().filter(|seat| seat.ticket.room.is_none())
            && host(ticket.number) == relay.cluster.node
        {
            relay.cluster.tell(home, Letter::Unseat(player.id, ticket.number));
        }
        break before.filter(|_| !stays);
    };
    evict(left).await;
}

pub async fn remove(relay: &Arc<Relay>, writer: Writer) {
    let Some(session) = relay.sessions.get(writer.player) else { return };
    let seat = {
        let mut state = session.state.lock();
        if state.home.is_none() || state.term != writer.term {
            return;
        }
        std::mem::take(&mut *state).seat
    };
    evict(seat).await;
    let shared = relay.clone();
    relay.spawn(async move {
        // A sign-in on this node may have it in hand.
        let _turn = session.turn.lock().await;
        session.abandon(&shared);
    });
}
