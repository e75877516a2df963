//! Pictures made of character cells.

use super::Rgb;

/// One cell, about twice as tall as it is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// What is drawn where there is colour. One cell wide.
    pub glyph: char,
    /// What is drawn where there is no colour, but all of Unicode. One cell wide.
    pub mono: char,
    /// What is drawn where there is only ASCII or Latin-1.
    pub ascii: u8,
    /// The ink, or the reader's own.
    pub ink: Option<Rgb>,
    /// The ground, or the reader's own.
    pub ground: Option<Rgb>,
}

impl Cell {
    /// An uncoloured cell.
    pub const fn new(glyph: char, ascii: u8) -> Self {
        Self { glyph, mono: glyph, ascii, ink: None, ground: None }
    }
}

/// A grid that never wraps. Its maker sizes it for the window; renderers crop what is still too wide.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    /// Cells in a row.
    pub width: u16,
    /// The cells, row by row.
    pub cells: Vec<Cell>,
    /// Whether it is centred, or flush left.
    pub centred: bool,
    /// What is said in its place.
    pub spoken: String,
}
