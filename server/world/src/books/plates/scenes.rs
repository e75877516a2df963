//! Places and skies: maps, landscapes, arcades, planets and moons.

use super::canvas::{Canvas, PAPER, Point, along, fraction, heading, length, wave};
use super::noise::Noise;
use crate::books::scatter::Scatter;

/// Islands, or a coast. Its `towns` are on dry land, each in a different band from north to south.
pub(super) fn map(canvas: &mut Canvas, dice: &mut Scatter, towns: &mut Vec<[u32; 2]>) -> u32 {
    let scale = dice.between(1.0, 1.7);
    let noise = Noise::new(dice, scale, 4);
    let (reach, coast, inland) = (canvas.reach, dice.percent(35), heading(dice.between(0.0, 1.0)));
    let lie = |[x, y]: Point| match coast {
        true => (x / reach * inland[0] + y * inland[1]) * 0.5 + 0.05,
        false => 0.32 - (x * x / (reach * reach) + y * y) * 0.62,
    };
    let (heights, width) = (noise.over(canvas), canvas.width);
    canvas.fill_pixels(|column, row, at| {
        let index = row * width + column;
        match heights[index] * 0.75 + lie(at) {
            depth @ ..0.0 => 0.385 + (depth * 1.6).max(-0.16 + depth * 0.25),
            // Slopes are lit from the north-west.
            height => {
                0.5 + (height * 0.56
                    + (heights[index] - heights[index.saturating_sub(width + 1)]) * height * 0.6)
                    .max(0.0)
            }
        }
    });
    for band in 0..5 {
        let mut tries = (0..8).map(|_| {
            [dice.between(-reach, reach) * 0.85, -0.8 + 0.38 * band as f32 + dice.between(0.0, 0.1)]
        });
        let dry = tries.find(|&at| (0.04..0.45).contains(&(noise.at(at) * 0.75 + lie(at))));
        towns.extend(dry.map(|[x, y]| [x + reach, y + 1.0].map(|part| (part / reach * 100.0) as u32)));
    }
    towns.len() as u32
}

fn stars(canvas: &mut Canvas, dice: &mut Scatter, count: u32, lowest: f32) {
    for _ in 0..count {
        let at = [dice.between(-canvas.reach, canvas.reach), dice.between(-1.0, lowest)];
        canvas.dot(at, dice.between(0.45, 1.0));
    }
}

/// Ridge behind ridge under a low sun, with towers on them, and sometimes water in front.
pub(super) fn landscape(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (reach, pixel, night) = (canvas.reach, canvas.pixel, dice.percent(35));
    let (sun, size) =
        ([dice.between(-0.7, 0.7) * reach, dice.between(-0.55, -0.1)], dice.between(0.16, 0.36));
    let (eclipsed, shore) = (dice.percent(18), if dice.percent(50) { 0.5 } else { 2.0 });
    let sky = |at: Point| {
        let out = length(along(at, sun, -1.0));
        let air = if night { 0.3 + at[1] * 0.24 } else { 0.66 + at[1] * 0.4 };
        if out > size { air + 0.3 * (size / out).powi(2) } else { f32::from(!eclipsed || out > size - pixel) }
    };
    let rough = dice.between(0.7, 1.6);
    let noise = Noise::new(dice, rough, 3);
    let ridges = if shore < 1.0 { [0.1, 0.32, 0.52] } else { [0.12, 0.42, 0.74] };
    let crest = |ridge: usize, x: f32| {
        ridges[ridge] + noise.at([x, ridge as f32 * 3.0]) * (0.36 - 0.06 * ridge as f32)
    };
    let shades = if night { [0.24, 0.13, 0.02] } else { [0.44, 0.25, 0.05] };
    let crests: Vec<_> =
        (0..canvas.width).map(|column| [0, 1, 2].map(|ridge| crest(ridge, canvas.x(column)))).collect();
    canvas.fill_pixels(|column, row, [x, y]| {
        let seen = if y > shore { shore - (y - shore) * 2.2 } else { y };
        let column = if y > shore { (column + row % 3).min(crests.len() - 1) } else { column };
        let ridge = (0..3).rfind(|&ridge| seen > crests[column][ridge]);
        let tone = ridge.map_or_else(
            || sky([x, seen]),
            |ridge| shades[ridge] + (seen - crests[column][ridge]).min(0.4) * 0.16,
        );
        let glint = y > shore && row % 2 == 0 && (x - sun[0]).abs() < size * (0.7 + 0.4 * wave(y * 3.7));
        if glint {
            0.85
        } else if y > shore {
            tone * 0.8 + 0.06
        } else {
            tone
        }
    });
    if night {
        stars(canvas, dice, 16, -0.4);
    }
    let (towers, town) = (dice.pick(&[1, 1, 2, 3, 5]), dice.between(-0.6, 0.6) * reach);
    for tower in 0..towers {
        let x = town + (tower as f32 - towers as f32 / 2.0) * 0.3 + dice.between(0.0, 0.1);
        let (foot, half, spire) = (crest(1, x), dice.between(0.06, 0.11), dice.percent(60));
        let top = foot - dice.between(0.35, 0.95);
        canvas.patch([x - half, top], [x + half, (foot + 0.1).min(shore - pixel)], |at| {
            (!spire || (at[0] - x).abs() < (at[1] - top) * 0.4 + pixel / 2.0).then_some(shades[1] - 0.06)
        });
        if tower == 0 {
            canvas.dot([x, top + 0.28], 1.0);
        }
    }
    towers
}

/// Arch within arch, over a chequered floor, to a far door.
pub(super) fn arcade(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (far, wide) = ([dice.between(-0.5, 0.5), dice.between(0.0, 0.25)], dice.between(0.7, 1.3));
    let (arches, lit, pointed) = (dice.range(4, 6), dice.percent(70), dice.pick(&[0.0, 0.0, 0.5]));
    canvas.fill(|at| {
        let [x, y] = along(at, far, -1.0);
        let across = x.abs() / wide;
        let vault = length([across, (y * 0.8).min(0.0)]) + pointed * across.min((-y).max(0.0));
        let out = vault.max(y * 1.25).max(0.01);
        if out < 0.16 {
            return f32::from(lit);
        }
        let (depth, nearness) = (1.0 / (out + 0.35), (out * 0.75).min(1.0).sqrt());
        let light = if lit { 1.12 - nearness } else { nearness * 0.9 - 0.22 };
        if y * 1.25 > vault {
            let dark = (fraction(x / y * 1.2) < 0.5) ^ (fraction(depth * 3.0) < 0.5);
            return light * if dark { 0.55 } else { 1.1 } + 0.06;
        }
        let bay = fraction(depth * arches as f32 / 1.6);
        light * if bay < 0.35 { 1.25 } else { 0.45 + bay * 0.3 } + 0.04
    });
    arches
}

/// A banded globe, lit from one side, with its moons and perhaps a ring.
pub(super) fn planet(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    canvas.fill(|_| 0.0);
    stars(canvas, dice, 26, 1.0);
    let (radius, axis, sun) =
        (dice.between(0.6, 0.85), heading(dice.between(0.19, 0.31)), dice.pick(&[-0.7, 0.7]));
    let (weather, belts, ringed) = (Noise::new(dice, 2.2, 1), dice.between(1.0, 2.6), dice.percent(55));
    let ring = |canvas: &mut Canvas, front: bool| {
        canvas.patch([-1.75, -0.85], [1.75, 0.85], |[x, y]| {
            let (u, v) = (x * axis[0] + y * axis[1], y * axis[0] - x * axis[1]);
            let out = length([u, v * 3.8]) / radius;
            (ringed && (v > 0.0) == front && (1.3..2.0).contains(&out)).then(|| 0.68 + wave(out * 2.4) * 0.16)
        });
    };
    ring(canvas, false);
    let lit = |[u, v]: Point, out: f32| (u * sun - v * 0.3 + (1.0 - out * out).sqrt() * 0.65).max(0.0);
    canvas.ellipse([0.0; 2], [radius; 2], axis, |at, out| {
        0.07 + lit(at, out) * (0.76 + 0.17 * wave(at[1] * belts + weather.at(at) * 0.3))
    });
    ring(canvas, true);
    let moons = dice.range(1, 3);
    for moon in 0..moons {
        let at =
            [[1.0, -1.0, 0.8][moon as usize] * dice.between(1.2, 1.55), [-0.65, 0.65, 0.7][moon as usize]];
        canvas.ellipse(at, [dice.between(0.11, 0.2); 2], axis, |at, out| 0.14 + lit(at, out));
    }
    moons
}

/// A month of moons, starting from a phase that moves on with the page.
pub(super) fn moons(canvas: &mut Canvas, page: u16) -> u32 {
    const PHASES: u32 = 7;
    canvas.fill(|_| PAPER);
    for phase in 0..PHASES {
        let age = fraction((phase + u32::from(page)) as f32 / PHASES as f32 + 0.07);
        canvas.ellipse([(phase as f32 - 3.0) * 2.25, 0.0], [1.0; 2], [1.0, 0.0], |[x, y], _| {
            let x = if age < 0.5 { x } else { -x };
            if x > wave(age) * (1.0 - y * y).sqrt() { 0.9 } else { 0.25 }
        });
    }
    PHASES
}
