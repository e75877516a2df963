//! The architecture: which places exist, what stands in them and how they join.
//!
//! Each module adds to [`World`] the look-ups for its part, in both directions: what is here, and where is it.

mod annex;
mod bathrooms;
mod below;
mod buildings;
mod cabinets;
mod corridors;
mod elevators;
mod foyers;
mod mouths;
mod rooms;
mod routes;
mod sections;
mod spirals;
mod stairwells;
mod vents;
mod void;
mod winding;

pub use buildings::{BuildingPlan, FloorPlan, Hand};
pub use cabinets::CABINET_WINDOW;
pub use corridors::{CorridorPlan, WAREHOUSE_AISLES};
pub(crate) use foyers::entrance_origin;
pub use mouths::Mouth;
pub use sections::Section;
pub use spirals::TOOL_ROOM_REACH;
pub use winding::END_LANDING;

use crate::chance::Key;
use crate::{Address, Exit, NoSuchPlace, Place, Way, World};

type Found<T> = Result<T, NoSuchPlace>;

fn missing<T>(why: String) -> Found<T> {
    Err(NoSuchPlace(why))
}

/// The `up` and `down` of a landing on an endless stair.
fn flights(level: i32, landing: impl Fn(i32) -> Address) -> Vec<Exit> {
    [("up", level.checked_add(1)), ("down", level.checked_sub(1))]
        .into_iter()
        .filter_map(|(word, level)| Some(Exit::new(word, Way::Stair, landing(level?))))
        .collect()
}

/// The `inward` and `outward` of one of a row of rooms, numbered from 1 at the door, which is `out`.
fn in_a_row(number: u8, last: u8, way: Way, outside: Address, room: impl Fn(u8) -> Address) -> Vec<Exit> {
    let onward = (number < last).then(|| Exit::new("inward", way, room(number + 1)));
    let homeward = match number {
        1 => Exit::new("out", Way::Door, outside),
        _ => Exit::new("outward", way, room(number - 1)),
    };
    onward.into_iter().chain([homeward]).collect()
}

impl World {
    /// The place at `address`, or why this Library has none.
    pub fn place(&self, address: &Address) -> Result<Place, NoSuchPlace> {
        match *address {
            Address::Entrance => Ok(self.entrance()),
            Address::ZSpiral(origin, level) => Ok(self.z_landing(origin, level)),
            Address::Foyer(building) => Ok(self.foyer(building)),
            Address::Administration(building, room) => self.administration(building, room),
            Address::Stairhead(floor) => self.stairhead(floor),
            Address::Node(node) => self.corridor_node(node),
            Address::Room(room) => self.section_room(room),
            Address::Office(room) => self.office(room),
            Address::Bathroom(bathroom) => self.bathroom(bathroom),
            Address::Electrical(floor) => self.electrical_room(floor),
            Address::Warehouse(floor, aisle) => self.warehouse_aisle(floor, aisle),
            Address::Elevator(floor, id) => self.elevator_car(floor, id),
            Address::Stairwell(corridor) => self.stairwell_landing(corridor),
            Address::Vent(floor, duct) => self.vent_junction(floor, duct),
            Address::Overseer(floor) => self.overseer_office(floor),
            Address::Spiral(spiral, level) => self.spiral_landing(spiral, level),
            Address::ToolRoom(spiral) => self.tool_room(spiral),
            Address::Void(spot) => Ok(self.void_spot(spot)),
            Address::SubBasement(elevator) => self.sub_basement(elevator),
            Address::Gallery(elevator) => self.gallery(elevator),
            Address::Museum(elevator) => self.museum(elevator),
            Address::Substair(landing) => self.substair_landing(landing),
            Address::MasterStair(origin, level) => self.master_landing(origin, level),
            Address::Heart => Ok(self.heart()),
            Address::Annex(room) => Ok(self.annex_room(room)),
        }
    }

    /// A number in `0..bound`.
    fn roll(&self, purpose: &str, key: impl Key, bound: u32) -> u32 {
        (self.seed().hash(purpose, key) % u64::from(bound)) as u32
    }

    fn happens(&self, purpose: &str, key: impl Key, percent: u8) -> bool {
        self.roll(purpose, key, 100) < percent.into()
    }

    /// How every spiral chooses from a list of `len`: two candidates, and a bit to pick between them.
    fn either(&self, purpose: &str, key: impl Key, len: u32) -> u32 {
        let hash = self.seed().hash(purpose, key);
        let candidates = [(hash >> 1) as u32 & 0x7fff_ffff, (hash >> 32) as u32];
        candidates[(hash % 2) as usize] % len
    }

    /// A level from 1 to `reach` landings above or below an origin.
    fn level_within(&self, purpose: &str, key: impl Key, reach: i32) -> i32 {
        let level = self.roll(purpose, key, 2 * reach as u32) as i32 - reach;
        level + i32::from(level >= 0)
    }
}
