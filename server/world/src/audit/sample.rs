//! Which places the audit looks at: some of every kind, and the ends of every range.

use std::collections::BTreeSet;

use crate::chance::Dice;
use crate::layout::WAREHOUSE_AISLES;
use crate::{
    Address, Bathroom, Building, BuildingPlan, Corridor, Elevator, Floor, RoomKind, StarPath,
    SubstairLanding, Trail, Turning, VoidSpot, World,
};

const LEVELS: [i32; 9] = [0, 1, -1, -5, 6, 1_000_000, -1_000_000, i32::MAX, i32::MIN];

struct Sample<'a> {
    world: &'a World,
    dice: Dice,
    places: BTreeSet<Address>,
}

/// A thousand or so places of every kind, with the deepest, highest and farthest among them.
pub fn sample(world: &World) -> Vec<Address> {
    let mut sample = Sample { world, dice: world.seed().dice("audit", ()), places: BTreeSet::new() };
    sample.ground_level();
    let by_size = |plan: &&BuildingPlan| (plan.corridors(), plan.size);
    let extremes =
        [world.buildings().iter().min_by_key(by_size), world.buildings().iter().max_by_key(by_size)];
    let any = sample.dice.pick(world.buildings());
    for plan in extremes.into_iter().flatten().chain([any]) {
        sample.building(plan);
    }
    sample.places.into_iter().collect()
}

impl Sample<'_> {
    /// Adds a place and whatever it leads to.
    fn around(&mut self, address: Address) {
        self.places.insert(address);
        let exits = self.world.place(&address).into_iter().flat_map(|place| place.exits);
        self.places.extend(exits.filter(|exit| exit.is_listed()).map(|exit| exit.to));
    }

    fn ground_level(&mut self) {
        for building in Building::all() {
            self.places.extend([Address::Foyer(building), Address::Administration(building, 1)]);
        }
        let far =
            [VoidSpot::DOORSTEP, VoidSpot::new(VoidSpot::BEARINGS - 1, u16::MAX), self.world.darknesses()[0]];
        for address in [Address::Entrance, Address::Heart].into_iter().chain(far.map(Address::Void)) {
            self.around(address);
        }
    }

    fn building(&mut self, plan: &BuildingPlan) {
        let building = plan.building;
        self.places.extend(LEVELS.map(|level| Address::ZSpiral(building, level)));
        let rooms = (1..).map(|room| Address::Administration(building, room));
        self.places.extend(rooms.take_while(|room| self.world.records(room).is_some()));
        for aisle in [1, WAREHOUSE_AISLES] {
            self.around(Address::Warehouse(building.floor(plan.warehouse_floor), aisle));
        }
        let any = self.dice.range(2..=plan.floors.into()) as u8;
        for number in [1, Floor::THIRTEENTH, any, plan.floors] {
            self.floor(plan, building.floor(number));
        }
        self.below(Elevator { building, id: plan.elevators });
    }

    fn floor(&mut self, plan: &BuildingPlan, floor: Floor) {
        for address in [Address::Stairhead(floor), Address::Electrical(floor), Address::Overseer(floor)] {
            self.around(address);
        }
        if !floor.is_thirteenth() {
            let id = self.dice.range(1..=plan.elevators.into()) as u16;
            self.around(Address::Elevator(floor, id));
        }
        let hub = floor.corridor(StarPath::hub(self.dice.below(plan.lines.into()) as u8));
        for corridor in [hub, self.world.failsafe(floor), floor.corridor(plan.path_at(plan.corridors() - 1))]
        {
            self.corridor(corridor);
        }
    }

    fn corridor(&mut self, corridor: Corridor) {
        let Ok(plan) = self.world.corridor(corridor) else { return };
        self.places.extend(plan.features().map(|(node, _)| Address::Node(node)));
        if !corridor.path.is_hub() {
            self.around(Address::Stairwell(corridor));
        }
        for spiral in self.world.spirals(corridor).into_iter().flatten().take(1) {
            let level = *self.dice.pick(&LEVELS);
            self.places.extend([0, 1, -2, 3, level].map(|level| Address::Spiral(spiral, level)));
            self.around(Address::ToolRoom(spiral));
        }
        let sections: Vec<_> = plan.sections().collect();
        let Ok(section) = self.world.section(self.dice.pick(&sections).0) else { return };
        self.places.extend(section.rooms().map(|(room, _)| Address::Room(room)));
        for room in section.rooms_of(RoomKind::Welcome) {
            self.around(room.into());
        }
        if let Some(lounge) = section.rooms_of(RoomKind::Lounge).next() {
            let trails = std::iter::successors(Some(Trail::START), |trail| trail.then(Turning::Right));
            let ends = [Some(Trail::START), trails.last()].into_iter().flatten();
            self.places.extend(ends.map(|trail| Address::Bathroom(Bathroom { lounge, number: 2, trail })));
        }
    }

    fn below(&mut self, origin: Elevator) {
        self.around(Address::SubBasement(origin));
        self.places.extend(LEVELS.map(|level| Address::Substair(SubstairLanding { origin, level })));
        for entrance in self.world.master_entrances(origin).into_iter().take(1) {
            self.places.insert(Address::Substair(entrance));
            self.places.extend(LEVELS.map(|level| Address::MasterStair(entrance, level)));
        }
    }
}
