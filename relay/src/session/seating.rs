//! A session's seat, and what passes between it and its room, on whichever nodes the two are.

use std::{sync::Arc, time::Duration};

use selda_protocol::{Code, Refusal};
use selda_world::Standing;
use tokio::{
    sync::oneshot,
    time::{Instant, sleep_until},
};

use super::Session;
use crate::{
    Relay,
    characters::scribe::{Record, Writer},
    cluster::{Call, Letter, Node},
    rooms::{Avatar, Errand, Order, Place, Reply, Seat, Ticket, host, travel},
};

/// How long a seat is held for another node's player, who may turn out to be in a fight.
const HELD_FOR: Duration = Duration::from_secs(10);

fn closed() -> Refusal {
    Code::Unavailable.because("The room has closed.")
}

impl Session {
    pub(super) fn seated<T>(&self, read: impl FnOnce(&Seat) -> T) -> Result<T, Refusal> {
        self.state.lock().seat.as_ref().map(read).ok_or_else(|| Code::NoCharacter.because("Choose a character first."))
    }

    pub fn avatar(&self) -> Result<Arc<Avatar>, Refusal> {
        self.seated(|seat| seat.avatar.clone())
    }

    pub fn place(&self) -> Result<Place, Refusal> {
        self.seated(|seat| seat.ticket.place)
    }

    pub fn room_number(&self) -> Result<u64, Refusal> {
        self.seated(|seat| seat.ticket.number)
    }

    pub fn is_adrift(&self) -> bool {
        self.state.lock().adrift
    }

    pub fn is_hosted_here(&self) -> bool {
        self.room_number().is_ok_and(|number| host(number) == self.cluster.node)
    }

    /// The node of its room, if that is another.
    fn far_host(&self) -> Option<Node> {
        self.room_number().ok().map(host).filter(|&host| host != self.cluster.node)
    }

    async fn hand_in(&self, order: Order, reply: Option<Reply>) -> Result<(), Refusal> {
        let (room, avatar) = self.seated(|seat| (seat.ticket.room.clone(), seat.avatar.clone()))?;
        room.ok_or_else(closed)?.send(Errand { avatar, order, reply }).await.map_err(|_| closed())
    }

    /// Passes an order to the character's room.
    pub async fn order(&self, order: Order) -> Result<(), Refusal> {
        let Some(host) = self.far_host() else { return self.hand_in(order, None).await };
        self.cluster.tell(host, Letter::Order(self.writer(), order));
        Ok(())
    }

    /// The same, and waits until it is obeyed. Returns where the character then stands.
    pub async fn ask(&self, order: Order) -> Result<Standing, Refusal> {
        match self.far_host() {
            Some(host) => self.cluster.call(host, Call::Ask(self.writer(), order)).await,
            None => self.put_to_room(order).await?.await,
        }
    }

    /// Asks a room on this node, and returns the wait for its answer.
    pub async fn put_to_room(
        &self,
        order: Order,
    ) -> Result<impl Future<Output = Result<Standing, Refusal>> + use<>, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.hand_in(order, Some(reply)).await?;
        Ok(async { answer.await.unwrap_or_else(|_| Err(closed())) })
    }

    /// Takes what a room has to save, unless the player has left that room. False if too much is unsaved.
    pub fn record(&self, relay: &Relay, room: u64, record: Record) -> bool {
        let state = self.state.lock();
        if state.seat.as_ref().is_none_or(|seat| seat.ticket.number != room) {
            return true;
        }
        let Some(home) = state.home else {
            return relay.scribe.note(Writer { player: self.player.id, term: state.term }, record);
        };
        self.cluster.tell(home, Letter::Record(self.player.id, room, record));
        self.cluster.reaches(home)
    }

    /// The old seat is free as soon as this returns.
    pub fn sit(&self, seat: Option<Seat>) {
        let mut state = self.state.lock();
        if state.home.is_none() {
            (state.seat, state.adrift) = (seat, false);
            self.publish(&state);
        }
    }

    /// Keeps a seat for the mirror's player, until they sit in it or it lapses.
    pub fn hold(self: &Arc<Self>, relay: &Relay, ticket: Ticket) {
        let (mirror, until) = (self.clone(), Instant::now() + HELD_FOR);
        self.state.lock().held = Some((ticket, until));
        relay.spawn(async move {
            sleep_until(until).await;
            mirror.state.lock().held.take_if(|(_, lapses)| *lapses <= until);
        });
    }

    /// If the player is in this room, which is no more, they are taken to where they were last saved.
    pub fn lose_room(self: &Arc<Self>, relay: &Arc<Relay>, room: u64) {
        if self.room_number() != Ok(room) {
            return;
        }
        self.state.lock().adrift = true;
        match self.home() {
            Some(home) if host(room) == self.cluster.node => {
                self.cluster.tell(home, Letter::Unseat(self.player.id, room))
            }
            Some(_) => {}
            None => travel::mend(relay, self),
        }
    }
}
