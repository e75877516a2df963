//! The flashlight and its batteries.

use endpaper_protocol::text::{Line, Role};
use endpaper_world::things::Item;
use serde::{Deserialize, Serialize};

use super::pockets::{count, has_flashlight, lose};
use super::{Thing, thing_of};
use crate::Player;
use crate::messages::{refuse, say, words};
use crate::nouns;
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};

/// Steps of light in a fresh battery.
pub(super) const BATTERY_STEPS: u16 = 400;
/// Steps left when the beam turns yellow.
const LOW: u16 = 40;
/// Steps' worth that shining it hard at something uses up.
const ONE_USE: u16 = 20;
/// Steps of light in a shaken flashlight.
const GLIMMER_STEPS: u16 = 5;

/// The state of the flashlight. It is found flat.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Flashlight {
    on: bool,
    /// Steps of light left.
    charge: u16,
    /// The charge came from shaking.
    weak: bool,
}

/// How good a light the flashlight gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Beam {
    /// From a battery.
    Strong,
    /// From shaking.
    Weak,
}

/// The light that the player is showing, if any.
pub(crate) fn beam(player: &Player) -> Option<Beam> {
    player.flashlight.on.then_some(if player.flashlight.weak { Beam::Weak } else { Beam::Strong })
}

/// Whether the player's flashlight is on.
pub(crate) fn is_lit(player: &Player) -> bool {
    player.flashlight.on
}

/// Switches on if need be, for one hard use. Refuses, with the reason, if there is no light to be had.
/// `shine` says what comes of it, before the battery has a chance to die.
pub(crate) fn spend_beam<T>(turn: &mut Turn, shine: impl FnOnce(&mut Turn, Beam) -> T) -> Done<T> {
    if !is_lit(turn.player) {
        switch_on(turn)?;
    }
    let result = shine(turn, beam(turn.player).unwrap_or(Beam::Weak));
    drain(turn, ONE_USE);
    Ok(result)
}

/// The player has taken a step.
pub(super) fn burn(turn: &mut Turn) {
    let has_dynamo = crate::horror::has(turn.player, crate::horror::Comfort::Dynamo);
    if !has_dynamo || turn.player.state.walk.steps.is_multiple_of(2) {
        drain(turn, 1);
    }
}

/// Switches the flashlight off, silently.
pub(crate) fn put_out(player: &mut Player) {
    player.flashlight.on = false;
}

fn drain(turn: &mut Turn, steps: u16) {
    let Flashlight { on: true, charge, weak } = *turn.player.flashlight else { return };
    let left = charge.saturating_sub(steps);
    turn.player.flashlight.charge = left;
    let has_spare = count(turn.player, Item::Battery) > 0;
    if left == 0 && !put_in_battery(turn) {
        *turn.player.flashlight = Flashlight::default();
        let line = words!(turn, if weak { "tools.light.faded" } else { "tools.light.died" });
        turn.say_as(Role::Warning, line);
        turn.interrupt();
    } else if charge > LOW && left <= LOW && !has_spare {
        say!(turn, "tools.light.low");
    }
}

fn put_in_battery(turn: &mut Turn) -> bool {
    let has_one = lose(turn.player, Item::Battery, 1) == 1;
    if has_one {
        *turn.player.flashlight = Flashlight { on: is_lit(turn.player), charge: BATTERY_STEPS, weak: false };
        say!(turn, "tools.light.loaded");
    }
    has_one
}

fn has_good_battery(player: &Player) -> bool {
    player.flashlight.charge > 0 && !player.flashlight.weak
}

/// Whether the player has a battery with something in it, in the flashlight or not.
pub(crate) fn has_light(player: &Player) -> bool {
    has_good_battery(player) || count(player, Item::Battery) > 0
}

/// Puts a battery in, on being asked to.
pub(super) fn load(turn: &mut Turn) -> Done {
    match () {
        () if !has_flashlight(turn.player) => refuse!(turn, "tools.light.none"),
        () if has_good_battery(turn.player) => refuse!(turn, "tools.light.still_good"),
        () if put_in_battery(turn) => Ok(()),
        () => refuse!(turn, "tools.light.no_battery"),
    }
}

pub(super) fn switch_on(turn: &mut Turn) -> Done {
    if !has_flashlight(turn.player) {
        return refuse!(turn, "tools.light.none");
    }
    if !has_good_battery(turn.player) && !put_in_battery(turn) && turn.player.flashlight.charge == 0 {
        return refuse!(turn, "tools.light.dead");
    }
    let was_on = std::mem::replace(&mut turn.player.flashlight.on, true);
    say!(turn, if was_on { "tools.light.already_on" } else { "tools.light.on" });
    Ok(())
}

pub(super) fn switch_off(turn: &mut Turn) -> Done {
    if !has_flashlight(turn.player) {
        return refuse!(turn, "tools.light.none");
    }
    let was_on = std::mem::replace(&mut turn.player.flashlight.on, false);
    say!(turn, if was_on { "tools.light.off" } else { "tools.light.already_off" });
    if was_on {
        crate::progress::after_dousing(turn);
    }
    Ok(())
}

/// Passes unless the command is about the flashlight, since other things have switches too.
fn must_be_meant(command: &Command) -> Done {
    let is_meant =
        |word| matches!(word, "" | "the" | "my" | "it" | "light" | "flashlight" | "torch" | "lamp");
    if command.rest.split(' ').all(is_meant) { Ok(()) } else { Err(Stop::Pass) }
}

pub(super) fn light(turn: &mut Turn, command: &Command) -> Done {
    must_be_meant(command).and_then(|()| switch_on(turn))
}

pub(super) fn douse(turn: &mut Turn, command: &Command) -> Done {
    must_be_meant(command).and_then(|()| switch_off(turn))
}

pub(super) fn shake(turn: &mut Turn, command: &Command) -> Done {
    if let Some(Thing::Machines(_)) = nouns::find(turn, command.rest, |_| true).as_ref().and_then(thing_of) {
        return refuse!(turn, "vending.shaken");
    }
    must_be_meant(command)?;
    if !has_flashlight(turn.player) {
        return refuse!(turn, "tools.light.none");
    }
    if has_good_battery(turn.player) || count(turn.player, Item::Battery) > 0 {
        return refuse!(turn, "tools.light.no_need");
    }
    *turn.player.flashlight = Flashlight { on: true, charge: GLIMMER_STEPS, weak: true };
    say!(turn, "tools.light.shaken");
    Ok(())
}

/// Such as "off, with about 200 steps left in it".
pub(super) fn state(turn: &Turn) -> Line {
    let Flashlight { on, charge, weak } = *turn.player.flashlight;
    let key = match (on, weak) {
        (true, true) => "tools.light.state_weak",
        (true, false) => "tools.light.state_on",
        (false, false) if charge > 0 => "tools.light.state_off",
        (false, _) => "tools.light.state_dead",
    };
    words!(turn, key, steps = charge.next_multiple_of(10))
}
