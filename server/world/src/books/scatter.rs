//! Draws that cost two multiplications, for the letters, words and pixels of a page.

use crate::chance::mix;

/// A tiny stream. Setting up ChaCha would cost more than the word that it spells.
#[derive(Clone, Copy)]
pub(super) struct Scatter(u64);

impl Scatter {
    /// The stream for item `index` of whatever `key` stands for.
    pub fn new(key: u64, index: u64) -> Self {
        Self(key ^ mix(index))
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = mix(self.0);
        self.0
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// A number from `low` to `high`, both included.
    pub fn range(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high - low + 1)
    }

    /// A number in `0..bound`, small ones far more often.
    pub fn skewed(&mut self, bound: u32) -> u32 {
        let ceiling = self.range(1, bound);
        self.below(ceiling)
    }

    pub fn percent(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }

    /// A length or shade in `low..high`. For pictures only: structure is decided in integers.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 16) as f32 / 65_536.0
    }
}
