//! A section's grid: its size, its doorways, what each room is for, and which rooms have a way elsewhere.

use super::{Found, missing};
use crate::chance::Dice;
use crate::{Cell, Compass, Door, Feature, Floor, Node, Room, RoomKind, Spiral, World};

const SIDE: usize = Cell::MAX_SIDE as usize;
const CELLS: usize = SIDE * SIDE;

// A section shuffles its cells and deals them out by position, so that no two of these share a room.
const ENTRANCE: usize = 0;
const SPIRAL: usize = 1;
const FIRST_MOUTH: usize = 2;
const FIRST_ARRIVAL: usize = 7;

const KINDS: [(RoomKind, u32); 6] = [
    (RoomKind::Stacks, 66),
    (RoomKind::Lounge, 9),
    (RoomKind::StudyHall, 8),
    (RoomKind::Storage, 8),
    (RoomKind::Welcome, 9),
    (RoomKind::Blueprint, 5),
];

/// The grid of rooms behind one door.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The node that its door is at.
    pub node: Node,
    /// Rooms from west to east.
    pub width: u8,
    /// Rooms from north to south.
    pub height: u8,
    has_spiral: bool,
    dealt: Vec<Cell>,
    kinds: [RoomKind; CELLS],
    doorways: [[bool; 4]; CELLS],
}

fn slot(cell: Cell) -> usize {
    usize::from(cell.row()) * SIDE + usize::from(cell.column())
}

fn grid(width: u8, height: u8) -> impl Iterator<Item = Cell> {
    (0..height).flat_map(move |row| (0..width).filter_map(move |column| Cell::new(column, row)))
}

/// A section's width and height, and its cells in dealing order, which begins on its edge.
fn deal(dice: &mut Dice, longest: u8) -> (u8, u8, Vec<Cell>) {
    let [width, height] = [(); 2].map(|()| dice.range(3..=longest.into()) as u8);
    let mut dealt = Vec::with_capacity(CELLS);
    dealt.extend(grid(width, height));
    dice.shuffle(&mut dealt);
    let on_edge =
        |cell: &Cell| [0, width - 1].contains(&cell.column()) || [0, height - 1].contains(&cell.row());
    let entrance = dealt.iter().position(on_edge).expect("a grid has an edge");
    dealt.swap(ENTRANCE, entrance);
    (width, height, dealt)
}

impl Section {
    /// The Welcome Room that its door opens into.
    pub fn entrance(&self) -> Room {
        self.room(self.dealt[ENTRANCE])
    }

    /// Its room at `cell`.
    pub fn room(&self, cell: Cell) -> Room {
        Room { section: self.node, cell }
    }

    /// Each room and what it is for, row by row.
    pub fn rooms(&self) -> impl Iterator<Item = (Room, RoomKind)> {
        grid(self.width, self.height).map(|cell| (self.room(cell), self.kinds[slot(cell)]))
    }

    /// Its rooms of one kind.
    pub fn rooms_of(&self, wanted: RoomKind) -> impl Iterator<Item = Room> {
        self.rooms().filter(move |&(_, kind)| kind == wanted).map(|(room, _)| room)
    }

    /// What the room at `cell` is for, if the section has one there.
    pub fn kind(&self, cell: Cell) -> Option<RoomKind> {
        (cell.column() < self.width && cell.row() < self.height).then(|| self.kinds[slot(cell)])
    }

    /// The doorways of the room at `cell`, and the cells beyond them.
    pub fn doorways(&self, cell: Cell) -> impl Iterator<Item = (Compass, Cell)> + use<> {
        let open = self.doorways[slot(cell)];
        Compass::ALL
            .into_iter()
            .filter(move |&way| open[way as usize])
            .filter_map(move |way| Some((way, cell.neighbour(way)?)))
    }

    /// The building spiral that begins in it.
    pub fn spiral(&self) -> Option<Spiral> {
        self.has_spiral.then(|| Spiral { node: self.node, cell: Some(self.dealt[SPIRAL]) })
    }

    /// The first step of a shortest way between two of its rooms. `None` once there.
    pub fn way(&self, from: Cell, to: Cell) -> Option<Compass> {
        let mut ways = [None; CELLS];
        let mut reached = [to; CELLS];
        let (mut next, mut count) = (0, 1);
        while next < count && ways[slot(from)].is_none() {
            for (way, beyond) in self.doorways(reached[next]) {
                if beyond != to && ways[slot(beyond)].is_none() {
                    ways[slot(beyond)] = Some(way.opposite());
                    reached[count] = beyond;
                    count += 1;
                }
            }
            next += 1;
        }
        ways[slot(from)]
    }

    /// Which of the section's charms would open a mouth at `cell`.
    pub(super) fn charm_at(&self, cell: Cell) -> Option<u8> {
        self.dealt[FIRST_MOUTH..FIRST_ARRIVAL]
            .iter()
            .position(|&dealt| dealt == cell)
            .map(|charm| charm as u8)
    }

    /// Joins the rooms in a spanning tree, then opens some of the walls that it left.
    fn open_doorways(&mut self, dice: &mut Dice, loop_percent: u32) {
        let mut walls = Vec::with_capacity(2 * CELLS);
        for cell in grid(self.width, self.height) {
            for way in [Compass::East, Compass::South] {
                let beyond = cell.neighbour(way).filter(|&beyond| self.kind(beyond).is_some());
                walls.extend(beyond.map(|beyond| (slot(cell), way, slot(beyond))));
            }
        }
        dice.shuffle(&mut walls);
        let mut group: [u8; CELLS] = std::array::from_fn(|at| at as u8);
        for (near, way, far) in walls {
            let (kept, merged) = (group[near], group[far]);
            if kept != merged || dice.percent(loop_percent) {
                self.doorways[near][way as usize] = true;
                self.doorways[far][way.opposite() as usize] = true;
                group = group.map(|it| if it == merged { kept } else { it });
            }
        }
    }
}

impl World {
    /// The section behind a node's door.
    pub fn section(&self, node: Node) -> Found<Section> {
        let (corridor, feature) = self.check_node(node)?;
        if !matches!(feature, Feature::Door(Door { dead_end: None, .. })) {
            return missing(format!("there is no section at {node}"));
        }
        let (mut dice, (width, height, dealt)) = self.deal_section(node);
        let on_thirteen = node.floor().is_thirteenth();
        let mut kinds = [RoomKind::Welcome; CELLS];
        for (position, &cell) in dealt.iter().enumerate().skip(1) {
            let weight = |&(kind, weight): &(RoomKind, u32)| match kind {
                RoomKind::Welcome if position < FIRST_ARRIVAL => 0,
                RoomKind::Blueprint if !on_thirteen => 0,
                _ => weight,
            };
            kinds[slot(cell)] = dice.weighted(&KINDS, weight).map_or(RoomKind::Stacks, |&(kind, _)| kind);
        }
        if on_thirteen {
            kinds[slot(dealt[dealt.len() - 1])] = RoomKind::Blueprint;
        }
        let has_spiral = corridor.has_spiral_within(node.number);
        let mut section =
            Section { node, width, height, has_spiral, dealt, kinds, doorways: [[false; 4]; _] };
        section.open_doorways(&mut dice, self.floor(node.floor()).loop_percent.into());
        Ok(section)
    }

    /// A room of this kind, drawn from a section of `floor` that is behind no lock.
    ///
    /// `None` if the floor does not exist, or a few hundred sections had no such room.
    pub fn open_room(&self, dice: &mut Dice, floor: Floor, kind: RoomKind) -> Option<Room> {
        let building = self.check_floor(floor).ok()?;
        (0..400).find_map(|_| {
            let corridor = floor.corridor(building.path_at(dice.below(building.corridors())));
            let open: Vec<_> = self.lay_corridor(corridor).open_sections().collect();
            let rooms: Vec<_> = self.section(*dice.pick(&open)).ok()?.rooms_of(kind).collect();
            rooms.get(dice.index(rooms.len())).copied()
        })
    }

    fn deal_section(&self, node: Node) -> (Dice, (u8, u8, Vec<Cell>)) {
        let mut dice = self.seed().dice("section", node);
        let dealt = deal(&mut dice, self.building(node.building()).section_side);
        (dice, dealt)
    }

    fn dealt_cells(&self, node: Node) -> Vec<Cell> {
        let (_, (_, _, dealt)) = self.deal_section(node);
        dealt
    }

    pub(super) fn section_entrance(&self, node: Node) -> Cell {
        self.dealt_cells(node)[ENTRANCE]
    }

    /// The room in which one of a section's charms opens its mouth.
    pub(super) fn mouth_room(&self, node: Node, charm: u8) -> Room {
        Room { section: node, cell: self.dealt_cells(node)[FIRST_MOUTH + usize::from(charm)] }
    }

    /// A room that a spiral may let out into: not the entrance, a mouth's or another spiral's.
    pub(super) fn arrival_room(&self, node: Node, dice: &mut Dice) -> Room {
        Room { section: node, cell: *dice.pick(&self.dealt_cells(node)[FIRST_ARRIVAL..]) }
    }
}
