//! Where sleepers and the ended wake up.
//!
//! It is always behind no lock, on a floor that the Foyer's open staircases reach. So nobody is stranded, and
//! nobody is carried to the 13th floor or below ground.

use std::sync::OnceLock;

use super::EndPage;
use crate::chance::Dice;
use crate::{Address, Building, CallNumber, Place, RoomKind, World};

/// The book that holds each End Page, worked out when first asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct EndBooks(OnceLock<Vec<CallNumber>>);

impl World {
    /// The room in which a nap at one desk always ends. It has a desk, and is in another building.
    pub fn far_desk(&self, at: &Address, desk: u8) -> Address {
        let mut dice = self.seed().dice("far desk", (at, desk));
        self.safe_stacks(&mut dice, |place| {
            place.fixtures.desks > 0 && place.address.building() != at.building()
        })
        .address
    }

    /// The book that holds an End Page.
    pub fn end_book(&self, page: EndPage) -> CallNumber {
        self.all_end_books()[page.0]
    }

    /// The End Page that a book holds, if any.
    pub fn end_page_in(&self, call: &CallNumber) -> Option<EndPage> {
        self.all_end_books().iter().position(|book| book == call).map(EndPage)
    }

    fn all_end_books(&self) -> &[CallNumber] {
        self.end_books.0.get_or_init(|| {
            let mut books: Vec<CallNumber> = Vec::new();
            for page in EndPage::all() {
                let mut dice = self.seed().dice("end book", page.id());
                let place =
                    self.safe_stacks(&mut dice, |place| books.iter().all(|book| book.place != place.address));
                books.push(*dice.pick(&Vec::from_iter(place.call_numbers())));
            }
            books
        })
    }

    fn safe_stacks(&self, dice: &mut Dice, will_do: impl Fn(&Place) -> bool) -> Place {
        loop {
            let building = Building::from_index(dice.index(Building::COUNT));
            let floor = building.floor(dice.range(1..=self.building(building).open_floors.into()) as u8);
            let room = self.open_room(dice, floor, RoomKind::Stacks);
            if let Some(place) = room.and_then(|room| self.place(&room.into()).ok()).filter(&will_do) {
                return place;
            }
        }
    }
}
