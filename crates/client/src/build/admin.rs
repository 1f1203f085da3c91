//! Setting a deployment up, and the admin's controls.
use super::{Deployment, SYSTEM};
use crate::{
    ASSOCIATED_TOKEN, Addresses, Genesis, Instruction, METAPLEX, Pubkey, Settings, TOKEN, edition_address,
    metadata_address, token_address,
};
use selda_program::{accounts, instruction};

impl Deployment {
    /// The deployment that `initialize` will make of `genesis`, with `adopted` as SELDA if it creates no token.
    pub fn planned(addresses: Addresses, genesis: &Genesis, adopted: Option<Pubkey>) -> Self {
        Self { addresses, selda_mint: adopted.unwrap_or_else(|| addresses.created_mint()), id: genesis.deployment }
    }

    /// `operator` gets the allocation, if there is one.
    pub fn initialize(&self, admin: &Pubkey, genesis: Genesis, operator: Option<Pubkey>) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::Initialize {
            admin: *admin,
            program_data: at.program_data(),
            config: at.config,
            selda_mint: self.selda_mint,
            metadata: metadata_address(&self.selda_mint),
            treasury: at.treasury,
            fees: at.fees,
            bid_vault: at.bid_vault,
            operator,
            operator_purse: operator.map(|operator| self.purse(&operator)),
            metadata_program: METAPLEX,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::Initialize { genesis })
    }

    pub fn collection_create(&self, admin: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::CollectionCreate {
            admin: *admin,
            config: at.config,
            collection: at.collection,
            metadata: metadata_address(&at.collection),
            edition: edition_address(&at.collection),
            held: token_address(&at.config, &at.collection),
            metadata_program: METAPLEX,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::CollectionCreate {})
    }

    pub fn pause_set(&self, admin: &Pubkey, paused: bool) -> Instruction {
        self.call(self.administer(admin), instruction::PauseSet { paused })
    }

    pub fn relay_rotate(&self, admin: &Pubkey, relay: &Pubkey) -> Instruction {
        self.call(self.administer(admin), instruction::RelayRotate { relay: *relay })
    }

    /// Settings that loosen a safeguard are only announced; the same instruction applies them after the delay.
    pub fn settings_update(&self, admin: &Pubkey, settings: Settings) -> Instruction {
        self.call(self.administer(admin), instruction::SettingsUpdate { settings })
    }

    pub fn base_uri_set(&self, admin: &Pubkey, base_uri: &str) -> Instruction {
        self.call(self.administer(admin), instruction::BaseUriSet { base_uri: base_uri.into() })
    }

    /// `mint` is SELDA, the collection, an item or a deed.
    pub fn metadata_refresh(&self, mint: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::MetadataRefresh {
            config: at.config,
            mint: *mint,
            nft: (![self.selda_mint, at.collection].contains(mint)).then(|| at.nft(mint)),
            metadata: metadata_address(mint),
            metadata_program: METAPLEX,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::MetadataRefresh {})
    }

    pub fn admin_propose(&self, admin: &Pubkey, successor: Option<Pubkey>) -> Instruction {
        self.call(self.administer(admin), instruction::AdminPropose { successor })
    }

    pub fn admin_accept(&self, successor: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::AdminAccept {
            successor: *successor,
            config: at.config,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::AdminAccept {})
    }

    pub(super) fn administer(&self, admin: &Pubkey) -> accounts::Administer {
        let at = &self.addresses;
        accounts::Administer {
            admin: *admin,
            config: at.config,
            event_authority: at.event_authority,
            program: at.program,
        }
    }
}
