//! What Filing Cabinets and Administration records say, before it is put into words.

use super::Exit;
use crate::Address;
use crate::layout::{BuildingPlan, FloorPlan};

/// The contents of a Filing Cabinet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listing {
    /// The doors of a spiral's landings near its origin, from the highest landing to the lowest.
    Landings(Vec<ListingLine>),
    /// A stairwell's directions through the vents to this floor's Overseer Office.
    Vents {
        /// The junction whose `office` exit opens into it.
        junction: Address,
        /// The exit words that lead there, from the junction behind this stairwell's grille.
        route: Vec<&'static str>,
    },
}

/// One landing in a cabinet's listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListingLine {
    /// Landings above the origin; below it, negative.
    pub level: i32,
    /// The landing.
    pub landing: Address,
    /// Its exits, but for `up` and `down`.
    pub doors: Vec<Exit>,
}

/// The records in one room of an Administration Complex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Records {
    /// The first room has the building's variables.
    Building(BuildingPlan),
    /// Each later room has those of up to ten floors.
    Floors(Vec<FloorPlan>),
}
