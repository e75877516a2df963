//! Every phrase, indexed so that choosing one never means reading the others.
//!
//! The phrases of a slot lie side by side, one bit each. For every value of every fact there is a row of
//! bits that says which phrases allow it, so those that suit a place are the AND of a row for each fact.
//! A building's own phrases lie together, so that the other buildings' are passed over a word at a time.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use super::facts::{AXES, CHARACTER, Facts};
use super::source::{self, Phrase, Slip};
use super::words::stems;
use crate::content::File;

/// The most words of 64 phrases that one slot can offer to one character of building.
const MOST_WORDS: usize = 24;

/// The stock that the game is built with.
pub(super) static STOCK: LazyLock<Stock> =
    LazyLock::new(|| Stock::new(files()).unwrap_or_else(|slip| panic!("{slip}")));

/// The name and text of each content file.
pub(super) fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    File::all_in("places").into_iter().map(|file| (for_good(file.path), for_good(file.text)))
}

fn for_good(text: Cow<'static, str>) -> &'static str {
    match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => text.leak(),
    }
}

/// A phrase, with what was worked out about it at loading.
pub(super) struct Card {
    pub phrase: Phrase,
    /// A number for each noun it marks. Two cards that share one would describe the same thing twice.
    pub subjects: Vec<u64>,
    /// Its length, allowing three words for each blank.
    pub words: usize,
    /// For a build, the slots that it calls for.
    pub slots: Vec<usize>,
}

impl Card {
    /// Whether the two would repeat or might contradict each other.
    pub fn clashes(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.phrase.topics & other.phrase.topics != 0
            || self.subjects.iter().any(|subject| other.subjects.contains(subject))
    }
}

/// The phrases that can stand in one position of a paragraph, or answer for one standing noun.
pub(super) struct Slot {
    pub name: &'static str,
    pub cards: Vec<Card>,
    /// For each fact that some card cares about, a row of bits for each of its values.
    rows: Vec<(usize, Vec<u64>)>,
    /// For each character, the words of a row in which it has any card, and those cards' bits.
    words: Vec<Vec<(usize, u64)>>,
}

impl Slot {
    fn new(name: &'static str, mut cards: Vec<Card>) -> Result<Self, Slip> {
        // Phrases written together are alike, and should not be dealt together.
        cards.sort_by_cached_key(|card| {
            let mut characters = card.phrase.condition.values(CHARACTER);
            (characters.next().filter(|_| characters.next().is_none()), fingerprint(&card.phrase.text))
        });
        let width = cards.len().div_ceil(64);
        let rows_of = |axis: usize| {
            let mut rows = vec![0; (AXES[axis].len() + 1) * width];
            for (index, card) in cards.iter().enumerate() {
                for value in card.phrase.condition.values(axis) {
                    rows[value * width + index / 64] |= 1 << (index % 64);
                }
            }
            rows
        };
        let occupied = |row: &[u64]| Vec::from_iter((0..).zip(row.to_vec()).filter(|(_, bits)| *bits != 0));
        let words = Vec::from_iter(rows_of(CHARACTER).chunks(width).map(occupied));
        if let Some(&(word, _)) = words.iter().find_map(|words| words.get(MOST_WORDS)) {
            return Err(cards[word * 64].phrase.slip(format!("the slot `{name}` is full; begin another")));
        }
        let cared_about =
            |&axis: &usize| axis != CHARACTER && cards.iter().any(|card| card.phrase.condition.limits(axis));
        let rows = (0..AXES.len()).filter(cared_about).map(|axis| (axis, rows_of(axis))).collect();
        Ok(Self { name, rows, words, cards })
    }

    /// The cards that suit `facts`, once round from the point `start` / 2^64 of the way through them.
    pub fn suiting(&self, facts: &Facts, start: u64) -> impl Iterator<Item = &Card> + Clone + use<'_> {
        let (width, words) = (self.cards.len().div_ceil(64), &self.words[facts.value(CHARACTER)]);
        let mut bits = [0; MOST_WORDS];
        bits.iter_mut().zip(words).for_each(|(bits, (_, own))| *bits = *own);
        for (axis, rows) in &self.rows {
            let row = &rows[facts.value(*axis) * width..][..width];
            bits.iter_mut().zip(words).for_each(|(bits, (word, _))| *bits &= row[*word]);
        }
        let count: u32 = bits[..words.len()].iter().map(|word| word.count_ones()).sum();
        let first = (((start >> 32) * u64::from(count)) >> 32) as u32;
        (first..count).chain(0..first).map(move |rank| {
            let (index, bit) = select(&bits, rank);
            &self.cards[words[index].0 * 64 + bit]
        })
    }
}

/// The word that has the set bit with `rank` others before it, and that bit's place in it.
fn select(bits: &[u64], mut rank: u32) -> (usize, usize) {
    let mut index = 0;
    while let Some(rest) = rank.checked_sub(bits[index].count_ones()) {
        (rank, index) = (rest, index + 1);
    }
    let word = (0..rank).fold(bits[index], |word, _| word & (word - 1));
    (index, word.trailing_zeros() as usize)
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// All the slots.
pub(super) struct Stock {
    pub slots: Vec<Slot>,
    by_name: HashMap<&'static str, usize>,
    /// The slots that answer for a standing noun, by its stem.
    standing: HashMap<String, Vec<usize>>,
}

impl Stock {
    pub fn new(files: impl Iterator<Item = (&'static str, &'static str)>) -> Result<Self, Slip> {
        let mut phrases = Vec::new();
        for (name, text) in files {
            source::read(name, text, &mut phrases)?;
        }
        let mut by_name = HashMap::new();
        let mut decks = Vec::new();
        for phrase in &phrases {
            by_name.entry(phrase.slot).or_insert_with(|| {
                decks.push((phrase.slot, Vec::new()));
                decks.len() - 1
            });
        }
        for phrase in phrases {
            let called_for = phrase.text.split(' ').filter(|_| phrase.slot == "build");
            let find = |name| {
                by_name.get(name).copied().ok_or_else(|| phrase.slip(format!("no slot is called `{name}`")))
            };
            let slots = called_for.map(find).collect::<Result<_, _>>()?;
            let heads = phrase.nouns.iter().filter_map(|noun| stems(noun).next_back());
            let subjects = heads.map(|head| fingerprint(&head)).collect();
            let length = |byte| usize::from(byte == b' ') + 2 * usize::from(byte == b'{');
            let words = 1 + phrase.text.bytes().map(length).sum::<usize>();
            decks[by_name[phrase.slot]].1.push(Card { phrase, subjects, words, slots });
        }
        let mut standing = HashMap::<_, Vec<_>>::new();
        for (index, (name, _)) in decks.iter().enumerate() {
            for noun in name.strip_prefix('=').into_iter().flat_map(stems) {
                standing.entry(noun).or_default().push(index);
            }
        }
        let slots =
            decks.into_iter().map(|(name, cards)| Slot::new(name, cards)).collect::<Result<_, _>>()?;
        Ok(Self { slots, by_name, standing })
    }

    pub fn slot(&self, name: &str) -> Option<&Slot> {
        self.by_name.get(name).map(|&index| &self.slots[index])
    }

    /// The slots that answer for the noun with this stem in places whose description does not.
    pub fn standing(&self, stem: &str) -> impl Iterator<Item = &Slot> + use<'_> {
        self.standing.get(stem).into_iter().flatten().map(|&index| &self.slots[index])
    }
}
