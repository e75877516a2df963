//! Follows the thread's directions from anywhere, exit by exit: for the audit, and for a player who asks the way.

use std::collections::{HashMap, VecDeque};

use super::{Errand, Fact};
use crate::{Address, Exit, Floor, Gate, Node, Passage, StairDoor, VoidSpot, Way, World};

/// Places looked at in one search of a stair or the vents.
const MOST_SEARCHED: usize = 1200;

/// Someone being shown the way. The steps are the true ones, but whether their gates will open is not asked.
pub struct Guide<'a> {
    world: &'a World,
    /// Where they have got to.
    pub at: Address,
    /// The landing of the Z-spiral that the Entrance gives on, for them.
    pub z_landing: Address,
    /// Whether the thread's elevator has power.
    pub powered: bool,
    /// The exits taken so far.
    pub exits: Vec<Exit>,
    /// They are shown no further than this many.
    pub most: usize,
}

/// Whether [`World::route`] can start or end here.
fn is_ordinary(address: &Address) -> bool {
    matches!(address, Address::Foyer(_) | Address::Stairhead(_) | Address::Node(_) | Address::Room(_))
}

fn is_outside(address: &Address) -> bool {
    matches!(address, Address::Entrance | Address::ZSpiral(..) | Address::Void(_))
}

impl<'a> Guide<'a> {
    /// A guide for a newcomer at `at`.
    pub fn new(world: &'a World, at: Address) -> Self {
        Self {
            world,
            at,
            z_landing: world.first_landing(),
            powered: false,
            exits: Vec::new(),
            most: usize::MAX,
        }
    }

    /// Goes to where an errand is done, by its own directions. `None` if it stops short.
    pub fn run(&mut self, errand: &Errand) -> Option<()> {
        let thread = self.world.thread();
        let goal = match errand.goal {
            Fact::ToolRoom(spiral, _) => Address::ToolRoom(spiral),
            Fact::Pliers(..) => thread.slip.0.place(),
            Fact::Electrical(node) => Address::Electrical(node.floor()),
            Fact::Warehouse(node) => Address::Warehouse(node.floor(), 1),
            Fact::Settled(_) => thread.glowing.place,
            Fact::Code => self.nearest_car(),
            ref goal => goal.leads_to().map(|source| source.place()).or(goal.address())?,
        };
        if self.at == goal {
            return Some(());
        }
        let is_beyond = self.at.room().map(|room| room.section) == goal.node();
        match (errand.directions.last(), &errand.goal) {
            (Some(&Fact::Mouth(room)), _) if !is_beyond => {
                self.go(room.into()).and_then(|()| self.take("mouth"))?
            }
            (Some(&Fact::Spiral(spiral, level)), _) if !is_beyond => {
                self.go(Address::Spiral(spiral, level)).and_then(|()| self.take("mirage"))?;
            }
            (_, Fact::Office(corridor, crawl)) if !matches!(self.at, Address::Vent(floor, _) if floor == corridor.floor) =>
            {
                self.go(Address::Stairwell(*corridor)).and_then(|()| self.take("vent"))?;
                crawl.iter().try_for_each(|word| self.take(word))?;
            }
            _ => {}
        }
        self.go(goal)
    }

    /// The thread's elevator, on this floor if it stops here.
    fn nearest_car(&self) -> Address {
        let (thread, here) = (self.world.thread(), self.at.floor());
        let here = here.filter(|floor| floor.building == thread.elevator.building && !floor.is_thirteenth());
        Address::Elevator(here.unwrap_or(thread.lift.floor()), thread.elevator.id)
    }

    /// Goes to a landing of the Master Stair, for someone whom the keypad already knows.
    pub fn descend(&mut self) -> Option<()> {
        if !self.at.is_below() {
            self.go(self.nearest_car())?;
            self.take("below")?;
        }
        self.search(|place| matches!(place, Address::MasterStair(..)))
    }

    /// Goes to `goal`, leaving and reaching the high floors by the ways that the thread's Clues give.
    pub fn go(&mut self, goal: Address) -> Option<()> {
        if self.at == goal {
            return Some(());
        }
        if let Address::Void(spot) = goal {
            if !matches!(self.at, Address::Void(_)) {
                self.go(Address::Entrance).and_then(|()| self.take("void"))?;
            }
            return self.cross_void(spot);
        }
        self.cross_void(VoidSpot::DOORSTEP)?;
        if !is_ordinary(&self.at) {
            let is_same_part = std::mem::discriminant(&self.at) == std::mem::discriminant(&goal);
            let is_near = is_same_part || !is_ordinary(&goal) && self.at.floor() == goal.floor();
            if is_near && self.search(|place| *place == goal).is_some() {
                return Some(());
            }
            self.finish_climb(goal)?;
            let foyer = goal.building().filter(|_| is_outside(&self.at)).map(Address::Foyer);
            self.search(|place| foyer.map_or(is_ordinary(place), |foyer| *place == foyer))?;
        }
        let door = self.door_to(goal)?;
        self.change_floor(door)?;
        self.follow(door)?;
        self.search(|place| *place == goal)
    }

    /// Takes the exit with this word.
    pub fn take(&mut self, word: &str) -> Option<()> {
        self.step(self.world.place(&self.at).ok()?.exit(word)?.clone())
    }

    fn step(&mut self, exit: Exit) -> Option<()> {
        if self.exits.len() >= self.most {
            return None;
        }
        if exit.to == Address::Entrance && matches!(self.at, Address::ZSpiral(..)) {
            self.z_landing = self.at;
        }
        self.at = self.beyond(&exit);
        self.exits.push(exit);
        Some(())
    }

    fn beyond(&self, exit: &Exit) -> Address {
        if exit.passage == Passage::Resumes && is_outside(&exit.to) { self.z_landing } else { exit.to }
    }

    fn follow(&mut self, goal: Address) -> Option<()> {
        self.world.steps(self.at, goal).try_for_each(|exit| self.step(exit))?;
        (self.at == goal).then_some(())
    }

    /// From part way up a stairwell, or inside an elevator, goes on to the goal's floor or else to an open one.
    fn finish_climb(&mut self, goal: Address) -> Option<()> {
        let Some(here) = self.at.floor() else { return Some(()) };
        let wanted = goal.floor().filter(|floor| floor.building == here.building).map(|floor| floor.number);
        let open_floors = (1..=self.world.building(here.building).open_floors).rev();
        match self.at {
            Address::Stairwell(shaft) => {
                let has_door =
                    |&number: &u8| self.world.stair_door(shaft.on_floor(number)) != Ok(StairDoor::Off);
                let is_near =
                    |&number: &u8| number == here.number && open_floors.clone().any(|open| open == number);
                let mut floors =
                    wanted.into_iter().chain(Some(here.number).filter(is_near)).chain(open_floors.clone());
                floors.find(has_door).map_or(Some(()), |to| self.climb_to(to))
            }
            Address::Elevator(..)
                if self.powered && here.building == self.world.thread().elevator.building =>
            {
                let is_open = open_floors.clone().any(|open| open == here.number);
                let to = wanted.filter(|&number| number != Floor::THIRTEENTH).unwrap_or(if is_open {
                    here.number
                } else {
                    1
                });
                if to == here.number { Some(()) } else { self.take(&format!("floor {to}")) }
            }
            _ => Some(()),
        }
    }

    /// Walks to a spot from anywhere in the Void, going round only beside the wall, where it is safe.
    fn cross_void(&mut self, goal: VoidSpot) -> Option<()> {
        while let Address::Void(at) = self.at
            && at != goal
        {
            let round = (goal.steps() + VoidSpot::BEARINGS - at.steps()) % VoidSpot::BEARINGS;
            self.take(match round {
                0 if at.distance < goal.distance => "outward",
                _ if at.distance > 0 => "inward",
                _ if round <= VoidSpot::BEARINGS / 2 => "clockwise",
                _ => "anticlockwise",
            })?;
        }
        Some(())
    }

    /// The ordinary place that `goal` is entered from.
    fn door_to(&self, goal: Address) -> Option<Address> {
        Some(match goal {
            Address::Electrical(floor) => self.world.electrical_node(floor).ok()?.into(),
            Address::Warehouse(floor, _) => self.world.warehouse_node(floor.building).into(),
            Address::Elevator(floor, id) => self.world.elevator_node(floor, id).ok()?.into(),
            Address::Stairwell(corridor) => self.world.stairwell_node(corridor).ok()?.into(),
            Address::Spiral(spiral, _) | Address::ToolRoom(spiral) => spiral.origin(),
            _ if is_outside(&goal) => Address::Foyer(self.at.building()?),
            _ => Some(goal).filter(is_ordinary)?,
        })
    }

    /// Gets onto the goal's floor, or at least onto an open one, if a Clue has said how.
    fn change_floor(&mut self, goal: Address) -> Option<()> {
        let (world, thread) = (self.world, self.world.thread());
        let is_high = |floor: &Floor| floor.number > world.building(floor.building).open_floors;
        let has_lift = |floor: &Floor| floor.building == thread.elevator.building && !floor.is_thirteenth();
        let mut facts = thread.clues.iter().flat_map(|(_, clue)| &clue.facts);
        if self.at.floor() == goal.floor() {
            return Some(());
        }
        if let Some(floor) = self.at.floor().filter(is_high) {
            // Backwards, since a way down is given after the way up and is nearer.
            let down = facts.clone().rev().find_map(|fact| match *fact {
                Fact::WayDown(node, to) if node.floor() == floor => Some((node, to)),
                Fact::Stairwell(node, to) if node.building().floor(to) == floor => {
                    Some((node.corridor.on_floor(to).node(node.number), node.floor().number))
                }
                _ => None,
            });
            match down {
                Some((node, to)) => self.climb(node, to)?,
                None if self.powered && has_lift(&floor) => {
                    return self.ride(floor, goal.floor().filter(has_lift).map_or(1, |to| to.number));
                }
                None => {}
            }
        }
        let Some(floor) = goal.floor().filter(is_high) else { return Some(()) };
        let up = facts.find_map(|fact| match *fact {
            Fact::Stairwell(node, to) if node.building().floor(to) == floor => Some(node),
            _ => None,
        });
        match up {
            Some(node) => self.climb(node, floor.number),
            None if self.powered && has_lift(&floor) => {
                self.ride(self.at.floor().filter(has_lift).unwrap_or(thread.lift.floor()), floor.number)
            }
            None => Some(()),
        }
    }

    fn climb(&mut self, node: Node, to: u8) -> Option<()> {
        self.follow(node.into())?;
        self.take("stairwell")?;
        self.climb_to(to)
    }

    fn climb_to(&mut self, to: u8) -> Option<()> {
        let from = self.at.floor()?.number;
        (0..from.abs_diff(to)).try_for_each(|_| self.take(if to > from { "up" } else { "down" }))?;
        self.take("out")
    }

    fn ride(&mut self, from: Floor, to: u8) -> Option<()> {
        self.follow(self.world.elevator_node(from, self.world.thread().elevator.id).ok()?.into())?;
        ["elevator", &format!("floor {to}"), "out"].into_iter().try_for_each(|word| self.take(word))
    }

    /// Takes the shortest way to a `wanted` place that keeps off the ordinary ones and passes no gate but an elevator's door.
    pub fn search(&mut self, wanted: impl Fn(&Address) -> bool) -> Option<()> {
        let mut reached_by: HashMap<Address, (Address, Exit)> = HashMap::new();
        let mut queue = VecDeque::from([self.at]);
        let mut found = wanted(&self.at).then_some(self.at);
        while found.is_none() && reached_by.len() < MOST_SEARCHED {
            let from = queue.pop_front()?;
            for exit in self.world.place(&from).ok()?.exits {
                let to = self.beyond(&exit);
                // A mirage is only for those who know where it goes, as the Z-spiral's doors are marked.
                let is_blind = exit.passage == Passage::Mirage && !is_outside(&from);
                let is_lift = exit.gate == Gate::Power && exit.is_listed() && wanted(&to);
                let is_shut = !(exit.gate == Gate::Open || is_lift) || !exit.leads_anywhere();
                let is_astray = match (self.at, from, to) {
                    (_, Address::Bathroom(from), Address::Bathroom(to)) => {
                        to.trail.depth() > from.trail.depth()
                    }
                    (_, _, Address::Bathroom(_) | Address::Void(_)) => true,
                    (Address::Vent(..), ..) => exit.way == Way::Stair,
                    _ => false,
                };
                if is_blind || is_shut || is_astray || to == self.at || reached_by.contains_key(&to) {
                    continue;
                }
                reached_by.insert(to, (from, exit));
                found = found.or(wanted(&to).then_some(to));
                queue.extend((!is_ordinary(&to)).then_some(to));
            }
        }
        let back = std::iter::successors(reached_by.remove(&found?), |(from, _)| reached_by.remove(from));
        Vec::from_iter(back).into_iter().rev().try_for_each(|(_, exit)| self.step(exit))
    }
}
