//! The genres, and how each sets a page of its body.

mod illustrated;
mod narrative;
mod reckoning;
mod reference;
mod sung;

pub(super) use narrative::cast;
pub(super) use reference::{alphabet, guide_words};

use serde::Deserialize;

use super::pen::Pen;
use super::{Motif, Page};
use crate::chance::Dice;

/// What sort of book a book is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Genre {
    Novel,
    Treatise,
    Letters,
    Chronicle,
    Play,
    Verse,
    Scripture,
    Music,
    Dictionary,
    Grammar,
    Cookery,
    Ledger,
    Almanac,
    Games,
    Atlas,
    Bestiary,
    Herbal,
    Grimoire,
    Album,
    Scroll,
}

impl Genre {
    /// Every genre that is found on a shelf, and how common it is.
    pub const SHELVED: [(Self, u32); 19] = [
        (Self::Novel, 9),
        (Self::Treatise, 9),
        (Self::Letters, 4),
        (Self::Chronicle, 4),
        (Self::Play, 3),
        (Self::Verse, 6),
        (Self::Scripture, 5),
        (Self::Music, 4),
        (Self::Dictionary, 4),
        (Self::Grammar, 3),
        (Self::Cookery, 2),
        (Self::Ledger, 3),
        (Self::Almanac, 4),
        (Self::Games, 3),
        (Self::Atlas, 7),
        (Self::Bestiary, 8),
        (Self::Herbal, 6),
        (Self::Grimoire, 4),
        (Self::Album, 12),
    ];

    pub(super) fn draw(dice: &mut Dice) -> Self {
        dice.weighted(&Self::SHELVED, |genre| genre.1).map_or(Self::Novel, |genre| genre.0)
    }

    pub(super) fn is_indexed(self) -> bool {
        use Genre::{Atlas, Bestiary, Chronicle, Cookery, Grimoire, Herbal, Letters, Treatise};
        matches!(self, Treatise | Letters | Chronicle | Cookery | Atlas | Bestiary | Herbal | Grimoire)
    }

    pub(super) fn frontispieces(self) -> &'static [Motif] {
        match self {
            Self::Novel | Self::Chronicle | Self::Play => &[Motif::Landscape, Motif::Arcade, Motif::Portrait],
            Self::Letters | Self::Verse => &[Motif::Portrait, Motif::Landscape],
            Self::Scripture | Self::Music => &[Motif::Window, Motif::Rosette, Motif::Carpet],
            Self::Almanac | Self::Atlas => &[Motif::Planet, Motif::Landscape],
            Self::Bestiary => &[Motif::Moth, Motif::Medusa],
            Self::Herbal | Self::Cookery => &[Motif::Plant],
            Self::Grimoire => &[Motif::Sigil, Motif::Arcade],
            _ => &[Motif::Portrait, Motif::Crystal, Motif::Tiles, Motif::Rosette],
        }
    }

    pub(super) fn set(self, pen: &mut Pen, page: &mut Page) {
        match self {
            Self::Novel | Self::Scroll => narrative::novel(pen, page),
            Self::Treatise => narrative::treatise(pen, page),
            Self::Letters => narrative::letter(pen, page),
            Self::Chronicle => narrative::annals(pen, page),
            Self::Play => narrative::scene(pen, page),
            Self::Verse => sung::poem(pen, page),
            Self::Scripture => sung::scripture(pen, page),
            Self::Music => sung::song(pen, page),
            Self::Dictionary => reference::dictionary(pen, page),
            Self::Grammar => reference::grammar(pen, page),
            Self::Cookery => reference::recipe(pen, page),
            Self::Ledger => reckoning::ledger(pen, page),
            Self::Almanac => reckoning::almanac(pen, page),
            Self::Games => reckoning::game(pen, page),
            Self::Atlas => illustrated::atlas(pen, page),
            Self::Bestiary => illustrated::bestiary(pen, page),
            Self::Herbal => illustrated::herbal(pen, page),
            Self::Grimoire => illustrated::grimoire(pen, page),
            Self::Album => illustrated::album(pen, page),
        }
    }
}
