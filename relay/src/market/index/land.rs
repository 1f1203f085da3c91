//! Plots, and what follows from them: the homes that stand in the world, and each character's count of plots.

use anyhow::Result;
use selda_client::Plot;
use selda_protocol::{Home, Selda};
use selda_world::{Content, TILE};
use serde_json::json;
use sqlx::PgPool;
use uuid::Uuid;

use super::{Index, events::Subjects, store};
use crate::db::{self, Tx};

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub async fn store_plots(
    tx: &mut Tx,
    content: &Content,
    subjects: &Subjects,
    plots: &[(u32, Option<Plot>)],
) -> Result<()> {
    let numbers: Vec<String> = plots.iter().map(|(number, _)| number.to_string()).collect();
    let rows = plots.iter().filter_map(|(number, plot)| {
        let (plot, home) = plot.as_ref().map(|plot| (plot, &plot.home))?;
        Some(json!({
            "number": number, "area": plot.area(), "price": Selda(plot.price), "deed": plot.deed().map(|deed| deed.to_string()),
            "tier": home.tier, "name": home.name, "color": hex(home.colors.primary), "accent_color": hex(home.colors.accent),
            "built": subjects.plots.get(number),
        }))
    });
    let sql = "with found as (select * from jsonb_populate_recordset(null::plots, $2)),
               gone as (delete from plots where number = any($1::text[]::int8[]) and number not in (select number from found))
               insert into plots
               select number, area, price, deed, tier, name, color, accent_color, case when tier > 0 then
                   least(built, (select built from plots where (number, deed) = (f.number, f.deed)), extract(epoch from now())) end
               from found f on conflict (number) do update set (area, price, deed, tier, name, color, accent_color, built) =
                   (excluded.area, excluded.price, excluded.deed, excluded.tier, excluded.name, excluded.color,
                    excluded.accent_color, excluded.built)";
    store::replace(tx, sql, &numbers, rows).await?;
    survey(tx, content).await
}

/// Gives each plot its place on its area's map.
async fn survey(tx: &mut Tx, content: &Content) -> Result<()> {
    let mapped = content.areas.iter().flat_map(|area| {
        area.map.plots.iter().map(|plot| json!({ "number": plot.number, "area": area.info.key, "x": plot.corner.x / TILE, "y": plot.corner.y / TILE }))
    });
    let sql = "update plots p set (x, y) = (m.x, m.y) from plots old left join jsonb_populate_recordset(null::plots, $1) m using (number, area)
               where old.number = p.number and (p.x, p.y) is distinct from (m.x, m.y)";
    sqlx::query(sql).bind(mapped.collect::<serde_json::Value>()).execute(&mut **tx).await?;
    Ok(())
}

/// Brings `homes` and `characters.land_plots` in line with the index, and returns the players whose count has changed.
pub async fn settle(tx: &mut Tx) -> Result<Vec<Uuid>> {
    let sql = "with standing as (
                   select md5(deed)::uuid as id, number, (select id from first_character(owner)) as character_id, area, x * $1, y * $1,
                       name, tier, color, accent_color, to_timestamp(built)
                   from land where tier > 0 and x is not null
               ), gone as (delete from homes where id not in (select id from standing))
               insert into homes table standing except table homes on conflict (id) do update
               set (plot, owner_character_id, area_key, position_x, position_y, name, tier, color, accent_color, built_at) =
                   (excluded.plot, excluded.owner_character_id, excluded.area_key, excluded.position_x, excluded.position_y,
                    excluded.name, excluded.tier, excluded.color, excluded.accent_color, excluded.built_at)";
    sqlx::query(sql).bind(i32::from(TILE)).execute(&mut **tx).await?;
    let sql = "with owned as (
                   select c.id, count(*) as plots from land join players p on p.wallet_address = owner
                   join characters c on c.player_id = p.id group by c.id
               ), counted as (
                   select id, coalesce(plots, 0) as plots from owned full join (select id from characters where land_plots > 0) landed using (id)
               )
               update characters c set land_plots = plots from counted where c.id = counted.id and land_plots <> plots returning player_id";
    Ok(sqlx::query_scalar(sql).fetch_all(&mut **tx).await?)
}

impl Index {
    /// For a start: the maps may have changed since the plots were read.
    pub(crate) async fn settle_land(&self) -> Result<()> {
        let _turn = self.turn().await?;
        let sql = "select id from players where wallet_address in (select owner from land)";
        let owners: Vec<Uuid> = sqlx::query_scalar(sql).fetch_all(&self.db).await?;
        let mut tx = db::begin_for(&self.db, &owners).await?;
        survey(&mut tx, &self.content).await?;
        settle(&mut tx).await?;
        Ok(tx.commit().await?)
    }
}

/// Every home that stands in the world.
pub async fn homes(db: &PgPool) -> Result<Vec<Home>> {
    let sql = "select json_build_object('plot', plot, 'name', name, 'tier', tier, 'primaryColor', color, 'accentColor', accent_color)
               from homes order by plot";
    let homes: Vec<sqlx::types::Json<Home>> = sqlx::query_scalar(sql).fetch_all(db).await?;
    Ok(homes.into_iter().map(|home| home.0).collect())
}
