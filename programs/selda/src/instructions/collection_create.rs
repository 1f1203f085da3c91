//! Creates the collection's own NFT, which the Config account holds for good.
use super::prelude::*;
use crate::metaplex::{description, NewMint, NewNft};
use crate::text;
use anchor_spl::metadata::mpl_token_metadata::types::CollectionDetails;

#[derive(Accounts)]
pub struct CollectionCreate<'info> {
    #[account(mut)]
    pub admin: Signer<'info>,
    #[account(address = CONFIG, has_one = admin @ SeldaError::NotAdmin)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: The collection's mint, which is created.
    #[account(mut, address = COLLECTION)]
    pub collection: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), collection.key().as_ref()],
        bump, seeds::program = METAPLEX
    )]
    pub metadata: UncheckedAccount<'info>,
    /// CHECK: Metaplex's account, at the address that it derives.
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), collection.key().as_ref(), EDITION_SEED],
        bump, seeds::program = METAPLEX
    )]
    pub edition: UncheckedAccount<'info>,
    /// CHECK: Created by the associated token program.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [config.key().as_ref(), TOKEN.as_ref(), collection.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
    ))]
    pub held: UncheckedAccount<'info>,
    pub metadata_program: Program<'info, Metadata>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<CollectionCreate>) -> Result<()> {
    let a = &ctx.accounts;
    let config = &a.config.to_account_info();
    let new = NewMint {
        mint: &a.collection,
        metadata: &a.metadata,
        config,
        opener: Opener { payer: &a.admin, system_program: &a.system_program, token_program: &a.token_program },
    };
    NewNft { new, seeds: COLLECTION_SIGNER, edition: &a.edition, owner: config, held: &a.held }.issue(
        description("Selda".into(), text::collection_uri(&a.config.base_uri)),
        Some(CollectionDetails::V1 { size: 0 }),
    )?;
    emit_cpi!(CollectionCreated { mint: COLLECTION });
    Ok(())
}
