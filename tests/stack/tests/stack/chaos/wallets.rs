//! What the bots' wallets do on chain, with no relay: deposit, mint, trade on the Exchange and burn.

use std::{
    cell::{Cell, RefCell},
    collections::{HashSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use rand::{Rng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use selda_client::{Chain, Deployment, Error, Instruction, Keypair, NO_EXPIRY, Pubkey, Signature, Signer, fee};
use selda_stack_tests::{TestChain, send_as};
use selda_world::Content;
use tokio::time::sleep;

use super::journal::{Asset, Change, Journal, Work};

const REST: Duration = Duration::from_millis(300);
/// A voucher beyond these is dismissed, and left to lapse.
const PROMPTS: usize = 2;

pub struct Voucher {
    pub wallet: Pubkey,
    pub mint: Pubkey,
    pub transaction: String,
}

/// An NFT's way back into the game.
#[derive(Clone, Copy)]
enum Stage {
    Minted,
    Listed { price: u64 },
    Bought,
}

pub struct Wallets<'a> {
    pub content: Arc<Content>,
    pub deployment: Deployment,
    rpc: Chain,
    fee_bps: u16,
    keys: Vec<Keypair>,
    journal: &'a Journal,
    prompts: RefCell<VecDeque<Voucher>>,
    minted: RefCell<HashSet<Signature>>,
}

impl<'a> Wallets<'a> {
    pub async fn new(chain: &TestChain, keys: Vec<Keypair>, journal: &'a Journal) -> Self {
        let (content, deployment, rpc) = (chain.content.clone(), chain.deployment, chain.rpc.clone());
        let fee_bps = rpc.config().await.unwrap().settings.fee_bps;
        Self {
            content,
            deployment,
            rpc,
            fee_bps,
            keys,
            journal,
            prompts: RefCell::default(),
            minted: RefCell::default(),
        }
    }

    pub fn prompt(&self, voucher: Voucher) {
        let mut prompts = self.prompts.borrow_mut();
        prompts.push_back(voucher);
        prompts.truncate(PROMPTS);
    }

    fn key(&self, wallet: Pubkey) -> &Keypair {
        self.keys.iter().find(|key| key.pubkey() == wallet).unwrap()
    }

    /// A wallet always learns whether its transaction landed, since no fault outlasts the client's patience.
    fn landed(&self, sent: selda_client::Result<Signature>) -> Option<Signature> {
        match &sent {
            Err(undecided @ Error::Undecided { .. }) => panic!("{undecided}"),
            Err(error @ (Error::Refused(_) | Error::Expired)) => self.journal.note_refusal(error.to_string()),
            _ => {}
        }
        sent.ok()
    }

    async fn send(&self, wallet: Pubkey, instruction: Instruction) -> Option<Signature> {
        self.landed(self.rpc.send(&[instruction], self.key(wallet)).await)
    }

    fn write_down(&self, work: Work, name: impl ToString, changes: Vec<Change>) {
        let name = (work, name.to_string());
        self.journal.ask(&name, changes);
        self.journal.acknowledge(&name);
    }

    pub async fn run(&self, mut dice: ChaCha8Rng, is_over: &Cell<bool>) {
        let mut nfts = VecDeque::new();
        while !is_over.get() {
            let anyone = self.keys.choose(&mut dice).unwrap().pubkey();
            nfts.extend(self.mint().await.map(|mint| (mint, Stage::Minted)));
            if let Some((mint, stage)) = nfts.pop_front()
                && let Some(next) = self.advance(mint, stage, anyone).await
            {
                nfts.push_front((mint, next));
            }
            if dice.random_ratio(1, 3) {
                self.deposit(anyone, dice.random_range(1..3) * 1_000_000 + self.journal.serial()).await;
            }
            sleep(REST).await;
        }
    }

    async fn deposit(&self, wallet: Pubkey, amount: i64) {
        let Some(signature) = self.send(wallet, self.deployment.deposit(&wallet, amount.unsigned_abs())).await else {
            return;
        };
        let treasury = self.deployment.addresses.treasury;
        let changes =
            vec![(wallet, Asset::Tokens, -amount), (treasury, Asset::Tokens, amount), (wallet, Asset::Balance, amount)];
        self.write_down(Work::Deposit, signature, changes);
    }

    async fn mint(&self) -> Option<Pubkey> {
        let Voucher { wallet, mint, transaction } = self.prompts.borrow_mut().pop_front()?;
        let signature = self.landed(send_as(&self.rpc, self.key(wallet), &transaction).await)?;
        // Two vouchers from one block are one transaction.
        if self.minted.borrow_mut().insert(signature) {
            self.write_down(Work::Mint, mint, vec![(wallet, Asset::Blades, -1)]);
            self.journal.nfts.borrow_mut().insert(mint, wallet);
            return Some(mint);
        }
        None
    }

    /// Tries the NFT's next step. Returns where it then stands, or none once it is burned.
    async fn advance(&self, mint: Pubkey, stage: Stage, buyer: Pubkey) -> Option<Stage> {
        let (selda, holder) = (&self.deployment, self.journal.nfts.borrow()[&mint]);
        let price = 1_000_000 + self.journal.serial().unsigned_abs();
        let sent = match stage {
            Stage::Minted => self.send(holder, selda.listing_create(&holder, &mint, price, NO_EXPIRY, None)).await,
            Stage::Listed { price } => self.send(buyer, selda.listing_buy(&buyer, &holder, &mint, price)).await,
            Stage::Bought => self.send(holder, selda.item_burn(&holder, &mint)).await,
        };
        let Some(signature) = sent else { return Some(stage) };
        match stage {
            Stage::Minted => Some(Stage::Listed { price }),
            Stage::Listed { price } => {
                let (fee, price) = (fee(price, self.fee_bps).cast_signed(), price.cast_signed());
                let moves = [(buyer, -price), (holder, price - fee), (selda.addresses.fees, fee)];
                self.write_down(
                    Work::Exchange,
                    signature,
                    moves.map(|(who, units)| (who, Asset::Tokens, units)).into(),
                );
                self.journal.nfts.borrow_mut().insert(mint, buyer);
                Some(Stage::Bought)
            }
            Stage::Bought => {
                self.write_down(Work::Burn, mint, vec![(holder, Asset::Blades, 1)]);
                self.journal.nfts.borrow_mut().remove(&mint);
                None
            }
        }
    }
}
