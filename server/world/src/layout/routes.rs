//! The ordinary way from one place to another: Foyers, open staircases, failsafe stairwells, corridors and doors.

use std::cmp::Ordering;

use super::BuildingPlan;
use crate::{Address, Building, Compass, Corridor, Exit, Floor, Node, World};

/// The word that leads from `here` towards `goal` on the same floor, or out to the stairhead if there is none.
fn along_corridors(building: &BuildingPlan, here: Node, goal: Option<Node>) -> &'static str {
    let path = here.corridor.path;
    let star = &path.lines()[..path.lines().len() - 1];
    let within = goal.filter(|goal| {
        goal.corridor.path.layer() >= path.layer() && goal.corridor.path.lines().starts_with(star)
    });
    let (line, number, then) = match within {
        None => (0, building.size, "outward"),
        Some(goal) if goal.corridor.path.layer() == path.layer() => {
            (goal.corridor.path.line(), goal.number, "branch")
        }
        Some(goal) => (goal.corridor.path.lines()[star.len()], building.branch, "branch"),
    };
    let towards = |number: u8, then| match number.cmp(&here.number) {
        Ordering::Less => "inward",
        Ordering::Equal => then,
        Ordering::Greater => "outward",
    };
    let (lines, connection) = (building.lines, building.connection);
    let turns = (line + lines - path.line()) % lines;
    if turns == 0 {
        return towards(number, then);
    }
    let by_turning = here.number.abs_diff(connection) + (turns - 1) * connection + number;
    let by_going_in = here.number + (lines - turns - 1) * connection + number.abs_diff(connection);
    if by_turning <= by_going_in { towards(connection, building.hand.word()) } else { "inward" }
}

/// The first step across the torus.
fn across_foyers(here: Building, goal: Building) -> &'static str {
    let apart = |part: fn(usize) -> usize| (part(goal.index()) + 5 - part(here.index())) % 5;
    match (apart(|index| index % 5), apart(|index| index / 5)) {
        (1 | 2, _) => Compass::East,
        (3 | 4, _) => Compass::West,
        (_, 1 | 2) => Compass::South,
        _ => Compass::North,
    }
    .word()
}

impl World {
    /// The exits that lead from one Foyer, stairhead, corridor node or section room to another.
    ///
    /// It takes no short cut, and meets no gate but the goal's own section door and the 13th floor's.
    /// `None` if either end is missing or is some other kind of place.
    pub fn route(&self, from: &Address, to: &Address) -> Option<Vec<Exit>> {
        for end in [from, to] {
            let is_ordinary = matches!(
                end,
                Address::Foyer(_) | Address::Stairhead(_) | Address::Node(_) | Address::Room(_)
            );
            self.place(end).ok().filter(|_| is_ordinary)?;
        }
        let route = Vec::from_iter(self.steps(*from, *to));
        (route.last().map_or(*from, |exit| exit.to) == *to).then_some(route)
    }

    /// The same exits, worked out one at a time. They stop short if there is no such route.
    pub(crate) fn steps(&self, mut here: Address, to: Address) -> impl Iterator<Item = Exit> {
        std::iter::from_fn(move || {
            let word = self.step(Some(here).filter(|&here| here != to)?, to)?;
            let exit = self.place(&here).ok()?.exit(&word)?.clone();
            here = exit.to;
            Some(exit)
        })
    }

    /// The stairwell to take from `floor` towards the goal and which way, unless the stairhead is the way.
    fn climb(&self, floor: Floor, goal: Address) -> Option<(Corridor, &'static str)> {
        let open = self.building(floor.building).open_floors;
        let target =
            goal.floor().filter(|goal| goal.building == floor.building).map_or(0, |goal| goal.number);
        match target.cmp(&floor.number) {
            Ordering::Greater if floor.is_thirteenth() => Some((self.failsafe_from_below(floor)?, "up")),
            Ordering::Greater if floor.number >= open => Some((self.failsafe(floor), "up")),
            Ordering::Less if floor.number > open => Some((self.failsafe_from_below(floor)?, "down")),
            _ => None,
        }
    }

    fn step(&self, here: Address, goal: Address) -> Option<String> {
        let building = self.building(here.building()?);
        let word = match here {
            Address::Foyer(foyer) if goal.building() != Some(foyer) => across_foyers(foyer, goal.building()?),
            Address::Foyer(_) => {
                return Some(format!("floor {}", goal.floor()?.number.min(building.open_floors)));
            }
            Address::Stairhead(floor) if goal.floor() == Some(floor) || self.climb(floor, goal).is_some() => {
                "inward"
            }
            Address::Stairhead(_) => "down",
            Address::Stairwell(shaft) => match self.climb(shaft.floor, goal) {
                Some((stairwell, way)) if stairwell == shaft => way,
                _ => "out",
            },
            Address::Node(node) => {
                let (target, then) = match self.climb(node.floor(), goal) {
                    Some((stairwell, _)) => (self.stairwell_node(stairwell).ok(), "stairwell"),
                    None => (goal.node().filter(|goal| goal.floor() == node.floor()), "door"),
                };
                if target == Some(node) { then } else { along_corridors(building, node, target) }
            }
            Address::Room(room) => {
                let section = self.section(room.section).ok()?;
                let target =
                    goal.room().filter(|goal| goal.section == room.section).unwrap_or(section.entrance());
                section.way(room.cell, target.cell).map_or("out", Compass::word)
            }
            _ => return None,
        };
        Some(word.to_owned())
    }
}
