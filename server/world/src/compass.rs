//! The four points, for the torus of buildings and the grids of sections.

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Compass {
    North,
    East,
    South,
    West,
}

impl Compass {
    /// Clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Its exit word.
    pub fn word(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// One step that way, as (eastward, southward).
    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The point so many quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The other way.
    pub fn opposite(self) -> Self {
        self.turned(2)
    }
}
