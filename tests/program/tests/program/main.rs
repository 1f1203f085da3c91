//! The compiled program, run in LiteSVM.
