//! The admin's way to take SELDA out of the treasury: announced first, paid after a public delay.
use super::prelude::*;
use super::Administer;

#[derive(Accounts)]
pub struct WithdrawalRequest<'info> {
    pub admin: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Any SELDA account but the treasury.
    pub destination: UncheckedAccount<'info>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

#[derive(Accounts)]
pub struct WithdrawalExecute<'info> {
    pub admin: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    /// CHECK: The account that was announced.
    #[account(mut)]
    pub destination: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn request(ctx: Context<WithdrawalRequest>, amount: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    let destination = a.destination.key();
    require!(amount > 0, SeldaError::ZeroAmount);
    require!(a.config.withdrawal.amount == 0, SeldaError::WithdrawalPending);
    let holds_selda = tokens::read(&a.destination)?.mint == a.config.selda_mint;
    require!(holds_selda && destination != TREASURY, SeldaError::WrongTokenAccount);
    let ready_at = a.config.after_delay(Clock::get()?.unix_timestamp);
    a.config.withdrawal = Withdrawal { destination, amount, ready_at };
    emit_cpi!(WithdrawalRequested { destination, amount, ready_at });
    Ok(())
}

pub(crate) fn cancel(ctx: Context<Administer>) -> Result<()> {
    let Withdrawal { amount, .. } = take(&mut ctx.accounts.config)?;
    emit_cpi!(WithdrawalCancelled { amount });
    Ok(())
}

pub(crate) fn execute(ctx: Context<WithdrawalExecute>) -> Result<()> {
    let a = &mut *ctx.accounts;
    let Withdrawal { destination, amount, ready_at } = take(&mut a.config)?;
    require!(a.destination.key() == destination, SeldaError::WrongTokenAccount);
    require!(Clock::get()?.unix_timestamp >= ready_at, SeldaError::DelayNotOver);
    require!(tokens::read(&a.treasury)?.amount >= amount, SeldaError::TreasuryShort);
    add_to(&mut a.config.totals.withdrawn, amount)?;
    tokens::release(&a.treasury, &a.destination, amount, TREASURY_SIGNER)?;
    emit_cpi!(Withdrawn { destination, amount });
    Ok(())
}

fn take(config: &mut Config) -> Result<Withdrawal> {
    require!(config.withdrawal.amount > 0, SeldaError::NoWithdrawal);
    Ok(std::mem::take(&mut config.withdrawal))
}
