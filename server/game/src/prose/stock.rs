//! Every phrase, indexed so that choosing one never means reading the others.
//!
//! The phrases of a slot lie side by side, one bit each. For every value of every fact there is a row of
//! bits that says which phrases allow it, so those that suit a place are the AND of a row for each fact.
//! Those of one kind of place and one building lie together, so that the rest are passed over a word at a time.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use foldhash::{HashMap, HashMapExt};

use super::build::Position;
use super::facts::{AXES, CHARACTER, Facts, KIND};
use super::source::{self, Phrase, Slip};
use super::words::stems;
use crate::content::File;

/// The most words of 64 phrases that one slot can offer to one kind of place in one building.
const MOST_WORDS: usize = 20;

/// The stock that the game is built with.
pub(super) static STOCK: LazyLock<Stock> =
    LazyLock::new(|| Stock::new(files()).unwrap_or_else(|slip| panic!("{slip}")));

/// The name and text of each content file.
pub(super) fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    File::all_in("places").into_iter().map(|file| (file.path, file.text))
}

/// A phrase, with what was worked out about it at loading.
pub(super) struct Card {
    pub phrase: Phrase,
    /// Tells it from the others, in this process.
    pub number: u16,
    /// A number for each noun it marks. Two cards that share one would describe the same thing twice.
    pub subjects: Vec<u64>,
    /// The materials that it was written for. Two cards for one would both describe it.
    materials: u8,
    /// Its length, allowing three words for each blank.
    pub words: usize,
    /// For a build, what it calls for.
    pub positions: Vec<Position>,
}

impl Card {
    /// Whether the two would repeat or might contradict each other.
    pub fn clashes(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || self.phrase.topics & other.phrase.topics != 0
            || self.materials & other.materials != 0
            || self.subjects.iter().any(|subject| other.subjects.contains(subject))
    }
}

/// The phrases that can stand in one position of a paragraph, or answer for one standing noun.
pub(super) struct Slot {
    pub name: &'static str,
    pub cards: Vec<Card>,
    /// For the kind, the character and each other fact that some card cares about, a row of bits for each of its values.
    rows: Vec<(usize, Vec<u64>)>,
}

impl Slot {
    fn new(name: &'static str, mut cards: Vec<Card>) -> Result<Self, Slip> {
        // Within one kind and character, phrases written together are alike, and should not be dealt together.
        cards.sort_by_cached_key(|card| {
            let first = |axis| card.phrase.condition.values(axis).next();
            let character =
                first(CHARACTER).filter(|_| card.phrase.condition.values(CHARACTER).nth(1).is_none());
            (first(KIND), character, fingerprint(&card.phrase.text))
        });
        let width = cards.len().div_ceil(64);
        let is_needed = |&axis: &usize| {
            [KIND, CHARACTER].contains(&axis) || cards.iter().any(|card| card.phrase.condition.limits(axis))
        };
        let rows = Vec::from_iter((0..AXES.len()).filter(is_needed).map(|axis| {
            let mut rows = vec![0; (AXES[axis].len() + 1) * width];
            for (index, card) in cards.iter().enumerate() {
                for value in card.phrase.condition.values(axis) {
                    rows[value * width + index / 64] |= 1 << (index % 64);
                }
            }
            (axis, rows)
        }));
        let overflow = |(kind, character)| occupied(kind, character).nth(MOST_WORDS);
        let (kinds, characters) = (&rows[KIND].1, &rows[CHARACTER].1);
        let mut pairs =
            kinds.chunks(width).flat_map(|kind| characters.chunks(width).map(move |it| (kind, it)));
        match (width > MOST_WORDS).then(|| pairs.find_map(overflow)).flatten() {
            Some((word, _)) => {
                Err(cards[word * 64].phrase.slip(format!("the slot `{name}` is full; begin another")))
            }
            None => Ok(Self { name, rows, cards }),
        }
    }

    /// The cards that suit `facts`, once round from the point `start` / 2^64 of the way through them.
    pub fn suiting(&self, facts: &Facts, start: u64) -> impl Iterator<Item = &Card> + Clone + use<'_> {
        let width = self.cards.len().div_ceil(64);
        let row = |(axis, rows): &'_ (usize, Vec<u64>), word: usize| rows[facts.value(*axis) * width + word];
        let [kind, character] =
            [KIND, CHARACTER].map(|axis| &self.rows[axis].1[facts.value(axis) * width..][..width]);
        let (mut words, mut count) = ([(0, 0); MOST_WORDS], 0);
        for (kept, (word, bits)) in words.iter_mut().zip(occupied(kind, character)) {
            *kept = (word, self.rows[2..].iter().fold(bits, |bits, rows| bits & row(rows, word)));
            count += kept.1.count_ones();
        }
        let first = (((start >> 32) * u64::from(count)) >> 32) as u32;
        (first..count).chain(0..first).map(move |rank| &self.cards[select(&words, rank)])
    }
}

/// The words in which two rows share any bits, and those bits.
fn occupied<'a>(one: &'a [u64], other: &'a [u64]) -> impl Iterator<Item = (usize, u64)> + 'a {
    one.iter().zip(other).map(|(one, other)| one & other).enumerate().filter(|(_, bits)| *bits != 0)
}

/// The position of the set bit that has `rank` others before it.
fn select(words: &[(usize, u64)], mut rank: u32) -> usize {
    let mut index = 0;
    while let Some(rest) = rank.checked_sub(words[index].1.count_ones()) {
        (rank, index) = (rest, index + 1);
    }
    let (word, bits) = words[index];
    word * 64 + (0..rank).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros() as usize
}

fn fingerprint(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// Takes out the `climate` notes, and keeps the common stock of rooms and corridors off the topics that they claim.
fn keep_to_climates(phrases: Vec<Phrase>) -> Vec<Phrase> {
    let (climates, mut phrases): (Vec<_>, Vec<_>) = phrases.into_iter().partition(|it| it.slot == "climate");
    for phrase in phrases.iter_mut().filter(|phrase| phrase.condition.is_common_indoors()) {
        for climate in climates.iter().filter(|climate| climate.topics & phrase.topics != 0) {
            phrase.condition.keep_out_of(&climate.condition);
        }
    }
    phrases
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
        let phrases = keep_to_climates(phrases);
        let mut by_name = HashMap::new();
        let mut decks = Vec::new();
        for phrase in &phrases {
            by_name.entry(phrase.slot).or_insert_with(|| {
                decks.push((phrase.slot, Vec::new()));
                decks.len() - 1
            });
        }
        for (number, phrase) in phrases.into_iter().enumerate() {
            let called_for = phrase.text.split(' ').filter(|_| phrase.slot == "build");
            let position = |text| Position::parse(text, |name| by_name.get(name).copied());
            let positions = called_for.map(position).collect::<Result<_, _>>();
            let positions = positions.map_err(|problem| phrase.slip(problem))?;
            let heads = phrase.nouns.iter().filter_map(|noun| stems(noun).next_back());
            let subjects = heads.map(|head| fingerprint(&head)).collect();
            let length = |byte| usize::from(byte == b' ') + 2 * usize::from(byte == b'{');
            let words = 1 + phrase.text.bytes().map(length).sum::<usize>();
            let materials = phrase.condition.materials();
            decks[by_name[phrase.slot]].1.push(Card {
                materials,
                phrase,
                number: number as u16,
                subjects,
                words,
                positions,
            });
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
