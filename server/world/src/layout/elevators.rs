//! Elevators, which keep their ids from floor to floor and nothing else.

use super::{BuildingPlan, Found, missing};
use crate::chance::Permutation;
use crate::{
    Address, Corridor, Elevator, Exit, Feature, Fixtures, Floor, Gate, Kind, Node, Passage, Place, Way, World,
};

impl World {
    /// The node where elevator `id` opens on a floor.
    pub fn elevator_node(&self, floor: Floor, id: u16) -> Found<Node> {
        self.check_floor(floor)?;
        let building = self.check_elevator(Elevator { building: floor.building, id })?;
        if floor.is_thirteenth() {
            return missing("no elevator stops at the 13th floor".to_owned());
        }
        let path = building.shaft_at(self.elevator_order(floor).forward(u64::from(id) - 1));
        Ok(self.lay_corridor(floor.corridor(path)).find(Feature::Elevator(id)).expect("its corridor has it"))
    }

    /// The id of the elevator in a corridor that is known to exist.
    pub(super) fn elevator_in(&self, corridor: Corridor) -> Option<u16> {
        if corridor.path.is_hub() || corridor.floor.is_thirteenth() {
            return None;
        }
        let building = self.building(corridor.floor.building);
        let rank = self.elevator_order(corridor.floor).inverse(building.shaft_index(corridor.path));
        (rank < building.elevators.into()).then(|| rank as u16 + 1)
    }

    fn elevator_order(&self, floor: Floor) -> Permutation {
        self.seed().permutation("elevators", floor, self.building(floor.building).shafts().into())
    }

    pub(super) fn check_elevator(&self, elevator: Elevator) -> Found<&BuildingPlan> {
        let building = self.building(elevator.building);
        if !(1..=building.elevators).contains(&elevator.id) {
            return missing(format!("{} has {} elevators", elevator.building, building.elevators));
        }
        Ok(building)
    }

    pub(super) fn elevator_car(&self, floor: Floor, id: u16) -> Found<Place> {
        let (door, building) = (self.elevator_node(floor, id)?, self.building(floor.building));
        let mut exits = Vec::with_capacity(usize::from(building.floors));
        exits.push(Exit::new("out", Way::Door, door));
        let stops = building.each_floor().filter(|&stop| stop != floor && !stop.is_thirteenth());
        exits.extend(stops.map(|stop| {
            Exit::new(format!("floor {}", stop.number), Way::Ride, Address::Elevator(stop, id))
                .gated(Gate::Power)
        }));
        let below = Address::SubBasement(Elevator { building: floor.building, id });
        exits.push(Exit::new("below", Way::Ride, below).gated(Gate::Keypad).passing(Passage::OneWay));
        let fixtures = Fixtures { keypad: true, ..Fixtures::default() };
        Ok(Place::new(Address::Elevator(floor, id), Kind::Elevator, exits).furnished(fixtures))
    }
}
