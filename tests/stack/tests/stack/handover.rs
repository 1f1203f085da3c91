//! The one-time link that carries a guest to another browser.

use selda_client::Keypair;
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};

async fn link(stack: &Stack, guest: &mut Bot) -> String {
    let answer = guest.ask(json!({ "type": "auth:handover" }), "auth:handover").await;
    assert!((540..=600).contains(&(answer["expiresAt"].as_i64().unwrap() - chrono::Utc::now().timestamp())));
    let (page, token) = answer["url"].as_str().unwrap().split_once("#guest=").unwrap();
    assert!(page.ends_with(&format!(":{}/", stack.port)), "{page}");
    token.into()
}

/// A new socket, and its `auth:success` or `auth:error`.
async fn present(stack: &Stack, request: Value) -> (Bot, Value) {
    let mut bot = Bot::connect(stack.port).await;
    bot.send(request).await;
    let answer = bot.find("an answer", |it| it["type"] == "auth:success" || it["type"] == "auth:error").await;
    (bot, answer)
}

async fn redeem(stack: &Stack, token: &str) -> (Bot, Value) {
    present(stack, json!({ "type": "auth:redeem", "token": token })).await
}

async fn come_back(stack: &Stack, token: &Value) -> Value {
    present(stack, json!({ "type": "auth:guest", "guestToken": token })).await.1["error"].clone()
}

#[tokio::test]
async fn a_link_carries_a_guest_once_and_a_wallet_there_adopts_it() {
    let stack = Stack::start().await;
    let mut desk = stack.guest("Wanderer").await;
    let (first_token, token) = (desk.welcome["guestToken"].clone(), link(&stack, &mut desk).await);
    let sql = "select token = sha256($1::bytea) from handovers";
    assert!(sqlx::query_scalar::<_, bool>(sql).bind(token.as_bytes()).fetch_one(&stack.db).await.unwrap());
    assert_eq!(come_back(&stack, &json!(token)).await, "BAD_TOKEN");

    let (one, other) = tokio::join!(redeem(&stack, &token), redeem(&stack, &token));
    let ((mut phone, welcome), (_, late)) = if one.1["type"] == "auth:success" { (one, other) } else { (other, one) };
    assert_eq!(late["error"], "BAD_TOKEN");
    assert_eq!(welcome["playing"], desk.character["id"]);
    assert_eq!(desk.expect("closed").await["code"], 4001);
    for known in [&first_token, &welcome["guestToken"]] {
        assert_eq!(come_back(&stack, known).await, "ALREADY_LOGGED_IN");
    }

    let unused = link(&stack, &mut phone).await;
    phone.sign_in(&Keypair::new()).await;
    assert_eq!(phone.welcome["characters"][0]["name"], "Wanderer");
    assert_eq!(redeem(&stack, &unused).await.1["error"], "BAD_TOKEN");
    for retired in [&first_token, &welcome["guestToken"]] {
        assert_eq!(come_back(&stack, retired).await, "BAD_TOKEN");
    }
    assert_eq!(phone.try_ask(json!({ "type": "auth:handover" }), "auth:handover").await["error"], "NOT_ALLOWED");
}

#[tokio::test]
async fn a_link_is_replaced_by_the_next_and_expires_and_four_more_browsers_are_remembered() {
    let stack = Stack::start().await;
    let mut guest = stack.guest("Wanderer").await;
    let (replaced, expired) = (link(&stack, &mut guest).await, link(&stack, &mut guest).await);
    assert_eq!(redeem(&stack, &replaced).await.1["error"], "BAD_TOKEN");
    sqlx::query("update handovers set expires_at = now()").execute(&stack.db).await.unwrap();
    for token in [&*expired, "", "nonsense"] {
        assert_eq!(redeem(&stack, token).await.1["error"], "BAD_TOKEN");
    }

    let mut tokens = vec![];
    for _ in 0..5 {
        let token = link(&stack, &mut guest).await;
        let (next, welcome) = redeem(&stack, &token).await;
        tokens.push(welcome["guestToken"].clone());
        guest = next;
    }
    assert_eq!(come_back(&stack, &tokens[0]).await, "BAD_TOKEN");
    assert_eq!(come_back(&stack, &tokens[1]).await, "ALREADY_LOGGED_IN");
}
