//! A signed-in player. The session outlives a dropped socket for a while, and holds the seat meanwhile.
//!
//! It belongs to the node that has the socket. Every other node keeps a mirror, which is used in the same way.

pub mod mirror;
mod roll;
mod seating;
mod tenure;

use std::sync::Arc;

use parking_lot::Mutex;
use selda_client::Pubkey;
use selda_protocol::{Code, Notice, Refusal};
use tokio::time::Instant;
use uuid::Uuid;

pub use self::{mirror::Presence, roll::Sessions};
use crate::{
    auth::players::Player,
    characters::scribe::Writer,
    cluster::{Cluster, Letter, Node, Subject},
    rate::{Bucket, Rate},
    rooms::{Seat, Ticket},
    socket::Wire,
};

const CHAT: Rate = Rate { per_second: 1.0, burst: 8.0 };
const INVITATIONS: Rate = Rate { per_second: 0.2, burst: 20.0 };

pub struct Session {
    pub player: Player,
    /// Held through each request, sign-in and expiry, so that an old and a new socket never act at once.
    pub turn: Arc<tokio::sync::Mutex<()>>,
    pub chat: Mutex<Bucket>,
    pub invitations: Mutex<Bucket>,
    cluster: Arc<Cluster>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The node that it belongs to, if that is another.
    home: Option<Node>,
    /// As Postgres gave it to the session's node; 0 until then.
    term: i64,
    wire: Option<Arc<Wire>>,
    /// Counts sockets, so that the expiry set off by one cannot end the session of a later one.
    attachments: u64,
    seat: Option<Seat>,
    /// The seat's room is lost.
    adrift: bool,
    /// A seat on this node that a mirror's player is about to take, and until when it is kept.
    held: Option<(Ticket, Instant)>,
    /// When the player last went into a duel or a trade.
    engaged: Option<Instant>,
    /// The newest reading shown of each character, and of the balance under the player's own id.
    shown: Vec<(Uuid, u64)>,
    ended: bool,
}

impl State {
    fn has_shown_since(&self, subject: Uuid, reading: u64) -> bool {
        self.shown.iter().any(|&(shown, newest)| shown == subject && newest > reading)
    }
}

impl Session {
    fn new(cluster: Arc<Cluster>, player: Player) -> Arc<Self> {
        let [chat, invitations] = [CHAT, INVITATIONS].map(|rate| Mutex::new(Bucket::new(rate)));
        Arc::new(Self { player, turn: Arc::default(), chat, invitations, cluster, state: Mutex::default() })
    }

    /// The player's wallet, for what guests cannot do. `what` completes "Connect a wallet to …".
    pub fn wallet(&self, what: &str) -> Result<Pubkey, Refusal> {
        self.player.wallet.ok_or_else(|| Code::WalletNeeded.because(format!("Connect a wallet to {what}.")))
    }

    /// The node that it belongs to, if that is another.
    pub fn home(&self) -> Option<Node> {
        self.state.lock().home
    }

    pub fn writer(&self) -> Writer {
        Writer { player: self.player.id, term: self.state.lock().term }
    }

    pub fn wire(&self) -> Option<Arc<Wire>> {
        self.state.lock().wire.clone()
    }

    /// The present socket, if it is the one with this number.
    pub fn socket(&self, number: u64) -> Option<Arc<Wire>> {
        Some(self.state.lock()).filter(|state| state.attachments == number)?.wire.clone()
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

    /// If the session is another node's, has that node read and show the subject, and says so.
    pub fn is_shown_elsewhere(&self, subject: Subject) -> bool {
        self.home().inspect(|&home| self.cluster.tell(home, Letter::Show(self.player.id, subject))).is_some()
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
}
