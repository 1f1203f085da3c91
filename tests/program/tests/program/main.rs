//! The compiled program and its Rust client, run in LiteSVM.
mod admin;
mod arithmetic;
mod bids;
mod budgets;
mod chain;
mod claims;
mod fuzz;
mod guards;
mod idl;
mod initialize;
mod items;
mod land;
mod layout;
mod listings;
mod model;
mod setup;
mod vouchers;
