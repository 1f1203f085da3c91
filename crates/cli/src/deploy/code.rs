//! The program's code for an operator's address: from their file, cast from the release's molds, or compiled.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, anyhow, ensure};
use selda_client::{
    Pubkey,
    mold::{self, Mold},
};

use crate::dev::locations;

pub fn of(address: &Pubkey, given: Option<&Path>) -> Result<Vec<u8>> {
    let file = match (given, locations::molds()) {
        (Some(file), _) => file.to_owned(),
        (None, Some(folder)) => return Ok(mold::cast(&molds(&folder)?, address)?),
        (None, None) => compile(address)?,
    };
    let code = read(&file)?;
    ensure!(
        code.starts_with(b"\x7fELF") && code.windows(32).any(|bytes| bytes == address.as_ref()),
        "{} was not built for this address; in a checkout, `./selda build program {address}` makes one that is",
        file.display()
    );
    Ok(code)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Each is named after the address that it was built for.
fn molds(folder: &Path) -> Result<[Mold; 2]> {
    let mut molds = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let file = entry?.path();
        if let Some(address) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".so")?.parse().ok()) {
            molds.push(Mold { address, code: read(&file)? });
        }
    }
    molds.try_into().map_err(|_| anyhow!("{} must hold two molds", folder.display()))
}

fn compile(address: &Pubkey) -> Result<PathBuf> {
    let mut toolchain = Command::new(locations::toolchain());
    toolchain.arg("program").arg(locations::root()).arg(address.to_string()).stderr(Stdio::inherit());
    let built =
        toolchain.output().context("building the program takes a checkout's ./selda; or pass --program FILE")?;
    ensure!(built.status.success(), "the program was not built");
    Ok(String::from_utf8(built.stdout)?.trim_end_matches('\n').into())
}
