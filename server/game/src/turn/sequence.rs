//! The order of things: which systems hear of each moment of play. Each is one line here.

use endpaper_protocol::text::{Line, Span};
use endpaper_world::{Exit, Gate, KeyLetter, Place, World};

use super::{Done, Stop, Turn};
use crate::nouns::{self, Act, Noun, What};
use crate::parser::Verb;
use crate::prose::{self, Light};
use crate::walking::{self, Arrival};
use crate::{Player, annex, body, ending, help, horror, notes, presence, progress, reading, things};

/// Every handler. Where two share a verb they are tried in this order, until one does not pass.
pub(crate) const VERBS: &[&[Verb]] = &[
    crate::wayfinding::VERBS,
    ending::VERBS,
    notes::VERBS,
    horror::VERBS,
    annex::VERBS,
    progress::VERBS,
    reading::VERBS,
    things::VERBS,
    body::VERBS,
    presence::VERBS,
    help::VERBS,
    crate::settings::VERBS,
    // These come last, since they answer whatever the others have passed on.
    walking::VERBS,
    nouns::VERBS,
];

/// The player has just connected.
pub(crate) fn log_in(turn: &mut Turn) {
    help::send_commands(turn);
    presence::log_in(turn);
    walking::wake(turn);
    horror::log_in(turn);
}

/// Whether the player holds `key`.
pub(crate) fn holds_key(turn: &Turn, key: KeyLetter) -> bool {
    things::has_key(turn.player, key)
}

/// Whether the player holds the screwdriver.
pub(crate) fn holds_screwdriver(turn: &Turn) -> bool {
    things::has_screwdriver(turn.player)
}

/// Whether the player has done what opens `gate` (power, the keypad or the passcode) on `exit`.
pub(crate) fn has_earned(turn: &Turn, exit: &Exit, gate: Gate) -> bool {
    progress::has_earned(turn.player, exit, gate)
}

/// The player is about to take `exit`, whose gate has let them by. A refusal keeps them where they are.
pub(crate) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    annex::before_leaving(turn, exit)?;
    horror::before_leaving(turn, exit)?;
    body::before_leaving(turn, exit)
}

/// The player is in a new place, which has not been shown yet.
pub(crate) fn on_entering(turn: &mut Turn, arrival: &Arrival) {
    horror::on_entering(turn, arrival);
    things::on_entering(turn);
    reading::on_entering(turn);
    crate::wayfinding::on_entering(turn);
    presence::on_entering(turn, arrival);
}

/// The new place has been shown. Anything said here follows `Exits:`.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    things::after_arriving(turn, arrival);
    annex::after_arriving(turn, arrival);
    progress::after_arriving(turn, arrival);
    ending::after_arriving(turn);
    presence::after_arriving(turn, arrival);
    // These come last, since each may end the walk and leave the player somewhere else.
    let here = turn.here();
    body::after_arriving(turn, arrival);
    if turn.here() == here {
        horror::after_arriving(turn, arrival);
    }
}

/// A place as it now appears to the player.
pub(crate) fn scene(turn: &Turn, place: &Place) -> prose::Scene {
    scene_in(turn, place, light(turn, place))
}

/// The same place, as it would appear to them in `light`.
pub(crate) fn scene_in(turn: &Turn, place: &Place, light: Light) -> prose::Scene {
    let edition = turn.player.seen.edition(walking::mark(turn, &place.address));
    prose::describe_edition(turn.world, place, (light, horror::season(turn)), edition)
}

/// The edition of a new place's description that will repeat least of what the player has lately read.
pub(crate) fn freshest_edition(turn: &Turn, place: &Place) -> u8 {
    let moment = (Light::Full, horror::season(turn));
    turn.player.visit.phrases.freshest(|edition| prose::describe_edition(turn.world, place, moment, edition))
}

/// How much of a place the player can make out.
pub(crate) fn light(turn: &Turn, place: &Place) -> Light {
    match crate::progress::is_unlit(turn.world, turn.player, &place.address) {
        true if crate::things::is_lit(turn.player) => Light::Beam,
        true => Light::Dark,
        false => horror::light(turn, place),
    }
}

/// The things line of a place: short sentences such as "Five shelves.", which are joined by spaces.
pub(crate) fn things_in_view(turn: &mut Turn, place: &Place) -> Vec<Line> {
    if let Some(unseen) = horror::in_the_dark(turn) {
        return vec![unseen];
    }
    if light(turn, place) == Light::Dark {
        let glow = progress::glow_in_view(turn, place);
        return glow.into_iter().chain(body::scent_of_lounge(turn)).collect();
    }
    let mut sentences = Vec::with_capacity(8);
    sentences.extend(reading::in_view(turn, place));
    sentences.extend(annex::in_view(turn, place));
    sentences.extend(nouns::works_in_view(turn, place));
    body::beds_in_view(place, &mut sentences);
    progress::in_view(turn, place, &mut sentences);
    things::in_view(turn, place, &mut sentences);
    sentences.extend(horror::in_view(turn, place));
    sentences.extend(body::scent_of_lounge(turn));
    presence::in_view(turn, &mut sentences);
    sentences
}

/// Everything that the player could mean by a noun, held or in view. Scenery is added for them.
pub(crate) fn nouns_in_view(turn: &mut Turn, place: &Place) -> Vec<Noun> {
    let mut nouns = Vec::new();
    walking::nouns(turn, place, &mut nouns);
    progress::nouns(turn, place, &mut nouns);
    things::nouns(turn, place, &mut nouns);
    reading::nouns(turn, place, &mut nouns);
    horror::nouns(place, &mut nouns);
    annex::nouns(place, &mut nouns);
    presence::nouns(turn, &mut nouns);
    nouns
}

/// Does something to a noun. Passing leaves it to the scenery, and then to a stock reply.
pub(crate) fn act(turn: &mut Turn, act: Act, noun: &Noun) -> Done {
    match &noun.what {
        What::Exit(index) => walking::act(turn, act, *index),
        What::Thing(thing) => things::act(turn, act, thing),
        What::Shelved(what) => reading::act(turn, act, *what),
        What::Fixture(fixture) => progress::act(turn, act, *fixture),
        What::Annex(furniture) => annex::act(turn, act, *furniture),
        What::Presence(seen) => presence::act(turn, act, *seen),
        What::Scenery => Err(Stop::Pass),
    }
}

/// One command has run, whether or not it was refused.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    body::after_command(turn, verb);
    progress::after_command(turn, verb);
    ending::after_command(turn, verb);
    presence::after_command(turn, verb);
    horror::after_command(turn, verb);
}

/// The whole line has run: the time to send packages for what has changed.
pub(crate) fn close_turn(turn: &mut Turn) {
    crate::wayfinding::send_map(turn);
    things::close_turn(turn);
    annex::close_turn(turn);
    progress::close_turn(turn);
    body::close_turn(turn);
    horror::close_turn(turn);
    presence::close_turn(turn);
}

/// The prompt.
pub(crate) fn prompt(world: &World, player: &Player) -> Line {
    let mut prompt = body::prompt(world, player);
    prompt.extend(horror::prompt(player));
    prompt.push(Span::plain("> "));
    prompt
}
