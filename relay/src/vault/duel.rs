//! A duel in progress: its clock and its two secret choices. It lives only in memory until it is settled.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use parking_lot::Mutex;
use rand::distr::{Alphanumeric, SampleString};
use selda_protocol::{Code, DuelAction, DuelClock, DuelKind, DuelResult, Duellist, Notice, Pairing};
use selda_world::vault::Choice;
use sha2::{Digest, Sha256};
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout_at},
};
use uuid::Uuid;

use super::{hall::Contender, records, settle::settle};
use crate::{Relay, characters, session::Session};

const SAVE_ATTEMPTS: u32 = 5;
const SAVE_PAUSE: Duration = Duration::from_secs(1);

pub struct Duel {
    pub id: Uuid,
    pub kind: DuelKind,
    /// By seat. The Arbiter has the second seat, and no entry.
    pub(super) contenders: Vec<Contender>,
    pub seal: Option<Seal>,
    deadline: Instant,
    /// Changed only under the hall's lock, which keeps a duel's messages in order.
    choices: Mutex<[Choice; 2]>,
    both_chose: Notify,
}

/// Binds the Arbiter to its move before the player has chosen.
pub struct Seal {
    pub salt: String,
    commitment: String,
}

impl Duel {
    fn new(relay: &Relay, kind: DuelKind, contenders: Vec<Contender>) -> Self {
        let (deadline, choices, both_chose) =
            (Instant::now() + relay.config.vault.clock, Mutex::default(), Notify::new());
        Self { id: Uuid::new_v4(), kind, contenders, seal: None, deadline, choices, both_chose }
    }

    pub(super) fn between(relay: &Relay, kind: DuelKind, contenders: [Contender; 2]) -> Self {
        Self::new(relay, kind, contenders.into())
    }

    pub(super) fn against_arbiter(relay: &Relay, contender: Contender, action: DuelAction) -> Self {
        let duel = Self::new(relay, DuelKind::Arbiter, vec![contender]);
        let salt = Alphanumeric.sample_string(&mut rand::rng(), 32);
        let commitment = format!("{:x}", Sha256::digest(format!("{}:{}:{salt}", duel.id, action.name())));
        Self { seal: Some(Seal { salt, commitment }), choices: Mutex::new([None, Some(action)]), ..duel }
    }

    pub fn players(&self) -> impl Iterator<Item = Uuid> {
        self.contenders.iter().map(|contender| contender.player)
    }

    pub fn duellist(&self, seat: usize) -> Duellist {
        let arbiter = || Duellist { name: "The Arbiter".into(), is_cpu: true, character: None };
        self.contenders.get(seat).map_or_else(arbiter, |contender| contender.who.clone())
    }

    fn seat(&self, member: Uuid) -> usize {
        usize::from(self.contenders[0].player != member)
    }

    fn clock(&self) -> DuelClock {
        let remaining_ms = self.deadline.saturating_duration_since(Instant::now()).as_millis() as u32;
        DuelClock { room_id: self.id, time_remaining: remaining_ms.div_ceil(1000), remaining_ms }
    }

    /// Sends one of its players all that they may know of it.
    pub fn show(&self, relay: &Relay, player: Uuid) {
        let (seat, choices) = (self.seat(player), *self.choices.lock());
        let pairing = Pairing {
            room_id: self.id,
            kind: self.kind,
            opponent: self.duellist(1 - seat),
            commitment: self.seal.as_ref().map(|seal| seal.commitment.clone()),
            chosen: choices[seat],
            duration_ms: relay.config.vault.clock.as_millis() as u32,
        };
        let ready = choices[1 - seat].map(|_| Notice::OpponentReady { room_id: self.id });
        for notice in [Notice::Matched(pairing), Notice::TimerSync(self.clock())].into_iter().chain(ready) {
            relay.sessions.tell(player, &notice);
        }
    }

    pub async fn run(self: Arc<Self>, relay: Arc<Relay>) {
        let partings = relay.cluster.partings();
        self.count_down(&relay).await;
        let choices = *self.choices.lock();
        // Nobody forfeits for a choice that may have been lost between nodes.
        let is_heard = self.is_on(&relay) && relay.cluster.surely_leads() && relay.cluster.partings() == partings;
        let result = if is_heard || !choices.contains(&None) { self.save(&relay, choices).await } else { None };
        {
            let mut hall = relay.vault.lock();
            for (player, result) in self.players().zip([result.clone(), result.clone().map(DuelResult::turned)]) {
                if hall.duels.get(&player).is_none_or(|duel| duel.id != self.id) {
                    continue;
                }
                hall.duels.remove(&player);
                relay.sessions.tell(player, &verdict(self.id, result));
            }
        }
        if result.is_some() {
            characters::show(&relay, &self.players().collect::<Vec<_>>()).await;
        }
    }

    /// False once another node has taken the lead.
    fn is_on(&self, relay: &Relay) -> bool {
        relay.vault.lock().duels.get(&self.contenders[0].player).is_some_and(|duel| duel.id == self.id)
    }

    /// Returns when both have chosen or the time is up.
    async fn count_down(&self, relay: &Relay) {
        let mut clock = self.clock();
        while clock.time_remaining > 0 {
            let next_second = self.deadline - Duration::from_secs((clock.time_remaining - 1).into());
            if timeout_at(next_second, self.both_chose.notified()).await.is_ok() || !self.is_on(relay) {
                return;
            }
            clock = self.clock();
            self.players().for_each(|player| relay.sessions.tell(player, &Notice::TimerUpdate(clock)));
        }
    }

    /// `None` if the database would not take it, which makes the duel void.
    async fn save(&self, relay: &Relay, choices: [Choice; 2]) -> Option<DuelResult> {
        for _ in 0..SAVE_ATTEMPTS {
            match settle(relay, self, choices).await {
                Ok(result) => return Some(result),
                Err(error) => tracing::warn!("cannot save a duel: {error:#}"),
            }
            sleep(SAVE_PAUSE).await;
        }
        None
    }
}

fn verdict(room_id: Uuid, result: Option<DuelResult>) -> Notice {
    result.map_or(Notice::DuelVoid { room_id }, |result| Notice::DuelResult(Box::new(result)))
}

pub fn act(relay: &Relay, session: &Session, room_id: Uuid, action: DuelAction) -> Result<()> {
    let (hall, player) = (relay.vault.lock(), session.player.id);
    let duel = hall.duels.get(&player).filter(|duel| duel.id == room_id);
    let duel = duel.ok_or_else(|| Code::NotFound.because("You are not in that duel."))?;
    let (seat, mut choices) = (duel.seat(player), duel.choices.lock());
    if choices[seat].is_some() {
        bail!(Code::NotAllowed.because("You have chosen, and a choice is final."));
    }
    if duel.clock().time_remaining == 0 {
        bail!(Code::NotAllowed.because("The time is up."));
    }
    choices[seat] = Some(action);
    session.send(&Notice::Chosen { room_id, action });
    if let Some(opponent) = duel.contenders.get(1 - seat) {
        relay.sessions.tell(opponent.player, &Notice::OpponentReady { room_id });
    }
    if choices[1 - seat].is_some() {
        duel.both_chose.notify_one();
    }
    Ok(())
}

/// Tells a player what has become of a duel: it goes on, it has a result, or it is void.
pub async fn recall(relay: &Relay, session: &Session, room_id: Uuid) -> Result<()> {
    let player = session.player.id;
    if let Some(duel) = relay.vault.lock().duels.get(&player).filter(|duel| duel.id == room_id) {
        duel.show(relay, player);
        return Ok(());
    }
    // A duel leaves the hall only after its commit, so one that is in neither place has no result.
    session.send(&verdict(room_id, records::own_duel(&relay.db, room_id, player).await?));
    Ok(())
}
