//! The queue, and who is in which duel. All of it changes and is announced under one lock, so nobody is paired twice.

use std::{collections::HashMap, sync::Arc};

use anyhow::Result;
use selda_protocol::{Code, DuelAction, DuelCharacter, DuelKind, Duellist, Notice, Refusal};
use selda_world::vault::{arbiter_answers, season::Entrant};
use uuid::Uuid;

use super::{challenge::Challenges, duel::Duel, records};
use crate::{Relay, rooms::travel, session::Session};

#[derive(Default)]
pub struct Hall {
    /// The next to arrive is paired with them at once, so the queue never keeps a second.
    waiting: Option<Waiting>,
    /// By player.
    pub(super) duels: HashMap<Uuid, Arc<Duel>>,
    pub(super) challenges: Challenges,
}

struct Waiting {
    player: Uuid,
    /// Tells this wait from the same player's earlier ones, whose timers may still be running.
    ticket: Uuid,
}

/// A player, as they are when a duel starts.
#[derive(Clone)]
pub(super) struct Contender {
    pub player: Uuid,
    pub who: Duellist,
    pub entrant: Entrant,
}

impl Contender {
    pub fn of(relay: &Relay, session: &Session) -> Result<Self, Refusal> {
        let id = travel::at_hub(relay, session, "duel in the Vault")?;
        let look = session.avatar()?.sheet().look;
        let (hero, primary_color, accent_color) = (look.hero, look.primary_color, look.accent_color);
        let character = Some(DuelCharacter { id, hero, primary_color, accent_color, faction: look.faction });
        Ok(Self {
            player: session.player.id,
            who: Duellist { name: look.name, is_cpu: false, character },
            entrant: Entrant { has_wallet: session.player.wallet.is_some(), level: look.level },
        })
    }

    /// `None` if the player has dropped out or left the hub.
    pub fn present(relay: &Relay, player: Uuid) -> Option<Self> {
        let session = relay.sessions.get(player).filter(|session| session.is_online())?;
        Self::of(relay, &session).ok()
    }
}

impl Hall {
    pub(super) fn require_free(&self, player: Uuid) -> Result<(), Refusal> {
        if self.duels.contains_key(&player) {
            return Err(Code::NotAllowed.because("Finish your duel in the Vault first."));
        }
        Ok(())
    }

    fn is_waiting(&self, player: Uuid) -> bool {
        self.waiting.as_ref().is_some_and(|waiting| waiting.player == player)
    }

    /// Takes a player out of the queue, and withdraws their challenge. A duel cannot be left.
    pub fn withdraw(&mut self, relay: &Relay, player: Uuid) -> Result<(), Refusal> {
        self.require_free(player)?;
        if self.waiting.take_if(|waiting| waiting.player == player).is_some() {
            relay.sessions.tell(player, &Notice::QueueLeft);
        }
        self.challenges.withdraw(relay, player);
        Ok(())
    }

    /// Empties the queue, and returns who was in it if they can still duel.
    fn call_next(&mut self, relay: &Relay) -> Option<Contender> {
        let Waiting { player, .. } = self.waiting.take()?;
        let contender = Contender::present(relay, player);
        if contender.is_none() {
            relay.sessions.tell(player, &Notice::QueueLeft);
        }
        contender
    }

    pub(super) fn begin(&mut self, relay: &Arc<Relay>, duel: Duel) {
        let duel = Arc::new(duel);
        for player in duel.players() {
            self.waiting.take_if(|waiting| waiting.player == player);
            self.challenges.clear(relay, player);
            self.duels.insert(player, duel.clone());
            duel.show(relay, player);
        }
        relay.spawn(duel.run(relay.clone()));
    }

    /// Shows a player who has just connected where they stand.
    pub fn show(&self, relay: &Relay, player: Uuid) {
        if let Some(duel) = self.duels.get(&player) {
            duel.show(relay, player);
        } else if self.is_waiting(player) {
            relay.sessions.tell(player, &Notice::QueueWaiting { queue_count: 1 });
        }
        self.challenges.show(relay, player);
    }
}

pub async fn join(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    let player = session.player.id;
    // Checked before the memory is read, which a duel that is just ending could still change.
    relay.vault.lock().require_free(player)?;
    let answer = arbiter_answers(records::arbiter_memory(&relay.db, player).await?);
    let arrival = Contender::of(relay, session)?;

    let mut hall = relay.vault.lock();
    hall.require_free(player)?;
    if hall.is_waiting(player) {
        session.send(&Notice::QueueWaiting { queue_count: 1 });
        return Ok(());
    }
    hall.challenges.withdraw(relay, player);
    let ahead = hall.call_next(relay);
    session.send(&Notice::QueueWaiting { queue_count: 1 + u32::from(ahead.is_some()) });
    if let Some(ahead) = ahead {
        hall.begin(relay, Duel::between(relay, DuelKind::Queue, [ahead, arrival]));
    } else {
        let ticket = Uuid::new_v4();
        hall.waiting = Some(Waiting { player, ticket });
        relay.spawn(summon_arbiter(relay.clone(), ticket, answer));
    }
    Ok(())
}

async fn summon_arbiter(relay: Arc<Relay>, ticket: Uuid, answer: DuelAction) {
    tokio::time::sleep(relay.config.vault.arbiter_wait).await;
    let mut hall = relay.vault.lock();
    if hall.waiting.as_ref().is_some_and(|waiting| waiting.ticket == ticket)
        && let Some(alone) = hall.call_next(&relay)
    {
        hall.begin(&relay, Duel::against_arbiter(&relay, alone, answer));
    }
}

/// Answers with one `matchmaking:left`, whether or not the player was waiting.
pub fn leave(relay: &Relay, session: &Session) -> Result<()> {
    let (mut hall, player) = (relay.vault.lock(), session.player.id);
    let was_waiting = hall.is_waiting(player);
    hall.withdraw(relay, player)?;
    if !was_waiting {
        session.send(&Notice::QueueLeft);
    }
    Ok(())
}
