//! Mouths: short cuts between sections, paired off by charms as brackets are matched.

use super::Found;
use crate::{Node, Room, World};

const LOCAL_COLOURS: u32 = 3;
/// A ring of sibling corridors is at most seven long, too short for colours to find each other.
const GLOBAL_COLOURS: u32 = 1;

/// One end of a short cut between two sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouth {
    /// The room that it opens in.
    pub near: Room,
    /// The room that it leads to.
    pub far: Room,
}

#[derive(Clone, Copy)]
struct Charm {
    colour: u32,
    /// Whether it looks for its partner later in the ring.
    down: bool,
}

/// Walks the ring in the charm's own direction. Its like deepen; the first opposite at no depth is its partner.
fn partner(len: usize, start: usize, charm_at: impl Fn(usize) -> Charm) -> Option<usize> {
    let own = charm_at(start);
    let mut depth = 0;
    (1..len).map(|step| (start + if own.down { step } else { len - step }) % len).find(|&at| {
        let charm = charm_at(at);
        if charm.colour == own.colour {
            depth += if charm.down == own.down { 1 } else { -1 };
        }
        depth < 0
    })
}

impl World {
    /// Every mouth of the section at `node`.
    pub fn mouths(&self, node: Node) -> Found<Vec<Mouth>> {
        self.section(node)?;
        let building = self.building(node.building());
        let mouth =
            |charm| Some(Mouth { far: self.far_side(node, charm)?, near: self.mouth_room(node, charm) });
        Ok((0..building.local_mouths + building.global_mouths).filter_map(mouth).collect())
    }

    /// Where one of a section's charms leads. The building's local charms come first, then its global ones.
    pub(super) fn far_side(&self, node: Node, charm: u8) -> Option<Room> {
        let building = self.building(node.building());
        let (floor, path) = (node.floor(), node.corridor.path);
        let is_local = charm < building.local_mouths;
        let layer = if is_local {
            path.layer()
        } else if charm < building.local_mouths + building.global_mouths {
            // Every section of a ring must choose alike, so the choice ignores which corridor is asking.
            let above = u32::from(path.layer() - 1).max(1);
            1 + self.roll("mouth scale", (floor, path.layer(), node.number, charm), above) as u8
        } else {
            return None;
        };
        let ring: Vec<_> = (0..building.lines)
            .flat_map(|line| self.lay_corridor(floor.corridor(path.with_line(layer, line))).sections())
            .map(|(section, _)| section)
            .filter(|section| is_local || section.number == node.number)
            .collect();
        let colours = if is_local { LOCAL_COLOURS } else { GLOBAL_COLOURS };
        let far = partner(ring.len(), ring.iter().position(|&section| section == node)?, |at| {
            let roll = self.roll("charm", (ring[at], charm), 2 * colours);
            Charm { colour: roll / 2, down: roll.is_multiple_of(2) }
        })?;
        Some(self.mouth_room(ring[far], charm))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each charm's partner, counted from 1, or 0. A charm is a colour's initial: small for down, capital for up.
    fn partners(ring: &str) -> Vec<usize> {
        let charm_at = |at: usize| {
            let mark = ring.as_bytes()[at];
            Charm { colour: mark.to_ascii_lowercase().into(), down: mark.is_ascii_lowercase() }
        };
        (0..ring.len()).map(|at| partner(ring.len(), at, charm_at).map_or(0, |far| far + 1)).collect()
    }

    #[test]
    fn the_worked_table_of_eleven_sections_is_reproduced() {
        assert_eq!(partners("rbRGBbggBGG"), [3, 5, 1, 0, 2, 9, 11, 10, 6, 8, 7]);
    }

    #[test]
    fn charms_nest_as_brackets_do() {
        assert_eq!(partners("rrRrRR"), [6, 3, 2, 5, 4, 1]);
    }

    #[test]
    fn pairing_is_mutual_on_every_short_ring() {
        for len in 1..=6 {
            for marks in 0..4_usize.pow(len) {
                let ring: String = (0..len).map(|at| ['r', 'R', 'b', 'B'][marks >> (2 * at) & 3]).collect();
                let partners = partners(&ring);
                let mutual = |(at, &far): (usize, &usize)| far == 0 || partners[far - 1] == at + 1;
                assert!(partners.iter().enumerate().all(mutual), "{ring}");
            }
        }
    }
}
