//! Sells an NFT into a bid. A listed one is sold by closing its listing earlier in the same transaction.
use super::prelude::*;

#[derive(Accounts)]
pub struct BidAccept<'info> {
    #[account(mut)]
    pub seller: Signer<'info>,
    /// CHECK: The wallet that `bid` names.
    #[account(mut)]
    pub bidder: UncheckedAccount<'info>,
    #[account(address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, has_one = bidder)]
    pub bid: Box<Account<'info, Bid>>,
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
    /// CHECK: The bidder's account for the NFT; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [bidder.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub received: UncheckedAccount<'info>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: The seller's SELDA account; see `Opener::open`.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [seller.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub proceeds: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = BID_VAULT)]
    pub bid_vault: UncheckedAccount<'info>,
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

pub(crate) fn handle(ctx: Context<BidAccept>, min_proceeds: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    let Nft { mint, kind, rarity, minted_at, .. } = **a.nft;
    let (seller, buyer, now) = (a.seller.key(), a.bid.bidder, Clock::get()?.unix_timestamp);
    let (price, fee) = (a.bid.price, fee(a.bid.price, a.bid.fee_bps));
    require!(!a.bid.has_expired(now), SeldaError::OrderExpired);
    require!(a.bid.wants(&a.nft), SeldaError::BidMismatch);
    // Gives the admin time to pause before items minted with a stolen relay key can empty the bids.
    let is_seasoned = now - minted_at >= a.config.settings.fresh_item_seconds.into();
    require!(is_seasoned || a.bid.wanted_mint().is_some(), SeldaError::ItemTooFresh);
    require!(price - fee >= min_proceeds, SeldaError::ProceedsBelowMinimum);
    tokens::require_holder(&a.held, &seller, &mint)?;

    let opener = Opener { payer: &a.seller, system_program: &a.system_program, token_program: &a.token_program };
    let advanced = opener.open(&a.received, &a.bidder, &a.mint, ctx.remaining_accounts)?;
    opener.open(&a.proceeds, &a.seller, &a.selda_mint, &[])?;
    tokens::hand_over(&a.held, &a.received, &a.seller)?;
    tokens::release(&a.bid_vault, &a.proceeds, price - fee, BID_VAULT_SIGNER)?;
    tokens::release(&a.bid_vault, &a.fees, fee, BID_VAULT_SIGNER)?;
    tokens::repay_rent(&a.bid.to_account_info(), &a.seller, advanced)?;
    a.bid.quantity -= 1;
    if a.bid.quantity == 0 {
        a.bid.close(a.bidder.to_account_info())?;
    }
    let order = a.bid.key();
    emit_cpi!(Sold { order, into_bid: true, mint, kind, rarity, price, fee, seller, buyer });
    Ok(())
}
