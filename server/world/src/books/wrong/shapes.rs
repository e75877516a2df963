//! Text that loses its shape. The words are poured into whatever room each row has left.

use std::ops::Range;

use crate::books::pen::Pen;
use crate::books::scatter::Scatter;
use crate::books::{Drawing, Face, Motif, Page, Part};

const ROWS: usize = 20;

/// Sets a whole page in the shape of `motif`.
pub(super) fn set(motif: Motif, pen: &mut Pen, page: &mut Page) {
    let text = pen.prose(1200);
    let (width, grip) = (usize::from(pen.format.columns.clamp(18, 72)), pen.grip as usize);

    let mut drawing = Drawing::new(pen, motif, width, ROWS).counting(pen.grip);
    let mut words = text
        .split_ascii_whitespace()
        .zip(0..)
        .map(|(word, number)| (word, word.chars().count(), number))
        .peekable();
    let (key, mut line) = (pen.dice.bits(), Vec::new());
    let [mut standing, mut fallen] = [(); 2].map(|()| String::with_capacity(text.len() + 1));
    for row in 0..ROWS {
        for stretch in stretches(motif, row, width, grip) {
            let mut used = 0;
            // A word too long for the shaft goes in all the same, and rubs against its sides.
            let forced = |line: &Vec<_>| line.is_empty() && matches!(motif, Motif::Shaft | Motif::Stair);
            while let Some(word) =
                words.next_if(|(_, len, _)| forced(&line) || used + line.len() + len <= stretch.len())
            {
                used += word.1;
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
            for (at, (word, len, number)) in line.drain(..).enumerate() {
                let roll = Scatter::new(key, number).below(104) as usize;
                match motif {
                    Motif::Fading if roll < grip => {}
                    Motif::Fading if roll < grip * 3 / 2 => drawing.write(column, row, word, Face::Faint),
                    Motif::Falling if roll < grip => fallen += word,
                    Motif::Falling if row + grip / 10 >= ROWS => fallen += word,
                    _ => {
                        drawing.write(column, row, word, Face::Roman);
                        standing.extend([word, " "]);
                    }
                }
                column += len + (slack + gaps.saturating_sub(at + 1)) / gaps.max(1);
            }
        }
    }
    heap_up(&mut drawing, &fallen);
    drawing.figure.words.push(standing);
    page.add(Part::Drawing(drawing));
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

/// A third of the fallen letters make a heap, laid on one slope over another. The rest have gone through.
fn heap_up(drawing: &mut Drawing, fallen: &str) {
    let middle = usize::from(drawing.width / 2);
    for (count, letter) in fallen.chars().step_by(3).enumerate() {
        let layer = ((count + 1).isqrt() - 1) / 2;
        let (out, side) = ((count - 4 * layer * (layer + 1)) / 2, count % 2);
        let column = if side == 0 { middle + out } else { middle.wrapping_sub(out + 1) };
        if column < middle * 2 {
            drawing.put(column, ROWS - 1 - (layer - out / 4), letter, Face::Faint);
        }
    }
}
