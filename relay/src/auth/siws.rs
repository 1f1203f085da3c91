//! Sign In With Solana: the text that a wallet signs, and the forms in which it may sign it.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{SecondsFormat, Utc};
use rand::distr::{Alphanumeric, SampleString};
use selda_client::Pubkey;
use selda_protocol::{Code, Proof, Refusal, SignInInput};
use solana_signature::Signature;
use solana_transaction::versioned::VersionedTransaction;
use tokio::time::Instant;

pub const LIFETIME: Duration = Duration::from_secs(10 * 60);
const MEMO_PROGRAM: Pubkey = Pubkey::from_str_const("MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr");
const OFFCHAIN: &[u8] = b"\xffsolana offchain";

/// It belongs to one socket and is spent by its first answer, so a signed text is never good twice.
pub struct Challenge {
    pub input: SignInInput,
    wallet: Pubkey,
    expires: Instant,
}

impl Challenge {
    pub fn new(wallet: Pubkey, origin: &str, cluster: &str) -> Self {
        let input = SignInInput {
            domain: crate::config::host(origin).into(),
            address: wallet.to_string(),
            statement: "Sign in to Selda. This costs nothing and sends no transaction.".into(),
            uri: origin.into(),
            version: "1".into(),
            chain_id: cluster.into(),
            nonce: Alphanumeric.sample_string(&mut rand::rng(), 22),
            issued_at: Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true),
        };
        Self::of(wallet, input)
    }

    /// One that was kept elsewhere, by a keeper who sees to its age and to its single use.
    pub fn of(wallet: Pubkey, input: SignInInput) -> Self {
        Self { input, wallet, expires: Instant::now() + LIFETIME }
    }

    /// Exactly what a wallet's `solana:signIn` makes of `input`.
    pub fn text(&self) -> String {
        let SignInInput { domain, address, statement, uri, version, chain_id, nonce, issued_at } = &self.input;
        format!(
            "{domain} wants you to sign in with your Solana account:\n{address}\n\n{statement}\n\n\
             URI: {uri}\nVersion: {version}\nChain ID: {chain_id}\nNonce: {nonce}\nIssued At: {issued_at}"
        )
    }

    /// The wallet that the proof shows its sender to hold.
    pub fn verify(self, proof: &Proof) -> Result<Pubkey, Refusal> {
        let text = self.text();
        if proof.message != text || proof.wallet.trim() != self.input.address {
            return Err(Code::BadChallenge.because("That is not the text and wallet of this connection's challenge."));
        }
        if Instant::now() > self.expires {
            return Err(Code::BadChallenge.because("The challenge is more than 10 minutes old. Ask for another."));
        }
        let signature = proof.signature.trim().parse::<Signature>();
        let signature = signature.map_err(|_| Code::BadSignature.because("A signature is 64 bytes in base58."))?;
        let forms = match &proof.transaction {
            Some(transaction) => vec![memo_message(transaction, &text).ok_or_else(|| {
                Code::BadSignature.because("The transaction needs an all-zero blockhash, and the text as a memo.")
            })?],
            None => message_forms(text.as_bytes(), self.wallet.as_ref()),
        };
        let signed = forms.iter().any(|form| signature.verify(self.wallet.as_ref(), form));
        signed
            .then_some(self.wallet)
            .ok_or_else(|| Code::BadSignature.because("That wallet did not make this signature."))
    }
}

/// The bare text, then the off-chain message envelopes that hardware wallets and the Solana CLI put round it.
fn message_forms(text: &[u8], signer: &[u8]) -> Vec<Vec<u8>> {
    let length = &(text.len() as u16).to_le_bytes();
    let version_0 = [0, 1].into_iter().flat_map(|format| {
        [
            [OFFCHAIN, &[0, format], length, text].concat(),
            [OFFCHAIN, &[0; 33], &[format, 1], signer, length, text].concat(),
        ]
    });
    [text.to_vec(), [OFFCHAIN, &[1, 1], signer, text].concat()].into_iter().chain(version_0).collect()
}

/// The signed part of a transaction that carries the text and can never land.
fn memo_message(base64: &str, text: &str) -> Option<Vec<u8>> {
    let message = bincode::deserialize::<VersionedTransaction>(&BASE64_STANDARD.decode(base64).ok()?).ok()?.message;
    let keys = message.static_account_keys();
    let mut memos = message
        .instructions()
        .iter()
        .filter(|call| keys.get(usize::from(call.program_id_index)) == Some(&MEMO_PROGRAM));
    (message.recent_blockhash().as_ref() == [0; 32] && memos.any(|memo| memo.data == text.as_bytes()))
        .then(|| message.serialize())
}

#[cfg(test)]
mod tests {
    use solana_keypair::Keypair;
    use solana_signer::Signer;

    use super::*;

    #[test]
    fn a_challenge_is_good_for_ten_minutes() {
        let key = Keypair::new();
        for (age, outcome) in [(590, Ok(key.pubkey())), (601, Err(Code::BadChallenge))] {
            let mut challenge = Challenge::new(key.pubkey(), "http://localhost:1", "localnet");
            challenge.expires -= Duration::from_secs(age);
            let (wallet, message) = (key.pubkey().to_string(), challenge.text());
            let signature = key.sign_message(message.as_bytes()).to_string();
            let proof = Proof { wallet, message, signature, transaction: None, guest_token: None };
            assert_eq!(challenge.verify(&proof).map_err(|refusal| refusal.error), outcome);
        }
    }
}
