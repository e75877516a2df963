//! Positions in the places that have no corridors: vents, the Void, bathrooms and the Annex.

use super::Room;

/// A junction of a floor's vents: `3.1.2`. Each number counts from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Duct {
    /// Grows eastward.
    pub east: u8,
    /// Grows southward.
    pub south: u8,
    /// Grows upward.
    pub up: u8,
}

/// A spot in the Void.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VoidSpot {
    step: u8,
    /// Steps out from the wall.
    pub distance: u16,
}

impl VoidSpot {
    /// The degrees that one step round the wall covers.
    pub const STEP_DEGREES: u16 = 10;
    /// The steps that it takes to go right round.
    pub const BEARINGS: u8 = (360 / Self::STEP_DEGREES) as u8;
    /// Just outside the Entrance.
    pub const DOORSTEP: Self = Self { step: 0, distance: 0 };

    /// The spot so many steps clockwise from the Entrance, and so many out.
    pub fn new(steps: u8, distance: u16) -> Self {
        Self { step: steps % Self::BEARINGS, distance }
    }

    /// Steps clockwise from the Entrance.
    pub fn steps(self) -> u8 {
        self.step
    }

    /// Degrees clockwise from the Entrance.
    pub fn bearing(self) -> u16 {
        u16::from(self.step) * Self::STEP_DEGREES
    }
}

/// A way onward in a bathroom. Only the first room has a `Behind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Turning {
    Left,
    Ahead,
    Right,
    Behind,
}

impl Turning {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Left, Self::Ahead, Self::Right, Self::Behind];

    /// Its exit word, whose first letter stands for it in an address.
    pub fn word(self) -> &'static str {
        ["left", "ahead", "right", "behind"][self as usize]
    }
}

/// The turnings taken from a bathroom's first room, at two bits each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Trail {
    depth: u8,
    packed: [u8; 50],
}

impl Trail {
    /// The deepest that anyone gets.
    pub const MAX_DEPTH: u8 = 199;
    /// The first room.
    pub const START: Self = Self { depth: 0, packed: [0; _] };

    /// How many turnings have been taken.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The turnings, first to last.
    pub fn turnings(&self) -> impl Iterator<Item = Turning> {
        let at = |index: usize| Turning::ALL[usize::from(self.packed[index / 4] >> (index % 4 * 2) & 3)];
        (0..self.depth.into()).map(at)
    }

    /// One room further, unless there is no such turning here or it would be too deep.
    pub fn then(mut self, turning: Turning) -> Option<Self> {
        if self.depth == Self::MAX_DEPTH || (turning == Turning::Behind && self.depth > 0) {
            return None;
        }
        self.packed[usize::from(self.depth / 4)] |= (turning as u8) << (self.depth % 4 * 2);
        self.depth += 1;
        Some(self)
    }

    /// One room nearer the way out, unless this is the first.
    pub fn before(mut self) -> Option<Self> {
        self.depth = self.depth.checked_sub(1)?;
        self.packed[usize::from(self.depth / 4)] &= !(3 << (self.depth % 4 * 2));
        Some(self)
    }

    pub(super) fn packed(&self) -> &[u8] {
        &self.packed[..usize::from(self.depth).div_ceil(4)]
    }
}

/// A room in a bathroom.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bathroom {
    /// The Lounge that it opens from.
    pub lounge: Room,
    /// Which of the Lounge's bathrooms it is, from 1.
    pub number: u8,
    /// The way to this room from the first.
    pub trail: Trail,
}

/// A gallery of the Annex. Its true number is as long as a book, so it is reckoned from one that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnnexRoom {
    /// The mark of the slip whose gallery it is reckoned from, or 0 for the gallery behind the Heart.
    pub slip: u32,
    /// How many galleries to the right of that one it is.
    pub along: i64,
}

impl AnnexRoom {
    /// The gallery so many to the right of this one.
    pub fn moved(self, by: i64) -> Option<Self> {
        Some(Self { along: self.along.checked_add(by)?, ..self })
    }
}
