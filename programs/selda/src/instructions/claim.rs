//! Pays out a cumulative voucher.
use super::prelude::*;
use crate::voucher::{require_signed, Scope};

// `dup` spares Anchor's hash set of mutable accounts. The two cannot be one account: their addresses and types differ.
#[derive(Accounts)]
pub struct Claim<'info> {
    /// Anyone. Pays the rent of the record and the token account if they are missing.
    #[account(mut)]
    pub payer: Signer<'info>,
    /// CHECK: The voucher names it.
    pub wallet: UncheckedAccount<'info>,
    #[account(mut, dup, address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(
        init_if_needed, dup, payer = payer, space = space::<ClaimRecord>(),
        seeds = [CLAIM_SEED, wallet.key().as_ref()], bump
    )]
    pub record: Account<'info, ClaimRecord>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    /// CHECK: The wallet's SELDA account; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [wallet.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub purse: UncheckedAccount<'info>,
    /// CHECK: The instructions sysvar.
    #[account(address = INSTRUCTIONS)]
    pub instructions: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<Claim>, total: u64, expires_at: i64) -> Result<()> {
    let a = &mut *ctx.accounts;
    let (wallet, now) = (a.wallet.key(), Clock::get()?.unix_timestamp);
    let scope = Scope { program: &crate::ID, deployment: &a.config.deployment, wallet: &wallet, expires_at };
    require_signed(&a.instructions, &a.config.relay, &scope.claim_digest(total))?;
    require!(now < expires_at, SeldaError::VoucherExpired);
    require!(total > 0, SeldaError::ZeroAmount);

    // Succeeding here means that whoever sends a voucher first cannot fail the transaction of whoever sends it second.
    if total <= a.record.paid {
        return Ok(());
    }
    let payable = (total - a.record.paid).min(tokens::read(&a.treasury)?.amount);
    require!(payable > 0, SeldaError::TreasuryShort);
    let amount = a.config.draw_payout(payable, now);
    require!(amount > 0, SeldaError::PayoutAllowanceSpent);

    let paid_total = a.record.paid + amount;
    (a.record.version, a.record.wallet, a.record.paid) = (VERSION, wallet, paid_total);
    add_to(&mut a.config.totals.paid, amount)?;
    Opener { payer: &a.payer, system_program: &a.system_program, token_program: &a.token_program }.open(
        &a.purse,
        &a.wallet,
        &a.selda_mint,
        ctx.remaining_accounts,
    )?;
    tokens::release(&a.treasury, &a.purse, amount, TREASURY_SIGNER)?;
    emit_cpi!(Claimed { wallet, amount, paid_total });
    Ok(())
}
