//! Checks that every Clue is true, and that the thread can be followed to the Heart with only what it hands out.
//!
//! Facts are checked against [`World::place`], which is what a player meets, and never against the look-ups that
//! they were written from.

mod following;

pub use following::check_thread;

use super::{CODE_LENGTH, Clue, Fact, Puzzle, Source, Topic};
use crate::books::English;
use crate::things::Item;
use crate::{Address, Exit, Feature, Floor, Gate, Kind, Node, Room, RoomKind, World};

/// A broken rule, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at}: {rule}")]
pub struct Untrue {
    /// Where it is broken.
    pub at: Address,
    /// What is wrong.
    pub rule: String,
}

fn require(holds: bool, at: Address, rule: impl FnOnce() -> String) -> Result<(), Untrue> {
    if holds { Ok(()) } else { Err(Untrue { at, rule: rule() }) }
}

/// Checks each fact of a Clue.
pub fn check_clue(world: &World, source: &Source, clue: &Clue) -> Result<(), Untrue> {
    clue.facts.iter().enumerate().try_for_each(|(index, fact)| {
        let next = clue.facts[index + 1..].iter().find(|fact| fact.is_goal()).and_then(Fact::address);
        require(is_true(world, source, fact, next) == Some(true), source.place(), || {
            format!("{fact:?} is false")
        })
    })
}

/// Checks the Clues of one place, and those that they lead to outside the main thread. Gives how many there were.
pub fn check_place(world: &World, address: Address) -> Result<usize, Untrue> {
    let mut sources = vec![Source::Paper(address), Source::Cabinet(address)];
    let mut checked = 0;
    while let Some(source) = sources.pop() {
        let Some(clue) = world.clue(&source) else { continue };
        check_clue(world, &source, &clue)?;
        checked += 1;
        sources.extend(
            clue.facts.iter().filter_map(Fact::leads_to).filter(|next| world.thread().clue(next).is_none()),
        );
    }
    Ok(checked)
}

/// Whether a fact holds. `next` is where the thing that it is a direction to lies.
fn is_true(world: &World, source: &Source, fact: &Fact, next: Option<Address>) -> Option<bool> {
    let place = |address: Address| world.place(&address).ok();
    let beyond =
        |address: Address, word: &str| Some(place(address)?.exit(word)?.clone()).filter(Exit::leads_anywhere);
    let is_room = |room: Room, kind| Some(place(room.into())?.kind.room() == Some(kind));
    let lies =
        |address, item| Some(world.holdings(&place(address)?).finds.iter().any(|find| find.item == item));
    let is_printed = |call, page, wanted: fn(English) -> bool| {
        Some(
            world
                .book(&call)
                .ok()?
                .inserts
                .iter()
                .any(|insert| insert.page == page && wanted(insert.english)),
        )
    };
    let has_clue = |call| {
        world.clue(&Source::Book(call))?;
        is_printed(call, world.clue_page(&call), |english| english == English::Clue)
    };
    let joins = |node: Node, floor: u8| {
        let (into, out) = (
            beyond(node.into(), "stairwell")?,
            beyond(Address::Stairwell(node.corridor.on_floor(floor)), "out")?,
        );
        Some(into.gate == Gate::Open && (out.gate == Gate::Open || floor == Floor::THIRTEENTH))
    };
    match *fact {
        Fact::StudyHall(room) => Some(world.clue(&Source::Paper(room.into()))?.topic == Topic::FirstSticky),
        Fact::Sticky(room) => Some(place(room.into())?.fixtures.sticky_note),
        Fact::Book(call) | Fact::Half(call) => has_clue(call),
        Fact::Hidden(call, Puzzle::Torn(half)) => {
            Some(world.clue(&Source::Book(half))?.facts.contains(&Fact::Half(call)))
        }
        Fact::Hidden(call, ref puzzle) => {
            Some(has_clue(call)? && puzzle.solve().is_none_or(|book| book == call.book))
        }
        Fact::Lore(call, page) => is_printed(call, page, |english| matches!(english, English::Lore(_))),
        Fact::Key(key, room) => lies(room.into(), Item::Key(key)),
        Fact::Building(building) => Some(next?.building() == Some(building)),
        Fact::Branch(corridor) => Some(next?.corridor() == Some(corridor) && corridor.path.layer() == 2),
        Fact::Upstairs(floor) => Some(
            beyond(Address::Foyer(next?.building()?), &format!("floor {floor}"))?.to.floor() == next?.floor(),
        ),
        Fact::Locked(key, node) => {
            Some(next?.node() == Some(node) && beyond(node.into(), "door")?.gate == Gate::Key(key))
        }
        Fact::Stairwell(node, floor) => {
            Some(joins(node, floor)? && next?.floor() == Some(node.building().floor(floor)))
        }
        Fact::WayDown(node, floor) => {
            let is_open = beyond(Address::Foyer(node.building()), &format!("floor {floor}")).is_some();
            Some(joins(node, floor)? && is_open && source.place().floor() == Some(node.floor()))
        }
        Fact::Mouth(room) => Some(beyond(room.into(), "mouth")?.to.node() == next?.node()),
        Fact::Spiral(spiral, level) => {
            Some(beyond(Address::Spiral(spiral, level), "mirage")?.to.node() == next?.node())
        }
        Fact::ToolRoom(spiral, level) => {
            lies(beyond(Address::Spiral(spiral, level), "toolroom")?.to, Item::Screwdriver)
        }
        Fact::Cabinet(node, key) => {
            Some(place(beyond(node.into(), "stairwell")?.to)?.fixtures.cabinet?.lock == key)
        }
        Fact::Office(corridor, ref crawl) => {
            let start = beyond(Address::Stairwell(corridor), "vent")?.to;
            let end = crawl.iter().try_fold(start, |at, word| Some(beyond(at, word)?.to))?;
            Some(end == Address::Overseer(corridor.floor) && place(end)?.fixtures.directory)
        }
        Fact::Electrical(node) => Some(place(beyond(node.into(), "electrical")?.to)?.fixtures.breaker),
        Fact::Lift(id, node) => Some(place(node.into())?.kind == Kind::Corridor(Feature::Elevator(id))),
        Fact::Ride(node, floor) => Some(
            beyond(beyond(node.into(), "elevator")?.to, &format!("floor {floor}"))?.to.floor()
                == next?.floor(),
        ),
        Fact::Pliers(pliers, key) => Some(
            pliers.gives().any(|gives| gives == key)
                && lies(world.thread().slip.0.place(), Item::Pliers(pliers))?,
        ),
        Fact::BlueprintRoom(room) => is_room(room, RoomKind::Blueprint),
        Fact::Toolbox(room) => lies(room.into(), Item::Flashlight),
        Fact::Warehouse(node) => lies(beyond(node.into(), "warehouse")?.to, Item::Battery),
        Fact::Darkness(spot) => {
            Some(matches!(place(Address::Void(spot))?.kind, Kind::Void { darkness: true, .. }))
        }
        Fact::Settled(room) => {
            let glowing = world.thread().glowing;
            Some(
                beyond(room.section.into(), "door")?.to == room.into()
                    && glowing.place.node() == Some(room.section)
                    && has_clue(glowing)?,
            )
        }
        Fact::Code => Some(*source == Source::Book(world.thread().glowing)),
        Fact::MasterStair(landing) => Some(beyond(Address::Substair(landing), "master").is_some()),
        Fact::Scroll(call) => {
            Some(has_clue(call)? && world.clue(&Source::Book(call))?.topic == Topic::Scroll)
        }
        Fact::Sign(sign) => Some(usize::from(sign) < CODE_LENGTH),
    }
}
