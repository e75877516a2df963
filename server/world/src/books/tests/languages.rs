//! The invented languages.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// The words of so many pages, commonest first, with their counts.
fn frequencies(book: &Book, pages: usize) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for page in body(book, NATIVE).take(pages) {
        words(&page.prose()).for_each(|word| *counts.entry(word).or_insert(0) += 1);
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts
}

#[test]
fn words_are_as_frequent_and_as_short_as_in_real_text() {
    for book in sound(Genre::Novel).take(16) {
        let counts = frequencies(&book, 60);
        let sum = |counts: &[(String, usize)]| counts.iter().map(|(_, count)| count).sum::<usize>();
        let share = sum(&counts[..100]) * 100 / sum(&counts);
        assert!((40..=60).contains(&share), "the commonest 100 words are {share}% of {}", book.call);
        let letters =
            |counts: &[(String, usize)]| counts.iter().map(|(word, _)| word.chars().count()).sum::<usize>();
        assert!(letters(&counts[..20]) * 3 < letters(&counts[counts.len() - 20..]) * 2, "{}", book.call);
    }
}

#[test]
fn two_books_share_their_common_words_only_if_they_share_a_language() {
    let common = |book: &Book| {
        frequencies(book, 4).into_iter().take(20).map(|(word, _)| word).collect::<BTreeSet<_>>()
    };
    let mut novels: Vec<_> = sound(Genre::Novel).filter(|book| book.work.volume.is_none()).take(12).collect();
    let own: Vec<_> = novels.iter().map(common).collect();
    for at in 1..novels.len() {
        assert!(own[at].intersection(&own[at - 1]).count() <= 6, "{}", novels[at].call);
    }
    for at in (1..novels.len()).rev() {
        novels[at].language = novels[at - 1].language.clone();
        assert!(common(&novels[at]).intersection(&own[at - 1]).count() >= 10, "{}", novels[at].call);
    }
}

#[test]
fn languages_have_names_of_their_own_and_sisters_share_a_script() {
    let languages: Vec<_> =
        (0..LanguageId::COUNT).step_by(6).map(|id| WORLD.language(LanguageId(id))).collect();
    assert!(languages.chunks(2).all(|sisters| sisters[0].script() == sisters[1].script()));
    assert!(BTreeSet::from_iter(languages.iter().map(|language| language.script())).len() >= 8);
    let names = BTreeSet::from_iter(languages.iter().map(|language| language.name(Spelling::Native)));
    assert!(names.len() * 100 > languages.len() * 97, "{}", names.len());
}
