//! Rebuilds the SVM from the journal: accounts, blocks, the slot and what is still to be finalized.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result};
use solana_account::Account;
use solana_program::pubkey::Pubkey;
use surfpool_core::{
    surfnet::{
        BlockHeader, BlockIdentifier, FINALIZATION_SLOT_THRESHOLD,
        svm::{SurfnetSvm, SurfnetSvmConfig},
    },
    types::SyntheticBlockhash,
};

use crate::{
    faucet,
    history::{History, Index},
    indexes,
    journal::{Journal, SavedAccount},
    node::set_wall_time,
};

pub fn open(dir: &Path, slot_ms: u64) -> Result<(SurfnetSvm, Journal, History)> {
    let path = dir.join("journal");
    let mut index = Index::default();
    let mut accounts = HashMap::from([faucet::genesis()]);
    let mut journal = Journal::open(&path, |entry, record| {
        for saved in &entry.accounts {
            apply(&mut accounts, saved).context("an entry holds a malformed account")?;
        }
        index.add(entry, record)
    })
    .with_context(|| format!("cannot open {}", path.display()))?;
    let history = History::new(index, journal.reader()?);

    let config = SurfnetSvmConfig {
        slot_time: slot_ms,
        instruction_profiling_enabled: false,
        max_profiles: 1,
        ..SurfnetSvmConfig::default()
    };
    // Its event channels are bounded and block when full. With the receivers dropped, a send returns at once.
    let (mut svm, _, _) = SurfnetSvm::new(config)?;
    svm.cached_genesis_hash = Some(journal.genesis().into());
    svm.transactions = Box::new(history.clone());

    // Moving on one slot confirms whatever ran in the slot that the kill interrupted.
    let slot = (journal.slot() + 1).max(svm.genesis_slot);
    journal.open_slot(slot)?;
    move_to(&mut svm, slot);
    restore_blocks(&mut svm, &history, slot)?;

    // A program is loaded from its data account, so that must be there first.
    let mut accounts: Vec<_> = accounts.into_iter().filter(|(_, account)| account.lamports > 0).collect();
    accounts.sort_unstable_by_key(|(address, account)| (account.executable, *address));
    for (address, account) in accounts {
        indexes::set_account(&mut svm, &address, account)?;
    }
    Ok((svm, journal, history))
}

fn apply(accounts: &mut HashMap<Pubkey, Account>, saved: &SavedAccount) -> Option<()> {
    let SavedAccount { lamports, executable, rent_epoch, .. } = *saved;
    let (address, offset) = saved.place.split_first_chunk()?;
    let address = Pubkey::new_from_array(*address);
    let data = match offset.first_chunk() {
        None => saved.data.to_vec(),
        Some(offset) => {
            let (mut data, offset) = (accounts.remove(&address)?.data, u64::from_le_bytes(*offset) as usize);
            data.get_mut(offset..)?.get_mut(..saved.data.len())?.copy_from_slice(saved.data);
            data
        }
    };
    accounts.insert(address, Account { lamports, executable, rent_epoch, owner: saved.owner.try_into().ok()?, data });
    Some(())
}

/// No slot is ever skipped, so the block height is the slot. Blockhashes follow from it, and outlive a restart.
fn move_to(svm: &mut SurfnetSvm, slot: u64) {
    let epoch = &mut svm.latest_epoch_info;
    (epoch.absolute_slot, epoch.block_height) = (slot, slot);
    (epoch.epoch, epoch.slot_index) = (slot / epoch.slots_in_epoch, slot % epoch.slots_in_epoch);
    svm.chain_tip = BlockIdentifier::new(slot, &SyntheticBlockhash::new(slot - 1).to_string());
    set_wall_time(svm, slot);
    svm.reconstruct_sysvars();
}

fn restore_blocks(svm: &mut SurfnetSvm, history: &History, slot: u64) -> Result<()> {
    let index = history.index.read();
    svm.latest_epoch_info.transaction_count = Some(index.summaries.len() as u64);
    svm.transactions_processed = index.summaries.len() as u64;
    for block in index.summaries.chunk_by(|a, b| a.slot == b.slot) {
        let signatures = block.iter().map(|summary| summary.signature).collect();
        let header =
            BlockHeader { block_time: block[0].time, signatures, ..svm.reconstruct_empty_block(block[0].slot) };
        svm.blocks.store(block[0].slot, header)?;
    }
    // The queue is what tells subscribers.
    for summary in &index.summaries {
        let finalized_at = summary.slot + FINALIZATION_SLOT_THRESHOLD;
        if finalized_at > slot
            && let Some((ran, _)) = history.record(summary)?.as_processed()
        {
            let (unheard, _) = crossbeam_channel::bounded(0);
            let queued = (finalized_at, ran.transaction, unheard, ran.meta.status.err());
            svm.transactions_queued_for_finalization.push_back(queued);
        }
    }
    Ok(())
}
