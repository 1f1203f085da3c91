//! Reads addresses, kinds, rarities, names, colours and expiries as people type them.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, ensure};
use chrono::DateTime;
use clap::Args;
use selda_client::{Filter, NO_EXPIRY, Pubkey, check_name, encode_key};
use selda_protocol::{Rarity, Selda, text};

/// A file's text, in UTF-8 or in whatever its byte order mark says.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

pub fn address(typed: &str) -> Result<Pubkey> {
    typed.trim().parse().map_err(|_| anyhow!("an address is 32 bytes in base58"))
}

/// An item's kind or an area: "Thorn Blade" means `thorn_blade`.
pub fn key(typed: &str) -> Result<[u8; 24]> {
    Ok(encode_key(&text::key(typed))?)
}

pub fn price(typed: &str) -> Result<Selda> {
    let price: Selda = typed.parse()?;
    ensure!(price > Selda::ZERO, "a price is above zero");
    Ok(price)
}

/// The rank that the chain stores.
pub fn rarity(typed: &str) -> Result<u8> {
    let names: Vec<String> = (0..).map_while(|rank| Rarity::from_rank(rank).map(|_| rarity_name(rank))).collect();
    let found =
        (0..).zip(&names).find(|(rank, name): &(u8, _)| [&rank.to_string(), *name].contains(&&text::key(typed)));
    found.map(|(rank, _)| rank).with_context(|| format!("a rarity is one of {}", names.join(", ")))
}

/// A rank that a later release adds shows as its number.
pub fn rarity_name(rank: u8) -> String {
    Rarity::from_rank(rank).map_or_else(|| rank.to_string(), |rarity| format!("{rarity:?}").to_lowercase())
}

pub fn home_name(typed: &str) -> Result<String> {
    let name = text::name(typed)?;
    check_name(&name)?;
    Ok(name)
}

pub fn color(typed: &str) -> Result<[u8; 3]> {
    let [_, rgb @ ..] = u32::from_str_radix(text::color(typed)?.trim_start_matches('#'), 16)?.to_be_bytes();
    Ok(rgb)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expiry {
    Never,
    /// Seconds from now, on the cluster's clock.
    In(i64),
    At(i64),
}

impl Expiry {
    pub fn time(self, now: i64) -> Result<i64> {
        let time = match self {
            Self::Never => return Ok(NO_EXPIRY),
            Self::In(seconds) => now.saturating_add(seconds),
            Self::At(time) => time,
        };
        ensure!(time > now, "the expiry is in the past");
        Ok(time)
    }
}

impl FromStr for Expiry {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let typed = typed.trim().to_lowercase();
        if typed == "never" {
            return Ok(Self::Never);
        }
        if let Ok(time) = DateTime::parse_from_rfc3339(&typed) {
            return Ok(Self::At(time.timestamp()));
        }
        let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = typed[..typed.len() - unit.len()].parse::<u32>().ok();
        let seconds = match unit.trim() {
            "s" | "sec" | "second" | "seconds" => Some(1),
            "m" | "min" | "minute" | "minutes" => Some(60),
            "h" | "hour" | "hours" => Some(3_600),
            "d" | "day" | "days" => Some(86_400),
            "w" | "week" | "weeks" => Some(604_800),
            _ => None,
        };
        let span = count.zip(seconds).map(|(count, seconds)| Self::In(i64::from(count) * seconds));
        span.context(
            "an expiry is a span such as 90s, 30m, 12h or 7d, or a time with its zone, such as 2030-01-31T18:00:00Z",
        )
    }
}

/// What narrows a search of listings or bids.
#[derive(Args)]
pub struct Goods {
    /// An item's key or name, or deed
    #[arg(long, value_parser = key)]
    kind: Option<[u8; 24]>,
    /// common, uncommon, rare, epic or legendary
    #[arg(long, value_parser = rarity)]
    rarity: Option<u8>,
}

impl Goods {
    pub fn filters(&self, owner: Option<Pubkey>) -> Vec<Filter> {
        let filters = [self.kind.map(Filter::Kind), self.rarity.map(Filter::Rarity), owner.map(Filter::Owner)];
        filters.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expiry_is_a_span_or_a_time_with_its_zone() {
        for (typed, time) in [("90s", 190), (" 12 H ", 43_300), ("2 days", 172_900), ("Never", NO_EXPIRY)] {
            assert_eq!(typed.parse::<Expiry>().unwrap().time(100).unwrap(), time, "{typed}");
        }
        assert_eq!("2030-01-31 19:00:00+01:00".parse::<Expiry>().unwrap(), Expiry::At(1_896_112_800));
        for typed in ["", "30", "-1h", "1.5h", "h", "2030-01-31", "2030-01-31T18:00:00", "1 month"] {
            assert!(typed.parse::<Expiry>().is_err(), "{typed}");
        }
    }

    #[test]
    fn an_expiry_at_zero_never_comes_to_mean_never() {
        for typed in ["0s", "1970-01-01T00:00:00Z"] {
            assert!(typed.parse::<Expiry>().unwrap().time(100).is_err(), "{typed}");
        }
    }

    #[test]
    fn words_are_read_as_typed() {
        assert_eq!(key(" Thorn  Blade\r").unwrap(), encode_key("thorn_blade").unwrap());
        assert_eq!([" Epic", "3"].map(|typed| rarity(typed).unwrap()), [3, 3]);
        assert_eq!(color(" #Fa0").unwrap(), [255, 170, 0]);
        assert_eq!(home_name(" Zoe\u{308}'s  Nook ").unwrap(), "Zoë's Nook");
        assert!(rarity("5").is_err() && price("0").is_err() && home_name(&"家".repeat(11)).is_err());
    }
}
