//! The review of held claims, on the record.

use anyhow::{Result, bail};
use selda_protocol::{Code, HeldClaim};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use super::{Done, PAGE, Warrant};
use crate::review::{self, Hold};

pub enum Verdict {
    Release,
    Forfeit,
}

fn shown(Hold { id, wallet, amount, reason, evidence, created_at }: Hold) -> HeldClaim {
    HeldClaim { id, at: created_at.timestamp(), wallet, amount, reason, evidence }
}

/// Oldest first.
pub async fn list(db: &PgPool) -> Result<Vec<HeldClaim>> {
    Ok(review::held(db).await?.into_iter().take(PAGE as usize).map(shown).collect())
}

pub async fn decide(db: &PgPool, warrant: &Warrant, id: Uuid, verdict: Verdict) -> Result<Done> {
    let mut tx = db.begin().await?;
    let query = sqlx::query("select from holds where id = $1 and state = 'held'").bind(id);
    if query.fetch_optional(&mut *tx).await?.is_none() {
        bail!(Code::NotFound.because("No claim with that id is waiting for review."));
    }
    let (action, did, hold) = match verdict {
        Verdict::Release => ("release", "Released", review::release(&mut tx, id).await?),
        Verdict::Forfeit => ("forfeit", "Forfeited", review::forfeit(&mut tx, id).await?),
    };
    let what = format!("{did} claim {id}, of {} SELDA by {}.", hold.amount, hold.wallet);
    warrant.commit(tx, action, what, json!(shown(hold))).await
}
