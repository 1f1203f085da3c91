//! How a session comes to this node, passes from socket to socket, and ends.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use selda_protocol::{Code, Notice, close};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::{Session, State};
use crate::{
    Relay,
    characters::scribe::Writer,
    cluster::{Call, Letter},
    rooms::{Order, travel},
    socket::Wire,
};

/// Longer than a duel or an untouched trade lasts.
const ENGAGEMENT: Duration = Duration::from_secs(15 * 60);

/// A peer that has claimed a player says so within this, and keeps their seat.
const WORD_FROM_A_PEER: Duration = Duration::from_secs(2);

pub(super) fn dismiss(wire: &Wire) {
    wire.send(&Notice::Error(Code::SignedInElsewhere.because("You are now playing in another window.")));
    wire.close(close::SIGNED_IN_ELSEWHERE, "signed in elsewhere");
}

impl Session {
    /// Makes this node the player's one writer. The seat stays as it is, so changing nodes is no way out of a fight.
    ///
    /// Call with the turn held.
    pub async fn claim(&self, relay: &Relay) -> Result<()> {
        if let Some(home) = self.home() {
            // Postgres keeps out a node that does not answer.
            let _silent = self.cluster.call::<()>(home, Call::Yield(self.player.id)).await;
        }
        let sql = "update players p set writer_term = writer_term + (p.writer_node is distinct from $2)::int, writer_node = $2
                   from (select writer_node from players where id = $1 for no key update) before
                   where id = $1 returning writer_term, before.writer_node";
        let query = sqlx::query_as(sql).bind(self.player.id).bind(self.cluster.node.cast_signed());
        let (term, before): (i64, Option<i32>) = query.fetch_one(&relay.db).await?;
        // A peer that claimed the player a moment ago has taken over the same seat.
        if term > self.writer().term + 1 && before.is_none_or(|node| !self.cluster.reaches(node.cast_unsigned())) {
            // Another node has had the player meanwhile, unknown to this one.
            let _unseated = self.order(Order::Evict).await;
            self.state.lock().seat = None;
        }
        let mut state = self.state.lock();
        anyhow::ensure!(
            term >= state.term && !state.ended,
            Code::Unavailable.because("You were signing in elsewhere at the same moment. Try again.")
        );
        if state.home.take().is_some() {
            state.wire = None;
        }
        (state.term, state.adrift) = (term, state.adrift && state.seat.is_some());
        self.publish(&state);
        Ok(())
    }

    /// Another node is about to claim the player, so what they have earned here is saved first.
    pub async fn make_way(&self, relay: &Relay) -> Result<()> {
        let _turn = self.turn.lock().await;
        self.wire().inspect(|wire| dismiss(wire));
        let _unseated = self.ask(Order::Save).await;
        relay.scribe.flush().await
    }

    /// Postgres has refused this writer, as another node has the player.
    pub fn depose(self: &Arc<Self>, relay: &Arc<Relay>, writer: Writer) {
        let (session, shared) = (self.clone(), relay.clone());
        relay.spawn(async move {
            if session.cluster.has_peers() {
                tokio::time::sleep(WORD_FROM_A_PEER).await;
            }
            let _turn = session.turn.lock().await;
            if session.home().is_none() && session.writer() == writer {
                session.wire().inspect(|wire| dismiss(wire));
                let _unseated = session.order(Order::Evict).await;
                session.forget(&shared);
            }
        });
    }

    pub fn attach(&self, wire: &Arc<Wire>) {
        let mut state = self.state.lock();
        if state.home.is_some() || state.ended {
            return dismiss(wire);
        }
        state.wire = Some(wire.clone());
        state.attachments += 1;
        self.publish(&state);
    }

    /// Closes the present socket, unless it is this one.
    pub fn dismiss_unless(&self, kept: &Arc<Wire>) {
        self.wire().filter(|wire| !Arc::ptr_eq(wire, kept)).inspect(|wire| dismiss(wire));
    }

    /// Notes that the lead may hold a duel or a trade of the player's.
    pub fn engage(&self) {
        self.state.lock().engaged = Some(Instant::now());
    }

    /// A client that resumes asks what has become of those.
    pub fn resume_if_engaged(&self) {
        if self.state.lock().engaged.take().is_some_and(|since| since.elapsed() < ENGAGEMENT) {
            self.wire().inspect(|wire| wire.close(CloseCode::Restart.into(), "the world has a new lead"));
        }
    }

    /// A socket has ended. Unless another has taken its place, the session ends when the grace does.
    pub async fn lose(self: Arc<Self>, relay: &Arc<Relay>, wire: &Arc<Wire>) {
        let _turn = self.turn.lock().await;
        {
            let mut state = self.state.lock();
            if state.wire.take_if(|current| Arc::ptr_eq(current, wire)).is_none() {
                return;
            }
            self.publish(&state);
        }
        let _unseated = self.order(Order::Rewire).await;
        self.expire(relay);
    }

    /// Ends the session after the grace, unless it has a socket again by then or is a mirror of a living node's.
    pub(super) fn expire(self: &Arc<Self>, relay: &Arc<Relay>) {
        let tenure = |state: &State| (state.home, state.term, state.attachments, state.wire.is_some());
        let (session, shared, then) = (self.clone(), relay.clone(), tenure(&self.state.lock()));
        relay.spawn(async move {
            tokio::time::sleep(shared.config.seat_grace).await;
            let _turn = session.turn.lock().await;
            if tenure(&session.state.lock()) != then {
                return;
            }
            match session.home() {
                None => session.end(&shared).await,
                Some(_) => session.drop_mirror(&shared).await,
            }
        });
    }

    /// Call with the turn held.
    pub async fn end(&self, relay: &Relay) {
        let _unseated = travel::step_out(self, false).await;
        if self.cluster.has_peers() {
            // Once it is forgotten, another node claims the player without asking.
            let _the_database_is_down = relay.scribe.flush().await;
        }
        if self.home().is_none() {
            self.forget(relay);
        }
    }

    /// Call with the turn held, when an `open` has come to nothing.
    pub fn abandon(self: &Arc<Self>, relay: &Arc<Relay>) {
        let state = self.state.lock();
        let (is_idle, is_seated) = (state.home.is_none() && state.wire.is_none(), state.seat.is_some());
        drop(state);
        match (is_idle, is_seated) {
            (true, true) => self.expire(relay),
            (true, false) => self.forget(relay),
            _ => {}
        }
    }

    pub(super) fn forget(&self, relay: &Relay) {
        let mut roll = relay.sessions.by_player.write();
        let state = std::mem::replace(&mut *self.state.lock(), State { ended: true, ..State::default() });
        if !state.ended {
            roll.remove(&self.player.id);
        }
        if state.home.is_none() && state.term > 0 {
            self.cluster.announce(|| Letter::Left(Writer { player: self.player.id, term: state.term }));
        }
    }
}
