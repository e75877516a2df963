//! Where a book is shelved.

use std::fmt;
use std::str::FromStr;

use super::parse::{number, refuse};
use super::{Address, AddressError};

/// One book: `G51:A1B:7:c2/4.17` is shelf 4, book 17. Kiosks, piles and walls of Scrolls count as shelves.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CallNumber {
    /// The place that holds it.
    pub place: Address,
    /// Counted from 1.
    pub shelf: u8,
    /// Counted from 1.
    pub book: u16,
}

impl fmt::Display for CallNumber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}.{}", self.place, self.shelf, self.book)
    }
}

impl FromStr for CallNumber {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text: String = text.split_whitespace().collect();
        let Some((place, (shelf, book))) =
            text.split_once('/').and_then(|(place, rest)| Some((place, rest.split_once('.')?)))
        else {
            return refuse("a call number ends with a shelf and a book, as in G4:B2:7:c2/4.17");
        };
        Ok(Self { place: place.parse()?, shelf: number(shelf, "shelf")?, book: number(book, "book")? })
    }
}
