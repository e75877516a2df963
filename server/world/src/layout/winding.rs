//! The square spirals in which the Z-spiral and the Master Stair visit the 25 buildings.

use crate::chance::Key;
use crate::{Building, Compass, World};

const DOORS: usize = 5;
const LANDINGS: i64 = 6;

/// The first landing below an origin that has the Entrance, or the Heart's door, in place of five buildings.
pub const END_LANDING: i32 = 1 - LANDINGS as i32;

/// The grid in the order of a walk from `origin` that sets off towards `heading` and always turns one way.
fn winding(origin: Building, mut heading: Compass, clockwise: bool) -> [Building; Building::COUNT] {
    let mut order = [origin; Building::COUNT];
    let mut walked = 0;
    for run in [4, 4, 4, 3, 3, 2, 2, 1, 1] {
        for _ in 0..run {
            order[walked + 1] = order[walked].neighbour(heading);
            walked += 1;
        }
        heading = heading.turned(if clockwise { 1 } else { 3 });
    }
    order
}

impl World {
    /// The five squares of the grid that a landing opens on, or `None` where a pattern has run out.
    pub(super) fn winding_doors(
        &self,
        stair: impl Key,
        origin: Building,
        level: i32,
    ) -> Option<[Building; DOORS]> {
        let level = i64::from(level);
        let (round, landing) = match level {
            ..=0 => (-level / LANDINGS, -level % LANDINGS),
            _ => (-1 - (level - 1) / LANDINGS, (level - 1) % LANDINGS),
        };
        // Odd and even rounds draw from different halves of the eight patterns, so each differs from the last.
        let half = self.roll("first winding", &stair, 8) + (round & 1) as u32;
        let pattern = (half + 2 * self.either("winding", (&stair, round), 4)) as usize % 8;
        let order = winding(origin, Compass::ALL[pattern % 4], pattern < 4);
        order.as_chunks().0.get(landing as usize).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(heading: Compass, clockwise: bool) -> String {
        winding(Building::from_index(0), heading, clockwise)
            .iter()
            .map(|building| building.letter())
            .collect()
    }

    #[test]
    fn both_worked_patterns_are_reproduced() {
        assert_eq!(letters(Compass::East, true), "ABCDEJOTYXWVUPKFGHINSRQLM");
        assert_eq!(letters(Compass::North, false), "AUPKFJIHGLQVBCDEYTONMRWXS");
    }

    #[test]
    fn each_round_visits_every_building_in_a_new_order() {
        let (world, origin) = (World::new("a"), Building::from_index(6));
        let round = |levels: [i32; 5]| levels.map(|level| world.winding_doors(0, origin, level).unwrap());
        let above = (0..20).rev().map(|n| round([1, 2, 3, 4, 5].map(|level| level + 6 * n)));
        let below = (0..20).map(|n| round([0, -1, -2, -3, -4].map(|level| level - 6 * n)));
        let rounds: Vec<_> = above.chain(below).collect();
        assert!(rounds.windows(2).all(|pair| pair[0] != pair[1]));
        for round in rounds {
            let mut visited = round.concat();
            visited.sort();
            assert_eq!(visited, Vec::from_iter(Building::all()));
        }
        for level in [-11, END_LANDING, 6, 12] {
            assert_eq!(world.winding_doors(0, origin, level), None);
        }
    }
}
