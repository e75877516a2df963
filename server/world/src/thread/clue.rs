//! A Clue as facts, before anybody puts it into words.

use std::fmt;
use std::str::FromStr;

use super::{Errand, Puzzle};
use crate::things::Pliers;
use crate::{
    Address, AddressError, Building, CallNumber, Corridor, KeyLetter, Node, Room, Spiral, SubstairLanding,
    VoidSpot,
};

/// Where a Clue is read. It prints and parses, so that a journal can be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// What a place has to read: a note, papers, records, a directory, a Blueprint or a tag.
    Paper(Address),
    /// A place's Filing Cabinet.
    Cabinet(Address),
    /// A page of a book or a Scroll.
    Book(CallNumber),
    /// A book's page of Lore, which is no Clue but is kept with them.
    Lore(CallNumber),
}

impl Source {
    /// Where one stands to read it.
    pub fn place(&self) -> Address {
        match *self {
            Self::Paper(place) | Self::Cabinet(place) => place,
            Self::Book(call) | Self::Lore(call) => call.place,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paper(place) => write!(out, "{place}"),
            Self::Cabinet(place) => write!(out, "{place}/cabinet"),
            Self::Book(call) => write!(out, "{call}"),
            Self::Lore(call) => write!(out, "{call}/lore"),
        }
    }
}

impl FromStr for Source {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        match text.rsplit_once('/') {
            None => text.parse().map(Self::Paper),
            Some((place, "cabinet")) => place.parse().map(Self::Cabinet),
            Some((call, "lore")) => call.parse().map(Self::Lore),
            Some(_) => text.parse().map(Self::Book),
        }
    }
}

impl serde::Serialize for Source {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Source {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

/// Something that states facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    /// What sort of thing it is.
    pub topic: Topic,
    /// What it states, in the order that it should be acted on.
    pub facts: Vec<Fact>,
}

/// What sort of thing a Clue is, which settles who left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The note on a chair in the Entrance.
    Chair,
    /// The Sticky Note that it leads to.
    FirstSticky,
    /// One of the main thread's pages in a book.
    Letter(Letter),
    /// The directory that the main thread leads to, with a memo pinned to it.
    Memo,
    /// One of the three Blueprints of the main thread, counted from 0.
    Sheet(u8),
    /// The slip that tells someone who has spoilt the pliers where a spare key is.
    Slip,
    /// What is learned by moving the darkness.
    Darkness,
    /// The book that glows.
    Glowing,
    /// A Scroll with one sign of the passcode.
    Scroll,
    /// The tag on a landing of the Master Stair.
    Tag,
    /// Any other Sticky Note.
    Sticky,
    /// The page that such a note leads to.
    Margin,
    /// A Storage Room's papers.
    Storage,
    /// An Administration Complex's records.
    Records,
    /// Any other directory.
    Directory,
    /// Any other Blueprint.
    Blueprint,
    /// A Filing Cabinet.
    Cabinet,
}

/// The pages that the Stocktaking left for one another, in the order that they are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Letter {
    FirstReport,
    TwoAnswers,
    ShortCut,
    SixAtMeals,
    SetInType,
    SomethingReads,
    WrongWayUp,
    TheCount,
    NearlyFluent,
    OtherHalf,
    FennsDog,
    NoReply,
    IntoTheVents,
    LastReport,
}

/// One true statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The main thread begins in this Study Hall.
    StudyHall(Room),
    /// This room has a Sticky Note.
    Sticky(Room),
    /// This book holds a Clue.
    Book(CallNumber),
    /// So does this one, whose number has to be worked out.
    Hidden(CallNumber, Puzzle),
    /// The number of a book whose room and shelf were given elsewhere.
    Half(CallNumber),
    /// This book holds Lore, on this page.
    Lore(CallNumber, u16),
    /// This key lies in this room.
    Key(KeyLetter, Room),
    /// What follows is in another building.
    Building(Building),
    /// What follows is in this corridor, which is off the hub.
    Branch(Corridor),
    /// What follows is on this floor, which the open staircases reach.
    Upstairs(u8),
    /// This section's door takes this key.
    Locked(KeyLetter, Node),
    /// The stairwell at this node can be left on this floor.
    Stairwell(Node, u8),
    /// So can this one, and the floor is one that the open staircases reach.
    WayDown(Node, u8),
    /// The mouth in this room leads into the section of what follows.
    Mouth(Room),
    /// This landing of this spiral has a mirage into the section of what follows.
    Spiral(Spiral, i32),
    /// This landing of this spiral has its Tool Room.
    ToolRoom(Spiral, i32),
    /// The cabinet in the stairwell at this node takes this key.
    Cabinet(Node, KeyLetter),
    /// These exits lead from the vent in this stairwell into the Overseer Office.
    Office(Corridor, Vec<&'static str>),
    /// The floor's Electrical room opens from this node.
    Electrical(Node),
    /// The elevator with this id opens from this node.
    Lift(u16, Node),
    /// The elevator at this node goes to this floor.
    Ride(Node, u8),
    /// These pliers make this key.
    Pliers(Pliers, KeyLetter),
    /// This is a Blueprint Room.
    BlueprintRoom(Room),
    /// A toolbox with a flashlight lies in this room.
    Toolbox(Room),
    /// The building's Warehouse opens from this node, and has batteries.
    Warehouse(Node),
    /// A darkness stands here, which a light will drive indoors.
    Darkness(VoidSpot),
    /// It has settled on the section that begins with this room.
    Settled(Room),
    /// The elevators' code.
    Code,
    /// The Substair opens on the Master Stair at this landing.
    MasterStair(SubstairLanding),
    /// This Scroll has one of the signs.
    Scroll(CallNumber),
    /// The sign at this place in the Heart's passcode, counted from 0.
    Sign(u8),
}

impl Clue {
    /// What it asks of someone who reads it at `given_by`.
    pub fn errands(&self, given_by: Source) -> impl Iterator<Item = Errand> {
        let runs = self.facts.split_inclusive(Fact::is_goal).filter_map(<[Fact]>::split_last);
        runs.filter(|(goal, _)| goal.is_goal()).map(move |(goal, directions)| Errand {
            given_by,
            directions: directions.to_vec(),
            goal: goal.clone(),
        })
    }
}

impl Fact {
    /// Whether it is something to be done, rather than the way to it or a matter of record.
    pub fn is_goal(&self) -> bool {
        self.leads_to().is_some()
            || matches!(
                self,
                Self::Lore(..)
                    | Self::Key(..)
                    | Self::ToolRoom(..)
                    | Self::Electrical(_)
                    | Self::Pliers(..)
                    | Self::Toolbox(_)
                    | Self::Warehouse(_)
                    | Self::Settled(_)
                    | Self::Code
            )
    }

    /// The address that it gives, if it gives one.
    pub fn address(&self) -> Option<Address> {
        Some(match *self {
            Self::StudyHall(room)
            | Self::Sticky(room)
            | Self::Key(_, room)
            | Self::Mouth(room)
            | Self::BlueprintRoom(room)
            | Self::Toolbox(room)
            | Self::Settled(room) => room.into(),
            Self::Book(call)
            | Self::Hidden(call, _)
            | Self::Half(call)
            | Self::Lore(call, _)
            | Self::Scroll(call) => call.place,
            Self::Stairwell(node, _)
            | Self::WayDown(node, _)
            | Self::Cabinet(node, _)
            | Self::Electrical(node)
            | Self::Lift(_, node)
            | Self::Ride(node, _)
            | Self::Warehouse(node) => node.into(),
            Self::Spiral(spiral, _) | Self::ToolRoom(spiral, _) => spiral.origin(),
            Self::Office(corridor, _) => Address::Overseer(corridor.floor),
            Self::Darkness(spot) => Address::Void(spot),
            _ => return None,
        })
    }

    /// The Clue that this fact sends a reader to, if it does.
    pub fn leads_to(&self) -> Option<Source> {
        Some(match *self {
            Self::StudyHall(room) | Self::Sticky(room) | Self::BlueprintRoom(room) => {
                Source::Paper(room.into())
            }
            Self::Book(call) | Self::Hidden(call, _) | Self::Half(call) => Source::Book(call),
            Self::Cabinet(node, _) => Source::Cabinet(Address::Stairwell(node.corridor)),
            Self::Office(corridor, _) => Source::Paper(Address::Overseer(corridor.floor)),
            Self::Darkness(spot) => Source::Paper(Address::Void(spot)),
            _ => return None,
        })
    }
}
