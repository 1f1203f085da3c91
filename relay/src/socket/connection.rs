//! Reads one client's frames, within its limits, until the socket ends.

use std::{net::IpAddr, sync::Arc, time::Duration};

use futures_util::StreamExt;
use selda_protocol::{Code, Notice, Refusal, Request, close, frame_type};
use tokio::{
    io::{AsyncReadExt, Join},
    net::tcp::OwnedReadHalf,
    time::{Instant, MissedTickBehavior, interval_at, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use super::{Frame, Wire, wire::Replies};
use crate::{
    Relay,
    auth::Gate,
    rate::{Bucket, Rate},
    session::Session,
};

const FRAME_BYTES: usize = 4096;
/// The burst covers several seconds of honest play held up by lag.
const FRAMES: Rate = Rate { per_second: 60.0, burst: 240.0 };
/// Frames past that rate are dropped; past this one, the socket is closed.
const DROPPED_FRAMES: Rate = Rate { per_second: 20.0, burst: 1000.0 };
const WARNINGS: Rate = Rate { per_second: 1.0, burst: 1.0 };
/// Everything but moving, fighting and working.
const REQUESTS: Rate = Rate { per_second: 10.0, burst: 60.0 };
const HEARTBEAT: Duration = Duration::from_secs(10);
const SILENT_BEATS: u8 = 3;
/// Long enough to find and unlock a hardware wallet.
const TIME_TO_SIGN_IN: Duration = Duration::from_secs(15 * 60);
const LINGER: Duration = Duration::from_secs(2);
const LINGER_BYTES: u64 = 32 << 20;

type Socket = WebSocketStream<Join<OwnedReadHalf, Replies>>;

pub struct Client {
    pub relay: Arc<Relay>,
    pub wire: Arc<Wire>,
    pub address: IpAddr,
    /// Which of the relay's origins it came by.
    pub site: usize,
    pub gate: Gate,
    pub session: Option<Arc<Session>>,
    pub requests: Bucket,
}

impl Client {
    pub fn new(relay: Arc<Relay>, wire: Arc<Wire>, address: IpAddr, site: usize) -> Self {
        Self { relay, wire, address, site, gate: Gate::Shut, session: None, requests: Bucket::new(REQUESTS) }
    }

    pub(super) async fn serve(mut self, reader: OwnedReadHalf, early: Vec<u8>) {
        let config = WebSocketConfig::default().read_buffer_size(1024).write_buffer_size(0);
        let config = config.max_frame_size(Some(FRAME_BYTES)).max_message_size(Some(FRAME_BYTES));
        let wire = self.wire.clone();
        let stream = tokio::io::join(reader, Replies(wire.clone()));
        let mut socket = WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await;

        self.relay.metrics.sockets.inc();
        // A request is never cancelled half-way: the socket's end is only noticed between two.
        tokio::join!(wire.keep_flushing(), self.read(&mut socket));
        self.relay.metrics.sockets.dec();
        if let Some(session) = self.session {
            session.lose(&self.relay, &wire).await;
        }

        // Closing with unread input resets the connection, which could swallow the close frame and its reason.
        let mut unread = socket.get_mut().reader_mut().take(LINGER_BYTES);
        let _ = timeout(LINGER, async {
            wire.finish().await?;
            tokio::io::copy(&mut unread, &mut tokio::io::sink()).await
        })
        .await;
    }

    async fn read(&mut self, socket: &mut Socket) {
        let (wire, stopping) = (self.wire.clone(), self.relay.stopping.child_token());
        let [mut frames, mut dropped, mut warnings] = [FRAMES, DROPPED_FRAMES, WARNINGS].map(Bucket::new);
        let opened = Instant::now();
        let mut heartbeat = interval_at(opened + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut silent_beats = 0;
        let (closed, stopped) = (wire.closed.cancelled(), stopping.cancelled());
        tokio::pin!(closed, stopped);
        loop {
            let message = tokio::select! {
                biased;
                () = &mut closed => return,
                () = &mut stopped => return wire.close(CloseCode::Restart.into(), "the relay is stopping"),
                _ = heartbeat.tick() => {
                    silent_beats += 1;
                    if silent_beats > SILENT_BEATS {
                        wire.close(close::TIMED_OUT, "no answer to pings");
                    } else if self.session.is_none() && opened.elapsed() > TIME_TO_SIGN_IN {
                        wire.close(close::TIMED_OUT, "not signed in");
                    } else if silent_beats > 1 {
                        wire.send_frame(&Frame::ping());
                    }
                    continue;
                }
                message = socket.next() => message,
            };
            silent_beats = 0;
            match message {
                None => return wire.closed.cancel(),
                Some(Err(Error::Capacity(_))) => {
                    return wire.close(CloseCode::Size.into(), "a frame has at most 4096 bytes");
                }
                Some(Err(Error::Utf8(_))) => return wire.close(CloseCode::Invalid.into(), "text must be UTF-8"),
                Some(Err(_)) => return wire.close(CloseCode::Protocol.into(), "not a WebSocket frame"),
                Some(Ok(_)) if !frames.allows() => {
                    if !dropped.allows() {
                        wire.close(close::TOO_FAST, "too many frames");
                    } else if warnings.allows() {
                        self.refuse(Code::RateLimited.because("More than 60 frames a second: some were dropped."), "");
                    }
                }
                Some(Ok(Message::Text(text))) => self.receive(&text).await,
                Some(Ok(Message::Binary(_))) => self.refuse(Code::BadMessage.because("Send JSON in text frames."), ""),
                Some(Ok(_)) => {}
            }
        }
    }

    async fn receive(&mut self, frame: &str) {
        let outcome = match Request::parse(frame) {
            Ok(request) => self.dispatch(request).await,
            Err(refusal) => Err(refusal.into()),
        };
        if let Err(error) = outcome {
            self.refuse(crate::refusal(error), frame);
        }
    }

    fn refuse(&self, refusal: Refusal, frame: &str) {
        self.relay.metrics.refusals.inc();
        let refusal = Refusal { request: frame_type(frame), ..refusal };
        let of_sign_in = refusal.error != Code::UnknownType
            && refusal.request.as_ref().is_some_and(|name| name.starts_with("auth:"));
        self.relay.metrics.refused_sign_ins.inc_by(of_sign_in.into());
        self.wire.send(&if of_sign_in { Notice::AuthError(refusal) } else { Notice::Error(refusal) });
    }
}
