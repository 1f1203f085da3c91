//! `POST /rpc`: the few RPC methods that the app needs, passed on so that the provider's URL stays secret.

use std::{net::IpAddr, sync::Arc, time::Duration};

use anyhow::Result;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use warp::{
    Filter, Reply,
    filters::BoxedFilter,
    http::{HeaderValue, StatusCode, header},
    reply::Response,
};

use super::peer;
use crate::{
    Relay,
    rate::{PerAddress, Rate},
};

const METHODS: [&str; 11] = [
    "getAccountInfo",
    "getBalance",
    "getBlockHeight",
    "getLatestBlockhash",
    "getMinimumBalanceForRentExemption",
    "getMultipleAccounts",
    "getRecentPrioritizationFees",
    "getSignatureStatuses",
    "getTokenAccountBalance",
    "sendTransaction",
    "simulateTransaction",
];
const BODY_BYTES: u64 = 16 << 10;
const CALLS: Rate = Rate { per_second: 5.0, burst: 60.0 };
const TIMEOUT: Duration = Duration::from_secs(15);

/// Rebuilt from its parts before it goes on, so the provider cannot read another method out of it than we did.
#[derive(Deserialize, Serialize)]
struct Call {
    jsonrpc: String,
    #[serde(default)]
    id: Value,
    method: String,
    #[serde(default)]
    params: Vec<Value>,
}

struct Proxy {
    url: String,
    client: reqwest::Client,
    calls: PerAddress,
}

fn error(status: StatusCode, id: &Value, code: i32, message: &str) -> Response {
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } });
    let mut response = warp::reply::with_status(warp::reply::json(&body), status).into_response();
    if status == StatusCode::TOO_MANY_REQUESTS {
        response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
    }
    response
}

fn redact(value: &mut Value, url: &str) {
    match value {
        Value::String(text) => *text = selda_client::redact(std::mem::take(text), url),
        Value::Array(values) => values.iter_mut().for_each(|value| redact(value, url)),
        Value::Object(fields) => fields.values_mut().for_each(|value| redact(value, url)),
        _ => {}
    }
}

pub fn route(relay: &Arc<Relay>) -> BoxedFilter<(Response,)> {
    let calls = PerAddress::new(CALLS, relay.config.faucet.is_some());
    let proxy = Arc::new(Proxy { url: relay.config.rpc_url.clone(), client: reqwest::Client::new(), calls });
    let body = warp::body::content_length_limit(BODY_BYTES).and(warp::body::bytes());
    warp::path!("rpc")
        .and(warp::post())
        .and(peer())
        .and(body)
        .then(move |address, body| proxy.clone().pass(address, body))
        .boxed()
}

impl Proxy {
    async fn pass(self: Arc<Self>, address: IpAddr, body: Bytes) -> Response {
        let Ok(call) = serde_json::from_slice::<Call>(&body) else {
            return error(
                StatusCode::BAD_REQUEST,
                &Value::Null,
                -32600,
                "Send one JSON-RPC request; batches are not taken.",
            );
        };
        if let Err(refusal) = self.calls.admit(address, "RPC calls") {
            return error(StatusCode::TOO_MANY_REQUESTS, &call.id, 429, &refusal.message);
        }
        if !METHODS.contains(&&*call.method) {
            return error(
                StatusCode::FORBIDDEN,
                &call.id,
                -32601,
                &format!("Only these methods are passed on: {}.", METHODS.join(", ")),
            );
        }
        match self.ask(&call).await {
            Ok(mut answer) => {
                // A provider may word a refusal in any shape.
                if answer.get("result").is_none() {
                    redact(&mut answer, &self.url);
                }
                warp::reply::json(&answer).into_response()
            }
            Err(cause) if cause.status() == Some(StatusCode::TOO_MANY_REQUESTS) => {
                error(StatusCode::TOO_MANY_REQUESTS, &call.id, 429, "The Solana RPC is busy.")
            }
            Err(cause) => {
                tracing::warn!("{}: {}", call.method, cause.without_url());
                error(StatusCode::BAD_GATEWAY, &call.id, -32603, "The Solana RPC did not answer.")
            }
        }
    }

    async fn ask(&self, call: &Call) -> Result<Value, reqwest::Error> {
        self.client.post(&self.url).timeout(TIMEOUT).json(call).send().await?.error_for_status()?.json().await
    }
}
