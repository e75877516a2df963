//! Each kind of book has what its kind should.

use super::*;
use crate::books::language::Case;

fn texts(page: &Page) -> impl Iterator<Item = &Text> {
    page.parts.iter().filter_map(|part| if let Part::Text(text) = part { Some(text) } else { None })
}

/// Each letter's place in the alphabet that the book prints. A letter may be two glyphs, so longer ones win.
fn in_alphabet(book: &Book, mut word: &str) -> Vec<usize> {
    let spell = |letter| book.language.spell(&letter, Case::Lower, Spelling::Native);
    let alphabet: Vec<_> = book.language.alphabet().map(spell).collect();
    let mut places = Vec::new();
    while !word.is_empty() {
        let fitting = alphabet.iter().enumerate().filter(|(_, letter)| word.starts_with(*letter));
        let (place, letter) = fitting.max_by_key(|(_, letter)| letter.len()).unwrap();
        word = &word[letter.len()..];
        places.push(place);
    }
    places
}

#[test]
fn a_dictionary_is_in_its_own_order_from_first_page_to_last() {
    let one_glyph_a_letter =
        |book: &Book| ["Cyrillic", "Greek", "Georgian"].contains(&book.language.script());
    for book in sound(Genre::Dictionary).filter(one_glyph_a_letter).filter(|book| book.pages < 400).take(3) {
        let mut headwords = Vec::new();
        for page in body(&book, NATIVE) {
            let entries = texts(&page).filter(|text| text.indents == (0, 3));
            let here: Vec<_> = entries.map(|text| text.runs[0].text.clone()).collect();
            assert!(page.head.is_none_or(|head| head == format!("{} – {}", here[0], here[here.len() - 1])));
            headwords.extend(here.iter().map(|word| in_alphabet(&book, word)));
        }
        assert!(headwords.len() > 900 && headwords.is_sorted_by(|one, next| one < next), "{}", book.call);
    }
}

#[test]
fn headwords_come_in_order_in_every_script() {
    for language in (0..LanguageId::COUNT).step_by(97).map(|id| WORLD.language(LanguageId(id))) {
        let headwords: Vec<_> = (0..1500).filter_map(|index| language.headword(index, 1500)).collect();
        assert!(headwords.len() > 1400 && headwords.is_sorted_by(|one, next| one.letters() < next.letters()));
    }
}

#[test]
fn a_ledger_adds_up_and_carries_forward() {
    let sum = |cell: &Run| cell.text.replace([',', '.', '\''], "").parse().unwrap_or(0_u32);
    for book in sound(Genre::Ledger).filter(|book| book.inserts.is_empty() && book.pages < 300).take(2) {
        let mut carried = [0, 0];
        for page in body(&book, ASCII) {
            let Some(Part::Table(table)) = page.parts.last() else { panic!("no table on {}", page.number) };
            assert_eq!([2, 3].map(|column| sum(&table.rows[0][column])), carried);
            carried = [2, 3].map(|column| table.rows.iter().map(|row| sum(&row[column])).sum());
            assert_eq!([2, 3].map(|column| sum(&table.foot[column])), carried);
        }
        assert!(carried[0] > 10_000);
    }
}

#[test]
fn verse_keeps_its_metre_and_rhymes() {
    for book in sound(Genre::Verse).filter(|book| book.language.script() == "Georgian").take(3) {
        let syllables = |line: &str| {
            let runs = |word: String| {
                word.split(|glyph| !"აეიოუ".contains(glyph)).filter(|run| !run.is_empty()).count()
            };
            words(line).map(runs).sum::<usize>() as u32
        };
        for measure in pen::Measure::ALL {
            let stanza = pen::Pen::on_page(&book, 9, NATIVE).stanza(measure);
            let mut rhymes = std::collections::BTreeMap::new();
            for ((_, line), rhyme) in stanza.iter().zip(measure.scheme.chars()) {
                assert_eq!(
                    syllables(line),
                    if rhyme == 'b' { measure.short } else { measure.long },
                    "{line}"
                );
                let ending: String = words(line).last().unwrap().chars().rev().take(2).collect();
                assert_eq!(*rhymes.entry(rhyme).or_insert(ending.clone()), ending, "{stanza:?}");
            }
        }
    }
}

#[test]
fn the_contents_give_the_page_and_the_title_of_every_chapter() {
    for book in Genre::SHELVED.iter().filter_map(|(genre, _)| sound(*genre).next()) {
        let contents = book.page(book.contents_page().unwrap(), NATIVE).unwrap().parts;
        let listed = contents.iter().filter_map(|part| {
            if let Part::Contents(name, page) = part { Some((name, *page)) } else { None }
        });
        let mut next = book.outline.body.start;
        for ((name, first), chapter) in listed.zip(book.chapters()) {
            assert_eq!((first, *chapter.pages.start()), (next, next));
            let opening = book.page(first, NATIVE).unwrap();
            assert!(
                opening.head.is_none() && name.ends_with(&texts(&opening).nth(1).unwrap().runs[0].text),
                "{name}"
            );
            assert_eq!(book.outline.chapter_at(*chapter.pages.end()), chapter);
            next = chapter.pages.end() + 1;
        }
        assert_eq!(next, book.outline.body.end);
    }
}

#[test]
fn every_name_in_an_index_is_on_the_pages_that_it_gives() {
    for genre in Genre::SHELVED.map(|(genre, _)| genre).into_iter().filter(|genre| genre.is_indexed()) {
        let book = sound(genre).next().unwrap();
        let Some(Part::Index(entries)) = book.page(book.index_page().unwrap(), NATIVE).unwrap().parts.pop()
        else {
            panic!("{genre:?} has no index");
        };
        assert!(entries.len() > 30);
        for (name, page) in
            entries.iter().flat_map(|(name, pages)| pages.iter().map(move |page| (name, *page)))
        {
            let text = book.page(page, NATIVE).unwrap().prose().to_lowercase();
            assert!(text.contains(&name.to_lowercase()), "{name} is not on page {page} of {}", book.call);
        }
    }
}

#[test]
fn a_grammar_shows_words_that_change_their_form() {
    let changing = sound(Genre::Grammar).take(20).filter(|book| {
        let parts = book.page(8, NATIVE).unwrap().parts;
        parts.iter().any(|part| matches!(part, Part::Table(table) if table.rows[1][2] != table.rows[2][2]))
    });
    assert!(changing.count() >= 19);
}

#[test]
fn every_footnote_is_called_from_its_page() {
    let book = sound(Genre::Treatise).next().unwrap();
    for page in body(&book, ASCII).take(60) {
        assert_eq!(page.prose().matches('[').count(), page.notes.len());
        assert!(page.notes.iter().all(|note| page.prose().contains(&note[..3])) && !page.notes.is_empty());
    }
}

#[test]
fn a_catchword_is_the_first_word_overleaf() {
    let book = sound(Genre::Novel).find(|book| book.page(6, ASCII).unwrap().catchword.is_some()).unwrap();
    for page in body(&book, ASCII).take(40) {
        let overleaf = book.page(page.number + 1, ASCII).unwrap();
        assert_eq!(page.catchword.is_some(), overleaf.head.is_some());
        assert!(overleaf.prose().starts_with(&page.catchword.unwrap_or_default()));
    }
}

#[test]
fn the_verses_of_scripture_count_on_through_a_chapter() {
    let book = sound(Genre::Scripture).next().unwrap();
    let pages = book.chapters().next().unwrap().pages.map(|page| book.page(page, ASCII).unwrap());
    let runs = pages.flat_map(|page| texts(&page).flat_map(|text| text.runs.clone()).collect::<Vec<_>>());
    let verses: Vec<u32> = runs.filter_map(|run| run.text.trim().parse().ok()).collect();
    assert!(verses.len() > 40 && verses.iter().copied().eq(1..=verses.len() as u32), "{verses:?}");
}
