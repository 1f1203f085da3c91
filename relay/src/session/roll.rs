//! Everyone who is signed in, on this node or another.

use std::{collections::HashMap, sync::Arc};

use parking_lot::RwLock;
use selda_protocol::Notice;
use tokio::sync::OwnedMutexGuard;
use uuid::Uuid;

use super::Session;
use crate::{
    Relay,
    auth::players::Player,
    characters::scribe::Writer,
    cluster::{Cluster, Letter},
    socket::Frame,
};

pub struct Sessions {
    cluster: Arc<Cluster>,
    pub(super) by_player: RwLock<HashMap<Uuid, Arc<Session>>>,
}

pub struct Sighting {
    pub character: Uuid,
    pub name: String,
    pub level: u8,
    pub area: usize,
}

impl Sessions {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        Self { cluster, by_player: RwLock::default() }
    }

    pub(super) fn entry(&self, player: Player) -> Arc<Session> {
        self.by_player.write().entry(player.id).or_insert_with(|| Session::new(self.cluster.clone(), player)).clone()
    }

    /// The player's session, new if there is none, with its turn taken. It is this node's only once it is claimed.
    pub async fn open(&self, player: Player) -> (Arc<Session>, OwnedMutexGuard<()>) {
        loop {
            let session = self.entry(player);
            let turn = session.turn.clone().lock_owned().await;
            if !session.state.lock().ended {
                return (session, turn);
            }
        }
    }

    pub fn get(&self, player: Uuid) -> Option<Arc<Session>> {
        self.by_player.read().get(&player).cloned()
    }

    /// The player's session, if it is this node's.
    pub fn here(&self, player: Uuid) -> Option<Arc<Session>> {
        self.get(player).filter(|session| session.home().is_none())
    }

    /// The player's session, if it is still in that term and its room is on this node.
    pub fn hosted(&self, writer: Writer) -> Option<Arc<Session>> {
        self.get(writer.player).filter(|session| session.writer() == writer && session.is_hosted_here())
    }

    /// The player's session, if that character is the one in play.
    pub fn playing(&self, player: Uuid, character: Uuid) -> Option<Arc<Session>> {
        self.get(player).filter(|session| session.avatar().is_ok_and(|avatar| avatar.character == character))
    }

    /// What a player is playing and where, if they are online.
    pub fn sighting(&self, player: Uuid) -> Option<Sighting> {
        let session = self.get(player).filter(|session| session.is_online())?;
        let (avatar, area) = session.seated(|seat| (seat.avatar.clone(), seat.ticket.place.area)).ok()?;
        let look = avatar.sheet().look;
        Some(Sighting { character: avatar.character, name: look.name, level: look.level, area })
    }

    /// Those of every node.
    pub fn everyone(&self) -> Vec<Arc<Session>> {
        self.by_player.read().values().cloned().collect()
    }

    /// This node's own.
    pub fn all(&self) -> Vec<Arc<Session>> {
        self.everyone().into_iter().filter(|session| session.home().is_none()).collect()
    }

    pub fn tell(&self, player: Uuid, notice: &Notice) {
        if let Some(session) = self.get(player) {
            session.send(notice);
        }
    }

    /// Tells a payout's last word after any request in hand, which may be about to report an earlier state of it.
    pub fn tell_in_turn(&self, relay: &Relay, player: Uuid, notices: Vec<Notice>) {
        self.send_in_turn(relay, player, Frame::texts(notices));
    }

    pub fn send_in_turn(&self, relay: &Relay, player: Uuid, frame: Frame) {
        let Some(session) = self.get(player) else { return };
        match session.home() {
            Some(home) => self.cluster.tell(home, Letter::InTurn(player, frame)),
            None => relay.spawn(async move {
                let _turn = session.turn.lock().await;
                session.wire().inspect(|wire| wire.send_frame(&frame));
            }),
        }
    }

    pub fn broadcast(&self, notice: &Notice) {
        self.broadcast_frame(&Frame::text(notice));
    }

    /// To this node's own players. Skips those who are behind with their reading.
    pub fn broadcast_frame(&self, frame: &Frame) {
        self.all()
            .iter()
            .filter_map(|session| session.wire())
            .filter(|wire| !wire.is_behind())
            .for_each(|wire| wire.send_frame(frame));
    }
}
