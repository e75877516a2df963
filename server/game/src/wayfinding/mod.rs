//! Finding the way: `map`, `where`, marks, and walking a route that is known or signed.

mod directions;
mod journey;
mod map;
mod marks;
mod obvious;
mod search;
mod signs;

pub(crate) use directions::{advise, as_typed};
pub(crate) use journey::{go_further, leave_bathroom, on_entering};
pub(crate) use map::send_map;

use crate::parser::Verb;

pub(crate) const VERBS: &[Verb] = &[
    ("continue", journey::go_on),
    ("map", map::map),
    ("where", directions::locate),
    ("mark", marks::mark),
    ("marks", marks::marks),
    ("unmark", marks::unmark),
];
