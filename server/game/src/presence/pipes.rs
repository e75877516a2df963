//! Which way a far sound comes from: the first step towards it, unless that would give away a secret of the game's.

use endpaper_world::thread::Guide;
use endpaper_world::{Address, Elevator, Exit, Gate, SubstairLanding, World};

use crate::turn::{Turn, sequence};
use crate::walking;

/// Landings each way that are tried for a door from one stair below ground to another.
const LANDINGS: i32 = 60;

pub(super) fn first_step(turn: &Turn, goal: Address) -> Option<Exit> {
    let (world, here) = (turn.world, turn.here());
    let mut guide = Guide::new(world, here);
    (guide.z_landing, guide.most) = (walking::z_landing(turn), 1);
    let is_innermost = |address| matches!(address, Address::Heart | Address::Annex(_));
    let has_key = || goal.building().is_some_and(|building| sequence::holds_key(turn, building.key()));
    // Only someone who has been down, and has given it power, is led to an elevator's way down.
    let way_down = |elevator: Elevator| {
        let car = world.place(&Address::Elevator(elevator.building.floor(1), elevator.id)).ok()?;
        let below = car.exit("below").filter(|below| sequence::has_earned(turn, below, Gate::Keypad))?;
        Some((car.address, below.clone()))
    };
    match (shaft_over(here), shaft_over(goal)) {
        _ if is_innermost(here) != is_innermost(goal) => return None,
        _ if is_innermost(here) => guide.search(|place| *place == goal),
        (None, None) if goal.is_on_thirteen() && !here.is_on_thirteen() && !has_key() => return None,
        (None, None) => guide.go(goal),
        (None, Some(to)) => match (way_down(to)?, here) {
            ((_, below), Address::Elevator(floor, id)) if (floor.building, id) == (to.building, to.id) => {
                return Some(below);
            }
            ((car, _), _) => guide.go(car),
        },
        (Some(from), Some(to)) if from == to => return along_stairs(world, here, goal),
        (Some(from), to) => {
            let way_up = || {
                let hall = world.place(&Address::SubBasement(from)).ok()?;
                Some((
                    hall.address,
                    hall.exit("elevator").filter(|_| to.is_none_or(|to| way_down(to).is_some()))?.clone(),
                ))
            };
            let (landing, door) = to.and_then(|to| door_between(world, here, from, to)).or_else(way_up)?;
            return if landing == here { Some(door) } else { along_stairs(world, here, landing) };
        }
    };
    guide.exits.pop()
}

/// The elevator from whose sub-basement a place is reached without a mirage.
fn shaft_over(address: Address) -> Option<Elevator> {
    match address {
        Address::SubBasement(elevator) | Address::Gallery(elevator) | Address::Museum(elevator) => {
            Some(elevator)
        }
        Address::Substair(landing) | Address::MasterStair(landing, _) => Some(landing.origin),
        _ => None,
    }
}

/// The first step between two places under one elevator, which branch from its sub-basement like a tree.
fn along_stairs(world: &World, here: Address, goal: Address) -> Option<Exit> {
    let flight = |from: i32, to: i32| (from != to).then_some(if to > from { "up" } else { "down" });
    let word = match (here, goal) {
        (Address::SubBasement(_), Address::Gallery(_)) => "gallery",
        (Address::SubBasement(_), Address::Museum(_)) => "museum",
        (Address::SubBasement(_), _) => "substair",
        (Address::Substair(at), Address::Substair(to) | Address::MasterStair(to, _)) => {
            flight(at.level, to.level).unwrap_or("master")
        }
        (Address::Substair(at), _) => flight(at.level, 0).unwrap_or("out"),
        (Address::MasterStair(origin, level), Address::MasterStair(same, to)) if origin == same => {
            flight(level, to)?
        }
        (Address::MasterStair(origin, 0), _) => {
            return world.place(&here).ok()?.exit_to(&Address::Substair(origin)).cloned();
        }
        (Address::MasterStair(_, level), _) => flight(level, 0)?,
        _ => "out",
    };
    world.place(&here).ok()?.exit(word).cloned()
}

/// A landing under `from` with a door that lets out under `to`, or at least under its building.
fn door_between(world: &World, here: Address, from: Elevator, to: Elevator) -> Option<(Address, Exit)> {
    let master = (from.building != to.building).then(|| match here {
        Address::MasterStair(origin, _) => origin,
        _ => world.master_entrances(from)[0],
    });
    let leads_on = |exit: &Exit| {
        shaft_over(exit.to)
            .is_some_and(|beyond| beyond == to || master.is_some() && beyond.building == to.building)
    };
    (0..=LANDINGS).flat_map(|level| [-level, level]).find_map(|level| {
        let on_substair = Address::Substair(SubstairLanding { origin: from, level });
        let landing = master.map_or(on_substair, |origin| Address::MasterStair(origin, level));
        Some((landing, world.place(&landing).ok()?.exits.into_iter().find(leads_on)?))
    })
}
