//! Small adjustments to instructions, and their packing for a wallet.
use crate::{AccountMeta, Error, Hash, Instruction, Pubkey, Result, Transaction, token_address};
use base64::prelude::*;
use solana_compute_budget_interface::ComputeBudgetInstruction;
use solana_message::Message;

/// A compute limit that covers `item_mint` and `plot_buy`, which can pass the default of 200,000.
pub const MINT_UNITS: u32 = 350_000;

/// A compute limit, and a priority fee in micro-lamports a unit.
pub fn compute_budget(units: u32, price: u64) -> [Instruction; 2] {
    [ComputeBudgetInstruction::set_compute_unit_limit(units), ComputeBudgetInstruction::set_compute_unit_price(price)]
}

/// Makes a signing `wallet` use `account` for `mint`, where the builders assume its associated token account.
pub fn spend_from(mut instruction: Instruction, wallet: &Pubkey, mint: &Pubkey, account: &Pubkey) -> Instruction {
    let associated = token_address(wallet, mint);
    for meta in instruction.accounts.iter_mut().filter(|meta| meta.pubkey == associated) {
        meta.pubkey = *account;
    }
    instruction
}

/// Delivers to another `account` of a wallet whose associated token account is frozen or has a new owner.
pub fn deliver_elsewhere(instruction: Instruction, wallet: &Pubkey, mint: &Pubkey, account: &Pubkey) -> Instruction {
    let mut instruction = spend_from(instruction, wallet, mint, account);
    instruction.accounts.push(AccountMeta::new_readonly(token_address(wallet, mint), false));
    instruction
}

/// A transaction for `payer`'s wallet to sign.
pub fn unsigned_base64(instructions: &[Instruction], payer: &Pubkey, blockhash: &Hash) -> Result<String> {
    to_base64(&Transaction::new_unsigned(Message::new_with_blockhash(instructions, Some(payer), blockhash)))
}

pub(crate) fn to_base64(transaction: &Transaction) -> Result<String> {
    const MAX_BYTES: usize = 1_232;
    let bytes = bincode::serialize(transaction).map_err(|error| Error::Invalid(error.to_string()))?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::Invalid(format!("The transaction has {} bytes; the most is {MAX_BYTES}", bytes.len())));
    }
    Ok(BASE64_STANDARD.encode(bytes))
}
