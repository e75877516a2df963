//! Drawing on a grid of cells.

use endpaper_protocol::text::{Cell, Line, Picture, Rgb, Role, Span};

use crate::messages::{fill, plain};

/// A finished map.
pub(super) struct Drawing {
    pub title: Line,
    pub picture: Picture,
    pub legend: Line,
}

/// Inks that can be read on both light and dark grounds.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Plain,
    Faint,
    You,
}

#[derive(Default)]
pub(super) struct Canvas {
    rows: Vec<Vec<Cell>>,
    /// The symbols used so far, each with the message that names it.
    legend: Vec<(char, String)>,
    spoken: Vec<String>,
}

impl Canvas {
    /// Writes `text` rightward from a cell.
    pub fn put(&mut self, x: usize, y: usize, ink: Ink, text: &str) {
        if self.rows.len() <= y {
            self.rows.resize(y + 1, Vec::new());
        }
        let ink = match ink {
            Ink::Plain => None,
            Ink::Faint => Some(Rgb(128, 124, 116)),
            Ink::You => Some(Rgb(206, 112, 24)),
        };
        for (glyph, x) in text.chars().zip(x..) {
            let ascii = match glyph {
                '─' => b'-',
                '│' => b'|',
                '┌' | '┘' | '├' => b'+',
                '·' => b'.',
                _ => u8::try_from(glyph).unwrap_or(b'?'),
            };
            let row = &mut self.rows[y];
            row.resize(row.len().max(x + 1), Cell::new(' ', b' '));
            row[x] = Cell { ink, ..Cell::new(glyph, ascii) };
        }
    }

    /// Draws the symbol of `map.symbol.NAME`, adds it to the legend, and gives what it is called.
    pub fn symbol(&mut self, x: usize, y: usize, name: &str) -> String {
        let entry = plain(&fill(&format!("map.symbol.{name}"), 0, &[]));
        let (symbol, meaning) = entry.split_once(' ').unwrap_or_default();
        let ink = match name {
            "you" => Ink::You,
            "unknown" => Ink::Faint,
            _ => Ink::Plain,
        };
        self.put(x, y, ink, symbol);
        let symbol = symbol.chars().next().unwrap_or(' ');
        if self.legend.iter().all(|(known, _)| *known != symbol) {
            self.legend.push((symbol, meaning.to_owned()));
        }
        meaning.to_owned()
    }

    /// Adds a sentence to the spoken form.
    pub fn tell(&mut self, sentence: Line) {
        self.spoken.push(plain(&sentence));
    }

    pub fn finish(mut self, title: Line) -> Drawing {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        self.rows.iter_mut().for_each(|row| row.resize(width, Cell::new(' ', b' ')));
        self.legend.sort_by_key(|(symbol, _)| *symbol != '@');
        let legend: Vec<_> =
            self.legend.iter().map(|(symbol, meaning)| format!("{symbol} {meaning}")).collect();
        let picture = Picture {
            width: width as u16,
            cells: self.rows.concat(),
            centred: false,
            spoken: self.spoken.join("\n"),
        };
        Drawing { title, picture, legend: vec![Span::new(Role::Faint, legend.join(", "))] }
    }
}
