//! Real parts for tests, each started in one call: a localnet, a whole stack, `selda dev` itself, and a player's socket.

mod bot;
mod chain;
mod dev;
mod play;
mod proxy;
mod served;
mod stack;
mod trade;

use std::time::Duration;

pub use bot::Bot;
pub use chain::{SLOT_MS, TestChain, send_as};
pub use dev::{Dev, resident_kib};
pub use play::{distance, position};
pub use proxy::{Call, Fault, Proxy};
pub use served::{Operator, Serving};
pub use stack::{Stack, metric};
pub use trade::transfer;

/// How long a test waits for anything before it fails. It bounds a hang, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(40)).await,
            }
        }
    };
    tokio::time::timeout(PATIENCE, asking).await.unwrap_or_else(|_| panic!("waited in vain until {what}"))
}

/// The millionths in a decimal amount of SELDA.
pub fn units(amount: &str) -> u64 {
    amount.parse::<selda_protocol::Selda>().unwrap().0
}
