//! What stops a player at an exit, and what they are told.

use endpaper_protocol::text::Span;
use endpaper_world::{Exit, Gate, KeyLetter, Obstacle, Passage};

use super::{Pace, has_seen};
use crate::messages::{joined, refuse, say};
use crate::turn::{Done, Turn, sequence};

/// More keys than this are not listed in a refusal.
const KEYS_LISTED: usize = 8;

/// Whether the player has what `exit` needs, and it leads somewhere.
pub(crate) fn is_open(turn: &Turn, exit: &Exit) -> bool {
    exit.leads_anywhere() && opens(turn, exit, exit.gate)
}

fn opens(turn: &Turn, exit: &Exit, gate: Gate) -> bool {
    match gate {
        Gate::Open => true,
        Gate::Key(key) => sequence::holds_key(turn, key),
        Gate::Screwdriver => sequence::holds_screwdriver(turn),
        Gate::ScrewdriverAndKey(key) => sequence::holds_screwdriver(turn) && sequence::holds_key(turn, key),
        Gate::Power | Gate::Keypad | Gate::Passcode => sequence::has_earned(turn, exit, gate),
    }
}

/// Lets the player through `exit`, using keys and tools unasked, or says why not.
pub(super) fn pass(turn: &mut Turn, exit: &Exit, pace: Pace) -> Done {
    if !opens(turn, exit, exit.gate) {
        return match exit.gate {
            Gate::ScrewdriverAndKey(_) if !sequence::holds_screwdriver(turn) => {
                refuse!(turn, "walking.shut.screws")
            }
            Gate::Key(key) | Gate::ScrewdriverAndKey(key) => refuse_lock(turn, key),
            Gate::Screwdriver | Gate::Open => refuse!(turn, "walking.shut.screws"),
            Gate::Keypad if opens(turn, exit, Gate::Power) => refuse!(turn, "walking.shut.keypad"),
            Gate::Power | Gate::Keypad => refuse!(turn, "walking.shut.power"),
            Gate::Passcode => refuse!(turn, "walking.shut.passcode"),
        };
    }
    if pace != Pace::Passing && (!exit.leads_anywhere() || !has_seen(turn, &exit.to)) {
        match exit.gate {
            Gate::Key(key) => say!(turn, "walking.opened.key", key = key.letter()),
            Gate::Screwdriver => say!(turn, "walking.opened.screws"),
            Gate::ScrewdriverAndKey(key) => say!(turn, "walking.opened.both", key = key.letter()),
            _ => {}
        }
    }
    let Passage::Blocked(obstacle) = exit.passage else { return Ok(()) };
    let key = match obstacle {
        Obstacle::Bricks => "walking.blocked.bricks",
        Obstacle::SecondDoor => "walking.blocked.second_door",
        Obstacle::Shaft => "walking.blocked.shaft",
        Obstacle::Earth => "walking.blocked.earth",
        Obstacle::Books => "walking.blocked.books",
        Obstacle::FarSide => "walking.blocked.far_side",
        Obstacle::Thirteenth => "walking.blocked.thirteenth",
        Obstacle::TooDeep => "walking.blocked.too_deep",
    };
    // The same door has the same thing behind it each time.
    let line = crate::messages::fill(key, turn.world.seed().hash("obstacle wording", turn.here()), &[]);
    turn.say(line);
    Err(crate::turn::Stop::Refused)
}

/// Says which key a lock wants, and which the player has.
pub(crate) fn refuse_lock<T>(turn: &mut Turn, key: KeyLetter) -> Done<T> {
    let held: Vec<_> = KeyLetter::all().filter(|held| sequence::holds_key(turn, *held)).collect();
    let keys = joined(held.iter().map(|key| Span::plain(key.letter().to_string())), "and");
    match held.len() {
        0 => refuse!(turn, "walking.shut.no_keys", key = key.letter()),
        1..=KEYS_LISTED => refuse!(turn, "walking.shut.other_keys", key = key.letter(), keys = keys),
        count => refuse!(turn, "walking.shut.many_keys", key = key.letter(), count = count),
    }
}
