//! Paths, query strings, headers, `/rpc` bodies and raw WebSocket bytes, against a real relay.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use rand::Rng;
use selda_stack_tests::{Fault, PATIENCE, Proxy, Stack};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::tungstenite::protocol::frame::{
    Frame, FrameSocket,
    coding::{Data, OpCode},
};

use super::{ADDRESS, ID, Rounds, panics, requests};

/// Sends bytes, and returns the answer's status and body.
async fn exchange(port: u16, request: &[u8], after_the_head: Option<&[u8]>) -> (u16, Vec<u8>) {
    let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", port)).await.unwrap(), vec![]);
    stream.write_all(request).await.unwrap();
    let reading = async {
        while !answer.ends_with(b"\r\n\r\n") {
            answer.push(stream.read_u8().await?);
        }
        if let Some(frames) = after_the_head {
            stream.write_all(frames).await?;
            stream.shutdown().await?;
        }
        let mut body = vec![];
        stream.read_to_end(&mut body).await.map(|_| body)
    };
    let shown = || String::from_utf8_lossy(&[request, after_the_head.unwrap_or_default()].concat()).into_owned();
    let body = tokio::time::timeout(PATIENCE, reading).await.unwrap_or_else(|_| panic!("no answer to {:?}", shown()));
    let body = body.unwrap_or_else(|cause| panic!("{cause}: {:?}", shown()));
    (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
}

fn escaped(text: &str) -> String {
    text.bytes().map(|b| if b.is_ascii_alphanumeric() { char::from(b).into() } else { format!("%{b:02x}") }).collect()
}

/// A path and its parameters.
const READS: [(&str, &str); 18] = [
    ("/api/market/listings", "kind=thorn_blade&rarity=rare&slot=weapon&q=blade&sort=price&limit=5&seller=@&after"),
    ("/api/market/listings", "minPrice=1&maxPrice=2.5&sort=newest&sort=rarity&after"),
    ("/api/market/bids", "kind=deed&bidder=@&mint=@&sort=newest&limit=5&after"),
    ("/api/market/offers", "kind=wolf_pelt&q=pelt&seller=@&maxPrice=3&sort=newest&after"),
    ("/api/market/floors", "kind=thorn_blade&slot=weapon"),
    ("/api/market/sales", "kind=wolf_pelt&venue=bazaar&wallet=@&mint=@&limit=5&after"),
    ("/api/market/land", "area=greenwood&owner=@&limit=1&after"),
    ("/api/market/holdings/@", "limit=5&after"),
    ("/api/leaderboards/xp", "limit=5&after"),
    ("/api/leaderboards/greenwood_arena", "after"),
    ("/api/players/by-wallet/@", ""),
    ("/api/vault/profiles/#", ""),
    ("/vault/duel/#/card.png", ""),
    ("/nft/@.json", ""),
    ("/nft/plots/1.json", ""),
    ("/nft/images/thorn_blade.png", ""),
    ("/content/maps/greenwood.json", ""),
    ("/healthz", "a=b"),
];

fn target(rounds: &mut Rounds) -> String {
    let (path, query) = rounds.pick(&READS);
    let filled = |text: &str| text.replace('@', ADDRESS).replace('#', ID);
    let mut parts: Vec<String> = filled(path).split('/').map(String::from).collect();
    if query.is_empty() || rounds.rng.random_ratio(1, 6) {
        let place = rounds.rng.random_range(1..parts.len()).max(rounds.rng.random_range(1..parts.len()));
        parts[place] = escaped(&rounds.text(&parts[place]));
    }
    let cursors = json!([1, ADDRESS, [1, 2], ["price", 0, "1", 1, ID], ["newest", 0, "1", 1, ID],
        { "board": "xp", "score": 1, "id": ID, "rank": 1, "passed": 1 }]);
    let mut pairs = vec![];
    for pair in filled(query).split('&') {
        let value = match pair.split_once('=') {
            _ if rounds.rng.random_ratio(3, 5) => continue,
            Some((_, value)) if rounds.rng.random() => value.into(),
            Some((_, value)) => rounds.text(value),
            None => {
                let cursor = rounds.pick(cursors.as_array().unwrap());
                BASE64_URL_SAFE_NO_PAD.encode(rounds.changed(cursor).to_string())
            }
        };
        pairs.push(format!("{}={}", pair.split('=').next().unwrap(), escaped(&value)));
    }
    format!("{}?{}", parts.join("/"), pairs.join("&"))
}

#[tokio::test]
async fn no_read_fails_on_the_servers_side_and_no_rpc_body_reaches_a_closed_method() {
    let (mut stack, before) = (Stack::start().await, panics());
    let (mut rounds, mut answered) = (Rounds::new(800, 2), 0);
    while rounds.another() {
        let mut target = target(&mut rounds).into_bytes();
        if rounds.rng.random_ratio(1, 10) {
            target = rounds.bytes(&target);
        }
        let (name, sound) = rounds.pick(&[("range", "bytes=0-9"), ("accept-encoding", "gzip"), ("last-event-id", "1")]);
        let header = [name.as_bytes(), b": ", &rounds.bytes(sound.as_bytes()), b"\r\n"].concat();
        let header = if rounds.rng.random_ratio(1, 4) { &header[..] } else { &[] };
        let request =
            [b"GET ", &target[..], b" HTTP/1.1\r\nhost: x\r\nconnection: close\r\n", header, b"\r\n"].concat();
        let (status, body) = exchange(stack.port, &request, None).await;
        // What is not HTTP, or is outside a file, is refused by its status alone.
        let is_explained = serde_json::from_slice::<Value>(&body).is_ok_and(|body| body["error"].is_string());
        let is_clear = status < 400 || (status < 500 && (is_explained || body.is_empty()));
        let [request, body] = [&request, &body].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(is_clear && panics() == before, "{request:?}: {status} {body:.300}");
        answered += u32::from(status == 200);
    }
    assert!(answered > 60, "{answered}");

    let provider = Proxy::before(stack.chain.url()).await;
    stack.restart_relay(|config| config.rpc_url.clone_from(&provider.url)).await;
    let refusal = format!("not with {}", provider.url);
    provider.rule(move |_| Fault::Refused(refusal.clone()));
    let (mut rounds, client) = (Rounds::new(200, 2), reqwest::Client::new());
    while rounds.another() {
        let method = *rounds.pick(&["getBalance", "sendTransaction", "requestAirdrop"]);
        let call =
            json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": [ADDRESS, { "commitment": "confirmed" }] });
        let body = match rounds.rng.random_range(0..8) {
            0 => format!(r#"{{"method":"getBalance",{}"#, &call.to_string()[1..]).into_bytes(),
            1 | 2 => rounds.bytes(call.to_string().as_bytes()),
            _ => rounds.changed(&call).to_string().into_bytes(),
        };
        let answer = client.post(stack.url("/rpc")).body(body.clone()).send().await.unwrap();
        let (status, said) = (answer.status().as_u16(), answer.text().await.unwrap());
        let is_clear = [200, 400, 403, 411, 413].contains(&status) && said.contains("\"error\"");
        assert!(is_clear && !said.contains(Proxy::KEY), "{:?}: {status} {said}", String::from_utf8_lossy(&body));
    }
    // The relay's own reads go the same way.
    let is_open = |method: &String| method == "sendTransaction" || method.starts_with("get");
    assert!(provider.methods().contains("sendTransaction") && provider.methods().iter().all(is_open));
    assert_eq!(panics(), before);
}

#[tokio::test]
async fn raw_bytes_on_a_socket_get_only_whole_frames_back_and_leave_nothing_open() {
    const HANDSHAKE: &[u8] = b"GET /ws HTTP/1.1\r\nhost: x\r\nconnection: upgrade\r\nupgrade: websocket\r\n\
        sec-websocket-version: 13\r\nsec-websocket-key: c2VsZGEgZnV6emluZyBrZXk=\r\n\r\n";
    let (stack, sound, before) = (Stack::start().await, requests(), panics());
    let (mut bystander, mut rounds, mut closes) = (stack.player("Bystander").await, Rounds::new(500, 1), 0);
    while rounds.another() {
        let mut bytes = vec![];
        for _ in 0..rounds.rng.random_range(1..=4) {
            let json = rounds.pick(&sound).to_string().into_bytes();
            let mut frame = match rounds.rng.random_range(0..8) {
                0 => Frame::ping(vec![7; 20]),
                1 => Frame::close(None),
                2 => Frame::message(
                    json,
                    OpCode::Data(*rounds.pick(&[Data::Binary, Data::Continue])),
                    rounds.rng.random(),
                ),
                _ => Frame::message(json, OpCode::Data(Data::Text), rounds.rng.random_ratio(5, 6)),
            };
            frame.header_mut().mask = Some(rounds.rng.random());
            let mut whole = vec![];
            frame.format(&mut whole).unwrap();
            // The header is most of what there is to get wrong.
            let cut = *rounds.pick(&[0, 2, 6, whole.len()]);
            bytes.extend(if cut == 0 { whole } else { [&rounds.bytes(&whole[..cut]), &whole[cut..]].concat() });
        }
        let (status, answer) = exchange(stack.port, HANDSHAKE, Some(&bytes)).await;
        let (length, mut frames, mut read) = (answer.len(), FrameSocket::new(Cursor::new(answer)), 0);
        while let Some(frame) = frames.read(None).unwrap() {
            read += frame.len();
            if frame.header().opcode == OpCode::Data(Data::Text) {
                assert!(serde_json::from_slice::<Value>(frame.payload()).unwrap()["type"].is_string());
            }
            closes += u32::from(frame.payload().starts_with(&1002u16.to_be_bytes()));
        }
        assert_eq!((status, read, panics()), (101, length, before), "{bytes:?}");
    }
    assert!(closes > 100, "{closes}");
    stack.await_metric("sockets", 1).await;
    bystander.hold(1.0, 0.0).await;
}
