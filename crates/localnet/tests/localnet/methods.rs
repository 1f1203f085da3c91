//! The RPC methods that the relay and the app use, before and after a restart.

use std::time::Duration;

use anchor_spl::token::{ID as TOKEN, spl_token::instruction as token};
use serde_json::{Value, json};
use solana_client::{
    pubsub_client::PubsubClient,
    rpc_client::GetConfirmedSignaturesForAddress2Config as Window,
    rpc_config::{CommitmentConfig, RpcTransactionLogsConfig, RpcTransactionLogsFilter},
    rpc_request::RpcRequest,
};
use solana_keypair::Keypair;
use solana_program::pubkey::Pubkey;
use solana_signer::Signer;
use solana_system_interface::instruction::{create_account, transfer};
use solana_transaction_error::TransactionError;
use tempfile::tempdir;

use crate::chain::{Chain, SOL, eventually};

fn call(chain: &Chain, method: &'static str, params: Value) -> Result<Value, String> {
    chain.rpc.send(RpcRequest::Custom { method }, params).map_err(|error| error.to_string())
}

/// The sorted values of one field in a list, whether or not the answer has a context.
fn listed(chain: &Chain, method: &'static str, params: Value, field: &str) -> Vec<Pubkey> {
    let answer = call(chain, method, params).unwrap();
    let list = answer.get("value").unwrap_or(&answer).as_array().unwrap();
    let mut addresses: Vec<Pubkey> = list.iter().map(|it| it[field].as_str().unwrap().parse().unwrap()).collect();
    addresses.sort();
    addresses
}

#[test]
fn scans_list_the_open_token_accounts_and_a_closed_one_stays_closed() {
    let data = tempdir().unwrap();
    let chain = Chain::start(data.path(), 20);
    let (payer, [mint, kept, closed, refilled]) = (chain.wallet(), [(); 4].map(|()| Keypair::new()));
    let (owner, m) = (payer.pubkey(), mint.pubkey());
    let create = |account: &Keypair, size| create_account(&owner, &account.pubkey(), SOL, size, &TOKEN);
    chain.send(&[create(&mint, 82), token::initialize_mint2(&TOKEN, &m, &owner, None, 6).unwrap()], &[&payer, &mint]);
    for account in [&kept, &closed, &refilled] {
        let open = token::initialize_account3(&TOKEN, &account.pubkey(), &m, &owner).unwrap();
        let fill = token::mint_to(&TOKEN, &m, &account.pubkey(), &owner, &[], 500_000).unwrap();
        chain.send(&[create(account, 165), open, fill], &[&payer, account]);
    }
    let closings = [closed.pubkey(), refilled.pubkey()].map(|account| {
        let empty = token::transfer(&TOKEN, &account, &kept.pubkey(), &owner, &[], 500_000).unwrap();
        chain.send(&[empty, token::close_account(&TOKEN, &account, &owner, &owner, &[]).unwrap()], &[&payer])
    });
    chain.rpc.request_airdrop(&refilled.pubkey(), SOL).unwrap();

    let check = |chain: Chain| {
        let (open, base64) = ([kept.pubkey()], json!({"encoding": "base64"}));
        let filters = json!([{"dataSize": 165}, {"memcmp": {"offset": 32, "bytes": owner.to_string()}}]);
        let filtered = json!([TOKEN.to_string(), {"encoding": "base64", "filters": filters}]);
        assert_eq!(listed(&chain, "getProgramAccounts", filtered, "pubkey"), open);
        let all = listed(&chain, "getProgramAccounts", json!([TOKEN.to_string(), base64]), "pubkey");
        assert!(all.contains(&m) && !all.contains(&refilled.pubkey()));
        assert_eq!(listed(&chain, "getTokenLargestAccounts", json!([m.to_string()]), "address"), open);
        let by_owner = json!([owner.to_string(), {"mint": m.to_string()}, {"encoding": "jsonParsed"}]);
        assert_eq!(listed(&chain, "getTokenAccountsByOwner", by_owner, "pubkey"), open);
        assert_eq!(chain.rpc.get_token_account_balance(&kept.pubkey()).unwrap().ui_amount_string, "1.5");
        assert_eq!(chain.rpc.get_multiple_accounts(&[closed.pubkey()]).unwrap(), [None]);
        let closing = call(&chain, "getTransaction", json!([closings[0].to_string(), base64])).unwrap();
        assert_eq!(closing["meta"]["postTokenBalances"].as_array().unwrap().len(), 1);
    };
    check(chain);
    check(Chain::start(data.path(), 20));
}

#[test]
fn airdrops_simulations_and_log_subscriptions_work_across_a_restart() {
    let (data, wallet) = (tempdir().unwrap(), Keypair::new());
    let address = wallet.pubkey();
    for run in 1..=2 {
        let chain = Chain::start(data.path(), 20);
        let filter = RpcTransactionLogsFilter::Mentions(vec![address.to_string()]);
        let config = RpcTransactionLogsConfig { commitment: Some(CommitmentConfig::confirmed()) };
        let websocket = format!("ws://127.0.0.1:{}", chain.port() + 1);
        let (subscription, logs) = PubsubClient::logs_subscribe(&websocket, filter, config).unwrap();

        let equal = [(); 2].map(|()| chain.rpc.request_airdrop(&address, SOL).unwrap());
        assert_ne!(equal[0], equal[1]);
        assert_eq!(chain.rpc.get_balance(&address).unwrap(), run * 2 * SOL);

        let simulate = |lamports| {
            let transaction = chain.sign(&[transfer(&address, &Pubkey::new_unique(), lamports)], &[&wallet]);
            chain.rpc.simulate_transaction(&transaction).unwrap().value.err
        };
        assert!(simulate(SOL).is_none() && simulate(9 * SOL).is_some());
        assert_eq!(chain.rpc.get_balance(&address).unwrap(), run * 2 * SOL);

        // Surfpool acknowledges a subscription just before it registers it.
        let mut touches = Vec::new();
        eventually(|| {
            touches.push(chain.rpc.request_airdrop(&address, 0).unwrap().to_string());
            logs.recv_timeout(Duration::from_millis(200)).is_ok_and(|told| touches.contains(&told.value.signature))
        });
        drop((chain, subscription));
    }
}

#[test]
fn a_transaction_runs_once_and_a_failed_one_is_kept_with_its_fee() {
    let (data, to) = (tempdir().unwrap(), Pubkey::new_unique());
    let chain = Chain::start(data.path(), 100);
    let payer = chain.wallet();
    let [good, bad] = [SOL, 500 * SOL].map(|amount| chain.sign(&[transfer(&payer.pubkey(), &to, amount)], &[&payer]));
    let sent = [chain.send_unchecked(&good), chain.send_unchecked(&bad)];
    chain.wait_for(&sent[1], CommitmentConfig::confirmed());

    let check = |chain: Chain| {
        for transaction in [&good, &bad] {
            let refusal = chain.rpc.send_transaction(transaction).unwrap_err();
            assert_eq!(refusal.get_transaction_error(), Some(TransactionError::AlreadyProcessed));
            chain.send_unchecked(transaction);
        }
        assert_eq!(chain.rpc.get_balance(&payer.pubkey()).unwrap(), 99 * SOL - 10_000);
        assert_eq!(chain.history(&to), sent);
        let page =
            call(&chain, "getSignaturesForAddress", json!([to.to_string(), {"commitment": "confirmed"}])).unwrap();
        assert!(page[0]["err"].is_object() && page[1]["err"].is_null());
    };
    check(chain);
    check(Chain::start(data.path(), 100));
}

#[test]
fn what_no_cluster_would_include_leaves_no_trace() {
    let (data, to) = (tempdir().unwrap(), Pubkey::new_unique());
    let chain = Chain::start(data.path(), 20);
    let (payer, penniless) = (chain.wallet(), Keypair::new());
    let pay = |from: &Keypair| chain.sign(&[transfer(&from.pubkey(), &to, SOL)], &[from]);
    let mut expired = pay(&payer);
    expired.sign(&[&payer], [9; 32].into());
    let dropped = [chain.send_unchecked(&expired), chain.send_unchecked(&pay(&penniless))];
    let (mut unsigned, mut malformed) = (pay(&payer), pay(&payer));
    unsigned.signatures[0] = [1; 64].into();
    malformed.message.instructions[0].accounts[0] = 200;
    assert!(chain.rpc.send_transaction(&unsigned).is_err() && chain.rpc.send_transaction(&malformed).is_err());

    let good = chain.rpc.send_transaction(&pay(&payer)).unwrap();
    chain.wait_for(&good, CommitmentConfig::confirmed());
    assert_eq!(chain.history(&to), [good]);
    assert_eq!(chain.rpc.get_signature_statuses(&dropped).unwrap().value, [None, None]);
    assert!(call(&chain, "surfnet_setAccount", json!([to.to_string(), {}])).unwrap_err().contains("not found"));
}

#[test]
fn signatures_come_newest_first_between_their_bounds() {
    let (data, to) = (tempdir().unwrap(), Pubkey::new_unique());
    let chain = Chain::start(data.path(), 10);
    let sent: Vec<_> = (0..5).map(|_| chain.rpc.request_airdrop(&to, SOL).unwrap()).collect();
    chain.wait_for(&sent[4], CommitmentConfig::finalized());

    let page = |until, before, limit| chain.page(&to, Window { until, before, limit, commitment: None });
    let unknown = Some([3; 64].into());
    assert_eq!(page(None, None, Some(2)), [sent[4], sent[3]]);
    assert_eq!(page(Some(sent[0]), Some(sent[3]), None), [sent[2], sent[1]]);
    assert_eq!(page(Some(sent[4]), None, None), []);
    assert_eq!(page(Some(sent[3]), Some(sent[1]), None), []);
    assert_eq!((page(unknown, None, None).len(), page(None, unknown, None).len()), (5, 0));
    assert_eq!(call(&chain, "getSignaturesForAddress", json!([to.to_string()])).unwrap().as_array().unwrap().len(), 5);
    for params in [json!(["0"]), json!([to.to_string(), {"limit": 1001}]), json!([to.to_string(), {"until": "x"}])] {
        assert!(call(&chain, "getSignaturesForAddress", params).unwrap_err().contains("-32602"));
    }
}
