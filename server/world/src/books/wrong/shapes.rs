//! Text that loses its shape. The words are poured into whatever room each row has left.

use std::ops::Range;

use super::Wrong;
use crate::books::pen::Pen;
use crate::books::scatter::Scatter;
use crate::books::{Drawing, Face, Motif, Page, Part};

const ROWS: usize = 20;

pub(super) fn reshape(wrong: Wrong, pen: &mut Pen, page: &mut Page) {
    let text = pen.prose(1350);
    let (width, grip) = (usize::from(pen.format.columns.clamp(18, 72)), pen.grip as usize);
    let motif = match wrong {
        Wrong::Shaft => Motif::Shaft,
        Wrong::Hole => Motif::Hole,
        Wrong::Stair => Motif::Stair,
        Wrong::Fading => Motif::Fading,
        _ => Motif::Falling,
    };
    let mut drawing = Drawing::new(pen, motif, width, ROWS).counting(pen.grip);
    let mut words = text.split_whitespace().zip(0..).peekable();
    let (key, mut heap) = (pen.dice.bits(), vec![0; width]);
    for row in 0..ROWS {
        for stretch in stretches(motif, row, width, grip) {
            let mut line = Vec::new();
            let mut used = 0;
            // A word too long for the shaft goes in all the same, and rubs against its sides.
            let forced = |line: &Vec<_>| line.is_empty() && matches!(motif, Motif::Shaft | Motif::Stair);
            while let Some(word) = words.next_if(|(word, _)| {
                forced(&line) || used + line.len() + word.chars().count() <= stretch.len()
            }) {
                used += word.0.chars().count();
                line.push(word);
            }
            // Justified, so that the edges of the shape are sharp.
            let (gaps, slack) = (line.len().saturating_sub(1), stretch.len().saturating_sub(used));
            let slack = if words.peek().is_none() { gaps } else { slack };
            let mut column = if gaps == 0 && motif == Motif::Shaft {
                width.saturating_sub(used) / 2
            } else {
                stretch.start
            };
            for (at, (word, number)) in line.into_iter().enumerate() {
                let roll = Scatter::new(key, number).below(104) as usize;
                match motif {
                    Motif::Fading if roll < grip => {}
                    Motif::Fading if roll < grip * 3 / 2 => drawing.write(column, row, word, Face::Faint),
                    Motif::Falling if roll < grip => fall(&mut drawing, &mut heap, column, word),
                    Motif::Falling if row + grip / 12 >= ROWS => {}
                    _ => {
                        drawing.write(column, row, word, Face::Roman);
                        drawing.figure.words.push(word.into());
                    }
                }
                column += word.chars().count() + (slack + gaps.saturating_sub(at + 1)) / gaps.max(1);
            }
        }
    }
    *page = Page { number: page.number, parts: vec![Part::Drawing(drawing)], ..Page::default() };
}

/// The columns of a row that can take words.
fn stretches(motif: Motif, row: usize, width: usize, grip: usize) -> impl Iterator<Item = Range<usize>> {
    let middle = |across: usize| (width - across) / 2..(width + across) / 2;
    let (first, second) = match motif {
        Motif::Shaft => {
            (middle(width - (width - 4) * (grip * (ROWS + row) / (ROWS * 3 / 2)).min(100) / 100), 0..0)
        }
        Motif::Stair => {
            let fall = (width - 10) * grip / 100;
            let left = fall * (row / 2) / (ROWS / 2 - 1);
            (left..left + width - fall, 0..0)
        }
        Motif::Hole if row + 2 + grip * (ROWS - 4) / 100 >= ROWS => {
            let door = middle(2 + width * grip / 220);
            (0..door.start, door.end..width)
        }
        _ => (0..width, 0..0),
    };
    [first, second].into_iter().filter(|stretch| !stretch.is_empty())
}

/// Letters drop, and roll down the heap as sand does.
fn fall(drawing: &mut Drawing, heap: &mut [usize], column: usize, word: &str) {
    for (letter, at) in word.chars().zip(column..) {
        let mut at = (at + heap.len() / 2).min(heap.len() * 3 / 2) / 2;
        let lower = |at: usize, heap: &[usize]| {
            [at.wrapping_sub(1), at + 1]
                .into_iter()
                .find(|&side| heap.get(side).is_some_and(|&height| height + 1 < heap[at]))
        };
        while let Some(side) = lower(at, heap) {
            at = side;
        }
        heap[at] += 1;
        drawing.put(at, ROWS.saturating_sub(heap[at]), letter, Face::Faint);
    }
}
