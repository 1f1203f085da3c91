//! What bots do on a relay: earn, sell, use the Bazaar, trade face to face, claim, buy SOL and ask to mint.

use std::{cell::Cell, time::Duration};

use rand::{
    Rng,
    seq::{IndexedRandom, SliceRandom},
};
use selda_client::Pubkey;
use selda_protocol::{Offer, Offers, Selda};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    journal::{Asset, Work},
    player::{ANSWER_LIMIT, Outcome, Player, Setback},
    wallets::{Voucher, Wallets},
    world::{BAZAAR_FEE_BPS, OAK_TIMBER, OAK_XP, SOL_PRICE},
};

pub const TIMBER: &str = "oak_timber";
pub const BLADE: &str = "thorn_blade";
const HUB: &str = "marketplace";
const FIELD: &str = "greenwood";
/// Keeps the load light.
const REST: Duration = Duration::from_millis(200);
/// A bot mints only beyond these, so that it has some to trade.
const BLADES_KEPT: usize = 2;

#[derive(Clone, Copy, Debug)]
enum Errand {
    Chop,
    Sell,
    Buy,
    Cancel,
    Trade,
    Claim,
    BuySol,
    Mint,
}

pub fn decimal(units: i64) -> String {
    Selda(units.unsigned_abs()).to_string()
}

fn is(kind: &str) -> impl Fn(&Value) -> bool {
    move |message| message["type"] == kind
}

fn asset(item: &str) -> Asset {
    if item == BLADE { Asset::Blades } else { Asset::Timber }
}

/// Two bots take turns at every errand, in an order that their dice choose, until the run is over.
pub async fn run(pair: [Player<'_>; 2], wallets: &Wallets<'_>, is_over: &Cell<bool>) {
    use Errand::{Buy, BuySol, Cancel, Chop, Claim, Mint, Sell, Trade};
    let [mut one, mut other] = pair;
    loop {
        let mut errands = [Chop, Sell, Buy, Cancel, Trade, Claim, BuySol, Mint];
        errands.shuffle(&mut one.dice);
        for errand in errands {
            if is_over.get() {
                return;
            }
            if let Err(Setback::Refused(code)) = one.run(errand, &mut other, wallets).await {
                one.journal.note_refusal(format!("{errand:?} {code}"));
            }
            std::mem::swap(&mut one, &mut other);
            sleep(REST).await;
        }
    }
}

impl Player<'_> {
    async fn run(&mut self, errand: Errand, other: &mut Self, wallets: &Wallets<'_>) -> Outcome {
        self.be_in(if matches!(errand, Errand::Chop) { FIELD } else { HUB }).await?;
        match errand {
            Errand::Chop => self.chop(wallets).await,
            Errand::Sell => self.sell(wallets).await,
            Errand::Buy => {
                if self.pick_offer(false).await.is_err() {
                    other.be_in(HUB).await?;
                    other.list().await?;
                }
                self.buy().await
            }
            Errand::Cancel => {
                if self.pick_offer(true).await.is_err() {
                    self.list().await?;
                }
                self.cancel().await
            }
            Errand::Trade => self.trade(other).await,
            Errand::Claim => self.claim(wallets).await,
            Errand::BuySol => self.buy_sol().await,
            Errand::Mint => self.mint(wallets).await,
        }
    }

    /// The ids of its blades that are not NFTs.
    fn blades(&self, minting: bool) -> Vec<Value> {
        let carried = self.character["inventory"].as_array().unwrap().iter();
        let pieces = carried.filter(|it| it["item"] == BLADE && it["id"].is_string() && it["minting"] == minting);
        pieces.map(|piece| piece["id"].clone()).collect()
    }

    /// Something to part with.
    fn ware(&mut self) -> (&'static str, i64) {
        let has_blade = !self.blades(false).is_empty();
        if has_blade && self.dice.random() { (BLADE, 1) } else { (TIMBER, self.dice.random_range(1..=3)) }
    }

    /// Its `loot:drop` is written down whenever it comes, which may be on a later connection.
    async fn chop(&mut self, wallets: &Wallets<'_>) -> Outcome {
        let map = &wallets.content.areas[wallets.content.area_named(FIELD).unwrap()].map;
        let oaks = map.nodes.iter().enumerate().filter(|(_, (key, _))| key == "oak");
        let (node, _) = oaks.min_by_key(|(_, (_, at))| at.distance(map.arrival)).unwrap();
        let (me, name) = (self.address(), self.rewards());
        self.journal.ask(&name, vec![(me, Asset::Xp, OAK_XP), (me, Asset::Timber, OAK_TIMBER)]);
        let outcome = self.ask(json!({ "type": "earn", "node": node }), "loot:drop").await;
        if matches!(outcome, Err(Setback::Refused(_))) {
            self.journal.refuse(&name);
        }
        outcome.map(drop)
    }

    /// At the full price or not at all, so that the bot knows what it is owed.
    async fn sell(&mut self, wallets: &Wallets<'_>) -> Outcome {
        let (me, quantity) = (self.address(), self.dice.random_range(1..=3));
        let amount = wallets.content.item(TIMBER).unwrap().value.unwrap().0.cast_signed() * quantity;
        let request = json!({ "type": "shop:sell", "item": TIMBER, "quantity": quantity, "minimum": decimal(amount) });
        let changes = vec![(me, Asset::Timber, -quantity), (me, Asset::Balance, amount)];
        self.deal((Work::Sale, format!("{me} {amount}")), changes, request, is("shop:sold")).await
    }

    async fn list(&mut self) -> Outcome {
        let (me, (item, quantity), price) = (self.address(), self.ware(), 100_000 + self.journal.serial());
        let request = json!({ "type": "market:list", "item": item, "quantity": quantity, "price": decimal(price) });
        let changes = vec![(me, asset(item), -quantity)];
        self.deal((Work::Listing, format!("{me} {price}")), changes, request, is("market:listed")).await
    }

    /// One of its own listings, or of the others'. Two bots may well pick the same.
    async fn pick_offer(&mut self, own: bool) -> Outcome<Offer> {
        let url =
            format!("http://127.0.0.1:{}/api/market/offers?limit=200", self.relays.choose(&mut self.dice).unwrap());
        let read = async { self.http.get(url).timeout(ANSWER_LIMIT).send().await?.json::<Offers>().await };
        let (mut offers, me) = (read.await.map_err(|_| Setback::Doubt)?.offers, self.address().to_string());
        offers.retain(|offer| (offer.wallet == me) == own);
        offers.choose(&mut self.dice).cloned().ok_or(Setback::Doubt)
    }

    async fn buy(&mut self) -> Outcome {
        let Offer { id, wallet, item, quantity, price, .. } = self.pick_offer(false).await?;
        let (me, seller, quantity) = (self.address(), wallet.parse::<Pubkey>().unwrap(), i64::from(quantity));
        let amount = price.0.cast_signed() * quantity;
        let proceeds = amount - amount * BAZAAR_FEE_BPS / 10_000;
        let changes =
            vec![(me, asset(&item), quantity), (me, Asset::Balance, -amount), (seller, Asset::Balance, proceeds)];
        let request = json!({ "type": "market:buy", "id": id });
        self.deal((Work::Purchase, format!("{me} {id}")), changes, request, is("market:bought")).await
    }

    async fn cancel(&mut self) -> Outcome {
        let Offer { id, item, quantity, .. } = self.pick_offer(true).await?;
        let changes = vec![(self.address(), asset(&item), quantity.into())];
        let request = json!({ "type": "market:cancel", "id": id });
        self.deal((Work::Cancellation, id.to_string()), changes, request, is("market:cancelled")).await
    }

    async fn trade(&mut self, other: &mut Self) -> Outcome {
        other.be_in(HUB).await?;
        let request = json!({ "type": "trade:request", "name": other.character["name"] });
        let id = self.ask_for(request, |it| it["type"] == "trade:update" && it["open"] == false).await?["id"].take();
        let outcome = self.haggle(other, &id).await;
        if outcome.is_err() {
            let cancel = json!({ "type": "trade:cancel", "id": id });
            let _cut_off = (self.send(&cancel).await, other.send(&cancel).await);
        }
        outcome
    }

    /// Its goods for the other's SELDA.
    async fn haggle(&mut self, other: &mut Self, id: &Value) -> Outcome {
        let ((item, quantity), price) = (self.ware(), self.dice.random_range(1..=1_000_000));
        let table = |version: u32| {
            move |it: &Value| it["type"] == "trade:update" && it["id"] == *id && it["version"] == version
        };
        other.hear(&Value::Null, |it| it["type"] == "trade:requested" && it["id"] == *id).await?;
        other.ask_for(json!({ "type": "trade:accept", "id": id }), table(0)).await?;
        let goods = json!({ "type": "trade:offer", "id": id, "items": [{ "item": item, "quantity": quantity }] });
        self.ask_for(goods, table(1)).await?;
        other.ask_for(json!({ "type": "trade:offer", "id": id, "selda": decimal(price) }), table(2)).await?;
        let confirm = json!({ "type": "trade:confirm", "id": id, "version": 2 });
        self.ask_for(confirm.clone(), |it| table(2)(it) && it["yours"]["confirmed"] == true).await?;

        let (seller, buyer, name) = (self.address(), other.address(), (Work::Trade, id.as_str().unwrap().to_string()));
        let side =
            |wallet, sign: i64| [(wallet, asset(item), sign * quantity), (wallet, Asset::Balance, -sign * price)];
        self.journal.ask(&name, [side(buyer, 1), side(seller, -1)].concat());
        let ending = other.ask_for(confirm, |it| it["type"] == "trade:closed" && it["id"] == *id).await?;
        if ending["reason"] == "done" {
            self.journal.acknowledge(&name);
        }
        Ok(())
    }

    async fn claim(&mut self, wallets: &Wallets<'_>) -> Outcome {
        let fresh = (self.journal.serial().to_string(), self.dice.random_range(1_000_000..3_000_000));
        let (me, (key, amount)) = (self.address(), self.open_claim.get_or_insert(fresh).clone());
        let treasury = wallets.deployment.addresses.treasury;
        let changes =
            vec![(me, Asset::Balance, -amount), (me, Asset::Tokens, amount), (treasury, Asset::Tokens, -amount)];
        let request = json!({ "type": "claim", "key": key, "amount": decimal(amount) });
        let is_answer = |it: &Value| it["type"] == "claim:result" && it["key"] == key;
        self.deal((Work::Claim, format!("{me} {key}")), changes, request, is_answer).await?;
        self.open_claim = None;
        Ok(())
    }

    async fn buy_sol(&mut self) -> Outcome {
        let (me, key, millionths) = (self.address(), self.journal.serial().to_string(), 2_000);
        let request = json!({ "type": "sol:buy", "key": key, "sol": decimal(millionths) });
        let changes = vec![(me, Asset::Balance, -millionths * SOL_PRICE)];
        let is_answer = |it: &Value| it["type"] == "sol:result" && it["key"] == key;
        self.deal((Work::Sol, format!("{me} {key}")), changes, request, is_answer).await
    }

    /// Sometimes it asks again for a piece that has had a voucher, and so comes to hold two for it.
    async fn mint(&mut self, wallets: &Wallets<'_>) -> Outcome {
        let again = self.blades(true).pop().filter(|_| self.dice.random_ratio(1, 3));
        let piece = again.or(self.blades(false).get(BLADES_KEPT).cloned()).ok_or(Setback::Doubt)?;
        let voucher = self.ask(json!({ "type": "item:mint", "item": piece }), "item:voucher").await?;
        let (mint, transaction) = (voucher["mint"].as_str().unwrap(), voucher["transaction"].as_str().unwrap());
        wallets.prompt(Voucher {
            wallet: self.address(),
            mint: mint.parse().unwrap(),
            transaction: transaction.into(),
        });
        Ok(())
    }
}
