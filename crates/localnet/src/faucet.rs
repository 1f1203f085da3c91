//! Airdrops are ordinary transfers from a wallet that genesis fills, so they are journalled like any transaction.

use solana_account::Account;
use solana_keypair::Keypair;
use solana_program::{instruction::AccountMeta, native_token::LAMPORTS_PER_SOL, pubkey::Pubkey};
use solana_signer::Signer;
use solana_system_interface::{instruction::transfer, program::ID as SYSTEM};
use solana_transaction::Transaction;
use surfpool_core::surfnet::locker::SurfnetSvmLocker;

pub fn genesis() -> (Pubkey, Account) {
    (wallet().pubkey(), Account::new(1_000_000_000 * LAMPORTS_PER_SOL, 0, &SYSTEM))
}

pub fn airdrop(svm: &SurfnetSvmLocker, to: &Pubkey, lamports: u64) -> Transaction {
    let wallet = wallet();
    let mut transfer = transfer(&wallet.pubkey(), to, lamports);
    // An unused address gives each of two equal requests in one slot its own signature.
    transfer.accounts.push(AccountMeta::new_readonly(rand::random::<[u8; 32]>().into(), false));
    Transaction::new_signed_with_payer(&[transfer], Some(&wallet.pubkey()), &[&wallet], svm.latest_absolute_blockhash())
}

fn wallet() -> Keypair {
    Keypair::new_from_array(*b"The faucet of a Selda localnet. ")
}
