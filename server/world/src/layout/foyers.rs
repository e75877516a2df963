//! The ground level: the Entrance, the Z-spiral, the Foyers and their Administration Complexes.

use super::{END_LANDING, Found, flights, in_a_row, missing};
use crate::{
    Address, Building, Compass, Exit, Fixtures, Gate, Kind, Obstacle, Passage, Place, Records, VoidSpot, Way,
    World,
};

const FLOORS_A_ROOM: u8 = 10;

/// An exit word that names a building: `foyer g`.
pub(super) fn lettered(noun: &str, building: Building) -> String {
    let mut word = String::with_capacity(noun.len() + 2);
    word.push_str(noun);
    word.extend([' ', building.letter().to_ascii_lowercase()]);
    word
}

/// The Z-spiral that a newcomer finds outside the Entrance: one whose next landing has the smallest building.
pub(crate) fn entrance_origin(world: &World) -> Building {
    let smallest = |origin: &Building| {
        let doors = world.z_doors(*origin, END_LANDING + 1).into_iter().flatten();
        doors.map(|building| (world.building(building).corridors(), world.building(building).size)).min()
    };
    Building::all().min_by_key(smallest).expect("there are buildings")
}

impl World {
    /// The Foyers that a landing of the Z-spiral opens on, or `None` if it has the Entrance.
    pub fn z_doors(&self, origin: Building, level: i32) -> Option<[Building; 5]> {
        self.winding_doors(origin, origin, level)
    }

    /// What the records say in a room of an Administration Complex.
    pub fn records(&self, address: &Address) -> Option<Records> {
        let Address::Administration(building, room) = *address else { return None };
        let plan = self.building(building);
        if room == 1 {
            return Some(Records::Building(plan.clone()));
        }
        let skipped = usize::from(room.checked_sub(2)?) * usize::from(FLOORS_A_ROOM);
        let floors = plan.each_floor().skip(skipped).take(FLOORS_A_ROOM.into());
        let floors: Vec<_> = floors.map(|floor| self.floor(floor)).collect();
        (!floors.is_empty()).then_some(Records::Floors(floors))
    }

    pub(super) fn entrance(&self) -> Place {
        let exits = vec![
            Exit::new("stair", Way::Arch, self.first_landing()).passing(Passage::Resumes),
            Exit::new("void", Way::Door, Address::Void(VoidSpot::DOORSTEP)),
        ];
        let fixtures =
            Fixtures { chairs: 40, snack_machines: 1, drink_machines: 1, hatch: true, ..Fixtures::default() };
        Place::new(Address::Entrance, Kind::Entrance, exits).furnished(fixtures)
    }

    pub(super) fn z_landing(&self, origin: Building, level: i32) -> Place {
        let address = Address::ZSpiral(origin, level);
        let mut exits = flights(level, |level| Address::ZSpiral(origin, level));
        match self.z_doors(origin, level) {
            None => exits.push(Exit::new("entrance", Way::Arch, Address::Entrance)),
            Some(doors) => exits.extend(doors.map(|building| {
                let is_origin = level == 0 && building == origin;
                Exit::new(lettered("foyer", building), Way::Door, Address::Foyer(building))
                    .passing(if is_origin { Passage::TwoWay } else { Passage::Mirage })
            })),
        }
        let cabinet = (level == 0).then(|| self.cabinet(&address));
        Place::new(address, Kind::ZSpiral, exits).furnished(Fixtures { cabinet, ..Fixtures::default() })
    }

    pub(super) fn foyer(&self, building: Building) -> Place {
        let (address, plan) = (Address::Foyer(building), self.building(building));
        let neighbours =
            Compass::ALL.map(|way| Exit::new(way.word(), Way::Arch, Address::Foyer(building.neighbour(way))));
        let staircases = (1..=plan.open_floors).map(|number| {
            Exit::new(format!("floor {number}"), Way::Stair, Address::Stairhead(building.floor(number)))
        });
        let doors = [
            Exit::new("spiral", Way::Door, Address::ZSpiral(building, 0)),
            Exit::new("administration", Way::Door, Address::Administration(building, 1))
                .gated(Gate::Key(plan.administration_lock)),
            Exit::new("overseer", Way::Door, address).passing(Passage::Blocked(Obstacle::FarSide)),
        ];
        Place::new(address, Kind::Foyer, neighbours.into_iter().chain(staircases).chain(doors).collect())
    }

    pub(super) fn administration(&self, building: Building, room: u8) -> Found<Place> {
        let rooms = 1 + self.building(building).floors.div_ceil(FLOORS_A_ROOM);
        if !(1..=rooms).contains(&room) {
            return missing(format!("the Administration Complex of {building} has {rooms} rooms"));
        }
        let address = |room| Address::Administration(building, room);
        let exits = in_a_row(room, rooms, Way::Arch, Address::Foyer(building), address);
        let desks = 1 + self.roll("administration desks", (building, room), 4) as u8;
        let fixtures = Fixtures { desks, records: true, ..Fixtures::default() };
        Ok(Place::new(address(room), Kind::Administration, exits).furnished(fixtures))
    }
}
