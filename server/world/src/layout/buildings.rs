//! The variables of buildings and floors, and the order of a floor's corridors.

use std::ops::RangeInclusive;

use super::{Found, missing};
use crate::chance::Seed;
use crate::{Building, Corridor, Floor, KeyLetter, StarPath, World};

/// The side on which each corridor of a star leaves the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    /// Its exit word.
    pub fn word(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

/// A building's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildingPlan {
    /// The building.
    pub building: Building,
    /// Corridors in each star: 3 to 7.
    pub lines: u8,
    /// The side on which the next corridor leaves.
    pub hand: Hand,
    /// Nodes in each corridor: 6 to 10.
    pub size: u8,
    /// The node from which the next corridor of the star leaves.
    pub connection: u8,
    /// The node from which a corridor's substar leaves.
    pub branch: u8,
    /// Layers of stars: 2 to 5.
    pub layers: u8,
    /// Floors: 14 to 51.
    pub floors: u8,
    /// The Foyer's open staircases reach floors 1 to this: 2 to 5.
    pub open_floors: u8,
    /// Elevators on each floor but the 13th.
    pub elevators: u16,
    /// The chance in a hundred that a stairwell has a door on a floor.
    pub stair_on_percent: u8,
    /// The chance in a hundred that such a door is locked.
    pub stair_lock_percent: u8,
    /// The longest side of a section: 3 to 6.
    pub section_side: u8,
    /// Charms that each section has for mouths within its star.
    pub local_mouths: u8,
    /// Charms that each section has for mouths across the floor.
    pub global_mouths: u8,
    /// The chance in a hundred that a Substair landing opens on the Master Stair.
    pub master_stair_percent: u8,
    /// The floor that has the Warehouse.
    pub warehouse_floor: u8,
    /// The key to the Administration Complex.
    pub administration_lock: KeyLetter,
}

/// A floor's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloorPlan {
    /// The floor.
    pub floor: Floor,
    /// The chance in a hundred that a free node has a door.
    pub door_percent: u8,
    /// The chance in a hundred that a door has a section behind it.
    pub section_percent: u8,
    /// The chance in a hundred that a hub door is locked. It falls to nothing at the deepest layer.
    pub lock_percent: u8,
    /// The chance in a hundred that a section outside the hub has a building spiral beyond its corridor's one.
    pub spiral_percent: u8,
    /// The chance in a hundred that two rooms have a doorway which the section could do without.
    pub loop_percent: u8,
}

/// A value from `range` for each building, as evenly as 25 allows, in an order of its own.
fn distributed(seed: Seed, variable: &str, range: RangeInclusive<u8>) -> [u8; Building::COUNT] {
    let span = range.len();
    let mut values = std::array::from_fn(|index| {
        let last = Building::COUNT - 1;
        let step = if span <= last { index % span } else { index * (span - 1) / last };
        range.start() + step as u8
    });
    seed.dice("distributed", variable).shuffle(&mut values);
    values
}

impl BuildingPlan {
    pub(crate) fn all(seed: Seed) -> [Self; Building::COUNT] {
        let spread = |variable, range| distributed(seed, variable, range);
        let (lines, hand, size) = (spread("lines", 3..=7), spread("hand", 0..=1), spread("size", 6..=10));
        let (connection, layers) = (spread("connection", 2..=5), spread("layers", 2..=5));
        let (floors, open_floors) = (spread("floors", 14..=51), spread("open floors", 2..=5));
        let (stair_on, stair_lock) = (spread("stair on", 35..=83), spread("stair lock", 10..=58));
        let (local, global) = (spread("local mouths", 1..=3), spread("global mouths", 1..=2));
        let (section_side, master) = (spread("section side", 3..=6), spread("master stair", 5..=25));
        std::array::from_fn(|index| {
            let building = Building::from_index(index);
            let roll = |variable, bound: u8| (seed.hash(variable, building) % u64::from(bound)) as u8;
            let warehouse = 1 + roll("warehouse floor", floors[index] - 1);
            let mut plan = Self {
                building,
                lines: lines[index],
                hand: [Hand::Left, Hand::Right][usize::from(hand[index])],
                size: size[index],
                connection: connection[index],
                branch: 2 + roll("branch", size[index] - 2),
                layers: layers[index],
                floors: floors[index],
                open_floors: open_floors[index],
                elevators: 0,
                stair_on_percent: stair_on[index],
                stair_lock_percent: stair_lock[index],
                section_side: section_side[index],
                local_mouths: local[index],
                global_mouths: global[index],
                master_stair_percent: master[index],
                warehouse_floor: warehouse + u8::from(warehouse >= Floor::THIRTEENTH),
                administration_lock: KeyLetter::from_hash(seed.hash("administration lock", building)),
            };
            plan.elevators = (plan.shafts() * u32::from(15 + roll("elevators", 21))).div_ceil(100) as u16;
            plan
        })
    }

    /// Corridors on each floor.
    pub fn corridors(&self) -> u32 {
        (1..=self.layers).map(|layer| u32::from(self.lines).pow(layer.into())).sum()
    }

    /// Corridors outside the hub, each of which has a stairwell's shaft.
    pub fn shafts(&self) -> u32 {
        self.corridors() - u32::from(self.lines)
    }

    /// The corridor at `index` of [`corridors`](Self::corridors): the hub's first, then layer by layer.
    pub fn path_at(&self, index: u32) -> StarPath {
        let lines = u32::from(self.lines);
        match (index / lines).checked_sub(1) {
            None => StarPath::hub(index as u8),
            Some(parent) => self.path_at(parent).child((index % lines) as u8).expect("an index on the floor"),
        }
    }

    /// Where `path` comes in that order.
    pub fn index_of(&self, path: StarPath) -> u32 {
        path.lines().iter().fold(0, |above, &line| above * u32::from(self.lines) + u32::from(line) + 1) - 1
    }

    pub(super) fn shaft_at(&self, index: u64) -> StarPath {
        self.path_at(index as u32 + u32::from(self.lines))
    }

    pub(super) fn shaft_index(&self, path: StarPath) -> u64 {
        (self.index_of(path) - u32::from(self.lines)).into()
    }

    /// Its floors, from the first.
    pub fn each_floor(&self) -> impl Iterator<Item = Floor> + use<> {
        let building = self.building;
        (1..=self.floors).map(move |number| building.floor(number))
    }
}

impl World {
    /// A floor's variables.
    pub fn floor(&self, floor: Floor) -> FloorPlan {
        let bytes = self.seed().hash("floor variables", floor).to_le_bytes();
        let within = |index: usize, least: u8, most: u8| {
            least + ((u16::from(bytes[index]) * u16::from(most - least + 1)) >> 8) as u8
        };
        FloorPlan {
            floor,
            door_percent: within(0, 40, 85),
            section_percent: within(1, 55, 85),
            lock_percent: within(2, 60, 95),
            spiral_percent: within(3, 0, 30),
            loop_percent: within(4, 15, 55),
        }
    }

    /// Every corridor of a floor, in the order of [`BuildingPlan::path_at`].
    pub fn corridors(&self, floor: Floor) -> impl Iterator<Item = Corridor> {
        let plan = self.building(floor.building);
        (0..plan.corridors()).map(move |index| floor.corridor(plan.path_at(index)))
    }

    pub(super) fn check_floor(&self, floor: Floor) -> Found<&BuildingPlan> {
        let plan = self.building(floor.building);
        if !(1..=plan.floors).contains(&floor.number) {
            return missing(format!("{} has {} floors", floor.building, plan.floors));
        }
        Ok(plan)
    }

    pub(super) fn check_corridor(&self, corridor: Corridor) -> Found<&BuildingPlan> {
        let plan = self.check_floor(corridor.floor)?;
        if corridor.path.layer() > plan.layers {
            return missing(format!("{} has {} layers of stars", plan.building, plan.layers));
        }
        if corridor.path.lines().iter().any(|&line| line >= plan.lines) {
            return missing(format!("the stars of {} have {} corridors each", plan.building, plan.lines));
        }
        Ok(plan)
    }
}
