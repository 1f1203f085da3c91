//! Takes an NFT off the Exchange. It does not read Config, so no pause can block it.
use super::prelude::*;

#[derive(Accounts)]
pub struct ListingClose<'info> {
    /// The seller, or anyone once the listing has expired.
    #[account(mut)]
    pub closer: Signer<'info>,
    /// CHECK: The wallet that `listing` names.
    #[account(mut)]
    pub seller: UncheckedAccount<'info>,
    /// CHECK: The mint that `listing` is derived from.
    pub mint: UncheckedAccount<'info>,
    #[account(mut, seeds = [LISTING_SEED, mint.key().as_ref()], bump = listing.bump, has_one = seller, close = seller)]
    pub listing: Box<Account<'info, Listing>>,
    /// CHECK: The listing's token account.
    #[account(mut, seeds = [ESCROW_SEED, mint.key().as_ref()], bump = listing.escrow_bump)]
    pub escrow: UncheckedAccount<'info>,
    /// CHECK: The seller's account for the NFT; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [seller.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub received: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ListingClose>) -> Result<()> {
    let a = &ctx.accounts;
    let Listing { mint, seller, bump, .. } = **a.listing;
    let expired = a.listing.has_expired(Clock::get()?.unix_timestamp);
    require!(expired || a.closer.key() == seller, SeldaError::NotOrderOwner);

    let advanced = Opener { payer: &a.closer, system_program: &a.system_program, token_program: &a.token_program }
        .open(&a.received, &a.seller, &a.mint, ctx.remaining_accounts)?;
    let listing = &a.listing.to_account_info();
    let signers: tokens::Signers = &[&[LISTING_SEED, mint.as_ref(), &[bump]]];
    tokens::transfer(&a.escrow, &a.received, listing, 1, signers)?;
    tokens::close(&a.escrow, listing, listing, signers)?;
    tokens::repay_rent(listing, &a.closer, advanced)?;
    emit_cpi!(Delisted { listing: listing.key(), mint, seller, expired });
    Ok(())
}
