//! The horror: Attention, the events that it paces, the things in the shadows, bathrooms, and the clock.
//!
//! All of it moves with what a player does and never with time, so nothing befalls someone who is idle.
//! `docs/horror.md` has the rules.

mod attention;
mod bathroom_doors;
mod bathrooms;
mod clock;
mod events;
mod glimpses;
mod hatch;
mod hunt;
mod spells;

pub(crate) use attention::{Attention, ebb};
pub(crate) use bathrooms::{Stake, hold_back, report_finds, round_of};
pub(crate) use clock::season;
use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::{Address, Exit, Kind, Place, RoomKind};
pub(crate) use events::Met;
pub(crate) use glimpses::of as glimpsed;
pub(crate) use hatch::{Comfort, ask_at_hatch, comfort_names, has, nouns, relief};
use serde::{Deserialize, Serialize};
pub(crate) use spells::{in_the_dark, in_view, sealed_exit};

use crate::messages::{self, plain};
use crate::parser::Verb;
use crate::prose::Light;
use crate::turn::{Done, Turn};
use crate::walking::Arrival;
use crate::{Player, things};

/// Steps for which a new player is spared closing hours, and all but the mildest events.
const GENTLE_STEPS: u64 = 150;

pub(crate) const VERBS: &[Verb] = &[
    ("listen", hunt::listen),
    ("hint", hunt::hint),
    ("hide", hunt::hide),
    ("run", hunt::run),
    ("drop", hunt::throw),
    ("give", bathrooms::tip),
    ("shine", hunt::shine),
    ("clap", attention::clap),
    ("time", clock::time),
    ("wait", spells::wait),
    ("read", spells::wait_for_light),
    ("browse", spells::wait_for_light),
    ("claim", hatch::claim),
    ("buy", hatch::claim_if_meant),
    ("take", hatch::claim_if_meant),
    ("examine", hatch::examine),
    ("examine", bathroom_doors::examine),
    ("read", bathroom_doors::examine),
    ("open", hatch::examine),
    ("read", hatch::examine),
    ("use", hatch::use_comfort),
    ("drop", hatch::use_comfort),
    ("examine", glimpses::attend),
    ("read", glimpses::attend),
    ("search", glimpses::attend),
    ("under", glimpses::attend),
    ("open", glimpses::attend),
    ("touch", glimpses::attend),
    ("smell", glimpses::attend),
    ("listen", glimpses::attend),
    ("take", glimpses::attend),
    ("pull", glimpses::attend),
    ("push", glimpses::attend),
    ("use", glimpses::attend),
];

/// What is going on around one player, and what they have to meet it with.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Haunting {
    /// What an event has done to the lights or to an exit.
    spell: Option<spells::Spell>,
    /// The thing in the shadows that is near.
    hunt: Option<hunt::Hunt>,
    /// The count of steps before which no other will come unless it is called.
    truce: u64,
    /// Two bits for each building, and for below ground, which count meetings so that their words vary.
    met: u64,
    /// The last thing that an event took.
    taken: Option<endpaper_world::things::Item>,
    /// What they have claimed from Lost Property, in that order.
    comforts: Vec<Comfort>,
}

/// What is remembered for one connection.
#[derive(Default)]
pub(crate) struct Visit {
    /// The event that can still be examined.
    fresh: Option<events::Fresh>,
    /// What else has lately been told of, and can be.
    glimpses: glimpses::Glimpses,
    /// How often they have listened to the thing that is near.
    listens: u8,
    /// They have been stopped once from walking into it.
    has_baulked: bool,
    /// What `World.Clock` last said.
    clock: Option<clock::Clock>,
    /// What `Char.Danger` last offered.
    escapes: Option<&'static [&'static str]>,
}

/// Reads the events now, so that no player waits for it.
pub(crate) fn prepare() {
    events::prepare();
}

fn is_gentle(player: &Player) -> bool {
    player.state.walk.steps < GENTLE_STEPS
}

/// Whether nothing follows a player into this place, and Attention ebbs there.
fn is_refuge(place: &Place) -> bool {
    matches!(
        place.kind,
        Kind::Entrance | Kind::Heart | Kind::Annex | Kind::Room { kind: RoomKind::Lounge, .. }
    )
}

/// Whether a step has taken the player on to a 13th floor, or below ground.
fn is_trespass(from: Address, to: Address) -> bool {
    to.is_below() && !from.is_below() || to.is_on_thirteen() && !from.is_on_thirteen()
}

/// The player has just connected, and been shown where they are.
pub(crate) fn log_in(turn: &mut Turn) {
    hunt::report(turn);
    bathrooms::report(turn);
}

/// The player is about to take `exit`. A refusal keeps them where they are.
pub(crate) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    spells::before_leaving(turn, exit)?;
    hunt::before_leaving(turn, exit)
}

/// The player has come to a new place, which has not been shown yet.
pub(crate) fn on_entering(turn: &mut Turn, arrival: &Arrival) {
    turn.player.visit.horror.fresh = None;
    if !is_hunted(turn.player) {
        turn.player.visit.horror.glimpses.clear();
    }
    spells::on_entering(turn, arrival);
    if arrival.exit.is_none() {
        hunt::call_off(turn);
        bathrooms::forfeit(turn, arrival.from);
    }
}

/// The new place has been shown. What happens now may leave the player somewhere else.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    let Some(exit) = arrival.exit else { return };
    let (place, was_hunted) = (turn.place(), is_hunted(turn.player));
    attention::after_step(turn, &place, exit, arrival);
    clock::after_step(turn, &place, arrival);
    bathrooms::after_step(turn, arrival);
    hunt::after_step(turn, &place, arrival);
    if turn.here() == place.address && !was_hunted && !is_hunted(turn.player) {
        events::after_step(turn, &place, arrival);
    }
}

/// One command has run. Steps are dealt with as they are taken.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    match verb {
        "status" => attention::report(turn),
        "inventory" => {
            hatch::list_owned(turn);
            bathrooms::list_stake(turn);
        }
        _ => {}
    }
    let is_noisy = attention::after_command(turn, verb);
    // A warning must be seen before anything comes of it, so nothing moves twice on one line.
    if (is_noisy || hunt::takes_time(verb)) && !turn.is_interrupted() {
        hunt::after_lingering(turn, is_noisy);
        bathrooms::after_lingering(turn);
    }
}

/// Sends the clock and the danger, if the client has not had them as they now are.
pub(crate) fn close_turn(turn: &mut Turn) {
    clock::send(turn);
    let escapes: &[&str] = match is_hunted(turn.player) {
        true if turn.player.stake.is_chased() => &["listen", "run"],
        true => &["listen", "hide", "run"],
        false => &[],
    };
    if turn.context.packages && turn.player.visit.horror.escapes.replace(escapes) != Some(escapes) {
        turn.send("Char.Danger", &serde_json::json!({ "commands": escapes }));
    }
}

/// How much of a place can be made out, where the darkness from the Void has not settled.
pub(crate) fn light(turn: &Turn, place: &Place) -> Light {
    let is_lit = things::is_lit(turn.player);
    match spells::light(turn.player) {
        Light::Dark if is_lit => Light::Beam,
        Light::Dark => Light::Dark,
        _ if is_lit || has(turn.player, Comfort::Lens) => Light::Full,
        Light::Full if !clock::dims(turn, place) => Light::Full,
        _ => Light::Dim,
    }
}

/// Whether a thing in the shadows, or the Attendant, is after the player.
pub(crate) fn is_hunted(player: &Player) -> bool {
    player.haunting.hunt.is_some() || player.stake.is_chased()
}

/// What the prompt says while a thing is near.
pub(crate) fn prompt(player: &Player) -> Option<Span> {
    let word = || plain(&messages::fill("hunt.prompt", 0, &[]));
    is_hunted(player).then(|| Span::new(Role::Warning, format!("[{}] ", word())))
}

/// Says something that stands apart from the place above it.
fn tell(turn: &mut Turn, role: Role, line: Line) {
    turn.gap();
    turn.say_as(role, line);
}

/// Whether the player is in the place where the darkness settled, which has its own troubles.
fn is_in_unlit_section(turn: &Turn, address: &Address) -> bool {
    crate::progress::is_unlit(turn.world, turn.player, address)
}
