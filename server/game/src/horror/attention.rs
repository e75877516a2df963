//! Attention: how much notice the Library is taking of a player.

use endpaper_protocol::text::Role;
use endpaper_world::{Address, Exit, Gate, Place};
use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::{Comfort, has, is_gentle, is_hunted, is_refuge, is_trespass};
use crate::Player;
use crate::messages::{say, words};
use crate::parser::Command;
use crate::turn::{Done, Turn};
use crate::walking::Arrival;

const MOST: u32 = 1_000;
/// The levels at which each grade of event becomes possible, after the mildest.
const GRADES: [u32; 3] = [280, 430, 620];
/// Each step closes this fraction of the gap between Attention and the level of the place.
const RISE: u32 = 10;
const FALL: u32 = 24;
/// Noise from unscrewing a grille for the first time.
const FORCED_VENT: u32 = 120;
/// How much noise each verb makes.
const NOISES: &[(&str, u32)] = &[
    ("clap", 90),
    ("shout", 90),
    ("attack", 60),
    ("sing", 50),
    ("jump", 40),
    ("knock", 40),
    ("clamp", 40),
    ("shake", 20),
    ("say", 15),
];

/// It is saved with every move, so it is kept small.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Attention {
    /// From 0 to [`MOST`].
    level: u32,
    /// The quiet that is left before the next event. Each step uses up more of it as the level rises.
    pub(super) quiet: u32,
    /// The last bell that they heard was for closing.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) closed: bool,
}

impl Attention {
    /// The Library has had what it wanted.
    pub(super) fn ease_off(&mut self) {
        self.level = 0;
    }
}

/// From 0 to 1,000.
pub(super) fn level(player: &Player) -> u32 {
    player.state.attention.level
}

/// The worst grade of event that may happen, from 0 to 3.
pub(super) fn grade(player: &Player) -> u8 {
    if is_gentle(player) { 0 } else { GRADES.iter().filter(|&&start| level(player) >= start).count() as u8 }
}

/// Raises it.
pub(super) fn stir(player: &mut Player, by: u32) {
    player.state.attention.level = level(player).saturating_add(by).min(MOST);
}

/// Raises it by a noise of the player's own.
pub(super) fn make_noise(player: &mut Player, loudness: u32) {
    stir(player, if has(player, Comfort::Shoes) { loudness / 2 } else { loudness });
}

/// Lets it ebb, as it does on each step into a Lounge or beside another presence.
pub(crate) fn ebb(turn: &mut Turn) {
    turn.player.state.attention.level = level(turn.player).min(MOST) * 2 / 3;
}

/// The level that Attention tends to at `address`.
fn level_at(turn: &Turn, address: Address) -> u32 {
    let layers = address.corridor().map_or(0, |corridor| u32::from(corridor.path.layer()) - 1);
    let depth = match address {
        _ if address.is_below() => 760,
        Address::Spiral(_, level) | Address::ZSpiral(_, level) => 150 + 10 * level.unsigned_abs().min(40),
        _ if address.is_on_thirteen() => 680,
        Address::Vent(..) | Address::Overseer(_) => 380,
        Address::Void(spot) => 220 + 25 * u32::from(spot.distance.min(20)),
        Address::Bathroom(bathroom) => 200 + 30 * u32::from(bathroom.trail.depth()),
        Address::Room(_) | Address::Office(_) => 170 + 45 * layers,
        _ => 120 + 45 * layers,
    };
    // The longer a reader has been in, the better they are known.
    let acquaintance = (turn.player.state.walk.steps / 12).min(140) as u32;
    let is_closed = !is_gentle(turn.player) && Clock::at(turn.now).closed;
    let level = (depth + acquaintance + if is_closed { 150 } else { 0 }).min(MOST);
    if has(turn.player, Comfort::Cardigan) { level * 3 / 4 } else { level }
}

pub(super) fn after_step(turn: &mut Turn, place: &Place, exit: &Exit, arrival: &Arrival) {
    if is_refuge(place) {
        return ebb(turn);
    }
    let (now, goal) = (level(turn.player).min(MOST), level_at(turn, place.address));
    turn.player.state.attention.level = if is_trespass(arrival.from, place.address) {
        goal.max(now)
    } else if goal > now {
        now + (goal - now).div_ceil(RISE)
    } else {
        now - (now - goal).div_ceil(FALL)
    };
    if arrival.first && matches!(exit.gate, Gate::Screwdriver | Gate::ScrewdriverAndKey(_)) {
        make_noise(turn.player, FORCED_VENT);
    }
}

/// Takes note of a verb, and says whether it made a noise.
pub(super) fn after_command(turn: &mut Turn, verb: &str) -> bool {
    if matches!(verb, "sit" | "sleep" | "eat" | "drink") && is_refuge(&turn.place()) {
        ebb(turn);
    }
    let noise = NOISES.iter().find(|(noisy, _)| *noisy == verb);
    noise.map(|&(_, loudness)| make_noise(turn.player, loudness)).is_some()
}

pub(super) fn clap(turn: &mut Turn, _: &Command) -> Done {
    let is_unheard = is_hunted(turn.player) || grade(turn.player) < 2;
    say!(turn, if is_unheard { "attention.clap" } else { "attention.clap_heard" });
    Ok(())
}

/// Adds a line to `status`.
pub(super) fn report(turn: &mut Turn) {
    let line = words!(turn, &format!("attention.grade_{}", grade(turn.player)));
    turn.say_as(Role::Faint, line);
}
