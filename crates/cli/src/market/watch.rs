//! Follows the program's transactions, oldest first, and prints a line for each market event.

use std::{fs, io::ErrorKind, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use selda_client::{Error, Event, Pubkey, Signature, TransactionEvents, decode_key};
use selda_protocol::{MarketAction as Action, Selda};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{input, land, listings::expiry, settings::Commitment, table, trader::Trader};

/// Within a public endpoint's limit of four requests a second for one method.
const POLL: Duration = Duration::from_millis(400);
const SLOWEST_POLL: Duration = Duration::from_secs(10);
/// How often a node is asked for a transaction that it has listed but does not give.
const TRIES: usize = 10;

#[derive(Args)]
pub struct Watch {
    /// Start after this transaction [default: from now on]
    #[arg(long, value_name = "SIGNATURE", value_parser = signature)]
    after: Option<Signature>,
    /// Start at the program's first transaction
    #[arg(long, conflicts_with = "after")]
    from_start: bool,
    /// Keep the place in this file. Once it exists, it decides where to start
    #[arg(long, value_name = "FILE")]
    cursor: Option<PathBuf>,
    /// Exit on reaching the present
    #[arg(long)]
    once: bool,
}

fn signature(typed: &str) -> Result<Signature> {
    typed.trim().parse().map_err(|_| anyhow!("a signature is 64 bytes in base58"))
}

impl Watch {
    pub async fn run(self, trader: &Trader) -> Result<()> {
        let mut place = match self.saved()?.or(self.after) {
            // A node answers an unknown `until` with its whole history, which would repeat every event.
            Some(place) => Some(fetch(trader, &place).await.context("cannot resume").map(|_| place)?),
            None if self.from_start => None,
            None => newest(trader).await?,
        };
        self.save(place)?;
        let mut wait = POLL;
        loop {
            match self.catch_up(trader, &mut place).await {
                Ok(()) if self.once => return Ok(()),
                Ok(()) => wait = POLL,
                Err(error) if !self.once && error.is::<Error>() => {
                    wait = (wait * 2).min(SLOWEST_POLL);
                    eprintln!("selda: {error}; trying again");
                }
                Err(error) => return Err(error),
            }
            sleep(wait).await;
        }
    }

    /// The place moves only after a transaction's lines are out, so a kill can repeat one transaction but skip none.
    async fn catch_up(&self, trader: &Trader, place: &mut Option<Signature>) -> Result<()> {
        let is_strict = trader.commitment == Commitment::Finalized;
        let listed = trader.chain.signatures_after(*place).await?;
        for entry in listed.iter().take_while(|entry| entry.finalized || !is_strict) {
            if !entry.failed {
                let TransactionEvents { slot, block_time, events } = fetch(trader, &entry.signature).await?;
                for mut row in events.iter().filter_map(describe) {
                    (row["signature"], row["slot"]) = (json!(entry.signature.to_string()), json!(slot));
                    row["at"] = json!(block_time);
                    trader.output.print(&row, || line(&row))?;
                }
            }
            *place = Some(entry.signature);
            self.save(*place)?;
        }
        Ok(())
    }

    fn saved(&self) -> Result<Option<Signature>> {
        let Some(file) = &self.cursor else { return Ok(None) };
        let saved = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(Into::into).and_then(|bytes| signature(&input::decode(&bytes))),
        };
        saved.map(Some).with_context(|| format!("cannot read the cursor {}", file.display()))
    }

    fn save(&self, place: Option<Signature>) -> Result<()> {
        let Some((file, place)) = self.cursor.as_ref().zip(place) else { return Ok(()) };
        let draft = file.with_added_extension("new");
        let saved = fs::write(&draft, format!("{place}\n")).and_then(|()| fs::rename(&draft, file));
        saved.with_context(|| format!("cannot write the cursor {}", file.display()))
    }
}

async fn newest(trader: &Trader) -> Result<Option<Signature>> {
    let params = json!([trader.selda.addresses.program.to_string(), { "commitment": "confirmed", "limit": 1 }]);
    let page: Vec<Value> = trader.chain.call("getSignaturesForAddress", params).await?;
    page.first().map(|entry| signature(entry["signature"].as_str().unwrap_or_default())).transpose()
}

async fn fetch(trader: &Trader, signature: &Signature) -> Result<TransactionEvents> {
    for _ in 0..TRIES {
        if let Some(events) = trader.chain.transaction_events(signature).await? {
            return Ok(events);
        }
        sleep(POLL).await;
    }
    Err(Error::Rpc(format!("the node does not have transaction {signature}")).into())
}

fn line(row: &Value) -> String {
    let fields = [
        "kind",
        "rarity",
        "plot",
        "home/name",
        "home/tier",
        "price",
        "fee",
        "refund",
        "quantity",
        "expiresAt",
        "expired",
        "mint",
        "bid",
        "seller",
        "buyer",
        "wallet",
        "signature",
    ];
    [vec![table::cell(row, "at"), table::cell(row, "action")], table::pairs(row, &fields)].concat().join(" ")
}

/// None for what is no business of the market's, such as a claim. The actions are those of the relay's stream.
fn describe(event: &Event) -> Option<Value> {
    let key = |key: Pubkey| key.to_string();
    let goods = |kind: &[u8; 24], rarity: u8, mut row: Value| {
        (row["kind"], row["rarity"]) = (json!(decode_key(kind)), json!(input::rarity_name(rarity)));
        row
    };
    macro_rules! listing {
        ($e:ident) => {
            goods(&$e.kind, $e.rarity, json!({
                "mint": key($e.mint), "seller": key($e.seller), "price": Selda($e.price), "expiresAt": expiry($e.expires_at),
            }))
        };
    }
    macro_rules! bid {
        ($e:ident) => {
            goods(&$e.kind, $e.rarity, json!({
                "bid": key($e.bid), "mint": $e.mint.map(key), "buyer": key($e.bidder), "price": Selda($e.price),
                "quantity": $e.quantity, "expiresAt": expiry($e.expires_at),
            }))
        };
    }
    let (action, mut row) = match event {
        Event::Listed(e) => {
            let mut row = listing!(e);
            row["buyer"] = json!(e.buyer.map(key));
            (Action::Listed, row)
        }
        Event::ListingRepriced(e) => (Action::Repriced, listing!(e)),
        Event::Delisted(e) => {
            (Action::Delisted, json!({ "mint": key(e.mint), "seller": key(e.seller), "expired": e.expired }))
        }
        Event::Sold(e) => {
            let row = json!({
                "mint": key(e.mint), "bid": e.into_bid.then(|| key(e.order)), "price": Selda(e.price), "fee": Selda(e.fee),
                "seller": key(e.seller), "buyer": key(e.buyer),
            });
            (Action::Sold, goods(&e.kind, e.rarity, row))
        }
        Event::BidPlaced(e) => (Action::BidPlaced, bid!(e)),
        Event::BidRepriced(e) => (Action::BidRepriced, bid!(e)),
        Event::BidClosed(e) => {
            let row =
                json!({ "bid": key(e.bid), "buyer": key(e.bidder), "refund": Selda(e.refund), "expired": e.expired });
            (Action::BidClosed, row)
        }
        Event::ItemMinted(e) => {
            (Action::Minted, goods(&e.kind, e.rarity, json!({ "mint": key(e.mint), "wallet": key(e.owner) })))
        }
        Event::ItemBurned(e) => {
            (Action::Burned, goods(&e.kind, e.rarity, json!({ "mint": key(e.mint), "wallet": key(e.owner) })))
        }
        Event::PlotOffered(e) => {
            (Action::PlotOffered, json!({ "plot": e.number, "area": decode_key(&e.area), "price": Selda(e.price) }))
        }
        Event::PlotBought(e) => {
            let row = json!({ "plot": e.number, "mint": key(e.mint), "buyer": key(e.buyer), "price": Selda(e.price) });
            (Action::PlotBought, row)
        }
        Event::HomeChanged(e) => {
            let home = land::home_view(e.number, &e.home);
            (
                Action::HomeChanged,
                json!({ "plot": e.number, "home": home, "wallet": key(e.holder), "price": Selda(e.cost) }),
            )
        }
        _ => return None,
    };
    row["action"] = json!(action);
    Some(row)
}
