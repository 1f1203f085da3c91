//! Sets a deployment up: its Config, SELDA, and the program's three token accounts.
use super::prelude::*;
use crate::metaplex::{description, NewMint};
use crate::text;
use anchor_lang::solana_program::program_pack::Pack;
use anchor_spl::token::spl_token::{instruction::AuthorityType, state::Mint};
use anchor_spl::token::{set_authority, SetAuthority};

#[derive(AnchorSerialize, AnchorDeserialize, Clone, Debug, PartialEq, Eq)]
pub struct Genesis {
    pub relay: Pubkey,
    /// Sixteen random bytes.
    pub deployment: [u8; 16],
    pub settings: Settings,
    pub base_uri: String,
    /// None adopts `selda_mint` as it is, with an empty treasury.
    pub new_token: Option<NewToken>,
}

#[derive(AnchorSerialize, AnchorDeserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewToken {
    pub supply: u64,
    /// The part of the supply that goes to `operator` and not to the treasury.
    pub allocation: u64,
}

#[derive(Accounts)]
pub struct Initialize<'info> {
    #[account(mut)]
    pub admin: Signer<'info>,
    #[account(
        seeds = [crate::ID.as_ref()], bump, seeds::program = bpf_loader_upgradeable::ID,
        constraint = program_data.upgrade_authority_address == Some(admin.key()) @ SeldaError::NotUpgradeAuthority
    )]
    pub program_data: Account<'info, ProgramData>,
    #[account(init, payer = admin, space = space::<Config>(), seeds = [CONFIG_SEED], bump)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Created at the seed "selda", or checked to be a classic mint.
    #[account(mut)]
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), selda_mint.key().as_ref()],
        bump, seeds::program = METAPLEX
    )]
    pub metadata: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = FEES)]
    pub fees: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = BID_VAULT)]
    pub bid_vault: UncheckedAccount<'info>,
    /// CHECK: Any wallet. Needed only for an allocation.
    pub operator: Option<UncheckedAccount<'info>>,
    /// CHECK: The operator's associated token account, which is created.
    #[account(mut)]
    pub operator_purse: Option<UncheckedAccount<'info>>,
    pub metadata_program: Program<'info, Metadata>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<Initialize>, genesis: Genesis) -> Result<()> {
    let Genesis { relay, deployment, settings, base_uri, new_token } = genesis;
    require!(relay != Pubkey::default() && deployment != [0; 16], SeldaError::EmptyKey);
    settings.check()?;
    text::check_base_uri(&base_uri)?;
    // A linker may drop what nothing refers to.
    #[cfg(not(feature = "no-entrypoint"))]
    std::hint::black_box(crate::SECURITY_TXT);

    let a = &mut *ctx.accounts;
    match new_token {
        Some(_) => {
            let (address, bump) = Pubkey::find_program_address(&[SELDA_MINT_SEED], &crate::ID);
            require_keys_eq!(a.selda_mint.key(), address, ErrorCode::ConstraintSeeds);
            tokens::create_mint(&a.selda_mint, &[SELDA_MINT_SEED, &[bump]], DECIMALS, &a.admin)?;
        }
        None => check_adopted(&a.selda_mint)?,
    }
    for (vault, seeds) in [(&a.treasury, TREASURY_SIGNER), (&a.fees, FEES_SIGNER), (&a.bid_vault, BID_VAULT_SIGNER)] {
        tokens::create_account(vault, seeds, &a.selda_mint, vault.key, &a.admin)?;
    }
    if let Some(token) = new_token {
        a.config.totals.funded = issue_supply(a, token, &base_uri)?;
    }

    let (admin, selda_mint) = (a.admin.key(), a.selda_mint.key());
    let config = &mut a.config;
    config.version = VERSION;
    config.admin = admin;
    config.rent_payer = admin;
    config.relay = relay;
    config.selda_mint = selda_mint;
    config.deployment = deployment;
    config.settings = settings;
    config.base_uri = base_uri;
    emit_cpi!(Initialized { admin, relay, selda_mint, deployment });
    Ok(())
}

fn check_adopted(mint: &AccountInfo) -> Result<()> {
    require!(*mint.owner != anchor_spl::token_2022::ID, SeldaError::Token2022Mint);
    let has_our_decimals = Mint::unpack(&mint.try_borrow_data()?).is_ok_and(|mint| mint.decimals == DECIMALS);
    require!(*mint.owner == TOKEN && has_our_decimals, SeldaError::UnsuitableMint);
    Ok(())
}

/// Mints all the SELDA that there will ever be, and returns the treasury's part.
fn issue_supply(a: &Initialize, NewToken { supply, allocation }: NewToken, base_uri: &str) -> Result<u64> {
    require!(supply > 0 && allocation <= supply, SeldaError::InvalidSupply);
    let (mint, config) = (a.selda_mint.as_ref(), &a.config.to_account_info());
    let opener = Opener { payer: &a.admin, system_program: &a.system_program, token_program: &a.token_program };
    tokens::mint_to(mint, &a.treasury, config, supply - allocation)?;
    if allocation > 0 {
        let (operator, purse) = a.operator.as_ref().zip(a.operator_purse.as_ref()).ok_or(SeldaError::MissingAccount)?;
        opener.open(purse, operator, mint, &[])?;
        tokens::mint_to(mint, purse, config, allocation)?;
    }
    NewMint { mint, metadata: &a.metadata, config, opener }
        .describe(description("Selda".into(), text::selda_uri(base_uri)), None)?;
    let accounts = SetAuthority { current_authority: config.clone(), account_or_mint: mint.clone() };
    set_authority(CpiContext::new_with_signer(TOKEN, accounts, &[CONFIG_SIGNER]), AuthorityType::MintTokens, None)?;
    Ok(supply - allocation)
}
