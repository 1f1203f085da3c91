//! How soon the chain shows in the game, and how the market's reads grow with its books.

use std::time::{Duration, Instant};

use selda_client::Signer;
use selda_stack_tests::{Stack, units};
use serde_json::Value;

use crate::percentile;

const TRADES: u64 = 20;
const TRANSFERS: usize = 6;
const SIZES: [i32; 2] = [1_000, 100_000];
const REPEATS: usize = 9;

fn report(what: &str, times: &mut [Duration]) {
    eprintln!("| {what} | {:.0} ms | {:.0} ms |", percentile(times, 50), percentile(times, 100));
}

/// So that what is timed does not fall into step with the relay's polling.
async fn dawdle(longest_ms: u64) -> Instant {
    tokio::time::sleep(Duration::from_millis(rand::random_range(0..longest_ms))).await;
    Instant::now()
}

async fn delays(stack: &Stack) {
    let (chain, mut bot) = (&stack.chain, stack.player("Timer").await);
    let (mint, friend) = (stack.mint(&mut bot, "thorn_blade").await, chain.funded("0").await);
    let (mut trades, mut listings, mut transfers) = (vec![], vec![], vec![]);
    for round in 1..=TRANSFERS {
        bot.wear(&mint).await;
        let sent = dawdle(3_000).await;
        chain.transfer(bot.key(), &mint, &friend.pubkey()).await;
        bot.until("it is off", |bot| bot.nft(&mint).is_none()).await;
        transfers.push(sent.elapsed());
        chain.transfer(&friend, &mint, &bot.address()).await;

        bot.wear(&mint).await;
        let sent = dawdle(500).await;
        chain.list(bot.key(), &mint, &round.to_string()).await;
        bot.until("it is off", |bot| bot.nft(&mint).is_none()).await;
        listings.push(sent.elapsed());
        if round < TRANSFERS {
            chain.act(bot.key(), |selda, me| selda.listing_close(me, me, &mint)).await;
        }
    }
    for price in 1..=TRADES {
        let sent = dawdle(500).await;
        chain.act(bot.key(), |selda, me| selda.listing_reprice(me, &mint, units("10") + price)).await;
        bot.await_event("repriced", Some(&mint)).await;
        trades.push(sent.elapsed());
    }
    eprintln!("| From sending the transaction until | Median | Slowest |");
    report("A trade arrives as `market:update`", &mut trades);
    report("A listed NFT comes off", &mut listings);
    report("A transferred NFT comes off", &mut transfers);
}

/// Brings each book to `size` rows. Each kind is a third as common as the one before and dearer, as loot is, and
/// one wallet owns a tenth of everything.
async fn fill(stack: &Stack, whale: &str, from: i32, size: i32) {
    let items = ["thorn_blade", "boar_spear", "acorn_charm", "oakheart_maul", "wisp_lantern", "moonlit_saber"];
    let rarities = items.map(|key| stack.chain.content.item(key).unwrap().rarity as i16);
    let sql = "with drawn as (select n, least(6, 1 + floor(-ln(1 - random()) / ln(3)))::int as k from generate_series($1 + 1, $2) n),
               made as (
                   select md5(n::text) as key, case when n % 10 = 0 then $3 else md5((n % 5000)::text) end as owner, ($4::text[])[k] as kind,
                       ($5::int2[])[k] as rarity, round((k * 10 + random() * 15)::numeric, 2) as price, 1700000000 + n as placed from drawn
               ), known as (insert into nfts select key, kind, rarity, null, null, null, 'listed', 0 from made),
               listed as (insert into listings select key, owner, kind, rarity, null, price, 250, null, placed from made),
               bid as (insert into bids select key, owner, case when placed % 2 = 0 then key end, kind, rarity, price, 250, 1, placed from made),
               sold as (
                   insert into sales (venue, at, kind, price, quantity, fee, seller, buyer, mint)
                   select 'exchange', placed, kind, price, 1, 0, owner, key, key from made
               )
               insert into market_listings (id, seller_character_id, item_key, quantity, price_selda, status, created_at)
               select key::uuid, (select id from characters), kind, 1, price, 'open', to_timestamp(placed) from made";
    sqlx::query(sql).bind(from).bind(size).bind(whale).bind(items).bind(rarities).execute(&stack.db).await.unwrap();
    sqlx::query("analyze").execute(&stack.db).await.unwrap();
}

async fn reads(stack: &Stack) {
    let whale = selda_client::Keypair::new().pubkey().to_string();
    let mint: String = sqlx::query_scalar("select mint from nfts").fetch_one(&stack.db).await.unwrap();
    let mut paths =
        ["floors", "land", "sales", "sales?kind=moonlit_saber", "sales?slot=relic"].map(String::from).to_vec();
    paths.extend(["holdings/WALLET", "sales?wallet=WALLET", "listings?seller=WALLET"].map(String::from));
    paths.extend(["bids?bidder=WALLET", "bids?mint=MINT"].map(String::from));
    for book in ["listings", "bids", "offers"] {
        paths.extend(["price", "-rarity"].map(|sort| format!("{book}?sort={sort}&after=DEEP")));
        for filter in ["", "kind=thorn_blade&", "kind=moonlit_saber&", "slot=relic&", "rarity=rare&", "minPrice=45&"] {
            paths.extend(["price", "-price", "newest", "-rarity"].map(|sort| format!("{book}?{filter}sort={sort}")));
        }
    }
    let (client, mut filled, mut medians) = (reqwest::Client::new(), 0, vec![vec![]; paths.len()]);
    for size in SIZES {
        fill(stack, &whale, std::mem::replace(&mut filled, size), size).await;
        for (path, medians) in paths.iter().zip(&mut medians) {
            let path = path.replace("WALLET", &whale).replace("MINT", &mint);
            // The place of a dear row of the commonest kind.
            let deep = stack.market(&path.replace("after=DEEP", "kind=thorn_blade&minPrice=24&limit=1")).await;
            let path = path.replace("DEEP", deep["next"].as_str().unwrap_or_default());
            let url = stack.url(&format!("/api/market/{path}"));
            let mut times = vec![];
            for _ in 0..REPEATS {
                let asked = Instant::now();
                let page = client.get(&url).send().await.unwrap().error_for_status().unwrap().bytes().await.unwrap();
                times.push(asked.elapsed());
                assert!(serde_json::from_slice::<Value>(&page).unwrap().is_object());
            }
            medians.push(percentile(&mut times, 50));
        }
    }
    eprintln!("| Read | {} rows in each book | {} rows |", SIZES[0], SIZES[1]);
    for (path, medians) in paths.iter().zip(medians) {
        eprintln!("| `{path}` | {:.1} ms | {:.1} ms |", medians[0], medians[1]);
    }
}

pub async fn run() {
    let stack = Stack::start().await;
    delays(&stack).await;
    reads(&stack).await;
}
