//! A served world's settings. `selda.example.toml` describes each; a new one is a line there and a line here.

mod fields;

use std::{
    env,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use selda_client::{
    Chain, Keypair, MAX_ADMIN_DELAY, MAX_FEE_BPS, Pubkey, Settings,
    setup::{SUPPLY, Token},
};
use selda_protocol::Selda;
use selda_relay::{AddressLimits, Economy, Network, review::Thresholds};
use sqlx::{PgPool, postgres::PgConnectOptions};
use tracing::subscriber::NoSubscriber;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use self::fields::{Fields, variable};
use crate::{
    dev::{locations, reach::origin},
    keyfile, log,
    market::{
        input,
        settings::{cluster_url, expand},
    },
};

#[derive(Args, Clone)]
pub struct ConfigFile {
    /// The settings of a served world; SELDA_* variables override them
    #[arg(long, global = true, value_name = "FILE", env = "SELDA_CONFIG")]
    pub config: Option<PathBuf>,
}

/// It has no `Debug`, as it holds secrets.
pub struct Served {
    pub listen: SocketAddr,
    /// The public URL first.
    pub origins: Vec<String>,
    pub trusted_proxies: Vec<Network>,
    pub admins: Vec<Pubkey>,
    database_url: Option<String>,
    pub valkey_url: Option<String>,
    pub rpc_url: String,
    pub cluster: String,
    pub program_id: Pubkey,
    pub relay_keypair: PathBuf,
    pub content_dir: PathBuf,
    pub app_dir: PathBuf,
    pub log_level: String,
    pub log_as_json: bool,
    pub per_address: AddressLimits,
    pub economy: Economy,
    /// What `selda deploy` puts on chain.
    pub settings: Settings,
    pub token: Token,
    pub base_uri: String,
}

impl ConfigFile {
    /// Whether there is a file, or an environment that stands for one.
    pub fn is_given(&self) -> bool {
        self.config.is_some() || env::var_os(variable("program_id")).is_some()
    }

    pub fn read(&self) -> Result<Served> {
        ensure!(self.is_given(), "pass --config FILE; selda.example.toml is one to start from");
        let mut fields = Fields::read(self.config.as_deref())?;
        let folder = self.config.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let served = Served::of(&mut fields, folder);
        fields.finish()?;
        log::conceal(&served.rpc_url, served.database_url.iter().chain(&served.valkey_url));
        Ok(served)
    }
}

impl Served {
    fn of(fields: &mut Fields, folder: &Path) -> Self {
        let path = |text: &str| {
            let is_list = text.split(',').all(|number| number.parse::<u8>().is_ok()) && text.contains(',');
            ensure!(!is_list && !keyfile::is_secret(text), "give the path of a file, never a secret key itself");
            Ok(folder.join(expand(Path::new(text), &env::home_dir().unwrap_or_default())))
        };
        let public_url = fields.required("public_url", origin);
        Self {
            listen: fields.optional("listen", listen).unwrap_or((Ipv4Addr::LOCALHOST, 7777).into()),
            base_uri: fields.optional("program.base_uri", base_uri).unwrap_or_else(|| format!("{public_url}/nft")),
            origins: [vec![public_url], fields.list("other_urls", origin)].concat(),
            trusted_proxies: fields.list("trusted_proxies", str::parse),
            admins: fields.list("admins", selda_relay::parse_wallet),
            database_url: fields.optional("database_url", database_url),
            valkey_url: fields.optional("valkey_url", |url| selda_relay::valkey(url).map(|_| url.into())),
            rpc_url: fields.required("rpc_url", cluster_url),
            cluster: fields.required("cluster", cluster),
            program_id: fields.required("program_id", input::address),
            relay_keypair: fields.required("relay_keypair", path),
            content_dir: fields.optional("content_dir", path).unwrap_or_else(locations::content),
            app_dir: fields.optional("app_dir", path).unwrap_or_else(|| locations::root().join("app/dist")),
            log_level: fields.optional("log.level", log_level).unwrap_or_else(|| "info".into()),
            log_as_json: fields.optional("log.format", log_as_json).unwrap_or(true),
            per_address: per_address(fields),
            economy: economy(fields),
            settings: settings(fields),
            token: token(fields),
        }
    }

    pub fn chain(&self) -> Chain {
        Chain::new(&self.rpc_url, self.program_id)
    }

    /// Whoever only deploys, or uses the admin's powers, need not have it.
    pub fn database_url(&self) -> Result<&str> {
        let missing = || format!("`database_url` is missing; set it, or {}", variable("database_url"));
        self.database_url.as_deref().with_context(missing)
    }

    pub async fn db(&self) -> Result<PgPool> {
        selda_relay::db::open(self.database_url()?).await
    }

    pub fn relay_key(&self) -> Result<Keypair> {
        keyfile::read(&self.relay_keypair).and_then(keyfile::for_production).context("`relay_keypair` is refused")
    }
}

fn per_address(fields: &mut Fields) -> AddressLimits {
    let it = AddressLimits::STANDARD;
    AddressLimits {
        sockets: fields.count("per_address.sockets", 1..=1_000_000, it.sockets),
        guests_per_hour: fields.count("per_address.guests_per_hour", 1..=1_000_000, it.guests_per_hour),
    }
}

fn economy(fields: &mut Fields) -> Economy {
    let mut it = Economy::PRODUCTION;
    it.wallet_per_day = fields.amount("economy.wallet_per_day", it.wallet_per_day);
    it.world_per_hour = fields.amount("economy.world_per_hour", it.world_per_hour);
    it.paced_percent = fields.count("economy.paced_percent", 0..=90, it.paced_percent);
    it.minimum_claim = fields.amount("economy.minimum_claim", it.minimum_claim);
    it.claims_per_hour = fields.count("economy.claims_per_hour", 1..=3600, it.claims_per_hour);
    it.sol_price = fields.amount("economy.sol_price", it.sol_price);
    it.delivery_per_day = fields.amount("economy.delivery_sol_per_day", it.delivery_per_day);
    it.sol_sales_per_day = fields.amount("economy.sol_sales_per_day", it.sol_sales_per_day);
    it.sol_per_wallet_per_day = fields.amount("economy.sol_per_wallet_per_day", it.sol_per_wallet_per_day);
    it.bazaar_fee = fields.count("economy.bazaar_fee_bps", 0..=MAX_FEE_BPS, it.bazaar_fee);
    it.voucher_lifetime = fields.count("economy.voucher_seconds", 30..=3600, it.voucher_lifetime);
    it.priority_fee = fields.count("economy.priority_fee", 0..=10_000_000, it.priority_fee);
    it.review = review(fields, Thresholds::for_daily(it.wallet_per_day.max(it.minimum_claim)));
    fields.require(it.sol_price > Selda::ZERO, "`economy.sol_price` of 0 would give the relay's SOL away");
    let budgets = [it.wallet_per_day.0, it.world_per_hour.0, it.delivery_per_day.0, it.sol_sales_per_day.0];
    let keys = ["wallet_per_day", "world_per_hour", "delivery_sol_per_day", "sol_sales_per_day"];
    for (key, budget) in keys.into_iter().zip(budgets) {
        fields.require(i64::try_from(budget).is_ok(), &format!("`economy.{key}` is too large"));
    }
    it
}

fn review(fields: &mut Fields, it: Thresholds) -> Thresholds {
    Thresholds {
        unchecked: fields.amount("review.unchecked", it.unchecked),
        haul_per_hour: fields.amount("review.haul_per_hour", it.haul_per_hour),
        young_hours: fields.count("review.young_hours", 0..=8760, it.young_hours),
        young_limit: fields.amount("review.young_limit", it.young_limit),
        feeders: fields.count("review.feeders", 1..=1000, it.feeders),
        fed_limit: fields.amount("review.fed_limit", it.fed_limit),
    }
}

fn settings(fields: &mut Fields) -> Settings {
    let it = Settings::production();
    let mut selda = |key, default| fields.amount(key, Selda(default)).0;
    let [build, second, third] = it.home_costs;
    Settings {
        payout_limit: selda("program.payout_limit", it.payout_limit),
        home_costs: [
            selda("program.home_cost", build),
            selda("program.home_tier_2_cost", second),
            selda("program.home_tier_3_cost", third),
        ],
        mint_limit: fields.count("program.mint_limit", 0..=u32::MAX, it.mint_limit),
        refill_seconds: fields.count("program.refill_seconds", 1..=u32::MAX, it.refill_seconds),
        admin_delay_seconds: fields.count("program.admin_delay_seconds", 0..=MAX_ADMIN_DELAY, it.admin_delay_seconds),
        fresh_item_seconds: fields.count("program.fresh_item_seconds", 0..=u32::MAX, it.fresh_item_seconds),
        fee_bps: fields.count("program.exchange_fee_bps", 0..=MAX_FEE_BPS, it.fee_bps),
    }
}

fn token(fields: &mut Fields) -> Token {
    let (mint, wallet) =
        (fields.optional("token.mint", input::address), fields.optional("token.allocation_wallet", input::address));
    let Selda(part) = fields.amount("token.allocation", Selda::ZERO);
    fields.require(wallet.is_some() == (part > 0), "`token.allocation` and `token.allocation_wallet` go together");
    fields.require(part <= SUPPLY, "`token.allocation` is more than the supply");
    fields.require(mint.is_none() || part == 0, "an adopted `token.mint` has no `token.allocation`");
    let allocation = wallet.map(|wallet| (wallet, part));
    mint.map_or(Token::Create { supply: SUPPLY, allocation }, |mint| Token::Adopt { mint })
}

fn listen(text: &str) -> Result<SocketAddr> {
    let numeric = text.to_lowercase().replace("localhost", "127.0.0.1");
    numeric.parse().map_err(|_| anyhow!("give an IP address and a port, such as 127.0.0.1:7777"))
}

fn base_uri(text: &str) -> Result<String> {
    ensure!(reqwest::Url::parse(text).is_ok(), "give a URL");
    Ok(text.trim_end_matches('/').into())
}

fn database_url(text: &str) -> Result<String> {
    let is_postgres = ["postgres://", "postgresql://"].iter().any(|scheme| text.starts_with(scheme));
    // sqlx logs a parameter that it does not know, with its value, and the log has not been told of this URL yet.
    let parsed = tracing::subscriber::with_default(NoSubscriber::new(), || text.parse::<PgConnectOptions>());
    ensure!(
        is_postgres && parsed.is_ok(),
        "give postgres://USER:PASSWORD@HOST:PORT/NAME, with any of / ? # in the password percent-encoded"
    );
    Ok(text.into())
}

fn cluster(text: &str) -> Result<String> {
    match &*text.to_lowercase() {
        "mainnet-beta" => Ok("mainnet".into()),
        name @ ("mainnet" | "devnet" | "testnet" | "localnet") => Ok(name.into()),
        _ => bail!("give mainnet, devnet, testnet or localnet"),
    }
}

/// A lone word that is no level would be taken for a module's name, and silence the rest.
fn log_level(text: &str) -> Result<String> {
    let text = text.to_lowercase().replace(' ', "");
    let has_levels = text.split(',').all(|part| part.contains('=') || part.parse::<LevelFilter>().is_ok());
    ensure!(has_levels && EnvFilter::try_new(&text).is_ok(), "give error, warn, info, debug or trace");
    Ok(text)
}

fn log_as_json(text: &str) -> Result<bool> {
    match &*text.to_lowercase() {
        "json" => Ok(true),
        "text" => Ok(false),
        _ => bail!("give json or text"),
    }
}
