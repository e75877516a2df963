//! Colour plates: grids of square pixels, each a tone on a palette's ramp.
//!
//! A plate is painted at the size that the reader has room for, from draws that do not depend on that size.
//! Floats are used freely here, since nothing is saved about a picture.

mod canvas;
mod creatures;
mod growth;
mod noise;
mod ornament;
mod palette;
mod plant;
mod scenes;
mod textiles;

pub use palette::Palette;

use self::canvas::Canvas;
use self::palette::Suits;
use super::pen::{Habit, Pen};
use super::scatter::Scatter;
use super::{Figure, Motif, Part, Wrong};

/// The widest that a plate is painted.
const WIDEST: u16 = 64;

/// A picture in colour. Two pixels, one above the other, fill a character cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plate {
    /// Pixels in a row.
    pub width: u16,
    /// The pixels, row by row, in an even number of rows: [`Plate::PAPER`], or from 1 to 255 along the ramp.
    pub tones: Vec<u8>,
    /// Its inks.
    pub palette: &'static Palette,
    /// Words printed over it.
    pub labels: Vec<Label>,
    /// What it shows.
    pub figure: Figure,
    /// Someone who should not be in it.
    pub visitor: Option<Figure>,
    /// A map's towns, in two-hundredths of its width from the top left corner.
    towns: Vec<[u32; 2]>,
}

/// Words on a plate, placed in character cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Label {
    pub column: u16,
    pub row: u16,
    pub text: String,
}

impl Plate {
    /// The tone of a pixel that is left unprinted.
    pub const PAPER: u8 = 0;

    /// Labels a map's towns, and gives each one's name and position.
    pub(super) fn name_towns(&mut self, mut name: impl FnMut() -> String) -> Vec<(String, [u32; 2])> {
        let named: Vec<_> = self.towns.iter().map(|&town| (name(), town)).collect();
        let width = u32::from(self.width);
        for (name, [x, y]) in &named {
            let (column, row, len) =
                ((x * width / 200) as u16, (y * width / 400) as u16, name.chars().count() as u16);
            let (column, text) = match column + len < self.width {
                true => (column, format!("*{name}")),
                false => (column.saturating_sub(len), format!("{name}*")),
            };
            if self.labels.iter().all(|other| other.row != row) {
                self.labels.push(Label { column, row, text });
            }
            self.figure.words.push(name.clone());
        }
        named
    }
}

impl From<Plate> for Part {
    fn from(plate: Plate) -> Self {
        Self::Plate(plate)
    }
}

/// How much of a page a plate takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Size {
    Full,
    /// With text above and below.
    Inset,
    /// A row of small things.
    Strip,
    /// A headpiece.
    Band,
    /// A small square.
    Device,
}

pub(super) fn paint(pen: &mut Pen, motif: Motif, size: Size) -> Plate {
    let width = usize::from(pen.format.columns.clamp(16, WIDEST)) & !1;
    let rows = |of_64: usize| (width * of_64).div_ceil(128) * 2;
    let mut canvas = match size {
        Size::Full => Canvas::new(width, rows(36), 64.0 / 36.0),
        Size::Inset => Canvas::new(width, rows(24), 64.0 / 24.0),
        Size::Strip => Canvas::new(width, rows(8), 8.0),
        Size::Band => Canvas::new(width, 4, 16.0),
        Size::Device => Canvas::new(width.min(22), width.min(22), 1.0),
    };
    // A printer's ornaments are the same all through a book.
    let own = matches!(motif, Motif::Frieze | Motif::Emblem | Motif::Moons);
    let mut dice = Scatter::new(if own { pen.book.style } else { pen.dice.bits() }, motif as u64);
    let mut towns = Vec::new();
    let (sheet, draw) = (&mut canvas, &mut dice);
    let (suits, count) = match motif {
        Motif::Emblem => (Suits::Pattern, ornament::rosette(sheet, draw, false)),
        Motif::Frieze => (Suits::Pattern, textiles::frieze(sheet, draw)),
        Motif::Carpet => (Suits::Pattern, textiles::carpet(sheet, draw)),
        Motif::Tartan => (Suits::Pattern, textiles::tartan(sheet, draw)),
        Motif::Tiles => (Suits::Pattern, textiles::tiles(sheet, draw)),
        Motif::Swatches => (Suits::Pattern, textiles::swatches(sheet, draw)),
        Motif::Marbling => (Suits::Pattern, ornament::marbling(sheet, draw)),
        Motif::Window => (Suits::Pattern, ornament::window(sheet, draw)),
        Motif::Sigil => (Suits::Sky, ornament::sigil(sheet, draw)),
        Motif::Automaton => (Suits::Pattern, growth::automaton(sheet, draw)),
        Motif::Crystal => (Suits::Pattern, growth::crystal(sheet, draw)),
        Motif::Map => (Suits::Chart, scenes::map(sheet, draw, &mut towns)),
        Motif::Landscape => (Suits::Sky, scenes::landscape(sheet, draw)),
        Motif::Arcade => (Suits::Sky, scenes::arcade(sheet, draw)),
        Motif::Planet => (Suits::Sky, scenes::planet(sheet, draw)),
        Motif::Moons => (Suits::Sky, scenes::moons(sheet, pen.page)),
        Motif::Portrait => (Suits::Sky, creatures::portrait(sheet, draw)),
        Motif::Moth => (Suits::Specimen, creatures::moth(sheet, draw)),
        Motif::Beetle => (Suits::Specimen, creatures::beetle(sheet, draw)),
        Motif::Fish => (Suits::Specimen, creatures::fish(sheet, draw)),
        Motif::Medusa => (Suits::Sky, creatures::medusa(sheet, draw)),
        Motif::Plant => (Suits::Plant, plant::plant(sheet, draw)),
        _ => (Suits::Pattern, ornament::rosette(sheet, draw, true)),
    };
    let one_set_of_inks = own || suits == Suits::Chart;
    let palette = Palette::pick(
        suits,
        if one_set_of_inks { pen.habit(Habit::Palette, 1 << 20) } else { dice.below(1 << 20) },
    );
    let haunted = pen.book.wrong() == Some(Wrong::Visitor) && pen.grip > 0 && !own;
    let visitor = haunted.then(|| {
        creatures::visitor(&mut canvas, palette, pen.grip);
        Motif::Visitor.counting((101 - pen.grip).div_ceil(2))
    });
    let (width, tones) = canvas.finish();
    Plate { width, tones, palette, labels: Vec::new(), figure: motif.counting(count), visitor, towns }
}
