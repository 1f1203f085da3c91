//! Rewrites the URI of SELDA, the collection or an NFT after the base URI has moved.
use super::prelude::*;
use crate::metaplex::description;
use crate::text;
use anchor_spl::metadata::mpl_token_metadata::types::DataV2;
use anchor_spl::metadata::{update_metadata_accounts_v2, MetadataAccount, UpdateMetadataAccountsV2};

#[derive(Accounts)]
pub struct MetadataRefresh<'info> {
    #[account(address = CONFIG)]
    pub config: Box<Account<'info, Config>>,
    /// CHECK: SELDA, the collection, or the mint that `nft` names.
    pub mint: UncheckedAccount<'info>,
    /// Left out for SELDA and the collection.
    #[account(has_one = mint @ SeldaError::NotSeldaNft)]
    pub nft: Option<Account<'info, Nft>>,
    #[account(
        mut, seeds = [METADATA_SEED, METAPLEX.as_ref(), mint.key().as_ref()],
        bump, seeds::program = METAPLEX
    )]
    pub metadata: Box<Account<'info, MetadataAccount>>,
    pub metadata_program: Program<'info, Metadata>,
    /// CHECK: Signs the program's events.
    #[account(address = EVENT_AUTHORITY)]
    pub event_authority: UncheckedAccount<'info>,
    pub program: Program<'info, Selda>,
}

pub(crate) fn handle(ctx: Context<MetadataRefresh>) -> Result<()> {
    let a = &ctx.accounts;
    let (mint, base) = (a.mint.key(), &a.config.base_uri);
    let uri = match &a.nft {
        Some(nft) => nft.uri(base),
        None if mint == COLLECTION => text::collection_uri(base),
        // An adopted mint's metadata is its maker's to describe.
        None if mint == a.config.selda_mint && a.metadata.update_authority == CONFIG => text::selda_uri(base),
        None => return err!(SeldaError::NotSeldaNft),
    };
    let name = a.metadata.name.trim_end_matches('\0').into();
    let data = DataV2 { collection: a.metadata.collection.clone(), ..description(name, uri) };
    let accounts = UpdateMetadataAccountsV2 {
        metadata: a.metadata.to_account_info(),
        update_authority: a.config.to_account_info(),
    };
    let call = CpiContext::new_with_signer(METAPLEX, accounts, &[CONFIG_SIGNER]);
    update_metadata_accounts_v2(call, None, Some(data), None, None)?;
    emit_cpi!(MetadataRefreshed { mint });
    Ok(())
}
