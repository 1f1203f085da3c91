//! What players ask over their sockets, all at once. A figure is the whole rush's, divided among them.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use selda_client::Keypair;
use selda_stack_tests::{Bot, position};
use serde_json::{Value, json};

use super::{
    Row,
    table::{Cost, Table},
    world::World,
};

/// Within what a room may say in a burst.
const SPEAKERS: usize = 60;
const LINES_EACH: usize = 3;
const ARENA: &str = "greenwood_arena";
const PARTY: usize = 3;
/// A sword's cooldown, and a number of swings that neither the party nor the boss dies of.
const SWING: Duration = Duration::from_millis(450);
const SWINGS: u32 = 12;

struct Rush<'a> {
    world: &'a World,
    table: &'a mut Table,
    bots: Vec<Bot>,
}

impl Rush<'_> {
    async fn connect(&mut self, count: usize) {
        self.bots = join_all((0..count).map(|_| Bot::connect(self.world.dev.port))).await;
    }

    /// So that no figure includes what is still on its way from the step before.
    async fn settle(&mut self) {
        join_all(self.bots.iter_mut().map(Bot::settle)).await;
        self.bots.iter_mut().for_each(|bot| bot.heard.clear());
    }

    async fn all(&mut self, row: Row, what: &'static str, request: impl AsyncFn(&mut Bot, usize)) -> Result<()> {
        let count = self.bots.len();
        let cost = self.world.cost(join_all(self.bots.iter_mut().zip(0..).map(|(bot, n)| request(bot, n)))).await?;
        self.table.note(row, what, (count, "at once"), cost.each_of(count));
        self.settle().await;
        Ok(())
    }

    async fn chat(&mut self) -> Result<()> {
        let (listeners, lines) = (self.bots.len(), SPEAKERS * LINES_EACH);
        let talk = self.bots.iter_mut().zip(0..).map(async |(bot, n)| {
            for _ in 0..if n < SPEAKERS { LINES_EACH } else { 0 } {
                bot.send(json!({ "type": "chat", "scope": "local", "text": "Selling wolf pelts by the fountain" }))
                    .await;
            }
            for _ in 0..lines {
                bot.expect("chat:message").await;
            }
        });
        let cost = self.world.cost(join_all(talk)).await?;
        self.table.note(Row::Chat, "A line, until the whole hub has it", (listeners, "listeners"), cost.each_of(lines));
        Ok(())
    }

    /// Half of the crowd fights, in parties that each have their own boss.
    async fn bosses(&mut self) -> Result<()> {
        self.bots.truncate(self.bots.len() / 2);
        let sql = "insert into quest_flags (character_id, flag_key, value) select unnest($1::text[]::uuid[]), $2, true";
        let heroes: Vec<_> = self.bots.iter().map(|bot| bot.character["id"].as_str()).collect();
        let arena = self.world.content.area_named(ARENA).map(|area| &self.world.content.areas[area].info);
        sqlx::query(sql).bind(heroes).bind(arena.and_then(|info| info.after.as_ref())).execute(&self.world.db).await?;

        join_all(self.bots.chunks_mut(PARTY).map(enter_arena)).await;
        let approach = self.bots.iter_mut().map(async |bot| {
            let boss = bot.nearest("monsters").await;
            bot.walk_to(position(&boss), 1_500.0).await;
            boss["entity"].clone()
        });
        let bosses = join_all(approach).await;
        self.settle().await;
        let swings = self.bots.iter_mut().zip(&bosses).map(async |(bot, boss)| {
            for _ in 0..SWINGS {
                bot.send(json!({ "type": "combat:attack", "target": boss })).await;
                tokio::time::sleep(SWING).await;
            }
        });
        let cost = self.world.cost(join_all(swings)).await?;

        join_all(self.bots.iter_mut().map(Bot::settle)).await;
        let has_blow =
            |heard: &Value| heard["events"].as_array().is_some_and(|all| all.iter().any(|it| it["hit"].is_object()));
        let (parties, fights) = (self.bots.chunks(PARTY), self.bots.len() / PARTY);
        let fought = parties.filter(|party| party[0].heard.iter().any(has_blow)).count();
        ensure!(fought * 10 >= fights * 9, "blows fell in only {fought} of {fights} fights");
        let cpu_ms = cost.each_of(fights).cpu_ms.zip(cost.ms).map(|(cpu, ms)| cpu * 1000.0 / ms);
        self.table.note(Row::Boss, "A second of a party's boss fight", (fights, "fights"), Cost { ms: None, cpu_ms });
        Ok(())
    }
}

async fn enter_arena(party: &mut [Bot]) {
    let [leader, others @ ..] = party else { return };
    for other in others.iter_mut() {
        leader.recruit(other).await;
    }
    for bot in party.iter_mut() {
        bot.send(json!({ "type": "instance:enter", "area": ARENA })).await;
    }
    for bot in party {
        bot.find("the arena", |it| it["type"] == "instance:state" && it["status"] == "open").await;
    }
}

pub async fn run(world: &World, wallets: &[Keypair], table: &mut Table) -> Result<()> {
    let mut rush = Rush { world, table, bots: vec![] };
    if rush.table.wants(Row::Guest) {
        rush.connect(wallets.len()).await;
        rush.all(Row::Guest, "Sign in as a guest, and create a character", async |bot, n| {
            bot.ask(json!({ "type": "auth:guest" }), "auth:success").await;
            bot.ask(json!({ "type": "character:update", "name": format!("Guest {n}") }), "character:saved").await;
        })
        .await?;
    }
    if !rush.table.wants_any(|row| (Row::Wallet..=Row::Boss).contains(&row)) {
        return Ok(());
    }
    rush.connect(wallets.len()).await;
    rush.all(Row::Wallet, "Sign in with a known wallet", async |bot, n| bot.sign_in(&wallets[n]).await).await?;
    rush.all(Row::Enter, "Enter the hub", async |bot, _| {
        bot.character = bot.welcome["characters"][0].take();
        bot.ask(json!({ "type": "character:select", "id": bot.character["id"] }), "presence:snapshot").await;
    })
    .await?;
    if rush.table.wants(Row::Chat) {
        rush.chat().await?;
    }
    let sell = json!({ "type": "shop:sell", "item": "wolf_pelt", "quantity": 5 });
    let list = json!({ "type": "market:list", "item": "wolf_pelt", "price": "1" });
    for (row, what, request, answer) in
        [(Row::Sell, "Sell to the hub", sell, "shop:sold"), (Row::List, "List on the Bazaar", list, "market:listed")]
    {
        if rush.table.wants(row) {
            rush.all(row, what, async |bot, _| drop(bot.ask(request.clone(), answer).await)).await?;
        }
    }
    if rush.table.wants(Row::Claim) {
        rush.all(Row::Claim, "Claim, until confirmed", async |bot, _| {
            bot.claim("rush", "5").await;
            bot.await_claim("rush", "confirmed").await;
        })
        .await?;
    }
    if rush.table.wants(Row::Travel) {
        rush.all(Row::Travel, "Travel to a field, and on to its plaza", async |bot, _| {
            bot.travel("greenwood").await;
            bot.travel("greenwood_plaza").await;
        })
        .await?;
    }
    if rush.table.wants(Row::Boss) {
        rush.bosses().await?;
    }
    Ok(())
}
