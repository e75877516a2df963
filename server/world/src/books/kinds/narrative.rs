//! Books that tell or argue: novels, treatises, letters, chronicles and plays.

use super::illustrated::caption;
use crate::books::language::{Case, Mark};
use crate::books::pen::{Habit, Measure, Pen};
use crate::books::plates::{self, Size};
use crate::books::{Align, Face, Motif, Page, Part, Table, drawings};

const PARAGRAPH: (u8, u8) = (3, 0);

pub(super) fn novel(pen: &mut Pen, page: &mut Page) {
    let opening = pen.dice.range(80, 260);
    pen.carry_on(page, opening);
    let mut left = pen.room_for(820).saturating_sub(opening);
    if pen.dice.percent(14) && !pen.opens_chapter() {
        page.gap();
        if pen.dice.percent(65) {
            let motif = pen.dice.pick(&[Motif::Landscape, Motif::Landscape, Motif::Arcade]);
            page.add(plates::paint(pen, motif, Size::Inset).into());
        } else {
            let measure = pen.dice.pick(&Measure::ALL);
            page.verse(Face::Italic, pen.stanza(measure));
        }
        page.gap();
        left /= 5;
    }
    while left > 120 {
        let letters = pen.dice.range(130, 330).min(left);
        left -= letters;
        match pen.dice.below(10) {
            0..5 => {
                let speakers = [pen.dice.skewed(2), 2 + pen.dice.skewed(6)];
                for turn in 0..letters as usize / 62 {
                    page.set(PARAGRAPH, [Face::Roman.of(pen.speech(speakers[turn % 2]))]);
                }
            }
            5 if !page.parts.contains(&Part::Gap) => {
                page.parts.extend([Part::Gap, pen.ornament(), Part::Gap]);
                page.set((0, 0), [Face::Roman.of(pen.prose(letters / 2))]);
            }
            _ => page.set(PARAGRAPH, [Face::Roman.of(pen.prose(letters))]),
        }
    }
    pen.break_off(page, 90);
}

pub(super) fn treatise(pen: &mut Pen, page: &mut Page) {
    pen.carry_on(page, 70);
    let mark = pen.footnote(page);
    if let Some(Part::Text(text)) = page.parts.last_mut() {
        text.runs.push(Face::Roman.of(mark));
    }
    page.gap();
    match if pen.opens_chapter() { 0 } else { pen.dice.below(10) } {
        0..2 => section(pen, page),
        2 => theses(pen, page),
        3 => findings(pen, page),
        4..7 => {
            let drawing = pen.dice.pick(&[drawings::graph, drawings::maze, drawings::stars])(pen);
            page.add(Part::Drawing(drawing));
            caption(pen, page);
        }
        _ => {
            let motifs = [Motif::Automaton, Motif::Crystal, Motif::Swatches, Motif::Planet, Motif::Tiles];
            let motif = motifs[(pen.habit(Habit::Motif, 5) + pen.dice.skewed(3)) as usize % motifs.len()];
            page.add(plates::paint(pen, motif, Size::Inset).into());
            caption(pen, page);
        }
    }
    page.gap();
    pen.break_off(page, 40);
}

fn section(pen: &mut Pen, page: &mut Page) {
    let number = format!("{}.{}  ", pen.number(pen.chapter.number.into()), pen.number(pen.leaf() + 1));
    page.set((0, 0), [Face::Rubric.of(number), Face::Bold.of(pen.title())]);
    for indents in [(0, 0), PARAGRAPH].into_iter().take(pen.room_for(2) as usize) {
        let before = pen.prose(130) + &pen.footnote(page) + " " + &pen.remark(Case::Capital) + " ";
        let term = pen.phrase(Case::Lower);
        let after = format!("{} {}", pen.mark(Mark::Stop), pen.prose(90));
        page.set(indents, [Face::Roman.of(before), Face::Italic.of(term), Face::Roman.of(after)]);
    }
}

fn theses(pen: &mut Pen, page: &mut Page) {
    let text = pen.prose(120) + &pen.footnote(page);
    page.set(PARAGRAPH, [Face::Roman.of(text)]);
    page.gap();
    let opening = pen.phrase(Case::Capital);
    for number in 1..=pen.dice.range(3, 5) {
        let thesis = format!("{opening} {}{}", pen.remark(Case::Lower), pen.mark(Mark::Pause));
        page.set((4, 8), [Face::Rubric.of(format!("({}) ", pen.number(number))), Face::Roman.of(thesis)]);
    }
}

fn findings(pen: &mut Pen, page: &mut Page) {
    let head = (0..4).map(|column| Face::Italic.of(pen.abbreviation(4 + column))).collect();
    let mut values = [pen.dice.range(2, 40), pen.dice.range(100, 400), pen.dice.range(600, 990)];
    let rows = (0..pen.dice.range(5, 7)).map(|_| {
        values = [values[0] * 3 / 2 + 1, values[1] + pen.dice.below(60), values[2] - pen.dice.below(80)];
        let name = Face::Roman.of(pen.noun(Case::Capital));
        std::iter::once(name).chain(values.map(|value| Face::Roman.of(pen.number(value)))).collect()
    });
    let columns = vec![Align::Left, Align::Right, Align::Right, Align::Right];
    page.add(Part::Table(Table { columns, head, rows: rows.collect(), foot: Vec::new() }));
    caption(pen, page);
}

/// One letter a page, to and fro between two people, in order of date.
pub(super) fn letter(pen: &mut Pen, page: &mut Page) {
    let (from, to) = if pen.page.is_multiple_of(2) { (0, 1) } else { (1, 0) };
    let [from_name, to_name, town] =
        [from, to, 20 + from].map(|who| pen.spell(&pen.person(who), Case::Capital));
    let day = u32::from(pen.page) * 11 + pen.dice.below(11);
    let month = pen.aside("month", day / 30 % 12).stranger();
    let year = 1900 + pen.habit(Habit::Epoch, 7000) + day / 360;
    let date = format!("{town}, {} {month} {}", pen.number(day % 30 + 1), pen.number(year));
    page.aligned(Align::Right, [Face::Italic.of(date)]);
    let dear = pen.aside("salutation", from).noun(Case::Capital);
    page.set((0, 0), [Face::Rubric.of(format!("{dear} {to_name}{}", pen.mark(Mark::Comma)))]);
    page.gap();
    for _ in 0..pen.room_for(3) {
        let letters = pen.dice.range(70, 300);
        let mut text = pen.prose(letters);
        if pen.dice.percent(15) {
            text += &pen.footnote(page);
        }
        page.set(PARAGRAPH, [Face::Roman.of(text)]);
    }
    page.gap();
    let yours = pen.stock(["farewell", "adieu"][from as usize], 3).phrase(Case::Capital);
    page.aligned(Align::Right, [Face::Roman.of(yours + pen.mark(Mark::Comma))]);
    page.aligned(Align::Right, [Face::Bold.of(from_name)]);
    if pen.dice.percent(35) {
        page.gap();
        page.set((0, 4), [Face::Faint.of(pen.abbreviation(1) + " "), Face::Italic.of(pen.prose(50))]);
    }
}

/// Year by year. In some years nothing happened.
pub(super) fn annals(pen: &mut Pen, page: &mut Page) {
    const YEARS: u32 = 7;
    let first = 100 + pen.habit(Habit::Epoch, 900) + u32::from(pen.page) * YEARS;
    let with_tree = !pen.opens_chapter() && pen.dice.percent(30);
    let formula = pen.aside("annal", 0).phrase(Case::Capital);
    for year in first..first + if with_tree { 2 } else { pen.room_for(YEARS) } {
        let letters = pen.dice.pick(&[0, 20, 60, 60, 120, 190]).max(if year == first { 60 } else { 0 });
        let entry = match letters {
            0 => Face::Faint.of(pen.either("—", "--")),
            20 => Face::Roman.of(format!("{formula} {}{}", pen.stranger(), pen.mark(Mark::Stop))),
            _ => Face::Roman.of(pen.prose(letters)),
        };
        let year = pen.number(year) + "  ";
        page.set((0, year.chars().count() as u8), [Face::Rubric.of(year), entry]);
        page.gap();
    }
    if with_tree {
        page.add(Part::Drawing(drawings::pedigree(pen)));
    }
}

pub(super) fn scene(pen: &mut Pen, page: &mut Page) {
    let on_stage =
        [0, 1, 2].map(|part| part + pen.aside("on stage", pen.page as u32 / 3 + part).dice.below(3) * 3);
    let name = |pen: &Pen, who: u32, case| pen.spell(&pen.person(who), case);
    let mut speaker = pen.dice.below(3) as usize;
    for turn in 0..pen.room_for(9) {
        speaker = (speaker + 1 + usize::from(pen.dice.percent(25))) % 3;
        let who = on_stage[speaker];
        if turn == 0 && pen.opens_chapter() || pen.dice.percent(12) {
            let direction = format!("[{} {}.]", name(pen, who, Case::Capital), pen.remark(Case::Lower));
            page.heading(Face::Italic, direction);
        }
        let mut runs = vec![Face::Rubric.of(name(pen, who, Case::Upper) + ".  ")];
        if pen.dice.percent(18) {
            runs.push(Face::Italic.of(format!("({}) ", pen.noun(Case::Lower))));
        }
        runs.push(Face::Roman.of(if pen.dice.percent(22) { pen.prose(150) } else { pen.utterance() }));
        page.set((0, 4), runs);
    }
}

/// A play's persons.
pub(in crate::books) fn cast(pen: &mut Pen, page: &mut Page) {
    page.heading(Face::Bold, pen.noun(Case::Upper));
    for who in 0..9 {
        let name = pen.spell(&pen.person(who), Case::Upper);
        page.add(Part::Leader(Face::Rubric.of(name), Face::Italic.of(pen.phrase(Case::Lower))));
    }
    page.heading(Face::Italic, pen.prose(40));
}
