//! The way to a place that the player has never seen, as far as anyone could read it off the signs.
//!
//! An address is its own directions, along the corridors of one floor and by the open staircases and the Foyers.
//! Which stairwells are open, and how the rooms of a section join, must be found out on foot.

use endpaper_world::{Address, Exit, Place};

use super::search::{known_way, known_way_from};
use crate::turn::Turn;
use crate::walking::{destination, has_seen, is_open};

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

/// The way to a place that is known from its own Foyer, for someone who has been carried off to another building.
pub(super) fn signed_then_known_way(turn: &Turn, goal: Address) -> Option<Vec<Exit>> {
    let foyer = Address::Foyer(goal.building().filter(|_| has_seen(turn, &goal))?);
    let signed = signed_way(turn, foyer).or_else(|| spiral_then_signed_way(turn, foyer))?;
    let known = known_way_from(turn, foyer, Some(goal), |place| place.address == goal)?;
    Some([signed, known].concat())
}

/// The signed way from the Entrance or the Z-spiral: by a door to the right Foyer that has been seen, or else the next above.
pub(super) fn spiral_then_signed_way(turn: &Turn, goal: Address) -> Option<Vec<Exit>> {
    let (here, foyer) = (turn.here(), Address::Foyer(goal.building()?));
    let end = last_signed(turn, goal).filter(|&end| is_signed(turn, foyer, end))?;
    let mut way = match here {
        Address::Entrance => vec![turn.world.place(&here).ok()?.exit("stair")?.clone()],
        Address::ZSpiral(..) => Vec::new(),
        _ => return None,
    };
    let door = |place: &Place| {
        let is_landing = matches!(place.address, Address::ZSpiral(..));
        place.exits.iter().find(|exit| is_landing && exit.to == foyer).cloned()
    };
    let start = way.first().map_or(here, |stair| destination(turn, stair));
    way.extend(repeated(turn, start, |place| door(place).is_none().then_some("up")));
    let known = known_way(turn, None, |place| door(place).is_some()).filter(|known| known.len() < way.len());
    let mut way = known.unwrap_or(way);
    let landing = way.last().map_or(here, |last| destination(turn, last));
    way.push(door(&turn.world.place(&landing).ok()?)?);
    way.extend(onward(turn, foyer, end, goal)?);
    Some(way)
}

/// The way to a room that has not been seen, if one of its doorways has.
pub(super) fn way_by_a_doorway(turn: &Turn, goal: Address) -> Option<Vec<Exit>> {
    let section = goal.room()?.section;
    let doorway = |place: &Place| {
        let is_neighbour = place.address.room().is_some_and(|room| room.section == section);
        place.exits.iter().find(|exit| is_neighbour && exit.to == goal && exit.is_listed()).cloned()
    };
    turn.here().room().filter(|room| room.section == section)?;
    let mut way = known_way(turn, Some(goal), |place| doorway(place).is_some())?;
    let last = way.last().map_or(turn.here(), |last| last.to);
    if last != goal {
        way.push(doorway(&turn.world.place(&last).ok()?)?);
    }
    Some(way)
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
