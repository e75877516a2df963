//! Nouns that only a place's description names.

use super::{Act, Noun, What};
use crate::messages::say;
use crate::turn::Turn;

/// How far the description speaks of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mention {
    /// Not at all.
    Never,
    /// The word is in it.
    InPassing,
    /// It is one of the things described.
    Named,
}

pub(super) fn noun(words: &[&str]) -> Noun {
    Noun::new(words.join(" "), "", What::Scenery)
}

pub(super) fn mention(_turn: &mut Turn, _words: &[&str]) -> Mention {
    Mention::Never
}

/// The words of everything described, for near misses.
pub(super) fn names(_turn: &mut Turn) -> Vec<String> {
    Vec::new()
}

/// Says what the description has to add about `noun`, and whether there was anything.
pub(super) fn answer(_turn: &mut Turn, _act: Act, _noun: &Noun) -> bool {
    false
}

/// Listens to the whole place, or smells it.
pub(super) fn sense_around(turn: &mut Turn, _act: Act) {
    say!(turn, "nouns.stock.smell", name = "air");
}
