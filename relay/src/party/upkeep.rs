//! Looks after every party once a second, and keeps them in the database so that they outlast a restart.

use std::{collections::HashMap, sync::Arc, time::Duration};

use anyhow::Result;
use chrono::{DateTime, Utc};
use selda_protocol::{Parting, PartyMember};
use selda_world::Sheet;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::book::{Link, Member, Party};
use crate::{Relay, characters};

const ROUND: Duration = Duration::from_secs(1);

#[derive(sqlx::FromRow)]
struct Row {
    id: Uuid,
    leader_character_id: Uuid,
    status: String,
    goal: Option<String>,
    link_token: Option<String>,
    link_expires_at: Option<DateTime<Utc>>,
    link_uses_left: Option<i32>,
    created_at: DateTime<Utc>,
}

/// Reads the saved parties, whose members are all away until they come back.
pub async fn load(relay: &Relay) -> Result<()> {
    let rows: Vec<Row> = sqlx::query_as("select * from parties").fetch_all(&relay.db).await?;
    let sql = "select party_id, character_id, joined_at from party_members order by joined_at";
    let seats: Vec<(Uuid, Uuid, DateTime<Utc>)> = sqlx::query_as(sql).fetch_all(&relay.db).await?;
    let stored = characters::load(relay, &seats.iter().map(|seat| seat.1).collect::<Vec<_>>()).await?;
    let stored: HashMap<_, _> = stored.into_iter().map(|stored| (stored.character.id, stored)).collect();
    let book = &mut *relay.parties.0.lock();
    for Row {
        id,
        leader_character_id: leader,
        status,
        goal,
        created_at,
        link_token,
        link_expires_at,
        link_uses_left,
    } in rows
    {
        book.parties.insert(id, Party { id, leader, created_at, listed: status == "listed", goal, ..Party::default() });
        let link = || {
            Some(Link { token: link_token?, expires_at: link_expires_at?, uses_left: link_uses_left?.try_into().ok()? })
        };
        book.set_link(id, link());
    }
    for (party_id, id, joined_at) in seats {
        let (Some(party), Some(stored)) = (book.parties.get_mut(&party_id), stored.get(&id)) else { continue };
        let (look, area) = (Sheet::of(&relay.content, &stored.character).look, stored.character.area.clone());
        let view = PartyMember { id, look, area, online: false, ready: false };
        party.members.push(Member { player: stored.player, view, joined_at, seen_at: Instant::now() });
        book.of.insert(id, party_id);
    }
    book.parties.values().for_each(|party| party.hold_seats(relay));
    Ok(())
}

pub async fn keep(relay: &Arc<Relay>) {
    let tending = async {
        loop {
            sleep(ROUND).await;
            let ids: Vec<_> = relay.parties.0.lock().parties.keys().copied().collect();
            ids.into_iter().for_each(|id| tend(relay, id));
        }
    };
    // Apart, so that a slow database holds up no ready check.
    let saving = async {
        loop {
            sleep(ROUND).await;
            save(relay).await;
        }
    };
    tokio::join!(tending, saving);
}

/// Lets go of the long absent and of an old link, finds a leader who is there, and brings strays in.
fn tend(relay: &Arc<Relay>, id: Uuid) {
    let (mut book, config) = (relay.parties.0.lock(), &relay.config);
    book.show(relay, id);
    let Some(party) = book.parties.get_mut(&id) else { return };
    super::gather(relay, party);
    let away_for = |member: &Member, limit| !member.view.online && member.seen_at.elapsed() > limit;
    let gone = party.members.iter().filter(|member| away_for(member, config.party_grace));
    let gone: Vec<_> = gone.map(|member| member.view.id).collect();
    let has_expired = party.link.as_ref().is_some_and(|link| link.expires_at <= Utc::now());
    let is_leaderless = party.ranked().next().is_some_and(|leader| away_for(leader, config.seat_grace));
    if let Some(heir) = party.members.iter().find(|member| is_leaderless && member.view.online) {
        party.hand_over(relay, heir.view.id);
        book.changed(relay, id);
    }
    if has_expired {
        book.set_link(id, None);
        book.changed(relay, id);
    }
    gone.into_iter().for_each(|character| book.remove(relay, character, Parting::Left));
}

fn row(party: &Party) -> Value {
    let link = party.link.as_ref();
    json!({
        "id": party.id,
        "leader_character_id": party.leader,
        "status": if party.listed { "listed" } else { "private" },
        "goal": party.goal,
        "link_token": link.map(|link| &link.token),
        "link_expires_at": link.map(|link| link.expires_at.to_rfc3339()),
        "link_uses_left": link.map(|link| link.uses_left),
        "created_at": party.created_at.to_rfc3339(),
    })
}

/// Writes the parties that have changed, as they all were at one moment. What fails is written the next time.
pub async fn save(relay: &Relay) {
    let (mut parties, mut members) = (vec![], vec![]);
    let unsaved = {
        let book = relay.parties.0.lock();
        for party in book.unsaved.keys().filter_map(|id| book.parties.get(id)) {
            parties.push(row(party));
            members.extend(party.members.iter().map(|member| {
                json!({ "party_id": party.id, "character_id": member.view.id, "joined_at": member.joined_at.to_rfc3339() })
            }));
        }
        book.unsaved.clone()
    };
    if unsaved.is_empty() || !relay.cluster.surely_leads() {
        return;
    }
    let written = async {
        let mut tx = relay.db.begin().await?;
        let ids: Vec<_> = unsaved.keys().copied().collect();
        sqlx::query("delete from parties where id = any($1)").bind(ids).execute(&mut *tx).await?;
        let sql = "insert into parties select * from jsonb_populate_recordset(null::parties, $1)";
        sqlx::query(sql).bind(Value::Array(parties)).execute(&mut *tx).await?;
        let sql = "insert into party_members select * from jsonb_populate_recordset(null::party_members, $1)
                   on conflict (character_id) do update set party_id = excluded.party_id, joined_at = excluded.joined_at";
        sqlx::query(sql).bind(Value::Array(members)).execute(&mut *tx).await?;
        tx.commit().await
    };
    match written.await {
        Ok(()) => relay.parties.0.lock().unsaved.retain(|id, change| unsaved.get(id) != Some(change)),
        Err(error) => tracing::warn!("cannot save {} parties yet: {error}", unsaved.len()),
    }
}
