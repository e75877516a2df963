//! The small puzzles that hide the number of a book.

use std::ops::RangeInclusive;

use crate::CallNumber;
use crate::chance::Dice;

/// A puzzle whose answer is the number of a book on its shelf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// The call number is written from right to left.
    Backwards,
    /// The number is in this other book.
    Torn(CallNumber),
    /// A word is used that many times.
    Count,
    /// The first letters of some sentences spell it.
    Acrostic,
    /// It is spelt with each letter moved one on.
    Shifted,
    /// It is the change from the first of these sums, after paying the rest.
    Change(Vec<u16>),
    /// It is missing from this run.
    Missing(Vec<u16>),
    /// It is in this list twice.
    Twice(Vec<u16>),
    /// It comes next.
    Run(Vec<u16>),
    /// It is the median.
    Middle(Vec<u16>),
    /// It is the hour on a dial, so many hours after the first.
    Clock(u16, u16),
}

/// Makes a puzzle with a given answer.
type Setter = fn(&mut Dice, u16) -> Puzzle;

/// Each kind that needs only one book, with the answers that it can have.
pub(super) const KINDS: [(RangeInclusive<u16>, Setter); 10] = [
    (1..=99, |_, _| Puzzle::Backwards),
    (3..=8, |_, _| Puzzle::Count),
    (3..=12, |_, _| Puzzle::Acrostic),
    (3..=20, |_, _| Puzzle::Shifted),
    (1..=40, change),
    (4..=99, missing),
    (1..=99, twice),
    (9..=99, run),
    (4..=99, middle),
    (1..=12, clock),
];

fn roll(dice: &mut Dice, range: RangeInclusive<u16>) -> u16 {
    dice.range((*range.start()).into()..=(*range.end()).into()) as u16
}

/// `count` different numbers from `range`, none of them `but`, in no order.
fn others(dice: &mut Dice, range: RangeInclusive<u16>, but: u16, count: usize) -> Vec<u16> {
    let mut numbers = Vec::from_iter(range.filter(|&number| number != but));
    dice.shuffle(&mut numbers);
    numbers.truncate(count);
    numbers
}

fn change(dice: &mut Dice, answer: u16) -> Puzzle {
    let (first, second) = (5 * roll(dice, 2..=5), 5 * roll(dice, 3..=6));
    Puzzle::Change(vec![100, first, second, 100 - first - second - answer])
}

fn missing(dice: &mut Dice, answer: u16) -> Puzzle {
    let least = answer - roll(dice, 1..=3);
    Puzzle::Missing(others(dice, least..=least + 7, answer, 7))
}

fn twice(dice: &mut Dice, answer: u16) -> Puzzle {
    let mut numbers = others(dice, 1..=12, answer, 7);
    numbers.insert(dice.index(3), answer);
    numbers.insert(5 + dice.index(4), answer);
    Puzzle::Twice(numbers)
}

fn run(dice: &mut Dice, answer: u16) -> Puzzle {
    let stride = roll(dice, 2..=(answer - 1) / 4);
    Puzzle::Run((1..=4).rev().map(|back| answer - back * stride).collect())
}

fn middle(dice: &mut Dice, answer: u16) -> Puzzle {
    let (lower, higher) = (others(dice, 1..=answer, answer, 2), others(dice, answer..=answer + 9, answer, 2));
    // The answer is never written in the middle, where it could be had without sorting.
    let mut numbers = [lower, higher].concat();
    dice.shuffle(&mut numbers);
    numbers.insert(*dice.pick(&[0, 1, 3, 4]), answer);
    Puzzle::Middle(numbers)
}

fn clock(dice: &mut Dice, answer: u16) -> Puzzle {
    let later = roll(dice, 13..=23);
    Puzzle::Clock((answer + 23 - later) % 12 + 1, later)
}

impl Puzzle {
    /// The answer, for the kinds whose numbers hold it. The others are spelt out from the answer itself.
    pub fn solve(&self) -> Option<u16> {
        match self {
            Self::Backwards | Self::Torn(_) | Self::Count | Self::Acrostic | Self::Shifted => None,
            Self::Change(sums) => sums[0].checked_sub(sums[1..].iter().sum()),
            Self::Missing(listed) => (*listed.iter().min()?..).find(|number| !listed.contains(number)),
            Self::Twice(listed) => {
                listed.iter().enumerate().find(|(at, number)| listed[..*at].contains(number)).map(|(_, n)| *n)
            }
            Self::Run(run) => Some(run.last()? + run[1] - run[0]),
            Self::Middle(listed) => {
                let is_median =
                    |number: &&u16| listed.iter().filter(|other| other < number).count() == listed.len() / 2;
                listed.iter().find(is_median).copied()
            }
            Self::Clock(now, later) => Some((now + later - 1) % 12 + 1),
        }
    }

    /// A stable name for tools and content files.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Backwards => "backwards",
            Self::Torn(_) => "torn",
            Self::Count => "count",
            Self::Acrostic => "acrostic",
            Self::Shifted => "shifted",
            Self::Change(_) => "change",
            Self::Missing(_) => "missing",
            Self::Twice(_) => "twice",
            Self::Run(_) => "run",
            Self::Middle(_) => "middle",
            Self::Clock(..) => "clock",
        }
    }

    /// One puzzle of each kind that can have this answer, but for `Torn`.
    pub fn every_kind(dice: &mut Dice, answer: u16) -> Vec<Self> {
        KINDS
            .iter()
            .filter(|(answers, _)| answers.contains(&answer))
            .map(|(_, set)| set(dice, answer))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;

    #[test]
    fn every_puzzle_has_the_answer_that_it_was_set_for() {
        let mut dice = Seed::new("a").dice("test", ());
        let mut solved = 0;
        for answer in (1..=40).cycle().take(800) {
            for puzzle in Puzzle::every_kind(&mut dice, answer) {
                if let Some(found) = puzzle.solve() {
                    assert_eq!(found, answer, "{puzzle:?}");
                    solved += 1;
                }
            }
        }
        assert!(solved > 3000, "{solved}");
    }
}
