//! A tune on five lines: two phrases that begin alike, of which the second comes home.

use super::Drawing;
use crate::books::pen::Pen;
use crate::books::{Face, Motif};

const BARS: usize = 8;
/// Five lines and four spaces. A note's pitch is its row, from 0 at the top.
const ROWS: usize = 9;
const MARGIN: usize = 4;
const SOLFA: [&str; 7] = ["do", "re", "mi", "fa", "sol", "la", "ti"];

#[derive(Clone, Copy)]
struct Note {
    row: usize,
    /// In half beats.
    length: usize,
}

pub(in crate::books) fn staves(pen: &mut Pen, beats: u32) -> Drawing {
    let home = pen.dice.range(5, 8) as usize;
    let bars = compose(pen, beats as usize, home);
    let bar_width = beats as usize * 4 + 1;
    let fits = usize::from(pen.format.columns).saturating_sub(MARGIN) / bar_width;
    let across = [4, 2].into_iter().find(|&bars| bars <= fits).unwrap_or(1);
    let width = MARGIN + across * bar_width;
    let mut drawing = Drawing::new(pen, Motif::Staves, width, BARS / across * (ROWS + 1) - 1).counting(beats);
    for (system, bars) in bars.chunks(across).enumerate() {
        let top = system * (ROWS + 1);
        for row in 0..ROWS {
            if row % 2 == 0 {
                (0..width).for_each(|column| drawing.put(column, top + row, '─', Face::Faint));
            }
            for bar in 0..=across {
                let column = if bar == 0 { 0 } else { MARGIN + bar * bar_width - 1 };
                let arms = [row > 0, bar < across && row % 2 == 0, row + 1 < ROWS, bar > 0 && row % 2 == 0];
                let last = bar == across && (system + 1) * across == BARS;
                drawing.put(column, top + row, if last { '║' } else { super::junction(arms) }, Face::Faint);
            }
        }
        drawing.put(1, top + home, '§', Face::Rubric);
        if system == 0 {
            drawing.write(2, top + 3, &pen.number(beats), Face::Rubric);
        }
        for (bar, notes) in bars.iter().enumerate() {
            engrave(&mut drawing, notes, MARGIN + bar * bar_width, top);
        }
    }
    let sung = |notes: &Vec<Note>| {
        notes.iter().map(|note| SOLFA[(home + 14 - note.row) % 7]).collect::<Vec<_>>().join(" ")
    };
    drawing.figure.words = bars.iter().map(sung).collect();
    drawing
}

fn compose(pen: &mut Pen, beats: usize, home: usize) -> Vec<Vec<Note>> {
    let mut row = home;
    let mut bars: Vec<Vec<Note>> = Vec::new();
    for bar in 0..BARS {
        let mut notes = Vec::new();
        let mut left = beats * 2;
        while left > 0 {
            let lengths: &[usize] = match pen.dice.below(10) {
                _ if bar % 4 == 3 && left <= 4 => &[left],
                0..3 => &[1, 1],
                3 if left >= 4 && bar % 4 != 3 => &[4],
                _ => &[2],
            };
            for &length in lengths {
                // Mostly by step, and back towards the middle from either edge.
                let leap = pen.dice.pick(&[1, 1, 1, 1, 2, 2, 0, 3]);
                let rises = pen.dice.below(ROWS as u32 + 1) as usize <= row;
                row = if rises { row.saturating_sub(leap) } else { (row + leap).min(ROWS - 1) };
                notes.push(Note { row, length });
                left -= length;
            }
        }
        if let (Some(last), 3) = (notes.last_mut(), bar % 4) {
            last.row = if bar == 3 { home - 4 } else { home };
        }
        bars.push(if matches!(bar, 4 | 5) { bars[bar - 4].clone() } else { notes });
        row = bars[bar].last().map_or(home, |note| note.row);
    }
    bars
}

/// Stems point away from the nearer edge, and a pair of half beats shares a beam.
fn engrave(drawing: &mut Drawing, notes: &[Note], mut column: usize, top: usize) {
    let mut rest = notes;
    while let Some(first) = rest.first() {
        let (group, after) = rest.split_at(if first.length == 1 { 2 } else { 1 });
        rest = after;
        let (highest, lowest) =
            group.iter().fold((ROWS, 0), |(high, low), note| (high.min(note.row), low.max(note.row)));
        let up = highest + lowest >= ROWS;
        let end = if up { highest.saturating_sub(2) } else { (lowest + 2).min(ROWS - 1) };
        if group.len() == 2 {
            drawing.write(column + 1, top + end, if up { "┏━┓" } else { "┗━┛" }, Face::Roman);
        }
        for note in group {
            let stem = (note.row.min(end)..=note.row.max(end)).filter(|&row| row != end || group.len() == 1);
            stem.for_each(|row| drawing.put(column + 1, top + row, '│', Face::Roman));
            drawing.put(column + 1, top + note.row, if note.length > 2 { '○' } else { '●' }, Face::Bold);
            column += note.length * 2;
        }
    }
}
