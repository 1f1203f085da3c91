//! The relay's two vouchers. Each signs into the ed25519 instruction that must share a transaction with its use.
use crate::{Deployment, Instruction, Item, Keypair, Pubkey, Signer};
use selda_program::voucher::Scope;

/// The relay's word that `wallet` has earned `total` in its lifetime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClaimVoucher {
    pub wallet: Pubkey,
    pub total: u64,
    /// The first second at which it is void.
    pub expires_at: i64,
}

/// The relay's word that `wallet` may mint `item`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemVoucher {
    pub wallet: Pubkey,
    pub item: Item,
    /// The first second at which it is void.
    pub expires_at: i64,
}

impl ClaimVoucher {
    pub fn digest(&self, deployment: &Deployment) -> [u8; 32] {
        scope(deployment, &self.wallet, self.expires_at).claim_digest(self.total)
    }

    pub fn sign(&self, deployment: &Deployment, relay: &Keypair) -> Instruction {
        signature_instruction(&self.digest(deployment), relay)
    }

    /// The signature and the claim, for `payer` to send.
    pub fn instructions(&self, deployment: &Deployment, relay: &Keypair, payer: &Pubkey) -> [Instruction; 2] {
        [self.sign(deployment, relay), deployment.claim(payer, self)]
    }
}

impl ItemVoucher {
    pub fn digest(&self, deployment: &Deployment) -> [u8; 32] {
        scope(deployment, &self.wallet, self.expires_at).item_digest(&self.item)
    }

    pub fn sign(&self, deployment: &Deployment, relay: &Keypair) -> Instruction {
        signature_instruction(&self.digest(deployment), relay)
    }

    /// The signature and the mint, for the wallet to send with a limit of [`crate::MINT_UNITS`].
    pub fn instructions(&self, deployment: &Deployment, relay: &Keypair) -> [Instruction; 2] {
        [self.sign(deployment, relay), deployment.item_mint(self)]
    }
}

fn scope<'a>(deployment: &'a Deployment, wallet: &'a Pubkey, expires_at: i64) -> Scope<'a> {
    Scope { program: &deployment.addresses.program, deployment: &deployment.id, wallet, expires_at }
}

fn signature_instruction(digest: &[u8; 32], relay: &Keypair) -> Instruction {
    let signature = relay.sign_message(digest).into();
    solana_ed25519_program::new_ed25519_instruction_with_signature(digest, &signature, &relay.pubkey().to_bytes())
}
