//! What a node does when another comes, goes or writes. Letters are read in order, so anything slow is spawned.

use std::sync::Arc;

use anyhow::Result;
use futures_util::FutureExt;
use selda_protocol::Refusal;
use serde::Serialize;
use uuid::Uuid;

use super::{Call, Letter, Node, Subject, lead, letter, out_of_reach};
use crate::{
    Relay, characters, chat, ledger,
    party::{self, instance},
    rooms::{self, travel},
    session::{Session, mirror},
    social::blocks,
};

pub fn meet(relay: &Arc<Relay>, peer: Node) {
    tracing::info!(peer, "a node has joined");
    let cluster = &relay.cluster;
    cluster.peers.write().insert(peer);
    relay.sessions.all().iter().for_each(|session| session.introduce(peer));
    cluster.tell(peer, cluster.beat());
    party::introduce(relay);
    relay.rooms.cleared_here().into_iter().for_each(|number| cluster.tell(peer, Letter::Cleared(number)));
    if cluster.lead() == Some(peer) {
        // It tells of the parties that there are, and not of those that have ended meanwhile.
        relay.rooms.forget_companies();
        lead::found(relay);
    }
}

pub fn part(relay: &Arc<Relay>, peer: Node) {
    tracing::info!(peer, "a node has gone");
    relay.cluster.part(peer);
    relay.sessions.everyone().iter().for_each(|session| session.lose_node(relay, peer));
}

pub async fn read(relay: &Arc<Relay>, from: Node, letter: Letter) {
    let sessions = &relay.sessions;
    match letter {
        Letter::Beat(Some(term)) => lead::proclaim(relay, from, term),
        Letter::Presence(presence) => mirror::update(relay, from, *presence).await,
        Letter::Left(writer) => mirror::remove(relay, writer).await,
        Letter::Company(characters, party) if relay.cluster.lead() == Some(from) => {
            relay.rooms.note_company(&characters, party);
        }
        Letter::Cleared(number) => relay.rooms.note_cleared(number),
        Letter::Frame(player, socket, frame) => {
            sessions.here(player).and_then(|session| session.socket(socket)).inspect(|wire| wire.send_frame(&frame));
        }
        Letter::InTurn(player, frame) if sessions.here(player).is_some() => sessions.send_in_turn(relay, player, frame),
        Letter::GlobalChat(line) => {
            let _too_many_are_talking = chat::say_to_all(relay, &line);
        }
        Letter::Order(writer, order) => {
            if let Some(session) = sessions.hosted(writer) {
                let _unseated_since = session.order(order).await;
            }
        }
        Letter::Record(player, room, record) => {
            sessions.here(player).map(|session| session.record(relay, room, record));
        }
        Letter::Unseat(player, room) => {
            sessions.here(player).inspect(|session| session.lose_room(relay, room));
        }
        Letter::Show(player, subject) if sessions.here(player).is_some() => {
            relay.spawn(show(relay.clone(), player, subject));
        }
        Letter::Hint(hint) => lead::heed(relay, hint),
        Letter::Muster(area, players) => {
            instance::take_in(relay, area, players.into_iter().filter_map(|player| sessions.get(player)).collect());
        }
        Letter::Call(number, call) => Caller { relay: relay.clone(), node: from, number }.serve(*call).await,
        Letter::Answer(number, answer) => {
            relay.cluster.calls.lock().remove(&(from, number)).map(|reply| reply.send(answer.into_vec()));
        }
        _ => {}
    }
}

async fn show(relay: Arc<Relay>, player: Uuid, subject: Subject) {
    match subject {
        Subject::Characters => characters::show(&relay, &[player]).await,
        Subject::Balance => ledger::show(&relay, player).await,
        Subject::Blocks => {
            if let Err(error) = blocks::reload(&relay, player).await {
                tracing::warn!("cannot pass a block on: {error:#}");
            }
        }
    }
}

struct Caller {
    relay: Arc<Relay>,
    node: Node,
    number: u64,
}

impl Caller {
    async fn serve(self, call: Call) {
        let relay = self.relay.clone();
        let known = |session: Option<Arc<Session>>| session.ok_or_else(out_of_reach);
        match call {
            Call::Ask(writer, order) => {
                // Handed over before the next letter is read, which may be a later order.
                let answer = async { known(relay.sessions.hosted(writer))?.put_to_room(order).await }.await;
                self.answer_later(async move { Ok(answer?.await?) });
            }
            Call::Hold { player, character, place } => {
                self.answer(
                    known(relay.sessions.get(player)).and_then(|it| rooms::hold(&relay, &it, character, place)),
                );
            }
            Call::Yield(player) => {
                self.answer_later(async move { known(relay.sessions.here(player))?.make_way(&relay).await })
            }
            Call::Summon { player, character, to } => self.answer_later(async move {
                let session = known(relay.sessions.here(player))?;
                Ok(travel::summon(&relay, &session, character, to).boxed().await?)
            }),
            Call::Request(player, request) => self.answer_later(async move {
                let session = known(relay.sessions.get(player))?;
                lead::answer(&relay, &session, serde_json::from_str(&request)?).await
            }),
            Call::Withdraw(player) => self.answer(relay.vault.lock().withdraw(&relay, player)),
            Call::PartyChat { character, line } => self.answer(party::say(&relay, character, &line)),
        }
    }

    fn answer(&self, outcome: Result<impl Serialize, Refusal>) {
        self.relay.cluster.tell(self.node, Letter::Answer(self.number, letter::encode(&outcome).into()));
    }

    /// As with a client's own request, the work is never cancelled half-way.
    fn answer_later<T: Serialize>(self, work: impl Future<Output = Result<T>> + Send + 'static) {
        self.relay.tasks.clone().spawn(async move { self.answer(work.await.map_err(crate::refusal)) });
    }
}
