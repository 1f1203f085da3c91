//! What wallets fetch to show SELDA and its NFTs: Metaplex's JSON, and the pictures that it names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use selda_protocol::{Code, Home, Refusal};
use selda_world::{Content, content::Item};
use serde_json::{Value, json};
use sqlx::PgPool;

use super::{DEED, reads};

const SYMBOL: &str = "SELDA";

pub fn pictures(content_dir: &Path) -> PathBuf {
    content_dir.join("sprites/nft")
}

/// `base` is the URL of the folder that holds the documents.
fn document(base: &str, name: &str, description: &str, picture: &str, traits: Vec<(&str, Value)>) -> Value {
    let image = format!("{base}/images/{picture}.png");
    let attributes: Vec<Value> =
        traits.into_iter().map(|(name, value)| json!({ "trait_type": name, "value": value })).collect();
    json!({
        "name": name, "symbol": SYMBOL, "description": description, "image": image, "attributes": attributes,
        "properties": { "category": "image", "files": [{ "uri": image, "type": "image/png" }] },
    })
}

fn item(base: &str, item: &Item) -> Value {
    let title = |word: Value| word.as_str().map(|word| word[..1].to_uppercase() + &word[1..]).into();
    let mut traits =
        vec![("Kind", json!(item.key)), ("Slot", title(json!(item.slot))), ("Rarity", title(json!(item.rarity)))];
    if let Some(blow) = item.weapon {
        traits.extend([("Style", title(json!(blow.style))), ("Damage", blow.damage.into())]);
    }
    let bonuses = [("Bonus damage", item.bonus.damage), ("Bonus health", item.bonus.max_hp)];
    traits.extend(bonuses.into_iter().filter(|(_, amount)| *amount > 0).map(|(name, amount)| (name, amount.into())));
    document(base, &item.name, &item.description, item.art(), traits)
}

fn plot(base: &str, content: &Content, number: u32, area: &str, home: Option<&Home>) -> Value {
    let area = content.area_named(area).map_or(area, |area| &content.areas[area].info.name);
    let mut description =
        format!("The deed to plot {number} in {area}. Whoever holds it owns the land, and the home on it.");
    let mut traits = vec![("Kind", json!(DEED)), ("Area", area.into()), ("Plot", number.into())];
    if let Some(Home { name, tier, primary_color, accent_color, .. }) = home {
        description += &format!(" Here stands {name}.");
        traits.extend([("Home", json!(name)), ("Tier", json!(tier))]);
        traits.extend([("Colour", json!(primary_color)), ("Accent", json!(accent_color))]);
    }
    document(base, &format!("Selda Plot {number}"), &description, DEED, traits)
}

/// The documents that only the content decides, each with its path.
fn fixed(base: &str, content: &Content) -> Vec<(String, Value)> {
    let about = |path: &str, description, picture| (path.into(), document(base, "Selda", description, picture, vec![]));
    let items =
        content.items.iter().filter(|it| it.is_mintable()).map(|it| (format!("items/{}.json", it.key), item(base, it)));
    let general = [
        about("selda.json", "The coin of Selda, earned in play and spent on gear and land.", "selda"),
        about("collection.json", "Gear and land from Selda, a multiplayer action RPG.", "collection"),
    ];
    items.chain(general).collect()
}

/// The document at a path under `base`.
pub async fn find(db: &PgPool, content: &Content, base: &str, path: &str) -> Result<Value> {
    let missing = || -> Refusal { Code::NotFound.because("There is no such document.") };
    let number = path.strip_prefix("plots/").and_then(|file| file.strip_suffix(".json")?.parse().ok());
    if number.is_none() {
        return Ok(fixed(base, content).into_iter().find(|(at, _)| at == path).ok_or_else(missing)?.1);
    }
    let found = reads::plots(&mut *db.acquire().await?, number).await?.pop().ok_or_else(missing)?;
    Ok(plot(base, content, found.number, &found.area, found.home.as_ref()))
}

/// Writes every document and picture into a folder that will be served at `base`, and returns how many files that is.
///
/// Without a database, the plots are those of the maps, with no homes.
pub async fn export(db: Option<&PgPool>, content_dir: &Path, base: &str, folder: &Path) -> Result<usize> {
    let (content, base) = (&crate::load_content(content_dir)?, base.trim().trim_end_matches('/'));
    let url = reqwest::Url::parse(base)
        .ok()
        .filter(|url| url.has_host() && url.query().is_none() && url.fragment().is_none());
    ensure!(url.is_some(), "the base URL is where the folder will be served, such as https://selda.example/nft");

    let mut documents = fixed(base, content);
    let mut add = |number, area: &str, home| {
        documents.push((format!("plots/{number}.json"), plot(base, content, number, area, home)))
    };
    let indexed = match db {
        Some(db) => reads::plots(&mut *db.acquire().await?, None).await?,
        None => vec![],
    };
    for area in &content.areas {
        let unindexed = area.map.plots.iter().filter(|mapped| indexed.iter().all(|plot| plot.number != mapped.number));
        unindexed.for_each(|mapped| add(mapped.number, &area.info.key, None));
    }
    indexed.iter().for_each(|plot| add(plot.number, &plot.area, plot.home.as_ref()));

    let mut files = std::collections::BTreeMap::new();
    for (path, document) in documents {
        if let Some(picture) = document["image"].as_str().and_then(|image| image.rsplit('/').next()) {
            let source = pictures(content_dir).join(picture);
            files.insert(
                format!("images/{picture}"),
                fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?,
            );
        }
        files.insert(path, serde_json::to_vec_pretty(&document)?);
    }
    for (path, bytes) in &files {
        let file = folder.join(path);
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, bytes));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(files.len())
}
