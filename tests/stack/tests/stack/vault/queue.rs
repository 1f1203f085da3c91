//! Finding an opponent: the queue, the Arbiter's wait and challenges.

use std::collections::HashMap;

use futures_util::{StreamExt, future::join_all, stream};

use super::*;

/// Joins, and leaves up to three times. Then it either stays away or waits for a duel, and returns that duel's start.
async fn jostle(bot: &mut Bot, number: usize) -> Option<Value> {
    for _ in 0..number % 4 {
        bot.send(json!({ "type": "matchmaking:join" })).await;
        bot.send(json!({ "type": "matchmaking:leave" })).await;
    }
    let stays = number % 8 < 4;
    if stays {
        bot.send(json!({ "type": "matchmaking:join" })).await;
    }
    bot.settle().await;
    let is_matched = bot.heard.iter().any(|it| it["type"] == "matchmaking:matched");
    if stays || is_matched { Some(bot.expect("matchmaking:matched").await) } else { None }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_players_queue_and_leave_at_once_and_nobody_is_paired_twice_or_stranded() {
    // So short that the Arbiter's timers race with arrivals and departures.
    let stack =
        Stack::with(|config| (config.vault.arbiter_wait, config.vault.clock) = (Duration::from_millis(2), NEVER)).await;
    let stack = &stack;
    let arrive = |number| async move { stack.guest(&format!("Guest {number}")).await };
    let mut bots: Vec<Bot> = stream::iter(0..200).map(arrive).buffered(8).collect().await;
    let pairings = join_all(bots.iter_mut().enumerate().map(|(number, bot)| jostle(bot, number))).await;

    let mut rooms: HashMap<String, Vec<(&Value, &Value)>> = HashMap::new();
    for (bot, pairing) in bots.iter().zip(&pairings).filter_map(|(bot, pairing)| Some((bot, pairing.as_ref()?))) {
        rooms.entry(pairing["roomId"].to_string()).or_default().push((&bot.character["name"], &pairing["opponent"]));
    }
    for members in rooms.values() {
        match members[..] {
            [(_, opponent)] => assert_eq!(opponent["isCpu"], true),
            [(first, met_first), (second, met_second)] => {
                assert_eq!([first, second], [&met_second["name"], &met_first["name"]])
            }
            _ => panic!("{members:?} are in one duel"),
        }
    }
    assert!(rooms.values().any(|members| members.len() == 2));
    let duels = rooms.len() as i64;

    let play_out = async |(bot, pairing): (&mut Bot, &Option<Value>)| {
        if let Some(pairing) = pairing {
            bot.send(action(&pairing["roomId"], "trust")).await;
            assert_eq!(standing(&result(bot, &pairing["roomId"]).await["you"]), (1, 51));
        }
    };
    join_all(bots.iter_mut().zip(&pairings).map(play_out)).await;
    for bot in &mut bots {
        bot.ask(json!({ "type": "matchmaking:leave" }), "matchmaking:left").await;
        assert!(
            bot.heard.iter().all(|it| it["type"] != "matchmaking:matched"),
            "{} was paired twice",
            bot.character["name"]
        );
    }
    assert_eq!(
        sqlx::query_scalar::<_, i64>("select count(*) from vault_duels").fetch_one(&stack.db).await.unwrap(),
        duels
    );
}

#[tokio::test]
async fn the_arbiter_takes_only_a_player_who_has_waited_alone_for_the_whole_time() {
    const WAIT: Duration = Duration::from_secs(6);
    let stack = Stack::with(|config| config.vault.arbiter_wait = WAIT).await;
    let (mut ann, mut bo, mut cy) = (stack.guest("Ann").await, stack.guest("Bo").await, stack.guest("Cy").await);
    let (mut leaver, mut wanderer) = (stack.guest("Di").await, stack.guest("Ed").await);

    join(&mut wanderer).await;
    wanderer.travel("greenwood").await;
    assert_eq!(wanderer.refused(json!({ "type": "matchmaking:join" })).await, "NOT_HERE");
    assert_eq!(join(&mut leaver).await["queueCount"], 1);
    wanderer.expect("matchmaking:left").await;
    assert_eq!(join(&mut leaver).await["queueCount"], 1);
    leaver.ask(json!({ "type": "matchmaking:leave" }), "matchmaking:left").await;
    join(&mut cy).await;
    cy.ask(json!({ "type": "matchmaking:leave" }), "matchmaking:left").await;
    duel(&mut ann, &mut bo, ["trust", "trust"]).await;

    // Every earlier wait runs out before this one does.
    let since = std::time::Instant::now();
    join(&mut cy).await;
    assert_eq!(cy.expect("matchmaking:matched").await["opponent"]["isCpu"], true);
    assert!(since.elapsed() >= WAIT);
    for bot in [&mut ann, &mut bo, &mut leaver, &mut wanderer] {
        bot.settle().await;
        assert!(bot.heard.iter().all(|it| it["type"] != "matchmaking:matched"));
    }
}

#[tokio::test]
async fn a_challenge_goes_by_name_and_is_accepted_declined_withdrawn_or_left_to_expire() {
    let mut stack = Stack::with(without_arbiter).await;
    let (mut ann, mut zoe, mut cy) =
        (stack.player("Ann").await, stack.player("Zoë Lee").await, stack.guest("Cy").await);
    let challenge = |name: &str| json!({ "type": "vault:challenge", "name": name });
    let answer = |id: &Value, accept: bool| json!({ "type": "vault:answer", "id": id, "accept": accept });
    cy.travel("greenwood").await;
    for (name, code) in [("", "BAD_NAME"), ("Nobody", "NOT_FOUND"), ("ann", "NOT_ALLOWED"), ("Cy", "NOT_HERE")] {
        assert_eq!(ann.refused(challenge(name)).await, code);
    }
    cy.travel("marketplace").await;

    for reason in ["declined", "withdrawn", "accepted"] {
        let id = ann.ask(challenge("  ZOE\u{308}  lee "), "vault:challenging").await["id"].take();
        assert_eq!(zoe.expect("vault:challenged").await["from"], "Ann");
        assert_eq!(cy.refused(challenge("Zoë Lee")).await, "NOT_READY");
        assert_eq!([cy.refused(answer(&id, true)).await, ann.refused(answer(&id, true)).await], ["NOT_FOUND"; 2]);
        if reason == "withdrawn" {
            ann.send(json!({ "type": "matchmaking:leave" })).await;
        } else {
            join(&mut zoe).await;
            zoe.send(answer(&id, reason == "accepted")).await;
        }
        for bot in [&mut ann, &mut zoe] {
            assert_eq!(bot.expect("vault:challenge_over").await["reason"], reason);
        }
        assert_eq!(zoe.refused(answer(&id, true)).await, "NOT_FOUND");
    }
    let room = matched(&mut ann, &mut zoe).await;
    // Accepting took her out of the queue.
    assert_eq!(join(&mut cy).await["queueCount"], 1);
    assert_eq!(cy.refused(challenge("Ann")).await, "NOT_READY");
    let result = finish(&mut ann, &mut zoe, &room, ["betray", "trust"]).await;
    assert_eq!((standing(&result["you"]), &result["unrated"]), ((3, 49), &json!("challenge")));

    stack.restart_relay(|config| config.vault.challenge_wait = Duration::from_millis(50)).await;
    let (mut di, mut ed) = (stack.guest("Di").await, stack.guest("Ed").await);
    di.send(challenge("Ed")).await;
    assert_eq!(ed.expect("vault:challenge_over").await["reason"], "expired");
    ed.send(json!({ "type": "block", "name": "Di" })).await;
    ed.settle().await;
    assert_eq!(di.refused(challenge("Ed")).await, "BLOCKED");
}
