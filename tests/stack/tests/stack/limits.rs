//! Clients that send rubbish, too much or nothing, and the `/rpc` proxy's bounds.

use futures_util::{SinkExt, StreamExt};
use selda_stack_tests::{Bot, Stack};
use serde_json::{Value, json};
use tokio::net::TcpSocket;
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

#[tokio::test]
async fn bad_frames_get_an_error_or_a_close_with_a_reason_and_disturb_nobody() {
    let stack = Stack::start().await;
    let (mut bot, mut bystander) = (stack.player("Rude").await, stack.player("Bystander").await);
    for (frame, code) in [
        (Message::text("{not json"), "BAD_MESSAGE"),
        (Message::text("null"), "BAD_MESSAGE"),
        (Message::text(r#"{"type":7}"#), "BAD_MESSAGE"),
        (Message::text(r#"{"type":"teleport"}"#), "UNKNOWN_TYPE"),
        (Message::text(r#"{"type":"auth","walletId":"x"}"#), "UNKNOWN_TYPE"),
        (Message::text(r#"{"type":"move","seq":1,"dx":"1","dy":0}"#), "BAD_MESSAGE"),
        (Message::text(r#"{"type":"move","seq":1,"dx":1e300,"dy":0}"#), "BAD_MESSAGE"),
        (Message::text(r#"{"type":"earn","node":4000000000}"#), "NOT_FOUND"),
        (Message::text(r#"{"type":"equip","item":"a\u0000b"}"#), "NOT_OWNED"),
        (Message::text(r#"{"type":"claim","key":"a\u0000b","amount":"1"}"#), "BAD_MESSAGE"),
        (Message::binary(vec![1, 2, 3]), "BAD_MESSAGE"),
    ] {
        bot.send_raw(frame.clone()).await;
        assert_eq!(bot.expect("error").await["error"], code, "{frame}");
    }
    bot.state().await;

    for (frame, code, reason) in [
        (Message::text("x".repeat(4097)), 1009, "4096"),
        (Message::text("x".repeat(5 << 20)), 1009, "4096"),
        (Message::Frame(Frame::message(vec![0xff, 0xfe], OpCode::Data(Data::Text), true)), 1007, "UTF-8"),
        (Message::Frame(Frame::message(vec![1], OpCode::Data(Data::Continue), true)), 1002, "frame"),
    ] {
        let mut bot = Bot::connect(stack.port).await;
        bot.send_raw(frame).await;
        let closed = bot.expect("closed").await;
        assert!(closed["code"] == code && closed["reason"].as_str().unwrap().contains(reason), "{closed}");
    }

    for _ in 0..5000 {
        bot.send_raw(Message::text(r#"{"type":"move","seq":1,"dx":0,"dy":0}"#)).await;
    }
    assert_eq!(bot.expect("error").await["error"], "RATE_LIMITED");
    assert_eq!(bot.expect("closed").await["code"], 4002);
    bystander.hold(1.0, 0.0).await;
    assert!(bystander.heard.iter().all(|message| message["type"] != "error"));
}

#[tokio::test]
async fn a_client_that_stops_reading_loses_its_connection_and_holds_nobody_up() {
    let stack = Stack::start().await;
    let mut bystander = stack.player("Bystander").await;
    bystander.travel("greenwood").await;

    let socket = TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(2048).unwrap();
    let stream = socket.connect(([127, 0, 0, 1], stack.port).into()).await.unwrap();
    let mut deaf = tokio_tungstenite::client_async(stack.url("/ws").replace("http", "ws"), stream).await.unwrap().0;
    let mut send = async |request: Value| deaf.send(Message::text(request.to_string())).await.is_ok();
    send(json!({ "type": "auth:guest" })).await;
    send(json!({ "type": "character:update", "name": "Deaf" })).await;
    let saved = deaf.by_ref().skip(1).next().await.unwrap().unwrap();
    let id = serde_json::from_str::<Value>(saved.to_text().unwrap()).unwrap()["character"]["id"].take();
    let mut send = async |request: Value| deaf.send(Message::text(request.to_string())).await.is_ok();
    send(json!({ "type": "character:select", "id": id })).await;
    send(json!({ "type": "travel", "area": "greenwood" })).await;

    // It keeps asking for snapshots, so it is never silent. Each round the bystander's move is answered.
    for round in 0.. {
        assert!(round < 1500, "the relay still holds the connection");
        send(json!({ "type": "state" })).await;
        bystander.hold(0.0, 0.0).await;
        if stack.metric("sockets").await == 1 {
            break;
        }
    }
    assert!(bystander.heard.iter().all(|message| message["type"] != "error"));
}

#[tokio::test]
async fn the_rpc_proxy_passes_few_methods_and_keeps_the_providers_url_secret() {
    let mut stack = Stack::start().await;
    let client = reqwest::Client::new();
    let post = async |stack: &Stack, body: Value| {
        let response = client.post(stack.url("/rpc")).json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json::<Value>().await.unwrap())
    };
    let call = |method: &str| json!({ "jsonrpc": "2.0", "id": 7, "method": method });
    let (status, answer) = post(&stack, call("getLatestBlockhash")).await;
    assert!(status == 200 && answer["id"] == 7 && answer["result"]["value"]["blockhash"].is_string(), "{answer}");
    for method in ["requestAirdrop", "surfnet_setAccount", "getProgramAccounts"] {
        assert_eq!(post(&stack, call(method)).await.0, 403);
    }
    assert_eq!(post(&stack, json!([call("getBlockHeight"), call("requestAirdrop")])).await.0, 400);
    assert_eq!(post(&stack, json!({ "params": "x".repeat(20_000) })).await.0, 413);
    assert_eq!(stack.get("/api/config").await.1["rpcUrl"], stack.chain.url());

    // Without the faucet it is a production relay: loopback is limited like anyone, and the URL is not published.
    stack
        .restart_relay(|config| {
            config.rpc_url += "/?api-key=very-secret-key";
            config.faucet = None;
        })
        .await;
    let (_, config) = stack.get("/api/config").await;
    assert!(config["rpcUrl"].as_str().unwrap().ends_with("/rpc") && config["faucet"] == false, "{config}");
    assert_eq!(stack.player("Beggar").await.refused(json!({ "type": "faucet" })).await, "NOT_ALLOWED");
    let answers = futures_util::future::join_all((0..200).map(|_| post(&stack, call("getBlockHeight")))).await;
    assert!(answers.iter().any(|(status, _)| *status == 429));
    assert!(answers.iter().all(|(_, answer)| !answer.to_string().contains("secret")));
}

#[tokio::test]
async fn files_are_served_compressed_and_only_from_their_folders() {
    let stack = Stack::start().await;
    let (_, content) = stack.get("/api/content").await;
    let hub = json!({ "key": "marketplace", "name": "Marketplace", "kind": "hub", "world": null, "level": null, "after": null });
    assert_eq!(content["areas"][0], hub);
    let blade = content["items"].as_array().unwrap().iter().find(|item| item["key"] == "thorn_blade").unwrap();
    assert_eq!((&blade["slot"], &blade["mintable"]), (&json!("weapon"), &json!(true)));
    let health = json!({ "ready": true, "node": 1, "nodes": 1, "leads": true, "notSigning": null });
    assert_eq!(stack.get("/healthz").await, (200, health));

    assert_eq!(stack.get("/content/maps/greenwood.json").await.1["tilewidth"], 16);
    for path in ["/content/monsters.json", "/content/maps/..%2fmonsters.json", "/..%2f..%2fCargo.toml"] {
        assert_eq!(stack.get(path).await.0, 404, "{path}");
    }
    let mut stream = tokio::net::TcpStream::connect(("127.0.0.1", stack.port)).await.unwrap();
    let request =
        "GET /content/maps/greenwood.json HTTP/1.1\r\nhost: x\r\naccept-encoding: gzip\r\nconnection: close\r\n\r\n";
    tokio::io::AsyncWriteExt::write_all(&mut stream, request.as_bytes()).await.unwrap();
    let mut response = vec![];
    tokio::io::AsyncReadExt::read_to_end(&mut stream, &mut response).await.unwrap();
    assert!(String::from_utf8_lossy(&response).contains("content-encoding: gzip") && response.len() < 40_000);
}
