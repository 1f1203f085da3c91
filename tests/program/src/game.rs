//! A private SVM with the program and Metaplex loaded, and a deployment on it.
use anchor_lang::prelude::Clock;
use anchor_lang::solana_program::instruction::error::InstructionError;
use litesvm::LiteSVM;
use litesvm::types::TransactionMetadata;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use selda_client::*;
use serde_json::{Value, json};
use solana_message::Message;
use solana_transaction_error::TransactionError;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

pub const SOL: u64 = 1_000_000_000;
pub const START: i64 = 1_800_000_000;
pub const BASE_URI: &str = "https://selda.test/nft";

pub struct Game {
    pub svm: LiteSVM,
    pub selda: Deployment,
    pub admin: Keypair,
    pub relay: Keypair,
    /// Pays every transaction's fee, so that other wallets' lamports move only by rent.
    pub cashier: Keypair,
    pub rng: ChaCha8Rng,
}

#[derive(Debug)]
pub struct Receipt {
    pub events: Vec<Event>,
    pub units: u64,
    /// As `getTransaction` would give it.
    pub json: Value,
}

#[derive(Debug)]
pub struct Failure {
    pub error: TransactionError,
    pub logs: Vec<String>,
}

pub type Outcome = std::result::Result<Receipt, Failure>;

/// Asserts that a transaction failed with this code, ours or Anchor's.
#[track_caller]
pub fn refused(outcome: Outcome, code: impl Into<u32>) {
    let Failure { error, logs } = outcome.map(|receipt| receipt.events).expect_err("it should have been refused");
    let code = code.into();
    let matches = matches!(error, TransactionError::InstructionError(_, InstructionError::Custom(got)) if got == code);
    assert!(matches, "expected code {code}, got {error:?}\n{}", logs.join("\n"));
}

pub fn program_bytes(file: &str) -> Vec<u8> {
    let default = || PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/deploy"));
    let path = std::env::var_os("SELDA_PROGRAMS").map_or_else(default, PathBuf::from).join(file);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}; run `cargo build-sbf`", path.display()))
}

/// Verifying the programs takes far longer than a test, so it is done once and the SVM is copied.
static DEPLOYED: LazyLock<Mutex<LiteSVM>> = LazyLock::new(|| {
    let mut svm = LiteSVM::new().with_transaction_history(0);
    svm.add_program(PROGRAM_ID, &program_bytes("selda.so")).unwrap();
    svm.add_program(METAPLEX, &program_bytes("token_metadata.so")).unwrap();
    let address = Addresses::new(PROGRAM_ID).program_data();
    let mut program_data = svm.get_account(&address).unwrap();
    program_data.data[12] = 1;
    program_data.data[13..45].copy_from_slice(admin().pubkey().as_ref());
    svm.set_account(address, program_data).unwrap();
    Mutex::new(svm)
});

fn admin() -> Keypair {
    Keypair::new_from_array([1; 32])
}

impl Game {
    /// The program is deployed, with `admin` as its upgrade authority, and nothing more.
    pub fn deployed() -> Self {
        let addresses = Addresses::new(PROGRAM_ID);
        let mut game = Self {
            svm: DEPLOYED.lock().unwrap().clone(),
            selda: Deployment { addresses, selda_mint: addresses.created_mint(), id: [7; 16] },
            admin: admin(),
            relay: Keypair::new_from_array([2; 32]),
            cashier: Keypair::new_from_array([3; 32]),
            rng: ChaCha8Rng::seed_from_u64(0),
        };
        game.wait(START - game.now());
        game.give_lamports(&game.admin.pubkey(), 100 * SOL);
        game.give_lamports(&game.cashier.pubkey(), 100 * SOL);
        game
    }

    pub fn start() -> Self {
        Self::with(Settings::localnet())
    }

    pub fn with(settings: Settings) -> Self {
        let mut game = Self::deployed();
        game.open(Genesis { settings, ..game.genesis() });
        game
    }

    pub fn genesis(&self) -> Genesis {
        Genesis {
            relay: self.relay.pubkey(),
            deployment: self.selda.id,
            settings: Settings::localnet(),
            base_uri: BASE_URI.into(),
            new_token: Some(NewToken { supply: setup::SUPPLY, allocation: 0 }),
        }
    }

    pub fn open(&mut self, genesis: Genesis) {
        self.administer(|selda, admin| selda.initialize(admin, genesis, None)).unwrap();
        self.administer(Deployment::collection_create).unwrap();
    }

    pub fn transaction(&self, instructions: &[Instruction], signers: &[&Keypair]) -> Transaction {
        let message = Message::new(instructions, Some(&self.cashier.pubkey()));
        let needed = message.signer_keys();
        let mut signers = [&[&self.cashier], signers].concat();
        signers.retain(|signer| needed.contains(&&signer.pubkey()));
        Transaction::new(&signers, message, self.svm.latest_blockhash())
    }

    pub fn send(&mut self, instructions: &[Instruction], signers: &[&Keypair]) -> Outcome {
        self.execute(self.transaction(instructions, signers))
    }

    pub fn execute(&mut self, transaction: Transaction) -> Outcome {
        let message = transaction.message.clone();
        let meta = self.svm.send_transaction(transaction);
        meta.map(|meta| self.receipt(&message, &meta)).map_err(|it| Failure { error: it.err, logs: it.meta.logs })
    }

    /// Runs a transaction and keeps nothing of it.
    pub fn rehearse(&self, instructions: &[Instruction], signers: &[&Keypair]) -> Outcome {
        let transaction = self.transaction(instructions, signers);
        let message = transaction.message.clone();
        let run = self.svm.simulate_transaction(transaction);
        run.map(|run| self.receipt(&message, &run.meta)).map_err(|it| Failure { error: it.err, logs: it.meta.logs })
    }

    /// Sends one instruction, built for and signed by `wallet`.
    pub fn act(&mut self, wallet: &Keypair, build: impl FnOnce(&Deployment, &Pubkey) -> Instruction) -> Outcome {
        self.send(&[build(&self.selda, &wallet.pubkey())], &[wallet])
    }

    pub fn administer(&mut self, build: impl FnOnce(&Deployment, &Pubkey) -> Instruction) -> Outcome {
        self.act(&self.admin.insecure_clone(), build)
    }

    fn receipt(&self, message: &Message, meta: &TransactionMetadata) -> Receipt {
        let groups = meta.inner_instructions.iter().enumerate().map(|(index, calls)| {
            let calls = calls.iter().map(|call| {
                let (height, call) = (call.stack_height, &call.instruction);
                let data = bs58::encode(&call.data).into_string();
                json!({ "programIdIndex": call.program_id_index, "accounts": call.accounts, "data": data, "stackHeight": height })
            });
            json!({ "index": index, "instructions": calls.collect::<Vec<_>>() })
        });
        let keys: Vec<String> = message.account_keys.iter().map(Pubkey::to_string).collect();
        let json = json!({
            "slot": self.svm.get_sysvar::<Clock>().slot,
            "blockTime": self.now(),
            "transaction": { "message": { "accountKeys": keys } },
            "meta": { "err": null, "innerInstructions": groups.collect::<Vec<_>>() },
        });
        Receipt { events: events_of(&self.selda.addresses, &json).unwrap(), units: meta.compute_units_consumed, json }
    }

    pub fn now(&self) -> i64 {
        self.svm.get_sysvar::<Clock>().unix_timestamp
    }

    pub fn wait(&mut self, seconds: i64) {
        let mut clock = self.svm.get_sysvar::<Clock>();
        clock.unix_timestamp += seconds;
        self.svm.set_sysvar(&clock);
    }

    /// A wallet that has never held anything.
    pub fn newcomer(&mut self) -> Keypair {
        Keypair::new_from_array(self.rng.random())
    }

    pub fn give_lamports(&mut self, address: &Pubkey, lamports: u64) {
        let mut account = self.svm.get_account(address).unwrap_or_default();
        account.lamports += lamports;
        self.svm.set_account(*address, account).unwrap();
    }

    pub fn lamports(&self, address: &Pubkey) -> u64 {
        self.svm.get_balance(address).unwrap_or(0)
    }

    pub fn rent(&self, bytes: usize) -> u64 {
        self.svm.minimum_balance_for_rent_exemption(bytes)
    }

    pub fn read<T: ProgramAccount>(&self, address: &Pubkey) -> Option<T> {
        decode(&PROGRAM_ID, &self.svm.get_account(address)?).unwrap()
    }

    pub fn config(&self) -> Config {
        self.read(&self.selda.addresses.config).unwrap()
    }

    pub fn tokens(&self, token_account: &Pubkey) -> Option<Tokens> {
        decode_tokens(&self.svm.get_account(token_account)?)
    }

    pub fn amount(&self, token_account: &Pubkey) -> u64 {
        self.tokens(token_account).map_or(0, |tokens| tokens.amount)
    }

    pub fn supply(&self, mint: &Pubkey) -> u64 {
        decode_mint_supply(&self.svm.get_account(mint).unwrap()).unwrap()
    }
}
