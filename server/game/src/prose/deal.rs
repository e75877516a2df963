//! Where in a slot's phrases to begin looking, so that neighbouring places never say the same thing.
//!
//! Places that are walked in a row (the nodes of a star, the rooms of a section, the landings of a stair) are
//! numbered, and each number steps round the slot by an irrational fraction of it. Such steps spread as evenly
//! as steps can, so a phrase does not come round again until about half of the others have.

use endpaper_world::{Address, AnnexRoom, Cell, Corridor, VoidSpot, World};

/// The fractional parts, out of 2^64, of the golden ratio and the square roots of 2, 3, 7, 6,
/// 13, 21 and 10. Positions that took the same step would always pair the same phrases.
const STEPS: [u64; 8] = [
    0x9e37_79b9_7f4a_7c15,
    0x6a09_e667_f3bc_c908,
    0xbb67_ae85_84ca_a73b,
    0xa54f_f53a_5f1d_36f1,
    0x7311_c281_2425_cfa0,
    0x9b05_688c_2b3e_6c1f,
    0x9523_ae45_47a1_4b3c,
    0x298b_075b_4b6a_5240,
];

/// One place's position in its row.
#[derive(Clone, Copy)]
pub(super) struct Deal {
    /// A keyed number for the row.
    row: u64,
    number: u64,
    /// A keyed number for the place itself.
    pub own: u64,
}

impl Deal {
    pub fn new(world: &World, address: &Address) -> Self {
        let seed = world.seed();
        let own = seed.hash("prose", address);
        let row_of = |first: Address| seed.hash("prose row", first);
        let (row, number) = match *address {
            Address::Node(node) => {
                let Corridor { floor, path } = node.corridor;
                let plan = world.building(floor.building);
                let before = i64::from(plan.index_of(path)) * i64::from(plan.size);
                (row_of(Address::Stairhead(floor)), before + i64::from(node.number))
            }
            Address::Room(room) => {
                (row_of(room.section.into()), (room.cell.row() * Cell::MAX_SIDE + room.cell.column()).into())
            }
            Address::ZSpiral(origin, level) => (row_of(Address::ZSpiral(origin, 0)), level.into()),
            Address::Spiral(spiral, level) => (row_of(Address::Spiral(spiral, 0)), level.into()),
            Address::MasterStair(origin, level) => (row_of(Address::MasterStair(origin, 0)), level.into()),
            Address::Substair(landing) => {
                (row_of(Address::SubBasement(landing.origin)), landing.level.into())
            }
            Address::Stairwell(corridor) => {
                (row_of(Address::Stairwell(corridor.on_floor(1))), corridor.floor.number.into())
            }
            Address::Vent(floor, duct) => {
                let [east, south, up] = [duct.east, duct.south, duct.up].map(i64::from);
                (row_of(Address::Overseer(floor)), east + south * 13 + up * 170)
            }
            Address::Void(spot) => {
                let ring = i64::from(spot.distance) * i64::from(VoidSpot::BEARINGS + 1);
                (row_of(Address::Entrance), ring + i64::from(spot.steps()))
            }
            Address::Foyer(building) => (row_of(Address::Heart), building.index() as i64),
            Address::Stairhead(floor) => (row_of(Address::Foyer(floor.building)), floor.number.into()),
            Address::Administration(building, number) => (row_of(Address::Foyer(building)), number.into()),
            Address::Warehouse(floor, aisle) => (row_of(Address::Warehouse(floor, 1)), aisle.into()),
            Address::Elevator(floor, id) => {
                (row_of(Address::Elevator(floor.building.floor(1), id)), floor.number.into())
            }
            Address::Annex(room) => (row_of(Address::Annex(AnnexRoom { along: 0, ..room })), room.along),
            _ => (own, 0),
        };
        Self { row, number: number as u64, own }
    }

    /// The point, as a fraction of 2^64, that chooses what fills one position of the paragraph.
    pub fn point(self, position: usize, edition: u8) -> u64 {
        self.stepped(position as u64 | u64::from(edition) << 8, STEPS[position % STEPS.len()])
    }

    /// The point to begin at in a slot that no build has called for.
    pub fn start(self, slot: &str) -> u64 {
        let name = slot.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        self.stepped(name, STEPS[4 + (name % 4) as usize])
    }

    fn stepped(self, salt: u64, step: u64) -> u64 {
        scramble(self.row ^ salt).wrapping_add(self.number.wrapping_mul(step))
    }
}

/// Spreads every bit of `value` into the high bits, which are the ones that choose.
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_mul(STEPS[0]);
    (value ^ value >> 29).wrapping_mul(STEPS[2])
}
