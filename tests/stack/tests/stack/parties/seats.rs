//! A party is in one room, and sees itself there.

use std::collections::HashMap;

use futures_util::future::join_all;
use selda_stack_tests::{Bot, Stack};
use selda_world::IN_SIGHT;
use serde_json::json;

use super::guests;

async fn sees(viewer: &mut Bot, other: &Bot) -> bool {
    let players = viewer.state().await["players"].take();
    assert!(players.as_array().unwrap().len() <= IN_SIGHT + 1);
    players.as_array().unwrap().iter().any(|player| player["id"] == other.character["id"])
}

#[tokio::test]
async fn parties_and_strangers_travelling_at_once_stay_together_and_never_make_six() {
    let stack = Stack::start().await;
    let mut bots = guests::<22>(&stack, "Guest").await;
    let parties = [0..5, 5..9, 9..12, 12..14, 14..16];
    for party in parties.clone() {
        let (leader, others) = bots[party].split_first_mut().unwrap();
        for other in others {
            leader.recruit(other).await;
        }
    }
    for _ in 0..3 {
        join_all(bots.iter_mut().map(|bot| bot.travel("marketplace"))).await;
        join_all(bots.iter_mut().map(|bot| bot.travel("greenwood"))).await;
        let mut sizes = HashMap::new();
        bots.iter().for_each(|bot| *sizes.entry(&bot.room).or_insert(0) += 1);
        assert!(sizes.values().all(|&size| size <= 5), "{sizes:?}");
        assert!(parties.iter().all(|party| bots[party.clone()].iter().all(|bot| bot.room == bots[party.start].room)));
    }
}

#[tokio::test]
async fn seats_are_held_for_members_and_a_party_that_outgrows_its_room_moves() {
    let stack = Stack::start().await;
    let ([mut leader, mut second, mut third], mut strangers) =
        (guests(&stack, "Friend").await, guests::<5>(&stack, "Stranger").await);
    let follow = json!({ "type": "party:follow" });
    leader.recruit(&mut second).await;
    leader.travel("greenwood").await;
    let first_room = leader.room.clone();
    for stranger in &mut strangers[..4] {
        stranger.travel("greenwood").await;
    }
    assert_eq!(strangers.iter().filter(|stranger| stranger.room == first_room).count(), 3);
    second.ask(follow.clone(), "presence:snapshot").await;
    assert_eq!(second.room, first_room);

    leader.recruit(&mut third).await;
    third.ask(follow, "presence:snapshot").await;
    assert_ne!(third.room, first_room);
    for member in [&mut leader, &mut second] {
        member.until("it is brought along", |bot| bot.room == third.room).await;
    }

    // One who joins from another room of the area comes over, and one who leaves holds no seat.
    leader.recruit(&mut strangers[0]).await;
    strangers[0].until("it is brought over", |bot| bot.room == leader.room).await;
    second.travel("marketplace").await;
    second.ask(json!({ "type": "party:leave" }), "party:left").await;
    strangers[4].travel("greenwood").await;
    assert_eq!(strangers[4].room, leader.room);
}

#[tokio::test]
async fn a_crowd_never_hides_the_party() {
    let stack = Stack::start().await;
    let mut crowd = guests::<{ IN_SIGHT + 4 }>(&stack, "Guest").await;
    let mut late = stack.guest("Late").await;
    let mut unaware = None;
    for bot in &mut crowd {
        if !sees(bot, &late).await {
            unaware = Some(bot);
            break;
        }
    }
    let leader = unaware.unwrap();
    leader.recruit(&mut late).await;
    let id = &late.character["id"];
    leader.find("its friend to appear", |message| message["type"] == "presence:join" && message["id"] == *id).await;
    late.travel("greenwood").await;
    late.travel("marketplace").await;
    assert!(sees(leader, &late).await && sees(&mut late, leader).await);
}

#[tokio::test]
async fn a_party_that_forms_across_two_full_rooms_gets_a_third() {
    let stack = Stack::start().await;
    let mut bots: [Bot; 10] = guests(&stack, "Walker").await;
    for bot in &mut bots {
        bot.travel("greenwood").await;
    }
    let [first, .., last] = &mut bots;
    let before = [first.room.clone(), last.room.clone()];
    first.recruit(last).await;
    first.until("the leader has moved", |bot| !before.contains(&bot.room)).await;
    last.until("the party is together", |bot| bot.room == first.room).await;
}
