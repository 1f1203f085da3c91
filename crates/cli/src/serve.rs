//! `selda serve`: a relay on the operator's own Postgres and cluster, with no faucet and no development key.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use selda_client::Signer;
use selda_relay::{Config, VaultTerms, admin::access::Admins};
use serde_json::{Value, json};
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use crate::{
    Output, log,
    served::{ConfigFile, Served},
};

pub const SEAT_GRACE: Duration = Duration::from_secs(30);
pub const PARTY_GRACE: Duration = Duration::from_secs(15 * 60);
/// The most that macOS allows where it reports no hard limit.
const OPEN_MAX: u64 = 10_240;

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    file: ConfigFile,
    /// Check the settings, the key and the content, print what is in force, and connect to nothing
    #[arg(long)]
    check: bool,
}

/// Readies the process for many sockets, and returns the wait for a signal to stop.
pub fn prepare_process() -> Result<impl Future<Output = ()>> {
    let [mut interrupt, mut terminate, mut hangup] =
        [signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?, signal(SignalKind::hangup())?];
    allow_every_file()?;
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {}, _ = hangup.recv() => {} }
    })
}

/// The usual limit of 1,024 files would cap the players.
fn allow_every_file() -> nix::Result<()> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let raise = |to| setrlimit(Resource::RLIMIT_NOFILE, to, hard);
    raise(hard).or_else(|_| raise(soft.max(OPEN_MAX.min(hard))))
}

fn relay_config(served: &Served) -> Result<Config> {
    let signer = served.relay_key()?.into();
    let page = served.app_dir.join("index.html");
    ensure!(page.is_file(), "{} is missing; `./selda build app` makes it, or set `app_dir`", page.display());
    Ok(Config {
        database_url: served.database_url()?.into(),
        valkey_url: served.valkey_url.clone(),
        rpc_url: served.rpc_url.clone(),
        cluster: served.cluster.clone(),
        program_id: served.program_id,
        signer,
        origins: served.origins.clone(),
        trusted_proxies: served.trusted_proxies.clone(),
        admins: Admins::Listed(served.admins.clone()),
        content_dir: served.content_dir.clone(),
        app_dir: served.app_dir.clone(),
        faucet: None,
        seat_grace: SEAT_GRACE,
        party_grace: PARTY_GRACE,
        per_address: served.per_address,
        economy: served.economy,
        vault: VaultTerms::STANDARD,
    })
}

/// Under the names of the file, and without the URLs that are secret.
fn in_force(served: &Served, config: &Config) -> Value {
    let economy = &config.economy;
    json!({
        "listen": served.listen,
        "public_url": config.origins[0],
        "other_urls": config.origins[1..],
        "admins": served.admins.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "cluster": config.cluster,
        "program_id": config.program_id.to_string(),
        "relay": config.signer.pubkey().to_string(),
        "economy": {
            "wallet_per_day": economy.wallet_per_day,
            "world_per_hour": economy.world_per_hour,
            "paced_percent": economy.paced_percent,
            "minimum_claim": economy.minimum_claim,
            "claims_per_hour": economy.claims_per_hour,
            "sol_price": economy.sol_price,
            "delivery_sol_per_day": economy.delivery_per_day,
            "sol_sales_per_day": economy.sol_sales_per_day,
            "sol_per_wallet_per_day": economy.sol_per_wallet_per_day,
            "bazaar_fee_bps": economy.bazaar_fee,
            "voucher_seconds": economy.voucher_lifetime,
            "priority_fee": economy.priority_fee,
        },
        "review": economy.review,
        "per_address": config.per_address,
    })
}

impl Serve {
    pub async fn run(self, output: Output) -> Result<()> {
        let served = self.file.read()?;
        let config = relay_config(&served)?;
        if self.check {
            selda_relay::load_content(&config.content_dir)?;
            let in_force = in_force(&served, &config);
            return output.print(&in_force, || format!("{in_force:#}"));
        }
        // Postgres remarks on each migration table that it finds, and the pool on each request of a rush that waits.
        log::start(
            EnvFilter::new(format!("sqlx::postgres::notice=warn,sqlx::pool::acquire=error,{}", served.log_level)),
            served.log_as_json,
        );
        let stop = prepare_process()?;
        tokio::pin!(stop);

        let listener = selda_relay::listen(served.listen);
        let listener = listener.with_context(|| format!("cannot listen on {}; change `listen`", served.listen))?;
        let (address, key) = (listener.local_addr()?, config.signer.pubkey());
        let relay = tokio::select! {
            started = selda_relay::start(listener, config) => started?,
            () = &mut stop => return Ok(()),
        };
        let url = &served.origins[0];
        tracing::info!(%address, url, cluster = served.cluster, program = %served.program_id, relay = %key, "serving");
        output.print(&json!({ "url": url, "listen": address }), || format!("Serving {url} on {address}"))?;
        stop.await;
        tracing::info!("stopping");
        relay.stop().await;
        tracing::info!("stopped");
        Ok(())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn open_files_are_raised_to_the_hard_limit() -> nix::Result<()> {
        let (_, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
        setrlimit(Resource::RLIMIT_NOFILE, hard / 2, hard)?;
        allow_every_file()?;
        assert_eq!(getrlimit(Resource::RLIMIT_NOFILE)?, (hard, hard));
        Ok(())
    }
}
