//! Breaking spans into rows by visible cells. It allocates nothing.

use super::glyphs::{cells, char_cells};
use crate::text::{Role, Span};

/// A place between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    span: usize,
    byte: usize,
}

/// One line's worth of spans, without the spaces at its end.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    spans: &'a [Span],
    from: Spot,
    to: Spot,
    /// Its width.
    pub cells: usize,
}

impl<'a> Row<'a> {
    /// Each span that has text in this row, with that text.
    pub fn pieces(self) -> impl DoubleEndedIterator<Item = (&'a Span, &'a str)> {
        self.located_pieces().map(move |(spot, text)| (&self.spans[spot.span], text))
    }

    fn located_pieces(self) -> impl DoubleEndedIterator<Item = (Spot, &'a str)> {
        (self.from.span..self.spans.len().min(self.to.span + 1)).filter_map(move |span| {
            let text = &*self.spans[span].text;
            let start = if span == self.from.span { self.from.byte } else { 0 };
            let end = if span == self.to.span { self.to.byte } else { text.len() };
            (start < end).then(|| (Spot { span, byte: start }, &text[start..end]))
        })
    }

    /// The row without its last character, and that character.
    fn shortened(mut self) -> Option<(Self, char)> {
        let (spot, text) = self.located_pieces().next_back()?;
        let (offset, last) = text.char_indices().next_back()?;
        self.to = Spot { byte: spot.byte + offset, ..spot };
        self.cells -= char_cells(last);
        Some((self, last))
    }

    fn ends_inside_a_command(self) -> bool {
        matches!(self.spans[self.to.span].role, Role::Exit | Role::Command)
    }

    /// The bytes of this row that are in its last span.
    fn tail(self) -> &'a [u8] {
        let start = if self.from.span == self.to.span { self.from.byte } else { 0 };
        self.spans.get(self.to.span).map_or(&[], |span| &span.text.as_bytes()[start..self.to.byte])
    }

    fn trimmed(mut self) -> Self {
        if self.tail().last().is_some_and(|&last| last != b' ') {
            return self;
        }
        while let Some((shorter, ' ')) = self.shortened() {
            self = shorter;
        }
        self
    }

    /// The longest start of this row after which a line may end, given the character that did not fit.
    /// Something to be typed, such as `foyer g`, is split only if `may_split_commands`.
    fn up_to_break(mut self, mut after: char, may_split_commands: bool) -> Option<Self> {
        // No line ends inside a word of ASCII, so that much can be passed over at once.
        let word = self.tail().iter().rev().take_while(|byte| byte.is_ascii_graphic()).count();
        if word > 0 && after.is_ascii_graphic() {
            after = char::from(self.tail()[self.tail().len() - word]);
            (self.to.byte, self.cells) = (self.to.byte - word, self.cells - word);
        }
        loop {
            let (shorter, before) = self.shortened()?;
            if may_break(before, after) && (may_split_commands || !self.ends_inside_a_command()) {
                return Some(self.trimmed()).filter(|row| row.cells > 0);
            }
            (self, after) = (shorter, before);
        }
    }
}

fn may_break(before: char, after: char) -> bool {
    if before.is_ascii() && after.is_ascii() {
        return after == ' ';
    }
    let is_between_ideographs = char_cells(before) == 2 && char_cells(after) == 2;
    let hangs = matches!(after, '、' | '。' | '，' | '．' | '」' | '』' | '）' | '！' | '？');
    after == ' ' || before == '\u{200b}' && char_cells(after) > 0 || is_between_ideographs && !hangs
}

/// Hands out rows one at a time, so that each may have a width of its own.
pub(super) struct Rows<'a> {
    spans: &'a [Span],
    at: Spot,
}

impl<'a> Rows<'a> {
    /// The rows of `spans`, which hold no control character but newline.
    pub fn new(spans: &'a [Span]) -> Self {
        let mut rows = Self { spans, at: Spot::default() };
        rows.settle();
        rows
    }

    /// Whether all the text has been handed out.
    pub fn is_done(&self) -> bool {
        self.at.span == self.spans.len()
    }

    /// The next row of at most `width` cells, which is empty once all is done.
    pub fn next_row(&mut self, width: usize) -> Row<'a> {
        let from = self.at;
        let mut used = 0;
        while !self.is_done() {
            let rest = self.rest();
            let (bytes, cells) = fit(rest, width.saturating_sub(used));
            used += cells;
            self.at.byte += bytes;
            let Some(unfit) = rest[bytes..].chars().next() else {
                self.settle();
                continue;
            };
            if unfit != '\n' && used == 0 {
                // A character wider than the whole row still has to go somewhere.
                used = char_cells(unfit);
                self.at.byte += unfit.len_utf8();
                continue;
            }
            let full = Row { spans: self.spans, from, to: self.at, cells: used };
            let row = match unfit {
                '\n' => full,
                _ => full.up_to_break(unfit, false).or_else(|| full.up_to_break(unfit, true)).unwrap_or(full),
            };
            self.at = row.to;
            while self.skip(' ') {}
            self.skip('\n');
            return row.trimmed();
        }
        // The last row ends within the last span, so that it has a tail.
        let last = self.spans.len().checked_sub(1).filter(|&last| last >= from.span);
        let to = last.map_or(self.at, |span| Spot { span, byte: self.spans[span].text.len() });
        Row { spans: self.spans, from, to, cells: used }.trimmed()
    }

    fn rest(&self) -> &'a str {
        &self.spans[self.at.span].text[self.at.byte..]
    }

    /// Steps over the ends of spans, to stand before a character if any is left.
    fn settle(&mut self) {
        while !self.is_done() && self.rest().is_empty() {
            self.at = Spot { span: self.at.span + 1, byte: 0 };
        }
    }

    fn skip(&mut self, blank: char) -> bool {
        self.settle();
        let is_next = !self.is_done() && self.rest().starts_with(blank);
        self.at.byte += usize::from(is_next);
        self.settle();
        is_next
    }
}

/// The bytes and cells of as much of the first line of `text` as fits in `room`.
fn fit(text: &str, room: usize) -> (usize, usize) {
    // One byte more than fits is looked at, since a combining mark there belongs to this row.
    let seen = &text.as_bytes()[..text.len().min(room + 1)];
    // A fold has no early exit, so it compiles to vector instructions.
    if seen.iter().fold(true, |so_far, &byte| so_far & byte.is_ascii() & (byte != b'\n')) {
        let bytes = seen.len().min(room);
        return (bytes, bytes);
    }
    let mut used = 0;
    for (byte, character) in text.char_indices() {
        let width = char_cells(character);
        if character == '\n' || width > 0 && used + width > room {
            return (byte, used);
        }
        used += width;
    }
    (text.len(), used)
}

/// The width of the longest line of `spans`, unwrapped.
pub(super) fn natural_width(spans: &[Span]) -> usize {
    let mut rows = Rows::new(spans);
    let mut widest = 0;
    while !rows.is_done() {
        widest = widest.max(rows.next_row(usize::from(u16::MAX)).cells);
    }
    widest
}

/// The width of the longest word of `spans`, which may run across several of them.
pub(super) fn longest_word(spans: &[Span]) -> usize {
    let (mut longest, mut word) = (0, 0);
    for span in spans {
        for (index, part) in span.text.split([' ', '\n']).enumerate() {
            word = cells(part) + if index == 0 { word } else { 0 };
            longest = longest.max(word);
        }
    }
    longest
}
