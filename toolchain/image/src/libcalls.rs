//! The 128-bit routines, under the names and the calling convention that LLVM uses.
//!
//! rustc 1.95 returns `u128` through a hidden pointer, while LLVM 23 expects its library calls to
//! return it in registers. With the stock routines every 128-bit product corrupts memory silently.
//! A call to any other wide routine fails the link, as nothing defines it.
#![allow(unsafe_code, improper_ctypes_definitions)]

use crate::wide::{divide, multiply};

#[unsafe(no_mangle)]
pub extern "unadjusted" fn __multi3(a: u128, b: u128) -> u128 {
    multiply(a, b)
}

#[unsafe(no_mangle)]
pub extern "unadjusted" fn __udivti3(a: u128, b: u128) -> u128 {
    divide(a, b).0
}

#[unsafe(no_mangle)]
pub extern "unadjusted" fn __umodti3(a: u128, b: u128) -> u128 {
    divide(a, b).1
}
