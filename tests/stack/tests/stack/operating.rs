//! What an operator runs, as real processes.

mod deploy;
mod powers;
pub mod recover;
mod serve;
mod settings;
