//! Floor prices, a wallet's holdings and the land.

use anyhow::Result;
use selda_protocol::{Floor, Floors, Holding, Holdings, Land, PlotView, text};
use selda_world::Content;
use sqlx::{PgConnection, types::Json};

use super::{
    kind_name, now, orders,
    query::{self, Query},
    rarity,
};

pub async fn floors(db: &mut PgConnection, content: &Content, mut query: Query) -> Result<Floors> {
    let kinds = query.kinds(content)?.unwrap_or_else(|| query::all_kinds(content));
    query.finish()?;
    // With `kind = k` Postgres may walk the index of all prices, which for a kind with no orders is the whole table.
    let sql = "select json_build_object('kind', k, 'name', '',
                   'exchange', (select price from listings where kind between k and k and buyer is null
                                and not lapsed and (expires is null or expires > $2) order by kind, price limit 1)::text,
                   'bazaar', (select price from offers where kind between k and k order by kind, price limit 1)::text,
                   'bid', (select price from bids where kind between k and k and mint is null
                           and not lapsed and (expires is null or expires > $2) order by kind desc, price desc limit 1)::text,
                   'lastSale', (select price from sales where kind between k and k order by kind desc, at desc, id desc limit 1)::text)
               from unnest($1::text[]) k";
    let floors: Vec<Json<Floor>> = sqlx::query_scalar(sql).bind(kinds).bind(now()).fetch_all(db).await?;
    let floors = floors.into_iter().map(|Json(floor)| Floor { name: kind_name(content, &floor.kind, None), ..floor });
    Ok(Floors {
        floors: floors
            .filter(|floor| floor.exchange.or(floor.bazaar).or(floor.bid).or(floor.last_sale).is_some())
            .collect(),
    })
}

pub async fn holdings(db: &mut PgConnection, content: &Content, wallet: &str, mut query: Query) -> Result<Holdings> {
    let (wallet, after, limit) = (query::address("wallet", wallet)?, query.after::<String>()?, query.limit()?);
    query.finish()?;
    type Row = (String, String, i16, Option<i64>, Option<String>, Option<String>);
    let sql = "(select mint, kind, rarity, plot, account, null from nfts where holder = $1 and mint > $2 order by mint limit $3)
               union all
               (select mint, kind, rarity, plot, null, price::text from listings where seller = $1 and mint > $2 order by mint limit $3)
               order by mint limit $3";
    let query = sqlx::query_as(sql).bind(wallet).bind(after.unwrap_or_default()).bind(limit as i64 + 1);
    let mut rows: Vec<Row> = query.fetch_all(db).await?;
    let next = query::next_page(&mut rows, limit, |last| last.0.clone());
    let holding = |(mint, kind, rank, plot, account, price): Row| {
        let (plot, listed) = (plot.map(u32::try_from).transpose()?, price.map(|price| price.parse()).transpose()?);
        anyhow::Ok(Holding {
            mint,
            name: kind_name(content, &kind, plot),
            kind,
            rarity: rarity(rank),
            plot,
            account,
            listed,
        })
    };
    Ok(Holdings { holdings: rows.into_iter().map(holding).collect::<Result<_>>()?, next })
}

/// One plot, or all.
pub async fn plots(db: &mut PgConnection, number: Option<u32>) -> Result<Vec<PlotView>> {
    let sql = "select json_build_object('number', number, 'area', area, 'x', x, 'y', y, 'price', price::text, 'forSale', deed is null,
                   'deed', deed, 'holder', owner, 'holderName', (select c.name from first_character(owner) c),
                   'home', case when tier > 0 then
                       json_build_object('plot', number, 'name', name, 'tier', tier, 'primaryColor', color, 'accentColor', accent_color) end)
               from land where number = coalesce($1, number) order by number";
    let plots: Vec<Json<PlotView>> = sqlx::query_scalar(sql).bind(number.map(i64::from)).fetch_all(db).await?;
    Ok(plots.into_iter().map(|plot| plot.0).collect())
}

pub async fn land(db: &mut PgConnection, content: &Content, mut query: Query) -> Result<Land> {
    let area = query
        .text("area")
        .map(|typed| content.area_named(&typed).map_or(text::key(&typed), |area| content.areas[area].info.key.clone()));
    query.finish()?;
    let mut plots = plots(db, None).await?;
    plots.retain(|plot| area.as_ref().is_none_or(|area| plot.area.eq_ignore_ascii_case(area)));
    if area.is_some_and(|area| content.area_named(&area).is_none()) && plots.is_empty() {
        return Err(query::bad("area", "there is no such area").into());
    }
    for listing in orders::listings_of(db, content, plots.iter().filter_map(|plot| plot.deed.clone()).collect()).await?
    {
        if let Some(plot) = plots.iter_mut().find(|plot| plot.deed.as_ref() == Some(&listing.mint)) {
            plot.listing = Some(listing);
        }
    }
    Ok(Land { plots })
}
