//! Books for looking things up: dictionaries, grammars and cookery books.

use std::ops::{Range, RangeInclusive};

use crate::books::language::{Case, Class, Mark, Small, Word};
use crate::books::pen::Pen;
use crate::books::{Align, Face, Page, Part, Table};

const ENTRIES: u32 = 11;

/// The places in the whole dictionary of the entries on some pages.
fn entries(pen: &Pen, pages: RangeInclusive<u16>) -> Range<u32> {
    let before = |page: u16| u32::from(page - pen.book.outline.body.start) * ENTRIES;
    before(*pages.start())..before(pages.end() + 1)
}

fn headword(pen: &Pen, entry: u32) -> Option<Word> {
    pen.language.headword(entry, pen.book.outline.body.len() as u32 * ENTRIES)
}

/// The first and last headwords on some pages.
pub(in crate::books) fn guide_words(pen: &Pen, pages: RangeInclusive<u16>) -> String {
    let mut words = entries(pen, pages).filter_map(|entry| headword(pen, entry));
    let [first, last] =
        [words.next(), words.next_back()].map(|word| pen.spell(&word.unwrap_or_default(), Case::Lower));
    format!("{first} {} {last}", pen.either("–", "-"))
}

pub(super) fn dictionary(pen: &mut Pen, page: &mut Page) {
    page.head = Some(guide_words(pen, pen.page..=pen.page));
    let here = entries(pen, pen.page..=pen.page);
    let mut initial = (0..here.start).rev().find_map(|entry| headword(pen, entry)).map(|word| word.cut(1));
    for entry in here {
        let Some(word) = headword(pen, entry) else { continue };
        if initial.replace(word.cut(1)) != Some(word.cut(1)) {
            page.heading(
                Face::Rubric,
                format!("{1}  {0}  {1}", pen.spell(&word.cut(1), Case::Capital), pen.either("◆", "*")),
            );
        }
        let part_of_speech = pen.dice.skewed(4);
        let mut runs = vec![
            Face::Bold.of(pen.spell(&word, Case::Lower)),
            Face::Italic.of(format!(" {} ", pen.abbreviation(8 + part_of_speech))),
        ];
        let senses = pen.dice.pick(&[1, 1, 1, 2, 2, 3]);
        for sense in 1..=senses {
            if senses > 1 {
                runs.push(Face::Rubric.of(pen.number(sense) + " "));
            }
            let meaning =
                if pen.dice.percent(55) { pen.remark(Case::Lower) } else { pen.phrase(Case::Lower) };
            runs.push(
                Face::Roman
                    .of(meaning + pen.mark(if sense < senses { Mark::Pause } else { Mark::Stop }) + " "),
            );
        }
        // A cross-reference is to a word that the dictionary really has.
        let other = pen.dice.below(pen.book.outline.body.len() as u32 * ENTRIES * 5);
        if let Some(other) = other.is_multiple_of(5).then(|| headword(pen, other / 5)).flatten() {
            runs.push(Face::Faint.of(format!(
                "{} {}",
                pen.either("→", "->"),
                pen.spell(&other, Case::Lower)
            )));
        }
        page.set((0, 3), runs);
    }
}

/// The language's letters in order, and its digits.
pub(in crate::books) fn alphabet(pen: &mut Pen, page: &mut Page) {
    page.heading(Face::Bold, pen.language.name(pen.format.spelling));
    let letters: Vec<_> = pen.language.alphabet().collect();
    for row in letters.chunks(6) {
        let pairs = row.iter().map(|letter| {
            let [capital, small] = [Case::Capital, Case::Lower].map(|case| pen.spell(letter, case));
            if capital == small { small } else { capital + &small }
        });
        page.heading(Face::Rubric, pairs.collect::<Vec<_>>().join("   "));
    }
    page.add(pen.ornament());
    page.heading(Face::Roman, (0..10).map(|digit| pen.number(digit)).collect::<Vec<_>>().join("  "));
}

/// A rule, a word's real forms, and examples.
pub(super) fn grammar(pen: &mut Pen, page: &mut Page) {
    let section = format!("{} {}. ", pen.either("§", "S"), pen.number(u32::from(pen.page) - 4));
    page.set(
        (0, 0),
        [Face::Rubric.of(section), Face::Bold.of(pen.title() + ". "), Face::Roman.of(pen.prose(150))],
    );
    page.gap();
    let (class, small) = pen.dice.pick(&[(Class::Noun, Small::Adposition), (Class::Verb, Small::Pronoun)]);
    // In some languages few words change their form, and those are the ones that a grammar is about.
    let changes = |rank: &u32| pen.language.word(class, *rank, 1) != pen.language.word(class, *rank, 2);
    let ranks = [(); 2]
        .map(|()| pen.dice.range(4, 300))
        .map(|first| (first..first + 40).find(changes).unwrap_or(first));
    let rows = (0..pen.room_for(6) as usize).map(|form| {
        let forms =
            ranks.map(|rank| Face::Roman.of(pen.spell(&pen.language.word(class, rank, form), Case::Lower)));
        let before = Face::Faint.of(pen.spell(&pen.language.small(small, form), Case::Lower));
        [Face::Italic.of(pen.abbreviation(12 + form as u32)), before].into_iter().chain(forms).collect()
    });
    let head = [String::new(), String::new(), pen.ordinal(1), pen.ordinal(2)]
        .map(|text| Face::Rubric.of(text))
        .into();
    page.add(Part::Table(Table {
        columns: vec![Align::Left; 4],
        head,
        rows: rows.collect(),
        foot: Vec::new(),
    }));
    page.gap();
    for example in 0..pen.room_for(3) {
        let word = pen.spell(&pen.language.word(class, ranks[0], example as usize + 1), Case::Lower);
        page.set(
            (2, 6),
            [
                Face::Faint.of(format!("({}) ", pen.number(example + 1))),
                Face::Italic.of(pen.phrase(Case::Capital) + " "),
                Face::Bold.of(word),
                Face::Italic.of(format!(" {}{}", pen.phrase(Case::Lower), pen.mark(Mark::Stop))),
            ],
        );
    }
    page.gap();
    let remark = pen.prose(70) + &pen.footnote(page);
    page.set((3, 0), [Face::Roman.of(remark)]);
}

/// The method uses the things that the list calls for.
pub(super) fn recipe(pen: &mut Pen, page: &mut Page) {
    page.centre(Face::Bold, format!("{} {}", pen.subject(Case::Capital), pen.noun(Case::Lower)));
    page.centre(Face::Italic, pen.remark(Case::Lower));
    page.gap();
    let (first, count) = (pen.dice.below(40), pen.dice.range(4, 7));
    let larder: Vec<_> =
        (0..count).map(|at| pen.aside("larder", (first + at * 7) % 40).noun(Case::Lower)).collect();
    for thing in &larder {
        let (amount, unit) = (pen.dice.pick(&[1, 1, 2, 2, 3, 4, 6, 12, 40, 250]), pen.dice.skewed(4));
        let amount = format!("{} {}", pen.number(amount), pen.abbreviation(20 + unit));
        page.add(Part::Leader(Face::Roman.of(thing), Face::Faint.of(amount)));
    }
    page.gap();
    for (thing, step) in larder.iter().zip(1..=pen.room_for(4)) {
        let before = pen.remark(Case::Capital) + " ";
        let after = format!("{} {}", pen.mark(Mark::Stop), pen.prose(45));
        let number = Face::Rubric.of(pen.number(step) + ". ");
        page.set((0, 3), [number, Face::Roman.of(before), Face::Italic.of(thing), Face::Roman.of(after)]);
    }
}
