//! Books of figures: ledgers, almanacs and books of games.

use crate::books::language::Case;
use crate::books::pen::{Habit, Pen};
use crate::books::plates::{self, Size};
use crate::books::{Align, Face, Motif, Page, Part, Run, Table, drawings};

/// What has come in (side 0) or gone out (side 1) before a page begins.
///
/// It is a steady rise with a wobble, so any page knows both its ends without adding up the pages before.
fn carried(pen: &Pen, page: u16, side: u32) -> u32 {
    let step = 200 + pen.habit(Habit::Size, 700);
    match u32::from(page - pen.book.outline.body.start) {
        0 => 0,
        pages => pages * step + pen.aside("carried", pages * 2 + side).dice.below(step / 2),
    }
}

pub(super) fn ledger(pen: &mut Pen, page: &mut Page) {
    let lines = pen.room_for(15);
    let [before, after] = [pen.page, pen.page + 1].map(|page| [0, 1].map(|side| carried(pen, page, side)));
    let sum = |pen: &Pen, face: Face, sum: u32| face.of(pen.language.number(sum, true, pen.format.spelling));
    let forward = |pen: &Pen, which, sums: [u32; 2], face| {
        let words = pen.aside("forward", which).noun(Case::Capital);
        vec![Run::default(), Face::Italic.of(words), sum(pen, face, sums[0]), sum(pen, face, sums[1])]
    };
    let sides: Vec<_> =
        (0..lines).map(|line| usize::from(line == 1 || line > 1 && pen.dice.percent(55))).collect();
    let mut left = [after[0] - before[0], after[1] - before[1]];
    let mut rows = vec![forward(pen, 0, before, Face::Italic)];
    let mut day = 1;
    for (line, &side) in sides.iter().enumerate() {
        let to_come = sides[line + 1..].iter().filter(|&&other| other == side).count() as u32;
        let most = (left[side] - to_come).min(left[side] * 2 / (to_come + 1));
        let amount = if to_come == 0 { left[side] } else { pen.dice.range(1, most) };
        left[side] -= amount;
        let passed = pen.dice.below(3);
        day += passed;
        let account = pen.dice.skewed(24);
        let what = match side {
            0 => format!(
                "{}, {}",
                pen.spell(&pen.person(account), Case::Capital),
                pen.stock("goods", 24).noun(Case::Lower)
            ),
            _ => {
                let (count, goods) =
                    (pen.number(1 + amount / (3 + account)), pen.aside("goods", account).noun(Case::Lower));
                format!("{goods}, {count} {}", pen.abbreviation(20 + account % 4))
            }
        };
        let date = if passed > 0 || line == 0 { pen.number(day) } else { String::new() };
        let mut row = vec![Face::Faint.of(date), Face::Roman.of(what), Run::default(), Run::default()];
        row[2 + side] = sum(pen, [Face::Roman, Face::Rubric][side], amount);
        rows.push(row);
    }
    let month = pen.aside("month", u32::from(pen.page) % 12).stranger();
    let head =
        [String::new(), month, pen.abbreviation(2), pen.abbreviation(3)].map(|text| Face::Bold.of(text));
    let columns = vec![Align::Right, Align::Left, Align::Right, Align::Right];
    page.add(Part::Table(Table {
        columns,
        head: head.into(),
        rows,
        foot: forward(pen, 1, after, Face::Bold),
    }));
}

/// Three pages to a month: its days, its stars and its tides.
pub(super) fn almanac(pen: &mut Pen, page: &mut Page) {
    let month = u32::from(pen.page) / 3;
    let name = pen.aside("month", month % (9 + pen.habit(Habit::Size, 7))).stranger();
    page.heading(Face::Bold, name);
    match pen.page % 3 {
        0 => {
            page.parts.extend([plates::paint(pen, Motif::Moons, Size::Strip).into(), Part::Gap]);
            calendar(pen, page, month);
        }
        1 if pen.dice.percent(35) => page.add(plates::paint(pen, Motif::Planet, Size::Inset).into()),
        1 => page.add(Part::Drawing(drawings::stars(pen))),
        _ => page.add(Part::Drawing(drawings::graph(pen))),
    }
    page.gap();
    if !pen.page.is_multiple_of(3) {
        page.set((3, 0), [Face::Roman.of(pen.prose(150))]);
        page.heading(Face::Italic, pen.utterance());
    }
}

/// Each month takes up the week where the last one left it.
fn calendar(pen: &mut Pen, page: &mut Page, month: u32) {
    let (week, days) = (5 + pen.habit(Habit::Form, 3), 23 + pen.habit(Habit::Epoch, 12));
    let feasts = [pen.dice.range(1, 7), pen.dice.range(8, 15), pen.dice.range(16, days)];
    let mut cells = vec![Run::default(); (month * days % week) as usize];
    let face = |day| if feasts.contains(&day) { Face::Rubric } else { Face::Roman };
    cells.extend((1..=days).map(|day| face(day).of(pen.number(day))));
    cells.resize(cells.len().next_multiple_of(week as usize), Run::default());
    page.add(Part::Table(Table {
        columns: vec![Align::Right; week as usize],
        head: (0..week).map(|day| Face::Italic.of(pen.abbreviation(24 + day * 2).replace('.', ""))).collect(),
        rows: cells.chunks(week as usize).map(<[Run]>::to_vec).collect(),
        foot: Vec::new(),
    }));
    page.gap();
    for feast in feasts {
        page.set((2, 6), [Face::Rubric.of(pen.number(feast) + "  "), Face::Roman.of(pen.title())]);
    }
}

/// A position, and play that goes on from it to points that are empty.
pub(super) fn game(pen: &mut Pen, page: &mut Page) {
    let [first, second] =
        [pen.dice.skewed(4), 4 + pen.dice.skewed(8)].map(|who| pen.spell(&pen.person(who), Case::Capital));
    page.heading(Face::Bold, format!("{first} {} {second}", pen.either("–", "-")));
    let (board, moves) = drawings::board(pen);
    page.parts.extend([Part::Drawing(board), Part::Gap]);
    let mut runs = Vec::new();
    for (pair, number) in moves.chunks(2).zip(pen.dice.range(9, 40)..) {
        let judged = pen.dice.pick(&["", "", "", "!", "?", "!!"]);
        runs.push(Face::Rubric.of(format!("{}. {}{judged} ", pen.number(number), pair.join(" "))));
        if pen.dice.percent(85) {
            runs.push(Face::Roman.of(pen.prose(70) + " "));
        }
    }
    page.set((0, 0), runs);
}
