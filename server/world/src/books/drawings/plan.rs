//! The plan of the room that a book is shelved in, which some books print.

use super::{Drawing, junction};
use crate::books::pen::Pen;
use crate::books::{Face, Motif};
use crate::{Compass, Place};

const WIDTH: usize = 27;
const HEIGHT: usize = 11;

/// What a book knows of the room round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomPlan {
    /// Whether there is a doorway, clockwise from north.
    doors: [bool; 4],
    shelves: usize,
    desks: usize,
    /// The book's own shelf, from 0.
    shelf: usize,
}

impl RoomPlan {
    pub(in crate::books) fn of(place: &Place, shelf: u8) -> Self {
        Self {
            doors: Compass::ALL.map(|way| place.exit(way.word()).is_some()),
            shelves: place.fixtures.shelves.len(),
            desks: place.fixtures.desks.into(),
            shelf: usize::from(shelf) - 1,
        }
    }

    /// The room, with a cross where the reader stands. Later plans have a second mark, which comes nearer.
    pub(in crate::books) fn draw(&self, pen: &Pen) -> Drawing {
        let mut plan = Drawing::new(pen, Motif::Plan, WIDTH, HEIGHT);
        for (y, x) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (y, x))) {
            let (upright, level) = (x % (WIDTH - 1) == 0, y % (HEIGHT - 1) == 0);
            let arms = [upright && y > 0, level && x + 1 < WIDTH, upright && y + 1 < HEIGHT, level && x > 0];
            plan.put(x, y, junction(arms), Face::Bold);
        }
        let doorways = [(WIDTH / 2, 0), (WIDTH - 1, HEIGHT / 2), (WIDTH / 2, HEIGHT - 1), (0, HEIGHT / 2)];
        for (way, (x, y)) in doorways.into_iter().enumerate().filter(|(way, _)| self.doors[*way]) {
            let (x, gap) = if way % 2 == 0 { (x - 2, "┤   ├") } else { (x, " ") };
            plan.write(x, y, gap, Face::Bold);
            plan.figure.words.push(Compass::ALL[way].word().into());
        }
        // Each shelf's place, and where someone reading at it would stand.
        let bays =
            [(3, 1, 2), (17, 1, 2), (17, 9, 8), (3, 9, 8), (3, 3, 4), (17, 3, 4), (17, 7, 6), (3, 7, 6)];
        for &(x, y, _) in bays.iter().take(self.shelves) {
            plan.write(x, y, "▒▒▒▒▒▒▒", Face::Faint);
        }
        for y in [5, 3, 7].into_iter().take(self.desks) {
            plan.write(WIDTH / 2 - 1, y, "[=]", Face::Roman);
        }
        let (x, _, y) = bays[self.shelf % bays.len()];
        let reader = (x + 3, y);
        if let Some(come) = pen.grip.checked_sub(40) {
            let door = doorways[self.doors.iter().position(|&door| door).unwrap_or(2)];
            let between = |from: usize, to: usize| (from * (60 - come as usize) + to * come as usize) / 60;
            let other = (between(door.0, reader.0 + 1), between(door.1, reader.1));
            plan.put(other.0, other.1, '●', Face::Rubric);
            plan.figure.count = (other.0.abs_diff(reader.0) / 2 + other.1.abs_diff(reader.1)).max(1) as u32;
        }
        plan.put(reader.0, reader.1, '×', Face::Rubric);
        plan
    }
}
