//! The ways between one building's floors that the bot has seen or been told of. The Foyer is floor 0.

use std::collections::{BTreeMap, BTreeSet};

use crate::play::address::{At, Corridor, Floor, Node};
use crate::play::session::View;

const FLOORS: usize = 52;
const UNREACHED: u8 = u8::MAX;

#[derive(Default)]
struct Shaft {
    /// Its doors that open from the corridor.
    ways_in: BTreeSet<Node>,
    /// The floors that it lets out on.
    ways_out: BTreeSet<u8>,
    /// Whether it has been walked to the bottom.
    is_plumbed: bool,
}

/// One building's staircases, stairwells and elevators.
pub struct Tower {
    /// The highest floor that the Foyer's staircases may yet turn out to reach.
    open_floors: u8,
    shafts: BTreeMap<Vec<u8>, Shaft>,
    elevators: BTreeSet<Node>,
    pub is_powered: bool,
}

impl Default for Tower {
    fn default() -> Self {
        Self { open_floors: 5, shafts: BTreeMap::new(), elevators: BTreeSet::new(), is_powered: false }
    }
}

impl Tower {
    pub fn see(&mut self, view: &View) {
        match &view.at {
            At::Foyer(_) => {
                self.open_floors = (2..=5).rfind(|it| view.has(&format!("floor {it}"))).unwrap_or(2)
            }
            At::Stairhead(floor) if !view.has("down") => {
                self.open_floors = self.open_floors.min(floor.number - 1)
            }
            At::Node(node) if view.has("elevator") => self.learn_elevator(node),
            At::Node(node) if view.has("stairwell") && view.after("stairwell, lock ").is_none() => {
                self.learn_stairwell(node, node.floor().number);
            }
            At::Stairwell(corridor) => {
                let shaft = self.shafts.entry(corridor.lines.clone()).or_default();
                shaft.is_plumbed |= corridor.floor.number == 1;
                // The 13th floor's door counts only once a Clue has said that it will open.
                shaft.ways_out.extend(
                    (view.has("out") && corridor.floor.number != 13).then_some(corridor.floor.number),
                );
            }
            _ => {}
        }
    }

    /// The stairwell at `node` can be entered, and lets out there and on `floor`.
    pub fn learn_stairwell(&mut self, node: &Node, floor: u8) {
        let shaft = self.shafts.entry(node.corridor.lines.clone()).or_default();
        shaft.ways_in.insert(node.clone());
        shaft.ways_out.extend([node.floor().number, floor]);
    }

    pub fn learn_elevator(&mut self, node: &Node) {
        self.elevators.insert(node.clone());
    }

    /// Each way off a floor but the open staircase: its node, its exit, and the floors that it reaches.
    fn ways(&self) -> impl Iterator<Item = (&Node, &'static str, Vec<u8>)> {
        let stairs = self.shafts.values().flat_map(|shaft| {
            shaft.ways_in.iter().map(|node| (node, "stairwell", shaft.ways_out.iter().copied().collect()))
        });
        let stops = || (1..FLOORS as u8).filter(|&floor| floor != 13).collect();
        let rides =
            self.elevators.iter().filter(|_| self.is_powered).map(move |node| (node, "elevator", stops()));
        rides.chain(stairs)
    }

    /// How many changes of floor it takes from each floor to `goal`.
    fn changes_to(&self, goal: u8) -> [u8; FLOORS] {
        let staircases = (1..=self.open_floors).flat_map(|floor| [(floor, vec![0]), (0, vec![floor])]);
        let ways = self.ways().map(|(node, _, reached)| (node.floor().number, reached));
        let ways: Vec<_> = staircases.chain(ways).collect();
        let mut changes = [UNREACHED; FLOORS];
        changes[usize::from(goal)] = 0;
        loop {
            let before = changes;
            for (from, reached) in &ways {
                let best = reached.iter().map(|&floor| before[usize::from(floor)]).min().unwrap_or(UNREACHED);
                let from = &mut changes[usize::from(*from)];
                *from = (*from).min(best.saturating_add(1));
            }
            if changes == before {
                return changes;
            }
        }
    }

    /// Of some floors, the one nearest `goal`; or the lowest, if none is known to lead there.
    fn best(&self, floors: impl Iterator<Item = u8>, goal: u8) -> Option<u8> {
        let changes = self.changes_to(goal);
        floors.min_by_key(|&floor| (changes[usize::from(floor)], floor))
    }

    /// The open staircase to take from the Foyer.
    pub fn first_floor(&self, goal: u8) -> Option<u8> {
        self.best(1..=self.open_floors, goal)
    }

    /// How to leave `floor` for `goal`, if any way is known: by an exit at a node, or else by the stairhead.
    pub fn way_off(
        &self,
        floor: Floor,
        here: Option<&Node>,
        goal: u8,
    ) -> Option<Option<(Node, &'static str)>> {
        let changes = self.changes_to(goal);
        let nearer = changes[usize::from(floor.number)]
            .checked_add(1)
            .and(changes[usize::from(floor.number)].checked_sub(1))?;
        if floor.number <= self.open_floors && changes[0] == nearer {
            return Some(None);
        }
        let stars_between = |node: &Node| {
            let (there, here) = (&node.corridor.lines, here.map_or(&[][..], |here| &here.corridor.lines));
            there.len() + here.len()
                - 2 * there.iter().zip(here).take_while(|(one, other)| one == other).count()
        };
        self.ways()
            .filter(|(node, _, reached)| {
                node.floor() == floor && reached.iter().any(|&it| changes[usize::from(it)] == nearer)
            })
            .min_by_key(|(node, ..)| stars_between(node))
            .map(|(node, exit, _)| Some((node.clone(), exit)))
    }

    /// A stairwell on `floor` that has not been walked to the bottom.
    pub fn untried_shaft(&self, floor: Floor) -> Option<Node> {
        let untried = self.shafts.values().filter(|shaft| !shaft.is_plumbed);
        untried.flat_map(|shaft| &shaft.ways_in).find(|node| node.floor() == floor).cloned()
    }

    /// The floor to climb to, from inside a stairwell.
    pub fn leave_shaft_at(&self, corridor: &Corridor, goal: u8) -> u8 {
        let shaft = &self.shafts[&corridor.lines];
        let leads_on =
            |&floor: &u8| shaft.is_plumbed || self.changes_to(goal)[usize::from(floor)] != UNREACHED;
        match self.best(shaft.ways_out.iter().copied(), goal).filter(leads_on) {
            Some(floor) => floor,
            None if shaft.is_plumbed => corridor.floor.number + 1,
            None => 1,
        }
    }

    /// The button to press, from inside an elevator.
    pub fn leave_elevator_at(&self, car: Floor, goal: u8) -> u8 {
        let known = self.ways().map(|(node, ..)| node.floor().number).chain([1, goal]);
        let stops = known.filter(|&floor| self.is_powered && floor != 0 && floor != 13);
        self.best(stops.chain([car.number]), goal).unwrap_or(car.number)
    }
}
