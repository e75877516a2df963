//! How each block is set for the eye.

use std::borrow::Cow;

use super::canvas::{Area, Canvas};
use super::glyphs::drawable;
use super::wrap::{Rows, natural_width};
use crate::text::{Align, Block, Paragraph, Role, Span};
use crate::window::Colours;

/// The least space between two things on one line.
pub(super) const GUTTER: usize = 2;

impl Canvas<'_> {
    pub(super) fn lay_out(&mut self, blocks: &[Block], area: Area) {
        for block in blocks {
            match block {
                Block::Heading { title, address } => {
                    let title = Span::new(Role::Title, title.clone());
                    self.spread(&[title], &[Span::new(Role::Address, address.clone())], false, area);
                }
                Block::Paragraph(paragraph) => self.paragraph(paragraph, area),
                Block::Gap => self.end_line(),
                Block::Rule => self.straight_rule(area),
                Block::Spread { left, right, leader } => self.spread(left, right, *leader, area),
                Block::Table(table) => self.table(table, area, Align::Left),
                Block::Picture(picture) => self.picture(picture, area),
                Block::Page(blocks) => self.page(blocks, area),
                Block::Either { seen, .. } => self.lay_out(seen, area),
            }
        }
    }

    pub(super) fn straight_rule(&mut self, area: Area) {
        self.rule(area, ["─"; 3], ["-"; 3]);
        self.end_line();
    }

    fn paragraph(&mut self, paragraph: &Paragraph, area: Area) {
        let area = paragraph.measure.map_or(area, |measure| area.middle(usize::from(measure).max(8)));
        let indents = [paragraph.first_indent, paragraph.indent].map(usize::from);
        // Deep indents shrink together, so that a hanging line still hangs.
        let (deepest, allowed) = (indents[0].max(indents[1]), area.width / 2);
        let indents =
            indents.map(|indent| if deepest > allowed { indent * allowed / deepest } else { indent });
        self.flow(
            &self.marked(&paragraph.spans),
            indents.map(|indent| area.indented(indent)),
            paragraph.align,
        );
    }

    /// `spans`, with commands in quotes where there is no colour to tell them from the words around them.
    pub(super) fn marked<'a>(&self, spans: &'a [Span]) -> Cow<'a, [Span]> {
        let is_command = |span: &Span| span.role == Role::Command;
        let is_prose = |span: &Span| !is_command(span) && span.text.contains(char::is_alphabetic);
        if self.window.colours != Colours::None
            || !spans.iter().any(is_command)
            || !spans.iter().any(is_prose)
        {
            return spans.into();
        }
        let quoted = |span: &Span| {
            if is_command(span) { Span::new(span.role, format!("'{}'", span.text)) } else { span.clone() }
        };
        spans.iter().map(quoted).collect()
    }

    /// Wraps `spans`, with its first line in one area and the rest in the other.
    pub(super) fn flow(&mut self, spans: &[Span], [mut area, later]: [Area; 2], align: Align) {
        let spans = drawable(spans, self.window.charset);
        let mut rows = Rows::new(&spans);
        loop {
            let row = rows.next_row(area.width);
            self.row(row, area.place(row.cells, align));
            self.end_line();
            if rows.is_done() {
                return;
            }
            area = later;
        }
    }

    /// The right end shares the last line of the left one if there is room, and otherwise goes below it.
    fn spread(&mut self, left: &[Span], right: &[Span], leader: bool, area: Area) {
        let (left, right) = (drawable(left, self.window.charset), drawable(right, self.window.charset));
        let right_cells = natural_width(&right);
        // A page number keeps a column to itself, as in a printed list of contents.
        let reserved = if leader && right_cells <= area.width / 4 { right_cells + GUTTER } else { 0 };
        let (mut rows, mut used) = (Rows::new(&left), 0);
        while !rows.is_done() {
            let row = rows.next_row(area.width - reserved);
            self.row(row, area.left);
            used = row.cells;
            if !rows.is_done() {
                self.end_line();
            }
        }
        let spare = area.width.saturating_sub(used + right_cells);
        if used > 0 && right_cells > 0 && spare < GUTTER {
            self.end_line();
        } else if leader && right_cells > 0 && spare > GUTTER + 1 {
            self.rule(Area { left: area.left + used + 1, width: spare - GUTTER }, ["."; 3], ["."; 3]);
        }
        self.flow(&right, [area; 2], Align::Right);
    }

    /// A page has a top and a bottom edge. Sides would go ragged wherever a font disagrees about a width.
    fn page(&mut self, blocks: &[Block], area: Area) {
        let margins = 2 * usize::from(self.window.page_margin());
        let widths =
            blocks.iter().map(|block| if let Block::Picture(picture) = block { picture.width } else { 0 });
        let widest = widths.fold(self.window.page_columns(), u16::max);
        let sheet = Area { width: area.width.min(usize::from(widest) + margins), ..area };
        self.rule(sheet, ["┌", "─", "┐"], [".", "-", "."]);
        self.end_line();
        let inside = sheet.middle(sheet.width.saturating_sub(margins).max(16));
        for block in blocks {
            match block {
                // A printer centres a table.
                Block::Table(table) => self.table(table, inside, Align::Centre),
                _ => self.lay_out(std::slice::from_ref(block), inside),
            }
        }
        self.rule(sheet, ["└", "─", "┘"], ["'", "-", "'"]);
        self.end_line();
    }
}
