//! Every message between a client and the relay, once. The app's TypeScript types are generated from these.

/// Derives what a type needs to cross the wire, with camelCase fields.
macro_rules! wire {
    ($($(#[$meta:meta])* pub $kind:ident $name:ident { $($body:tt)* })*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        pub $kind $name { $($body)* }
    )*};
}

mod admin;
mod amount;
mod catalog;
mod character;
mod client;
mod combat;
mod http;
mod market;
mod money;
mod party;
mod quest;
mod refusal;
mod room;
mod server;
mod social;
pub mod text;
mod vault;

pub use admin::*;
pub use amount::{AmountError, Selda, Sol};
pub use catalog::*;
pub use character::*;
pub use client::*;
pub use combat::*;
pub use http::*;
pub use market::*;
pub use money::*;
pub use party::*;
pub use quest::*;
pub use refusal::*;
pub use room::*;
pub use server::*;
pub use social::*;
pub use vault::*;

/// The WebSocket subprotocol under which a tick travels as one binary frame.
pub const BINARY_SUBPROTOCOL: &str = "selda.bin";
