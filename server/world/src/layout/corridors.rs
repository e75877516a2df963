//! Stars and their corridors: what opens from each node, and the service rooms of the hub.

use super::{BuildingPlan, Found, in_a_row, missing};
use crate::chance::Dice;
use crate::{
    Address, Building, Corridor, Door, Exit, Feature, Fixtures, Floor, Gate, KeyLetter, Kind, Node, Obstacle,
    Passage, Place, Room, Shelf, ShelfKind, Spiral, StairDoor, StarPath, Way, World,
};

const MAX_SIZE: usize = 10;
const RACKS_AN_AISLE: usize = 60;

/// The aisles of every Warehouse.
pub const WAREHOUSE_AISLES: u8 = 40;

/// What opens from each node of one corridor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CorridorPlan {
    /// The corridor.
    pub corridor: Corridor,
    size: u8,
    features: [Feature; MAX_SIZE],
    /// Whether the section behind each node's door holds a building spiral.
    spiral_within: [bool; MAX_SIZE],
}

impl CorridorPlan {
    /// What opens from node `number`, if the corridor has one.
    pub fn feature(&self, number: u8) -> Option<Feature> {
        (1..=self.size).contains(&number).then(|| self.features[usize::from(number) - 1])
    }

    /// Each node with its feature, from the first.
    pub fn features(&self) -> impl Iterator<Item = (Node, Feature)> + Clone + use<> {
        let corridor = self.corridor;
        (1..=self.size).map(move |number| corridor.node(number)).zip(self.features)
    }

    /// The first node with this feature.
    pub fn find(&self, wanted: Feature) -> Option<Node> {
        self.features().find(|&(_, feature)| feature == wanted).map(|(node, _)| node)
    }

    /// Each section, with the lock on its door.
    pub fn sections(&self) -> impl Iterator<Item = (Node, Option<KeyLetter>)> + Clone + use<> {
        self.features().filter_map(|(node, feature)| match feature {
            Feature::Door(Door { lock, dead_end: None }) => Some((node, lock)),
            _ => None,
        })
    }

    /// The sections behind no lock. There is always one.
    pub fn open_sections(&self) -> impl Iterator<Item = Node> + Clone + use<> {
        self.sections().filter(|(_, lock)| lock.is_none()).map(|(node, _)| node)
    }

    /// Whether the section at node `number` holds a building spiral.
    pub fn has_spiral_within(&self, number: u8) -> bool {
        self.feature(number).is_some() && self.spiral_within[usize::from(number) - 1]
    }
}

/// What a door that has no room behind it opens on.
pub(super) fn dead_end(dice: &mut Dice) -> Obstacle {
    use Obstacle::{Books, Bricks, Earth, SecondDoor, Shaft};
    *dice.pick(&[Bricks, Bricks, Bricks, Bricks, Bricks, SecondDoor, SecondDoor, Shaft, Earth, Books])
}

/// The exit through `door`, from `here` to whatever `beyond` names.
pub(super) fn through(
    door: Door,
    word: &'static str,
    here: Address,
    beyond: impl FnOnce() -> Address,
) -> Exit {
    match door.dead_end {
        None => Exit::new(word, Way::Door, beyond()),
        Some(obstacle) => Exit::new(word, Way::Door, here).passing(Passage::Blocked(obstacle)),
    }
    .locked(door.lock)
}

impl World {
    /// What opens from each node of a corridor.
    pub fn corridor(&self, corridor: Corridor) -> Found<CorridorPlan> {
        self.check_corridor(corridor)?;
        Ok(self.lay_corridor(corridor))
    }

    /// The node that a floor's Electrical room opens from.
    pub fn electrical_node(&self, floor: Floor) -> Found<Node> {
        let plan = self.corridor(self.electrical_corridor(floor))?;
        Ok(plan.find(Feature::Electrical).expect("its corridor has it"))
    }

    /// The node that a building's Warehouse opens from.
    pub fn warehouse_node(&self, building: Building) -> Node {
        let plan = self.lay_corridor(self.warehouse_corridor(building));
        plan.find(Feature::Warehouse).expect("its corridor has it")
    }

    fn hub_corridor(&self, purpose: &str, floor: Floor) -> Corridor {
        let line = self.roll(purpose, floor, self.building(floor.building).lines.into());
        floor.corridor(StarPath::hub(line as u8))
    }

    fn electrical_corridor(&self, floor: Floor) -> Corridor {
        self.hub_corridor("electrical room", floor)
    }

    fn warehouse_corridor(&self, building: Building) -> Corridor {
        self.hub_corridor("warehouse", building.floor(self.building(building).warehouse_floor))
    }

    /// Lays out a corridor that is known to exist: first what must be there, then doors and blanks.
    pub(super) fn lay_corridor(&self, corridor: Corridor) -> CorridorPlan {
        let building = self.building(corridor.floor.building);
        let (floor, layer) = (self.floor(corridor.floor), corridor.path.layer());
        let mut dice = self.seed().dice("corridor", corridor);
        let mut features = [Feature::Blank; MAX_SIZE];
        if layer < building.layers {
            features[usize::from(building.branch) - 1] = Feature::Branch;
        }
        let is_hub = corridor.path.is_hub();
        if !is_hub {
            let index = usize::from(self.stairwell_number(corridor)) - 1;
            features[index] = Feature::Stairwell(self.door_of_shaft(corridor));
        }
        let mut free: Vec<_> =
            (0..building.size.into()).filter(|&at| features[at] == Feature::Blank).collect();
        dice.shuffle(&mut free);

        let spiral_in_corridor = !is_hub && dice.one_in(2);
        let required = [
            Some(Feature::Door(Door { lock: None, dead_end: None })),
            self.elevator_in(corridor).map(Feature::Elevator),
            spiral_in_corridor.then_some(Feature::Spiral),
            (is_hub && corridor == self.electrical_corridor(corridor.floor)).then_some(Feature::Electrical),
            (is_hub && corridor == self.warehouse_corridor(building.building)).then_some(Feature::Warehouse),
        ];
        let mut required = required.into_iter().flatten();
        let lock_percent = u32::from(floor.lock_percent) * u32::from(building.layers - layer)
            / u32::from(building.layers - 1);
        for at in free {
            if let Some(feature) = required.next() {
                features[at] = feature;
            } else if dice.percent(floor.door_percent.into()) {
                features[at] = Feature::Door(Door {
                    lock: dice.percent(lock_percent).then(|| KeyLetter::from_hash(dice.next_u64())),
                    dead_end: (!dice.percent(floor.section_percent.into())).then(|| dead_end(&mut dice)),
                });
            }
        }

        let mut plan = CorridorPlan { corridor, size: building.size, features, spiral_within: [false; _] };
        if !is_hub {
            let certain = (!spiral_in_corridor).then(|| dice.index(plan.sections().count()));
            for (index, (node, _)) in plan.sections().enumerate() {
                plan.spiral_within[usize::from(node.number) - 1] =
                    dice.percent(floor.spiral_percent.into()) || certain == Some(index);
            }
        }
        plan
    }

    /// The corridor's plan and what opens from this node of it.
    pub(super) fn check_node(&self, node: Node) -> Found<(CorridorPlan, Feature)> {
        let plan = self.corridor(node.corridor)?;
        match plan.feature(node.number) {
            Some(feature) => Ok((plan, feature)),
            None => missing(format!("the corridors of {} have {} nodes", node.building(), plan.size)),
        }
    }

    pub(super) fn corridor_node(&self, node: Node) -> Found<Place> {
        let (_, feature) = self.check_node(node)?;
        let (building, floor) = (self.building(node.building()), node.floor());
        let mut exits = star_exits(building, node);
        let door = |word, to| Some(Exit::new(word, Way::Door, to));
        exits.extend(match feature {
            Feature::Blank | Feature::Stairwell(StairDoor::Off) => None,
            Feature::Door(it) => Some(through(it, "door", node.into(), || {
                Room { section: node, cell: self.section_entrance(node) }.into()
            })),
            Feature::Branch => {
                node.corridor.path.child(0).map(|first| {
                    Exit::new("branch", Way::Corridor, floor.corridor(first).node(building.size))
                })
            }
            Feature::Stairwell(it) => door("stairwell", Address::Stairwell(node.corridor))
                .map(|exit| exit.locked(it.lock().filter(|_| !floor.is_thirteenth()))),
            Feature::Elevator(id) => {
                door("elevator", Address::Elevator(floor, id)).map(|exit| exit.gated(Gate::Power))
            }
            Feature::Spiral => door("spiral", Address::Spiral(Spiral { node, cell: None }, 0)),
            Feature::Electrical => door("electrical", Address::Electrical(floor)),
            Feature::Warehouse => door("warehouse", Address::Warehouse(floor, 1)),
        });
        Ok(Place::new(node.into(), Kind::Corridor(feature), exits))
    }

    pub(super) fn stairhead(&self, floor: Floor) -> Found<Place> {
        let building = self.check_floor(floor)?;
        let open = floor.number <= building.open_floors;
        let mut exits =
            vec![Exit::new("inward", Way::Corridor, floor.corridor(StarPath::hub(0)).node(building.size))];
        exits.extend(open.then(|| Exit::new("down", Way::Stair, Address::Foyer(floor.building))));
        Ok(Place::new(Address::Stairhead(floor), Kind::Stairhead { open }, exits))
    }

    pub(super) fn electrical_room(&self, floor: Floor) -> Found<Place> {
        let exits = vec![Exit::new("out", Way::Door, self.electrical_node(floor)?)];
        let fixtures = Fixtures { breaker: true, ..Fixtures::default() };
        Ok(Place::new(Address::Electrical(floor), Kind::Electrical, exits).furnished(fixtures))
    }

    pub(super) fn warehouse_aisle(&self, floor: Floor, aisle: u8) -> Found<Place> {
        let door = self.warehouse_node(floor.building);
        if door.floor() != floor {
            return missing(format!("the Warehouse of {} is not on floor {}", floor.building, floor.number));
        }
        if !(1..=WAREHOUSE_AISLES).contains(&aisle) {
            return missing(format!("a Warehouse has {WAREHOUSE_AISLES} aisles"));
        }
        let address = |aisle| Address::Warehouse(floor, aisle);
        let exits = in_a_row(aisle, WAREHOUSE_AISLES, Way::Corridor, door.into(), address);
        let mut dice = self.seed().dice("racks", (floor, aisle));
        let rack = |_| Shelf { kind: ShelfKind::Warehouse, books: dice.range(200..=900) as u16 };
        let fixtures = Fixtures { shelves: (0..RACKS_AN_AISLE).map(rack).collect(), ..Fixtures::default() };
        Ok(Place::new(address(aisle), Kind::Warehouse, exits).furnished(fixtures))
    }
}

/// The pinwheel: each corridor leaves the one before at its connection node, and the first leads out.
fn star_exits(building: &BuildingPlan, node: Node) -> Vec<Exit> {
    let Node { corridor, number } = node;
    let (floor, path) = (corridor.floor, corridor.path);
    let round = |by: u8| floor.corridor(path.sibling((path.line() + by) % building.lines));
    let inward = match number {
        1 => round(building.lines - 1).node(building.connection),
        _ => corridor.node(number - 1),
    };
    let outward = if number < building.size {
        Some(corridor.node(number + 1).into())
    } else {
        (path.line() == 0).then(|| match path.parent() {
            Some(parent) => floor.corridor(parent).node(building.branch).into(),
            None => Address::Stairhead(floor),
        })
    };
    let mut exits = Vec::with_capacity(4);
    exits.push(Exit::new("inward", Way::Corridor, inward));
    exits.extend(outward.map(|to| Exit::new("outward", Way::Corridor, to)));
    if number == building.connection {
        exits.push(Exit::new(building.hand.word(), Way::Corridor, round(1).node(1)));
    }
    exits
}
