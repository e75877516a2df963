//! Small pieces of English grammar.

use endpaper_protocol::text::{Line, Span};

/// `text` with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + letters.as_str()
}

/// "a, b and c", with `last` (such as "and") before the last item.
pub(crate) fn joined(items: impl IntoIterator<Item = Span>, last: &str) -> Line {
    let mut items = items.into_iter().peekable();
    let mut line = Line::new();
    while let Some(item) = items.next() {
        if !line.is_empty() {
            line.push(if items.peek().is_some() {
                Span::plain(", ")
            } else {
                Span::plain(format!(" {last} "))
            });
        }
        line.push(item);
    }
    line
}

/// A number in words up to ninety-nine, and in digits above that.
pub(crate) fn number_in_words(number: u64) -> String {
    const SMALL: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let nth = |words: &'static str, index: u64| words.split(' ').nth(index as usize).unwrap_or_default();
    match number {
        0..20 => nth(SMALL, number).to_owned(),
        20..100 if number.is_multiple_of(10) => nth(TENS, number / 10 - 2).to_owned(),
        20..100 => format!("{}-{}", nth(TENS, number / 10 - 2), nth(SMALL, number % 10)),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::plain;

    #[test]
    fn lists_and_numbers_read_as_english() {
        let list = |items: &[&'static str]| plain(&joined(items.iter().copied().map(Span::plain), "or"));
        assert_eq!([list(&["A"]), list(&["A", "B"]), list(&["A", "B", "4"])], ["A", "A or B", "A, B or 4"]);
        assert_eq!(
            [0, 15, 40, 99, 100].map(number_in_words),
            ["no", "fifteen", "forty", "ninety-nine", "100"]
        );
    }
}
