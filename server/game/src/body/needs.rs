//! Hunger, thirst and sleepiness as numbers: what raises them, what lowers them, and their stages.

use endpaper_world::things::Effect;
use serde::{Deserialize, Serialize};

/// A need at its worst, in ordinary moves.
const LIMIT: u32 = 2_000;
/// Needs are kept in quarters of a move, so that a meal can slow one by a quarter.
const PARTS: u32 = 4;
/// The percentages at which each stage begins.
const STAGES: [u32; 4] = [40, 60, 75, 90];
/// The stage of sleepiness that is exhaustion.
pub(super) const EXHAUSTED: u8 = 3;
/// The stage of hunger that is weakness.
pub(super) const WEAK: u8 = 4;

/// One of the three needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Hunger,
    Thirst,
    Sleepiness,
}

impl Need {
    pub(crate) const ALL: [Self; 3] = [Self::Hunger, Self::Thirst, Self::Sleepiness];

    /// The name of its message `leaf`.
    pub(super) fn message(self, leaf: impl std::fmt::Display) -> String {
        format!("body.{}.{leaf}", ["hunger", "thirst", "sleepiness"][self as usize])
    }
}

/// The state of a player's body. It is saved with every move, so it is kept small.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Body {
    /// In the order of [`Need`].
    needs: [u32; 3],
    /// Moves for which the last meal still slows hunger.
    satisfied: u32,
    /// Moves for which the last salt still hastens thirst.
    parched: u32,
    /// How much of a hold the dark of the Void has.
    pub(super) dark: u32,
    /// Flights of stairs since the last End Page.
    pub(super) flights: u32,
}

impl Body {
    /// From 0, which is fine, to 100, which is the end.
    pub(super) fn percent(&self, need: Need) -> u32 {
        self.needs[need as usize] * 100 / (LIMIT * PARTS)
    }

    /// How many moves' worth of `need` there is.
    pub(super) fn moves(&self, need: Need) -> u32 {
        self.needs[need as usize] / PARTS
    }

    /// From 0, which is fine, to 4.
    pub(super) fn stage(&self, need: Need) -> u8 {
        STAGES.iter().filter(|&&start| self.percent(need) >= start).count() as u8
    }

    /// One move, which is worth `hunger` ordinary ones to the stomach.
    pub(super) fn step(&mut self, hunger: u32) {
        self.add(Need::Hunger, hunger * (PARTS - u32::from(self.satisfied > 0)));
        self.add(Need::Thirst, PARTS + 2 * u32::from(self.parched > 0));
        self.satisfied = self.satisfied.saturating_sub(hunger);
        self.parched = self.parched.saturating_sub(1);
    }

    /// Raises `need` by so many moves' worth.
    pub(super) fn raise(&mut self, need: Need, moves: u32) {
        self.add(need, moves * PARTS);
    }

    /// Lowers `need` by so many moves' worth.
    pub(super) fn relieve(&mut self, need: Need, moves: u32) {
        let level = &mut self.needs[need as usize];
        *level = level.saturating_sub(moves * PARTS);
    }

    /// Takes in a snack or a drink. What lingers is the last thing eaten; a drink washes down half the salt.
    pub(super) fn digest(&mut self, effect: Effect) {
        self.relieve(Need::Hunger, effect.feeds);
        self.relieve(Need::Thirst, effect.quenches);
        self.relieve(Need::Sleepiness, effect.wakes);
        if effect.feeds > 0 {
            self.satisfied = effect.satisfies;
        }
        self.parched = effect.parches.max(if effect.quenches > 0 { self.parched / 2 } else { self.parched });
    }

    fn add(&mut self, need: Need, parts: u32) {
        let level = &mut self.needs[need as usize];
        *level = level.saturating_add(parts).min(LIMIT * PARTS);
    }
}

#[cfg(test)]
mod tests {
    use endpaper_world::things::Good;

    use super::*;

    /// Moves from one helping of `id` at the first warning until the next warning of `need`.
    fn lasts(id: &str, need: Need) -> u32 {
        let mut body = Body { needs: [800 * PARTS, 0, 0], ..Body::default() };
        body.digest(Good::with_id(id).unwrap().effect());
        let mut moves = 0;
        while body.stage(need) == 0 {
            body.step(1);
            moves += 1;
        }
        moves
    }

    #[test]
    fn what_was_last_eaten_decides_how_soon_each_need_returns() {
        assert_eq!([lasts("popcorn", Need::Hunger), lasts("cheddar", Need::Hunger)], [280, 890]);
        assert_eq!([lasts("popcorn", Need::Thirst), lasts("pretzels", Need::Thirst)], [800, 620]);
    }
}
