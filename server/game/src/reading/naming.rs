//! Which book or shelf the player means: by call number, by number on the shelf, by title, or any at all.

use endpaper_protocol::text::Span;
use endpaper_protocol::window::{Charset, Window};
use endpaper_world::books::{Book, NoSuchBook};
use endpaper_world::{CallNumber, ShelfKind};

use super::{layout, shelves, turning};
use crate::messages::{plain, refuse, say, words};
use crate::nouns;
use crate::parser::{self, Command, normalised, quoted};
use crate::turn::{Done, Stop, Turn};

const SHELF_WORDS: [&str; 8] = ["shelf", "bookshelf", "bookcase", "kiosk", "rack", "heap", "pile", "wall"];
const BOOK_WORDS: [&str; 4] = ["book", "volume", "scroll", "tome"];

/// What some words name.
pub(super) enum Named {
    Book(Box<Book>),
    /// A shelf, from one of its books on.
    Shelf(u8, u16),
    /// "A book", or "the book".
    Whichever,
}

/// Digits or an ordinal. A number too large to hold is still a number, and too large for any book.
pub(crate) fn number(word: &str) -> Option<u64> {
    let digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if digits { Some(word.parse().unwrap_or(u64::MAX)) } else { nouns::ordinal(word).map(|nth| nth as u64) }
}

fn significant(phrase: &str) -> Vec<&str> {
    let filler = [
        "the", "a", "an", "any", "some", "this", "that", "random", "another", "on", "from", "of", "number",
        ",",
    ];
    phrase.split(' ').filter(|word| !filler.contains(word)).collect()
}

pub(crate) fn is_book_word(phrase: &str) -> bool {
    matches!(significant(phrase)[..], [word] if BOOK_WORDS.contains(&word))
}

/// The book or shelf that `phrase` names by number. It is refused if there is no such one here.
pub(super) fn named(turn: &mut Turn, phrase: &str) -> Done<Option<Named>> {
    if phrase.contains('/') && !phrase.starts_with('/') {
        let call = phrase.trim_start_matches("book ").trim_start_matches("scroll ").parse::<CallNumber>();
        return match call {
            Ok(call) if call.place == turn.here() => {
                book(turn, call.shelf.into(), call.book.into()).map(Some)
            }
            Ok(call) => {
                refuse!(turn, "reading.elsewhere", place = call.place, shelf = call.shelf, book = call.book)
            }
            Err(fault) => refuse!(turn, "reading.not_a_call", fault = fault.to_string()),
        };
    }
    let dotted = |word: &str| {
        word.trim_start_matches('/').split_once('.').and_then(|(shelf, book)| number(shelf).zip(number(book)))
    };
    let is_shelf = |word: &str| {
        SHELF_WORDS.contains(&word)
            && (word != "wall" || shelves::has(turn, |kind| matches!(kind, ShelfKind::Scrolls(_))))
    };
    let (mut shelf, mut on_it, mut saw_shelf, mut saw_book) = (None, None, false, false);
    let words = significant(phrase);
    for (at, &word) in words.iter().enumerate() {
        // A number belongs to the noun before it, or to the one after it if it is an ordinal.
        let noun = if word.ends_with(char::is_alphabetic) {
            words.get(at + 1)
        } else {
            words.get(at.wrapping_sub(1))
        };
        match (dotted(word), number(word)) {
            (Some(both), _) => (shelf, on_it) = (Some(both.0), Some(both.1)),
            (_, Some(number)) if noun.is_some_and(|noun| is_shelf(noun)) => shelf = Some(number),
            (_, Some(number)) => on_it = Some(number),
            _ if is_shelf(word) => saw_shelf = true,
            _ if BOOK_WORDS.contains(&word) => saw_book = true,
            _ => return Ok(None),
        }
    }
    let usual = turn.player.visit.reading.browsed.filter(|call| call.place == turn.here());
    let usual =
        usual.or(turning::open_book(turn).map(|(book, _)| book.call)).map(|call| u64::from(call.shelf));
    let count = turn.place().fixtures.shelves.len();
    match (shelf.or(usual).or((count == 1).then_some(1)), on_it) {
        _ if count == 0 && (saw_book || shelf.and(on_it).is_some()) => refuse!(turn, "reading.no_books"),
        _ if count == 0 => Ok(None),
        (Some(shelf), on_it) if saw_shelf && !saw_book => match book(turn, shelf, on_it.unwrap_or(1))? {
            Named::Book(first) => Ok(Some(Named::Shelf(first.call.shelf, first.call.book))),
            other => Ok(Some(other)),
        },
        (Some(shelf), Some(on_it)) => book(turn, shelf, on_it).map(Some),
        (None, Some(on_it)) => refuse!(turn, "reading.which_shelf", count = count, book = on_it.min(999)),
        (_, None) => Ok(saw_book.then_some(Named::Whichever)),
    }
}

fn book(turn: &mut Turn, shelf: u64, book: u64) -> Done<Named> {
    // Nothing is numbered 0, so it stands for any number too large.
    match turn.world.book_in(&turn.place(), shelf.try_into().unwrap_or(0), book.try_into().unwrap_or(0)) {
        Ok(book) => Ok(Named::Book(Box::new(book))),
        Err(NoSuchBook::Book(call, count)) => {
            refuse!(turn, "reading.no_such_book", shelf = call.shelf, count = count)
        }
        Err(NoSuchBook::Shelf(_, 1)) => refuse!(turn, "reading.one_shelf"),
        Err(NoSuchBook::Shelf(_, count @ 2..)) => refuse!(turn, "reading.no_such_shelf", count = count),
        Err(_) => refuse!(turn, "reading.no_books"),
    }
}

/// A book that comes to hand.
pub(super) fn any_book(turn: &mut Turn) -> Done<Book> {
    let place = turn.place();
    let mut dice = turn.world.seed().dice("any book", (&place.address, turn.variety()));
    let shelf = dice.index(place.fixtures.shelves.len()) as u8 + 1;
    let book = place.shelf(shelf).map_or(0, |shelf| dice.range(1..=shelf.books.into()) as u16);
    turn.world.book_in(&place, shelf, book).or_else(|_| refuse!(turn, "reading.no_books"))
}

/// The books here whose titles have all these words, in either spelling, or else one of that kind. In the
/// Warehouse, only those in view.
fn titled(turn: &mut Turn, phrase: &str) -> Vec<Book> {
    let browsed = turn.player.visit.reading.browsed.filter(|call| call.place == turn.here());
    let place = turn.place();
    let stretches: Vec<_> = match shelves::has(turn, |kind| kind == ShelfKind::Warehouse) {
        true => browsed.iter().map(|call| (call.shelf, call.book)).collect(),
        false => (1..=place.fixtures.shelves.len() as u8).map(|shelf| (shelf, 1)).collect(),
    };
    let books: Vec<_> =
        stretches.into_iter().flat_map(|(shelf, first)| shelves::stretch(turn, shelf, first)).collect();
    let typed: Vec<_> = phrase.split(' ').filter(|word| *word != ",").collect();
    let ascii = Window { charset: Charset::Ascii, ..turn.window };
    let mut windows = if phrase.is_ascii() { vec![turn.window, ascii] } else { vec![Window::default()] };
    windows.dedup_by_key(|window| layout::format(window).spelling);
    let titles = |book: &Book| {
        let title = |window| match book.scroll {
            Some(_) => layout::printed_title(turn.world, book, window).0,
            None => book.title(layout::format(window).spelling),
        };
        Vec::from_iter(windows.iter().map(|window| normalised(&title(window)).replace(" ,", "")))
    };
    let has = |title: &str, typed: &str| {
        title.split(' ').any(|word| word == typed || typed.len() > 3 && word.starts_with(typed))
    };
    let has_all = |words: &String| typed.iter().all(|typed| has(words, typed));
    let (by_title, mut others): (Vec<_>, Vec<_>) =
        books.into_iter().partition(|book| titles(book).iter().any(has_all));
    if by_title.is_empty() {
        // "The herbal" is the first that a list of the shelf in view would show.
        let kind = |book: &Book, length| normalised(&plain(&shelves::genre(turn, book, length)));
        let ending = format!(" {}", significant(phrase).join(" "));
        let is_called = |kind: String| format!(" {kind}").split(" ,").take(1).any(|it| it.ends_with(&ending));
        others.retain(|book| is_called(kind(book, "short")) || is_called(kind(book, "long")));
        others.sort_by_key(|book| browsed.is_none_or(|call| call.shelf != book.call.shelf));
        others.truncate(1);
        return others;
    }
    let mut books = by_title;
    match books.iter().position(|book| titles(book).contains(&typed.join(" "))) {
        Some(exact) => vec![books.swap_remove(exact)],
        None => books,
    }
}

/// The one book with this title. The player is asked if there are several, and told if there is none.
pub(super) fn by_title(turn: &mut Turn, phrase: &str) -> Done<Book> {
    match one_titled(turn, phrase) {
        Err(Stop::Pass) => refuse!(turn, "reading.no_such_title", title = quoted(phrase)),
        found => found,
    }
}

fn one_titled(turn: &mut Turn, phrase: &str) -> Done<Book> {
    let mut books = titled(turn, phrase);
    if books.len() < 2 {
        return books.pop().ok_or(Stop::Pass);
    }
    let choice = |book: &Book| {
        let (title, short) = (
            layout::printed_title(turn.world, book, &turn.window).0,
            plain(&[shelves::short_call(&book.call)]),
        );
        (format!("{title} ({short})"), turn.player.visit.talk.amended(phrase, &short))
    };
    let choices = books.iter().map(choice).collect();
    let question = words!(turn, "reading.which_title");
    parser::ask(turn, question, choices)
}

/// What a verb's object names, if it is a book or a shelf. Anything else in the room outranks a title.
fn object(turn: &mut Turn, phrase: &str) -> Done<Named> {
    match named(turn, phrase)? {
        Some(named) => Ok(named),
        None if phrase == "it"
            && turn.player.visit.talk.it.as_deref() == Some("book")
            && turn.player.reading.open.is_some() =>
        {
            Ok(Named::Whichever)
        }
        None if phrase.len() < 3 || turn.place().fixtures.shelves.is_empty() => Err(Stop::Pass),
        None if nouns::find(turn, phrase, |_| true).is_some() => Err(Stop::Pass),
        None => one_titled(turn, phrase).map(|book| Named::Book(Box::new(book))),
    }
}

pub(super) fn read(turn: &mut Turn, command: &Command) -> Done {
    let (phrase, page) = match command.split_at(&["page", "p", "pg"]) {
        ("", Some(page)) => return turning::page(turn, &Command { rest: page, ..command.clone() }),
        (phrase, page) => (
            phrase.trim_end_matches(" at").trim_end_matches(" ,"),
            page.map(|page| number(page).unwrap_or(0)),
        ),
    };
    let in_hand = turning::open_book(turn).map(|(book, _)| book);
    let named = match phrase {
        "on" | "more" if in_hand.is_some() => return turning::next(turn, command),
        "" if in_hand.is_some() || shelves::has(turn, |kind| kind == ShelfKind::Stacks) => Named::Whichever,
        "" => return Err(Stop::Pass),
        _ => object(turn, phrase)?,
    };
    let wants_another = phrase.split(' ').any(|word| matches!(word, "a" | "another" | "any" | "random"));
    let book = match (named, in_hand) {
        (Named::Shelf(shelf, first), _) => return shelves::look_along(turn, shelf, first),
        (Named::Book(book), _) => *book,
        (Named::Whichever, Some(book)) if !wants_another => book,
        (Named::Whichever, _) => any_book(turn)?,
    };
    turning::take_down(turn, &book, page)
}

/// Taking or opening a book is reading it. Only a number or the word "book" will do, so titles cost nothing here.
pub(super) fn take(turn: &mut Turn, command: &Command) -> Done {
    let phrase = command.split_at(&["page"]).0.trim_start_matches("down ").trim_end_matches(" at");
    let wants_this =
        matches!(phrase, "book" | "the book" | "scroll" | "the scroll") && phrase == command.rest;
    match named(turn, phrase)? {
        Some(Named::Whichever) if wants_this && turning::open_book(turn).is_some() => {
            refuse!(turn, "reading.in_hand")
        }
        Some(Named::Book(_) | Named::Whichever) => {
            read(turn, &Command { rest: command.rest.trim_start_matches("down "), ..command.clone() })
        }
        _ => Err(Stop::Pass),
    }
}

pub(super) fn examine(turn: &mut Turn, command: &Command) -> Done {
    if let ["poster", which] | [which, "poster"] = significant(command.rest)[..]
        && let Some(kiosk) = number(which).filter(|_| turn.place().fixtures.posters > 0)
    {
        return shelves::poster(turn, kiosk);
    }
    if !command.rest.is_empty() && !super::is_reading(turn.player) && nouns::dwells_on(turn, command.rest) {
        return Err(Stop::Pass);
    }
    let book = match (object(turn, command.rest)?, turning::open_book(turn)) {
        (Named::Shelf(shelf, first), _) => return shelves::look_along(turn, shelf, first),
        (Named::Book(book), _) => *book,
        (Named::Whichever, Some((book, _))) => book,
        (Named::Whichever, None) => return shelves::survey(turn),
    };
    let (title, author) = layout::printed_title(turn.world, &book, &turn.window);
    let (title, outside) =
        (Span::new(endpaper_protocol::text::Role::Title, title), shelves::outside(turn, &book));
    say!(turn, "reading.examine", title = title, author = author, outside = outside, call = book.call);
    Ok(())
}
