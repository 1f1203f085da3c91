//! The unmodified program, plus the library routines that LLVM calls on sBPF.
#![cfg_attr(target_arch = "bpf", feature(abi_unadjusted), allow(internal_features))]

#[cfg(target_arch = "bpf")]
mod libcalls;
pub mod wide;

#[cfg(target_arch = "bpf")]
extern crate selda_program;
#[cfg(target_arch = "bpf")]
extern crate solana_compiler_builtins;
