//! What stands in a place and cannot be carried off.

use crate::{Building, KeyLetter};

/// The fixtures of one place. Most places have few of these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Fixtures {
    /// Everything that holds books. The first is shelf 1.
    pub shelves: Vec<Shelf>,
    pub desks: u8,
    pub tables: u8,
    pub chairs: u8,
    pub couches: u8,
    pub armchairs: u8,
    pub snack_machines: u8,
    pub drink_machines: u8,
    pub paintings: u8,
    /// One for each kiosk, about its books.
    pub posters: u8,
    /// In a Museum.
    pub exhibits: u8,
    /// At a spiral's origin landing or in a stairwell. [`World::listing`](crate::World::listing) reads it.
    pub cabinet: Option<Cabinet>,
    /// In an Administration Complex. [`World::records`](crate::World::records) reads them.
    pub records: bool,
    /// In a Study Hall.
    pub sticky_note: bool,
    /// In a Blueprint Room.
    pub blueprints: bool,
    /// In an Overseer Office.
    pub directory: bool,
    /// In a Tool Room.
    pub clamp_table: bool,
    /// In an Electrical room.
    pub breaker: bool,
    /// In an elevator.
    pub keypad: bool,
    /// The Lost Property hatch, in the Entrance.
    pub hatch: bool,
}

/// A Filing Cabinet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cabinet {
    /// The key that opens it.
    pub lock: KeyLetter,
}

/// One numbered holder of books.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelf {
    /// What it is.
    pub kind: ShelfKind,
    /// How many books it holds, numbered from 1.
    pub books: u16,
}

/// What holds some books, which decides the collection that they are from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShelfKind {
    /// A shelf in the Stacks: the only books that can hold a Clue.
    Stacks,
    /// A Welcome Room's display of one author.
    Kiosk,
    /// Books left out on a Study Hall's desks.
    StudyHall,
    /// A heap in a Storage Room.
    Storage,
    /// An Office's own shelf.
    Office,
    /// A rack in the Warehouse.
    Warehouse,
    /// The wall of Scrolls beside the Master Stair's door to this building: the same wall, on any landing.
    Scrolls(Building),
}
