//! How a company finds its way: it explores, backtracks from dead ends, and heads out.

use super::{Expedition, HOUR};
use crate::lost::atlas::{Atlas, Link};
use crate::lost::{Chalk, Doing, Happening, Party, Reason};
use crate::{Address, RoomKind};

/// They turn back at this hour, which leaves time for the longest way out.
const LAST_HOUR: u32 = 21;
/// Books that one member can carry.
const LOAD: usize = 2;
/// A doorway whose threat outweighs its promise by this much is refused.
const DREAD: i32 = 45;
/// A Lounge is chalked up from no further off than this.
const LOUNGE_REACH: usize = 12;
/// Steps that they run when they break.
const FLIGHT: usize = 5;

fn is_lounge(atlas: &Atlas, site: u16) -> bool {
    atlas[site].room == Some(RoomKind::Lounge)
}

impl Expedition<'_> {
    /// Lives a company's whole day.
    pub fn explore(mut self) -> Option<Party> {
        let mut haul = 0;
        let why = loop {
            match () {
                () if !self.lives() || self.minds.is_broken() => break Reason::Broken,
                () if haul > LOAD * self.minds.number() => break Reason::Laden,
                () if self.clock >= LAST_HOUR * HOUR => break Reason::Spent,
                () => {}
            }
            if let Some(site) = self.choose() {
                self.step(site);
                haul += usize::from(self.look_round());
            } else if !self.backtrack() {
                break Reason::Spent;
            }
            self.live();
            if self.is_hungry {
                self.forage();
            }
        };
        self.head_out(why);
        self.finish()
    }

    /// How bad a place looks from its doorway, from 0 to 100.
    fn threat(&self, address: &Address) -> i32 {
        let is_patrolled = matches!(address, Address::Node(node) if self.world.is_beat(node.corridor));
        (self.world.seed().hash("lost threat", address) % 70) as i32 + 30 * i32::from(is_patrolled)
    }

    /// The untried place next door that best sets its promise, by their average taste, against its threat.
    fn choose(&mut self) -> Option<u16> {
        let mut best = None;
        for Link { to, .. } in self.atlas[self.here].links() {
            if !self.atlas.is_untried(to) {
                continue;
            }
            let room = self.atlas[to].room;
            let need = if room == Some(RoomKind::Lounge) { 60 - 20 * i32::from(self.rations) } else { 0 };
            let promise = self.minds.mean(|member| 10 * self.minds.members[member].taste(room)) + need;
            let worth = promise - self.threat(&self.atlas[to].address) * self.minds.caution() / 100;
            // They will refuse a room, but a corridor is the only way to anything.
            if worth < -DREAD && room.is_some() {
                self.atlas[to].is_shunned = true;
            } else {
                best = best.max(Some((worth + self.dice.below(25) as i32, to)));
            }
        }
        best.map(|(_, site)| site)
    }

    /// Does what a new place calls for, and says whether it gave them a book worth carrying.
    fn look_round(&mut self) -> bool {
        let site = &self.atlas[self.here];
        let (address, room, is_junction) = (site.address, site.room, site.links().count() > 2);
        let odds = if room.is_some() { 500 } else { 40 };
        let is_exposed =
            room.is_some() || address.corridor().is_some_and(|corridor| self.world.is_beat(corridor));
        if is_exposed && room != Some(RoomKind::Lounge) && self.dice.below(odds * 50) < 25 + self.gloom as u32
        {
            self.meet_the_thing();
            return false;
        }
        let Some(room) = room else {
            if is_junction && self.dice.percent(60) {
                self.chalk_the_way(|_, site| site == 0, usize::MAX, Chalk::Out);
            }
            return false;
        };
        let liking = self.minds.mean(|member| self.minds.members[member].taste(Some(room))) as u32;
        let doing = match room {
            RoomKind::Storage => Doing::Searching,
            RoomKind::Lounge => Doing::Sitting,
            _ if self.dice.one_in(5) => Doing::Searching,
            _ => Doing::Reading,
        };
        let seconds = self.dice.range(30..=100 + 130 * liking);
        self.spend(doing, seconds);
        let finder =
            self.minds.anyone(&mut self.dice).filter(|_| doing == Doing::Reading && self.dice.one_in(17));
        if let Some(member) = finder {
            self.record(Happening::Found(member as u8));
            self.minds.affect(4, -1, 0);
        }
        finder.is_some()
    }

    fn meet_the_thing(&mut self) {
        let prowler = self.world.prowler(self.party.floor.building);
        let outcome = self.minds.meet(&mut self.dice, prowler, self.rations > 0);
        self.take_news();
        if outcome == Happening::Decoyed {
            self.rations = 0;
        }
        if outcome == Happening::Held {
            return self.spend(Doing::Standing, 120);
        }
        for site in self.atlas.way(self.here, |_, site| site == 0).into_iter().flatten().rev().take(FLIGHT) {
            self.step(site);
        }
        self.spend(Doing::Sitting, 300);
    }

    /// Goes back to the nearest place with a way that they have not tried. False if there is none.
    fn backtrack(&mut self) -> bool {
        let has_untried = |atlas: &Atlas, site| atlas[site].links().any(|link| atlas.is_untried(link.to));
        let Some(way) = self.atlas.way(self.here, has_untried) else { return false };
        for site in way.into_iter().rev() {
            let from = self.here;
            self.step(site);
            let (behind, here) = (&self.atlas[from], &self.atlas[site]);
            let Some(exit) = here.exit_to(from).filter(|_| behind.room.is_some()) else { continue };
            if here.room.is_none() {
                self.chalk_the_way(is_lounge, LOUNGE_REACH, Chalk::Lounge);
            } else if behind.links().count() == 1 && self.dice.one_in(3) {
                // The atlas leaves out the ways that they never use, and the chalk must not.
                if self.world.place(&behind.address).is_ok_and(|place| place.exits.len() == 1) {
                    self.chalk(Chalk::DeadEnd(exit));
                }
            }
        }
        true
    }

    /// Chalks an arrow to the nearest known site that is `wanted`, with the number of steps.
    fn chalk_the_way(
        &mut self,
        wanted: impl Fn(&Atlas, u16) -> bool,
        reach: usize,
        chalk: impl Fn(crate::lost::ExitTag, u16) -> Chalk,
    ) {
        let way = self.atlas.way(self.here, wanted).filter(|way| way.len() <= reach).unwrap_or_default();
        if let Some(exit) = way.last().and_then(|&first| self.atlas[self.here].exit_to(first)) {
            self.chalk(chalk(exit, way.len() as u16));
        }
    }

    /// Goes back to the nearest Lounge that they know, if they know one.
    fn forage(&mut self) {
        for site in self.atlas.way(self.here, is_lounge).into_iter().flatten().rev() {
            self.step(site);
        }
        self.live();
    }
}
