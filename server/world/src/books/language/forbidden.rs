//! The filter that keeps slurs, obscenities and everyday English out of generated words.

use std::sync::LazyLock;

use serde::Deserialize;

use super::script::{Letter, Script};
use super::word::Word;
use crate::content;

static FILTER: LazyLock<Filter> = LazyLock::new(|| Filter::new(&content::load!("books/forbidden.toml")));

#[derive(Deserialize)]
struct Lists {
    offensive: String,
    english: String,
}

struct Filter {
    /// Sorted by opening.
    patterns: Vec<(usize, Vec<u8>)>,
    /// A bit for each three characters that open a pattern, so that most words need no search.
    openings: Vec<u64>,
}

impl Filter {
    fn new(lists: &Lists) -> Self {
        let rot13 = |byte: u8| if byte.is_ascii_lowercase() { b'a' + (byte - b'a' + 13) % 26 } else { byte };
        let offensive = lists.offensive.split_whitespace().map(|word| word.bytes().map(rot13).collect());
        let english = lists.english.split_whitespace().map(Vec::from);
        let mut patterns: Vec<_> =
            offensive.chain(english).map(|text: Vec<u8>| (opening(&text), text)).collect();
        patterns.sort();
        let mut openings = vec![0; (1 << 18) / 64];
        patterns.iter().for_each(|(opening, _)| openings[opening / 64] |= 1 << (opening % 64));
        Self { patterns, openings }
    }

    /// Whether `text`, which is between ^ and $, holds a pattern.
    fn catches(&self, text: &[u8]) -> bool {
        (0..text.len().saturating_sub(2)).any(|at| {
            let opening = opening(&text[at..]);
            self.openings[opening / 64] & 1 << (opening % 64) != 0
                && self.patterns[self.patterns.partition_point(|(other, _)| *other < opening)..]
                    .iter()
                    .take_while(|(other, _)| *other == opening)
                    .any(|(_, pattern)| text[at..].starts_with(pattern))
        })
    }
}

fn opening(text: &[u8]) -> usize {
    text[..3].iter().fold(0, |bits, &byte| bits << 6 | usize::from(byte & 63))
}

/// Whether a word reads as something it must not, in any spelling.
pub(super) fn is_forbidden(script: &Script, word: &Word) -> bool {
    let spelt = |form: fn(&Letter) -> &str| {
        let (mut text, mut len) = ([b'^'; 64], 1);
        for byte in
            word.letters().iter().flat_map(|&letter| form(&script.letters[usize::from(letter)]).bytes())
        {
            text[len] = byte;
            len += 1;
        }
        text[len] = b'$';
        FILTER.catches(&text[..=len])
    };
    spelt(Letter::ascii) || script.is_latin && spelt(Letter::unaccented)
}

/// Whether text in plain letters holds a forbidden word.
#[cfg(test)]
pub(in crate::books) fn offends(text: &str) -> Option<String> {
    let words = text.split(|glyph: char| !glyph.is_ascii_alphabetic()).map(str::to_ascii_lowercase);
    words.into_iter().find(|word| FILTER.catches(format!("^{word}$").as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::super::script::SCRIPTS;
    use super::*;

    #[test]
    fn patterns_are_caught_where_they_are_anchored() {
        assert_eq!(offends("Tomo bashita ne").as_deref(), Some("bashita"));
        assert_eq!(offends("ass").as_deref(), Some("ass"));
        assert_eq!(offends("kassa othen"), None);
    }

    #[test]
    fn an_accent_hides_nothing() {
        let script = &SCRIPTS[0];
        let at = |ascii| script.letters.iter().position(|letter| letter.ascii() == ascii).unwrap() as u8;
        assert!(is_forbidden(script, &["sh", "l", "u", "t"].map(at).into_iter().collect()));
        assert!(!is_forbidden(script, &["sh", "l", "o", "t"].map(at).into_iter().collect()));
    }
}
