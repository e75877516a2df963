//! Other presences: players and the Lost, who are only ever shadows.
//!
//! What a player does is posted on the `board` once it is committed, and what the Lost do when its time comes.
//! Everything that a player notices is read from there, so nothing that words a shadow can tell which it came from.

mod board;
mod company;
mod details;
mod gestures;
mod lost;
mod overhearing;
mod pipes;
mod seeing;
mod seeking;
mod wording;

use std::sync::Arc;

pub use board::Sign;
use board::{Board, Cursor, Pose, Route, Shadow, Stir};
use company::{Company, Earshot};
use endpaper_protocol::text::Line;
use endpaper_world::Address;
use endpaper_world::lost::{Doing, ExitTag};
pub use lost::{Chronicler, introduced};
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
    lost: lost::Abroad,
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
    /// How many posts there had been when they connected. Any of those may be their own, under an earlier shadow.
    connected: u64,
    told: overhearing::Told,
    noticed: seeing::Noticed,
    /// When their gestures so far will have been paid for.
    gestured: u64,
    search: seeking::Search,
    solitude: lost::Solitude,
    named: details::Named,
}

fn sign(turn: &mut Turn, at: &Address, stir: Stir) {
    let place = company::key(turn.world, at);
    turn.outcome.signs.push(Sign { place, stir });
}

/// The player has just connected.
pub(crate) fn log_in(turn: &mut Turn) {
    let visit = &mut turn.player.visit.presence;
    visit.connected = turn.game.presence.board.order();
    visit.noticed = seeing::Noticed::after(turn.player.state.walk.steps);
    start_listening(turn);
    lost::expect_company(turn, true);
    sign(turn, &turn.here(), Stir::Came(None));
}

/// What happened in a place before the player came to it is not news.
fn start_listening(turn: &mut Turn) {
    lost::attend(turn);
    let visit = &mut turn.player.visit.presence;
    visit.heard = Cursor { order: turn.game.presence.board.order(), second: turn.now };
    visit.noticed.since = visit.heard.order;
    visit.doing = Doing::Standing;
    visit.told.forgive();
    visit.named = details::Named::default();
}

/// The player is in a new place.
pub(crate) fn on_entering(turn: &mut Turn, arrival: &Arrival) {
    let (place, here) = (turn.place(), turn.here());
    let route = arrival.exit.map(|exit| Route::new(ExitTag::of(&exit.word), &here));
    let back = place.exits.iter().find(|exit| walking::destination(turn, exit) == arrival.from);
    sign(turn, &arrival.from, Stir::Went(route));
    sign(turn, &here, Stir::Came(back.filter(|_| route.is_some()).map(|exit| ExitTag::of(&exit.word))));
    if !arrival.is_passing {
        lost::waylay(turn);
    }
    start_listening(turn);
}

/// Tells of something that those who went before have left in a corridor.
pub(crate) fn show_left_behind(turn: &mut Turn, line: Line) {
    details::say(turn, details::Source::Corridor, line);
}

/// The new place has been shown. Attention ebbs near another presence.
pub(crate) fn after_arriving(turn: &mut Turn, arrival: &Arrival) {
    let company = Company::of(turn);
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
        let heft = company::heft(&self.world, player.origin.luck, player.state.walk.steps);
        let visit = &mut player.visit.presence;
        let Some(earshot) = visit.earshot.as_deref().filter(|_| !signs.is_empty()) else { return };
        let shadow = visit.shadow.get_or_insert_with(|| Shadow::new(&self.presence.board));
        shadow.cast(earshot, Pose { doing: visit.doing, heft }, signs, now, &mut stirred);
        for sign in signs.iter().filter(|sign| sign.place != earshot.area) {
            self.presence.answer(&self.world, sign, now);
        }
    }

    /// Lets the Lost do all that is due by `now`, and gives `stirred` the same keys. A host calls it about once a second.
    pub fn haunt(&self, now: u64, mut stirred: impl FnMut(u64)) {
        self.presence.haunt(&self.world, now, &mut stirred);
    }
}

impl Player {
    /// The keys of their place, and of their floor or stair, as [`Game::cast`] gives them.
    pub fn listens_to(&self) -> [u64; 2] {
        self.visit.presence.earshot.as_ref().map_or([0; 2], |earshot| [earshot.place, earshot.area])
    }
}
