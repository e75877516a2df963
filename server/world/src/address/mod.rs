//! The name of every place in the game. An address prints, and parses back in any letter case.
//!
//! The types rule out what no Library has, such as building Z or a sixth layer. Whether one seed's Library
//! has the place is for [`World::place`](crate::World::place) to say.

mod call_number;
mod floors;
mod keying;
mod parse;
mod print;
mod rooms;
mod stairs;
mod wilds;

pub use call_number::CallNumber;
pub use floors::{Building, Corridor, Floor, Node, StarPath};
pub use parse::AddressError;
pub(crate) use parse::refuse;
pub use rooms::{Cell, Room};
pub use stairs::{Elevator, Spiral, SubstairLanding};
pub use wilds::{AnnexRoom, Bathroom, Duct, Trail, Turning, VoidSpot};

/// One place.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Address {
    /// `Entrance`: where everyone wakes.
    Entrance,
    /// `Z:G:-2`: a landing of the Z-spiral that begins at a building's Foyer. Up is positive.
    ZSpiral(Building, i32),
    /// `G`: a building's Foyer.
    Foyer(Building),
    /// `G:admin:1`: a room of the Administration Complex, numbered from 1.
    Administration(Building, u8),
    /// `G4`: the stairhead at the tip of a floor's hub star.
    Stairhead(Floor),
    /// `G4:B2:7`: a node of a corridor.
    Node(Node),
    /// `G4:B2:7:c2`: a room of a section.
    Room(Room),
    /// `G4:B2:7:c2:office`: the Office off a room.
    Office(Room),
    /// `G4:B2:7:c2:bath2:lar`: a room in one of a Lounge's bathrooms.
    Bathroom(Bathroom),
    /// `G4:electrical`: a floor's Electrical room.
    Electrical(Floor),
    /// `G4:warehouse:1`: an aisle of a building's Warehouse, numbered from 1.
    Warehouse(Floor, u8),
    /// `G4:elevator3`: an elevator's car, standing at a floor.
    Elevator(Floor, u16),
    /// `G4:B2:stairwell`: a landing of a corridor's stairwell.
    Stairwell(Corridor),
    /// `G4:vent:3.1.2`: a junction in a floor's vents.
    Vent(Floor, Duct),
    /// `G4:overseer`: a floor's Overseer Office.
    Overseer(Floor),
    /// `G4:B2:7:spiral:+3`: a landing of a building spiral. Up is positive.
    Spiral(Spiral, i32),
    /// `G4:B2:7:spiral:tools`: a building spiral's Tool Room.
    ToolRoom(Spiral),
    /// `Void:120:3`: a bearing and a distance outside the wall.
    Void(VoidSpot),
    /// `G:sub3`: the sub-basement under an elevator.
    SubBasement(Elevator),
    /// `G:sub3:gallery`: a sub-basement's Gallery.
    Gallery(Elevator),
    /// `G:sub3:museum`: a sub-basement's Museum.
    Museum(Elevator),
    /// `G:sub3:stair:+2`: a landing of the Substair.
    Substair(SubstairLanding),
    /// `G:sub3:stair:+2:master:-1`: a landing of the Master Stair that begins at a Substair landing.
    MasterStair(SubstairLanding, i32),
    /// `Heart`.
    Heart,
    /// `Annex:0` or `Annex:9f3a61c0:-1`: a gallery of the Annex, behind the Heart.
    Annex(AnnexRoom),
}

impl Address {
    /// The building that this place is in or under.
    pub fn building(&self) -> Option<Building> {
        match *self {
            Self::Foyer(building) | Self::Administration(building, _) => Some(building),
            Self::SubBasement(elevator) | Self::Gallery(elevator) | Self::Museum(elevator) => {
                Some(elevator.building)
            }
            Self::Substair(landing) => Some(landing.origin.building),
            _ => self.floor().map(|floor| floor.building),
        }
    }

    /// The floor that the address begins with. For a building spiral, that is its origin's.
    pub fn floor(&self) -> Option<Floor> {
        match *self {
            Self::Stairhead(floor)
            | Self::Electrical(floor)
            | Self::Warehouse(floor, _)
            | Self::Elevator(floor, _)
            | Self::Vent(floor, _)
            | Self::Overseer(floor) => Some(floor),
            _ => self.corridor().map(|corridor| corridor.floor),
        }
    }

    /// The corridor that the address begins with.
    pub fn corridor(&self) -> Option<Corridor> {
        match *self {
            Self::Stairwell(corridor) => Some(corridor),
            _ => self.node().map(|node| node.corridor),
        }
    }

    /// The corridor node that the address begins with.
    pub fn node(&self) -> Option<Node> {
        match *self {
            Self::Node(node) => Some(node),
            Self::Spiral(spiral, _) | Self::ToolRoom(spiral) => Some(spiral.node),
            _ => self.room().map(|room| room.section),
        }
    }

    /// The section room that this place is, or that its Office or bathroom opens from.
    pub fn room(&self) -> Option<Room> {
        match *self {
            Self::Room(room) | Self::Office(room) => Some(room),
            Self::Bathroom(bathroom) => Some(bathroom.lounge),
            _ => None,
        }
    }

    /// Whether this lies behind the 13th floor's locks. The stairwell shafts that pass it do not.
    pub fn is_on_thirteen(&self) -> bool {
        !matches!(self, Self::Stairwell(_)) && self.floor().is_some_and(Floor::is_thirteenth)
    }

    /// Whether this lies behind the elevators' keypad.
    pub fn is_below(&self) -> bool {
        matches!(
            self,
            Self::SubBasement(_)
                | Self::Gallery(_)
                | Self::Museum(_)
                | Self::Substair(_)
                | Self::MasterStair(..)
                | Self::Heart
                | Self::Annex(_)
        )
    }
}

impl From<Node> for Address {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<Room> for Address {
    fn from(room: Room) -> Self {
        Self::Room(room)
    }
}
