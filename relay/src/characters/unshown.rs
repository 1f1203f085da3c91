//! Shows characters whose rewards are saved. Reading one back costs more than saving it, so no save waits for this.

use std::{collections::HashSet, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::Notify,
    time::{Instant, sleep},
};
use uuid::Uuid;

use crate::Relay;

const AT_ONCE: usize = 256;
const LONGEST_REST: Duration = Duration::from_millis(50);

/// Each character is in it once, however often it has earned since it was last read.
#[derive(Default)]
pub struct Unshown {
    characters: Mutex<HashSet<Uuid>>,
    added: Notify,
}

impl Unshown {
    pub fn add(&self, characters: Vec<Uuid>) {
        self.characters.lock().extend(characters);
        self.added.notify_one();
    }

    /// It rests for as long as it has worked, which leaves a busy database to the saves.
    pub async fn keep_showing(self: Arc<Self>, relay: Arc<Relay>) {
        loop {
            self.added.notified().await;
            let characters = Vec::from_iter(std::mem::take(&mut *self.characters.lock()));
            for some in characters.chunks(AT_ONCE) {
                let started = Instant::now();
                super::show(&relay, some).await;
                sleep(started.elapsed().min(LONGEST_REST)).await;
            }
        }
    }
}
