//! What the present holder of a deed can do to its home. A listed deed is in escrow, so its home cannot change.
use super::prelude::*;
use crate::text;

/// The accounts of a change that costs SELDA.
#[derive(Accounts)]
pub struct HomeWork<'info> {
    pub holder: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, has_one = deed @ SeldaError::NotHolder)]
    pub plot: Box<Account<'info, Plot>>,
    /// CHECK: The mint that `plot` names.
    pub deed: UncheckedAccount<'info>,
    /// CHECK: Whichever account of the holder's holds the deed.
    #[cfg_attr(feature = "idl-build", account(
        seeds = [holder.key().as_ref(), TOKEN.as_ref(), deed.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub held: UncheckedAccount<'info>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Any SELDA account of the holder's.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [holder.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub purse: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

/// The accounts of a free change.
#[derive(Accounts)]
pub struct HomeEdit<'info> {
    pub holder: Signer<'info>,
    #[account(address = CONFIG, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, has_one = deed @ SeldaError::NotHolder)]
    pub plot: Box<Account<'info, Plot>>,
    /// CHECK: The mint that `plot` names.
    pub deed: UncheckedAccount<'info>,
    /// CHECK: Whichever account of the holder's holds the deed.
    #[cfg_attr(feature = "idl-build", account(
        seeds = [holder.key().as_ref(), TOKEN.as_ref(), deed.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub held: UncheckedAccount<'info>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn build(ctx: Context<HomeWork>, name: String, colors: Colors, max_cost: u64) -> Result<()> {
    let home = &mut ctx.accounts.plot.home;
    require!(!home.is_built(), SeldaError::HomeExists);
    text::check_name(&name)?;
    (home.name, home.colors) = (name, colors);
    raise(ctx, 1, max_cost)
}

pub(crate) fn upgrade(ctx: Context<HomeWork>, tier: u8, max_cost: u64) -> Result<()> {
    require!(ctx.accounts.plot.home.is_built(), SeldaError::NoHome);
    raise(ctx, tier, max_cost)
}

pub(crate) fn rename(ctx: Context<HomeEdit>, name: String) -> Result<()> {
    text::check_name(&name)?;
    edit(ctx, |home| home.name = name)
}

pub(crate) fn recolor(ctx: Context<HomeEdit>, colors: Colors) -> Result<()> {
    edit(ctx, |home| home.colors = colors)
}

fn raise(ctx: Context<HomeWork>, tier: u8, max_cost: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    tokens::require_holder(&a.held, a.holder.key, a.deed.key)?;
    let cost = a.plot.home.cost_to(tier, &a.config.settings.home_costs).ok_or(SeldaError::InvalidTier)?;
    require!(cost <= max_cost, SeldaError::PriceAboveMaximum);
    tokens::charge(&a.purse, &a.treasury, &a.holder, a.selda_mint.key, cost)?;
    add_to(&mut a.config.totals.revenue, cost)?;
    a.plot.home.tier = tier;
    let event = changed(&a.plot, &a.holder, cost);
    emit_cpi!(event);
    Ok(())
}

fn edit(ctx: Context<HomeEdit>, change: impl FnOnce(&mut Home)) -> Result<()> {
    let a = &mut *ctx.accounts;
    tokens::require_holder(&a.held, a.holder.key, a.deed.key)?;
    require!(a.plot.home.is_built(), SeldaError::NoHome);
    change(&mut a.plot.home);
    let event = changed(&a.plot, &a.holder, 0);
    emit_cpi!(event);
    Ok(())
}

fn changed(plot: &Account<Plot>, holder: &Signer, cost: u64) -> HomeChanged {
    HomeChanged { plot: plot.key(), number: plot.number, holder: holder.key(), cost, home: plot.home.clone() }
}
