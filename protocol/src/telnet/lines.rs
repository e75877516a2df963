//! Making lines out of what was typed: every line ending, erasing, the cap, and charsets.

use std::mem;

use nectar::constants::{CR, LF, NULL};

use super::LONGEST_LINE;

const INTERRUPT: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const KILL_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

/// Windows-1252 from 0x80 to 0x9f. The rest of it is Latin-1.
const WESTERN: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";

/// A finished line.
pub(super) struct Typed {
    pub text: String,
    /// Whether it went past the cap, so that `text` is only its start.
    pub is_cut: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Text,
    Return,
    Escape,
    /// The start of what an arrow or function key sends.
    Sequence,
}

#[derive(Default)]
pub(super) struct Editor {
    line: Vec<u8>,
    is_cut: bool,
    after: After,
}

impl Editor {
    /// Types one byte, which may finish the line. A CR does so at once, since nothing need follow it.
    pub fn press(&mut self, byte: u8) -> Option<Typed> {
        match (mem::take(&mut self.after), byte) {
            (After::Return, LF | NULL) => {}
            (_, CR | LF) => {
                self.after = if byte == CR { After::Return } else { After::Text };
                let text = decode(mem::take(&mut self.line));
                return Some(Typed { text, is_cut: mem::take(&mut self.is_cut) });
            }
            (_, ESCAPE) => self.after = After::Escape,
            (After::Escape, b'[' | b'O') | (After::Sequence, b'0'..=b'?') => self.after = After::Sequence,
            (After::Sequence, b'@'..=b'~') => {}
            (_, BACKSPACE | DELETE) => self.erase_character(),
            (_, INTERRUPT | KILL_LINE) => self.erase_line(),
            (_, ..b' ') if byte != b'\t' => {}
            _ if self.line.len() == LONGEST_LINE => self.is_cut = true,
            _ => self.line.push(byte),
        }
        None
    }

    /// Erases all the bytes of the last character.
    pub fn erase_character(&mut self) {
        let tail = &self.line[self.line.len().saturating_sub(4)..];
        let whole = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let bytes = whole.and_then(|chunk| chunk.valid().chars().next_back()).map_or(1, char::len_utf8);
        self.line.truncate(self.line.len().saturating_sub(bytes));
    }

    pub fn erase_line(&mut self) {
        (self.line, self.is_cut) = (Vec::new(), false);
    }
}

/// UTF-8 if it is valid. Otherwise Windows-1251 if it has a word's worth of high letters in a row, which
/// no western language does, and Windows-1252 if it has not.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let bytes = error.as_bytes();
        let is_high_word = |word: &[u8]| word.len() >= 3 && word.iter().all(|&byte| byte >= 0xc0);
        let is_cyrillic = bytes.split(|&byte| byte < 0xc0 && !byte.is_ascii_alphabetic()).any(is_high_word);
        let letter = |&byte: &u8| match byte {
            0x80..0xa0 => WESTERN.chars().nth(usize::from(byte - 0x80)),
            0xa8 if is_cyrillic => Some('Ё'),
            0xb8 if is_cyrillic => Some('ё'),
            0xc0.. if is_cyrillic => char::from_u32(u32::from('А') + u32::from(byte - 0xc0)),
            _ => Some(char::from(byte)),
        };
        bytes.iter().filter_map(letter).collect()
    })
}

impl Typed {
    /// Whether this opens an HTTP request, as a web page can make a browser send to any port.
    pub fn is_http(&self) -> bool {
        let mut words = self.text.split(' ');
        let is_method = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_uppercase());
        let (Some(method), Some(target)) = (words.next(), words.next()) else { return false };
        // A long enough path pushes the version past the cap.
        let has_version = words.next().is_some_and(|version| version.starts_with("HTTP/"));
        is_method(method) && (has_version || self.is_cut && target.starts_with('/'))
    }
}
