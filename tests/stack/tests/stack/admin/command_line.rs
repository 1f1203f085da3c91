//! The real `selda admin`, against `selda serve`.

use selda_stack_tests::{Bot, Operator, eventually};

use super::*;

#[tokio::test]
async fn the_command_line_does_what_the_page_does_on_the_same_record() {
    let (mut operator, _chain, _postgres) = Operator::with_world().await;
    let key = Keypair::new();
    operator.environment.extend([("SELDA_ADMINS", key.pubkey().to_string()), ("SUDO_USER", "ops".into())]);
    let serving = operator.serve().await;
    let desk = Desk::at(serving.port).signed_in(&key).await;
    let admin = async |words: &[&str]| operator.run(&[&["admin"], words].concat()).await;
    operator.refused(&["admin", "appoint", &desk.wallet], "`admins` of its settings").await;

    let [mut al, mut bo] =
        [Bot::signed_in(serving.port, &key).await, Bot::signed_in(serving.port, &Keypair::new()).await];
    al.play_new("Al").await;
    bo.play_new("Bo the Bold").await;
    let is_listed = async || (desk.view("online").await["players"][1]["name"] == "Bo the Bold").then_some(());
    eventually("both are on the roll", is_listed).await;
    assert_eq!(admin(&["online", "bold"]).await["players"][0]["name"], "Bo the Bold");

    al.ask(json!({ "type": "report", "name": "Bo the Bold", "offence": "name" }), "report:filed").await;
    let report = admin(&["reports"]).await["reports"][0].take();
    admin(&["resolve", report["id"].as_str().unwrap(), "--why", "It is a fine name"]).await;
    assert_eq!(admin(&["held"]).await["holds"], json!([]));
    for verdict in ["release", "forfeit"] {
        operator.refused(&["admin", verdict, &Uuid::nil().to_string(), "--why", "Fine"], "waiting for review").await;
    }
    admin(&["announce", "Hello"]).await;
    assert_eq!(al.expect("announcement").await["text"], "Hello");
    operator.refused(&["admin", "mute", "Al", "--for", "1h"], "Say why").await;
    admin(&["mute", "Al", "--for", "1h", "--why", "Shouting"]).await;
    assert_eq!(al.refused(json!({ "type": "emote", "emote": "cry" })).await, "MUTED");
    admin(&["unmute", "Al", "--why", "Calm again"]).await;
    operator.refused(&["admin", "ban", "Al", "--why", "No term"], "--for").await;
    admin(&["ban", "bo the bold", "--for-good", "--why", "Cheating"]).await;
    assert_eq!(bo.expect("closed").await["code"], 4004);
    assert_eq!(admin(&["sanctions"]).await, desk.view("sanctions").await);
    admin(&["unban", "Bo the Bold", "--why", "A mistake"]).await;
    admin(&["grant", &desk.wallet, "5", "--note", "A prize"]).await;
    desk.act(json!({ "action": "end-season", "season": 1 })).await;
    assert_eq!(admin(&["end-season", "1"]).await["hadEnded"], true);
    assert_eq!(admin(&["history", "--days", "7"]).await["periods"].as_array().unwrap().len(), 7);

    let record = admin(&["record"]).await;
    assert_eq!(record, desk.view("record").await);
    let entries = record["entries"].as_array().unwrap();
    let lines: Vec<_> = entries.iter().rev().map(|it| json!([it["who"], it["action"], it["why"]])).collect();
    let ops = |action: &str, why: &str| json!(["command line (ops)", action, why]);
    let expected = [
        ops("resolve", "It is a fine name"),
        ops("announce", ""),
        ops("mute", "Shouting"),
        ops("unmute", "Calm again"),
        ops("ban", "Cheating"),
        ops("unban", "A mistake"),
        ops("grant", "A prize"),
        json!([desk.wallet, "end-season", "Spamming the hub"]),
    ];
    assert_eq!(lines, expected);
    assert_eq!(entries[3]["what"], format!("Bo the Bold ({}) is banned for good.", bo.address()));
    assert_eq!(admin(&["record", "--before", &entries[6]["id"].to_string()]).await["entries"], json!([entries[7]]));

    let log = serving.stop().await;
    let events: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert!(events.iter().any(|event| event["action"] == "end-season" && event["who"] == desk.wallet), "{log}");
    assert!(!log.contains(&desk.token));
}
