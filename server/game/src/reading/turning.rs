//! The open book: taking it down, turning its pages, skimming it and shutting it.

use endpaper_protocol::text::{Block, Line, Role, Span};
use endpaper_world::CallNumber;
use endpaper_world::books::Book;
use serde_json::json;

use super::naming::{self, Named};
use super::{english, layout, shelves};
use crate::messages::{refuse, say, words};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};

/// So many books are opened with a reminder of the verbs.
const REMINDERS: u32 = 2;

/// The book that is open, and its page.
pub(super) fn open_book(turn: &mut Turn) -> Option<(Book, u16)> {
    let (call, page) = turn.player.reading.open.filter(|(call, _)| call.place == turn.here())?;
    Some((turn.world.book_in(&turn.place(), call.shelf, call.book).ok()?, page))
}

/// The same, or a refusal that says how to open one.
pub(super) fn in_hand(turn: &mut Turn) -> Done<(Book, u16)> {
    match open_book(turn) {
        Some(open) => Ok(open),
        None if turn.place().fixtures.shelves.is_empty() => refuse!(turn, "reading.no_books"),
        None => refuse!(turn, "reading.none_open"),
    }
}

/// Takes a book down, unless it is in hand already, and shows a page: by default the marked one, or the first.
pub(super) fn take_down(turn: &mut Turn, book: &Book, page: Option<u64>) -> Done {
    take_down_and(turn, book, page, None)
}

/// The same, with a line about `finding` the page, which is said once the book is in hand.
fn take_down_and(turn: &mut Turn, book: &Book, page: Option<u64>, finding: Option<Line>) -> Done {
    crate::progress::must_see(turn, Some(book.call))?;
    let page = page.map(|page| check_page(turn, book, page)).transpose()?;
    if let Some((_, at)) = turn.player.reading.open.filter(|(call, _)| *call == book.call) {
        finding.into_iter().for_each(|line| turn.say(line));
        show(turn, book, page.unwrap_or(at));
        return Ok(());
    }
    let marked = if page.is_none() { marked_page(turn, book) } else { None };
    let key = shelves::handling(turn, book, "take");
    let mut line =
        words!(turn, &key, book = shelves::short_call(&book.call), outside = shelves::outside(turn, book));
    if let Some(more) = finding.or(marked.map(|(page, key)| words!(turn, key, page = page))) {
        line.push(Span::plain(" "));
        line.extend(more);
    }
    turn.say(line);
    turn.gap();
    show(turn, book, page.or(marked.map(|(page, _)| page)).unwrap_or(1));
    turn.player.visit.reading.opened += 1;
    if turn.player.visit.reading.opened <= REMINDERS {
        let reminder = words!(turn, "reading.reminder");
        turn.say_as(Role::Faint, reminder);
    }
    english::on_opening(turn, book);
    Ok(())
}

/// The page that a book opens at by itself, and the message that says why.
fn marked_page(turn: &mut Turn, book: &Book) -> Option<(u16, &'static str)> {
    let own = turn.player.bookmarks.get(&book.call).map(|mark| (mark.page, "reading.at_bookmark"));
    let named = || book.inserts.first().and_then(|_| crate::progress::page_sent_to(turn, book.call));
    own.or_else(|| Some((named()?, "reading.at_clue")))
        .or_else(|| Some((super::ribbon::page_in(turn, &book.call)?, "reading.at_ribbon")))
}

/// Shows a page of a book in this room, with no ceremony and no tiring, and leaves the book open there.
pub(crate) fn open_at(turn: &mut Turn, call: &CallNumber, page: u16) {
    if let Ok(book) = turn.world.book(call) {
        show(turn, &book, page);
    }
}

fn show(turn: &mut Turn, book: &Book, page: u16) {
    let Some(blocks) = layout::page(turn.world, Some(turn.player), book, page, &turn.window) else { return };
    turn.player.reading.open = Some((book.call, page));
    turn.player.visit.talk.it = Some("book".to_owned());
    turn.show(Block::Page(blocks));
    let folio = words!(turn, "reading.folio", page = page, pages = book.pages);
    turn.say_as(Role::Faint, folio);
    if turn.context.packages {
        let title = layout::printed_title(turn.world, book, &turn.window).0;
        let form = match book.scroll {
            Some(_) => Form::Scroll,
            None if crate::progress::is_glowing(turn.world, turn.player, book.call) => Form::Glowing,
            None => Form::Book,
        };
        send_page(
            turn,
            book.call.to_string(),
            title,
            (page.into(), book.pages.into()),
            book.binding.rgb,
            form,
        );
    }
    for insert in book.inserts.iter().filter(|insert| insert.page == page) {
        english::on_read(turn, book, insert.english);
    }
}

/// What sort of thing a page is in, for a client to draw it by.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Book,
    Scroll,
    /// The book that is read by its own light.
    Glowing,
    /// A volume of the Annex.
    Volume,
    /// The book in the Heart, and its last leaf.
    Life,
    Endpaper,
}

/// Tells a client that draws books which page of how many it has just been given.
pub(crate) fn send_page(
    turn: &mut Turn,
    call: String,
    title: String,
    (page, pages): (usize, usize),
    [red, green, blue]: [u8; 3],
    form: Form,
) {
    let binding = format!("#{red:02x}{green:02x}{blue:02x}");
    turn.send(
        "Book.Page",
        &json!({ "call": call, "title": title, "page": page, "pages": pages, "binding": binding, "form": form }),
    );
}

fn check_page(turn: &mut Turn, book: &Book, page: u64) -> Done<u16> {
    match u16::try_from(page).ok().filter(|page| (1..=book.pages).contains(page)) {
        Some(page) => Ok(page),
        None => refuse!(turn, "reading.no_such_page", pages = book.pages),
    }
}

pub(super) fn next(turn: &mut Turn, command: &Command) -> Done {
    if matches!(command.rest, "book" | "scroll" | "volume") {
        return neighbour(turn, 1);
    }
    let (book, page) = in_hand(turn)?;
    if page == book.pages {
        return refuse!(turn, "reading.last_page", pages = book.pages);
    }
    show(turn, &book, page.saturating_add(leaves(command)).min(book.pages));
    Ok(())
}

/// Whether a `back` turns the page if a book is open. "Go back" is always a step.
pub(crate) fn means_a_page(command: &Command) -> bool {
    matches!(command.said, "back" | "b" | "turn back")
}

pub(super) fn back(turn: &mut Turn, command: &Command) -> Done {
    if means_a_page(command) && open_book(turn).is_some() { previous(turn, command) } else { Err(Stop::Pass) }
}

pub(super) fn previous(turn: &mut Turn, command: &Command) -> Done {
    if matches!(command.rest, "book" | "scroll" | "volume") {
        return neighbour(turn, -1);
    }
    let (book, page) = in_hand(turn)?;
    if page == 1 {
        return refuse!(turn, "reading.first_page");
    }
    show(turn, &book, page.saturating_sub(leaves(command)).max(1));
    Ok(())
}

/// How many pages "next 10" turns.
pub(crate) fn leaves(command: &Command) -> u16 {
    command.rest.split(' ').find_map(naming::number).map_or(1, |count| count.clamp(1, u16::MAX.into()) as u16)
}

fn neighbour(turn: &mut Turn, step: i16) -> Done {
    let CallNumber { shelf, book, .. } = in_hand(turn)?.0.call;
    match turn.world.book_in(&turn.place(), shelf, book.saturating_add_signed(step)) {
        Ok(book) => take_down(turn, &book, None),
        Err(_) => refuse!(turn, "reading.end_of_shelf", shelf = shelf),
    }
}

pub(super) fn page(turn: &mut Turn, command: &Command) -> Done {
    if let (number, Some(book)) = command.split_at(&["of", "in"]) {
        return crate::parser::run(turn, &format!("read {book} page {number}"));
    }
    let (book, at) = in_hand(turn)?;
    take_down(turn, &book, Some(page_named(command.rest, at.into(), book.pages.into())))
}

/// The page that some words name, in a book that is open `at` one, or 0 if they name none.
pub(crate) fn page_named(words: &str, at: u64, last: u64) -> u64 {
    match words {
        "" => at,
        "first" | "start" | "one" => 1,
        "last" | "end" => last,
        number => naming::number(number).unwrap_or(0),
    }
}

pub(super) fn flip(turn: &mut Turn, _: &Command) -> Done {
    let book = match open_book(turn) {
        Some((book, _)) => book,
        None => naming::any_book(turn)?,
    };
    let page =
        turn.world.seed().dice("flip", (&book.call, turn.variety())).range(5..=u32::from(book.pages) - 2);
    take_down(turn, &book, Some(page.into()))
}

pub(super) fn contents(turn: &mut Turn, _: &Command) -> Done {
    turn_to(turn, Book::contents_page, "reading.no_contents")
}

pub(super) fn index(turn: &mut Turn, _: &Command) -> Done {
    turn_to(turn, Book::index_page, "reading.no_index")
}

fn turn_to(turn: &mut Turn, page: fn(&Book) -> Option<u16>, lacking: &str) -> Done {
    let (book, _) = in_hand(turn)?;
    let Some(page) = page(&book) else { return refuse!(turn, lacking, pages = book.pages) };
    show(turn, &book, page);
    Ok(())
}

pub(super) fn chapter(turn: &mut Turn, command: &Command) -> Done {
    let (book, at) = in_hand(turn)?;
    let wanted = match command.rest {
        "" | "next" => book.chapters().find(|chapter| *chapter.pages.start() > at),
        "last" => book.chapters().last(),
        number => book.chapters().find(|chapter| Some(chapter.number.into()) == naming::number(number)),
    };
    match (wanted, book.chapters().len()) {
        (Some(chapter), _) => take_down(turn, &book, Some((*chapter.pages.start()).into())),
        (None, 0) => refuse!(turn, "reading.no_contents", pages = book.pages),
        (None, count) => refuse!(turn, "reading.no_such_chapter", count = count),
    }
}

/// Finds the next English in a book, or the first on a shelf.
pub(super) fn skim(turn: &mut Turn, command: &Command) -> Done {
    let (book, from) = match naming::named(turn, command.rest)? {
        Some(Named::Book(book)) => (*book, 0),
        Some(Named::Shelf(shelf, first)) => return skim_shelf(turn, shelf, first),
        None if !matches!(command.rest, "" | "it" | "pages") => (naming::by_title(turn, command.rest)?, 0),
        _ => in_hand(turn)?,
    };
    let pages = || book.inserts.iter().map(|insert| insert.page);
    let is_open = turn.player.reading.open.is_some_and(|(call, _)| call == book.call);
    match pages().find(|&page| page > from).or(pages().next()) {
        Some(page) if page == from => say!(turn, "reading.skim.only_this"),
        Some(page) => {
            let key = if book.scroll.is_some() { "reading.skim.scroll" } else { "reading.skim.found" };
            let finding = words!(turn, key, page = page);
            return take_down_and(turn, &book, Some(page.into()), Some(finding));
        }
        None => {
            let key = match book.wrong() {
                _ if book.scroll.is_some() => "reading.skim.plain_scroll",
                Some(_) => "reading.skim.wrong",
                None => "reading.skim.nothing",
            };
            say!(turn, key, pages = book.pages, late = book.pages - book.pages / 8);
            if !is_open {
                turn.player.reading.open = Some((book.call, 1));
                english::on_opening(turn, &book);
            }
        }
    }
    Ok(())
}

/// Book after book, each as tiring as if it had been opened, until one has English in it.
fn skim_shelf(turn: &mut Turn, shelf: u8, first: u16) -> Done {
    let books = shelves::stretch(turn, shelf, first);
    for (book, count) in books.iter().zip(1_u32..) {
        if let Some(insert) = book.inserts.first() {
            say!(turn, "reading.skim.on_shelf", book = shelves::short_call(&book.call), page = insert.page);
            return take_down(turn, book, Some(insert.page.into()));
        }
        let said = turn.outcome.blocks.len();
        crate::body::tire_by_reading(turn);
        // A warning of sleep is a reason to stop.
        if turn.outcome.blocks.len() > said && count < books.len() as u32 {
            return refuse!(
                turn,
                "reading.skim.too_tired",
                count = count,
                shelf = shelf,
                next = book.call.book + 1
            );
        }
    }
    say!(turn, "reading.skim.bare_shelf", count = books.len());
    Ok(())
}

pub(super) fn close(turn: &mut Turn, command: &Command) -> Done {
    let means_the_book = matches!(command.rest, "" | "it") || naming::is_book_word(command.rest);
    let Some((book, _)) = open_book(turn).filter(|_| means_the_book) else {
        return if naming::is_book_word(command.rest) {
            refuse!(turn, "reading.none_to_close")
        } else {
            Err(Stop::Pass)
        };
    };
    turn.player.reading.open = None;
    turn.send("Book.Page", &());
    let key = shelves::handling(turn, &book, "close");
    say!(turn, &key);
    Ok(())
}

/// "Put the book back" and "drop book".
pub(super) fn put_back(turn: &mut Turn, command: &Command) -> Done {
    let (rest, _) = command.split_at(&["back", "down", "away", "on"]);
    let is_it =
        rest == "it" && turn.player.visit.talk.it.as_deref() == Some("book") && open_book(turn).is_some();
    if is_it || naming::is_book_word(rest) {
        close(turn, &Command { rest, ..command.clone() })
    } else {
        Err(Stop::Pass)
    }
}

/// Puts the pictures on the open page into words.
pub(super) fn examine_picture(turn: &mut Turn, command: &Command) -> Done {
    let word = command.rest.rsplit(' ').next().unwrap_or_default().trim_end_matches('s');
    let is_picture = matches!(word, "picture" | "illustration" | "plate" | "figure" | "drawing" | "diagram");
    let (book, page) = is_picture.then(|| open_book(turn)).flatten().ok_or(Stop::Pass)?;
    let blocks = layout::printed_page(turn.world, &book, page, &turn.window).unwrap_or_default();
    let inside = blocks.iter().flat_map(|block| match block {
        Block::Page(inside) => &inside[..],
        block => std::slice::from_ref(block),
    });
    let spoken = Vec::from_iter(inside.filter_map(|block| match block {
        Block::Picture(picture) if !picture.spoken.is_empty() => Some(&*picture.spoken),
        _ => None,
    }));
    if spoken.is_empty() {
        return Err(Stop::Pass);
    }
    turn.say(vec![Span::plain(spoken.join(" "))]);
    Ok(())
}
