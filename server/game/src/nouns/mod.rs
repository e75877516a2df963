//! What the player means by a noun, and the verbs that can be tried on anything.

mod attempts;
mod matching;
mod recall;
mod resolving;
mod scenery;
mod senses;

use std::borrow::Cow;

pub(crate) use attempts::{address, attempt, attempt_if_named};
pub(crate) use matching::{differ_in_number, ordinal};
pub(crate) use recall::{Recall, remember};
pub(crate) use resolving::{find, is_in_view, object, resolve, resolve_several};
pub(crate) use scenery::{dwells_on, works_in_view};
pub(crate) use senses::{Act, VERBS};

/// Something that can be named.
#[derive(Clone)]
pub(crate) struct Noun {
    /// Its name with no article, such as "brass key K". Each word of it can be typed. Nouns of one name
    /// that are both held, or both not, are taken to be alike and the player is not asked which.
    pub name: String,
    /// More words for it, in lower case and parted by spaces.
    pub also: Cow<'static, str>,
    /// The player is carrying it.
    pub held: bool,
    /// Whose business it is.
    pub what: What,
}

/// Whose business a noun is. `turn::sequence::act` hands each kind to its module.
#[derive(Clone)]
pub(crate) enum What {
    /// A way out, by its place in the list of exits.
    Exit(usize),
    /// An item, a container, a machine or the Clamp Table.
    Thing(crate::things::Thing),
    /// A room's books, or a poster about them.
    Shelved(crate::reading::Shelved),
    /// A note, a cabinet, a switch or the like.
    Fixture(crate::progress::Fixture),
    /// The shelves or the catalogue of a gallery in the Annex.
    Annex(crate::annex::Furniture),
    /// A shadow, or what one has left.
    Presence(crate::presence::Seen),
    /// Something that only the description names.
    Scenery,
}

impl Noun {
    /// Something in view.
    pub fn new(name: impl Into<String>, also: impl Into<Cow<'static, str>>, what: What) -> Self {
        Self { name: name.into(), also: also.into(), held: false, what }
    }
}
