//! The rooms of the Annex, in a row behind the Heart.

use crate::{Address, AnnexRoom, Exit, Kind, Place, Way, World};

impl World {
    pub(super) fn annex_room(&self, room: AnnexRoom) -> Place {
        let beside = [("left", room.0.checked_sub(1)), ("right", room.0.checked_add(1))];
        let mut exits: Vec<_> = beside
            .into_iter()
            .filter_map(|(word, next)| Some(Exit::new(word, Way::Arch, Address::Annex(AnnexRoom(next?)))))
            .collect();
        if room == AnnexRoom::default() {
            exits.push(Exit::new("heart", Way::Arch, Address::Heart));
        }
        Place::new(Address::Annex(room), Kind::Annex, exits)
    }
}
