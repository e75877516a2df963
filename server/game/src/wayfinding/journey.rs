//! `go` to somewhere that is more than one step away.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_world::{Address, CallNumber, Exit, Kind};

use super::directions;
use super::search::known_way;
use crate::content::File;
use crate::messages::{number_in_words, refuse, say};
use crate::turn::{Done, Stop, Turn};
use crate::walking::{self, Pace, has_seen};

/// Steps that one typed line may take.
const MOST_STEPS: u32 = 500;

/// What people call the sorts of place that they may want the nearest of, and those kinds' names.
static SORTS: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| File::open("sorts.toml").parse());

/// The place that `phrase` names: a mark, an address or a call number. Passes if it is none of them.
pub(super) fn place_named(turn: &mut Turn, phrase: &str) -> Done<Address> {
    if let Some(marked) = turn.player.marks.get(phrase) {
        return Ok(*marked);
    }
    let text = ["foyer ", "building "].iter().find_map(|lead| phrase.strip_prefix(lead));
    if text.is_none() && walking::is_direction(phrase) {
        return Err(Stop::Pass);
    }
    let text = text.unwrap_or(phrase);
    let parsed =
        if text.contains('/') { text.parse::<CallNumber>().map(|call| call.place) } else { text.parse() };
    match parsed.map(|address| (address, turn.world.place(&address))) {
        Ok((address, Ok(_))) => Ok(address),
        Ok((_, Err(why))) => refuse!(turn, "wayfinding.no_such_place", why = why.to_string()),
        Err(why) if text.contains(':') => refuse!(turn, "wayfinding.not_an_address", why = why.to_string()),
        Err(_) => Err(Stop::Pass),
    }
}

/// Walks to what `phrase` names, by ways that the player knows. Passes if it names no place.
pub(crate) fn go_further(turn: &mut Turn, phrase: &str) -> Done {
    let phrase =
        ["to ", "the ", "nearest "].iter().fold(phrase, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let place = turn.place();
    if let ("out", Address::Room(room), Kind::Room { way_out: Some(_), .. }) =
        (phrase, place.address, &place.kind)
    {
        // The way out of a section is signed in every room, so it needs no knowing.
        let way = turn.world.route(&place.address, &room.section.into()).unwrap_or_default();
        return walk(turn, &way);
    }
    let way = match (place_named(turn, phrase), SORTS.get(phrase)) {
        (Ok(goal), _) if !has_seen(turn, &goal) => {
            say!(turn, "wayfinding.never_been", goal = goal);
            directions::advise(turn, goal);
            return Err(Stop::Refused);
        }
        (Ok(goal), _) => known_way(turn, Some(goal), |place| place.address == goal),
        (Err(Stop::Pass), Some(kinds)) => {
            let way = known_way(turn, None, |place| kinds.iter().any(|kind| kind == place.kind.name()));
            // A word that is also an exit's is better answered with the exits that there are.
            if way.as_ref().is_none_or(Vec::is_empty) && walking::is_exit_word(phrase) {
                return Err(Stop::Pass);
            }
            if way.is_none() {
                return refuse!(turn, "wayfinding.none_known", sort = phrase);
            }
            way
        }
        (Err(stop), _) => return Err(stop),
    };
    match way {
        Some(way) if way.is_empty() => refuse!(turn, "wayfinding.already_there"),
        Some(way) => walk(turn, &way),
        None => refuse!(turn, "wayfinding.no_known_way"),
    }
}

/// Takes each exit in turn, at full cost, until something happens.
fn walk(turn: &mut Turn, way: &[Exit]) -> Done {
    if let [exit] = way {
        return walking::take_exit(turn, exit, Pace::Ordinary);
    }
    say!(turn, "wayfinding.setting_off", steps = number_in_words(way.len() as u64));
    for (exit, taken) in way.iter().zip(1..) {
        let is_last = taken == way.len() || turn.steps + 1 >= MOST_STEPS;
        let expected = walking::destination(turn, exit);
        let stepped = walking::take_exit(turn, exit, if is_last { Pace::Ordinary } else { Pace::Passing });
        if stepped.is_err() && taken > 1 {
            turn.gap();
            walking::show_place(turn, false);
        }
        stepped?;
        if turn.here() != expected {
            break;
        }
        if taken < way.len() && (is_last || turn.is_interrupted()) {
            turn.interrupt();
            say!(turn, "wayfinding.stopped");
            break;
        }
    }
    Ok(())
}
