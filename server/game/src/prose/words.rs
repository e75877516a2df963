//! Matching what a player types to the words of a sentence.

/// Words that name nothing, in order for a binary search.
const EMPTY_WORDS: &[&str] = &[
    "a", "about", "above", "after", "again", "against", "all", "along", "an", "and", "any", "are", "as",
    "at", "be", "been", "before", "behind", "below", "between", "both", "but", "by", "can", "do", "does",
    "down", "each", "every", "for", "from", "had", "has", "have", "here", "if", "in", "into", "is", "it",
    "its", "me", "my", "no", "not", "of", "off", "on", "one", "only", "or", "out", "over", "s", "so", "some",
    "than", "that", "the", "their", "them", "then", "there", "these", "they", "this", "those", "through",
    "to", "too", "under", "up", "very", "was", "were", "what", "when", "where", "which", "who", "with",
    "you", "your",
];

const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("children", "child"),
    ("feet", "foot"),
    ("geese", "goose"),
    ("halves", "half"),
    ("hooves", "hoof"),
    ("knives", "knife"),
    ("leaves", "leaf"),
    ("loaves", "loaf"),
    ("men", "man"),
    ("mice", "mouse"),
    ("scarves", "scarf"),
    ("shelves", "shelf"),
    ("teeth", "tooth"),
    ("women", "woman"),
];

/// A word in lower case and without its ending, so that a singular and its plural are the same.
pub(super) fn stem(word: &str) -> String {
    let word = word.to_ascii_lowercase();
    let irregular = IRREGULAR_PLURALS.iter().find(|(plural, _)| *plural == word);
    let word = irregular.map_or(word.as_str(), |(_, singular)| singular);
    let word = word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s')).unwrap_or(word);
    if word.len() <= 3 {
        return word.to_owned();
    }
    if let Some(body) = word.strip_suffix("ie") {
        return format!("{body}y");
    }
    let hissing = ["sse", "xe", "che", "she", "oe"].iter().any(|ending| word.ends_with(ending));
    word[..word.len() - usize::from(hissing)].to_owned()
}

/// The stems of those words of `text` that might name something.
pub(crate) fn stems(text: &str) -> impl DoubleEndedIterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .filter(|word| EMPTY_WORDS.binary_search(&word.to_ascii_lowercase().as_str()).is_err())
        .map(stem)
}

/// Whether `text` has a word with the stem `wanted`.
pub(crate) fn mentions(text: &str, wanted: &str) -> bool {
    stems(text).any(|stem| stem == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_singular_and_its_plural_share_a_stem() {
        let pairs = "tile tiles,box boxes,glass glasses,lily lilies,shelf Shelves,shoe shoes,niche niches,\
                     tie ties,bench benches,bee bees,foot feet,case cases";
        for (singular, plural) in pairs.split(',').filter_map(|pair| pair.split_once(' ')) {
            assert_eq!(stem(singular), stem(plural), "{singular}");
        }
        assert_ne!(stem("pane"), stem("pan"));
    }

    #[test]
    fn words_that_name_nothing_are_dropped() {
        assert!(EMPTY_WORDS.is_sorted());
        assert_eq!(Vec::from_iter(stems("The porter's hat-stand")), ["porter", "hat", "stand"]);
    }
}
