//! Drawing on a grid of cells.

use endpaper_protocol::text::{Cell, Line, Picture, Rgb};
use endpaper_protocol::web::{Spot, Symbol};
use endpaper_world::Address;

use crate::messages::{fill, plain};

/// A finished map.
pub(super) struct Drawing {
    pub title: Line,
    pub picture: Picture,
    pub legend: Vec<Symbol>,
    pub places: Vec<Spot>,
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
    /// The symbols used so far, each with what it stands for.
    legend: Vec<Symbol>,
    places: Vec<Spot>,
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
        if self.legend.iter().all(|known| known.symbol != symbol) {
            self.legend.push(Symbol { symbol, meaning: meaning.to_owned() });
        }
        meaning.to_owned()
    }

    /// Lets a cell be tapped, to go to the place that is drawn there.
    pub fn place(&mut self, x: usize, y: usize, address: Address) {
        self.place_by(x, y, address, format!("go {address}"));
    }

    /// The same, for a place that `go` would not find. The first way given is kept.
    pub fn place_by(&mut self, x: usize, y: usize, address: Address, command: String) {
        if self.places.iter().all(|spot| (spot.x, spot.y) != (x, y)) {
            self.places.push(Spot { x, y, address: address.to_string(), command });
        }
    }

    /// Adds a sentence to the spoken form.
    pub fn tell(&mut self, sentence: Line) {
        self.spoken.push(plain(&sentence));
    }

    pub fn finish(mut self, title: Line) -> Drawing {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        self.rows.iter_mut().for_each(|row| row.resize(width, Cell::new(' ', b' ')));
        self.legend.sort_by_key(|entry| entry.symbol != '@');
        let picture = Picture {
            width: width as u16,
            cells: self.rows.concat(),
            centred: false,
            spoken: self.spoken.join("\n"),
        };
        Drawing { title, picture, legend: self.legend, places: self.places }
    }
}
