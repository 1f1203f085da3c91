//! Where the launcher says that things are. Under plain `cargo`, where it would have put them.

use std::{
    env,
    path::{Path, PathBuf},
};

/// The checkout, which holds `content` and `app/dist`.
pub fn root() -> PathBuf {
    setting("SELDA_ROOT").unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))
}

/// The folder with `selda.so` and `token_metadata.so`.
pub fn programs() -> PathBuf {
    setting("SELDA_PROGRAMS").unwrap_or_else(|| root().join("target/deploy"))
}

/// The folder with `postgres` and `initdb`.
pub fn postgres() -> PathBuf {
    setting("SELDA_POSTGRES").unwrap_or_else(|| cache().join("conda/bin"))
}

/// The `valkey-server` program.
pub fn valkey() -> PathBuf {
    cache().join("valkey/bin/valkey-server")
}

fn cache() -> PathBuf {
    let caches = setting("XDG_CACHE_HOME").unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
    setting("SELDA_CACHE").unwrap_or_else(|| caches.join("selda"))
}

/// What builds the program.
pub fn toolchain() -> PathBuf {
    setting("SELDA_TOOLCHAIN").unwrap_or_else(|| root().join("target/launcher/selda-toolchain"))
}

/// One of the workspace's binaries. They lie side by side, but a test's own lies elsewhere.
pub fn binary(name: &str) -> PathBuf {
    let beside = env::current_exe().ok().map(|own| own.with_file_name(name)).filter(|file| file.is_file());
    beside.unwrap_or_else(|| root().join("target/debug").join(name))
}

fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
