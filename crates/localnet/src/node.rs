//! The one thread that changes the chain. It runs transactions, journals them and closes blocks.

use std::{
    convert::Infallible,
    mem,
    ops::Range,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result};
use crossbeam_channel::Receiver;
use solana_account::Account;
use solana_program::{clock::Clock, pubkey::Pubkey};
use solana_transaction::versioned::VersionedTransaction;
use solana_transaction_error::TransactionError;
use surfpool_core::{
    surfnet::{locker::SurfnetSvmLocker, svm::SurfnetSvm},
    types::{SurfnetTransactionStatus, TransactionWithStatusMeta},
};
use surfpool_types::{SimnetCommand, TransactionConfirmationStatus, TransactionStatusEvent as Answer};
use tokio::runtime::Handle;

use crate::{
    history::History,
    indexes::{self, Hidden},
    journal::{Entry, Journal, SavedAccount},
    programs::is_buffer,
};

pub struct Node {
    /// What the RPC reads.
    served: SurfnetSvmLocker,
    /// Surfpool takes and releases its lock many times in one transaction. So the SVM is swapped in here while
    /// `served` stays locked, and no reader sees a change that is not in the journal yet.
    workbench: SurfnetSvmLocker,
    journal: Journal,
    history: History,
    runtime: Handle,
}

/// An account that a transaction changed.
struct Change {
    address: Pubkey,
    before: Option<Account>,
    after: Option<Account>,
}

impl Change {
    /// Its place in the journal, and the data to save. Uploading a program writes to one buffer a thousand times, so of
    /// a buffer only the changed part is saved. Only a transaction makes one, so the journal has the rest.
    fn part(&self) -> (Vec<u8>, Range<usize>) {
        const BLOCK: usize = 512;
        let (address, after) = (self.address.as_ref(), self.after.as_ref().map_or(&[][..], |after| &after.data));
        let Some(before) = self.before.as_ref().filter(|it| is_buffer(it) && it.data.len() == after.len()) else {
            return (address.to_vec(), 0..after.len());
        };
        let blocks = || before.data.chunks(BLOCK).zip(after.chunks(BLOCK));
        let start = blocks().position(|(old, new)| old != new).unwrap_or(0) * BLOCK;
        let end = blocks().rposition(|(old, new)| old != new).map_or(0, |last| after.len().min((last + 1) * BLOCK));
        ([address, &(start as u64).to_le_bytes()].concat(), start..end)
    }
}

impl Node {
    pub fn new(svm: SurfnetSvm, journal: Journal, history: History, runtime: Handle) -> Self {
        let stand_in = svm.clone_for_profiling();
        let (served, workbench) = (SurfnetSvmLocker::new(svm), SurfnetSvmLocker::new(stand_in));
        Self { served, workbench, journal, history, runtime }
    }

    pub fn locker(&self) -> SurfnetSvmLocker {
        self.served.clone()
    }

    /// Returns only if the chain can no longer be kept, and then the RPC must not go on.
    pub fn run(&mut self, commands: &Receiver<SimnetCommand>, slot: Duration) -> Result<Infallible> {
        let mut slot_ends = Instant::now() + slot;
        loop {
            if let Ok(SimnetCommand::ProcessTransaction(_, transaction, sender, skip_preflight, _)) =
                commands.recv_deadline(slot_ends)
            {
                let _ = sender.try_send(self.receive(transaction, skip_preflight)?);
            }
            if Instant::now() >= slot_ends {
                self.close_block()?;
                // Lost time is not made up, so blockhashes do not all expire when a laptop wakes.
                slot_ends = (slot_ends + slot).max(Instant::now() + slot / 2);
            }
        }
    }

    fn receive(&mut self, transaction: VersionedTransaction, skip_preflight: bool) -> Result<Answer> {
        let refused = |error| Ok(Answer::SimulationFailure((error, Default::default())));
        if transaction.sanitize().is_err() {
            return refused(TransactionError::SanitizeFailure);
        }
        if self.history.index.read().find(&transaction.signatures[0]).is_some() {
            let accepted = Answer::Success(TransactionConfirmationStatus::Processed);
            return if skip_preflight { Ok(accepted) } else { refused(TransactionError::AlreadyProcessed) };
        }
        let locker = self.locker();
        let mut served = locker.0.blocking_write();
        mem::swap(&mut *served, &mut *self.workbench.0.blocking_write());
        let answer = self.process(transaction, skip_preflight);
        match answer {
            Ok(_) => mem::swap(&mut *served, &mut *self.workbench.0.blocking_write()),
            // The lock is never released, so the unsaved change stays unseen until the process has ended.
            Err(_) => mem::forget(served),
        }
        answer
    }

    fn process(&mut self, transaction: VersionedTransaction, skip_preflight: bool) -> Result<Answer> {
        let (bench, signature) = (self.workbench.clone(), transaction.signatures[0]);
        // If a lookup table is missing, running the transaction says so.
        let loaded = self.runtime.block_on(bench.get_loaded_addresses(&None, &transaction.message)).unwrap_or_default();
        let loaded = loaded.as_ref().map(|loaded| loaded.all_loaded_addresses());
        let addresses = bench.get_pubkeys_from_message(&transaction.message, loaded);
        let accounts =
            |svm: &SurfnetSvm| -> Vec<_> { addresses.iter().map(|at| svm.inner.get_account_no_db(at)).collect() };

        let (before, hidden, queued) = {
            let svm = &mut *bench.0.blocking_write();
            (accounts(svm), Hidden::from(svm), svm.transactions_queued_for_confirmation.len())
        };
        let (sender, answers) = crossbeam_channel::bounded(1);
        // An error is among the answers too.
        let _ = self.runtime.block_on(bench.process_transaction(&None, transaction, sender, skip_preflight, true));

        let svm = &mut *bench.0.blocking_write();
        hidden.put_back(svm);
        svm.profile_tag_map.clear()?;
        let changes: Vec<Change> = (addresses.iter().zip(before).zip(accounts(svm)))
            .map(|((&address, before), after)| Change { address, before, after })
            .filter(|change| change.before != change.after)
            .collect();
        for Change { address, before, after } in &changes {
            indexes::update(svm, address, before.as_ref(), after.as_ref())?;
        }
        match svm.transactions.take(&signature.to_string())?.and_then(SurfnetTransactionStatus::as_processed) {
            Some((ran, _)) => {
                self.save(ran, clock(svm).unix_timestamp, &addresses, &changes).context("cannot write the journal")?
            }
            // What leaves no record, such as an expired transaction, must leave nothing else either.
            None => {
                svm.transactions_queued_for_confirmation.truncate(queued);
                for Change { address, before, .. } in changes {
                    indexes::set_account(svm, &address, before.unwrap_or_default())?;
                }
            }
        }
        Ok(answers.try_recv().unwrap_or_else(|_| Answer::VerificationFailure(signature.to_string())))
    }

    fn save(
        &mut self,
        mut ran: TransactionWithStatusMeta,
        time: i64,
        addresses: &[Pubkey],
        changes: &[Change],
    ) -> Result<()> {
        // Surfpool reports a token account that was just closed with the balance that it had.
        let lamports = &ran.meta.post_balances;
        if let Some(balances) = &mut ran.meta.post_token_balances {
            balances.retain(|balance| lamports.get(usize::from(balance.account_index)) != Some(&0));
        }
        let (slot, signature, failed) = (ran.slot, ran.transaction.signatures[0], ran.meta.status.is_err());
        let changed = changes.iter().map(|change| change.address).collect();
        let (closed, parts) = (Account::default(), changes.iter().map(Change::part).collect::<Vec<_>>());
        let accounts = changes.iter().zip(&parts);
        let entry = Entry {
            slot,
            time,
            signature: signature.as_ref(),
            failed,
            addresses: &addresses.iter().flat_map(Pubkey::to_bytes).collect::<Vec<_>>(),
            accounts: accounts.map(|(it, part)| saved(part, it.after.as_ref().unwrap_or(&closed))).collect(),
            record: &serde_json::to_vec(&SurfnetTransactionStatus::processed(ran, changed))?,
        };
        let record = self.journal.append(&entry)?;
        self.history.index.write().add(&entry, record)
    }

    fn close_block(&mut self) -> Result<()> {
        let slot = self.journal.slot();
        self.journal.open_slot(slot + 1).context("cannot write the journal")?;
        let svm = &mut *self.served.0.blocking_write();
        let ran_at = clock(svm).unix_timestamp;
        set_wall_time(svm, slot + 1);
        // Surfpool adds a slot's length to the time that it finds.
        svm.updated_at -= svm.slot_time;
        svm.confirm_current_block()?;
        if let Some(mut block) = svm.blocks.take(&slot)? {
            (block.block_time, block.block_height) = (ran_at, slot);
            svm.blocks.store(slot, block)?;
        }
        Ok(())
    }
}

/// Makes `slot` begin now. Surfpool counts time in slots, which would let vouchers and listings outlive their expiry.
pub fn set_wall_time(svm: &mut SurfnetSvm, slot: u64) {
    svm.updated_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
    svm.genesis_updated_at = svm.updated_at.saturating_sub((slot - svm.genesis_slot) * svm.slot_time);
}

fn clock(svm: &SurfnetSvm) -> Clock {
    svm.inner.get_sysvar()
}

fn saved<'a>((place, part): &'a (Vec<u8>, Range<usize>), account: &'a Account) -> SavedAccount<'a> {
    let Account { lamports, executable, rent_epoch, ref owner, ref data } = *account;
    SavedAccount { place, owner: owner.as_ref(), lamports, executable, rent_epoch, data: &data[part.clone()] }
}
