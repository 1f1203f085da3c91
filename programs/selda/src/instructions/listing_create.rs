//! Puts an NFT up for sale, in a token account that its listing owns.
use super::prelude::*;

#[derive(Accounts)]
pub struct ListingCreate<'info> {
    #[account(mut)]
    pub seller: Signer<'info>,
    #[account(address = CONFIG, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The mint that `nft` names.
    pub mint: UncheckedAccount<'info>,
    #[account(has_one = mint @ SeldaError::NotSeldaNft)]
    #[cfg_attr(feature = "idl-build", account(seeds = [NFT_SEED, mint.key().as_ref()], bump))]
    pub nft: Box<Account<'info, Nft>>,
    /// CHECK: Whichever account of the seller's holds the NFT.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [seller.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub held: UncheckedAccount<'info>,
    #[account(init, payer = seller, space = space::<Listing>(), seeds = [LISTING_SEED, mint.key().as_ref()], bump)]
    pub listing: Box<Account<'info, Listing>>,
    /// CHECK: Derived and created here.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(seeds = [ESCROW_SEED, mint.key().as_ref()], bump))]
    pub escrow: UncheckedAccount<'info>,
    pub token_program: Program<'info, Token>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ListingCreate>, price: u64, expires_at: i64, buyer: Option<Pubkey>) -> Result<()> {
    let a = &mut *ctx.accounts;
    let (listing, seller) = (a.listing.key(), a.seller.key());
    let Nft { mint, kind, rarity, .. } = **a.nft;
    check_terms(price, expires_at, Clock::get()?.unix_timestamp)?;
    require!(buyer != Some(Pubkey::default()), SeldaError::EmptyKey);
    tokens::require_holder(&a.held, &seller, &mint)?;
    let escrow_bump = bump_of(a.escrow.key, &[ESCROW_SEED, mint.as_ref()], &crate::ID);
    let escrow_bump = escrow_bump.ok_or(ErrorCode::ConstraintSeeds)?;

    a.listing.set_inner(Listing {
        version: VERSION,
        mint,
        seller,
        kind,
        rarity,
        price,
        expires_at,
        fee_bps: a.config.settings.fee_bps,
        buyer: buyer.unwrap_or_default(),
        bump: ctx.bumps.listing,
        escrow_bump,
        spare: [0; 2],
    });
    let seeds = &[ESCROW_SEED, mint.as_ref(), &[escrow_bump]];
    tokens::create_account(&a.escrow, seeds, &a.mint, &listing, &a.seller)?;
    tokens::hand_over(&a.held, &a.escrow, &a.seller)?;
    emit_cpi!(Listed { listing, mint, seller, kind, rarity, price, expires_at, buyer });
    Ok(())
}
