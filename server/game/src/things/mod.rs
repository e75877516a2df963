//! What a player carries, takes, drops, searches and buys.
//!
//! The world says what lay in each place to begin with. A player's save holds only the difference: `carried`,
//! `disturbed` and `dropped`. Both ends of every transfer change in one turn, so nothing is doubled or lost.

mod clamping;
mod dropping;
mod flashlight;
mod handling;
mod here;
mod inventory;
mod names;
mod pockets;
mod searching;
mod taking;
mod vending;

pub(crate) use dropping::{can_leave, leave};
pub(crate) use flashlight::{Beam, Flashlight, has_light, is_lit, put_out, spend_beam};
pub(crate) use handling::{Thing, act, in_view, nouns, thing_of};
pub(crate) use here::{Disturbed, Heap, is_taken, may_disturb};
pub(crate) use names::{counted, listed, so_many};
pub(crate) use pockets::{cash, count, gain, goods, has_flashlight, has_key, has_screwdriver, lose, pay};
pub(crate) use taking::{introduce, pick_up, pick_up_finds};

use crate::messages::say;
use crate::parser::Verb;
use crate::turn::Turn;
use crate::walking::Arrival;

pub(crate) const VERBS: &[Verb] = &[
    ("inventory", inventory::inventory),
    ("examine", inventory::examine_ticket),
    ("read", inventory::examine_ticket),
    ("take", taking::take),
    ("drop", dropping::drop),
    ("put", dropping::put),
    ("search", searching::search),
    ("open", searching::open_desk),
    ("buy", vending::buy),
    ("clamp", clamping::clamp),
    ("light", flashlight::light),
    ("douse", flashlight::douse),
    ("shake", flashlight::shake),
];

/// What is remembered for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The client has been sent the inventory.
    is_sent: bool,
    /// They have been told that `search` saves opening things one by one.
    knows_search: bool,
    /// What to say of the Library's tidying, once the place has been shown.
    tidied: Option<&'static str>,
    dealt: Option<here::Dealt>,
}

/// The player is in a new place, which has not been shown yet.
pub(crate) fn on_entering(turn: &mut Turn) {
    turn.player.visit.things.tidied = dropping::tidy_on_entering(turn);
}

/// The new place has been shown.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    if let Some(key) = turn.player.visit.things.tidied.take() {
        say!(turn, key);
    }
    if arrival.exit.is_some() {
        flashlight::burn(turn);
    }
}

/// Sends the inventory, if the client has not had it as it now is.
pub(crate) fn close_turn(turn: &mut Turn) {
    if turn.context.packages && (!turn.player.visit.things.is_sent || turn.player.carried.is_touched()) {
        turn.player.visit.things.is_sent = true;
        inventory::send(turn);
    }
}

/// The count and the rest of "3 quarters" or "two pies". A lone number, as in "key 4" or "4 key", is a name.
fn leading_count(phrase: &str) -> (Option<u32>, &str) {
    let Some((first, rest)) = phrase.split_once(' ').filter(|(_, rest)| *rest != "key") else {
        return (None, phrase);
    };
    let in_words = || (1..=20).find(|&number| crate::messages::number_in_words(number.into()) == first);
    match first.parse().ok().or_else(in_words) {
        Some(count @ 1..) if !rest.starts_with("dollar bill") || count == 1 || rest.ends_with('s') => {
            (Some(count), rest)
        }
        _ => (None, phrase),
    }
}
