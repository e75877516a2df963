//! The structural facts of one place: what kind it is, its exits and its fixtures.

mod exit;
mod fixtures;
mod kind;
mod listing;

pub use exit::{Exit, Gate, Obstacle, Passage, Way};
pub use fixtures::{Cabinet, Fixtures, Shelf, ShelfKind};
pub use kind::{Door, Feature, Kind, RoomKind, StairDoor};
pub use listing::{Listing, ListingLine, Records};

use crate::{Address, CallNumber};

/// One place, the same for every player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Where it is.
    pub address: Address,
    /// What it is.
    pub kind: Kind,
    /// Every way out that a player can ever see here, each with a word of its own.
    pub exits: Vec<Exit>,
    /// What stands in it.
    pub fixtures: Fixtures,
}

impl Place {
    pub(crate) fn new(address: Address, kind: Kind, exits: Vec<Exit>) -> Self {
        Self { address, kind, exits, fixtures: Fixtures::default() }
    }

    pub(crate) fn furnished(self, fixtures: Fixtures) -> Self {
        Self { fixtures, ..self }
    }

    /// The exit with this word.
    pub fn exit(&self, word: &str) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.word == word)
    }

    /// The first exit that really leads to `address`.
    pub fn exit_to(&self, address: &Address) -> Option<&Exit> {
        self.exits.iter().find(|exit| exit.leads_anywhere() && exit.to == *address)
    }

    /// Shelf `number`, counted from 1.
    pub fn shelf(&self, number: u8) -> Option<&Shelf> {
        self.fixtures.shelves.get(usize::from(number).checked_sub(1)?)
    }

    /// Every book here, shelf by shelf.
    pub fn call_numbers(&self) -> impl Iterator<Item = CallNumber> {
        self.fixtures.shelves.iter().zip(1..).flat_map(|(on, shelf)| {
            let place = self.address;
            (1..=on.books).map(move |book| CallNumber { place, shelf, book })
        })
    }
}

/// A well-formed address that this Library lacks. It prints as a clause that says why: "G has 31 floors".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoSuchPlace(pub(crate) String);
