//! The plants of a herbal, drawn whole, from root to flower.

use super::canvas::{Canvas, Point, along, heading, stop, wave};
use crate::books::scatter::Scatter;

const STEM: f32 = 0.25;
const LEAF: f32 = 0.5;
const PETAL: f32 = 0.75;
const HEART: f32 = 1.0;
const CROWN: Point = [0.0, 0.62];

pub(super) fn plant(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    roots(canvas, dice);
    let (stems, spread) = (dice.pick(&[1, 2, 3, 3, 3, 5]), dice.between(0.13, 0.2));
    let (leaf, paired, every) =
        ([dice.between(0.16, 0.26), dice.between(0.06, 0.11)], dice.percent(50), dice.range(2, 3));
    let (form, petals, droop) = (dice.below(5), dice.range(5, 8), dice.between(0.13, 0.24));
    if stems < 3 || dice.percent(30) {
        for side in [-0.23, 0.23, -0.16, 0.16] {
            blade(canvas, CROWN, side, [dice.between(0.45, 0.7), leaf[1] * 1.5]);
        }
    }
    let mut tips = Vec::new();
    for stem in 0..stems {
        let lean = if stems == 1 { 0.0 } else { (stem as f32 / (stems - 1) as f32 * 2.0 - 1.0) * spread };
        let (step, sway) = ((1.2 + lean.abs() * 2.2 - dice.between(0.0, 0.15)) / 8.0, dice.between(0.0, 1.0));
        let (mut at, mut turn) = (CROWN, lean);
        for joint in 1..=8 {
            turn = lean * (1.35 - joint as f32 * 0.1) + wave(sway + joint as f32 * 0.13) * 0.035;
            let next = along(at, heading(turn), step);
            canvas.line(at, next, STEM);
            at = next;
            if joint % every == 0 && (2..7).contains(&joint) && (stems < 5 || joint > 3) {
                let side = if (joint / every + stem) % 2 == 0 { droop } else { -droop };
                blade(canvas, at, turn + side, leaf);
                if paired {
                    blade(canvas, at, turn - side, leaf);
                }
            }
        }
        tips.push((at, turn));
    }
    let size = if stems < 3 { 0.36 } else { 0.27 };
    tips.into_iter().for_each(|(at, turn)| flower(canvas, at, turn, size, form, petals));
    stems
}

/// A leaf, dark on one side of its rib.
fn blade(canvas: &mut Canvas, from: Point, turn: f32, radii: Point) {
    let way = heading(turn);
    canvas.ellipse(along(from, way, radii[0]), radii, way, |[u, v], _| match v * turn > 0.0 {
        _ if v.abs() > 1.15 - u.max(0.0) => stop(0),
        true => STEM + 0.07,
        false => LEAF,
    });
}

fn flower(canvas: &mut Canvas, at: Point, turn: f32, size: f32, form: u32, petals: u32) {
    let (way, round) = (heading(turn), |petal: u32| heading(turn + petal as f32 / petals as f32));
    match form {
        // A daisy.
        0 | 1 => {
            for petal in (0..petals).map(round) {
                canvas.ellipse(along(at, petal, size * 0.6), [size * 0.45, size * 0.24], petal, |_, _| PETAL);
            }
            canvas.disc(at, size * 0.34, HEART);
        }
        // A cup.
        2 => {
            canvas.ellipse(along(at, way, size * 0.5), [size * 0.5, size * 0.3], way, |_, _| HEART);
            for side in [-0.08, 0.08].map(|side| heading(turn + side)) {
                canvas.ellipse(along(at, side, size * 0.55), [size * 0.75, size * 0.3], side, |[u, _], _| {
                    PETAL + u.max(0.0) * 0.08
                });
            }
        }
        // Berries.
        3 => {
            for berry in (0..petals).map(|berry| along(at, round(berry), size * 0.7)) {
                canvas.line(at, berry, STEM);
                canvas.disc(berry, size * 0.28, PETAL);
            }
        }
        // A spike of florets.
        _ => canvas.ellipse(at, [size * 1.2, size * 0.5], way, |[u, v], _| {
            if wave(u * 2.0 + v.abs()) > 0.3 { HEART } else { PETAL }
        }),
    }
}

fn roots(canvas: &mut Canvas, dice: &mut Scatter) {
    let count = dice.range(4, 7);
    for root in 0..count {
        let (mut at, lean) = (along(CROWN, [0.0, 0.1], 1.0), 0.3 + 0.4 * root as f32 / (count - 1) as f32);
        for _ in 0..4 {
            let next = along(at, heading(lean + dice.between(-0.07, 0.07)), 0.17);
            canvas.line(at, next, 0.16);
            at = next;
        }
    }
    let bulb = [dice.between(0.1, 0.28), dice.between(0.08, 0.16)];
    canvas.ellipse(
        along(CROWN, [0.0, 0.1], 1.0),
        bulb,
        [1.0, 0.0],
        |_, out| if out > 0.7 { STEM } else { HEART },
    );
}
