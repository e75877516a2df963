//! How places look: the facts that descriptions must agree with.
//!
//! A building has a [`Character`], which limits what it is made of. A section, or a star of corridors, takes
//! one look from that; each room then has a shape of its own. None of this is part of the save format.

mod facts;

use std::sync::LazyLock;

use serde::Deserialize;

pub use facts::{Character, Colour, Flooring, Ground, Height, Lamp, Shape, Shelving, Smell, Walls};

use crate::{Address, Building, Corridor, World};

/// Nearly half of all rooms are hexagons.
const SHAPES: &[Shape] = {
    use Shape::*;
    &[Hexagon, Hexagon, Hexagon, Hexagon, Hexagon, Hexagon, Square, Square, Long, Round, Octagon, Wedge, Ell]
};

/// The look of one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Decor {
    /// That of its building, if it is in one.
    pub character: Option<Character>,
    pub shape: Shape,
    pub height: Height,
    pub flooring: Flooring,
    pub walls: Walls,
    pub colour: Colour,
    pub shelving: Shelving,
    pub lamp: Lamp,
    pub smell: Smell,
    /// It has a ceiling fan.
    pub fan: bool,
    /// Some piece of art other than a painting is on show.
    pub display: bool,
    /// Only the Void has this.
    pub ground: Option<Ground>,
}

/// What buildings of one character are made of.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Palette {
    character: Character,
    flooring: Vec<Flooring>,
    walls: Vec<Walls>,
    colour: Vec<Colour>,
    shelving: Vec<Shelving>,
    lamp: Vec<Lamp>,
    height: Vec<Height>,
}

/// In the order of [`Character::ALL`].
static PALETTES: LazyLock<Vec<Palette>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        palette: Vec<Palette>,
    }
    let File { palette: mut palettes } = crate::content::load!("decor.toml");
    palettes.sort_by_key(|palette| palette.character as u8);
    palettes
});

fn pick<T: Copy>(items: &[T], roll: u8) -> T {
    items[usize::from(roll) * items.len() / 256]
}

impl World {
    /// What a building is like. No two are alike, and each seed deals them differently.
    pub fn character(&self, building: Building) -> Character {
        let dealt = self.seed().permutation("character", (), Building::COUNT as u64);
        Character::ALL[dealt.forward(building.index() as u64) as usize]
    }

    /// How the place at `address` looks.
    pub fn decor(&self, address: &Address) -> Decor {
        let seed = self.seed();
        let shared = match (address, address.room()) {
            (_, Some(room)) => seed.hash("section look", room.section),
            (Address::Node(node), _) => {
                seed.hash("star look", Corridor { path: node.corridor.path.sibling(0), ..node.corridor })
            }
            (Address::Stairhead(floor), _) => seed.hash("star look", floor.corridor(crate::StarPath::hub(0))),
            (Address::Administration(building, _), _) => seed.hash("administration look", building),
            _ => seed.hash("look", address),
        };
        let [flooring, walls, colour, shelving, lamp, smell, usual_height, usual_shape] =
            shared.to_le_bytes();
        let [odd_shape, shape, odd_height, height, fan, display, ..] =
            seed.hash("room look", address).to_le_bytes();

        let character = address.building().map(|building| self.character(building));
        let palette = &PALETTES[character.map_or(0, |character| character as usize)];
        let height = match address {
            Address::Foyer(_) => Height::Lofty,
            _ => pick(&palette.height, if odd_height < 50 { height } else { usual_height }),
        };
        let is_room = matches!(address, Address::Room(_) | Address::Office(_));
        Decor {
            character,
            shape: pick(SHAPES, if odd_shape < 140 { shape } else { usual_shape }),
            height,
            flooring: pick(&palette.flooring, flooring),
            walls: pick(&palette.walls, walls),
            colour: pick(&palette.colour, colour),
            shelving: pick(&palette.shelving, shelving),
            lamp: pick(&palette.lamp, lamp),
            smell: pick(Smell::ALL, smell),
            fan: is_room && height != Height::Low && fan < 30,
            display: is_room && display < 26,
            ground: match address {
                // The ground comes in fields a few steps across.
                Address::Void(spot) => {
                    Some(pick(Ground::ALL, seed.hash("ground", (spot.steps() / 3, spot.distance / 2)) as u8))
                }
                _ => None,
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_character_has_one_whole_palette() {
        assert_eq!(Vec::from_iter(PALETTES.iter().map(|palette| palette.character)), Character::ALL);
        for Palette { character, flooring, walls, colour, shelving, lamp, height } in PALETTES.iter() {
            let lengths =
                [flooring.len(), walls.len(), colour.len(), shelving.len(), lamp.len(), height.len()];
            assert!(!lengths.contains(&0), "content/decor.toml: {character:?} has an empty list");
        }
    }

    #[test]
    fn each_building_has_a_character_of_its_own_and_seeds_differ() {
        let dealt = |seed| {
            let world = World::new(seed);
            Vec::from_iter(Building::all().map(|building| world.character(building).word()))
        };
        assert_eq!(BTreeSet::from_iter(dealt("a")).len(), Building::COUNT);
        assert_ne!(dealt("a"), dealt("b"));
    }

    #[test]
    fn a_section_shares_its_materials_and_hexagons_are_common() {
        let world = World::new("a");
        let decor = |floor, cell| world.decor(&format!("G{floor}:A1:3:{cell}").parse().unwrap());
        let materials =
            |decor: Decor| (decor.flooring, decor.walls, decor.colour, decor.shelving, decor.lamp);
        let mut hexagons = 0;
        for floor in 1..=50 {
            for cell in ["a2", "b1", "b3", "c2"] {
                assert_eq!(materials(decor(floor, cell)), materials(decor(floor, "a1")));
                hexagons += u32::from(decor(floor, cell).shape == Shape::Hexagon);
            }
        }
        assert!((70..120).contains(&hexagons), "{hexagons} of 200");
        assert!((2..=50).any(|floor| materials(decor(floor, "a1")) != materials(decor(1, "a1"))));
    }
}
