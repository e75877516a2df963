//! A player's progress along the thread: what they have read and done, and what that opens.
//!
//! The world says what each Clue states. `wording` puts it into somebody's voice, `fixtures` offers it to be read,
//! `journal` keeps it, and `leads` works out from all that what is still to be done.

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

pub(crate) use darkness::{after_dousing, is_unlit, must_see, remove_darkness};
use endpaper_protocol::text::Block;
use endpaper_protocol::window::Window;
use endpaper_world::thread::{Fact, Source};
use endpaper_world::{Address, Building, CallNumber, Exit, Gate, World};
pub(crate) use fixtures::{Fixture, act, in_view, nouns};
pub(crate) use journal::keep_lore;
pub(crate) use scrolls::{scroll_page, scroll_title};
use serde::{Deserialize, Serialize};

use crate::Player;
use crate::messages::say;
use crate::parser::Verb;
use crate::turn::Turn;
use crate::walking::Arrival;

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
}

impl Progress {
    fn has_power(&self, building: Building) -> bool {
        self.powered >> building.index() & 1 == 1
    }

    fn has_sign(&self, sign: u8) -> bool {
        self.signs >> sign & 1 == 1
    }
}

/// What is remembered for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The client's copy of the journal is up to date.
    is_sent: bool,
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

/// The player has been shown that page.
pub(crate) fn on_reading(turn: &mut Turn, call: CallNumber) {
    if call != turn.world.thread().glowing || darkness::sees_glow(turn.player) {
        journal::keep(turn, Source::Book(call));
    }
}

/// The new place has been shown.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    if arrival.first {
        show_newcomer_the_way(turn, arrival);
        show_what_was_left(turn);
    }
}

/// A small scene at each of the far places that the memo and the first Blueprint send a player to.
fn show_what_was_left(turn: &mut Turn) {
    let (thread, here) = (turn.world.thread(), turn.here());
    if here.building() != Some(thread.elevator.building) || !matches!(here, Address::Room(_)) {
        return;
    }
    let fetched =
        thread.errands.iter().filter(|errand| matches!(errand.directions.last(), Some(Fact::Ride(..))));
    let scenes = ["leads.found.spare_0", "leads.found.spare_1", "leads.found.toolbox"];
    if let Some((_, scene)) = fetched.zip(scenes).find(|(errand, _)| errand.goal.address() == Some(here)) {
        turn.gap();
        say!(turn, scene);
        turn.interrupt();
    }
}

/// The first few minutes: one line at each place where a newcomer has to choose.
fn show_newcomer_the_way(turn: &mut Turn, arrival: &Arrival) {
    let thread = turn.world.thread();
    let (hall, here) = (thread.study_hall, turn.here());
    let has_read = |place: Address| turn.player.journal.contains_key(&Source::Paper(place));
    if turn.player.journal.len() > 1 {
        return;
    }
    let key = match here {
        Address::ZSpiral(..) if arrival.from == Address::Entrance && !has_read(Address::Entrance) => {
            "leads.first.unread"
        }
        _ if !has_read(Address::Entrance) => return,
        Address::ZSpiral(..) if arrival.from == Address::Entrance => "leads.first.landing",
        Address::Foyer(building) if building == hall.section.building() => "leads.first.foyer",
        Address::Foyer(_) if matches!(arrival.from, Address::ZSpiral(..)) => "leads.first.wrong_foyer",
        Address::Stairhead(floor) if floor == hall.section.floor() => "leads.first.stairhead",
        Address::Node(node) if node == hall.section => "leads.first.door",
        Address::Room(room) if room != hall && arrival.from == hall.section.into() => "leads.first.section",
        _ => return,
    };
    let (building, floor, node) =
        (hall.section.building().letter(), hall.section.floor().number, hall.section.number);
    let (cell, way) = (hall.cell.to_string(), thread.first_turn);
    say!(
        turn,
        key,
        building = building,
        floor = floor,
        node = node,
        cell = cell,
        way = way,
        room = hall.to_string()
    );
}

/// One command has run, whether or not it was refused.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    let is_reading = turn.player.journal.is_touched();
    if is_reading || matches!(verb, "clamp" | "drop" | "put") {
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
    if turn.context.packages && (has_changed || !player.visit.progress.is_sent) {
        turn.player.visit.progress.is_sent = true;
        journal::send(turn);
    }
}
