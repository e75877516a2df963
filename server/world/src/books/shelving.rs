//! Collections: which work stands at a call number, by whom, and in what language.

use super::language::{FAMILIES, SISTERS};
use super::{Genre, LanguageId};
use crate::chance::{Dice, Seed};
use crate::{Building, CallNumber, Shelf, ShelfKind};

/// Neighbours are taken so many at a time, and now and then are the volumes of one work.
const SET: u16 = 3;
const FAMILIES_IN_A_BUILDING: u32 = FAMILIES / Building::COUNT as u32;

/// A work, as against one volume of it.
pub(super) struct Work {
    /// For all that its volumes share.
    pub seed: Seed,
    pub genre: Genre,
    pub language: LanguageId,
    /// Which of that language's authors wrote it.
    pub author: u32,
    /// Counted from 1, if there are several.
    pub volume: Option<u16>,
}

impl Work {
    pub fn at(library: &Seed, shelf: &Shelf, call: &CallNumber) -> Self {
        let set = (call.book - 1) / SET;
        let in_rows = matches!(shelf.kind, ShelfKind::Stacks | ShelfKind::Office | ShelfKind::Warehouse);
        let whole = (set + 1) * SET <= shelf.books;
        let is_set =
            in_rows && whole && library.hash("set", (&call.place, call.shelf, set)).is_multiple_of(9);
        let first = if is_set { set * SET + 1 } else { call.book };
        let seed = library.derive("work", (&call.place, call.shelf, first));
        let mut dice = seed.dice("work", ());
        let (mut author, genre) = (dice.below(40), Genre::draw(&mut dice));
        let language = match shelf.kind {
            ShelfKind::Kiosk => {
                let mut kiosk = library.dice("kiosk", (&call.place, call.shelf));
                author = kiosk.below(40);
                regional(library, call, &mut kiosk)
            }
            ShelfKind::Storage => {
                let mut room = library.dice("storage languages", call.place);
                let (count, first, step) =
                    (room.range(3..=5), room.below(LanguageId::COUNT), room.range(97..=900));
                // Dealt round in turn, so that even a small heap has them all.
                let turn = (u32::from(call.shelf) + u32::from(call.book)) % count;
                LanguageId((first + turn * step) % LanguageId::COUNT)
            }
            ShelfKind::Warehouse => LanguageId(dice.below(LanguageId::COUNT)),
            _ => regional(library, call, &mut dice),
        };
        Self { seed, genre, language, author, volume: is_set.then_some(call.book - first + 1) }
    }
}

/// Mostly one of the section's own three families, often another of the building's, and sometimes a stranger.
fn regional(library: &Seed, call: &CallNumber, dice: &mut Dice) -> LanguageId {
    let building = call.place.building().map_or(0, Building::index) as u32;
    let section = call.place.node().map_or(call.place, Into::into);
    let local = |which: u32| (library.hash("section family", (&section, which)) >> 32) as u32;
    let family = match dice.below(100) {
        0..60 => building * FAMILIES_IN_A_BUILDING + local(dice.below(3)) % FAMILIES_IN_A_BUILDING,
        60..90 => building * FAMILIES_IN_A_BUILDING + dice.below(FAMILIES_IN_A_BUILDING),
        _ => dice.below(FAMILIES),
    };
    LanguageId(family * SISTERS + dice.below(SISTERS))
}
