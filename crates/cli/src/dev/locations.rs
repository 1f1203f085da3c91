//! Where things are: as a variable says, or else in a shipped `selda`'s bundle, or else in the checkout.

use std::{
    env,
    path::{Path, PathBuf},
};

use selda_provision::setting;

use super::servers;
use crate::bundle;

/// The folder that holds `content`, `app/dist` and `selda.example.toml`.
pub fn root() -> PathBuf {
    setting("SELDA_ROOT").or_else(bundle::folder).unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))
}

pub fn content() -> PathBuf {
    setting("SELDA_CONTENT_DIR").unwrap_or_else(|| root().join("content"))
}

/// Where `selda dev` keeps its world unless it is told.
pub fn data() -> PathBuf {
    let own = || setting("XDG_DATA_HOME").unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".local/share"));
    if bundle::folder().is_some() { own().join("selda") } else { root().join(".selda") }
}

/// The folder with `selda.so` and `token_metadata.so`.
pub fn programs() -> PathBuf {
    setting("SELDA_PROGRAMS").or_else(|| bundled("programs")).unwrap_or_else(|| root().join("target/deploy"))
}

/// The folder with the two builds from which the program is cast. Without one, it is compiled.
pub fn molds() -> Option<PathBuf> {
    setting("SELDA_MOLDS").or_else(|| bundled("molds"))
}

/// The folder with `postgres` and `initdb`.
pub fn postgres() -> PathBuf {
    servers::POSTGRES.folder()
}

/// The `valkey-server` program.
pub fn valkey() -> PathBuf {
    servers::VALKEY.folder().join("valkey-server")
}

/// What builds the program.
pub fn toolchain() -> PathBuf {
    setting("SELDA_TOOLCHAIN").unwrap_or_else(|| root().join("target/launcher/selda-toolchain"))
}

/// One of the workspace's binaries. They lie side by side, but a test's own lies elsewhere.
pub fn binary(name: &str) -> PathBuf {
    let beside = env::current_exe().ok().map(|own| own.with_file_name(name));
    match bundled(name) {
        Some(file) => beside.filter(|_| !file.is_file()).unwrap_or(file),
        None => beside.filter(|file| file.is_file()).unwrap_or_else(|| root().join("target/debug").join(name)),
    }
}

fn bundled(name: &str) -> Option<PathBuf> {
    bundle::folder().map(|folder| folder.join(name))
}
