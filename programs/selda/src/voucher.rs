//! What the relay signs, and how the program finds that signature in a transaction.
use crate::error::SeldaError;
use anchor_lang::prelude::*;
use solana_instructions_sysvar::load_instruction_at_checked;
use solana_program::hash::hashv;

/// A piece of gear, as a voucher describes it.
#[derive(AnchorSerialize, AnchorDeserialize, Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub id: [u8; 16],
    /// Its content key, padded with zeros.
    pub kind: [u8; 24],
    /// From 0, common, to 4, legendary.
    pub rarity: u8,
    pub name: String,
}

/// What every voucher is bound to.
pub struct Scope<'a> {
    pub program: &'a Pubkey,
    pub deployment: &'a [u8; 16],
    pub wallet: &'a Pubkey,
    pub expires_at: i64,
}

impl Scope<'_> {
    pub fn claim_digest(&self, total: u64) -> [u8; 32] {
        self.digest(b"selda:claim:1", &total.to_le_bytes())
    }

    /// Only the name varies in length, and it comes last, so no two items share their bytes.
    pub fn item_digest(&self, item: &Item) -> [u8; 32] {
        self.digest(b"selda:item:1", &[&item.id[..], &item.kind, &[item.rarity], item.name.as_bytes()].concat())
    }

    fn digest(&self, tag: &[u8], body: &[u8]) -> [u8; 32] {
        let expiry = self.expires_at.to_le_bytes();
        hashv(&[tag, self.program.as_ref(), self.deployment, self.wallet.as_ref(), &expiry, body]).to_bytes()
    }
}

/// Wallets add instructions of their own, so the signature may be anywhere in the transaction.
pub(crate) fn require_signed(instructions: &AccountInfo, relay: &Pubkey, digest: &[u8; 32]) -> Result<()> {
    let signed = (0..)
        .map_while(|index| load_instruction_at_checked(index, instructions).ok())
        .filter(|instruction| instruction.program_id == solana_program::ed25519_program::ID)
        .any(|instruction| key_and_message(&instruction.data) == Some((relay.as_ref(), &digest[..])));
    require!(signed, SeldaError::VoucherNotSigned);
    Ok(())
}

/// What an ed25519 instruction has verified, if that is one signature and all of it lies in the instruction itself.
fn key_and_message(data: &[u8]) -> Option<(&[u8], &[u8])> {
    const THIS_INSTRUCTION: usize = u16::MAX as usize;
    let header = data.first_chunk::<16>()?;
    let [signature_in, key_at, key_in, message_at, message_length, message_in] =
        [4, 6, 8, 10, 12, 14].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
    if header[0] != 1 || [signature_in, key_in, message_in] != [THIS_INSTRUCTION; 3] {
        return None;
    }
    Some((data.get(key_at..key_at + 32)?, data.get(message_at..message_at + message_length)?))
}
