//! What an admin sees and does, from the page or the command line. It goes through the database, which tells running relays.

pub mod access;
mod gifts;
mod history;
mod holds;
mod record;
mod reports;
mod roll;
pub(crate) mod routes;
pub(crate) mod sanctions;

use std::{sync::Arc, time::Duration};

use anyhow::{Result, bail};
use selda_client::Pubkey;
use selda_protocol::{AdminAction, AdminView, Code, Notice, Selda, text};
use selda_world::Content;
use serde_json::{Value, json};
use sqlx::{PgPool, postgres::PgListener};
use uuid::Uuid;

pub use self::record::{Done, Warrant};
pub(crate) use self::roll::keep as keep_roll;
use self::sanctions::Kind;
pub use crate::vault::seasons::{Prize, SeasonEnd, end_season};
use crate::{Relay, characters, db::Tx, ledger, parse_wallet};

const CHANGED_PLAYER: &str = "selda_player";
const BANNED: &str = "selda_ban";
const ANNOUNCED: &str = "selda_announcement";
/// The most rows of a list.
const PAGE: i64 = 200;

/// Does one thing, and puts it on the record in the same transaction.
pub async fn act(db: &PgPool, content: &Content, warrant: &Warrant, action: AdminAction) -> Result<Done> {
    use AdminAction::*;
    if !matches!(action, Grant { .. } | Give { .. } | EndSeason { .. } | Announce { .. }) && warrant.why.is_empty() {
        bail!(Code::BadMessage.because("Say why. The reason goes on the record."));
    }
    match action {
        Grant { wallet, amount } => gifts::grant(db, warrant, &parse_wallet(&wallet)?, amount).await,
        Give { wallet, item, quantity } => {
            gifts::give(db, content, warrant, &parse_wallet(&wallet)?, &item, quantity).await
        }
        EndSeason { season } => {
            let ended = end_season(db, content, warrant, season).await?;
            Ok(Done { what: ended.to_string(), details: json!(ended) })
        }
        Release { id } => holds::decide(db, warrant, id, holds::Verdict::Release).await,
        Forfeit { id } => holds::decide(db, warrant, id, holds::Verdict::Forfeit).await,
        Resolve { id } => reports::resolve(db, warrant, id).await,
        Mute { player, duration } => sanctions::impose(db, warrant, Kind::Mute, &player, Some(&duration)).await,
        Unmute { player } => sanctions::lift(db, warrant, Kind::Mute, &player).await,
        Ban { player, duration } => sanctions::impose(db, warrant, Kind::Ban, &player, duration.as_deref()).await,
        Unban { player } => sanctions::lift(db, warrant, Kind::Ban, &player).await,
        Announce { text } => proclaim(db, warrant, &text).await,
    }
}

pub async fn view(db: &PgPool, view: AdminView) -> Result<Value> {
    Ok(match view {
        AdminView::Online { find } => json!(roll::read(db, find.as_deref().unwrap_or_default()).await?),
        AdminView::Held => json!({ "holds": holds::list(db).await? }),
        AdminView::Reports { resolved } => json!({ "reports": reports::list(db, resolved == Some(true)).await? }),
        AdminView::Sanctions => json!({ "sanctions": sanctions::list(db).await? }),
        AdminView::History { days } => json!({ "periods": history::read(db, days).await? }),
        AdminView::Record { before } => json!({ "entries": record::read(db, before).await? }),
    })
}

/// [`AdminAction::Grant`], for a program that has the database.
pub async fn grant(db: &PgPool, wallet: &Pubkey, amount: Selda, why: &str) -> Result<Done> {
    gifts::grant(db, &Warrant::local(why)?, wallet, amount).await
}

/// [`AdminAction::Give`], for a program that has the database.
pub async fn give(db: &PgPool, content: &Content, wallet: &Pubkey, item: &str, quantity: u32) -> Result<Done> {
    gifts::give(db, content, &Warrant::local("")?, wallet, item, quantity).await
}

/// Running relays hear it once the transaction has committed.
async fn notify(tx: &mut Tx, channel: &str, payload: &str) -> Result<()> {
    sqlx::query("select pg_notify($1, $2)").bind(channel).bind(payload).execute(&mut **tx).await?;
    Ok(())
}

/// Has running relays show a player their characters and balance.
pub(crate) async fn announce(tx: &mut Tx, player: Uuid) -> Result<()> {
    notify(tx, CHANGED_PLAYER, &player.to_string()).await
}

async fn proclaim(db: &PgPool, warrant: &Warrant, typed: &str) -> Result<Done> {
    let text = text::chat(typed)?;
    // A notification holds 8,000 bytes, which a line of stacked accents can pass.
    if text.len() > 4000 {
        bail!(Code::BadMessage.because("An announcement has at most 4,000 bytes."));
    }
    let mut tx = db.begin().await?;
    notify(&mut tx, ANNOUNCED, &text).await?;
    warrant.commit(tx, "announce", format!("Announced: {text}"), json!({ "text": text })).await
}

/// Starts listening, and returns the work of showing this node's players what an admin has done.
pub(crate) async fn show_changes(relay: Arc<Relay>) -> Result<impl Future<Output = ()>> {
    let mut listener = PgListener::connect_with(&relay.db).await?;
    listener.listen_all([CHANGED_PLAYER, BANNED, ANNOUNCED]).await?;
    Ok(async move {
        loop {
            let Ok(news) = listener.recv().await else {
                tokio::time::sleep(Duration::from_secs(1)).await;
                continue;
            };
            if news.channel() == ANNOUNCED {
                let announcement = Notice::Announcement { text: news.payload().into() };
                relay.sessions.all().iter().for_each(|session| session.send(&announcement));
            } else if news.channel() == BANNED {
                let _the_next_roll_tries_again = sanctions::expel(&relay).await;
            } else if let Ok(player) = news.payload().parse() {
                characters::show(&relay, &[player]).await;
                ledger::show(&relay, player).await;
            }
        }
    })
}
