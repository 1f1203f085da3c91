//! Friendly challenges, by a character's name. A player has at most one out and one in.

use std::{collections::HashMap, sync::Arc};

use anyhow::{Result, bail};
use selda_protocol::{ChallengeEnd, Code, DuelChallenge, DuelKind, Notice};
use uuid::Uuid;

use super::{duel::Duel, hall::Contender};
use crate::{
    Relay,
    session::Session,
    social::{Person, blocks},
};

#[derive(Clone)]
struct Challenge {
    from: Uuid,
    to: Uuid,
    shown: DuelChallenge,
}

/// Each challenge is in both maps: by its challenger, and by the challenged.
#[derive(Default)]
pub struct Challenges {
    sent: HashMap<Uuid, Challenge>,
    received: HashMap<Uuid, Challenge>,
}

impl Challenges {
    fn end(&mut self, relay: &Relay, challenger: Uuid, reason: ChallengeEnd) {
        let Some(Challenge { from, to, shown }) = self.sent.remove(&challenger) else { return };
        self.received.remove(&to);
        for player in [from, to] {
            relay.sessions.tell(player, &Notice::ChallengeOver { id: shown.id, reason });
        }
    }

    pub fn withdraw(&mut self, relay: &Relay, player: Uuid) {
        self.end(relay, player, ChallengeEnd::Withdrawn);
    }

    /// Ends those from and to a player.
    pub fn clear(&mut self, relay: &Relay, player: Uuid) {
        self.withdraw(relay, player);
        if let Some(challenger) = self.received.get(&player).map(|challenge| challenge.from) {
            self.end(relay, challenger, ChallengeEnd::Declined);
        }
    }

    pub fn show(&self, relay: &Relay, player: Uuid) {
        let sent = self.sent.get(&player).map(|it| Notice::Challenging(it.shown.clone()));
        let received = self.received.get(&player).map(|it| Notice::Challenged(it.shown.clone()));
        sent.iter().chain(&received).for_each(|notice| relay.sessions.tell(player, notice));
    }
}

pub async fn challenge(relay: &Arc<Relay>, session: &Session, typed: &str) -> Result<()> {
    let (challenger, from) = (Contender::of(relay, session)?, session.player.id);
    let Person { player: to, character, name } = Person::named(relay, session, typed).await?;
    blocks::admit(&relay.db, from, to, &name).await?;
    let is_named = |found: &Contender| found.who.character.as_ref().is_some_and(|playing| playing.id == character);
    if !Contender::present(relay, to).as_ref().is_some_and(is_named) {
        bail!(Code::NotHere.because(format!("{name} is not in town just now.")));
    }

    let mut hall = relay.vault.lock();
    if hall.duels.contains_key(&to) || hall.challenges.received.get(&to).is_some_and(|other| other.from != from) {
        bail!(Code::NotReady.because(format!("{name} is busy with another duel.")));
    }
    // It puts words on another's screen, as chat does.
    session.chat.lock().admit("challenges")?;
    hall.withdraw(relay, from)?;
    let id = Uuid::new_v4();
    let shown = DuelChallenge { id, from: challenger.who.name, to: name };
    session.send(&Notice::Challenging(shown.clone()));
    relay.sessions.tell(to, &Notice::Challenged(shown.clone()));
    let challenge = Challenge { from, to, shown };
    hall.challenges.sent.insert(from, challenge.clone());
    hall.challenges.received.insert(to, challenge);
    relay.spawn(expire(relay.clone(), from, id));
    Ok(())
}

async fn expire(relay: Arc<Relay>, challenger: Uuid, id: Uuid) {
    tokio::time::sleep(relay.config.vault.challenge_wait).await;
    let challenges = &mut relay.vault.lock().challenges;
    if challenges.sent.get(&challenger).is_some_and(|challenge| challenge.shown.id == id) {
        challenges.end(&relay, challenger, ChallengeEnd::Expired);
    }
}

pub fn answer(relay: &Arc<Relay>, session: &Session, id: Uuid, accept: bool) -> Result<()> {
    let over = || Code::NotFound.because("That challenge is over.");
    let mut hall = relay.vault.lock();
    let open = hall.challenges.received.get(&session.player.id).filter(|challenge| challenge.shown.id == id);
    let from = open.ok_or_else(over)?.from;
    if !accept {
        hall.challenges.end(relay, from, ChallengeEnd::Declined);
        return Ok(());
    }
    let challenged = Contender::of(relay, session)?;
    let Some(challenger) = Contender::present(relay, from) else {
        hall.challenges.withdraw(relay, from);
        bail!(over());
    };
    // Neither is in a duel, as starting one ends a player's challenges.
    hall.challenges.end(relay, from, ChallengeEnd::Accepted);
    hall.begin(relay, Duel::between(relay, DuelKind::Challenge, [challenger, challenged]));
    Ok(())
}
