//! `selda program`: the admin's powers on chain, signed with a keypair or printed for a multisig.

use anyhow::{Context, Result, ensure};
use chrono::DateTime;
use clap::{Args, Subcommand};
use selda_client::{
    Chain, Deployment, Instruction, Keypair, Pubkey, Signature, Signer as _, Snapshot, loader, unsigned_base64,
};
use selda_protocol::{Selda, Sol};
use serde_json::{Value, json};

use crate::{
    Output, keyfile,
    market::{input, settings::Signer},
    served::{ConfigFile, Served},
};

/// A served world's cluster, and the key that may change it.
#[derive(Args)]
pub struct Authority {
    #[command(flatten)]
    file: ConfigFile,
    /// The admin's keypair file, or - to read it from standard input
    #[arg(short, long, global = true, value_name = "FILE")]
    keypair: Option<String>,
    /// In micro-lamports a compute unit
    #[arg(long, global = true, value_name = "PRICE", default_value_t = 0)]
    priority_fee: u64,
}

/// The same, where a multisig may sign instead.
#[derive(Args)]
pub struct Signing {
    #[command(flatten)]
    pub authority: Authority,
    /// Send nothing, and print the transaction in base64, for a multisig to propose
    #[arg(long, global = true, conflicts_with = "keypair")]
    unsigned: bool,
}

impl Authority {
    pub fn open(&self) -> Result<(Served, Chain)> {
        let served = self.file.read()?;
        let chain = served.chain().with_priority_fee(self.priority_fee);
        Ok((served, chain))
    }

    pub fn key(&self) -> Result<Keypair> {
        let key = Signer::at(self.keypair.as_deref().context("pass the admin's key as --keypair FILE")?).read()?;
        keyfile::for_production(key).context("--keypair is refused")
    }
}

impl Signing {
    /// Sends what `signer` must sign, or prints it and returns none.
    pub async fn submit(
        &self,
        chain: &Chain,
        signer: &Pubkey,
        instructions: &[Instruction],
        output: Output,
    ) -> Result<Option<Signature>> {
        if self.unsigned {
            return print_unsigned(chain, signer, instructions, output).await.map(|()| None);
        }
        let key = self.authority.key()?;
        must_be(&key, signer)?;
        Ok(Some(chain.send(instructions, &key).await?))
    }
}

pub fn must_be(key: &Keypair, signer: &Pubkey) -> Result<()> {
    let given = key.pubkey();
    ensure!(given == *signer, "{signer} must sign this, and --keypair is {given}; for a multisig, pass --unsigned");
    Ok(())
}

pub async fn print_unsigned(
    chain: &Chain,
    signer: &Pubkey,
    instructions: &[Instruction],
    output: Output,
) -> Result<()> {
    let transaction = unsigned_base64(instructions, signer, &chain.blockhash().await?.0)?;
    output.print(&json!({ "signer": signer.to_string(), "transaction": transaction }), || transaction.clone())
}

#[derive(Args)]
pub struct Program {
    #[command(subcommand)]
    power: Power,
    #[command(flatten)]
    signing: Signing,
}

#[derive(Subcommand)]
enum Power {
    /// Show who holds each role, the treasury and what has been announced
    Status,
    /// Stop claims, deposits, mints and trades; players can still take back what is theirs
    Pause,
    /// End a pause
    Resume,
    /// Make the key in `relay_keypair` the one that signs vouchers
    Rotate,
    /// Apply the settings of `[program]`; what loosens a safeguard is announced, and applied by a run after the delay
    Settings,
    /// Take SELDA out of the treasury, after the public delay
    #[command(subcommand)]
    Withdraw(Withdraw),
    /// Move the Exchange's fees to the treasury
    Sweep,
    /// Offer the admin's role. Once it is accepted, the same command moves the upgrade authority
    HandOver {
        /// Such as a multisig's vault
        #[arg(value_parser = input::address)]
        successor: Pubkey,
    },
    /// Take back an offer of the admin's role
    Keep,
    /// Take the admin's role, as the successor
    Accept,
}

#[derive(Subcommand)]
enum Withdraw {
    /// Announce a withdrawal
    Request {
        /// In SELDA
        #[arg(allow_negative_numbers = true)]
        amount: Selda,
        /// The wallet that is to get it
        #[arg(long, value_name = "WALLET", value_parser = input::address)]
        to: Pubkey,
    },
    /// Drop the announced withdrawal
    Cancel,
    /// Pay the announced withdrawal
    Execute,
}

impl Program {
    pub async fn run(self, output: Output) -> Result<()> {
        let (served, chain) = self.signing.authority.open()?;
        let Snapshot { config, treasury, .. } = chain.snapshot().await?;
        let (selda, admin) = (Deployment::new(*chain.addresses(), &config), config.admin);
        let (signer, instructions) = match self.power {
            Power::Status => return show(&chain, output).await,
            Power::Pause => (admin, vec![selda.pause_set(&admin, true)]),
            Power::Resume => (admin, vec![selda.pause_set(&admin, false)]),
            Power::Rotate => (admin, vec![selda.relay_rotate(&admin, &served.relay_key()?.pubkey())]),
            Power::Settings => (admin, vec![selda.settings_update(&admin, served.settings)]),
            Power::Withdraw(Withdraw::Request { amount, to }) => {
                ensure!(amount.0 <= treasury, "the treasury holds only {} SELDA", Selda(treasury));
                ensure!(chain.tokens(&to).await?.is_none(), "{to} is a token account; give the wallet that owns it");
                let request = selda.withdrawal_request(&admin, &selda.purse(&to), amount.0);
                (admin, vec![selda.purse_open(&admin, &to), request])
            }
            Power::Withdraw(Withdraw::Cancel) => (admin, vec![selda.withdrawal_cancel(&admin)]),
            Power::Withdraw(Withdraw::Execute) => {
                ensure!(config.withdrawal.amount > 0, "no withdrawal is announced");
                (admin, vec![selda.withdrawal_execute(&admin, &config.withdrawal.destination)])
            }
            Power::Sweep => (admin, vec![selda.fees_sweep()]),
            Power::HandOver { successor } => match hand_over(&chain, &successor).await? {
                Some((signer, step)) => (signer, vec![step]),
                None => return show(&chain, output).await,
            },
            Power::Keep => (admin, vec![selda.admin_propose(&admin, None)]),
            Power::Accept => {
                ensure!(config.successor != Pubkey::default(), "the admin's role has been offered to nobody");
                (config.successor, vec![selda.admin_accept(&config.successor)])
            }
        };
        let Some(signature) = self.signing.submit(&chain, &signer, &instructions, output).await? else { return Ok(()) };
        eprintln!("Sent {signature}");
        show(&chain, output).await
    }
}

/// The next step of a hand-over, and its signer. Moving the upgrade authority cannot be undone, so it waits until the
/// successor has shown, by accepting the admin's role, that it can sign.
pub async fn hand_over(chain: &Chain, successor: &Pubkey) -> Result<Option<(Pubkey, Instruction)>> {
    let (at, config) = (chain.addresses(), chain.config().await?);
    if config.admin != *successor {
        eprintln!("When {successor} has signed `selda program accept`, hand over again to move the upgrade authority.");
        let offer = Deployment::new(*at, &config).admin_propose(&config.admin, Some(*successor));
        return Ok((config.successor != *successor).then_some((config.admin, offer)));
    }
    let present = loader::deployed(chain).await?.and_then(|program| program.upgrade_authority);
    let present = present.filter(|present| present != successor);
    Ok(present.map(|present| (present, loader::set_upgrade_authority(&at.program, &present, successor))))
}

pub async fn show(chain: &Chain, output: Output) -> Result<()> {
    let (at, Snapshot { config, treasury, fees, now, .. }) = (chain.addresses(), chain.snapshot().await?);
    let address = |key: Pubkey| json!((key != Pubkey::default()).then(|| key.to_string()));
    let time = |seconds| DateTime::from_timestamp(seconds, 0).filter(|_| seconds > 0);
    let upgrader = loader::deployed(chain).await?.and_then(|program| program.upgrade_authority);
    let withdrawal = Some(config.withdrawal).filter(|withdrawal| withdrawal.amount > 0);
    let lines = [
        ("programId", "Program", address(at.program)),
        ("upgradeAuthority", "Upgrade authority", address(upgrader.unwrap_or_default())),
        ("admin", "Admin", address(config.admin)),
        ("successor", "Offered to", address(config.successor)),
        ("relay", "Relay key", address(config.relay)),
        ("relaySol", "Its SOL", json!(Sol(chain.lamports(&config.relay).await?))),
        ("paused", "Paused", json!(config.paused)),
        ("seldaMint", "SELDA's mint", address(config.selda_mint)),
        ("collection", "Collection", address(at.collection)),
        ("treasuryAccount", "Treasury", address(at.treasury)),
        ("treasury", "Its SELDA", json!(Selda(treasury))),
        ("fees", "Fees to sweep", json!(Selda(fees))),
        ("payoutAvailable", "Payout allowance left", json!(Selda(config.payout_available(now)))),
        ("withdrawal", "Announced withdrawal", json!(withdrawal.map(|it| Selda(it.amount)))),
        ("withdrawalTo", "To the token account", json!(withdrawal.map(|it| it.destination.to_string()))),
        ("withdrawalReadyAt", "Payable from", json!(withdrawal.and_then(|it| time(it.ready_at)))),
        ("settingsReadyAt", "New settings apply from", json!(time(config.proposed_ready_at))),
    ];
    let status: Value = lines.iter().map(|(key, _, value)| (*key, value.clone())).collect();
    output.print(&status, || {
        let shown = lines.iter().filter(|(.., value)| !value.is_null());
        let line = |(_, label, value): &(_, &str, Value)| format!("{label:<25}{}", value.to_string().trim_matches('"'));
        shown.map(line).collect::<Vec<_>>().join("\n")
    })
}
