//! The way to a place that the player has never seen, as far as anyone could read it off the signs.
//!
//! An address is its own directions, along the corridors of one floor and by the open staircases and the Foyers.
//! Which stairwells are open, and how the rooms of a section join, must be found out on foot.

use endpaper_world::{Address, Exit, Place};

use super::search::known_way;
use crate::turn::Turn;
use crate::walking::is_open;

/// The place where the signs to `goal` give out.
fn last_signed(turn: &Turn, goal: Address) -> Option<Address> {
    match goal {
        Address::Foyer(_) | Address::Stairhead(_) | Address::Node(_) => Some(goal),
        Address::Room(room) | Address::Office(room) => Some(room.section.into()),
        Address::Stairwell(shaft) => turn.world.stairwell_node(shaft).ok().map(Address::Node),
        _ => None,
    }
}

/// Whether there are signs all the way from one place to the other.
fn is_signed(turn: &Turn, from: Address, to: Address) -> bool {
    let is_low = |address: Address| {
        address.floor().is_none_or(|floor| floor.number <= turn.world.building(floor.building).open_floors)
    };
    matches!(from, Address::Foyer(_) | Address::Stairhead(_) | Address::Node(_) | Address::Room(_))
        && (from.floor() == to.floor() || is_low(from) && is_low(to))
}

/// The exits that lead from here by the signs, up to and through the goal's own door. There may be none to take.
pub(super) fn signed_way(turn: &Turn, goal: Address) -> Option<Vec<Exit>> {
    let here = turn.here();
    if goal == Address::Entrance {
        return way_to_the_entrance(turn);
    }
    let place = turn.world.place(&here).ok()?;
    let end = last_signed(turn, goal)
        .filter(|_| here.room().is_none() || here.node() != goal.node() || goal.room().is_none())?;
    // An Office, a stairwell or the like is left first.
    let out = place.exit("out").filter(|out| !is_signed(turn, here, end) && is_open(turn, out));
    let start = Some(out.map_or(here, |out| out.to)).filter(|&start| is_signed(turn, start, end))?;
    Some(out.cloned().into_iter().chain(onward(turn, start, end, goal)?).collect())
}

/// The same, for someone who must first go by ways that they know to where the signs begin.
pub(super) fn known_then_signed_way(turn: &Turn, goal: Address) -> Option<Vec<Exit>> {
    let end = last_signed(turn, goal).filter(|_| turn.here().floor().is_some())?;
    let known = known_way(turn, None, |place| is_signed(turn, place.address, end))?;
    let start = known.last()?.to;
    Some(known.into_iter().chain(onward(turn, start, end, goal)?).collect())
}

/// Every Foyer gives on the Z-spiral, which comes to the Entrance at every sixth landing.
fn way_to_the_entrance(turn: &Turn) -> Option<Vec<Exit>> {
    let mut way = match turn.here() {
        Address::ZSpiral(..) => Vec::new(),
        here => signed_way(turn, Address::Foyer(here.building()?))?,
    };
    let start = way.last().map_or(turn.here(), |last| last.to);
    way.extend(repeated(turn, start, |place| {
        ["entrance", "down", "spiral"].into_iter().find(|word| place.exit(word).is_some())
    }));
    Some(way)
}

/// The exits that lead from `start` by whichever word `choose` gives at each place, until it gives none.
pub(super) fn repeated(
    turn: &Turn,
    start: Address,
    choose: impl Fn(&Place) -> Option<&'static str>,
) -> Vec<Exit> {
    let step = |from: Address| {
        let place = turn.world.place(&from).ok()?;
        place.exit(choose(&place)?).cloned()
    };
    std::iter::successors(step(start), |exit| step(exit.to)).collect()
}

fn onward(turn: &Turn, start: Address, end: Address, goal: Address) -> Option<Vec<Exit>> {
    let mut way = turn.world.route(&start, &end)?;
    if goal != end {
        let word = if matches!(goal, Address::Stairwell(_)) { "stairwell" } else { "door" };
        way.extend(turn.world.place(&end).ok()?.exit(word).cloned());
    }
    Some(way)
}
