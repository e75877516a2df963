//! The one thing that players share, with each other and with the Lost: how thick the shadows are in each place, and
//! the last few things done there.
//!
//! It holds no list of who is where, so a post or a look costs the same in any crowd. A place keeps a fixed number
//! of traces, and a fixed number of empty places are remembered.

use std::collections::{HashMap, VecDeque};
use std::mem::discriminant;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use endpaper_world::lost::{Doing, ExitTag};
use endpaper_world::{Address, Building};

use super::company::Earshot;

const SHARDS: usize = 32;
/// Empty places whose traces each shard keeps.
const VACANT: usize = 128;
/// Traces of one kind in one place. Two, so that a player's own never hides the other's.
const ALIKE: usize = 2;
/// Bearings kept for one floor or stair.
const BEACONS: usize = 4;
/// Knocks kept for the whole Library.
const KNOCKS: usize = 16;
/// Seconds for which the pipes hold a knock.
pub(super) const ECHO: u64 = 900;
/// A knock adds to the last if it comes within so many seconds, up to the loudest.
const RUN: u64 = 120;
const LOUDEST: u8 = 3;

/// An exit that somebody took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Route {
    pub exit: ExitTag,
    /// Where it left them, if on the Z-spiral, since the Entrance gives each player a landing of their own.
    pub landing: Option<(Building, i32)>,
}

impl Route {
    pub fn new(exit: ExitTag, to: &Address) -> Self {
        Self {
            exit,
            landing: if let Address::ZSpiral(origin, level) = *to { Some((origin, level)) } else { None },
        }
    }
}

/// Something that a shadow does. There is no room in it for a name or a word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stir {
    Came(Option<ExitTag>),
    Went(Option<Route>),
    Settled(Doing),
    Knocked,
    Waved,
    Pointed(ExitTag),
    Murmured,
}

/// Something that a shadow did which others may notice, for [`Game::cast`](crate::Game::cast).
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub(super) place: u64,
    pub(super) stir: Stir,
}

/// A stir, with when it happened.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    pub when: u64,
    /// Its place among all posts.
    pub order: u64,
    /// Tells one shadow from another, for as long as it is connected. It never leaves the server.
    pub who: u32,
    pub stir: Stir,
}

/// A point in time: among posts, and by the clock.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub order: u64,
    pub second: u64,
}

/// Somebody's knocking.
#[derive(Clone, Copy, Default)]
pub(super) struct Knock {
    /// When they last did it.
    pub when: u64,
    run: u8,
}

impl Knock {
    /// How many knocks in a run are still sounding, which may be none.
    pub fn loudness(self, now: u64) -> u8 {
        if self.when + ECHO > now { self.run } else { 0 }
    }

    fn again(self, now: u64) -> Self {
        Self { when: now, run: (self.loudness(now) + u8::from(self.when + RUN > now)).clamp(1, LOUDEST) }
    }
}

/// Where somebody is.
#[derive(Clone, Copy)]
pub(super) struct Beacon {
    pub who: u32,
    pub at: Address,
    pub knock: Knock,
}

/// A place, or a whole floor or stair.
#[derive(Default)]
struct Spot {
    /// The heft of those who are doing each thing.
    doing: [u32; Doing::ALL.len()],
    traces: Vec<Trace>,
    beacons: Vec<Beacon>,
    is_listed_vacant: bool,
}

impl Spot {
    fn is_empty(&self) -> bool {
        self.doing == [0; _]
    }
}

#[derive(Default)]
struct Shard {
    spots: HashMap<u64, Spot>,
    /// Spots that have been empty, the oldest first.
    vacant: VecDeque<u64>,
}

/// The board.
#[derive(Default)]
pub(super) struct Board {
    shards: [Mutex<Shard>; SHARDS],
    posts: AtomicU64,
    shadows: AtomicU32,
    knocks: Mutex<Vec<Beacon>>,
}

/// A panic in one connection must not blind the rest.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts a beacon last, in place of its owner's older one or else, if there are the `most`, the one least missed.
fn raise(beacons: &mut Vec<Beacon>, beacon: Beacon, most: usize, now: u64) {
    beacons.retain(|other| other.who != beacon.who);
    if beacons.len() == most {
        let strength = |&index: &usize| (beacons[index].knock.loudness(now), beacons[index].knock.when);
        (0..most).min_by_key(strength).map(|quietest| beacons.remove(quietest));
    }
    beacons.push(beacon);
}

impl Board {
    /// How many posts there have been.
    pub fn order(&self) -> u64 {
        self.posts.load(Ordering::SeqCst)
    }

    fn shard(&self, key: u64) -> MutexGuard<'_, Shard> {
        lock(&self.shards[key as usize % SHARDS])
    }

    fn edit(&self, key: u64, change: impl FnOnce(&mut Spot)) {
        let Shard { spots, vacant } = &mut *self.shard(key);
        let spot = spots.entry(key).or_default();
        change(spot);
        if spot.is_empty() && !std::mem::replace(&mut spot.is_listed_vacant, true) {
            vacant.push_back(key);
        }
        if vacant.len() > VACANT
            && let Some(oldest) = vacant.pop_front()
            && let Some(spot) = spots.get_mut(&oldest)
        {
            spot.is_listed_vacant = false;
            if spot.is_empty() {
                spots.remove(&oldest);
            }
        }
    }

    /// The heft of those in a place who are doing each thing, other than `me`.
    pub fn doing(&self, place: u64, me: Option<&Shadow>) -> [u32; Doing::ALL.len()] {
        let mut doing = self.shard(place).spots.get(&place).map(|spot| spot.doing).unwrap_or_default();
        if let Some(stance) = me.and_then(|me| me.stance).filter(|stance| stance.place == place) {
            doing[stance.doing as usize] -= stance.heft;
        }
        doing
    }

    /// What others have done in a place that is `wanted`, the latest last.
    pub fn traces(&self, place: u64, me: Option<&Shadow>, wanted: impl Fn(&Trace) -> bool) -> Vec<Trace> {
        let shard = self.shard(place);
        let traces = shard.spots.get(&place).into_iter().flat_map(|spot| &spot.traces);
        traces.filter(|trace| me.is_none_or(|me| me.who != trace.who) && wanted(trace)).copied().collect()
    }

    /// Where some of the others on a floor or stair are, the latest to move last.
    pub fn beacons(&self, area: u64, me: Option<&Shadow>) -> Vec<Beacon> {
        others(self.shard(area).spots.get(&area).map_or(&[], |spot| &spot.beacons), me)
    }

    /// Where the others who have knocked loudest and latest are, anywhere.
    pub fn knocks(&self, me: Option<&Shadow>) -> Vec<Beacon> {
        others(&lock(&self.knocks), me)
    }
}

fn others(beacons: &[Beacon], me: Option<&Shadow>) -> Vec<Beacon> {
    beacons.iter().filter(|beacon| me.is_none_or(|me| me.who != beacon.who)).copied().collect()
}

/// How a shadow looks.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub doing: Doing,
    /// What it adds towards a crowd.
    pub heft: u32,
}

#[derive(Clone, Copy)]
struct Stance {
    place: u64,
    area: u64,
    doing: Doing,
    heft: u32,
}

/// The part in the board of one player, or of some of the Lost. It is taken off when this is dropped.
pub(super) struct Shadow {
    board: Arc<Board>,
    who: u32,
    stance: Option<Stance>,
    knock: Knock,
    /// When they last did anything.
    pub now: u64,
    /// The exit that they will be seen to go by, if they do not fade.
    pub last_exit: Option<ExitTag>,
}

impl Shadow {
    pub fn new(board: &Arc<Board>) -> Self {
        let who = board.shadows.fetch_add(1, Ordering::Relaxed) % u32::MAX + 1;
        Self { board: Arc::clone(board), who, stance: None, knock: Knock::default(), now: 0, last_exit: None }
    }

    /// Moves the shadow and posts its signs. `stirred` is given each place from which they might be noticed.
    ///
    /// A knock that is posted to a floor or stair goes into the pipes as well.
    pub fn cast(
        &mut self,
        earshot: &Earshot,
        pose: Pose,
        signs: &[Sign],
        now: u64,
        stirred: &mut dyn FnMut(u64),
    ) {
        let knocks =
            signs.iter().filter(|sign| sign.stir == Stir::Knocked && sign.place == earshot.area).count();
        self.knock = (0..knocks).fold(self.knock, |knock, _| knock.again(now));
        let beacon = Beacon { who: self.who, at: earshot.address, knock: self.knock };
        self.stand(earshot, pose, beacon, now);
        if self.knock.loudness(now) > 0 {
            let mut pipes = lock(&self.board.knocks);
            if knocks > 0 || pipes.iter().any(|other| other.who == self.who) {
                raise(&mut pipes, beacon, KNOCKS, now);
            }
        }
        for sign in signs {
            self.post(sign);
            stirred(sign.place);
        }
        earshot.beyond.iter().for_each(|&(_, place)| stirred(place));
    }

    fn stand(&mut self, earshot: &Earshot, Pose { doing, heft }: Pose, beacon: Beacon, now: u64) {
        let (place, area) = (earshot.place, earshot.area);
        let was_in_area = self.stance.is_some_and(|stance| stance.area == area);
        self.board.edit(place, |spot| spot.doing[doing as usize] += heft);
        self.board.edit(area, |spot| {
            spot.doing[0] += u32::from(!was_in_area);
            raise(&mut spot.beacons, beacon, BEACONS, now);
        });
        self.step_off(!was_in_area);
        (self.stance, self.now) = (Some(Stance { place, area, doing, heft }), now);
    }

    fn step_off(&self, leaves_area: bool) {
        let Some(Stance { place, area, doing, heft }) = self.stance else { return };
        self.board.edit(place, |spot| spot.doing[doing as usize] -= heft);
        if leaves_area {
            self.board.edit(area, |spot| {
                spot.doing[0] -= 1;
                spot.beacons.retain(|beacon| beacon.who != self.who);
            });
        }
    }

    fn post(&self, sign: &Sign) {
        let (who, stir) = (self.who, sign.stir);
        self.board.edit(sign.place, |spot| {
            let is_alike = |trace: &Trace| discriminant(&trace.stir) == discriminant(&stir);
            spot.traces.retain(|trace| !(is_alike(trace) && trace.who == who));
            if spot.traces.iter().filter(|trace| is_alike(trace)).count() == ALIKE {
                spot.traces.iter().position(is_alike).map(|oldest| spot.traces.remove(oldest));
            }
            // Numbered under the lock, so that whoever has seen the number will find the trace.
            let order = self.board.posts.fetch_add(1, Ordering::SeqCst) + 1;
            spot.traces.push(Trace { when: self.now, order, who, stir });
        });
    }
}

impl Drop for Shadow {
    fn drop(&mut self) {
        self.step_off(true);
        if let Some(Stance { place, .. }) = self.stance {
            self.post(&Sign {
                place,
                stir: Stir::Went(self.last_exit.map(|exit| Route { exit, landing: None })),
            });
            lock(&self.board.knocks).retain(|knock| knock.who != self.who);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_stays_bounded_however_many_come_and_however_far_they_walk() {
        let board = Arc::new(Board::default());
        let mut crowd = Vec::from_iter((0..50).map(|_| Shadow::new(&board)));
        for step in 0..20_000_u64 {
            let place = if step % 2 == 0 { 1 } else { 1_000 + step / 2 };
            let earshot =
                Earshot { address: Address::Entrance, place, area: 2 + step % 7, beyond: Vec::new() };
            let shadow = &mut crowd[step as usize / 2 % 50];
            let signs =
                [Sign { place, stir: Stir::Came(None) }, Sign { place: earshot.area, stir: Stir::Knocked }];
            shadow.cast(&earshot, Pose { doing: Doing::Reading, heft: 3 }, &signs, step, &mut |_| ());
        }
        assert_eq!(board.knocks(None).len(), KNOCKS);
        crowd.clear();
        let shards = Vec::from_iter(board.shards.iter().map(lock));
        let spots = || shards.iter().flat_map(|shard| shard.spots.values());
        assert_eq!(spots().count(), SHARDS * VACANT);
        assert!(
            spots().all(|spot| spot.is_empty() && spot.traces.len() <= 2 * ALIKE && spot.beacons.is_empty())
        );
    }
}
