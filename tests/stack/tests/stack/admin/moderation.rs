//! Mutes, bans, reports, announcements and who is online.

use selda_stack_tests::{Bot, eventually};

use super::*;

fn chat(text: &str) -> Value {
    json!({ "type": "chat", "scope": "local", "text": text })
}

async fn lapse(stack: &Stack) {
    sqlx::query("update sanctions set ends_at = now() where ends_at is not null").execute(&stack.db).await.unwrap();
}

/// The sentence with which a request on a new socket is refused as banned.
async fn barred(bot: &mut Bot, request: Value) -> String {
    let answer = bot.try_ask(request, "auth:success").await;
    assert_eq!(answer["error"], "BANNED", "{answer}");
    answer["message"].as_str().unwrap().into()
}

#[tokio::test]
async fn a_report_leads_to_a_mute_that_stops_all_speech_until_it_ends() {
    let stack = Stack::start().await;
    let (desk, mut al, mut zoe) = (Desk::open(&stack).await, stack.player("Al").await, stack.guest("Zoë").await);
    zoe.ask(chat("buy <b>gold</b>"), "chat:message").await;
    let kept = async || sqlx::query("select from recent_chat").fetch_optional(&stack.db).await.unwrap();
    eventually("her line is kept", kept).await;
    al.ask(json!({ "type": "report", "name": "Zoë", "offence": "spam", "note": "all day" }), "report:filed").await;

    let report = desk.view("reports").await["reports"][0].take();
    let (line, now) = (&report["lines"][0], chrono::Utc::now().timestamp());
    assert_eq!([&report["reporter"], &report["name"], &report["note"]], ["Al", "Zoë", "all day"]);
    assert_eq!(line["text"], "buy <b>gold</b>");
    assert!((now - 3600..=now).contains(&line["at"].as_i64().unwrap()), "{line}");
    let resolve = json!({ "action": "resolve", "id": report["id"], "why": "Muted her" });
    desk.act(resolve.clone()).await;
    desk.refused("act", order(resolve), 404, "No open report").await;
    assert_eq!(desk.view("reports").await["reports"], json!([]));
    let resolved = desk.ok("view", json!({ "view": "reports", "resolved": true })).await;
    assert_eq!(resolved["reports"][0]["resolution"], "Muted her");

    let mute = |player: &Value, duration: &str| json!({ "action": "mute", "player": player, "duration": duration });
    for duration in ["", "5", "0m", "-1h", "1.5h", "2 months", "5ms", "600 weeks", "99999999999d"] {
        desk.refused("act", order(mute(&json!("Al"), duration)), 400, "A duration").await;
    }
    desk.refused("act", order(mute(&json!("Nobody"), "1h")), 404, "No player").await;
    desk.refused("act", order(json!({ "action": "unmute", "player": "Al", "why": " " })), 400, "Say why").await;
    desk.refused("act", order(json!({ "action": "unmute", "player": "Al" })), 404, "is not muted").await;

    desk.act(mute(&json!(al.address().to_string()), "90 Mins")).await;
    let sanction = desk.view("sanctions").await["sanctions"][0].take();
    assert_eq!(sanction["expiresAt"].as_i64().unwrap() - sanction["at"].as_i64().unwrap(), 5400);
    for speech in [
        chat("hi"),
        json!({ "type": "chat", "scope": "party", "text": "hi" }),
        json!({ "type": "chat", "scope": "global", "text": "hi" }),
        json!({ "type": "whisper", "name": "Zoë", "text": "hi" }),
        json!({ "type": "emote", "text": "waves" }),
        json!({ "type": "emote", "emote": "wave" }),
    ] {
        assert_eq!(al.refused(speech).await, "MUTED");
    }
    lapse(&stack).await;
    al.ask(chat("free"), "chat:message").await;
    assert_eq!(desk.view("sanctions").await["sanctions"], json!([]));

    // A guest does not shed it by connecting a wallet.
    desk.act(mute(&report["player"], "1d")).await;
    zoe.sign_in(&Keypair::new()).await;
    zoe.ask(json!({ "type": "character:select", "id": zoe.welcome["characters"][0]["id"] }), "room:assigned").await;
    let refusal = zoe.try_ask(chat("again"), "error").await["message"].to_string();
    assert!(refusal.contains("muted until") && refusal.contains("Spamming the hub"), "{refusal}");
    desk.act(json!({ "action": "unmute", "player": " ZOË " })).await;
    zoe.ask(chat("sorry"), "chat:message").await;
    assert_eq!(desk.deeds().await, ["resolve", "mute", "mute", "unmute"]);
}

#[tokio::test]
async fn the_roll_announcements_and_bans_reach_every_node() {
    let Pair { stack, port, node: _node, _valkey } = two_nodes().await;
    let (desk, mut al) = (Desk::open(&stack).await, stack.player("Al").await);
    let mut gus = Bot::connect(port).await;
    gus.welcome = gus.ask(json!({ "type": "auth:guest" }), "auth:success").await;
    gus.play_new("Gus").await;

    let has_both = |roll: &Value| roll["players"][0]["name"] == "Al" && roll["players"][1]["name"] == "Gus";
    let roll = eventually("both are on the roll", async || Some(desk.view("online").await).filter(has_both)).await;
    let [first, second] = [&roll["players"][0], &roll["players"][1]];
    assert_eq!((&roll["total"], &first["area"]), (&json!(2), &json!("Marketplace")));
    assert!(
        first["wallet"] == al.address().to_string() && second["wallet"].is_null() && first["node"] != second["node"]
    );
    assert_eq!(desk.ok("view", json!({ "view": "online", "find": " GU" })).await["players"], json!([second]));

    desk.refused("act", order(json!({ "action": "announce", "text": " " })), 400, "nothing to say").await;
    desk.act(json!({ "action": "announce", "text": "Back in\n<b>five</b>", "why": "" })).await;
    for bot in [&mut al, &mut gus] {
        assert_eq!(bot.expect("announcement").await["text"], "Back in <b>five</b>");
    }

    desk.act(json!({ "action": "ban", "player": "gus", "duration": "7d" })).await;
    assert_eq!(gus.expect("error").await["error"], "BANNED");
    assert_eq!(gus.expect("closed").await["code"], 4004);
    let (mut again, token) = (Bot::connect(port).await, &gus.welcome["guestToken"]);
    let returning = json!({ "type": "auth:guest", "guestToken": token });
    let reason = barred(&mut again, returning.clone()).await;
    assert!(reason.starts_with("You are banned until") && reason.ends_with("Spamming the hub."), "{reason}");
    barred(&mut again, json!({ "type": "auth:resume", "resumeToken": gus.welcome["resumeToken"] })).await;
    let mut adoption = again.proof(&Keypair::new()).await;
    adoption["guestToken"] = token.clone();
    barred(&mut again, adoption).await;
    eventually("he is off the roll", async || (desk.view("online").await["total"] == 1).then_some(())).await;
    lapse(&stack).await;
    assert_eq!(again.ask(returning, "auth:success").await["characters"][0]["name"], "Gus");

    // A node that never hears of a ban finds it by itself.
    let sql = "insert into sanctions select id, 'ban', 'Unheard' from players where wallet_address is not null";
    sqlx::query(sql).execute(&stack.db).await.unwrap();
    assert_eq!(al.expect("closed").await["code"], 4004);
    assert_eq!(desk.deeds().await, ["announce", "ban"]);
}

#[tokio::test]
async fn a_ban_takes_no_money_and_one_for_good_pays_the_balance_out() {
    let stack = Stack::start().await;
    let (desk, mut al, guest) = (Desk::open(&stack).await, stack.player("Al").await, stack.guest("Gus").await);
    let (key, wallet) = (al.key().insecure_clone(), al.address());
    desk.act(json!({ "action": "grant", "wallet": wallet.to_string(), "amount": "40" })).await;
    desk.act(json!({ "action": "give", "wallet": wallet.to_string(), "item": "Thorn Blade", "quantity": 1 })).await;
    desk.act(json!({ "action": "ban", "player": "Al", "duration": "1h" })).await;
    al.expect("closed").await;

    let mut again = Bot::connect(stack.port).await;
    let mut proof = again.proof(&key).await;
    proof["guestToken"] = guest.welcome["guestToken"].clone();
    barred(&mut again, proof).await;
    desk.act(json!({ "action": "unban", "player": "Al" })).await;
    again.sign_in(&key).await;
    assert_eq!((&*again.balance, again.welcome["characters"].as_array().unwrap().len()), ("40", 1));

    desk.act(json!({ "action": "ban", "player": wallet.to_string() })).await;
    again.expect("closed").await;
    let mut last = Bot::connect(stack.port).await;
    let reason = barred(&mut last, json!({ "type": "auth:resume", "resumeToken": again.welcome["resumeToken"] })).await;
    assert!(reason.contains("for good") && reason.ends_with("to claim your 40 SELDA."), "{reason}");
    let proof = last.proof(&key).await;
    assert!(barred(&mut last, proof).await.ends_with("Your 40 SELDA has been claimed for your wallet."));
    eventually("it is paid", async || (stack.chain.selda(&wallet).await == "40").then_some(())).await;
    stack.assert_audit_passes().await;
    assert_eq!(desk.deeds().await, ["grant", "give", "ban", "unban", "ban"]);
}
