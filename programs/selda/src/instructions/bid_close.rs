//! Takes a bid off the Exchange and refunds it, paused or not.
use super::prelude::*;

#[derive(Accounts)]
pub struct BidClose<'info> {
    /// The bidder, or anyone once the bid has expired.
    #[account(mut)]
    pub closer: Signer<'info>,
    /// CHECK: The wallet that `bid` names.
    #[account(mut)]
    pub bidder: UncheckedAccount<'info>,
    #[account(address = CONFIG, has_one = selda_mint)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, has_one = bidder, close = bidder)]
    pub bid: Box<Account<'info, Bid>>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: The bidder's SELDA account; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [bidder.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub purse: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = BID_VAULT)]
    pub bid_vault: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<BidClose>) -> Result<()> {
    let a = &ctx.accounts;
    let (bidder, refund) = (a.bid.bidder, a.bid.funds()?);
    let expired = a.bid.has_expired(Clock::get()?.unix_timestamp);
    require!(expired || a.closer.key() == bidder, SeldaError::NotOrderOwner);

    let advanced = Opener { payer: &a.closer, system_program: &a.system_program, token_program: &a.token_program }
        .open(&a.purse, &a.bidder, &a.selda_mint, ctx.remaining_accounts)?;
    tokens::release(&a.bid_vault, &a.purse, refund, BID_VAULT_SIGNER)?;
    tokens::repay_rent(&a.bid.to_account_info(), &a.closer, advanced)?;
    emit_cpi!(BidClosed { bid: a.bid.key(), bidder, refund, expired });
    Ok(())
}
