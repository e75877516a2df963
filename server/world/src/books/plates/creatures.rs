//! Living things: the specimens of a bestiary, an author's portrait, and the visitor.

use super::Palette;
use super::canvas::{Canvas, PAPER, Point, along, fraction, heading, length, stop, wave, zigzag};
use crate::books::scatter::Scatter;

const OUTLINE: f32 = 0.25;
const ACCENT: f32 = 1.0;
const UP: Point = [0.0, -1.0];

/// Between a specimen's two body colours.
fn body(blend: f32) -> f32 {
    0.5 + blend.clamp(0.0, 1.0) * 0.25
}

fn eye(canvas: &mut Canvas, at: Point, radius: f32) {
    canvas.ellipse(at, [radius; 2], UP, |_, out| if (0.36..0.76).contains(&out) { ACCENT } else { OUTLINE });
}

pub(super) fn moth(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (bands, ripple, pale_edge) = (dice.between(0.7, 2.2), dice.between(0.0, 0.1), dice.percent(50));
    let (veined, spotted) = (dice.percent(40), dice.percent(50));
    let scales = |[u, v]: Point, out: f32| match out {
        0.9.. => OUTLINE,
        0.74.. if spotted && u > 0.0 => [OUTLINE, ACCENT][usize::from(wave(v * 2.6) > 0.1)],
        _ if veined && fraction(v / (u + 1.3) * 2.6) < 0.2 => OUTLINE,
        _ => body(0.5 + wave((u + wave(v * 2.0) * ripple) * bands * 0.6 + f32::from(pale_edge) * 0.5) * 0.7),
    };
    let hind = (heading(dice.between(0.6, 0.68)), [dice.between(0.42, 0.56), dice.between(0.3, 0.42)]);
    let fore = (heading(dice.between(0.78, 0.83)), [dice.between(0.66, 0.86), dice.between(0.3, 0.46)]);
    if dice.percent(40) {
        canvas.ellipse(along([0.0, 0.1], hind.0, 1.0), [0.42, 0.08], hind.0, |[u, _], _| {
            if u > 0.5 { ACCENT } else { OUTLINE }
        });
    }
    let mut eyes = 0;
    for ((way, radii), root) in [(hind, [0.0, 0.08]), (fore, [0.0, -0.08])] {
        canvas.ellipse(along(root, way, radii[0]), radii, way, scales);
        if dice.percent(62) {
            eye(canvas, along(root, way, radii[0] * dice.between(1.1, 1.35)), dice.between(0.15, 0.22));
            eyes += 2;
        }
    }
    canvas.ellipse([0.0, 0.1], [0.55, 0.11], UP, |[u, _], _| {
        if u < 0.1 && wave(u * 2.5) > 0.3 { body(1.0) } else { OUTLINE }
    });
    canvas.disc([0.0, -0.47], 0.1, OUTLINE);
    let tip = [dice.between(-0.45, -0.2), -0.92];
    canvas.line([-0.03, -0.5], tip, OUTLINE);
    canvas.dot(tip, ACCENT);
    canvas.mirror();
    eyes
}

pub(super) fn beetle(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (pairs, girth, span) =
        (dice.pick(&[3, 3, 3, 4, 5]), dice.between(0.42, 0.68), dice.between(0.4, 0.6));
    if dice.percent(45) {
        let way = heading(dice.between(0.74, 0.78));
        let veins = |[u, v]: Point, out: f32| {
            if out > 0.88 || fraction(v / (u + 1.2) * 2.0) < 0.22 { body(0.0) } else { 0.07 }
        };
        canvas.ellipse(along([0.0, 0.05], way, 0.95), [0.8, 0.3], way, veins);
    }
    for pair in 0..pairs {
        let rank = pair as f32 / (pairs - 1) as f32;
        let hip = [-girth * 0.6, -0.3 + rank * 0.7];
        let knee = along(hip, heading(0.8 - rank * 0.08), span + 0.1);
        let ankle = along(knee, heading(0.9 - rank * 0.32), span * 0.75);
        canvas.line(hip, knee, OUTLINE);
        canvas.line(along(hip, UP, canvas.pixel), knee, OUTLINE);
        canvas.line(knee, ankle, OUTLINE);
        canvas.line(ankle, along(ankle, heading(0.75), 0.16), OUTLINE);
    }
    let (marking, pitch) = (dice.below(3), dice.between(1.2, 2.2));
    canvas.ellipse([0.0, 0.33], [0.64, girth], UP, |[u, v], out| match marking {
        _ if out > 0.9 || v.abs() < 0.07 => OUTLINE,
        0 if length([zigzag(u * pitch * 0.7), zigzag(v * pitch * 0.7)]) < 0.6 => ACCENT,
        1 if zigzag(v * pitch) < 0.3 => OUTLINE,
        2 if zigzag(u * pitch * 0.6 + v.abs() * 0.7) < 0.3 => ACCENT,
        _ => body(1.2 - length([u - 0.3, v.abs() - 0.4]) * 1.3),
    });
    canvas.ellipse(
        [0.0, -0.34],
        [0.2, girth * 0.72],
        UP,
        |_, out| if out > 0.8 { OUTLINE } else { body(0.9 - out) },
    );
    canvas.ellipse([0.0, -0.58], [0.12, 0.2], UP, |_, _| OUTLINE);
    canvas.dot([-0.14, -0.6], ACCENT);
    let bend = [dice.between(-0.5, -0.2), -0.82];
    canvas.line([-0.1, -0.66], bend, OUTLINE);
    canvas.line(bend, [dice.pick(&[-0.08, -0.9]), -0.96], OUTLINE);
    canvas.mirror();
    pairs * 2
}

pub(super) fn fish(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (depth, fin, fork) = (dice.between(0.32, 0.66), dice.between(0.16, 0.34), dice.between(-0.25, 0.6));
    let (marking, pitch, blunt) = (dice.below(4), dice.between(2.0, 3.6), dice.between(0.0, 0.4));
    let (facing, pixel, gape) = (dice.pick(&[-1.0, 1.0]), canvas.pixel, dice.between(0.05, 0.45));
    canvas.patch([-1.7, -1.0], [1.7, 1.0], |[x, y]| {
        let x = x * facing;
        let u = (x + 0.25) / 1.25;
        let arc = (1.0 - u * u).max(0.0);
        let half = (depth * (arc + (arc.sqrt() - arc) * 0.5) * (1.0 - u * blunt))
            .max(if u > 0.0 && x < 1.1 { 0.09 } else { 0.0 });
        if x < -1.15 && (y - 0.06).abs() < (-1.15 - x) * gape {
            return None;
        }
        if y.abs() < half {
            return Some(match marking {
                _ if y.abs() > half - pixel || (length([x + 1.2, y]) - 0.5).abs() < pixel / 2.0 => OUTLINE,
                0 if x > -0.65 && zigzag(x * pitch * 0.7 + y * y) < 0.3 => OUTLINE,
                1 if x > -0.65 && length([zigzag(x * pitch), zigzag(y * pitch)]) < 0.55 => ACCENT,
                2 if x > -0.65 && zigzag(y / half * 1.2) < 0.25 => ACCENT,
                3 if x > -0.65 => body(fraction(x * pitch + zigzag(y * pitch) * 0.5)),
                _ => body(0.5 + y / half * 0.7),
            });
        }
        let in_tail = x > 0.95 && y.abs() < (x - 0.88) * 0.85 && x < 1.62 - fork * (0.6 - y.abs()).max(0.0);
        let rays = if in_tail { y / (x - 0.7) * 3.5 } else { (x - y.abs() * 0.5) * 6.0 };
        let along_back = if y < 0.0 { (x + 0.1) / 0.7 } else { (x - 0.35) / 0.35 };
        let in_fin = along_back.abs() < 1.0 && y.abs() < half + fin * (1.0 - along_back * along_back).sqrt();
        (in_tail || in_fin).then(|| if fraction(rays) < 0.4 { OUTLINE } else { ACCENT })
    });
    canvas.ellipse([-0.42 * facing, depth * 0.3], [0.24, 0.08], heading(0.33 * facing), |_, _| OUTLINE);
    let eyes = dice.pick(&[1, 1, 1, 1, 1, 2, 3]);
    (0..eyes).for_each(|at| eye(canvas, [(-1.02 + at as f32 * 0.27) * facing, -depth * 0.2], 0.13));
    eyes
}

/// A jellyfish, which lights the water round it.
pub(super) fn medusa(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (centre, radii) =
        ([dice.between(-0.4, 0.4), -0.25], [dice.between(0.55, 0.95), dice.between(0.45, 0.66)]);
    canvas.fill(|at| 0.3 - length(along(at, centre, -1.0)) * 0.16);
    let (arms, drift, ribs) = (dice.range(5, 9), dice.between(-0.8, 0.8), dice.between(1.5, 3.0));
    for arm in 0..arms {
        let side = arm as f32 / (arms - 1) as f32 * 2.0 - 1.0;
        let (phase, long) = (dice.between(0.0, 1.0), dice.between(0.8, 1.3));
        let at = |t: f32| {
            [
                centre[0]
                    + side * radii[0] * (0.85 + t * 0.3)
                    + wave(t * 1.6 + phase) * 0.1 * t
                    + drift * t * t,
                centre[1] + t * long,
            ]
        };
        (0..10).map(|step| step as f32 / 10.0).for_each(|t| canvas.line(at(t), at(t + 0.1), 0.9 - t * 0.5));
    }
    canvas.patch(along(centre, radii, -1.0), along(centre, [radii[0], 0.1], 1.0), |at| {
        let [u, v] = [(at[0] - centre[0]) / radii[0], (at[1] - centre[1]) / radii[1]];
        let (out, rib) = (length([u, v.min(0.0)]), wave(u / (1.0 - v * v).max(0.05).sqrt() * ribs));
        let glow = (0.45 - length([u, v + 0.4])).max(0.0) * 1.6;
        (out < 1.0 && v < 0.08 + rib * 0.08).then_some(if v > -0.08 {
            0.95
        } else {
            0.42 + out.powi(4) * 0.4 + rib * 0.07 + glow
        })
    });
    arms
}

/// A bust in an oval frame. The engraver has finished everything but the face.
pub(super) fn portrait(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    canvas.fill(|_| PAPER);
    let (turn, hair, buttons) = (dice.between(-0.06, 0.06), dice.pick(&[0.03, 0.08, 0.85]), dice.range(2, 3));
    canvas.ellipse([0.0; 2], [1.0, 0.86], UP, |[u, v], _| 0.42 + u * 0.08 - v * 0.14);
    match dice.below(3) {
        0 => canvas.ellipse([turn, -0.12], [0.52, 0.38], UP, |[_, v], _| hair + wave(v * 3.0) * 0.04),
        1 => canvas.disc([turn, -0.66], 0.16, hair),
        _ => {}
    }
    canvas.patch([-0.8, 0.2], [0.8, 1.0], |[x, y]| {
        let coat = length([x / 0.72, (y - 0.9) / 0.6]) < 1.0 && length([x / 0.86, y]) < 1.0;
        coat.then_some(if x.abs() < (0.72 - y) * 0.5 { 0.97 } else { 0.1 - x * 0.08 })
    });
    (0..buttons).for_each(|button| canvas.dot([0.0, 0.5 + button as f32 * 0.12], stop(2)));
    canvas.ellipse([0.0, 0.2], [0.2, 0.12], UP, |_, _| 0.6);
    canvas.ellipse([turn, -0.3], [0.32, 0.31], UP, |_, _| hair);
    canvas.ellipse([turn * 2.0, -0.15], [0.34, 0.25], UP, |[u, v], out| {
        0.86 - v * 0.12 + u * 0.04 - out.powi(4) * 0.12
    });
    canvas.patch([-0.9, -1.0], [0.9, 1.0], |[x, y]| {
        (0.88..1.0).contains(&length([x / 0.86, y])).then(|| 0.68 - (x + y) * 0.12 + wave(x * 4.0) * 0.06)
    });
    buttons
}

/// Someone standing in the picture, nearer on every page.
pub(super) fn visitor(canvas: &mut Canvas, palette: &Palette, grip: u32) {
    let near = grip as f32 / 100.0;
    let (size, [dark, light]) = (0.16 + near * near * 1.9, palette.extremes());
    let head = [(1.0 - near) * canvas.reach * 0.7, 0.1 - near * 0.4];
    for (tone, rim) in [(light, canvas.pixel), (dark, 0.0)] {
        canvas.ellipse(along(head, UP, -size * 1.05), [size * 0.85 + rim, size * 0.3 + rim], UP, |_, _| tone);
        canvas.ellipse(head, [size * 0.26 + rim, size * 0.18 + rim], UP, |_, _| tone);
    }
    if grip > 70 {
        [-0.07, 0.07].into_iter().for_each(|side| canvas.dot(along(head, [side, 0.0], size), light));
    }
}
