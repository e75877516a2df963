//! What is true of a place, in the words that writers use, and conditions on it.

use std::collections::HashMap;
use std::sync::LazyLock;

use endpaper_world::decor::{
    Character, Colour, Decor, Flooring, Ground, Height, Lamp, Shape, Shelving, Smell, Walls,
};
use endpaper_world::{Address, Feature, Floor, Kind, Place, RoomKind, Way, World};

use super::Season;

const KINDS: &[&str] = &[
    "entrance",
    "zstair",
    "foyer",
    "admin",
    "stairhead",
    "corridor",
    "welcome",
    "stacks",
    "study",
    "lounge",
    "storage",
    "blueprint",
    "office",
    "bathroom",
    "electrical",
    "warehouse",
    "elevator",
    "stairwell",
    "vent",
    "overseer",
    "spiral",
    "toolroom",
    "void",
    "basement",
    "gallery",
    "museum",
    "substair",
    "master",
    "heart",
    "annex",
];

/// The values of each fact. A place has one of each, or else the unnamed value after the last.
pub(super) const AXES: [&[&str]; 25] = [
    KINDS,
    Character::WORDS,
    Shape::WORDS,
    Height::WORDS,
    Flooring::WORDS,
    Walls::WORDS,
    Colour::WORDS,
    Shelving::WORDS,
    Lamp::WORDS,
    Smell::WORDS,
    Ground::WORDS,
    &["first", "near", "middle", "far"],
    &["end", "junction"],
    &["onedesk", "desks"],
    &["thirteen"],
    &["hub"],
    &["door"],
    &["fan"],
    &["display"],
    &["hung"],
    &["shelved"],
    &["towers"],
    &["downstairs", "upstairs"],
    &["deep"],
    Season::WORDS,
];
pub(super) const KIND: usize = 0;
pub(super) const CHARACTER: usize = 1;
/// The facts that say what the floor, walls, shelving and lamps are.
const MATERIALS: [usize; 4] = [4, 5, 7, 8];

/// Words that stand for several values of one fact.
const GROUPS: &[(&str, &str)] = &[
    ("room", "welcome|stacks|study|lounge|storage|blueprint|office"),
    ("fitted", "room|corridor|stairhead|foyer|admin|overseer"),
    ("stair", "zstair|spiral|stairwell|substair|master"),
    ("built", "fitted|entrance|electrical|warehouse|elevator|toolroom|zstair|spiral|stairwell"),
    ("below", "basement|gallery|museum|substair|master|heart"),
    ("wooden", "oak|pine|walnut|mahogany|beech"),
    ("metal", "steel|iron"),
];

/// Each word's fact, and the set of values that it stands for.
static VOCABULARY: LazyLock<HashMap<&str, (usize, u32)>> = LazyLock::new(|| {
    let mut vocabulary = HashMap::new();
    for (axis, words) in AXES.iter().enumerate() {
        for (value, word) in words.iter().enumerate() {
            assert!(vocabulary.insert(*word, (axis, 1 << value)).is_none(), "two facts are called {word}");
        }
    }
    for (group, members) in GROUPS {
        let members = members.split('|').map(|member| vocabulary[member]);
        let union = members.fold((0, 0), |(_, all), (axis, values)| (axis, all | values));
        vocabulary.insert(group, union);
    }
    vocabulary
});

/// One value for each of [`AXES`].
#[derive(Clone, Copy)]
pub(crate) struct Facts([u8; AXES.len()]);

impl Facts {
    pub fn of(world: &World, place: &Place, decor: &Decor, season: Season) -> Self {
        let plan = place.address.building().map(|building| world.building(building));
        let fixtures = &place.fixtures;
        let flag = |is_so: bool| is_so.then_some(0);
        let ways_on = place.exits.iter().filter(|exit| matches!(exit.way, Way::Corridor | Way::Arch)).count();
        let values: [Option<u8>; AXES.len()] = [
            Some(kind(&place.kind)),
            decor.character.map(|character| character as u8),
            Some(decor.shape as u8),
            Some(decor.height as u8),
            Some(decor.flooring as u8),
            Some(decor.walls as u8),
            Some(decor.colour as u8),
            Some(decor.shelving as u8),
            Some(decor.lamp as u8),
            Some(decor.smell as u8),
            decor.ground.map(|ground| ground as u8),
            depth(place),
            (ways_on != 2).then_some(u8::from(ways_on > 2)),
            fixtures.desks.checked_sub(1).map(|more| more.min(1)),
            flag(match place.kind {
                Kind::Spiral { floor } => floor.number == Floor::THIRTEENTH,
                Kind::ToolRoom => false,
                _ => place.address.is_on_thirteen(),
            }),
            flag(matches!(place.address, Address::Node(node) if node.corridor.path.is_hub())),
            flag(matches!(place.kind, Kind::Corridor(Feature::Door(_)))),
            flag(decor.fan),
            flag(decor.display),
            flag(fixtures.paintings > 0),
            flag(!fixtures.shelves.is_empty()),
            flag(matches!(&place.kind, Kind::Void { towers, .. } if !towers.is_empty())),
            place.address.floor().zip(plan).and_then(|(floor, plan)| storey(floor.number, plan.floors)),
            flag(
                place
                    .address
                    .corridor()
                    .zip(plan)
                    .is_some_and(|(at, plan)| at.path.layer() >= plan.layers.min(3)),
            ),
            Some(season as u8),
        ];
        Self(std::array::from_fn(|axis| values[axis].unwrap_or(AXES[axis].len() as u8)))
    }

    pub fn value(&self, axis: usize) -> usize {
        self.0[axis].into()
    }

    /// The same place, when it is some building in view that is being described.
    pub fn with_character(mut self, character: Character) -> Self {
        self.0[CHARACTER] = character as u8;
        self
    }
}

/// The place of a kind in [`KINDS`].
fn kind(kind: &Kind) -> u8 {
    match kind {
        Kind::Entrance => 0,
        Kind::ZSpiral => 1,
        Kind::Foyer => 2,
        Kind::Administration => 3,
        Kind::Stairhead { .. } => 4,
        Kind::Corridor(_) => 5,
        Kind::Room { kind: RoomKind::Welcome, .. } => 6,
        Kind::Room { kind: RoomKind::Stacks, .. } => 7,
        Kind::Room { kind: RoomKind::StudyHall, .. } => 8,
        Kind::Room { kind: RoomKind::Lounge, .. } => 9,
        Kind::Room { kind: RoomKind::Storage, .. } => 10,
        Kind::Room { kind: RoomKind::Blueprint, .. } => 11,
        Kind::Office => 12,
        Kind::Bathroom => 13,
        Kind::Electrical => 14,
        Kind::Warehouse => 15,
        Kind::Elevator => 16,
        Kind::Stairwell(_) => 17,
        Kind::Vent => 18,
        Kind::Overseer => 19,
        Kind::Spiral { .. } => 20,
        Kind::ToolRoom => 21,
        Kind::Void { .. } => 22,
        Kind::SubBasement => 23,
        Kind::Gallery => 24,
        Kind::Museum => 25,
        Kind::Substair => 26,
        Kind::MasterStair => 27,
        Kind::Heart => 28,
        Kind::Annex => 29,
    }
}

/// Whether a floor is in the lowest third of its building, or the highest.
fn storey(number: u8, floors: u8) -> Option<u8> {
    [Some(0), None, Some(1)].get(usize::from(number.saturating_sub(1)) * 3 / usize::from(floors)).copied()?
}

/// How far into something a place is: first, near, middle or far.
fn depth(place: &Place) -> Option<u8> {
    let band =
        |distance: u32, near, middle| [0, near, middle].iter().filter(|&&most| distance > most).count() as u8;
    Some(match place.address {
        Address::Bathroom(bathroom) => band(bathroom.trail.depth().into(), 4, 12),
        Address::Void(spot) if spot.distance == 0 => u8::from(spot.steps() > 0),
        Address::Void(spot) => band(spot.distance.into(), 0, 4),
        Address::ZSpiral(_, level) | Address::Spiral(_, level) | Address::MasterStair(_, level) => {
            band(level.unsigned_abs(), 8, 40)
        }
        Address::Substair(landing) => band(landing.level.unsigned_abs(), 8, 40),
        Address::Administration(_, number) | Address::Warehouse(_, number) => u8::from(number > 1),
        Address::Room(_) => u8::from(!matches!(place.kind, Kind::Room { way_out: None, .. })),
        _ => return None,
    })
}

/// For each fact, the set of values that a phrase can be used with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition([u32; AXES.len()]);

impl Condition {
    pub const ALWAYS: Self = Self([u32::MAX; AXES.len()]);

    /// Narrows it by a term such as `hex`, `oak|pine` or `!low`.
    pub fn require(&mut self, term: &str) -> Result<(), String> {
        let (words, negated) = term.strip_prefix('!').map_or((term, false), |words| (words, true));
        let (mut fact, mut named) = (None, 0);
        for word in words.split('|') {
            let &(axis, values) = VOCABULARY.get(word).ok_or_else(|| format!("`{word}` is no fact"))?;
            if *fact.get_or_insert(axis) != axis {
                return Err(format!("the choices in `{term}` are not values of one fact"));
            }
            named |= values;
        }
        let axis = fact.unwrap_or_default();
        self.0[axis] &= if negated { !named } else { named };
        self.values(axis).next().map(drop).ok_or_else(|| format!("`{term}` contradicts an earlier condition"))
    }

    /// Whether a place with these facts meets it.
    pub fn holds(&self, facts: &Facts) -> bool {
        self.0.iter().zip(facts.0).all(|(allowed, value)| allowed >> value & 1 == 1)
    }

    /// Whether it says which kinds of place it is for.
    pub fn limits_kind(&self) -> bool {
        self.limits(KIND)
    }

    /// A bit for each of the floor, walls, shelving and lamps that it pins down to one material.
    pub fn materials(&self) -> u8 {
        let is_pinned = |axis: usize| self.0[axis].count_ones() == 1;
        MATERIALS.iter().fold(0, |bits, &axis| bits << 1 | u8::from(is_pinned(axis)))
    }

    /// Whether it is for the rooms or corridors of many buildings.
    pub fn is_common_indoors(&self) -> bool {
        self.0[KIND] & VOCABULARY["fitted"].1 != 0 && self.0[CHARACTER].count_ones() > 12
    }

    /// Shuts it out of the buildings that `other` is for.
    pub fn keep_out_of(&mut self, other: &Self) {
        self.0[CHARACTER] &= !other.0[CHARACTER];
    }

    pub fn limits(&self, axis: usize) -> bool {
        self.0[axis] != u32::MAX
    }

    /// The values of one fact that it allows, the unnamed one included.
    pub fn values(&self, axis: usize) -> impl Iterator<Item = usize> + use<> {
        let allowed = self.0[axis];
        (0..=AXES[axis].len()).filter(move |value| allowed >> value & 1 == 1)
    }
}
