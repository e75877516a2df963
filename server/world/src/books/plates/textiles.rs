//! Patterns that are counted out pixel by pixel, as on a loom. A narrow window sees fewer repeats.
//!
//! Like every painter, each returns the number that its spoken form mentions.

use super::canvas::{Canvas, length, stop, zigzag};
use crate::books::scatter::Scatter;

/// `at`, folded back and forth within `0..=half`.
fn folded(at: usize, half: usize) -> usize {
    half - (at % (2 * half)).abs_diff(half)
}

/// The four inks other than the ground, in some order.
fn inks(dice: &mut Scatter) -> [f32; 4] {
    dice.pick(&[[1, 3, 2, 4], [2, 4, 1, 3], [2, 3, 1, 4], [1, 4, 2, 3], [3, 1, 4, 2]]).map(stop)
}

pub(super) fn frieze(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (inks, half, form) = (inks(dice), dice.range(3, 6) as usize, dice.below(4));
    let middle = canvas.width / 2;
    canvas.fill_pixels(|column, row, _| {
        let out = if column < middle { middle - 1 - column } else { column - middle };
        let (across, down) = (folded(out, half), usize::from(row == 0 || row == 3));
        match form {
            0 => inks[(across + down) * 4 / (half + 2)],
            1 => inks[(folded(out, 3) + row) / 2 % 4],
            2 if down == 1 => inks[out / 2 % 2],
            2 => inks[2 + usize::from(across < 2)],
            _ => inks[(out + down) / 2 % 4],
        }
    });
    0
}

pub(super) fn carpet(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (inks, knots) = (inks(dice), dice.bits());
    let (edge_x, edge_y) = (canvas.width / 2 - 1, canvas.height / 2 - 1);
    let border = if edge_y > 12 { 5 } else { 2 };
    let (medallions, squat, step) =
        (dice.pick(&[1, 1, 3]), dice.range(1, 2) as usize, dice.range(1, 2) as usize);
    let (field, repeat) = (dice.pick(&[stop(0), stop(1), inks[0]]), dice.range(3, 4) as usize);
    // A small figure with the symmetry of a square.
    let figure = |a: usize, b: usize, salt: usize| knots >> ((a.min(b) * 5 + a.max(b) + salt) % 64) & 1 == 1;
    canvas.fill_quartered(|[x, y], _| {
        let (depth, run) = if edge_x - x < edge_y - y { (edge_x - x, y) } else { (edge_y - y, x) };
        if depth == 0 || depth == border {
            return if depth == border && run % 2 == 0 { stop(0) } else { inks[1] };
        }
        if depth < border {
            return [inks[3], stop(0), inks[2], inks[2], stop(0)]
                [(folded(run, 3) + depth.abs_diff(2)).min(4)];
        }
        let size = edge_y - border;
        let across = if medallions == 1 { x / squat } else { folded(x, size.max(1) * 3 / 4 + 1) };
        let out = across / step * step + y / step * step;
        let corner = (edge_x - border - x) / 2 + (edge_y - border - y);
        match out {
            _ if out + 1 == size || out == size => inks[3],
            _ if out < size && figure(across, y, 9) && out % 3 == 2 => stop(0),
            _ if out < size => inks[(out / 3 + 1) % 4],
            _ if medallions == 1 && corner < 6 => inks[corner / 2 + 1],
            _ if out > size + 1 && folded(x, repeat) + folded(y, repeat) == 1 => inks[1],
            _ => field,
        }
    });
    medallions
}

pub(super) fn tartan(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (stripes, first) = (dice.range(5, 7), dice.below(3));
    let mut sett = Vec::new();
    for stripe in 0..stripes {
        let (ink, threads) = if stripe % 2 == 0 {
            ((stripe / 2 + first) % 3, dice.range(3, 6))
        } else {
            (dice.range(3, 4), dice.range(1, 2))
        };
        sett.extend(std::iter::repeat_n(stop(ink), threads as usize));
    }
    let threads: Vec<_> = (0..canvas.width).map(|at| sett[folded(at, sett.len() - 1)]).collect();
    canvas.fill_pixels(|column, row, _| {
        let (warp, weft) = (threads[column], threads[row]);
        let (over, under) = if (column + row) % 4 < 2 { (warp, weft) } else { (weft, warp) };
        over * 0.7 + under * 0.3
    });
    stripes
}

/// Truchet's tiles: two quarter circles, laid either way, which always join up into loops.
pub(super) fn tiles(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (inks, side, turns) = (inks(dice), dice.pick(&[6, 8, 9]), dice.bits());
    let (grout, size) = (dice.pick(&[stop(0), stop(4)]), side as f32);
    let tile: Vec<_> = (0..side * side)
        .map(|at| {
            let [x, y] = [at % side, at / side].map(|part| part as f32 + 0.5);
            length([x, y]).min(length([size - x, size - y])) - size / 2.0
        })
        .collect();
    let splits: Vec<_> = (0..canvas.width).map(|at| (at / side, at % side)).collect();
    canvas.fill_pixels(|column, row, [_, y]| {
        let ((across, x), (down, within)) = (splits[column], splits[row]);
        let turned = turns >> ((down * 11 + across) % 64) & 1 == 1;
        let past = tile[within * side + if turned { side - 1 - x } else { x }];
        let inner = (past < 0.0) ^ turned ^ ((across + down) % 2 == 0);
        if past.abs() < 0.6 { grout } else { inks[if inner { 0 } else { 1 }].min(0.8) + y * 0.08 }
    });
    side as u32
}

/// A grid of colours in an orderly progression. One of them is in the wrong place.
pub(super) fn swatches(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let rows = dice.pick(&[4, 6, 6]);
    let columns = (rows as f32 * canvas.reach) as usize;
    let side = (canvas.height / rows).min(canvas.width / columns).max(1);
    let (left, top) = ((canvas.width - side * columns) / 2, (canvas.height.saturating_sub(side * rows)) / 2);
    let (order, odd) = (dice.below(4), dice.below((rows * columns) as u32) as usize);
    let centre = [dice.between(0.2, 0.8), dice.between(0.2, 0.8)];
    canvas.fill(|_| super::canvas::PAPER);
    for at in 0..rows * columns {
        let (column, row) = (at % columns, at / columns);
        let (x, y) = (column as f32 / (columns - 1) as f32, row as f32 / (rows - 1) as f32);
        let tone = match order {
            0 => x * 0.6 + y * 0.4,
            1 => 1.0 - length([x - centre[0], (y - centre[1]) * 0.6]) * 1.4,
            2 => zigzag(x + zigzag(y) * 0.3),
            _ => (column * row % 7) as f32 / 6.0,
        };
        let tone = 0.1 + 0.9 * if at == odd { (tone.max(0.0) + 0.5) % 1.0 } else { tone.max(0.0) };
        let painted = if side > 2 { side - 1 } else { side };
        for pixel in 0..painted * painted {
            let down = (top + row * side + pixel / painted).min(canvas.height - 1);
            canvas.set(left + column * side + pixel % painted, down, tone);
        }
    }
    (rows * columns) as u32
}
