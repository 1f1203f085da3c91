//! The `selda-localnet` binary, through its RPC.

mod chain;
mod kills;
mod methods;
mod process;
