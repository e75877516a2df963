//! From what was typed, on any keyboard or phone, to plain lower-case words.

/// One word of a line, or a `,` or `;`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    /// The word in lower case, without quotes or closing punctuation.
    pub word: String,
    /// Where it starts in the line, in bytes.
    pub start: usize,
    /// Where it ends, punctuation included.
    pub end: usize,
}

impl Token {
    /// Whether it parts one command from the next.
    pub fn is_separator(&self) -> bool {
        matches!(self.word.as_str(), ";" | "then")
    }
}

/// The ASCII character that a typed one stands for, if it is not itself.
fn plain(typed: char) -> char {
    match typed {
        '\u{2018}' | '\u{2019}' | '\u{201a}' | '`' | '\u{b4}' => '\'',
        '\u{201c}'..='\u{201e}' | '\u{ab}' | '\u{bb}' => '"',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2026}' | '\u{3002}' => '.',
        '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => ' ',
        // Full-width forms, from East Asian keyboards.
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(typed) - 0xfee0) as u8),
        _ if typed.is_whitespace() || typed.is_control() => ' ',
        _ => typed,
    }
}

/// Splits a line into words.
pub(super) fn tokens(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut word, mut start) = (String::new(), 0);
    for (at, typed) in line.char_indices().chain([(line.len(), ' ')]) {
        let letter = plain(typed);
        if !matches!(letter, ' ' | ',' | ';') {
            word.extend(letter.to_lowercase());
            continue;
        }
        let bare =
            word.trim_start_matches(['"', '\'', '(']).trim_end_matches(['"', '\'', ')', '.', '!', '?', ':']);
        if !bare.is_empty() || word == "?" {
            tokens.push(Token { word: if bare.is_empty() { "?" } else { bare }.to_owned(), start, end: at });
        }
        word.clear();
        start = at + typed.len_utf8();
        if letter != ' ' {
            tokens.push(Token { word: letter.into(), start: at, end: start });
        }
    }
    tokens
}

/// The words of `tokens`, joined by single spaces.
pub(super) fn text_of(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.word.as_str()).collect::<Vec<_>>().join(" ")
}

/// `text` cut short enough to be quoted back to whoever typed it.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("\"{}...\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_phones_do_is_undone() {
        for (typed, read) in [
            ("Look.", "look"),
            ("  READ\u{a0}\u{201c}Tal Oru\u{201d}!", "read tal oru"),
            ("go G4:B2:7:c2/4.17.", "go g4:b2:7:c2/4.17"),
            ("\u{ff2e};e,s", "n ; e , s"),
            ("x Overseer\u{2019}s door\u{2026}", "x overseer's door"),
            ("?", "?"),
        ] {
            assert_eq!(text_of(&tokens(typed)), read);
        }
    }
}
