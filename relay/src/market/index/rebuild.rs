//! Reads the whole index again, in place and in batches, so that a running relay goes on serving from it.
//!
//! It writes no ledger row and leaves the follower's cursor alone, so it cannot repeat a credit.

use std::{collections::BTreeMap, time::Duration};

use anyhow::{Context, Result};
use futures_util::{StreamExt, stream};
use selda_client::{Event, Pubkey, SignatureInfo};
use selda_protocol::{MarketAction, Venue};
use serde::Serialize;

use super::{Index, events, events::Subjects};
use crate::market::{feed, sales};

/// Small enough that a relay's own work never waits long for its turn.
const BATCH: usize = 250;
const CONCURRENT_READS: usize = 8;
const TRIES: u32 = 7;
const FIRST_WAIT: Duration = Duration::from_millis(200);

/// What the index holds afterwards.
#[derive(Debug, Serialize, sqlx::FromRow)]
pub struct Rebuilt {
    pub nfts: i64,
    pub listings: i64,
    pub bids: i64,
    pub plots: i64,
    pub sales: i64,
    /// NFTs whose holder the RPC would not name. A running relay goes on looking.
    pub lost: i64,
    /// Transactions that the RPC would not give. What the index had of them is kept.
    #[sqlx(skip)]
    pub unread: Vec<String>,
}

async fn persist<T, E, F: Future<Output = Result<T, E>>>(attempt: impl Fn() -> F) -> Result<T, E> {
    for failures in 0..TRIES - 1 {
        match attempt().await {
            Ok(done) => return Ok(done),
            Err(_) => tokio::time::sleep(FIRST_WAIT * 2u32.pow(failures)).await,
        }
    }
    attempt().await
}

fn batches<K: Ord + Copy, V: Copy>(all: &BTreeMap<K, V>) -> Vec<BTreeMap<K, V>> {
    let all: Vec<(K, V)> = all.iter().map(|(key, value)| (*key, *value)).collect();
    all.chunks(BATCH).map(|batch| batch.iter().copied().collect()).collect()
}

impl Index {
    pub async fn rebuild(&self) -> Result<Rebuilt> {
        let config = [vec![self.chain.addresses().config]];
        let slot = persist(|| self.read_groups(&config, 0)).await?[0].0;
        sqlx::query("update nfts set slot = $1 where slot > $1").bind(i64::try_from(slot)?).execute(&self.db).await?;

        let mut all = Subjects::default();
        let unread = self.replay(slot, &mut all).await?;
        self.enumerate(&mut all).await?;
        let part = || Subjects { slot, rebuilding: true, ..Subjects::default() };
        let plots = batches(&all.plots).into_iter().map(|plots| Subjects { plots, ..part() });
        let bids = batches(&all.bids).into_iter().map(|bids| Subjects { bids, ..part() });
        let nfts = batches(&all.nfts).into_iter().map(|nfts| Subjects { nfts, ..part() });
        for batch in plots.chain(bids).chain(nfts).collect::<Vec<_>>() {
            persist(|| async { self.refresh(&self.turn().await?, &batch, vec![]).await }).await?;
        }

        let lost: Vec<String> =
            sqlx::query_scalar("select mint from nfts where state = 'lost'").fetch_all(&self.db).await?;
        for batch in lost.iter().map(|mint| mint.parse()).collect::<Result<Vec<Pubkey>, _>>()?.chunks(BATCH) {
            let searches = stream::iter(batch.to_vec())
                .map(|mint| async move { (mint, persist(|| self.search(&mint)).await.ok().flatten()) });
            let found: Vec<_> = searches.buffered(CONCURRENT_READS).collect().await;
            persist(|| self.relocate(found.clone(), true)).await?;
        }

        sqlx::query("analyze nfts, listings, bids, plots, sales").execute(&self.db).await?;
        feed::publish(self.db.begin().await?, vec![feed::event(MarketAction::Reset, Venue::Exchange).into()]).await?;
        let sql = "select (select count(*) from nfts) as nfts, (select count(*) from listings) as listings,
                       (select count(*) from bids) as bids, (select count(*) from plots) as plots,
                       (select count(*) from sales where venue = 'exchange') as sales, (select count(*) from nfts where state = 'lost') as lost";
        Ok(Rebuilt { unread, ..sqlx::query_as(sql).fetch_one(&self.db).await? })
    }

    /// Goes through the program's history for its sales and its clues. Returns the transactions that cannot be read.
    async fn replay(&self, slot: u64, subjects: &mut Subjects) -> Result<Vec<String>> {
        let newest_row: Option<i64> = sqlx::query_scalar("select max(id) from sales").fetch_one(&self.db).await?;
        let mut listed = persist(|| self.chain.signatures_after(None)).await?;
        listed.retain(|info| !info.failed);
        let (mut unread, mut sold, mut is_whole) = (vec![], vec![], false);
        for batch in listed.chunks(BATCH) {
            let reads = stream::iter(batch.to_vec()).map(|SignatureInfo { signature, .. }| async move {
                let read =
                    || async { self.chain.transaction_events(&signature).await?.context("the RPC does not have it") };
                (signature, persist(read).await)
            });
            let mut confirmed = vec![];
            for (signature, read) in reads.buffered(CONCURRENT_READS).collect::<Vec<_>>().await {
                match read {
                    Ok(transaction) => confirmed.push((signature, transaction)),
                    Err(_) => unread.push(signature.to_string()),
                }
            }
            is_whole |=
                confirmed.iter().flat_map(|(_, read)| &read.events).any(|event| matches!(event, Event::Initialized(_)));
            confirmed.iter().flat_map(events::of).for_each(|(slot, _, event)| subjects.add(slot, &event));
            sold.extend(sales::record_exchange(&self.db, &confirmed).await?);
        }

        // An RPC may have forgotten the oldest transactions, and a relay may have seen newer ones meanwhile.
        let oldest = if is_whole { 0 } else { listed.first().map_or(slot, |info| info.slot) + 1 };
        let sql = "delete from sales s where venue = 'exchange' and id <= $1 and coalesce(slot, $3) between $2 and $3
                       and coalesce(signature, '') <> all($4) and not exists (select from unnest($5::int8[]) kept where kept = s.id)";
        let query = sqlx::query(sql).bind(newest_row).bind(i64::try_from(oldest)?).bind(i64::try_from(slot)?);
        query.bind(&unread).bind(sold).execute(&self.db).await?;
        Ok(unread)
    }

    /// Adds all that the chain has, and all that the index has, so that what is not on the chain goes.
    async fn enumerate(&self, subjects: &mut Subjects) -> Result<()> {
        let sql = "select mint from nfts union select mint from listings union select mint from worn_nfts";
        let mints = self
            .keys(
                sql,
                "with listed as (delete from listings where mint = any($1)) delete from nfts where mint = any($1)",
            )
            .await?;
        let records = persist(|| self.chain.nfts(&[])).await?;
        for mint in records.iter().map(|(_, nft)| nft.mint).chain(mints) {
            subjects.nfts.entry(mint).or_default();
        }
        // A bid that history names and neither has is closed.
        let placed = std::mem::take(&mut subjects.bids);
        let addresses = self.keys("select address from bids", "delete from bids where address = any($1)").await?;
        for address in persist(|| self.chain.bids(&[])).await?.iter().map(|(address, _)| *address).chain(addresses) {
            subjects.bids.insert(address, placed.get(&address).copied().flatten());
        }
        let numbers =
            self.keys("select number::text from plots", "delete from plots where number::text = any($1)").await?;
        for number in persist(|| self.chain.plots()).await?.iter().map(|(_, plot)| plot.number).chain(numbers) {
            subjects.plots.entry(number).or_default();
        }
        Ok(())
    }

    /// A table's keys. Rows whose keys no chain could have are deleted.
    async fn keys<K: std::str::FromStr>(&self, select: &'static str, delete: &'static str) -> Result<Vec<K>> {
        let (mut keys, mut damaged) = (vec![], vec![]);
        for text in sqlx::query_scalar::<_, String>(select).fetch_all(&self.db).await? {
            match text.parse() {
                Ok(key) => keys.push(key),
                Err(_) => damaged.push(text),
            }
        }
        sqlx::query(delete).bind(damaged).execute(&self.db).await?;
        Ok(keys)
    }
}
