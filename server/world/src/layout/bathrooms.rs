//! Bathrooms: trees of rooms that branch faster than any flat floor could hold.

use super::{Found, missing};
use crate::{
    Address, Bathroom, Exit, Kind, Obstacle, Passage, Place, Room, RoomKind, Trail, Turning, Way, World,
};

impl World {
    /// How many bathrooms open from a room.
    pub(super) fn bathrooms(&self, room: Room, kind: RoomKind) -> u8 {
        if kind == RoomKind::Lounge { 2 + self.roll("bathrooms", room, 4) as u8 } else { 0 }
    }

    pub(super) fn bathroom(&self, bathroom: Bathroom) -> Found<Place> {
        let Bathroom { lounge, number, trail } = bathroom;
        let (_, kind) = self.check_room(lounge)?;
        let count = self.bathrooms(lounge, kind);
        if !(1..=count).contains(&number) {
            return missing(format!("{lounge} has {count} bathrooms"));
        }
        let at = |trail| Address::Bathroom(Bathroom { trail, ..bathroom });
        let turnings = &Turning::ALL[..if trail == Trail::START { 4 } else { 3 }];
        let onward = turnings.iter().map(|&turning| match trail.then(turning) {
            Some(further) => Exit::new(turning.word(), Way::Arch, at(further)),
            None => {
                Exit::new(turning.word(), Way::Arch, at(trail)).passing(Passage::Blocked(Obstacle::TooDeep))
            }
        });
        let out = match trail.before() {
            Some(nearer) => Exit::new("out", Way::Arch, at(nearer)),
            None => Exit::new("out", Way::Door, lounge),
        };
        Ok(Place::new(at(trail), Kind::Bathroom, onward.chain([out]).collect()))
    }
}
