//! Finds past transactions in the journal, by signature or by address, without scanning.

use std::{collections::HashMap, fs::File, os::unix::fs::FileExt, sync::Arc};

use anyhow::Result;
use parking_lot::RwLock;
use solana_program::pubkey::Pubkey;
use solana_signature::Signature;
use surfpool_core::{
    storage::{Storage, StorageError, StorageResult},
    types::SurfnetTransactionStatus as Record,
};

use crate::journal::{Entry, Span};

#[derive(Clone, Copy)]
pub struct Summary {
    pub signature: Signature,
    pub slot: u64,
    pub time: i64,
    pub failed: bool,
    record: Span,
}

/// Transactions are numbered in the order in which they ran.
#[derive(Default)]
pub struct Index {
    pub summaries: Vec<Summary>,
    by_signature: HashMap<Signature, usize>,
    by_address: HashMap<Pubkey, Vec<usize>>,
}

impl Index {
    pub fn add(&mut self, entry: &Entry, record: Span) -> Result<()> {
        let (signature, number) = (Signature::try_from(entry.signature)?, self.summaries.len());
        self.summaries.push(Summary { signature, slot: entry.slot, time: entry.time, failed: entry.failed, record });
        self.by_signature.insert(signature, number);
        for address in entry.addresses.as_chunks::<32>().0 {
            self.by_address.entry(Pubkey::from(*address)).or_default().push(number);
        }
        Ok(())
    }

    pub fn find(&self, signature: &Signature) -> Option<Summary> {
        self.by_signature.get(signature).map(|&number| self.summaries[number])
    }

    /// The transactions that name `address` and ran between the two signatures, newest first.
    pub fn between(
        &self,
        address: &Pubkey,
        until: Option<Signature>,
        before: Option<Signature>,
    ) -> impl Iterator<Item = Summary> {
        let numbers = self.by_address.get(address).map_or(&[][..], Vec::as_slice);
        // As on a validator, nothing comes before an unknown signature, and an unknown `until` is no limit.
        let end = before.map_or(usize::MAX, |before| self.by_signature.get(&before).copied().unwrap_or(0));
        let start = until.and_then(|until| self.by_signature.get(&until)).map_or(0, |number| number + 1);
        let older = &numbers[..numbers.partition_point(|&number| number < end)];
        older.iter().rev().take_while(move |&&number| number >= start).map(|&number| self.summaries[number])
    }
}

#[derive(Clone)]
pub struct History {
    pub index: Arc<RwLock<Index>>,
    journal: Arc<File>,
    /// What Surfpool has just stored, until the node takes it to write the journal.
    fresh: Option<(String, Record)>,
}

impl History {
    pub fn new(index: Index, journal: File) -> Self {
        Self { index: Arc::new(RwLock::new(index)), journal: Arc::new(journal), fresh: None }
    }

    pub fn record(&self, summary: &Summary) -> StorageResult<Record> {
        let mut json = vec![0; summary.record.length];
        (self.journal.read_exact_at(&mut json, summary.record.offset).map_err(serde_json::Error::io))
            .and_then(|()| serde_json::from_slice(&json))
            .map_err(|error| StorageError::DeserializeValueError("journal".into(), error))
    }
}

/// Surfpool's table of transactions. The journal only grows, so `take` and `clear` reach only the fresh record.
impl Storage<String, Record> for History {
    fn store(&mut self, signature: String, record: Record) -> StorageResult<()> {
        self.fresh = Some((signature, record));
        Ok(())
    }

    fn take(&mut self, signature: &String) -> StorageResult<Option<Record>> {
        Ok(self.fresh.take().filter(|(fresh, _)| fresh == signature).map(|(_, record)| record))
    }

    fn clear(&mut self) -> StorageResult<()> {
        self.fresh = None;
        Ok(())
    }

    fn get(&self, signature: &String) -> StorageResult<Option<Record>> {
        if let Some((_, record)) = self.fresh.as_ref().filter(|(fresh, _)| fresh == signature) {
            return Ok(Some(record.clone()));
        }
        let summary = signature.parse().ok().and_then(|signature| self.index.read().find(&signature));
        summary.map(|summary| self.record(&summary)).transpose()
    }

    fn keys(&self) -> StorageResult<Vec<String>> {
        Ok(self.index.read().summaries.iter().map(|summary| summary.signature.to_string()).collect())
    }

    fn into_iter(&self) -> StorageResult<Box<dyn Iterator<Item = (String, Record)> + '_>> {
        let index = self.index.read();
        let all = index.summaries.iter().map(|summary| Ok((summary.signature.to_string(), self.record(summary)?)));
        Ok(Box::new(all.collect::<StorageResult<Vec<_>>>()?.into_iter()))
    }

    fn count(&self) -> StorageResult<u64> {
        Ok(self.index.read().summaries.len() as u64)
    }

    fn clone_box(&self) -> Box<dyn Storage<String, Record>> {
        Box::new(self.clone())
    }
}
