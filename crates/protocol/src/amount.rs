//! Amounts of SELDA and SOL: integers inside, decimal strings on the wire.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("an amount cannot be negative")]
    Negative,
    #[error("a comma is ambiguous in an amount: write 1234.5, with a point and no separators")]
    Comma,
    #[error("an amount is digits with an optional decimal point, such as 12.5")]
    NotDecimal,
    #[error("an amount has at most {0} decimals")]
    TooPrecise(usize),
    #[error("that amount is too large")]
    TooLarge,
}

fn parse(text: &str, decimals: usize) -> Result<u64, AmountError> {
    let text = text.trim();
    if text.starts_with(['-', '−']) {
        return Err(AmountError::Negative);
    }
    if text.contains(',') {
        return Err(AmountError::Comma);
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.len() + fraction.len() == 0 || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return Err(AmountError::NotDecimal);
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > decimals {
        return Err(AmountError::TooPrecise(decimals));
    }
    format!("{whole}{fraction:0<decimals$}").parse().map_err(|_| AmountError::TooLarge)
}

macro_rules! amount {
    ($(#[$meta:meta])* $name:ident, $decimals:literal) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
        pub struct $name(pub u64);

        impl $name {
            pub const ZERO: Self = Self(0);
            const UNIT: u64 = 10u64.pow($decimals);

            pub const fn whole(count: u32) -> Self {
                Self(count as u64 * Self::UNIT)
            }
        }

        impl FromStr for $name {
            type Err = AmountError;

            fn from_str(text: &str) -> Result<Self, AmountError> {
                parse(text, $decimals).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                let text = format!("{}.{:02$}", self.0 / Self::UNIT, self.0 % Self::UNIT, $decimals);
                f.pad(text.trim_end_matches('0').trim_end_matches('.'))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)
                    .map_err(|_| de::Error::custom("an amount is a decimal in a string, such as \"12.5\""))?;
                text.parse().map_err(de::Error::custom)
            }
        }
    };
}

amount!(
    /// SELDA: millionths in Rust, a decimal string such as "12.5" in JSON.
    Selda, 6
);
amount!(
    /// SOL: lamports in Rust, a decimal string such as "0.02" in JSON.
    Sol, 9
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_read_as_people_type_them() {
        for (text, units) in [("12.5", 12_500_000), (" 7 \r\n", 7_000_000), (".5", 500_000), ("3.", 3_000_000)] {
            assert_eq!(text.parse(), Ok(Selda(units)), "{text}");
        }
        assert_eq!("0.0000010000".parse(), Ok(Selda(1)));
        assert_eq!("18446744073709.551615".parse(), Ok(Selda(u64::MAX)));
        assert_eq!("0.000000001".parse(), Ok(Sol(1)));
    }

    #[test]
    fn a_bad_amount_names_its_cause() {
        use AmountError::*;
        let cases =
            [("-1", Negative), ("1,5", Comma), ("0.0000001", TooPrecise(6)), ("18446744073709.551616", TooLarge)];
        for (text, cause) in cases {
            assert_eq!(text.parse::<Selda>(), Err(cause), "{text}");
        }
        for text in ["", ".", "1e3", "+1", "1.2.3", "NaN", "１", "1 000"] {
            assert_eq!(text.parse::<Selda>(), Err(NotDecimal), "{text}");
        }
    }

    #[test]
    fn amounts_print_without_trailing_zeros_and_read_back() {
        for (units, text) in [(0, "0"), (1, "0.000001"), (10_000_000, "10"), (100_500_000, "100.5")] {
            assert_eq!(Selda(units).to_string(), text);
            assert_eq!(text.parse(), Ok(Selda(units)));
        }
    }
}
