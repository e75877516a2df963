//! Writing rows, rules and pictures straight into the output buffer.

use super::colour::{Layer, RESET, Tone, role_escape};
use super::glyphs::{char_cells, drawable, draws};
use super::wrap::{Row, Rows};
use crate::text::{Align, Cell, Picture, Role, Span};
use crate::window::{Charset, Colours, Window};

/// The columns that something is set in.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: usize,
    pub width: usize,
}

impl Area {
    /// The column at which something `cells` wide starts.
    pub fn place(self, cells: usize, align: Align) -> usize {
        let spare = self.width.saturating_sub(cells);
        match align {
            Align::Left => self.left,
            Align::Centre => self.left + spare / 2,
            Align::Right => self.left + spare,
        }
    }

    /// The middle `width` columns, or all of them if they are fewer.
    pub fn middle(self, width: usize) -> Self {
        Self { left: self.place(width, Align::Centre), width: width.min(self.width) }
    }

    /// The same area, starting `cells` further right.
    pub fn indented(self, cells: usize) -> Self {
        Self { left: self.left + cells, width: self.width - cells }
    }
}

/// A terminal being written from left to right and top to bottom.
pub(super) struct Canvas<'a> {
    pub window: Window,
    newline: &'static [u8],
    out: &'a mut Vec<u8>,
    column: usize,
}

impl<'a> Canvas<'a> {
    pub fn new(window: &Window, newline: &'static [u8], out: &'a mut Vec<u8>) -> Self {
        let colours = if window.spoken { Colours::None } else { window.colours };
        let window = Window { columns: window.columns.max(Window::NARROWEST), colours, ..*window };
        Self { window, newline, out, column: 0 }
    }

    pub fn whole_width(&self) -> Area {
        Area { left: 0, width: self.window.columns.into() }
    }

    pub fn end_line(&mut self) {
        self.out.extend_from_slice(self.newline);
        self.column = 0;
    }

    fn move_to(&mut self, column: usize) {
        self.out.resize(self.out.len() + column.saturating_sub(self.column), b' ');
        self.column = self.column.max(column);
    }

    /// Writes `row` from `column` on. Every style ends with its text, so none leaks past a line.
    pub fn row(&mut self, row: Row<'_>, column: usize) {
        for (span, text) in row.pieces() {
            self.move_to(column);
            let plain_length = self.out.len();
            self.out.extend_from_slice(role_escape(span.role, self.window.colours).as_bytes());
            if let Some(tone) = span.colour.and_then(|colour| Tone::legible(colour, self.window.colours)) {
                tone.write(Layer::Ink, self.out);
            }
            let is_styled = self.out.len() > plain_length;
            self.out.extend_from_slice(text.as_bytes());
            if is_styled {
                self.out.extend_from_slice(RESET);
            }
        }
        self.column += row.cells;
    }

    /// Fills `area` faintly with `[start, middle, end]`, each one cell wide: `fine` if it can be drawn.
    pub fn rule(&mut self, area: Area, fine: [&str; 3], ascii: [&str; 3]) {
        let [start, middle, end] = if self.window.charset == Charset::Utf8 { fine } else { ascii };
        let faint = role_escape(Role::Faint, self.window.colours);
        self.move_to(area.left);
        self.out.extend_from_slice(faint.as_bytes());
        for cell in 0..area.width {
            let glyph = match cell {
                0 => start,
                _ if cell + 1 == area.width => end,
                _ => middle,
            };
            self.out.extend_from_slice(glyph.as_bytes());
        }
        if !faint.is_empty() {
            self.out.extend_from_slice(RESET);
        }
        self.column += area.width;
    }

    pub fn prompt(&mut self, spans: &[Span]) {
        let spans = drawable(spans, self.window.charset);
        let mut rows = Rows::new(&spans);
        loop {
            let row = rows.next_row(usize::from(self.window.columns) - 1);
            self.row(row, 0);
            if rows.is_done() {
                break;
            }
            self.end_line();
        }
        if spans.last().is_some_and(|span| span.text.ends_with(' ')) {
            self.out.push(b' ');
        }
    }

    /// A picture too wide for `area` may use the whole window. Past that, a centred one loses both edges.
    pub fn picture(&mut self, picture: &Picture, area: Area) {
        let width = usize::from(picture.width).max(1);
        let area = if width > area.width { self.whole_width() } else { area };
        let shown = width.min(area.width);
        let left = area.place(shown, if picture.centred { Align::Centre } else { Align::Left });
        let cropped = if picture.centred { (width - shown) / 2 } else { 0 };
        for row in picture.cells.chunks(width) {
            let mut worn = (None, None);
            for (offset, cell) in row.iter().skip(cropped).take(shown).enumerate() {
                let (glyph, tones) = self.appearance(cell);
                let is_blank = glyph == ' ' && tones.1.is_none();
                // Blanks are written only when something follows them, and never on a coloured ground.
                if !is_blank || worn.1.is_some() {
                    self.move_to(left + offset);
                    self.change_tones(worn, tones);
                    worn = tones;
                }
                if !is_blank {
                    self.out.extend_from_slice(glyph.encode_utf8(&mut [0; 4]).as_bytes());
                    self.column += 1;
                }
            }
            self.change_tones(worn, (None, None));
            self.end_line();
        }
    }

    fn appearance(&self, cell: &Cell) -> (char, Tones) {
        let Window { charset, colours, .. } = self.window;
        let fine = if colours == Colours::None { cell.mono } else { cell.glyph };
        let is_fine = charset == Charset::Utf8 && draws(charset, fine) && char_cells(fine) == 1;
        let glyph = match cell.ascii {
            _ if is_fine => fine,
            b' '..=b'~' => char::from(cell.ascii),
            _ => '?',
        };
        let nearest = |colour| Tone::nearest(colour, colours);
        // Block elements are pixels, and keep their colour. Other glyphs are read against the background.
        let tones = if is_fine && (cell.ground.is_some() || matches!(glyph, '\u{2580}'..='\u{259f}')) {
            (cell.ink.and_then(nearest), cell.ground.and_then(nearest))
        } else if glyph == ' ' {
            (None, cell.ground.and_then(nearest))
        } else {
            (cell.ink.or(cell.ground).and_then(|ink| Tone::legible(ink, colours)), None)
        };
        (glyph, tones)
    }

    fn change_tones(&mut self, mut worn: Tones, wanted: Tones) {
        if worn.0.is_some() && wanted.0.is_none() || worn.1.is_some() && wanted.1.is_none() {
            self.out.extend_from_slice(RESET);
            worn = (None, None);
        }
        for (layer, worn, wanted) in [(Layer::Ink, worn.0, wanted.0), (Layer::Ground, worn.1, wanted.1)] {
            if let Some(tone) = wanted.filter(|_| wanted != worn) {
                tone.write(layer, self.out);
            }
        }
    }
}

/// A cell's ink and ground.
type Tones = (Option<Tone>, Option<Tone>);
