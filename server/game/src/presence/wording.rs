//! The words for a shadow, and for the ways that it comes and goes.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::Exit;

use super::company::Present;
use crate::messages;
use crate::prose::Light;
use crate::turn::{Turn, sequence};

/// Which of the tables under `presence.way` has the phrases for an exit.
fn sort_of(word: &str) -> &'static str {
    match word {
        "north" | "east" | "south" | "west" => "compass",
        "up" | "down" | "inward" | "outward" | "clockwise" | "anticlockwise" => "along",
        "left" | "right" => "hand",
        "ahead" | "behind" | "out" => "way",
        "void" | "electrical" | "administration" | "master" | "overseer" | "below" => "marked",
        "entrance" | "heart" | "annex" | "gallery" | "museum" | "warehouse" | "office" | "toolroom" => "room",
        "stair" | "spiral" | "substair" => "stair",
        _ if word.starts_with("foyer ") || word.starts_with("floor ") => "bound",
        _ if word.contains(' ') => "marked",
        _ => "thing",
    }
}

/// An exit in a phrase, whose `role` is "to", "from", "at" or "towards".
pub(super) fn phrase(exit: &Exit, role: &str) -> Line {
    let word = Span::new(Role::Exit, exit.word.clone()).sending(exit.word.clone());
    messages::fill(&["presence.way.", sort_of(&exit.word), ".", role].concat(), 0, &[("exit", &word)])
}

/// An exit's phrase, which is made only if the message has a slot for it.
struct Phrase<'a>(&'a Exit, &'static str);

impl messages::Slot for Phrase<'_> {
    fn append_to(&self, line: &mut Line) {
        line.extend(phrase(self.0, self.1));
    }
}

/// A message about `exit`, which fills whichever it has of `{to}`, `{from}`, `{at}` and `{towards}`.
pub(super) fn about(turn: &Turn, key: &str, exit: &Exit) -> Line {
    let [to, from, at, towards] = ["to", "from", "at", "towards"].map(|role| Phrase(exit, role));
    dimly(messages::fill(
        key,
        variety(turn),
        &[("to", &to), ("from", &from), ("at", &at), ("towards", &towards)],
    ))
}

/// A message with no slots.
pub(super) fn plainly(turn: &Turn, key: &str) -> Line {
    in_form(key, variety(turn))
}

/// The same, in a form of the caller's choosing.
pub(super) fn in_form(key: &str, form: u64) -> Line {
    dimly(messages::fill(key, form, &[]))
}

/// `known` if there is an exit to name, or else `unknown`.
pub(super) fn by(turn: &Turn, exit: Option<&Exit>, known: &str, unknown: &str) -> Line {
    exit.map_or_else(|| plainly(turn, unknown), |exit| about(turn, known, exit))
}

/// Who is here.
pub(super) fn present(turn: &mut Turn, present: Present) -> Line {
    match present {
        _ if is_dark(turn) => plainly(turn, "presence.dark.here"),
        Present::Crowd => plainly(turn, "presence.here.crowd"),
        Present::Shape(doing) => plainly(turn, &["presence.here.", doing.word()].concat()),
    }
}

pub(super) fn is_dark(turn: &mut Turn) -> bool {
    let place = turn.place();
    sequence::light(turn, &place) == Light::Dark
}

/// The form depends on the listener alone, so that it is no mark of whose shadow this is.
fn variety(turn: &Turn) -> u64 {
    turn.variety() + turn.player.visit.presence.told.lines
}

fn dimly(mut line: Line) -> Line {
    line.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = Role::Presence);
    line
}
