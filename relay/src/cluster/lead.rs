//! What only the leading node keeps: parties, the Vault's queue and duels, and trades. The others pass requests on to it.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use selda_protocol::{Refusal, Request};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::{Call, Cluster, Lead, Letter, Node, out_of_reach};
use crate::{
    Relay,
    party::{self, instance, recruiting},
    rooms::travel::{self, Destination},
    session::Session,
    social::trade,
    socket::Frame,
    vault,
};

/// How long a request waits for there to be a lead.
const PATIENCE: Duration = Duration::from_secs(5);
const LOOK_AGAIN: Duration = Duration::from_millis(20);
const RETRY: Duration = Duration::from_secs(1);

/// News for the lead that needs no answer. The ids are players'.
#[derive(Serialize, Deserialize)]
pub enum Hint {
    /// They have a new socket, which has been welcomed.
    Connected(Uuid),
    /// They have come into a room, or been sent it afresh.
    Arrived(Uuid),
    /// Their trade is off, if it is with this partner or there is none given.
    WalkedAway(Uuid, Option<Uuid>),
    PayoutDue,
}

impl Cluster {
    /// The lead, once it can take requests.
    pub fn presiding(&self) -> Option<Node> {
        self.lead().filter(|&lead| lead != self.node || *self.presides.borrow())
    }

    /// Waits out a change of lead.
    pub async fn await_lead(&self) -> Result<Node, Refusal> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.presiding() {
                Some(lead) => return Ok(lead),
                None if Instant::now() > deadline => return Err(out_of_reach()),
                None => sleep(LOOK_AGAIN).await,
            }
        }
    }

    /// Whether no other node can have taken over parties and duels.
    pub fn surely_leads(&self) -> bool {
        self.is_alone || self.lease.is_held()
    }

    pub(super) fn beat(&self) -> Letter {
        let lead = *self.lead.borrow();
        Letter::Beat((lead.node == self.node).then_some(lead.term))
    }
}

/// A node has the lease for this term. The highest term that is heard of counts.
pub(super) fn proclaim(relay: &Arc<Relay>, node: Node, term: i64) {
    let cluster = &relay.cluster;
    let has_passed = cluster.lead.send_if_modified(|lead| {
        if cluster.is_alone || term <= lead.term {
            return false;
        }
        // A skipped term was another node's, so what this one remembers is stale.
        let has_passed = lead.node != node || term > lead.term + 1;
        *lead = Lead { node, term };
        if has_passed {
            cluster.presides.send_replace(false);
            relay.rooms.forget_companies();
            if node == cluster.node {
                cluster.announce(|| Letter::Beat(Some(term)));
            }
        }
        has_passed
    });
    if has_passed {
        found(relay);
    }
}

/// The lead is new, or back. The hub moves to it, and whoever may have missed the end of a duel or a trade is resumed.
pub(super) fn found(relay: &Arc<Relay>) {
    for session in relay.sessions.all() {
        session.resume_if_engaged();
        travel::mend(relay, &session);
    }
}

/// Keeps the parties whenever this node leads, and drops all that a lead keeps when it no longer does.
pub async fn preside(relay: Arc<Relay>) {
    let cluster = &relay.cluster;
    let mut lead = cluster.lead.subscribe();
    loop {
        let leads = lead.borrow_and_update().node == cluster.node;
        let reign = async {
            while let Err(error) = party::load(&relay).await {
                tracing::warn!("cannot read the parties: {error:#}");
                sleep(RETRY).await;
            }
            cluster.presides.send_replace(true);
            party::keep(&relay).await;
        };
        tokio::select! {
            biased;
            _ = lead.changed() => {}
            () = reign, if leads => {}
        }
        cluster.presides.send_replace(false);
        relay.parties.clear();
        relay.trades.clear();
        *relay.vault.lock() = Default::default();
    }
}

pub fn hint(relay: &Arc<Relay>, hint: Hint) {
    match relay.cluster.lead() {
        Some(lead) if lead != relay.cluster.node => relay.cluster.tell(lead, Letter::Hint(hint)),
        _ => heed(relay, hint),
    }
}

pub(super) fn heed(relay: &Arc<Relay>, hint: Hint) {
    match hint {
        Hint::Connected(player) => relay.vault.lock().show(relay, player),
        Hint::Arrived(player) => relay.sessions.get(player).iter().for_each(|session| party::arrive(relay, session)),
        Hint::WalkedAway(player, partner) => trade::walk_away(relay, player, partner),
        Hint::PayoutDue => relay.courier.notify_one(),
    }
}

/// Wakes the lead's courier in place of this node's, which is not running.
pub async fn pass_on_payouts(relay: Arc<Relay>) {
    loop {
        match relay.cluster.lead().filter(|&lead| lead != relay.cluster.node) {
            Some(lead) if tokio::time::timeout(RETRY, relay.courier.notified()).await.is_ok() => {
                relay.cluster.tell(lead, Letter::Hint(Hint::PayoutDue));
            }
            Some(_) => {}
            None => sleep(RETRY).await,
        }
    }
}

/// Takes a player out of the Vault's queue. A duel cannot be left.
pub async fn withdraw(relay: &Relay, player: Uuid) -> Result<(), Refusal> {
    match relay.cluster.await_lead().await? {
        lead if lead == relay.cluster.node => relay.vault.lock().withdraw(relay, player),
        lead => relay.cluster.call(lead, Call::Withdraw(player)).await,
    }
}

pub async fn say_to_party(relay: &Relay, character: Uuid, line: Frame) -> Result<(), Refusal> {
    match relay.cluster.await_lead().await? {
        lead if lead == relay.cluster.node => party::say(relay, character, &line),
        lead => relay.cluster.call(lead, Call::PartyChat { character, line }).await,
    }
}

/// Has the lead answer a request, and then goes where it says. Call with the session's turn held.
pub async fn ask(relay: &Arc<Relay>, session: &Session, request: Request) -> Result<()> {
    use Request::{AcceptTrade, AnswerChallenge, ChallengeToDuel, JoinParty, JoinQueue, RequestTrade};
    if matches!(
        request,
        JoinQueue | ChallengeToDuel { .. } | AnswerChallenge { .. } | RequestTrade { .. } | AcceptTrade { .. }
    ) {
        session.engage();
    }
    // Joining stands even if there is a fight to finish before going to the others.
    let may_stay = matches!(request, JoinParty { .. });
    let destination = match relay.cluster.await_lead().await? {
        lead if lead == relay.cluster.node => answer(relay, session, request).await?,
        lead => relay.cluster.call(lead, Call::Request(session.player.id, serde_json::to_string(&request)?)).await?,
    };
    let Some(Destination { place, at }) = destination else { return Ok(()) };
    travel::go(relay, session, place, at).await.or_else(|error| if may_stay { Ok(()) } else { Err(error) })
}

pub(super) async fn answer(relay: &Arc<Relay>, session: &Session, request: Request) -> Result<Option<Destination>> {
    if relay.cluster.await_lead().await? != relay.cluster.node {
        bail!(out_of_reach());
    }
    match request {
        Request::Follow => return party::follow(relay, session).await.map(Some),
        Request::JoinParty { party_id, token } => return recruiting::join(relay, session, party_id, token).await,
        Request::EnterInstance { area } => return instance::enter(relay, session, &area).await,
        Request::CreateParty => party::create(relay, session),
        Request::LeaveParty => party::leave(relay, session),
        Request::Kick { id } => party::kick(relay, session, id),
        Request::Promote { id } => party::promote(relay, session, id),
        Request::Invite { name } => recruiting::invite(relay, session, &name).await,
        Request::Decline { party_id } => recruiting::decline(relay, session, party_id),
        Request::Link => recruiting::link(relay, session),
        Request::Unlink => recruiting::unlink(relay, session),
        Request::ListParty { goal } => recruiting::list(relay, session, goal),
        Request::UnlistParty => recruiting::unlist(relay, session),
        Request::FindParties => recruiting::find(relay, session),
        Request::Ready { ready } => instance::ready(relay, session, ready.unwrap_or(true)),
        Request::RequestTrade { name } => trade::request(relay, session, &name).await,
        Request::AcceptTrade { id } => trade::accept(relay, session, id),
        Request::OfferTrade { id, items, selda } => {
            trade::offer(relay, session, id, items.unwrap_or_default(), selda.unwrap_or_default()).await
        }
        Request::ConfirmTrade { id, version } => trade::confirm(relay, session, id, version).await,
        Request::CancelTrade { id } => trade::cancel(relay, session, id),
        Request::JoinQueue => vault::join(relay, session).await,
        Request::LeaveQueue => vault::leave(relay, session),
        Request::ChallengeToDuel { name } => vault::challenge(relay, session, &name).await,
        Request::AnswerChallenge { id, accept } => vault::answer(relay, session, id, accept),
        Request::Act { room_id, action } => vault::act(relay, session, room_id, action),
        Request::RecallDuel { room_id } => vault::recall(relay, session, room_id).await,
        request => bail!("no handler for {request:?}"),
    }
    .map(|()| None)
}
