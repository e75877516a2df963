//! What an event does for a while: failed lights, or an exit that is not there. Waiting ends either.

use endpaper_protocol::text::{Line, Role};
use endpaper_world::{Address, Exit, Place};
use serde::{Deserialize, Serialize};

use super::glimpses;
use crate::messages::{refuse, say, words};
use crate::parser::Command;
use crate::prose::Light;
use crate::turn::{Done, Stop, Turn};
use crate::walking::{self, Arrival};
use crate::{Player, things};

/// Steps for which an exit stays away.
pub(super) const SEALED_STEPS: u64 = 12;
/// Times that a missing exit refuses someone who keeps trying it.
const REFUSALS: u8 = 2;

/// One change, and the count of steps at which it ends.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Spell {
    pub change: Change,
    pub until: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Change {
    Dark,
    Dim,
    Sealed { at: Address, word: String, tries: u8 },
}

fn change(player: &Player) -> Option<&Change> {
    player.haunting.spell.as_ref().map(|spell| &spell.change)
}

/// What an event has left of the lights.
pub(super) fn light(player: &Player) -> Light {
    match change(player) {
        Some(Change::Dark) => Light::Dark,
        Some(Change::Dim) => Light::Dim,
        _ => Light::Full,
    }
}

/// The word of the exit that is missing from `place`, if one is.
pub(crate) fn sealed_exit<'a>(player: &'a Player, place: &Place) -> Option<&'a str> {
    match change(player)? {
        Change::Sealed { at, word, .. } if *at == place.address => Some(word),
        _ => None,
    }
}

/// The things line's sentence for a missing exit, the Lost Property hatch or a Lounge's bathrooms.
pub(crate) fn in_view(turn: &Turn, place: &Place) -> Option<Line> {
    match sealed_exit(turn.player, place) {
        Some(word) => Some(words!(turn, "spells.missing", way = word)),
        None => place
            .fixtures
            .hatch
            .then(|| super::hatch::in_view(turn))
            .or_else(|| super::bathroom_doors::in_view(turn, place)),
    }
}

/// What stands for the things line while the lights have failed and the player has none.
pub(crate) fn in_the_dark(turn: &Turn) -> Option<Line> {
    (light(turn.player) == Light::Dark && !things::is_lit(turn.player)).then(|| words!(turn, "spells.unseen"))
}

/// Ends a spell that has run its course, or been left behind.
pub(super) fn on_entering(turn: &mut Turn, arrival: &Arrival) {
    let Some(Spell { until, .. }) = turn.player.haunting.spell else { return };
    let here = turn.here();
    let is_behind = arrival.exit.is_none()
        || here.is_below() != arrival.from.is_below()
        || light(turn.player) != Light::Full
            && (matches!(here, Address::Void(_))
                || super::is_refuge(&turn.place())
                || super::is_in_unlit_section(turn, &here));
    if !is_behind && turn.player.state.walk.steps < until {
        return;
    }
    if !is_behind && light(turn.player) != Light::Full {
        let line =
            glimpses::of(turn, if here.is_below() { "spells.candles_back" } else { "spells.lights_back" });
        turn.say_as(Role::Presence, line);
    }
    turn.player.haunting.spell = None;
}

/// Keeps the player from an exit that is not there.
pub(super) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    if turn.player.haunting.spell.is_none() {
        return Ok(());
    }
    let place = turn.place();
    if sealed_exit(turn.player, &place) != Some(&exit.word) {
        return Ok(());
    }
    if let Some(Spell { change: Change::Sealed { tries, .. }, .. }) = &mut turn.player.haunting.spell
        && *tries < REFUSALS
    {
        *tries += 1;
        return refuse!(turn, "spells.no_way");
    }
    turn.player.haunting.spell = None;
    say!(turn, "spells.gives_way");
    Ok(())
}

pub(super) fn wait(turn: &mut Turn, _: &Command) -> Done {
    let place = turn.place();
    let key = match (sealed_exit(turn.player, &place), light(turn.player)) {
        (Some(_), _) => "spells.way_back",
        (None, Light::Full) => return Err(Stop::Pass),
        (None, _) if place.address.is_below() => "spells.waited_for_candles",
        (None, _) => "spells.waited_for_lights",
    };
    turn.player.haunting.spell = None;
    let line = glimpses::of(turn, key);
    turn.say(line);
    turn.gap();
    walking::show_place(turn, false);
    Ok(())
}

/// Someone who wants to read in the dark waits for the lights, unasked, and is then left to it.
pub(super) fn wait_for_light(turn: &mut Turn, _: &Command) -> Done {
    if light(turn.player) == Light::Dark && !things::is_lit(turn.player) {
        turn.player.haunting.spell = None;
        say!(turn, "spells.waited_to_read");
    }
    Err(Stop::Pass)
}
