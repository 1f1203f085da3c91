//! Friends, whispers, emotes, blocks and reports.

use selda_client::Keypair;
use selda_stack_tests::{Bot, Stack, eventually};
use serde_json::{Value, json};

use super::about;

/// Each as "name tie area".
async fn contacts(bot: &mut Bot) -> Vec<String> {
    bot.settle().await;
    let list = bot.ask(json!({ "type": "friend:list" }), "friend:list").await;
    let line = |it: &Value| ["name", "tie", "area"].map(|field| it[field].as_str().unwrap_or("-")).join(" ");
    list["contacts"].as_array().unwrap().iter().map(line).collect()
}

fn whisper(name: &str, text: &str) -> Value {
    json!({ "type": "whisper", "name": name, "text": text })
}

async fn say(bot: &mut Bot, scope: &str, text: &str) {
    bot.send(json!({ "type": "chat", "scope": scope, "text": text })).await;
    bot.find(text, |heard| heard["text"] == text).await;
}

/// What a bot has been told by players, once its room has passed on all that it had.
async fn words(bot: &mut Bot) -> Vec<String> {
    bot.state().await;
    let spoken = bot.heard.drain(..).filter(|heard| heard["from"].is_string());
    spoken.filter_map(|heard| heard["text"].as_str().or(heard["emote"].as_str()).map(String::from)).collect()
}

#[tokio::test]
async fn friends_are_asked_and_accepted_see_where_each_other_are_and_outlast_a_restart() {
    let mut stack = Stack::start().await;
    let (mut zoe, mut bo, mut cy) = (stack.player("Zoë").await, stack.player("Bo").await, stack.guest("Cy").await);
    for (request, code) in [
        (about("friend:request", "Nobody"), "NOT_FOUND"),
        (about("friend:request", "bo"), "NOT_ALLOWED"),
        (about("friend:request", "\0"), "BAD_NAME"),
        (about("friend:accept", "Zoë"), "NOT_FOUND"),
        (about("friend:remove", "Zoë"), "NOT_FOUND"),
    ] {
        assert_eq!(bo.refused(request).await, code);
    }
    bo.ask(about("friend:request", "  ZOE\u{308} "), "friend:list").await;
    cy.ask(about("friend:request", "Zoë"), "friend:list").await;
    assert_eq!(zoe.expect("friend:requested").await["from"], "Bo");
    assert_eq!(bo.refused(about("friend:accept", "Zoë")).await, "NOT_FOUND");
    assert_eq!(contacts(&mut bo).await, ["Zoë sent -"]);
    assert_eq!(contacts(&mut zoe).await, ["Bo received -", "Cy received -"]);

    zoe.ask(about("friend:decline", "Cy"), "friend:list").await;
    zoe.ask(about("friend:accept", "Bo"), "friend:list").await;
    assert_eq!(bo.expect("friend:accepted").await["name"], "Zoë");
    bo.play_new("Bo Two").await;
    bo.travel("greenwood").await;
    assert_eq!(zoe.expect("friend:online").await["name"], "Bo Two");
    assert_eq!((contacts(&mut zoe).await, contacts(&mut cy).await), (vec!["Bo Two friend greenwood".into()], vec![]));

    stack.restart_relay(|_| {}).await;
    let mut zoe = Bot::signed_in(stack.port, zoe.key()).await;
    assert_eq!(contacts(&mut zoe).await, ["Bo friend -"]);
    zoe.ask(about("friend:remove", "Bo Two"), "friend:list").await;
    assert_eq!(contacts(&mut Bot::signed_in(stack.port, bo.key()).await).await, [""; 0]);
}

#[tokio::test]
async fn a_whisper_reaches_one_and_an_emote_those_in_sight() {
    let stack = Stack::start().await;
    let (mut al, mut bo, mut cy) = (stack.guest("Al").await, stack.player("Bo").await, stack.player("Cy").await);
    cy.travel("greenwood").await;
    assert_eq!(al.ask(whisper("cy", " <b>psst</b>\n"), "whisper").await["to"], "Cy");
    al.ask(json!({ "type": "emote", "emote": "wave" }), "emote").await;
    al.ask(json!({ "type": "emote", "text": "bows" }), "emote").await;
    assert_eq!(words(&mut bo).await, ["wave", "bows"]);
    assert_eq!(words(&mut cy).await, ["<b>psst</b>"]);

    bo.play_new("Bo Two").await;
    for (request, code) in [
        (whisper("Bo", "Which of you is it?"), "NOT_FOUND"),
        (whisper("Cy", &"x".repeat(281)), "BAD_MESSAGE"),
        (json!({ "type": "emote" }), "BAD_MESSAGE"),
        (json!({ "type": "emote", "emote": "juggle" }), "BAD_MESSAGE"),
    ] {
        assert_eq!(al.refused(request).await, code);
    }
    for _ in 0..40 {
        al.send(json!({ "type": "emote", "emote": "no" })).await;
    }
    assert_eq!(al.expect("error").await["error"], "RATE_LIMITED");
}

#[tokio::test]
async fn a_block_silences_a_player_on_any_character_and_socket_until_it_is_lifted() {
    let stack = Stack::start().await;
    let (mut al, mut pest, mut cy) = (stack.player("Al").await, stack.player("Pest").await, stack.player("Cy").await);
    pest.ask(about("friend:request", "Al"), "friend:list").await;
    al.ask(about("friend:request", "Pest"), "friend:list").await;
    pest.ask(about("trade:request", "Al"), "trade:update").await;
    al.ask(about("block", "pest"), "friend:list").await;
    assert_eq!(pest.expect("trade:closed").await["reason"], "cancelled");
    assert_eq!((contacts(&mut al).await, contacts(&mut pest).await), (vec!["Pest blocked -".into()], vec![]));

    pest.play_new("Innocent").await;
    let token = al.welcome["resumeToken"].clone();
    let mut al = Bot::connect(stack.port).await;
    al.ask(json!({ "type": "auth:resume", "resumeToken": token }), "presence:snapshot").await;
    for member in [(&mut al, "Al"), (&mut pest, "Innocent")] {
        cy.send(about("party:invite", member.1)).await;
        let party = member.0.expect("party:invited").await["partyId"].take();
        member.0.ask(json!({ "type": "party:join", "partyId": party }), "party:update").await;
    }
    for scope in ["local", "global", "party"] {
        say(&mut pest, scope, scope).await;
    }
    pest.ask(json!({ "type": "emote", "emote": "laugh" }), "emote").await;
    pest.ask(json!({ "type": "party:leave" }), "party:left").await;
    for kind in ["whisper", "friend:request", "trade:request", "party:invite", "vault:challenge"] {
        assert_eq!(pest.refused(json!({ "type": kind, "name": "Al", "text": "hey" })).await, "BLOCKED", "{kind}");
    }
    assert_eq!(al.refused(whisper("Innocent", "last word")).await, "BLOCKED");
    assert_eq!(words(&mut cy).await, ["local", "global", "party", "laugh"]);
    assert_eq!(words(&mut al).await, [""; 0]);

    assert_eq!(pest.refused(about("unblock", "Al")).await, "NOT_FOUND");
    al.ask(about("unblock", "Pest"), "friend:list").await;
    say(&mut pest, "local", "sorry").await;
    assert_eq!(words(&mut al).await, ["sorry"]);
}

#[tokio::test]
async fn a_guest_takes_friends_blocks_and_last_lines_to_the_wallet() {
    let stack = Stack::start().await;
    let (mut al, mut bo, mut guest) = (stack.player("Al").await, stack.player("Bo").await, stack.guest("Pest").await);
    let wallet = Keypair::new();
    let mut old = stack.player_with(wallet.insecure_clone(), "Old").await;
    old.ask(about("friend:request", "Al"), "friend:list").await;
    old.ask(about("friend:request", "Pest"), "friend:list").await;
    old.ask(json!({ "type": "auth:logout" }), "closed").await;
    guest.ask(about("friend:request", "Bo"), "friend:list").await;
    bo.ask(about("friend:accept", "Pest"), "friend:list").await;
    say(&mut guest, "local", "rude").await;
    await_lines(&stack, 1).await;
    al.ask(about("block", "Pest"), "friend:list").await;

    guest.sign_in(&wallet).await;
    guest.play_new("Fresh").await;
    al.heard.retain(|heard| heard["text"] != "rude");
    say(&mut guest, "local", "me again").await;
    assert_eq!(words(&mut al).await, [""; 0]);
    assert_eq!(contacts(&mut al).await, ["Pest blocked -"]);
    assert_eq!(contacts(&mut guest).await, ["Bo friend marketplace"]);
    assert_eq!(contacts(&mut bo).await, ["Fresh friend marketplace"]);
    await_lines(&stack, 2).await;
}

/// Waits until some player has this many lines kept.
async fn await_lines(stack: &Stack, count: i32) {
    let sql = "select 1 from recent_chat where cardinality(lines) = $1";
    eventually("the lines are kept", async || sqlx::query(sql).bind(count).fetch_optional(&stack.db).await.unwrap())
        .await;
}

#[tokio::test]
async fn a_report_keeps_the_last_lines_that_the_relay_heard_but_no_whisper_to_another() {
    let stack = Stack::start().await;
    let (mut al, mut pest, _cy) = (stack.guest("Al").await, stack.player("Pest").await, stack.player("Cy").await);
    say(&mut pest, "local", "old").await;
    await_lines(&stack, 1).await;
    sqlx::query("update recent_chat set lines = array_fill(lines[1], array[49])").execute(&stack.db).await.unwrap();
    say(&mut pest, "global", "buy gold").await;
    pest.ask(whisper("Cy", "private"), "whisper").await;
    pest.ask(whisper("Al", "your seed phrase?"), "whisper").await;
    pest.ask(json!({ "type": "auth:logout" }), "closed").await;
    let sql = "select 1 from recent_chat, unnest(lines) as line where line ->> 'text' <> 'old' having count(*) = 3";
    eventually("the lines are kept", async || sqlx::query(sql).fetch_optional(&stack.db).await.unwrap()).await;
    await_lines(&stack, 50).await;

    let report =
        json!({ "type": "report", "name": "pest", "offence": "scam", "note": " '); -- ", "lines": ["forged"] });
    assert_eq!(al.ask(report.clone(), "report:filed").await["name"], "Pest");
    let (offence, note, lines): (String, String, Value) =
        sqlx::query_as("select offence, note, lines from reports").fetch_one(&stack.db).await.unwrap();
    let lines: Vec<_> = lines.as_array().unwrap().iter().map(|it| json!([it["scope"], it["text"]])).collect();
    assert_eq!((&*offence, &*note, lines.len()), ("scam", "'); --", 49));
    assert_eq!(
        lines[46..],
        [["local", "old"], ["global", "buy gold"], ["whisper", "your seed phrase?"]].map(|it| json!(it))
    );
    for _ in 1..10 {
        al.ask(report.clone(), "report:filed").await;
    }
    assert_eq!(al.refused(report).await, "LIMIT_REACHED");
}
