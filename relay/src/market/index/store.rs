//! Stores a reading in one commit, with all that follows from it: gear comes off, land changes hands, events are told.

use anyhow::Result;
use selda_client::{NEVER, Pubkey};
use selda_protocol::{MarketAction, MarketEvent, Selda, Venue};
use serde_json::{Value, json};
use uuid::Uuid;

use super::{
    Index,
    events::Subjects,
    land,
    reader::{Place, Reading, Sighting},
};
use crate::{
    characters::equipment,
    db::{self, Tx},
    market::feed::{self, Change, News},
};

impl Sighting {
    fn holder(&self) -> Option<String> {
        let Some((_, Place::Held { holder, .. })) = &self.found else { return None };
        Some(holder.to_string())
    }

    fn state(&self) -> Option<&'static str> {
        self.found.as_ref().map(|(_, place)| match place {
            Place::Held { .. } => "held",
            Place::Listed(_) => "listed",
            Place::Burned => "burned",
            Place::Lost => "lost",
        })
    }

    fn plot(&self) -> Option<u32> {
        self.found.as_ref()?.0.plot()
    }

    fn has_moved(&self) -> bool {
        self.before.state.as_deref() != self.state() || self.before.holder != self.holder()
    }

    /// The wallets that had it, or have it.
    fn wallets(&self) -> impl Iterator<Item = String> {
        let seller =
            if let Some((_, Place::Listed(listing))) = &self.found { Some(listing.seller.to_string()) } else { None };
        [self.before.holder.clone(), self.before.seller.clone(), self.before.wearer.clone(), self.holder(), seller]
            .into_iter()
            .flatten()
    }

    /// What happened to it behind the program's back.
    fn news(&self) -> Option<MarketEvent> {
        let (nft, place) =
            self.found.as_ref().filter(|_| matches!(self.before.state.as_deref(), Some("held" | "lost")))?;
        let action = match place {
            Place::Held { .. } if self.has_moved() => MarketAction::Transferred,
            Place::Burned if !nft.redeemed => MarketAction::Burned,
            _ => return None,
        };
        let (mint, seller) = (Some(self.mint.to_string()), self.before.holder.clone());
        Some(MarketEvent { mint, seller, buyer: self.holder(), ..feed::event(action, Venue::Exchange) })
    }
}

impl Index {
    pub(super) async fn store(&self, subjects: &Subjects, reading: &Reading, mut news: Vec<News>) -> Result<()> {
        let touches_land = !reading.plots.is_empty() || reading.nfts.iter().any(|seen| seen.plot().is_some());
        // `equip` runs under the holder's lock. So it either ends before this begins, or sees the new holder.
        let sql = "select id, wallet_address = any($2) from players
                   where wallet_address = any($1 || array(select owner from land where $3))";
        let wallets: Vec<String> = reading.nfts.iter().flat_map(Sighting::wallets).collect();
        let moved: Vec<String> =
            reading.nfts.iter().filter(|seen| seen.has_moved()).flat_map(Sighting::wallets).collect();
        let players: Vec<(Uuid, bool)> =
            sqlx::query_as(sql).bind(wallets).bind(moved).bind(touches_land).fetch_all(&self.db).await?;
        let mut tx = db::begin_for(&self.db, &players.iter().map(|(id, _)| *id).collect::<Vec<_>>()).await?;
        let mut changed: Vec<Uuid> = players.into_iter().filter_map(|(id, moved)| moved.then_some(id)).collect();

        if !reading.nfts.is_empty() {
            store_nfts(&mut tx, subjects, &reading.nfts).await?;
            changed.extend(undress(&mut tx, subjects, &reading.nfts).await?);
        }
        if !reading.bids.is_empty() {
            store_bids(&mut tx, subjects, reading).await?;
        }
        if touches_land {
            land::store_plots(&mut tx, &self.content, subjects, &reading.plots).await?;
            changed.extend(land::settle(&mut tx).await?);
        }
        sqlx::query("delete from index_queue where id = any($1)").bind(&subjects.queued).execute(&mut *tx).await?;

        let is_unexplained = |seen: &&Sighting| {
            !subjects.rebuilding && subjects.nfts.get(&seen.mint).is_some_and(|clues| !clues.explained)
        };
        news.extend(reading.nfts.iter().filter(is_unexplained).filter_map(Sighting::news).map(News::from));
        for News { event, .. } in &mut news {
            let mint = event.mint.as_deref().and_then(|mint| mint.parse::<Pubkey>().ok());
            if let Some((nft, _)) =
                reading.nfts.iter().find(|seen| Some(seen.mint) == mint).and_then(|seen| seen.found.as_ref())
            {
                (event.kind, event.plot) = (Some(nft.kind().into()), nft.plot());
            }
        }
        feed::signal(&mut tx, changed.into_iter().map(Change::Player).chain(touches_land.then_some(Change::Land)))
            .await?;
        feed::publish(tx, news).await
    }
}

fn expiry(expires_at: i64) -> Option<i64> {
    (expires_at != NEVER).then_some(expires_at)
}

/// Runs a statement that takes the keys that were read, and the rows that were found for them.
pub async fn replace(tx: &mut Tx, sql: &'static str, keys: &[String], rows: impl Iterator<Item = Value>) -> Result<()> {
    let rows: Value = rows.collect();
    sqlx::query(sql).bind(keys).bind(rows).execute(&mut **tx).await?;
    Ok(())
}

async fn store_nfts(tx: &mut Tx, subjects: &Subjects, sightings: &[Sighting]) -> Result<()> {
    let mints: Vec<String> = sightings.iter().map(|seen| seen.mint.to_string()).collect();
    let nfts = sightings.iter().zip(&mints).filter_map(|(seen, mint)| {
        let (nft, place) = seen.found.as_ref()?;
        let account = if let Place::Held { account, .. } = place { Some(account.to_string()) } else { None };
        Some(json!({
            "mint": mint, "kind": nft.kind(), "rarity": nft.rarity, "plot": nft.plot(),
            "holder": seen.holder(), "account": account, "state": seen.state(), "slot": seen.slot,
        }))
    });
    let sql = "with found as (select * from jsonb_populate_recordset(null::nfts, $2)),
               gone as (delete from nfts where mint = any(array(select unnest($1::text[]) except select mint from found)))
               insert into nfts table found on conflict (mint) do update set (kind, rarity, plot, holder, account, state, slot) =
                   (excluded.kind, excluded.rarity, excluded.plot, excluded.holder, excluded.account, excluded.state, excluded.slot)";
    replace(tx, sql, &mints, nfts).await?;

    let listings = sightings.iter().zip(&mints).filter_map(|(seen, mint)| {
        let (nft, Place::Listed(listing)) = seen.found.as_ref()? else { return None };
        Some(json!({
            "mint": mint, "seller": listing.seller.to_string(), "kind": listing.kind(), "rarity": listing.rarity,
            "plot": nft.plot(), "price": Selda(listing.price), "fee_bps": listing.fee_bps,
            "buyer": listing.reserved_for().map(|buyer| buyer.to_string()),
            "placed": subjects.nfts.get(&seen.mint).and_then(|clues| clues.listed_at), "expires": expiry(listing.expires_at),
        }))
    });
    let sql = "with found as (select * from jsonb_populate_recordset(null::listings, $2)),
               gone as (delete from listings where mint = any(array(select unnest($1::text[]) except select mint from found)))
               insert into listings
               select mint, seller, kind, rarity, plot, price, fee_bps, buyer,
                   coalesce(placed, (select placed from listings where mint = f.mint), extract(epoch from now())), expires
               from found f on conflict (mint) do update set (seller, kind, rarity, plot, price, fee_bps, buyer, placed, expires, lapsed) =
                   (excluded.seller, excluded.kind, excluded.rarity, excluded.plot, excluded.price, excluded.fee_bps,
                    excluded.buyer, excluded.placed, excluded.expires, false)";
    replace(tx, sql, &mints, listings).await
}

async fn store_bids(tx: &mut Tx, subjects: &Subjects, reading: &Reading) -> Result<()> {
    let addresses: Vec<String> = reading.bids.iter().map(|(address, _)| address.to_string()).collect();
    let bids = reading.bids.iter().filter_map(|(address, bid)| {
        let bid = bid.as_ref()?;
        Some(json!({
            "address": address.to_string(), "bidder": bid.bidder.to_string(), "mint": bid.wanted_mint().map(|mint| mint.to_string()),
            "kind": bid.kind(), "rarity": bid.rarity, "price": Selda(bid.price), "fee_bps": bid.fee_bps, "quantity": bid.quantity,
            "placed": subjects.bids.get(address), "expires": expiry(bid.expires_at),
        }))
    });
    let sql = "with found as (select * from jsonb_populate_recordset(null::bids, $2)),
               gone as (delete from bids where address = any(array(select unnest($1::text[]) except select address from found)))
               insert into bids
               select address, bidder, mint, kind, rarity, price, fee_bps, quantity,
                   coalesce(placed, (select placed from bids where address = f.address), extract(epoch from now())), expires
               from found f on conflict (address) do update set (bidder, mint, kind, rarity, price, fee_bps, quantity, placed, expires, lapsed) =
                   (excluded.bidder, excluded.mint, excluded.kind, excluded.rarity, excluded.price, excluded.fee_bps,
                    excluded.quantity, excluded.placed, excluded.expires, false)";
    replace(tx, sql, &addresses, bids).await
}

/// Takes NFTs off characters whose wallets no longer hold them, and returns those characters' players.
async fn undress(tx: &mut Tx, subjects: &Subjects, sightings: &[Sighting]) -> Result<Vec<Uuid>> {
    let is_certain =
        |seen: &&Sighting| seen.state() != Some("lost") || (!subjects.rebuilding && seen.before.holder.is_some());
    let mints: Vec<String> = sightings.iter().filter(is_certain).map(|seen| seen.mint.to_string()).collect();
    let sql = "delete from worn_nfts w using characters c join players p on p.id = c.player_id
               where w.mint = any($1) and c.id = w.character_id
                   and not exists (select from nfts n where n.mint = w.mint and n.holder = p.wallet_address)
               returning c.id, p.id";
    let undressed: Vec<(Uuid, Uuid)> = sqlx::query_as(sql).bind(mints).fetch_all(&mut **tx).await?;
    let (characters, players): (Vec<_>, _) = undressed.into_iter().unzip();
    if !characters.is_empty() {
        equipment::settle(tx, &characters).await?;
    }
    Ok(players)
}
