//! Tables: in columns while every word fits, and as a list of records when the window is too narrow.

use std::borrow::Cow;

use super::canvas::{Area, Canvas};
use super::glyphs::drawable;
use super::layout::GUTTER;
use super::speech::record;
use super::wrap::{Rows, longest_word, natural_width};
use crate::text::{Align, Span, Table};

impl Canvas<'_> {
    pub(super) fn table(&mut self, table: &Table, area: Area, align: Align) {
        let charset = self.window.charset;
        let lines = [&table.head].into_iter().chain(&table.rows).chain([&table.foot]);
        let grid: Vec<Vec<_>> =
            lines.map(|row| row.iter().map(|cell| drawable(cell, charset)).collect()).collect();
        let Some(widths) = column_widths(&grid, area.width) else {
            return self.records(table, area);
        };
        let spanned = widths.iter().filter(|&&width| width > 0).map(|width| width + GUTTER).sum::<usize>();
        let area = Area { left: area.place(spanned.saturating_sub(GUTTER), align), ..area };
        let mut left = area.left;
        let columns: Vec<_> = (widths.iter().enumerate())
            .map(|(index, &width)| {
                let column = Area { left, width };
                left += if width > 0 { width + GUTTER } else { 0 };
                (column, table.columns.get(index).copied().unwrap_or_default())
            })
            .collect();
        let ruled = Area { width: (left - area.left).saturating_sub(GUTTER), ..area };
        for (index, cells) in grid.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            if index + 1 == grid.len() {
                self.straight_rule(ruled);
            }
            self.table_row(cells, &columns);
            if index == 0 {
                self.straight_rule(ruled);
            }
        }
    }

    fn table_row(&mut self, cells: &[Cow<'_, [Span]>], columns: &[(Area, Align)]) {
        let mut cells: Vec<_> = cells.iter().map(|cell| Rows::new(cell)).collect();
        loop {
            for (rows, &(column, align)) in cells.iter_mut().zip(columns) {
                let row = rows.next_row(column.width);
                self.row(row, column.place(row.cells, align));
            }
            self.end_line();
            if cells.iter().all(Rows::is_done) {
                return;
            }
        }
    }

    fn records(&mut self, table: &Table, area: Area) {
        for row in table.rows.iter().chain([&table.foot]).filter(|row| !row.is_empty()) {
            self.flow(&record(&table.head, row), [area, area.indented(GUTTER)], Align::Left);
        }
    }
}

/// Each column's width, taken from the widest first, or `None` if a word would have to be broken.
fn column_widths(grid: &[Vec<Cow<'_, [Span]>>], room: usize) -> Option<Vec<usize>> {
    let count = grid.iter().map(Vec::len).max().unwrap_or(0);
    let (mut widths, mut least) = (vec![0; count], vec![0; count]);
    for (column, cell) in grid.iter().flat_map(|row| row.iter().enumerate()) {
        widths[column] = natural_width(cell).min(room).max(widths[column]);
        least[column] = longest_word(cell).max(least[column]);
    }
    let gutters = GUTTER * widths.iter().filter(|&&width| width > 0).count().saturating_sub(1);
    for _ in room..widths.iter().sum::<usize>() + gutters {
        let widest = (0..count)
            .filter(|&column| widths[column] > least[column])
            .max_by_key(|&column| widths[column])?;
        widths[widest] -= 1;
    }
    Some(widths)
}
