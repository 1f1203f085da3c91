//! Who is online. Each node keeps a roll of its own players in the database, where any process can read them all.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use selda_protocol::{OnlinePlayer, Roll, text};
use serde::Serialize;
use sqlx::{PgPool, types::Json};
use uuid::Uuid;

use super::{PAGE, sanctions};
use crate::Relay;

const CALLED_EVERY: Duration = Duration::from_secs(3);
/// The roll of a node that has died is believed for this long.
const BELIEVED: Duration = Duration::from_secs(20);

#[derive(PartialEq, Serialize)]
struct Present {
    player: Uuid,
    character: Option<Uuid>,
    area: Option<String>,
}

/// Each call also looks for bans, in case the news of one was lost with a connection.
pub async fn keep(relay: Arc<Relay>) {
    let (node, mut written) = (relay.cluster.node.into(), vec![]);
    loop {
        tokio::time::sleep(CALLED_EVERY).await;
        let present = call(&relay);
        if present.is_empty() && written.is_empty() {
            continue;
        }
        let kept = async {
            write(&relay.db, node, &present, present == written).await?;
            sanctions::expel(&relay).await
        };
        match kept.await {
            Ok(()) => written = present,
            Err(error) => tracing::debug!("cannot write who is online: {error:#}"),
        }
    }
}

fn call(relay: &Relay) -> Vec<Present> {
    let sessions = relay.sessions.all();
    let present = sessions.iter().filter(|session| session.is_online()).map(|session| {
        let (player, seen) = (session.player.id, relay.sessions.sighting(session.player.id));
        let area = seen.as_ref().map(|seen| relay.content.areas[seen.area].info.name.clone());
        Present { player, character: seen.map(|seen| seen.character), area }
    });
    present.collect()
}

async fn write(db: &PgPool, node: i64, present: &[Present], is_unchanged: bool) -> Result<()> {
    let touch = sqlx::query("update rolls set called_at = now() where node = $1").bind(node);
    if !is_unchanged || touch.execute(db).await?.rows_affected() == 0 {
        let sql = "with dead as (delete from rolls where called_at < now() - interval '1 hour' and node <> $1)
                   insert into rolls values ($1, $2, now()) on conflict (node) do update set players = $2, called_at = now()";
        sqlx::query(sql).bind(node).bind(Json(present)).execute(db).await?;
    }
    Ok(())
}

/// By name. Someone who has just changed nodes may be on two rolls, and counts on the later.
pub async fn read(db: &PgPool, find: &str) -> Result<Roll> {
    let sql = r#"select count(*) over (), jsonb_build_object(
                     'player', player, 'wallet', wallet_address, 'name', name, 'level', level, 'area', area,
                     'node', node,
                     'muted', exists (select from sanctions_in_force where player_id = player and kind = 'mute')
                 ) from (
                     select distinct on (player) node, present.*
                     from rolls, jsonb_to_recordset(players) as present (player uuid, "character" uuid, area text)
                     where called_at > now() - make_interval(secs => $1) order by player, called_at desc
                 ) present join players p on p.id = player left join characters c on c.id = present."character"
                 where $2 = '' or strpos(name_key, $3) > 0 or strpos(wallet_address, $2) > 0
                 order by name_key, player limit $4"#;
    let find = text::chat(find).unwrap_or_default();
    let query = sqlx::query_as(sql).bind(BELIEVED.as_secs_f64()).bind(&find).bind(text::name_key(&find)).bind(PAGE);
    let rows: Vec<(i64, Json<OnlinePlayer>)> = query.fetch_all(db).await?;
    let total = rows.first().map_or(0, |(total, _)| *total).try_into()?;
    Ok(Roll { total, players: rows.into_iter().map(|(_, Json(player))| player).collect() })
}
