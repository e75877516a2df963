//! Who is about, players and the Lost alike. Past this point they cannot be told apart.

use std::sync::Arc;

use endpaper_world::lost::{Doing, ExitTag, Itinerary, Stay};
use endpaper_world::{Address, Building, Exit, Place, VoidSpot};

use super::board::{Cursor, Route, Shadow, Stir, Trace};
use super::lost::Days;
use crate::turn::Turn;
use crate::walking::{destination, listed_exits, mark};

/// Fewer than this overlap into one shape, and any more are the same crowd.
const CROWD: u32 = 5;

/// The board's keys for a place and for those around it.
pub(super) struct Earshot {
    pub address: Address,
    pub place: u64,
    /// Its floor or stair.
    pub area: u64,
    pub beyond: Vec<(ExitTag, u64)>,
}

/// One address that stands for the whole floor or stair that `address` is on.
pub(super) fn area_of(address: &Address) -> Address {
    match *address {
        Address::Entrance | Address::ZSpiral(..) => Address::Entrance,
        Address::Foyer(_) | Address::Administration(..) => Address::Foyer(Building::from_index(0)),
        Address::Spiral(spiral, _) | Address::ToolRoom(spiral) => Address::Spiral(spiral, 0),
        Address::Stairwell(shaft) => Address::Stairwell(shaft.on_floor(1)),
        Address::Void(_) => Address::Void(VoidSpot::DOORSTEP),
        _ => address.floor().map_or(Address::Heart, Address::Stairhead),
    }
}

/// The keys for where the player is. They are kept until they move.
pub(super) fn earshot(turn: &mut Turn) -> Arc<Earshot> {
    let address = turn.here();
    if let Some(kept) = turn.player.visit.presence.earshot.as_ref().filter(|kept| kept.address == address) {
        return Arc::clone(kept);
    }
    let place = turn.place();
    let ways = place.exits.iter().filter(|exit| exit.is_listed() && exit.leads_anywhere());
    let earshot = Earshot {
        address,
        place: mark(turn, &address),
        area: turn.world.seed().hash("area", area_of(&address)),
        beyond: ways.map(|exit| (ExitTag::of(&exit.word), mark(turn, &destination(turn, exit)))).collect(),
    };
    Arc::clone(turn.player.visit.presence.earshot.insert(Arc::new(earshot)))
}

/// Who can be seen in a place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Present {
    Shape(Doing),
    Crowd,
}

/// The player's surroundings.
pub(super) struct Company {
    pub place: Arc<Place>,
    pub earshot: Arc<Earshot>,
    pub days: Option<Arc<Days>>,
    stray: Option<Arc<Itinerary>>,
}

pub(super) fn me<'a>(turn: &'a Turn) -> Option<&'a Shadow> {
    turn.player.visit.presence.shadow.as_ref()
}

impl Company {
    pub fn of(turn: &mut Turn) -> Self {
        let days =
            turn.here().floor().and_then(|floor| turn.game.presence.parties.on(turn.world, floor, turn.now));
        let stray = turn.player.visit.presence.meeting.stray.clone();
        Self { place: turn.place(), earshot: earshot(turn), days, stray }
    }

    /// The walks of any of the Lost who might be near.
    pub fn walks(&self) -> impl Iterator<Item = &Itinerary> {
        self.stray.as_deref().into_iter().chain(self.days.as_deref().map(|days| &days.today.itinerary))
    }

    /// Those of the Lost who are at `address` now.
    pub fn lost_at(&self, address: Address, now: u64) -> impl Iterator<Item = (&Itinerary, &Stay)> {
        let under_way = self.walks().filter_map(move |walk| Some((walk, walk.at(now)?)));
        under_way.filter(move |(walk, stay)| *walk.place_of(stay) == address)
    }

    fn present(&self, turn: &Turn, address: Address, key: u64) -> Option<Present> {
        let mut doing = turn.game.presence.board.doing(key, me(turn));
        for (_, stay) in self.lost_at(address, turn.now) {
            doing[stay.doing as usize] += u32::from(stay.number);
        }
        let busiest = Doing::ALL.into_iter().rfind(|&it| doing[it as usize] > 0)?;
        Some(if doing.iter().sum::<u32>() >= CROWD { Present::Crowd } else { Present::Shape(busiest) })
    }

    /// Who is in the player's own place.
    pub fn here(&self, turn: &Turn) -> Option<Present> {
        self.present(turn, self.earshot.address, self.earshot.place)
    }

    /// The exit with this tag, if the player can see it.
    pub fn exit(&self, turn: &Turn, tag: ExitTag) -> Option<&Exit> {
        let rides = self.place.exits.iter().filter(|exit| !exit.is_listed());
        listed_exits(turn, &self.place).chain(rides).find(|exit| ExitTag::of(&exit.word) == tag)
    }

    /// Each place next door: the way to it, its address and its key.
    pub fn neighbours<'a>(&'a self, turn: &Turn) -> Vec<(&'a Exit, Address, u64)> {
        let neighbour = |exit: &'a Exit| {
            let tag = ExitTag::of(&exit.word);
            let &(_, key) = self.earshot.beyond.iter().find(|(known, _)| *known == tag)?;
            Some((exit, destination(turn, exit), key))
        };
        listed_exits(turn, &self.place).filter_map(neighbour).collect()
    }

    /// An exit with somebody just beyond it.
    pub fn next_door(&self, turn: &Turn) -> Option<&Exit> {
        let is_occupied =
            |&(_, address, key): &(&Exit, Address, u64)| self.present(turn, address, key).is_some();
        self.neighbours(turn).into_iter().find(is_occupied).map(|(exit, ..)| exit)
    }

    /// What has been done at `address` after `from` and up to `to`, the latest last.
    pub fn stirs(&self, turn: &Turn, address: Address, key: u64, from: Cursor, to: Cursor) -> Vec<Trace> {
        let board = &turn.game.presence.board;
        let mut traces =
            board.traces(key, me(turn), |trace| from.order < trace.order && trace.order <= to.order);
        for walk in self.walks() {
            let stays = walk.so_far(to.second);
            for index in walk.so_far(from.second).len()..stays.len() {
                let (stay, before) = (&stays[index], index.checked_sub(1).map(|before| &stays[before]));
                let mut add = |stir| traces.push(Trace { when: walk.time_of(stay), order: 0, who: 0, stir });
                let (at, was_at) = (walk.place_of(stay), before.map(|before| walk.place_of(before)));
                if stay.number == 0 || was_at != Some(at) {
                    if was_at == Some(&address) {
                        add(Stir::Went(stay.left_by.map(|exit| Route::new(exit, at))));
                    } else if *at == address {
                        add(Stir::Came(stay.came_by));
                    }
                } else if *at == address {
                    stay.knocks.then(|| add(Stir::Knocked));
                    before
                        .filter(|before| before.doing != stay.doing)
                        .inspect(|_| add(Stir::Settled(stay.doing)));
                }
            }
        }
        if let Some((when, stir)) = turn.player.visit.presence.meeting.answer
            && from.second < when
            && when <= to.second
            && self.lost_at(address, when).next().is_some()
        {
            traces.push(Trace { when, order: 0, who: 0, stir });
        }
        traces.sort_by_key(|trace| (trace.when, trace.order));
        traces
    }

    /// What has been done here in the last so many seconds.
    pub fn lately(&self, turn: &Turn, seconds: u64) -> Vec<Trace> {
        let from = Cursor { order: 0, second: turn.now.saturating_sub(seconds) };
        let to = Cursor { order: u64::MAX, second: turn.now };
        let mut traces = self.stirs(turn, self.earshot.address, self.earshot.place, from, to);
        traces.retain(|trace| trace.when > from.second);
        traces
    }

    /// Where others on this floor or stair are, each with when they last knocked within `memory` seconds, or 0.
    pub fn bearings(&self, turn: &Turn, memory: u64) -> Vec<(Address, u64)> {
        let mut bearings = self.lost_bearings(turn, memory);
        let players = turn.game.presence.board.beacons(self.earshot.area, me(turn)).into_iter();
        bearings
            .extend(players.map(|it| (it.at, if it.knocked + memory > turn.now { it.knocked } else { 0 })));
        bearings
    }

    /// The same, for the Lost alone.
    pub fn lost_bearings(&self, turn: &Turn, memory: u64) -> Vec<(Address, u64)> {
        let area = area_of(&self.earshot.address);
        self.walks()
            .filter_map(|walk| bearing(walk, turn.now, memory))
            .filter(|(at, _)| area_of(at) == area)
            .collect()
    }
}

/// Where some of the Lost are, and when they last knocked within `memory` seconds, or 0.
pub(super) fn bearing(walk: &Itinerary, now: u64, memory: u64) -> Option<(Address, u64)> {
    let mut recent = walk.so_far(now).iter().rev().take_while(|stay| walk.time_of(stay) + memory > now);
    let knocked = recent.find(|stay| stay.knocks).map_or(0, |stay| walk.time_of(stay));
    Some((*walk.place_of(walk.at(now)?), knocked))
}
