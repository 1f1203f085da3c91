//! Tests against a real relay, Postgres and localnet, through real sockets.

mod abuse;
mod admin;
mod bazaar;
mod bots;
mod campaign;
mod chaos;
mod characters;
mod claims;
mod dev;
mod fuzz;
mod handover;
mod ledger;
mod limits;
mod market;
mod minting;
mod nodes;
mod operating;
mod parties;
mod quests;
mod rooms;
mod shared;
mod sign_in;
mod social;
mod trader;
mod typescript;
mod vault;
