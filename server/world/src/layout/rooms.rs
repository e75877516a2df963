//! The rooms of a section and their Offices: exits and furniture.

use std::ops::RangeInclusive;

use super::corridors::{dead_end, through};
use super::{Found, missing};
use crate::chance::Dice;
use crate::{
    Address, Bathroom, Door, Exit, Fixtures, KeyLetter, Kind, Place, Room, RoomKind, Section, Shelf,
    ShelfKind, Trail, Way, World,
};

fn some(dice: &mut Dice, range: RangeInclusive<u32>) -> u8 {
    dice.range(range) as u8
}

fn shelves(
    dice: &mut Dice,
    kind: ShelfKind,
    count: RangeInclusive<u32>,
    books: RangeInclusive<u32>,
) -> Vec<Shelf> {
    (0..dice.range(count)).map(|_| Shelf { kind, books: dice.range(books.clone()) as u16 }).collect()
}

fn furnish(dice: &mut Dice, kind: RoomKind) -> Fixtures {
    let bare = Fixtures { paintings: dice.one_in(8).into(), ..Fixtures::default() };
    match kind {
        RoomKind::Stacks => Fixtures {
            shelves: shelves(dice, ShelfKind::Stacks, 3..=8, 12..=24),
            desks: *dice.pick(&[0, 1, 1, 2, 2, 3]),
            ..bare
        },
        RoomKind::Welcome => {
            let shelves = shelves(dice, ShelfKind::Kiosk, 1..=3, 3..=5);
            Fixtures { posters: shelves.len() as u8, shelves, paintings: some(dice, 0..=3), ..bare }
        }
        RoomKind::StudyHall => Fixtures {
            shelves: shelves(dice, ShelfKind::StudyHall, 1..=1, 3..=9),
            desks: some(dice, 3..=6) * some(dice, 3..=6),
            sticky_note: true,
            ..bare
        },
        RoomKind::Lounge => {
            let tables = some(dice, 1..=4);
            Fixtures {
                tables,
                chairs: tables * some(dice, 2..=4),
                couches: some(dice, 1..=2),
                armchairs: some(dice, 0..=3),
                snack_machines: 1,
                drink_machines: 1,
                ..bare
            }
        }
        RoomKind::Storage => Fixtures {
            shelves: shelves(dice, ShelfKind::Storage, 1..=3, 6..=20),
            desks: some(dice, 1..=3),
            ..bare
        },
        RoomKind::Blueprint => Fixtures { tables: some(dice, 1..=3), blueprints: true, ..bare },
    }
}

impl World {
    pub(super) fn check_room(&self, room: Room) -> Found<(Section, RoomKind)> {
        let section = self.section(room.section)?;
        match section.kind(room.cell) {
            Some(kind) => Ok((section, kind)),
            None => {
                let last = section.rooms().last().map_or(room.cell, |(room, _)| room.cell);
                missing(format!("the section at {} runs from a1 to {last}", room.section))
            }
        }
    }

    pub(super) fn section_room(&self, room: Room) -> Found<Place> {
        let (section, kind) = self.check_room(room)?;
        let mut exits = Vec::with_capacity(6);
        let doorways = section.doorways(room.cell);
        exits.extend(doorways.map(|(way, beyond)| Exit::new(way.word(), Way::Arch, section.room(beyond))));
        if room == section.entrance() {
            exits.push(Exit::new("out", Way::Door, room.section));
        }
        if let Some(spiral) = section.spiral().filter(|spiral| spiral.cell == Some(room.cell)) {
            exits.push(Exit::new("spiral", Way::Door, Address::Spiral(spiral, 0)));
        }
        if let Some(far) = section.charm_at(room.cell).and_then(|charm| self.far_side(room.section, charm)) {
            exits.push(Exit::new("mouth", Way::Mouth, far));
        }
        if let Some(door) = self.office_door(&section, room, kind) {
            exits.push(through(door, "office", room.into(), || Address::Office(room)));
        }
        exits.extend((1..=self.bathrooms(room, kind)).map(|number| {
            let first = Bathroom { lounge: room, number, trail: Trail::START };
            Exit::new(format!("bathroom {number}"), Way::Door, Address::Bathroom(first))
        }));
        let way_out = section.way(room.cell, section.entrance().cell);
        let fixtures = furnish(&mut self.seed().dice("furniture", room), kind);
        Ok(Place::new(room.into(), Kind::Room { kind, way_out }, exits).furnished(fixtures))
    }

    fn office_door(&self, section: &Section, room: Room, kind: RoomKind) -> Option<Door> {
        let percent = match kind {
            RoomKind::Welcome if room != section.entrance() => 100,
            RoomKind::StudyHall => 25,
            _ => return None,
        };
        let mut dice = self.seed().dice("office door", room);
        dice.percent(percent).then(|| Door {
            lock: Some(KeyLetter::from_hash(dice.next_u64())),
            dead_end: dice.one_in(4).then(|| dead_end(&mut dice)),
        })
    }

    pub(super) fn office(&self, room: Room) -> Found<Place> {
        let (section, kind) = self.check_room(room)?;
        if self.office_door(&section, room, kind).is_none_or(|door| door.dead_end.is_some()) {
            return missing(format!("there is no Office off {room}"));
        }
        let dice = &mut self.seed().dice("office furniture", room);
        let fixtures = Fixtures {
            shelves: shelves(dice, ShelfKind::Office, 1..=2, 5..=14),
            desks: 1,
            chairs: some(dice, 1..=3),
            armchairs: dice.one_in(3).into(),
            paintings: some(dice, 0..=1),
            ..Fixtures::default()
        };
        let exits = vec![Exit::new("out", Way::Door, room)];
        Ok(Place::new(Address::Office(room), Kind::Office, exits).furnished(fixtures))
    }
}
