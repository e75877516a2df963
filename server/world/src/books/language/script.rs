//! Scripts: their letters, what each sounds like, and how a word is written down in them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::sounds::{SOUNDS, Sound};
use super::word::Word;
use crate::books::page::Spelling;
use crate::content;

pub(super) static SCRIPTS: LazyLock<Vec<Script>> = LazyLock::new(|| {
    let mut file: BTreeMap<String, Vec<Entry>> = content::load!("books/scripts.toml");
    file.remove("script").into_iter().flatten().map(Script::new).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    weight: u32,
    #[serde(default)]
    uncased: bool,
    alphabet: String,
    favours: String,
}

/// Which letters of a word are capitals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capital,
    Upper,
}

pub(super) struct Letter {
    /// Small and capital, native and then ASCII.
    forms: [[String; 2]; 2],
    /// In a syllabary, this consonant joined to each vowel. The vowels open such an alphabet.
    syllables: Vec<char>,
    pub sound: Sound,
    pub weight: u32,
    pub favoured: bool,
}

impl Letter {
    pub fn ascii(&self) -> &str {
        &self.forms[1][0]
    }

    /// What a Latin letter looks like to someone who ignores accents.
    pub fn unaccented(&self) -> &str {
        if self.forms[0][0].is_ascii() { self.ascii() } else { &self.ascii()[..1] }
    }
}

pub(super) struct Script {
    pub name: String,
    pub weight: u32,
    pub letters: Vec<Letter>,
    pub is_latin: bool,
}

impl Script {
    fn new(entry: Entry) -> Self {
        let is_latin = entry.name == "Latin";
        let letter = |token: &str| {
            let (glyphs, ascii) = token.split_once(':').unwrap_or((token, token));
            let joined = !is_latin && glyphs.chars().count() > 1;
            let glyph: String = if joined { glyphs.chars().take(1).collect() } else { glyphs.into() };
            let capital = if entry.uncased { glyph.clone() } else { capitalised(&glyph) };
            let (sound, weight) = SOUNDS.of(ascii);
            Letter {
                favoured: entry.favours.split_whitespace().any(|favoured| favoured == glyph),
                // An accented letter is rarer than the plain one that it is spelt with.
                weight: if is_latin && !glyph.is_ascii() { weight.min(3) } else { weight },
                forms: [[glyph, capital], [ascii.into(), capitalised(ascii)]],
                syllables: glyphs.chars().skip(1).filter(|_| joined).collect(),
                sound,
            }
        };
        let letters = entry.alphabet.split_whitespace().map(letter).collect();
        Self { name: entry.name, weight: entry.weight, letters, is_latin }
    }

    pub fn is_vowel(&self, letter: u8) -> bool {
        self.letters[usize::from(letter)].sound == Sound::Vowel
    }

    pub fn write(&self, word: &Word, case: Case, spelling: Spelling, out: &mut String) {
        let native = spelling == Spelling::Native;
        let mut letters = word.letters().iter().map(|&letter| usize::from(letter)).peekable();
        let mut capital = case != Case::Lower;
        while let Some(letter) = letters.next() {
            let letter = &self.letters[letter];
            let syllable = letters.peek().and_then(|&vowel| letter.syllables.get(vowel)).filter(|_| native);
            let form = &letter.forms[usize::from(!native)][usize::from(capital)];
            if let Some(&syllable) = syllable {
                out.push(syllable);
                letters.next();
            } else if case == Case::Upper && form.is_ascii() {
                out.extend(form.chars().map(|part| part.to_ascii_uppercase()));
            } else if let &[only] = form.as_bytes() {
                out.push(char::from(only));
            } else {
                out.push_str(form);
            }
            capital = case == Case::Upper;
        }
    }
}

fn capitalised(text: &str) -> String {
    let mut glyphs = text.chars();
    glyphs.next().into_iter().flat_map(char::to_uppercase).chain(glyphs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_script_has_vowels_consonants_and_an_ascii_spelling() {
        let names: std::collections::BTreeSet<_> = SCRIPTS.iter().map(|script| &script.name).collect();
        assert!(names.len() >= 8, "{names:?}");
        for script in SCRIPTS.iter() {
            let vowels = script.letters.iter().filter(|letter| letter.sound == Sound::Vowel).count();
            assert!(vowels >= 4 && script.letters.len() >= vowels + 10, "{}", script.name);
            for letter in &script.letters {
                assert!(letter.ascii().bytes().all(|byte| byte.is_ascii_lowercase()), "{}", letter.ascii());
                assert!([0, vowels].contains(&letter.syllables.len()), "{} {}", script.name, letter.ascii());
            }
        }
    }

    #[test]
    fn a_syllabary_joins_a_consonant_to_its_vowel() {
        let script = SCRIPTS.iter().find(|script| script.name == "Syllabics").unwrap();
        let spelt = |spelling| {
            let mut out = String::new();
            script.write(&Word::from_iter([3, 4, 1, 5]), Case::Capital, spelling, &mut out);
            out
        };
        assert_eq!(spelt(Spelling::Native), "ᐊᐱᑦ");
        assert_eq!(spelt(Spelling::Ascii), "Apit");
    }
}
