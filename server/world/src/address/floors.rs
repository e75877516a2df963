//! Buildings, floors, corridors and nodes: the first four parts of most addresses.

use crate::{Compass, KeyLetter};

/// One of the 25 buildings, A to Y, which lie row by row on a torus.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Building(u8);

impl Building {
    /// How many there are.
    pub const COUNT: usize = 25;
    const SIDE: u8 = 5;

    /// A to Y, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The building at `index`, counting from A and wrapping after Y.
    pub const fn from_index(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// The building with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        ('A'..='Y').contains(&letter).then(|| Self(letter as u8 - b'A'))
    }

    /// 0 for A, 24 for Y.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Its capital letter.
    pub fn letter(self) -> char {
        (b'A' + self.0).into()
    }

    /// The key with its letter, which opens its 13th floor.
    pub fn key(self) -> KeyLetter {
        KeyLetter::from_index(self.index())
    }

    /// The next building that way, wrapping at the edges.
    pub fn neighbour(self, way: Compass) -> Self {
        let (east, south) = way.offset();
        let wrap = |at: u8, by: i8| (at + Self::SIDE).wrapping_add_signed(by) % Self::SIDE;
        Self(wrap(self.0 / Self::SIDE, south) * Self::SIDE + wrap(self.0 % Self::SIDE, east))
    }

    /// Its floor `number`.
    pub fn floor(self, number: u8) -> Floor {
        Floor { building: self, number }
    }
}

/// A floor of a building: `G51`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Floor {
    /// The building.
    pub building: Building,
    /// Counted from 1.
    pub number: u8,
}

impl Floor {
    /// The number of the floor that no elevator or spiral stops at.
    pub const THIRTEENTH: u8 = 13;

    /// Whether it is the 13th.
    pub fn is_thirteenth(self) -> bool {
        self.number == Self::THIRTEENTH
    }

    /// Its corridor at `path`.
    pub fn corridor(self, path: StarPath) -> Corridor {
        Corridor { floor: self, path }
    }
}

/// Which line of each star leads to a corridor: `A1B`. Lines count from 0, and print as letters and digits by turns.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StarPath {
    lines: [u8; 5],
    layer: u8,
}

impl StarPath {
    /// The most layers that any building has.
    pub const MAX_LAYERS: u8 = 5;
    /// The most lines that any star has.
    pub const MAX_LINES: u8 = 7;

    /// A corridor of the hub star.
    pub fn hub(line: u8) -> Self {
        Self { lines: [0; _], layer: 1 }.with_line(1, line)
    }

    /// The path through these lines, if any Library could have it.
    pub fn new(lines: &[u8]) -> Option<Self> {
        let (&first, rest) = lines.split_first()?;
        let fits = lines.iter().all(|&line| line < Self::MAX_LINES);
        rest.iter().try_fold(fits.then(|| Self::hub(first))?, |path, &line| path.child(line))
    }

    /// The line taken at each layer, hub first.
    pub fn lines(&self) -> &[u8] {
        &self.lines[..self.layer.into()]
    }

    /// 1 in the hub, 2 in a substar of the hub, and so on.
    pub fn layer(self) -> u8 {
        self.layer
    }

    /// Whether it is a corridor of the hub star.
    pub fn is_hub(self) -> bool {
        self.layer == 1
    }

    /// Which line of its own star it is.
    pub fn line(self) -> u8 {
        self.lines[usize::from(self.layer) - 1]
    }

    /// The corridor that its star hangs from.
    pub fn parent(self) -> Option<Self> {
        (!self.is_hub()).then(|| Self { layer: self.layer - 1, ..self.sibling(0) })
    }

    /// A corridor of its substar, unless that would be a sixth layer.
    pub fn child(self, line: u8) -> Option<Self> {
        (self.layer < Self::MAX_LAYERS).then(|| Self { layer: self.layer + 1, ..self }.sibling(line))
    }

    /// Another corridor of the same star.
    pub fn sibling(self, line: u8) -> Self {
        self.with_line(self.layer, line)
    }

    /// The same path, but for the line taken at `layer`, which must be one that it has.
    pub fn with_line(mut self, layer: u8, line: u8) -> Self {
        assert!((1..=self.layer).contains(&layer) && line < Self::MAX_LINES);
        self.lines[usize::from(layer) - 1] = line;
        self
    }
}

/// A corridor: `G51:A1B`. It is not a place, but a row of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corridor {
    /// The floor.
    pub floor: Floor,
    /// Where it lies among the floor's stars.
    pub path: StarPath,
}

impl Corridor {
    /// Its node `number`.
    pub fn node(self, number: u8) -> Node {
        Node { corridor: self, number }
    }

    /// The same corridor on another floor.
    pub fn on_floor(self, number: u8) -> Self {
        self.floor.building.floor(number).corridor(self.path)
    }
}

/// A node of a corridor: `G51:A1B:7`. A section is known by the node that its door is at.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    /// The corridor.
    pub corridor: Corridor,
    /// Counted from 1, at the star's middle.
    pub number: u8,
}

impl Node {
    /// The floor that it is on.
    pub fn floor(self) -> Floor {
        self.corridor.floor
    }

    /// The building that it is in.
    pub fn building(self) -> Building {
        self.corridor.floor.building
    }
}
