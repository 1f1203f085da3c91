//! A real node in a folder of its own, and a client for it.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use solana_client::{
    rpc_client::{GetConfirmedSignaturesForAddress2Config as Window, RpcClient},
    rpc_config::{CommitmentConfig, RpcSendTransactionConfig},
};
use solana_keypair::Keypair;
use solana_program::{instruction::Instruction, pubkey::Pubkey};
use solana_signature::Signature;
use solana_signer::Signer;
use solana_transaction::Transaction;

pub const SOL: u64 = 1_000_000_000;

pub struct Chain {
    pub child: Child,
    pub rpc: RpcClient,
}

pub fn programs() -> PathBuf {
    let built = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/deploy");
    std::env::var_os("SELDA_PROGRAMS").map_or_else(built, PathBuf::from)
}

pub fn command(data: &Path) -> Command {
    // Read at run time: the compiler's wrapper is a shell script, which may drop a variable named like this.
    let mut command = Command::new(std::env::var_os("CARGO_BIN_EXE_selda-localnet").unwrap());
    command.arg("--data").arg(data).env("SELDA_PROGRAMS", programs()).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

impl Chain {
    pub fn start(data: &Path, slot_ms: u64) -> Self {
        Self::from(command(data).args(["--port", "0", "--slot-ms", &slot_ms.to_string()]))
    }

    pub fn from(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect("the node did not start").unwrap();
        Self { child, rpc: RpcClient::new_with_commitment(url, CommitmentConfig::confirmed()) }
    }

    pub fn port(&self) -> u16 {
        self.rpc.url().rsplit(':').next().unwrap().parse().unwrap()
    }

    pub fn wallet(&self) -> Keypair {
        let wallet = Keypair::new();
        self.rpc.request_airdrop(&wallet.pubkey(), 100 * SOL).unwrap();
        wallet
    }

    /// The first signer pays.
    pub fn sign(&self, instructions: &[Instruction], signers: &[&Keypair]) -> Transaction {
        let blockhash = self.rpc.get_latest_blockhash().unwrap();
        Transaction::new_signed_with_payer(instructions, Some(&signers[0].pubkey()), signers, blockhash)
    }

    /// Returns once the transaction is processed.
    pub fn send(&self, instructions: &[Instruction], signers: &[&Keypair]) -> Signature {
        self.rpc.send_transaction(&self.sign(instructions, signers)).unwrap()
    }

    pub fn send_unchecked(&self, transaction: &Transaction) -> Signature {
        let config = RpcSendTransactionConfig { skip_preflight: true, ..Default::default() };
        self.rpc.send_transaction_with_config(transaction, config).unwrap()
    }

    pub fn wait_for(&self, signature: &Signature, commitment: CommitmentConfig) {
        eventually(|| self.rpc.get_signature_status_with_commitment(signature, commitment).unwrap().is_some());
    }

    pub fn page(&self, address: &Pubkey, window: Window) -> Vec<Signature> {
        let page = self.rpc.get_signatures_for_address_with_config(address, window).unwrap();
        page.iter().map(|listed| listed.signature.parse().unwrap()).collect()
    }

    /// Every confirmed transaction that names the address, oldest first.
    pub fn history(&self, address: &Pubkey) -> Vec<Signature> {
        let mut all: Vec<Signature> = Vec::new();
        loop {
            let commitment = Some(CommitmentConfig::confirmed());
            let page = self.page(address, Window { before: all.last().copied(), commitment, ..Default::default() });
            if page.is_empty() {
                all.reverse();
                return all;
            }
            all.extend(page);
        }
    }
}

impl Drop for Chain {
    /// With SIGKILL, so every restart in these tests follows a kill.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn eventually(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never held");
        thread::sleep(Duration::from_millis(5));
    }
}
