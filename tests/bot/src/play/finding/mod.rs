//! Finding the way: what the bot has seen or been told, and the next exit to take towards an address.

mod floors;
mod rooms;
mod stars;

use std::collections::{HashMap, HashSet};

use floors::Tower;
use rooms::Rooms;
use stars::Stars;

use super::address::{At, Floor, Node};
use super::session::View;

/// A way into a section whose own door is shut: a place, and the exit to take there.
type BackWay = (At, &'static str);

/// All that the bot knows of the Library's layout.
#[derive(Default)]
pub struct Atlas {
    stars: HashMap<char, Stars>,
    towers: HashMap<char, Tower>,
    rooms: Rooms,
    back_ways: HashMap<Node, BackWay>,
    nodes_seen: HashSet<Node>,
}

fn climb(from: i32, to: i32, there: &str) -> &str {
    match to.cmp(&from) {
        std::cmp::Ordering::Greater => "up",
        std::cmp::Ordering::Less => "down",
        std::cmp::Ordering::Equal => there,
    }
}

fn across_foyers(from: char, to: char) -> &'static str {
    let [from, to] = [from, to].map(|letter| letter as i32 - 'A' as i32);
    match ((to % 5 - from % 5).rem_euclid(5), (to / 5 - from / 5).rem_euclid(5)) {
        (1 | 2, _) => "east",
        (3 | 4, _) => "west",
        (_, 1 | 2) => "south",
        _ => "north",
    }
}

fn through_the_void((bearing, distance): (i32, i32), goal: &At) -> &'static str {
    let (to_bearing, to_distance) =
        if let At::Void(bearing, distance) = *goal { (bearing, distance) } else { (0, 0) };
    match (to_bearing - bearing).rem_euclid(360) {
        // The dark is thinnest at the wall, so all the going round is done there.
        1.. if distance > 0 => "inward",
        1..=180 => "clockwise",
        181.. => "anticlockwise",
        _ if distance < to_distance => "outward",
        _ if distance > 0 => "inward",
        _ => "entrance",
    }
}

impl Atlas {
    /// Takes note of a place on being shown it.
    pub fn see(&mut self, view: &View) {
        self.rooms.see(view);
        if let Some(node) = view.at.node() {
            self.stars_of(node.floor()).hear_of(node);
        }
        if let At::Node(node) = &view.at {
            self.stars_of(node.floor()).see(node, view);
            self.nodes_seen.insert(node.clone());
        }
        let building = match &view.at {
            At::Foyer(building) => *building,
            At::Stairhead(floor) => floor.building,
            At::Stairwell(corridor) | At::Node(Node { corridor, .. }) => corridor.floor.building,
            _ => return,
        };
        self.tower(building).see(view);
    }

    /// What is known of the ways between one building's floors.
    pub fn tower(&mut self, building: char) -> &mut Tower {
        self.towers.entry(building).or_default()
    }

    /// Notes that a section is entered by `exit` at some other place.
    pub fn learn_back_way(&mut self, section: &Node, from: At, exit: &'static str) {
        self.back_ways.insert(section.clone(), (from, exit));
    }

    /// A way towards some part of this section, vent or other maze that the bot has not seen.
    pub fn unexplored(&self, view: &View) -> Option<String> {
        self.rooms.unexplored(view)
    }

    fn stars_of(&mut self, floor: Floor) -> &mut Stars {
        self.stars.entry(floor.building).or_default()
    }

    /// The command that leads from `view` towards `goal`, which is somewhere else.
    pub fn step(&mut self, view: &View, goal: &At) -> Option<String> {
        let is_inside = |section| matches!(&view.at, At::Room(here, _) if here == section);
        let first = match goal {
            At::Spiral(origin, level) => match &view.at {
                At::Spiral(begun, here) if begun == origin => {
                    return Some(climb(*here, *level, "").to_owned());
                }
                _ => Some(((**origin).clone(), "spiral")),
            },
            At::Room(section, _) if !is_inside(section) => {
                Some(self.back_ways.get(section).cloned().unwrap_or((At::Node(section.clone()), "door")))
            }
            _ => None,
        };
        match first {
            Some((place, exit)) if place == view.at => Some(exit.to_owned()),
            Some((place, _)) => self.step(view, &place),
            None => self.step_outright(view, goal),
        }
    }

    fn step_outright(&mut self, view: &View, goal: &At) -> Option<String> {
        let target = goal.node();
        let building = target.map(|node| node.floor().building);
        let word = match &view.at {
            At::Entrance if matches!(goal, At::Void(..)) => "void",
            At::Entrance => "stair",
            At::Void(bearing, distance) => through_the_void((*bearing, *distance), goal),
            At::ZSpiral => {
                let door =
                    building.map_or("entrance".to_owned(), |it| format!("foyer {}", it.to_ascii_lowercase()));
                let onward = if building.is_some() { "up" } else { "down" };
                return Some(if view.has(&door) { door } else { onward.to_owned() });
            }
            At::Foyer(here) => match building {
                None => "spiral",
                Some(building) if building != *here => across_foyers(*here, building),
                Some(_) => {
                    return Some(format!("floor {}", self.tower(*here).first_floor(target?.floor().number)?));
                }
            },
            At::Stairhead(floor) => match self.on_this_floor(*floor, None, target) {
                Some(_) => "inward",
                None => "down",
            },
            At::Node(here) => match self.on_this_floor(here.floor(), Some(here), target) {
                Some((node, exit)) if node == *here => exit,
                node => self.stars_of(here.floor()).step(view, here, node.as_ref().map(|(node, _)| node)),
            },
            At::Room(section, _) => {
                let cell = if let At::Room(wanted, cell) = goal {
                    (wanted == section).then_some(*cell)
                } else {
                    None
                };
                return self.rooms.step(view, cell);
            }
            At::Stairwell(shaft) => {
                let floor =
                    self.tower(shaft.floor.building).leave_shaft_at(shaft, goal_floor(shaft.floor, target));
                climb(shaft.floor.number.into(), floor.into(), "out")
            }
            At::Elevator(car) => {
                match self.tower(car.building).leave_elevator_at(*car, goal_floor(*car, target)) {
                    floor if floor == car.number => "out",
                    floor => return Some(format!("floor {floor}")),
                }
            }
            At::Vent => return self.rooms.step(view, None),
            At::Spiral(_, level) | At::Substair(level) => climb(*level, 0, "out"),
            At::MasterStair(level) => match view.exits.keys().find(|word| word.starts_with("substair")) {
                Some(door) => return Some(door.clone()),
                None => climb(*level, 0, ""),
            },
            At::SubBasement => "elevator",
            At::Heart | At::Aside => ["out", "outward", "chute"].into_iter().find(|word| view.has(word))?,
        };
        Some(word.to_owned())
    }

    /// The node to make for on this floor and the exit to take there. `None` means the stairhead.
    fn on_this_floor(
        &mut self,
        floor: Floor,
        here: Option<&Node>,
        target: Option<&Node>,
    ) -> Option<(Node, &'static str)> {
        if let Some(node) = target.filter(|node| node.floor() == floor) {
            return Some((node.clone(), "look"));
        }
        let tower = self.towers.entry(floor.building).or_default();
        if let Some(way) = tower.way_off(floor, here, goal_floor(floor, target)) {
            return way;
        }
        // Nothing known leads off this floor, so every stairwell on it must be tried.
        let unseen = || {
            self.stars.get(&floor.building)?.outside_the_hub(floor).find(|it| !self.nodes_seen.contains(it))
        };
        tower.untried_shaft(floor).map(|node| (node, "stairwell")).or_else(|| Some((unseen()?, "look")))
    }
}

/// The floor of this building to make for, the Foyer being 0.
fn goal_floor(here: Floor, target: Option<&Node>) -> u8 {
    target.map(Node::floor).filter(|floor| floor.building == here.building).map_or(0, |floor| floor.number)
}
