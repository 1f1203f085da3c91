//! The one burn that returns an item to the game. It works during a pause, since the item is the holder's own.
use super::prelude::*;
use anchor_lang::solana_program::program::invoke;
use anchor_spl::metadata::mpl_token_metadata::instructions::BurnNft;

#[derive(Accounts)]
pub struct ItemBurn<'info> {
    /// Gets the rent of what Metaplex closes.
    #[account(mut)]
    pub owner: Signer<'info>,
    /// CHECK: The mint that `nft` is derived from.
    #[account(mut)]
    pub mint: UncheckedAccount<'info>,
    #[account(mut, seeds = [NFT_SEED, mint.key().as_ref()], bump)]
    pub nft: Box<Account<'info, Nft>>,
    /// CHECK: Whichever account of the owner's holds the NFT.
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
    pub metadata_program: Program<'info, Metadata>,
    pub token_program: Program<'info, Token>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<ItemBurn>) -> Result<()> {
    let a = &mut *ctx.accounts;
    let (owner, mint) = (a.owner.key(), a.mint.key());
    require!(a.nft.plot().is_none(), SeldaError::DeedNotBurnable);
    tokens::require_holder(&a.held, &owner, &mint)?;
    let call = BurnNft {
        metadata: a.metadata.key(),
        owner,
        mint,
        token_account: a.held.key(),
        master_edition_account: a.edition.key(),
        spl_token_program: TOKEN,
        collection_metadata: Some(a.collection_metadata.key()),
    };
    invoke(&call.instruction(), &a.to_account_infos())?;
    a.nft.redeemed = true;
    let Nft { id, kind, rarity, .. } = **a.nft;
    emit_cpi!(ItemBurned { mint, id, kind, rarity, owner });
    Ok(())
}
