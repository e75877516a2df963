//! The places a player has stood in.

use std::collections::HashSet;

use super::saved::{Change, Part};

/// Places in one stored record: few enough that a move's write stays small, and enough that logging in is quick.
const BATCH: usize = 64;
/// Years of walking. Past it the Library stops remembering new places, rather than growing without bound.
const MOST: usize = 1_000_000;

/// A set of places by their 64-bit marks, stored in the order of first arrival.
#[derive(Default)]
pub(crate) struct Seen {
    all: HashSet<u64>,
    /// The marks of the last, unfilled record, then those added this turn.
    tail: Vec<u64>,
    /// How many of `tail` were there before this turn.
    settled: usize,
}

impl Seen {
    /// Whether the place with this mark has been stood in.
    pub fn contains(&self, mark: u64) -> bool {
        self.all.contains(&mark)
    }

    /// How many places have been stood in.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Remembers a place, and says whether it was new.
    pub fn insert(&mut self, mark: u64) -> bool {
        let new = !self.contains(mark);
        if new && self.len() < MOST {
            self.all.insert(mark);
            self.tail.push(mark);
        }
        new
    }
}

impl Part for Seen {
    fn restore(&mut self, _: &str, value: &[u8]) -> Result<(), String> {
        let (marks, []) = value.as_chunks::<8>() else { return Err("it is cut short".to_owned()) };
        let marks = marks.iter().copied().map(u64::from_le_bytes);
        if marks.len() < BATCH {
            self.tail = marks.clone().collect();
            self.settled = self.tail.len();
        }
        self.all.extend(marks);
        Ok(())
    }

    fn settle(&mut self) {
        self.tail.drain(..self.tail.len() / BATCH * BATCH);
        self.settled = self.tail.len();
    }

    fn changes(&mut self, name: &str, changes: &mut Vec<Change>) {
        if self.tail.len() > self.settled {
            let first = (self.all.len() - self.tail.len()) / BATCH;
            changes.extend(self.tail.chunks(BATCH).zip(first..).map(|(marks, number)| Change {
                key: format!("{name}/{number}"),
                value: Some(marks.iter().flat_map(|mark| mark.to_le_bytes()).collect()),
            }));
        }
    }

    fn roll_back(&mut self) {
        for mark in self.tail.drain(self.settled..) {
            self.all.remove(&mark);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn what_was_committed_is_restored_and_what_was_rolled_back_is_not() {
        let (mut seen, mut store, mut kept, mut next) = (Seen::default(), BTreeMap::new(), HashSet::new(), 0);
        for (turn, places) in [1, 62, 1, 3, 200, 5, 0, 70, 64, 9].into_iter().enumerate() {
            seen.settle();
            let marks = next..next + places;
            next += places;
            assert!(marks.clone().all(|mark| seen.insert(mark)));
            let mut changes = Vec::new();
            seen.changes("seen", &mut changes);
            if turn % 4 == 3 {
                seen.roll_back();
                continue;
            }
            kept.extend(marks);
            store.extend(changes.into_iter().map(|change| (change.key, change.value.unwrap())));
            assert_eq!(seen.all, kept);
            seen = Seen::default();
            store.values().for_each(|value| seen.restore("", value).unwrap());
            assert_eq!(seen.all, kept);
        }
    }
}
