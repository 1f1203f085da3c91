//! This relay among the others of its world: who is there, who leads, and the post between them.
//!
//! A relay that is alone has the same parts, and no peers. `docs/nodes.md` has the whole picture.

mod inbox;
pub mod lead;
pub mod lease;
mod letter;
pub mod link;

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::{Mutex, RwLock};
use selda_protocol::{Code, Refusal};
use serde::de::DeserializeOwned;
use tokio::{
    sync::{Notify, mpsc, oneshot, watch},
    time::timeout,
};

use self::lease::Lease;
pub use self::letter::{Call, Letter, Subject};

/// A node with this many letters unsent breaks its link, rather than lose some of them unnoticed.
const OUTBOX: usize = 1 << 17;
const CALL_PATIENCE: Duration = Duration::from_secs(20);

/// The number that a relay took when it started.
pub type Node = u32;

/// Letters, each for one node or for all.
pub type Outbox = mpsc::Receiver<(Option<Node>, Letter)>;

type Reply = oneshot::Sender<Vec<u8>>;

#[derive(Clone, Copy, Default)]
struct Lead {
    node: Node,
    term: i64,
}

pub struct Cluster {
    pub node: Node,
    /// Whether it has no Valkey.
    pub is_alone: bool,
    pub lease: Lease,
    /// Changes when the lead passes to another node.
    lead: watch::Sender<Lead>,
    /// Whether this node has taken up the lead's parties, duels and trades.
    presides: watch::Sender<bool>,
    peers: RwLock<HashSet<Node>>,
    partings: AtomicU64,
    outbox: mpsc::Sender<(Option<Node>, Letter)>,
    overflowed: Notify,
    calls: Mutex<HashMap<(Node, u64), Reply>>,
    calls_made: AtomicU64,
}

fn out_of_reach() -> Refusal {
    Code::Unavailable.because("Part of the world cannot be reached just now. Try again in a moment.")
}

impl Cluster {
    pub fn new(node: Node, is_alone: bool) -> (Arc<Self>, Outbox) {
        let (outbox, letters) = mpsc::channel(OUTBOX);
        let lead = watch::Sender::new(Lead { node: if is_alone { node } else { 0 }, term: 0 });
        let (lease, presides, peers, partings, overflowed, calls, calls_made) = Default::default();
        let cluster =
            Self { node, is_alone, lease, lead, presides, peers, partings, outbox, overflowed, calls, calls_made };
        (Arc::new(cluster), letters)
    }

    pub fn reaches(&self, node: Node) -> bool {
        node == self.node || self.peers.read().contains(&node)
    }

    /// This node, and those that it hears.
    pub fn nodes(&self) -> Vec<Node> {
        [self.node].into_iter().chain(self.peers.read().iter().copied()).collect()
    }

    /// The leading node, if it can be reached.
    pub fn lead(&self) -> Option<Node> {
        Some(self.lead.borrow().node).filter(|&node| self.reaches(node))
    }

    pub fn has_peers(&self) -> bool {
        !self.peers.read().is_empty()
    }

    /// How often a peer has been lost. While this stays the same, no letter to or from this node is.
    pub fn partings(&self) -> u64 {
        self.partings.load(Relaxed)
    }

    fn post(&self, to: Option<Node>, letter: Letter) {
        if self.outbox.try_send((to, letter)).is_err() {
            self.overflowed.notify_waiters();
        }
    }

    /// Letters arrive in the order in which they were posted, whether told or announced.
    pub fn tell(&self, peer: Node, letter: Letter) {
        if self.peers.read().contains(&peer) {
            self.post(Some(peer), letter);
        }
    }

    pub fn announce(&self, letter: impl FnOnce() -> Letter) {
        if self.has_peers() {
            self.post(None, letter());
        }
    }

    /// Has a peer do something, and waits for its answer.
    pub async fn call<T: DeserializeOwned>(&self, peer: Node, call: Call) -> Result<T, Refusal> {
        let (number, (reply, answer)) = (self.calls_made.fetch_add(1, Relaxed), oneshot::channel());
        {
            let peers = self.peers.read();
            peers.get(&peer).ok_or_else(out_of_reach)?;
            self.calls.lock().insert((peer, number), reply);
            self.post(Some(peer), Letter::Call(number, Box::new(call)));
        }
        let answer = timeout(CALL_PATIENCE, answer).await;
        self.calls.lock().remove(&(peer, number));
        let answer = answer.ok().and_then(Result::ok).and_then(|bytes| rmp_serde::from_slice(&bytes).ok());
        answer.unwrap_or_else(|| Err(out_of_reach()))
    }

    fn part(&self, peer: Node) {
        self.peers.write().remove(&peer);
        self.partings.fetch_add(1, Relaxed);
        self.calls.lock().retain(|&(called, _), _| called != peer);
    }
}
