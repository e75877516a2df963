//! The ending: the one book in the Heart, which is the player's own life.
//!
//! `story` keeps a record of what they do, in a fixed amount of room. When they first open the book that record is
//! sealed, and `book` writes it out, so it reads the same ever after.

mod book;
mod story;

use endpaper_protocol::text::{Align, Block, Paragraph, Role, Span};
use endpaper_world::Address;
use serde::{Deserialize, Serialize};
pub(crate) use story::{Deed, Story, after_arriving, after_command, remember};

use crate::Player;
use crate::messages::{plain, refuse, say, words};
use crate::parser::{Command, Verb};
use crate::reading::{Form, send_page};
use crate::turn::{Done, Stop, Turn};

/// In characters.
const LONGEST_INSCRIPTION: usize = 300;

pub(crate) const VERBS: &[Verb] = &[
    ("read", open_if_meant),
    ("open", open_if_meant),
    ("examine", open_if_meant),
    ("take", open_if_meant),
    ("next", |turn, _| turn_by(turn, 1)),
    ("back", |turn, _| turn_by(turn, -1)),
    ("previous", |turn, _| turn_by(turn, -1)),
    ("page", page),
    ("close", close),
    ("inscribe", inscribe),
    ("note", write_in_book),
];

/// What the Heart keeps of a player who has opened its book.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Ending {
    life: Option<Box<book::Life>>,
    /// What they have written on the endpaper.
    inscription: Option<String>,
}

/// What is remembered for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The page that the book is open at, from 1.
    page: Option<usize>,
}

/// Whether the player has opened the book of their life.
pub(crate) fn has_ended(player: &Player) -> bool {
    player.ending.life.is_some()
}

/// Opens the book at its first page. The first time, that is its last sentence.
pub(crate) fn open(turn: &mut Turn) {
    if !has_ended(turn.player) {
        turn.player.ending.life = Some(Box::new(book::Life::sealed(turn)));
        say!(turn, "life.opening");
        turn.gap();
    }
    show(turn, 1);
}

/// The shelves' verbs would say that there are no books here.
fn open_if_meant(turn: &mut Turn, command: &Command) -> Done {
    let is_meant = matches!(
        (command.verb, command.rest.trim_start_matches("the ")),
        ("read", "") | (_, "book" | "my book")
    );
    (turn.here() == Address::Heart && is_meant).then(|| open(turn)).ok_or(Stop::Pass)
}

fn pages(turn: &Turn) -> Vec<Vec<Block>> {
    turn.player.ending.life.as_ref().map(|life| life.pages(turn.world)).unwrap_or_default()
}

/// Every page of the player's life, which the Annex has too.
pub(crate) fn life_in_full(turn: &Turn) -> Vec<Vec<Block>> {
    pages(turn)
}

fn open_page(turn: &Turn) -> Done<usize> {
    turn.player.visit.ending.page.filter(|_| turn.here() == Address::Heart).ok_or(Stop::Pass)
}

/// Shows a page. The one after the last is the endpaper.
fn show(turn: &mut Turn, page: usize) {
    let mut pages = pages(turn);
    let count = pages.len();
    turn.player.visit.ending.page = Some(page);
    let (title, form) =
        (plain(&words!(turn, "life.title.name")), if page > count { Form::Endpaper } else { Form::Life });
    send_page(turn, "Heart".to_owned(), title, (page, count + 1), [0x5b, 0x3a, 0x21], form);
    if page > count {
        return show_endpaper(turn);
    }
    let mut blocks = pages.swap_remove(page - 1);
    let folio = vec![Span::new(Role::Faint, page.to_string())];
    blocks.extend([
        Block::Gap,
        Block::Paragraph(Paragraph { spans: folio, align: Align::Centre, ..Paragraph::default() }),
    ]);
    turn.show(Block::Page(blocks));
    if page == 1 || page == count {
        let line = words!(turn, if page == 1 { "life.turn" } else { "life.one_more" });
        turn.say_as(Role::Faint, line);
    }
}

fn show_endpaper(turn: &mut Turn) {
    let line = match turn.player.ending.inscription.clone() {
        Some(text) => words!(turn, "life.endpaper.inscribed", text = Span::new(Role::Written, text)),
        None => words!(turn, "life.endpaper.blank"),
    };
    turn.show(Block::Page(vec![Block::line(line)]));
    turn.gap();
    say!(turn, "life.endpaper.afterwards");
}

fn turn_to(turn: &mut Turn, page: Option<usize>) -> Done {
    let count = pages(turn).len();
    match page {
        Some(page) if (1..=count + 1).contains(&page) => show(turn, page),
        _ => return refuse!(turn, "life.no_such_page", count = count),
    }
    Ok(())
}

fn turn_by(turn: &mut Turn, by: isize) -> Done {
    let page = open_page(turn)?;
    turn_to(turn, page.checked_add_signed(by))
}

fn page(turn: &mut Turn, command: &Command) -> Done {
    open_page(turn)?;
    turn_to(turn, command.rest.parse().ok())
}

fn close(turn: &mut Turn, _: &Command) -> Done {
    open_page(turn)?;
    turn.player.visit.ending.page = None;
    turn.send("Book.Page", &());
    say!(turn, "life.closed");
    Ok(())
}

/// `write in the book` is no note. Nor is anything written while the endpaper lies open.
fn write_in_book(turn: &mut Turn, command: &Command) -> Done {
    let words = Vec::from_iter(command.rest.split(' ').take(3));
    let naming = match words[..] {
        ["in" | "on", "book" | "endpaper" | "it", ..] => 2,
        ["in" | "on", "the" | "my", "book" | "endpaper"] => 3,
        _ => 0,
    };
    let skip_word =
        |text, _| str::split_once(text, char::is_whitespace).map_or("", |(_, rest)| rest.trim_start());
    let raw = (0..naming).fold(command.raw, skip_word);
    let is_meant = match turn.here() {
        _ if command.said != "write" => false,
        Address::Heart => naming > 0 || open_page(turn).is_ok_and(|page| page > pages(turn).len()),
        _ => naming > 0 && raw.is_empty(),
    };
    if is_meant { inscribe(turn, &Command { raw, ..command.clone() }) } else { Err(Stop::Pass) }
}

fn inscribe(turn: &mut Turn, command: &Command) -> Done {
    let length = command.raw.chars().count();
    match () {
        () if !has_ended(turn.player) || turn.here() != Address::Heart => {
            return refuse!(turn, "life.endpaper.not_yours");
        }
        () if length == 0 => return refuse!(turn, "life.endpaper.what"),
        () if length > LONGEST_INSCRIPTION => {
            return refuse!(turn, "life.endpaper.too_long", most = LONGEST_INSCRIPTION);
        }
        () => turn.player.ending.inscription = Some(command.raw.to_owned()),
    }
    say!(turn, "life.endpaper.written");
    Ok(())
}

/// What the player wrote on their endpaper has found its way under Noreen's note. Only they see it.
pub(crate) fn show_own_note(turn: &mut Turn) {
    if let Some(text) = turn.player.ending.inscription.clone() {
        turn.gap();
        say!(turn, "life.endpaper.on_the_chair", text = Span::new(Role::Written, text));
    }
}
