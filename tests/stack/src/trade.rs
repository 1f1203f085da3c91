//! Trading on chain as a stranger's script would, and waiting for the relay to show it.

use anchor_spl::{
    associated_token::spl_associated_token_account::instruction::create_associated_token_account_idempotent,
    token::spl_token,
};
use selda_client::{
    Deployment, Instruction, Keypair, NO_EXPIRY, Plot, Pubkey, Signature, Signer, TOKEN, token_address,
};
use serde_json::{Value, json};

use crate::{Bot, Stack, TestChain, eventually, units};

/// A plain token transfer, of which our program learns nothing.
pub fn transfer(holder: &Pubkey, mint: &Pubkey, receiver: &Pubkey) -> [Instruction; 2] {
    let (from, to) = (token_address(holder, mint), token_address(receiver, mint));
    let open = create_associated_token_account_idempotent(holder, receiver, mint, &TOKEN);
    [open, spl_token::instruction::transfer(&TOKEN, &from, &to, holder, &[], 1).unwrap()]
}

impl TestChain {
    /// Lands one of the program's instructions, built for a wallet.
    pub async fn act(&self, wallet: &Keypair, build: impl FnOnce(&Deployment, &Pubkey) -> Instruction) -> Signature {
        self.rpc.send(&[build(&self.deployment, &wallet.pubkey())], wallet).await.unwrap()
    }

    pub async fn list(&self, seller: &Keypair, mint: &Pubkey, price: &str) -> Signature {
        self.act(seller, |selda, me| selda.listing_create(me, mint, units(price), NO_EXPIRY, None)).await
    }

    pub async fn buy(&self, buyer: &Keypair, seller: &Pubkey, mint: &Pubkey) -> Signature {
        self.act(buyer, |selda, me| selda.listing_buy(me, seller, mint, u64::MAX)).await
    }

    /// Returns the plot, with its new deed.
    pub async fn buy_plot(&self, buyer: &Keypair, number: u32) -> Plot {
        let plot = self.rpc.plot(number).await.unwrap().unwrap();
        self.act(buyer, |selda, me| selda.plot_buy(me, &plot, plot.price)).await;
        self.rpc.plot(number).await.unwrap().unwrap()
    }

    pub async fn transfer(&self, holder: &Keypair, mint: &Pubkey, receiver: &Pubkey) {
        self.rpc.send(&transfer(&holder.pubkey(), mint, receiver), holder).await.unwrap();
    }

    pub async fn burn_by_token_program(&self, holder: &Keypair, mint: &Pubkey) {
        let held = token_address(&holder.pubkey(), mint);
        self.act(holder, |_, me| spl_token::instruction::burn(&TOKEN, &held, mint, me, &[], 1).unwrap()).await;
    }
}

impl Stack {
    /// A read of `/api/market/` that must succeed.
    pub async fn market(&self, path: &str) -> Value {
        let (status, answer) = self.get(&format!("/api/market/{path}")).await;
        assert_eq!(status, 200, "{path}: {answer}");
        answer
    }

    /// The rows of a read, once there are this many.
    pub async fn await_rows(&self, path: &str, count: usize) -> Vec<Value> {
        let rows = async || {
            let answer = self.market(path).await;
            answer.as_object()?.values().find_map(Value::as_array).filter(|rows| rows.len() == count).cloned()
        };
        eventually(&format!("{path} has {count} rows"), rows).await
    }

    /// Returns once the relay has recorded the program's newest transaction as finalized, and indexed it.
    pub async fn await_finality(&self) {
        let newest = self.chain.rpc.signatures_after(None).await.unwrap().pop().unwrap().signature.to_string();
        let sql = "select from deployment where cursor = $1 and not exists (table index_queue)";
        let passed = async || sqlx::query(sql).bind(&newest).fetch_optional(&self.db).await.unwrap();
        eventually("the relay has caught up", passed).await;
    }
}

impl Bot {
    /// Takes the oldest event of a `market:update` that has this action and, if one is given, this mint.
    pub async fn await_event(&mut self, action: &str, mint: Option<&Pubkey>) -> Value {
        let mint = mint.map(|mint| json!(mint.to_string()));
        let fits = |event: &Value| event["action"] == action && mint.as_ref().is_none_or(|mint| event["mint"] == *mint);
        let place = |message: &Value| message["events"].as_array()?.iter().position(fits);
        let mut update = self.find(action, |it| it["type"] == "market:update" && place(it).is_some()).await;
        let place = place(&update).unwrap();
        let event = update["events"].as_array_mut().unwrap().remove(place);
        self.heard.push_front(update);
        event
    }

    /// Waits until the wallet is shown to hold an NFT, and puts it on.
    pub async fn wear(&mut self, mint: &Pubkey) {
        self.until("the NFT shows", |bot| bot.nft(mint).is_some()).await;
        self.send(json!({ "type": "equip", "item": mint.to_string() })).await;
        self.until("the NFT is worn", |bot| bot.nft(mint).is_some_and(|nft| nft["equipped"] == true)).await;
    }

    /// An NFT's entry in the last `character:saved`.
    pub fn nft(&self, mint: &Pubkey) -> Option<&Value> {
        self.inventory().iter().find(|carried| carried["mint"] == mint.to_string())
    }
}
