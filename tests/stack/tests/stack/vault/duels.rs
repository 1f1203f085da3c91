//! One duel from its start to its result, and what can happen on the way.

use selda_client::Keypair;
use selda_stack_tests::{Dev, eventually};

use super::*;

async fn set_everyone(stack: &Stack, score: i32, reputation: i32) {
    let query = sqlx::query("update players set vault_score = $1, reputation = $2").bind(score).bind(reputation);
    query.execute(&stack.db).await.unwrap();
}

async fn resumed(port: u16, old: Bot) -> Bot {
    let request = json!({ "type": "auth:resume", "resumeToken": old.welcome["resumeToken"] });
    drop(old);
    let mut bot = Bot::connect(port).await;
    bot.welcome = bot.ask(request, "auth:success").await;
    bot
}

#[tokio::test]
async fn the_nine_outcomes_the_clamps_and_the_factions_edges_are_saved_and_shown() {
    let stack = Stack::with(without_arbiter).await;
    let (mut ann, mut bo) = (stack.player("Ann").await, stack.guest("Bo").await);
    assert_eq!(standing(&by_wallet(&stack, &ann).await), (0, 50));
    for (actions, own, other) in [
        (["trust", "trust"], (11, 51), (11, 51)),
        (["trust", "betray"], (7, 51), (13, 49)),
        (["trust", "run"], (9, 51), (11, 50)),
        (["betray", "trust"], (13, 49), (7, 51)),
        (["betray", "betray"], (7, 49), (7, 49)),
        (["betray", "run"], (10, 49), (10, 50)),
        (["run", "trust"], (11, 50), (9, 51)),
        (["run", "betray"], (10, 50), (10, 49)),
        (["run", "run"], (10, 50), (10, 50)),
    ] {
        set_everyone(&stack, 10, 50).await;
        let result = duel(&mut ann, &mut bo, actions).await;
        assert_eq!([&result["you"]["action"], &result["opponent"]["action"]], actions);
        assert_eq!((standing(&result["you"]), standing(&result["opponent"])), (own, other), "{actions:?}");
        assert_eq!(standing(&by_wallet(&stack, &ann).await), own);
    }
    let (anns, bos) = (profile(&stack, &ann.character).await, profile(&stack, &bo.character).await);
    assert_eq!([&anns["duels"], &anns["streak"], &bos["bestStreak"]], [9, 0, 3]);
    assert_eq!([&anns["history"][1]["you"]["action"], &bos["history"][1]["you"]["action"]], ["run", "betray"]);

    for (reputation, choice, after, faction) in [
        (0, "betray", 0, "magpies"),
        (40, "trust", 41, "ferryfolk"),
        (41, "betray", 40, "magpies"),
        (59, "trust", 60, "hearthsworn"),
        (60, "betray", 59, "ferryfolk"),
        (100, "trust", 100, "hearthsworn"),
    ] {
        set_everyone(&stack, 2, reputation).await;
        let you = duel(&mut ann, &mut bo, [choice, "betray"]).await["you"].take();
        assert_eq!((standing(&you), &you["faction"], &you["scoreChange"]), ((0, after), &json!(faction), &json!(-2)));
        assert_eq!(by_wallet(&stack, &ann).await["faction"], faction);
        bo.find("her nameplate", |it| it["type"] == "presence:look" && it["name"] == "Ann" && it["faction"] == faction)
            .await;
    }
}

#[tokio::test]
async fn a_choice_is_final_and_secret_and_outlasts_a_dropped_socket() {
    let stack = Stack::with(without_arbiter).await;
    let (mut ann, mut bo, mut cy) = (stack.player("Ann").await, stack.player("Bo").await, stack.guest("Cy").await);
    for choice in ["trust", "betray", "run"] {
        let room = pair(&mut ann, &mut bo).await;
        assert_eq!(ann.refused(action(&room, "surrender")).await, "BAD_MESSAGE");
        assert_eq!(ann.refused(action(&json!(uuid::Uuid::nil()), choice)).await, "NOT_FOUND");
        assert_eq!(cy.refused(action(&room, choice)).await, "NOT_FOUND");
        for escape in ["matchmaking:join", "matchmaking:leave"] {
            assert_eq!(ann.refused(json!({ "type": escape })).await, "NOT_ALLOWED");
        }
        let (before, character) = (profile(&stack, &ann.character).await, ann.character.clone());
        bo.settle().await;
        bo.heard.clear();
        assert_eq!(ann.ask(action(&room, choice), "game:chosen").await["action"], choice);
        assert_eq!(ann.refused(action(&room, "run")).await, "NOT_ALLOWED");

        // Whatever she chose, he is told the same, however he asks.
        let ready = json!({ "type": "game:opponent_ready", "roomId": room });
        assert_eq!(bo.expect("game:opponent_ready").await, ready);
        bo.send(json!({ "type": "game:recall", "roomId": room })).await;
        bo.state().await;
        let mut heard = Vec::from(std::mem::take(&mut bo.heard));
        bo = resumed(stack.port, bo).await;
        assert_eq!(bo.expect("game:opponent_ready").await, ready);
        heard.extend([bo.expect("matchmaking:matched").await, bo.expect("game:timer_sync").await]);
        let heard = json!(heard).to_string();
        assert!(["\"trust\"", "\"betray\"", "\"run\""].iter().all(|word| !heard.contains(word)), "{heard}");
        assert_eq!(profile(&stack, &character).await, before);
        assert_eq!(stack.get(&format!("/vault/duel/{}", room.as_str().unwrap())).await.0, 404);

        ann = resumed(stack.port, ann).await;
        ann.character = character;
        let pairing = ann.expect("matchmaking:matched").await;
        assert_eq!(
            [&pairing["roomId"], &pairing["chosen"], &pairing["opponent"]["name"]],
            [&room, &json!(choice), &json!("Bo")]
        );
        bo.send(action(&room, "trust")).await;
        let own = result(&mut ann, &room).await;
        assert_eq!(result(&mut bo, &room).await["opponent"]["action"], choice);
        let recall = json!({ "type": "game:recall", "roomId": room });
        assert_eq!(ann.ask(recall.clone(), "game:result").await, own);
        cy.ask(recall, "game:void").await;
    }
}

#[tokio::test]
async fn silence_forfeits_and_the_arbiter_keeps_its_word_and_its_memory() {
    let mut stack =
        Stack::with(|config| (config.vault.clock, config.vault.arbiter_wait) = (Duration::from_secs(6), NEVER)).await;
    let wallet = Keypair::new();
    let (mut ann, mut bo) = (stack.player_with(wallet.insecure_clone(), "Ann").await, stack.player("Bo").await);
    let (mut cy, mut di) = (stack.player("Cy").await, stack.player("Di").await);
    set_everyone(&stack, 10, 50).await;
    let silent = pair(&mut cy, &mut di).await;
    let room = pair(&mut ann, &mut bo).await;
    ann.send(action(&room, "betray")).await;
    // Dropping out is no escape.
    drop(bo);
    let one = result(&mut ann, &room).await;
    assert_eq!((standing(&one["you"]), standing(&one["opponent"])), ((11, 49), (7, 49)));
    assert_eq!((&one["opponent"]["action"], &one["opponent"]["ratingChange"]), (&Value::Null, &json!(-30)));
    let both = result(&mut cy, &silent).await;
    assert_eq!((standing(&both["you"]), standing(&both["opponent"])), ((7, 49), (7, 49)));
    let clock =
        cy.heard.iter().filter(|it| it["timeRemaining"].is_u64()).map(|it| it["timeRemaining"].as_u64().unwrap());
    let clock: Vec<u64> = clock.collect();
    assert!(clock.is_sorted_by(|a, b| a > b) && clock.len() > 1 && clock.ends_with(&[0]), "{clock:?}");
    assert_eq!(cy.refused(action(&silent, "trust")).await, "NOT_FOUND");

    let select = json!({ "type": "character:select", "id": ann.character["id"] });
    for round in [&[("betray", "trust")][..], &[("run", "betray"), ("trust", "trust"), ("trust", "trust")]] {
        stack.restart_relay(with_arbiter_at_once).await;
        let mut ann = Bot::signed_in(stack.port, &wallet).await;
        ann.ask(select.clone(), "presence:snapshot").await;
        for &(choice, answer) in round {
            let (pairing, result) = face_arbiter(&mut ann, choice).await;
            assert_eq!((&pairing["opponent"]["isCpu"], &result["opponent"]["action"]), (&json!(true), &json!(answer)));
            let opened =
                format!("{}:{answer}:{}", result["roomId"].as_str().unwrap(), result["salt"].as_str().unwrap());
            let hash = solana_program::hash::hash(opened.as_bytes()).to_bytes().map(|byte| format!("{byte:02x}"));
            assert_eq!(pairing["commitment"], hash.concat());
        }
        // Another player's betrayal is not held against a newcomer.
        let mut newcomer = stack.guest(&format!("New {}", round.len())).await;
        assert_eq!(face_arbiter(&mut newcomer, "run").await.1["opponent"]["action"], "trust");
    }
}

#[tokio::test]
async fn a_relay_that_is_killed_in_mid_duel_leaves_it_void() {
    let dir = tempfile::tempdir().unwrap();
    let dev = Dev::start(dir.path()).await;
    let mut bots = vec![];
    for name in ["Ann", "Bo", "Cy", "Di"] {
        let mut bot = Bot::signed_in(dev.port, &Keypair::new()).await;
        bot.play_new(name).await;
        bots.push(bot);
    }
    let [ann, bo, cy, di] = &mut bots[..] else { unreachable!() };
    let undecided = pair(ann, bo).await;
    assert_eq!(ann.expect("game:timer_sync").await["timeRemaining"], 60);
    ann.ask(action(&undecided, "betray"), "game:chosen").await;

    // The other duel is held in its transaction, with both records written and its own row not yet.
    let db = dev.running.db().await.unwrap();
    let mut holder = db.begin().await.unwrap();
    sqlx::query("lock vault_duels in share mode").execute(&mut *holder).await.unwrap();
    let unsaved = pair(cy, di).await;
    cy.send(action(&unsaved, "betray")).await;
    di.send(action(&unsaved, "trust")).await;
    let held = "select 1 from pg_locks where relation = 'vault_duels'::regclass and not granted";
    eventually("the duel is being saved", async || sqlx::query(held).fetch_optional(&db).await.unwrap()).await;
    cy.settle().await;
    assert!(cy.heard.iter().all(|it| it["type"] != "game:result"));
    dev.kill().await;

    let dev = Dev::start(dir.path()).await;
    for (bot, room) in bots.into_iter().zip([&undecided, &undecided, &unsaved, &unsaved]) {
        let url = format!("http://127.0.0.1:{}/api/players/by-wallet/{}", dev.port, bot.address());
        assert_eq!(standing(&reqwest::get(url).await.unwrap().json::<Value>().await.unwrap()["player"]), (0, 50));
        resumed(dev.port, bot).await.ask(json!({ "type": "game:recall", "roomId": room }), "game:void").await;
    }
    for had_ended in [false, true] {
        let ended = dev.command(&["admin", "end-season", "1"]).await;
        assert_eq!(ended, json!({ "season": 1, "hadEnded": had_ended, "prizes": [], "keepsakes": 0 }));
    }
}
