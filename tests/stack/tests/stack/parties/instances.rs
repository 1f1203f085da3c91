//! The ready check, and a party's own room.

use std::time::Duration;

use futures_util::future::join_all;
use selda_stack_tests::{Bot, Stack, eventually, position};
use serde_json::{Value, json};

use super::{await_party, come_back, drop_out, guests};

const DUNGEON: &str = "reef_dungeon";
const ARENA: &str = "greenwood_arena";

fn enter(area: &str) -> Value {
    json!({ "type": "instance:enter", "area": area })
}

fn ready(ready: bool) -> Value {
    json!({ "type": "party:ready", "ready": ready })
}

async fn status(bot: &mut Bot, status: &str) -> Value {
    bot.find(status, |message| message["type"] == "instance:state" && message["status"] == status).await
}

/// Sets the flags of the quests that open areas.
async fn open_all(stack: &Stack, bot: &Bot) {
    let areas = stack.get("/api/content").await.1["areas"].take();
    let quests: Vec<_> = areas.as_array().unwrap().iter().filter_map(|area| area["after"].as_str()).collect();
    let sql =
        "insert into quest_flags (character_id, flag_key, value) select distinct $1::uuid, unnest($2::text[]), true";
    sqlx::query(sql).bind(bot.character["id"].as_str()).bind(quests).execute(&stack.db).await.unwrap();
}

/// The game's content, with a first boss that falls to one blow.
fn with_a_frail_boss() -> tempfile::TempDir {
    let (dir, real) = (tempfile::tempdir().unwrap(), selda_cli::dev::locations::root().join("content"));
    for file in std::fs::read_dir(&real).unwrap().flatten().filter(|file| file.file_name() != "monsters.json") {
        std::os::unix::fs::symlink(file.path(), dir.path().join(file.file_name())).unwrap();
    }
    let mut monsters: Vec<Value> = serde_json::from_slice(&std::fs::read(real.join("monsters.json")).unwrap()).unwrap();
    let boss = monsters.iter_mut().find(|monster| monster["key"] == "bramble_king").unwrap();
    boss["maxHp"] = 1.into();
    boss["attacks"].as_array_mut().unwrap().iter_mut().for_each(|attack| attack["damage"] = 1.into());
    std::fs::write(dir.path().join("monsters.json"), json!(monsters).to_string()).unwrap();
    dir
}

#[tokio::test]
async fn an_instance_opens_when_all_are_ready_and_is_the_partys_own() {
    let stack = Stack::start().await;
    let [mut leader, mut bo, mut cy, mut loner] = guests(&stack, "Guest").await;
    leader.recruit(&mut bo).await;
    leader.recruit(&mut cy).await;
    open_all(&stack, &bo).await;
    assert_eq!(bo.refused(enter(DUNGEON)).await, "NOT_ALLOWED");
    open_all(&stack, &leader).await;
    assert_eq!(leader.refused(json!({ "type": "travel", "area": DUNGEON })).await, "NOT_ALLOWED");
    assert_eq!(leader.refused(enter("greenwood")).await, "NOT_ALLOWED");

    cy.send(enter(DUNGEON)).await;
    let check = status(&mut leader, "gathering").await;
    assert_eq!(
        (&check["area"], &check["waitingFor"]),
        (&json!(DUNGEON), &json!([leader.character["id"], bo.character["id"]]))
    );
    assert_eq!(bo.refused(enter(ARENA)).await, "NOT_READY");
    bo.send(ready(false)).await;
    status(&mut cy, "cancelled").await;

    leader.ask(enter(DUNGEON), "instance:state").await;
    bo.send(ready(true)).await;
    let waiting = json!([cy.character["id"]]);
    leader.find("one to be left", |message| message["waitingFor"] == waiting).await;
    assert_eq!(stack.metric("rooms").await, 1);
    cy.send(ready(true)).await;
    let opened = join_all([&mut leader, &mut bo, &mut cy].map(|bot| status(bot, "open"))).await;
    assert!(leader.room.starts_with(DUNGEON) && opened.iter().all(|state| state["room"] == leader.room));

    assert_eq!(loner.refused(enter(DUNGEON)).await, "NOT_ALLOWED");
    open_all(&stack, &loner).await;
    loner.send(enter(DUNGEON)).await;
    assert_ne!(status(&mut loner, "open").await["room"], leader.room);

    // One who steps out comes back to the same run, with no new check.
    bo.travel("marketplace").await;
    assert_eq!(bo.ask(enter(DUNGEON), "room:assigned").await["room"], leader.room);

    // All asking at once, as when they walk on to a gate together, opens one room.
    let opened = join_all([&mut leader, &mut bo, &mut cy].map(async |bot| {
        bot.send(enter(ARENA)).await;
        bot.until("it is in the arena", |bot| bot.room.starts_with(ARENA)).await;
        bot.room.clone()
    }));
    assert!(opened.await.iter().all(|room| *room == leader.room));
    stack.await_metric("rooms", 2).await;
}

#[tokio::test]
async fn an_instance_never_holds_six_though_its_party_changes() {
    let stack = Stack::start().await;
    let [mut leader, mut sixth, mut others @ ..] = guests::<6>(&stack, "Guest").await;
    open_all(&stack, &leader).await;
    for other in &mut others {
        leader.recruit(other).await;
        other.send(ready(true)).await;
    }
    leader.send(enter(DUNGEON)).await;
    status(&mut leader, "open").await;
    status(&mut others[0], "open").await;
    others[0].ask(json!({ "type": "party:leave" }), "party:left").await;
    leader.recruit(&mut sixth).await;
    assert_eq!(sixth.refused(json!({ "type": "party:follow" })).await, "PARTY_FULL");
    others[0].travel("marketplace").await;
    assert_eq!(others[0].refused(enter(DUNGEON)).await, "NOT_ALLOWED");
    assert_eq!(sixth.ask(json!({ "type": "party:follow" }), "room:assigned").await["room"], leader.room);
}

#[tokio::test]
async fn a_dropped_member_rejoins_while_the_instance_lives_and_wakes_in_the_plaza_after() {
    let stack = Stack::with(|config| config.seat_grace = Duration::ZERO).await;
    let [mut leader, mut bo] = guests(&stack, "Guest").await;
    open_all(&stack, &leader).await;
    leader.recruit(&mut bo).await;
    bo.send(ready(true)).await;
    leader.send(enter(DUNGEON)).await;
    status(&mut leader, "open").await;
    status(&mut bo, "open").await;
    let (entrance, spot) = (position(&leader.me().await), position(&bo.me().await));
    assert_ne!(spot, entrance);

    let (welcome, id) = drop_out(bo);
    stack.await_metric("sessions", 1).await;
    let mut bo = come_back(&stack, &welcome, &id).await;
    assert_eq!(status(&mut bo, "open").await["room"], leader.room);
    assert_eq!(position(&bo.me().await), spot);

    // The party goes on without one who is away, who later starts that new run from its entrance.
    leader.heard.clear();
    drop(bo);
    stack.await_metric("sessions", 1).await;
    await_party(&mut leader, "an absence", |party| party["members"][1]["online"] == false).await;
    leader.travel("marketplace").await;
    leader.ask(enter(DUNGEON), "presence:snapshot").await;
    let mut bo = come_back(&stack, &welcome, &id).await;
    assert_eq!((position(&bo.me().await), &bo.room), (entrance, &leader.room));

    drop((leader, bo));
    stack.await_metric("sessions", 0).await;
    assert_eq!(come_back(&stack, &welcome, &id).await.room, "hub:reef_plaza");
}

#[tokio::test]
async fn a_cleared_instance_says_so_and_is_opened_anew() {
    let content = with_a_frail_boss();
    let stack = Stack::with(|config| config.content_dir = content.path().into()).await;
    let [mut leader, mut bo] = guests(&stack, "Guest").await;
    open_all(&stack, &leader).await;
    leader.recruit(&mut bo).await;
    bo.send(ready(true)).await;
    leader.send(enter(ARENA)).await;
    let first = status(&mut leader, "open").await["room"].take();
    let boss = leader.provoke().await;
    leader.slay(&boss).await;
    assert_eq!(status(&mut bo, "cleared").await["room"], first);
    let ticks = |heard: &Value| heard["events"].as_array()?.iter().find_map(|it| it["cleared"]["ticks"].as_u64());
    let milliseconds = 50 * ticks(&bo.find("the clear's time", |heard| ticks(heard).is_some()).await).unwrap();
    let board = eventually("both are on the arena's board", async || {
        Some(stack.get(&format!("/api/leaderboards/{ARENA}")).await.1).filter(|board| board["leaders"][1].is_object())
    });
    for row in board.await["leaders"].as_array().unwrap() {
        assert_eq!(json!([row["rank"], row["score"], row["players"]]), json!([1, milliseconds, 2]));
    }

    eventually("the fight is over", async || {
        bo.try_ask(enter(ARENA), "instance:state").await["waitingFor"].as_array().map(drop)
    })
    .await;
    eventually("the leader is out of it too", async || {
        (leader.try_ask(enter(ARENA), "room:assigned").await["type"] == "room:assigned").then_some(())
    })
    .await;
    bo.until("it is in the new run", |bot| bot.room == leader.room).await;
    assert_ne!(first, leader.room);
    assert!(leader.nearest("monsters").await["hp"].as_u64().unwrap() > 0);
}
