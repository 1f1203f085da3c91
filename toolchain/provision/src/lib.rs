//! Puts files and conda-forge's programs in the cache, for the toolchain and for an installed `selda`.

pub mod conda;
pub mod files;
pub mod process;

use std::{
    env,
    path::{self, PathBuf},
};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The path in an environment variable, unless it is unset or empty.
pub fn setting(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folder that all checkouts and installations share. It may be deleted while nothing runs.
pub fn cache() -> Result<PathBuf> {
    let cache = setting("SELDA_CACHE")
        .or_else(|| Some(setting("XDG_CACHE_HOME")?.join("selda")))
        .or_else(|| Some(env::home_dir()?.join(".cache/selda")))
        .ok_or("there is no home folder to keep tools in: set SELDA_CACHE")?;
    Ok(path::absolute(cache)?)
}
