//! Pictures in lines and letters: music, diagrams and plans.

mod diagrams;
mod plan;
mod staves;

pub(super) use diagrams::{board, graph, maze, pedigree, square, stars};
pub use plan::RoomPlan;
pub(super) use staves::staves;

use super::language::plain_glyph;
use super::pen::Pen;
use super::{Face, Figure, Motif, Spelling};

/// A grid of characters, each one cell wide. In the ASCII spelling they are all ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Cells in a row.
    pub width: u16,
    /// The cells, row by row.
    pub cells: Vec<(char, Face)>,
    /// What it shows.
    pub figure: Figure,
    spelling: Spelling,
}

impl Drawing {
    pub(super) fn new(pen: &Pen, motif: Motif, width: usize, height: usize) -> Self {
        Self {
            width: width as u16,
            cells: vec![(' ', Face::Roman); width * height],
            figure: motif.counting(0),
            spelling: pen.format.spelling,
        }
    }

    /// Draws a glyph, if the place is on the grid.
    #[inline]
    pub(super) fn put(&mut self, column: usize, row: usize, glyph: char, face: Face) {
        let width = usize::from(self.width);
        if let Some(cell) = self.cells.get_mut(row * width + column).filter(|_| column < width) {
            *cell = (if self.spelling == Spelling::Ascii { plain_glyph(glyph) } else { glyph }, face);
        }
    }

    pub(super) fn write(&mut self, column: usize, row: usize, text: &str, face: Face) {
        text.chars().zip(column..).for_each(|(glyph, column)| self.put(column, row, glyph, face));
    }

    pub(super) fn counting(mut self, count: u32) -> Self {
        self.figure.count = count;
        self
    }
}

/// The line-drawing glyph with these arms.
fn junction([up, right, down, left]: [bool; 4]) -> char {
    const GLYPHS: [char; 16] =
        [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    GLYPHS[usize::from(up) | usize::from(right) << 1 | usize::from(down) << 2 | usize::from(left) << 3]
}

/// The width that a drawing which stretches should take.
fn room(pen: &Pen) -> usize {
    usize::from(pen.format.columns.clamp(18, 64))
}
