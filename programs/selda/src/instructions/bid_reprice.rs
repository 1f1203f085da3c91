//! Changes a bid's price, keeping it exactly funded.
use super::prelude::*;

#[derive(Accounts)]
pub struct BidReprice<'info> {
    #[account(mut)]
    pub bidder: Signer<'info>,
    #[account(address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, has_one = bidder @ SeldaError::NotOrderOwner)]
    pub bid: Box<Account<'info, Bid>>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Any SELDA account of the bidder's.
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

pub(crate) fn handle(ctx: Context<BidReprice>, price: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    require!(price > 0, SeldaError::ZeroAmount);
    require!(!a.bid.has_expired(Clock::get()?.unix_timestamp), SeldaError::OrderExpired);
    let before = a.bid.funds()?;
    a.bid.price = price;
    let after = a.bid.funds()?;
    if after >= before {
        tokens::charge(&a.purse, &a.bid_vault, &a.bidder, a.selda_mint.key, after - before)?;
    } else {
        Opener { payer: &a.bidder, system_program: &a.system_program, token_program: &a.token_program }.open(
            &a.purse,
            &a.bidder,
            &a.selda_mint,
            &[],
        )?;
        tokens::release(&a.bid_vault, &a.purse, before - after, BID_VAULT_SIGNER)?;
    }
    let Bid { bidder, kind, rarity, expires_at, quantity, .. } = **a.bid;
    let (bid, mint) = (a.bid.key(), a.bid.wanted_mint());
    emit_cpi!(BidRepriced { bid, mint, bidder, kind, rarity, price, expires_at, quantity });
    Ok(())
}
