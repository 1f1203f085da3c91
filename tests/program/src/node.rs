//! A JSON-RPC node on loopback in front of a [`Game`], which can be told to misbehave.
use crate::Game;
use base64::prelude::*;
use selda_client::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

const BLOCKHASH_LIFE: u64 = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    None,
    /// The request is carried out, and the connection is cut in the middle of the answer.
    AnswerLost,
    /// The request is ignored, and answered as if it had been carried out.
    Swallowed,
    TooManyRequests,
    /// An error that quotes the request's path, as providers do.
    Rejected,
}

pub struct State {
    pub game: Game,
    /// The method of each request so far.
    pub requests: Vec<String>,
    /// The finalized block height, which is also the slot.
    pub height: u64,
    /// How many slots behind the node that answers `getSignatureStatuses` is.
    pub status_lag: u64,
    pub commitment: &'static str,
    /// Each landed transaction's signature, error and JSON, oldest first.
    pub ledger: Vec<(String, Value, Value)>,
    pub fault: fn(&mut State, &str) -> Fault,
    /// For `fault` to count with.
    pub countdown: usize,
}

pub struct Node {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Node {
    pub fn start(game: Game) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1/secret-path-key?api-key=secret-query-key", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::new(State {
            game,
            requests: Vec::new(),
            height: 1_000,
            status_lag: 0,
            commitment: "finalized",
            ledger: Vec::new(),
            fault: |_, _| Fault::None,
            countdown: 0,
        }));
        let weak = Arc::downgrade(&state);
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(serve(&stream, &weak))));
        Self { url, state }
    }

    pub fn chain(&self) -> Chain {
        Chain::new(&self.url, PROGRAM_ID)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

fn serve(mut stream: &TcpStream, state: &Weak<Mutex<State>>) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = (&mut reader).lines().map_while(|line| line.ok().filter(|line| !line.is_empty())).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body)?;
    let request: Value = serde_json::from_slice(&body)?;
    let Some(state) = state.upgrade() else { return Ok(()) };
    let mut state = state.lock().unwrap();
    let method = request["method"].as_str().unwrap();
    state.requests.push(method.into());

    let fault = (state.fault)(&mut state, method);
    let body = match fault {
        Fault::None | Fault::AnswerLost => json!({ "result": state.answer(method, &request["params"]) }),
        Fault::Swallowed | Fault::TooManyRequests => json!({ "result": null }),
        Fault::Rejected => json!({ "error": { "code": -32000, "message": format!("no access to {}", head[0]) } }),
    }
    .to_string();
    let status = if fault == Fault::TooManyRequests { "429 Too Many Requests\r\nRetry-After: 0" } else { "200 OK" };
    let sent = if fault == Fault::AnswerLost { &body[..body.len() / 2] } else { &body };
    write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{sent}", body.len())
}

fn encoded(account: &Account) -> Value {
    let (data, owner) = (BASE64_STANDARD.encode(&account.data), account.owner.to_string());
    json!({ "lamports": account.lamports, "data": [data, "base64"], "owner": owner, "executable": false, "rentEpoch": 0 })
}

impl State {
    fn answer(&mut self, method: &str, params: &Value) -> Value {
        let (svm, slot) = (&self.game.svm, self.height);
        let at_slot = |value: Value| json!({ "context": { "slot": slot }, "value": value });
        let key = |text: &Value| text.as_str().unwrap().parse::<Pubkey>().unwrap();
        let keyed =
            |(key, account): &(Pubkey, Account)| json!({ "pubkey": key.to_string(), "account": encoded(account) });
        let token_accounts = |wanted: &dyn Fn(Tokens) -> bool| {
            let mut accounts = svm.get_program_accounts(&TOKEN);
            accounts.retain(|(_, account)| decode_tokens(account).is_some_and(wanted));
            accounts
        };
        let transaction = || -> Transaction {
            bincode::deserialize(&BASE64_STANDARD.decode(params[0].as_str().unwrap()).unwrap()).unwrap()
        };
        let landed = |signature: &Value| self.ledger.iter().position(|(landed, ..)| signature == landed);
        match method {
            "getMultipleAccounts" => {
                let keys = params[0].as_array().unwrap();
                assert!(keys.len() <= 100);
                at_slot(keys.iter().map(|text| json!(svm.get_account(&key(text)).as_ref().map(encoded))).collect())
            }
            "getProgramAccounts" => {
                let passes = |data: &[u8], filter: &Value| {
                    let bytes = bs58::decode(filter["memcmp"]["bytes"].as_str().unwrap()).into_vec().unwrap();
                    let offset = filter["memcmp"]["offset"].as_u64().unwrap() as usize;
                    data.get(offset..).is_some_and(|rest| rest.starts_with(&bytes))
                };
                let (accounts, filters) = (svm.get_program_accounts(&key(&params[0])), params[1]["filters"].as_array());
                let found =
                    accounts.iter().filter(|(_, it)| filters.unwrap().iter().all(|filter| passes(&it.data, filter)));
                found.map(keyed).collect()
            }
            "getTokenAccountsByOwner" => {
                at_slot(token_accounts(&|tokens| tokens.owner == key(&params[0])).iter().map(keyed).collect())
            }
            "getTokenLargestAccounts" => {
                let balance = |(key, _): &(Pubkey, Account)| json!({ "address": key.to_string(), "amount": self.game.amount(key).to_string() });
                at_slot(token_accounts(&|tokens| tokens.mint == key(&params[0])).iter().map(balance).collect())
            }
            "getLatestBlockhash" => at_slot(
                json!({ "blockhash": svm.latest_blockhash().to_string(), "lastValidBlockHeight": slot + BLOCKHASH_LIFE }),
            ),
            "getEpochInfo" => json!({ "absoluteSlot": slot, "blockHeight": slot }),
            "simulateTransaction" => {
                let mut transaction = transaction();
                transaction.message.recent_blockhash = svm.latest_blockhash();
                at_slot(match svm.clone().with_sigverify(false).simulate_transaction(transaction) {
                    Ok(run) => json!({ "err": null, "unitsConsumed": run.meta.compute_units_consumed }),
                    Err(failure) => json!({ "err": failure.err }),
                })
            }
            "sendTransaction" => {
                let transaction = transaction();
                let signature = transaction.signatures[0].to_string();
                if landed(&json!(signature)).is_none() {
                    let (error, json) = match self.game.execute(transaction) {
                        Ok(receipt) => (Value::Null, receipt.json),
                        Err(failure) => {
                            (json!(failure.error), json!({ "slot": slot, "meta": { "err": failure.error } }))
                        }
                    };
                    self.ledger.push((signature.clone(), error, json));
                }
                json!(signature)
            }
            "getSignatureStatuses" => {
                let status = landed(&params[0][0]).map(|index| self.status(index));
                json!({ "context": { "slot": slot - self.status_lag }, "value": [status] })
            }
            "getSignaturesForAddress" => {
                let oldest = landed(&params[1]["until"]).map_or(0, |index| index + 1);
                let end = landed(&params[1]["before"]).unwrap_or(self.ledger.len());
                (oldest..end).rev().take(1_000).map(|index| self.status(index)).collect()
            }
            "getTransaction" => json!(landed(&params[0]).map(|index| &self.ledger[index].2)),
            _ => panic!("the node does not know {method}"),
        }
    }

    fn status(&self, index: usize) -> Value {
        let (signature, error, _) = &self.ledger[index];
        json!({ "signature": signature, "slot": self.height, "err": error, "confirmationStatus": self.commitment })
    }
}
