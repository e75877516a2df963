//! The ribbon that an earlier reader left at a page of Lore, without which few would ever be found.

use endpaper_protocol::text::Line;
use endpaper_world::{CallNumber, Place};

use super::{lore, shelves, turning};
use crate::messages;
use crate::prose::Light;
use crate::turn::{Done, Stop, Turn, sequence};

/// The first book here with a passage that the player has not read, if there is light to see its ribbon by.
pub(super) fn marked_book(turn: &Turn, place: &Place) -> Option<CallNumber> {
    let mut books = turn.world.books_with_lore(place);
    let unread = books.find(|call| !lore::is_known(turn.world, turn.player, call));
    unread.filter(|_| sequence::light(turn, place) != Light::Dark)
}

/// Its sentence, for the things line.
pub(super) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    let call = marked_book(turn, place)?;
    let variety = turn.world.seed().hash("ribbon", call);
    Some(messages::fill("reading.ribbon", variety, &[("book", &shelves::short_call(&call))]))
}

/// The page that it marks, if it is in this book.
pub(super) fn page_in(turn: &mut Turn, call: &CallNumber) -> Option<u16> {
    let place = turn.place();
    let marked = marked_book(turn, &place).filter(|marked| marked == call)?;
    Some(turn.world.lore_in(&marked)?.page)
}

/// Takes down the book that it is in.
pub(super) fn follow(turn: &mut Turn) -> Done {
    let place = turn.place();
    let book = marked_book(turn, &place).and_then(|call| turn.world.book(&call).ok()).ok_or(Stop::Pass)?;
    let page = turn.player.reading.open.filter(|(call, _)| *call == book.call).and(page_in(turn, &book.call));
    turning::take_down(turn, &book, page.map(u64::from))
}
