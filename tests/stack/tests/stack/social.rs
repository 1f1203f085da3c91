//! Between players: friends, speech, blocks, reports, face-to-face trade and the leaderboards.

mod friends;
mod leaderboards;
mod trade;

use serde_json::{Value, json};

/// A request about the character with this name.
fn about(kind: &str, name: &str) -> Value {
    json!({ "type": kind, "name": name })
}
