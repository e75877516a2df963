//! Follows the main thread to the Heart, holding only what it hands out.

use super::{Untrue, check_clue, check_place, require};
use crate::things::Item;
use crate::thread::{CODE_LENGTH, Errand, Fact, Guide, Source};
use crate::{Address, Exit, Gate, KeyLetter, Passage, Place, Way, World};

/// Commands in which someone who follows the first note must be reading English in a book.
const FIRST_ENGLISH: usize = 40;

/// Whether an exit is of one sort.
type Sort = fn(&Exit) -> bool;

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
    let took = |wanted: Sort| follower.guide.exits.iter().any(wanted);
    let ways: [(_, Sort); 8] = [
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
