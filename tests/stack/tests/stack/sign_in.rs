//! Sign In With Solana, guests, and one session for each player.

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use selda_client::{Hash, Instruction, Keypair, Pubkey, Signer, Transaction};
use selda_stack_tests::{Bot, Stack, eventually};
use serde_json::{Value, json};

fn signed(mut proof: Value, signer: &Keypair, bytes: &[u8]) -> Value {
    proof["signature"] = signer.sign_message(bytes).to_string().into();
    proof
}

fn text(proof: &Value) -> String {
    proof["message"].as_str().unwrap().into()
}

#[tokio::test]
async fn only_the_wallets_own_answer_to_this_sockets_challenge_signs_in() {
    let (stack, wallet, other) = (Stack::start().await, Keypair::new(), Keypair::new());
    let mut bot = Bot::connect(stack.port).await;
    let proof = bot.proof(&wallet).await;
    let lines: Vec<String> = text(&proof).lines().map(String::from).collect();
    assert_eq!(lines[0], format!("127.0.0.1:{} wants you to sign in with your Solana account:", stack.port));
    assert_eq!(lines[1], wallet.pubkey().to_string());
    assert_eq!(lines[7], "Chain ID: localnet");
    let nonce = lines[8].strip_prefix("Nonce: ").unwrap();
    assert!(nonce.len() >= 8 && nonce.chars().all(|c| c.is_ascii_alphanumeric()));
    let issued: chrono::DateTime<chrono::Utc> = lines[9].strip_prefix("Issued At: ").unwrap().parse().unwrap();
    assert!((chrono::Utc::now() - issued).num_minutes().abs() < 10);

    // Another socket cannot use it, another key cannot answer it, and a failed answer spends it.
    assert_eq!(Bot::connect(stack.port).await.refused(proof.clone()).await, "BAD_CHALLENGE");
    let forged = bot.try_ask(signed(proof.clone(), &other, text(&proof).as_bytes()), "auth:success").await;
    assert_eq!((&forged["type"], &forged["error"]), (&json!("auth:error"), &json!("BAD_SIGNATURE")));
    assert_eq!(bot.refused(proof).await, "BAD_CHALLENGE");

    // The signer must be the address in the text.
    let mut proof = bot.proof(&wallet).await;
    proof["wallet"] = other.pubkey().to_string().into();
    assert_eq!(bot.refused(signed(proof.clone(), &other, text(&proof).as_bytes())).await, "BAD_CHALLENGE");

    let port = format!(":{} wants", stack.port);
    for (from, to) in [
        ("127.0.0.1", "evil.example"),
        (&port, " wants"),
        ("ID: localnet", "ID: mainnet"),
        ("At: 2", "At: 1"),
        ("Nonce: ", "Nonce: x"),
    ] {
        let mut proof = bot.proof(&wallet).await;
        let altered = text(&proof).replace(from, to);
        proof["message"] = altered.as_str().into();
        assert_eq!(bot.refused(signed(proof, &wallet, altered.as_bytes())).await, "BAD_CHALLENGE", "{to}");
    }
    assert_eq!(bot.refused(json!({ "type": "auth:challenge", "wallet": "0OIl" })).await, "BAD_WALLET");
    assert_eq!(bot.refused(json!({ "type": "character:update", "name": "Early" })).await, "NOT_SIGNED_IN");

    let proof = bot.proof(&wallet).await;
    let welcome = bot.ask(proof.clone(), "auth:success").await;
    assert_eq!((&welcome["characters"], &welcome["balance"]), (&json!([]), &json!("0")));
    assert!(welcome["playerId"].is_string() && welcome["resumeToken"].is_string());
    assert_eq!(bot.refused(proof).await, "BAD_CHALLENGE");
}

#[tokio::test]
async fn a_page_must_be_ours_and_a_forged_host_never_becomes_the_domain() {
    let stack = Stack::start().await;
    for origin in ["http://evil.example", "http://localhost:1", "null"] {
        let refusal = Bot::connect_with(stack.port, &[("origin", origin)]).await.err().unwrap();
        assert!(refusal.to_string().contains("403"), "{refusal}");
    }
    let ours = format!("localhost:{}", stack.port);
    for header in [("origin", &*format!("http://{ours}")), ("host", "evil.example")] {
        let mut bot = Bot::connect_with(stack.port, &[header]).await.unwrap();
        assert!(text(&bot.proof(&Keypair::new()).await).starts_with(&format!("{ours} wants")));
    }
}

#[tokio::test]
async fn hardware_wallets_sign_an_envelope_or_a_memo_that_cannot_land() {
    let stack = Stack::start().await;
    let memo = |proof: &Value, wallet: &Keypair, text: &str, blockhash| {
        let program = Pubkey::from_str_const("MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr");
        let [limit, price] = selda_client::compute_budget(1000, 1);
        let instructions = [limit, price, Instruction::new_with_bytes(program, text.as_bytes(), vec![])];
        let transaction =
            Transaction::new_signed_with_payer(&instructions, Some(&wallet.pubkey()), &[wallet], blockhash);
        let mut proof = signed(proof.clone(), wallet, &transaction.message_data());
        proof["transaction"] = BASE64_STANDARD.encode(bincode::serialize(&transaction).unwrap()).into();
        proof
    };
    for form in 0..3 {
        let (mut bot, wallet) = (Bot::connect(stack.port).await, Keypair::new());
        let proof = bot.proof(&wallet).await;
        let text = text(&proof);
        let (start, length) = (&b"\xffsolana offchain\0"[..], (text.len() as u16).to_le_bytes());
        let answer = match form {
            0 => signed(proof, &wallet, &[start, &[1], &length, text.as_bytes()].concat()),
            1 => signed(
                proof,
                &wallet,
                &[start, &[0; 32], &[0, 1], wallet.pubkey().as_ref(), &length, text.as_bytes()].concat(),
            ),
            _ => memo(&proof, &wallet, &text, Hash::default()),
        };
        bot.ask(answer, "auth:success").await;
    }
    let (mut bot, wallet) = (Bot::connect(stack.port).await, Keypair::new());
    let (proof, live) = (bot.proof(&wallet).await, stack.chain.rpc.blockhash().await.unwrap().0);
    assert_eq!(bot.refused(memo(&proof, &wallet, &text(&proof), live)).await, "BAD_SIGNATURE");
    let proof = bot.proof(&wallet).await;
    assert_eq!(bot.refused(memo(&proof, &wallet, "something else", Hash::default())).await, "BAD_SIGNATURE");
}

#[tokio::test]
async fn a_second_sign_in_is_refused_and_may_then_take_over() {
    let stack = Stack::start().await;
    let mut first = stack.player("First").await;
    let mut second = Bot::connect(stack.port).await;
    assert_eq!(second.refused(json!({ "type": "auth:takeover" })).await, "NOT_SIGNED_IN");
    let proof = second.proof(first.key()).await;
    assert_eq!(second.refused(proof).await, "ALREADY_LOGGED_IN");
    first.state().await;

    let welcome = second.ask(json!({ "type": "auth:takeover" }), "auth:success").await;
    assert_eq!(welcome["playing"], first.character["id"]);
    assert_eq!(second.expect("presence:snapshot").await["players"].as_array().unwrap().len(), 1);
    assert_eq!(first.expect("error").await["error"], "SIGNED_IN_ELSEWHERE");
    assert_eq!(first.expect("closed").await["code"], 4001);
    let stale = json!({ "type": "auth:resume", "resumeToken": first.welcome["resumeToken"] });
    assert_eq!(Bot::connect(stack.port).await.refused(stale).await, "BAD_TOKEN");
}

#[tokio::test]
async fn of_many_sign_ins_at_once_one_succeeds() {
    let (stack, wallet) = (Stack::start().await, Keypair::new());
    let attempts = futures_util::future::join_all((0..12).map(async |_| {
        let mut bot = Bot::connect(stack.port).await;
        let proof = bot.proof(&wallet).await;
        (bot.try_ask(proof, "auth:success").await, bot)
    }));
    let attempts = attempts.await;
    let refused = attempts.iter().filter(|(answer, _)| answer["error"] == "ALREADY_LOGGED_IN").count();
    assert_eq!((attempts.len() - refused, stack.metric("sessions").await), (1, 1));
}

#[tokio::test]
async fn a_resume_finds_the_seat_and_outlives_the_old_sockets_close() {
    let stack = Stack::with(|config| config.seat_grace = Duration::ZERO).await;
    let (mut old, mut witness) = (stack.player("Returner").await, stack.player("Witness").await);
    old.travel("greenwood").await;
    witness.travel("greenwood").await;
    old.hold(0.0, 1.0).await;
    let stood = old.hold(0.0, 0.0).await;

    let mut new = Bot::connect(stack.port).await;
    new.ask(json!({ "type": "auth:resume", "resumeToken": old.welcome["resumeToken"] }), "auth:success").await;
    assert_eq!(new.expect("room:assigned").await["room"], old.room);
    drop(old);
    stack.await_metric("sockets", 2).await;
    assert_eq!(new.me().await["y"], stood["y"]);
    new.hold(1.0, 0.0).await;
    assert_eq!(witness.state().await["players"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_dropped_player_keeps_the_seat_and_is_not_locked_out() {
    let mut stack = Stack::start().await;
    let (mut dropped, mut witness) = (stack.player("Dropped").await, stack.player("Witness").await);
    let (wallet, id) = (dropped.key().insecure_clone(), dropped.character["id"].clone());
    let lookup = format!("/api/players/by-wallet/{}", wallet.pubkey());
    assert_eq!(stack.get(&lookup).await.1["player"]["isOnline"], true);
    dropped.hold(1.0, 0.0).await;
    drop(dropped);
    eventually("the hero stands still", async || {
        let state = witness.state().await;
        (state["players"].as_array().unwrap().iter().find(|player| player["id"] == id).unwrap()["vx"] == 0)
            .then_some(())
    })
    .await;
    let profile = json!({ "wallet": wallet.pubkey().to_string(), "username": "Dropped", "vaultScore": 0, "reputation": 50, "faction": "ferryfolk", "isOnline": false });
    assert_eq!(stack.get(&lookup).await, (200, json!({ "player": profile })));

    let back = Bot::signed_in(stack.port, &wallet).await;
    assert_eq!(witness.expect("presence:leave").await["id"], id);

    // The token also outlives the relay, and ends with signing out.
    stack.restart_relay(|_| {}).await;
    let resume = json!({ "type": "auth:resume", "resumeToken": back.welcome["resumeToken"] });
    let mut again = Bot::connect(stack.port).await;
    assert_eq!(again.ask(resume.clone(), "auth:success").await["characters"][0]["id"], id);
    again.ask(json!({ "type": "auth:logout" }), "closed").await;
    assert_eq!(Bot::connect(stack.port).await.refused(resume).await, "BAD_TOKEN");
    for unknown in [Keypair::new().pubkey().to_string(), "nonsense".into()] {
        let (status, body) = stack.get(&format!("/api/players/by-wallet/{unknown}")).await;
        assert!(status == 404 && body["error"].is_string());
    }
}

#[tokio::test]
async fn a_wallet_adopts_a_guest_whose_gear_is_bound_and_whose_earnings_meet_the_budget() {
    let stack = Stack::with(|config| config.economy.wallet_per_day = "10".parse().unwrap()).await;
    let mut guest = stack.guest("Wanderer").await;
    for request in [
        json!({ "type": "claim", "key": "a", "amount": "1" }),
        json!({ "type": "chat", "scope": "global", "text": "hi" }),
        json!({ "type": "item:mint", "item": "training_sword" }),
        json!({ "type": "market:list", "item": "training_sword", "price": "1" }),
        json!({ "type": "sol:buy", "key": "a", "sol": "0.1" }),
    ] {
        assert_eq!(guest.refused(request).await, "WALLET_NEEDED");
    }
    let sql = "insert into gear (character_id, item_key, slot) select id, 'thorn_blade', 'weapon' from characters, generate_series(1, 2)";
    sqlx::query(sql).execute(&stack.db).await.unwrap();
    guest.ask(json!({ "type": "shop:sell", "item": "thorn_blade" }), "shop:sold").await;
    assert_eq!((&*guest.balance, stack.audit().await.balances.0), ("6", 0));

    // The wallet has already earned 6 of its 10 today.
    let mut owner = stack.player("Owner").await;
    stack.give(&mut owner, "thorn_blade", 1).await;
    owner.ask(json!({ "type": "shop:sell", "item": "thorn_blade" }), "shop:sold").await;
    owner.ask(json!({ "type": "auth:logout" }), "closed").await;

    let token = guest.welcome["guestToken"].clone();
    guest.sign_in(owner.key()).await;
    assert_eq!((&guest.welcome["balance"], &guest.welcome["waiting"]), (&json!("10"), &json!("2")));
    let adopted =
        guest.welcome["characters"].as_array().unwrap().iter().find(|it| it["name"] == "Wanderer").unwrap().clone();
    assert!(adopted["inventory"].as_array().unwrap().iter().all(|piece| piece["bound"] == true), "{adopted}");
    guest.ask(json!({ "type": "character:select", "id": adopted["id"] }), "presence:snapshot").await;
    assert_eq!(guest.refused(json!({ "type": "item:mint", "item": "thorn_blade" })).await, "BOUND");
    assert_eq!(
        Bot::connect(stack.port).await.refused(json!({ "type": "auth:guest", "guestToken": token })).await,
        "BAD_TOKEN"
    );
    stack.assert_audit_passes().await;
}

#[tokio::test]
async fn a_guests_token_brings_their_character_back_and_lets_a_wallet_adopt_it() {
    let mut stack = Stack::start().await;
    let token = stack.guest("Wanderer").await.welcome["guestToken"].clone();
    stack.restart_relay(|_| {}).await;
    let mut guest = Bot::connect(stack.port).await;
    assert_eq!(
        guest.ask(json!({ "type": "auth:guest", "guestToken": token }), "auth:success").await["characters"][0]["name"],
        "Wanderer"
    );

    let mut wallet = Bot::connect(stack.port).await;
    let mut proof = wallet.proof(&Keypair::new()).await;
    proof["guestToken"] = token;
    assert_eq!(wallet.ask(proof, "auth:success").await["characters"][0]["name"], "Wanderer");
    assert_eq!(guest.expect("closed").await["code"], 4001);
}
