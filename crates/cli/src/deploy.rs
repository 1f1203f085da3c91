//! `selda deploy`: each step is decided from what is on the cluster, so a run that was cut short is finished by the next.

use std::{
    cell::Cell,
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use selda_client::{
    Chain, Config, Keypair, Pubkey, Signer, loader,
    setup::{self, Plan, PlotPlan},
};
use selda_protocol::Sol;
use selda_world::Content;

use crate::{
    Output,
    dev::locations,
    keyfile,
    market::input,
    powers::{self, Authority},
};

/// The rent of Config, the mints, their metadata and the three token accounts, with room to spare.
const SETUP: Sol = Sol(100_000_000);
const PLOT_BYTES: usize = 181;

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
        let (admin, relay) = (self.authority.key()?, served.relay_key()?.pubkey());
        ensure!(admin.pubkey() != relay, "the admin's key must not be the relay's, which lives on a server");
        let plots = plots(&selda_relay::load_content(&served.content_dir)?);
        let plan = Plan { relay, settings: served.settings, token: served.token, base_uri: served.base_uri, plots };
        setup::preflight(&chain, &plan).await?;

        if loader::deployed(&chain).await?.is_none() {
            self.upload(&chain, &admin, &plan).await?;
        } else {
            eprintln!("The program is on the cluster, and stays as it is.");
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
        let (address, payer) = (chain.addresses().program, admin.pubkey());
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
        let file = self.program.clone().map_or_else(|| build(&address), Ok)?;
        let code = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
        ensure!(
            code.starts_with(b"\x7fELF") && code.windows(32).any(|bytes| bytes == address.as_ref()),
            "{} was not built for this address; `./selda build program {address}` makes one that is",
            file.display()
        );

        let land = chain.rent(PLOT_BYTES).await? * plan.plots.len() as u64;
        let needed = Sol(loader::cost(chain, &payer, &code).await?.saturating_add(SETUP.0 + land));
        let held = Sol(chain.lamports(&payer).await?);
        ensure!(held >= needed, "deploying takes up to {needed} SOL, and {payer} holds {held}");
        let shown = Cell::new(None);
        let progress = |bytes: usize| {
            let tenths = bytes * 10 / code.len();
            if shown.replace(Some(tenths)) != Some(tenths) {
                eprintln!("Uploading the program: {}%", tenths * 10);
            }
        };
        let deployed = loader::deploy(chain, admin, &program, &code, progress).await;
        deployed.context("the upload stopped; the same command takes it up again")
    }
}

fn build(address: &Pubkey) -> Result<PathBuf> {
    let mut toolchain = Command::new(locations::toolchain());
    toolchain.arg("program").arg(locations::root()).arg(address.to_string()).stderr(Stdio::inherit());
    let built =
        toolchain.output().context("building the program takes a checkout's ./selda; or pass --program FILE")?;
    ensure!(built.status.success(), "the program was not built");
    Ok(String::from_utf8(built.stdout)?.trim_end_matches('\n').into())
}
