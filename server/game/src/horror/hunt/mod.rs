//! Meeting a thing in the shadows: how it comes near, how it moves, and how a player is told.
//!
//! It moves only when the player does something. It catches only from one step away, and only when the reply
//! before said that it was there.

mod decoys;
mod escaping;

pub(super) use decoys::{shine, throw};
use endpaper_protocol::text::{Line, Role};
use endpaper_world::prowlers::{Prowler, Taste, Temper};
use endpaper_world::things::Cause;
use endpaper_world::{Address, Building, Exit, Kind, Passage, Place};
pub(super) use escaping::{hide, hint, listen, run};
use serde::{Deserialize, Serialize};

use super::{Comfort, attention, glimpses, has, is_refuge, tell};
use crate::messages::{number_in_words, refuse, words};
use crate::turn::{Done, Turn};
use crate::walking::{self, Arrival};
use crate::{body, things};

/// Steps before a new player can meet one.
const FIRST_MEETING: u64 = 220;
/// Steps of peace after a meeting, where Attention is low and where it is at its highest.
const TRUCE: [u64; 2] = [300, 110];
/// The most of that which is left on setting foot on a 13th floor, or below ground.
const TRUCE_ON_TRESPASS: [u64; 2] = [40, 6];
/// How far off one is first heard.
const EARSHOT: usize = 3;
/// The grade of Attention from which it knows of the player from the start.
const EXPECTED: u8 = 2;
/// Further off than this, it has lost the player.
const LOST: usize = 5;
/// Moves after which it gives up.
const PATIENCE: u8 = 10;
/// Meetings with one kind before its words come round again.
const FORMS: u64 = 4;
/// What walks below ground, under every building.
const BELOW: Prowler = Prowler { temper: Temper::Dogged, taste: Taste::Light };
/// The verbs that give it time to move. Looking, listening and putting out the light do not.
const SLOW: &[&str] = &[
    "wait", "take", "drop", "put", "search", "under", "open", "read", "browse", "skim", "next", "previous",
    "page", "flip", "eat", "drink", "sleep", "sit", "push", "pull",
];

/// A thing that is near.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Hunt {
    /// The places between the player and it. The first is next door, and it is in the last.
    trail: Vec<Address>,
    /// It knows that the player is there.
    aware: bool,
    moves: u8,
}

pub(super) fn takes_time(verb: &str) -> bool {
    SLOW.contains(&verb)
}

/// The building whose thing walks here. There is none below ground.
fn building(turn: &Turn) -> Option<Building> {
    turn.here().building().filter(|_| !turn.here().is_below())
}

/// The kind that walks where the player is, and the name of its messages.
fn kind(turn: &Turn) -> (Prowler, &'static str) {
    match building(turn) {
        Some(building) => (turn.world.prowler(building), turn.world.character(building).word()),
        None => (BELOW, "below"),
    }
}

/// The table of that kind's own messages.
pub(super) fn table(turn: &Turn) -> String {
    format!("prowlers.{}", kind(turn).1)
}

/// One of them, in the form whose turn it is at this meeting.
fn its(turn: &mut Turn, leaf: &str) -> Line {
    let (table, form) = (table(turn), (meetings(turn) + FORMS - 1) % FORMS);
    let line = crate::messages::fill(&format!("{table}.{leaf}"), form, &[]);
    glimpses::remember(turn, table, &line);
    line
}

/// Where that kind's count is in `Haunting::met`.
fn shift(turn: &Turn) -> usize {
    FORMS.ilog2() as usize * building(turn).map_or(Building::COUNT, Building::index)
}

/// How often the player has met that kind, counting round its forms.
fn meetings(turn: &Turn) -> u64 {
    (turn.player.haunting.met >> shift(turn)) % FORMS
}

/// Whether a thing will walk in this place.
fn is_its_ground(turn: &Turn, place: &Place) -> bool {
    use Kind::*;
    matches!(
        place.kind,
        Corridor(_) | Room { .. } | Office | SubBasement | Gallery | Museum | Substair | MasterStair
    ) && !is_refuge(place)
        && !super::is_in_unlit_section(turn, &place.address)
}

/// Whether the player could go through `exit` and come straight back.
pub(super) fn is_plain_way(turn: &Turn, exit: &Exit) -> bool {
    exit.passage == Passage::TwoWay && exit.is_listed() && walking::is_open(turn, exit)
}

/// Whether the player is showing it what it likes: a light, or the smell of food.
fn is_tempted(turn: &Turn) -> bool {
    match kind(turn).0.taste {
        Taste::Light => things::is_lit(turn.player),
        Taste::Food => {
            !has(turn.player, Comfort::Tin) && things::goods(turn.player).any(|good| !good.is_drink())
        }
        Taste::Noise => false,
    }
}

fn earshot(turn: &Turn) -> usize {
    EARSHOT + usize::from(has(turn.player, Comfort::Trumpet))
}

/// The way to the thing on its patrol, if that has brought it just within earshot.
fn trail_to_patrol(turn: &Turn) -> Option<Vec<Address>> {
    let node = turn.world.prowler_on(turn.here().corridor()?, turn.player.state.walk.steps / 2)?;
    let way = turn.world.route(&turn.here(), &node.into())?;
    let is_walked = way.iter().all(|exit| exit.passage == Passage::TwoWay);
    (is_walked && (earshot(turn)..=earshot(turn) + 1).contains(&way.len()))
        .then(|| way.iter().map(|exit| exit.to).collect())
}

/// The way to some place just within earshot, if its ground goes so far.
pub(super) fn any_trail(turn: &Turn, place: &Place) -> Option<Vec<Address>> {
    let mut dice = turn.dice("trail");
    let (mut trail, mut last) = (Vec::new(), Some(place.clone()).filter(|it| is_its_ground(turn, it))?);
    while trail.len() < earshot(turn) {
        dice.shuffle(&mut last.exits);
        let is_new = |exit: &&Exit| exit.to != place.address && !trail.contains(&exit.to);
        let ways = last.exits.iter().filter(|exit| is_plain_way(turn, exit)).filter(is_new);
        let is_further = |next: &Place| trail.is_empty() || place.exit_to(&next.address).is_none();
        let mut places = ways.filter_map(|exit| turn.world.place(&exit.to).ok());
        let next = places.find(|next| is_its_ground(turn, next) && is_further(next))?;
        trail.push(next.address);
        last = next;
    }
    Some(trail)
}

/// Brings a thing within earshot, at the far end of `trail`.
pub(super) fn begin(turn: &mut Turn, trail: Vec<Address>, aware: bool) {
    let aware = aware || is_tempted(turn) || attention::grade(turn.player) >= EXPECTED;
    turn.player.haunting.hunt = Some(Hunt { trail, aware, moves: 0 });
    turn.player.visit.horror.listens = 0;
    turn.player.visit.horror.has_baulked = false;
    turn.player.haunting.met ^= (meetings(turn) ^ ((meetings(turn) + 1) % FORMS)) << shift(turn);
    let line = its(turn, "far");
    tell(turn, Role::Presence, line);
    report(turn);
}

/// The thing has gone, or been left behind, and there will be peace for a while.
pub(super) fn call_off(turn: &mut Turn) {
    if turn.player.haunting.hunt.is_some() {
        let truce = TRUCE[usize::from(attention::grade(turn.player) == 3)];
        (turn.player.haunting.hunt, turn.player.haunting.truce) =
            (None, turn.player.state.walk.steps + truce);
        super::events::put_off(turn);
    }
}

fn end_with(turn: &mut Turn, line: Line) {
    call_off(turn);
    tell(turn, Role::Presence, line);
}

/// Whether it is long enough since the last meeting for another.
pub(super) fn is_due(turn: &Turn) -> bool {
    turn.player.state.walk.steps >= turn.player.haunting.truce.max(FIRST_MEETING)
}

fn may_begin(turn: &mut Turn, place: &Place) {
    if !is_due(turn) || turn.player.haunting.spell.is_some() || !is_its_ground(turn, place) {
        return;
    }
    let roll = turn.world.seed().hash("meeting", (turn.player.origin.luck, turn.player.state.walk.steps));
    let odds = if place.address.is_below() { 6_000 } else { 3_000 };
    if roll % odds < attention::level(turn.player).into() && !turn.is_interrupted() {
        let trail = if place.address.is_below() { any_trail(turn, place) } else { trail_to_patrol(turn) };
        trail.into_iter().for_each(|trail| begin(turn, trail, false));
    }
}

/// Stops a player, once, from stepping into the very place where the thing is.
pub(super) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    let is_there = turn.player.haunting.hunt.as_ref().is_some_and(|hunt| hunt.trail == [exit.to]);
    if is_there && !std::mem::replace(&mut turn.player.visit.horror.has_baulked, true) {
        return refuse!(turn, "hunt.baulk", way = exit.word);
    }
    Ok(())
}

pub(super) fn after_step(turn: &mut Turn, place: &Place, arrival: &Arrival) {
    if super::is_trespass(arrival.from, place.address) {
        let soon = turn.player.state.walk.steps + TRUCE_ON_TRESPASS[usize::from(place.address.is_below())];
        turn.player.haunting.truce = turn.player.haunting.truce.min(soon);
    }
    let Some(mut hunt) = turn.player.haunting.hunt.clone() else { return may_begin(turn, place) };
    if !is_its_ground(turn, place) || place.exit_to(&arrival.from).is_none() {
        let line = glimpses::of(turn, if is_refuge(place) { "hunt.refuge" } else { "hunt.threshold" });
        return end_with(turn, line);
    }
    let before = hunt.trail.len();
    if hunt.trail.last() == Some(&place.address) {
        return catch(turn);
    }
    hunt.trail.insert(0, arrival.from);
    // Sections have loops, so the way to it may now be shorter than the way that the player came.
    let passed = hunt.trail.iter().rposition(|at| *at != place.address && place.exit_to(at).is_some());
    hunt.trail.drain(..passed.unwrap_or(0));
    advance(turn, hunt, before, false);
}

/// The player has spent a moment on something other than leaving.
pub(super) fn after_lingering(turn: &mut Turn, is_noisy: bool) {
    if let Some(hunt) = turn.player.haunting.hunt.clone() {
        let before = hunt.trail.len();
        advance(turn, hunt, before, is_noisy);
    }
}

/// Gives the thing its move. `before` is how far off the player was last told that it was.
fn advance(turn: &mut Turn, mut hunt: Hunt, before: usize, is_noisy: bool) {
    let Prowler { temper, taste } = kind(turn).0;
    if temper == Temper::Timid && (is_noisy || things::is_lit(turn.player)) {
        let line = its(turn, "startled");
        return end_with(turn, line);
    }
    hunt.moves = hunt.moves.saturating_add(1);
    let is_drawn = is_tempted(turn) || is_noisy && taste == Taste::Noise;
    hunt.aware |= is_drawn || is_noisy || hunt.trail.len() <= 2;
    let sometimes = usize::from(hunt.moves.is_multiple_of(2));
    let pace = match temper {
        Temper::Lurking => 0,
        _ if !hunt.aware => sometimes,
        Temper::Thorough => sometimes,
        Temper::Dogged | Temper::Timid => 1,
        Temper::Swift => 1 + sometimes,
    };
    let eagerness = usize::from(is_drawn && temper != Temper::Lurking && hunt.moves.is_multiple_of(3));
    let left = hunt.trail.len().saturating_sub(pace + eagerness).max(usize::from(before > 1));
    hunt.trail.truncate(left);
    if left == 0 {
        return catch(turn);
    }
    if left > LOST || hunt.moves > PATIENCE {
        let line = glimpses::of(turn, if left > LOST { "hunt.left_behind" } else { "hunt.gives_up" });
        return end_with(turn, line);
    }
    turn.player.haunting.hunt = Some(hunt);
    let line = match left {
        1 if before > 1 => its(turn, "close"),
        2 if before > 2 => its(turn, "near"),
        _ if temper == Temper::Lurking => glimpses::of(turn, "hunt.stands"),
        _ if left > before => glimpses::of(turn, "hunt.falls_back"),
        _ if left < before => glimpses::of(turn, "hunt.gains"),
        _ => glimpses::of(turn, "hunt.keeps_pace"),
    };
    tell(turn, Role::Presence, line);
    report(turn);
}

fn catch(turn: &mut Turn) {
    let line = its(turn, "caught");
    end_with(turn, line);
    turn.player.state.attention.ease_off();
    body::end_walk(turn, Cause::Caught);
}

/// The exit that the thing is beyond.
fn way_to_it(turn: &mut Turn) -> Option<Exit> {
    let next = *turn.player.haunting.hunt.as_ref()?.trail.first()?;
    turn.place().exit_to(&next).cloned()
}

fn distance(turn: &Turn) -> usize {
    turn.player.haunting.hunt.as_ref().map_or(0, |hunt| hunt.trail.len())
}

fn whereabouts(turn: &mut Turn) -> Option<Line> {
    let way = way_to_it(turn)?.word;
    let key = if distance(turn) == 1 { "hunt.next_door" } else { "hunt.standing" };
    Some(words!(turn, key, steps = number_in_words(distance(turn) as u64), way = way))
}

/// Says where the thing is, if one is near, and stops the line there.
pub(super) fn report(turn: &mut Turn) {
    if let Some(whereabouts) = whereabouts(turn) {
        let line = words!(turn, "hunt.choices", whereabouts = whereabouts);
        turn.say_as(Role::Warning, line);
        turn.interrupt();
    }
}

#[cfg(test)]
mod tests {
    use endpaper_world::World;

    use super::*;
    use crate::messages::forms;

    #[test]
    fn every_kind_is_written_in_full() {
        let world = World::new("a");
        let kinds = endpaper_world::Building::all().map(|it| (world.prowler(it), world.character(it).word()));
        for (kind, word) in kinds.chain([(BELOW, "below")]) {
            let startled = (kind.temper == Temper::Timid).then_some("startled");
            let hidden = (kind.temper != Temper::Thorough).then_some("hidden");
            let each_time = ["far", "near", "close", "lured"].into_iter().chain(startled).chain(hidden);
            let least = each_time.map(|leaf| (leaf, FORMS as usize));
            for (leaf, least) in least.chain(["name", "tell", "caught", "glimpse"].map(|leaf| (leaf, 1))) {
                let forms = forms(&format!("prowlers.{word}.{leaf}"));
                assert!(
                    forms >= least,
                    "content/messages/prowlers/{word}.toml: `{leaf}` needs {least} forms"
                );
            }
        }
    }
}
