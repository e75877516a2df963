//! Pictures that grow by a rule, from one cell.

use super::canvas::{Canvas, stop};
use crate::books::scatter::Scatter;

/// Codes of three-colour totalistic automata that neither die out nor settle.
const RULES: [u32; 12] = [177, 237, 357, 420, 600, 777, 912, 993, 1020, 1041, 1635, 2049];

/// Each row follows from the one above it.
pub(super) fn automaton(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    const CELLS: usize = 66;
    let code = dice.pick(&RULES);
    let rule: [u8; 7] = std::array::from_fn(|sum| (code / 3_u32.pow(sum as u32) % 3) as u8);
    let (seeds, inks) = (dice.range(1, 3), dice.pick(&[[0.0, 0.45, 0.8], [0.0, 0.8, 0.3], [0.2, 0.85, 0.5]]));
    let mut cells = [0; CELLS];
    for seed in 0..seeds as usize {
        cells[CELLS * (2 * seed + 1) / (2 * seeds as usize)] = 1;
    }
    let left = (CELLS - canvas.width) / 2;
    for row in 0..canvas.height {
        let glow = row as f32 / canvas.height as f32 * 0.2;
        for column in 0..canvas.width {
            let cell = usize::from(cells[left + column]);
            canvas.set(column, row, inks[cell] + if cell > 0 { glow } else { 0.0 });
        }
        let sum = |at: usize| cells[(at + CELLS - 1) % CELLS] + cells[at] + cells[(at + 1) % CELLS];
        cells = std::array::from_fn(|at| rule[usize::from(sum(at))]);
    }
    seeds
}

/// A cell is born beside exactly one older cell, and is coloured by its age. Rows of bits hold one quarter.
pub(super) fn crystal(canvas: &mut Canvas, dice: &mut Scatter) -> u32 {
    const SIDE: usize = 34;
    let (generations, corners) = (dice.range(26, 34), dice.bits() | dice.bits() & dice.bits());
    let cycle = dice.pick(&[7, 11, 17, 34]);
    let (mut alive, mut born) = ([0_u64; SIDE + 1], [[0; SIDE]; SIDE]);
    (alive[0], born[0][0]) = (1, 1);
    for generation in 2..=generations {
        let before = alive;
        for row in 0..SIDE {
            // The row and the column at 0 are the axes, so their neighbours on both sides are the same.
            let (above, here, below) = (before[row.abs_diff(1)], before[row], before[row + 1]);
            let beside = |bits: u64| [bits >> 1, bits << 1 | bits >> 1 & 1];
            let diagonal =
                if corners >> generation & 1 == 1 { [beside(above), beside(below)] } else { [[0; 2]; 2] };
            let (mut once, mut twice) = (0, 0);
            for neighbour in [[above, below], beside(here), diagonal[0], diagonal[1]].as_flattened() {
                twice |= once & neighbour;
                once |= neighbour;
            }
            let mut new = once & !twice & !here & ((1 << SIDE) - 1);
            alive[row] |= new;
            while new != 0 {
                born[row][new.trailing_zeros() as usize] = generation;
                new &= new - 1;
            }
        }
    }
    let (middle, centre) = (canvas.width / 2, canvas.height / 2);
    let ages: Vec<_> =
        (0..=generations).map(|age| 1.0 - (age % cycle) as f32 / cycle as f32 * 0.75).collect();
    canvas.fill_pixels(|column, row, _| match born[row.abs_diff(centre)][column.abs_diff(middle)] {
        0 => stop(0),
        generation => ages[generation as usize],
    });
    generations
}
