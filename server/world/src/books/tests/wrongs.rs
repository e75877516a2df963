//! Books that go wrong as they go on.

use std::collections::BTreeSet;

use super::*;

/// The first and last pages of the body of a book that goes wrong in this way.
fn ends(wrong: Wrong) -> [Page; 2] {
    let book = books_where(|_, other| other == Some(wrong)).find(|book| book.inserts.is_empty()).unwrap();
    [book.outline.body.start + 1, book.outline.body.end - 1].map(|page| book.page(page, NATIVE).unwrap())
}

fn drawing(page: &Page) -> Option<&Drawing> {
    page.parts.iter().find_map(|part| if let Part::Drawing(drawing) = part { Some(drawing) } else { None })
}

#[test]
fn going_wrong_is_rare_and_gradual() {
    let wrong: Vec<_> =
        books_where(|_, wrong| wrong.is_some()).take_while(|book| book.call.shelf <= 4).collect();
    let all = AISLE.call_numbers().filter(|call| call.shelf <= 4).count();
    assert!((15..40).contains(&(all / wrong.len())), "{} of {all}", wrong.len());
    for book in wrong.iter().filter(|book| book.inserts.is_empty()) {
        let grips: Vec<_> = book.outline.body.clone().map(|page| book.grip(page)).collect();
        assert_eq!((grips[0], grips[grips.len() - 1]), (0, 100));
        assert!(grips.windows(2).all(|pair| (pair[0]..=pair[0] + 2).contains(&pair[1])));
    }
}

#[test]
fn words_give_way_to_one_word_or_one_sentence_or_one_letter() {
    let different = |page: &Page| words(&page.prose()).collect::<BTreeSet<_>>().len();
    for wrong in [Wrong::Refrain, Wrong::Stammer, Wrong::Forgetting, Wrong::Countdown, Wrong::Censor] {
        let book = books_where(|genre, other| genre == Genre::Novel && other == Some(wrong)).next().unwrap();
        let [first, last] =
            [6, book.outline.body.end - 1].map(|page| different(&book.page(page, NATIVE).unwrap()));
        assert!(last * 2 < first, "{wrong:?} goes from {first} words to {last}");
    }
}

#[test]
fn text_loses_its_shape_at_any_width() {
    use {Motif as M, Wrong as W};
    for (wrong, motif) in [
        (W::Shaft, M::Shaft),
        (W::Hole, M::Hole),
        (W::Stair, M::Stair),
        (W::Fading, M::Fading),
        (W::Falling, M::Falling),
        (W::Plan, M::Plan),
    ] {
        let [first, last] = ends(wrong);
        assert!(drawing(&first).is_none_or(|drawing| drawing.figure.motif != motif));
        assert_eq!(drawing(&last).unwrap().figure.motif, motif);
        let book = books_where(|_, other| other == Some(wrong)).next().unwrap();
        for (page, columns) in (1..=book.pages).step_by(23).zip([0, 19, 38, 72].into_iter().cycle()) {
            assert!(book.page(page, Format { columns, ..ASCII }).is_some());
        }
    }
}

#[test]
fn footnotes_cite_footnotes_in_a_ring() {
    let [first, last] = ends(Wrong::Footnotes);
    assert!(first.notes.len() < 5 && last.notes.len() == 16);
    assert!(last.notes[0].ends_with('²') && last.notes[15].ends_with('¹'));
}

#[test]
fn the_visitor_arrives() {
    let paces = ends(Wrong::Visitor).map(|page| {
        page.parts.iter().find_map(|part| {
            if let Part::Plate(plate) = part {
                plate.visitor.as_ref().map(|visitor| visitor.count)
            } else {
                None
            }
        })
    });
    assert_eq!(paces, [None, Some(1)]);
}
