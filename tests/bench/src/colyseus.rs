//! Starts the peer in `colyseus/`, and speaks as much of its protocol as a walking bot needs.

use std::{path::Path, process::Stdio};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt, future::BoxFuture};
use selda_crowd::{Dialect, Message, Seat, connect};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const ROOM_STATE_PATCH: u8 = 15;
const SWITCH_TO_STRUCTURE: u8 = 255;
/// The place of `seq` in the peer's `Player`. It and the fields before it have 16 bits.
const SEQ: u8 = 2;
/// The state and its two collections have the first ids.
const LAST_COLLECTION: u32 = 2;
/// Everyone in the hub is sent the same patch, and reading it 600 times would starve the peer of CPU.
const HUB_LISTENERS_ONE_IN: u32 = 20;

pub struct Colyseus {
    child: Child,
    port: u16,
    room: &'static str,
    http: reqwest::Client,
}

impl Colyseus {
    pub async fn start(node: &Path, room: &'static str) -> Result<Self> {
        let mut command = Command::new(node);
        command.arg(selda_cli::dev::locations::root().join("tests/bench/colyseus/server.js"));
        let mut child = command.env("NODE_ENV", "production").kill_on_drop(true).stdout(Stdio::piped()).spawn()?;
        let mut lines = BufReader::new(child.stdout.as_mut().context("no output")?).lines();
        let port = lines.next_line().await?.context("Colyseus did not start")?.parse()?;
        Ok(Self { child, port, room, http: reqwest::Client::builder().no_proxy().build()? })
    }

    pub fn id(&self) -> Result<u32> {
        self.child.id().context("Colyseus has ended")
    }

    async fn join(&self, number: u32) -> Result<Seat> {
        let ask = self.http.post(format!("http://127.0.0.1:{}/matchmake/joinOrCreate/{}", self.port, self.room));
        let answer = ask.json(&json!({ "name": format!("Bot {number}") })).send().await?;
        let seat: Value = answer.error_for_status()?.json().await?;
        let text = |name: &str| seat[name].as_str().with_context(|| format!("no {name} in {seat}"));
        let (process, room, session) = (text("processId")?, text("roomId")?, text("sessionId")?);
        let mut socket = connect(format!("ws://127.0.0.1:{}/{process}/{room}?sessionId={session}", self.port)).await?;
        loop {
            match &socket.next().await.context("Colyseus hung up")??.into_data()[..] {
                [JOIN_ROOM, ..] => socket.send(Message::binary(vec![JOIN_ROOM])).await?,
                [ROOM_DATA, 0xa3, b'y', b'o', b'u', rest @ ..] => {
                    let listens = self.room != "hub" || number.is_multiple_of(HUB_LISTENERS_ONE_IN);
                    let entity = std::str::from_utf8(rest.get(1..).unwrap_or_default())?.parse()?;
                    return Ok(Seat { socket, room: room.into(), entity, listens });
                }
                _ => {}
            }
        }
    }
}

impl Dialect for Colyseus {
    fn arrive(&self, number: u32) -> BoxFuture<'_, Result<Seat>> {
        Box::pin(self.join(number))
    }

    /// `room.send('move', [seq, dx, dy])`, in MessagePack.
    fn turn(&self, seq: u16, (dx, dy): (i8, i8)) -> Message {
        let [high, low] = seq.to_be_bytes();
        let input = [0x93, 0xcd, high, low, dx.cast_unsigned(), dy.cast_unsigned()];
        Message::binary([&[ROOM_DATA, 0xa4][..], b"move", &input].concat())
    }

    /// Passes over a patch in which someone joins, as nobody does while a crowd is measured.
    fn turns_in(&self, frame: &[u8]) -> Result<Vec<(u32, u64)>> {
        let (mut turns, mut entity) = (vec![], 0);
        let [ROOM_STATE_PATCH, patch @ ..] = frame else { return Ok(turns) };
        let mut patch = patch;
        loop {
            (entity, patch) = match *patch {
                [] => return Ok(turns),
                [SWITCH_TO_STRUCTURE, id @ ..0x80, ref rest @ ..] | [SWITCH_TO_STRUCTURE, 0xcc, id, ref rest @ ..] => {
                    (id.into(), rest)
                }
                [SWITCH_TO_STRUCTURE, 0xcd, low, high, ref rest @ ..] => (u16::from_le_bytes([low, high]).into(), rest),
                [field, low, high, ref rest @ ..] if entity > LAST_COLLECTION && field & 63 <= SEQ => {
                    if field & 63 == SEQ {
                        turns.push((entity, u16::from_le_bytes([low, high]).into()));
                    }
                    (entity, rest)
                }
                _ => return Ok(vec![]),
            };
        }
    }
}
