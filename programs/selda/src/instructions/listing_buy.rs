//! Buys a listed NFT.
use super::prelude::*;

#[derive(Accounts)]
pub struct ListingBuy<'info> {
    #[account(mut)]
    pub buyer: Signer<'info>,
    /// CHECK: The wallet that `listing` names.
    #[account(mut)]
    pub seller: UncheckedAccount<'info>,
    #[account(address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The mint that `listing` is derived from.
    pub mint: UncheckedAccount<'info>,
    #[account(mut, seeds = [LISTING_SEED, mint.key().as_ref()], bump = listing.bump, has_one = seller, close = seller)]
    pub listing: Box<Account<'info, Listing>>,
    /// CHECK: The listing's token account.
    #[account(mut, seeds = [ESCROW_SEED, mint.key().as_ref()], bump = listing.escrow_bump)]
    pub escrow: UncheckedAccount<'info>,
    /// CHECK: The buyer's account for the NFT; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [buyer.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub received: UncheckedAccount<'info>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Any SELDA account of the buyer's.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [buyer.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub purse: UncheckedAccount<'info>,
    /// CHECK: The seller's SELDA account; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [seller.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub proceeds: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = FEES)]
    pub fees: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ListingBuy>, max_price: u64) -> Result<()> {
    let a = &ctx.accounts;
    let Listing { mint, seller, kind, rarity, price, fee_bps, bump, .. } = **a.listing;
    let (buyer, fee) = (a.buyer.key(), fee(price, fee_bps));
    require!(!a.listing.has_expired(Clock::get()?.unix_timestamp), SeldaError::OrderExpired);
    require!(a.listing.reserved_for().is_none_or(|wallet| wallet == buyer), SeldaError::PrivateListing);
    require!(price <= max_price, SeldaError::PriceAboveMaximum);
    tokens::require_funds(&a.purse, &buyer, a.selda_mint.key, price)?;

    let opener = Opener { payer: &a.buyer, system_program: &a.system_program, token_program: &a.token_program };
    let listing = &a.listing.to_account_info();
    let signers: tokens::Signers = &[&[LISTING_SEED, mint.as_ref(), &[bump]]];
    opener.open(&a.received, &a.buyer, &a.mint, &[])?;
    tokens::transfer(&a.escrow, &a.received, listing, 1, signers)?;
    // The escrow's rent is the seller's, and exactly funds a SELDA account for a seller who has none.
    let rent_to = if tokens::is_missing(&a.proceeds) { &a.proceeds } else { &a.seller };
    tokens::close(&a.escrow, rent_to, listing, signers)?;
    opener.open(&a.proceeds, &a.seller, &a.selda_mint, ctx.remaining_accounts)?;
    tokens::transfer(&a.purse, &a.proceeds, &a.buyer, price - fee, &[])?;
    tokens::transfer(&a.purse, &a.fees, &a.buyer, fee, &[])?;
    emit_cpi!(Sold { order: listing.key(), into_bid: false, mint, kind, rarity, price, fee, seller, buyer });
    Ok(())
}
