//! Notices transfers and burns that go round our program, and so leave no event, by polling token accounts.
//!
//! In 10 s it makes at most about 25 calls of `getMultipleAccounts`, 20 of `getTokenAccountsByOwner` and 20 of
//! `getTokenLargestAccounts`. A small world in which nothing moves makes about four.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Result;
use base64::prelude::*;
use futures_util::future::join_all;
use parking_lot::Mutex;
use selda_client::{Account, Pubkey, TOKEN, decode_tokens};
use serde_json::{Value, json};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep, sleep_until, timeout},
};
use uuid::Uuid;

use super::{
    Index,
    events::{Clues, Subjects},
    reader::{ACCOUNTS_PER_REQUEST, holder_of},
};
use crate::{
    Relay,
    rate::{Bucket, Rate},
};

const ROUND: Duration = Duration::from_secs(3);
const BETWEEN_READS: Duration = Duration::from_millis(500);
/// Each round takes all that players online wear, then this many of what matters in play, then this many of the rest.
const IN_PLAY: usize = 3 * ACCOUNTS_PER_REQUEST;
const AT_REST: usize = ACCOUNTS_PER_REQUEST;
const SEARCHES: usize = 3;
/// A move is stored after this long, found or not. Meanwhile the follower can tell of a trade that explains it.
const SEARCH_TIME: Duration = Duration::from_secs(1);
const SEARCH_PATIENCE: Duration = Duration::from_secs(10);
const WALLETS_A_ROUND: usize = 2;
const WALLET_EVERY: Duration = Duration::from_secs(10);
const LOOKS: Rate = Rate { per_second: 1.0, burst: 10.0 };
const SIGN_IN_PATIENCE: Duration = Duration::from_secs(1);

/// Which wallets have been looked into, and when.
pub struct Wallets(Mutex<(Bucket, HashMap<Pubkey, Instant>)>);

impl Default for Wallets {
    fn default() -> Self {
        Self(Mutex::new((Bucket::new(LOOKS), HashMap::new())))
    }
}

impl Wallets {
    /// One that is turned away counts as never looked into, so its turn comes first.
    fn admit(&self, wallet: Pubkey) -> bool {
        let (bucket, looked) = &mut *self.0.lock();
        let allowed = bucket.allows();
        if allowed {
            looked.insert(wallet, Instant::now())
        } else {
            looked.remove(&wallet)
        };
        allowed
    }

    fn due(&self, online: impl Iterator<Item = Pubkey>) -> Vec<Pubkey> {
        let (_, looked) = &mut *self.0.lock();
        let mut online: Vec<_> = online.map(|wallet| (looked.get(&wallet).copied(), wallet)).collect();
        *looked = online.iter().filter_map(|&(when, wallet)| Some((wallet, when?))).collect();
        online.retain(|(when, _)| when.is_none_or(|when| when.elapsed() >= WALLET_EVERY));
        online.sort_unstable();
        online.into_iter().take(WALLETS_A_ROUND).map(|(_, wallet)| wallet).collect()
    }
}

/// Looks for NFTs that a wallet has been sent. The returned work can be awaited or dropped: the look goes on either way.
fn look(relay: &Arc<Relay>, wallet: Pubkey) -> oneshot::Receiver<()> {
    let (done, finished) = oneshot::channel();
    if relay.wallets.admit(wallet) {
        let shared = relay.clone();
        relay.spawn(async move {
            if let Err(error) = shared.index.look_into(&wallet).await {
                tracing::debug!("cannot look into {wallet}: {error:#}");
            }
            drop(done);
        });
    }
    finished
}

/// Call before reading the characters of a wallet that is signing in.
pub(crate) async fn greet(relay: &Arc<Relay>, wallet: Pubkey) {
    let _it_shows_later = timeout(SIGN_IN_PATIENCE, look(relay, wallet)).await;
}

impl Index {
    async fn look_into(&self, wallet: &Pubkey) -> Result<()> {
        let options = json!({ "encoding": "base64", "commitment": "confirmed" });
        let params = json!([wallet.to_string(), { "programId": TOKEN.to_string() }, options]);
        let answer: Value = self.chain.call("getTokenAccountsByOwner", params).await?;
        let held = |entry: &Value| {
            let data = BASE64_STANDARD.decode(entry["account"]["data"][0].as_str()?).ok()?;
            let tokens = decode_tokens(&Account { data, owner: TOKEN, ..Account::default() })
                .filter(|tokens| tokens.amount == 1)?;
            Some((tokens.mint.to_string(), entry["pubkey"].as_str()?.parse::<Pubkey>().ok()?.to_string()))
        };
        let (mints, accounts): (Vec<_>, Vec<_>) =
            answer["value"].as_array().into_iter().flatten().filter_map(held).unzip();
        if mints.is_empty() {
            return Ok(());
        }
        let sql = "select mint, held.account from unnest($1::text[], $2::text[]) held (mint, account) join nfts n using (mint)
                   where (n.holder, n.account) is distinct from ($3, held.account)";
        let query = sqlx::query_as(sql).bind(mints).bind(accounts).bind(wallet.to_string());
        let arrived: Vec<(String, String)> = query.fetch_all(&self.db).await?;
        let arrived = arrived.iter().filter_map(|(mint, account)| Some((mint.parse().ok()?, account.parse().ok())));
        self.relocate(arrived.collect(), false).await
    }

    /// The token account that holds an NFT, wherever that is.
    pub(super) async fn search(&self, mint: &Pubkey) -> Result<Option<Pubkey>> {
        let params = json!([mint.to_string(), { "commitment": "confirmed" }]);
        let answer: Value = self.chain.call("getTokenLargestAccounts", params).await?;
        let full = answer["value"].as_array().into_iter().flatten().find(|balance| balance["amount"] != "0");
        Ok(full.and_then(|balance| balance["address"].as_str()?.parse().ok()))
    }

    /// Reads NFTs again, each with a token account that may hold it.
    pub(super) async fn relocate(&self, moved: Vec<(Pubkey, Option<Pubkey>)>, rebuilding: bool) -> Result<()> {
        if moved.is_empty() {
            return Ok(());
        }
        let nfts = moved.into_iter().map(|(mint, account)| (mint, Clues { account, ..Clues::default() })).collect();
        self.refresh(&self.turn().await?, &Subjects { nfts, rebuilding, ..Subjects::default() }, vec![]).await
    }
}

/// A mint, its token account and its holder.
type Held = (String, String, String);

/// How far the two rotations have come, as the last mint that each has checked.
#[derive(Default)]
struct Sweep {
    in_play: String,
    at_rest: String,
}

pub(crate) async fn watch(relay: Arc<Relay>) {
    let rounds = async {
        let mut sweep = Sweep::default();
        loop {
            let next = Instant::now() + ROUND;
            if let Err(error) = sweep.round(&relay).await {
                tracing::debug!("cannot check the holders of NFTs: {error:#}");
            }
            sleep_until(next).await;
        }
    };
    let searches = async {
        loop {
            sleep(ROUND).await;
            if let Err(error) = find_lost(&relay.index).await {
                tracing::debug!("cannot find NFTs that have moved: {error:#}");
            }
        }
    };
    tokio::join!(rounds, searches);
}

impl Sweep {
    async fn round(&mut self, relay: &Arc<Relay>) -> Result<()> {
        let online: Vec<_> = relay
            .sessions
            .everyone()
            .iter()
            .filter_map(|session| Some((session.player.id, session.player.wallet?)))
            .collect();
        for wallet in relay.wallets.due(online.iter().map(|(_, wallet)| *wallet)) {
            drop(look(relay, wallet));
        }
        let (players, wallets): (Vec<Uuid>, Vec<String>) =
            online.iter().map(|(id, wallet)| (*id, wallet.to_string())).unzip();

        let sql = "select mint, account, holder from nfts join worn_nfts using (mint) join characters c on c.id = character_id
                   where state = 'held' and c.player_id = any($1)";
        let mut held: Vec<Held> = sqlx::query_as(sql).bind(players).fetch_all(&relay.db).await?;
        let sql = "select mint, account, holder from nfts where state = 'held' and mint > $1 and mint in (
                       select mint from worn_nfts union all select deed from plots union all select mint from nfts where holder = any($3)
                   ) order by mint limit $2";
        let query = sqlx::query_as(sql).bind(&self.in_play).bind(IN_PLAY as i64).bind(wallets);
        let page = query.fetch_all(&relay.db).await?;
        held.extend(advance(&mut self.in_play, page, IN_PLAY));
        let sql = "select mint, account, holder from nfts where state = 'held' and mint > $1 order by mint limit $2";
        let page = sqlx::query_as(sql).bind(&self.at_rest).bind(AT_REST as i64).fetch_all(&relay.db).await?;
        held.extend(advance(&mut self.at_rest, page, AT_REST));

        let mut seen = std::collections::HashSet::new();
        let parse =
            |(mint, account, holder): &Held| Some([mint.parse().ok()?, account.parse().ok()?, holder.parse().ok()?]);
        let held: Vec<[Pubkey; 3]> = held.iter().filter_map(parse).filter(|[mint, ..]| seen.insert(*mint)).collect();
        // Requests start at even intervals, and none waits for the one before.
        let checks = held.chunks(ACCOUNTS_PER_REQUEST).zip(0..).map(|(chunk, turn)| async move {
            sleep(BETWEEN_READS * turn).await;
            check(&relay.index, chunk, if turn == 0 { SEARCHES } else { 0 }).await
        });
        join_all(checks).await.into_iter().collect()
    }
}

fn advance(cursor: &mut String, page: Vec<Held>, limit: usize) -> Vec<Held> {
    *cursor = page.last().filter(|_| page.len() == limit).map(|(mint, ..)| mint.clone()).unwrap_or_default();
    page
}

/// Stores the moves among some NFTs. Those that are not found at once are stored as lost, which takes them off their wearers.
async fn check(index: &Index, held: &[[Pubkey; 3]], searches: usize) -> Result<()> {
    let accounts: Vec<Vec<Pubkey>> = held.iter().map(|[_, account, _]| vec![*account]).collect();
    let read = index.read_groups(&accounts, 0).await?;
    let moved =
        held.iter().zip(&read).filter(|([mint, _, holder], (_, read))| holder_of(mint, &read[0]) != Some(*holder));
    let moved: Vec<Pubkey> = moved.map(|([mint, ..], _)| *mint).collect();
    if moved.is_empty() {
        return Ok(());
    }
    let searches = moved.iter().enumerate().map(|(place, mint)| async move {
        let found = if place < searches { timeout(SEARCH_TIME, index.search(mint)).await.ok() } else { None };
        (*mint, found.and_then(Result::ok).flatten())
    });
    let (moved, ()) = tokio::join!(join_all(searches), sleep(SEARCH_TIME));
    index.relocate(moved, false).await
}

/// In random order, so that some that cannot be found keep no other waiting.
async fn find_lost(index: &Index) -> Result<()> {
    let sql = "select mint from nfts where state = 'lost' order by random() limit $1";
    let lost: Vec<String> = sqlx::query_scalar(sql).bind(SEARCHES as i64).fetch_all(&index.db).await?;
    let searches = lost.iter().map(|mint| async move {
        let mint = mint.parse().ok()?;
        Some((mint, timeout(SEARCH_PATIENCE, index.search(&mint)).await.ok()?.ok()?))
    });
    index.relocate(join_all(searches).await.into_iter().flatten().collect(), false).await
}
