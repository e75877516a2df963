//! The galleries of the Annex, in a ring behind the Heart.

use crate::{Address, AnnexRoom, Exit, Kind, Passage, Place, Way, World};

impl World {
    pub(super) fn annex_room(&self, room: AnnexRoom) -> Place {
        let beside = [("left", -1), ("right", 1)].into_iter();
        let mut exits: Vec<_> = beside
            .filter_map(|(word, by)| Some(Exit::new(word, Way::Arch, Address::Annex(room.moved(by)?))))
            .collect();
        // Nobody could walk back from where a slip leads, so every gallery has a way out.
        let passage = if room == AnnexRoom::default() { Passage::TwoWay } else { Passage::OneWay };
        exits.push(Exit::new("heart", Way::Arch, Address::Heart).passing(passage));
        Place::new(Address::Annex(room), Kind::Annex, exits)
    }
}
