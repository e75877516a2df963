//! Punctuation, numerals and ornaments.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::script::Script;
use crate::books::page::Spelling;
use crate::chance::Dice;
use crate::content;

static MARKS: LazyLock<Table> = LazyLock::new(|| content::load!("books/marks.toml"));

#[derive(Deserialize)]
struct Table {
    punctuation: Vec<Punctuation>,
    digits: Vec<String>,
    ornaments: Vec<[String; 2]>,
    drawn: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Punctuation {
    script: Option<String>,
    native: [String; 7],
    ascii: [String; 7],
}

/// In the order of `marks.toml`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Comma,
    Pause,
    Stop,
    Question,
    Exclamation,
    Open,
    Close,
}

/// How chapters and the like are numbered.
#[derive(Clone, Copy)]
pub(super) enum Ordinals {
    Digits,
    /// Letters for one, five, ten, fifty and so on, added up.
    Tallied,
    /// A letter for the tens and a letter for the units.
    Lettered,
}

/// One language's choice of marks.
pub(super) struct Marks {
    punctuation: &'static Punctuation,
    digits: Vec<char>,
    thousands: char,
    pub ordinals: Ordinals,
}

impl Marks {
    pub fn new(script: &Script, dice: &mut Dice) -> Self {
        let own = MARKS.punctuation.iter().find(|marks| marks.script.as_ref() == Some(&script.name));
        let common = dice.weighted(&MARKS.punctuation, |marks| u32::from(marks.script.is_none()));
        let digits =
            if script.is_latin || dice.percent(70) { &MARKS.digits[0] } else { dice.pick(&MARKS.digits) };
        Self {
            punctuation: own.or(common).expect("marks.toml has punctuation for any script"),
            digits: digits.chars().collect(),
            thousands: *dice.pick(&[',', ',', '.', '\'']),
            ordinals: *dice.pick(&[Ordinals::Digits, Ordinals::Tallied, Ordinals::Lettered]),
        }
    }

    pub fn mark(&self, mark: Mark, spelling: Spelling) -> &'static str {
        match spelling {
            Spelling::Native => &self.punctuation.native[mark as usize],
            Spelling::Ascii => &self.punctuation.ascii[mark as usize],
        }
    }

    /// `number` in digits, `grouped` in thousands or not.
    pub fn number(&self, number: u32, grouped: bool, spelling: Spelling) -> String {
        let mut out = String::new();
        for place in (0..=number.max(1).ilog10()).rev() {
            let digit = number / 10_u32.pow(place) % 10;
            out.push(match spelling {
                Spelling::Native => self.digits[digit as usize],
                Spelling::Ascii => char::from(b'0' + digit as u8),
            });
            if grouped && place > 0 && place % 3 == 0 {
                out.push(self.thousands);
            }
        }
        out
    }
}

/// One of the printers' ornaments.
pub fn ornament(key: u32, spelling: Spelling) -> &'static str {
    &MARKS.ornaments[key as usize % MARKS.ornaments.len()][usize::from(spelling == Spelling::Ascii)]
}

/// The ASCII that stands for a glyph of a diagram.
pub fn plain_glyph(glyph: char) -> char {
    static PAIRS: LazyLock<BTreeMap<char, char>> = LazyLock::new(|| {
        MARKS
            .drawn
            .split_whitespace()
            .filter_map(|pair| pair.chars().next().zip(pair.chars().last()))
            .collect()
    });
    if glyph.is_ascii() { glyph } else { PAIRS.get(&glyph).copied().unwrap_or(glyph) }
}
