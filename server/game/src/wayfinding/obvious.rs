//! Ways that need no finding: out of a section, up or down a stair to a floor, and round the Void to a bearing.

use std::cmp::Ordering;

use endpaper_world::{Address, Exit, Kind, Place, VoidSpot};

use super::signs::repeated;
use crate::messages::refuse;
use crate::turn::{Done, Stop, Turn};

/// The exits that `phrase` asks for, where the player is. Passes if it is nothing of the kind.
pub(super) fn obvious_way(turn: &mut Turn, place: &Place, phrase: &str) -> Done<Vec<Exit>> {
    let number = |lead| phrase.strip_prefix(lead).and_then(|number: &str| number.parse::<u16>().ok());
    match (place.address, &place.kind) {
        (Address::Room(room), Kind::Room { way_out: Some(_), .. }) if phrase == "out" => {
            turn.world.route(&place.address, &room.section.into()).ok_or(Stop::Pass)
        }
        (Address::Stairwell(_) | Address::Stairhead(_), _) => {
            climb(turn, number("floor ").ok_or(Stop::Pass)?)
        }
        (Address::Void(spot), _) => circle(turn, spot, number("bearing ").or(number("")).ok_or(Stop::Pass)?),
        _ => Err(Stop::Pass),
    }
}

fn climb(turn: &mut Turn, wanted: u16) -> Done<Vec<Exit>> {
    let compared = |address: Address| Some(wanted.cmp(&address.floor()?.number.into()));
    let way = repeated(turn, turn.here(), |place| match compared(place.address)? {
        Ordering::Equal => None,
        Ordering::Less => Some("down"),
        Ordering::Greater => Some("up"),
    });
    match compared(way.last().map_or(turn.here(), |last| last.to)) {
        Some(Ordering::Equal) => Ok(way),
        _ => refuse!(turn, "wayfinding.no_such_floor", floor = wanted),
    }
}

fn circle(turn: &mut Turn, from: VoidSpot, bearing: u16) -> Done<Vec<Exit>> {
    if bearing >= 360 || !bearing.is_multiple_of(VoidSpot::STEP_DEGREES) {
        return refuse!(turn, "wayfinding.no_such_bearing");
    }
    let word = if (bearing + 360 - from.bearing()) % 360 <= 180 { "clockwise" } else { "anticlockwise" };
    let is_short = |place: &Place| matches!(place.address, Address::Void(spot) if spot.bearing() != bearing);
    Ok(repeated(turn, turn.here(), |place| is_short(place).then_some(word)))
}
