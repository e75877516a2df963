//! `go` to somewhere that is more than one step away.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_protocol::text::Role;
use endpaper_world::{Address, CallNumber, Exit, Kind};

use super::directions;
use super::obvious::obvious_way;
use super::search::known_way;
use super::signs::{
    known_then_signed_way, repeated, signed_then_known_way, signed_way, spiral_then_signed_way,
    way_by_a_doorway,
};
use crate::content::File;
use crate::messages::{number_in_words, refuse, say, words};
use crate::parser::{self, Command};
use crate::turn::{Done, Stop, Turn};
use crate::walking::{self, Pace, has_seen};

/// Steps that one typed line may take.
const MOST_STEPS: u32 = 500;
/// New places that one `go` passes through before it stops to look: about a screenful.
const MOST_GLANCES: usize = 12;
/// It does not stop for that within so many steps of the end.
const NEARLY_THERE: usize = 4;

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

/// Walks to what `phrase` names, by ways that the player knows or that are signed. Passes if it names no place.
pub(crate) fn go_further(turn: &mut Turn, phrase: &str) -> Done {
    let phrase =
        ["to ", "the ", "nearest "].iter().fold(phrase, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let place = turn.place();
    match obvious_way(turn, &place, phrase) {
        Err(Stop::Pass) => {}
        way => return walk(turn, &way?, phrase),
    }
    match (place_named(turn, phrase), SORTS.get(phrase)) {
        (Ok(goal), _) => go_to(turn, goal),
        (Err(Stop::Pass), Some(kinds)) => go_to_nearest(turn, phrase, kinds),
        (Err(stop), _) => Err(stop),
    }
}

/// Takes up the walk that was last cut short.
pub(super) fn go_on(turn: &mut Turn, _: &Command) -> Done {
    match turn.player.visit.journey.clone() {
        Some(rest) => parser::run(turn, &format!("go {rest}")),
        None => refuse!(turn, "wayfinding.no_journey"),
    }
}

fn go_to(turn: &mut Turn, goal: Address) -> Done {
    let is_known = has_seen(turn, &goal);
    let known = is_known.then(|| known_way(turn, Some(goal), |place| place.address == goal)).flatten();
    // The signs stop at a section's door, so they are no rival to a known way to one of its rooms.
    let is_whole = |way: &Vec<Exit>| known.is_none() || way.last().is_some_and(|last| last.to == goal);
    let signed = signed_way(turn, goal).filter(is_whole);
    let way = [known, signed].into_iter().flatten().min_by_key(Vec::len);
    let others = [way_by_a_doorway, signed_then_known_way, known_then_signed_way, spiral_then_signed_way];
    let rest = directions::as_typed(goal);
    let Some(way) = way.or_else(|| others.iter().find_map(|find| find(turn, goal))) else {
        let key = match goal.room() {
            _ if is_known => "wayfinding.no_known_way",
            Some(room) if turn.here().room().is_some_and(|own| own.section == room.section) => {
                "wayfinding.no_doorway"
            }
            _ => "wayfinding.never_been",
        };
        say!(turn, key, goal = goal);
        directions::advise(turn, goal);
        turn.player.visit.journey = Some(rest);
        return Err(Stop::Refused);
    };
    walk(turn, &way, &rest)?;
    if turn.here() != goal && way.last().is_some_and(|last| last.to == turn.here()) {
        // The signs have given out at the door of its section.
        turn.interrupt();
        directions::advise(turn, goal);
        turn.player.visit.journey = Some(rest);
    }
    Ok(())
}

/// Forgets a walk whose end has been reached, by whatever means.
pub(crate) fn on_entering(turn: &mut Turn) {
    let here = turn.here();
    turn.player.visit.journey.take_if(|rest| *rest == directions::as_typed(here));
}

/// Says how far the nearest known place of some sort is. Passes if `phrase` is no sort of place.
pub(super) fn locate_nearest(turn: &mut Turn, phrase: &str) -> Done {
    let sort = ["is ", "a ", "the ", "nearest "]
        .iter()
        .fold(phrase, |rest, lead| rest.strip_prefix(lead).unwrap_or(rest));
    let kinds = SORTS.get(sort).ok_or(Stop::Pass)?;
    match way_to_nearest(turn, kinds) {
        Some(way) if way.is_empty() => refuse!(turn, "wayfinding.already_there"),
        Some(way) => {
            say!(turn, "wayfinding.nearest", sort = sort, address = way[way.len() - 1].to);
            Ok(())
        }
        None => none_known(turn, sort, kinds),
    }
}

fn way_to_nearest(turn: &Turn, kinds: &[String]) -> Option<Vec<Exit>> {
    known_way(turn, None, |place| kinds.iter().any(|kind| kind == place.kind.name()))
}

fn none_known(turn: &mut Turn, sort: &str, kinds: &[String]) -> Done {
    say!(turn, "wayfinding.none_known", sort = sort);
    if kinds.iter().any(|kind| kind == "lounge") {
        say!(turn, "wayfinding.leg.lounge");
    }
    Err(Stop::Refused)
}

fn go_to_nearest(turn: &mut Turn, phrase: &str, kinds: &[String]) -> Done {
    let place = turn.place();
    let way = way_to_nearest(turn, kinds);
    // A word that is also an exit's is better answered with the exits that there are.
    if way.as_ref().is_some_and(Vec::is_empty) && walking::is_exit_word(phrase) {
        return Err(Stop::Pass);
    }
    let foyer = place.address.building().filter(|_| phrase == "foyer").map(Address::Foyer);
    let signed = foyer.and_then(|foyer| signed_way(turn, foyer));
    let Some(way) = [way, signed].into_iter().flatten().min_by_key(Vec::len) else {
        let refused = none_known(turn, phrase, kinds);
        foyer.into_iter().for_each(|foyer| directions::advise(turn, foyer));
        return refused;
    };
    walk(turn, &way, phrase)
}

/// Walks all the way out of the bathroom that the player is in.
pub(crate) fn leave_bathroom(turn: &mut Turn) -> Done {
    let way = repeated(turn, turn.here(), |place| (place.kind == Kind::Bathroom).then_some("out"));
    walk(turn, &way, "out")
}

/// Takes each exit in turn, at full cost, until something happens. `go` and `rest` would ask for the same walk.
fn walk(turn: &mut Turn, way: &[Exit], rest: &str) -> Done {
    if way.is_empty() {
        return refuse!(turn, "wayfinding.already_there");
    }
    let place = turn.place();
    let can_start =
        way.first().is_some_and(|first| walking::listed_exits(turn, &place).any(|exit| exit == first));
    if way.len() > 1 && can_start {
        let is_known = way.iter().all(|exit| has_seen(turn, &exit.to));
        let key = match place.address {
            _ if is_known => "wayfinding.setting_off",
            Address::Void(_) | Address::Stairwell(_) => "wayfinding.counting",
            _ => "wayfinding.following_signs",
        };
        say!(turn, key, steps = number_in_words(way.len() as u64));
    }
    turn.player.visit.journey = Some(rest.to_owned());
    let foyer = way.last().and_then(|last| last.to.building()).map(Address::Foyer);
    let (mut glances, mut passed) = (0, 0);
    for (exit, taken) in way.iter().zip(1..) {
        let expected = walking::destination(turn, exit);
        let is_new = !has_seen(turn, &expected);
        let needs_a_look = is_new && glances >= MOST_GLANCES && way.len() - taken > NEARLY_THERE;
        let is_last = taken == way.len() || turn.steps + 1 >= MOST_STEPS || needs_a_look;
        // The Foyer is where the character of the building that they are going into is first met.
        let is_worth_a_look = expected.room().is_some() || Some(expected) == foyer;
        let pace = match is_new {
            _ if is_last => Pace::Ordinary,
            true if turn.player.settings.verbose || is_worth_a_look => Pace::Ordinary,
            true => Pace::Glancing,
            false => Pace::Passing,
        };
        if pace != Pace::Passing && glances > 0 && passed > 1 {
            let line = words!(turn, "wayfinding.known_stretch", steps = number_in_words(passed));
            turn.say_as(Role::Faint, line);
        }
        passed = if pace == Pace::Passing { passed + 1 } else { 0 };
        glances += usize::from(is_new);
        let stepped = walking::take_exit(turn, exit, pace);
        if stepped.is_err() && taken > 1 {
            turn.gap();
            walking::show_place(turn, false);
        }
        stepped?;
        if taken < way.len() && (is_last || turn.is_interrupted() || turn.here() != expected) {
            let key = if turn.is_interrupted() { "wayfinding.stopped" } else { "wayfinding.paused" };
            turn.interrupt();
            // Nobody is invited to walk on into a thing, or from an End Page.
            if !crate::horror::is_hunted(turn.player) && !crate::reading::is_reading(turn.player) {
                say!(turn, key);
            }
            return Ok(());
        }
        if pace == Pace::Ordinary && !is_last {
            turn.gap();
        }
    }
    turn.player.visit.journey = None;
    Ok(())
}
