//! Invitations, invite links and the finder.

use futures_util::future::join_all;
use selda_stack_tests::Stack;
use serde_json::{Value, json};

use super::{about, guests, members, party_of, size_of_party};

fn invite(name: &str) -> Value {
    json!({ "type": "party:invite", "name": name })
}

#[tokio::test]
async fn a_race_for_the_last_seat_has_one_winner() {
    let stack = Stack::start().await;
    let ([mut leader, friends @ ..], mut rivals) =
        (guests::<4>(&stack, "Friend").await, guests::<8>(&stack, "Rival").await);
    for mut friend in friends {
        leader.recruit(&mut friend).await;
    }
    let join = json!({ "type": "party:join", "partyId": party_of(&mut leader).await["partyId"] });
    for (number, rival) in rivals.iter_mut().enumerate() {
        leader.send(invite(&format!("  rIVAL   {number} "))).await;
        assert_eq!(rival.expect("party:invited").await["from"], "Friend 0");
    }
    let answers = join_all(rivals.iter_mut().map(|rival| rival.try_ask(join.clone(), "party:update"))).await;
    assert_eq!(answers.iter().filter(|answer| members(answer).len() == 5).count(), 1);
    assert_eq!(answers.iter().filter(|answer| answer["error"] == "PARTY_FULL").count(), 7);
    assert_eq!(size_of_party(&mut leader).await, 5);
}

#[tokio::test]
async fn an_invitation_is_needed_and_can_be_declined_or_taken_from_another_party() {
    let stack = Stack::start().await;
    let [mut ann, mut bo, mut cy] = guests(&stack, "Guest").await;
    let id = party_of(&mut ann).await["partyId"].take();
    let join = json!({ "type": "party:join", "partyId": id });
    assert_eq!(bo.refused(join.clone()).await, "NOT_ALLOWED");
    assert_eq!(bo.refused(json!({ "type": "party:join" })).await, "BAD_MESSAGE");
    assert_eq!(ann.refused(invite("Nobody")).await, "NOT_FOUND");
    assert_eq!(ann.refused(invite("Guest 0")).await, "NOT_ALLOWED");

    ann.send(invite("Guest 1")).await;
    bo.expect("party:invited").await;
    bo.send(json!({ "type": "party:decline", "partyId": id })).await;
    assert_eq!(ann.expect("party:declined").await["name"], "Guest 1");
    assert_eq!(bo.refused(join).await, "NOT_ALLOWED");

    bo.recruit(&mut cy).await;
    assert_eq!(ann.recruit(&mut bo).await, id);
    assert_eq!(party_of(&mut cy).await["leader"], cy.character["id"]);
    assert_eq!((size_of_party(&mut ann).await, size_of_party(&mut cy).await), (2, 1));

    for _ in 0..30 {
        ann.send(invite("Guest 2")).await;
    }
    assert_eq!(ann.expect("error").await["error"], "RATE_LIMITED");
}

#[tokio::test]
async fn a_link_brings_a_newcomer_into_the_party_and_its_room_until_it_is_withdrawn_or_spent() {
    let stack = Stack::start().await;
    let [mut host, mut friend, mut stranger] = guests(&stack, "Guest").await;
    let (ask, leave) = (json!({ "type": "party:link" }), json!({ "type": "party:leave" }));
    let by = |link: &Value| json!({ "type": "party:join", "token": link["token"] });
    host.travel("greenwood").await;
    let link = host.ask(ask.clone(), "party:link").await;
    assert_eq!(link["url"], format!("http://localhost:{}/#invite={}", stack.port, link["token"].as_str().unwrap()));
    friend.ask(by(&link), "presence:snapshot").await;
    assert_eq!((size_of_party(&mut friend).await, &friend.room), (2, &host.room));
    assert_eq!(friend.ask(ask.clone(), "party:link").await["token"], link["token"]);
    assert_eq!(stranger.refused(by(&json!({ "token": "x".repeat(43) }))).await, "BAD_TOKEN");

    assert_eq!(friend.refused(json!({ "type": "party:unlink" })).await, "NOT_ALLOWED");
    host.send(json!({ "type": "party:unlink" })).await;
    assert_eq!(party_of(&mut host).await["linked"], false);
    assert_eq!(stranger.refused(by(&link)).await, "BAD_TOKEN");

    let link = host.ask(ask.clone(), "party:link").await;
    host.send(about("party:kick", &friend)).await;
    friend.expect("party:left").await;
    assert_eq!(friend.refused(by(&link)).await, "BAD_TOKEN");

    let link = host.ask(ask, "party:link").await;
    for _ in 0..link["usesLeft"].as_u64().unwrap() {
        stranger.send(by(&link)).await;
        stranger.ask(leave.clone(), "party:left").await;
    }
    assert_eq!(stranger.refused(by(&link)).await, "BAD_TOKEN");
}

#[tokio::test]
async fn a_link_expires() {
    let mut stack = Stack::start().await;
    let token = stack.guest("Host").await.ask(json!({ "type": "party:link" }), "party:link").await["token"].take();
    stack.stop_relay().await;
    let aged = sqlx::query("update parties set link_expires_at = now()").execute(&stack.db).await.unwrap();
    assert_eq!(aged.rows_affected(), 1);
    stack.restart_relay(|_| {}).await;
    assert_eq!(stack.guest("Late").await.refused(json!({ "type": "party:join", "token": token })).await, "BAD_TOKEN");
}

#[tokio::test]
async fn the_finder_shows_listed_parties_with_a_free_seat_and_anyone_may_join_them() {
    let stack = Stack::start().await;
    let [mut leader, mut seeker, mut private, mut others @ ..] = guests::<7>(&stack, "Guest").await;
    let find = json!({ "type": "party:find" });
    party_of(&mut private).await;
    assert_eq!(leader.refused(json!({ "type": "party:list", "goal": "atlantis" })).await, "NOT_FOUND");
    leader.send(json!({ "type": "party:list", "goal": "Greenwood Expanse" })).await;
    let join = json!({ "type": "party:join", "partyId": party_of(&mut leader).await["partyId"] });
    let found = seeker.ask(find.clone(), "party:found").await["parties"].take();
    assert_eq!((found.as_array().unwrap().len(), &found[0]["partyId"]), (1, &join["partyId"]));
    assert_eq!((&found[0]["goal"], &found[0]["members"][0]["name"]), (&json!("greenwood"), &json!("Guest 0")));

    seeker.ask(join.clone(), "party:update").await;
    for other in &mut others[..3] {
        other.ask(join.clone(), "party:update").await;
    }
    assert_eq!(private.ask(find.clone(), "party:found").await["parties"], json!([]));
    leader.send(about("party:kick", &seeker)).await;
    seeker.expect("party:left").await;
    assert_eq!(seeker.refused(join.clone()).await, "NOT_ALLOWED");
    assert_eq!(private.ask(find.clone(), "party:found").await["parties"][0]["partyId"], join["partyId"]);

    leader.send(json!({ "type": "party:unlist" })).await;
    leader.settle().await;
    assert_eq!(others[3].refused(join).await, "NOT_ALLOWED");
    assert_eq!(private.ask(find.clone(), "party:found").await["parties"], json!([]));
    private.travel("greenwood").await;
    assert_eq!(private.refused(find).await, "NOT_HERE");
}
