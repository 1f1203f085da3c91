//! Finds Postgres and Valkey. A checkout's launcher has installed them; a shipped `selda` does so on first use.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Error, Result, anyhow, ensure};
use selda_provision::{cache, conda, process::on_path, setting};

use crate::bundle;

#[derive(Clone, Copy)]
pub struct Server {
    binary: &'static str,
    package: &'static str,
    /// What `--version` prints for a copy on `PATH` that will do.
    version: &'static str,
    /// Names the folder of a copy of the user's own.
    variable: &'static str,
    /// Where in the cache a checkout's launcher installs it, and where we do.
    prefixes: [&'static str; 2],
}

pub const POSTGRES: Server = Server {
    binary: "postgres",
    package: conda::POSTGRES,
    version: "(PostgreSQL) 18.",
    variable: "SELDA_POSTGRES",
    prefixes: ["conda", "postgres"],
};

pub const VALKEY: Server = Server {
    binary: "valkey-server",
    package: conda::VALKEY,
    version: "Valkey",
    variable: "SELDA_VALKEY",
    prefixes: ["valkey"; 2],
};

impl Server {
    /// The folder with its programs, once [`Self::provide`] has succeeded.
    pub fn folder(self) -> PathBuf {
        self.found().unwrap_or_else(|| self.prefix().join("bin"))
    }

    /// Installs it unless it is found, and returns its folder.
    pub async fn provide(self) -> Result<PathBuf> {
        let Self { binary, package, variable, .. } = self;
        if self.found().is_none() {
            conda::micromamba().map_err(|missing| {
                anyhow!(
                    "`{binary}` ({package}) is not on PATH. Put it there, name its folder in {variable}, or let selda \
                     install it: {missing}"
                )
            })?;
            let install = move || conda::install(&self.prefix(), &[package]);
            tokio::task::spawn_blocking(install).await?.map_err(Error::from_boxed)?;
        }
        let folder = self.folder();
        let remedy = match bundle::folder() {
            None => "`./selda build` installs it".into(),
            Some(_) => format!("{variable} must name the folder that holds it"),
        };
        ensure!(folder.join(binary).is_file(), "{} is missing; {remedy}", folder.join(binary).display());
        Ok(folder)
    }

    fn prefix(self) -> PathBuf {
        cache().unwrap_or_default().join(self.prefixes[usize::from(bundle::folder().is_some())])
    }

    fn found(self) -> Option<PathBuf> {
        // A checkout's prefix holds more packages than this one, and is the launcher's to install.
        let is_installed = bundle::folder().is_none() || conda::holds(&self.prefix(), &[self.package]);
        setting(self.variable).or_else(|| is_installed.then(|| self.prefix().join("bin"))).or_else(|| {
            let binary = on_path(self.binary).filter(|binary| self.fits(binary))?;
            // Postgres's other programs lie beside the file, which may not be so of a link. Valkey goes by its name.
            let real = binary.canonicalize().ok().filter(|real| real.ends_with(self.binary)).unwrap_or(binary);
            Some(real.parent()?.into())
        })
    }

    fn fits(self, binary: &Path) -> bool {
        let said = Command::new(binary).arg("--version").output();
        said.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains(self.version))
    }
}
