//! Puts the program on a cluster, or replaces it, through the upgradeable loader.
//!
//! The upload goes to a buffer whose address follows from the authority and the program, so a run that was cut short
//! is taken up by the next, and no rent is stranded.
use crate::{Account, Chain, Error, Instruction, Keypair, Pubkey, Result, Signer};
use anchor_lang::solana_program::bpf_loader_upgradeable::{self as loader, UpgradeableLoaderState as State};
use anchor_lang::solana_program::system_instruction;
use futures_util::future::join_all;
use std::time::Duration;

/// What fits in a transaction beside a compute budget.
const CHUNK: usize = 960;
const WRITE_UNITS: u32 = 5_000;
const CONCURRENT_WRITES: usize = 32;
/// Each writes what the ones before it did not land.
const ROUNDS: usize = 10;
/// The loader refuses to grow a program by less.
const LEAST_GROWTH: usize = 10_240;
const SLOT_WAITS: usize = 300;
const SLOT_WAIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deployed {
    pub slot: u64,
    /// None once the program can no longer be changed.
    pub upgrade_authority: Option<Pubkey>,
}

/// The program, if it is on the cluster.
pub async fn deployed(chain: &Chain) -> Result<Option<Deployed>> {
    Ok(match chain.account(&chain.addresses().program_data()).await?.as_ref().and_then(state) {
        Some(State::ProgramData { slot, upgrade_authority_address }) => {
            Some(Deployed { slot, upgrade_authority: upgrade_authority_address })
        }
        _ => None,
    })
}

pub fn set_upgrade_authority(program: &Pubkey, present: &Pubkey, next: &Pubkey) -> Instruction {
    loader::set_upgrade_authority(program, present, Some(next))
}

/// Whether the program on the cluster is `code`. The loader fills what room is left with zeros.
pub async fn runs(chain: &Chain, code: &[u8]) -> Result<bool> {
    Ok(room(chain).await?.strip_prefix(code).is_some_and(|rest| rest.iter().all(|byte| *byte == 0)))
}

/// The lamports that [`deploy`] or an upgrade still needs, at most.
pub async fn cost(chain: &Chain, authority: &Pubkey, code: &[u8]) -> Result<u64> {
    let account = match room(chain).await?.len() {
        0 => State::size_of_program(),
        room => growth(room, code),
    };
    let rent = chain.rent(State::size_of_programdata(code.len())).await? + chain.rent(account).await?;
    let fees = chain.fee(WRITE_UNITS).saturating_mul(code.len().div_ceil(CHUNK) as u64);
    Ok(rent.saturating_add(fees).saturating_sub(chain.lamports(&buffer(chain, authority)?.0).await?))
}

/// `authority` pays, and becomes the upgrade authority. `progress` hears how many bytes are uploaded.
pub async fn deploy(
    chain: &Chain,
    authority: &Keypair,
    program: &Keypair,
    code: &[u8],
    progress: impl Fn(usize),
) -> Result<()> {
    let key = authority.pubkey();
    let address = buffer(chain, &key)?.0;
    in_rounds(async || {
        if deployed(chain).await?.is_some() {
            return Ok(true);
        }
        if !fill(chain, authority, code, &progress).await? {
            return Ok(false);
        }
        let rent = chain.rent(State::size_of_program()).await?;
        let finish = loader::deploy_with_max_program_len(&key, &program.pubkey(), &address, &key, rent, code.len());
        chain.deliver(&chain.prepare(&finish.map_err(invalid)?, authority, &[program]).await?).await.map(|_| true)
    })
    .await
}

/// Uploads `code`, makes room for it and gives the buffer to the upgrade `authority`. Returns the instruction with
/// which that one replaces the program, and which gives the buffer's rent back to `payer`.
pub async fn stage_upgrade(
    chain: &Chain,
    payer: &Keypair,
    authority: &Pubkey,
    code: &[u8],
    progress: impl Fn(usize),
) -> Result<Instruction> {
    let (key, program) = (payer.pubkey(), chain.addresses().program);
    let address = buffer(chain, &key)?.0;
    in_rounds(async || {
        if !fill(chain, payer, code, &progress).await? {
            return Ok(false);
        }
        let growth = u32::try_from(growth(room(chain).await?.len(), code)).map_err(invalid)?;
        if growth > 0 {
            await_callable(chain).await?;
            chain.send(&[loader::extend_program(&program, Some(&key), growth)], payer).await?;
        }
        if chain.account(&address).await?.as_ref().and_then(keeper) != Some(*authority) {
            chain.send(&[loader::set_buffer_authority(&address, &key, authority)], payer).await?;
        }
        Ok(true)
    })
    .await?;
    await_callable(chain).await?;
    Ok(loader::upgrade(&program, &address, authority, &key))
}

/// Repeats `round` until it says that all is done. What an interrupted run had sent can land during this one, so each
/// round must start from what is on the cluster.
async fn in_rounds(round: impl AsyncFn() -> Result<bool>) -> Result<()> {
    let mut failure = Error::Expired;
    for _ in 0..ROUNDS {
        match round().await {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(error @ (Error::Undecided { .. } | Error::Invalid(_))) => return Err(error),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// A program can be neither called nor changed in the slot that last changed it.
pub async fn await_callable(chain: &Chain) -> Result<()> {
    let mut found = None;
    for _ in 0..SLOT_WAITS {
        if found.is_none() {
            found = deployed(chain).await?;
        }
        let slot = chain.accounts_at_one_slot(&[chain.addresses().program]).await?.0;
        if found.is_some_and(|program| program.slot < slot) {
            return Ok(());
        }
        tokio::time::sleep(SLOT_WAIT).await;
    }
    Err(Error::Rpc("the program has not become callable".into()))
}

fn invalid(cause: impl ToString) -> Error {
    Error::Invalid(cause.to_string())
}

fn state(account: &Account) -> Option<State> {
    bincode::deserialize(&account.data).ok().filter(|_| account.owner == loader::ID)
}

/// Who may write to a buffer.
fn keeper(account: &Account) -> Option<Pubkey> {
    match state(account)? {
        State::Buffer { authority_address } => authority_address,
        _ => None,
    }
}

/// The space that the program has for its code, which is none until it is deployed.
async fn room(chain: &Chain) -> Result<Vec<u8>> {
    let data = chain.account(&chain.addresses().program_data()).await?.map(|account| account.data).unwrap_or_default();
    Ok(data.get(State::size_of_programdata_metadata()..).unwrap_or_default().to_vec())
}

fn growth(room: usize, code: &[u8]) -> usize {
    if code.len() > room { (code.len() - room).max(LEAST_GROWTH) } else { 0 }
}

/// Writes what the buffer lacks. True if it lacked nothing.
async fn fill(chain: &Chain, authority: &Keypair, code: &[u8], progress: &impl Fn(usize)) -> Result<bool> {
    let held = open_buffer(chain, authority, code).await?;
    write(chain, authority, code, &held, progress).await.map(|()| held == code)
}

/// The buffer's address and its seed.
fn buffer(chain: &Chain, authority: &Pubkey) -> Result<(Pubkey, String)> {
    let seed: String = chain.addresses().program.to_string().chars().take(32).collect();
    Ok((Pubkey::create_with_seed(authority, &seed, &loader::ID).map_err(invalid)?, seed))
}

/// What the buffer holds. One that was made for code of another length is closed first, which returns its rent.
async fn open_buffer(chain: &Chain, authority: &Keypair, code: &[u8]) -> Result<Vec<u8>> {
    let (key, size) = (authority.pubkey(), State::size_of_buffer(code.len()));
    let (address, seed) = buffer(chain, &key)?;
    match chain.account(&address).await?.filter(|account| account.owner == loader::ID) {
        Some(account)
            if keeper(&account) != Some(key) && account.data.get(State::size_of_buffer_metadata()..) != Some(code) =>
        {
            return Err(invalid(format!(
                "The buffer {address} holds another build for the upgrade authority. It must use or close that one; \
                 or pay with another key"
            )));
        }
        Some(mut account) if account.data.len() == size => return Ok(account.data.split_off(size - code.len())),
        Some(_) => drop(chain.send(&[loader::close(&address, &key, &key)], authority).await?),
        None => {}
    }
    // Anyone can have sent lamports to the address, which would fail a plain creation.
    let rent = chain.rent(State::size_of_programdata(code.len())).await?;
    let mut instructions = vec![
        system_instruction::transfer(&key, &address, rent.saturating_sub(chain.lamports(&address).await?)),
        system_instruction::allocate_with_seed(&address, &key, &seed, size as u64, &loader::ID),
    ];
    instructions.extend(loader::create_buffer(&key, &address, &key, rent, code.len()).map_err(invalid)?.pop());
    chain.send(&instructions, authority).await?;
    Ok(vec![0; code.len()])
}

async fn write(chain: &Chain, authority: &Keypair, code: &[u8], held: &[u8], progress: &impl Fn(usize)) -> Result<()> {
    let key = authority.pubkey();
    let address = buffer(chain, &key)?.0;
    let chunks = (0..).step_by(CHUNK).zip(code.chunks(CHUNK).zip(held.chunks(CHUNK)));
    let missing: Vec<(u32, _)> = chunks.filter(|(_, (wanted, held))| wanted != held).collect();
    for (done, batch) in (0..).step_by(CONCURRENT_WRITES).zip(missing.chunks(CONCURRENT_WRITES)) {
        progress(code.len().saturating_sub((missing.len() - done) * CHUNK));
        let recent = chain.blockhash().await?;
        let send = async |&(offset, (bytes, _)): &(u32, (&[u8], &[u8]))| {
            let write = loader::write(&address, &key, offset, bytes.to_vec());
            chain.deliver(&chain.sign(&[write], WRITE_UNITS, &[authority], recent)?).await
        };
        for outcome in join_all(batch.iter().map(send)).await {
            if outcome != Err(Error::Expired) {
                outcome?;
            }
        }
    }
    Ok(())
}
