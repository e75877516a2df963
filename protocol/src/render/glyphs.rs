//! Which characters may reach a terminal, how wide they are, and what stands in for the rest.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use crate::text::Span;
use crate::window::Charset;

/// The cells that `text` takes, counted a character at a time as terminals do.
pub fn cells(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char_cells).sum() }
}

pub(super) fn char_cells(character: char) -> usize {
    character.width().unwrap_or(1)
}

/// `spans` with nothing in them but newlines and characters that `charset` draws.
pub(super) fn drawable(spans: &[Span], charset: Charset) -> Cow<'_, [Span]> {
    if spans.iter().all(|span| is_drawable(&span.text, charset)) {
        return Cow::Borrowed(spans);
    }
    let mend =
        |span: &Span| Span { colour: span.colour, ..Span::new(span.role, mended(&span.text, charset)) };
    spans.iter().map(mend).collect()
}

/// `text` with nothing in it that a terminal would act on.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    if is_drawable(text, Charset::Utf8) { text.into() } else { mended(text, Charset::Utf8).into() }
}

fn is_drawable(text: &str, charset: Charset) -> bool {
    // A fold has no early exit, so it compiles to vector instructions.
    let is_printable = text.bytes().fold(true, |so_far, byte| so_far & matches!(byte, b' '..=b'~' | b'\n'));
    is_printable || text.chars().all(|character| character == '\n' || draws(charset, character))
}

/// Whether `character` can be sent as it is: it is in the charset, and moves no cursor and turns no text.
pub(super) fn draws(charset: Charset, character: char) -> bool {
    match character {
        ' '..='~' => true,
        _ if character.is_control() || stand_in(character).is_some() => false,
        '\u{a0}'..='\u{ff}' => charset >= Charset::Latin1,
        _ => charset == Charset::Utf8,
    }
}

/// What replaces a layout character in every charset.
fn stand_in(character: char) -> Option<&'static str> {
    match character {
        '\t' | '\u{2028}' | '\u{2029}' => Some(" "),
        '\r' | '\u{ad}' | '\u{feff}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(""),
        _ => None,
    }
}

fn mended(text: &str, charset: Charset) -> String {
    let mut mended = String::with_capacity(text.len());
    for character in text.chars() {
        if character == '\n' || draws(charset, character) {
            mended.push(character);
        } else if let Some(blank) = stand_in(character) {
            mended.push_str(blank);
        } else if character.is_control() {
            mended.push(if charset == Charset::Utf8 { char::REPLACEMENT_CHARACTER } else { '?' });
        } else {
            mended.extend(transliteration(character).chars().filter(|letter| !letter.is_control()));
        }
    }
    mended
}

fn transliteration(character: char) -> &'static str {
    match character {
        '\u{a2}' => "c",
        '\u{b7}' => "-",
        _ if char_cells(character) == 0 => "",
        _ => deunicode::deunicode_char(character).filter(|letters| *letters != "[?]").unwrap_or("?"),
    }
}
