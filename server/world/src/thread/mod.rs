//! The progression: the Clues, keys and codes that lead from the Entrance to the Heart.
//!
//! The main thread is laid once for a seed (`laying`), by choosing among places that the architecture already has,
//! so that each step lies where the steps before it can reach. Every other Clue is worked out when it is asked for
//! (`network`). `audit` checks that all of them are true, and has a [`Guide`] follow the thread to its end.

pub mod audit;
mod catalogue;
mod clue;
mod guide;
mod laying;
mod network;
mod puzzle;
mod scout;

pub use clue::{Clue, Fact, Letter, Source, Topic};
pub use guide::Guide;
pub use puzzle::Puzzle;

use crate::things::{Item, Pliers};
use crate::{Address, Building, CallNumber, Elevator, Node, Room, VoidSpot, World};

/// Symbols on an elevator's keypad.
pub const KEYPAD_SYMBOLS: u8 = 12;
/// Named signs that the Heart's passcode is drawn from.
pub const DOOR_SIGNS: u8 = 48;
/// Symbols in the elevators' code, and signs in the passcode.
pub const CODE_LENGTH: usize = 5;

/// One seed's main thread.
#[derive(Clone, Debug)]
pub struct Thread {
    /// Its Clues, in the order that they are found.
    pub clues: Vec<(Source, Clue)>,
    /// What they ask for, in an order that wins.
    pub errands: Vec<Errand>,
    /// Where a spare key to the 13th floor lies, for someone who has spoilt the pliers.
    pub slip: (Source, Clue),
    /// The way from the Entrance's landing to the first building's door: `up` or `down`.
    pub first_turn: &'static str,
    /// The Study Hall where it begins.
    pub study_hall: Room,
    /// The first book.
    pub first_book: CallNumber,
    /// The first of the three Blueprint Rooms.
    pub first_sheet: Room,
    /// The elevator that its directions use, in the building whose 13th floor it climbs to.
    pub elevator: Elevator,
    /// Its node, on the floor where the thread first comes to that building.
    pub lift: Node,
    /// The pliers that make the key to that 13th floor.
    pub pliers: Pliers,
    /// The darkness that will go indoors.
    pub darkness: VoidSpot,
    /// The section where it settles.
    pub unlit: Node,
    /// The book that glows there.
    pub glowing: CallNumber,
    /// The elevators' code, as symbols counted from 0.
    pub code: [u8; CODE_LENGTH],
    /// The Heart's passcode, as signs counted from 0.
    pub passcode: [u8; CODE_LENGTH],
    /// For each sign, the building whose wall of Scrolls has it.
    pub walls: [Building; CODE_LENGTH],
    /// A room in each building where a toolbox lies.
    toolboxes: [Room; Building::COUNT],
    /// Everything else that it leaves lying about.
    pub left: Vec<(Address, Item)>,
}

/// One thing that a Clue asks for.
#[derive(Clone, Debug)]
pub struct Errand {
    /// The Clue.
    pub given_by: Source,
    /// How to get there.
    pub directions: Vec<Fact>,
    /// What is there.
    pub goal: Fact,
}

impl Thread {
    /// The main thread's Clue at `source`, if it has one there.
    pub fn clue(&self, source: &Source) -> Option<&Clue> {
        self.clues.iter().chain([&self.slip]).find(|(at, _)| at == source).map(|(_, clue)| clue)
    }

    /// The room of `building` where a toolbox lies.
    pub fn toolbox(&self, building: Building) -> Room {
        self.toolboxes[building.index()]
    }
}

/// What the thread leaves lying at `address`.
pub fn placed_at(world: &World, address: &Address) -> Vec<Item> {
    if !matches!(address, Address::Room(_) | Address::ToolRoom(_)) {
        return Vec::new();
    }
    let thread = world.thread();
    let toolbox = matches!(*address, Address::Room(room) if room == thread.toolbox(room.section.building()));
    let left = thread.left.iter().filter(|(at, _)| at == address).map(|&(_, item)| item);
    left.chain(toolbox.then_some(Item::Flashlight)).collect()
}
