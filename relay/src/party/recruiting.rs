//! The three ways into a party: an invitation, an invite link and the finder.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use chrono::{TimeDelta, Utc};
use selda_protocol::{Code, Notice, PARTY_SEATS, Refusal, text};
use tokio::time::Instant;
use uuid::Uuid;

use super::{
    amend,
    book::{Book, Link, Member},
};
use crate::{
    Relay,
    auth::players::new_token,
    rooms::travel::{self, Destination},
    session::Session,
    social::blocks,
};

const INVITATION_LASTS: Duration = Duration::from_secs(120);
/// Past this many, a party's oldest invitation lapses.
const INVITATIONS: usize = 32;
const LINK_LASTS: TimeDelta = TimeDelta::hours(2);
const LINK_USES: u32 = 10;
const FOUND: usize = 30;

pub async fn invite(relay: &Arc<Relay>, session: &Session, typed: &str) -> Result<()> {
    let from = session.avatar()?.sheet().look.name;
    let name = text::name(typed)?;
    let sql = "select player_id, id from characters where name_key = $1";
    let found: Option<(Uuid, Uuid)> = sqlx::query_as(sql).bind(text::name_key(&name)).fetch_optional(&relay.db).await?;
    let found = found.and_then(|(player, id)| Some((relay.sessions.playing(player, id)?, id)));
    let Some((guest, invited)) = found.filter(|(guest, _)| guest.is_online()) else {
        bail!(Code::NotFound.because(format!("Nobody called {name} is playing now.")));
    };
    blocks::admit(&relay.db, session.player.id, guest.player.id, &name).await?;
    amend(relay, session, |book, character| {
        if invited == character || book.party_of(character).is_ok_and(|party| party.member(invited).is_ok()) {
            return Err(Code::NotAllowed.because(format!("{name} is with you already.")));
        }
        session.invitations.lock().admit("invitations")?;
        let party = book.party_for(relay, session)?;
        party.invited.retain(|&(other, _)| other != invited);
        party.invited.truncate(INVITATIONS - 1);
        party.invited.push_front((invited, Instant::now() + INVITATION_LASTS));
        guest.send(&Notice::Invited { party_id: party.id, from, seconds_left: INVITATION_LASTS.as_secs() as u32 });
        Ok(party.id)
    })
}

pub fn decline(relay: &Relay, session: &Session, id: Uuid) -> Result<()> {
    let (avatar, mut book) = (session.avatar()?, relay.parties.0.lock());
    if let Some(party) = book.parties.get_mut(&id)
        && let Some(place) = party.invited.iter().position(|&(invited, _)| invited == avatar.character)
    {
        party.invited.remove(place);
        party.tell(relay, &Notice::Declined { name: avatar.sheet().look.name });
    }
    Ok(())
}

fn admit(relay: &Arc<Relay>, book: &mut Book, id: Uuid, member: Member, by_link: bool) -> Result<(), Refusal> {
    let character = member.view.id;
    let party = book.parties.get_mut(&id).ok_or_else(|| Code::NotFound.because("That party has broken up."))?;
    if party.member(character).is_ok() {
        return Ok(());
    }
    let is_invited = party.invited.iter().any(|&(invited, until)| invited == character && Instant::now() < until);
    if !is_invited && (party.barred.contains(&character) || !(by_link || party.listed)) {
        return Err(Code::NotAllowed.because("You need an invitation to that party."));
    }
    if party.members.len() >= PARTY_SEATS {
        return Err(Code::PartyFull.because("That party is full."));
    }
    party.invited.retain(|&(invited, _)| invited != character);
    party.barred.retain(|&barred| barred != character);
    if let Some(link) = party.link.as_mut().filter(|_| by_link) {
        link.uses_left -= 1;
        if link.uses_left == 0 {
            book.set_link(id, None);
        }
    }
    book.add(relay, id, member);
    Ok(())
}

fn linked(book: &Book, token: &str) -> Result<Uuid, Refusal> {
    let party = book.links.get(token.trim()).and_then(|id| book.parties.get(id));
    let party = party.filter(|party| party.link.as_ref().is_some_and(|link| Utc::now() < link.expires_at));
    let refusal = || Code::BadToken.because("That invite link has expired or was withdrawn. Ask for a new one.");
    party.map(|party| party.id).ok_or_else(refusal)
}

/// Returns where the party is, for someone who came by its link.
pub async fn join(
    relay: &Arc<Relay>,
    session: &Session,
    id: Option<Uuid>,
    token: Option<String>,
) -> Result<Option<Destination>> {
    amend(relay, session, |book, character| {
        let id = match (&token, id) {
            (Some(token), _) => linked(book, token)?,
            (None, id) => id.ok_or_else(|| Code::BadMessage.because("Give a partyId, or an invite link's token."))?,
        };
        admit(relay, book, id, Member::of(relay, session)?, token.is_some())?;
        super::gather(relay, book.party_of(character)?);
        Ok(id)
    })?;
    Ok(if token.is_some() { super::follow(relay, session).await.ok() } else { None })
}

/// The party's link, new if it has none.
pub fn link(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    let mut book = relay.parties.0.lock();
    let party = book.party_for(relay, session)?;
    let fresh = || Link { token: new_token(), expires_at: Utc::now() + LINK_LASTS, uses_left: LINK_USES };
    let (id, link) = (party.id, party.link.clone().unwrap_or_else(fresh));
    book.set_link(id, Some(link.clone()));
    book.changed(relay, id);
    // In the fragment, which a browser sends to no server and so to no log.
    let url = format!("{}/#invite={}", relay.config.origins[0], link.token);
    let Link { token, expires_at, uses_left } = link;
    session.send(&Notice::Link { token, url, expires_at: expires_at.timestamp(), uses_left });
    Ok(())
}

pub fn unlink(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    amend(relay, session, |book, character| {
        let id = book.led_by(character, "withdraw the link")?.id;
        book.set_link(id, None);
        Ok(id)
    })
}

pub fn list(relay: &Arc<Relay>, session: &Session, goal: Option<String>) -> Result<()> {
    travel::at_hub(relay, session, "list a party")?;
    let goal = goal.map(|typed| travel::area_named(&relay.content, &typed)).transpose()?;
    amend(relay, session, |book, character| {
        book.party_for(relay, session)?;
        let party = book.led_by(character, "list the party")?;
        (party.listed, party.goal) = (true, goal.map(|area| relay.content.areas[area].info.key.clone()));
        Ok(party.id)
    })
}

pub fn unlist(relay: &Arc<Relay>, session: &Session) -> Result<()> {
    amend(relay, session, |book, character| {
        let party = book.led_by(character, "take the party off the list")?;
        (party.listed, party.goal) = (false, None);
        Ok(party.id)
    })
}

pub fn find(relay: &Relay, session: &Session) -> Result<()> {
    travel::at_hub(relay, session, "find a party")?;
    let parties = {
        let book = relay.parties.0.lock();
        let newest = book.recruiting.iter().rev().take(FOUND);
        newest.filter_map(|(_, id)| Some(book.parties.get(id)?.view())).collect()
    };
    session.send(&Notice::PartiesFound { parties });
    Ok(())
}
