//! How addresses key a stream of chance. The whole world follows from these numbers, so they never change.

use super::{
    Address, AnnexRoom, Bathroom, Building, CallNumber, Cell, Corridor, Duct, Elevator, Floor, Node, Room,
    Spiral, StarPath, SubstairLanding, VoidSpot,
};
use crate::chance::{Key, Keyer};

/// An address part that fits in one number, since every eight bytes cost a round of hashing.
trait Packed {
    fn packed(&self) -> u64;
}

macro_rules! packed {
    ($($part:ty: |$it:ident| $number:expr;)*) => {$(
        impl Packed for $part {
            #[inline]
            fn packed(&self) -> u64 {
                let $it = self;
                $number
            }
        }
        impl Key for $part {
            #[inline]
            fn feed(&self, keyer: &mut Keyer) {
                keyer.number(self.packed());
            }
        }
    )*};
}

packed! {
    Building: |it| it.index() as u64;
    Floor: |it| it.building.packed() << 8 | u64::from(it.number);
    StarPath: |it| it.lines().iter().fold(1, |packed, &line| packed << 3 | u64::from(line));
    Corridor: |it| it.floor.packed() << 16 | it.path.packed();
    Node: |it| it.corridor.packed() << 8 | u64::from(it.number);
    Cell: |it| u64::from(it.column() << 4 | it.row());
    Room: |it| it.section.packed() << 8 | it.cell.packed();
    Spiral: |it| it.node.packed() << 8 | it.cell.map_or(0xff, |cell| cell.packed());
    Elevator: |it| it.building.packed() << 16 | u64::from(it.id);
    SubstairLanding: |it| it.origin.packed() << 32 | u64::from(it.level as u32);
    Duct: |it| u64::from(it.east) << 16 | u64::from(it.south) << 8 | u64::from(it.up);
    VoidSpot: |it| u64::from(it.steps()) << 16 | u64::from(it.distance);
    AnnexRoom: |it| it.along as u64 ^ u64::from(it.slip) << 32;
}

impl Key for Bathroom {
    fn feed(&self, keyer: &mut Keyer) {
        (self.lounge, self.number, self.trail.depth()).feed(keyer);
        keyer.bytes(self.trail.packed());
    }
}

impl Key for Address {
    fn feed(&self, keyer: &mut Keyer) {
        match self {
            Self::Entrance => 0.feed(keyer),
            Self::ZSpiral(origin, level) => (1, origin, level).feed(keyer),
            Self::Foyer(building) => (2, building).feed(keyer),
            Self::Administration(building, room) => (3, building, room).feed(keyer),
            Self::Stairhead(floor) => (4, floor).feed(keyer),
            Self::Node(node) => (5, node).feed(keyer),
            Self::Room(room) => (6, room).feed(keyer),
            Self::Office(room) => (7, room).feed(keyer),
            Self::Bathroom(bathroom) => (8, bathroom).feed(keyer),
            Self::Electrical(floor) => (9, floor).feed(keyer),
            Self::Warehouse(floor, aisle) => (10, floor, aisle).feed(keyer),
            Self::Elevator(floor, id) => (11, floor, id).feed(keyer),
            Self::Stairwell(corridor) => (12, corridor).feed(keyer),
            Self::Vent(floor, duct) => (13, floor, duct).feed(keyer),
            Self::Overseer(floor) => (14, floor).feed(keyer),
            Self::Spiral(spiral, level) => (15, spiral, level).feed(keyer),
            Self::ToolRoom(spiral) => (16, spiral).feed(keyer),
            Self::Void(spot) => (17, spot).feed(keyer),
            Self::SubBasement(elevator) => (18, elevator).feed(keyer),
            Self::Gallery(elevator) => (19, elevator).feed(keyer),
            Self::Museum(elevator) => (20, elevator).feed(keyer),
            Self::Substair(landing) => (21, landing).feed(keyer),
            Self::MasterStair(origin, level) => (22, origin, level).feed(keyer),
            Self::Heart => 23.feed(keyer),
            Self::Annex(room) => (24, room).feed(keyer),
        }
    }
}

impl Key for CallNumber {
    fn feed(&self, keyer: &mut Keyer) {
        (&self.place, self.shelf, self.book).feed(keyer);
    }
}
