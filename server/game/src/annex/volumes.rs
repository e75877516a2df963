//! Taking down the volumes of a gallery, and turning their pages.

use std::ops::Range;
use std::sync::LazyLock;

use endpaper_protocol::text::{Block, Role, Span};
use endpaper_world::annex::{Found, LINE, PAGE, PAGES, SHELVES, VOLUMES_ON_A_SHELF, Volume};
use endpaper_world::{Address, AnnexRoom};

use super::{catalogue, printing, take_time};
use crate::content::File;
use crate::messages::{plain, refuse, say, words};
use crate::parser::Command;
use crate::reading::{self, number};
use crate::turn::{Done, Stop, Turn};

const BINDING: [u8; 3] = [136, 132, 120];

/// What `skim` looks for, in order.
static WORDS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let file = File::open("annex_words.txt");
    let words = file.text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let four = |word: &str| {
        word.as_bytes()
            .try_into()
            .unwrap_or_else(|_| panic!("content/{}: {word} needs four letters", file.path))
    };
    let mut words: Vec<_> = words.map(four).collect();
    words.sort_unstable();
    words
});

/// A gallery, and the slip that it is reckoned from.
pub(super) struct Gallery {
    pub room: AnnexRoom,
    pub found: Found,
}

impl Gallery {
    pub fn reckon(turn: &mut Turn, room: AnnexRoom) -> Done<Self> {
        take_time(turn)?;
        match catalogue::look_up(turn, room.slip) {
            Some(found) => Ok(Self { room, found }),
            None => refuse!(turn, "annex.slip.lost"),
        }
    }

    /// The volume at a place that every gallery has, and which of its characters the slip asked for.
    fn volume(self, turn: &Turn, place: (u8, u8)) -> Option<(Volume, Range<usize>)> {
        let Found { location, at } = self.found;
        let asked = if self.room.along == 0 && location.place() == place { at } else { 0..0 };
        Some((turn.world.annex().volume(location.along(self.room.along).at(place)?), asked))
    }
}

pub(super) fn show(turn: &mut Turn, gallery: Gallery, place: (u8, u8), page: usize) {
    if let Some((volume, asked)) = gallery.volume(turn, place) {
        show_page(turn, &volume, asked, place, page);
    }
}

fn show_page(turn: &mut Turn, volume: &Volume, marked: Range<usize>, place: (u8, u8), page: usize) {
    turn.player.annex.open = Some((place, page));
    turn.show(Block::Page(printing::annex_page(volume, page, marked, &turn.window)));
    let title = plain(&words!(turn, "annex.volume", shelf = place.0, volume = place.1));
    let folio = words!(turn, "annex.folio", volume = title, page = page, pages = PAGES);
    turn.say_as(Role::Faint, folio);
    let call = format!("{}/{}.{}", turn.here(), place.0, place.1);
    reading::send_page(turn, call, title, (page, PAGES), BINDING, reading::Form::Volume);
}

fn open(turn: &mut Turn, room: AnnexRoom, place: (u8, u8), page: u64) -> Done {
    if !(1..=PAGES as u64).contains(&page) {
        return refuse!(turn, "reading.no_such_page", pages = PAGES);
    }
    let gallery = Gallery::reckon(turn, room)?;
    if turn.player.annex.open.is_none_or(|(held, _)| held != place) {
        crate::body::tire_by_reading(turn);
    }
    show(turn, gallery, place, page as usize);
    Ok(())
}

fn in_hand(turn: &mut Turn) -> Done<((u8, u8), usize)> {
    turn.player.annex.open.map_or_else(|| refuse!(turn, "annex.none_open"), Ok)
}

fn any_place(turn: &Turn) -> (u8, u8) {
    let mut dice = turn.world.seed().dice("any volume", turn.variety());
    (dice.range(1..=SHELVES.into()) as u8, dice.range(1..=VOLUMES_ON_A_SHELF.into()) as u8)
}

/// The volume that some words name: "3.7", "book 7", "a volume". Other words are passed on.
fn named(turn: &mut Turn, phrase: &str) -> Done<(u8, u8)> {
    let (before, last) = phrase.rsplit_once(' ').unwrap_or(("", phrase));
    let last = if before.is_empty() || reading::is_book_word(before) {
        last.rsplit('/').next().unwrap_or(last)
    } else {
        ""
    };
    let held = turn.player.annex.open.map(|(place, _)| place);
    let wanted = match (last.split_once('.'), number(last)) {
        (Some((shelf, volume)), _) => number(shelf).zip(number(volume)).ok_or(Stop::Pass)?,
        (_, Some(volume)) => (held.map_or(1, |(shelf, _)| shelf.into()), volume),
        _ if phrase.starts_with('a') && reading::is_book_word(phrase) => return Ok(any_place(turn)),
        _ if phrase.is_empty() || reading::is_book_word(phrase) => return Ok(held.unwrap_or(any_place(turn))),
        _ => return Err(Stop::Pass),
    };
    let within =
        |number: u64, most: u8| u8::try_from(number).ok().filter(|number| (1..=most).contains(number));
    within(wanted.0, SHELVES)
        .zip(within(wanted.1, VOLUMES_ON_A_SHELF))
        .map_or_else(|| refuse!(turn, "annex.no_such_volume"), Ok)
}

pub(super) fn browse(turn: &mut Turn, _: &Command, _: AnnexRoom) -> Done {
    say!(turn, "annex.shelves");
    Ok(())
}

pub(super) fn read(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    let (phrase, page) = command.split_at(&["page", "p"]);
    match phrase.split(' ').next() {
        Some("") if command.verb != "read" => return Err(Stop::Pass),
        Some("shelf") => return browse(turn, command, room),
        Some("slip") => return crate::parser::run(turn, phrase),
        _ if phrase
            .split_once('/')
            .is_some_and(|(at, _)| at.parse().is_ok_and(|at: Address| at != turn.here())) =>
        {
            return Err(Stop::Pass);
        }
        _ => {}
    }
    let place = named(turn, phrase)?;
    let held = turn.player.annex.open.filter(|(held, _)| *held == place).map_or(1, |(_, page)| page as u64);
    open(turn, room, place, page.map_or(held, |page| number(page).unwrap_or(0)))
}

pub(super) fn next(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    turn_by(turn, command, room, 1)
}

pub(super) fn previous(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    turn_by(turn, command, room, -1)
}

pub(super) fn back(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    if reading::means_a_page(command) && turn.player.annex.open.is_some() {
        previous(turn, command, room)
    } else {
        Err(Stop::Pass)
    }
}

/// Turns some pages, or takes down the volume alongside and opens it at the same page.
fn turn_by(turn: &mut Turn, command: &Command, room: AnnexRoom, way: i8) -> Done {
    let ((shelf, volume), page) = in_hand(turn)?;
    if reading::is_book_word(command.rest) {
        let volume = volume.saturating_add_signed(way);
        if !(1..=VOLUMES_ON_A_SHELF).contains(&volume) {
            return refuse!(turn, "reading.end_of_shelf", shelf = shelf);
        }
        return open(turn, room, (shelf, volume), page as u64);
    }
    let leaves = i64::from(way) * i64::from(reading::leaves(command));
    open(turn, room, (shelf, volume), (page as u64).saturating_add_signed(leaves))
}

pub(super) fn page(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    let (place, at) = in_hand(turn)?;
    open(turn, room, place, reading::page_named(command.rest, at as u64, PAGES as u64))
}

pub(super) fn flip(turn: &mut Turn, _: &Command, room: AnnexRoom) -> Done {
    let place = named(turn, "")?;
    let page = turn.world.seed().dice("flip", turn.variety()).range(1..=PAGES as u32);
    open(turn, room, place, page.into())
}

/// Finds the next real word that chance has put in a volume. Most volumes have a few dozen.
pub(super) fn skim(turn: &mut Turn, command: &Command, room: AnnexRoom) -> Done {
    let place = named(turn, command.rest)?;
    let from = turn.player.annex.open.filter(|(held, _)| *held == place).map_or(0, |(_, page)| page * PAGE);
    let (volume, _) = Gallery::reckon(turn, room)?.volume(turn, place).ok_or(Stop::Pass)?;
    let text = volume.text().as_bytes();
    let is_word = |&at: &usize| {
        let letters = [0, 1, 2, 3].map(|next| text[at + next].to_ascii_lowercase());
        at % LINE + 4 <= LINE
            && letters.iter().all(u8::is_ascii_lowercase)
            && WORDS.binary_search(&letters).is_ok()
    };
    let Some(at) = (from..text.len() - 3).find(is_word) else { return refuse!(turn, "annex.skim.nothing") };
    let (word, page) = (Span::new(Role::Written, volume.text()[at..at + 4].to_owned()), at / PAGE + 1);
    say!(turn, "annex.skim.found", word = word, page = page, line = at % PAGE / LINE + 1);
    show_page(turn, &volume, at..at + 4, place, page);
    Ok(())
}

pub(super) fn close(turn: &mut Turn, command: &Command, _: AnnexRoom) -> Done {
    if turn.player.annex.open.is_none()
        || !(matches!(command.rest, "" | "it") || reading::is_book_word(command.rest))
    {
        return Err(Stop::Pass);
    }
    turn.player.annex.open = None;
    turn.send("Book.Page", &());
    say!(turn, "reading.holder.shelf.close");
    Ok(())
}
