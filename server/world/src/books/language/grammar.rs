//! What a language does with its words: their order, their endings, and the small words between them.

use super::forbidden::is_forbidden;
use super::script::Script;
use super::sounds::{Manner, Sounds};
use super::word::Word;
use crate::books::scatter::Scatter;
use crate::chance::Dice;

/// A part of a clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Subject,
    Verb,
    Object,
}

/// The kinds of function word.
#[derive(Clone, Copy)]
pub enum Small {
    Article,
    Adposition,
    Pronoun,
    Conjunction,
    Particle,
}

/// Function words of each kind, and affixes of each kind.
pub const FORMS: usize = 8;

pub struct Grammar {
    pub order: [Role; 3],
    pub adjective_first: bool,
    pub postpositions: bool,
    /// Adjectives take their noun's affix.
    pub agreement: bool,
    pub capital_nouns: bool,
    /// The percentage of nouns that have an article.
    pub articles: u32,
    /// What ties the commonest article to its noun, if anything does.
    pub tie: Option<char>,
    /// The percentage of nouns that are said twice over.
    pub doubling: u32,
    /// The percentages of words that take a suffix, and a prefix.
    pub suffixed: u32,
    pub prefixed: u32,
    /// By kind, commonest first. The first few of each kind have one syllable.
    pub(super) small: [[Word; FORMS]; 5],
    /// For nouns, then verbs, then names.
    pub(super) suffixes: [[Word; FORMS]; 3],
    pub(super) prefixes: [[Word; FORMS]; 2],
}

impl Grammar {
    pub(super) fn new(script: &Script, sounds: &Sounds, manner: &Manner, dice: &mut Dice) -> Self {
        use Role::{Object, Subject, Verb};
        let orders = [
            ([Subject, Object, Verb], 42),
            ([Subject, Verb, Object], 38),
            ([Verb, Subject, Object], 14),
            ([Verb, Object, Subject], 4),
            ([Object, Verb, Subject], 2),
        ];
        let order = dice.weighted(&orders, |order| order.1).map_or(orders[0].0, |order| order.0);
        let mut scatter = Scatter::new(dice.next_u64(), 0);
        let mut taken = Vec::with_capacity(5 * FORMS);
        let mut small_word = |place: usize| {
            let mut tries = 0;
            loop {
                // A language with few sounds runs out of short words, and then may repeat one.
                let syllables = if place < 3 || place < 6 && tries < 4 { 1 } else { 2 };
                let word = sounds.word(syllables, scatter.percent(manner.closed * 2 / 3), &mut scatter);
                let fits = word.len() <= 2 + place.div_ceil(2) && !taken.contains(&word);
                tries += 1;
                if (fits || tries > 24) && !is_forbidden(script, &word) {
                    taken.push(word);
                    return word;
                }
            }
        };
        let small = std::array::from_fn(|_| std::array::from_fn(&mut small_word));
        let mut suffix = |place: usize| {
            let consonant = sounds.ending(&mut scatter);
            let [first, second] = [(); 2].map(|()| sounds.vowel_after(consonant, &mut scatter));
            match (scatter.percent(manner.closed), place < 2 || scatter.percent(50)) {
                (true, true) => Word::from_iter([first, consonant]),
                (true, false) => Word::from_iter([consonant, first, sounds.ending(&mut scatter)]),
                (false, true) => Word::from_iter([consonant, second]),
                (false, false) => Word::from_iter([first, consonant, second]),
            }
        };
        let suffixes = std::array::from_fn(|_| std::array::from_fn(&mut suffix));
        let prefixes = std::array::from_fn(|_| std::array::from_fn(|_| sounds.word(1, false, &mut scatter)));
        Self {
            order,
            adjective_first: dice.percent(45),
            postpositions: order[2] == Verb,
            agreement: dice.percent(manner.suffixed.max(manner.prefixed)),
            capital_nouns: dice.one_in(12),
            articles: dice.range(24..=48),
            tie: *dice.pick(&[None, None, None, None, Some('-'), Some('\'')]),
            doubling: if dice.one_in(7) { 5 } else { 0 },
            suffixed: manner.suffixed,
            prefixed: manner.prefixed,
            small,
            suffixes,
            prefixes,
        }
    }
}
