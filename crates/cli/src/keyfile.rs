//! Keypair files, in the Solana CLI's format. No message here quotes what one holds.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use selda_client::{Keypair, Signer};
use serde_json::json;

use crate::{Output, market::input};

/// A development key's secret starts with this, so that it is known wherever it is copied to. 184 bits stay random.
const DEVELOPMENT: &[u8] = b"selda dev";

#[derive(Args)]
pub struct Keygen {
    file: PathBuf,
}

impl Keygen {
    pub fn run(self, output: Output) -> Result<()> {
        let address = read_or_create(&self.file, Keypair::new)?.pubkey().to_string();
        output.print(&json!({ "address": address }), || address.clone())
    }
}

pub fn for_development() -> Keypair {
    let mut secret: [u8; 32] = rand::random();
    secret[..DEVELOPMENT.len()].copy_from_slice(DEVELOPMENT);
    Keypair::new_from_array(secret)
}

pub fn for_production(key: Keypair) -> Result<Keypair> {
    let is_development = key.secret_bytes().starts_with(DEVELOPMENT);
    ensure!(!is_development, "it is a development key, made by `selda dev`; make one with `selda keygen FILE`");
    Ok(key)
}

/// Whether what was given as a path is a key itself.
pub fn is_secret(place: &str) -> bool {
    place.starts_with('[') || (place.len() > 80 && place.chars().all(char::is_alphanumeric))
}

pub fn parse(bytes: &[u8]) -> Result<Keypair> {
    let numbers: Vec<u8> = serde_json::from_str(input::decode(bytes).trim()).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        anyhow!(
            "it is not a JSON array of 64 numbers from 0 to 255, as solana-keygen writes (line {line}, column {column})"
        )
    })?;
    ensure!(numbers.len() == 64, "it holds {} numbers, where a keypair has 64", numbers.len());
    Keypair::try_from(&numbers[..]).map_err(|_| anyhow!("it is damaged: its public key does not match its secret key"))
}

pub fn read(path: &Path) -> Result<Keypair> {
    ensure!(!is_secret(&path.to_string_lossy()), "give the path of a keypair file, never the secret key itself");
    let keypair = fs::read(path).map_err(Into::into).and_then(|bytes| parse(&bytes));
    keypair.with_context(|| format!("cannot read the keypair {}", path.display()))
}

pub fn write(path: &Path, key: &Keypair) -> Result<()> {
    write_private(path, &serde_json::to_string(&key.to_bytes().to_vec())?)
}

pub fn read_or_create(path: &Path, create: fn() -> Keypair) -> Result<Keypair> {
    if !path.exists() && !is_secret(&path.to_string_lossy()) {
        write(path, &create())?;
    }
    read(path)
}

/// For its owner alone, and whole or not at all.
pub fn write_private(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_added_extension("draft");
    let write = || {
        let mut file = File::options().write(true).create(true).truncate(true).mode(0o600).open(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
