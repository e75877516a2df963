//! Pliers, and the recipes stamped on them.

use std::fmt;

use crate::KeyLetter;
use crate::chance::Dice;

/// The most keys on either side of a recipe.
const MOST_KEYS: usize = 3;

type Side = [Option<KeyLetter>; MOST_KEYS];

/// A pair of pliers. `AH-YK4` turns an extra A and an extra H into a Y, a K or a 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pliers {
    takes: Side,
    gives: Side,
}

impl Pliers {
    /// Pliers with this recipe, if it has one to three keys a side and no key twice.
    pub fn new(takes: &[KeyLetter], gives: &[KeyLetter]) -> Option<Self> {
        let all = [takes, gives].concat();
        let distinct = all.iter().enumerate().all(|(index, key)| !all[..index].contains(key));
        let side = |keys: &[KeyLetter]| {
            (1..=MOST_KEYS)
                .contains(&keys.len())
                .then(|| std::array::from_fn(|index| keys.get(index).copied()))
        };
        distinct.then_some(Self { takes: side(takes)?, gives: side(gives)? })
    }

    /// The pliers stamped with `recipe`, in either letter case.
    pub fn stamped(recipe: &str) -> Option<Self> {
        let keys = |side: &str| side.chars().map(KeyLetter::from_letter).collect::<Option<Vec<_>>>();
        let (takes, gives) = recipe.split_once('-')?;
        Self::new(&keys(takes)?, &keys(gives)?)
    }

    /// Pliers that take `inputs` keys. The more they take, the more choice they give.
    pub(super) fn draw(dice: &mut Dice, inputs: usize) -> Self {
        let mut keys = Vec::from_iter(KeyLetter::all());
        dice.shuffle(&mut keys);
        let outputs = (inputs + dice.index(2)).min(MOST_KEYS);
        Self::new(&keys[..inputs], &keys[inputs..inputs + outputs]).expect("a shuffle repeats no key")
    }

    /// The extra keys that are used up: all of these.
    pub fn takes(self) -> impl Iterator<Item = KeyLetter> {
        self.takes.into_iter().flatten()
    }

    /// The keys that can be made: any one of these.
    pub fn gives(self) -> impl Iterator<Item = KeyLetter> {
        self.gives.into_iter().flatten()
    }
}

impl fmt::Display for Pliers {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.takes().try_for_each(|key| write!(formatter, "{key}"))?;
        formatter.write_str("-")?;
        self.gives().try_for_each(|key| write!(formatter, "{key}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recipe_keeps_its_order_and_a_faulty_one_is_refused() {
        assert_eq!(Pliers::stamped("ah-yk4").unwrap().to_string(), "AH-YK4");
        for recipe in ["-Y", "A-", "AA-Y", "A-A", "ABCD-Y", "A-WXYZ", "A-?", "AY"] {
            assert_eq!(Pliers::stamped(recipe), None, "{recipe}");
        }
    }
}
