//! A localnet with SELDA, the collection and the plots set up, and no relay.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use selda_cli::dev::{DataDir, Keys, Localnet, genesis, locations};
use selda_client::{
    Chain, Deployment, Item, ItemVoucher, Keypair, PROGRAM_ID, Prepared, Pubkey, Signature, Signer, Transaction,
    encode_key,
};
use selda_world::Content;
use tempfile::TempDir;

/// Finality takes 31 slots and a blockhash lasts 150, so these are 2.5 s and 12 s.
pub const SLOT_MS: u64 = 80;

pub struct TestChain {
    pub rpc: Chain,
    pub deployment: Deployment,
    pub keys: Keys,
    pub content: Arc<Content>,
    pub localnet: Localnet,
    pub dir: TempDir,
}

impl TestChain {
    pub async fn start() -> Self {
        Self::serving("http://localhost:7777").await
    }

    /// `url` goes into the NFTs' metadata.
    pub async fn serving(url: &str) -> Self {
        let dir = tempfile::tempdir().unwrap();
        let data = DataDir { data: Some(dir.path().into()) };
        drop(data.lock().await.unwrap());
        let (keys, content) =
            (data.keys().unwrap(), selda_relay::load_content(&locations::root().join("content")).unwrap());
        let localnet = Localnet::start(&dir.path().join("chain"), keys.admin.pubkey(), SLOT_MS, None).await.unwrap();
        let rpc = Chain::new(localnet.rpc_url(), PROGRAM_ID);
        let deployment = genesis::run(&rpc, &keys, &content, url).await.unwrap();
        Self { rpc, deployment, keys, content: Arc::new(content), localnet, dir }
    }

    pub fn url(&self) -> &str {
        self.localnet.rpc_url()
    }

    /// Gives a wallet SOL for fees, and this much SELDA.
    pub async fn fund(&self, wallet: &Pubkey, amount: &str) {
        selda_relay::pour(&self.rpc, &self.keys.faucet, wallet, amount.parse().unwrap()).await.unwrap();
    }

    pub async fn funded(&self, amount: &str) -> Keypair {
        let wallet = Keypair::new();
        self.fund(&wallet.pubkey(), amount).await;
        wallet
    }

    /// What a wallet's token account holds, in decimal SELDA.
    pub async fn selda(&self, wallet: &Pubkey) -> String {
        let tokens = self.rpc.tokens(&self.deployment.purse(wallet)).await.unwrap();
        selda_protocol::Selda(tokens.map_or(0, |tokens| tokens.amount)).to_string()
    }

    pub async fn send_as(&self, wallet: &Keypair, base64: &str) -> selda_client::Result<Signature> {
        send_as(&self.rpc, wallet, base64).await
    }

    /// Mints an item with the relay's key alone. A relay on this chain takes that for theft, and stops signing.
    pub async fn mint_without_relay(&self, owner: &Keypair, kind: &str) -> Pubkey {
        let known = self.content.item(kind).unwrap();
        let item = Item {
            id: rand::random(),
            kind: encode_key(kind).unwrap(),
            rarity: known.rarity as u8,
            name: known.name.clone(),
        };
        let voucher = ItemVoucher { wallet: owner.pubkey(), item, expires_at: self.rpc.now().await.unwrap() + 120 };
        self.rpc.send(&voucher.instructions(&self.deployment, &self.keys.relay), owner).await.unwrap();
        self.deployment.addresses.item(&voucher.item.id)
    }
}

/// Signs and lands a transaction that the relay built for a wallet.
pub async fn send_as(rpc: &Chain, wallet: &Keypair, base64: &str) -> selda_client::Result<Signature> {
    let mut transaction: Transaction = bincode::deserialize(&BASE64_STANDARD.decode(base64).unwrap()).unwrap();
    transaction.sign(&[wallet], transaction.message.recent_blockhash);
    let last_valid_height = rpc.blockhash().await?.1;
    rpc.deliver(&Prepared { signature: transaction.signatures[0], transaction, last_valid_height }).await
}
