//! Pays out a cumulative voucher.
use super::prelude::*;
use crate::voucher::{require_signed, Scope};

#[derive(Accounts)]
pub struct Claim<'info> {
    /// Anyone. Pays the rent of the record and the token account if they are missing.
    #[account(mut)]
    pub payer: Signer<'info>,
    /// CHECK: The voucher names it.
    pub wallet: UncheckedAccount<'info>,
    #[account(mut, address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Derived, and created if missing, by the handler: `init_if_needed` would cost a claim a fifth more.
    #[cfg(not(feature = "idl-build"))]
    #[account(mut)]
    pub record: UncheckedAccount<'info>,
    #[cfg(feature = "idl-build")]
    #[account(mut, seeds = [CLAIM_SEED, wallet.key().as_ref()], bump)]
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

    let record = &a.record.to_account_info();
    let bump = bump_of(record.key, &[CLAIM_SEED, wallet.as_ref()], &crate::ID).ok_or(ErrorCode::ConstraintSeeds)?;
    let is_first = tokens::is_missing(record);
    let paid = if is_first { 0 } else { ClaimRecord::try_deserialize(&mut &record.try_borrow_data()?[..])?.paid };
    // Succeeding here means that whoever sends a voucher first cannot fail the transaction of whoever sends it second.
    if total <= paid {
        return Ok(());
    }
    let payable = (total - paid).min(tokens::read(&a.treasury)?.amount);
    require!(payable > 0, SeldaError::TreasuryShort);
    let amount = a.config.draw_payout(payable, now);
    require!(amount > 0, SeldaError::PayoutAllowanceSpent);

    if is_first {
        let seeds = &[CLAIM_SEED, wallet.as_ref(), &[bump]];
        tokens::allocate(record, seeds, space::<ClaimRecord>(), &crate::ID, &a.payer)?;
    }
    let paid_total = paid + amount;
    ClaimRecord { version: VERSION, wallet, paid: paid_total, spare: [0; 8] }
        .try_serialize(&mut &mut record.try_borrow_mut_data()?[..])?;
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
