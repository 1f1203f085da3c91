//! The paged reads, over books that are written straight into the index so that they can be long and full of ties.

use std::cmp::Reverse;

use selda_client::Pubkey;
use selda_protocol::{Rarity, Selda};
use selda_stack_tests::Stack;
use serde_json::{Value, json};

use super::assert_has;

const KINDS: [(&str, Rarity); 3] =
    [("thorn_blade", Rarity::Uncommon), ("moonlit_saber", Rarity::Epic), ("wisp_lantern", Rarity::Rare)];

#[derive(Clone)]
struct Row {
    key: String,
    owner: String,
    kind: &'static str,
    rarity: Rarity,
    price: u64,
    placed: i64,
}

/// Follows `next` to the end.
async fn walk(stack: &Stack, book: &str, query: &str) -> Vec<Value> {
    let (mut rows, mut after) = (vec![], String::new());
    let list = book.split('/').next().unwrap();
    loop {
        let page = stack.market(&format!("{book}?limit=13&{query}&after={after}")).await;
        rows.extend(page[list].as_array().unwrap().iter().cloned());
        match page["next"].as_str() {
            Some(next) => after = next.into(),
            None => return rows,
        }
    }
}

fn column(rows: &[Value], field: &str) -> Vec<String> {
    rows.iter().map(|row| row[field].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn every_filter_and_sort_of_every_book_pages_through_each_row_once() {
    let stack = Stack::start().await;
    let owners = [stack.player("Ann").await.address().to_string(), stack.player("Bob").await.address().to_string()];
    let row = |n: u8| {
        let (kind, rarity) = KINDS[usize::from(n % 3)];
        let price = if n == 0 { u64::MAX } else { u64::from(n % 11 + 1) * 1_500_000 };
        let (key, owner) = (Pubkey::new_from_array([n + 1; 32]).to_string(), owners[usize::from(n % 2)].clone());
        Row { key, owner, kind, rarity, price, placed: 1_000 + i64::from(n % 7) }
    };
    let all: Vec<Row> = (0..40).map(row).collect();
    let sql = "with given as (
                   select * from jsonb_to_recordset($1) r (key text, owner text, kind text, rarity int2, price numeric, placed int8)
               ), listed as (insert into listings select key, owner, kind, rarity, null, price, 250, null, placed from given),
               bid as (insert into bids select key, owner, null, kind, rarity, price, 250, 2, placed from given),
               sold as (
                   insert into sales (venue, at, kind, price, quantity, fee, seller, buyer, mint)
                   select 'exchange', placed, kind, price, 1, 0, owner, key, key from given
               )
               insert into market_listings (id, seller_character_id, item_key, quantity, price_selda, status, created_at)
               select md5(key)::uuid, (select id from first_character(owner)), kind, 1, price, 'open', to_timestamp(placed) from given";
    let given = all.iter().map(|Row { key, owner, kind, rarity, price, placed }| {
        json!({ "key": key, "owner": owner, "kind": kind, "rarity": *rarity as u8, "price": Selda(*price), "placed": placed })
    });
    sqlx::query(sql).bind(given.collect::<Value>()).execute(&stack.db).await.unwrap();

    type Filter<'a> = (String, Box<dyn Fn(&Row) -> bool + 'a>);
    for (book, owner, id) in [("listings", "seller", "mint"), ("bids", "bidder", "address"), ("offers", "seller", "id")]
    {
        let filters: [Filter; 8] = [
            (String::new(), Box::new(|_| true)),
            ("kind=+Thorn%20Blade".into(), Box::new(|row| row.kind == "thorn_blade")),
            ("SLOT=Weapon".into(), Box::new(|row| row.kind != "wisp_lantern")),
            ("rarity=rare,EPIC".into(), Box::new(|row| row.kind != "thorn_blade")),
            ("q=saber%20MOON".into(), Box::new(|row| row.kind == "moonlit_saber")),
            ("minPrice=3&maxPrice=10.5".into(), Box::new(|row| (3_000_000..=10_500_000).contains(&row.price))),
            (format!("{owner}={}", owners[1]), Box::new(|row| row.owner == owners[1])),
            (
                format!("{owner}={}&slot=weapon&rarity=rare,epic", owners[0]),
                Box::new(|row| row.owner == owners[0] && row.kind == "moonlit_saber"),
            ),
        ];
        for (filter, passes) in &filters {
            for sort in ["price", "-price", "newest", "oldest", "-rarity"] {
                let rank = |row: &Row| match sort {
                    "price" => (Reverse(0), i128::from(row.price)),
                    "-price" => (Reverse(0), -i128::from(row.price)),
                    "newest" => (Reverse(0), -i128::from(row.placed)),
                    "oldest" => (Reverse(0), i128::from(row.placed)),
                    _ => (Reverse(row.rarity as u8), i128::from(row.price)),
                };
                let found = column(&walk(&stack, book, &format!("{filter}&sort={sort}")).await, id);
                let sql = "select array_agg(coalesce((select mint from listings where md5(mint)::uuid::text = id), id) order by n)
                           from unnest($1::text[]) with ordinality found (id, n)";
                let mut found: Vec<String> = sqlx::query_scalar(sql).bind(found).fetch_one(&stack.db).await.unwrap();
                let ranks = found.iter().map(|key| rank(all.iter().find(|row| row.key == *key).unwrap()));
                assert!(ranks.is_sorted(), "{book}?{filter}&sort={sort}");
                let mut wanted: Vec<_> = all.iter().filter(|row| passes(row)).map(|row| row.key.clone()).collect();
                found.sort();
                wanted.sort();
                assert_eq!(found, wanted, "{book}?{filter}&sort={sort}");
            }
        }
    }
    assert_eq!(stack.market("listings?sort=-price").await["listings"][0]["price"], "18446744073709.551615");
    assert_eq!(walk(&stack, &format!("holdings/{}", owners[0]), "").await.len(), 20);
    let sales = walk(&stack, "sales", "").await;
    assert!(sales.len() == 40 && sales.iter().rev().map(|sale| sale["at"].as_i64()).is_sorted());
    // Ann buys once from herself, and once from Bob.
    let sql = "update sales set buyer = $1 where mint = any($2)";
    sqlx::query(sql).bind(&owners[0]).bind([&*all[0].key, &*all[1].key]).execute(&stack.db).await.unwrap();
    for (query, count) in [
        (format!("wallet={}", owners[0]), 21),
        (format!("wallet={}&kind=thorn_blade", owners[0]), 7),
        (format!("wallet={}&mint={}", owners[0], all[1].key), 1),
        (format!("wallet={}&mint={}", owners[0], all[3].key), 0),
        ("q=nothing".into(), 0),
        (format!("wallet={}", all[5].key), 1),
        (format!("mint={}&venue=Exchange", all[5].key), 1),
        ("kind=thorn_blade".into(), 14),
        ("slot=weapon".into(), 27),
        ("venue=bazaar".into(), 0),
    ] {
        let sales = walk(&stack, "sales", &query).await;
        assert_eq!(sales.len(), count, "{query}");
        assert!(sales.iter().rev().map(|sale| sale["at"].as_i64()).is_sorted(), "{query}");
    }

    // A floor is a price at which anyone can trade now. Only its seller is shown an expired listing.
    let sql = "update listings set expires = 1 where price = 1.5; update listings set buyer = seller where price = 3;
               update bids set mint = address where price > 15; update bids set expires = 1 where price = 15";
    sqlx::raw_sql(sql).execute(&stack.db).await.unwrap();
    let floor = stack.market("floors?kind=thorn_blade").await["floors"][0].take();
    assert_has(&floor, json!({ "name": "Thorn Blade", "exchange": "4.5", "bazaar": "1.5", "bid": "13.5" }));
    assert_eq!(stack.market("listings").await["listings"][0]["price"], "3");
    let own = stack.market(&format!("listings?seller={}", owners[1])).await["listings"][0].take();
    assert_has(&own, json!({ "price": "1.5", "expired": true, "sellerName": "Bob" }));

    // An NFT fills the bids on itself, and those on its kind that ask for no higher rarity.
    let nft = &all[21].key;
    sqlx::query("insert into nfts values ($1, 'thorn_blade', 1, null, null, null, 'listed', 0)")
        .bind(nft)
        .execute(&stack.db)
        .await
        .unwrap();
    sqlx::query("update bids set rarity = case when price < 6 then 0 when price < 12 then 2 else 1 end")
        .execute(&stack.db)
        .await
        .unwrap();
    let prices = column(&walk(&stack, "bids", &format!("mint={nft}")).await, "price");
    assert_eq!(prices, ["16.5", "13.5", "12", "4.5", "3", "1.5"]);
    assert_eq!(walk(&stack, "bids", &format!("mint={nft}&slot=relic")).await, [Value::Null; 0]);

    let by_price = stack.market("listings?limit=1").await["next"].take();
    for (query, named) in [
        ("listings?limit=0", "limit"),
        ("listings?limit=201", "limit"),
        ("listings?sort=best", "sort"),
        ("listings?minPrice=1,5", "minPrice"),
        ("listings?minPrice=2&maxPrice=1", "minPrice"),
        ("listings?seller='%20or%201=1", "seller"),
        ("listings?kind=%00", "kind"),
        ("listings?colour=red", "colour"),
        ("listings?after=e30", "after"),
        (&format!("listings?sort=newest&after={}", by_price.as_str().unwrap()), "after"),
        ("sales?venue=moon", "venue"),
        ("holdings/nobody", "wallet"),
        ("land?area=atlantis", "area"),
        ("stream?after=soon", "after"),
    ] {
        let (status, answer) = stack.get(&format!("/api/market/{query}")).await;
        assert!(status == 400 && answer["error"].as_str().unwrap().contains(named), "{query}: {status} {answer}");
    }
    for query in ["q=%00", "q=%25", "kind=unheard_of"] {
        assert!(stack.market(&format!("listings?{query}")).await["listings"].is_array());
    }
    assert_eq!(stack.get("/api/market/nothing").await.0, 404);
}
