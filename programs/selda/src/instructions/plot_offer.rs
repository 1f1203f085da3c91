//! The admin's say over land: which plots there are, and what the treasury asks for them.
use super::prelude::*;
use crate::text;

#[derive(Accounts)]
#[instruction(number: u32)]
pub struct PlotCreate<'info> {
    #[account(mut)]
    pub admin: Signer<'info>,
    #[account(address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    #[account(init, payer = admin, space = space::<Plot>(), seeds = [PLOT_SEED, &number.to_le_bytes()], bump)]
    pub plot: Box<Account<'info, Plot>>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

#[derive(Accounts)]
pub struct PlotUpdate<'info> {
    pub admin: Signer<'info>,
    #[account(address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut)]
    pub plot: Box<Account<'info, Plot>>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn create(ctx: Context<PlotCreate>, number: u32, area: [u8; 24], price: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    (a.plot.version, a.plot.number, a.plot.rent_payer) = (VERSION, number, a.admin.key());
    let event = offer(&mut a.plot, area, price)?;
    emit_cpi!(event);
    Ok(())
}

pub(crate) fn update(ctx: Context<PlotUpdate>, area: [u8; 24], price: u64) -> Result<()> {
    let event = offer(&mut ctx.accounts.plot, area, price)?;
    emit_cpi!(event);
    Ok(())
}

fn offer(plot: &mut Account<Plot>, area: [u8; 24], price: u64) -> Result<PlotOffered> {
    text::check_key(&area)?;
    require!(price > 0, SeldaError::ZeroAmount);
    require!(plot.deed().is_none() || plot.area == area, SeldaError::PlotAreaFixed);
    (plot.area, plot.price) = (area, price);
    Ok(PlotOffered { plot: plot.key(), number: plot.number, area, price })
}
