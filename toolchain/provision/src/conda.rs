//! Installs packages from conda-forge with micromamba. A prefix counts as present only once it is whole.

use std::{
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result, files,
    process::{Run, announced, on_path},
    setting,
};

/// Postgres opens only data of its own major version, so moving this pin needs a migration of `dev` data.
pub const POSTGRES: &str = "postgresql=18";
pub const VALKEY: &str = "valkey-server=9";

pub fn micromamba() -> Result<PathBuf> {
    // Its installer defines a shell function and this variable, and may leave PATH alone.
    on_path("micromamba").or_else(|| setting("MAMBA_EXE").filter(|file| file.is_file())).ok_or_else(|| {
        "micromamba is missing. Install it with `brew install micromamba`, or see \
         https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
            .into()
    })
}

/// A conda prefix cannot be moved, so it is made in place and marked when whole.
pub fn install(prefix: &Path, packages: &[&str]) -> Result {
    let lock = files::lock(&prefix.with_added_extension("lock"))?;
    if holds(prefix, packages) {
        return Ok(());
    }
    let mut micromamba = Command::new(micromamba()?);
    announced(&format!("installing {} from conda-forge", packages.join(", ")), || {
        files::write(&marker(prefix), b"")?;
        files::remove_folder(prefix)?;
        micromamba.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        // As its standard input, the lock stays held by an installer that outlives us.
        micromamba.arg(prefix).args(packages).stdin(lock.try_clone()?).stdout(io::stderr()).run()?;
        files::write(&marker(prefix), packages.join(" ").as_bytes())
    })
}

pub fn holds(prefix: &Path, packages: &[&str]) -> bool {
    fs::read_to_string(marker(prefix)).is_ok_and(|marked| marked == packages.join(" "))
}

fn marker(prefix: &Path) -> PathBuf {
    prefix.join("selda-packages")
}
