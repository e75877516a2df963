//! Other presences: players and the Lost, who are only ever shadows.
//!
//! What a player does is posted on the `board` once it is committed. `company` merges the board with the walks of
//! the Lost, and nothing that words a shadow can tell which it came from.

mod board;
mod company;
mod gestures;
mod lost;
mod overhearing;
mod seeing;
mod seeking;
mod wording;

use std::sync::Arc;

pub use board::Sign;
use board::{Board, Cursor, Route, Shadow, Stir};
use company::{Company, Earshot};
use endpaper_world::Address;
use endpaper_world::lost::{Doing, ExitTag};
pub use lost::{chronicled, introduced};
pub use overhearing::Overheard;
pub(crate) use overhearing::overhear;
pub(crate) use seeing::{Seen, act, in_view, nouns};
use serde::{Deserialize, Serialize};

use crate::parser::Verb;
use crate::turn::Turn;
use crate::walking::{self, Arrival};
use crate::{Game, Player};

pub(crate) const VERBS: &[Verb] = &[
    ("knock", gestures::knock),
    ("wave", gestures::wave),
    ("point", gestures::point),
    ("say", gestures::speak),
    ("shout", gestures::speak),
    ("who", seeking::who),
    ("follow", seeking::follow),
];

/// How much a player wants of other presences.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shadows {
    /// Everything.
    #[default]
    On,
    /// They are seen in places, but only a gesture comes unasked.
    Quiet,
    /// Nothing, unless they ask `who`.
    Off,
}

/// What all players share.
#[derive(Default)]
pub(crate) struct Shared {
    board: Arc<Board>,
    parties: lost::Parties,
}

/// What presence keeps for one connection. It outlives a roll-back, since others have seen it.
#[derive(Default)]
pub(crate) struct Visit {
    /// This player, as the board has them.
    shadow: Option<Shadow>,
    earshot: Option<Arc<Earshot>>,
    doing: Doing,
    /// How far they have heard.
    heard: Cursor,
    told: overhearing::Told,
    /// When their gestures so far will have been paid for.
    gestured: u64,
    /// Whose shadow they last followed, and their count of steps when they had.
    following: Option<(u32, u64)>,
    meeting: lost::Meeting,
}

fn sign(turn: &mut Turn, at: &Address, stir: Stir) {
    let place = walking::mark(turn, at);
    turn.outcome.signs.push(Sign { place, stir });
}

/// The player has just connected.
pub(crate) fn log_in(turn: &mut Turn) {
    start_listening(turn);
    lost::expect_company(turn, true);
    sign(turn, &turn.here(), Stir::Came(None));
}

/// What happened in a place before the player came to it is not news.
fn start_listening(turn: &mut Turn) {
    let visit = &mut turn.player.visit.presence;
    visit.heard = Cursor { order: turn.game.presence.board.order(), second: turn.now };
    visit.doing = Doing::Standing;
    visit.told.forgive();
}

/// The player is in a new place.
pub(crate) fn on_entering(turn: &mut Turn, arrival: &Arrival) {
    let (place, here) = (turn.place(), turn.here());
    let route = arrival.exit.map(|exit| Route::new(ExitTag::of(&exit.word), &here));
    let back = place.exits.iter().find(|exit| walking::destination(turn, exit) == arrival.from);
    sign(turn, &arrival.from, Stir::Went(route));
    sign(turn, &here, Stir::Came(back.filter(|_| route.is_some()).map(|exit| ExitTag::of(&exit.word))));
    start_listening(turn);
}

/// The new place has been shown. Attention ebbs near another presence.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    let company = Company::of(turn);
    lost::keep_meeting(turn, &company);
    if company.here(turn).is_some() || company.next_door(turn).is_some() {
        crate::horror::ebb(turn);
    } else if !arrival.is_passing {
        seeing::notice_something_faint(turn, &company);
    }
}

/// A command has run, and may have changed what the player's shadow is doing.
pub(crate) fn after_command(turn: &mut Turn, verb: &str) {
    let has_effect = turn.player.state.is_touched();
    let doing = match verb {
        "sleep" if has_effect => Doing::Sleeping,
        "eat" | "drink" if has_effect => Doing::Eating,
        "buy" if turn.place().fixtures.snack_machines > 0 => Doing::Buying,
        "search" | "under" => Doing::Searching,
        "note" | "mark" => Doing::Writing,
        "sit" => Doing::Sitting,
        "stand" | "wave" | "point" | "knock" => Doing::Standing,
        "read" | "journal" | "browse" => Doing::Reading,
        _ if crate::reading::is_reading(turn.player) => Doing::Reading,
        "close" | "take" | "drop" | "put" => Doing::Standing,
        _ => return,
    };
    if std::mem::replace(&mut turn.player.visit.presence.doing, doing) != doing {
        sign(turn, &turn.here(), Stir::Settled(doing));
    }
}

/// Before a line's signs are posted, the places that can hear them must be known.
pub(crate) fn close_turn(turn: &mut Turn) {
    if !turn.outcome.signs.is_empty() {
        company::earshot(turn);
    }
}

impl Game {
    /// Lets others see the signs of an outcome that has been committed. `stirred` is given the key of each place
    /// from which they might be noticed. The player's shadow goes when the player is dropped.
    pub fn cast(&self, player: &mut Player, signs: &[Sign], now: u64, mut stirred: impl FnMut(u64)) {
        let visit = &mut player.visit.presence;
        let Some(earshot) = visit.earshot.as_deref().filter(|_| !signs.is_empty()) else { return };
        let shadow = visit.shadow.get_or_insert_with(|| Shadow::new(&self.presence.board));
        shadow.stand(earshot, visit.doing, now);
        for sign in signs {
            shadow.post(sign, &earshot.address);
            stirred(sign.place);
        }
        earshot.beyond.iter().for_each(|&(_, place)| stirred(place));
    }
}

impl Player {
    /// The keys of their place, and of their floor or stair, as [`Game::cast`] gives them.
    pub fn listens_to(&self) -> [u64; 2] {
        self.visit.presence.earshot.as_ref().map_or([0; 2], |earshot| [earshot.place, earshot.area])
    }
}
