//! The app, the content and the programs inside a shipped `selda`. They are read from a copy in the cache.

use std::{
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result};
use selda_provision::{cache, files};

/// Only `cargo install` puts it among the files. In the archive it lies beside `selda`.
pub const LOCALNET: &str = "selda-localnet";

static OWN: Bundle = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

struct Bundle {
    /// Keeps the files of two versions apart, so that both can run.
    digest: &'static str,
    files: &'static [(&'static str, &'static [u8])],
}

impl Bundle {
    /// Writes each file that is missing or changed.
    fn unpack(&self, folder: &Path) -> selda_provision::Result {
        for (name, contents) in self.files {
            files::write(&folder.join(name), contents)?;
            if *name == LOCALNET {
                fs::set_permissions(folder.join(name), Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }
}

/// None in a checkout's build.
pub fn folder() -> Option<PathBuf> {
    (!OWN.files.is_empty()).then(|| cache().unwrap_or_default().join("bundles").join(OWN.digest))
}

pub fn unpack() -> Result<()> {
    let Some(folder) = folder() else { return Ok(()) };
    let unpacked = cache().and_then(|_| OWN.unpack(&folder)).map_err(Error::from_boxed);
    unpacked.context("cannot unpack the game's files; set SELDA_CACHE to a folder that you can write to")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unpacking_mends_what_was_changed_or_lost() -> selda_provision::Result {
        let bundle = Bundle { digest: "", files: &[("content/maps/a.json", b"{}"), (LOCALNET, b"#!/bin/sh\n")] };
        let folder = tempfile::tempdir()?;
        let [map, localnet] = [0, 1].map(|index| folder.path().join(bundle.files[index].0));
        bundle.unpack(folder.path())?;
        fs::write(&map, "[]")?;
        fs::remove_file(&localnet)?;
        bundle.unpack(folder.path())?;
        assert_eq!(fs::read(map)?, b"{}");
        assert_eq!(localnet.metadata()?.permissions().mode() & 0o111, 0o111);
        Ok(())
    }
}
