//! The places a player has stood in, and which edition of each one's description they were given.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use super::saved::{Change, Part};
use crate::prose::EDITIONS;

/// Places in one stored record: few enough that a move's write stays small, and enough that logging in is quick.
const BATCH: usize = 64;
/// Years of walking. Past it the Library stops remembering new places, rather than growing without bound.
const MOST: usize = 1_000_000;

/// A place's mark, with its edition XORed into the lowest bits so that it costs no room. Those do not count in
/// telling one place from another.
#[derive(Clone, Copy, Eq)]
struct Stamp(u64);

impl Stamp {
    fn place(self) -> u64 {
        self.0 / u64::from(EDITIONS)
    }
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place()
    }
}

impl Hash for Stamp {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place().hash(hasher);
    }
}

/// A set of places by their 64-bit marks, stored in the order of first arrival.
#[derive(Default)]
pub(crate) struct Seen {
    all: HashSet<Stamp>,
    /// The marks of the last, unfilled record, then those added this turn.
    tail: Vec<u64>,
    /// How many of `tail` were there before this turn.
    settled: usize,
}

impl Seen {
    /// Whether the place with this mark has been stood in.
    pub fn contains(&self, mark: u64) -> bool {
        self.all.contains(&Stamp(mark))
    }

    /// The edition that they were given there, or else the first.
    pub fn edition(&self, mark: u64) -> u8 {
        self.all.get(&Stamp(mark)).map_or(0, |stamp| (stamp.0 ^ mark) as u8)
    }

    /// How many places have been stood in.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Remembers a place, and says whether it was new.
    pub fn insert(&mut self, mark: u64, edition: u8) -> bool {
        let new = !self.contains(mark);
        if new && self.len() < MOST {
            let stamp = mark ^ u64::from(edition);
            self.all.insert(Stamp(stamp));
            self.tail.push(stamp);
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
        self.all.extend(marks.map(Stamp));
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
            self.all.remove(&Stamp(mark));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn what_was_committed_is_restored_and_what_was_rolled_back_is_not() {
        let (mut seen, mut store, mut kept, mut next) =
            (Seen::default(), BTreeMap::new(), HashSet::<u64>::new(), 0);
        for (turn, places) in [1, 62, 1, 3, 200, 5, 0, 70, 64, 9].into_iter().enumerate() {
            seen.settle();
            let marks = (next..next + places).map(|place: u64| place * 37);
            next += places;
            assert!(marks.clone().all(|mark| seen.insert(mark, (mark % 11) as u8)));
            let mut changes = Vec::new();
            seen.changes("seen", &mut changes);
            if turn % 4 == 3 {
                seen.roll_back();
                continue;
            }
            kept.extend(marks);
            store.extend(changes.into_iter().map(|change| (change.key, change.value.unwrap())));
            let is_whole = |seen: &Seen| {
                seen.len() == kept.len()
                    && kept.iter().all(|&mark| seen.contains(mark) && seen.edition(mark) == (mark % 11) as u8)
            };
            assert!(is_whole(&seen));
            seen = Seen::default();
            store.values().for_each(|value| seen.restore("", value).unwrap());
            assert!(is_whole(&seen));
        }
    }
}
