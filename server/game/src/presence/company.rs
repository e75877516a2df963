//! Who is about. It reads only the board, where players and the Lost are the same thing.

use std::sync::Arc;

use endpaper_world::lost::{Doing, ExitTag};
use endpaper_world::{Address, Building, Exit, Place, VoidSpot, World};

use super::board::{Beacon, Cursor, Shadow, Trace};
use super::lost::{self, Days};
use crate::turn::Turn;
use crate::walking::{destination, listed_exits};

/// Less heft than this overlaps into one shape, and any more is the same crowd.
const CROWD: u32 = 13;
/// Seconds by which a post may be late, and still be news.
const LATE: u64 = 5;

/// What one person adds towards a crowd. It is drawn afresh at each step, so that a crowd begins at anything from four
/// to seven, and bringing friends in one at a time does not count the strangers.
pub(super) fn heft(world: &World, luck: u64, steps: u64) -> u32 {
    2 + (world.seed().hash("heft", (luck, steps)) % 3) as u32
}

/// The board's key for a place.
pub(super) fn key(world: &World, address: &Address) -> u64 {
    world.seed().hash("presence", address)
}

/// The board's keys for a place and for those around it.
pub(super) struct Earshot {
    pub address: Address,
    pub place: u64,
    /// Its floor or stair.
    pub area: u64,
    pub beyond: Vec<(ExitTag, u64)>,
}

impl Earshot {
    pub fn of(world: &World, place: &Place, leads_to: impl Fn(&Exit) -> Address) -> Self {
        let ways = place.exits.iter().filter(|exit| exit.is_listed() && exit.leads_anywhere());
        Self {
            address: place.address,
            place: key(world, &place.address),
            area: world.seed().hash("area", area_of(&place.address)),
            beyond: ways.map(|exit| (ExitTag::of(&exit.word), key(world, &leads_to(exit)))).collect(),
        }
    }

    /// Whether `address` is on the same floor or stair.
    pub fn shares_area(&self, address: &Address) -> bool {
        area_of(address) == area_of(&self.address)
    }
}

/// One address that stands for the whole floor or stair that `address` is on.
fn area_of(address: &Address) -> Address {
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
    let earshot = Earshot::of(turn.world, &place, |exit| destination(turn, exit));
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
    /// For what the floor's parties have left.
    pub days: Option<Arc<Days>>,
}

pub(super) fn me<'a>(turn: &'a Turn) -> Option<&'a Shadow> {
    turn.player.visit.presence.shadow.as_ref()
}

fn present(turn: &Turn, place: u64) -> Option<Present> {
    let doing = turn.game.presence.board.doing(place, me(turn));
    let busiest = Doing::ALL.into_iter().rfind(|&it| doing[it as usize] > 0)?;
    Some(if doing.iter().sum::<u32>() >= CROWD { Present::Crowd } else { Present::Shape(busiest) })
}

/// What has been done in a place after `from` and up to `to`, the latest last.
pub(super) fn stirs(turn: &Turn, place: u64, from: Cursor, to: Cursor) -> Vec<Trace> {
    let is_news = |trace: &Trace| {
        from.order < trace.order && trace.order <= to.order && trace.when + LATE >= from.second
    };
    turn.game.presence.board.traces(place, me(turn), is_news)
}

impl Company {
    pub fn of(turn: &mut Turn) -> Self {
        Self { days: lost::attend(turn), place: turn.place(), earshot: earshot(turn) }
    }

    /// Who is in the player's own place.
    pub fn here(&self, turn: &Turn) -> Option<Present> {
        present(turn, self.earshot.place)
    }

    /// The exit with this tag, if the player can see it.
    pub fn exit(&self, turn: &Turn, tag: ExitTag) -> Option<&Exit> {
        let rides = self.place.exits.iter().filter(|exit| !exit.is_listed());
        listed_exits(turn, &self.place).chain(rides).find(|exit| ExitTag::of(&exit.word) == tag)
    }

    /// Each place next door: the way to it, and its key.
    pub fn neighbours<'a>(&'a self, turn: &Turn) -> Vec<(&'a Exit, u64)> {
        let neighbour = |exit: &'a Exit| {
            let tag = ExitTag::of(&exit.word);
            let &(_, key) = self.earshot.beyond.iter().find(|(known, _)| *known == tag)?;
            Some((exit, key))
        };
        listed_exits(turn, &self.place).filter_map(neighbour).collect()
    }

    /// An exit with somebody just beyond it.
    pub fn next_door(&self, turn: &Turn) -> Option<&Exit> {
        self.neighbours(turn).into_iter().find_map(|(exit, key)| present(turn, key).map(|_| exit))
    }

    /// What has been done here in the last so many seconds, and since the player connected, the latest last.
    pub fn lately(&self, turn: &Turn, seconds: u64) -> Vec<Trace> {
        let connected = turn.player.visit.presence.connected;
        let is_late = |trace: &Trace| trace.when + seconds > turn.now && trace.order > connected;
        turn.game.presence.board.traces(self.earshot.place, me(turn), is_late)
    }

    /// Where some of the others on this floor or stair are, the latest to move last.
    pub fn bearings(&self, turn: &Turn) -> Vec<Beacon> {
        turn.game.presence.board.beacons(self.earshot.area, me(turn))
    }
}
