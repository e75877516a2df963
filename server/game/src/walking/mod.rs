//! Going from place to place: naming an exit, passing its gate, and showing where it led.

mod gates;
mod naming;
mod showing;
mod signs;
mod stepping;

use std::collections::VecDeque;
use std::sync::Arc;

use endpaper_world::{Address, Place};
pub(crate) use gates::{is_open, refuse_lock};
pub(crate) use naming::{
    act, exit_named, exit_words, is_direction, is_exit_word, is_way_out, names_a_way, nouns,
};
use serde::{Deserialize, Serialize};
pub(crate) use showing::{listed_exits, show_place};
pub(crate) use stepping::{Arrival, Pace, destination, relocate, take_exit};

use crate::messages::{refuse, say};
use crate::parser::{self, Command, Verb};
use crate::turn::{Done, Turn};

pub(crate) const VERBS: &[Verb] = &[
    ("go", naming::go),
    ("back", back),
    ("exits", exits),
    ("look", look),
    ("verbose", |turn, _| set_verbose(turn, true)),
    ("brief", |turn, _| set_verbose(turn, false)),
];

/// Where a player is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Walk {
    /// The place.
    pub at: Address,
    /// Every step they have taken.
    pub steps: u64,
    /// The landing of the Z-spiral that they last left for the Entrance.
    #[serde(skip_serializing_if = "Option::is_none")]
    z_landing: Option<Address>,
    /// The landing of the Master Stair that they last left for the Heart.
    #[serde(skip_serializing_if = "Option::is_none")]
    master_landing: Option<Address>,
}

impl Default for Walk {
    fn default() -> Self {
        Self { at: Address::Entrance, steps: 0, z_landing: None, master_landing: None }
    }
}

/// What walking keeps for one connection.
#[derive(Default)]
pub(crate) struct Footing {
    place: Option<Arc<Place>>,
    /// The places that `back` leads through, the latest last.
    behind: VecDeque<Address>,
}

/// The facts of where the player is.
pub(crate) fn place_underfoot(turn: &mut Turn) -> Arc<Place> {
    let here = turn.here();
    let kept = &turn.player.visit.footing.place;
    if let Some(place) = kept.as_ref().filter(|place| place.address == here) {
        return Arc::clone(place);
    }
    match turn.world.place(&here) {
        Ok(mut place) => {
            crate::body::remove_slept_on(turn.player, &mut place);
            crate::progress::remove_darkness(turn.world, turn.player, &mut place);
            Arc::clone(turn.player.visit.footing.place.insert(Arc::new(place)))
        }
        // Only a save that was edited by hand can be nowhere. It keeps all else that it has.
        Err(_) => {
            assert!(here != Address::Entrance, "every Library has an Entrance");
            turn.player.state.walk.at = Address::Entrance;
            place_underfoot(turn)
        }
    }
}

/// The player has changed the place that they stand in, so its facts must be worked out again.
pub(crate) fn forget_place(turn: &mut Turn) {
    turn.player.visit.footing.place = None;
}

/// The landing of the Z-spiral that the Entrance gives on, for this player.
pub(crate) fn z_landing(turn: &Turn) -> Address {
    turn.player.state.walk.z_landing.unwrap_or(turn.world.first_landing())
}

/// Makes the Entrance give on another landing, for a player who is close behind someone.
pub(crate) fn set_z_landing(turn: &mut Turn, landing: Address) {
    turn.player.state.walk.z_landing = Some(landing);
}

/// What stands for `address` in the set of places seen.
pub(crate) fn mark(turn: &Turn, address: &Address) -> u64 {
    turn.world.seed().hash("seen", address)
}

/// Whether the player has stood at `address`.
pub(crate) fn has_seen(turn: &Turn, address: &Address) -> bool {
    turn.player.seen.contains(mark(turn, address))
}

/// Shows a player who has just connected where they are.
pub(crate) fn wake(turn: &mut Turn) {
    let here = turn.place().address;
    if turn.player.seen.insert(mark(turn, &here), 0) && here == Address::Entrance {
        say!(turn, "walking.first_waking");
    } else {
        say!(turn, "walking.waking");
    }
    turn.gap();
    show_place(turn, true);
}

fn look(turn: &mut Turn, command: &Command) -> Done {
    if !command.rest.is_empty() {
        return parser::run(turn, &format!("examine {}", command.rest));
    }
    show_place(turn, true);
    Ok(())
}

fn exits(turn: &mut Turn, _: &Command) -> Done {
    showing::show_ways(turn);
    Ok(())
}

fn back(turn: &mut Turn, _: &Command) -> Done {
    let Some(&before) = turn.player.visit.footing.behind.back() else {
        return refuse!(turn, "walking.no_step_back");
    };
    let place = turn.place();
    match place.exits.iter().find(|exit| exit.leads_anywhere() && destination(turn, exit) == before) {
        Some(exit) => take_exit(turn, exit, Pace::Retracing),
        None => refuse!(turn, "walking.no_way_back"),
    }
}

fn set_verbose(turn: &mut Turn, verbose: bool) -> Done {
    turn.player.settings.verbose = verbose;
    say!(turn, if verbose { "walking.verbose" } else { "walking.brief" });
    Ok(())
}
