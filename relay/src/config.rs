//! What a relay is started with.

use std::{path::PathBuf, sync::Arc, time::Duration};

use selda_client::{Keypair, Pubkey};
use selda_protocol::{Selda, Sol};

use crate::{Network, review::Thresholds};

pub struct Config {
    pub database_url: String,
    /// Shared by all the nodes of a world. A relay that is alone needs none.
    pub valkey_url: Option<String>,
    /// Never shown or logged, as a provider's URL holds its key; a localnet's is the exception.
    pub rpc_url: String,
    /// The chain id of sign-in messages: `localnet`, `devnet` or `mainnet`.
    pub cluster: String,
    pub program_id: Pubkey,
    /// Signs vouchers, and pays for what the relay sends.
    pub signer: Arc<Keypair>,
    /// Where players reach the game, such as `https://selda.example`. Sign-ins and sockets from elsewhere are refused.
    pub origins: Vec<String>,
    /// Whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<Network>,
    pub per_address: crate::AddressLimits,
    /// Who may sign in at `/admin`.
    pub admins: crate::admin::access::Admins,
    pub content_dir: PathBuf,
    pub app_dir: PathBuf,
    /// Set only on a localnet. It also lifts the limits on loopback addresses, and publishes `rpc_url`.
    pub faucet: Option<Arc<Keypair>>,
    /// How long a dropped player keeps their seat.
    pub seat_grace: Duration,
    /// How long an absent member keeps their place in a party.
    pub party_grace: Duration,
    pub economy: Economy,
    pub vault: crate::VaultTerms,
}

#[derive(Clone, Copy, Debug)]
pub struct Economy {
    pub wallet_per_day: Selda,
    pub world_per_hour: Selda,
    /// The share of that which is let out evenly over the hour, rather than at its start.
    pub paced_percent: u8,
    pub minimum_claim: Selda,
    pub claims_per_hour: u32,
    /// Ledger SELDA for one SOL, whether bought or advanced as rent.
    pub sol_price: Selda,
    /// What the relay spends in a day on delivering claims; past it, players send their own.
    pub delivery_per_day: Sol,
    pub sol_sales_per_day: Sol,
    pub sol_per_wallet_per_day: Sol,
    /// The Bazaar's share of each sale, in hundredths of a percent.
    pub bazaar_fee: u16,
    /// How long a voucher is good for, in seconds.
    pub voucher_lifetime: u32,
    /// In micro-lamports a compute unit, on each transaction that the relay sends or builds.
    pub priority_fee: u32,
    pub review: Thresholds,
}

impl Economy {
    pub const LOCALNET: Self = Self {
        wallet_per_day: Selda::whole(500),
        world_per_hour: Selda::whole(50_000),
        paced_percent: 0,
        minimum_claim: Selda::whole(1),
        claims_per_hour: 10,
        sol_price: Selda::ZERO,
        delivery_per_day: Sol::whole(100),
        sol_sales_per_day: Sol::whole(500),
        sol_per_wallet_per_day: Sol::whole(1),
        bazaar_fee: 250,
        voucher_lifetime: 120,
        priority_fee: 0,
        review: Thresholds::for_daily(Selda::whole(500)),
    };

    /// What `selda serve` uses for each setting that its file leaves out.
    pub const PRODUCTION: Self = Self {
        wallet_per_day: Selda::whole(250),
        world_per_hour: Selda::whole(20_000),
        paced_percent: 75,
        minimum_claim: Selda::whole(100),
        claims_per_hour: 2,
        sol_price: Selda::whole(10_000),
        delivery_per_day: Sol::whole(1),
        sol_sales_per_day: Sol::whole(2),
        sol_per_wallet_per_day: Sol(50_000_000),
        bazaar_fee: 250,
        voucher_lifetime: 120,
        priority_fee: 20_000,
        review: Thresholds::for_daily(Selda::whole(250)),
    };

    /// What these lamports cost in ledger SELDA, rounded up.
    pub fn cost_of(&self, Sol(lamports): Sol) -> Selda {
        let cost = (u128::from(lamports) * u128::from(self.sol_price.0)).div_ceil(Sol::whole(1).0.into());
        Selda(cost.try_into().unwrap_or(u64::MAX))
    }
}

/// An origin's host, with its port.
pub(crate) fn host(origin: &str) -> &str {
    origin.split_once("://").map_or(origin, |(_, host)| host)
}

impl Config {
    /// Which of `origins` a request came by. A page must name one; a bot, which sends no origin, gets the closest.
    pub(crate) fn site(&self, origin: Option<&str>, host_header: Option<&str>) -> Option<usize> {
        match origin {
            Some(origin) => self.origins.iter().position(|ours| ours.eq_ignore_ascii_case(origin)),
            None => Some(self.origins.iter().position(|ours| Some(host(ours)) == host_header).unwrap_or(0)),
        }
    }
}
