//! The sending half of a socket, on this node or another. Any task writes straight to it, and none ever waits for it.

use std::{
    io,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use parking_lot::Mutex;
use selda_protocol::{Notice, Tick};
use serde::{Deserialize, Serialize};
use tokio::{io::AsyncWrite, net::tcp::OwnedWriteHalf, sync::Notify, time::timeout};
use tokio_tungstenite::tungstenite::protocol::{
    CloseFrame,
    frame::{
        self,
        coding::{Data, OpCode},
    },
};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::cluster::{Cluster, Letter, Node};

/// With this many bytes unsent, a client is sent no more of its room until it has caught up.
const BEHIND: usize = 16 << 10;
/// With this many, or with any for this long, it loses its connection.
const HOPELESS: usize = 512 << 10;
const STALLED: Duration = Duration::from_secs(15);
/// Most notices fit in this many bytes, and so in one allocation.
const USUAL: usize = 512;

/// A whole WebSocket frame, encoded once for any number of sockets.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Frame {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// The player whose words these are.
    speaker: Option<Uuid>,
}

impl Frame {
    fn encode(frame: frame::Frame) -> Self {
        Self::default().and(frame)
    }

    fn and(mut self, frame: frame::Frame) -> Self {
        self.bytes.reserve(frame.len());
        frame.format(&mut self.bytes).expect("a vector takes every write");
        self
    }

    pub fn text(notice: &Notice) -> Self {
        Self::encode(as_text(notice))
    }

    /// A wire whose player has blocked the speaker drops it.
    pub fn spoken(speaker: Uuid, notice: &Notice) -> Self {
        Self { speaker: Some(speaker), ..Self::text(notice) }
    }

    pub fn binary(tick: &Tick) -> Self {
        Self::encode(frame::Frame::message(tick.encode(), OpCode::Data(Data::Binary), true))
    }

    pub fn ping() -> Self {
        Self::encode(frame::Frame::ping(vec![]))
    }

    /// Several notices, to go out in one write.
    pub fn texts(notices: impl IntoIterator<Item = Notice>) -> Self {
        notices.into_iter().fold(Self::default(), |all, notice| all.and(as_text(&notice)))
    }

    /// Adds one that nobody spoke, to go out in the same write.
    pub fn append(&mut self, next: &Self) {
        self.bytes.reserve(USUAL.saturating_sub(self.bytes.len()));
        self.bytes.extend_from_slice(&next.bytes);
    }
}

fn as_text(notice: &Notice) -> frame::Frame {
    let mut json = Vec::with_capacity(USUAL);
    serde_json::to_writer(&mut json, notice).expect("a notice is plain data");
    frame::Frame::message(json, OpCode::Data(Data::Text), true)
}

enum Outlet {
    Near(OwnedWriteHalf),
    /// The player's own node has the socket, and with it the backlog and the blocks.
    Far {
        cluster: Arc<Cluster>,
        home: Node,
        player: Uuid,
        socket: u64,
    },
}

pub struct Wire {
    outlet: Outlet,
    /// Whether the client asked for ticks as binary frames.
    pub is_binary: bool,
    /// The players whom its player has blocked.
    pub blocked: Mutex<Vec<Uuid>>,
    backlog: Mutex<Vec<u8>>,
    backlogged: Notify,
    /// Once cancelled, nothing more is taken for sending.
    pub closed: CancellationToken,
}

impl Wire {
    pub fn new(tcp: OwnedWriteHalf, is_binary: bool) -> Arc<Self> {
        Self::of(Outlet::Near(tcp), is_binary)
    }

    pub fn far(cluster: Arc<Cluster>, home: Node, player: Uuid, socket: u64, is_binary: bool) -> Arc<Self> {
        Self::of(Outlet::Far { cluster, home, player, socket }, is_binary)
    }

    fn of(outlet: Outlet, is_binary: bool) -> Arc<Self> {
        let (blocked, backlog, backlogged, closed) = Default::default();
        Arc::new(Self { outlet, is_binary, blocked, backlog, backlogged, closed })
    }

    fn tcp(&self) -> io::Result<&OwnedWriteHalf> {
        match &self.outlet {
            Outlet::Near(tcp) => Ok(tcp),
            Outlet::Far { .. } => Err(io::ErrorKind::NotConnected.into()),
        }
    }

    pub fn send(&self, notice: &Notice) {
        self.send_frame(&Frame::text(notice));
    }

    pub fn send_frame(&self, frame: &Frame) {
        if let Outlet::Far { cluster, home, player, socket } = &self.outlet {
            cluster.tell(*home, Letter::Frame(*player, *socket, frame.clone()));
        } else if frame.speaker.is_none_or(|speaker| !self.blocked.lock().contains(&speaker)) {
            self.write(&frame.bytes, false);
        }
    }

    /// Only the socket's own node closes it.
    pub fn close(&self, code: u16, reason: &str) {
        let frame = frame::Frame::close(Some(CloseFrame { code: code.into(), reason: reason.into() }));
        self.write(&Frame::encode(frame).bytes, true);
    }

    pub fn is_behind(&self) -> bool {
        self.backlog.lock().len() > BEHIND
    }

    fn write(&self, bytes: &[u8], is_last: bool) {
        let (Ok(tcp), mut backlog) = (self.tcp(), self.backlog.lock()) else { return };
        if self.closed.is_cancelled() || bytes.is_empty() {
            return;
        }
        // A broken connection shows when the backlog is flushed.
        let sent = if backlog.is_empty() { tcp.try_write(bytes).unwrap_or(0) } else { 0 };
        let hopeless = backlog.len() > HOPELESS;
        if sent < bytes.len() && !hopeless {
            backlog.extend_from_slice(&bytes[sent..]);
            self.backlogged.notify_one();
        }
        if is_last || hopeless {
            self.closed.cancel();
        }
    }

    /// Sends the backlog, as fast as the client takes it.
    async fn flush(&self) -> io::Result<()> {
        while !self.backlog.lock().is_empty() {
            self.tcp()?.writable().await?;
            let mut backlog = self.backlog.lock();
            match self.tcp()?.try_write(&backlog) {
                Ok(sent) => *backlog = backlog.split_off(sent),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Sends what is left, and then the end of the stream.
    pub async fn finish(&self) -> io::Result<()> {
        self.flush().await?;
        socket2::SockRef::from(self.tcp()?.as_ref()).shutdown(std::net::Shutdown::Write)
    }

    /// Flushes whenever there is a backlog, until the wire is closed or the client has stopped reading.
    pub async fn keep_flushing(&self) {
        let flushing = async {
            self.backlogged.notified().await;
            while let Ok(Ok(())) = timeout(STALLED, self.flush()).await {
                self.backlogged.notified().await;
            }
        };
        self.closed.run_until_cancelled(flushing).await;
        self.closed.cancel();
    }
}

/// Lets the WebSocket library send its own pongs and close replies, which it writes as whole frames.
pub struct Replies(pub Arc<Wire>);

impl AsyncWrite for Replies {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.write(bytes, false);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
