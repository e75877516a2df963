//! Below ground: sub-basements, the Substair that joins them, the Master Stair and the Heart.

use super::foyers::lettered;
use super::{CABINET_WINDOW, END_LANDING, Found, flights, missing};
use crate::{
    Address, AnnexRoom, Building, Cabinet, Elevator, Exit, Fixtures, Gate, Kind, Passage, Place, Shelf,
    ShelfKind, SubstairLanding, Way, World,
};

/// The cabinet at the origin of a stair below ground takes the key of the building above.
fn cabinet_under(building: Building, level: i32) -> Option<Cabinet> {
    (level == 0).then(|| Cabinet { lock: building.key() })
}

impl World {
    /// The landings within its cabinet's window at which a Substair opens on the Master Stair, nearest first.
    ///
    /// There is always one.
    pub fn master_entrances(&self, origin: Elevator) -> Vec<SubstairLanding> {
        let levels = (1..=CABINET_WINDOW).flat_map(|level| [-level, level]);
        levels.map(|level| SubstairLanding { origin, level }).filter(|&it| self.opens_on_master(it)).collect()
    }

    /// The buildings whose Substairs a landing of the Master Stair opens on, or `None` if it has the Heart's door.
    pub fn master_doors(&self, origin: SubstairLanding, level: i32) -> Option<[Building; 5]> {
        let grid = self.seed().permutation("master grid", (), Building::COUNT as u64);
        let start = Building::from_index(grid.inverse(origin.origin.building.index() as u64) as usize);
        let squares = self.winding_doors(("master", origin), start, level)?;
        Some(squares.map(|square| Building::from_index(grid.forward(square.index() as u64) as usize)))
    }

    /// How many Scrolls are in a building's wall.
    pub fn scrolls(&self, wall: Building) -> u16 {
        6 + self.roll("scrolls", wall, 7) as u16
    }

    fn opens_on_master(&self, landing: SubstairLanding) -> bool {
        let percent = self.building(landing.origin.building).master_stair_percent;
        landing.level != 0
            && (self.happens("master entrance", landing, percent)
                || landing.level == self.level_within("sure master entrance", landing.origin, CABINET_WINDOW))
    }

    /// The sub-basement of `building` that a landing's mirage leads to.
    fn some_elevator(&self, building: Building, landing: &Address) -> Elevator {
        let id =
            1 + self.either("sub-basement", (landing, building), self.building(building).elevators.into());
        Elevator { building, id: id as u16 }
    }

    pub(super) fn sub_basement(&self, elevator: Elevator) -> Found<Place> {
        self.check_elevator(elevator)?;
        let car = Address::Elevator(elevator.building.floor(1), elevator.id);
        let exits = vec![
            Exit::new("gallery", Way::Arch, Address::Gallery(elevator)),
            Exit::new("museum", Way::Arch, Address::Museum(elevator)),
            Exit::new(
                "substair",
                Way::Arch,
                Address::Substair(SubstairLanding { origin: elevator, level: 0 }),
            ),
            Exit::new("elevator", Way::Door, car).passing(Passage::OneWay),
        ];
        Ok(Place::new(Address::SubBasement(elevator), Kind::SubBasement, exits))
    }

    fn collection(&self, elevator: Elevator, address: Address, kind: Kind) -> Found<(Place, u8)> {
        self.check_elevator(elevator)?;
        let exits = vec![Exit::new("out", Way::Arch, Address::SubBasement(elevator))];
        Ok((Place::new(address, kind, exits), 3 + self.roll("collection", address, 4) as u8))
    }

    pub(super) fn gallery(&self, elevator: Elevator) -> Found<Place> {
        let (place, paintings) = self.collection(elevator, Address::Gallery(elevator), Kind::Gallery)?;
        Ok(place.furnished(Fixtures { paintings, ..Fixtures::default() }))
    }

    pub(super) fn museum(&self, elevator: Elevator) -> Found<Place> {
        let (place, exhibits) = self.collection(elevator, Address::Museum(elevator), Kind::Museum)?;
        Ok(place.furnished(Fixtures { exhibits, ..Fixtures::default() }))
    }

    pub(super) fn substair_landing(&self, landing: SubstairLanding) -> Found<Place> {
        let SubstairLanding { origin, level } = landing;
        self.check_elevator(origin)?;
        let address = Address::Substair(landing);
        let mut exits = flights(level, |level| Address::Substair(SubstairLanding { origin, level }));
        exits.push(if level == 0 {
            Exit::new("out", Way::Arch, Address::SubBasement(origin))
        } else if self.opens_on_master(landing) {
            Exit::new("master", Way::Arch, Address::MasterStair(landing, 0))
        } else {
            let beyond = Address::SubBasement(self.some_elevator(origin.building, &address));
            Exit::new("mirage", Way::Arch, beyond).passing(Passage::Mirage)
        });
        let fixtures = Fixtures { cabinet: cabinet_under(origin.building, level), ..Fixtures::default() };
        Ok(Place::new(address, Kind::Substair, exits).furnished(fixtures))
    }

    pub(super) fn master_landing(&self, origin: SubstairLanding, level: i32) -> Found<Place> {
        let above = self.check_elevator(origin.origin)?.building;
        if !self.opens_on_master(origin) {
            return missing(format!("the Master Stair has no entrance at {}", Address::Substair(origin)));
        }
        let address = Address::MasterStair(origin, level);
        let mut exits = flights(level, |level| Address::MasterStair(origin, level));
        let mut fixtures = Fixtures { cabinet: cabinet_under(above, level), ..Fixtures::default() };
        let doors = self.master_doors(origin, level);
        if doors.is_none() {
            exits.push(Exit::new("heart", Way::Door, Address::Heart).gated(Gate::Passcode));
        }
        for building in doors.into_iter().flatten() {
            let word = lettered("substair", building);
            exits.push(if level == 0 && building == above {
                Exit::new(word, Way::Arch, Address::Substair(origin))
            } else {
                let beyond = SubstairLanding { origin: self.some_elevator(building, &address), level: 0 };
                Exit::new(word, Way::Arch, Address::Substair(beyond)).passing(Passage::Mirage)
            });
            fixtures
                .shelves
                .push(Shelf { kind: ShelfKind::Scrolls(building), books: self.scrolls(building) });
        }
        Ok(Place::new(address, Kind::MasterStair, exits).furnished(fixtures))
    }

    pub(super) fn heart(&self) -> Place {
        let stair = self.master_entrances(Elevator { building: Building::from_index(0), id: 1 })[0];
        let exits = vec![
            Exit::new("annex", Way::Arch, Address::Annex(AnnexRoom::default())),
            Exit::new("out", Way::Door, Address::MasterStair(stair, END_LANDING)).passing(Passage::Resumes),
        ];
        Place::new(Address::Heart, Kind::Heart, exits)
    }
}
