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

/// The last part of an address, such as "7" in a corridor or "c2" in a section, made whole.
fn nearby(turn: &Turn, phrase: &str) -> Option<String> {
    let part =
        ["node ", "number ", "room "].iter().find_map(|lead| phrase.strip_prefix(lead)).unwrap_or(phrase);
    match (turn.here(), part.as_bytes()) {
        (Address::Node(node), _) if part.parse::<u8>().is_ok() => Some(format!("{}:{part}", node.corridor)),
        (Address::Room(room) | Address::Office(room), [b'a'..=b'f', b'1'..=b'6']) => {
            // C2 is also a floor, and is taken as one if it was typed so and the player has been there.
            let is_floor = turn.player.visit.talk.last.contains(&part.to_uppercase())
                && part.parse().is_ok_and(|floor| has_seen(turn, &floor));
            (!is_floor).then(|| format!("{}:{part}", room.section))
        }
        _ => None,
    }
}

/// The place that `phrase` names: a mark, an address or a call number. Passes if it is none of them.
pub(super) fn place_named(turn: &mut Turn, phrase: &str) -> Done<Address> {
    if let Some(marked) = turn.player.marks.get(phrase) {
        return Ok(*marked);
    }
    let text = ["foyer ", "building "].iter().find_map(|lead| phrase.strip_prefix(lead));
    if text.is_none() && walking::is_direction(phrase) {
        return Err(Stop::Pass);
    }
    let whole = nearby(turn, phrase);
    let text = whole.as_deref().or(text).unwrap_or(phrase);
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
        // A corridor is straight and numbered, so any node of it can be walked to.
        (Ok(goal @ Address::Node(node)), _) if matches!(place.address, Address::Node(own) if own.corridor == node.corridor) => {
            Some(along_corridor(turn, goal, node.number))
        }
        (Ok(goal), _) if !has_seen(turn, &goal) => {
            say!(turn, "wayfinding.never_been", goal = goal);
            directions::advise(turn, goal);
            return Err(Stop::Refused);
        }
        (Ok(goal), _) => known_way(turn, Some(goal), |place| place.address == goal),
        (Err(Stop::Pass), Some(kinds)) => {
            let way = known_way(turn, None, |place| kinds.iter().any(|kind| kind == place.kind.name()));
            // A word that is also an exit's is better answered with the exits that there are.
            if way.as_ref().is_some_and(Vec::is_empty) && walking::is_exit_word(phrase) {
                return Err(Stop::Pass);
            }
            if way.is_none() {
                say!(turn, "wayfinding.none_known", sort = phrase);
                if let ("foyer", Some(building)) = (phrase, place.address.building()) {
                    directions::advise(turn, Address::Foyer(building));
                }
                return Err(Stop::Refused);
            }
            way
        }
        (Err(stop), _) => return Err(stop),
    };
    match way {
        Some(way) if way.is_empty() => refuse!(turn, "wayfinding.already_there"),
        Some(way) => walk(turn, &way),
        None => {
            say!(turn, "wayfinding.no_known_way");
            let goal = place_named(turn, phrase)?;
            directions::advise(turn, goal);
            Err(Stop::Refused)
        }
    }
}

fn along_corridor(turn: &Turn, goal: Address, number: u8) -> Vec<Exit> {
    let onward = |from: Address| {
        let word = if number < from.node()?.number { "inward" } else { "outward" };
        turn.world.place(&from).ok()?.exit(word).filter(|_| from != goal).cloned()
    };
    std::iter::successors(onward(turn.here()), |exit| onward(exit.to)).collect()
}

/// Takes each exit in turn, at full cost, until something happens.
fn walk(turn: &mut Turn, way: &[Exit]) -> Done {
    if let [exit] = way {
        return walking::take_exit(turn, exit, Pace::Ordinary);
    }
    if way.iter().all(|exit| has_seen(turn, &exit.to)) {
        say!(turn, "wayfinding.setting_off", steps = number_in_words(way.len() as u64));
    }
    for (exit, taken) in way.iter().zip(1..) {
        let is_last = taken == way.len() || turn.steps + 1 >= MOST_STEPS;
        let expected = walking::destination(turn, exit);
        let pace = if is_last || !has_seen(turn, &expected) { Pace::Ordinary } else { Pace::Passing };
        let stepped = walking::take_exit(turn, exit, pace);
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
