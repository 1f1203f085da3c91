//! `selda recover`: retires the relay's key, and reconciles the database with what the chain did under it.
//!
//! The new key waits in a file beside the old one until all is done, so a run that is cut short is finished by the next.

use std::fs;

use anyhow::{Context, Result, ensure};
use clap::Args;
use selda_client::{Keypair, Signer};
use selda_relay::{
    audit,
    recover::{self, Piece, Raised, Recovery, Report},
};
use serde_json::json;

use crate::{Output, keyfile, powers::Signing};

#[derive(Args)]
pub struct Recover {
    #[command(flatten)]
    signing: Signing,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Recover {
    pub async fn run(self, output: Output) -> Result<()> {
        let (served, chain) = self.signing.authority.open()?;
        let (content, db) = (selda_relay::load_content(&served.content_dir)?, served.db().await?);
        let recovery = Recovery::begin(&db, &chain).await?;
        if self.dry_run {
            let report = recovery.preview(&content).await?;
            return output.print(&report, || format!("{}\nNothing was changed.", describe(&report)));
        }

        let (file, waiting) = (&served.relay_keypair, served.relay_keypair.with_added_extension("next"));
        // It may have been lost with the server.
        let old = file.exists().then(|| keyfile::read(file)).transpose()?;
        let (key, config) = (keyfile::read_or_create(&waiting, Keypair::new)?.pubkey(), chain.config().await?);
        if config.relay != key {
            eprintln!("Rotating the relay's key to {key}…");
            let rotate = chain.deployment().await?.relay_rotate(&config.admin, &key);
            if self.signing.submit(&chain.finalized(), &config.admin, &[rotate], output).await?.is_none() {
                eprintln!("Nothing is reconciled yet. Run this again once that transaction is finalized.");
                return Ok(());
            }
        }
        if let Some(old) = &old {
            match recover::move_sol(&chain, old, &key).await {
                Ok(sol) => eprintln!("Moved {sol} SOL from the old key."),
                Err(error) => eprintln!("The old key keeps its SOL: {error:#}"),
            }
            keyfile::write(&file.with_added_extension(format!("retired-{}", old.pubkey())), old)?;
        }
        let report = recovery.reconcile(&content, &key).await?;
        fs::rename(&waiting, file).with_context(|| format!("cannot replace {}", file.display()))?;

        let problems = audit::run(&db, &chain).await?.problems;
        let mut value = json!(report);
        value["relay"] = json!(key.to_string());
        output.print(&value, || {
            let paused = if config.paused { " The program is paused until `selda program resume`." } else { "" };
            format!("{}\n{} now holds the key {key}. Start the relay.{paused}", describe(&report), file.display())
        })?;
        ensure!(problems.is_empty(), "the database is reconciled, but the audit fails:\n{}", problems.join("\n"));
        Ok(())
    }
}

fn describe(report: &Report) -> String {
    let Report { halted, deposits_credited, totals_raised, items_removed, items_unknown } = report;
    let mut lines: Vec<String> = halted.iter().map(|reason| format!("Signing had stopped: {reason}.")).collect();
    lines.push(format!("Deposits credited: {deposits_credited}"));
    lines.push(format!("Totals raised to what was paid: {}", totals_raised.len()));
    lines.extend(totals_raised.iter().map(|Raised { wallet, paid, from_balance, written_off }| {
        format!("  {wallet} to {paid} SELDA: {from_balance} from its balance, {written_off} written off")
    }));
    for (title, pieces) in [("Minted items removed", items_removed), ("NFTs that had no item", items_unknown)] {
        lines.push(format!("{title}: {}", pieces.len()));
        lines.extend(pieces.iter().map(|Piece { mint, item, minter }| format!("  {mint} {item}, minted by {minter}")));
    }
    lines.join("\n")
}
