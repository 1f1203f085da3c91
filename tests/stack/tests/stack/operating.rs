//! What an operator runs, as real processes.

mod deploy;
mod powers;
mod recover;
mod serve;
mod settings;
