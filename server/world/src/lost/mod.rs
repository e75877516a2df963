//! The Lost: readers who came before, and are still walking.
//!
//! Each floor has a new party every day, whose whole life is a function of the seed, the floor and the day's
//! number. Nothing is saved, and no day needs the one before it.

mod atlas;
mod cast;
mod events;
mod expedition;
mod itinerary;
mod minds;
mod solitaries;
mod wanderers;

use std::collections::BTreeMap;

pub use cast::{Calling, Member, Personality};
pub use events::{Chalk, Event, Happening, Leaving, Left, Reason, Spirits};
pub use itinerary::{Doing, ExitTag, Itinerary, Stay};
pub use wanderers::{ROUND, ROUNDS_ABROAD, Straying};

use crate::{Address, Floor, World};
use expedition::Expedition;

/// The seconds in an epoch, which no party outlives.
pub const DAY: u64 = 86_400;

/// What a party is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Several readers, choosing their way room by room.
    Company,
    /// One, who walks straight for their own book. Each building has one a day.
    Pilgrim,
    /// One, who reads every shelf in order. Each building has its own, who takes a corridor a day.
    Searcher,
}

/// One party's whole life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    /// The floor that it keeps to.
    pub floor: Floor,
    /// What it is about.
    pub purpose: Purpose,
    /// Everyone who set out, as they were when they did.
    pub members: Vec<Member>,
    /// Where it is from moment to moment.
    pub itinerary: Itinerary,
    /// What happened to it, in order.
    pub events: Vec<Event>,
    /// How it stood at each half hour.
    pub spirits: Vec<Spirits>,
    /// What it left behind in each place, the earliest first.
    pub leavings: BTreeMap<Address, Vec<Leaving>>,
}

impl Party {
    /// The one member who was left when `event` happened, if there was only one.
    pub fn lone_member(&self, event: &Event) -> Option<u8> {
        let (mut left, mut flock) = (Vec::from_iter(0..self.members.len() as u8), Vec::new());
        for earlier in self.events.iter().take_while(|earlier| *earlier != event) {
            match earlier.what {
                Happening::Converted(follower, _) => flock.push(follower),
                Happening::LedAway(preacher, _) => left.retain(|it| *it != preacher && !flock.contains(it)),
                Happening::Taken(one) | Happening::StayedBehind(one) | Happening::WanderedOff(one) => {
                    left.retain(|it| *it != one);
                }
                _ => {}
            }
        }
        left.pop().filter(|_| left.is_empty())
    }
}

impl World {
    /// The number of the day that `now`, in Unix seconds, falls in. Each floor's day turns at its own hour.
    pub fn day_on(&self, floor: Floor, now: u64) -> u64 {
        now.saturating_sub(self.dawn(floor, 0)) / DAY
    }

    /// When a floor's party sets out on `day`, in Unix seconds.
    pub fn dawn(&self, floor: Floor, day: u64) -> u64 {
        day * DAY + self.seed().hash("lost dawn", floor) % DAY
    }

    /// The party of one floor and day. There is none on the 13th floor, nor on one that does not exist.
    pub fn party(&self, floor: Floor, day: u64) -> Option<Party> {
        if floor.is_thirteenth() || !(1..=self.building(floor.building).floors).contains(&floor.number) {
            return None;
        }
        match solitaries::purpose(self, floor, day) {
            Purpose::Company => {
                Expedition::muster(self, floor, day, Purpose::Company, self.way_in(floor)?).explore()
            }
            Purpose::Pilgrim => solitaries::pilgrimage(self, floor, day),
            Purpose::Searcher => solitaries::search(self, floor, day),
        }
    }

    /// The place by which the Lost reach a floor: its stairhead, or the landing of the stairwell from below.
    pub fn way_in(&self, floor: Floor) -> Option<Address> {
        if floor.number <= self.building(floor.building).open_floors {
            return Some(Address::Stairhead(floor));
        }
        self.failsafe_from_below(floor).map(Address::Stairwell)
    }
}
