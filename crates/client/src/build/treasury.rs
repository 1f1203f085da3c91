//! What moves SELDA into and out of the treasury.
use super::{Deployment, SYSTEM};
use crate::{ASSOCIATED_TOKEN, ClaimVoucher, Instruction, Pubkey, TOKEN};
use selda_program::addresses::INSTRUCTIONS;
use selda_program::{accounts, instruction};

impl Deployment {
    /// Needs [`ClaimVoucher::sign`] in the same transaction.
    pub fn claim(&self, payer: &Pubkey, voucher: &ClaimVoucher) -> Instruction {
        let (at, &ClaimVoucher { wallet, total, expires_at }) = (&self.addresses, voucher);
        let accounts = accounts::Claim {
            payer: *payer,
            wallet,
            config: at.config,
            record: at.claim_record(&wallet),
            selda_mint: self.selda_mint,
            treasury: at.treasury,
            purse: self.purse(&wallet),
            instructions: INSTRUCTIONS,
            token_program: TOKEN,
            associated_token_program: ASSOCIATED_TOKEN,
            system_program: SYSTEM,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::Claim { total, expires_at })
    }

    pub fn deposit(&self, wallet: &Pubkey, amount: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::Deposit {
            wallet: *wallet,
            config: at.config,
            selda_mint: self.selda_mint,
            purse: self.purse(wallet),
            treasury: at.treasury,
            token_program: TOKEN,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::Deposit { amount })
    }

    /// `destination` is a SELDA token account, not a wallet.
    pub fn withdrawal_request(&self, admin: &Pubkey, destination: &Pubkey, amount: u64) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::WithdrawalRequest {
            admin: *admin,
            config: at.config,
            destination: *destination,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::WithdrawalRequest { amount })
    }

    pub fn withdrawal_cancel(&self, admin: &Pubkey) -> Instruction {
        self.call(self.administer(admin), instruction::WithdrawalCancel {})
    }

    pub fn withdrawal_execute(&self, admin: &Pubkey, destination: &Pubkey) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::WithdrawalExecute {
            admin: *admin,
            config: at.config,
            treasury: at.treasury,
            destination: *destination,
            token_program: TOKEN,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::WithdrawalExecute {})
    }

    pub fn fees_sweep(&self) -> Instruction {
        let at = &self.addresses;
        let accounts = accounts::FeesSweep {
            config: at.config,
            fees: at.fees,
            treasury: at.treasury,
            token_program: TOKEN,
            event_authority: at.event_authority,
            program: at.program,
        };
        self.call(accounts, instruction::FeesSweep {})
    }
}
