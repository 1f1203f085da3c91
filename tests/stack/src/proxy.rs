//! An RPC endpoint on loopback that stands before a localnet, and fails as a test tells it to.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use crate::eventually;

/// What becomes of one call.
pub enum Fault {
    None,
    /// The connection closes, and the chain never hears of the call.
    Dropped,
    /// The chain gets the call, and the connection closes without an answer.
    AnswerLost,
    /// The answer is held back, so it is stale when it comes.
    Delayed(Duration),
    /// The same, until the test lets it go.
    Gated(CancellationToken),
    /// The connection closes halfway through the answer.
    Truncated,
    /// 429, with `Retry-After` in seconds.
    Busy(u64),
    /// A JSON-RPC error with this message.
    Refused(String),
    /// The result is rewritten.
    Edited(Box<dyn FnOnce(&mut Value) + Send>),
}

impl Fault {
    pub fn edit(change: impl FnOnce(&mut Value) + Send + 'static) -> Self {
        Self::Edited(Box::new(change))
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub at: Instant,
    pub method: String,
    pub params: Value,
}

impl Call {
    /// What every public endpoint refuses, whatever the localnet would make of it.
    fn is_out_of_bounds(&self) -> bool {
        let (keys, options) = (self.params[0].as_array().map_or(0, Vec::len), &self.params[1]);
        match &*self.method {
            "getMultipleAccounts" => keys > 100,
            "getSignatureStatuses" => keys > 256,
            "getSignaturesForAddress" => options["limit"].as_u64() > Some(1_000),
            "getTransaction" => options["maxSupportedTransactionVersion"] != 1,
            _ => false,
        }
    }
}

struct State {
    rule: Box<dyn FnMut(&Call) -> Fault + Send>,
    calls: Vec<Call>,
}

pub struct Proxy {
    /// Like a provider's, it holds [`Proxy::KEY`].
    pub url: String,
    state: Arc<Mutex<State>>,
    _server: AbortOnDropHandle<()>,
}

impl Proxy {
    pub const KEY: &str = "the-providers-secret";

    pub async fn before(localnet: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/?api-key={}", listener.local_addr().unwrap(), Self::KEY);
        let state = Arc::new(Mutex::new(State { rule: Box::new(|_| Fault::None), calls: vec![] }));
        let (shared, localnet, client) = (state.clone(), localnet.to_string(), reqwest::Client::new());
        let server = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((socket, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                connections.spawn(serve(socket, shared.clone(), client.post(&localnet)));
            }
        });
        Self { url, state, _server: AbortOnDropHandle::new(server) }
    }

    /// Decides each call from now on, and forgets the calls so far.
    pub fn rule(&self, rule: impl FnMut(&Call) -> Fault + Send + 'static) {
        *self.state.lock().unwrap() = State { rule: Box::new(rule), calls: vec![] };
    }

    pub fn mend(&self) {
        self.rule(|_| Fault::None);
    }

    pub fn methods(&self) -> BTreeSet<String> {
        self.state.lock().unwrap().calls.iter().map(|call| call.method.clone()).collect()
    }

    /// The calls of one method under the present rule, oldest first.
    pub fn calls(&self, method: &str) -> Vec<Call> {
        self.state.lock().unwrap().calls.iter().filter(|call| call.method == method).cloned().collect()
    }

    pub async fn await_calls(&self, method: &str, count: usize) -> Vec<Call> {
        eventually(method, async || Some(self.calls(method)).filter(|calls| calls.len() >= count)).await
    }
}

/// One request to a connection. It is written by hand, as no HTTP server will break off its own answer.
async fn serve(socket: TcpStream, state: Arc<Mutex<State>>, onward: reqwest::RequestBuilder) -> Result<()> {
    let (mut socket, mut head) = (BufReader::new(socket), String::new());
    while socket.read_line(&mut head).await? > "\r\n".len() {}
    let length = head.to_lowercase().lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.context("the request has no length")?];
    socket.read_exact(&mut body).await?;
    let request: Value = serde_json::from_slice(&body)?;

    let method = request["method"].as_str().unwrap_or_default().into();
    let call = Call { at: Instant::now(), method, params: request["params"].clone() };
    let fault = {
        let mut state = state.lock().unwrap();
        state.calls.push(call.clone());
        if call.is_out_of_bounds() { Fault::Refused("Too many inputs".into()) } else { (state.rule)(&call) }
    };
    let (mut status, mut share) = ("200 OK".to_string(), 1);
    let mut answer: Value = match &fault {
        Fault::Dropped => return Ok(()),
        Fault::Busy(_) => json!({ "error": { "code": 429, "message": "Too many requests" } }),
        Fault::Refused(message) => json!({ "id": request["id"], "error": { "code": -32602, "message": message } }),
        _ => onward.json(&request).send().await?.json().await?,
    };
    match fault {
        Fault::AnswerLost => return Ok(()),
        Fault::Delayed(delay) => tokio::time::sleep(delay).await,
        Fault::Gated(gate) => gate.cancelled().await,
        Fault::Truncated => share = 2,
        Fault::Busy(seconds) => status = format!("429 Too Many Requests\r\nretry-after: {seconds}"),
        Fault::Edited(change) => change(&mut answer["result"]),
        _ => {}
    }
    let body = answer.to_string().into_bytes();
    let head = format!("HTTP/1.1 {status}\r\ncontent-length: {}\r\nconnection: close\r\n\r\n", body.len());
    Ok(socket.write_all(&[head.as_bytes(), &body[..body.len() / share]].concat()).await?)
}
