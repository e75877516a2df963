//! Books that are mostly pictures: atlases, bestiaries, herbals, grimoires and albums of plates.

use crate::books::language::{Case, Mark};
use crate::books::pen::{Habit, Pen};
use crate::books::plates::{self, Size};
use crate::books::{Align, Face, Motif, Page, Part, Table, drawings};

/// A line under a figure, numbered by its chapter and its place in it.
pub(super) fn caption(pen: &mut Pen, page: &mut Page) {
    let number = format!("{}.{}", pen.number(pen.chapter.number.into()), pen.number(pen.leaf() + 1));
    let label = Face::Rubric.of(format!("{} {number}  ", pen.abbreviation(7)));
    page.aligned(Align::Centre, [label, Face::Italic.of(pen.title())]);
}

/// A plate gives way to the chapter's heading.
fn size(pen: &Pen, usual: Size) -> Size {
    if pen.opens_chapter() { Size::Inset } else { usual }
}

/// A map, and on some pages the distances between its towns, which are true to it.
pub(super) fn atlas(pen: &mut Pen, page: &mut Page) {
    let with_distances = pen.dice.percent(30);
    let mut map =
        plates::paint(pen, Motif::Map, size(pen, if with_distances { Size::Inset } else { Size::Full }));
    let region = pen.subject(Case::Capital);
    let towns = map.name_towns(|| pen.stranger());
    page.parts.extend([map.into(), Part::Gap]);
    let scale = format!(
        "  {}:{}",
        pen.number(1),
        pen.language.number(pen.dice.range(2, 40) * 5000, true, pen.format.spelling)
    );
    page.aligned(Align::Centre, [Face::Bold.of(region), Face::Faint.of(scale)]);
    if with_distances && towns.len() > 2 {
        let towns = &towns[..towns.len().min(4)];
        let rows = towns.iter().zip(1..).map(|((name, from), number)| {
            let distances = towns.iter().map(|(_, to)| {
                match from[0].abs_diff(to[0]).pow(2) + from[1].abs_diff(to[1]).pow(2) {
                    0 => Face::Faint.of("-"),
                    square => Face::Roman.of(pen.number(square.isqrt())),
                }
            });
            std::iter::once(Face::Italic.of(format!("{} {name}", pen.number(number))))
                .chain(distances)
                .collect()
        });
        let numbers = (1..=towns.len() as u32).map(|number| pen.number(number));
        let head = std::iter::once(String::new()).chain(numbers).map(|text| Face::Rubric.of(text)).collect();
        let columns = std::iter::once(Align::Left).chain(towns.iter().map(|_| Align::Right)).collect();
        page.gap();
        page.add(Part::Table(Table { columns, head, rows: rows.collect(), foot: Vec::new() }));
    }
}

/// Each chapter treats of one order of creatures.
pub(super) fn bestiary(pen: &mut Pen, page: &mut Page) {
    let orders = [Motif::Moth, Motif::Fish, Motif::Beetle, Motif::Moth, Motif::Medusa];
    let order =
        orders[(pen.habit(Habit::Motif, 5) as usize + usize::from(pen.chapter.number)) % orders.len()];
    specimen(pen, page, order);
}

pub(super) fn herbal(pen: &mut Pen, page: &mut Page) {
    specimen(pen, page, Motif::Plant);
}

fn specimen(pen: &mut Pen, page: &mut Page, motif: Motif) {
    page.parts.extend([plates::paint(pen, motif, size(pen, Size::Full)).into(), Part::Gap]);
    let name = Face::Bold.of(pen.subject(Case::Capital));
    let family = pen.aside("family", pen.chapter.number.into()).stranger();
    page.aligned(Align::Centre, [name, Face::Italic.of(format!("  ({family} {})", pen.noun(Case::Lower)))]);
    let (least, unit) = (pen.dice.range(2, 60), pen.abbreviation(22));
    let length = format!(" {}-{} {unit}", pen.number(least), pen.number(least + 1 + least / 3));
    page.set((3, 0), [Face::Roman.of(pen.prose(130)), Face::Faint.of(length)]);
}

/// A name, its seal or its square, and what is to be said to it.
pub(super) fn grimoire(pen: &mut Pen, page: &mut Page) {
    let name = pen.subject(Case::Capital);
    page.heading(Face::Rubric, format!("{0}  {name}  {0}", pen.either("✠", "+")));
    match pen.dice.below(10) {
        0..7 => page.add(plates::paint(pen, Motif::Sigil, size(pen, Size::Full)).into()),
        7 => page.add(Part::Drawing(drawings::maze(pen))),
        _ => {
            page.set((0, 0), [Face::Roman.of(pen.prose(200))]);
            page.parts.extend([Part::Gap, Part::Drawing(drawings::square(pen))]);
        }
    }
    page.gap();
    let call = pen.noun(Case::Capital);
    for _ in 0..2 {
        let line = format!(
            "{call} {name}{} {}{}",
            pen.mark(Mark::Comma),
            pen.phrase(Case::Lower),
            pen.mark(Mark::Pause)
        );
        page.centre(Face::Italic, line);
    }
    page.centre(Face::Bold, format!("{call} {call} {call}{}", pen.mark(Mark::Exclamation)));
}

/// Plates and nothing else, on one of a few themes.
pub(super) fn album(pen: &mut Pen, page: &mut Page) {
    let themes: [&[Motif]; 5] = [
        &[Motif::Carpet, Motif::Rosette, Motif::Tartan, Motif::Carpet, Motif::Tiles, Motif::Marbling],
        &[Motif::Landscape, Motif::Landscape, Motif::Arcade, Motif::Planet],
        &[Motif::Crystal, Motif::Automaton, Motif::Swatches, Motif::Rosette],
        &[Motif::Window, Motif::Arcade, Motif::Rosette, Motif::Portrait],
        &[Motif::Swatches, Motif::Landscape, Motif::Carpet, Motif::Crystal, Motif::Planet],
    ];
    let motif = pen.dice.pick(themes[pen.habit(Habit::Motif, themes.len() as u32) as usize]);
    page.parts.extend([plates::paint(pen, motif, size(pen, Size::Full)).into(), Part::Gap]);
    caption(pen, page);
}
