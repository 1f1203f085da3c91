//! Brings a cluster where the program is deployed to a wanted state.
//!
//! Each step is decided from what is on chain, so a run that was cut short is finished by the next. With nothing to do,
//! it makes one request for each hundred plots.
use crate::{
    Account, Chain, Config, Deployment, Error, Genesis, Instruction, Keypair, NewToken, Plot, Pubkey, Result, SELDA,
    SeldaError, Settings, Signer, encode_key, metadata_address,
};
use crate::{DECIMALS, METAPLEX, TOKEN};
use anchor_lang::solana_program::program_pack::Pack;
use anchor_spl::token::spl_token::state::Mint;
use futures_util::{StreamExt, TryStreamExt, stream};
use mpl_token_metadata::accounts::Metadata;
use selda_program::text;
use std::collections::HashSet;

/// The supply that SELDA is meant to have.
pub const SUPPLY: u64 = 1_000_000_000 * SELDA;
const PLOTS_PER_TRANSACTION: usize = 9;
const REFRESHES_PER_TRANSACTION: usize = 7;
const CONCURRENT_TRANSACTIONS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Rotated to, if the cluster has another.
    pub relay: Pubkey,
    /// Applied, or announced if they loosen a safeguard. A run after the delay then applies them.
    pub settings: Settings,
    /// Matters only on the first run.
    pub token: Token,
    /// If it has moved, all metadata follows.
    pub base_uri: String,
    /// Created or repriced. Plots that are not named stay as they are.
    pub plots: Vec<PlotPlan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// The allocation is a wallet, and the part of the supply that it gets.
    Create {
        supply: u64,
        allocation: Option<(Pubkey, u64)>,
    },
    Adopt {
        mint: Pubkey,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlotPlan {
    pub number: u32,
    pub area: String,
    pub price: u64,
}

/// What is on chain.
struct Found {
    config: Option<Config>,
    collection_uri: Option<String>,
    plots: Vec<Option<Plot>>,
    now: i64,
}

/// `admin` must be the program's upgrade authority on the first run, and Config's admin whenever anything changes.
pub async fn run(chain: &Chain, admin: &Keypair, plan: &Plan) -> Result<Deployment> {
    let base_uri = plan.base_uri.trim().trim_end_matches('/');
    check(plan, base_uri)?;
    let mut found = survey(chain, plan).await?;
    if found.config.is_none() {
        let sent = chain.send(&[initialize(chain, &admin.pubkey(), plan, base_uri)], admin).await;
        found = survey(chain, plan).await?;
        if found.config.is_none() {
            sent?;
        }
    }
    // What an interrupted run had sent can land during this one and fail a step that it has just done.
    match converge(chain, admin, plan, base_uri, found).await {
        Err(Error::Refused(_)) => converge(chain, admin, plan, base_uri, survey(chain, plan).await?).await,
        outcome => outcome,
    }
}

/// Refuses what [`run`] would, without needing the program. Call before paying for its upload.
pub async fn preflight(chain: &Chain, plan: &Plan) -> Result<()> {
    check(plan, plan.base_uri.trim().trim_end_matches('/'))?;
    if chain.account(&METAPLEX).await?.is_none() {
        return Err(Error::Invalid("This cluster does not have Metaplex's Token Metadata program".into()));
    }
    let refusal = match plan.token {
        Token::Create { supply, allocation } => {
            (supply == 0 || allocation.is_some_and(|(_, part)| part > supply)).then_some(SeldaError::InvalidSupply)
        }
        Token::Adopt { mint } => {
            let account = chain.account(&mint).await?;
            let account = account.ok_or_else(|| Error::Invalid(format!("There is no mint {mint} on this cluster")))?;
            let fits = account.owner == TOKEN && Mint::unpack(&account.data).is_ok_and(|it| it.decimals == DECIMALS);
            let is_2022 = account.owner == anchor_spl::token_2022::ID;
            (!fits).then_some(if is_2022 { SeldaError::Token2022Mint } else { SeldaError::UnsuitableMint })
        }
    };
    refusal.map_or(Ok(()), |refusal| Err(Error::Invalid(refusal.to_string())))
}

fn check(plan: &Plan, base_uri: &str) -> Result<()> {
    text::check_base_uri(base_uri).map_err(|_| Error::Invalid(SeldaError::InvalidBaseUri.to_string()))?;
    plan.settings.check().map_err(|_| Error::Invalid(SeldaError::InvalidSettings.to_string()))?;
    let mut numbers = HashSet::new();
    for PlotPlan { number, area, price } in &plan.plots {
        encode_key(area)?;
        if !numbers.insert(number) || *price == 0 {
            return Err(Error::Invalid(format!("Plot {number} is named twice, or has no price")));
        }
    }
    Ok(())
}

async fn survey(chain: &Chain, plan: &Plan) -> Result<Found> {
    let at = chain.addresses();
    let mut addresses = vec![at.config, metadata_address(&at.collection), solana_program::sysvar::clock::ID];
    addresses.extend(plan.plots.iter().map(|plot| at.plot(plot.number)));
    let accounts = chain.accounts(&addresses).await?;
    Ok(Found {
        config: chain.decoded(&accounts[0])?,
        collection_uri: metadata(&accounts[1]).map(|metadata| metadata.uri),
        now: crate::chain::time(&accounts[2])?,
        plots: accounts[3..].iter().map(|account| chain.decoded(account)).collect::<Result<_>>()?,
    })
}

fn initialize(chain: &Chain, admin: &Pubkey, plan: &Plan, base_uri: &str) -> Instruction {
    let (new_token, operator, adopted) = match plan.token {
        Token::Create { supply, allocation } => {
            let (operator, allocation) = allocation.unzip();
            (Some(NewToken { supply, allocation: allocation.unwrap_or(0) }), operator, None)
        }
        Token::Adopt { mint } => (None, None, Some(mint)),
    };
    let random = Keypair::new().pubkey().to_bytes();
    let deployment = std::array::from_fn(|index| random[index]);
    let genesis =
        Genesis { relay: plan.relay, deployment, settings: plan.settings, base_uri: base_uri.into(), new_token };
    Deployment::planned(*chain.addresses(), &genesis, adopted).initialize(admin, genesis, operator)
}

async fn converge(chain: &Chain, admin: &Keypair, plan: &Plan, base_uri: &str, found: Found) -> Result<Deployment> {
    let config = found.config.ok_or(Error::NotInitialized)?;
    let (selda, key) = (Deployment::new(*chain.addresses(), &config), admin.pubkey());
    if matches!(plan.token, Token::Adopt { mint } if mint != config.selda_mint) {
        return Err(Error::Invalid(format!("This deployment already uses {} as SELDA", config.selda_mint)));
    }

    let mut changes = Vec::new();
    if config.relay != plan.relay {
        changes.push(selda.relay_rotate(&key, &plan.relay));
    }
    let is_waiting = config.proposed_settings == plan.settings && found.now < config.proposed_ready_at;
    if config.settings != plan.settings && !is_waiting {
        changes.push(selda.settings_update(&key, plan.settings));
    }
    if config.base_uri != base_uri {
        changes.push(selda.base_uri_set(&key, base_uri));
    }
    if found.collection_uri.is_none() {
        changes.push(selda.collection_create(&key));
    }
    let mut offers = Vec::new();
    for (wanted, plot) in plan.plots.iter().zip(&found.plots) {
        offers.extend(offer(&selda, &key, wanted, plot.as_ref())?);
    }
    let mut batches = batched(&offers, PLOTS_PER_TRANSACTION);
    batches.extend(batched(&changes, changes.len().max(1)));
    send_all(chain, admin, batches).await?;

    let lags = found.collection_uri.is_some_and(|uri| uri != text::collection_uri(base_uri));
    if lags || config.base_uri != base_uri {
        refresh_metadata(chain, admin, &selda, base_uri).await?;
    }
    Ok(selda)
}

fn offer(selda: &Deployment, admin: &Pubkey, wanted: &PlotPlan, plot: Option<&Plot>) -> Result<Option<Instruction>> {
    let (number, area, price) = (wanted.number, encode_key(&wanted.area)?, wanted.price);
    let Some(plot) = plot else { return Ok(Some(selda.plot_create(admin, number, area, price))) };
    if plot.deed().is_some() && plot.area != area {
        return Err(Error::Invalid(format!("Plot {number} was sold in {}, and cannot move", plot.area())));
    }
    Ok(((plot.area, plot.price) != (area, price)).then(|| selda.plot_update(admin, number, area, price)))
}

/// The collection goes last, so that its URI tells a later run whether this one finished.
async fn refresh_metadata(chain: &Chain, admin: &Keypair, selda: &Deployment, base_uri: &str) -> Result<()> {
    let mut wanted = vec![(selda.selda_mint, text::selda_uri(base_uri))];
    wanted.extend(chain.nfts(&[]).await?.into_iter().map(|(_, nft)| (nft.mint, nft.uri(base_uri))));
    let addresses: Vec<Pubkey> = wanted.iter().map(|(mint, _)| metadata_address(mint)).collect();
    let is_stale = |found: Metadata, uri: &str| found.update_authority == selda.addresses.config && found.uri != uri;
    let refreshes: Vec<Instruction> = (wanted.iter().zip(chain.accounts(&addresses).await?))
        .filter(|((_, uri), account)| metadata(account).is_some_and(|found| is_stale(found, uri)))
        .map(|((mint, _), _)| selda.metadata_refresh(mint))
        .collect();
    send_all(chain, admin, batched(&refreshes, REFRESHES_PER_TRANSACTION)).await?;
    chain.send(&[selda.metadata_refresh(&selda.addresses.collection)], admin).await.map(drop)
}

/// None for an NFT that Metaplex has burned.
fn metadata(account: &Option<Account>) -> Option<Metadata> {
    let mut metadata = Metadata::safe_deserialize(&account.as_ref()?.data).ok()?;
    metadata.uri.truncate(metadata.uri.trim_end_matches('\0').len());
    Some(metadata)
}

fn batched(instructions: &[Instruction], size: usize) -> Vec<Vec<Instruction>> {
    instructions.chunks(size).map(<[_]>::to_vec).collect()
}

async fn send_all(chain: &Chain, admin: &Keypair, batches: Vec<Vec<Instruction>>) -> Result<()> {
    let send = |batch: Vec<Instruction>| async move { chain.send(&batch, admin).await.map(drop) };
    stream::iter(batches).map(Ok).try_for_each_concurrent(CONCURRENT_TRANSACTIONS, send).await
}
