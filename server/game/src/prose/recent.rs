//! Sparing a player the phrases that they have lately read.
//!
//! No stock is so deep that chance will not soon bring a phrase round again, and a good one is remembered. So each
//! description has several editions, and a place that is new to a player takes the first that repeats nothing.

use std::collections::VecDeque;

use super::Scene;

/// How many editions a description has. It is a power of two, and saves hold an edition in so many bits.
pub(crate) const EDITIONS: u8 = 16;
/// Phrases remembered: about 170 places' worth. Many more, and a building would run out of its own.
const KEPT: usize = 384;

/// The phrases most lately shown on one connection.
#[derive(Default)]
pub(crate) struct Recent(VecDeque<u16>);

impl Recent {
    /// Notes the first `most` phrases of a description.
    pub fn note(&mut self, scene: &Scene, most: usize) {
        for pick in scene.shown.iter().take(most) {
            self.0.truncate(KEPT - 1);
            self.0.push_front(pick.card.number);
        }
    }

    /// How much of a description would be known again. The opening counts most, and the lately read.
    fn staleness(&self, scene: &Scene) -> usize {
        let age = |number| self.0.iter().position(|&read| read == number);
        let weights = [4, 2].into_iter().chain(std::iter::repeat(1));
        let each = scene.shown.iter().zip(weights);
        each.filter_map(|(pick, weight)| Some(weight * (KEPT - age(pick.card.number)?))).sum()
    }

    /// The edition that repeats least.
    pub fn freshest(&self, mut edition: impl FnMut(u8) -> Scene) -> u8 {
        let mut best = (usize::MAX, 0);
        for number in 0..EDITIONS {
            best = best.min((self.staleness(&edition(number)), number));
            if best.0 == 0 {
                break;
            }
        }
        best.1
    }
}
