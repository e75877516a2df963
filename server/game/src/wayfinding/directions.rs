//! `where`: an address in words, and the next leg of the way to it.

use endpaper_protocol::text::{Line, Span};
use endpaper_world::{Address, Building, Corridor};

use super::journey::{locate_nearest, place_named};
use super::search::known_way;
use super::signs::signed_way;
use crate::messages::{joined, number_in_words, refuse, say, words};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};
use crate::walking::{has_seen, is_direction};

pub(super) fn locate(turn: &mut Turn, command: &Command) -> Done {
    let here = turn.here();
    let goal = match command.rest {
        "" => here,
        // No direction has a where, so a lone letter is a building.
        letter if letter.len() == 1 && is_direction(letter) => place_named(turn, &format!("foyer {letter}"))?,
        phrase => match place_named(turn, phrase) {
            Err(Stop::Pass) => {
                return match locate_nearest(turn, phrase) {
                    Err(Stop::Pass) => refuse!(turn, "wayfinding.where_what"),
                    done => done,
                };
            }
            named => named?,
        },
    };
    let key = if goal == here { "wayfinding.you_are" } else { "wayfinding.that_is" };
    say!(turn, key, address = goal, words = in_words(turn, goal));
    if goal != here && has_seen(turn, &goal) && known_way(turn, Some(goal), |it| it.address == goal).is_some()
    {
        say!(turn, "wayfinding.been_there", goal = as_typed(goal));
    } else if goal != here {
        advise(turn, goal);
    }
    Ok(())
}

/// An address as it must follow `go`, where a lone letter might be a direction.
pub(crate) fn as_typed(address: Address) -> String {
    if let Address::Foyer(building) = address { format!("foyer {building}") } else { address.to_string() }
}

/// The letter or number of a corridor's line at `layer`, counted from 0.
pub(super) fn line_name(corridor: Corridor, layer: usize) -> char {
    corridor.path.to_string().chars().nth(layer).unwrap_or('?')
}

fn corridor_in_words(turn: &Turn, corridor: Corridor) -> Line {
    let mut line = Line::new();
    for layer in (1..corridor.path.lines().len()).rev() {
        line.extend(words!(turn, "wayfinding.words.substar", line = line_name(corridor, layer)));
    }
    let floor = in_words_of_floor(turn, corridor.floor);
    line.extend(words!(turn, "wayfinding.words.hub", line = line_name(corridor, 0), floor = floor));
    line
}

fn in_words_of_floor(turn: &Turn, floor: endpaper_world::Floor) -> Line {
    words!(turn, "wayfinding.words.floor", number = floor.number, building = floor.building.letter())
}

fn landing(turn: &Turn, level: i32) -> Line {
    let key = match level {
        0 => "wayfinding.words.origin",
        1.. => "wayfinding.words.above",
        _ => "wayfinding.words.below",
    };
    words!(turn, key, count = number_in_words(level.unsigned_abs().into()))
}

/// What each part of `address` means, from the smallest outward.
fn in_words(turn: &Turn, address: Address) -> Line {
    let within = |outer: Address| in_words(turn, outer);
    let floor = address.floor().map(|floor| in_words_of_floor(turn, floor)).unwrap_or_default();
    let building = address.building().map_or('Z', Building::letter);
    match address {
        Address::Entrance => words!(turn, "wayfinding.words.entrance"),
        Address::ZSpiral(origin, level) => {
            words!(
                turn,
                "wayfinding.words.z_spiral",
                landing = landing(turn, level),
                building = origin.letter()
            )
        }
        Address::Foyer(_) => words!(turn, "wayfinding.words.foyer", building = building),
        Address::Administration(_, room) => {
            words!(turn, "wayfinding.words.admin", room = room, building = building)
        }
        Address::Stairhead(_) => words!(turn, "wayfinding.words.stairhead", floor = floor),
        Address::Node(node) => {
            words!(
                turn,
                "wayfinding.words.node",
                number = node.number,
                corridor = corridor_in_words(turn, node.corridor)
            )
        }
        Address::Room(room) => {
            words!(
                turn,
                "wayfinding.words.room",
                cell = room.cell.to_string(),
                node = within(room.section.into())
            )
        }
        Address::Office(room) => words!(turn, "wayfinding.words.office", room = within(room.into())),
        Address::Bathroom(bathroom) => {
            let depth = number_in_words(bathroom.trail.depth().into());
            let key = if bathroom.trail.depth() == 0 {
                "wayfinding.words.bathroom"
            } else {
                "wayfinding.words.deep_bathroom"
            };
            words!(turn, key, number = bathroom.number, depth = depth, room = within(bathroom.lounge.into()))
        }
        Address::Electrical(_) => words!(turn, "wayfinding.words.electrical", floor = floor),
        Address::Warehouse(_, aisle) => {
            words!(turn, "wayfinding.words.warehouse", aisle = aisle, floor = floor)
        }
        Address::Elevator(_, id) => words!(turn, "wayfinding.words.elevator", id = id, floor = floor),
        Address::Stairwell(shaft) => {
            words!(turn, "wayfinding.words.stairwell", corridor = corridor_in_words(turn, shaft))
        }
        Address::Vent(_, duct) => {
            words!(
                turn,
                "wayfinding.words.vent",
                east = duct.east,
                south = duct.south,
                up = duct.up,
                floor = floor
            )
        }
        Address::Overseer(_) => words!(turn, "wayfinding.words.overseer", floor = floor),
        Address::Spiral(spiral, level) => {
            words!(
                turn,
                "wayfinding.words.spiral",
                landing = landing(turn, level),
                origin = within(spiral.origin())
            )
        }
        Address::ToolRoom(spiral) => {
            words!(turn, "wayfinding.words.tool_room", origin = within(spiral.origin()))
        }
        Address::Void(spot) => {
            words!(turn, "wayfinding.words.void", bearing = spot.bearing(), distance = spot.distance)
        }
        Address::SubBasement(lift) => {
            words!(turn, "wayfinding.words.sub_basement", id = lift.id, building = building)
        }
        Address::Gallery(lift) => {
            words!(turn, "wayfinding.words.gallery", outer = within(Address::SubBasement(lift)))
        }
        Address::Museum(lift) => {
            words!(turn, "wayfinding.words.museum", outer = within(Address::SubBasement(lift)))
        }
        Address::Substair(at) => {
            let outer = within(Address::SubBasement(at.origin));
            words!(turn, "wayfinding.words.substair", landing = landing(turn, at.level), outer = outer)
        }
        Address::MasterStair(origin, level) => {
            let outer = within(Address::Substair(origin));
            words!(turn, "wayfinding.words.master_stair", landing = landing(turn, level), outer = outer)
        }
        Address::Heart => words!(turn, "wayfinding.words.heart"),
        Address::Annex(_) => words!(turn, "wayfinding.words.annex"),
    }
}

/// Says what the architecture's own rules give as the next leg towards `goal`. It tells no secrets.
pub(crate) fn advise(turn: &mut Turn, goal: Address) {
    let here = turn.here();
    if let Address::Void(spot) = goal {
        let key =
            if matches!(here, Address::Void(_)) { "wayfinding.leg.round" } else { "wayfinding.leg.void" };
        return say!(turn, key, bearing = spot.bearing(), distance = spot.distance);
    }
    let Some(building) = goal.building().filter(|_| !goal.is_below()) else { return };
    if let Some(way) = signed_way(turn, goal).filter(|way| !way.is_empty()) {
        let (steps, first) = (number_in_words(way.len() as u64), &way[0].word);
        let key = if way.len() == 1 { "wayfinding.leg.next_door" } else { "wayfinding.leg.signed" };
        return say!(turn, key, steps = steps, first = first, goal = as_typed(goal));
    }
    let plan = turn.world.building(building);
    let floor = goal.floor().map_or(0, |floor| floor.number);
    let can_ride = floor != 13
        && here.floor().is_some_and(|own| own.number != 13)
        && turn.player.progress.has_power(building);
    match here {
        Address::Entrance => say!(turn, "wayfinding.leg.stair", building = building.letter()),
        Address::ZSpiral(..) => say!(turn, "wayfinding.leg.landing", building = building.letter()),
        Address::Foyer(foyer) if foyer != building => {
            say!(
                turn,
                "wayfinding.leg.foyers",
                building = building.letter(),
                moves = across_foyers(foyer, building)
            );
        }
        _ if here.building() != Some(building) || floor == 0 => {
            if floor > 0 {
                say!(turn, "wayfinding.leg.building", building = building.letter());
            }
            toward_the_foyer(turn, here);
        }
        Address::Stairwell(_) if here.floor() != goal.floor() => {
            say!(turn, "wayfinding.leg.shaft", floor = floor)
        }
        Address::Elevator(..) if here.floor() != goal.floor() && can_ride => {
            say!(turn, "wayfinding.leg.ride", floor = floor)
        }
        _ if here.floor() != goal.floor() && can_ride => say!(turn, "wayfinding.leg.lift", floor = floor),
        _ if here.floor() != goal.floor() => {
            say!(turn, "wayfinding.leg.floor", floor = floor, open = plan.open_floors)
        }
        Address::Room(room) if Some(room.section) == goal.node() => {
            if let Some(wanted) = goal.room() {
                say!(
                    turn,
                    "wayfinding.leg.grid",
                    from = room.cell.to_string(),
                    cell = wanted.cell.to_string()
                );
            }
        }
        _ => {}
    }
}

/// The next leg of the way out of a building.
fn toward_the_foyer(turn: &mut Turn, here: Address) {
    let Some(floor) = here.floor() else { return };
    let open = turn.world.building(floor.building).open_floors;
    if floor.number > open {
        say!(turn, "wayfinding.leg.descend", open = open);
    } else {
        say!(turn, "wayfinding.leg.foyer");
    }
}

/// "one east and two north".
fn across_foyers(from: Building, to: Building) -> Line {
    let apart = |part: fn(usize) -> usize| ((part(to.index()) + 5 - part(from.index())) % 5) as u64;
    let legs = [(apart(|index| index % 5), "east", "west"), (apart(|index| index / 5), "south", "north")];
    let leg = |(apart, ahead, behind): (u64, &str, &str)| match apart {
        0 => None,
        1 | 2 => Some(Span::plain(format!("{} {ahead}", number_in_words(apart)))),
        _ => Some(Span::plain(format!("{} {behind}", number_in_words(5 - apart)))),
    };
    joined(legs.into_iter().filter_map(leg), "and")
}
