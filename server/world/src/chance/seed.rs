//! The seed, and the streams drawn from it.

use super::{Dice, Key, Keyer, Permutation};

/// The secret from which one Library follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed([u64; 2]);

impl Seed {
    /// The seed that a host's text names.
    pub fn new(text: &str) -> Self {
        Self([0, 0]).derive("seed", text)
    }

    /// The stream for one decision. Each has its own `purpose`, so a new feature never moves an old one.
    pub fn dice(&self, purpose: &str, key: impl Key) -> Dice {
        let [third, fourth] = self.derive(purpose, key).0;
        Dice::new([self.0[0], self.0[1], third, fourth])
    }

    /// One keyed number, for ids and single yes-or-no draws, at a fraction of a stream's cost.
    pub fn hash(&self, purpose: &str, key: impl Key) -> u64 {
        self.derive(purpose, key).0[0]
    }

    /// A keyed shuffle of `0..len` that can be read in either direction without being stored.
    pub fn permutation(&self, purpose: &str, key: impl Key, len: u64) -> Permutation {
        Permutation::new(self.derive(purpose, key), len)
    }

    /// A seed of its own for one thing, such as a book, whose streams then need no address.
    pub fn derive(&self, purpose: &str, key: impl Key) -> Self {
        let mut keyer = Keyer::new(self.0);
        keyer.bytes(purpose.as_bytes());
        key.feed(&mut keyer);
        Self(keyer.finish())
    }
}

/// Players are not told the seed, so it stays out of logs and panics too.
impl std::fmt::Debug for Seed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Seed(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_purpose_and_key_each_change_the_stream() {
        let first = |seed: &str, purpose: &str, key: u8| Seed::new(seed).dice(purpose, key).next_u64();
        assert_eq!(first("a", "door", 1), first("a", "door", 1));
        for other in [first("b", "door", 1), first("a", "lock", 1), first("a", "door", 2)] {
            assert_ne!(first("a", "door", 1), other);
        }
    }

    #[test]
    fn a_key_is_the_same_at_any_width_and_its_parts_stay_apart() {
        let seed = Seed::new("a");
        assert_eq!(seed.hash("door", (7_u8, -1_i8)), seed.hash("door", (7_usize, -1_i64)));
        assert_ne!(seed.hash("door", ("ab", "c")), seed.hash("door", ("a", "bc")));
    }
}
