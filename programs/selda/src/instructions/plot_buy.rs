//! Sells a plot from the treasury, under a new deed.
use super::prelude::*;
use crate::metaplex::{NewMint, NewNft};
use anchor_spl::token::Mint;

#[derive(Accounts)]
#[instruction(number: u32, deed_index: u32)]
pub struct PlotBuy<'info> {
    #[account(mut)]
    pub buyer: Signer<'info>,
    #[account(mut, address = CONFIG, has_one = selda_mint, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    #[account(mut, seeds = [PLOT_SEED, &number.to_le_bytes()], bump)]
    pub plot: Box<Account<'info, Plot>>,
    /// The plot's last deed, to show that it was burned. Left out for a plot that was never sold.
    pub burned_deed: Option<Box<Account<'info, Mint>>>,
    /// CHECK: Created here.
    #[account(mut, seeds = [DEED_SEED, &number.to_le_bytes(), &deed_index.to_le_bytes()], bump)]
    pub mint: UncheckedAccount<'info>,
    /// Exists only if `deed_index` is stale. Admitting it lets the loser of a race for the plot be told so.
    #[account(init_if_needed, payer = buyer, space = space::<Nft>(), seeds = [NFT_SEED, mint.key().as_ref()], bump)]
    pub nft: Box<Account<'info, Nft>>,
    /// CHECK: Created by the associated token program.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [buyer.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub held: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), mint.key().as_ref()],
        bump, seeds::program = METAPLEX
    )]
    pub metadata: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), mint.key().as_ref(), EDITION_SEED],
        bump, seeds::program = METAPLEX
    )]
    pub edition: UncheckedAccount<'info>,
    /// CHECK: The collection's mint.
    #[account(address = COLLECTION)]
    pub collection: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), collection.key().as_ref()],
        bump, seeds::program = METAPLEX
    )]
    pub collection_metadata: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        seeds = [METADATA_SEED, METAPLEX.as_ref(), collection.key().as_ref(), EDITION_SEED],
        bump, seeds::program = METAPLEX
    )]
    pub collection_edition: UncheckedAccount<'info>,
    /// CHECK: The mint that `config` names.
    pub selda_mint: UncheckedAccount<'info>,
    /// CHECK: Any SELDA account of the buyer's.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [buyer.key().as_ref(), TOKEN.as_ref(), selda_mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub purse: UncheckedAccount<'info>,
    /// CHECK: The program's own token account, at a fixed address.
    #[account(mut, address = TREASURY)]
    pub treasury: UncheckedAccount<'info>,
    pub metadata_program: Program<'info, Metadata>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<PlotBuy>, number: u32, deed_index: u32, max_price: u64) -> Result<()> {
    let a = &mut *ctx.accounts;
    let (plot, mint, buyer, price) = (a.plot.key(), a.mint.key(), a.buyer.key(), a.plot.price);
    let burned = a.burned_deed.as_ref().filter(|deed| deed.supply == 0).map(|deed| deed.key());
    require!(a.plot.deed() == burned && deed_index == a.plot.deeds_issued, SeldaError::PlotTaken);
    require!(price <= max_price, SeldaError::PriceAboveMaximum);
    tokens::charge(&a.purse, &a.treasury, &a.buyer, a.selda_mint.key, price)?;
    add_to(&mut a.config.totals.revenue, price)?;

    (a.plot.deed, a.plot.deeds_issued, a.plot.home) = (mint, deed_index + 1, Home::default());
    let id = Nft::deed_id(number, deed_index);
    a.nft.set_inner(Nft::new(mint, buyer, DEED_KIND, 0, id, Clock::get()?.unix_timestamp));
    let config = &a.config.to_account_info();
    let new = NewMint {
        mint: &a.mint,
        metadata: &a.metadata,
        config,
        opener: Opener { payer: &a.buyer, system_program: &a.system_program, token_program: &a.token_program },
    };
    let seeds = &[DEED_SEED, &number.to_le_bytes(), &deed_index.to_le_bytes(), &[ctx.bumps.mint]];
    let collection = [&*a.collection, &a.collection_metadata, &a.collection_edition];
    NewNft { new, seeds, edition: &a.edition, owner: &a.buyer, held: &a.held }.issue_member(
        &a.nft,
        format!("Selda Plot {number}"),
        &a.config.base_uri,
        collection,
    )?;
    emit_cpi!(PlotBought { plot, number, mint, buyer, price });
    Ok(())
}
