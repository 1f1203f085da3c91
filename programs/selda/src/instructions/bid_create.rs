//! Places a bid, with its whole price in the bid vault.
use super::prelude::*;
use crate::text;
use anchor_lang::system_program::{transfer, Transfer};
use anchor_spl::token::TokenAccount;

#[derive(Accounts)]
#[instruction(id: u64)]
pub struct BidCreate<'info> {
    #[account(mut)]
    pub bidder: Signer<'info>,
    #[account(address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(
        init, payer = bidder, space = space::<Bid>(),
        seeds = [BID_SEED, bidder.key().as_ref(), &id.to_le_bytes()], bump
    )]
    pub bid: Box<Account<'info, Bid>>,
    /// The record of the one NFT wanted. Left out for a bid on a kind.
    pub nft: Option<Box<Account<'info, Nft>>>,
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
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<BidCreate>, id: u64, target: BidTarget, price: u64, expires_at: i64) -> Result<()> {
    let a = &mut *ctx.accounts;
    check_terms(price, expires_at, Clock::get()?.unix_timestamp)?;
    let (mint, kind, rarity, quantity) = match target {
        BidTarget::Nft { mint } => {
            let nft = a.nft.as_ref().filter(|nft| nft.mint == mint && !nft.redeemed).ok_or(SeldaError::NotSeldaNft)?;
            (Some(mint), nft.kind, nft.rarity, 1)
        }
        BidTarget::Kind { kind, min_rarity, quantity } => {
            text::check_key(&kind)?;
            require!(min_rarity <= MAX_RARITY, SeldaError::InvalidRarity);
            require!(quantity > 0, SeldaError::ZeroAmount);
            (None, kind, min_rarity, quantity)
        }
    };
    let (bid, bidder) = (a.bid.key(), a.bidder.key());
    a.bid.set_inner(Bid {
        version: VERSION,
        mint: mint.unwrap_or_default(),
        bidder,
        kind,
        rarity,
        price,
        expires_at,
        fee_bps: a.config.settings.fee_bps,
        quantity,
        id,
        spare: [0; 16],
    });
    tokens::charge(&a.purse, &a.bid_vault, &a.bidder, a.selda_mint.key, a.bid.funds()?)?;
    let rent = Rent::get()?.minimum_balance(TokenAccount::LEN).checked_mul(quantity.into());
    let accounts = Transfer { from: a.bidder.to_account_info(), to: a.bid.to_account_info() };
    transfer(CpiContext::new(System::id(), accounts), rent.ok_or(SeldaError::Overflow)?)?;
    emit_cpi!(BidPlaced { bid, mint, bidder, kind, rarity, price, expires_at, quantity });
    Ok(())
}
