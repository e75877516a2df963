//! Ways out of a place. To take one, a player must pass its gate; its passage then says what happens.

use std::borrow::Cow;

use crate::{Address, KeyLetter};

/// One way out of a place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The command that takes it, in lower case: `north`, `door`, `foyer g`, `floor 3`, `bathroom 2`.
    pub word: Cow<'static, str>,
    /// Where it leaves a player. A blocked exit leaves them where they are.
    pub to: Address,
    /// What sort of thing it is.
    pub way: Way,
    /// What a player needs in order to use it.
    pub gate: Gate,
    /// Whether it can be retraced, or taken at all.
    pub passage: Passage,
}

impl Exit {
    /// An open, two-way exit.
    pub(crate) fn new(word: impl Into<Cow<'static, str>>, way: Way, to: impl Into<Address>) -> Self {
        Self { word: word.into(), to: to.into(), way, gate: Gate::Open, passage: Passage::TwoWay }
    }

    pub(crate) fn gated(self, gate: Gate) -> Self {
        Self { gate, ..self }
    }

    pub(crate) fn locked(self, lock: Option<KeyLetter>) -> Self {
        self.gated(lock.map_or(Gate::Open, Gate::Key))
    }

    pub(crate) fn passing(self, passage: Passage) -> Self {
        Self { passage, ..self }
    }

    /// False if it is blocked for everyone.
    pub fn leads_anywhere(&self) -> bool {
        !matches!(self.passage, Passage::Blocked(_))
    }

    /// Whether it belongs on the `Exits:` line. An elevator's buttons and keypad do not.
    pub fn is_listed(&self) -> bool {
        self.way != Way::Ride
    }
}

/// What sort of thing an exit is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    /// A door.
    Door,
    /// An open doorway or arch.
    Arch,
    /// More corridor, or an aisle.
    Corridor,
    /// A flight of stairs, which tires.
    Stair,
    /// A mouth between two sections.
    Mouth,
    /// A grille, or a length of duct.
    Vent,
    /// A ride in an elevator.
    Ride,
    /// The drop from an Overseer Office.
    Chute,
    /// Open ground in the Void.
    Ground,
}

/// What a player must have, or have done, to use an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gate {
    /// Nothing.
    Open,
    /// This key.
    Key(KeyLetter),
    /// The screwdriver.
    Screwdriver,
    /// Both: a grille on the 13th floor.
    ScrewdriverAndKey(KeyLetter),
    /// Power to this building's elevators.
    Power,
    /// Power, and the code on the elevator's keypad.
    Keypad,
    /// The Heart's passcode.
    Passcode,
}

/// What becomes of someone who passes an exit's gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passage {
    /// They arrive, and an exit there leads back.
    TwoWay,
    /// They arrive, and no exit leads back.
    OneWay,
    /// As `OneWay`, through a spiral's shimmering door. In a corridor, it is a dead end once they are through.
    Mirage,
    /// They return to the landing that they came in from. `to` is for someone who came from none.
    Resumes,
    /// They stay where they are.
    Blocked(Obstacle),
}

/// What stops everyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// The door opens on a brick wall.
    Bricks,
    /// It opens on another locked door, with no keyhole.
    SecondDoor,
    /// It opens on a shaft with no bottom.
    Shaft,
    /// It opens on packed earth.
    Earth,
    /// It opens on the page edges of books, stacked solid from the other side.
    Books,
    /// The Overseer's door in a Foyer, which has no handle on this side.
    FarSide,
    /// A building spiral's door on the 13th floor.
    Thirteenth,
    /// The depth at which a bathroom turns everyone back.
    TooDeep,
}

impl Obstacle {
    /// A stable name for tools and content files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bricks => "bricks",
            Self::SecondDoor => "second_door",
            Self::Shaft => "shaft",
            Self::Earth => "earth",
            Self::Books => "books",
            Self::FarSide => "far_side",
            Self::Thirteenth => "thirteenth",
            Self::TooDeep => "too_deep",
        }
    }
}
