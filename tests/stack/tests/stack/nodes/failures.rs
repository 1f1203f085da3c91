//! A node that stops, dies or stalls, and a Valkey that goes.

use nix::sys::signal::Signal;
use selda_stack_tests::{Bot, Operator, eventually, position};
use serde_json::json;

use super::{await_company, chat, hears, player, resume, start};

#[tokio::test]
async fn the_lead_drains_and_everyone_carries_on_on_the_other_node() {
    let (world, lead, other) = start().await;
    let (mut al, mut bo) = (player(lead.port, "Al").await, player(other.port, "Bo").await);
    let party = al.recruit(&mut bo).await;
    world.grant(&mut bo, "50").await;
    al.hold(1.0, 0.0).await;
    bo.hold(0.0, 1.0).await;
    let stood = [al.hold(0.0, 0.0).await, bo.hold(0.0, 0.0).await].map(|it| position(&it));

    lead.stop().await;
    assert_eq!(al.expect("closed").await["code"], 1012);
    let mut al = resume(&al, other.port).await;
    await_company(&mut al, &["Al", "Bo"]).await;
    assert_eq!([position(&al.me().await), position(&bo.me().await)], stood);
    assert_eq!(al.ask(json!({ "type": "party:create" }), "party:update").await["partyId"], party);
    bo.claim("first", "50").await;
    bo.await_claim("first", "confirmed").await;
    assert!(!bo.heard.iter().any(|it| it["type"] == "closed"));
}

#[tokio::test]
async fn a_duel_is_void_and_costs_nothing_when_its_lead_is_killed() {
    let (_world, lead, other) = start().await;
    let (mut al, mut bo) = (player(other.port, "Al").await, player(other.port, "Bo").await);
    al.ask(json!({ "type": "matchmaking:join" }), "matchmaking:waiting").await;
    let room = bo.ask(json!({ "type": "matchmaking:join" }), "matchmaking:matched").await["roomId"].take();

    lead.signal(Signal::SIGKILL);
    assert_eq!(al.expect("closed").await["code"], 1012);
    let mut al = resume(&al, other.port).await;
    al.ask(json!({ "type": "game:recall", "roomId": room }), "game:void").await;
    assert_eq!(al.welcome["characters"][0]["reputation"], 50);
    await_company(&mut al, &["Al", "Bo"]).await;
}

#[tokio::test]
async fn a_lead_that_stalls_and_wakes_overwrites_nothing_and_follows_its_successor() {
    let (world, lead, other) = start().await;
    let (mut old, mut bo) = (player(lead.port, "Al").await, player(lead.port, "Bo").await);
    old.hold(1.0, 0.0).await;
    other.await_answer(&format!("/api/players/by-wallet/{}", bo.address()), 200, r#""isOnline":true"#).await;

    lead.signal(Signal::SIGSTOP);
    let mut new = resume(&old, other.port).await;
    other.await_answer("/healthz", 200, r#""leads":true"#).await;
    new.travel("greenwood").await;
    eventually("it is saved there", async || (world.saved_area(&new).await == "greenwood").then_some(())).await;

    lead.signal(Signal::SIGCONT);
    old.expect("closed").await;
    lead.await_answer("/healthz", 200, r#""leads":false"#).await;
    let _cy = player(other.port, "Cy").await;
    await_company(&mut bo, &["Bo", "Cy"]).await;
    lead.stop().await;
    assert_eq!(world.saved_area(&new).await, "greenwood");
}

#[tokio::test]
async fn postgres_alone_keeps_out_a_writer_that_has_not_heard_of_its_successor() {
    let (operator, _chain, postgres) = Operator::with_world().await;
    let (first, second) = (operator.serve().await, operator.serve().await);
    let mut old = player(first.port, "Al").await;
    let mut new = Bot::signed_in(second.port, old.key()).await;
    new.ask(json!({ "type": "character:select", "id": old.character["id"] }), "presence:snapshot").await;

    old.send(json!({ "type": "travel", "area": "greenwood" })).await;
    assert_eq!(old.expect("error").await["error"], "SIGNED_IN_ELSEWHERE");
    first.stop().await;
    let db = selda_relay::db::open(postgres.url()).await.unwrap();
    let area: String = sqlx::query_scalar("select current_area from characters").fetch_one(&db).await.unwrap();
    assert_eq!(area, "marketplace");
}

#[tokio::test]
async fn play_goes_on_without_valkey_and_the_hub_is_one_again_when_it_is_back() {
    let (world, lead, other) = start().await;
    let (mut al, mut bo) = (player(lead.port, "Al").await, player(other.port, "Bo").await);
    let valkey = nix::unistd::Pid::from_raw(world.valkey.id().unwrap().cast_signed());

    nix::sys::signal::kill(valkey, Signal::SIGKILL).unwrap();
    other.await_answer("/healthz", 503, "leading node").await;
    await_company(&mut bo, &["Bo"]).await;
    bo.hold(1.0, 0.0).await;
    bo.hold(0.0, 0.0).await;
    lead.await_answer("/healthz", 200, r#""nodes":1"#).await;

    let _valkey = world.valkey.restart(&world.operator.file("valkey")).await.unwrap();
    await_company(&mut bo, &["Al", "Bo"]).await;
    al.send(chat("local", "welcome back")).await;
    hears(&mut bo, "welcome back").await;
}
