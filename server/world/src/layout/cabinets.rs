//! Filing Cabinets: their locks, and the listings that they hold.

use crate::{Address, Cabinet, KeyLetter, Listing, ListingLine, SubstairLanding, Way, World};

/// The landings each way from its origin that a spiral's cabinet lists.
pub const CABINET_WINDOW: i32 = 12;

impl World {
    /// What the Filing Cabinet at `address` holds, if there is one.
    pub fn listing(&self, address: &Address) -> Option<Listing> {
        self.place(address).ok()?.fixtures.cabinet?;
        match *address {
            Address::Stairwell(corridor) => Some(Listing::Vents {
                junction: self.overseer_junction(corridor.floor).ok()?,
                route: self.vent_route(corridor).ok()?,
            }),
            Address::ZSpiral(origin, _) => self.landings(|level| Address::ZSpiral(origin, level)),
            Address::Spiral(spiral, _) => self.landings(|level| Address::Spiral(spiral, level)),
            Address::Substair(landing) => {
                self.landings(|level| Address::Substair(SubstairLanding { level, ..landing }))
            }
            Address::MasterStair(origin, _) => self.landings(|level| Address::MasterStair(origin, level)),
            _ => None,
        }
    }

    pub(super) fn cabinet(&self, address: &Address) -> Cabinet {
        Cabinet { lock: KeyLetter::from_hash(self.seed().hash("cabinet", address)) }
    }

    fn landings(&self, landing_at: impl Fn(i32) -> Address) -> Option<Listing> {
        let line = |level| {
            let landing = landing_at(level);
            let mut doors = self.place(&landing).ok()?.exits;
            doors.retain(|exit| exit.way != Way::Stair);
            Some(ListingLine { level, landing, doors })
        };
        (-CABINET_WINDOW..=CABINET_WINDOW).rev().map(line).collect::<Option<_>>().map(Listing::Landings)
    }
}
