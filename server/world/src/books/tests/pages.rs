//! Pages, and how they agree with one another.

use std::collections::BTreeSet;

use super::*;
use crate::books::language::offends;

/// The covers of some books of every genre, and a spread of pages between.
fn samples() -> impl Iterator<Item = (Book, Vec<u16>)> {
    Genre::SHELVED.into_iter().flat_map(|(genre, _)| books_where(move |other, _| other == genre).take(5)).map(
        |book| {
            let pages = (1..=5)
                .chain((6..book.pages).step_by(usize::from(book.pages / 7) | 1))
                .chain(book.pages - 2..=book.pages);
            let pages = pages.collect();
            (book, pages)
        },
    )
}

#[test]
fn the_ascii_spelling_is_ascii_decent_and_fits_a_narrow_window() {
    let mut motifs = BTreeSet::new();
    for (book, pages) in samples() {
        assert!((100..=900).contains(&book.pages));
        assert_eq!((book.page(0, ASCII), book.page(book.pages + 1, ASCII)), (None, None));
        for page in pages.into_iter().map(|page| book.page(page, ASCII).unwrap()) {
            let text = all_text(&page);
            assert!(text.is_ascii() && !page.parts.is_empty(), "{text}");
            assert_eq!(offends(&text), None, "{} page {}", book.call, page.number);
            for part in page.parts {
                let (width, figure) = match part {
                    Part::Plate(plate) => (plate.width, plate.figure),
                    Part::Drawing(drawing) => {
                        assert!(
                            drawing.cells.iter().all(|(glyph, _)| glyph.is_ascii()),
                            "{:?}",
                            drawing.figure
                        );
                        (drawing.width, drawing.figure)
                    }
                    _ => continue,
                };
                assert!(width <= ASCII.columns, "{figure:?} is {width} wide");
                motifs.insert(figure.motif);
            }
        }
    }
    assert!(motifs.len() >= 28, "{motifs:?}");
}

#[test]
fn a_page_says_the_same_at_any_width_and_whatever_was_read_before() {
    let figures = |page: &Page| -> Vec<_> {
        let figure = |part: &Part| match part {
            Part::Plate(plate) => Some(plate.figure.clone()),
            Part::Drawing(drawing) => Some(drawing.figure.clone()),
            _ => None,
        };
        page.parts.iter().filter_map(figure).collect()
    };
    let fresh = World::new("books");
    for (book, pages) in samples().filter(|(book, _)| book.wrong().is_none()).step_by(3) {
        let again = fresh.book(&book.call).unwrap();
        for (&number, columns) in pages.iter().rev().zip([0, 18, 38, 500].into_iter().cycle()) {
            let (page, other) = (
                book.page(number, NATIVE).unwrap(),
                again.page(number, Format { columns, ..NATIVE }).unwrap(),
            );
            assert_eq!((all_text(&page), figures(&page)), (all_text(&other), figures(&other)));
        }
    }
}

#[test]
fn lore_is_set_among_a_books_own_text_and_can_be_found_from_its_place() {
    let calls: Vec<_> = AISLE.call_numbers().collect();
    let with_lore: Vec<_> = calls.iter().filter(|call| WORLD.lore_in(call).is_some()).collect();
    assert!(!with_lore.is_empty() && WORLD.books_with_lore(&AISLE).eq(with_lore.iter().map(|call| **call)));
    for book in with_lore.into_iter().map(|call| WORLD.book(call).unwrap()) {
        let Insert { page, english } = book.inserts[0];
        let parts = book.page(page, NATIVE).unwrap().parts;
        assert!(
            parts.iter().position(|part| *part == Part::English(english)).is_some_and(|at| at > 0),
            "{}",
            book.call
        );
    }
}

#[test]
fn each_sort_of_english_has_a_page_of_its_own_in_the_body() {
    for book in books_where(|_, _| true).take(300) {
        let pages = [Slot::Lore, Slot::Clue, Slot::EndPage].map(|slot| WORLD.english_page(&book.call, slot));
        assert!(
            pages.iter().all(|page| book.outline.body.contains(page)) && BTreeSet::from(pages).len() == 3
        );
    }
}
