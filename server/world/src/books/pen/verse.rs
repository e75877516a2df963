//! Verse: lines of a counted length that rhyme by a scheme.

use super::{Pen, Token};
use crate::books::language::{Case, Mark, Small};

/// How a stanza is made.
#[derive(Clone, Copy)]
pub(in crate::books) struct Measure {
    /// A letter for each line. Lines with the same letter rhyme.
    pub scheme: &'static str,
    /// Syllables in a line.
    pub long: u32,
    /// Syllables in the lines marked b, which are indented.
    pub short: u32,
}

impl Measure {
    pub const ALL: [Self; 8] = [
        Self { scheme: "abab", long: 8, short: 6 },
        Self { scheme: "abab", long: 10, short: 10 },
        Self { scheme: "abba", long: 11, short: 11 },
        Self { scheme: "aabb", long: 8, short: 8 },
        Self { scheme: "aabccb", long: 9, short: 5 },
        Self { scheme: "aaa", long: 12, short: 12 },
        Self { scheme: "ababcc", long: 10, short: 10 },
        Self { scheme: "aabba", long: 9, short: 6 },
    ];
}

impl Pen<'_> {
    /// One stanza, each line with its indent.
    pub fn stanza(&mut self, measure: Measure) -> Vec<(u8, String)> {
        let rhymes = self.dice.bits();
        let lines = measure.scheme.bytes().enumerate().map(|(at, rhyme)| {
            let (indent, syllables) = if rhyme == b'b' { (3, measure.short) } else { (0, measure.long) };
            self.line(syllables, rhymes ^ u64::from(rhyme));
            if at + 1 == measure.scheme.len() {
                self.tokens.push(Token::Mark(Mark::Stop));
            } else if self.dice.percent(55) {
                self.tokens.push(Token::Mark(self.dice.pick(&[Mark::Comma, Mark::Comma, Mark::Pause])));
            }
            (indent, self.flushed(Case::Capital))
        });
        lines.collect()
    }

    /// Takes the words of a clause while they fit, makes up the count with small words, and ends on the rhyme.
    fn line(&mut self, syllables: u32, rhyme: u64) {
        let last = self.language.rhyming(rhyme, self.dice.range(2, 3), self.dice.bits());
        let mut left = syllables.saturating_sub(self.language.syllables(&last));
        self.clauses(1 + left / 7);
        let language = self.language;
        self.tokens.retain(|token| match token {
            Token::Word(word, _) => {
                left.checked_sub(language.syllables(word)).map(|rest| left = rest).is_some()
            }
            _ => false,
        });
        for _ in 0..left {
            let kind =
                self.dice.pick(&[Small::Adposition, Small::Pronoun, Small::Particle, Small::Conjunction]);
            let word = language.small(kind, self.dice.below(3) as usize);
            let at = self.dice.below(self.tokens.len() as u32 + 1) as usize;
            self.tokens.insert(at, Token::Word(word, Case::Lower));
        }
        self.plain(last);
    }
}
