//! Checks that every Clue is true, and that the thread can be followed to the Heart with only what it hands out.
//!
//! Facts are checked against [`World::place`], which is what a player meets, and never against the look-ups that
//! they were written from.

use super::{CODE_LENGTH, Clue, Errand, Fact, Guide, Puzzle, Source, Topic};
use crate::books::English;
use crate::things::Item;
use crate::{
    Address, Exit, Feature, Floor, Gate, KeyLetter, Kind, Node, Passage, Place, Room, RoomKind, Way, World,
};

/// Commands in which someone who follows the first note must be reading English in a book.
const FIRST_ENGLISH: usize = 40;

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

/// Someone following the thread, with only what it has given them.
struct Follower<'a> {
    world: &'a World,
    guide: Guide<'a>,
    read: Vec<Source>,
    held: Vec<Item>,
    /// Exits of the guide's that have been checked.
    passed: usize,
    /// Commands other than steps.
    acts: usize,
}

/// Checks the main thread from the Entrance to the Heart. Gives the steps and actions that it takes.
pub fn check_thread(world: &World) -> Result<usize, Untrue> {
    let thread = world.thread();
    thread
        .clues
        .iter()
        .chain([&thread.slip])
        .try_for_each(|(source, clue)| check_clue(world, source, clue))?;
    let (guide, read) = (Guide::new(world, Address::Entrance), vec![Source::Paper(Address::Entrance)]);
    let mut follower = Follower { world, guide, read, held: Vec::new(), passed: 0, acts: 1 };
    for errand in &thread.errands {
        follower.run(errand)?;
        let is_late = errand.goal == Fact::Book(thread.first_book) && follower.commands() > FIRST_ENGLISH;
        require(!is_late, follower.guide.at, || {
            format!("the first English takes {} commands", follower.commands())
        })?;
    }
    follower.finish()?;
    let took = |wanted: fn(&Exit) -> bool| follower.guide.exits.iter().any(wanted);
    let ways: [(_, fn(&Exit) -> bool); 8] = [
        ("mouth", |exit| exit.way == Way::Mouth),
        ("stairwell", |exit| matches!(exit.to, Address::Stairwell(_))),
        ("Z-spiral", |exit| matches!(exit.to, Address::ZSpiral(..))),
        ("building spiral", |exit| exit.passage == Passage::Mirage && exit.to.room().is_some()),
        ("vent", |exit| exit.way == Way::Vent),
        ("elevator", |exit| exit.gate == Gate::Power),
        ("Void", |exit| exit.way == Way::Ground),
        ("13th floor", |exit| exit.to.is_on_thirteen()),
    ];
    for (name, way) in ways {
        require(took(way), Address::Heart, || format!("the thread needs no {name}"))?;
    }
    Ok(follower.commands())
}

impl Follower<'_> {
    fn commands(&self) -> usize {
        self.guide.exits.len() + self.acts
    }

    fn holds(&self, key: KeyLetter) -> bool {
        self.held.contains(&Item::Key(key))
    }

    fn place(&self) -> Result<Place, Untrue> {
        self.world.place(&self.guide.at).map_err(|why| Untrue { at: self.guide.at, rule: why.to_string() })
    }

    /// Checks the gates on the steps just taken.
    fn pass(&mut self, arrived: Option<()>) -> Result<(), Untrue> {
        let thread = self.world.thread();
        let signs =
            self.read.iter().filter(|source| matches!(source.place(), Address::MasterStair(..))).count();
        for exit in &self.guide.exits[self.passed..] {
            let opens = match exit.gate {
                Gate::Open => true,
                Gate::Key(key) => self.holds(key),
                Gate::Screwdriver => self.held.contains(&Item::Screwdriver),
                Gate::ScrewdriverAndKey(key) => self.held.contains(&Item::Screwdriver) && self.holds(key),
                Gate::Power => self.guide.powered,
                Gate::Keypad => self.guide.powered && self.read.contains(&Source::Book(thread.glowing)),
                Gate::Passcode => signs == CODE_LENGTH,
            };
            require(opens, exit.to, || format!("the thread comes here without {:?}", exit.gate))?;
        }
        self.passed = self.guide.exits.len();
        require(arrived.is_some(), self.guide.at, || "the thread's directions stop here".to_owned())
    }

    fn run(&mut self, errand: &Errand) -> Result<(), Untrue> {
        require(self.read.contains(&errand.given_by), errand.given_by.place(), || {
            "nothing leads to this Clue".to_owned()
        })?;
        let arrived = self.guide.run(errand);
        self.pass(arrived)?;
        let (place, here) = (self.place()?, self.guide.at);
        if let Some(Fact::Mouth(_) | Fact::Spiral(..)) = errand.directions.last() {
            let lock = here.node().and_then(|section| self.world.lock_on(section));
            require(lock.is_some_and(|key| !self.holds(key)), here, || {
                "its own door would have done".to_owned()
            })?;
        }
        self.acts += if matches!(errand.goal.leads_to(), Some(Source::Book(_))) { 2 } else { 1 };
        self.read.extend(errand.goal.leads_to());
        let needed = match errand.goal {
            Fact::Cabinet(_, key) => vec![Item::Key(key)],
            Fact::Darkness(_) => vec![Item::Flashlight, Item::Battery],
            Fact::Pliers(pliers, _) => {
                pliers.takes().flat_map(|key| [Item::Key(key); 2]).chain([Item::Pliers(pliers)]).collect()
            }
            _ => Vec::new(),
        };
        let count = |items: &[Item], item: &Item| items.iter().filter(|&other| other == item).count();
        let lacking = needed.iter().find(|item| count(&self.held, item) < count(&needed, item));
        require(lacking.is_none(), here, || format!("the thread comes here without {lacking:?}"))?;
        match errand.goal {
            Fact::Key(key, _) | Fact::Pliers(_, key) => self.held.push(Item::Key(key)),
            Fact::ToolRoom(..) | Fact::Toolbox(_) | Fact::Warehouse(_) => {
                let finds = self.world.holdings(&place).finds.into_iter().map(|find| find.item);
                self.held.extend(finds.filter(|item| !matches!(item, Item::Key(_))));
            }
            Fact::Electrical(node) => {
                self.guide.powered = node.building() == self.world.thread().elevator.building
            }
            Fact::Settled(_) => self.read.push(Source::Book(self.world.thread().glowing)),
            _ => {}
        }
        Ok(())
    }

    /// From the elevator to the Heart, by the cabinet and the tags.
    fn finish(&mut self) -> Result<(), Untrue> {
        let arrived = self.guide.take("below").and_then(|()| self.guide.take("substair"));
        self.pass(arrived)?;
        let (cabinet, here) = (self.place()?.fixtures.cabinet, self.guide.at);
        require(cabinet.is_some_and(|it| self.holds(it.lock)), here, || {
            "the thread cannot open this cabinet".to_owned()
        })?;
        check_place(self.world, here)?;
        let mut arrived = self.guide.search(|place| matches!(place, Address::MasterStair(..)));
        while arrived.is_some() && self.place()?.exit("heart").is_none() {
            check_place(self.world, self.guide.at)?;
            for fact in self.world.clue(&Source::Paper(self.guide.at)).into_iter().flat_map(|tag| tag.facts) {
                let Fact::Scroll(call) = fact else { continue };
                self.read.push(Source::Book(call));
                self.acts += 2;
            }
            self.acts += 1;
            arrived = self.guide.take("down");
        }
        arrived = arrived.and_then(|()| self.guide.take("heart"));
        self.acts += 3;
        self.pass(arrived)
    }
}
