//! Everything that can be carried.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Good, Money, Pliers};
use crate::KeyLetter;

/// One thing that can be carried. It prints, parses and is saved as a short code, such as `key:A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Item {
    /// One of the 36 keys. Any beyond the first of its kind is an extra key.
    Key(KeyLetter),
    /// Opens vents. It is never used up.
    Screwdriver,
    /// It is never used up, though its batteries are.
    Flashlight,
    /// For the flashlight.
    Battery,
    /// Turns extra keys into another key, once.
    Pliers(Pliers),
    /// A coin or a bill.
    Money(Money),
    /// A snack or a drink.
    Good(Good),
}

impl fmt::Display for Item {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(formatter, "key:{key}"),
            Self::Screwdriver => formatter.write_str("screwdriver"),
            Self::Flashlight => formatter.write_str("flashlight"),
            Self::Battery => formatter.write_str("battery"),
            Self::Pliers(pliers) => write!(formatter, "pliers:{pliers}"),
            Self::Money(money) => write!(formatter, "cents:{}", money.cents()),
            Self::Good(good) => write!(formatter, "good:{}", good.facts().id),
        }
    }
}

/// A code that names no item.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not an item")]
pub struct NoSuchItem(String);

impl FromStr for Item {
    type Err = NoSuchItem;

    fn from_str(code: &str) -> Result<Self, NoSuchItem> {
        let item = match code.split_once(':').unwrap_or((code, "")) {
            ("key", stamp) => stamp.parse().ok().map(Self::Key),
            ("screwdriver", "") => Some(Self::Screwdriver),
            ("flashlight", "") => Some(Self::Flashlight),
            ("battery", "") => Some(Self::Battery),
            ("pliers", recipe) => Pliers::stamped(recipe).map(Self::Pliers),
            ("cents", cents) => cents.parse().ok().and_then(Money::worth).map(Self::Money),
            ("good", id) => Good::with_id(id).map(Self::Good),
            _ => None,
        };
        item.ok_or_else(|| NoSuchItem(code.to_owned()))
    }
}

impl From<Item> for String {
    fn from(item: Item) -> Self {
        item.to_string()
    }
}

impl TryFrom<String> for Item {
    type Error = NoSuchItem;

    fn try_from(code: String) -> Result<Self, NoSuchItem> {
        code.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_parses_back_and_nonsense_does_not() {
        let pliers = Pliers::stamped("AH-YK4").unwrap();
        let items = [Item::Screwdriver, Item::Flashlight, Item::Battery, Item::Pliers(pliers)].into_iter();
        let items = items.chain(KeyLetter::all().map(Item::Key)).chain(Money::ALL.map(Item::Money));
        for item in items.chain(Good::all().map(Item::Good)) {
            assert_eq!(item.to_string().parse(), Ok(item));
        }
        for code in ["", "key:AB", "key:", "cents:3", "good:soup", "battery:1", "pliers:A"] {
            assert!(code.parse::<Item>().is_err(), "{code}");
        }
    }
}
