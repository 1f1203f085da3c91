//! Calls to Metaplex Token Metadata. The Config account is the update authority of everything that the program mints.
use crate::addresses::{COLLECTION, CONFIG_SIGNER};
use crate::state::Nft;
use crate::tokens::{self, Opener};
use anchor_lang::prelude::*;
use anchor_lang::solana_program::program::invoke_signed;
use anchor_spl::metadata::mpl_token_metadata::instructions as calls;
use anchor_spl::metadata::mpl_token_metadata::types::{Collection, CollectionDetails, DataV2};

pub const SYMBOL: &str = "SELDA";

pub fn description(name: String, uri: String) -> DataV2 {
    DataV2 {
        name,
        symbol: SYMBOL.into(),
        uri,
        seller_fee_basis_points: 0,
        creators: None,
        collection: None,
        uses: None,
    }
}

/// A mint that is being created.
pub struct NewMint<'a, 'info> {
    pub mint: &'a AccountInfo<'info>,
    pub metadata: &'a AccountInfo<'info>,
    pub config: &'a AccountInfo<'info>,
    pub opener: Opener<'a, 'info>,
}

/// A new NFT's own accounts.
pub struct NewNft<'a, 'info> {
    pub new: NewMint<'a, 'info>,
    pub seeds: &'a [&'a [u8]],
    pub edition: &'a AccountInfo<'info>,
    pub owner: &'a AccountInfo<'info>,
    pub held: &'a AccountInfo<'info>,
}

impl NewMint<'_, '_> {
    pub fn describe(&self, data: DataV2, collection_details: Option<CollectionDetails>) -> Result<()> {
        let call = calls::CreateMetadataAccountV3 {
            metadata: self.metadata.key(),
            mint: self.mint.key(),
            mint_authority: self.config.key(),
            payer: self.opener.payer.key(),
            update_authority: (self.config.key(), true),
            system_program: System::id(),
            rent: None,
        }
        .instruction(calls::CreateMetadataAccountV3InstructionArgs {
            data,
            is_mutable: true,
            collection_details,
        });
        let accounts = [self.metadata, self.mint, self.config, self.opener.payer, self.opener.system_program];
        Ok(invoke_signed(&call, &accounts.map(Clone::clone), &[CONFIG_SIGNER])?)
    }
}

impl<'info> NewNft<'_, 'info> {
    /// The master edition takes over the mint's authority and allows no prints, so the supply can never rise again.
    pub fn issue(&self, data: DataV2, collection_details: Option<CollectionDetails>) -> Result<()> {
        let NewMint { mint, metadata, config, ref opener } = self.new;
        tokens::create_mint(mint, self.seeds, 0, opener.payer)?;
        opener.open(self.held, self.owner, mint, &[])?;
        tokens::mint_to(mint, self.held, config, 1)?;
        self.new.describe(data, collection_details)?;
        let call = calls::CreateMasterEditionV3 {
            edition: self.edition.key(),
            mint: mint.key(),
            update_authority: config.key(),
            mint_authority: config.key(),
            payer: opener.payer.key(),
            metadata: metadata.key(),
            token_program: opener.token_program.key(),
            system_program: System::id(),
            rent: None,
        }
        .instruction(calls::CreateMasterEditionV3InstructionArgs { max_supply: Some(0) });
        let accounts =
            [self.edition, mint, config, opener.payer, metadata, opener.token_program, opener.system_program];
        Ok(invoke_signed(&call, &accounts.map(Clone::clone), &[CONFIG_SIGNER])?)
    }

    /// Issues an item or a deed as a verified member of the collection, given as its mint, metadata and edition.
    pub fn issue_member(
        &self,
        nft: &Nft,
        name: String,
        base_uri: &str,
        [collection, collection_metadata, collection_edition]: [&AccountInfo<'info>; 3],
    ) -> Result<()> {
        let membership = Some(Collection { verified: false, key: COLLECTION });
        self.issue(DataV2 { collection: membership, ..description(name, nft.uri(base_uri)) }, None)?;
        let NewMint { metadata, config, ref opener, .. } = self.new;
        let call = calls::VerifySizedCollectionItem {
            metadata: metadata.key(),
            collection_authority: config.key(),
            payer: opener.payer.key(),
            collection_mint: collection.key(),
            collection: collection_metadata.key(),
            collection_master_edition_account: collection_edition.key(),
            collection_authority_record: None,
        }
        .instruction();
        let accounts = [metadata, config, opener.payer, collection, collection_metadata, collection_edition];
        Ok(invoke_signed(&call, &accounts.map(Clone::clone), &[CONFIG_SIGNER])?)
    }
}
