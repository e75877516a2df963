//! Building spirals: endless stairs on which up is down, with a mirage on each landing and one Tool Room.

use super::{Found, flights, missing};
use crate::{
    Address, Corridor, Door, Exit, Feature, Fixtures, Floor, Kind, Obstacle, Passage, Place, Spiral, Way,
    World,
};

/// The most landings that lie between a building spiral's origin and its Tool Room.
pub const TOOL_ROOM_REACH: i32 = 8;

const CORRIDOR_PERCENT: u32 = 30;

impl World {
    /// The building spirals that begin in a corridor or its sections. Outside the hub there is always one.
    pub fn spirals(&self, corridor: Corridor) -> Found<Vec<Spiral>> {
        let plan = self.corridor(corridor)?;
        let open = plan.find(Feature::Spiral).map(|node| Spiral { node, cell: None });
        let within = plan.sections().filter(|(node, _)| plan.has_spiral_within(node.number));
        Ok(open.into_iter().chain(within.filter_map(|(node, _)| self.section(node).ok()?.spiral())).collect())
    }

    /// The landing that has a spiral's Tool Room. It is never the origin's.
    pub fn tool_room_level(&self, spiral: Spiral) -> i32 {
        self.level_within("tool room", spiral, TOOL_ROOM_REACH)
    }

    /// The quarter floors that a spiral falls for each landing that it climbs.
    pub fn spiral_pitch(&self, spiral: Spiral) -> u32 {
        let steepest = self.building(spiral.node.building()).floors / 4 * 4;
        1 + self.roll("pitch", spiral, steepest.into())
    }

    /// The floor that a landing is level with. Up goes down, and the floors wrap.
    pub fn spiral_floor(&self, spiral: Spiral, level: i32) -> Floor {
        let origin = spiral.node.floor();
        let fallen = i64::from(level) * i64::from(self.spiral_pitch(spiral)) / 4;
        let floors = self.building(origin.building).floors.into();
        origin.building.floor((i64::from(origin.number) - 1 - fallen).rem_euclid(floors) as u8 + 1)
    }

    fn check_spiral(&self, spiral: Spiral) -> Found<()> {
        let exists = match spiral.cell {
            None => self.check_node(spiral.node)?.1 == Feature::Spiral,
            Some(_) => self.section(spiral.node)?.spiral() == Some(spiral),
        };
        if exists { Ok(()) } else { missing(format!("no spiral begins at {}", spiral.origin())) }
    }

    /// Where the mirage on a landing leads, or what stops it.
    fn beyond_mirage(&self, spiral: Spiral, level: i32, floor: Floor) -> Result<Address, Obstacle> {
        if floor.is_thirteenth() {
            return Err(Obstacle::Thirteenth);
        }
        // Each landing takes the next two corridors of the spiral's own order and picks one, so that none repeats
        // the landings before it.
        let building = self.building(floor.building);
        let corridors = u64::from(building.corridors());
        let mut dice = self.seed().dice("mirage", (spiral, level));
        let rank = (2 * i64::from(level) + i64::from(dice.below(2))).rem_euclid(corridors as i64);
        let index = self.seed().permutation("mirages", spiral, corridors).forward(rank as u64);
        let plan = self.lay_corridor(floor.corridor(building.path_at(index as u32)));
        if dice.percent(CORRIDOR_PERCENT) {
            let is_dead_end = |feature| matches!(feature, Feature::Door(Door { dead_end: Some(_), .. }));
            let doors: Vec<_> = plan.features().filter(|&(_, feature)| is_dead_end(feature)).collect();
            return doors.get(dice.index(doors.len())).map(|&(node, _)| node.into()).ok_or(Obstacle::Bricks);
        }
        let sections: Vec<_> = plan.sections().collect();
        let (section, _) = *dice.pick(&sections);
        Ok(self.arrival_room(section, &mut dice).into())
    }

    pub(super) fn spiral_landing(&self, spiral: Spiral, level: i32) -> Found<Place> {
        self.check_spiral(spiral)?;
        let (address, floor) = (Address::Spiral(spiral, level), self.spiral_floor(spiral, level));
        let mut exits = flights(level, |level| Address::Spiral(spiral, level));
        exits.push(match level {
            0 => Exit::new("out", Way::Door, spiral.origin()),
            _ => match self.beyond_mirage(spiral, level, floor) {
                Ok(beyond) => Exit::new("mirage", Way::Door, beyond).passing(Passage::Mirage),
                Err(obstacle) => Exit::new("mirage", Way::Door, address).passing(Passage::Blocked(obstacle)),
            },
        });
        if level == self.tool_room_level(spiral) {
            exits.push(Exit::new("toolroom", Way::Door, Address::ToolRoom(spiral)));
        }
        let fixtures =
            Fixtures { cabinet: (level == 0).then(|| self.cabinet(&address)), ..Fixtures::default() };
        Ok(Place::new(address, Kind::Spiral { floor }, exits).furnished(fixtures))
    }

    pub(super) fn tool_room(&self, spiral: Spiral) -> Found<Place> {
        self.check_spiral(spiral)?;
        let exits = vec![Exit::new("out", Way::Door, Address::Spiral(spiral, self.tool_room_level(spiral)))];
        let fixtures = Fixtures { clamp_table: true, ..Fixtures::default() };
        Ok(Place::new(Address::ToolRoom(spiral), Kind::ToolRoom, exits).furnished(fixtures))
    }
}
