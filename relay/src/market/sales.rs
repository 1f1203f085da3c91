//! The history of sales, on the Exchange and on the Bazaar.

use anyhow::Result;
use selda_client::{Event, Pubkey, decode_key};
use selda_protocol::{MarketAction, MarketEvent, Sale, Sales, Selda, Venue};
use selda_world::Content;
use serde_json::{Value, json};
use sqlx::{PgConnection, PgPool, Postgres, QueryBuilder, types::Json};
use uuid::Uuid;

use super::{
    feed, kind_name, now,
    query::{self, Query},
};
use crate::{chain::follower::Confirmed, db::Tx};

/// Records each sale once, however often it is given. Returns the sales' rows.
pub async fn record_exchange(db: &PgPool, confirmed: &[Confirmed]) -> Result<Vec<i64>> {
    let mut rows = vec![];
    for (signature, transaction) in confirmed {
        for (index, event) in transaction.events.iter().enumerate() {
            let Event::Sold(sold) = event else { continue };
            rows.push(json!({
                "at": transaction.block_time.unwrap_or_else(now), "kind": decode_key(&sold.kind), "price": Selda(sold.price),
                "fee": Selda(sold.fee), "seller": sold.seller.to_string(), "buyer": sold.buyer.to_string(), "mint": sold.mint.to_string(),
                "signature": signature.to_string(), "event_index": index, "slot": transaction.slot,
            }));
        }
    }
    let sql = "insert into sales (venue, at, kind, price, quantity, fee, seller, buyer, mint, signature, event_index, slot)
               select 'exchange', at, kind, price, 1, fee, seller, buyer, mint, signature, event_index, slot
               from jsonb_populate_recordset(null::sales, $1)
               on conflict (signature, event_index) do update set (at, kind, price, quantity, fee, seller, buyer, mint, slot) =
                   (excluded.at, excluded.kind, excluded.price, 1, excluded.fee, excluded.seller, excluded.buyer, excluded.mint, excluded.slot)
               returning id";
    Ok(sqlx::query_scalar(sql).bind(Value::Array(rows)).fetch_all(db).await?)
}

/// What has been done to a listing on the Bazaar.
pub enum Deal {
    Listed,
    Cancelled,
    Sold { buyer: Pubkey, quantity: u32, fee: Selda },
}

/// Commits a change to a listing on the Bazaar, with its event and its line of history.
pub async fn commit_bazaar(mut tx: Tx, listing: Uuid, deal: Deal) -> Result<()> {
    let sql = "select item_key, price_selda::text, quantity, wallet_address
               from market_listings l join characters c on c.id = seller_character_id join players p on p.id = c.player_id where l.id = $1";
    let (kind, price, left, seller): (String, String, i32, String) =
        sqlx::query_as(sql).bind(listing).fetch_one(&mut *tx).await?;
    let (action, quantity, buyer) = match deal {
        Deal::Listed => (MarketAction::Listed, left.unsigned_abs(), None),
        Deal::Cancelled => (MarketAction::Delisted, left.unsigned_abs(), None),
        Deal::Sold { buyer, quantity, fee } => {
            let sql = "insert into sales (venue, at, kind, price, quantity, fee, seller, buyer)
                       values ('bazaar', $1, $2, $3::numeric, $4, $5::numeric, $6, $7)";
            let query =
                sqlx::query(sql).bind(now()).bind(&kind).bind(&price).bind(i64::from(quantity)).bind(fee.to_string());
            query.bind(&seller).bind(buyer.to_string()).execute(&mut *tx).await?;
            (MarketAction::Sold, quantity, Some(buyer.to_string()))
        }
    };
    let event = MarketEvent {
        kind: Some(kind),
        order: Some(listing.to_string()),
        price: Some(price.parse()?),
        quantity: Some(quantity),
        seller: Some(seller),
        buyer,
        ..feed::event(action, Venue::Bazaar)
    };
    feed::publish(tx, vec![event.into()]).await
}

pub async fn page(db: &mut PgConnection, content: &Content, mut query: Query) -> Result<Sales> {
    let (kinds, mint, wallet) = (query.kinds(content)?, query.address("mint")?, query.address("wallet")?);
    let venue: Option<Venue> = query.choice("venue", "exchange, bazaar")?;
    let (after, limit) = (query.after::<(i64, i64)>()?, query.limit()?);
    query.finish()?;

    let mut sql = QueryBuilder::<Postgres>::new(
        "select id, json_build_object('venue', venue, 'at', at, 'kind', kind, 'name', '', 'price', price::text, 'quantity', quantity,
             'fee', fee::text, 'seller', seller, 'buyer', buyer, 'mint', mint, 'signature', signature)
         from (",
    );
    // A wallet's sales and its purchases are two runs of an index, and so is each kind. A page is merged from their heads.
    let runs = match (&mint, wallet.clone(), kinds.clone()) {
        (None, Some(wallet), _) => vec![Some(("seller", vec![wallet.clone()])), Some(("buyer", vec![wallet]))],
        (None, None, Some(kinds)) => vec![Some(("kind", kinds))],
        _ => vec![None],
    };
    let ((at, id), rows) = (after.unwrap_or((i64::MAX, i64::MAX)), limit + 1);
    for (place, run) in runs.into_iter().enumerate() {
        sql.push(if place == 0 { "select head.* from " } else { " union select head.* from " });
        let order = run.as_ref().map(|(column, _)| format!("{column} desc, ")).unwrap_or_default();
        if let Some((column, values)) = run {
            // With an equality, Postgres may walk all sales by time, which for an idle wallet or kind is the whole table.
            sql.push("unnest(").push_bind(values).push(") run, lateral (select * from sales where ");
            sql.push(format_args!("{column} >= run and ({column}, at, id) < (run, "));
        } else {
            sql.push("(select * from sales where (at, id) < (");
        }
        sql.push_bind(at).push(", ").push_bind(id).push(")");
        if let Some(kinds) = kinds.as_ref().filter(|_| mint.is_some() || wallet.is_some()) {
            sql.push(" and kind = any(").push_bind(kinds).push(")");
        }
        if let Some(mint) = &mint {
            sql.push(" and mint = ").push_bind(mint);
            if let Some(wallet) = &wallet {
                sql.push(" and ").push_bind(wallet).push(" in (seller, buyer)");
            }
        }
        if let Some(venue) = venue {
            sql.push(" and venue = ").push_bind(if venue == Venue::Exchange { "exchange" } else { "bazaar" });
        }
        sql.push(format_args!(" order by {order}at desc, id desc limit {rows}) head"));
    }
    sql.push(format_args!(" order by at desc, id desc limit {rows}) page order by at desc, id desc"));
    let mut rows: Vec<(i64, Json<Sale>)> = sql.build_query_as().persistent(false).fetch_all(db).await?;
    let next = query::next_page(&mut rows, limit, |(id, sale)| (sale.at, *id));
    let sales = rows.into_iter().map(|(_, Json(sale))| Sale { name: kind_name(content, &sale.kind, None), ..sale });
    Ok(Sales { sales: sales.collect(), next })
}
