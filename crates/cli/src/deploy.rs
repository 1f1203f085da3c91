//! `selda deploy`: each step is decided from what is on the cluster, so a run that was cut short is finished by the next.

mod code;

use std::{cell::Cell, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use selda_client::{
    Chain, Config, Keypair, Pubkey, Signer, loader,
    setup::{self, Plan, PlotPlan},
};
use selda_protocol::Sol;
use selda_world::Content;

use crate::{
    Output, keyfile,
    market::input,
    powers::{self, Authority},
};

/// The rent of Config, the mints, their metadata and the three token accounts, with room to spare.
const SETUP: Sol = Sol(100_000_000);
const PLOT_BYTES: usize = 181;
const STOPPED: &str = "the upload stopped; the same command takes it up again";

#[derive(Args)]
pub struct Deploy {
    #[command(flatten)]
    authority: Authority,
    /// The keypair of `program_id`; needed until the program is on the cluster
    #[arg(long, value_name = "FILE")]
    program_keypair: Option<PathBuf>,
    /// Upload this build of the program, instead of building one
    #[arg(long, value_name = "FILE.so")]
    program: Option<PathBuf>,
    /// Replace the program on the cluster with this version's, and do nothing else
    #[arg(long, conflicts_with_all = ["program_keypair", "hand_over"])]
    upgrade: bool,
    /// Only pay for the upload, and print the upgrade's transaction in base64, for a multisig to propose
    #[arg(long, requires = "upgrade")]
    unsigned: bool,
    /// At the end, do as `selda program hand-over` does
    #[arg(long, value_name = "ADDRESS", value_parser = input::address)]
    hand_over: Option<Pubkey>,
}

pub fn plots(content: &Content) -> Vec<PlotPlan> {
    let plots = content.areas.iter().flat_map(|area| area.map.plots.iter().map(move |plot| (area, plot)));
    plots
        .map(|(area, plot)| PlotPlan { number: plot.number, area: area.info.key.clone(), price: plot.price.0 })
        .collect()
}

impl Deploy {
    pub async fn run(self, output: Output) -> Result<()> {
        let (served, chain) = self.authority.open()?;
        if self.upgrade {
            return self.upgrade(&chain, output).await;
        }
        let (admin, relay) = (self.authority.key()?, served.relay_key()?.pubkey());
        ensure!(admin.pubkey() != relay, "the admin's key must not be the relay's, which lives on a server");
        let plots = plots(&selda_relay::load_content(&served.content_dir)?);
        let plan = Plan { relay, settings: served.settings, token: served.token, base_uri: served.base_uri, plots };
        setup::preflight(&chain, &plan).await?;

        if loader::deployed(&chain).await?.is_none() {
            self.upload(&chain, &admin, &plan).await?;
        } else {
            eprintln!("The program is on the cluster, and stays as it is; --upgrade replaces it.");
        }
        loader::await_callable(&chain).await?;
        // An old copy of the settings must not bring a retired key back.
        if let Some(Config { relay: present, .. }) = chain.read(&chain.addresses().config).await? {
            ensure!(
                present == relay,
                "the program accepts the relay key {present}, and `relay_keypair` is {relay}; `selda program rotate` changes it"
            );
        }
        eprintln!("Setting up SELDA, the collection and {} plots…", plan.plots.len());
        setup::run(&chain, &admin, &plan).await?;
        if let Some(successor) = self.hand_over
            && let Some((_, step)) = powers::hand_over(&chain, &successor).await?
        {
            chain.send(&[step], &admin).await?;
        }
        powers::show(&chain, output).await
    }

    async fn upload(&self, chain: &Chain, admin: &Keypair, plan: &Plan) -> Result<()> {
        let address = chain.addresses().program;
        let file = self.program_keypair.as_ref();
        let program = keyfile::read(file.context("the program is not on this cluster yet; pass --program-keypair")?)?;
        ensure!(
            program.pubkey() == address,
            "--program-keypair is {}, and `program_id` is {address}",
            program.pubkey()
        );
        ensure!(
            chain.account(&address).await?.is_none(),
            "{address} already holds SOL or a closed program, so it cannot become one; make another keypair"
        );
        let code = code::of(&address, self.program.as_deref())?;
        let land = chain.rent(PLOT_BYTES).await? * plan.plots.len() as u64;
        afford(chain, &admin.pubkey(), &code, SETUP.0 + land).await?;
        loader::deploy(chain, admin, &program, &code, progress(&code)).await.context(STOPPED)
    }

    async fn upgrade(&self, chain: &Chain, output: Output) -> Result<()> {
        let deployed =
            loader::deployed(chain).await?.context("the program is not on this cluster yet; deploy it first")?;
        let authority = deployed.upgrade_authority.context("the program is final: it has no upgrade authority")?;
        let payer = self.authority.key()?;
        if !self.unsigned {
            powers::must_be(&payer, &authority)?;
        }
        let code = code::of(&chain.addresses().program, self.program.as_deref())?;
        if loader::runs(chain, &code).await? {
            eprintln!("The cluster already runs this build.");
            return powers::show(chain, output).await;
        }
        afford(chain, &payer.pubkey(), &code, 0).await?;
        let upgrade =
            loader::stage_upgrade(chain, &payer, &authority, &code, progress(&code)).await.context(STOPPED)?;
        if self.unsigned {
            return powers::print_unsigned(chain, &authority, &[upgrade], output).await;
        }
        eprintln!("Sent {}", chain.send(&[upgrade], &payer).await.context(STOPPED)?);
        loader::await_callable(chain).await?;
        powers::show(chain, output).await
    }
}

async fn afford(chain: &Chain, payer: &Pubkey, code: &[u8], more_lamports: u64) -> Result<()> {
    let needed = Sol(loader::cost(chain, payer, code).await?.saturating_add(more_lamports));
    let held = Sol(chain.lamports(payer).await?);
    ensure!(held >= needed, "deploying takes up to {needed} SOL, and {payer} holds {held}");
    Ok(())
}

fn progress(code: &[u8]) -> impl Fn(usize) {
    let shown = Cell::new(None);
    move |bytes| {
        let tenths = bytes * 10 / code.len();
        if shown.replace(Some(tenths)) != Some(tenths) {
            eprintln!("Uploading the program: {}%", tenths * 10);
        }
    }
}
