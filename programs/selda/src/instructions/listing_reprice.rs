//! Changes a listing's price. Its fee stays the one that it was listed at.
use super::prelude::*;

#[derive(Accounts)]
pub struct ListingReprice<'info> {
    pub seller: Signer<'info>,
    #[account(address = CONFIG, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The mint that `listing` is derived from.
    pub mint: UncheckedAccount<'info>,
    #[account(
        mut, seeds = [LISTING_SEED, mint.key().as_ref()], bump = listing.bump,
        has_one = seller @ SeldaError::NotOrderOwner
    )]
    pub listing: Box<Account<'info, Listing>>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ListingReprice>, price: u64) -> Result<()> {
    let listing = &mut ctx.accounts.listing;
    require!(price > 0, SeldaError::ZeroAmount);
    require!(!listing.has_expired(Clock::get()?.unix_timestamp), SeldaError::OrderExpired);
    listing.price = price;
    let Listing { mint, seller, kind, rarity, expires_at, .. } = ***listing;
    let event = ListingRepriced { listing: listing.key(), mint, seller, kind, rarity, price, expires_at };
    emit_cpi!(event);
    Ok(())
}
