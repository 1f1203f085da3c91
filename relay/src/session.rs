//! A signed-in player. The session outlives a dropped socket for a while, and holds the seat meanwhile.

use std::{collections::HashMap, sync::Arc};

use parking_lot::{Mutex, RwLock};
use selda_client::Pubkey;
use selda_protocol::{Code, Notice, Refusal, close};
use tokio::sync::OwnedMutexGuard;
use uuid::Uuid;

use crate::{
    Relay,
    auth::players::Player,
    rate::{Bucket, Rate},
    rooms::{Avatar, Order, Place, Seat, travel},
    socket::{Frame, Wire},
};

const CHAT: Rate = Rate { per_second: 1.0, burst: 8.0 };
const INVITATIONS: Rate = Rate { per_second: 0.2, burst: 20.0 };

#[derive(Default)]
pub struct Sessions(RwLock<HashMap<Uuid, Arc<Session>>>);

pub struct Session {
    pub player: Player,
    /// Held through each request, sign-in and expiry, so that an old and a new socket never act at once.
    pub turn: Arc<tokio::sync::Mutex<()>>,
    pub chat: Mutex<Bucket>,
    pub invitations: Mutex<Bucket>,
    state: Mutex<State>,
}

pub struct Sighting {
    pub character: Uuid,
    pub name: String,
    pub level: u8,
    pub area: usize,
}

#[derive(Default)]
struct State {
    wire: Option<Arc<Wire>>,
    /// Counts sockets, so that the expiry set off by one cannot end the session of a later one.
    attachments: u64,
    seat: Option<Seat>,
    /// The newest reading shown of each character, and of the balance under the player's own id.
    shown: Vec<(Uuid, u64)>,
    ended: bool,
}

impl State {
    fn has_shown_since(&self, subject: Uuid, reading: u64) -> bool {
        self.shown.iter().any(|&(shown, newest)| shown == subject && newest > reading)
    }
}

impl Sessions {
    /// The player's session, new if there is none, with its turn taken.
    pub async fn open(&self, player: Player) -> (Arc<Session>, OwnedMutexGuard<()>) {
        loop {
            let fresh = || {
                Arc::new(Session {
                    player,
                    turn: Arc::default(),
                    chat: Mutex::new(Bucket::new(CHAT)),
                    invitations: Mutex::new(Bucket::new(INVITATIONS)),
                    state: Mutex::default(),
                })
            };
            let session = self.0.write().entry(player.id).or_insert_with(fresh).clone();
            let turn = session.turn.clone().lock_owned().await;
            if !session.state.lock().ended {
                return (session, turn);
            }
        }
    }

    pub fn get(&self, player: Uuid) -> Option<Arc<Session>> {
        self.0.read().get(&player).cloned()
    }

    /// The player's session, if that character is the one in play.
    pub fn playing(&self, player: Uuid, character: Uuid) -> Option<Arc<Session>> {
        self.get(player).filter(|session| session.avatar().is_ok_and(|avatar| avatar.character == character))
    }

    /// What a player is playing and where, if they are online.
    pub fn sighting(&self, player: Uuid) -> Option<Sighting> {
        let session = self.get(player).filter(|session| session.is_online())?;
        let (avatar, area) = session.seated(|seat| (seat.avatar.clone(), seat.place.area)).ok()?;
        let look = avatar.sheet().look;
        Some(Sighting { character: avatar.character, name: look.name, level: look.level, area })
    }

    pub fn all(&self) -> Vec<Arc<Session>> {
        self.0.read().values().cloned().collect()
    }

    pub fn tell(&self, player: Uuid, notice: &Notice) {
        if let Some(session) = self.get(player) {
            session.send(notice);
        }
    }

    /// Tells a payout's last word after any request in hand, which may be about to report an earlier state of it.
    pub fn tell_in_turn(&self, relay: &Relay, player: Uuid, notices: Vec<Notice>) {
        if let Some(session) = self.get(player) {
            relay.spawn(async move {
                let _turn = session.turn.lock().await;
                notices.iter().for_each(|notice| session.send(notice));
            });
        }
    }

    pub fn broadcast(&self, notice: &Notice) {
        self.broadcast_frame(&Frame::text(notice));
    }

    /// Skips those who are behind with their reading.
    pub fn broadcast_frame(&self, frame: &Frame) {
        self.all()
            .iter()
            .filter_map(|session| session.wire())
            .filter(|wire| !wire.is_behind())
            .for_each(|wire| wire.send_frame(frame));
    }
}

impl Session {
    /// The player's wallet, for what guests cannot do. `what` completes "Connect a wallet to …".
    pub fn wallet(&self, what: &str) -> Result<Pubkey, Refusal> {
        self.player.wallet.ok_or_else(|| Code::WalletNeeded.because(format!("Connect a wallet to {what}.")))
    }

    pub fn wire(&self) -> Option<Arc<Wire>> {
        self.state.lock().wire.clone()
    }

    pub fn is_on(&self, wire: &Arc<Wire>) -> bool {
        self.wire().is_some_and(|current| Arc::ptr_eq(&current, wire))
    }

    pub fn is_online(&self) -> bool {
        self.wire().is_some_and(|wire| !wire.closed.is_cancelled())
    }

    pub fn send(&self, notice: &Notice) {
        if let Some(wire) = self.wire() {
            wire.send(notice);
        }
    }

    /// Runs `show` unless a later reading of the subject has been shown. See `Relay::reading`.
    pub fn show_unless_stale(&self, subject: Uuid, reading: u64, show: impl FnOnce(Option<&Wire>, Option<&Seat>)) {
        let mut state = self.state.lock();
        if !state.has_shown_since(subject, reading) {
            state.shown.retain(|&(shown, _)| shown != subject);
            state.shown.push((subject, reading));
            show(state.wire.as_deref(), state.seat.as_ref());
        }
    }

    pub fn has_shown_since(&self, subject: Uuid, reading: u64) -> bool {
        self.state.lock().has_shown_since(subject, reading)
    }

    fn seated<T>(&self, read: impl FnOnce(&Seat) -> T) -> Result<T, Refusal> {
        self.state.lock().seat.as_ref().map(read).ok_or_else(|| Code::NoCharacter.because("Choose a character first."))
    }

    pub fn avatar(&self) -> Result<Arc<Avatar>, Refusal> {
        self.seated(|seat| seat.avatar.clone())
    }

    pub fn place(&self) -> Result<Place, Refusal> {
        self.seated(|seat| seat.place)
    }

    pub fn room_number(&self) -> Result<u64, Refusal> {
        self.seated(|seat| seat.number)
    }

    /// Passes an order to the character's room.
    pub async fn order(&self, order: Order) -> Result<(), Refusal> {
        let (room, character) = self.seated(|seat| (seat.room.clone(), seat.avatar.character))?;
        room.send((character, order)).await.map_err(|_| Code::Unavailable.because("The room has closed."))
    }

    /// The old seat is free as soon as this returns.
    pub fn sit(&self, seat: Option<Seat>) {
        let _old = std::mem::replace(&mut self.state.lock().seat, seat);
    }

    pub fn attach(&self, wire: &Arc<Wire>) {
        let mut state = self.state.lock();
        state.wire = Some(wire.clone());
        state.attachments += 1;
    }

    /// Closes the present socket, unless it is this one.
    pub fn dismiss_unless(&self, kept: &Arc<Wire>) {
        if let Some(wire) = self.wire().filter(|wire| !Arc::ptr_eq(wire, kept)) {
            wire.send(&Notice::Error(Code::SignedInElsewhere.because("You are now playing in another window.")));
            wire.close(close::SIGNED_IN_ELSEWHERE, "signed in elsewhere");
        }
    }

    /// A socket has ended. Unless another has taken its place, the session ends when the grace does.
    pub async fn lose(self: Arc<Self>, relay: &Arc<Relay>, wire: &Arc<Wire>) {
        let turn = self.turn.lock().await;
        if !self.is_on(wire) {
            return;
        }
        let attachments = {
            let mut state = self.state.lock();
            state.wire = None;
            state.attachments
        };
        let _unseated = self.order(Order::Rewire(None)).await;
        drop(turn);
        let relay = relay.clone();
        relay.tasks.clone().spawn(async move {
            relay.stopping.run_until_cancelled(tokio::time::sleep(relay.config.seat_grace)).await;
            let _turn = self.turn.lock().await;
            if self.state.lock().attachments == attachments {
                self.end(&relay).await;
            }
        });
    }

    /// Call with the turn held.
    pub async fn end(&self, relay: &Relay) {
        let _unseated = travel::step_out(self, false).await;
        self.forget(relay);
    }

    /// Undoes an `open` that came to nothing. Call with the turn held.
    pub fn end_if_unused(&self, relay: &Relay) {
        if self.state.lock().attachments == 0 {
            self.forget(relay);
        }
    }

    fn forget(&self, relay: &Relay) {
        let state = std::mem::replace(&mut *self.state.lock(), State { ended: true, ..State::default() });
        if !state.ended {
            relay.sessions.0.write().remove(&self.player.id);
        }
    }
}
