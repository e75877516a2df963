//! The Void: rings of dark ground round the Library's outer wall, from which its towers can be seen.

use std::ops::RangeInclusive;

use crate::{Address, Building, Exit, Kind, Place, VoidSpot, Way, World};

const DARKNESSES: u64 = 12;
const DARKNESS_DISTANCES: RangeInclusive<u16> = 4..=7;
/// Beyond this distance the Library is out of sight.
const SIGHT: u16 = 6;

impl World {
    /// Where the darknesses stand.
    pub fn darknesses(&self) -> Vec<VoidSpot> {
        let bearings = u64::from(VoidSpot::BEARINGS);
        let order = self.seed().permutation("darknesses", (), bearings * DARKNESS_DISTANCES.len() as u64);
        let spot = |index| {
            VoidSpot::new((index % bearings) as u8, DARKNESS_DISTANCES.start() + (index / bearings) as u16)
        };
        (0..DARKNESSES).map(|rank| spot(order.forward(rank))).collect()
    }

    /// The towers stand evenly round the circle in an order of their own. Standing back brings more into view.
    fn towers_in_view(&self, spot: VoidSpot) -> Vec<Building> {
        if spot.distance > SIGHT {
            return Vec::new();
        }
        let count = Building::COUNT as u16;
        let order = self.seed().permutation("towers", (), count.into());
        let off_centre = |position: u16| {
            let apart = (position * 360 / count).abs_diff(spot.bearing());
            apart.min(360 - apart)
        };
        let mut seen: Vec<_> = (0..count).filter(|&it| off_centre(it) <= 15 + 5 * spot.distance).collect();
        seen.sort_by_key(|&position| off_centre(position));
        seen.into_iter()
            .map(|position| Building::from_index(order.forward(position.into()) as usize))
            .collect()
    }

    pub(super) fn void_spot(&self, spot: VoidSpot) -> Place {
        let (steps, distance) = (spot.steps(), spot.distance);
        let ways = [
            ("inward", steps, distance.checked_sub(1)),
            ("outward", steps, distance.checked_add(1)),
            ("clockwise", steps + 1, Some(distance)),
            ("anticlockwise", steps + VoidSpot::BEARINGS - 1, Some(distance)),
        ];
        let walk = |(word, steps, distance): (&'static str, u8, Option<u16>)| {
            Some(Exit::new(word, Way::Ground, Address::Void(VoidSpot::new(steps, distance?))))
        };
        let mut exits: Vec<_> = ways.into_iter().filter_map(walk).collect();
        if spot == VoidSpot::DOORSTEP {
            exits.push(Exit::new("entrance", Way::Door, Address::Entrance));
        }
        let kind =
            Kind::Void { towers: self.towers_in_view(spot), darkness: self.darknesses().contains(&spot) };
        Place::new(Address::Void(spot), kind, exits)
    }
}
