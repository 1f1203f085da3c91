//! A crowd of bots that walk about and turn about once a second, and a count of what they are sent.

mod guests;
mod walk;

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use futures_util::{StreamExt, future::BoxFuture, stream};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{
    net::TcpStream,
    task::JoinSet,
    time::{Instant, sleep, timeout, timeout_at},
};
pub use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{client::IntoClientRequest, protocol::WebSocketConfig},
};

pub use self::guests::Guests;

pub const MOST_BOTS: u32 = 10_000;
/// By then the last to arrive have spread out.
pub const SETTLE: Duration = Duration::from_secs(5);
const ARRIVING_AT_ONCE: usize = 16;
const TIME_FOR_ONE: Duration = Duration::from_secs(30);
const TIME_FOR_ALL: Duration = Duration::from_secs(600);

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// A bot that is in a room.
pub struct Seat {
    pub socket: Socket,
    pub room: String,
    pub entity: u32,
    /// Whether it reads others' turns out of its frames, or only counts the bytes.
    pub listens: bool,
}

/// How to speak to one kind of server.
pub trait Dialect: Send + Sync {
    fn arrive(&self, number: u32) -> BoxFuture<'_, Result<Seat>>;
    fn turn(&self, seq: u16, direction: (i8, i8)) -> Message;
    /// The entities in a binary frame, each with the last of its turns that the server has applied.
    fn turns_in(&self, frame: &[u8]) -> Result<Vec<(u32, u64)>>;
}

pub async fn connect(request: impl IntoClientRequest + Unpin) -> Result<Socket> {
    let config = WebSocketConfig::default().read_buffer_size(4096);
    Ok(connect_async_with_config(request, Some(config), true).await?.0)
}

#[derive(Default)]
struct Tally {
    bytes: usize,
    turns: usize,
    /// By room and entity, the last turn of which nobody else has yet been told.
    untold: HashMap<(Arc<str>, u32), (u64, Instant)>,
    delays: Vec<Duration>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub bots: u32,
    pub seconds: f64,
    /// To one bot, with the WebSocket's framing.
    pub bytes_per_second: f64,
    pub turns: usize,
    /// The turns of which another bot was told. A fallen hero's are not, nor those of one whom nobody sees.
    pub turns_told: usize,
    pub told_median_ms: Option<f64>,
    pub told_p99_ms: Option<f64>,
}

/// Dropping it closes every socket.
pub struct Crowd {
    dialect: Arc<dyn Dialect>,
    percent_moving: u32,
    size: u32,
    bots: JoinSet<Result<()>>,
    tally: Arc<Mutex<Tally>>,
}

impl Crowd {
    pub fn new(dialect: Arc<dyn Dialect>, percent_moving: u32) -> Self {
        Self { dialect, percent_moving, size: 0, bots: JoinSet::new(), tally: Arc::default() }
    }

    /// Each bot starts walking as it arrives. Its number alone decides its turns.
    pub async fn grow_to(&mut self, size: u32) -> Result<()> {
        ensure!(size <= MOST_BOTS, "a crowd has at most {MOST_BOTS} bots");
        let (dialect, deadline) = (&self.dialect, Instant::now() + TIME_FOR_ALL);
        let arrivals = (self.size..size).map(|number| timeout(TIME_FOR_ONE, dialect.arrive(number)));
        let mut arrivals = stream::iter(arrivals).buffered(ARRIVING_AT_ONCE);
        while let Some(seat) = timeout_at(deadline, arrivals.next()).await.context("the crowd is too slow to arrive")? {
            let seat = seat.context("no answer").flatten();
            let seat = seat.with_context(|| format!("bot {} did not get in", self.size + 1))?;
            let moves = self.size * self.percent_moving % 100 < self.percent_moving;
            self.bots.spawn(walk::walk(dialect.clone(), seat, self.size, moves, self.tally.clone()));
            self.size += 1;
        }
        Ok(())
    }

    /// Fails if a bot has lost its socket, as the figures would then flatter the server.
    pub async fn watch(&mut self, time: Duration) -> Result<Report> {
        *self.tally.lock() = Tally::default();
        let started = Instant::now();
        tokio::select! {
            biased;
            Some(ended) = self.bots.join_next() => ended?.context("a bot was cut off")?,
            () = sleep(time) => {}
        }
        let Tally { bytes, turns, mut delays, .. } = std::mem::take(&mut *self.tally.lock());
        let seconds = started.elapsed().as_secs_f64();
        delays.sort_unstable();
        let percentile = |percent: usize| Some(delays.get(delays.len() * percent / 100)?.as_secs_f64() * 1000.0);
        Ok(Report {
            bots: self.size,
            seconds,
            bytes_per_second: bytes as f64 / f64::from(self.size) / seconds,
            turns,
            turns_told: delays.len(),
            told_median_ms: percentile(50),
            told_p99_ms: percentile(99),
        })
    }
}
