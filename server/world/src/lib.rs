//! The Library as one function: (seed, address) to the facts of a place, or a page of a book.
//!
//! Nothing here does I/O, reads a clock or knows of a player, and no answer depends on what was asked first.

pub mod address;
pub mod annex;
pub mod audit;
pub mod books;
pub mod catalogue;
pub mod chance;
mod compass;
mod content;
pub mod decor;
mod key_letter;
pub mod layout;
pub mod lost;
pub mod place;
pub mod prowlers;
pub mod things;
pub mod thread;
mod world;

pub use address::*;
pub use compass::Compass;
pub use key_letter::KeyLetter;
pub use layout::{BuildingPlan, CorridorPlan, FloorPlan, Hand, Mouth, Section};
pub use place::*;
pub use world::World;

/// Saves hold addresses, so a release that moves any place raises this, and older saves are then refused.
pub const GENERATOR_VERSION: u32 = 1;
