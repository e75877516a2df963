//! The rooms of a section, named like the squares of a chessboard.

use super::Node;
use crate::Compass;

/// A square of a section's grid: `c2`. `a1` is the north-west corner; letters run east and numbers south.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    column: u8,
    row: u8,
}

impl Cell {
    /// The longest side of any section.
    pub const MAX_SIDE: u8 = 6;

    /// The cell at a column and row counted from 0, if any section could have it.
    pub fn new(column: u8, row: u8) -> Option<Self> {
        (column < Self::MAX_SIDE && row < Self::MAX_SIDE).then_some(Self { column, row })
    }

    /// 0 for `a`.
    pub fn column(self) -> u8 {
        self.column
    }

    /// 0 for `1`.
    pub fn row(self) -> u8 {
        self.row
    }

    /// The next cell that way, on the largest grid.
    pub fn neighbour(self, way: Compass) -> Option<Self> {
        let (east, south) = way.offset();
        Self::new(self.column.checked_add_signed(east)?, self.row.checked_add_signed(south)?)
    }
}

/// A room of a section: `G51:A1B:7:c2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Room {
    /// The node whose door the section is behind.
    pub section: Node,
    /// Where the room lies on the section's grid.
    pub cell: Cell,
}
