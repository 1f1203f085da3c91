//! Pages of the three order books: the Exchange's listings and bids, and the Bazaar's offers.
//!
//! A page starts after the last row of the one before, so it costs the same at any depth, and no row slips between two.

use anyhow::{Result, bail};
use selda_client::fee;
use selda_protocol::{BidView, Bids, Code, ListingView, Listings, Offer, Offers, Rarity, Selda};
use selda_world::Content;
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, Postgres, QueryBuilder};

use super::{
    kind_name, now,
    query::{self, Query},
    rarity,
};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sort {
    Price,
    #[serde(rename = "-price")]
    Dearest,
    Newest,
    Oldest,
    /// Then the cheapest.
    #[serde(rename = "-rarity")]
    Rarest,
}

#[derive(Clone, Copy, PartialEq)]
enum Book {
    Listings,
    Bids,
    Offers,
}

/// A row of any book.
#[derive(sqlx::FromRow)]
struct Order {
    key: String,
    owner: String,
    owner_name: Option<String>,
    kind: String,
    rarity: i16,
    amount: String,
    fee_bps: i32,
    quantity: i64,
    mint: Option<String>,
    plot: Option<i64>,
    buyer: Option<String>,
    placed: i64,
    expires: Option<i64>,
}

/// The last row of a page: its sort, rarity, price, time and key.
#[derive(Serialize, Deserialize)]
struct Cursor(Sort, u8, String, i64, String);

/// The rows of one rarity, and of one kind if the search goes by kind.
type Run = (String, Rarity);

struct Search {
    book: Book,
    kinds: Option<Vec<String>>,
    rarities: Option<Vec<Rarity>>,
    owner: Option<String>,
    /// Bids on any copy pass this too.
    mints: Option<Vec<String>>,
    prices: [Option<Selda>; 2],
    with_expired: bool,
    sort: Sort,
    after: Option<Cursor>,
    limit: usize,
}

impl Search {
    fn read(book: Book, content: &Content, mut query: Query) -> Result<Self> {
        let (kinds, rarities) = (query.kinds(content)?, query.rarities()?);
        let owner = query.address(if book == Book::Bids { "bidder" } else { "seller" })?;
        let mints = if book == Book::Offers { None } else { query.address("mint")?.map(|mint| vec![mint]) };
        let prices = [query.price("minPrice")?, query.price("maxPrice")?];
        let sort = query.choice("sort", "price, -price, newest, oldest, -rarity")?;
        let sort = sort.unwrap_or(if book == Book::Bids { Sort::Dearest } else { Sort::Price });
        let (after, limit) = (query.after::<Cursor>()?, query.limit()?);
        query.finish()?;
        if after.as_ref().is_some_and(|Cursor(of, _, price, ..)| *of != sort || price.parse::<Selda>().is_err()) {
            bail!(query::foreign_cursor());
        }
        if matches!(prices, [Some(least), Some(most)] if least > most) {
            bail!(query::bad("minPrice", "it is above `maxPrice`"));
        }
        Ok(Self { book, kinds, rarities, with_expired: owner.is_some(), owner, mints, prices, sort, after, limit })
    }

    fn order_by(&self) -> &'static str {
        match self.sort {
            Sort::Price => "price, key",
            Sort::Dearest => "price desc, key desc",
            Sort::Newest => "placed desc, key desc",
            Sort::Oldest => "placed, key",
            Sort::Rarest => "-rarity, price, key",
        }
    }

    /// Whether it reads the Bazaar in one order, with nothing left out but prices.
    fn is_whole_bazaar(&self) -> bool {
        let is_open = self.kinds.is_none() && self.rarities.is_none() && self.owner.is_none();
        self.book == Book::Offers && is_open && self.sort != Sort::Rarest
    }

    /// The book's runs that can match: each rarity, or each kind and rarity. An index has each run in order, so a page is
    /// merged from their heads. None where another index serves: for named listings, a wallet's few offers, or all offers.
    fn runs(&self, content: &Content) -> Option<Vec<Run>> {
        let needs_none = match self.book {
            Book::Listings => self.mints.is_some(),
            Book::Bids => false,
            Book::Offers => self.owner.is_some() || self.is_whole_bazaar(),
        };
        if needs_none {
            return None;
        }
        let rarities = || (0..).map_while(Rarity::from_rank);
        let mut runs: Vec<Run> = match (&self.kinds, self.book) {
            (kinds, Book::Offers) => {
                let items =
                    content.items.iter().filter(|it| kinds.as_ref().is_none_or(|kinds| kinds.contains(&it.key)));
                items.map(|item| (item.key.clone(), item.rarity)).collect()
            }
            (Some(kinds), _) if self.owner.is_none() => {
                kinds.iter().flat_map(|kind| rarities().map(|rarity| (kind.clone(), rarity))).collect()
            }
            _ => rarities().map(|rarity| (String::new(), rarity)).collect(),
        };
        let rarest = self.after.as_ref().filter(|_| self.sort == Sort::Rarest).map_or(u8::MAX, |cursor| cursor.1);
        runs.retain(|(_, rarity)| {
            *rarity as u8 <= rarest && self.rarities.as_ref().is_none_or(|it| it.contains(rarity))
        });
        Some(runs)
    }

    /// Keeps the rows of the wanted kinds and rarities: within a run, those of the run.
    fn narrow_goods(&self, sql: &mut QueryBuilder<Postgres>, in_run: bool) {
        if in_run {
            // Each is written as its index has it.
            sql.push(match (self.book, &self.kinds) {
                (Book::Offers, _) => " and kind = run_kind",
                (_, Some(_)) if self.owner.is_none() => " and kind = run_kind and rarity = run_rarity",
                _ => " and -rarity = -run_rarity",
            });
            // A wallet's runs hold every kind.
            if self.owner.is_none() {
                return;
            }
        }
        if let Some(kinds) = &self.kinds {
            sql.push(" and kind = any(").push_bind(kinds).push(")");
        }
        if let Some(rarities) = self.rarities.as_ref().filter(|_| !in_run) {
            let ranks: Vec<i16> = rarities.iter().map(|&rarity| rarity as i16).collect();
            sql.push(" and rarity = any(").push_bind(ranks).push(")");
        }
    }

    fn narrow_terms(&self, sql: &mut QueryBuilder<Postgres>) {
        match (&self.owner, self.book) {
            (Some(wallet), Book::Offers) => {
                let characters =
                    "select c.id from characters c join players p on p.id = c.player_id where p.wallet_address = ";
                sql.push(" and seller_character_id = any(array(").push(characters).push_bind(wallet).push("))");
            }
            (Some(wallet), _) => _ = sql.push(" and owner = ").push_bind(wallet),
            (None, _) => {}
        }
        if let Some(mints) = &self.mints {
            sql.push(" and (mint = any(").push_bind(mints);
            sql.push(if self.book == Book::Bids { ") or mint is null)" } else { "))" });
        }
        for (price, test) in self.prices.iter().zip([">=", "<="]) {
            if let Some(price) = price {
                sql.push(format_args!(" and price {test} ")).push_bind(price.to_string()).push("::numeric");
            }
        }
        if !self.with_expired {
            sql.push(" and not lapsed and (expires is null or expires > ").push_bind(now()).push(")");
        }
    }

    fn resume(&self, sql: &mut QueryBuilder<Postgres>, in_run: bool) -> Result<()> {
        let Some(Cursor(sort, rarity, price, placed, key)) = &self.after else { return Ok(()) };
        let (rarity, price) = (i16::from(*rarity), price.parse::<Selda>()?.to_string());
        match sort {
            Sort::Price => sql.push(" and (price, key) > (").push_bind(price).push("::numeric"),
            Sort::Dearest => sql.push(" and (price, key) < (").push_bind(price).push("::numeric"),
            Sort::Newest => sql.push(" and (placed, key) < (").push_bind(placed),
            Sort::Oldest => sql.push(" and (placed, key) > (").push_bind(placed),
            Sort::Rarest if in_run => {
                sql.push(" and (price, key) > (case when run_rarity = ").push_bind(rarity);
                sql.push(" then ").push_bind(price).push("::numeric else -1 end")
            }
            Sort::Rarest => {
                sql.push(" and (-rarity, price, key) > (").push_bind(-rarity);
                sql.push(", ").push_bind(price).push("::numeric")
            }
        };
        sql.push(", ").push_bind(key).push(")");
        Ok(())
    }

    async fn page(&self, db: &mut PgConnection, content: &Content) -> Result<(Vec<Order>, Option<String>)> {
        let mut sql = QueryBuilder::<Postgres>::new("select *, price::text as amount, ");
        match self.book {
            Book::Offers => sql.push(
                "(select name from characters where id = seller_character_id) as owner_name,
                 (select wallet_address from characters c join players p on p.id = c.player_id where c.id = seller_character_id) as owner",
            ),
            _ => sql.push("(select name from first_character(owner)) as owner_name"),
        };
        sql.push(" from (select head.* from ");
        let runs = self.runs(content);
        let in_run = runs.is_some();
        if let Some(runs) = runs {
            let (kinds, ranks): (Vec<_>, Vec<_>) = runs.into_iter().map(|(kind, rarity)| (kind, rarity as i16)).unzip();
            sql.push("unnest(")
                .push_bind(kinds)
                .push(", ")
                .push_bind(ranks)
                .push(") run (run_kind, run_rarity), lateral ");
        }
        sql.push("(select * from (");
        match self.book {
            Book::Listings => sql.push("select *, mint as key, seller as owner, 1::int8 as quantity from listings"),
            Book::Bids => {
                sql.push("select *, address as key, bidder as owner, null::int8 as plot, null as buyer from bids")
            }
            Book::Offers => {
                // As the indexes of the whole book have them.
                let terms =
                    if self.is_whole_bazaar() { "price + 0 as price, placed + 0 as placed" } else { "price, placed" };
                sql.push("select ").push(terms).push(
                    ", id as key, seller_character_id, kind, quantity::int8, 0 as fee_bps, false as lapsed,
                         null as mint, null::int8 as plot, null as buyer, null::int8 as expires, ",
                );
                if in_run {
                    sql.push("run_rarity");
                } else {
                    let (keys, ranks): (Vec<_>, Vec<_>) =
                        content.items.iter().map(|item| (item.key.clone(), item.rarity as i16)).unzip();
                    sql.push("coalesce((").push_bind(ranks).push(")[array_position(").push_bind(keys);
                    sql.push(", kind)], 0::int2)");
                }
                sql.push(" as rarity from offers")
            }
        };
        sql.push(") book where true");
        self.narrow_goods(&mut sql, in_run);
        self.narrow_terms(&mut sql);
        self.resume(&mut sql, in_run)?;
        let (order, limit) = (self.order_by(), self.limit + 1);
        if in_run {
            // Postgres cannot know a run's length. With the limit hidden too, it never reads a whole run to sort it.
            let order = order.trim_start_matches("-rarity, ");
            sql.push(format_args!(" order by {order} limit (select {limit})"));
        } else {
            sql.push(format_args!(" order by {order} limit {limit}"));
        }
        sql.push(format_args!(") head order by {order} limit {limit}) page order by {order}"));
        // Planned afresh each time, since the best index depends on the values.
        let mut rows: Vec<Order> = sql.build_query_as().persistent(false).fetch_all(db).await?;
        let cursor = |last: &Order| {
            Cursor(self.sort, rarity(last.rarity) as u8, last.amount.clone(), last.placed, last.key.clone())
        };
        let next = query::next_page(&mut rows, self.limit, cursor);
        Ok((rows, next))
    }
}

impl Order {
    /// The price, the fee, and whether it has expired.
    fn terms(&self) -> Result<(Selda, Selda, bool)> {
        let price: Selda = self.amount.parse()?;
        Ok((price, Selda(fee(price.0, self.fee_bps.try_into()?)), self.expires.is_some_and(|expires| expires <= now())))
    }

    fn listing(self, content: &Content) -> Result<ListingView> {
        let ((price, fee, expired), plot) = (self.terms()?, self.plot.map(u32::try_from).transpose()?);
        Ok(ListingView {
            mint: self.key,
            seller: self.owner,
            price,
            seller_name: self.owner_name,
            name: kind_name(content, &self.kind, plot),
            kind: self.kind,
            rarity: rarity(self.rarity),
            plot,
            fee,
            buyer: self.buyer,
            listed_at: self.placed,
            expires_at: self.expires,
            expired,
        })
    }

    fn bid(self, content: &Content) -> Result<BidView> {
        let (price, fee, expired) = self.terms()?;
        Ok(BidView {
            address: self.key,
            bidder: self.owner,
            bidder_name: self.owner_name,
            mint: self.mint,
            name: kind_name(content, &self.kind, None),
            kind: self.kind,
            rarity: rarity(self.rarity),
            price,
            fee,
            quantity: self.quantity.try_into()?,
            placed_at: self.placed,
            expires_at: self.expires,
            expired,
        })
    }

    fn offer(self) -> Result<Offer> {
        let (id, quantity, price) = (self.key.parse()?, self.quantity.try_into()?, self.amount.parse()?);
        Ok(Offer {
            id,
            seller: self.owner_name.unwrap_or_default(),
            wallet: self.owner,
            item: self.kind,
            quantity,
            price,
        })
    }
}

pub async fn listings(db: &mut PgConnection, content: &Content, query: Query) -> Result<Listings> {
    let (rows, next) = Search::read(Book::Listings, content, query)?.page(db, content).await?;
    Ok(Listings { listings: rows.into_iter().map(|row| row.listing(content)).collect::<Result<_>>()?, next })
}

/// Expired ones included.
pub async fn listings_of(db: &mut PgConnection, content: &Content, mints: Vec<String>) -> Result<Vec<ListingView>> {
    let all = Search::read(Book::Listings, content, Query::default())?;
    let search = Search { limit: mints.len(), mints: Some(mints), with_expired: true, ..all };
    search.page(db, content).await?.0.into_iter().map(|row| row.listing(content)).collect()
}

pub async fn bids(db: &mut PgConnection, content: &Content, query: Query) -> Result<Bids> {
    let mut search = Search::read(Book::Bids, content, query)?;
    if let Some(mints) = &search.mints {
        let nft = sqlx::query_as("select kind, rarity from nfts where mint = any($1)").bind(mints);
        let nft: Option<(String, i16)> = nft.fetch_optional(&mut *db).await?;
        let (kind, rank) = nft.ok_or_else(|| Code::NotFound.because("That mint is no Selda NFT."))?;
        search.kinds.get_or_insert_with(|| vec![kind.clone()]).retain(|wanted| *wanted == kind);
        let all = || (0..).map_while(Rarity::from_rank).collect();
        search.rarities.get_or_insert_with(all).retain(|least| *least <= rarity(rank));
    }
    let (rows, next) = search.page(db, content).await?;
    Ok(Bids { bids: rows.into_iter().map(|row| row.bid(content)).collect::<Result<_>>()?, next })
}

pub async fn offers(db: &mut PgConnection, content: &Content, query: Query) -> Result<Offers> {
    let (rows, next) = Search::read(Book::Offers, content, query)?.page(db, content).await?;
    Ok(Offers { offers: rows.into_iter().map(Order::offer).collect::<Result<_>>()?, next })
}
