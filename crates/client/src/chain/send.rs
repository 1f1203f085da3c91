//! Lands a transaction. A send that failed may still have arrived, so only its status and the block height decide.
use super::{AtSlot, Chain};
use crate::transaction::to_base64;
use crate::{
    Error, Hash, Instruction, Keypair, Pubkey, Refusal, Result, Signature, Signer, Transaction, compute_budget,
};
use serde::Deserialize;
use serde_json::{Value, json};
use solana_commitment_config::CommitmentLevel;
use solana_message::Message;
use solana_transaction_error::TransactionError;
use solana_transaction_status_client_types::TransactionConfirmationStatus as Status;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const MAX_UNITS: u32 = 1_400_000;
/// Room for a token account that is closed between the simulation and the transaction.
const SPARE_UNITS: u32 = 40_000;
const FIRST_POLL: Duration = Duration::from_millis(25);
const SLOWEST_POLL: Duration = Duration::from_millis(400);
const RESEND: Duration = Duration::from_secs(2);
/// How long the RPC may stay silent before the caller is told that the outcome is unknown.
const PATIENCE: Duration = Duration::from_secs(120);

/// A signed transaction that has not left this process. Storing its signature and height first survives a crash.
#[derive(Clone, Debug)]
pub struct Prepared {
    pub transaction: Transaction,
    pub signature: Signature,
    pub last_valid_height: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It may yet land, or has not reached this handle's commitment.
    Pending,
    Landed {
        slot: u64,
    },
    Failed(Refusal),
    /// It did not land and never can.
    Expired,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulation {
    pub units: u32,
    pub logs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SignatureStatus {
    slot: u64,
    err: Option<TransactionError>,
    confirmation_status: Option<Status>,
}

impl Chain {
    /// Simulates, signs, sends and confirms, with `payer` as the only signer.
    ///
    /// The same instructions sent twice within a block are one transaction, and take effect once.
    pub async fn send(&self, instructions: &[Instruction], payer: &Keypair) -> Result<Signature> {
        self.deliver(&self.prepare(instructions, payer, &[]).await?).await
    }

    /// A recent blockhash, and the last block height at which it is valid.
    pub async fn blockhash(&self) -> Result<(Hash, u64)> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Latest {
            blockhash: String,
            last_valid_block_height: u64,
        }
        let latest: AtSlot<Latest> = self.call("getLatestBlockhash", json!([{ "commitment": "confirmed" }])).await?;
        let hash = latest.value.blockhash.parse().map_err(|_| Error::Rpc("the blockhash is malformed".into()))?;
        Ok((hash, latest.value.last_valid_block_height))
    }

    /// A dry run. It is unsigned, so the node cannot land it.
    pub async fn simulate(&self, instructions: &[Instruction], payer: &Pubkey) -> Result<Simulation> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Simulated {
            err: Option<TransactionError>,
            logs: Option<Vec<String>>,
            units_consumed: Option<u32>,
        }
        let transaction = Transaction::new_unsigned(Message::new(&budgeted(instructions, MAX_UNITS, 0), Some(payer)));
        let options = json!({ "encoding": "base64", "commitment": "confirmed", "replaceRecentBlockhash": true });
        let answer: AtSlot<Simulated> =
            self.call("simulateTransaction", json!([to_base64(&transaction)?, options])).await?;
        match answer.value {
            Simulated { err: Some(error), .. } => Err(Error::Refused(Refusal(error))),
            Simulated { logs, units_consumed, .. } => {
                Ok(Simulation { units: units_consumed.unwrap_or(MAX_UNITS), logs: logs.unwrap_or_default() })
            }
        }
    }

    /// Simulates and signs, adding a compute limit and the priority fee unless the instructions set a budget.
    pub async fn prepare(
        &self,
        instructions: &[Instruction],
        payer: &Keypair,
        others: &[&Keypair],
    ) -> Result<Prepared> {
        let payer_key = payer.pubkey();
        let (simulation, recent) = tokio::try_join!(self.simulate(instructions, &payer_key), self.blockhash())?;
        let units = simulation.units.saturating_add(SPARE_UNITS).min(MAX_UNITS);
        self.sign(instructions, units, &[&[payer], others].concat(), recent)
    }

    /// The first signer pays.
    pub(crate) fn sign(
        &self,
        instructions: &[Instruction],
        units: u32,
        signers: &[&Keypair],
        (blockhash, last_valid_height): (Hash, u64),
    ) -> Result<Prepared> {
        let message = Message::new(&budgeted(instructions, units, self.priority_fee), Some(&signers[0].pubkey()));
        let mut transaction = Transaction::new_unsigned(message);
        transaction.try_sign(signers, blockhash).map_err(|error| Error::Invalid(format!("Cannot sign: {error}")))?;
        Ok(Prepared { signature: transaction.signatures[0], transaction, last_valid_height })
    }

    /// Sends, again and again, until the transaction has landed, failed or expired.
    pub async fn deliver(&self, prepared: &Prepared) -> Result<Signature> {
        let &Prepared { signature, last_valid_height, .. } = prepared;
        let params = json!([to_base64(&prepared.transaction)?, { "encoding": "base64", "skipPreflight": true }]);
        let (mut heard, mut next_send, mut wait) = (Instant::now(), Instant::now(), FIRST_POLL);
        loop {
            if Instant::now() >= next_send {
                // Whether this fails says nothing about whether the transaction arrived.
                let _: Result<Value> = self.call("sendTransaction", params.clone()).await;
                next_send = Instant::now() + RESEND;
            }
            sleep(wait).await;
            wait = (wait * 2).min(SLOWEST_POLL);
            match self.outcome(&signature, last_valid_height).await {
                Ok(Outcome::Landed { .. }) => return Ok(signature),
                Ok(Outcome::Failed(refusal)) => return Err(Error::Refused(refusal)),
                Ok(Outcome::Expired) => return Err(Error::Expired),
                Ok(Outcome::Pending) => heard = Instant::now(),
                Err(_) if heard.elapsed() > PATIENCE => return Err(Error::Undecided { signature, last_valid_height }),
                Err(_) => {}
            }
        }
    }

    /// What has become of a transaction, whoever sent it.
    pub async fn outcome(&self, signature: &Signature, last_valid_height: u64) -> Result<Outcome> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Tip {
            absolute_slot: u64,
            block_height: u64,
        }
        if let Some(status) = self.status(signature, false).await?.value {
            return Ok(self.judge(status));
        }
        let tip: Tip = self.call("getEpochInfo", json!([{ "commitment": "finalized" }])).await?;
        if tip.block_height <= last_valid_height {
            return Ok(Outcome::Pending);
        }
        // It may have landed since the first look, and a provider may answer from a node that is behind.
        let AtSlot { context, value } = self.status(signature, true).await?;
        Ok(match value {
            Some(status) => self.judge(status),
            None if context.slot >= tip.absolute_slot => Outcome::Expired,
            None => Outcome::Pending,
        })
    }

    async fn status(&self, signature: &Signature, in_history: bool) -> Result<AtSlot<Option<SignatureStatus>>> {
        let params = json!([[signature.to_string()], { "searchTransactionHistory": in_history }]);
        let AtSlot { context, value: [value] } = self.call("getSignatureStatuses", params).await?;
        Ok(AtSlot { context, value })
    }

    /// A failure on a fork that is later dropped is no failure, so it too must reach the commitment.
    fn judge(&self, status: SignatureStatus) -> Outcome {
        let is_settled = match status.confirmation_status {
            Some(Status::Finalized) => true,
            Some(Status::Confirmed) => self.commitment != CommitmentLevel::Finalized,
            Some(Status::Processed) | None => false,
        };
        match status.err {
            _ if !is_settled => Outcome::Pending,
            Some(error) => Outcome::Failed(Refusal(error)),
            None => Outcome::Landed { slot: status.slot },
        }
    }
}

fn budgeted(instructions: &[Instruction], units: u32, price: u64) -> Vec<Instruction> {
    if instructions.iter().any(|instruction| instruction.program_id == solana_compute_budget_interface::ID) {
        return instructions.to_vec();
    }
    [&compute_budget(units, price), instructions].concat()
}
