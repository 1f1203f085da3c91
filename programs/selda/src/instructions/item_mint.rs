//! Turns a voucher into an NFT. Its mint and record are never closed, so an id is minted at most once.
use super::prelude::*;
use crate::metaplex::{NewMint, NewNft};
use crate::text;
use crate::voucher::{require_signed, Item, Scope};

#[derive(Accounts)]
#[instruction(item: Item)]
pub struct ItemMint<'info> {
    #[account(mut)]
    pub owner: Signer<'info>,
    #[account(mut, address = CONFIG, constraint = !config.paused @ SeldaError::Paused)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: Created here.
    #[account(mut, seeds = [ITEM_SEED, item.id.as_ref()], bump)]
    pub mint: UncheckedAccount<'info>,
    #[account(init, payer = owner, space = space::<Nft>(), seeds = [NFT_SEED, mint.key().as_ref()], bump)]
    pub nft: Box<Account<'info, Nft>>,
    /// CHECK: Created by the associated token program.
    #[account(mut)]
    #[cfg_attr(feature = "idl-build", account(
        seeds = [owner.key().as_ref(), TOKEN.as_ref(), mint.key().as_ref()], bump, seeds::program = ASSOCIATED_TOKEN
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
    /// CHECK: The instructions sysvar.
    #[account(address = INSTRUCTIONS)]
    pub instructions: UncheckedAccount<'info>,
    pub metadata_program: Program<'info, Metadata>,
    pub token_program: Program<'info, Token>,
    pub associated_token_program: Program<'info, AssociatedToken>,
    pub system_program: Program<'info, System>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ItemMint>, item: Item, expires_at: i64) -> Result<()> {
    let a = &mut *ctx.accounts;
    let (owner, mint, now) = (a.owner.key(), a.mint.key(), Clock::get()?.unix_timestamp);
    let scope = Scope { program: &crate::ID, deployment: &a.config.deployment, wallet: &owner, expires_at };
    require_signed(&a.instructions, &a.config.relay, &scope.item_digest(&item))?;
    require!(now < expires_at, SeldaError::VoucherExpired);

    let Item { id, kind, rarity, name } = item;
    text::check_key(&kind)?;
    text::check_name(&name)?;
    require!(kind != DEED_KIND, SeldaError::ReservedKind);
    require!(rarity <= MAX_RARITY, SeldaError::InvalidRarity);
    require!(a.config.draw_mints(1, now) == 1, SeldaError::MintAllowanceSpent);

    a.nft.set_inner(Nft::new(mint, owner, kind, rarity, id, now));
    let config = &a.config.to_account_info();
    let new = NewMint {
        mint: &a.mint,
        metadata: &a.metadata,
        config,
        opener: Opener { payer: &a.owner, system_program: &a.system_program, token_program: &a.token_program },
    };
    let seeds = &[ITEM_SEED, &id, &[ctx.bumps.mint]];
    let collection = [&*a.collection, &a.collection_metadata, &a.collection_edition];
    NewNft { new, seeds, edition: &a.edition, owner: &a.owner, held: &a.held }.issue_member(
        &a.nft,
        name,
        &a.config.base_uri,
        collection,
    )?;
    emit_cpi!(ItemMinted { mint, id, kind, rarity, owner });
    Ok(())
}
