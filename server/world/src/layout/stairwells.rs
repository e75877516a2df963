//! Stairwells: one shaft for each corridor outside the hub, with a door on some floors.

use super::{BuildingPlan, Found, missing};
use crate::{
    Address, Corridor, Exit, Fixtures, Floor, Gate, KeyLetter, Kind, Node, Place, StairDoor, Way, World,
};

impl World {
    /// The corridor whose stairwell is certainly open on `floor` and on the next floor up, 14 being next to 12.
    pub fn failsafe(&self, floor: Floor) -> Corridor {
        let building = self.building(floor.building);
        floor.corridor(building.shaft_at(self.roll("failsafe", floor, building.shafts()).into()))
    }

    /// The node where a corridor meets its stairwell's shaft, on every floor.
    pub fn stairwell_node(&self, corridor: Corridor) -> Found<Node> {
        self.check_shaft(corridor)?;
        Ok(corridor.node(self.stairwell_number(corridor)))
    }

    /// The state of a corridor's stairwell door.
    pub fn stair_door(&self, corridor: Corridor) -> Found<StairDoor> {
        self.check_shaft(corridor)?;
        Ok(self.door_of_shaft(corridor))
    }

    pub(super) fn check_shaft(&self, corridor: Corridor) -> Found<&BuildingPlan> {
        let building = self.check_corridor(corridor)?;
        if corridor.path.is_hub() {
            return missing(format!("{corridor} is a hub corridor, and those have no stairwell"));
        }
        Ok(building)
    }

    /// The failsafe that leads up to `floor` from the one below, as it is on `floor`.
    pub(crate) fn failsafe_from_below(&self, floor: Floor) -> Option<Corridor> {
        let below = (1..floor.number).rfind(|&number| number != Floor::THIRTEENTH)?;
        Some(self.failsafe(floor.building.floor(below)).on_floor(floor.number))
    }

    /// Any node but the one that the building's substars leave from.
    pub(super) fn stairwell_number(&self, corridor: Corridor) -> u8 {
        let building = self.building(corridor.floor.building);
        let number =
            1 + self.roll("shaft", (building.building, corridor.path), u32::from(building.size) - 1) as u8;
        number + u8::from(number >= building.branch)
    }

    pub(super) fn door_of_shaft(&self, corridor: Corridor) -> StairDoor {
        let (floor, building) = (corridor.floor, self.building(corridor.floor.building));
        if floor.is_thirteenth() {
            return StairDoor::Locked(floor.building.key());
        }
        let hash = self.seed().hash("stair door", corridor);
        let is_on = hash % 100 < building.stair_on_percent.into();
        let is_locked = hash / 100 % 100 < building.stair_lock_percent.into();
        let is_failsafe =
            || corridor == self.failsafe(floor) || Some(corridor) == self.failsafe_from_below(floor);
        if (is_on && !is_locked) || is_failsafe() {
            StairDoor::Open
        } else if is_on {
            StairDoor::Locked(KeyLetter::from_hash(hash / 10_000))
        } else {
            StairDoor::Off
        }
    }

    pub(super) fn stairwell_landing(&self, corridor: Corridor) -> Found<Place> {
        let building = self.check_shaft(corridor)?;
        let (address, floor, door) =
            (Address::Stairwell(corridor), corridor.floor, self.door_of_shaft(corridor));
        let mut exits = Vec::with_capacity(4);
        for (word, number) in [("up", floor.number + 1), ("down", floor.number - 1)] {
            if (1..=building.floors).contains(&number) {
                exits.push(Exit::new(word, Way::Stair, Address::Stairwell(corridor.on_floor(number))));
            }
        }
        // Locks open from the inside, and it is the 13th floor that is the inside of its doors.
        let lock = floor.is_thirteenth().then(|| floor.building.key());
        if door != StairDoor::Off {
            exits.push(
                Exit::new("out", Way::Door, corridor.node(self.stairwell_number(corridor))).locked(lock),
            );
        }
        let grille =
            Exit::new("vent", Way::Vent, Address::Vent(floor, self.vents(floor).behind(corridor.path)));
        exits.push(grille.gated(lock.map_or(Gate::Screwdriver, Gate::ScrewdriverAndKey)));
        let fixtures = Fixtures { cabinet: Some(self.cabinet(&address)), ..Fixtures::default() };
        Ok(Place::new(address, Kind::Stairwell(door), exits).furnished(fixtures))
    }
}
