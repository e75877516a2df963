//! The 36 keys.

use std::fmt;
use std::str::FromStr;

use crate::address::{AddressError, refuse};
use crate::chance::{Key, Keyer};

const STAMPS: &[u8; KeyLetter::COUNT] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// What is stamped on a key and on the locks that it opens: A to Z, or 0 to 9.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KeyLetter(u8);

impl KeyLetter {
    /// How many there are.
    pub const COUNT: usize = 36;

    /// A to Z, then 0 to 9.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The key at `index` in that order, wrapping after the last.
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// The key with this stamp, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::all().find(|key| key.letter() == letter.to_ascii_uppercase())
    }

    /// The key that a hash picks.
    pub fn from_hash(hash: u64) -> Self {
        Self((hash % Self::COUNT as u64) as u8)
    }

    /// 0 for A, 35 for 9.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its stamp.
    pub fn letter(self) -> char {
        STAMPS[self.index()].into()
    }
}

impl fmt::Display for KeyLetter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(out)
    }
}

impl fmt::Debug for KeyLetter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for KeyLetter {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let key = text.trim().parse().ok().and_then(Self::from_letter);
        key.map_or_else(|| refuse("a key is stamped with one letter or digit"), Ok)
    }
}

impl Key for KeyLetter {
    fn feed(&self, keyer: &mut Keyer) {
        self.0.feed(keyer);
    }
}
