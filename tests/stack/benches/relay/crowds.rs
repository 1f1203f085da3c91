//! What a crowd costs the relay: players who keep moving, and turn about once a second.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt, future::join_all, stream};
use rand::{Rng, SeedableRng};
use selda_protocol::Tick;
use selda_stack_tests::Dev;
use serde_json::{Value, json};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep_until},
};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::percentile;

const SETTLE: Duration = Duration::from_secs(6);
const MEASURE: Duration = Duration::from_secs(15);

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

async fn ask(socket: &mut Socket, request: Value, kind: &str) -> Value {
    socket.send(Message::text(request.to_string())).await.unwrap();
    loop {
        let message = socket.next().await.unwrap().unwrap();
        if message.is_text() && message.to_text().unwrap().starts_with(&format!("{{\"type\":\"{kind}\"")) {
            return serde_json::from_str(message.to_text().unwrap()).unwrap();
        }
    }
}

/// A guest's socket, in an area, and its entity there.
async fn arrive(port: u16, number: u64, area: &str) -> (Socket, u32) {
    let mut request = format!("ws://127.0.0.1:{port}/ws").into_client_request().unwrap();
    request.headers_mut().insert("sec-websocket-protocol", "selda.bin".parse().unwrap());
    let config = WebSocketConfig::default().read_buffer_size(2048);
    let mut socket = connect_async_with_config(request, Some(config), true).await.unwrap().0;
    ask(&mut socket, json!({ "type": "auth:guest" }), "auth:success").await;
    let saved =
        ask(&mut socket, json!({ "type": "character:update", "name": format!("Bot {number}") }), "character:saved")
            .await;
    ask(&mut socket, json!({ "type": "character:select", "id": saved["character"]["id"] }), "presence:snapshot").await;
    let snapshot = ask(&mut socket, json!({ "type": "travel", "area": area }), "presence:snapshot").await;
    let own = snapshot["players"].as_array().unwrap().iter().find(|player| player["id"] == snapshot["you"]).unwrap();
    (socket, own["entity"].as_u64().unwrap() as u32)
}

/// Plays until the end of the measurement. Returns the bytes received in it, and how long each turn took to be told.
async fn play(
    (mut socket, entity): (Socket, u32),
    seed: u64,
    moves: bool,
    from: Instant,
) -> (usize, Vec<Duration>, Socket) {
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let (mut bytes, mut delays, mut seq, mut turned) = (0, vec![], 0, None);
    let end = from + MEASURE;
    let turn =
        sleep_until(if moves { Instant::now() + Duration::from_millis(dice.random_range(0..1000)) } else { end });
    tokio::pin!(turn);
    loop {
        tokio::select! {
            () = &mut turn => {
                if Instant::now() >= end {
                    return (bytes, delays, socket);
                }
                let (dx, dy) = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][dice.random_range(0..8)];
                seq += 1;
                turned = Some(Instant::now()).filter(|now| *now >= from);
                socket.send(Message::text(format!(r#"{{"type":"move","seq":{seq},"dx":{dx},"dy":{dy}}}"#))).await.unwrap();
                turn.as_mut().reset(end.min(Instant::now() + Duration::from_millis(dice.random_range(500..1500))));
            }
            message = socket.next() => {
                let message = message.unwrap().unwrap();
                bytes += if Instant::now() >= from { message.len() + if message.len() < 126 { 2 } else { 4 } } else { 0 };
                if let (Message::Binary(frame), Some(since)) = (&message, turned)
                    && Tick::decode(frame).unwrap().motions.iter().any(|motion| (motion.entity, motion.seq) == (entity, seq))
                {
                    delays.push(since.elapsed());
                    turned = None;
                }
            }
        }
    }
}

/// The nanoseconds that all of the relay's threads have run.
fn cpu(dev: &Dev) -> u64 {
    let threads = std::fs::read_dir(format!("/proc/{}/task", dev.id())).unwrap();
    let times = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    times.map(|line| line.split(' ').next().unwrap().parse::<u64>().unwrap()).sum()
}

pub async fn run() {
    println!(
        "| Crowd | µs of CPU per player-second | Bytes a second to a client | KiB per player | Turn told, 99th percentile |"
    );
    for (area, players, percent_moving) in
        [("greenwood", 200, 100), ("greenwood", 1000, 100), ("marketplace", 100, 30), ("marketplace", 600, 30)]
    {
        let dir = tempfile::tempdir().unwrap();
        let dev = Dev::start_with(dir.path(), &[]).await;
        drop(arrive(dev.port, players, area).await);
        let empty = dev.resident_kib().await;
        let arrived: Vec<_> =
            stream::iter(0..players).map(|number| arrive(dev.port, number, area)).buffered(16).collect().await;
        let from = Instant::now() + SETTLE;
        let playing = arrived
            .into_iter()
            .zip(0..)
            .map(|(bot, seed)| tokio::spawn(play(bot, seed, seed % 10 < percent_moving / 10, from)));
        let playing = join_all(playing.collect::<Vec<_>>());
        sleep_until(from).await;
        let before = cpu(&dev);
        sleep_until(from + MEASURE).await;
        let (spent, memory) = (cpu(&dev) - before, dev.resident_kib().await - empty);

        let played: Vec<_> = playing.await.into_iter().map(Result::unwrap).collect();
        let per_player_second = |total: f64| total / players as f64 / MEASURE.as_secs_f64();
        println!(
            "| {players} in {area} | {:.0} | {:.0} | {:.1} | {:.0} ms |",
            per_player_second(spent as f64 / 1000.0),
            per_player_second(played.iter().map(|(bytes, ..)| *bytes as f64).sum()),
            memory as f64 / players as f64,
            percentile(&mut played.iter().flat_map(|(_, delays, _)| delays.clone()).collect::<Vec<_>>(), 99),
        );
    }
}
