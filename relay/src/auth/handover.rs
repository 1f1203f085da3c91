//! One-time links that carry a guest to another browser, such as a phone's or a wallet's own.

use anyhow::{Result, bail};
use chrono::{DateTime, Utc};
use selda_protocol::{Code, Notice};
use sqlx::PgPool;
use uuid::Uuid;

use super::players::{hash, new_token};
use crate::{Relay, session::Session};

/// Besides the first. The oldest makes way.
const BROWSERS: i64 = 4;

/// Replaces any earlier link.
pub async fn offer(relay: &Relay, session: &Session) -> Result<()> {
    if session.player.wallet.is_some() {
        bail!(Code::NotAllowed.because("Only a guest needs a link. Sign in there with your wallet."));
    }
    let token = new_token();
    let sql = "insert into handovers values ($1, $2, now() + '10 minutes')
               on conflict (player_id) do update set token = $2, expires_at = excluded.expires_at returning expires_at";
    let query = sqlx::query_scalar(sql).bind(session.player.id).bind(hash(&token));
    let expires_at: DateTime<Utc> = query.fetch_one(&relay.db).await?;
    // In the fragment, which a browser sends to no server and so to no log.
    let url = format!("{}/#guest={token}", relay.config.origins[0]);
    session.send(&Notice::Handover { url, expires_at: expires_at.timestamp() });
    Ok(())
}

/// Spends a link's token. Returns its guest, and a guest token for the browser that brought it.
pub async fn redeem(db: &PgPool, token: &str) -> Result<(Uuid, String)> {
    let guest_token = new_token();
    let sql = "with spent as (
                   delete from handovers using players p
                   where token = $1 and expires_at > now() and p.id = player_id and p.adopted_by is null returning player_id
               ), oldest as (
                   delete from carried_guests where token in (
                       select token from carried_guests join spent using (player_id) order by created_at desc offset $3
                   )
               )
               insert into carried_guests select $2, player_id from spent returning player_id";
    let query = sqlx::query_scalar(sql).bind(hash(token)).bind(hash(&guest_token)).bind(BROWSERS - 1);
    let Some(guest) = query.fetch_optional(db).await? else {
        bail!(Code::BadToken.because("That link has been used, or has expired. Make a new one where you played."));
    };
    Ok((guest, guest_token))
}
