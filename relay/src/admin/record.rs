//! The record: who did what, when and why. The database keeps it append-only.

use anyhow::{Result, bail};
use selda_protocol::{Code, RecordEntry, Refusal, text};
use serde_json::Value;
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::PAGE;
use crate::db::Tx;

/// Who is acting, and why. It is good for one action.
pub struct Warrant {
    key: Uuid,
    who: String,
    pub(super) why: String,
}

/// What an action did: as a sentence, and for scripts.
#[derive(Debug, serde::Serialize)]
pub struct Done {
    pub what: String,
    pub details: Value,
}

impl Warrant {
    pub(crate) fn new(key: Uuid, who: String, why: &str) -> Result<Self, Refusal> {
        let too_long = |_| Code::BadMessage.because(format!("A reason has 1 to {} characters.", text::CHAT_LENGTH));
        let why = if why.trim().is_empty() { String::new() } else { text::chat(why).map_err(too_long)? };
        Ok(Self { key, who, why })
    }

    /// For the user who runs this process, as its environment names them.
    pub fn local(why: &str) -> Result<Self, Refusal> {
        let user = ["SUDO_USER", "USER", "LOGNAME"].iter().find_map(|name| text::chat(&std::env::var(name).ok()?).ok());
        Self::new(Uuid::new_v4(), user.map_or("command line".into(), |user| format!("command line ({user})")), why)
    }

    /// Commits an action together with its entry, or neither.
    pub(crate) async fn commit(&self, mut tx: Tx, action: &str, what: String, details: Value) -> Result<Done> {
        let sql =
            "insert into admin_record (key, who, action, what, why) values ($1, $2, $3, $4, $5) on conflict do nothing";
        let query = sqlx::query(sql).bind(self.key).bind(&self.who).bind(action).bind(&what).bind(&self.why);
        if query.execute(&mut *tx).await?.rows_affected() == 0 {
            bail!(Code::BadMessage.because("That order has been carried out already. It is on the record."));
        }
        tx.commit().await?;
        tracing::info!(who = self.who, action, what, why = self.why, "on the record");
        Ok(Done { what, details })
    }
}

/// Newest first.
pub async fn read(db: &PgPool, before: Option<i64>) -> Result<Vec<RecordEntry>> {
    let sql = "select to_jsonb(entry) from (
                   select id, extract(epoch from date_trunc('second', created_at))::int8 as at, who, action, what, why
                   from admin_record where id < $1 order by id desc limit $2
               ) entry";
    let query = sqlx::query_scalar(sql).bind(before.unwrap_or(i64::MAX)).bind(PAGE);
    let entries: Vec<Json<RecordEntry>> = query.fetch_all(db).await?;
    Ok(entries.into_iter().map(|Json(entry)| entry).collect())
}
