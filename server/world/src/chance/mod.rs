//! Randomness as a stateless function of (seed, purpose, key).
//!
//! Saves depend on every value drawn here, so only ChaCha's raw stream and SipHash are used: both are
//! fixed by their specifications, where `rand`'s ranges and shuffles change between versions.

mod dice;
mod key;
mod permutation;
mod seed;

pub use dice::Dice;
pub use key::{Key, Keyer};
pub use permutation::Permutation;
pub(crate) use permutation::mix;
pub use seed::Seed;
