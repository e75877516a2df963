//! Finds places of the sorts that the thread needs, by trying likely ones until one will do.

use std::ops::RangeInclusive;

use super::{Fact, puzzle};
use crate::chance::Dice;
use crate::layout::END_LANDING;
use crate::{
    Address, Building, CallNumber, Corridor, Elevator, Floor, KeyLetter, Node, Room, RoomKind, Spiral,
    StairDoor, StarPath, World,
};

/// Places tried before a search is given up.
const TRIES: usize = 200;
/// Steps from a section's door to the first Study Hall.
const NEAR: usize = 4;
/// Landings from a spiral's origin to a mirage that the thread uses.
const LANDINGS: u32 = 6;
/// Flights that have to be walked down afterwards.
const FLIGHTS: u8 = 16;
/// Junctions between the stairwell and the Overseer Office: enough to need the cabinet, and few enough to type.
const CRAWL: RangeInclusive<usize> = 5..=14;

/// One search of a Library. No section is handed out twice.
pub(super) struct Scout<'a> {
    pub world: &'a World,
    pub dice: Dice,
    used: Vec<Node>,
    /// The kinds of puzzle that have not been set yet.
    puzzles: Vec<usize>,
}

/// A stairwell that is open on two floors: one that the Foyer's staircases reach, and one that they do not.
pub(super) struct Stairs {
    bottom: Node,
    top: Node,
}

impl Stairs {
    pub fn up(&self) -> Fact {
        Fact::Stairwell(self.bottom, self.top.floor().number)
    }

    pub fn down(&self) -> Fact {
        Fact::WayDown(self.top, self.bottom.floor().number)
    }
}

impl<'a> Scout<'a> {
    pub fn new(world: &'a World, attempt: u32) -> Self {
        let mut dice = world.seed().dice("thread", attempt);
        let mut puzzles = Vec::from_iter(0..puzzle::KINDS.len());
        dice.shuffle(&mut puzzles);
        Self { world, dice, used: Vec::new(), puzzles }
    }

    fn find<T>(&mut self, mut attempt: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        (0..TRIES).find_map(|_| attempt(self))
    }

    fn one_of<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        let index = self.dice.index(items.len());
        (index < items.len()).then(|| items.swap_remove(index))
    }

    fn claim(&mut self, room: Room) -> Option<Room> {
        (!self.used.contains(&room.section)).then(|| self.used.push(room.section)).map(|()| room)
    }

    /// A Study Hall as near the Entrance as may be, in the first corridor of a small building, and a book next door.
    pub fn beginning(&mut self, passed_over: usize) -> Option<(&'static str, Room, CallNumber)> {
        let world = self.world;
        let Address::ZSpiral(origin, _) = world.first_landing() else { return None };
        let landings = (1..=5).flat_map(|flights| [("up", flights), ("down", -flights)]);
        let doors = landings.flat_map(|(way, flights)| {
            world.z_doors(origin, END_LANDING + flights).into_iter().flatten().map(move |door| (way, door))
        });
        let with = |layers| doors.clone().filter(move |&(_, door)| world.building(door).layers == layers);
        let floors = with(2).chain(with(3)).flat_map(|(way, door)| {
            (1..=world.building(door).open_floors).map(move |number| (way, door.floor(number)))
        });
        let mut beginnings = floors.filter_map(|(way, floor)| {
            let corridor = world.corridor(floor.corridor(StarPath::hub(0))).ok()?;
            corridor.open_sections().find_map(|node| {
                let section = world.section(node).ok()?;
                section.rooms_of(RoomKind::StudyHall).find_map(|hall| {
                    world
                        .route(&section.entrance().into(), &hall.into())
                        .filter(|route| route.len() <= NEAR)?;
                    let mut next_door = section.doorways(hall.cell).map(|(_, cell)| cell);
                    let stacks = next_door.find(|&cell| section.kind(cell) == Some(RoomKind::Stacks))?;
                    Some((way, hall, section.room(stacks)))
                })
            })
        });
        let (way, hall, stacks) = beginnings.nth(passed_over)?;
        Some((way, self.claim(hall)?, self.book(stacks)?))
    }

    /// A building with so many layers, other than those `taken`.
    pub fn building(&mut self, layers: RangeInclusive<u8>, taken: &[Building]) -> Option<Building> {
        let plans = self.world.buildings().iter().filter(|plan| layers.contains(&plan.layers));
        self.one_of(plans.map(|plan| plan.building).filter(|building| !taken.contains(building)))
    }

    /// A floor that the open staircases reach.
    pub fn open_floor(&mut self, building: Building) -> Floor {
        building.floor(self.dice.range(1..=self.world.building(building).open_floors.into()) as u8)
    }

    /// A floor that they do not, other than the 13th.
    pub fn high_floor(&mut self, building: Building) -> Floor {
        let plan = self.world.building(building);
        let number = self.dice.range(u32::from(plan.open_floors) + 1..=u32::from(plan.floors) - 1) as u8;
        building.floor(number + u8::from(number >= Floor::THIRTEENTH))
    }

    fn hub_corridor(&mut self, floor: Floor) -> Corridor {
        floor.corridor(StarPath::hub(self.dice.below(self.world.building(floor.building).lines.into()) as u8))
    }

    fn outer_corridor(&mut self, floor: Floor) -> Corridor {
        let plan = self.world.building(floor.building);
        floor.corridor(plan.path_at(u32::from(plan.lines) + self.dice.below(plan.shafts())))
    }

    fn room_in(&mut self, section: Node, kind: RoomKind) -> Option<Room> {
        let room = self.one_of(self.world.section(section).ok()?.rooms_of(kind))?;
        self.claim(room)
    }

    /// A room of this kind outside the hub, behind no lock.
    pub fn open_room(&mut self, floor: Floor, kind: RoomKind) -> Option<Room> {
        self.find(|scout| {
            let corridor = scout.outer_corridor(floor);
            scout.room_off(corridor, kind)
        })
    }

    fn room_off(&mut self, corridor: Corridor, kind: RoomKind) -> Option<Room> {
        let section = self.one_of(self.world.corridor(corridor).ok()?.open_sections())?;
        self.room_in(section, kind)
    }

    /// Another room of the same section.
    pub fn another_room(&mut self, room: Room) -> Option<Room> {
        let section = self.world.section(room.section).ok()?;
        self.one_of(section.rooms().map(|(other, _)| other).filter(|&other| other != room))
    }

    fn locked_section(&mut self, floor: Floor, held: &[KeyLetter]) -> Option<(Node, KeyLetter)> {
        let corridor = self.hub_corridor(floor);
        let locked =
            self.world.corridor(corridor).ok()?.sections().filter_map(|(node, lock)| Some((node, lock?)));
        self.one_of(locked.filter(|(_, key)| !held.contains(key)))
    }

    /// Stacks behind a lock that none of `held` opens, and its key.
    pub fn locked_room(&mut self, floor: Floor, held: &[KeyLetter]) -> Option<(Room, KeyLetter)> {
        self.find(|scout| {
            let (section, key) = scout.locked_section(floor, held)?;
            Some((scout.room_in(section, RoomKind::Stacks)?, key))
        })
    }

    /// A mouth that anyone can reach, and Stacks beyond it that are behind a lock which none of `held` opens.
    pub fn mouth(&mut self, floor: Floor, held: &[KeyLetter]) -> Option<(Fact, Room)> {
        self.find(|scout| {
            let (section, _) = scout.locked_section(floor, held)?;
            let mouths = scout.world.mouths(section).ok()?;
            let mouth = mouths.iter().find(|mouth| scout.world.lock_on(mouth.far.section).is_none())?;
            Some((Fact::Mouth(mouth.far), scout.room_in(section, RoomKind::Stacks)?))
        })
    }

    fn open_spiral(&mut self, floor: Floor) -> Option<Spiral> {
        let corridor = self.outer_corridor(floor);
        let spiral = self.one_of(self.world.spirals(corridor).ok()?)?;
        self.world.lock_on(spiral.node).is_none().then_some(spiral)
    }

    /// A mirage into Stacks on a high floor, behind a lock which none of `held` opens, and the stairs down again.
    pub fn spiral(&mut self, floor: Floor, held: &[KeyLetter]) -> Option<(Fact, Room, Stairs)> {
        let open_floors = self.world.building(floor.building).open_floors;
        self.find(|scout| {
            let spiral = scout.open_spiral(floor)?;
            let level = scout.dice.range(2..=LANDINGS) as i32 * scout.dice.pick(&[1, -1]);
            let landing = scout.world.place(&Address::Spiral(spiral, level)).ok()?;
            let Address::Room(Room { section, .. }) = landing.exit("mirage")?.to else { return None };
            let is_shut = scout.world.lock_on(section).is_some_and(|key| !held.contains(&key));
            if !is_shut || !(open_floors + 1..=floor.number + FLIGHTS).contains(&section.floor().number) {
                return None;
            }
            let stairs = scout.find(|scout| scout.stairs(floor, section.floor()))?;
            Some((Fact::Spiral(spiral, level), scout.room_in(section, RoomKind::Stacks)?, stairs))
        })
    }

    /// A spiral that anyone can reach, and the landing of its Tool Room.
    pub fn tool_room(&mut self, floor: Floor) -> Option<(Spiral, i32)> {
        self.find(|scout| scout.open_spiral(floor)).map(|spiral| (spiral, self.world.tool_room_level(spiral)))
    }

    fn open_door(&self, corridor: Corridor) -> Option<Node> {
        self.world
            .stairwell_node(corridor)
            .ok()
            .filter(|_| self.world.stair_door(corridor) == Ok(StairDoor::Open))
    }

    fn stairs(&mut self, bottom: Floor, top: Floor) -> Option<Stairs> {
        let corridor = self.outer_corridor(bottom);
        Some(Stairs {
            bottom: self.open_door(corridor)?,
            top: self.open_door(corridor.on_floor(top.number))?,
        })
    }

    /// Stairs up from `floor` to one of the first few floors beyond the open staircases, Stacks on that floor, and
    /// other stairs down from the Stacks' own corridor, so that nobody has to walk back the way they came.
    pub fn round_trip(&mut self, floor: Floor) -> Option<(Stairs, Room, Stairs)> {
        let open_floors = self.world.building(floor.building).open_floors;
        self.find(|scout| {
            let top = floor.building.floor(open_floors + scout.dice.range(1..=5) as u8);
            let up = scout.stairs(floor, top)?;
            let down = scout.find(|scout| scout.stairs(floor, top).filter(|down| down.top != up.top))?;
            Some((up, scout.room_off(down.top.corridor, RoomKind::Stacks)?, down))
        })
    }

    /// The node of a stairwell that is open on `floor`.
    pub fn open_stairwell(&mut self, floor: Floor) -> Option<Node> {
        self.find(|scout| {
            let corridor = scout.outer_corridor(floor);
            scout.open_door(corridor)
        })
    }

    /// An open stairwell within a crawl of the Overseer, whose cabinet none of `held` opens, and its key.
    pub fn cabinet(&mut self, floor: Floor, held: &[KeyLetter]) -> Option<(Node, KeyLetter)> {
        self.find(|scout| {
            let node = scout.open_stairwell(floor)?;
            let key = scout.world.place(&Address::Stairwell(node.corridor)).ok()?.fixtures.cabinet?.lock;
            let crawl = scout.world.vent_route(node.corridor).ok()?;
            (CRAWL.contains(&crawl.len()) && !held.contains(&key)).then_some((node, key))
        })
    }

    /// One of the elevators that the floor's directory lists, and its node there.
    pub fn elevator(&mut self, floor: Floor) -> Option<(Elevator, Node)> {
        let (id, node) = self.one_of(self.world.listed_elevators(floor))?;
        Some((Elevator { building: floor.building, id }, node))
    }

    fn numbered_book(&mut self, room: Room, numbers: &RangeInclusive<u16>) -> Option<CallNumber> {
        let place = self.world.place(&room.into()).ok()?;
        self.one_of(place.call_numbers().filter(|call| numbers.contains(&call.book)))
    }

    /// A book in these Stacks.
    pub fn book(&mut self, room: Room) -> Option<CallNumber> {
        self.numbered_book(room, &(1..=u16::MAX))
    }

    /// A book in Stacks one branch from the hub, behind no lock.
    pub fn branch_book(&mut self, floor: Floor) -> Option<CallNumber> {
        let room = self.find(|scout| {
            let lines = scout.world.building(floor.building).lines;
            let path = scout.hub_corridor(floor).path.child(scout.dice.below(lines.into()) as u8)?;
            scout.room_off(floor.corridor(path), RoomKind::Stacks)
        })?;
        self.book(room)
    }

    /// A book in Stacks outside the hub, behind no lock.
    pub fn open_book(&mut self, floor: Floor) -> Option<CallNumber> {
        self.open_room(floor, RoomKind::Stacks).and_then(|room| self.book(room))
    }

    /// A book in these Stacks, with its number hidden in a kind of puzzle that has not been used yet.
    pub fn hidden(&mut self, room: Room) -> Option<Fact> {
        let (answers, set) = &puzzle::KINDS[self.puzzles.pop()?];
        let call = self.numbered_book(room, answers)?;
        Some(Fact::Hidden(call, set(&mut self.dice, call.book)))
    }
}
