//! Shelves, kiosks and posters, and books as they look from outside.

use endpaper_protocol::text::{Align, Block, Line, Role, Span, Table};
use endpaper_world::books::Book;
use endpaper_world::{CallNumber, Place, ShelfKind};

use super::layout::{self, Compositor, rgb};
use super::naming::{self, Named};
use super::{pictures, ribbon};
use crate::messages::{joined, number_in_words, refuse, say, words};
use crate::nouns::{Act, Noun, What};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};

/// The most books that are listed at once. Only a Warehouse rack has more.
const STRETCH: u16 = 24;
/// The narrowest window that has room for authors beside titles.
const WITH_AUTHORS: u16 = 72;

/// What there is to name among the books of a room.
#[derive(Clone, Copy)]
pub(crate) enum Shelved {
    Shelves,
    Posters,
    Ribbon,
}

/// The key in `reading.holder` for what holds a room's books.
fn holder(kind: ShelfKind) -> &'static str {
    match kind {
        ShelfKind::Stacks | ShelfKind::Office => "shelf",
        ShelfKind::Kiosk => "kiosk",
        ShelfKind::StudyHall => "desks",
        ShelfKind::Storage => "heap",
        ShelfKind::Warehouse => "rack",
        ShelfKind::Scrolls(_) => "wall",
    }
}

/// The message for a book's being taken up or put back, which depends on what holds it.
pub(super) fn handling(turn: &mut Turn, book: &Book, deed: &str) -> String {
    let kind = turn.place().shelf(book.call.shelf).map_or(ShelfKind::Stacks, |shelf| shelf.kind);
    format!("reading.holder.{}.{deed}", holder(kind))
}

/// Whether the room has a shelf of some kind.
pub(super) fn has(turn: &Turn, wanted: impl Fn(ShelfKind) -> bool) -> bool {
    turn.world
        .place(&turn.here())
        .is_ok_and(|place| place.fixtures.shelves.iter().any(|shelf| wanted(shelf.kind)))
}

/// The room's books, for its things line.
pub(crate) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    let (first, count) = (place.fixtures.shelves.first()?, place.fixtures.shelves.len());
    let key = format!("reading.holder.{}.{}", holder(first.kind), if count == 1 { "one" } else { "several" });
    let mut line = words!(turn, &key, count = number_in_words(count as u64));
    for span in line.iter_mut().filter(|span| span.role == Role::Emphasis) {
        let command = if span.text.starts_with("poster") { "examine poster" } else { "browse" };
        *span = Span::new(Role::Thing, span.text.clone()).sending(command);
    }
    if let Some(call) = crate::progress::book_sent_for(turn, place.address) {
        line.push(Span::plain(" "));
        line.extend(words!(turn, "reading.sent_for", book = short_call(&call)));
    }
    if let Some(ribbon) = ribbon::in_view(turn, place) {
        line.push(Span::plain(" "));
        line.extend(ribbon);
    }
    Some(line)
}

pub(crate) fn nouns(turn: &Turn, place: &Place, nouns: &mut Vec<Noun>) {
    let Some(first) = place.fixtures.shelves.first() else { return };
    let (name, also) = match first.kind {
        ShelfKind::Kiosk => ("kiosks", "kiosk books shelves spines titles"),
        ShelfKind::Storage => ("books", "heap heaps pile piles shelves spines titles"),
        ShelfKind::Warehouse => ("racks", "rack books shelves spines titles"),
        ShelfKind::Scrolls(_) => ("Scrolls", "books shelves titles"),
        _ => ("books", "shelf shelves bookshelves bookcases spines titles"),
    };
    nouns.push(Noun::new(name, also, What::Shelved(Shelved::Shelves)));
    if ribbon::marked_book(turn, place).is_some() {
        nouns.push(Noun::new("ribbon", "red marker", What::Shelved(Shelved::Ribbon)));
    }
    if place.fixtures.posters > 0 {
        nouns.push(Noun::new("poster", "posters", What::Shelved(Shelved::Posters)));
    }
}

pub(crate) fn act(turn: &mut Turn, act: Act, what: Shelved) -> Done {
    match (act, what) {
        (Act::Examine | Act::Read | Act::Search, Shelved::Shelves) => survey(turn),
        (Act::Examine | Act::Read, Shelved::Posters) => poster(turn, 1),
        (Act::Examine | Act::Read | Act::Open | Act::Pull | Act::Use, Shelved::Ribbon) => {
            ribbon::follow(turn)
        }
        _ => Err(Stop::Pass),
    }
}

pub(super) fn browse(turn: &mut Turn, command: &Command) -> Done {
    let bare = command.rest.starts_with(|first: char| first.is_ascii_digit());
    match naming::named(
        turn,
        &if bare { format!("shelf {}", command.rest) } else { command.rest.to_owned() },
    )? {
        Some(Named::Shelf(shelf, first)) => look_along(turn, shelf, first),
        Some(Named::Book(book)) => look_along(turn, book.call.shelf, book.call.book),
        _ => survey(turn),
    }
}

/// What shelves there are, and then the spines on the first.
pub(super) fn survey(turn: &mut Turn) -> Done {
    let place = turn.place();
    let shelves = &place.fixtures.shelves;
    if shelves.is_empty() {
        return refuse!(turn, "reading.no_books");
    }
    look_along(turn, 1, 1)?;
    let books: u32 = shelves.iter().map(|shelf| u32::from(shelf.books)).sum();
    let link =
        |shelf: usize| Span::new(Role::Command, format!("shelf {shelf}")).sending(format!("shelf {shelf}"));
    match shelves.len() {
        1 => {}
        count @ ..=8 => say!(turn, "reading.other_shelves", others = joined((2..=count).map(link), "and")),
        count => say!(turn, "reading.many_shelves", count = count, books = books),
    }
    Ok(())
}

/// The books of a shelf, from one of them on, as far as can be taken in at once.
pub(super) fn stretch(turn: &mut Turn, shelf: u8, first: u16) -> Vec<Book> {
    let place = turn.place();
    (first..first.saturating_add(STRETCH))
        .map_while(|book| turn.world.book_in(&place, shelf, book).ok())
        .collect()
}

pub(super) fn look_along(turn: &mut Turn, shelf: u8, first: u16) -> Done {
    crate::progress::must_see(turn, None)?;
    let (place, books) = (turn.place(), stretch(turn, shelf, first));
    let (Some(held), Some(last)) = (place.shelf(shelf), books.last()) else { return Err(Stop::Pass) };
    turn.player.visit.reading.browsed = Some(CallNumber { place: place.address, shelf, book: first });
    let wall = if let ShelfKind::Scrolls(building) = held.kind { building.letter() } else { ' ' };
    say!(
        turn,
        &format!("reading.holder.{}.heading", holder(held.kind)),
        shelf = shelf,
        count = held.books,
        wall = wall
    );
    if let Some(picture) = pictures::spines(&books, &turn.window).filter(|_| last.scroll.is_none()) {
        turn.show(Block::Picture(picture));
    }
    let wide = turn.window.columns >= WITH_AUTHORS || turn.window.spoken;
    let rows = books.iter().map(|book| {
        let (title, author) = spine(turn, book);
        let mut row = vec![vec![short_call(&book.call)], vec![title]];
        row.extend(wide.then(|| vec![Span::new(Role::Faint, author)]));
        row.push(vec![Span::new(Role::Faint, crate::messages::plain(&genre(turn, book, "short")))]);
        row
    });
    let columns = [Align::Right].into_iter().chain([Align::Left; 3]).take(3 + usize::from(wide)).collect();
    let table = Table { columns, rows: rows.collect(), ..Table::default() };
    turn.show(Block::Table(table));
    if last.call.book < held.books {
        say!(turn, "reading.rack_goes_on", shelf = shelf, next = last.call.book + 1);
    } else if turn.player.visit.reading.opened == 0 {
        let reminder = words!(turn, "reading.how_to_take", shelf = shelf, book = first);
        turn.say_as(Role::Faint, reminder);
    }
    Ok(())
}

/// A book's title in the colour of its binding, and its author.
fn spine(turn: &Turn, book: &Book) -> (Span, String) {
    let (title, author) = layout::printed_title(turn.world, book, &turn.window);
    let read = format!("read {}.{}", book.call.shelf, book.call.book);
    (Span { colour: Some(rgb(book.binding.rgb)), ..Span::plain(title).sending(read) }, author)
}

/// "4.17", which opens the book when tapped.
pub(super) fn short_call(call: &CallNumber) -> Span {
    let short = format!("{}.{}", call.shelf, call.book);
    Span::new(Role::Address, short.clone()).sending(format!("read {short}"))
}

pub(super) fn genre(turn: &Turn, book: &Book, length: &str) -> Line {
    words!(turn, &format!("reading.genre.{:?}.{length}", book.genre).to_lowercase())
}

/// What can be told of a book by handling it.
pub(super) fn outside(turn: &Turn, book: &Book) -> Line {
    let binding = &book.binding;
    words!(
        turn,
        if book.scroll.is_some() { "reading.scroll.outside" } else { "reading.outside" },
        colour = binding.colour,
        material = binding.material,
        wear = binding.wear,
        pages = book.pages,
        genre = genre(turn, book, "long"),
    )
}

pub(super) fn poster(turn: &mut Turn, kiosk: u64) -> Done {
    let place = turn.place();
    let count = place.fixtures.posters;
    let Ok(book) = turn.world.book_in(&place, kiosk.try_into().unwrap_or(0), 1) else {
        return refuse!(turn, "reading.no_such_poster", count = count);
    };
    let page = turn.world.poster(&place, book.call.shelf, layout::format(&turn.window));
    let blocks = Compositor { world: turn.world, player: None, book: &book, window: &turn.window }.set(page);
    say!(turn, "reading.poster", kiosk = kiosk);
    turn.show(Block::Page(blocks));
    if kiosk < count.into() {
        say!(turn, "reading.next_poster", next = kiosk + 1);
    }
    Ok(())
}
