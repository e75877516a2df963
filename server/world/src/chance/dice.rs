//! Ranges, picks and shuffles over one raw ChaCha stream.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// One keyed stream of draws. Get it from [`Seed::dice`](super::Seed::dice).
#[derive(Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(words: [u64; 4]) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_exact_mut(8).zip(words) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The next 32 bits.
    #[inline]
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// The next 64 bits.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Fills `bytes` from the stream.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }

    /// A number in `0..bound`, or 0 if `bound` is 0. The bias is at most `bound` in 2^32.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// An index into something of length `len`.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    /// A number in `range`, both ends included.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// True `percent` times in a hundred.
    #[inline]
    pub fn percent(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// True once in `times`.
    #[inline]
    pub fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, which must not be empty.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    /// One of `items`, in proportion to its weight. `None` if all weights are zero.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u32) -> Option<&'a T> {
        let mut roll = self.below(items.iter().map(&weight).sum());
        items.iter().find(|item| match roll.checked_sub(weight(item)) {
            Some(rest) => {
                roll = rest;
                false
            }
            None => true,
        })
    }

    /// Shuffles `items` in place.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::chance::Seed;

    #[test]
    fn a_range_reaches_both_ends_and_no_further() {
        let mut dice = Seed::new("a").dice("test", ());
        let drawn: std::collections::BTreeSet<_> = (0..200).map(|_| dice.range(3..=7)).collect();
        assert_eq!(Vec::from_iter(drawn), [3, 4, 5, 6, 7]);
    }

    #[test]
    fn weights_are_followed() {
        let mut dice = Seed::new("a").dice("test", ());
        let mut counts = [0; 4];
        for _ in 0..4000 {
            counts[*dice.weighted(&[0, 1, 3], |&weight| weight).unwrap() as usize] += 1;
        }
        assert_eq!(counts[0], 0);
        assert!((900..1100).contains(&counts[1]), "{counts:?}");
        assert_eq!(dice.weighted(&[0], |&weight| weight), None);
    }
}
