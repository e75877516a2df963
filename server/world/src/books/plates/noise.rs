//! Smooth noise, for coasts, ridges and marbling.

use super::canvas::{Canvas, Point};
use crate::books::scatter::Scatter;

const SIDE: usize = 32;

/// Random heights on a lattice that wraps, read in several octaves.
pub(super) struct Noise {
    lattice: [[u8; SIDE]; SIDE],
    /// Lattice points to a unit in the coarsest octave.
    scale: f32,
    octaves: u32,
}

impl Noise {
    pub fn new(dice: &mut Scatter, scale: f32, octaves: u32) -> Self {
        let mut lattice = [[0; SIDE]; SIDE];
        for eight in lattice.as_flattened_mut().chunks_exact_mut(8) {
            eight.copy_from_slice(&dice.bits().to_le_bytes());
        }
        Self { lattice, scale, octaves }
    }

    /// The height at one point, from about -1 to 1.
    pub fn at(&self, [x, y]: Point) -> f32 {
        let octave = |octave| {
            let ((column, across), (row, down)) = (self.locate(x, octave), self.locate(y, octave));
            let [left, right] = [column, column + 1].map(|column| self.between_rows(column, row, down));
            (left + (right - left) * across) * strength(octave)
        };
        (0..self.octaves).map(octave).sum()
    }

    /// The height at every pixel. Sharing the work along rows makes this several times quicker than `at`.
    pub fn over(&self, canvas: &Canvas) -> Vec<f32> {
        let mut heights = vec![0.0; canvas.width * canvas.height];
        for octave in 0..self.octaves {
            let columns: Vec<_> =
                (0..canvas.width).map(|column| self.locate(canvas.x(column), octave)).collect();
            for (row, heights) in heights.chunks_exact_mut(canvas.width).enumerate() {
                let (row, down) = self.locate(canvas.y(row), octave);
                let line: [f32; SIDE] =
                    std::array::from_fn(|column| self.between_rows(column, row, down) * strength(octave));
                for (height, &(column, across)) in heights.iter_mut().zip(&columns) {
                    let (left, right) = (line[column % SIDE], line[(column + 1) % SIDE]);
                    *height += left + (right - left) * across;
                }
            }
        }
        heights
    }

    /// The lattice line before a position, and the eased share of the way to the next.
    fn locate(&self, position: f32, octave: u32) -> (usize, f32) {
        let scaled = position * self.scale * (1 << octave) as f32 + 512.3 + 7.4 * octave as f32;
        let past = scaled - scaled as i32 as f32;
        (scaled as i32 as usize, past * past * (3.0 - 2.0 * past))
    }

    #[inline]
    fn between_rows(&self, column: usize, row: usize, down: f32) -> f32 {
        let [above, below] = [row, row + 1].map(|row| f32::from(self.lattice[row % SIDE][column % SIDE]));
        above + (below - above) * down - 127.5
    }
}

fn strength(octave: u32) -> f32 {
    1.0 / (160 << octave) as f32
}
