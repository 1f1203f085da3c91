//! The compiled program and its Rust client, run in LiteSVM.
mod budgets;
