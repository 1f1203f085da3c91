//! Where every account lives, for a program id given at run time.
use crate::Pubkey;
use anchor_lang::solana_program::bpf_loader_upgradeable::get_program_data_address;
use selda_program::addresses::*;

/// Those whose addresses the program derives while it is compiled.
pub(crate) const FIXED_SEEDS: [&[u8]; 6] =
    [CONFIG_SEED, TREASURY_SEED, FEES_SEED, BID_VAULT_SEED, COLLECTION_SEED, b"__event_authority"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Addresses {
    pub program: Pubkey,
    pub config: Pubkey,
    pub treasury: Pubkey,
    pub fees: Pubkey,
    pub bid_vault: Pubkey,
    /// The collection's mint.
    pub collection: Pubkey,
    pub event_authority: Pubkey,
}

impl Addresses {
    pub fn new(program: Pubkey) -> Self {
        let [config, treasury, fees, bid_vault, collection, event_authority] =
            FIXED_SEEDS.map(|seed| derive(&[seed], &program));
        Self { program, config, treasury, fees, bid_vault, collection, event_authority }
    }

    pub fn program_data(&self) -> Pubkey {
        get_program_data_address(&self.program)
    }

    /// SELDA's mint, unless the operator brought their own.
    pub fn created_mint(&self) -> Pubkey {
        derive(&[SELDA_MINT_SEED], &self.program)
    }

    pub fn claim_record(&self, wallet: &Pubkey) -> Pubkey {
        derive(&[CLAIM_SEED, wallet.as_ref()], &self.program)
    }

    /// The mint of the item with this id.
    pub fn item(&self, id: &[u8; 16]) -> Pubkey {
        derive(&[ITEM_SEED, id], &self.program)
    }

    /// The mint of a plot's deed. The first has index 0.
    pub fn deed(&self, number: u32, index: u32) -> Pubkey {
        derive(&[DEED_SEED, &number.to_le_bytes(), &index.to_le_bytes()], &self.program)
    }

    pub fn nft(&self, mint: &Pubkey) -> Pubkey {
        derive(&[NFT_SEED, mint.as_ref()], &self.program)
    }

    pub fn listing(&self, mint: &Pubkey) -> Pubkey {
        derive(&[LISTING_SEED, mint.as_ref()], &self.program)
    }

    pub fn escrow(&self, mint: &Pubkey) -> Pubkey {
        derive(&[ESCROW_SEED, mint.as_ref()], &self.program)
    }

    pub fn bid(&self, bidder: &Pubkey, id: u64) -> Pubkey {
        derive(&[BID_SEED, bidder.as_ref(), &id.to_le_bytes()], &self.program)
    }

    pub fn plot(&self, number: u32) -> Pubkey {
        derive(&[PLOT_SEED, &number.to_le_bytes()], &self.program)
    }
}

/// A wallet's associated token account.
pub fn token_address(wallet: &Pubkey, mint: &Pubkey) -> Pubkey {
    anchor_spl::associated_token::get_associated_token_address(wallet, mint)
}

pub fn metadata_address(mint: &Pubkey) -> Pubkey {
    mpl_token_metadata::accounts::Metadata::find_pda(mint).0
}

pub fn edition_address(mint: &Pubkey) -> Pubkey {
    mpl_token_metadata::accounts::MasterEdition::find_pda(mint).0
}

fn derive(seeds: &[&[u8]], program: &Pubkey) -> Pubkey {
    Pubkey::find_program_address(seeds, program).0
}
