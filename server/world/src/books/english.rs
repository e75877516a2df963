//! The slot by which a page holds English. The world says which page and which piece; the game has the words.

use super::outline;
use crate::things::EndPage;
use crate::{Address, Building, CallNumber, Place, ShelfKind, World};

/// About one shelved book in this many holds Lore. Clues are in about as many again.
const LORE_ODDS: u64 = 1_000;

/// A piece of English that is printed in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum English {
    /// Any number, which the game maps onto however many passages it has.
    Lore(u32),
    /// The scene that ends a walk.
    EndPage(EndPage),
    /// The Clue that [`World::clue`] gives for this book.
    Clue,
}

/// English, and the page that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Insert {
    pub page: u16,
    pub english: English,
}

/// The sorts of English. Each has pages of its own, so no two ever share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Slot {
    Lore,
    Clue,
    EndPage,
}

/// One Scroll. It hangs beside every door of the Master Stair that leads to its building.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroll {
    /// Whose wall it is on.
    pub building: Building,
    /// Its place on that wall, from 1.
    pub number: u16,
}

impl World {
    /// All the English in a book, in the order of its pages.
    pub(super) fn inserts(&self, call: &CallNumber, scroll: Option<Scroll>) -> Vec<Insert> {
        let mut inserts = Vec::new();
        if scroll.is_none() {
            inserts.extend(self.lore_in(call));
        }
        let mut add = |slot, english| inserts.push(Insert { page: self.english_page(call, slot), english });
        if let Some(page) = self.end_page_in(call) {
            add(Slot::EndPage, English::EndPage(page));
        }
        inserts.extend(
            self.holds_clue(call).then(|| Insert { page: self.clue_page(call), english: English::Clue }),
        );
        inserts.sort_by_key(|insert| insert.page);
        inserts
    }

    /// The Lore in a book, if it has any. Not for Scrolls.
    pub fn lore_in(&self, call: &CallNumber) -> Option<Insert> {
        (u64::from(call.book) % LORE_ODDS == self.lore_draw(call.place, call.shelf)).then(|| Insert {
            page: self.english_page(call, Slot::Lore),
            english: English::Lore(self.seed().hash("lore", call) as u32),
        })
    }

    /// The books of a place that hold Lore, at the cost of one draw a shelf.
    pub fn books_with_lore<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = CallNumber> + 'a {
        let shelves = (1..).zip(&place.fixtures.shelves);
        shelves.filter(|(_, held)| !matches!(held.kind, ShelfKind::Scrolls(_))).flat_map(
            move |(shelf, held)| {
                let books =
                    (self.lore_draw(place.address, shelf) as u16..=held.books).step_by(LORE_ODDS as usize);
                books.filter(|&book| book > 0).map(move |book| CallNumber {
                    place: place.address,
                    shelf,
                    book,
                })
            },
        )
    }

    /// The number of the first book with Lore on a shelf, if the shelf were long enough.
    fn lore_draw(&self, place: Address, shelf: u8) -> u64 {
        self.seed().hash("lore on a shelf", (place, shelf)) % LORE_ODDS
    }

    /// How many pages a book has, from 100 to 900. Not for Scrolls.
    pub fn pages_in(&self, call: &CallNumber) -> u16 {
        // The lesser of two draws, since thin books are commoner than fat ones.
        let hash = self.seed().hash("pages", call);
        100 + (hash % 801).min((hash >> 32) % 1601) as u16
    }

    /// How many pages a Scroll has: more than any book.
    pub fn pages_in_scroll(&self, scroll: Scroll) -> u16 {
        1200 + (self.seed().hash("scroll pages", (scroll.building.index(), scroll.number)) % 1800) as u16
    }

    /// The page of a book that English of this sort goes on, which is always in the body of the text.
    pub fn english_page(&self, call: &CallNumber, slot: Slot) -> u16 {
        let body = outline::surely_body(self.pages_in(call));
        let threes = self.seed().hash("english page", (call, slot as u8)) % (body.len() as u64 / 3);
        body.start + threes as u16 * 3 + slot as u16
    }
}
