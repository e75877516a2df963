//! The verbs that can be tried on anything, and what comes of them when nothing else does.

use endpaper_world::Gate;

use super::{Noun, resolve, scenery};
use crate::messages::{refuse, say};
use crate::parser::{self, Command, Verb};
use crate::turn::{Done, Stop, Turn, sequence};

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
    match (phrase, act) {
        ("" | "room" | "the room" | "here" | "around" | "air" | "the air", Act::Smell | Act::Listen) => {
            scenery::sense_around(turn, act);
            Ok(())
        }
        ("room" | "the room" | "here" | "around", Act::Examine) if !scenery::dwells_on(turn, phrase) => {
            parser::run(turn, "look")
        }
        ("me" | "myself" | "self" | "yourself", _) if act != Act::Search => {
            say!(turn, "nouns.yourself");
            Ok(())
        }
        ("", _) => parser::ask_what(turn, command),
        _ => {
            let is_described = act == Act::Examine && scenery::examine_namesake(turn, phrase);
            let noun = resolve(turn, phrase, |_| true)?;
            // An open way has only stock words to add, and they might contradict the description.
            if is_described
                && matches!(noun.what, super::What::Exit(index) if turn.place().exits[index].gate == Gate::Open)
            {
                return Ok(());
            }
            self::act(turn, act, &noun)
        }
    }
}

/// Does `act` to `noun`: by its own module if that will, or else as scenery, or else with a stock reply.
fn act(turn: &mut Turn, act: Act, noun: &Noun) -> Done {
    match sequence::act(turn, act, noun) {
        Err(Stop::Pass) => {}
        done => return done,
    }
    if !noun.held && scenery::answer(turn, act, noun) {
        return Ok(());
    }
    let name = &noun.name;
    match act {
        Act::Read => return self::act(turn, Act::Examine, noun),
        Act::Examine => say!(turn, "nouns.stock.examine", name = name),
        Act::Search => say!(turn, "nouns.stock.search", name = name),
        Act::LookUnder => say!(turn, "nouns.stock.under", name = name),
        Act::Touch => say!(turn, "nouns.stock.touch", name = name),
        Act::Smell => say!(turn, "nouns.stock.smell", name = name),
        Act::Listen => say!(turn, "nouns.stock.listen", name = name),
        Act::Open => return refuse!(turn, "nouns.stock.open", name = name),
        Act::Close => return refuse!(turn, "nouns.stock.close", name = name),
        Act::Unlock => return refuse!(turn, "nouns.stock.unlock", name = name),
        Act::Use => return refuse!(turn, "nouns.stock.use", name = name),
        Act::Push | Act::Pull => return refuse!(turn, "nouns.stock.move", name = name),
    }
    Ok(())
}
