//! Creating a character, and changing its name and looks.

use anyhow::{Result, bail};
use selda_protocol::{AreaKind, CharacterEdit, Code, Refusal, text};
use selda_world::Content;
use uuid::Uuid;

use super::{equipment, inventory};
use crate::{Relay, db, db::Tx, rooms::travel, session::Session};

const CHARACTERS: i64 = 8;

/// An edit whose fields are tidied and known to the content.
fn checked(content: &Content, edit: CharacterEdit) -> Result<CharacterEdit, Refusal> {
    let choice = |typed: String, what: &str, keys: Vec<&str>| {
        let key = text::key(&typed);
        keys.contains(&&*key)
            .then_some(key)
            .ok_or_else(|| Code::NotFound.because(format!("Choose a {what} from: {}.", keys.join(", "))))
    };
    let heroes = || content.heroes.iter().map(|hero| &*hero.key).collect();
    let weapons = || content.starters().map(|item| &*item.key).collect();
    Ok(CharacterEdit {
        id: edit.id,
        name: edit.name.as_deref().map(text::name).transpose()?,
        hero: edit.hero.map(|typed| choice(typed, "hero", heroes())).transpose()?,
        primary_color: edit.primary_color.as_deref().map(text::color).transpose()?,
        accent_color: edit.accent_color.as_deref().map(text::color).transpose()?,
        weapon: edit.weapon.map(|typed| choice(typed, "starting weapon", weapons())).transpose()?,
    })
}

pub async fn save(relay: &Relay, session: &Session, edit: CharacterEdit) -> Result<()> {
    let (edit, player) = (checked(&relay.content, edit)?, session.player.id);
    if session.avatar().is_ok_and(|avatar| Some(avatar.character) == edit.id) {
        travel::locate(session, true).await?;
    }
    let mut tx = db::begin_for(&relay.db, &[player]).await?;
    let saved = match edit.id {
        Some(id) => update(&mut tx, player, id, &edit).await,
        None => create(&mut tx, &relay.content, player, &edit).await,
    };
    let id = saved.map_err(|error| match error.downcast_ref().and_then(sqlx::Error::as_database_error) {
        Some(cause) if cause.constraint() == Some("characters_name_key_key") => {
            Code::NameTaken.because("That name is taken.").into()
        }
        _ => error,
    })?;
    inventory::deliver_parcels(&mut tx, player, id).await?;
    equipment::settle(&mut tx, &[id]).await?;
    tx.commit().await?;
    super::show(relay, &[id]).await;
    Ok(())
}

async fn create(tx: &mut Tx, content: &Content, player: Uuid, edit: &CharacterEdit) -> Result<Uuid> {
    let name = edit.name.as_ref().ok_or_else(|| Code::BadName.because("A new character needs a name."))?;
    let sql = "select count(*), coalesce(max(land_plots), 0) from characters where player_id = $1";
    let (count, land_plots): (i64, i32) = sqlx::query_as(sql).bind(player).fetch_one(&mut **tx).await?;
    if count >= CHARACTERS {
        bail!(Code::LimitReached.because(format!("A player has at most {CHARACTERS} characters.")));
    }
    let hero = edit.hero.as_deref().and_then(|key| content.hero(key)).unwrap_or(&content.heroes[0]);
    let hub = &content.areas[content.first_area(AreaKind::Hub)];
    let sql = "with created as (
                   insert into characters (id, player_id, name, name_key, hero_key, primary_color, accent_color, starting_weapon,
                       equipped_weapon, hp, max_hp, current_area, position_x, position_y, land_plots)
                   values (gen_random_uuid(), $1, $2, $3, $4, $5, $6, $7, $7, $8, $8, $9, $10, $11, $12) returning id
               )
               insert into gear (character_id, item_key, slot, bound, state) select id, $7, 'weapon', true, 'worn' from created
               returning character_id";
    let query = sqlx::query_scalar(sql)
        .bind(player)
        .bind(name)
        .bind(text::name_key(name))
        .bind(&hero.key)
        .bind(edit.primary_color.as_deref().unwrap_or("#3f8f4f"))
        .bind(edit.accent_color.as_deref().unwrap_or("#e8b84a"))
        .bind(edit.weapon.as_ref().or(content.starters().map(|item| &item.key).next()))
        .bind(i32::from(hero.max_hp))
        .bind(&hub.info.key)
        .bind(i32::from(hub.map.arrival.x))
        .bind(i32::from(hub.map.arrival.y))
        .bind(land_plots);
    Ok(query.fetch_one(&mut **tx).await?)
}

/// A new starting weapon takes the old one's place, worn or not.
async fn update(tx: &mut Tx, player: Uuid, id: Uuid, edit: &CharacterEdit) -> Result<Uuid> {
    let sql = "with swapped as (
                   update gear g set item_key = $8 from characters c
                   where c.id = $1 and c.player_id = $2 and g.character_id = c.id and g.item_key = c.starting_weapon and $8 is not null
               )
               update characters set name = coalesce($3, name), name_key = coalesce($4, name_key), hero_key = coalesce($5, hero_key),
                   primary_color = coalesce($6, primary_color), accent_color = coalesce($7, accent_color),
                   starting_weapon = coalesce($8, starting_weapon), updated_at = now()
               where id = $1 and player_id = $2 returning id";
    let query = sqlx::query_scalar(sql)
        .bind(id)
        .bind(player)
        .bind(&edit.name)
        .bind(edit.name.as_deref().map(text::name_key))
        .bind(&edit.hero)
        .bind(&edit.primary_color)
        .bind(&edit.accent_color)
        .bind(&edit.weapon);
    Ok(query.fetch_optional(&mut **tx).await?.ok_or_else(super::not_yours)?)
}
