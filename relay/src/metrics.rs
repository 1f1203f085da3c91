//! What `GET /metrics` reports.

use std::{sync::atomic::AtomicU64, time::Duration};

use prometheus_client::{
    metrics::{counter::Counter, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

/// In whole SELDA or SOL.
type Amount = Gauge<f64, AtomicU64>;

pub struct TickTimes(Histogram);

impl Default for TickTimes {
    /// The last but one is a whole tick.
    fn default() -> Self {
        Self(Histogram::new([0.0001, 0.0005, 0.002, 0.01, 0.025, 0.05, 0.2]))
    }
}

impl TickTimes {
    pub fn observe(&self, took: Duration) {
        self.0.observe(took.as_secs_f64());
    }
}

macro_rules! metrics {
    ($($name:ident: $kind:ident $help:literal,)*) => {
        #[derive(Default)]
        pub struct Metrics {
            $(pub $name: $kind,)*
            pub tick_seconds: TickTimes,
        }

        impl Metrics {
            pub fn text(&self) -> String {
                let (mut registry, mut text) = (Registry::with_prefix("selda"), String::new());
                $(registry.register(stringify!($name), $help, self.$name.clone());)*
                registry.register("tick_seconds", "How long a room's tick takes", self.tick_seconds.0.clone());
                prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes every write");
                text
            }
        }
    };
}

metrics! {
    sockets: Gauge "Open WebSockets",
    sessions: Gauge "Signed-in players, with those whose seat is being held",
    rooms: Gauge "Open rooms",
    ticks: Counter "Room ticks",
    late_ticks: Counter "Ticks that ran a whole tick late, or not at all",
    refusals: Counter "Frames that were refused",
    sign_ins: Counter "Players let in, resumes included",
    refused_sign_ins: Counter "Frames of a sign-in that were refused",
    rewards: Counter "Rewards saved",
    unsaved_rewards: Gauge "Rewards in the batch that is being saved",
    queued_saves: Gauge "Rewards and positions that wait behind that batch",
    treasury: Amount "SELDA in the treasury, at a finalized slot",
    owed: Amount "SELDA that the ledger owes",
    solvency_read_at_seconds: Gauge "The Unix time at which the treasury and what is owed were read",
    sponsor_sol: Amount "SOL of the relay's key, which pays for deliveries",
    pending_claims: Gauge "Claims that the relay has yet to deliver",
    oldest_pending_claim_seconds: Gauge "The age of the oldest of those",
    held_claims: Gauge "Claims that wait for an admin's review",
    oldest_held_claim_seconds: Gauge "The age of the oldest of those",
    emitted_last_hour: Amount "New SELDA put into balances in the last 60 minutes",
    hourly_budget: Amount "The SELDA that all players can earn in an hour",
    index_queue: Gauge "Events of the chain that the index has yet to take in",
    index_lag_slots: Gauge "How far the oldest of those is behind the chain",
    open_reports: Gauge "Reports of players that no admin has resolved",
    signing: Gauge "1 while the database agrees with the chain, so that vouchers are signed",
}
