//! Near misses.

/// Longer than any word that the game knows.
const LONGEST_WORD: usize = 24;

/// The first of `known` that `word` is most likely a slip for, or the start of.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if !(2..=LONGEST_WORD).contains(&word.len()) {
        return None;
    }
    let allowed = if word.len() > 5 { 2 } else { 1 };
    let distance = |known: &str| match known {
        _ if word.len() >= 3 && known.starts_with(word) => 1,
        _ => strsim::osa_distance(word, known),
    };
    let likely = known.into_iter().filter(|known| known.len() > 1 && *known != word);
    // People seldom get the first letter wrong, and a short word with another is usually another word.
    let likely = likely.filter(|known| {
        word.len() > 5 || known.get(..1) == word.get(..1) || known.get(1..2) == word.get(..1)
    });
    let ranked = likely.map(|known| ((distance(known), known.bytes().next() != word.bytes().next()), known));
    ranked
        .filter(|((distance, _), _)| *distance <= allowed)
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, known)| known)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_are_mended_and_strangers_are_not() {
        let known = ["book", "look", "inventory", "north"];
        for (typed, meant) in
            [("lok", "look"), ("nroth", "north"), ("inve", "inventory"), ("invnetroy", "inventory")]
        {
            assert_eq!(nearest(typed, known), Some(meant));
        }
        assert_eq!(nearest("olok", known), Some("look"));
        assert_eq!([nearest("xyzzy", known), nearest("cook", known)], [None, None]);
    }
}
