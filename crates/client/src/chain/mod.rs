//! A handle on one deployment of the program, over JSON-RPC.
mod history;
mod read;
mod send;

pub use history::{SignatureInfo, TransactionEvents};
pub(crate) use read::time;
pub use read::{MintStatus, Snapshot};
pub use send::{Outcome, Prepared, Simulation};

use crate::{Addresses, Error, Pubkey, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;
use solana_client::client_error::{ClientError, ClientErrorKind};
use solana_client::nonblocking::rpc_client::RpcClient;
use solana_client::rpc_request::{RpcError, RpcRequest};
use solana_commitment_config::CommitmentLevel;
use std::sync::Arc;
use std::time::Duration;

const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);

/// Cheap to clone. It reads and confirms at `confirmed`, unless made by [`Chain::finalized`].
#[derive(Clone)]
pub struct Chain {
    rpc: Arc<RpcClient>,
    addresses: Addresses,
    commitment: CommitmentLevel,
    priority_fee: u64,
}

/// An RPC answer that says which slot it is from.
#[derive(serde::Deserialize)]
struct AtSlot<T> {
    context: Context,
    value: T,
}

#[derive(serde::Deserialize)]
struct Context {
    slot: u64,
}

impl Chain {
    pub fn new(url: &str, program: Pubkey) -> Self {
        Self::over(RpcClient::new_with_timeout(url.into(), REQUEST_TIMEOUT), program)
    }

    pub fn over(rpc: RpcClient, program: Pubkey) -> Self {
        let commitment = CommitmentLevel::Confirmed;
        Self { rpc: Arc::new(rpc), addresses: Addresses::new(program), commitment, priority_fee: 0 }
    }

    pub fn addresses(&self) -> &Addresses {
        &self.addresses
    }

    pub fn finalized(&self) -> Self {
        Self { commitment: CommitmentLevel::Finalized, ..self.clone() }
    }

    /// In micro-lamports a compute unit.
    pub fn with_priority_fee(self, priority_fee: u64) -> Self {
        Self { priority_fee, ..self }
    }

    /// What a transaction with one signature and this compute limit pays, in lamports.
    pub fn fee(&self, units: u32) -> u64 {
        const SIGNATURE: u64 = 5_000;
        self.priority_fee.saturating_mul(units.into()).div_ceil(1_000_000) + SIGNATURE
    }

    /// Any RPC method. A 429 is retried after the wait that it asks for.
    pub async fn call<T: DeserializeOwned>(&self, method: &'static str, params: Value) -> Result<T> {
        let answer = self.rpc.send(RpcRequest::Custom { method }, params).await;
        answer.map_err(|error| Error::Rpc(format!("{method}: {}", redact(describe(error), &self.rpc.url()))))
    }
}

fn describe(error: ClientError) -> String {
    match *error.kind {
        ClientErrorKind::Middleware(_) => "no answer from the server".into(),
        ClientErrorKind::Reqwest(error) => error.without_url().to_string(),
        ClientErrorKind::RpcError(RpcError::RpcResponseError { code, message, .. }) => format!("{message} ({code})"),
        other => other.to_string(),
    }
}

/// A provider may quote the key from its URL in an error, and the key can be in any part of the URL.
pub fn redact(text: String, url: &str) -> String {
    const SHORTEST_KEY: usize = 8;
    let parts = url.split(['/', ':', '@', '?', '&', '=', '#', '.']).filter(|part| part.len() >= SHORTEST_KEY);
    std::iter::once(url).chain(parts).fold(text, |text, secret| text.replace(secret, "…"))
}
