//! The chain on disk: one append-only file, in which a transaction and all that it changed are a single entry.
//!
//! | Part | Bytes, numbers little-endian |
//! | --- | --- |
//! | Header | `SELDANET`, version (8), genesis hash (32), open slot (8), length known to be on disk (8) |
//! | Each entry | length (4), the first 8 bytes of its SHA-256, an [`Entry`] in bincode |

use std::{
    fs::{self, File, TryLockError},
    io::{BufReader, Read},
    os::unix::fs::FileExt,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const MAGIC: [u8; 8] = *b"SELDANET";
const VERSION: u64 = 1;
const HEADER_SIZE: usize = 64;
const FRAME_SIZE: usize = 12;
/// How long the node before us may take to notice that its parent is gone.
const LOCK_LIMIT: Duration = Duration::from_secs(3);

#[derive(Serialize, Deserialize)]
struct Header {
    magic: [u8; 8],
    version: u64,
    genesis: [u8; 32],
    slot: u64,
    synced: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<'a> {
    pub slot: u64,
    pub time: i64,
    pub signature: &'a [u8],
    pub failed: bool,
    /// Every address that the transaction names, 32 bytes each.
    pub addresses: &'a [u8],
    pub accounts: Vec<SavedAccount<'a>>,
    /// The transaction and its outcome, in Surfpool's JSON. It is parsed only when asked for.
    pub record: &'a [u8],
}

/// An account as a transaction left it. A closed one has no lamports.
#[derive(Serialize, Deserialize)]
pub struct SavedAccount<'a> {
    /// The address. If an offset (8) follows it, `data` is only the part that changed, and goes there.
    pub place: &'a [u8],
    pub owner: &'a [u8],
    pub lamports: u64,
    pub executable: bool,
    pub rent_epoch: u64,
    pub data: &'a [u8],
}

/// Where an entry's record lies in the file.
#[derive(Clone, Copy)]
pub struct Span {
    pub offset: u64,
    pub length: usize,
}

impl Entry<'_> {
    /// The record is the entry's last field.
    fn record_ending_at(&self, end: u64) -> Span {
        Span { offset: end - self.record.len() as u64, length: self.record.len() }
    }
}

pub struct Journal {
    file: File,
    header: Header,
    length: u64,
}

impl Journal {
    /// Opens or creates the journal, passes each entry to `replay`, and drops one that a kill cut short.
    pub fn open(path: &Path, mut replay: impl FnMut(&Entry, Span) -> Result<()>) -> Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        lock(&file)?;
        if file.metadata()?.len() == 0 {
            let header = Header { magic: MAGIC, version: VERSION, genesis: rand::random(), slot: 0, synced: 0 };
            file.write_all_at(&bincode::serialize(&header)?, 0)?;
        }

        let mut reader = BufReader::with_capacity(1 << 20, &file);
        let mut header: Header = match bincode::deserialize_from(&mut reader) {
            Ok(header @ Header { magic: MAGIC, .. }) => header,
            _ => bail!("it is not a localnet journal"),
        };
        ensure!(header.version == VERSION, "a later release wrote it, in format {}", header.version);
        let mut length = HEADER_SIZE as u64;
        while let Some(payload) = next_payload(&mut reader)? {
            length += (FRAME_SIZE + payload.len()) as u64;
            let entry: Entry = bincode::deserialize(&payload)?;
            header.slot = header.slot.max(entry.slot);
            replay(&entry, entry.record_ending_at(length))?;
        }
        ensure!(length >= header.synced, "it is damaged at byte {length}; restore the data folder from a backup");
        file.set_len(length)?;
        Ok(Self { file, header, length })
    }

    pub fn genesis(&self) -> [u8; 32] {
        self.header.genesis
    }

    /// The last slot that anyone can have seen.
    pub fn slot(&self) -> u64 {
        self.header.slot
    }

    pub fn reader(&self) -> Result<File> {
        Ok(self.file.try_clone()?)
    }

    /// Once this returns, the entry survives a kill.
    pub fn append(&mut self, entry: &Entry) -> Result<Span> {
        let payload = bincode::serialize(entry)?;
        let framed = [&u32::try_from(payload.len())?.to_le_bytes(), &checksum(&payload)[..], &payload].concat();
        self.file.write_all_at(&framed, self.length)?;
        self.length += framed.len() as u64;
        Ok(entry.record_ending_at(self.length))
    }

    /// Call before showing `slot` to anyone. Once this returns, all entries survive a power cut too.
    pub fn open_slot(&mut self, slot: u64) -> Result<()> {
        if self.header.synced < self.length {
            self.file.sync_data()?;
        }
        (self.header.slot, self.header.synced) = (slot, self.length);
        Ok(self.file.write_all_at(&bincode::serialize(&self.header)?, 0)?)
    }
}

fn lock(file: &File) -> Result<()> {
    let deadline = Instant::now() + LOCK_LIMIT;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) => ensure!(Instant::now() < deadline, "another localnet is running on it"),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// The next entry's bytes, or nothing where the whole entries end.
fn next_payload(reader: &mut impl Read) -> Result<Option<Vec<u8>>> {
    let mut read_up_to = |length: u64| {
        let mut bytes = Vec::with_capacity(length.min(1 << 16) as usize);
        reader.by_ref().take(length).read_to_end(&mut bytes).map(|_| bytes)
    };
    let frame = read_up_to(FRAME_SIZE as u64)?;
    let Some((length, expected)) = frame.split_first_chunk() else { return Ok(None) };
    let payload = read_up_to(u32::from_le_bytes(*length).into())?;
    Ok((checksum(&payload) == expected).then_some(payload))
}

fn checksum(payload: &[u8]) -> Vec<u8> {
    Sha256::digest(payload)[..FRAME_SIZE - 4].to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(slot: u64) -> Entry<'static> {
        Entry { slot, time: 0, signature: &[7; 64], failed: false, addresses: &[], accounts: vec![], record: b"{}" }
    }

    fn slots(path: &Path) -> Result<Vec<u64>> {
        let mut slots = Vec::new();
        Journal::open(path, |entry, _| {
            slots.push(entry.slot);
            Ok(())
        })?;
        Ok(slots)
    }

    /// A journal with one entry on disk and one merely written, and where the second begins.
    fn sample(path: &Path) -> Result<(Vec<u8>, usize)> {
        let mut journal = Journal::open(path, |_, _| Ok(()))?;
        journal.append(&entry(1))?;
        journal.open_slot(2)?;
        let second = journal.length as usize;
        journal.append(&entry(2))?;
        Ok((fs::read(path)?, second))
    }

    #[test]
    fn an_entry_cut_at_any_byte_is_dropped_whole() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("journal");
        let (bytes, second) = sample(&path)?;
        assert_eq!(slots(&path)?, [1, 2]);
        for length in second..bytes.len() {
            fs::write(&path, &bytes[..length])?;
            Journal::open(&path, |_, _| Ok(()))?.append(&entry(3))?;
            assert_eq!(slots(&path)?, [1, 3], "cut at {length}");
        }
        Ok(())
    }

    #[test]
    fn damage_to_what_was_confirmed_is_reported_and_the_file_is_left_alone() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("journal");
        let (bytes, second) = sample(&path)?;
        let cases =
            (HEADER_SIZE..second).map(|at| (at, "damaged")).chain([(0, "not a localnet"), (8, "later release")]);
        for (at, message) in cases {
            let mut damaged = bytes.clone();
            damaged[at] ^= 2;
            fs::write(&path, &damaged)?;
            assert!(slots(&path).unwrap_err().to_string().contains(message), "byte {at}");
            assert_eq!(fs::read(&path)?, damaged);
        }
        Ok(())
    }
}
