//! The two who walk alone, and know where they are going: the pilgrim and the searcher.

use super::expedition::{Expedition, HOUR};
use super::{Chalk, Doing, ExitTag, Happening, Party, Purpose, Reason};
use crate::{Address, Building, CallNumber, Corridor, Floor, RoomKind, World};

/// The hours that the searcher gives to a corridor's shelves, however many it has.
const READING_HOURS: u32 = 16;

/// The floors that the Lost walk on, of which this is the one at `index`, wrapping at the top.
fn floor_at(world: &World, building: Building, index: u64) -> Floor {
    let number = 1 + (index % u64::from(world.building(building).floors - 1)) as u8;
    building.floor(number + u8::from(number >= Floor::THIRTEENTH))
}

/// The corridor that a building's searcher reads on `day`: each in turn, floor after floor, and round again.
fn searched(world: &World, building: Building, day: u64) -> Corridor {
    let plan = world.building(building);
    let corridors = u64::from(plan.corridors());
    floor_at(world, building, day / corridors).corridor(plan.path_at((day % corridors) as u32))
}

pub(super) fn purpose(world: &World, floor: Floor, day: u64) -> Purpose {
    let building = floor.building;
    let searcher = searched(world, building, day).floor;
    let drawn = world.seed().hash("pilgrim", (building, day)) >> 1;
    let pilgrim = [drawn, drawn + 1]
        .map(|index| floor_at(world, building, index))
        .into_iter()
        .find(|&it| it != searcher);
    match floor {
        _ if floor == searcher => Purpose::Searcher,
        _ if Some(floor) == pilgrim => Purpose::Pilgrim,
        _ => Purpose::Company,
    }
}

/// Walks by the ordinary way to a place on the same floor, and lets `at_each` act before each step.
fn walk_to(
    world: &World,
    walker: &mut Expedition,
    goal: Address,
    mut at_each: impl FnMut(&mut Expedition, ExitTag),
) {
    for exit in world.steps(walker.atlas[walker.here].address, goal) {
        if walker.lives() {
            at_each(walker, ExitTag::of(&exit.word));
            let site = walker.atlas.number(exit.to);
            walker.step(site);
        }
    }
}

pub(super) fn pilgrimage(world: &World, floor: Floor, day: u64) -> Option<Party> {
    let mut pilgrim = Expedition::muster(world, floor, day, Purpose::Pilgrim, world.way_in(floor)?);
    let room = world.place(&world.open_room(&mut pilgrim.dice, floor, RoomKind::Stacks)?.into()).ok()?;
    let books: Vec<CallNumber> = room.call_numbers().collect();
    let book = *pilgrim.dice.pick(&books);
    walk_to(world, &mut pilgrim, room.address, |pilgrim, exit| {
        if pilgrim.atlas[pilgrim.here].links().count() > 2 {
            pilgrim.chalk(Chalk::Onward(exit));
            let seconds = pilgrim.dice.range(20..=120);
            pilgrim.spend(Doing::Writing, seconds);
        }
        pilgrim.live();
    });
    if pilgrim.lives() {
        pilgrim.record(Happening::ReachedBook(book));
        // Nobody is told what it says. It is either worth the walk or very much not.
        let is_kind = pilgrim.dice.percent(55);
        let (verdict, effect) = if is_kind { (Happening::Consoled, 20) } else { (Happening::Stricken, -35) };
        let seconds = pilgrim.dice.range(HOUR / 2..=HOUR);
        pilgrim.spend(Doing::Reading, seconds);
        pilgrim.record(verdict);
        pilgrim.minds.affect(effect, -10, 0);
    }
    let until = pilgrim.dice.range(6..=16) * HOUR;
    while pilgrim.lives() && pilgrim.clock < until {
        let seconds = pilgrim.dice.range(600..=1_500);
        pilgrim.spend(Doing::Reading, seconds);
        pilgrim.live();
    }
    pilgrim.head_out(Reason::Spent);
    pilgrim.finish()
}

pub(super) fn search(world: &World, floor: Floor, day: u64) -> Option<Party> {
    let corridor = searched(world, floor.building, day);
    let mut searcher = Expedition::muster(world, floor, day, Purpose::Searcher, corridor.node(1).into());
    let shelved = |door| {
        let rooms =
            world.section(door).ok()?.rooms().map(|(room, _)| Address::from(room)).collect::<Vec<_>>();
        let shelves = |room| Some((room, world.place(&room).ok()?.fixtures.shelves.len() as u8));
        rooms.into_iter().map(shelves).collect::<Option<Vec<_>>>()
    };
    let sections = world.corridor(corridor).ok()?.open_sections().map(shelved).collect::<Option<Vec<_>>>()?;
    let count =
        |rooms: &Vec<(Address, u8)>| rooms.iter().map(|&(_, shelves)| u32::from(shelves)).sum::<u32>();
    let seconds_a_shelf = READING_HOURS * HOUR / sections.iter().map(count).sum::<u32>().max(1);
    for rooms in &sections {
        for &(room, shelves) in rooms {
            walk_to(world, &mut searcher, room, |_, _| ());
            if shelves > 0 {
                searcher.spend(Doing::Reading, seconds_a_shelf * u32::from(shelves));
                searcher.chalk(Chalk::AllRead(shelves));
            }
            searcher.live();
        }
        searcher.record(Happening::ReadSection(count(rooms) as u16));
    }
    searcher.record(Happening::ReadCorridor);
    searcher.finish()
}
