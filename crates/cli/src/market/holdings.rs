//! What a wallet has, what an NFT is, and burning one back into the game.

use anyhow::Result;
use clap::Args;
use selda_client::{Filter, Nft, Pubkey};
use selda_protocol::{Selda, Sol};
use serde_json::{Value, json};

use super::{
    input, listings,
    purses::Leg,
    table,
    trader::{Deal, Trader},
};

fn view(nft: &Nft, account: Option<Pubkey>, listed: Option<u64>) -> Value {
    json!({
        "mint": nft.mint.to_string(),
        "kind": nft.kind(),
        "rarity": input::rarity_name(nft.rarity),
        "plot": nft.plot(),
        "account": account.map(|account| account.to_string()),
        "listed": listed.map(Selda),
    })
}

#[derive(Args)]
pub struct Holdings {
    /// [default: your own]
    #[arg(value_parser = input::address)]
    wallet: Option<Pubkey>,
}

impl Holdings {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let (chain, wallet) = (&trader.chain, self.wallet.map_or_else(|| trader.wallet(), Ok)?);
        let own = [Filter::Owner(wallet)];
        let (held, listings, bids, lamports) =
            tokio::try_join!(chain.holdings(&wallet), chain.listings(&own), chain.bids(&own), chain.lamports(&wallet))?;
        let records: Vec<Pubkey> =
            listings.iter().map(|(_, listing)| trader.selda.addresses.nft(&listing.mint)).collect();
        let listed = chain.read_many::<Nft>(&records).await?.into_iter().zip(&listings);
        let listed = listed.filter_map(|(nft, (_, listing))| Some((nft?, None, Some(listing.price))));
        let mut nfts: Vec<_> =
            held.into_iter().map(|(account, nft)| (nft, Some(account), None)).chain(listed).collect();
        nfts.sort_by_key(|(nft, ..)| (nft.kind, nft.plot(), nft.mint));
        let rows: Vec<Value> = nfts.iter().map(|(nft, account, price)| view(nft, *account, *price)).collect();

        let purses = trader.token_accounts(&wallet, &trader.selda.selda_mint).await?;
        let (sol, selda) = (Sol(lamports), Selda(purses.iter().map(|(_, tokens)| tokens.amount).sum()));
        let in_bids = Selda(bids.iter().filter_map(|(_, bid)| bid.funds().ok()).sum());
        let value =
            json!({ "wallet": wallet.to_string(), "sol": sol, "selda": selda, "inBids": in_bids, "holdings": rows });
        trader.output.print(&value, || {
            let nfts = table::render("items or deeds", &["mint", "kind", "plot", "rarity", "listed"], &rows);
            format!("{wallet} has {sol} SOL and {selda} SELDA, and {in_bids} SELDA in bids.\n{nfts}")
        })
    }
}

#[derive(Args)]
pub struct Show {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
}

impl Show {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let nft = trader.nft(&self.mint).await?;
        let listing = trader.chain.listing(&self.mint).await?;
        let (account, holder) = match &listing {
            Some(listing) => (None, Some(listing.seller)),
            None => trader.chain.holder(&self.mint).await?.map(|(account, tokens)| (account, tokens.owner)).unzip(),
        };
        let mut row = view(&nft, account, listing.as_ref().map(|listing| listing.price));
        row["holder"] = json!(holder.map(|holder| holder.to_string()));
        row["burned"] = json!(holder.is_none());
        row["mintedAt"] = json!(nft.minted_at);
        row["listing"] = json!(listing.map(|listing| listings::view(&listing, trader.start.now)));
        let fields = ["mint", "kind", "plot", "rarity", "mintedAt", "holder", "account", "listed", "burned"];
        trader.output.print(&row, || table::pairs(&row, &fields).join("\n"))
    }
}

#[derive(Args)]
pub struct Burn {
    #[arg(value_parser = input::address)]
    mint: Pubkey,
}

impl Burn {
    pub async fn plan(self, trader: &Trader) -> Result<Deal> {
        let (mint, nft) = (self.mint, trader.nft(&self.mint).await?);
        let burn = trader.selda.item_burn(&trader.wallet()?, &mint);
        Ok(Deal {
            instructions: trader.route(vec![burn], &[Leg::Hold(mint)]).await?,
            summary: format!("Burn of {} {mint}, for the game to return it to your inventory.", nft.kind()),
            facts: json!({ "mint": mint.to_string() }),
        })
    }
}
