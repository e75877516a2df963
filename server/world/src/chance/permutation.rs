//! A small keyed permutation, so that "what is here" and "where is it" are both direct look-ups.

use super::Seed;

const ROUNDS: usize = 6;

/// A bijection on `0..len`: a Feistel network over the next even power of two, walked until it lands inside.
#[derive(Clone, Debug)]
pub struct Permutation {
    round_keys: [u64; ROUNDS],
    half_bits: u32,
    len: u64,
}

impl Permutation {
    pub(super) fn new(seed: Seed, len: u64) -> Self {
        let bits = (u64::BITS - len.saturating_sub(1).leading_zeros()).max(4);
        let mut key = seed.hash("rounds", len);
        let round_keys = std::array::from_fn(|_| {
            key = mix(key);
            key
        });
        Self { round_keys, half_bits: bits.div_ceil(2), len }
    }

    /// Where `index` goes. It must be below `len`.
    pub fn forward(&self, index: u64) -> u64 {
        self.walk(index, |(left, right)| {
            self.round_keys
                .iter()
                .fold((left, right), |(left, right), key| (right, left ^ self.round(right, *key)))
        })
    }

    /// The index that goes to `value`. It must be below `len`.
    pub fn inverse(&self, value: u64) -> u64 {
        self.walk(value, |(left, right)| {
            self.round_keys
                .iter()
                .rfold((left, right), |(left, right), key| (right ^ self.round(left, *key), left))
        })
    }

    fn walk(&self, mut value: u64, network: impl Fn((u64, u64)) -> (u64, u64)) -> u64 {
        assert!(value < self.len, "{value} is outside a permutation of {}", self.len);
        loop {
            let (left, right) = network((value >> self.half_bits, value & self.half_mask()));
            value = left << self.half_bits | right;
            if value < self.len {
                return value;
            }
        }
    }

    fn round(&self, half: u64, key: u64) -> u64 {
        mix(half ^ key) & self.half_mask()
    }

    fn half_mask(&self) -> u64 {
        (1 << self.half_bits) - 1
    }
}

/// SplitMix64's step: every input bit reaches every output bit.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[cfg(test)]
mod tests {
    use crate::chance::Seed;

    #[test]
    fn every_length_is_permuted_and_undone() {
        for len in (1..70).chain([1000, 19_607]) {
            let shuffle = Seed::new("a").permutation("test", (), len);
            let mut values: Vec<_> = (0..len).map(|index| shuffle.forward(index)).collect();
            assert!(values.iter().zip(0..).all(|(&value, index)| shuffle.inverse(value) == index));
            assert!(len < 10 || !values.is_sorted());
            values.sort_unstable();
            assert_eq!(values, Vec::from_iter(0..len));
        }
    }
}
