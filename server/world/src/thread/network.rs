//! Every Clue outside the main thread. Each says something true of its neighbourhood, and where the thread begins.

use super::{Clue, Fact, Source, Topic};
use crate::books::Slot;
use crate::{
    Address, CallNumber, Corridor, Door, Feature, Floor, KeyLetter, Kind, Node, Place, Room, RoomKind,
    Section, ShelfKind, World,
};

/// Elevators that a directory lists.
const LISTED_ELEVATORS: u16 = 4;
/// Keys that records or a directory tell of.
const LISTED_KEYS: usize = 3;

impl World {
    /// The Clue at `source`, if there is one. Whether a player may read it yet is the game's business.
    pub fn clue(&self, source: &Source) -> Option<Clue> {
        if let Some(clue) = self.thread().clue(source) {
            return Some(clue.clone());
        }
        let place = self.place(&source.place()).ok()?;
        let (topic, facts) = match *source {
            Source::Paper(_) => self.paper(&place)?,
            Source::Cabinet(_) => {
                place.fixtures.cabinet.map(|_| (Topic::Cabinet, self.filed(place.address)))?
            }
            Source::Lore(_) => return None,
            Source::Book(call) => match self.sign_in(&call) {
                Some(sign) => (Topic::Scroll, vec![Fact::Sign(sign)]),
                None => (Topic::Margin, self.margin(call)?),
            },
        };
        Some(Clue { topic, facts })
    }

    /// Whether a book or Scroll holds a Clue. It costs much less than asking what the Clue is.
    pub fn holds_clue(&self, call: &CallNumber) -> bool {
        self.thread().clue(&Source::Book(*call)).is_some()
            || self.sign_in(call).is_some()
            || self.has_margin(call)
    }

    /// The page that a book's Clue is on. A Scroll has its sign on the same page from whichever landing it is read.
    pub fn clue_page(&self, call: &CallNumber) -> u16 {
        match self.sign_in(call) {
            Some(sign) => 100 + (self.seed().hash("sign page", sign) % 1000) as u16,
            None => self.english_page(call, Slot::Clue),
        }
    }

    /// The Scroll on a landing of the Master Stair that has a sign of the passcode, if its wall is there.
    pub fn scroll_with(&self, landing: &Place, sign: u8) -> Option<CallNumber> {
        let wall = *self.thread().walls.get(usize::from(sign))?;
        let shelf =
            landing.fixtures.shelves.iter().position(|shelf| shelf.kind == ShelfKind::Scrolls(wall))?;
        let book = 1 + (self.seed().hash("marked scroll", wall) % u64::from(self.scrolls(wall))) as u16;
        Some(CallNumber { place: landing.address, shelf: shelf as u8 + 1, book })
    }

    fn sign_in(&self, call: &CallNumber) -> Option<u8> {
        let Address::MasterStair(..) = call.place else { return None };
        let landing = self.place(&call.place).ok()?;
        (0..super::CODE_LENGTH as u8).find(|&sign| self.scroll_with(&landing, sign) == Some(*call))
    }

    fn paper(&self, place: &Place) -> Option<(Topic, Vec<Fact>)> {
        let thread = self.thread();
        let begin = Fact::StudyHall(thread.study_hall);
        Some(match (&place.kind, place.address) {
            (Kind::Room { kind: RoomKind::StudyHall, .. }, Address::Room(hall)) => {
                let book = self.book_of(&self.section(hall.section).ok()?, hall, |_| true);
                (Topic::Sticky, vec![book.map_or(begin, Fact::Book)])
            }
            (Kind::Room { kind: RoomKind::Storage, .. }, Address::Room(room)) => {
                let section = self.section(room.section).ok()?;
                let stickies = Vec::from_iter(section.rooms_of(RoomKind::StudyHall).map(Fact::Sticky));
                (Topic::Storage, if stickies.is_empty() { vec![begin] } else { stickies })
            }
            (Kind::Room { kind: RoomKind::Blueprint, .. }, Address::Room(room)) => {
                let building = room.section.building();
                let mut facts = vec![Fact::Warehouse(self.warehouse_node(building))];
                facts.extend([
                    Fact::Toolbox(thread.toolbox(building)),
                    Fact::BlueprintRoom(thread.first_sheet),
                ]);
                (Topic::Blueprint, facts)
            }
            (_, Address::Administration(building, 1)) => {
                (Topic::Records, self.keys_on(building.floor(1)).chain([begin]).collect())
            }
            (_, Address::Administration(..)) => (Topic::Records, Vec::new()),
            (_, Address::Overseer(floor)) => {
                let facts = self.directory_facts(floor).into_iter().chain(self.keys_on(floor));
                (Topic::Directory, facts.chain([begin]).collect())
            }
            (_, Address::MasterStair(..)) if !place.fixtures.shelves.is_empty() => {
                let scrolls = (0..super::CODE_LENGTH as u8).filter_map(|sign| self.scroll_with(place, sign));
                (Topic::Tag, scrolls.map(Fact::Scroll).collect())
            }
            _ => return None,
        })
    }

    /// What a cabinet says besides its table of landings.
    fn filed(&self, address: Address) -> Vec<Fact> {
        Vec::from_iter(match address {
            Address::Stairwell(corridor) => self.office_fact(corridor),
            Address::Spiral(spiral, _) => Some(Fact::ToolRoom(spiral, self.tool_room_level(spiral))),
            Address::Substair(at) => self.master_entrances(at.origin).first().copied().map(Fact::MasterStair),
            _ => None,
        })
    }

    /// The book that a Study Hall's note names, so long as its room is `wanted`: the room is much cheaper to find.
    fn book_of(&self, section: &Section, hall: Room, wanted: impl Fn(Room) -> bool) -> Option<CallNumber> {
        // The glowing book's page is blank to most eyes, so no note may chance to name it.
        if section.node == self.thread().unlit {
            return None;
        }
        let hash = self.seed().hash("sticky note", Address::Room(hall));
        let pick = |count: usize, shift: u32| (hash >> shift & 0xffff) as usize % count.max(1);
        let stacks = || section.rooms_of(RoomKind::Stacks);
        let room = stacks().nth(pick(stacks().count(), 0)).filter(|&room| wanted(room))?;
        let place = self.place(&room.into()).ok()?;
        place.call_numbers().nth(pick(place.call_numbers().count(), 16))
    }

    fn has_margin(&self, call: &CallNumber) -> bool {
        let Address::Room(room) = call.place else { return false };
        self.section(room.section).is_ok_and(|section| {
            let mut halls = section.rooms_of(RoomKind::StudyHall);
            halls.any(|hall| self.book_of(&section, hall, |named| named == room) == Some(*call))
        })
    }

    /// A key or some Lore close by, and the first of the letters.
    fn margin(&self, call: CallNumber) -> Option<Vec<Fact>> {
        let section = call.place.node().filter(|_| self.has_margin(&call))?;
        let key = || self.keys_in(section.corridor).next();
        let lore = || self.lore_near(section);
        let near = if self.seed().hash("margin", call).is_multiple_of(3) {
            lore().or_else(key)
        } else {
            key().or_else(lore)
        };
        Some(near.into_iter().chain([Fact::Book(self.thread().first_book)]).collect())
    }

    /// The first Lore on the shelves of a section's Stacks.
    fn lore_near(&self, section: Node) -> Option<Fact> {
        self.section(section).ok()?.rooms_of(RoomKind::Stacks).find_map(|room| {
            let place = self.place(&room.into()).ok()?;
            let call = self.books_with_lore(&place).next()?;
            Some(Fact::Lore(call, self.lore_in(&call)?.page))
        })
    }

    /// The keys that chance has left in the Storage Rooms of a corridor's open sections.
    fn keys_in(&self, corridor: Corridor) -> impl Iterator<Item = Fact> {
        let sections = self.corridor(corridor).into_iter().flat_map(|plan| plan.open_sections());
        let sections = sections.filter_map(|node| self.section(node).ok());
        sections.flat_map(|section| Vec::from_iter(section.rooms_of(RoomKind::Storage))).filter_map(|room| {
            let (key, _) = self.chance_holdings(&self.place(&room.into()).ok()?, 0).key()?;
            Some(Fact::Key(key, room))
        })
    }

    /// A few keys on a floor, no two in one corridor.
    fn keys_on(&self, floor: Floor) -> impl Iterator<Item = Fact> {
        self.corridors(floor).take(24).filter_map(|corridor| self.keys_in(corridor).next()).take(LISTED_KEYS)
    }

    /// The elevators that a floor's directory lists, with their nodes there.
    pub(super) fn listed_elevators(&self, floor: Floor) -> impl Iterator<Item = (u16, Node)> {
        (1..=LISTED_ELEVATORS).filter_map(move |id| Some((id, self.elevator_node(floor, id).ok()?)))
    }

    /// What every directory says.
    pub(super) fn directory_facts(&self, floor: Floor) -> Vec<Fact> {
        let lifts = self.listed_elevators(floor).map(|(id, node)| Fact::Lift(id, node));
        self.electrical_node(floor).into_iter().map(Fact::Electrical).chain(lifts).collect()
    }

    /// The way through the vents from a stairwell.
    pub(super) fn office_fact(&self, corridor: Corridor) -> Option<Fact> {
        let mut crawl = self.vent_route(corridor).ok()?;
        crawl.push("office");
        Some(Fact::Office(corridor, crawl))
    }

    /// The key that the door at a node takes, if it has a locked door.
    pub(super) fn lock_on(&self, node: Node) -> Option<KeyLetter> {
        match self.corridor(node.corridor).ok()?.feature(node.number)? {
            Feature::Door(Door { lock, .. }) => lock,
            _ => None,
        }
    }
}
