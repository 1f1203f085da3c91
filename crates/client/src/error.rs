//! What can go wrong, in words that may be shown to a player. None of it holds the RPC URL.
use crate::{SeldaError, Signature};
use anchor_lang::error::{ERROR_CODE_OFFSET, ErrorCode};
use anchor_lang::solana_program::instruction::error::InstructionError;
use solana_transaction_error::TransactionError;
use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A request failed. Nothing was sent, and trying again is safe.
    #[error("The Solana RPC failed: {0}")]
    Rpc(String),
    /// The transaction failed, in simulation or on chain, and changed nothing.
    #[error("{0}")]
    Refused(Refusal),
    /// The transaction did not land and never can.
    #[error("The transaction expired before it landed; nothing was changed")]
    Expired,
    /// The RPC stopped answering. The transaction may have landed; [`crate::Chain::outcome`] can tell later.
    #[error("The Solana RPC stopped answering, so it is not known whether transaction {signature} landed")]
    Undecided { signature: Signature, last_valid_height: u64 },
    #[error("The Selda program is not set up on this cluster")]
    NotInitialized,
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub fn program_error(&self) -> Option<SeldaError> {
        match self {
            Self::Refused(refusal) => refusal.program_error(),
            _ => None,
        }
    }
}

/// Why the cluster refused a transaction of ours. Its text is the cause in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub TransactionError);

impl Refusal {
    pub fn program_error(&self) -> Option<SeldaError> {
        let TransactionError::InstructionError(_, InstructionError::Custom(code)) = self.0 else { return None };
        SeldaError::ALL.get(usize::try_from(code.checked_sub(ERROR_CODE_OFFSET)?).ok()?).copied()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use {InstructionError::Custom, TransactionError as Failure};
        const NO_SOL: &str = "The wallet does not hold enough SOL for fees and rent";
        const GONE: u32 = ErrorCode::AccountNotInitialized as u32;
        const CHANGED: u32 = ErrorCode::ConstraintHasOne as u32;
        const FROZEN: u32 = anchor_spl::token::spl_token::error::TokenError::AccountFrozen as u32;
        if let Some(error) = self.program_error() {
            return error.fmt(f);
        }
        // Codes 0 and 1 are the system program's: ours checks token balances before the token program can.
        f.write_str(match &self.0 {
            Failure::AccountNotFound | Failure::InsufficientFundsForFee | Failure::InsufficientFundsForRent { .. } => {
                NO_SOL
            }
            Failure::InstructionError(_, Custom(1)) => NO_SOL,
            Failure::InstructionError(_, Custom(0)) => "It already exists: it was minted, listed or created before",
            Failure::InstructionError(_, Custom(FROZEN)) => "The token account is frozen",
            Failure::InstructionError(_, Custom(GONE)) => {
                "No such listing, bid, plot or Selda NFT: it may have just been sold or cancelled"
            }
            Failure::InstructionError(_, Custom(CHANGED)) => {
                "An account is not the one on record: the listing may have a new seller"
            }
            Failure::ProgramAccountNotFound => "The Selda program is not deployed on this cluster",
            other => return other.fmt(f),
        })
    }
}
