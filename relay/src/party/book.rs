//! Every party, under one lock, so that a race for a seat has one winner.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    sync::Arc,
};

use chrono::{DateTime, Utc};
use selda_protocol::{Code, Notice, PARTY_SEATS, Parting, PartyMember, PartyView, Refusal};
use tokio::time::Instant;
use uuid::Uuid;

use super::instance::{self, Check};
use crate::{
    Relay,
    rooms::{Banner, Order},
    session::Session,
    socket::Frame,
};

pub struct Member {
    pub player: Uuid,
    pub view: PartyMember,
    pub joined_at: DateTime<Utc>,
    /// When it was last known to be online.
    pub seen_at: Instant,
}

#[derive(Clone)]
pub struct Link {
    pub token: String,
    pub expires_at: DateTime<Utc>,
    pub uses_left: u32,
}

#[derive(Default)]
pub struct Party {
    pub id: Uuid,
    pub leader: Uuid,
    pub members: Vec<Member>,
    pub created_at: DateTime<Utc>,
    pub listed: bool,
    pub goal: Option<String>,
    pub link: Option<Link>,
    /// Characters, and when their invitations lapse.
    pub invited: VecDeque<(Uuid, Instant)>,
    /// Those kicked lately, who come back only by invitation.
    pub barred: VecDeque<Uuid>,
    pub check: Option<Check>,
    /// What the members were last sent.
    pub shown: Option<PartyView>,
}

#[derive(Default)]
pub struct Book {
    pub parties: HashMap<Uuid, Party>,
    /// The party of each character, and of each link's token.
    pub of: HashMap<Uuid, Uuid>,
    pub links: HashMap<String, Uuid>,
    /// Listed parties that have a free seat and someone online, by age.
    pub recruiting: BTreeSet<(DateTime<Utc>, Uuid)>,
    /// Parties that differ from their rows, each with the number of its last change.
    pub unsaved: HashMap<Uuid, u64>,
    changes: u64,
}

impl Member {
    /// The session's character, as it is now.
    pub fn of(relay: &Relay, session: &Session) -> Result<Self, Refusal> {
        let (avatar, area) = (session.avatar()?, relay.content.areas[session.place()?.area].info.key.clone());
        let (id, look, online) = (avatar.character, avatar.sheet().look, session.is_online());
        let view = PartyMember { id, look, area, online, ready: false };
        Ok(Self { player: avatar.player, view, joined_at: Utc::now(), seen_at: Instant::now() })
    }

    pub fn session(&self, relay: &Relay) -> Option<Arc<Session>> {
        relay.sessions.playing(self.player, self.view.id)
    }

    fn refresh(&mut self, relay: &Relay) {
        match self.session(relay).and_then(|session| Self::of(relay, &session).ok()) {
            Some(now) if now.view.online => {
                (self.view, self.seen_at) = (PartyMember { ready: self.view.ready, ..now.view }, now.seen_at);
            }
            _ => (self.view.online, self.view.ready) = (false, false),
        }
    }

    /// Has its room, which shows a party first, look its party up again.
    fn rally(&self, relay: &Relay) {
        if let Some(session) = self.session(relay) {
            relay.spawn(async move {
                let _unseated_since = session.order(Order::Rally).await;
            });
        }
    }
}

impl Party {
    pub fn member(&mut self, character: Uuid) -> Result<&mut Member, Refusal> {
        let member = self.members.iter_mut().find(|member| member.view.id == character);
        member.ok_or_else(|| Code::NotFound.because("They are not in your party."))
    }

    /// The members, leader first.
    pub fn ranked(&self) -> impl Iterator<Item = &Member> {
        let leads = |member: &&Member| member.view.id == self.leader;
        self.members.iter().filter(leads).chain(self.members.iter().filter(move |member| !leads(member)))
    }

    pub fn view(&self) -> PartyView {
        PartyView {
            party_id: self.id,
            leader: self.leader,
            members: self.members.iter().map(|member| member.view.clone()).collect(),
            listed: self.listed,
            goal: self.goal.clone(),
            linked: self.link.is_some(),
        }
    }

    pub fn tell(&self, relay: &Relay, notice: &Notice) {
        self.send(relay, &Frame::text(notice));
    }

    pub fn send(&self, relay: &Relay, frame: &Frame) {
        self.members.iter().filter_map(|member| member.session(relay)?.wire()).for_each(|wire| wire.send_frame(frame));
    }

    /// Lets the directory of rooms hold seats for the party as it now is.
    pub fn hold_seats(&self, relay: &Relay) {
        let company: Vec<_> = self.ranked().map(|member| member.view.id).collect();
        let node = self.ranked().next().and_then(|leader| leader.session(relay)?.home()).unwrap_or(relay.cluster.node);
        relay.rooms.set_company(&company, Some(Banner { party: self.id, node }));
    }

    /// A ready check ends with it, as it was the old leader who had opened the area.
    pub fn hand_over(&mut self, relay: &Relay, leader: Uuid) {
        self.leader = leader;
        instance::call_off(relay, self);
        self.hold_seats(relay);
    }
}

impl Book {
    pub fn party_of(&mut self, character: Uuid) -> Result<&mut Party, Refusal> {
        let party = self.of.get(&character).and_then(|id| self.parties.get_mut(id));
        party.ok_or_else(|| Code::NoParty.because("You are not in a party."))
    }

    /// `what` completes "Only the leader can …".
    pub fn led_by(&mut self, character: Uuid, what: &str) -> Result<&mut Party, Refusal> {
        let party = self.party_of(character)?;
        if party.leader != character {
            return Err(Code::NotAllowed.because(format!("Only the leader can {what}.")));
        }
        Ok(party)
    }

    /// The character's party, new if it has none.
    pub fn party_for(&mut self, relay: &Arc<Relay>, session: &Session) -> Result<&mut Party, Refusal> {
        let member = Member::of(relay, session)?;
        let leader = member.view.id;
        if !self.of.contains_key(&leader) {
            let id = Uuid::new_v4();
            self.parties.insert(id, Party { id, leader, created_at: member.joined_at, ..Party::default() });
            self.add(relay, id, member);
        }
        self.party_of(leader)
    }

    /// The caller has checked that there is a seat. The member leaves any other party.
    pub fn add(&mut self, relay: &Arc<Relay>, id: Uuid, member: Member) {
        self.remove(relay, member.view.id, Parting::Left);
        let Some(party) = self.parties.get_mut(&id) else { return };
        self.of.insert(member.view.id, id);
        party.members.push(member);
        party.hold_seats(relay);
        party.members.last().inspect(|member| member.rally(relay));
        self.changed(relay, id);
    }

    pub fn remove(&mut self, relay: &Arc<Relay>, character: Uuid, reason: Parting) {
        let Some(party) = self.of.remove(&character).and_then(|id| self.parties.get_mut(&id)) else { return };
        let Some(place) = party.members.iter().position(|member| member.view.id == character) else { return };
        let (id, member) = (party.id, party.members.remove(place));
        if let Some(session) = member.session(relay) {
            session.send(&Notice::PartyLeft { party_id: id, reason });
        }
        relay.rooms.set_company(&[character], None);
        member.rally(relay);
        let heir = party.members.iter().find(|member| member.view.online).or(party.members.first());
        match heir.map(|heir| heir.view.id) {
            Some(heir) if party.leader == character => party.hand_over(relay, heir),
            Some(_) => party.hold_seats(relay),
            None => {
                self.recruiting.remove(&(party.created_at, id));
                self.set_link(id, None);
                self.parties.remove(&id);
            }
        }
        self.changed(relay, id);
    }

    pub fn set_link(&mut self, id: Uuid, link: Option<Link>) {
        let Some(party) = self.parties.get_mut(&id) else { return };
        if let Some(old) = std::mem::replace(&mut party.link, link) {
            self.links.remove(&old.token);
        }
        self.links.extend(party.link.as_ref().map(|link| (link.token.clone(), id)));
    }

    /// Call after changing what a party's rows hold.
    pub fn changed(&mut self, relay: &Arc<Relay>, id: Uuid) {
        self.changes += 1;
        self.unsaved.insert(id, self.changes);
        self.show(relay, id);
    }

    /// Looks at where the members are, tells them if anything is new, and lets a ready check go on.
    pub fn show(&mut self, relay: &Arc<Relay>, id: Uuid) {
        let Some(party) = self.parties.get_mut(&id) else { return };
        party.members.iter_mut().for_each(|member| member.refresh(relay));
        instance::go_on(relay, party);
        let view = party.view();
        if party.shown.as_ref() != Some(&view) {
            party.tell(relay, &Notice::Party(view.clone()));
            if view.listed && view.members.len() < PARTY_SEATS && view.members.iter().any(|member| member.online) {
                self.recruiting.insert((party.created_at, id));
            } else {
                self.recruiting.remove(&(party.created_at, id));
            }
            party.shown = Some(view);
        }
    }
}
