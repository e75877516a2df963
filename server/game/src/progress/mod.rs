//! A player's progress along the thread: what they have read and done, and what that opens.
//!
//! The world says what each Clue states. `wording` puts it into somebody's voice, `fixtures` offers it to be read,
//! `journal` keeps it, and `leads` works out from all that what is still to be done.

mod arriving;
mod codes;
mod darkness;
mod fixtures;
mod hint;
mod journal;
mod leads;
mod paperwork;
mod puzzles;
mod scrolls;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use arriving::after_arriving;
pub(crate) use darkness::{after_dousing, in_view as glow_in_view, is_unlit, must_see, remove_darkness};
use endpaper_protocol::text::Block;
use endpaper_protocol::window::Window;
use endpaper_world::thread::Source;
use endpaper_world::{Building, CallNumber, Exit, Gate, World};
pub(crate) use fixtures::{Fixture, act, in_view, nouns};
pub(crate) use journal::keep_lore;
pub(crate) use leads::{book_sent_for, page_sent_to};
pub(crate) use scrolls::{scroll_page, scroll_title};
use serde::{Deserialize, Serialize};

use crate::Player;
use crate::parser::Verb;
use crate::turn::Turn;

pub(crate) const VERBS: &[Verb] = &[
    ("journal", journal::journal),
    ("hint", hint::hint),
    ("shine", darkness::shine),
    ("press", codes::press),
    ("push", codes::press_if_meant),
    ("go", codes::press_if_meant),
    ("examine", codes::examine_door),
    ("read", codes::examine_door),
    ("read", darkness::read_if_glowing),
    ("open", darkness::read_if_glowing),
    ("take", darkness::read_if_glowing),
    ("examine", darkness::read_if_glowing),
    ("examine", darkness::attend),
    ("touch", darkness::attend),
    ("give", darkness::attend),
    ("sing", darkness::attend),
    ("light", fixtures::switch_on),
];

/// What a player has done that cannot be told from their pockets or their journal.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// A bit for each building whose elevators have power.
    powered: u32,
    /// The darkness has gone indoors.
    moved: bool,
    /// They have read the glowing book.
    knows_code: bool,
    /// They have keyed that code in, and need not again.
    descended: bool,
    /// A bit for each sign of the passcode that they have read.
    signs: u8,
    heart_open: bool,
    /// The lead that they last asked for a hint about, and how many times.
    hinted: (usize, u8),
    /// The last few Clues from outside the main thread that asked for anything.
    latest: Vec<Source>,
    /// Entries in the journal that were made for Lore.
    lore: usize,
    /// How many of the early and the late traces they have seen, and their count of steps at the last.
    traces: [u8; 2],
    traced_at: u64,
}

impl Progress {
    pub(crate) fn has_power(&self, building: Building) -> bool {
        self.powered >> building.index() & 1 == 1
    }

    fn has_sign(&self, sign: u8) -> bool {
        self.signs >> sign & 1 == 1
    }
}

/// What is remembered for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The floor, if any, that they were on when the journal was last sent. Its directions depend on it.
    sent_on: Option<Option<endpaper_world::Floor>>,
}

/// Whether the player has done what opens `gate` on `exit`.
pub(crate) fn has_earned(player: &Player, exit: &Exit, gate: Gate) -> bool {
    let has_power = || exit.to.building().is_some_and(|building| player.progress.has_power(building));
    match gate {
        Gate::Power => has_power(),
        Gate::Keypad => has_power() && player.progress.descended,
        Gate::Passcode => player.progress.heart_open,
        _ => false,
    }
}

/// How many Clues the player has read, and how many pieces of Lore.
pub(crate) fn entries(player: &Player) -> (usize, usize) {
    (player.journal.len() - player.progress.lore, player.progress.lore)
}

/// The page of a book that holds a Clue, as this player sees it. With no player, it is as anyone would.
pub(crate) fn clue_wording(
    world: &World,
    player: Option<&Player>,
    window: &Window,
    call: CallNumber,
) -> Vec<Block> {
    if call == world.thread().glowing && !player.is_some_and(darkness::sees_glow) {
        return wording::blank_page();
    }
    wording::written(world, window, &Source::Book(call))
}

/// Whether a book gives its own light, as this player now sees it.
pub(crate) fn is_glowing(world: &World, player: &Player, call: CallNumber) -> bool {
    call == world.thread().glowing && darkness::sees_glow(player)
}

/// The player has been shown that page.
pub(crate) fn on_reading(turn: &mut Turn, call: CallNumber) {
    if call != turn.world.thread().glowing || darkness::sees_glow(turn.player) {
        journal::keep(turn, Source::Book(call));
    }
}

/// One command has run, whether or not it was refused.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    let is_reading = turn.player.journal.is_touched();
    if is_reading || matches!(verb, "clamp" | "drop" | "put" | "hint" | "journal") {
        leads::offer_slip(turn);
    }
}

/// Sends the journal, if the client has not had it as it now is.
pub(crate) fn close_turn(turn: &mut Turn) {
    let player = &*turn.player;
    let has_changed = player.journal.is_touched()
        || player.carried.is_touched()
        || player.progress.is_touched()
        || player.ending.is_touched();
    let floor = Some(turn.here().floor());
    if turn.context.packages && (has_changed || player.visit.progress.sent_on != floor) {
        turn.player.visit.progress.sent_on = floor;
        journal::send(turn);
    }
}
