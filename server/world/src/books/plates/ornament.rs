//! Ornament: rosettes, stained glass, sigils and marbled paper.

use super::canvas::{Canvas, PAPER, Point, along, fraction, heading, length, stop, wave, zigzag};
use super::noise::Noise;
use crate::books::scatter::Scatter;

/// The cosine of `times` the angle whose cosine is given.
fn multiplied(cosine: f32, times: u32) -> f32 {
    (1..times).fold((1.0, cosine), |(before, now), _| (now, 2.0 * cosine * now - before)).1
}

/// Rings of petals, each set between those of the ring inside it. Without a `ground` it is a printer's device.
pub(super) fn rosette(canvas: &mut Canvas, dice: &mut Scatter, ground: bool) -> u32 {
    let petals = if ground { dice.pick(&[6, 8, 8, 10, 12]) } else { dice.pick(&[4, 8, 8]) };
    let (count, spacing) = if ground { (9, dice.between(0.24, 0.32)) } else { (3, 0.34) };
    let mut ink = dice.below(4);
    let rings: Vec<_> = (1..=count)
        .map(|ring| {
            // A device is on bare paper, so it keeps to the stronger inks.
            ink = if ground { (ink + dice.range(1, 3)) % 4 } else { 1 + (ink + ring % 2) % 3 };
            let depth = dice.between(0.12, 0.36) * if ring % 2 == 0 { 1.0 } else { -1.0 };
            (
                ring as f32 * spacing,
                depth.clamp(-0.14 * ring as f32, 0.14 * ring as f32),
                stop(ink + 1),
                dice.percent(50),
            )
        })
        .collect();
    let outline = canvas.pixel * 0.9;
    canvas.fill_quartered(|_, at| {
        let out = length(at);
        let turn = multiplied(at[1] / out, petals);
        for &(radius, depth, ink, pointed) in &rings {
            let dip = (1.0 + turn * depth.signum()) / 2.0;
            let inside = radius - depth.abs() * if pointed { dip.max(0.0).sqrt() } else { dip * dip } - out;
            if inside > 0.0 {
                let edge = if ground { stop(0) } else { stop(1) };
                return if inside < outline { edge } else { ink - (inside * 0.3).min(0.1) };
            }
        }
        if ground { stop(0) } else { PAPER }
    });
    petals
}

/// Lancets of leaded glass, brightest round a halo.
pub(super) fn window(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (lights, pane) = (dice.pick(&[1, 3, 3]), dice.between(0.23, 0.28));
    let panes: [[(Point, f32); 10]; 12] = std::array::from_fn(|across| {
        std::array::from_fn(|down| {
            let at = [across as f32 + dice.between(-0.3, 0.3), down as f32 + dice.between(-0.3, 0.3)];
            (at, dice.pick(&[0.3, 0.5, 0.5, 0.75, 0.85]) + dice.between(-0.05, 0.05))
        })
    });
    let (half, halo) = (if lights == 1 { 1.3 } else { 0.5 }, dice.between(-0.3, 0.0));
    let lead = canvas.pixel / pane * 0.6;
    canvas.fill_halved(|[x, y]| {
        let (across, top) = if lights > 1 && x > 0.58 { ((x - 1.16).abs(), -0.6) } else { (x, -0.98) };
        let spring = top + half * if lights == 1 { 1.1 } else { 1.3 };
        let arch = length([across + half * 0.4, (spring - y).max(0.0)]) - half * 1.4;
        if arch > 0.0 || y > 0.92 {
            return 0.04 * zigzag(y * 3.0);
        }
        let round = length([x, y - halo]) / half.min(0.75);
        if round < 0.62 {
            return [1.0, 0.8, 0.0, 0.92, 0.0][(round * 8.0) as usize];
        }
        let at = [x / pane, (y + 1.0) / pane];
        let (mut nearest, mut next, mut ink) = (9.0, 9.0_f32, 0.0);
        for corner in 0..4 {
            let (centre, tone) =
                panes[(at[0] as usize + corner % 2).min(11)][(at[1] as usize + corner / 2).min(9)];
            let distance = length(along(at, centre, -1.0));
            next = next.min(distance.max(nearest));
            if distance < nearest {
                (nearest, ink) = (distance, tone);
            }
        }
        if next - nearest < lead { 0.0 } else { ink }
    });
    lights
}

/// A star in a double ring, between two lesser seals that trace a name from point to point.
pub(super) fn sigil(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let (points, skip) = dice.pick(&[(5, 2), (6, 2), (7, 2), (7, 3), (8, 3), (9, 3), (3, 1), (4, 1)]);
    let (pixel, ticks, turned) = (canvas.pixel, dice.pick(&[8, 12, 16]), dice.pick(&[0.0, 0.0, 0.5]));
    canvas.fill_quartered(|_, at| {
        let out = length(at);
        match out {
            _ if (out - 0.95).abs() < pixel * 0.55 || (out - 0.77).abs() < pixel * 0.5 => 0.75,
            0.77..0.95 if multiplied(at[1] / out, ticks) > 0.55 => 0.55,
            _ => (0.36 - out * 0.24).max(0.0),
        }
    });
    let corner = |point: u32| along([0.0; 2], heading(turned + point as f32 / points as f32), 0.75);
    (0..points).for_each(|point| canvas.line(corner(point), corner(point + skip), 1.0));
    if points < 5 {
        (0..points).for_each(|point| canvas.line([0.0; 2], corner(point).map(|part| -part), 0.7));
    }
    canvas.ellipse(
        [0.0; 2],
        [0.2, dice.pick(&[0.1, 0.2])],
        [1.0, 0.0],
        |_, out| if out < 0.5 { 0.0 } else { 0.85 },
    );
    canvas.mirror();
    for side in [-1.0, 1.0] {
        let axis = side * (canvas.reach + 1.0) / 2.0;
        canvas.line([axis, -0.7], [axis, 0.7], 0.62);
        for level in [-0.7, -0.35, 0.0, 0.35, 0.7] {
            let (arm, lift) = (pixel * dice.range(2, 4) as f32, dice.pick(&[-0.17, 0.0, 0.17]));
            match dice.below(4) {
                0 => canvas.ellipse(
                    [axis, level],
                    [0.13; 2],
                    [1.0, 0.0],
                    |_, out| if out < 0.55 { 0.0 } else { 0.8 },
                ),
                1 => {}
                _ => [-arm, arm].into_iter().for_each(|arm| {
                    canvas.line([axis, level], [axis + arm, level + lift], 0.62);
                    canvas.dot([axis + arm, level + lift], 1.0);
                }),
            }
        }
    }
    points
}

/// Bands of floating colour, stirred and then combed into scallops.
pub(super) fn marbling(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    let swirl = Noise::new(dice, 1.1, 2).over(canvas);
    let (teeth, comb, stir) = (dice.range(4, 9), dice.between(0.1, 0.45), dice.between(0.3, 0.9));
    let bands: [f32; 8] =
        std::array::from_fn(
            |band| if band % 2 == 0 { dice.between(0.1, 0.5) } else { dice.between(0.5, 1.0) },
        );
    let (width, pitch) = (canvas.width, teeth as f32 / canvas.reach / 2.0);
    canvas.fill_pixels(|column, row, [x, y]| {
        let tooth = fraction(x * pitch + wave(y * 0.4) * 0.15) * 2.0 - 1.0;
        let level = fraction((y + swirl[row * width + column] * stir + tooth * tooth * comb) * 0.8) * 8.0;
        bands[level as usize % 8] - fraction(level) * 0.08
    });
    teeth
}
