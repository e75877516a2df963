//! Books for the voice: verse, scripture and music.

use crate::books::language::{Case, Mark};
use crate::books::pen::{Habit, Measure, Pen};
use crate::books::plates::{self, Size};
use crate::books::{Align, Face, Motif, Page, Part, drawings};

/// The measure that a chapter keeps to.
fn measure(pen: &Pen) -> Measure {
    pen.aside("measure", pen.chapter.number.into()).dice.pick(&Measure::ALL)
}

pub(super) fn poem(pen: &mut Pen, page: &mut Page) {
    let measure = measure(pen);
    page.heading(Face::Rubric, pen.title());
    let most = (pen.room_for(19) / (measure.scheme.len() as u32 + 1)).max(1);
    let refrain = pen.dice.percent(25).then(|| pen.utterance());
    let mut lines = Vec::new();
    for _ in 0..most - u32::from(most > 2 && (refrain.is_some() || pen.dice.percent(30))) {
        lines.extend(pen.stanza(measure));
        lines.extend(refrain.iter().map(|refrain| (6, refrain.clone())));
        lines.push((0, String::new()));
    }
    page.verse(Face::Roman, lines);
    page.add(pen.ornament());
}

/// Numbered verses that count on through the chapter, with glosses under them.
pub(super) fn scripture(pen: &mut Pen, page: &mut Page) {
    const VERSES: u32 = 9;
    // A chapter's first page has room for two thirds as many.
    let first = (pen.leaf() * VERSES).saturating_sub(VERSES / 3) + 1;
    let verses = first..first + pen.room_for(VERSES);
    let book = pen.aside("chapter title", pen.chapter.number.into()).title();
    page.head = Some(format!("{book} {}-{}", pen.number(verses.start), pen.number(verses.end - 1)));
    let form = pen.dice.below(10);
    let formula = pen.stock("formula", 5).phrase(Case::Capital);
    if form == 0 && !pen.opens_chapter() {
        page.parts.extend([plates::paint(pen, Motif::Rosette, Size::Inset).into(), Part::Gap]);
    }
    let mut runs = Vec::new();
    let mut father = pen.stranger();
    for verse in verses.clone() {
        let number = Face::Rubric.of(pen.number(verse) + " ");
        match form {
            // A genealogy: each son is the next verse's father.
            0 | 1 => {
                let (son, begat) = (pen.stranger(), pen.aside("begat", 0).noun(Case::Lower));
                runs.extend([
                    number,
                    Face::Roman.of(format!("{father} {begat} {son}{} ", pen.mark(Mark::Pause))),
                ]);
                father = son;
            }
            // A litany.
            2..5 => {
                let call = format!("{formula} {}{}", pen.phrase(Case::Lower), pen.mark(Mark::Comma));
                page.set((2, 8), [number, Face::Roman.of(call)]);
                page.set((9, 11), [Face::Italic.of(pen.remark(Case::Lower) + pen.mark(Mark::Stop))]);
            }
            _ => {
                let letters = pen.dice.range(50, 130);
                let gloss = if pen.dice.percent(14) { pen.footnote(page) } else { String::new() };
                runs.extend([number, Face::Roman.of(pen.prose(letters) + &gloss + " ")]);
            }
        }
        if form > 4 && verse % 3 == 0 || verse + 1 == verses.end && !runs.is_empty() {
            page.set((0, 0), std::mem::take(&mut runs));
            page.gap();
        }
    }
    if form == 1 {
        page.set((0, 0), [Face::Roman.of(pen.prose(380))]);
        page.heading(Face::Rubric, pen.aside("amen", 0).noun(Case::Upper));
    }
}

pub(super) fn song(pen: &mut Pen, page: &mut Page) {
    let number = pen.number(u32::from(pen.page + 1 - pen.book.outline.body.start));
    page.aligned(Align::Centre, [Face::Rubric.of(number + ". "), Face::Bold.of(pen.title())]);
    let tempo = pen.stock("tempo", 8).noun(Case::Capital);
    page.centre(Face::Italic, tempo);
    let beats = 3 + (pen.habit(Habit::Form, 2) + u32::from(pen.chapter.number)) % 2;
    page.add(Part::Drawing(drawings::staves(pen, beats)));
    page.gap();
    page.verse(Face::Italic, pen.stanza(Measure { scheme: "aa", long: 12, short: 12 }));
}
