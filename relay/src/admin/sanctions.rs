//! Mutes and bans. They belong to a player, whichever character is named, and neither touches what the player owns.

use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use selda_protocol::{Code, Notice, Refusal, Sanction, Selda, close, text};
use serde_json::json;
use sqlx::{PgExecutor, PgPool, types::Json};
use uuid::Uuid;

use super::{BANNED, Done, PAGE, Warrant, notify};
use crate::{
    Relay,
    auth::players,
    db::{self, Tx},
    ledger::{self, Book},
    parse_wallet,
    payouts::claims,
    session::Session,
};

const UNITS: [(&str, u32); 5] =
    [("seconds", 1), ("minutes", 60), ("hours", 3600), ("days", 86_400), ("weeks", 604_800)];
const LONGEST_DAYS: u32 = 3650;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mute,
    Ban,
}

impl Kind {
    fn name(self) -> &'static str {
        if self == Self::Mute { "mute" } else { "ban" }
    }

    fn participle(self) -> &'static str {
        if self == Self::Mute { "muted" } else { "banned" }
    }
}

#[derive(sqlx::FromRow)]
pub struct InForce {
    player_id: Uuid,
    why: String,
    ends_at: Option<DateTime<Utc>>,
}

impl InForce {
    /// `who` starts "… banned".
    fn refusal(&self, kind: Kind, who: &str) -> Refusal {
        let code = if kind == Kind::Mute { Code::Muted } else { Code::Banned };
        let why = self.why.trim_end_matches('.');
        code.because(format!("{who} {} {}. The reason: {why}.", kind.participle(), term(self.ends_at)))
    }
}

fn term(ends_at: Option<DateTime<Utc>>) -> String {
    ends_at.map_or("for good".into(), |end| format!("until {}", end.format("%Y-%m-%d %H:%M UTC")))
}

/// A count and a unit, which may be cut short.
fn seconds(typed: &str) -> Result<u32, Refusal> {
    let typed = typed.trim().to_lowercase();
    let (count, unit) = typed.split_at(typed.find(|c: char| !c.is_ascii_digit()).unwrap_or(typed.len()));
    let unit = unit.trim();
    let stem = unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit);
    let unit = UNITS.iter().find(|(name, _)| !stem.is_empty() && name.starts_with(stem));
    let seconds = unit.and_then(|(_, length)| count.parse::<u32>().ok()?.checked_mul(*length));
    seconds.filter(|seconds| (1..=LONGEST_DAYS * 86_400).contains(seconds)).ok_or_else(|| {
        Code::BadMessage.because(format!("A duration is like 30m, 12h, 7 days or 2 weeks, up to {LONGEST_DAYS} days."))
    })
}

/// The player that a name, a wallet or an id stands for, and how the record calls them. A wallet need not have played.
async fn find(db: &PgPool, typed: &str) -> Result<(Uuid, String)> {
    let id = match parse_wallet(typed) {
        Ok(wallet) => Some(players::of_wallet(db, &wallet).await?),
        Err(_) => typed.trim().parse::<Uuid>().ok(),
    };
    let name_key = text::name(typed).ok().map(|name| text::name_key(&name));
    let sql = "select id, wallet_address, (
                   select name from characters where player_id = p.id order by name_key is distinct from $2, created_at limit 1
               ) from players p where id = coalesce(
                   (select coalesce(adopted_by, id) from players where id = $1), (select player_id from characters where name_key = $2)
               )";
    let found: Option<(Uuid, Option<String>, Option<String>)> =
        sqlx::query_as(sql).bind(id).bind(name_key).fetch_optional(db).await?;
    let Some((player, wallet, name)) = found else {
        bail!(Code::NotFound.because("No player has that name, wallet or id."));
    };
    let account = wallet.unwrap_or_else(|| format!("guest {player}"));
    Ok((player, name.map_or(account.clone(), |name| format!("{name} ({account})"))))
}

/// Replaces one of the same kind.
pub async fn impose(db: &PgPool, warrant: &Warrant, kind: Kind, typed: &str, duration: Option<&str>) -> Result<Done> {
    let seconds = duration.map(seconds).transpose()?.map(f64::from);
    let (player, called) = find(db, typed).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    // A guest may have been adopted before the lock was had.
    let sql = "insert into sanctions (player_id, kind, why, ends_at)
               select coalesce(adopted_by, id), $2, $3, now() + make_interval(secs => $4) from players where id = $1
               on conflict (player_id, kind) do update set why = $3, ends_at = excluded.ends_at, created_at = now() returning ends_at";
    let query = sqlx::query_scalar(sql).bind(player).bind(kind.name()).bind(&warrant.why).bind(seconds);
    let ends_at: Option<DateTime<Utc>> = query.fetch_one(&mut *tx).await?;
    if kind == Kind::Ban {
        notify(&mut tx, BANNED, "").await?;
    }
    let what = format!("{called} is {} {}.", kind.participle(), term(ends_at));
    let details = json!({ "player": player, "expiresAt": ends_at.map(|end| end.timestamp()) });
    warrant.commit(tx, kind.name(), what, details).await
}

pub async fn lift(db: &PgPool, warrant: &Warrant, kind: Kind, typed: &str) -> Result<Done> {
    let (player, called) = find(db, typed).await?;
    let mut tx = db::begin_for(db, &[player]).await?;
    let query = sqlx::query("delete from sanctions_in_force where player_id = $1 and kind = $2");
    if query.bind(player).bind(kind.name()).execute(&mut *tx).await?.rows_affected() == 0 {
        bail!(Code::NotFound.because(format!("{called} is not {}.", kind.participle())));
    }
    let what = format!("{called} is no longer {}.", kind.participle());
    warrant.commit(tx, &format!("un{}", kind.name()), what, json!({ "player": player })).await
}

/// Those in force, newest first.
pub async fn list(db: &PgPool) -> Result<Vec<Sanction>> {
    let sql = "select jsonb_build_object(
                   'player', p.id, 'wallet', wallet_address, 'kind', kind, 'why', why,
                   'name', (select name from characters where player_id = p.id order by created_at limit 1),
                   'at', extract(epoch from date_trunc('second', s.created_at))::int8,
                   'expiresAt', extract(epoch from date_trunc('second', ends_at))::int8
               ) from sanctions_in_force s join players p on p.id = player_id order by s.created_at desc limit $1";
    let sanctions: Vec<Json<Sanction>> = sqlx::query_scalar(sql).bind(PAGE).fetch_all(db).await?;
    Ok(sanctions.into_iter().map(|Json(sanction)| sanction).collect())
}

pub async fn in_force(db: impl PgExecutor<'_>, kind: Kind, players: &[Uuid]) -> Result<Vec<InForce>> {
    let sql = "select player_id, why, ends_at from sanctions_in_force where kind = $1 and player_id = any($2)";
    Ok(sqlx::query_as(sql).bind(kind.name()).bind(players).fetch_all(db).await?)
}

/// Every kind of speech starts here: it counts against the rate of chat, and a mute refuses it.
pub async fn admit_speech(relay: &Relay, session: &Session) -> Result<()> {
    session.chat.lock().admit("messages")?;
    match in_force(&relay.db, Kind::Mute, &[session.player.id]).await?.pop() {
        Some(mute) => bail!(mute.refusal(Kind::Mute, "You are")),
        None => Ok(()),
    }
}

/// Refuses a banned player. Call with the turn held, so that a ban which comes later finds their socket.
///
/// A wallet that is banned for good will never reach the Bank, so a sign-in that it has `signed` claims its balance.
pub async fn admit(relay: &Relay, session: &Session, signed: bool) -> Result<()> {
    let player = session.player;
    let Some(ban) = in_force(&relay.db, Kind::Ban, &[player.id]).await?.pop() else { return Ok(()) };
    let mut refusal = ban.refusal(Kind::Ban, "You are");
    let balance = ledger::holding(&relay.db, Book::Balance(player.id)).await?;
    if balance > Selda::ZERO && ban.ends_at.is_none() {
        refusal.message += &if signed {
            match claims::claim(relay, session, &ledger::fresh_key(), balance, None).await.map_err(crate::refusal) {
                Ok(()) => format!(" Your {balance} SELDA has been claimed for your wallet."),
                Err(why_not) => format!(" Your {balance} SELDA is kept for you, and was not claimed: {why_not}"),
            }
        } else {
            format!(" Connect your wallet again to claim your {balance} SELDA.")
        };
    }
    bail!(refusal)
}

/// A guest's mute goes with them to a wallet. A banned guest stays as they are.
pub async fn adopt(tx: &mut Tx, guest: Uuid, adopter: Uuid) -> Result<()> {
    if let Some(ban) = in_force(&mut **tx, Kind::Ban, &[guest]).await?.pop() {
        bail!(ban.refusal(Kind::Ban, "This browser's guest is"));
    }
    let sql = "with moved as (delete from sanctions where player_id = $1 and kind = 'mute' returning *)
               insert into sanctions select $2, kind, why, ends_at, created_at from moved
               on conflict (player_id, kind) do update set why = excluded.why, ends_at = excluded.ends_at
               where excluded.ends_at > sanctions.ends_at";
    sqlx::query(sql).bind(guest).bind(adopter).execute(&mut **tx).await?;
    Ok(())
}

/// Closes the socket of each of this node's players who is banned. Their seat then lapses as after any lost socket.
pub(super) async fn expel(relay: &Relay) -> Result<()> {
    let sessions = relay.sessions.all();
    let players: Vec<Uuid> = sessions.iter().map(|session| session.player.id).collect();
    for ban in in_force(&relay.db, Kind::Ban, &players).await? {
        let Some(session) = sessions.iter().find(|session| session.player.id == ban.player_id).cloned() else {
            continue;
        };
        relay.spawn(async move {
            let _turn = session.turn.lock().await;
            if let Some(wire) = session.wire() {
                wire.send(&Notice::Error(ban.refusal(Kind::Ban, "You are")));
                wire.close(close::BANNED, "banned");
            }
        });
    }
    Ok(())
}
