//! Taking a book from its shelf, and the one cache that books have.

use std::sync::{Arc, Mutex, PoisonError};

use super::{Book, Format, Language, LanguageId, Page, matter};
use crate::{CallNumber, NoSuchPlace, Place, World};

/// Languages kept ready, at about 10 KB each. Nothing else about a book is ever kept.
const KEPT: usize = 509;

/// The languages most lately used. Each has one slot that it may take, so there is no order to maintain.
#[derive(Clone)]
pub(crate) struct Press(Arc<[Mutex<Option<Arc<Language>>>]>);

impl Default for Press {
    fn default() -> Self {
        Self((0..KEPT).map(|_| Mutex::default()).collect())
    }
}

impl std::fmt::Debug for Press {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("Press(..)")
    }
}

/// A call number that names no book. It prints as a clause that says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSuchBook {
    /// The place is not in this Library.
    #[error(transparent)]
    Place(#[from] NoSuchPlace),
    /// The place has only so many shelves.
    #[error("{} has {} {}", .0.place, .1, if *.1 == 1 { "shelf" } else { "shelves" })]
    Shelf(CallNumber, usize),
    /// The shelf has only so many books.
    #[error("shelf {} of {} holds {} {}", .0.shelf, .0.place, .1, if *.1 == 1 { "book" } else { "books" })]
    Book(CallNumber, u16),
}

impl World {
    /// The book with this call number.
    pub fn book(&self, call: &CallNumber) -> Result<Book, NoSuchBook> {
        self.book_in(&self.place(&call.place)?, call.shelf, call.book)
    }

    /// A book in a place that is already to hand.
    pub fn book_in(&self, place: &Place, shelf: u8, book: u16) -> Result<Book, NoSuchBook> {
        let call = CallNumber { place: place.address, shelf, book };
        let holder = place.shelf(shelf).ok_or(NoSuchBook::Shelf(call, place.fixtures.shelves.len()))?;
        if !(1..=holder.books).contains(&book) {
            return Err(NoSuchBook::Book(call, holder.books));
        }
        Ok(Book::new(self, place, holder, call))
    }

    /// The poster that stands by a kiosk, which is about its books.
    pub fn poster(&self, place: &Place, kiosk: u8, format: Format) -> Page {
        let books: Vec<_> = (1..).map_while(|book| self.book_in(place, kiosk, book).ok()).collect();
        matter::poster(&books, format)
    }

    /// One of this Library's languages.
    pub fn language(&self, id: LanguageId) -> Arc<Language> {
        let mut slot = self.press.0[id.0 as usize % KEPT].lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|kept| kept.id() != id);
        Arc::clone(slot.get_or_insert_with(|| Arc::new(Language::new(&self.seed(), id))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_let_go_when_another_takes_its_slot() {
        let world = World::new("press");
        let first = Arc::downgrade(&world.language(LanguageId(3)));
        assert!(first.upgrade().is_some());
        assert_eq!(world.language(LanguageId(3 + KEPT as u32)).id(), LanguageId(3 + KEPT as u32));
        assert!(first.upgrade().is_none());
    }
}
