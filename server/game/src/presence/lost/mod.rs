//! The Lost as players meet them: the parties of the floors that somebody is on, the wanderers, and a stray for
//! whoever has been long alone. All are put on the board, and nothing else reaches a player but what they leave.

mod leavings;
mod telling;
mod walker;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use endpaper_world::lost::{Itinerary, Party, ROUND, ROUNDS_ABROAD, Straying};
use endpaper_world::{Address, Floor, World};
pub(super) use leavings::{arrow, leavings_here, leavings_in_view, read_leavings};
pub use telling::{Chronicler, introduced};
use walker::{Sort, Walker};

use super::board::{Board, Sign, Stir, lock};
use super::{Shadows, Shared};
use crate::turn::Turn;

/// Seconds for which a floor's parties are kept after the last player has left it.
const GRACE: u64 = 60;
/// No stray is made out while there are this many walkers.
const MOST_WALKERS: usize = 4_096;
/// The least and the most seconds alone before a stray comes: after connecting, and after any meeting.
const FIRST_WAIT: (u64, u64) = (480, 660);
const LATER_WAIT: (u64, u64) = (1_500, 2_700);
/// Seconds after a stray has set out to meet someone: until they have missed each other, and until another tries.
const MISSED: u64 = 45;
const RETRY: u64 = 100;
/// A waiting player listens at least this often, in seconds.
const LONGEST_LULL: u64 = 300;

/// What a floor's party leaves today, and what yesterday's left.
pub(super) struct Days {
    floor: Floor,
    ends: u64,
    parties: Vec<Party>,
}

/// Those of the Lost who are on the board.
#[derive(Default)]
pub(super) struct Abroad(Mutex<Roll>);

#[derive(Default)]
struct Roll {
    /// Each player on a floor holds its days. With them is when anyone last did.
    floors: HashMap<(Floor, u64), (Arc<Days>, u64)>,
    walkers: Vec<Walker>,
    /// The first round whose wanderers have not been called.
    round: u64,
}

impl Roll {
    /// Puts some of the Lost where they are by now. Nobody is told of the steps that took them there.
    fn add(&mut self, world: &World, board: &Arc<Board>, sort: Sort, walk: Itinerary, now: u64) {
        let mut walker = Walker::new(board, sort, walk, now);
        if walker.advance(world, board, now, &mut |_| ()) {
            self.walkers.push(walker);
        }
    }

    fn forget_empty_floors(&mut self, now: u64) {
        let Self { floors, walkers, .. } = self;
        floors.retain(|&(floor, day), (days, held)| {
            if Arc::strong_count(days) > 1 {
                *held = now;
            } else if *held + GRACE <= now {
                walkers.retain(|walker| walker.sort != Sort::Party(floor, day));
                return false;
            }
            true
        });
    }
}

impl Shared {
    /// Lets the Lost do all that is due by `now`.
    pub(super) fn haunt(&self, world: &World, now: u64, stirred: &mut dyn FnMut(u64)) {
        let roll = &mut *lock(&self.lost.0);
        roll.forget_empty_floors(now);
        let rounds =
            roll.round.max((now / ROUND).saturating_sub(ROUNDS_ABROAD))..now / ROUND + ROUNDS_ABROAD + 1;
        roll.round = roll.round.max(rounds.end);
        for walk in rounds.flat_map(|round| world.wanderers(round)) {
            roll.add(world, &self.board, Sort::Wanderer, walk, now);
        }
        roll.walkers
            .retain_mut(|walker| walker.due > now || walker.advance(world, &self.board, now, stirred));
    }

    /// Lets the nearest of the Lost who notices a player's gesture answer it.
    pub(super) fn answer(&self, world: &World, sign: &Sign, now: u64) {
        if matches!(sign.stir, Stir::Knocked | Stir::Waved | Stir::Pointed(_) | Stir::Murmured) {
            let walkers = &mut lock(&self.lost.0).walkers;
            let noticing = walkers.iter_mut().filter_map(|walker| Some((walker.notices(sign)?, walker)));
            if let Some((_, walker)) = noticing.min_by_key(|(steps, _)| *steps) {
                walker.answer(world, sign, now);
            }
        }
    }

    fn days(&self, world: &World, floor: Floor, now: u64) -> Arc<Days> {
        let day = world.day_on(floor, now);
        if let Some((days, _)) = lock(&self.lost.0).floors.get(&(floor, day)) {
            return Arc::clone(days);
        }
        // Worked out with the lock let go, since it takes as long as a hundred moves.
        let mut parties =
            Vec::from_iter((day.saturating_sub(1)..=day).rev().filter_map(|day| world.party(floor, day)));
        let walks = parties.iter_mut().map(|party| {
            party.spirits = Vec::new();
            std::mem::take(&mut party.itinerary)
        });
        let today = Vec::from_iter(walks).into_iter().next();
        let roll = &mut *lock(&self.lost.0);
        roll.forget_empty_floors(now);
        if let Some(walk) = today.filter(|_| !roll.floors.contains_key(&(floor, day))) {
            roll.add(world, &self.board, Sort::Party(floor, day), walk, now);
        }
        let days = || (Arc::new(Days { floor, ends: world.dawn(floor, day + 1), parties }), now);
        Arc::clone(&roll.floors.entry((floor, day)).or_insert_with(days).0)
    }
}

/// One player's dealings with the Lost.
#[derive(Default)]
pub(super) struct Solitude {
    days: Option<Arc<Days>>,
    /// When they will have been alone for long enough to make out a stray.
    lonely_at: u64,
    /// When a stray that set out to meet them will have missed them.
    missed_at: Option<u64>,
}

/// Sees that the party of the player's floor is on the board, and gives what it has left.
pub(super) fn attend(turn: &mut Turn) -> Option<Arc<Days>> {
    let (floor, now) = (turn.here().floor(), turn.now);
    let held = &mut turn.player.visit.presence.solitude.days;
    if !held.as_ref().is_some_and(|days| Some(days.floor) == floor && now < days.ends) {
        *held = floor.map(|floor| turn.game.presence.days(turn.world, floor, now));
    }
    held.clone()
}

/// Starts the wait for a stray afresh.
pub(super) fn expect_company(turn: &mut Turn, is_first: bool) {
    let (least, most) = if is_first { FIRST_WAIT } else { LATER_WAIT };
    let solitude = &mut turn.player.visit.presence.solitude;
    solitude.lonely_at = turn.now + least + (turn.player.origin.luck ^ turn.now) % (most - least);
    solitude.missed_at = None;
}

fn make_out_stray(turn: &mut Turn, straying: Straying) {
    let here = turn.here();
    let is_wanted =
        turn.player.settings.shadows != Shadows::Off && !matches!(here, Address::Heart | Address::Annex(_));
    if let Some(walk) = is_wanted.then(|| turn.world.stray(&here, turn.now, straying)).flatten() {
        // Only a gesture reaches someone who has a book open.
        let sort = Sort::Stray { greets: crate::reading::is_reading(turn.player) };
        let roll = &mut *lock(&turn.game.presence.lost.0);
        if roll.walkers.len() < MOST_WALKERS {
            roll.add(turn.world, &turn.game.presence.board, sort, walk, turn.now);
        }
    }
}

/// Sets a stray walking towards a player who is due one, and `is_alone`.
pub(super) fn send_stray(turn: &mut Turn, is_alone: bool) {
    let (now, solitude) = (turn.now, &mut turn.player.visit.presence.solitude);
    if solitude.lonely_at <= now {
        solitude.lonely_at = now + RETRY;
        if is_alone {
            solitude.missed_at.get_or_insert(now + MISSED);
            make_out_stray(turn, Straying::Towards);
        }
    }
}

/// A player who walked on before a stray could reach them finds one in the place that they have come to.
pub(super) fn waylay(turn: &mut Turn) {
    let now = turn.now;
    if turn.player.visit.presence.solitude.missed_at.take_if(|missed_at| *missed_at <= now).is_some() {
        make_out_stray(turn, Straying::Lingering);
    }
}

/// Seconds until a waiting player should listen again, though nobody stirs.
pub(super) fn lull(turn: &Turn) -> u64 {
    let solitude = &turn.player.visit.presence.solitude;
    let times = solitude.days.iter().map(|days| days.ends).chain([solitude.lonely_at]);
    times.map(|time| time.saturating_sub(turn.now)).fold(LONGEST_LULL, u64::min)
}

#[cfg(test)]
mod tests {
    use endpaper_world::Building;

    use super::*;

    #[test]
    fn a_floor_is_kept_only_while_somebody_is_on_it_and_the_wanderers_are_few() {
        let (world, shared, now) = (World::new("lost"), Shared::default(), 1_800_000_000);
        let floors = (1..=6).map(|number| shared.days(&world, Building::from_index(0).floor(number), now));
        let held = Vec::from_iter(floors).pop();
        for minute in 0..120 {
            shared.haunt(&world, now + 60 * minute, &mut |_| ());
            assert!(lock(&shared.lost.0).walkers.len() <= 6 + 4 * ROUNDS_ABROAD as usize);
        }
        assert_eq!(lock(&shared.lost.0).floors.len(), 1);
        drop(held);
        shared.haunt(&world, now + 7_300, &mut |_| ());
        let roll = lock(&shared.lost.0);
        assert!(roll.floors.is_empty() && roll.walkers.iter().all(|walker| walker.sort == Sort::Wanderer));
    }
}
