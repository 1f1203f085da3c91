//! Where things are: in the checkout, and in the cache that all checkouts share.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Result, files::At};

pub struct Checkout {
    pub root: PathBuf,
    pub cache: PathBuf,
}

impl Checkout {
    pub fn at(root: &Path) -> Result<Self> {
        Ok(Self { root: root.canonicalize().at(root)?, cache: selda_provision::cache()? })
    }

    pub fn programs(&self) -> PathBuf {
        self.root.join("target/deploy")
    }

    pub fn binary(&self, name: &str) -> PathBuf {
        self.root.join("target/debug").join(name)
    }

    /// The prefix that holds LLVM, Rust's sources and Postgres.
    pub fn conda(&self) -> PathBuf {
        self.cache.join("conda")
    }

    /// How the `selda` binary and the tests find what was built.
    pub fn locations(&self) -> [(&'static str, PathBuf); 4] {
        [
            ("SELDA_ROOT", self.root.clone()),
            ("SELDA_PROGRAMS", self.programs()),
            ("SELDA_POSTGRES", self.conda().join("bin")),
            ("SELDA_BIN", self.binary("selda")),
        ]
    }

    /// A command that runs in the checkout, where rustup picks the pinned Rust.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // The variable would override the pin, and Anchor's IDL build fails when it is set.
        command.current_dir(&self.root).env_remove("RUSTUP_TOOLCHAIN");
        command
    }
}
