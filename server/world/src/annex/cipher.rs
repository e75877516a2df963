//! A keyed permutation of all strings of digits of one length: a Feistel network with halves as long as need be.
//!
//! Each round hashes one half into the key of a ChaCha stream, and adds that stream to the other half digit by
//! digit, with no carrying. A round can always be undone, whatever the stream, so the whole is a bijection.

use crate::chance::{Dice, Key, Keyer, Seed};

pub(super) const BASE: u8 = 95;
/// Three rounds spread any change to every digit, and a fourth does the same for the inverse's sake.
const ROUNDS: u8 = 4;
/// Digits given their noise at a time: few enough to stay in the nearest cache.
const BATCH: usize = 4096;

struct Half<'a>(&'a [u8]);

impl Key for Half<'_> {
    fn feed(&self, keyer: &mut Keyer) {
        keyer.bytes(self.0);
    }
}

pub(super) struct Cipher {
    key: Seed,
    /// At most 128.
    base: u8,
}

impl Cipher {
    pub fn new(key: Seed, base: u8) -> Self {
        Self { key, base }
    }

    pub fn forward(&self, digits: &mut [u8]) {
        (0..ROUNDS).for_each(|round| self.round(digits, round, |step| step));
    }

    pub fn inverse(&self, digits: &mut [u8]) {
        let base = self.base;
        (0..ROUNDS).rev().for_each(|round| self.round(digits, round, |step| base - step));
    }

    fn round(&self, digits: &mut [u8], round: u8, signed: impl Fn(u8) -> u8) {
        let (left, right) = digits.split_at_mut(digits.len() / 2);
        let (source, target) = if round.is_multiple_of(2) { (left, right) } else { (right, left) };
        let base = self.base;
        with_noise(target, &mut self.key.dice("round", (round, Half(source))), |digit, noise| {
            let sum = *digit + signed(scaled(noise, base));
            // The sum less the base, unless that wraps round. It has no branch, so it is done many at a time.
            *digit = sum.min(sum.wrapping_sub(base));
        });
    }
}

/// Sixteen bits of noise as one digit.
#[inline]
pub(super) fn scaled(noise: u16, base: u8) -> u8 {
    ((u32::from(noise) * u32::from(base)) >> 16) as u8
}

/// Calls `apply` on each digit with sixteen bits of the stream.
#[inline]
pub(super) fn with_noise(digits: &mut [u8], dice: &mut Dice, apply: impl Fn(&mut u8, u16)) {
    let mut noise = [[0; 2]; BATCH];
    for batch in digits.chunks_mut(BATCH) {
        dice.fill(noise[..batch.len()].as_flattened_mut());
        for at in 0..batch.len() {
            apply(&mut batch[at], u16::from_le_bytes(noise[at]));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn at_toy_sizes_every_book_is_shelved_exactly_once() {
        for (base, len) in [(2_u8, 11), (3, 7), (7, 4), (BASE, 2)] {
            let (cipher, count) = (Cipher::new(Seed::new("toy"), base), u32::from(base).pow(len));
            let digits = |number: u32| {
                (0..len).map(|place| (number / u32::from(base).pow(place) % u32::from(base)) as u8).collect()
            };
            let locations: Vec<Vec<u8>> = (0..count).map(digits).collect();
            let mut books = locations.clone();
            books.iter_mut().for_each(|book| cipher.forward(book));
            assert_ne!(books, locations);
            assert_eq!(BTreeSet::from_iter(books), BTreeSet::from_iter(locations));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_inverse_undoes_it(seed in ".{0,8}", start in prop::collection::vec(0..BASE, 0..2 * BATCH + 99)) {
            let (cipher, mut digits) = (Cipher::new(Seed::new(&seed), BASE), start.clone());
            cipher.forward(&mut digits);
            prop_assert!(digits.iter().all(|&digit| digit < BASE));
            cipher.inverse(&mut digits);
            prop_assert_eq!(digits, start);
        }
    }
}
