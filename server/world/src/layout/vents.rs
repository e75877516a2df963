//! The vents: a cube of ducts for each floor, which joins its stairwells and hides its Overseer Office.
//!
//! Every junction has a duct that leads nearer the Office, so the maze is connected without being built, and
//! someone who knows the Office's three numbers can always find a way that makes one of their own more alike.

use super::{BuildingPlan, Found, missing};
use crate::chance::Permutation;
use crate::{Address, Corridor, Duct, Exit, Fixtures, Floor, Kind, Passage, Place, StarPath, Way, World};

const SHORTEST_SIDE: u8 = 5;
const SPARE_DUCT_PERCENT: u8 = 18;
/// For each axis, the words that lower and raise its number.
const WORDS: [[&str; 2]; 3] = [["west", "east"], ["north", "south"], ["down", "up"]];

/// One floor's vents.
pub(super) struct Vents<'a> {
    world: &'a World,
    building: &'a BuildingPlan,
    floor: Floor,
    side: u8,
    /// Rank 0 is the Office's junction, and the stairwells' follow in the order of their corridors.
    order: Permutation,
    office: Duct,
}

fn axes(duct: Duct) -> [u8; 3] {
    [duct.east, duct.south, duct.up]
}

fn moved(duct: Duct, axis: usize, raise: bool) -> Duct {
    let mut numbers = axes(duct);
    numbers[axis] = if raise { numbers[axis] + 1 } else { numbers[axis] - 1 };
    let [east, south, up] = numbers;
    Duct { east, south, up }
}

fn duct_at(index: u64, side: u8) -> Duct {
    let side = u64::from(side);
    let [east, south, up] = [1, side, side * side].map(|unit| (index / unit % side) as u8 + 1);
    Duct { east, south, up }
}

impl Vents<'_> {
    /// The junction behind a stairwell's grille.
    pub(super) fn behind(&self, shaft: StarPath) -> Duct {
        duct_at(self.order.forward(1 + self.building.shaft_index(shaft)), self.side)
    }

    fn rank(&self, duct: Duct) -> u64 {
        let index =
            axes(duct).iter().rfold(0, |index, &number| index * u64::from(self.side) + u64::from(number - 1));
        self.order.inverse(index)
    }

    fn holds(&self, duct: Duct) -> bool {
        axes(duct).iter().all(|number| (1..=self.side).contains(number))
    }

    /// The duct from here that is certain to exist, and leads nearer the Office.
    fn officeward(&self, duct: Duct) -> Option<(&'static str, Duct)> {
        let (here, there) = (axes(duct), axes(self.office));
        let first = self.world.roll("duct", (self.floor, duct), 3) as usize;
        let axis = (first..first + 3).map(|axis| axis % 3).find(|&axis| here[axis] != there[axis])?;
        let raise = here[axis] < there[axis];
        Some((WORDS[axis][usize::from(raise)], moved(duct, axis, raise)))
    }

    fn joins(&self, one: Duct, other: Duct) -> bool {
        let leads = |from, to| self.officeward(from).is_some_and(|(_, next)| next == to);
        let spare = (self.floor, one.min(other), one.max(other));
        leads(one, other) || leads(other, one) || self.world.happens("spare duct", spare, SPARE_DUCT_PERCENT)
    }
}

impl World {
    /// The junction whose `office` exit opens into a floor's Overseer Office.
    pub fn overseer_junction(&self, floor: Floor) -> Found<Address> {
        self.check_floor(floor)?;
        Ok(Address::Vent(floor, self.vents(floor).office))
    }

    /// The exit words from the junction behind a stairwell's grille to the Overseer's.
    pub fn vent_route(&self, stairwell: Corridor) -> Found<Vec<&'static str>> {
        self.check_shaft(stairwell)?;
        let vents = self.vents(stairwell.floor);
        let first = vents.officeward(vents.behind(stairwell.path));
        Ok(std::iter::successors(first, |&(_, duct)| vents.officeward(duct)).map(|(word, _)| word).collect())
    }

    pub(super) fn vents(&self, floor: Floor) -> Vents<'_> {
        let building = self.building(floor.building);
        let junctions = |side: u8| u32::from(side).pow(3);
        let side = (SHORTEST_SIDE..u8::MAX).find(|&side| junctions(side) > building.shafts() * 5 / 4);
        let side = side.expect("a cube of 255 holds any floor");
        let order = self.seed().permutation("vents", floor, junctions(side).into());
        Vents { world: self, building, floor, side, office: duct_at(order.forward(0), side), order }
    }

    pub(super) fn vent_junction(&self, floor: Floor, duct: Duct) -> Found<Place> {
        let building = self.check_floor(floor)?;
        let vents = self.vents(floor);
        if !vents.holds(duct) {
            return missing(format!("the vents of {} are {} junctions each way", floor.building, vents.side));
        }
        let mut exits = Vec::with_capacity(7);
        for (axis, raise) in [(1, false), (0, true), (1, true), (0, false), (2, true), (2, false)] {
            let next = moved(duct, axis, raise);
            if vents.holds(next) && vents.joins(duct, next) {
                exits.push(Exit::new(WORDS[axis][usize::from(raise)], Way::Vent, Address::Vent(floor, next)));
            }
        }
        match vents.rank(duct) {
            0 => exits.push(Exit::new("office", Way::Vent, Address::Overseer(floor))),
            rank if rank <= building.shafts().into() => {
                let stairwell = Address::Stairwell(floor.corridor(building.shaft_at(rank - 1)));
                exits.push(Exit::new("out", Way::Vent, stairwell));
            }
            _ => {}
        }
        Ok(Place::new(Address::Vent(floor, duct), Kind::Vent, exits))
    }

    pub(super) fn overseer_office(&self, floor: Floor) -> Found<Place> {
        let exits = vec![
            Exit::new("vent", Way::Vent, self.overseer_junction(floor)?),
            Exit::new("chute", Way::Chute, Address::Foyer(floor.building)).passing(Passage::OneWay),
        ];
        let fixtures = Fixtures { desks: 1, armchairs: 1, directory: true, ..Fixtures::default() };
        Ok(Place::new(Address::Overseer(floor), Kind::Overseer, exits).furnished(fixtures))
    }
}
