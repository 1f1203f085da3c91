//! Serves Solana's JSON-RPC and WebSocket methods on loopback.
//!
//! Surfpool's cheat codes, bundles and admin methods are left out: they would change the chain behind the journal.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    str::FromStr,
};

use anyhow::{Context, Result};
use crossbeam_channel::Sender;
use jsonrpc_pubsub::{PubSubHandler, Session};
use serde::Deserialize;
use serde_json::{Value, json};
use solana_client::{
    rpc_config::RpcSignaturesForAddressConfig, rpc_custom_error::RpcCustomError,
    rpc_request::MAX_GET_CONFIRMED_SIGNATURES_FOR_ADDRESS2_LIMIT as MAX_SIGNATURES,
    rpc_response::RpcConfirmedTransactionStatusWithSignature as Listed,
};
use solana_transaction_status_client_types::TransactionConfirmationStatus::{Confirmed, Finalized};
use surfpool_core::{
    jsonrpc_core::{self, Error, MetaIoHandler, Params, futures::future::ready},
    jsonrpc_http_server,
    rpc::{
        RunloopContext, SurfpoolMiddleware, SurfpoolWebsocketMeta, SurfpoolWebsocketMiddleware,
        accounts_data::{AccountsData, SurfpoolAccountsDataRpc},
        accounts_scan::{AccountsScan, SurfpoolAccountsScanRpc},
        bank_data::{BankData, SurfpoolBankDataRpc},
        full::{Full, SurfpoolFullRpc},
        minimal::{Minimal, SurfpoolMinimalRpc},
        ws::{Rpc, SurfpoolWsRpc},
    },
    surfnet::{FINALIZATION_SLOT_THRESHOLD, locker::SurfnetSvmLocker},
};
use surfpool_types::{RpcConfig, SimnetCommand};
use tokio::runtime::Handle;

use crate::{faucet, history::History};

const PORT_ATTEMPTS: usize = 100;

pub struct Servers {
    http: jsonrpc_http_server::Server,
    _websocket: jsonrpc_ws_server::Server,
}

impl Servers {
    pub fn url(&self) -> String {
        format!("http://{}", self.http.address())
    }
}

/// The servers bind the ports themselves, and exclusively, so two nodes cannot race for a pair.
pub fn serve(
    svm: SurfnetSvmLocker,
    history: History,
    commands: &Sender<SimnetCommand>,
    runtime: &Handle,
    wanted: u16,
) -> Result<Servers> {
    let (no_plugins, _) = crossbeam_channel::bounded(0);
    let middleware = SurfpoolMiddleware::new(svm, commands, &RpcConfig::default(), &None, no_plugins);
    let on = |port| -> Result<Servers> {
        let http = serve_http(&middleware, &history, runtime, port)?;
        let next = http.address().port().checked_add(1).context("there is no port after the last")?;
        Ok(Servers { http, _websocket: serve_websocket(&middleware, runtime, next)? })
    };
    (0..PORT_ATTEMPTS).fold(on(wanted), |servers, _| servers.or_else(|_| on(0))).context("found no free pair of ports")
}

fn serve_http(
    middleware: &SurfpoolMiddleware,
    history: &History,
    runtime: &Handle,
    port: u16,
) -> io::Result<jsonrpc_http_server::Server> {
    let mut methods = MetaIoHandler::with_middleware(middleware.clone());
    methods.extend_with(SurfpoolMinimalRpc.to_delegate());
    methods.extend_with(SurfpoolFullRpc.to_delegate());
    methods.extend_with(SurfpoolAccountsDataRpc.to_delegate());
    methods.extend_with(SurfpoolAccountsScanRpc.to_delegate());
    methods.extend_with(SurfpoolBankDataRpc.to_delegate());

    let (svm, history) = (middleware.surfnet_svm.clone(), history.clone());
    methods.add_sync_method("getSignaturesForAddress", move |params| signatures(&svm, &history, params));
    let svm = middleware.surfnet_svm.clone();
    methods.add_method_with_meta("requestAirdrop", move |params, context| ready(airdrop(&svm, context, params)));
    // More than one accepting thread would switch on SO_REUSEPORT.
    jsonrpc_http_server::ServerBuilder::new(methods).event_loop_executor(runtime.clone()).start_http(&loopback(port))
}

fn serve_websocket(middleware: &SurfpoolMiddleware, runtime: &Handle, port: u16) -> Result<jsonrpc_ws_server::Server> {
    let subscriptions = SurfpoolWsRpc {
        uid: Default::default(),
        signature_subscription_map: Default::default(),
        account_subscription_map: Default::default(),
        program_subscription_map: Default::default(),
        slot_subscription_map: Default::default(),
        slots_updates_subscription_map: Default::default(),
        logs_subscription_map: Default::default(),
        snapshot_subscription_map: Default::default(),
        tokio_handle: runtime.clone(),
    };
    // A snapshot subscription is a cheat code: it imports accounts from a URL.
    let standard = subscriptions.to_delegate().into_iter().filter(|(name, _)| !name.starts_with("snapshot"));
    let mut methods =
        PubSubHandler::new(MetaIoHandler::with_middleware(SurfpoolWebsocketMiddleware::new(middleware.clone(), None)));
    methods.extend_with(standard.collect::<Vec<_>>());

    let context = RunloopContext {
        id: None,
        svm_locker: middleware.surfnet_svm.clone(),
        simnet_commands_tx: middleware.simnet_commands_tx.clone(),
        remote_rpc_client: None,
        rpc_config: middleware.config.clone(),
        cheatcode_config: middleware.cheatcode_config.clone(),
        plugin_commands_tx: middleware.plugin_commands_tx.clone(),
    };
    let session = move |request: &jsonrpc_ws_server::RequestContext| {
        Some(SurfpoolWebsocketMeta::new(context.clone(), Some(Session::new(request.sender()).into())))
    };
    let server = jsonrpc_ws_server::ServerBuilder::with_meta_extractor(methods, session);
    Ok(server.event_loop_executor(runtime.clone()).start(&loopback(port))?)
}

fn loopback(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

/// Replaces Surfpool's, which decodes every transaction of the chain at each call and ignores the commitment.
fn signatures(svm: &SurfnetSvmLocker, history: &History, params: Params) -> jsonrpc_core::Result<Value> {
    #[derive(Deserialize)]
    struct Request(String, #[serde(default)] Option<RpcSignaturesForAddressConfig>);
    let Request(address, config) = params.parse()?;
    let config = config.unwrap_or_default();
    let (address, limit) = (parse(&address)?, config.limit.unwrap_or(MAX_SIGNATURES));
    let until = config.until.as_deref().map(parse).transpose()?;
    let before = config.before.as_deref().map(parse).transpose()?;
    if !(1..=MAX_SIGNATURES).contains(&limit) {
        return Err(Error::invalid_params(format!("the limit must be from 1 to {MAX_SIGNATURES}")));
    }

    let open = svm.get_latest_absolute_slot();
    let finalized = open - FINALIZATION_SLOT_THRESHOLD;
    let newest = if config.commitment.unwrap_or_default().is_finalized() { finalized } else { open - 1 };
    if config.min_context_slot.is_some_and(|wanted| newest < wanted) {
        return Err(RpcCustomError::MinContextSlotNotReached { context_slot: newest }.into());
    }
    let index = history.index.read();
    let mut page = Vec::new();
    for summary in index.between(&address, until, before).skip_while(|summary| summary.slot > newest).take(limit) {
        let failure = if summary.failed { history.record(&summary)?.as_processed() } else { None };
        page.push(Listed {
            signature: summary.signature.to_string(),
            slot: summary.slot,
            err: failure.and_then(|(ran, _)| ran.meta.status.err()).map(Into::into),
            memo: None,
            block_time: Some(summary.time),
            confirmation_status: Some(if summary.slot <= finalized { Finalized } else { Confirmed }),
            transaction_index: None,
        });
    }
    Ok(json!(page))
}

fn airdrop(svm: &SurfnetSvmLocker, context: Option<RunloopContext>, params: Params) -> jsonrpc_core::Result<Value> {
    #[derive(Deserialize)]
    struct Request(String, u64, #[serde(default)] serde::de::IgnoredAny);
    let Request(address, lamports, _) = params.parse()?;
    let transfer = bincode::serialize(&faucet::airdrop(svm, &parse(&address)?, lamports));
    let transfer = bs58::encode(transfer.map_err(|_| Error::internal_error())?).into_string();
    SurfpoolFullRpc.send_transaction(context, transfer, None).map(Value::String)
}

fn parse<T: FromStr>(text: &str) -> jsonrpc_core::Result<T> {
    text.parse().map_err(|_| Error::invalid_params(format!("{text:?} is not base58 of the right length")))
}
