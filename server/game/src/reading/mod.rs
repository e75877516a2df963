//! Reading: looking along shelves, taking books down, turning pages, and the English that is found in them.

mod bookmarks;
mod english;
mod layout;
pub(crate) mod lore;
mod naming;
mod pictures;
mod ribbon;
mod shelves;
mod turning;

pub(crate) use bookmarks::Bookmark;
use endpaper_world::CallNumber;
pub use layout::{printed_page, printed_title};
pub(crate) use naming::{is_book_word, number};
use serde::{Deserialize, Serialize};
pub(crate) use shelves::{Shelved, act, in_view, nouns};
pub(crate) use turning::{Form, leaves, means_a_page, open_at, page_named, send_page};

use crate::parser::Verb;
use crate::turn::Turn;

pub(crate) const VERBS: &[Verb] = &[
    ("read", naming::read),
    ("open", naming::take),
    ("take", naming::take),
    ("examine", turning::examine_picture),
    ("examine", naming::examine),
    ("browse", shelves::browse),
    ("next", turning::next),
    ("back", turning::back),
    ("previous", turning::previous),
    ("page", turning::page),
    ("flip", turning::flip),
    ("contents", turning::contents),
    ("chapter", turning::chapter),
    ("index", turning::index),
    ("skim", turning::skim),
    ("close", turning::close),
    ("drop", turning::put_back),
    ("put", turning::put_back),
    ("bookmark", bookmarks::bookmark),
    ("bookmarks", bookmarks::list),
    ("unbookmark", bookmarks::remove),
];

/// The book in the player's hands. It is saved, so that a dropped connection does not lose their place.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reading {
    /// Its call number, and the page that it is open at.
    open: Option<(CallNumber, u16)>,
}

/// What is remembered of reading for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The first book of the stretch of shelf that was last looked along, which a bare number refers to.
    browsed: Option<CallNumber>,
    /// How many books have been taken down, since the first few come with a reminder of the verbs.
    opened: u32,
}

/// Whether the player has a shelved book open.
pub(crate) fn is_reading(player: &crate::Player) -> bool {
    player.reading.open.is_some()
}

/// Books stay in their rooms.
pub(crate) fn on_entering(turn: &mut Turn) {
    if turn.player.reading.open.is_some() {
        turn.player.reading.open = None;
    }
}
