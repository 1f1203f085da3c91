//! What a SIGKILL may not do.

use std::{fs, thread, time::SystemTime};

use parking_lot::Mutex;
use rand::{Rng, SeedableRng, rngs::StdRng};
use solana_client::{
    pubsub_client::PubsubClient,
    rpc_client::RpcClient,
    rpc_config::{CommitmentConfig, RpcSignatureSubscribeConfig},
};
use solana_program::{clock::Clock, pubkey::Pubkey, sysvar};
use solana_signer::Signer;
use solana_system_interface::instruction::transfer;
use solana_transaction::Transaction;
use solana_transaction_status_client_types::UiTransactionEncoding;
use tempfile::tempdir;

use crate::chain::{Chain, SOL, eventually};

const FEE: u64 = 5_000;
const PAYMENT: u64 = 1_000_000;

#[test]
fn a_kill_under_load_neither_tears_nor_loses_nor_repeats_a_transaction() {
    let (data, mut random) = (tempdir().unwrap(), StdRng::seed_from_u64(2));
    let mut chain = Chain::start(data.path(), 20);
    let (payer, left, right) = (chain.wallet(), Pubkey::new_unique(), Pubkey::new_unique());
    let (mut earlier, genesis) = (Vec::new(), chain.rpc.get_genesis_hash().unwrap());

    for _ in 0..12 {
        let (sent, acknowledged, seen) = (Mutex::new(Vec::new()), Mutex::new(Vec::new()), Mutex::new((0, 0, 0)));
        let (url, blockhash) = (chain.rpc.url(), chain.rpc.get_latest_blockhash().unwrap());
        let send_until_killed = || {
            let rpc = RpcClient::new(&url);
            for _ in 0..200 {
                let mut payments = [left, right].map(|to| transfer(&payer.pubkey(), &to, PAYMENT));
                payments[0].accounts.push(solana_transaction::AccountMeta::new_readonly(Pubkey::new_unique(), false));
                let transaction =
                    Transaction::new_signed_with_payer(&payments, Some(&payer.pubkey()), &[&payer], blockhash);
                sent.lock().push(transaction.clone());
                let Ok(signature) = rpc.send_transaction(&transaction) else { return };
                acknowledged.lock().push(signature);
            }
        };
        let watch_until_killed = || {
            let rpc = RpcClient::new_with_commitment(&url, CommitmentConfig::processed());
            for _ in 0..10_000 {
                let (Ok(epoch), Ok(balance)) = (rpc.get_epoch_info(), rpc.get_balance(&left)) else { return };
                *seen.lock() = (epoch.absolute_slot, epoch.block_height, balance);
            }
        };
        let kill_after = random.random_range(1..30);
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(send_until_killed);
            }
            scope.spawn(watch_until_killed);
            eventually(|| acknowledged.lock().len() >= kill_after);
            drop(chain);
        });

        chain = Chain::start(data.path(), 20);
        let (slot, height, balance) = seen.into_inner();
        let (epoch, history) = (chain.rpc.get_epoch_info().unwrap(), chain.history(&left));
        assert!(epoch.absolute_slot >= slot && epoch.block_height >= height);
        assert!(chain.rpc.get_balance(&left).unwrap() >= balance);
        assert!(history.starts_with(&earlier));
        assert!(acknowledged.into_inner().iter().all(|signature| history.contains(signature)));

        let last = sent.into_inner().iter().map(|transaction| chain.send_unchecked(transaction)).last().unwrap();
        let slot = chain.rpc.get_slot().unwrap();
        eventually(|| chain.rpc.get_slot().unwrap() > slot);
        earlier = chain.history(&left);
        let paid = earlier.len() as u64;
        assert!(earlier.contains(&last));
        assert_eq!([left, right].map(|to| chain.rpc.get_balance(&to).unwrap()), [paid * PAYMENT; 2]);
        assert_eq!(chain.rpc.get_balance(&payer.pubkey()).unwrap(), 100 * SOL - paid * (2 * PAYMENT + FEE));
    }
    assert_eq!(chain.rpc.get_genesis_hash().unwrap(), genesis);
}

#[test]
fn what_was_only_processed_at_the_kill_is_confirmed_and_finalized_in_order() {
    let (data, to) = (tempdir().unwrap(), Pubkey::new_unique());
    let chain = Chain::start(data.path(), 3_600_000);
    let payer = chain.wallet();
    let sent: Vec<_> = (1..=8).map(|n| chain.send(&[transfer(&payer.pubkey(), &to, n * PAYMENT)], &[&payer])).collect();
    let unsent = chain.sign(&[transfer(&payer.pubkey(), &to, SOL)], &[&payer]);
    assert_eq!(chain.history(&to), []);
    drop(chain);

    let chain = Chain::start(data.path(), 40);
    assert_eq!(chain.history(&to), sent);
    let config = RpcSignatureSubscribeConfig { commitment: Some(CommitmentConfig::finalized()), ..Default::default() };
    let websocket = format!("ws://127.0.0.1:{}", chain.port() + 1);
    let (subscription, told) = PubsubClient::signature_subscribe(&websocket, &sent[7], Some(config)).unwrap();
    chain.rpc.send_transaction(&unsent).expect("a blockhash outlives a restart");
    told.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    assert!(chain.page(&to, Default::default()).into_iter().rev().collect::<Vec<_>>().starts_with(&sent));
    assert!(chain.rpc.get_transaction(&sent[0], UiTransactionEncoding::Json).unwrap().block_time.is_some());
    // Its reader ends only when the socket does.
    drop((chain, subscription));
}

#[test]
fn the_clock_is_the_wall_clock_whatever_the_slots_add_up_to() {
    let data = tempdir().unwrap();
    let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let clock = |chain: &Chain| -> Clock {
        bincode::deserialize(&chain.rpc.get_account_data(&sysvar::clock::ID).unwrap()).unwrap()
    };
    // Closing a block takes longer than this slot, so time counted in slots would fall behind.
    let chain = Chain::start(data.path(), 1);
    for _ in 0..2 {
        let next = now() + 1;
        eventually(|| now() >= next);
        let slot = clock(&chain).slot;
        eventually(|| clock(&chain).slot > slot);
        assert!((next..=now() + 1).contains(&clock(&chain).unix_timestamp));
    }
    drop(chain);

    let started = now();
    let restarted = clock(&Chain::start(data.path(), 3_600_000));
    assert!((started..=now()).contains(&restarted.unix_timestamp));
}

/// Never rewrite this file: it stands for the data folders that users have.
#[test]
fn a_journal_of_format_1_opens() {
    let (data, wallet) = (tempdir().unwrap(), Pubkey::from_str_const("Hero111111111111111111111111111111111111111"));
    fs::write(data.path().join("journal"), include_bytes!("format-1.journal")).unwrap();
    let chain = Chain::start(data.path(), 20);
    assert_eq!(chain.rpc.get_balance(&wallet).unwrap(), 3 * SOL);
    let history = chain.history(&wallet);
    assert_eq!(history.len(), 2);
    let second = chain.rpc.get_transaction(&history[1], UiTransactionEncoding::Json).unwrap().transaction.meta.unwrap();
    assert_eq!((second.pre_balances[1], second.post_balances[1]), (SOL, 3 * SOL));
}
