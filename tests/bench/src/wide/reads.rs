//! The public reads over HTTP. A line of the table is the slowest of a family of them.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{
    Row,
    table::{Cost, Table},
    world::World,
};
use crate::percentile;

const REPEATS: usize = 9;
const SORTS: [&str; 4] = ["price", "-price", "newest", "-rarity"];

struct Reader<'a> {
    world: &'a World,
    client: reqwest::Client,
}

impl Reader<'_> {
    async fn get(&self, path: &str) -> Result<Vec<u8>> {
        let url = format!("http://127.0.0.1:{}/api/{path}", self.world.dev.port);
        Ok(self.client.get(url).send().await?.error_for_status()?.bytes().await?.into())
    }

    /// The path of the page that lies a twentieth of the way down.
    async fn deep(&self, path: String) -> Result<String> {
        let mut after = String::new();
        for _ in 0..self.world.size / 20 / 100 {
            let page: Value = serde_json::from_slice(&self.get(&format!("{path}&limit=100&after={after}")).await?)?;
            after = page["next"].as_str().with_context(|| format!("{path} is too short"))?.into();
        }
        Ok(format!("{path}&after={after}"))
    }

    async fn slowest(&self, paths: &[String]) -> Result<Cost> {
        let mut slowest = (0.0, "");
        for path in paths {
            let mut times = vec![];
            for _ in 0..REPEATS {
                let asked = Instant::now();
                ensure!(self.get(path).await?.starts_with(b"{"), "{path} is no JSON object");
                times.push(asked.elapsed());
            }
            let median = percentile(&mut times, 50);
            if median > slowest.0 {
                slowest = (median, path);
            }
        }
        eprintln!("The slowest of {} reads is {}", paths.len(), slowest.1);
        Ok(Cost { ms: Some(slowest.0), cpu_ms: None })
    }

    async fn one(&self, sql: &'static str) -> Result<String> {
        Ok(sqlx::query_scalar(sql).fetch_one(&self.world.db).await?)
    }

    async fn market(&self) -> Result<Vec<(&'static str, Vec<String>)>> {
        let common = self.one("select kind from listings group by 1 order by count(*) desc, 1 limit 1").await?;
        let rare = self.one("select kind from listings group by 1 order by count(*), 1 limit 1").await?;
        let mint = self.one("select mint from listings order by rarity, mint limit 1").await?;
        // The busiest wallet, and one with a few pages of orders: Postgres may choose another plan for each.
        let whale = self.one("select seller from listings group by 1 order by count(*) desc, 1 limit 1").await?;
        let dealer =
            self.one("select seller from listings group by 1 order by count(*) desc, 1 offset 5 limit 1").await?;

        let sorted = |searches: Vec<String>| -> Vec<String> {
            searches.iter().flat_map(|search| SORTS.map(|sort| format!("market/{search}&sort={sort}"))).collect()
        };
        let of_books = |filters: &[&str]| {
            let books = ["listings", "bids", "offers"].iter();
            sorted(books.flat_map(|book| filters.iter().map(move |filter| format!("{book}?{filter}"))).collect())
        };
        let mut whole = of_books(&[""]);
        for path in whole.clone() {
            whole.push(self.deep(path).await?);
        }
        let (common, rare) = (format!("kind={common}"), format!("kind={rare}"));
        let mut filtered =
            of_books(&[&common, &rare, "slot=relic", "q=saber", "rarity=legendary", "minPrice=100&maxPrice=120"]);
        filtered.extend(sorted(vec![format!("bids?mint={mint}")]));
        let (mut own, mut sales) = (vec![], vec![]);
        for wallet in [whale, dealer] {
            let searches =
                ["listings?seller", "bids?bidder", "offers?seller"].map(|search| format!("{search}={wallet}"));
            own.extend(sorted(searches.into()));
            own.push(format!("market/holdings/{wallet}"));
            sales.push(format!("market/sales?wallet={wallet}"));
        }
        let filters = ["", &common, &rare, "slot=relic", "q=saber", "venue=exchange"];
        sales.extend(filters.map(|filter| format!("market/sales?{filter}")));
        Ok(vec![
            ("A page of a whole book", whole),
            ("A filtered page", filtered),
            ("A busy wallet's orders and holdings", own),
            ("A page of sales", sales),
            ("Floors and land", vec!["market/floors".into(), "market/land".into()]),
        ])
    }

    async fn boards(&self) -> Result<Vec<(&'static str, Vec<String>)>> {
        let mut boards = ["xp", "renown", "greenwood_dungeon"].map(|board| format!("leaderboards/{board}?")).to_vec();
        for path in boards.clone() {
            boards.push(self.deep(path).await?);
        }
        Ok(vec![("A page of a leaderboard", boards), ("The Vault's boards", vec!["vault".into()])])
    }
}

pub async fn run(world: &World, table: &mut Table) -> Result<()> {
    let reader = Reader { world, client: reqwest::Client::new() };
    for (row, unit) in [(Row::Market, "rows"), (Row::Boards, "players")] {
        if table.wants(row) {
            for (what, paths) in if row == Row::Market { reader.market().await? } else { reader.boards().await? } {
                table.note(row, what, (world.size, unit), reader.slowest(&paths).await?);
            }
        }
    }
    Ok(())
}
