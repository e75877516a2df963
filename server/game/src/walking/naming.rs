//! The many things that people call an exit.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use endpaper_protocol::text::{Role, Span};
use endpaper_world::{Address, Exit, Gate, Kind, Passage, Place, Way};
use serde::Deserialize;

use super::{Pace, destination, listed_exits, signs, take_exit};
use crate::content::File;
use crate::messages::{joined, refuse, say, words};
use crate::nouns::{Act, Noun, What};
use crate::parser::{self, Command, nearest, quoted};
use crate::turn::{Done, Stop, Turn};

/// `content/ways.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ways {
    directions: Vec<String>,
    places: Vec<String>,
    fillers: Vec<String>,
    means: BTreeMap<String, Vec<String>>,
}

static WAYS: LazyLock<Ways> = LazyLock::new(|| File::open("ways.toml").parse());

/// Whether `word` is a direction, such as `north` or `n`.
pub(crate) fn is_direction(word: &str) -> bool {
    WAYS.directions.iter().any(|direction| direction == word)
}

/// Whether `word` is a direction, or an exit's word somewhere.
pub(crate) fn is_exit_word(word: &str) -> bool {
    is_direction(word) || WAYS.places.iter().any(|place| place == word)
}

/// Whether a whole command is just a way to go. If it could also be a verb, only an exit's own word will do.
pub(crate) fn names_a_way(turn: &mut Turn, text: &str, could_be_verb: bool) -> bool {
    let place = turn.place();
    if could_be_verb || place.exit(text).is_some() {
        return place.exit(text).is_some();
    }
    let first = text.split(' ').next().unwrap_or_default();
    let is_address = text.contains(':') || text.len() > 1 && text.parse::<Address>().is_ok();
    let is_known = is_exit_word(first) && text != "floor" || turn.player.marks.contains_key(text);
    is_address || is_known || !exits_called(turn, &place, text).is_empty()
}

/// Whether `phrase` is one of the things that an exit here is called.
pub(crate) fn is_way_out(turn: &mut Turn, phrase: &str) -> bool {
    let place = turn.place();
    !exits_called(turn, &place, phrase).is_empty()
}

/// The words on the `Exits:` line.
pub(crate) fn exit_words(turn: &Turn, place: &Place) -> Vec<Cow<'static, str>> {
    listed_exits(turn, place).map(|exit| exit.word.clone()).collect()
}

/// The exits that `phrase` could mean, by the first rule that fits any.
fn exits_called<'a>(turn: &Turn, place: &'a Place, phrase: &str) -> Vec<&'a Exit> {
    let matching = |fits: &dyn Fn(&Exit) -> bool| {
        Some(place.exits.iter().filter(|exit| fits(exit)).collect::<Vec<_>>())
            .filter(|exits| !exits.is_empty())
    };
    let by_word = |word: &str| {
        let squeezed = word.replace([' ', '-'], "");
        matching(&|exit| exit.word.split(' ').flat_map(str::bytes).eq(squeezed.bytes()))
            .or_else(|| matching(&|exit| exit.is_listed() && exit.word.split(' ').next() == Some(word)))
    };
    let by_meaning = |word: &str| WAYS.means.get(word)?.iter().find_map(|meant| by_word(meant));
    let by_goal = |word: &str| {
        let typed = word.parse::<Address>().ok().filter(|_| !is_direction(word));
        matching(&|exit| {
            let to = destination(turn, exit);
            exit.leads_anywhere()
                && exit.way != Way::Mouth
                && (Some(to) == typed || signs::goal_is_called(&to, word))
        })
    };
    let by_label = |word: &str| {
        matching(&|exit| {
            !is_direction(word) && exit.word.split_once(' ').is_some_and(|(_, label)| label == word)
        })
    };
    let called = |word: &str| {
        by_word(word).or_else(|| by_meaning(word)).or_else(|| by_goal(word)).or_else(|| by_label(word))
    };
    called(phrase)
        .or_else(|| {
            // "through the door", "the north door", "up the stairs": the fillers go, then the last word may.
            let words: Vec<_> = phrase.split(' ').collect();
            let is_filler = |word: &&str| WAYS.fillers.iter().any(|filler| filler == word);
            let start = words.iter().take_while(|word| is_filler(word)).count().min(words.len() - 1);
            let (first, last) = (words[start], words[words.len() - 1]);
            let is_thoroughfare = last.len() > 1
                && (WAYS.means.contains_key(last) || by_word(last).is_some() || last == "door");
            called(&words[start..].join(" ")).or_else(|| called(first).filter(|_| is_thoroughfare)).or_else(
                || called(last).filter(|_| matches!(first, "up" | "down" | "out") && is_thoroughfare),
            )
        })
        .unwrap_or_default()
}

/// The one exit that `phrase` means. The player is asked or told if there are several, or none.
pub(crate) fn exit_named(turn: &mut Turn, phrase: &str) -> Done<Exit> {
    let place = turn.place();
    match exits_called(turn, &place, phrase)[..] {
        [exit] => Ok(exit.clone()),
        [] => no_such_way(turn, &place, phrase),
        ref several => {
            let talk = &turn.player.visit.talk;
            let choices = several
                .iter()
                .map(|exit| (exit.word.to_string(), talk.amended(phrase, &exit.word)))
                .collect();
            let question = words!(turn, "nouns.which");
            parser::ask(turn, question, choices)
        }
    }
}

fn no_such_way<T>(turn: &mut Turn, place: &Place, phrase: &str) -> Done<T> {
    let words = exit_words(turn, place);
    let link = |word: &Cow<'static, str>| Span::new(Role::Exit, word.clone()).sending(word.clone());
    let exits = joined(words.iter().map(link), "or");
    if place.kind == Kind::Elevator && phrase.trim_start_matches("floor ").parse::<u32>().is_ok() {
        let top = signs::top_button(place);
        return refuse!(
            turn,
            if phrase.ends_with(" 13") { "walking.no_thirteen" } else { "walking.no_button" },
            top = top
        );
    }
    if is_direction(phrase) {
        let way = WAYS.means.get(phrase).filter(|_| phrase.len() < 3).map_or(phrase, |meant| &meant[0]);
        say!(turn, "walking.no_way", way = way, exits = exits);
        let letter = phrase.to_uppercase();
        let is_building = phrase.len() == 1 && turn.player.visit.talk.last.ends_with(&format!(" {letter}"));
        return if is_building {
            refuse!(turn, "walking.or_foyer", letter = letter)
        } else {
            Err(Stop::Refused)
        };
    }
    turn.player.visit.talk.misheard = Some(phrase.to_owned());
    if let Some(near) = nearest(phrase, words.iter().map(|word| &**word)).filter(|_| !phrase.contains(' ')) {
        parser::suggest(turn, near);
        return refuse!(turn, "parser.did_you_mean", word = quoted(phrase), meant = near);
    }
    refuse!(turn, "walking.no_such_way", phrase = quoted(phrase), exits = exits)
}

pub(super) fn go(turn: &mut Turn, command: &Command) -> Done {
    let place = turn.place();
    let phrase = match (command.rest, command.said) {
        ("" | "stairs" | "the stairs", "climb" | "ascend") if place.exit("up").is_some() => "up",
        ("" | "stairs" | "the stairs", "descend") if place.exit("down").is_some() => "down",
        ("", "climb" | "ascend" | "descend") => "stairs",
        ("", "enter") => "in",
        (_, "leave" | "exit") if exits_called(turn, &place, command.rest).is_empty() => "out",
        ("", _) => {
            let choices =
                exit_words(turn, &place).iter().map(|word| (word.to_string(), word.to_string())).collect();
            let question = words!(turn, "walking.where_to");
            return parser::ask(turn, question, choices);
        }
        (rest, _) => rest,
    };
    if place.kind == Kind::Bathroom && (command.said, phrase) == ("go", "out") {
        return crate::wayfinding::leave_bathroom(turn);
    }
    // "Climb the machine" is no request to be taken to the nearest one.
    let is_clambering =
        matches!(command.said, "climb" | "mount" | "get on") && crate::nouns::is_in_view(turn, phrase);
    if !is_clambering && exits_called(turn, &place, phrase).is_empty() {
        match crate::wayfinding::go_further(turn, phrase) {
            Err(Stop::Pass) => {}
            done => return done,
        }
    }
    let is_a_way = |word| is_direction(word) || WAYS.means.contains_key(word) || is_exit_word(word);
    if !phrase.rsplit(' ').next().is_some_and(is_a_way) && exits_called(turn, &place, phrase).is_empty() {
        match crate::nouns::attempt_if_named(turn, command) {
            Err(Stop::Pass) => {}
            done => return done,
        }
    }
    let exit = exit_named(turn, phrase)?;
    take_exit(turn, &exit, Pace::Ordinary)
}

/// The exits, as things that can be named.
pub(crate) fn nouns(turn: &Turn, place: &Place, nouns: &mut Vec<Noun>) {
    for exit in listed_exits(turn, place) {
        let index = place.exits.iter().position(|other| other.word == exit.word).unwrap_or_default();
        let sort = match (exit.way, exit.passage) {
            (_, Passage::Mirage) => "door mirage shimmer",
            (Way::Door, _) if matches!(exit.gate, Gate::Key(_)) => "door lock keyhole",
            (Way::Door, _) => "door",
            (Way::Vent, _) if exit.gate != Gate::Open => "grille screws",
            _ => "",
        };
        let short = if is_direction(&exit.word) { &exit.word[..1] } else { "" };
        nouns.push(Noun::new(exit.word.clone(), format!("{sort} {short} exit way"), What::Exit(index)));
    }
}

/// Does something to an exit.
pub(crate) fn act(turn: &mut Turn, act: Act, index: usize) -> Done {
    let place = turn.place();
    let exit = &place.exits[index];
    match act {
        Act::Unlock if exit.way == Way::Vent && exit.gate != Gate::Open && super::is_open(turn, exit) => {
            say!(turn, "walking.screws_start", way = exit.word);
            Ok(())
        }
        Act::Open | Act::Use | Act::Push | Act::Pull | Act::Unlock => take_exit(turn, exit, Pace::Ordinary),
        Act::Examine | Act::Read => {
            signs::examine(turn, exit);
            Ok(())
        }
        Act::Close if exit.way == Way::Door => {
            say!(turn, "walking.doors_shut");
            Ok(())
        }
        _ => Err(Stop::Pass),
    }
}
