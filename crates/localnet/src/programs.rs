//! Loads Selda's program and Token Metadata from their files. They are never journalled, so a rebuild takes effect
//! at the next start and costs the data folder nothing.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use solana_account::Account;
use solana_loader_v3_interface::{get_program_data_address, state::UpgradeableLoaderState as State};
use solana_program::{pubkey, pubkey::Pubkey};
use surfpool_core::surfnet::svm::SurfnetSvm;

use crate::indexes;

const SELDA: Pubkey = pubkey!("Se1da11111111111111111111111111111111111111");
const TOKEN_METADATA: Pubkey = pubkey!("metaqbxxUerdq28cj1RbAWkYQm3ybzjb6a8bt518x1s");
const LOADER: Pubkey = pubkey!("BPFLoaderUpgradeab1e11111111111111111111111");

pub fn load(svm: &mut SurfnetSvm, folder: &Path, authority: Option<Pubkey>) -> Result<()> {
    for (address, file, authority) in [(SELDA, "selda.so", authority), (TOKEN_METADATA, "token_metadata.so", None)] {
        let file = folder.join(file);
        deploy(svm, address, &file, authority).with_context(|| format!("cannot load {}", file.display()))?;
    }
    Ok(())
}

/// Whether a program is being uploaded into this account.
pub fn is_buffer(account: &Account) -> bool {
    account.owner == LOADER && matches!(bincode::deserialize(&account.data), Ok(State::Buffer { .. }))
}

fn deploy(svm: &mut SurfnetSvm, address: Pubkey, file: &Path, authority: Option<Pubkey>) -> Result<()> {
    let programdata_address = get_program_data_address(&address);
    let mut code = bincode::serialize(&State::ProgramData { slot: 0, upgrade_authority_address: authority })?;
    code.resize(State::size_of_programdata_metadata(), 0);
    code.extend(fs::read(file)?);
    let program = bincode::serialize(&State::Program { programdata_address })?;
    for (address, data, executable) in [(programdata_address, code, false), (address, program, true)] {
        let lamports = svm.inner.minimum_balance_for_rent_exemption(data.len());
        indexes::set_account(svm, &address, Account { lamports, data, owner: LOADER, executable, rent_epoch: 0 })?;
    }
    Ok(())
}
