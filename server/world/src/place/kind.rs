//! The kinds of place, each with the facts that its address does not give.

use super::Obstacle;
use crate::{Building, Compass, Floor, KeyLetter};

/// What a place is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Where everyone wakes.
    Entrance,
    /// A landing of the Z-spiral: five Foyers' doors, or the Entrance's.
    ZSpiral,
    /// A building's Foyer.
    Foyer,
    /// A room of an Administration Complex.
    Administration,
    /// The tip of a floor's hub star.
    Stairhead {
        /// Whether an open staircase reaches it from the Foyer.
        open: bool,
    },
    /// A node of a corridor.
    Corridor(Feature),
    /// A room of a section.
    Room {
        /// What it is for.
        kind: RoomKind,
        /// The first step of the shortest way to the section's door. `None` in the room that has the door.
        way_out: Option<Compass>,
    },
    /// An Office.
    Office,
    /// A room in a bathroom.
    Bathroom,
    /// A floor's Electrical room.
    Electrical,
    /// An aisle of the Warehouse.
    Warehouse,
    /// An elevator's car.
    Elevator,
    /// A landing of a stairwell.
    Stairwell(StairDoor),
    /// A junction in the vents.
    Vent,
    /// An Overseer Office.
    Overseer,
    /// A landing of a building spiral.
    Spiral {
        /// The floor that this landing is level with.
        floor: Floor,
    },
    /// A Tool Room.
    ToolRoom,
    /// A spot in the Void.
    Void {
        /// The towers in view, the most nearly opposite first. Far out there are none.
        towers: Vec<Building>,
        /// Whether one of the darknesses stands here.
        darkness: bool,
    },
    /// The wide room under an elevator.
    SubBasement,
    /// A Gallery.
    Gallery,
    /// A Museum.
    Museum,
    /// A landing of the Substair.
    Substair,
    /// A landing of the Master Stair: five Substairs' doors, or the Heart's.
    MasterStair,
    /// The Heart.
    Heart,
    /// A room of the Annex.
    Annex,
}

impl Kind {
    /// A stable name for tools and content files, such as `study_hall`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Entrance => "entrance",
            Self::ZSpiral => "z_spiral",
            Self::Foyer => "foyer",
            Self::Administration => "administration",
            Self::Stairhead { .. } => "stairhead",
            Self::Corridor(_) => "corridor",
            Self::Room { kind, .. } => kind.name(),
            Self::Office => "office",
            Self::Bathroom => "bathroom",
            Self::Electrical => "electrical",
            Self::Warehouse => "warehouse",
            Self::Elevator => "elevator",
            Self::Stairwell(_) => "stairwell",
            Self::Vent => "vent",
            Self::Overseer => "overseer",
            Self::Spiral { .. } => "spiral",
            Self::ToolRoom => "tool_room",
            Self::Void { .. } => "void",
            Self::SubBasement => "sub_basement",
            Self::Gallery => "gallery",
            Self::Museum => "museum",
            Self::Substair => "substair",
            Self::MasterStair => "master_stair",
            Self::Heart => "heart",
            Self::Annex => "annex",
        }
    }

    /// What it is for, if it is a room of a section.
    pub fn room(&self) -> Option<RoomKind> {
        match *self {
            Self::Room { kind, .. } => Some(kind),
            _ => None,
        }
    }
}

/// What a room of a section is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RoomKind {
    /// Kiosks, posters and paintings. Every section begins with one.
    Welcome,
    /// Shelves and desks.
    Stacks,
    /// Rows of desks, and a Sticky Note.
    StudyHall,
    /// Vending machines, soft seats and bathrooms.
    Lounge,
    /// Boxes and heaps.
    Storage,
    /// Only on the 13th floor, where every section has one.
    Blueprint,
}

impl RoomKind {
    /// A stable name for tools and content files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Welcome => "welcome_room",
            Self::Stacks => "stacks",
            Self::StudyHall => "study_hall",
            Self::Lounge => "lounge",
            Self::Storage => "storage_room",
            Self::Blueprint => "blueprint_room",
        }
    }
}

/// The one thing that opens from a corridor node, besides more of its own star.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Nothing.
    Blank,
    /// A door.
    Door(Door),
    /// The way into this corridor's substar.
    Branch,
    /// The stairwell's door, or the wall where it would be.
    Stairwell(StairDoor),
    /// The elevator with this id.
    Elevator(u16),
    /// The origin of a building spiral.
    Spiral,
    /// The floor's Electrical room.
    Electrical,
    /// The building's Warehouse.
    Warehouse,
}

/// A door in a corridor, or an Office's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door {
    /// The key that it takes, if any.
    pub lock: Option<KeyLetter>,
    /// What is behind it in place of a section or an Office, if anything.
    pub dead_end: Option<Obstacle>,
}

/// A stairwell's door on one floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StairDoor {
    /// There is none: the shaft passes this floor by.
    Off,
    /// It opens both ways.
    Open,
    /// It takes this key from the corridor; on the 13th floor, from the shaft.
    Locked(KeyLetter),
}

impl StairDoor {
    /// The key that it takes, if it is locked.
    pub fn lock(self) -> Option<KeyLetter> {
        match self {
            Self::Locked(key) => Some(key),
            Self::Off | Self::Open => None,
        }
    }
}
