//! How each block is put for a screen reader: words in order, with no padding, rules or pictures.

use super::canvas::Canvas;
use crate::text::{Align, Block, Line, Span};

impl Canvas<'_> {
    pub(super) fn speak(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Heading { title, address } => {
                    self.say(&record(&[], &[title, address].map(|text| vec![Span::plain(text.clone())])));
                }
                Block::Paragraph(paragraph) => self.say(&self.marked(&paragraph.spans)),
                Block::Gap | Block::Rule => {}
                Block::Spread { left, right, .. } => self.say(&record(&[], &[left.clone(), right.clone()])),
                Block::Table(table) => {
                    for row in table.rows.iter().chain([&table.foot]) {
                        self.say(&record(&table.head, row));
                    }
                }
                Block::Picture(picture) => self.say(&[Span::plain(picture.spoken.clone())]),
                Block::Page(spoken) | Block::Either { spoken, .. } => self.speak(spoken),
            }
        }
    }

    fn say(&mut self, spans: &[Span]) {
        if !is_blank(spans) {
            self.flow(spans, [self.whole_width(); 2], Align::Left);
        }
    }
}

fn is_blank(spans: &[Span]) -> bool {
    spans.iter().all(|span| span.text.trim().is_empty())
}

/// A row as one sentence. The first cell is its subject, and each of the others follows its heading.
pub(super) fn record(head: &[Line], row: &[Line]) -> Line {
    let mut record = Line::new();
    for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !is_blank(cell)) {
        if let Some(last) = record.last() {
            let is_punctuated = last.text.ends_with([':', ',', ';', '.', '!', '?']);
            record.push(Span::plain(if is_punctuated { " " } else { ", " }));
        }
        if let Some(heading) = head.get(column).filter(|heading| column > 0 && !is_blank(heading)) {
            record.extend_from_slice(heading);
            record.push(Span::plain(": "));
        }
        record.extend_from_slice(cell);
    }
    record
}
