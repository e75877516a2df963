//! The Annex, behind the Heart: every possible book, and a catalogue that finds any text among them.
//!
//! Nothing is kept of a volume between commands. Each is made again from its slip, which takes some milliseconds,
//! so the host plays every line that is typed here on a thread of its own.

mod catalogue;
mod printing;
mod volumes;

pub(crate) use catalogue::Slip;
use endpaper_protocol::text::Line;
use endpaper_world::{Address, AnnexRoom, Exit, Place};
pub use printing::in_annex_alphabet;
use serde::{Deserialize, Serialize};

use crate::messages::{refuse, say, words};
use crate::nouns::{Act, Noun, What};
use crate::parser::{Command, Verb};
use crate::turn::{Done, Stop, Turn};
use crate::walking::Arrival;

/// The most volumes that one typed line may have made, so that nobody keeps the others waiting.
const MOST_ON_A_LINE: u8 = 3;

/// A handler that passes everywhere but in the Annex.
macro_rules! here {
    ($handler:expr) => {
        |turn, command| gallery(turn).and_then(|room| $handler(turn, command, room))
    };
}

pub(crate) const VERBS: &[Verb] = &[
    ("find", catalogue::find),
    ("slips", catalogue::list),
    ("slip", here!(catalogue::follow)),
    ("unslip", catalogue::discard),
    ("distance", here!(catalogue::distance)),
    ("browse", here!(volumes::browse)),
    ("read", here!(volumes::read)),
    ("open", here!(volumes::read)),
    ("take", here!(volumes::read)),
    ("examine", here!(volumes::read)),
    ("next", here!(volumes::next)),
    ("back", here!(volumes::back)),
    ("previous", here!(volumes::previous)),
    ("page", here!(volumes::page)),
    ("flip", here!(volumes::flip)),
    ("skim", here!(volumes::skim)),
    ("close", here!(volumes::close)),
    ("contents", here!(no_apparatus)),
    ("chapter", here!(no_apparatus)),
    ("index", here!(no_apparatus)),
    ("bookmark", here!(no_apparatus)),
];

/// The volume in the player's hands.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct InHand {
    /// Its shelf and number in the gallery that they stand in, and its page.
    open: Option<((u8, u8), usize)>,
}

/// What is remembered for one line.
#[derive(Default)]
pub(crate) struct Visit {
    made: u8,
}

/// What there is to name in a gallery.
#[derive(Clone, Copy)]
pub(crate) enum Furniture {
    Shelves,
    Catalogue,
}

fn gallery(turn: &Turn) -> Done<AnnexRoom> {
    if let Address::Annex(room) = turn.here() { Ok(room) } else { Err(Stop::Pass) }
}

/// Counts one slow piece of work, and refuses it if the line has had its share.
fn take_time(turn: &mut Turn) -> Done {
    turn.player.visit.annex.made += 1;
    if turn.player.visit.annex.made > MOST_ON_A_LINE { refuse!(turn, "annex.too_many") } else { Ok(()) }
}

fn no_apparatus(turn: &mut Turn, _: &Command, _: AnnexRoom) -> Done {
    refuse!(turn, "annex.no_apparatus")
}

pub(crate) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    matches!(place.address, Address::Annex(_)).then(|| words!(turn, "annex.in_view"))
}

pub(crate) fn nouns(place: &Place, nouns: &mut Vec<Noun>) {
    if matches!(place.address, Address::Annex(_)) {
        nouns.push(Noun::new("volumes", "books shelves shelf spines", What::Annex(Furniture::Shelves)));
        nouns.push(Noun::new("catalogue", "catalog cabinet slot", What::Annex(Furniture::Catalogue)));
    }
}

pub(crate) fn act(turn: &mut Turn, act: Act, furniture: Furniture) -> Done {
    match (act, furniture) {
        (Act::Examine | Act::Read | Act::Search, Furniture::Shelves) => say!(turn, "annex.shelves"),
        (Act::Examine | Act::Read | Act::Search | Act::Open | Act::Use, Furniture::Catalogue) => {
            say!(turn, "annex.catalogue")
        }
        _ => return Err(Stop::Pass),
    }
    Ok(())
}

/// The player's life is shelved in the Annex, so it must have been written to its end before they go in.
pub(crate) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    match exit.to {
        Address::Annex(_) if turn.here() == Address::Heart && !crate::ending::has_ended(turn.player) => {
            refuse!(turn, "annex.book_first")
        }
        _ => Ok(()),
    }
}

pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    if turn.player.annex.open.is_some() {
        turn.player.annex.open = None;
    }
    if gallery(turn).is_ok() && !matches!(arrival.from, Address::Annex(_)) {
        // The host did not know that this line would come here, so the rest of it must be typed again.
        turn.interrupt();
        if arrival.first {
            turn.gap();
            say!(turn, "annex.welcome");
        }
    }
}

pub(crate) fn close_turn(turn: &mut Turn) {
    turn.player.visit.annex.made = 0;
}
