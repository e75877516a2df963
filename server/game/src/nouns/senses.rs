//! The verbs that can be tried on anything, and what comes of them when nothing else does.

use endpaper_world::Gate;

use super::{Noun, What, attempt, attempt_if_named, resolve, scenery};
use crate::horror::{self, Comfort};
use crate::messages::say;
use crate::parser::{self, Command, Verb};
use crate::things::Thing;
use crate::turn::{Done, Stop, Turn, sequence};
use crate::walking;

pub(crate) const VERBS: &[Verb] = &[
    ("examine", |turn, command| on_object(turn, command, Act::Examine)),
    ("read", |turn, command| on_object(turn, command, Act::Read)),
    ("open", |turn, command| on_object(turn, command, Act::Open)),
    ("close", |turn, command| on_object(turn, command, Act::Close)),
    ("unlock", |turn, command| on_object(turn, command, Act::Unlock)),
    ("search", |turn, command| on_object(turn, command, Act::Search)),
    ("under", |turn, command| on_object(turn, command, Act::LookUnder)),
    ("touch", |turn, command| on_object(turn, command, Act::Touch)),
    ("smell", |turn, command| on_object(turn, command, Act::Smell)),
    ("listen", |turn, command| on_object(turn, command, Act::Listen)),
    ("use", |turn, command| on_object(turn, command, Act::Use)),
    ("push", |turn, command| on_object(turn, command, Act::Push)),
    ("pull", |turn, command| on_object(turn, command, Act::Pull)),
    ("attack", attempt_if_named),
    ("jump", attempt_if_named),
    ("stand", attempt_if_named),
    ("wash", attempt_if_named),
    ("wear", attempt_if_named),
    ("shake", attempt_if_named),
    ("light", attempt_if_named),
    ("douse", attempt_if_named),
];

/// Something that can be tried on any noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    Examine,
    Read,
    Open,
    Close,
    Unlock,
    Search,
    LookUnder,
    Touch,
    Smell,
    Listen,
    Use,
    Push,
    Pull,
}

fn on_object(turn: &mut Turn, command: &Command, act: Act) -> Done {
    let (phrase, _tool) = command.split_at(&["with", "using"]);
    let phrase = if act == Act::Examine { looked_at(turn, phrase) } else { phrase };
    let command = &Command { rest: phrase, ..command.clone() };
    match (phrase, act) {
        ("" | "room" | "the room" | "here" | "around" | "air" | "the air", Act::Smell | Act::Listen) => {
            scenery::sense_around(turn, act);
            Ok(())
        }
        ("room" | "the room" | "here" | "around", Act::Examine) if !scenery::dwells_on(turn, phrase) => {
            parser::run(turn, "look")
        }
        ("me" | "myself" | "you", Act::LookUnder)
        | ("round" | "around", Act::Use)
        | ("back", Act::Examine) => {
            say!(turn, "nouns.behind_you");
            Ok(())
        }
        ("me" | "myself" | "self" | "yourself", _) if act != Act::Search => {
            say!(turn, "nouns.yourself");
            for (comfort, key) in
                [(Comfort::Shoes, "nouns.in_soft_shoes"), (Comfort::Cardigan, "nouns.in_cardigan")]
            {
                if horror::has(turn.player, comfort) {
                    say!(turn, key);
                }
            }
            Ok(())
        }
        (_, Act::Open | Act::Push | Act::Pull | Act::Use)
            if phrase.ends_with("doors") && walking::is_way_out(turn, phrase) =>
        {
            parser::run(turn, &format!("go {phrase}"))
        }
        ("", _) => parser::ask_what(turn, command),
        _ => {
            let is_described = act == Act::Examine && scenery::examine_namesake(turn, phrase);
            let noun = resolve(turn, phrase, |noun| act == Act::Examine || !is_for_sale(noun))?;
            // An open way has only stock words to add, and they might contradict the description.
            if is_described
                && matches!(noun.what, What::Exit(index) if turn.place().exits[index].gate == Gate::Open)
            {
                return Ok(());
            }
            self::act(turn, command, act, &noun)
        }
    }
}

fn is_for_sale(noun: &Noun) -> bool {
    matches!(noun.what, What::Thing(Thing::ForSale(_)))
}

/// What is meant by "look up", "look out of the window" or "look down the well".
fn looked_at<'a>(turn: &mut Turn, phrase: &'a str) -> &'a str {
    let leads =
        ["up at ", "down at ", "out of ", "out ", "over ", "down ", "up ", "round ", "around ", "for "];
    match phrase {
        "up" | "down" if turn.place().exit(phrase).is_some() => phrase,
        "up" => "ceiling",
        "down" => "floor",
        _ => leads.iter().find_map(|lead| phrase.strip_prefix(lead)).unwrap_or(phrase),
    }
}

/// Does `act` to `noun`: by its own module if that will, or else as scenery, or else with a stock reply.
fn act(turn: &mut Turn, command: &Command, act: Act, noun: &Noun) -> Done {
    match sequence::act(turn, act, noun) {
        Err(Stop::Pass) => {}
        done => return done,
    }
    if !noun.held && scenery::answer(turn, act, noun) {
        return Ok(());
    }
    let name = &noun.name;
    match act {
        Act::Read => return self::act(turn, command, Act::Examine, noun),
        Act::Examine => say!(turn, "nouns.stock.examine", name = name),
        Act::LookUnder => say!(turn, "nouns.stock.under", name = name),
        Act::Touch => say!(turn, "nouns.stock.touch", name = name),
        Act::Smell => say!(turn, "nouns.stock.smell", name = name),
        Act::Listen => say!(turn, "nouns.stock.listen", name = name),
        Act::Search | Act::Open | Act::Close | Act::Unlock | Act::Use | Act::Push | Act::Pull => {
            return attempt(turn, command, noun);
        }
    }
    Ok(())
}
