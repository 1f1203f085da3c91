//! The settings as given, in a TOML file and the environment. A value may be a secret, so no message quotes one.

use std::{collections::BTreeMap, env, fmt::Display, fs, ops::RangeInclusive, path::Path, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml::de::{DeTable, DeValue};

use crate::market::input;

const PREFIX: &str = "SELDA_";
/// The variables that are no settings: they say where things are, or belong to other commands.
const OTHER_VARIABLES: [&str; 15] = [
    "BIN",
    "BLESS",
    "CACHE",
    "CHAOS_FAULTS",
    "CHAOS_SEED",
    "CONFIG",
    "DATA",
    "FUZZ",
    "LOG",
    "MOLDS",
    "POSTGRES",
    "PROGRAMS",
    "ROOT",
    "TOOLCHAIN",
    "VALKEY",
];

struct Given {
    /// A list is its items with commas between, as a variable holds it.
    text: String,
    /// Its name and place, for a message.
    source: String,
}

#[derive(Default)]
pub struct Fields {
    /// By key, such as `economy.bazaar_fee_bps`.
    file: BTreeMap<String, Given>,
    /// By variable.
    environment: BTreeMap<String, Given>,
    problems: Vec<String>,
}

/// The variable that overrides a key.
pub fn variable(key: &str) -> String {
    format!("{PREFIX}{}", key.replace('.', "_").to_uppercase())
}

fn text_of(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.trim().into(),
        DeValue::Integer(number) => number.to_string(),
        // Its digits as written, so that an amount never passes through a float.
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => items.iter().map(|item| text_of(item.get_ref())).collect::<Vec<_>>().join(","),
        DeValue::Table(_) => "{}".into(),
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

impl Fields {
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let mut fields = Self::default();
        if let Some(file) = file {
            let bytes = fs::read(file).with_context(|| format!("cannot read the settings {}", file.display()))?;
            let text = input::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
            let table = DeTable::parse(&text).map_err(|error| {
                let line = line_at(&text, error.span().map_or(0, |span| span.start));
                anyhow!(
                    "line {line} of {} is not TOML of the form key = \"value\": {}",
                    file.display(),
                    error.message()
                )
            })?;
            fields.take_in("", table.get_ref(), &text);
        }
        for (name, value) in env::vars_os() {
            let name = name.to_string_lossy().into_owned();
            if name.strip_prefix(PREFIX).is_some_and(|rest| !OTHER_VARIABLES.contains(&rest)) {
                let given = Given { text: value.to_string_lossy().trim().into(), source: name.clone() };
                fields.environment.insert(name, given);
            }
        }
        Ok(fields)
    }

    fn take_in(&mut self, section: &str, table: &DeTable, text: &str) {
        for (name, value) in table {
            let key = format!("{section}{}", name.get_ref());
            if let DeValue::Table(inner) = value.get_ref() {
                self.take_in(&format!("{key}."), inner, text);
            } else {
                let source = format!("`{key}` on line {}", line_at(text, name.span().start));
                self.file.insert(key, Given { text: text_of(value.get_ref()), source });
            }
        }
    }

    /// An empty value counts as none.
    fn take(&mut self, key: &str) -> Option<Given> {
        let places = [self.environment.remove(&variable(key)), self.file.remove(key)];
        places.into_iter().flatten().find(|given| !given.text.is_empty())
    }

    fn parse<T, E: Display>(&mut self, given: Given, parse: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        parse(&given.text).map_err(|cause| self.problems.push(format!("{}: {cause}", given.source))).ok()
    }

    /// None also if the value is bad, which [`Self::finish`] then reports.
    pub fn optional<T, E: Display>(&mut self, key: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Option<T> {
        self.take(key).and_then(|given| self.parse(given, parse))
    }

    pub fn required<T: Default, E: Display>(&mut self, key: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> T {
        let given = self.take(key);
        if given.is_none() {
            self.problems.push(format!("`{key}` is missing; set it, or {}", variable(key)));
        }
        given.and_then(|given| self.parse(given, parse)).unwrap_or_default()
    }

    pub fn list<T, E: Display>(&mut self, key: &str, parse: impl Fn(&str) -> Result<T, E>) -> Vec<T> {
        let items = |text: &str| -> Result<Vec<T>, E> {
            text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(parse).collect()
        };
        self.optional(key, items).unwrap_or_default()
    }

    pub fn amount<T: FromStr<Err: Display>>(&mut self, key: &str, default: T) -> T {
        self.optional(key, str::parse).unwrap_or(default)
    }

    pub fn count<T: FromStr + PartialOrd + Display>(&mut self, key: &str, range: RangeInclusive<T>, default: T) -> T {
        let parse = |text: &str| match text.parse() {
            Ok(count) if range.contains(&count) => Ok(count),
            _ => bail!("give a whole number from {} to {}", range.start(), range.end()),
        };
        self.optional(key, parse).unwrap_or(default)
    }

    pub fn require(&mut self, holds: bool, problem: &str) {
        self.problems.extend((!holds).then(|| problem.into()));
    }

    /// Refuses each bad value, and each key that nothing has asked for.
    pub fn finish(self) -> Result<()> {
        let unknown = self.file.into_values().chain(self.environment.into_values());
        let unknown = unknown.map(|given| format!("{} is not a setting", given.source));
        let problems: Vec<String> = unknown.chain(self.problems).collect();
        ensure!(problems.is_empty(), "the settings are refused:\n  {}", problems.join("\n  "));
        Ok(())
    }
}
