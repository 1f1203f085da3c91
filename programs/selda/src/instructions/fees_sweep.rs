//! Moves gathered fees to the treasury, apart from trading so that no trade has to lock it.
use super::prelude::*;

#[derive(Accounts)]
pub struct FeesSweep<'info> {
    #[account(mut, address = CONFIG)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = FEES)]
    pub fees: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<FeesSweep>) -> Result<()> {
    let a = &mut *ctx.accounts;
    let amount = tokens::read(&a.fees)?.amount;
    if amount > 0 {
        add_to(&mut a.config.totals.revenue, amount)?;
        tokens::release(&a.fees, &a.treasury, amount, FEES_SIGNER)?;
        emit_cpi!(FeesSwept { amount });
    }
    Ok(())
}
