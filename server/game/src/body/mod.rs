//! The body: hunger, thirst and sleepiness, what is done about them, and how a walk ends.
//!
//! Needs move only with what a player does, never with the clock.

mod eating;
mod end_page;
mod needs;
mod resting;
mod void;
mod warnings;

use std::time::Duration;

pub(crate) use eating::consume;
pub(crate) use end_page::{Life, Walked, end_page_wording, end_walk};
use endpaper_world::things::Cause;
use endpaper_world::{Address, Way};
pub(crate) use needs::{Body, Need};
use needs::{EXHAUSTED, WEAK};
pub(crate) use resting::{beds_in_view, remove_slept_on};
pub(crate) use void::before_leaving;
pub(crate) use warnings::{Vitals, close_turn, prompt, scent_of_lounge};

use crate::Player;
use crate::messages::words;
use crate::parser::Verb;
use crate::turn::Turn;
use crate::walking::Arrival;

pub(crate) const VERBS: &[Verb] = &[
    ("eat", eating::eat),
    ("drink", eating::drink),
    ("sleep", resting::sleep),
    ("sit", resting::sit),
    ("status", warnings::status),
];

/// Sleepiness from one flight of stairs, in moves.
pub(crate) const FLIGHT: u32 = 6;
/// Sleepiness from one book, note or cabinet, in moves.
const READING: u32 = 12;
/// The verbs that exhaustion slows: those that the body does, where the rest are done in the head.
const BODILY: &[&str] = &[
    "go", "back", "take", "drop", "put", "search", "under", "open", "examine", "use", "push", "pull", "buy",
    "clamp", "eat", "drink", "light", "douse", "shake", "shine", "press", "inscribe", "read", "browse",
    "skim", "next", "previous", "page", "flip",
];

/// The player has come to a new place, and been shown it. It may be the end of their walk.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    let Some(exit) = arrival.exit else {
        turn.player.state.body.dark = 0;
        return;
    };
    let (before, here) = (turn.player.state.body.clone(), turn.here());
    let relief = crate::horror::relief(turn.player, exit);
    let body = &mut turn.player.state.body;
    body.step(void::hunger_at(here));
    if exit.way == Way::Stair {
        body.flights = body.flights.saturating_add(1);
        body.raise(Need::Sleepiness, FLIGHT);
    }
    relief.into_iter().for_each(|(need, moves)| body.relieve(need, moves));
    let is_swallowed = void::close_in(turn, arrival.from);
    let body = &turn.player.state.body;
    let cause = match here {
        _ if is_swallowed => Cause::Dark,
        Address::Void(_) if body.stage(Need::Hunger) >= WEAK => Cause::Weakness,
        _ if body.percent(Need::Thirst) == 100 => Cause::Thirst,
        _ if body.percent(Need::Hunger) == 100 => Cause::Hunger,
        _ => return warnings::warn(turn, &before),
    };
    end_walk(turn, cause);
}

/// The player has opened a book, or read a note or a cabinet. Turning a page is free.
pub(crate) fn tire_by_reading(turn: &mut Turn) {
    let before = turn.player.state.body.clone();
    turn.player.state.body.raise(Need::Sleepiness, READING);
    turn.player.life.readings += 1;
    warnings::warn(turn, &before);
}

/// Slows an exhausted player, and says so once in a reply.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    let stage = turn.player.state.body.stage(Need::Sleepiness);
    if stage < EXHAUSTED || !BODILY.contains(&verb) {
        return;
    }
    if turn.outcome.delay.is_zero() {
        let line = words!(turn, "body.sleepiness.slow");
        turn.say_as(endpaper_protocol::text::Role::Faint, line);
    }
    turn.delay(Duration::from_millis(if stage == EXHAUSTED { 750 } else { 1_500 }) * turn.steps.max(1));
}

/// Whether the player has been warned of `need` more than once.
pub(crate) fn is_pressing(player: &Player, need: Need) -> bool {
    player.state.body.stage(need) > 1
}

/// Raises `need` by so many moves' worth, unless it is pressing already: no fright ends a walk by itself.
pub(crate) fn strain(turn: &mut Turn, need: Need, moves: u32) {
    if !is_pressing(turn.player, need) {
        let before = turn.player.state.body.clone();
        turn.player.state.body.raise(need, moves);
        warnings::warn(turn, &before);
    }
}

/// Lowers `need` by so many moves' worth.
pub(crate) fn ease(player: &mut Player, need: Need, moves: u32) {
    player.state.body.relieve(need, moves);
}
