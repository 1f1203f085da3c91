//! One command's view of the cluster and its wallet, and the one place where a transaction is sent.

use std::{env, fmt, sync::OnceLock};

use anyhow::{Context, Result};
use selda_client::{Chain, Deployment, Instruction, Keypair, Listing, Nft, Pubkey, Signer as _, Snapshot};
use serde::Serialize;
use serde_json::Value;

use super::settings::{Commitment, Flags, Signer};
use crate::Output;

pub struct Trader {
    pub chain: Chain,
    pub selda: Deployment,
    /// The program's settings and the cluster's clock when the command began.
    pub start: Snapshot,
    pub commitment: Commitment,
    pub dry_run: bool,
    pub output: Output,
    signer: Signer,
    keypair: OnceLock<Keypair>,
}

/// One transaction, yet to be sent.
pub struct Deal {
    pub instructions: Vec<Instruction>,
    /// What it does, for a person.
    pub summary: String,
    /// The same for a script, as an object.
    pub facts: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    /// Null in a dry run.
    signature: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    dry_run: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    compute_units: Option<u32>,
    #[serde(flatten)]
    facts: Value,
    #[serde(skip)]
    summary: String,
}

impl fmt::Display for Receipt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.summary)?;
        match (&self.signature, self.compute_units.unwrap_or_default()) {
            (Some(signature), _) => write!(f, "Signature: {signature}"),
            (None, units) => write!(f, "Dry run: it would succeed, in {units} compute units. Nothing was sent."),
        }
    }
}

impl Trader {
    pub async fn connect(flags: Flags, output: Output) -> Result<Self> {
        let settings = flags.resolve(&env::home_dir().unwrap_or_default())?;
        let chain = Chain::new(&settings.url, flags.program_id).with_priority_fee(flags.with_compute_unit_price);
        let chain = if settings.commitment == Commitment::Finalized { chain.finalized() } else { chain };
        let start = chain.snapshot().await;
        let start =
            start.with_context(|| format!("cannot read {} on the cluster {}", flags.program_id, settings.origin))?;
        Ok(Self {
            selda: Deployment::new(*chain.addresses(), &start.config),
            chain,
            start,
            commitment: settings.commitment,
            dry_run: flags.dry_run,
            output: Output { json: output.json || flags.wants_json() },
            signer: settings.signer,
            keypair: OnceLock::new(),
        })
    }

    fn keypair(&self) -> Result<&Keypair> {
        if let Some(keypair) = self.keypair.get() {
            return Ok(keypair);
        }
        let keypair = self.signer.read()?;
        Ok(self.keypair.get_or_init(|| keypair))
    }

    pub fn wallet(&self) -> Result<Pubkey> {
        Ok(self.keypair()?.pubkey())
    }

    pub async fn nft(&self, mint: &Pubkey) -> Result<Nft> {
        self.chain.nft(mint).await?.with_context(|| format!("{mint} is not a Selda item or deed"))
    }

    pub async fn listing(&self, mint: &Pubkey) -> Result<Listing> {
        self.chain
            .listing(mint)
            .await?
            .with_context(|| format!("{mint} is not listed; it may have been sold or delisted"))
    }

    pub async fn settle(&self, Deal { instructions, summary, facts }: Deal) -> Result<Receipt> {
        let (signature, compute_units) = if self.dry_run {
            (None, Some(self.chain.simulate(&instructions, &self.wallet()?).await?.units))
        } else {
            (Some(self.chain.send(&instructions, self.keypair()?).await?.to_string()), None)
        };
        Ok(Receipt { signature, dry_run: self.dry_run, compute_units, facts, summary })
    }
}
