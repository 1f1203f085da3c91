//! Bots that play on a relay as new guests, with the app's binary ticks.

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt, future::BoxFuture};
use selda_protocol::{BINARY_SUBPROTOCOL, Tick};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::{Dialect, Message, Seat, Socket, connect};

pub struct Guests {
    url: String,
    area: String,
    /// In every name, since an earlier crowd's names stay taken.
    mark: u32,
}

impl Guests {
    /// `url` is the relay's socket, such as `ws://127.0.0.1:7777/ws`.
    pub fn new(url: &str, area: &str) -> Self {
        Self { url: url.into(), area: area.into(), mark: rand::random_range(0..100_000_000) }
    }

    async fn enter(&self, number: u32) -> Result<Seat> {
        let mut request = self.url.as_str().into_client_request()?;
        request.headers_mut().insert("sec-websocket-protocol", BINARY_SUBPROTOCOL.parse()?);
        let mut socket = connect(request).await.with_context(|| format!("cannot connect to {}", self.url))?;
        ask(&mut socket, json!({ "type": "auth:guest" }), "auth:success").await?;
        let create = json!({ "type": "character:update", "name": format!("Bot {} {number}", self.mark) });
        let id = ask(&mut socket, create, "character:saved").await?["character"]["id"].take();
        ask(&mut socket, json!({ "type": "character:select", "id": id }), "presence:snapshot").await?;
        let assigned = ask(&mut socket, json!({ "type": "travel", "area": self.area }), "room:assigned").await?;
        let snapshot = expect(&mut socket, "presence:snapshot").await?;
        let own = snapshot["players"].as_array().into_iter().flatten().find(|player| player["id"] == id);
        let entity = own.and_then(|own| own["entity"].as_u64()).context("it is not in its own snapshot")?;
        Ok(Seat { socket, room: assigned["room"].to_string(), entity: entity.try_into()?, listens: true })
    }
}

async fn ask(socket: &mut Socket, request: Value, kind: &str) -> Result<Value> {
    socket.send(Message::text(request.to_string())).await?;
    expect(socket, kind).await
}

async fn expect(socket: &mut Socket, kind: &str) -> Result<Value> {
    loop {
        let Message::Text(text) = socket.next().await.context("the relay hung up")?? else { continue };
        let notice: Value = serde_json::from_str(&text)?;
        match notice["type"].as_str() {
            Some("error" | "auth:error") => bail!("the relay refused: {}", notice["message"]),
            heard if heard == Some(kind) => return Ok(notice),
            _ => {}
        }
    }
}

impl Dialect for Guests {
    fn arrive(&self, number: u32) -> BoxFuture<'_, Result<Seat>> {
        Box::pin(self.enter(number))
    }

    fn turn(&self, seq: u16, (dx, dy): (i8, i8)) -> Message {
        Message::text(format!(r#"{{"type":"move","seq":{seq},"dx":{dx},"dy":{dy}}}"#))
    }

    fn turns_in(&self, frame: &[u8]) -> Result<Vec<(u32, u64)>> {
        let tick = Tick::decode(frame).context("a binary frame is no tick")?;
        Ok(tick.motions.iter().map(|motion| (motion.entity, motion.seq)).collect())
    }
}
