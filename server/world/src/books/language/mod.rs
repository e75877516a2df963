//! Languages: a script, sounds, a grammar and a lexicon, all from two numbers.
//!
//! The lexicon is never stored. The word of any rank is spelt out when it is wanted, the same way every time.

mod forbidden;
mod grammar;
mod marks;
mod script;
mod sounds;
mod word;

#[cfg(test)]
pub(super) use forbidden::offends;
pub(super) use grammar::{FORMS, Grammar, Role, Small};
pub(super) use marks::{Mark, ornament, plain_glyph};
pub(super) use script::Case;
pub(super) use word::Word;

use self::forbidden::is_forbidden;
use self::marks::{Marks, Ordinals};
use self::script::{SCRIPTS, Script};
use self::sounds::{Manner, SOUNDS, Sounds};
use super::page::Spelling;
use super::scatter::Scatter;
use crate::chance::Seed;

/// Languages in a family.
pub(super) const SISTERS: u32 = 12;
/// Families in a Library: sixteen to a building.
pub(super) const FAMILIES: u32 = 400;

/// One of a Library's languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LanguageId(pub(super) u32);

impl LanguageId {
    /// How many languages a Library has.
    pub const COUNT: u32 = FAMILIES * SISTERS;

    /// Its family. Sisters share a script, most sounds and many stems.
    pub fn family(self) -> u32 {
        self.0 / SISTERS
    }
}

/// The kinds of content word. Each has its own run of ranks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Noun,
    Verb,
    Adjective,
}

/// A language that nobody speaks.
pub struct Language {
    id: LanguageId,
    script: &'static Script,
    manner: &'static Manner,
    sounds: Sounds,
    marks: Marks,
    pub(super) grammar: Grammar,
    family_key: u64,
    own_key: u64,
}

impl Language {
    pub(super) fn new(seed: &Seed, id: LanguageId) -> Self {
        let mut family = seed.dice("language family", id.family());
        let script = family.weighted(&SCRIPTS, |script| script.weight).expect("scripts.toml has scripts");
        let manner = family.pick(&SOUNDS.manner);
        let mut own = seed.dice("language", id.0);
        let (family_key, own_key) = (family.next_u64(), own.next_u64());
        let sounds = Sounds::new(script, manner, family_key, own_key);
        let grammar = Grammar::new(script, &sounds, manner, &mut own);
        Self { id, script, manner, sounds, marks: Marks::new(script, &mut own), grammar, family_key, own_key }
    }

    /// Which language this is.
    pub fn id(&self) -> LanguageId {
        self.id
    }

    /// What it calls itself.
    pub fn name(&self, spelling: Spelling) -> String {
        self.spell(&self.proper(0), Case::Capital, spelling)
    }

    /// The English name of its script.
    pub fn script(&self) -> &'static str {
        &self.script.name
    }

    /// Its letters, in order.
    pub(super) fn alphabet(&self) -> impl ExactSizeIterator<Item = Word> {
        self.sounds.alphabet.iter().map(|&letter| Word::from_iter([letter]))
    }

    pub(super) fn small(&self, kind: Small, form: usize) -> Word {
        self.grammar.small[kind as usize][form]
    }

    /// The content word of a `rank`, from 1, in one of its `FORMS`. Commoner words are shorter.
    pub(super) fn word(&self, class: Class, rank: u32, form: usize) -> Word {
        let index = u64::from(rank) << 2 | class as u64;
        let inherited = Scatter::new(self.own_key, index).percent(60);
        let mut scatter = Scatter::new(if inherited { self.family_key } else { self.own_key }, !index);
        let [fewest, most] = self.manner.syllables;
        let syllables = (fewest + (rank.ilog2() * (most - fewest) + scatter.below(9)) / 11).min(most);
        self.decent(|| {
            let closed = scatter.percent(self.manner.closed);
            // There are too few syllables for any but common words to have one to themselves.
            let crowded = rank > if closed { 100 } else { 3 };
            let stem = self.sounds.word(syllables.max(1 + u32::from(crowded)), closed, &mut scatter);
            self.inflected(stem, usize::from(class == Class::Verb), form, &mut scatter)
        })
    }

    /// The name of a person or place.
    pub(super) fn proper(&self, key: u64) -> Word {
        let mut scatter = Scatter::new(!self.own_key, key);
        self.decent(|| {
            let stem = self.sounds.word(2, scatter.percent(self.manner.closed), &mut scatter);
            let suffix = self.grammar.suffixes[2][scatter.below(3) as usize];
            if scatter.percent(40) { self.joined(stem, &suffix) } else { stem }
        })
    }

    /// The `index`th of `count` headwords in alphabetical order, unless it would be a forbidden word.
    pub(super) fn headword(&self, index: u32, count: u32) -> Option<Word> {
        let mut scatter = Scatter::new(self.own_key, u64::from(count) << 32 | u64::from(index));
        let word = self.sounds.in_order(index, count, scatter.percent(self.manner.closed), &mut scatter);
        (!is_forbidden(self.script, &word)).then_some(word)
    }

    /// A word of so many syllables, at least two, that rhymes with all others of the same `rhyme`.
    pub(super) fn rhyming(&self, rhyme: u64, syllables: u32, key: u64) -> Word {
        let mut shared = Scatter::new(self.own_key, rhyme);
        let ending = self.decent(|| {
            let consonant = self.sounds.ending(&mut shared);
            let [first, second] = [(); 2].map(|()| self.sounds.vowel_after(consonant, &mut shared));
            let closed = shared.percent(self.manner.closed);
            Word::from_iter([first, consonant, second]).cut(if closed { 2 } else { 3 })
        });
        let mut scatter = Scatter::new(rhyme, key);
        let before = syllables + 1 - self.syllables(&ending);
        self.decent(|| self.joined(self.sounds.word(before, false, &mut scatter), &ending))
    }

    /// Runs of vowels.
    pub(super) fn syllables(&self, word: &Word) -> u32 {
        let vowels = word.letters().chunk_by(|&a, &b| self.script.is_vowel(a) == self.script.is_vowel(b));
        vowels.filter(|run| self.script.is_vowel(run[0])).count() as u32
    }

    /// `word` with only the letters that `keep` allows, or nothing if that would be a forbidden word.
    pub(super) fn thinned(&self, word: &Word, keep: impl Fn(u8) -> bool) -> Word {
        let thinned = word.letters().iter().copied().filter(|&letter| keep(letter)).collect();
        if is_forbidden(self.script, &thinned) { Word::default() } else { thinned }
    }

    /// The first few letters of `word`.
    pub(super) fn abbreviated(&self, word: &Word, letters: usize) -> Word {
        let short = word.cut(letters);
        if is_forbidden(self.script, &short) { word.cut(1) } else { short }
    }

    pub(super) fn write(&self, word: &Word, case: Case, spelling: Spelling, out: &mut String) {
        self.script.write(word, case, spelling, out);
    }

    pub(super) fn spell(&self, word: &Word, case: Case, spelling: Spelling) -> String {
        let mut out = String::new();
        self.write(word, case, spelling, &mut out);
        out
    }

    pub(super) fn mark(&self, mark: Mark, spelling: Spelling) -> &'static str {
        self.marks.mark(mark, spelling)
    }

    pub(super) fn number(&self, number: u32, grouped: bool, spelling: Spelling) -> String {
        self.marks.number(number, grouped, spelling)
    }

    /// The number of a chapter, act or plate, from 1.
    pub(super) fn ordinal(&self, number: u32, spelling: Spelling) -> String {
        let letter = |at: u32| self.sounds.alphabet[at as usize % self.sounds.alphabet.len()];
        let word: Word = match self.marks.ordinals {
            Ordinals::Tallied if number < 40 => {
                let counts = [(9, number / 10), (6, number % 10 / 5), (3, number % 5)];
                counts.into_iter().flat_map(|(at, count)| (0..count).map(move |_| letter(at))).collect()
            }
            Ordinals::Lettered if number < 10 => Word::from_iter([letter(number - 1)]),
            Ordinals::Lettered if number < 100 => {
                Word::from_iter([letter(number / 10 - 1), letter(number % 10 + 9)])
            }
            _ => Word::default(),
        };
        if word.len() == 0 || is_forbidden(self.script, &word) {
            return self.number(number, false, spelling);
        }
        self.spell(&word, Case::Upper, spelling)
    }

    fn inflected(&self, stem: Word, set: usize, form: usize, scatter: &mut Scatter) -> Word {
        let grammar = &self.grammar;
        let (suffixed, prefixed) = (scatter.percent(grammar.suffixed), scatter.percent(grammar.prefixed));
        let word =
            if suffixed && form > 0 { self.joined(stem, &grammar.suffixes[set][form - 1]) } else { stem };
        if prefixed { self.joined(grammar.prefixes[set][form], &word) } else { word }
    }

    /// Two pieces as one word. Where two vowels or two consonants would meet, the first gives way.
    fn joined(&self, first: Word, second: &Word) -> Word {
        let is_vowel = |letter: Option<&u8>| letter.is_some_and(|&letter| self.script.is_vowel(letter));
        let clash = is_vowel(first.letters().last()) == is_vowel(second.letters().first());
        first.cut(first.len() - usize::from(clash)).then(second)
    }

    fn decent(&self, mut word: impl FnMut() -> Word) -> Word {
        let mut tries = std::iter::repeat_with(&mut word).take(32);
        tries.find(|word| !is_forbidden(self.script, word)).unwrap_or(self.small(Small::Particle, 0))
    }
}
