//! The relay's link to the chain, and the verdict on whether it may sign.

pub mod follower;
pub mod guard;
pub mod record;
mod unsettled;

use std::time::Duration;

use selda_client::{Chain, Deployment, Snapshot};
use selda_protocol::{Code, Refusal};
use tokio::{
    sync::{Notify, watch},
    time::Instant,
};

use crate::Config;

/// Three times as long as the follower goes without reading the treasury.
const SILENCE: Duration = Duration::from_secs(15);
/// How long a player's request waits for the RPC.
const PLAYERS_PATIENCE: Duration = Duration::from_secs(5);

pub struct Link {
    pub rpc: Chain,
    standing: watch::Sender<Standing>,
    /// Asks the follower to look now, because something of ours has just landed.
    pub poke: Notify,
}

#[derive(Clone)]
enum Standing {
    /// The follower has not caught up since the relay started.
    Unknown,
    Trusted(Box<Trusted>),
    /// The database and the chain disagree; the text says how.
    Halted(String),
}

/// The chain as last seen, when the database agreed with it.
#[derive(Clone)]
pub struct Trusted {
    pub deployment: Deployment,
    pub snapshot: Snapshot,
    seen: Instant,
}

impl Trusted {
    /// The cluster's clock, by which vouchers expire.
    pub fn now(&self) -> i64 {
        self.snapshot.now.saturating_add_unsigned(self.seen.elapsed().as_secs())
    }
}

fn unreachable() -> Refusal {
    Code::Unavailable.because("Solana cannot be reached just now.")
}

impl Link {
    pub fn new(config: &Config) -> Self {
        Self {
            rpc: Chain::new(&config.rpc_url, config.program_id).with_priority_fee(config.economy.priority_fee.into()),
            standing: watch::Sender::new(Standing::Unknown),
            poke: Notify::new(),
        }
    }

    pub async fn first_round(&self) {
        let mut standing = self.standing.subscribe();
        let _sender_is_ours = standing.wait_for(|standing| !matches!(standing, Standing::Unknown)).await;
    }

    fn halt(&self, reason: String) {
        let before = self.standing.send_replace(Standing::Halted(reason.clone()));
        if !matches!(before, Standing::Halted(known) if known == reason) {
            tracing::error!("signing has stopped: {reason}");
        }
    }

    /// Every signature of the relay's key starts here.
    pub fn signing(&self) -> Result<Trusted, Refusal> {
        self.not_halted()?;
        match &*self.standing.borrow() {
            Standing::Trusted(trusted) => Ok((**trusted).clone()),
            _ => Err(unreachable()),
        }
    }

    /// As [`Self::signing`], and the chain is still answering.
    pub fn in_step(&self) -> Result<Trusted, Refusal> {
        Some(self.signing()?).filter(|trusted| trusted.seen.elapsed() < SILENCE).ok_or_else(unreachable)
    }

    /// Reads the chain for a player's request, behind which their moves wait. So it gives up soon.
    pub async fn promptly<T>(&self, read: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
        tokio::time::timeout(PLAYERS_PATIENCE, read).await.map_err(|_| unreachable())?
    }

    /// For taking on a payout, which can wait for the chain but must not be added to books that are known to be wrong.
    pub fn not_halted(&self) -> Result<(), Refusal> {
        match &*self.standing.borrow() {
            Standing::Halted(reason) => {
                Err(Code::Unavailable.because(format!("Nothing is signed until the operator acts: {reason}.")))
            }
            _ => Ok(()),
        }
    }
}
