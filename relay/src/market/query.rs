//! The parameters of a read, taken as people type them. Whatever cannot be understood is refused by name.

use std::collections::BTreeMap;

use base64::prelude::*;
use selda_client::{Pubkey, encode_key};
use selda_protocol::{Code, Rarity, Refusal, Selda, Slot, text};
use selda_world::Content;
use serde::{Serialize, de::DeserializeOwned};

use super::{DEED, kind_name};

const PAGE: usize = 50;
const LONGEST_PAGE: usize = 200;

/// A handler takes the parameters that it knows, then calls `finish`.
#[derive(Default)]
pub struct Query {
    given: BTreeMap<String, String>,
    known: Vec<&'static str>,
}

pub fn bad(name: &str, cause: impl std::fmt::Display) -> Refusal {
    Code::BadMessage.because(format!("`{name}`: {cause}."))
}

pub fn address(name: &str, typed: &str) -> Result<String, Refusal> {
    typed.trim().parse::<Pubkey>().map(|key| key.to_string()).map_err(|_| bad(name, "an address is 32 bytes in base58"))
}

/// Every kind that the game knows.
pub fn all_kinds(content: &Content) -> Vec<String> {
    content.items.iter().map(|item| item.key.clone()).chain([DEED.into()]).collect()
}

impl Query {
    /// An empty parameter counts as absent, and a repeated one as a list.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let mut given = BTreeMap::<String, String>::new();
        for (name, value) in
            pairs.iter().map(|(name, value)| (name, value.trim())).filter(|(_, value)| !value.is_empty())
        {
            given
                .entry(name.trim().to_lowercase())
                .and_modify(|all| *all = format!("{all},{value}"))
                .or_insert_with(|| value.into());
        }
        Self { given, known: vec![] }
    }

    pub fn text(&mut self, name: &'static str) -> Option<String> {
        self.known.push(name);
        self.given.remove(&name.to_lowercase())
    }

    pub fn finish(self) -> Result<(), Refusal> {
        let Some(name) = self.given.into_keys().next() else { return Ok(()) };
        Err(bad(&format!("{name:.40}"), format!("there is no such parameter; use {}", self.known.join(", "))))
    }

    pub fn address(&mut self, name: &'static str) -> Result<Option<String>, Refusal> {
        self.text(name).map(|typed| address(name, &typed)).transpose()
    }

    pub fn price(&mut self, name: &'static str) -> Result<Option<Selda>, Refusal> {
        self.text(name).map(|typed| typed.parse().map_err(|cause| bad(name, cause))).transpose()
    }

    pub fn limit(&mut self) -> Result<usize, Refusal> {
        let limit = self.text("limit").map_or(Some(PAGE), |typed| typed.parse().ok());
        limit
            .filter(|limit| (1..=LONGEST_PAGE).contains(limit))
            .ok_or_else(|| bad("limit", format!("a page has 1 to {LONGEST_PAGE} rows")))
    }

    pub fn after<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Refusal> {
        // Postgres takes no NUL in text, and no `next` has an escape in it.
        let read = |typed| {
            serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(typed).ok().filter(|json| !json.contains(&b'\\'))?)
                .ok()
        };
        self.text("after").map(|typed| read(typed).ok_or_else(foreign_cursor)).transpose()
    }

    /// One of an enum's names on the wire. `names` lists them for the refusal.
    pub fn choice<T: DeserializeOwned>(&mut self, name: &'static str, names: &str) -> Result<Option<T>, Refusal> {
        self.text(name).map(|typed| choose(name, &typed, names)).transpose()
    }

    fn list<T>(
        &mut self,
        name: &'static str,
        read: impl Fn(&str) -> Result<T, Refusal>,
    ) -> Result<Option<Vec<T>>, Refusal> {
        self.text(name)
            .map(|typed| typed.split(',').map(str::trim).filter(|part| !part.is_empty()).map(read).collect())
            .transpose()
    }

    pub fn rarities(&mut self) -> Result<Option<Vec<Rarity>>, Refusal> {
        self.list("rarity", |typed| choose("rarity", typed, "common, uncommon, rare, epic, legendary"))
    }

    /// The kinds that pass `kind`, `slot` and `q`. The chain may hold kinds that the game does not know; `kind` finds those too.
    pub fn kinds(&mut self, content: &Content) -> Result<Option<Vec<String>>, Refusal> {
        let named = self.list("kind", |typed| match content.item_named(typed) {
            Some(item) => Ok(item.key.clone()),
            None if typed.eq_ignore_ascii_case(DEED) => Ok(DEED.into()),
            None => encode_key(typed)
                .map(|_| typed.into())
                .map_err(|_| bad("kind", "a kind is an item's key or name, or `deed`")),
        })?;
        let slots =
            self.list("slot", |typed| choose::<Slot>("slot", typed, "weapon, scroll, relic, skin, companion"))?;
        let words = self.text("q").map(|typed| text::name_key(&text::key(&typed)));
        if named.is_none() && slots.is_none() && words.is_none() {
            return Ok(None);
        }
        let mut kinds = named.unwrap_or_else(|| all_kinds(content));
        kinds.retain(|kind| {
            let (slot, name) =
                (content.item(kind).and_then(|item| item.slot), text::name_key(&kind_name(content, kind, None)));
            slots.as_ref().is_none_or(|slots| slot.is_some_and(|slot| slots.contains(&slot)))
                && words.as_ref().is_none_or(|words| words.split('_').all(|word| name.contains(word)))
        });
        kinds.sort_unstable();
        kinds.dedup();
        Ok(Some(kinds))
    }
}

fn choose<T: DeserializeOwned>(name: &str, typed: &str, names: &str) -> Result<T, Refusal> {
    serde_json::from_value(typed.to_lowercase().into()).map_err(|_| bad(name, format!("choose from {names}")))
}

pub fn foreign_cursor() -> Refusal {
    bad("after", "pass the `next` of the page before, with the same `sort`")
}

/// Cuts rows, read with one to spare, to a page, and returns its `next`.
pub fn next_page<Row, T: Serialize>(
    rows: &mut Vec<Row>,
    limit: usize,
    place: impl FnOnce(&Row) -> T,
) -> Option<String> {
    let has_more = rows.len() > limit;
    rows.truncate(limit);
    let place = serde_json::to_vec(&place(rows.last().filter(|_| has_more)?)).ok()?;
    Some(BASE64_URL_SAFE_NO_PAD.encode(place))
}
