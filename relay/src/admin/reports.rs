//! Reading players' reports, and resolving them.

use anyhow::{Result, bail};
use selda_protocol::{Code, FiledReport};
use serde_json::json;
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::{Done, PAGE, Warrant};

/// The open ones that have waited longest, or those that were resolved last.
pub async fn list(db: &PgPool, resolved: bool) -> Result<Vec<FiledReport>> {
    let sql = "select jsonb_build_object(
                   'id', r.id, 'at', extract(epoch from date_trunc('second', r.created_at))::int8, 'player', c.player_id,
                   'name', r.name, 'offence', offence, 'note', note, 'resolution', resolution,
                   'reporter', (
                       select name from characters join players p on player_id = coalesce(p.adopted_by, p.id)
                       where p.id = reporter_id order by characters.created_at limit 1
                   ),
                   'lines', (
                       select coalesce(jsonb_agg(line || jsonb_build_object('at', (line ->> 'at')::int8 / 1000000) order by place), '[]')
                       from jsonb_array_elements(lines) with ordinality as said (line, place)
                   )
               ) from (
                   (select * from reports where not $1 and resolved_at is null order by created_at limit $2)
                   union all (select * from reports where $1 and resolved_at is not null order by resolved_at desc limit $2)
               ) r join characters c on c.id = character_id order by resolved_at desc, r.created_at";
    let reports: Vec<Json<FiledReport>> = sqlx::query_scalar(sql).bind(resolved).bind(PAGE).fetch_all(db).await?;
    Ok(reports.into_iter().map(|Json(report)| report).collect())
}

pub async fn resolve(db: &PgPool, warrant: &Warrant, id: Uuid) -> Result<Done> {
    let mut tx = db.begin().await?;
    let sql = "update reports set resolved_at = now(), resolution = $2 where id = $1 and resolved_at is null returning name, offence";
    let open: Option<(String, String)> =
        sqlx::query_as(sql).bind(id).bind(&warrant.why).fetch_optional(&mut *tx).await?;
    let Some((name, offence)) = open else { bail!(Code::NotFound.because("No open report has that id.")) };
    warrant.commit(tx, "resolve", format!("Resolved report {id}, of {name} for {offence}."), json!({ "id": id })).await
}
