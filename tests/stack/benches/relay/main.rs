//! Times a real relay through its sockets and commands, on loopback. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench --workspace --profile dev --bench relay [-- crowds|requests|market]`

mod crowds;
mod market;
mod requests;

use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort_unstable();
    times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let most_files = getrlimit(Resource::RLIMIT_NOFILE).unwrap().1;
    setrlimit(Resource::RLIMIT_NOFILE, most_files.min(20_000), most_files).unwrap();
    let chosen = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    if chosen.as_deref().is_none_or(|chosen| chosen == "crowds") {
        crowds::run().await;
    }
    if chosen.as_deref().is_none_or(|chosen| chosen == "requests") {
        requests::run().await;
    }
    if chosen.as_deref().is_none_or(|chosen| chosen == "market") {
        market::run().await;
    }
}
