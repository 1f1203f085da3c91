//! What needs real trades on the chain: how soon they show in the game, and rebuilding the index from them.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use selda_client::{BidTarget, Chain, Deployment, Instruction, Keypair, NO_EXPIRY, Pubkey, Signer};
use selda_relay::admin;
use selda_stack_tests::{Bot, eventually, send_as, transfer, units};
use serde_json::json;

use super::{
    Row,
    table::{Cost, Table},
    world::World,
};
use crate::percentile;

const ITEM: &str = "thorn_blade";
const ROUNDS: u64 = 3;
const NFTS_EACH: u64 = 10;

struct Trader<'a> {
    world: &'a World,
    bot: Bot,
    rpc: Chain,
    selda: Deployment,
}

impl<'a> Trader<'a> {
    async fn new(world: &'a World) -> Result<Self> {
        let (rpc, wallet) = (world.dev.running.chain(), Keypair::new());
        selda_relay::pour(&rpc, &world.keys()?.faucet, &wallet.pubkey(), "1000".parse()?).await?;
        let mut bot = Bot::signed_in(world.dev.port, &wallet).await;
        bot.play_new(&wallet.pubkey().to_string()[..20]).await;
        Ok(Self { world, bot, selda: rpc.deployment().await?, rpc })
    }

    async fn mint(&mut self) -> Result<Pubkey> {
        admin::give(&self.world.db, &self.world.content, &self.bot.address(), ITEM, 1).await?;
        // The relay gives up on an RPC that is slow, as the localnet is while a hundred traders mint.
        let ask = async || {
            let answer = self.bot.try_ask(json!({ "type": "item:mint", "item": ITEM }), "item:voucher").await;
            (!["UNAVAILABLE", "RATE_LIMITED"].iter().any(|code| answer["error"] == *code)).then_some(answer)
        };
        let voucher = eventually("the relay reaches the chain", ask).await;
        send_as(&self.rpc, self.bot.key(), voucher["transaction"].as_str().with_context(|| voucher.to_string())?)
            .await?;
        Ok(voucher["mint"].as_str().context("no mint")?.parse()?)
    }

    async fn send(&self, instructions: &[Instruction]) -> Result<()> {
        Ok(self.rpc.send(instructions, self.bot.key()).await.map(drop)?)
    }

    /// First waits at random, so that what is timed does not fall into step with the relay's polling.
    async fn send_within(&self, longest_ms: u64, instructions: &[Instruction]) -> Result<Instant> {
        tokio::time::sleep(Duration::from_millis(rand::random_range(0..longest_ms))).await;
        let sent = Instant::now();
        self.send(instructions).await?;
        Ok(sent)
    }
}

pub async fn delays(world: &World, table: &mut Table) -> Result<()> {
    let mut trader = Trader::new(world).await?;
    let (me, mut times) = (&trader.bot.address(), [vec![], vec![], vec![]]);
    for _ in 0..ROUNDS {
        let mint = &trader.mint().await?;
        trader.bot.wear(mint).await;
        let sent = trader.send_within(500, &[trader.selda.listing_create(me, mint, 1, NO_EXPIRY, None)]).await?;
        trader.bot.until("it is off", |bot| bot.nft(mint).is_none()).await;
        times[0].push(sent.elapsed());

        let sent = trader.send_within(500, &[trader.selda.listing_close(me, me, mint)]).await?;
        trader.bot.await_event("delisted", Some(mint)).await;
        times[1].push(sent.elapsed());

        trader.bot.wear(mint).await;
        let sent = trader.send_within(3_000, &transfer(me, mint, &Keypair::new().pubkey())).await?;
        trader.bot.until("it is off", |bot| bot.nft(mint).is_none()).await;
        times[2].push(sent.elapsed());
    }
    let lines = ["A listed NFT comes off", "A trade arrives as `market:update`", "A transferred NFT comes off"];
    for (what, mut times) in lines.into_iter().zip(times) {
        table.note(
            Row::Delays,
            what,
            (world.size, "rows"),
            Cost { ms: Some(percentile(&mut times, 50)), cpu_ms: None },
        );
    }
    Ok(())
}

/// Of each trader's NFTs, a third stay listed, a third are sold, and a third are bid on.
pub async fn rebuild(world: &World, traders: usize, table: &mut Table) -> Result<()> {
    let trade = async |_| {
        let mut trader = Trader::new(world).await?;
        let (me, price) = (&trader.bot.address(), units("5"));
        for round in 0..NFTS_EACH {
            let (mint, selda) = (trader.mint().await?, &trader.selda);
            let list = selda.listing_create(me, &mint, price, NO_EXPIRY, None);
            let instructions = match round % 3 {
                0 => vec![list],
                1 => vec![list, selda.listing_buy(me, me, &mint, u64::MAX)],
                _ => vec![selda.bid_create(me, round, BidTarget::Nft { mint }, price, NO_EXPIRY)],
            };
            trader.send(&instructions).await?;
        }
        anyhow::Ok(())
    };
    try_join_all((0..traders).map(trade)).await?;
    let cost = world.command(&["index", "rebuild"]).await?;
    table.note(Row::Rebuild, "`selda index rebuild`", (traders * NFTS_EACH as usize, "NFTs"), cost);
    Ok(())
}
