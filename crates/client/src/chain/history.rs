//! Reads the program's transactions, for an indexer to follow.
use super::Chain;
use crate::{Error, Event, Result, Signature, events_of};
use serde_json::{Value, json};

const SIGNATURES_PER_REQUEST: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignatureInfo {
    pub signature: Signature,
    pub slot: u64,
    pub failed: bool,
    /// As the node reports it. Some list merely confirmed transactions when asked for finalized ones.
    pub finalized: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TransactionEvents {
    pub slot: u64,
    pub block_time: Option<i64>,
    pub events: Vec<Event>,
}

impl Chain {
    /// Every transaction that names the program and came after `cursor`, oldest first, failed ones included.
    pub async fn signatures_after(&self, cursor: Option<Signature>) -> Result<Vec<SignatureInfo>> {
        let mut found: Vec<SignatureInfo> = Vec::new();
        loop {
            let options = json!({
                "commitment": self.commitment,
                "limit": SIGNATURES_PER_REQUEST,
                "until": cursor.map(|signature| signature.to_string()),
                "before": found.last().map(|oldest| oldest.signature.to_string()),
            });
            let page: Vec<Value> =
                self.call("getSignaturesForAddress", json!([self.addresses.program.to_string(), options])).await?;
            for entry in &page {
                let malformed = || Error::Rpc("getSignaturesForAddress: the answer is malformed".into());
                found.push(signature_info(entry).ok_or_else(malformed)?);
            }
            if page.len() < SIGNATURES_PER_REQUEST {
                found.reverse();
                return Ok(found);
            }
        }
    }

    /// None while the node cannot give the transaction, which happens even to one that it has just listed.
    pub async fn transaction_events(&self, signature: &Signature) -> Result<Option<TransactionEvents>> {
        let options = json!({ "encoding": "json", "commitment": self.commitment, "maxSupportedTransactionVersion": 1 });
        let transaction: Value = self.call("getTransaction", json!([signature.to_string(), options])).await?;
        let Some(slot) = transaction["slot"].as_u64().filter(|_| !transaction["meta"].is_null()) else {
            return Ok(None);
        };
        let events = events_of(&self.addresses, &transaction)?;
        Ok(Some(TransactionEvents { slot, block_time: transaction["blockTime"].as_i64(), events }))
    }
}

fn signature_info(entry: &Value) -> Option<SignatureInfo> {
    Some(SignatureInfo {
        signature: entry["signature"].as_str()?.parse().ok()?,
        slot: entry["slot"].as_u64()?,
        failed: !entry["err"].is_null(),
        finalized: entry["confirmationStatus"] == "finalized",
    })
}
