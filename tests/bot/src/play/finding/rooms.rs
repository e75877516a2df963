//! Mazes: the sections and vents, mapped from `Room.Info` as a client's mapper would map them.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::play::address::{At, Cell};
use crate::play::session::View;

const WAYS: [(&str, i8, i8); 6] =
    [("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0), ("up", 0, 0), ("down", 0, 0)];

/// A room of a maze, or the place beyond a doorway that has not been taken.
#[derive(Default)]
struct Room {
    cell: Option<Cell>,
    /// `None` until it has been entered.
    doorways: Option<Vec<(&'static str, i64)>>,
    has_way_out: bool,
}

/// The rooms of every maze that has been entered, by id.
#[derive(Default)]
pub struct Rooms(HashMap<i64, Room>);

impl Rooms {
    pub fn see(&mut self, view: &View) {
        let cell = match view.at {
            At::Room(_, cell) => Some(cell),
            At::Vent => None,
            _ => return,
        };
        let mut doorways = Vec::new();
        for (word, east, south) in WAYS {
            let Some(&id) = view.exits.get(word).filter(|&&id| id > 0) else { continue };
            let beyond =
                cell.map(|(column, row)| (column.wrapping_add_signed(east), row.wrapping_add_signed(south)));
            self.0.entry(id).or_default().cell = beyond;
            doorways.push((word, id));
        }
        self.0.insert(view.id, Room { cell, doorways: Some(doorways), has_way_out: view.has("out") });
    }

    /// The first step to the room that `cost` likes best, adding a step's cost for each doorway on the way.
    fn cheapest(&self, view: &View, cost: impl Fn(&Room) -> Option<u32>) -> Option<String> {
        let mut seen = HashSet::from([view.id]);
        let mut waiting = VecDeque::from([(view.id, 0, None)]);
        let mut best = None;
        while let Some((id, steps, first)) = waiting.pop_front() {
            let room = self.0.get(&id)?;
            if let (Some(cost), Some(first)) = (cost(room), first)
                && best.is_none_or(|(least, _)| cost + steps < least)
            {
                best = Some((cost + steps, first));
            }
            let onward = room.doorways.iter().flatten().filter(|(_, id)| seen.insert(*id));
            waiting.extend(onward.map(|&(word, id)| (id, steps + 1, first.or(Some(word)))));
        }
        best.map(|(_, word)| word.to_owned())
    }

    pub fn unexplored(&self, view: &View) -> Option<String> {
        self.cheapest(view, |room| room.doorways.is_none().then_some(0))
    }

    /// The exit towards a square of this section, or with no goal out of this maze.
    pub fn step(&self, view: &View, goal: Option<Cell>) -> Option<String> {
        let Some((column, row)) = goal else {
            let signed = view.after("way out, ").filter(|way| view.has(way));
            let word = view.has("out").then_some("out").or(signed).map(str::to_owned);
            let known = || self.cheapest(view, |room| room.has_way_out.then_some(0));
            return word.or_else(known).or_else(|| self.unexplored(view));
        };
        // A room that has not been entered may have a straight way on, so it is worth its distance from the goal.
        self.cheapest(view, |room| {
            let (its_column, its_row) = room.cell?;
            let apart = u32::from(its_column.abs_diff(column) + its_row.abs_diff(row));
            (apart == 0 || room.doorways.is_none()).then_some(2 * apart)
        })
    }
}
