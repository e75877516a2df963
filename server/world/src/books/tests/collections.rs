//! Which books stand together: kiosks, Storage Rooms and buildings.

use std::collections::BTreeSet;

use super::*;
use crate::{RoomKind, ShelfKind};

fn rooms(building: usize, kind: RoomKind) -> impl Iterator<Item = Place> {
    let mut dice = WORLD.seed().dice("test", building);
    let floor = Building::from_index(building).floor(1);
    std::iter::repeat_with(move || WORLD.open_room(&mut dice, floor, kind))
        .flatten()
        .map(|room| WORLD.place(&room.into()).unwrap())
}

fn books(place: &Place) -> Vec<Book> {
    place.call_numbers().map(|call| WORLD.book_in(place, call.shelf, call.book).unwrap()).collect()
}

#[test]
fn a_kiosk_has_one_author_and_its_poster_names_the_books() {
    for place in rooms(0, RoomKind::Welcome).filter(|place| place.fixtures.posters > 0).take(8) {
        for kiosk in books(&place).chunk_by(|one, next| one.call.shelf == next.call.shelf) {
            let author = kiosk[0].author(Spelling::Native);
            let poster = WORLD.poster(&place, kiosk[0].call.shelf, NATIVE).prose();
            for book in kiosk {
                assert_eq!(
                    (book.language.id(), &book.author(Spelling::Native)),
                    (kiosk[0].language.id(), &author)
                );
                assert!(poster.contains(&book.title(Spelling::Native)) && poster.contains(&author));
            }
        }
    }
}

#[test]
fn a_storage_room_has_three_to_five_languages() {
    let count = |place: Place| BTreeSet::from_iter(books(&place).iter().map(|book| book.language.id())).len();
    assert_eq!(
        BTreeSet::from_iter(rooms(0, RoomKind::Storage).take(20).map(count)),
        BTreeSet::from([3, 4, 5])
    );
}

#[test]
fn buildings_have_families_of_their_own() {
    let families = |building| -> Vec<_> {
        rooms(building, RoomKind::Stacks)
            .take(3)
            .flat_map(|place| books(&place))
            .map(|book| book.language.id().family())
            .collect()
    };
    let (here, there) = (families(0), families(1));
    assert!(here.iter().filter(|family| there.contains(family)).count() * 5 < here.len());
}

#[test]
fn a_missing_book_is_refused_with_what_there_is() {
    let (racks, first) = (AISLE.fixtures.shelves.len(), AISLE.fixtures.shelves[0]);
    assert_eq!(first.kind, ShelfKind::Warehouse);
    let refusal = |shelf, book| WORLD.book_in(&AISLE, shelf, book).err().unwrap().to_string();
    assert_eq!(refusal(0, 1), format!("{} has {racks} shelves", AISLE.address));
    assert_eq!(refusal(1, 0), format!("shelf 1 of {} holds {} books", AISLE.address, first.books));
}

#[test]
fn about_one_shelved_book_in_500_has_english_and_half_of_those_lore() {
    let (mut books, mut lore, mut clues) = (0, 0, 0);
    for place in (0..Building::COUNT).flat_map(|building| rooms(building, RoomKind::Stacks).take(24)) {
        books += place.call_numbers().count();
        lore += WORLD.books_with_lore(&place).count();
        clues += place.call_numbers().filter(|call| WORLD.holds_clue(call)).count();
    }
    assert!((750..1_350).contains(&(books / lore)) && (375..650).contains(&(books / (lore + clues))));
}
