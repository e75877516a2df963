//! Those of the Lost who have no party, and walk as a player does: wanderers, and strays.

use std::ops::RangeInclusive;

use super::{Doing, ExitTag, Itinerary, Stay};
use crate::chance::Dice;
use crate::thread::Guide;
use crate::{Address, Building, Elevator, Exit, Gate, Passage, Place, RoomKind, VoidSpot, World};

/// The seconds in the wanderers' epoch.
pub const ROUND: u64 = 600;
/// No wanderer is about more than this many rounds before or after their own.
pub const ROUNDS_ABROAD: u64 = 3;

/// How a stray's walk begins.
#[derive(Clone, Copy, Debug)]
pub enum Straying {
    /// They are two steps off, and on their way to the place.
    Towards,
    /// They are there already.
    Lingering,
    /// They are there, and have been shown this way out.
    Shown(ExitTag),
}

/// Whether they would take `exit` unprompted. They have no keys, and are worth following nowhere deadly.
fn is_inviting(here: &Address, exit: &Exit) -> bool {
    let is_deeper = match (here, exit.to) {
        (Address::Void(from), Address::Void(to)) => to.distance > from.distance,
        (Address::Bathroom(from), Address::Bathroom(to)) => to.trail.depth() > from.trail.depth(),
        (_, Address::Void(_) | Address::Bathroom(_)) => true,
        _ => false,
    };
    is_passable(exit) && !is_deeper
}

fn is_passable(exit: &Exit) -> bool {
    let is_plain = match exit.passage {
        Passage::TwoWay | Passage::Mirage => true,
        Passage::Resumes => matches!(exit.to, Address::ZSpiral(..)),
        Passage::OneWay | Passage::Blocked(_) => false,
    };
    is_plain && exit.gate == Gate::Open && exit.is_listed()
}

/// Something that there is to do in `place`.
fn pastime(dice: &mut Dice, place: &Place) -> Doing {
    let fixtures = &place.fixtures;
    let choices = [
        (Doing::Standing, 3),
        (Doing::Searching, 2),
        (Doing::Writing, 1),
        (Doing::Eating, 1),
        (Doing::Sleeping, u32::from(fixtures.chairs > 0)),
        (Doing::Reading, 6 * u32::from(!fixtures.shelves.is_empty())),
        (Doing::Buying, 4 * u32::from(fixtures.snack_machines)),
        (Doing::Sitting, 2 * u32::from(fixtures.chairs > 0)),
    ];
    dice.weighted(&choices, |&(_, weight)| weight).map_or(Doing::Standing, |&(doing, _)| doing)
}

/// A walk being made up.
struct Stroll<'a> {
    world: &'a World,
    dice: Dice,
    place: Place,
    /// The latest arrival, and the time that has passed.
    stay: Stay,
    walk: Itinerary,
    /// They have a knock still to make.
    will_knock: bool,
}

impl<'a> Stroll<'a> {
    fn new(world: &'a World, mut dice: Dice, start: &Address) -> Option<Self> {
        let (hope, lucidity) = (dice.range(30..=90) as u8, dice.range(25..=95) as u8);
        let stay = Stay { number: 1, hope, lucidity, ..Stay::default() };
        let walk = Itinerary { begins: 0, sites: vec![*start], stays: vec![stay] };
        Some(Self { world, dice, place: world.place(start).ok()?, stay, walk, will_knock: false })
    }

    /// Any way that they would take, and seldom the way back.
    fn choose(&mut self) -> Option<Exit> {
        let appeal = |exit: &Exit| match Some(ExitTag::of(&exit.word)) == self.stay.came_by {
            _ if !is_inviting(&self.place.address, exit) => 0,
            true => 1,
            false => 20,
        };
        self.dice.weighted(&self.place.exits, appeal).cloned()
    }

    /// Takes an exit, after as long as a player might: some read the room, and some know the way.
    fn take(&mut self, exit: &Exit) -> Option<()> {
        let (beyond, is_brisk) = (self.world.place(&exit.to).ok()?, self.dice.one_in(4));
        let back = beyond.exit_to(&self.place.address).or(beyond.exit("stair"));
        self.stay.at += self.dice.range(if is_brisk { 2..=3 } else { 4..=12 });
        self.stay.left_by = Some(ExitTag::of(&exit.word));
        self.stay.came_by = back.map(|back| ExitTag::of(&back.word));
        self.stay.site += 1;
        self.walk.sites.push(beyond.address);
        self.walk.stays.push(self.stay);
        self.place = beyond;
        Some(())
    }

    /// Does something here for a while. Someone who knocks waits to be found.
    fn linger(&mut self, seconds: RangeInclusive<u32>) {
        let knocks = self.dice.one_in(3) && std::mem::take(&mut self.will_knock);
        let doing = if knocks { Doing::Standing } else { pastime(&mut self.dice, &self.place) };
        self.stay.at += self.dice.range(4..=9);
        self.walk.stays.push(Stay { doing, knocks, left_by: None, came_by: None, ..self.stay });
        self.stay.at += self.dice.range(if knocks { 200..=420 } else { seconds });
    }

    /// Goes to the Entrance, with a pause or two: back along a newcomer's own steps, as far as those are two-way.
    fn retrace(&mut self) -> Option<()> {
        let mut outward = Guide::new(self.world, Address::Entrance);
        outward.go(self.place.address)?;
        let mut homeward = Guide::new(self.world, self.place.address);
        for before in outward.exits.iter().rev().skip(1) {
            let Some(exit) = self.world.place(&homeward.at).ok()?.exit_to(&before.to).cloned() else { break };
            homeward.take(&exit.word)?;
        }
        homeward.go(Address::Entrance)?;
        for exit in &homeward.exits {
            if self.dice.one_in(12) {
                self.linger(10..=40);
            }
            self.take(exit)?;
        }
        Some(())
    }

    /// Takes so many steps to nowhere in particular, and fades.
    fn ramble(mut self, steps: RangeInclusive<u32>, begins: u64) -> Option<Itinerary> {
        self.will_knock = self.dice.one_in(5);
        for _ in 0..self.dice.range(steps) {
            let Some(exit) = self.choose() else { break };
            self.take(&exit)?;
            if self.dice.percent(30) {
                self.linger(15..=50);
            }
        }
        let Stay { at, site, .. } = self.stay;
        self.walk.stays.push(Stay { at: at + self.dice.range(8..=30), site, ..Stay::default() });
        Some(Itinerary { begins, ..self.walk })
    }
}

impl World {
    /// The wanderers of one round. One always walks the road that newcomers take, against them, and so must pass
    /// whoever is on it. In every other round or so there is a second, who may be anywhere.
    pub fn wanderers(&self, round: u64) -> Vec<Itinerary> {
        [self.homecomer(round), self.rambler(round)].into_iter().flatten().collect()
    }

    fn homecomer(&self, round: u64) -> Option<Itinerary> {
        let dice = self.seed().dice("homecomer", round);
        let mut stroll = Stroll::new(self, dice, &self.thread().study_hall.into())?;
        stroll.linger(20..=60);
        stroll.retrace()?;
        let arrives = round * ROUND + u64::from(stroll.dice.range(300..=540));
        let begins = arrives.checked_sub(stroll.stay.at.into())?;
        stroll.linger(10..=40);
        stroll.ramble(0..=24, begins)
    }

    fn rambler(&self, round: u64) -> Option<Itinerary> {
        let mut dice = self.seed().dice("rambler", round);
        let plan = self.building(Building::from_index(dice.index(Building::COUNT)));
        let floor = plan.building.floor(dice.range(1..=plan.floors.into()) as u8);
        let start = match dice.below(16) {
            0 => Address::Entrance,
            1 | 2 => Address::Foyer(plan.building),
            3 => Address::Void(VoidSpot::new(dice.below(VoidSpot::BEARINGS.into()) as u8, 1)),
            4 => Address::SubBasement(Elevator { building: plan.building, id: 1 }),
            5 => self.open_room(&mut dice, plan.building.floor(1), RoomKind::Stacks)?.into(),
            6 | 7 => self.open_room(&mut dice, floor, RoomKind::Stacks)?.into(),
            _ => return None,
        };
        let begins = round * ROUND + u64::from(dice.below(ROUND as u32));
        let mut stroll = Stroll::new(self, dice, &start)?;
        stroll.linger(20..=90);
        stroll.ramble(12..=24, begins)
    }

    /// The stray of a place and a second. Every place has one for every second, and nearly none is ever made out.
    pub fn stray(&self, place: &Address, now: u64, straying: Straying) -> Option<Itinerary> {
        let mut stroll = Stroll::new(self, self.seed().dice("stray", (place, now)), place)?;
        match straying {
            Straying::Towards => {
                let mut way_back = Vec::new();
                for _ in 0..2 {
                    let from = stroll.place.address;
                    let Some(out) = stroll.choose() else { break };
                    let beyond = self.place(&out.to).ok()?;
                    let Some(back) = beyond.exit_to(&from).filter(|back| is_passable(back)) else { break };
                    way_back.push(back.clone());
                    stroll.take(&out)?;
                }
                stroll = Stroll::new(self, stroll.dice, &stroll.place.address)?;
                way_back.iter().rev().try_for_each(|exit| stroll.take(exit))?;
            }
            Straying::Lingering => {}
            Straying::Shown(tag) => {
                let mut exits = stroll.place.exits.iter();
                let exit = exits.find(|exit| ExitTag::of(&exit.word) == tag && is_passable(exit))?.clone();
                stroll.take(&exit)?;
            }
        }
        stroll.linger(25..=60);
        stroll.ramble(7..=14, now)
    }
}
