//! Takes SELDA back into the treasury, numbering each deposit so that the ledger credits it once.
use super::prelude::*;

#[derive(Accounts)]
pub struct Deposit<'info> {
    pub wallet: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Any SELDA account of the wallet's.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [wallet.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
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

pub(crate) fn handle(ctx: Context<Deposit>, amount: u64) -> Result<()> {
    require!(amount > 0, SeldaError::ZeroAmount);
    let a = &mut *ctx.accounts;
    tokens::charge(&a.purse, &a.treasury, &a.wallet, a.selda_mint.key, amount)?;
    add_to(&mut a.config.totals.deposited, amount)?;
    add_to(&mut a.config.totals.deposit_count, 1)?;
    let event = Deposited { sequence: a.config.totals.deposit_count, wallet: a.wallet.key(), amount };
    emit_cpi!(event);
    Ok(())
}
