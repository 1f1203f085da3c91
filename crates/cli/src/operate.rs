//! `audit` and `faucet`: what an operator does to a running world.

use anyhow::{Result, ensure};
use clap::Args;
use selda_client::Pubkey;
use selda_protocol::Selda;
use selda_relay::{audit, parse_wallet};
use serde_json::json;

use crate::{Output, dev::DataDir, world::Whereabouts};

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    world: Whereabouts,
}

impl Audit {
    pub async fn run(self, output: Output) -> Result<()> {
        let world = self.world.open().await?;
        let report = audit::run(&world.db, &world.chain).await?;
        output.print(&report, || describe(&report))?;
        ensure!(report.ok, "the ledger and the chain do not agree:\n{}", report.problems.join("\n"));
        Ok(())
    }
}

fn describe(report: &audit::Report) -> String {
    let wallets = report.wallets.iter().map(|statement| {
        let audit::Statement { wallet, credits, debits, balance, held, forfeited, claimed, paid } = statement;
        let lines = credits.iter().map(|line| ('+', line)).chain(debits.iter().map(|line| ('-', line)));
        let lines: String = lines.map(|(sign, (kind, amount))| format!(" {sign}{amount} {kind}")).collect();
        let reviewed = [("held", held), ("forfeited", forfeited)].into_iter().filter(|(_, amount)| amount.0 > 0);
        let reviewed: String = reviewed.map(|(state, amount)| format!(", {state} {amount}")).collect();
        format!("{wallet}{lines} = {balance}; claimed {claimed}, paid {paid}{reviewed}")
    });
    let totals = [
        (&*format!("Treasury at slot {}", report.slot), report.treasury),
        ("Balances", report.balances),
        ("Held for review", report.held),
        ("Unpaid vouchers", report.unpaid_vouchers),
        ("Uncredited deposits", report.uncredited_deposits),
        ("Surplus", report.surplus),
    ]
    .map(|(label, amount)| format!("{label:<28}{amount:>20} SELDA"));
    let verdict = report.ok.then(|| "The ledger and the chain agree.".to_string());
    wallets.chain(totals).chain(verdict).collect::<Vec<_>>().join("\n")
}

#[derive(Args)]
pub struct Faucet {
    #[arg(value_parser = parse_wallet)]
    wallet: Pubkey,
    /// In SELDA; 0 sends only SOL
    #[arg(allow_negative_numbers = true)]
    amount: Selda,
    #[command(flatten)]
    data: DataDir,
}

impl Faucet {
    pub async fn run(self, output: Output) -> Result<()> {
        let Self { wallet, amount, data } = self;
        let signature = selda_relay::pour(&data.running()?.chain(), &data.keys()?.faucet, &wallet, amount).await?;
        output.print(&json!({ "signature": signature.to_string() }), || {
            format!("Sent {wallet} SOL for fees and {amount} SELDA: {signature}")
        })
    }
}
