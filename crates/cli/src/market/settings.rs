//! Finds the cluster, the keypair and the commitment as the Solana CLI does: flags, then its file, then its defaults.
//!
//! A URL or a keypair file holds a secret, so no message here quotes either.

use std::{
    fs,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use selda_client::{Keypair, PROGRAM_ID, Pubkey};
use serde::Deserialize;

use super::input;
use crate::keyfile;

const CONFIG_FILE: &str = ".config/solana/cli/config.yml";
const DEFAULT_KEYPAIR: &str = "~/.config/solana/id.json";
const DEFAULT_CLUSTER: &str = "mainnet-beta";

#[derive(Args)]
#[command(next_help_heading = "Solana options")]
pub struct Flags {
    /// The RPC's URL, or mainnet-beta, testnet, devnet, localhost or one of their initials
    #[arg(short, long, global = true, value_name = "URL_OR_MONIKER")]
    url: Option<String>,
    /// The wallet's keypair file, or - to read it from standard input
    #[arg(short, long, global = true, value_name = "FILE")]
    keypair: Option<String>,
    /// The Solana CLI's configuration [default: ~/.config/solana/cli/config.yml]
    #[arg(short = 'C', long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// What to read at and wait for
    #[arg(long, global = true, ignore_case = true)]
    commitment: Option<Commitment>,
    /// A priority fee, in micro-lamports a compute unit
    #[arg(long, visible_alias = "priority-fee", global = true, value_name = "PRICE", default_value_t = 0)]
    pub with_compute_unit_price: u64,
    /// Both JSON formats are the same as --json
    #[arg(long, global = true, ignore_case = true, value_name = "FORMAT")]
    output: Option<Format>,
    /// The address that Selda is deployed at
    #[arg(long, global = true, value_name = "ADDRESS", value_parser = input::address, default_value_t = PROGRAM_ID)]
    pub program_id: Pubkey,
    /// Simulate, and send nothing
    #[arg(long, global = true)]
    pub dry_run: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Commitment {
    /// Raised to confirmed: a merely processed trade can be undone
    Processed,
    Confirmed,
    Finalized,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Json,
    JsonCompact,
    Display,
}

#[derive(Default, Deserialize)]
struct Saved {
    json_rpc_url: Option<String>,
    keypair_path: Option<String>,
    commitment: Option<String>,
}

pub struct Settings {
    pub url: String,
    /// Names the URL in a message without showing it.
    pub origin: String,
    pub commitment: Commitment,
    pub signer: Signer,
}

/// Where the keypair is. It is read only by a command that needs it.
pub struct Signer {
    place: String,
    home: PathBuf,
}

impl Flags {
    pub fn wants_json(&self) -> bool {
        self.output.is_some_and(|format| format != Format::Display)
    }

    pub fn resolve(&self, home: &Path) -> Result<Settings> {
        let file = self.config.as_ref().map_or_else(|| home.join(CONFIG_FILE), |file| expand(file, home));
        let saved = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound && self.config.is_none() => Ok(Saved::default()),
            read => read.map_err(Into::into).and_then(|bytes| parse_config(&bytes)),
        };
        let saved = saved.with_context(|| format!("cannot read the configuration {}", file.display()))?;
        let (url, origin) = match (&self.url, filled(&saved.json_rpc_url)) {
            (Some(url), _) => (url.as_str(), "given by --url".into()),
            (None, Some(url)) => (url, format!("named in {}", file.display())),
            (None, None) => (DEFAULT_CLUSTER, format!("{DEFAULT_CLUSTER}, the default without --url")),
        };
        let commitment = match (self.commitment, filled(&saved.commitment)) {
            (Some(commitment), _) => commitment,
            (None, level) => Commitment::from_str(level.unwrap_or("confirmed"), true).map_err(|_| {
                anyhow!("the commitment in {} is not processed, confirmed or finalized", file.display())
            })?,
        };
        let place = self.keypair.as_deref().or(filled(&saved.keypair_path)).unwrap_or(DEFAULT_KEYPAIR);
        Ok(Settings {
            url: cluster_url(url).with_context(|| format!("cannot use the cluster {origin}"))?,
            origin,
            commitment,
            signer: Signer { place: place.trim().into(), home: home.into() },
        })
    }
}

impl Signer {
    pub fn at(place: &str) -> Self {
        Self { place: place.trim().into(), home: std::env::home_dir().unwrap_or_default() }
    }

    pub fn read(&self) -> Result<Keypair> {
        let place = self.place.as_str();
        if place == "ASK" || place.starts_with("usb:") || place.starts_with("prompt:") {
            bail!("hardware wallets and seed phrases are not supported; name a keypair file with --keypair");
        }
        if matches!(place, "-" | "stdin:" | "stdin://") {
            let mut bytes = Vec::new();
            io::stdin().read_to_end(&mut bytes)?;
            return keyfile::parse(&bytes).context("cannot read the keypair from standard input");
        }
        ensure!(!keyfile::is_secret(place), "--keypair takes the path of a file, never the secret key itself");
        let path = ["file://", "file:"].iter().find_map(|scheme| place.strip_prefix(scheme)).unwrap_or(place);
        let file = expand(Path::new(path), &self.home);
        let keypair = fs::read(&file).map_err(Into::into).and_then(|bytes| keyfile::parse(&bytes));
        keypair.with_context(|| format!("cannot read the keypair {} (--keypair names another)", file.display()))
    }
}

fn filled(value: &Option<String>) -> Option<&str> {
    value.as_deref().map(str::trim).filter(|value| !value.is_empty())
}

pub fn expand(path: &Path, home: &Path) -> PathBuf {
    path.strip_prefix("~").map_or_else(|_| path.into(), |rest| home.join(rest))
}

fn parse_config(bytes: &[u8]) -> Result<Saved> {
    let saved: Option<Saved> = serde_yaml::from_str(&input::decode(bytes)).map_err(|error| {
        let line = error.location().map_or(1, |place| place.line());
        anyhow!("line {line} is not YAML of the form `json_rpc_url: URL`, with a space after the colon")
    })?;
    Ok(saved.unwrap_or_default())
}

pub fn cluster_url(typed: &str) -> Result<String> {
    let typed = typed.trim();
    let url = match &*typed.to_ascii_lowercase() {
        "m" | "mainnet" | "mainnet-beta" => "https://api.mainnet-beta.solana.com",
        "t" | "testnet" => "https://api.testnet.solana.com",
        "d" | "devnet" => "https://api.devnet.solana.com",
        "l" | "localhost" | "localnet" => "http://localhost:8899",
        _ => typed,
    };
    let is_http = reqwest::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    ensure!(
        is_http,
        "a cluster is a URL that starts with http:// or https://, or mainnet-beta, testnet, devnet or localhost"
    );
    Ok(url.into())
}

#[cfg(test)]
mod tests;
