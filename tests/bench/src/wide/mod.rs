//! Each feature through the interface that its users call, at its usual size and at ten times that.

mod players;
mod reads;
mod table;
mod trading;
mod world;

use anyhow::Result;
use clap::ValueEnum;

use self::{
    table::{Cost, Table},
    world::World,
};
use crate::Options;

/// The usual size: the players in the database, who are also the rows of each book, and those who act at once.
const PLAYERS: usize = 10_000;
const CROWD: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Row {
    Guest,
    Wallet,
    Enter,
    Chat,
    Sell,
    List,
    Claim,
    Travel,
    Boss,
    Market,
    Boards,
    Delays,
    App,
    Audit,
    Season,
    Rebuild,
    Start,
}

async fn operate(world: &World, table: &mut Table) -> Result<()> {
    if table.wants(Row::Audit) {
        let cost = world.command(&["audit"]).await?;
        table.note(Row::Audit, "`selda audit`", (world.size * 10, "entries"), cost);
    }
    if table.wants(Row::Season) {
        let cost = world.command(&["admin", "end-season", "1"]).await?;
        table.note(Row::Season, "`selda admin end-season`", (world.size, "players"), cost);
    }
    Ok(())
}

async fn app(world: &World, table: &mut Table) -> Result<()> {
    let times = crate::script("tests/bench/windows.ts", &world.selda, &[&world.dev.running.url]).await?;
    for (window, what) in [("market", "Open the market"), ("leaderboards", "Open the leaderboards")] {
        table.note(Row::App, what, (world.size, "rows"), Cost { ms: times[window].as_f64(), cpu_ms: None });
    }
    Ok(())
}

pub async fn run(options: &Options) -> Result<()> {
    let mut table = Table::of(if options.rows.is_empty() { Row::value_variants() } else { &options.rows });
    for scale in [1, 10] {
        if table.wants(Row::Rebuild) {
            trading::rebuild(&World::start(options).await?, 10 * scale, &mut table).await?;
        }
        if !table.wants_any(|row| row != Row::Rebuild) {
            continue;
        }
        let mut world = World::start(options).await?;
        let wallets = world.fill(PLAYERS * scale, CROWD * scale).await?;
        if table.wants(Row::Start) {
            let cost;
            (world, cost) = world.restart(options).await?;
            table.note(Row::Start, "Start `selda dev`", (world.size, "players"), cost);
        }
        reads::run(&world, &mut table).await?;
        if table.wants(Row::App) {
            app(&world, &mut table).await?;
        }
        if table.wants(Row::Delays) {
            trading::delays(&world, &mut table).await?;
        }
        operate(&world, &mut table).await?;
        players::run(&world, &wallets, &mut table).await?;
    }
    table.print(options.json);
    Ok(())
}
