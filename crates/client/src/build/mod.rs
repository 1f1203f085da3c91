//! One builder for each of the program's instructions, under the instruction's own name.
mod admin;
mod exchange;
mod items;
mod land;
mod treasury;

use crate::{Addresses, Config, Instruction, Pubkey, token_address};
use anchor_lang::{InstructionData, ToAccountMetas};
use anchor_spl::associated_token::spl_associated_token_account::instruction::create_associated_token_account_idempotent;

pub const NO_EXPIRY: i64 = selda_program::state::NEVER;
const SYSTEM: Pubkey = anchor_lang::system_program::ID;

/// What never changes about an initialized program, which is all that building an instruction needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deployment {
    pub addresses: Addresses,
    pub selda_mint: Pubkey,
    pub id: [u8; 16],
}

impl Deployment {
    pub fn new(addresses: Addresses, config: &Config) -> Self {
        Self { addresses, selda_mint: config.selda_mint, id: config.deployment }
    }

    /// A wallet's associated SELDA account.
    pub fn purse(&self, wallet: &Pubkey) -> Pubkey {
        token_address(wallet, &self.selda_mint)
    }

    /// Creates that account, unless it exists.
    pub fn purse_open(&self, payer: &Pubkey, wallet: &Pubkey) -> Instruction {
        create_associated_token_account_idempotent(payer, wallet, &self.selda_mint, &crate::TOKEN)
    }

    fn call(&self, accounts: impl ToAccountMetas, arguments: impl InstructionData) -> Instruction {
        let program_id = self.addresses.program;
        // Anchor marks an absent optional account with the id that the program was compiled with.
        let mut accounts = accounts.to_account_metas(None);
        for meta in accounts.iter_mut().filter(|meta| meta.pubkey == selda_program::ID) {
            meta.pubkey = program_id;
        }
        Instruction { program_id, accounts, data: arguments.data() }
    }
}
