//! What tells one endless stair from another: the place where it was entered.

use super::{Address, Building, Cell, Node, Room};

/// A building spiral, known by its origin in a corridor or a section.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spiral {
    /// The node that it opens from, or whose section it opens from.
    pub node: Node,
    /// The room of that section, if it is in one.
    pub cell: Option<Cell>,
}

impl Spiral {
    /// The place that it opens from.
    pub fn origin(self) -> Address {
        self.cell.map_or(Address::Node(self.node), |cell| Address::Room(Room { section: self.node, cell }))
    }
}

/// An elevator, on whatever floor, and so also the sub-basement under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Elevator {
    /// The building.
    pub building: Building,
    /// Counted from 1, and the same on every floor.
    pub id: u16,
}

/// A landing of the Substair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SubstairLanding {
    /// The sub-basement that the stair was entered from.
    pub origin: Elevator,
    /// Landings above the origin; below it, negative.
    pub level: i32,
}
