//! One client of a room. A write costs far more than its bytes, so news that can wait shares the next one.

use std::sync::Arc;

use selda_protocol::Tick;

use crate::socket::{Frame, Wire};

#[derive(Default)]
pub struct Viewer {
    pub wire: Option<Arc<Wire>>,
    pub reads_json: bool,
    /// It fell behind and has missed changes. It gets a new snapshot when it has caught up.
    pub straggling: bool,
    /// Its own part of a crowded room's tick.
    pub share: Tick,
    held: Frame,
    /// The last tick in which what is held may go.
    due: Option<u32>,
    /// The tick of the newest binary frame that is held.
    newest: Option<u32>,
}

impl Viewer {
    pub fn on(wire: Option<Arc<Wire>>) -> Self {
        Self { reads_json: wire.as_ref().is_some_and(|wire| !wire.is_binary), wire, ..Self::default() }
    }

    /// Whether it has a socket, and has missed nothing.
    pub fn listens(&self) -> bool {
        self.wire.is_some() && !self.straggling
    }

    /// Sends it at once, after whatever is held.
    pub fn send(&mut self, frame: &Frame) {
        self.release();
        self.write(frame);
    }

    fn write(&mut self, frame: &Frame) {
        let Some(wire) = &self.wire else { return };
        self.straggling = self.straggling || wire.is_behind();
        if !self.straggling {
            wire.send_frame(frame);
        }
    }

    /// A JSON client need not make up for old news: its own goes when this tick ends.
    pub fn hold(&mut self, frame: &Frame, until: u32) {
        if self.listens() {
            self.held.append(frame);
            self.hasten(if self.reads_json { 0 } else { until });
        }
    }

    pub fn hold_share(&mut self, until: u32) {
        self.newest = Some(self.share.tick);
        self.hold(&Frame::binary(&self.share), until);
    }

    pub fn hasten(&mut self, until: u32) {
        self.due = Some(self.due.map_or(until, |due| due.min(until)));
    }

    /// Clients set their clocks by binary frames, so old ones are followed by one of the present tick.
    pub fn release_if_due(&mut self, tick: u32) {
        if self.due.is_some_and(|due| due <= tick) {
            if self.newest.is_some_and(|newest| newest < tick) {
                self.held.append(&Frame::binary(&Tick { tick, ..Tick::default() }));
            }
            self.release();
        }
    }

    fn release(&mut self) {
        if self.due.take().is_some() {
            let held = std::mem::take(&mut self.held);
            self.newest = None;
            self.write(&held);
        }
    }
}
