//! The shape of one building's stars, as far as walking them has shown it.

use crate::play::address::{At, Corridor, Floor, Node};
use crate::play::session::View;

/// Counts are the greatest yet seen. The two nodes are unknown until they have been stood on.
#[derive(Default)]
pub struct Stars {
    lines: u8,
    layers: u8,
    size: u8,
    connection: Option<u8>,
    branch: Option<u8>,
    /// While one of those nodes is looked for: whether the inner end has been reached.
    is_sweeping_outward: bool,
}

impl Stars {
    /// Any address shows that the stars are at least big enough to hold it.
    pub fn hear_of(&mut self, node: &Node) {
        let lines = &node.corridor.lines;
        self.lines = lines.iter().fold(self.lines, |most, line| most.max(line + 1));
        self.layers = self.layers.max(lines.len() as u8);
        self.size = self.size.max(node.number);
    }

    pub fn see(&mut self, node: &Node, view: &View) {
        if view.has("left") || view.has("right") {
            self.connection = Some(node.number);
        }
        if view.has("branch") {
            self.branch = Some(node.number);
            self.layers = self.layers.max(node.corridor.lines.len() as u8 + 1);
        }
        for sign in ["left to ", "right to ", "inward to "] {
            if let Some(At::Node(beyond)) = view.after(sign).and_then(At::read) {
                self.hear_of(&beyond);
            }
        }
    }

    /// Every node of the floor that could have a stairwell, the shallowest first.
    pub fn outside_the_hub(&self, floor: Floor) -> impl Iterator<Item = Node> {
        let (lines, size) = (u32::from(self.lines.max(3)), self.size.max(6));
        (2..=u32::from(self.layers.max(2))).flat_map(move |layer| {
            (0..lines.pow(layer)).flat_map(move |index| {
                let path = (0..layer).rev().map(|place| (index / lines.pow(place) % lines) as u8).collect();
                let corridor = Corridor { floor, lines: path };
                (1..=size).rev().map(move |number| corridor.node(number))
            })
        })
    }

    /// The exit from `here` towards another node of its floor, or with no goal towards the stairhead.
    pub fn step(&mut self, view: &View, here: &Node, goal: Option<&Node>) -> &'static str {
        if let Some(goal) = goal {
            self.hear_of(goal);
        }
        let (&line, star) = here.corridor.lines.split_last().expect("a corridor has a line");
        let within = goal
            .filter(|goal| goal.corridor.lines.len() > star.len() && goal.corridor.lines.starts_with(star));
        let wanted = within.map_or(0, |goal| goal.corridor.lines[star.len()]);
        let turns = (wanted + self.lines - line) % self.lines;
        match within {
            _ if 2 * turns > self.lines => "inward",
            _ if turns > 0 => {
                self.towards(here, self.connection, if view.has("left") { "left" } else { "right" })
            }
            None => "outward",
            Some(goal) if goal.corridor == here.corridor => self.towards(here, Some(goal.number), "look"),
            Some(_) => self.towards(here, self.branch, "branch"),
        }
    }

    fn towards(&mut self, here: &Node, number: Option<u8>, there: &'static str) -> &'static str {
        self.is_sweeping_outward = number.is_none() && (self.is_sweeping_outward || here.number == 1);
        match number {
            Some(number) if number == here.number => there,
            Some(number) if number > here.number => "outward",
            None if self.is_sweeping_outward => "outward",
            _ => "inward",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_on_a_line_not_yet_seen_is_not_taken_for_this_line() {
        let node = |address| At::read(address).unwrap().node().unwrap().clone();
        let (here, mut stars) = (node("L5:A:2"), Stars { lines: 2, branch: Some(2), ..Stars::default() });
        assert_eq!(stars.step(&View::default(), &here, Some(&node("L5:C3:7"))), "inward");
    }
}
