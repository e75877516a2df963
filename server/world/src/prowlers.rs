//! The things in the shadows: which kind each building has, and where it walks. None of this is saved.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::decor::Character;
use crate::{Building, Corridor, Node, World};

/// One corridor in this many is patrolled. On the 13th floor they all are.
const BEAT_ONE_IN: u64 = 3;

/// How a thing goes about its business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Temper {
    /// It keeps pace with a walker, and gains on one who lingers.
    Dogged,
    /// It gains on a walker, and cannot be outrun.
    Swift,
    /// It is slow, and looks in every hiding place.
    Thorough,
    /// It stands in the way, and waits.
    Lurking,
    /// It follows, but a noise or a light sends it off.
    Timid,
}

/// What draws a thing, and so what decoys it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Taste {
    Light,
    Noise,
    Food,
}

/// One kind of thing in the shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Prowler {
    pub temper: Temper,
    pub taste: Taste,
}

/// In the order of [`Character::ALL`].
static KINDS: LazyLock<Vec<Prowler>> = LazyLock::new(|| {
    let kinds: BTreeMap<String, Prowler> = crate::content::load!("prowlers.toml");
    let kind =
        |word: &&str| *kinds.get(*word).unwrap_or_else(|| panic!("content/prowlers.toml lacks {word}"));
    Character::WORDS.iter().map(kind).collect()
});

impl World {
    /// The kind of thing that a building has. It goes with the building's [character](Self::character).
    pub fn prowler(&self, building: Building) -> Prowler {
        KINDS[self.character(building) as usize]
    }

    /// Whether the building's thing patrols this corridor.
    pub fn is_beat(&self, corridor: Corridor) -> bool {
        corridor.floor.is_thirteenth() || self.seed().hash("beat", corridor).is_multiple_of(BEAT_ONE_IN)
    }

    /// Where the thing is on a patrolled corridor. It paces from end to end, one node to a `tick`.
    pub fn prowler_on(&self, corridor: Corridor, tick: u64) -> Option<Node> {
        self.is_beat(corridor).then(|| {
            let stretch = u64::from(self.building(corridor.floor.building).size).max(2) - 1;
            let phase = (self.seed().hash("beat phase", corridor) >> 1).wrapping_add(tick) % (2 * stretch);
            corridor.node(1 + phase.abs_diff(stretch) as u8)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StarPath;

    #[test]
    fn every_kind_can_be_escaped_with_empty_pockets() {
        for (kind, word) in KINDS.iter().zip(Character::WORDS) {
            assert!((kind.temper, kind.taste) != (Temper::Thorough, Taste::Noise), "{word}");
            assert!(kind.temper != Temper::Timid || kind.taste == Taste::Food, "{word}");
        }
    }

    #[test]
    fn a_patrol_covers_its_corridor_a_node_at_a_time() {
        let world = World::new("a");
        for building in Building::all() {
            let corridor = building.floor(13).corridor(StarPath::hub(1));
            let round = Vec::from_iter((0..60).map(|tick| world.prowler_on(corridor, tick).unwrap().number));
            assert!(round.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1), "{round:?}");
            assert_eq!(round.iter().min(), Some(&1));
            assert_eq!(round.iter().max(), Some(&world.building(building).size));
        }
    }
}
