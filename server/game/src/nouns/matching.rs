//! How well some typed words fit a noun.

use super::Noun;
use crate::parser::normalised;

const ORDINALS: [&str; 12] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
];

/// Better fits come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// The whole name.
    Name,
    /// Whole words, among them one for the thing itself.
    Head,
    /// The same, but for singular or plural.
    Number,
    /// Only words that describe it, such as "brass".
    Adjectives,
    /// The starts of words.
    Start,
}

/// The number that "third" or "3rd" stands for.
pub(crate) fn ordinal(word: &str) -> Option<usize> {
    let in_digits =
        || ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)?.parse().ok());
    ORDINALS.iter().position(|ordinal| *ordinal == word).map(|index| index + 1).or_else(in_digits)
}

/// The words of `phrase` without a leading article.
pub(super) fn without_article<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    match words {
        ["the" | "a" | "an" | "my" | "some" | "this" | "that" | "these" | "those", rest @ ..]
            if !rest.is_empty() =>
        {
            rest
        }
        _ => words,
    }
}

/// Whether one word is the plural of the other.
pub(crate) fn differ_in_number(one: &str, other: &str) -> bool {
    is_plural_of(one, other) || is_plural_of(other, one)
}

pub(super) fn is_plural_of(plural: &str, singular: &str) -> bool {
    [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")].iter().any(|(many, one)| {
        plural
            .strip_suffix(many)
            .is_some_and(|stem| stem.len() > 1 && singular.strip_suffix(one) == Some(stem))
    })
}

/// How well `words` fit `noun`, if they all do.
pub(super) fn fit(words: &[&str], noun: &Noun) -> Option<Fit> {
    let name = normalised(&noun.name);
    if name.split(' ').eq(words.iter().copied()) {
        return Some(Fit::Name);
    }
    let own = || name.split([' ', '-']).chain(name.split(' ')).chain(noun.also.split(' '));
    let mut fit = Fit::Head;
    for word in words.iter().filter(|word| words.len() == 1 || !matches!(**word, "of" | "the")) {
        if own().any(|own| own == *word) {
            continue;
        } else if own().any(|own| differ_in_number(own, word)) {
            fit = fit.max(Fit::Number);
        } else if word.len() >= 3 && own().any(|own| own.starts_with(word)) {
            fit = Fit::Start;
        } else {
            return None;
        }
    }
    // A stamp, such as the A-HD of a pair of pliers, follows the word for the thing itself.
    let is_label = |word: &&str| word.len() < 3 || !word.contains(char::is_lowercase);
    let adjectives = noun.name.split(" of ").flat_map(|part| part.rsplit(' ').skip_while(is_label).skip(1));
    let only_adjectives =
        words.iter().all(|word| adjectives.clone().any(|adjective| adjective.eq_ignore_ascii_case(word)));
    Some(if only_adjectives { fit.max(Fit::Adjectives) } else { fit })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nouns::What;

    #[test]
    fn words_fit_by_degrees() {
        let noun = Noun::new("brass key K", "latchkey", What::Scenery);
        for (typed, expected) in [
            ("brass key k", Some(Fit::Name)),
            ("k key", Some(Fit::Head)),
            ("latchkey", Some(Fit::Head)),
            ("keys", Some(Fit::Number)),
            ("brass", Some(Fit::Adjectives)),
            ("bra", Some(Fit::Start)),
            ("iron key", None),
        ] {
            assert_eq!(fit(&Vec::from_iter(typed.split(' ')), &noun), expected, "{typed}");
        }
    }

    #[test]
    fn a_stamp_of_any_shape_leaves_the_word_before_it_the_head() {
        for name in ["pliers A-HD", "pliers AH-YK4", "pliers 4-7"] {
            assert_eq!(fit(&["pliers"], &Noun::new(name, "", What::Scenery)), Some(Fit::Head), "{name}");
        }
    }

    #[test]
    fn ordinals_are_read_in_words_and_digits() {
        assert_eq!(["third", "22nd", "north", "3"].map(ordinal), [Some(3), Some(22), None, None]);
    }
}
