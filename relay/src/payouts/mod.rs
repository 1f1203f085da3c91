//! What the relay pays out on chain: claims, SOL that players buy, and the localnet's faucet.

pub mod claims;
pub mod courier;
mod delivery;
pub mod faucet;
mod flight;
pub mod sol;

use anchor_lang::solana_program::system_instruction;
use anyhow::Result;
use selda_client::{AccountMeta, Instruction, Prepared, Pubkey, Transaction};
use selda_protocol::{Code, Refusal, Sol};
use sqlx::PgExecutor;

use crate::Relay;

const KEY_BYTES: usize = 128;

/// A client's idempotency key, which is kept exactly as it was sent.
fn check_key(key: &str) -> Result<(), Refusal> {
    let fits = (1..=KEY_BYTES).contains(&key.len()) && !key.contains('\0');
    fits.then_some(()).ok_or_else(|| Code::BadMessage.because(format!("A key is text of 1 to {KEY_BYTES} bytes.")))
}

/// A transfer that names a random account as well, since two equal transfers in one block would be one transaction.
pub fn transfer_sol(from: &Pubkey, to: &Pubkey, Sol(lamports): Sol) -> Instruction {
    let mut transfer = system_instruction::transfer(from, to, lamports);
    transfer.accounts.push(AccountMeta::new_readonly(Pubkey::new_from_array(rand::random()), false));
    transfer
}

/// The fee of a transaction that carries a voucher, whose signature is charged for as the payer's is.
pub fn voucher_fee(relay: &Relay, units: u32) -> u64 {
    relay.chain.rpc.fee(units) + relay.chain.rpc.fee(0)
}

/// A transaction as the database keeps it.
fn saved(bytes: Option<&[u8]>, height: Option<i64>) -> Result<Option<Prepared>> {
    let (Some(bytes), Some(height)) = (bytes, height) else { return Ok(None) };
    let transaction: Transaction = bincode::deserialize(bytes)?;
    Ok(Some(Prepared { signature: transaction.signatures[0], transaction, last_valid_height: height.try_into()? }))
}

/// Counts lamports against today's budget for a purpose. False, with nothing counted, if they do not fit.
async fn sponsor(db: impl PgExecutor<'_>, purpose: &str, Sol(lamports): Sol, Sol(budget): Sol) -> Result<bool> {
    let sql = "insert into sponsor_days select (now() at time zone 'utc')::date, $1, $2 where $2 <= $3
               on conflict (day, purpose) do update set lamports = sponsor_days.lamports + $2 where sponsor_days.lamports + $2 <= $3";
    let query = sqlx::query(sql).bind(purpose).bind(i64::try_from(lamports)?).bind(i64::try_from(budget)?);
    Ok(query.execute(db).await?.rows_affected() == 1)
}
