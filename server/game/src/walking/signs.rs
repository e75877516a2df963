//! What can be told of an exit without taking it.

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::{Address, Exit, Gate, Kind, Obstacle, Passage, Place, Way};

use super::{destination, has_seen, is_open, listed_exits};
use crate::messages::{say, words};
use crate::turn::Turn;

/// Whether `word` names the sort of place that `to` is, as in `go foyer` from a stairhead.
pub(super) fn goal_is_called(to: &Address, word: &str) -> bool {
    match to {
        Address::Foyer(_) => word == "foyer",
        Address::Stairhead(floor) => {
            word.strip_prefix("floor ").is_some_and(|number| number.parse() == Ok(floor.number))
        }
        Address::Node(_) => word == "corridor",
        Address::ZSpiral(..) => matches!(word, "z-spiral" | "z spiral" | "zspiral" | "spiral"),
        _ => false,
    }
}

/// The highest floor that an elevator's buttons offer.
pub(super) fn top_button(place: &Place) -> u8 {
    place.exits.iter().filter_map(|exit| exit.to.floor()).map(|floor| floor.number).max().unwrap_or_default()
}

/// An elevator's buttons, each of which can be tapped.
fn buttons(place: &Place) -> Line {
    let buttons = place.exits.iter().filter_map(|exit| {
        let number = exit.word.strip_prefix("floor ")?.to_owned();
        Some(vec![Span::new(Role::Command, number).sending(exit.word.clone())])
    });
    Vec::from_iter(buttons).join(&Span::plain(", "))
}

/// Where a sign says that `exit` goes. Exits whose words say enough have none, and nor has an untried mouth.
fn signed_goal(turn: &Turn, exit: &Exit) -> Option<Address> {
    let (from, to) = (turn.here(), destination(turn, exit));
    let signed = match (from, to) {
        _ if !exit.leads_anywhere() => false,
        _ if exit.way == Way::Mouth => has_seen(turn, &to),
        (Address::Spiral(..) | Address::Substair(_), _) => exit.passage == Passage::Mirage,
        (Address::Foyer(_), Address::Foyer(_)) | (Address::Stairhead(_), _) => true,
        (Address::Node(_), Address::Node(_) | Address::Stairhead(_)) => true,
        _ => false,
    };
    signed.then_some(to)
}

/// Short notices of where the exits go and what shuts them.
pub(super) fn notices(turn: &Turn, place: &Place) -> Vec<Line> {
    let mut notices = Vec::new();
    for exit in listed_exits(turn, place) {
        let word = &exit.word;
        match (exit.gate, signed_goal(turn, exit), place.address) {
            (Gate::Key(key) | Gate::ScrewdriverAndKey(key), ..) => {
                notices.push(words!(turn, "walking.sign.lock", word = word, key = key.letter()));
            }
            (Gate::Screwdriver, ..) if !is_open(turn, exit) => {
                notices.push(words!(turn, "walking.sign.screws", word = word))
            }
            (_, Some(Address::Node(to)), Address::Node(from)) if to.corridor == from.corridor => {
                notices.push(words!(turn, "walking.sign.to", word = word, goal = to.number));
            }
            (_, Some(goal), _) => notices.push(words!(turn, "walking.sign.to", word = word, goal = goal)),
            _ => {}
        }
    }
    match place.kind {
        Kind::Elevator => notices.push(words!(turn, "walking.sign.buttons", buttons = buttons(place))),
        Kind::Spiral { floor } => notices.push(words!(turn, "walking.sign.level", floor = floor.number)),
        Kind::Room { way_out: Some(way), .. } => {
            notices.push(words!(turn, "walking.sign.way_out", way = way.word()))
        }
        _ => {}
    }
    notices
        .iter_mut()
        .flatten()
        .filter(|span| span.role == Role::Plain)
        .for_each(|span| span.role = Role::Faint);
    notices
}

/// Looks closely at an exit.
pub(super) fn examine(turn: &mut Turn, exit: &Exit) {
    let to = destination(turn, exit);
    let look = match (exit.passage, exit.way) {
        (Passage::Mirage, _) => "walking.look.mirage",
        (Passage::Blocked(Obstacle::FarSide), _) => "walking.blocked.far_side",
        (Passage::Blocked(Obstacle::Thirteenth), _) => "walking.look.thirteenth",
        (_, Way::Door) => "walking.look.door",
        (_, Way::Arch) => "walking.look.arch",
        (_, Way::Corridor) => "walking.look.corridor",
        (_, Way::Stair) => "walking.look.stair",
        (_, Way::Mouth) => "walking.look.mouth",
        (_, Way::Vent) if exit.gate == Gate::Open => "walking.look.duct",
        (_, Way::Vent) => "walking.look.grille",
        (_, Way::Chute | Way::Ride) => "walking.look.chute",
        (_, Way::Ground) => "walking.look.ground",
    };
    let line =
        crate::messages::fill(look, turn.world.seed().hash("exit wording", (turn.here(), &*exit.word)), &[]);
    turn.say(line);
    if let Gate::Key(key) | Gate::ScrewdriverAndKey(key) = exit.gate {
        say!(turn, "walking.look.lock", key = key.letter());
    }
    if exit.leads_anywhere() && has_seen(turn, &to) {
        say!(turn, "walking.look.known", goal = to);
    } else if let Some(goal) = signed_goal(turn, exit) {
        say!(turn, "walking.look.signed", goal = goal);
    }
}
