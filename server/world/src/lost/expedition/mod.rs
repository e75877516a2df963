//! One party's day being lived: its steps, meals and sleeps, and the record that they make.

mod exploring;

use std::collections::BTreeMap;

use super::atlas::Atlas;
use super::minds::Minds;
use super::{
    Chalk, DAY, Doing, Event, ExitTag, Happening, Itinerary, Leaving, Left, Party, Purpose, Spirits, Stay,
    cast,
};
use crate::chance::Dice;
use crate::{Address, Floor, RoomKind, World};

pub(super) const HOUR: u32 = 3_600;
/// How often minds are worn.
const WATCH: u32 = HOUR / 2;
/// Meals that a party can carry.
const FULL_PACKS: u8 = 3;
/// Meals brought by one who walks alone, and knows that there will be no time to look for more.
const PROVIDED: u8 = 6;
/// Days in one of a building's good or bad spells.
const SPELL: u64 = 24;

/// A party under way.
pub(super) struct Expedition<'a> {
    world: &'a World,
    pub dice: Dice,
    pub atlas: Atlas<'a>,
    pub minds: Minds,
    /// The site that they are in.
    pub here: u16,
    /// Seconds since they set out.
    pub clock: u32,
    /// How hard the building bears down today, from 0 to 100.
    gloom: i32,
    rations: u8,
    is_hungry: bool,
    next_watch: u32,
    next_meal: u32,
    next_sleep: u32,
    /// How many events the diary has told, and who has been keeping it.
    written: u16,
    keeper: u8,
    party: Party,
}

/// A building has good spells and bad, which shade into one another.
fn gloom(world: &World, floor: Floor, day: u64) -> i32 {
    let at = |spell: u64| world.seed().hash("lost gloom", (floor.building, spell)) % 101;
    let (spell, into) = (day / SPELL, day % SPELL);
    ((at(spell) * (SPELL - into) + at(spell + 1) * into) / SPELL) as i32
}

impl<'a> Expedition<'a> {
    /// A party that has just come to `start`.
    pub fn muster(world: &'a World, floor: Floor, day: u64, purpose: Purpose, start: Address) -> Self {
        let mut dice = world.seed().dice("lost party", (floor, day));
        let members = match purpose {
            Purpose::Company => {
                let count = *dice.pick(&[2, 3, 3, 3, 4, 4, 4, 4, 5, 6, cast::MOST_MEMBERS]);
                cast::draw(&mut dice, count)
            }
            Purpose::Pilgrim => cast::draw(&mut dice, 1),
            Purpose::Searcher => cast::draw(&mut world.seed().dice("searcher", floor.building), 1),
        };
        let party = Party {
            floor,
            purpose,
            members: members.clone(),
            itinerary: Itinerary { begins: world.dawn(floor, day), ..Itinerary::default() },
            events: Vec::new(),
            spirits: Vec::new(),
            leavings: BTreeMap::new(),
        };
        let mut expedition = Self {
            world,
            atlas: Atlas::new(world, start),
            minds: Minds::new(&mut dice, members),
            here: 0,
            clock: 0,
            gloom: gloom(world, floor, day),
            rations: match purpose {
                Purpose::Company => dice.range(1..=FULL_PACKS.into()) as u8,
                Purpose::Pilgrim | Purpose::Searcher => PROVIDED,
            },
            is_hungry: false,
            next_watch: 0,
            next_meal: dice.range(HOUR..=3 * HOUR),
            next_sleep: dice.range(2 * HOUR..=4 * HOUR),
            written: 0,
            keeper: 0,
            party,
            dice,
        };
        let came_by = expedition.stair();
        expedition.begin(Stay { came_by, ..Stay::default() }, 10);
        expedition.record(Happening::SetOut);
        expedition
    }

    /// The stair by which this place is reached from below, if it is the way in.
    fn stair(&self) -> Option<ExitTag> {
        matches!(self.atlas[self.here].address, Address::Stairhead(_) | Address::Stairwell(_))
            .then(|| ExitTag::of("down"))
    }

    /// Whether anyone is left.
    pub fn lives(&self) -> bool {
        self.minds.number() > 0
    }

    fn now(&self) -> u64 {
        self.party.itinerary.begins + u64::from(self.clock)
    }

    fn begin(&mut self, stay: Stay, seconds: u32) {
        let minds = &self.minds;
        let (number, hope, lucidity) = (minds.number() as u8, minds.hope() as u8, minds.lucidity() as u8);
        if number > 0 {
            self.party.itinerary.stays.push(Stay {
                at: self.clock,
                site: self.here,
                number,
                hope,
                lucidity,
                ..stay
            });
            self.clock += seconds;
        }
    }

    /// Spends some time where they are. Now and then somebody knocks first.
    pub fn spend(&mut self, doing: Doing, seconds: u32) {
        let knocks = doing != Doing::Sleeping && self.dice.one_in(12);
        self.begin(Stay { doing, knocks, ..Stay::default() }, seconds);
    }

    /// Steps next door, at the pace of someone typing, and says whether it is new to them.
    pub fn step(&mut self, to: u16) -> bool {
        if !self.lives() {
            return false;
        }
        let from = std::mem::replace(&mut self.here, to);
        let is_new = self.atlas.enter(to);
        let (left_by, came_by) = (self.atlas[from].exit_to(to), self.atlas[to].exit_to(from));
        let pause = self.dice.range(if is_new { 7..=20 } else { 4..=11 });
        self.begin(Stay { left_by, came_by, ..Stay::default() }, pause);
        is_new
    }

    pub fn record(&mut self, what: Happening) {
        self.party.events.push(Event { time: self.now(), place: self.atlas[self.here].address, what });
    }

    pub fn chalk(&mut self, chalk: Chalk) {
        self.leave(Left::Chalk(chalk));
    }

    fn leave(&mut self, what: Left) {
        let time = self.now();
        self.party.leavings.entry(self.atlas[self.here].address).or_default().push(Leaving { time, what });
    }

    /// Writes down what has happened among them, and marks the spot if it calls for that.
    fn take_news(&mut self) {
        for what in std::mem::take(&mut self.minds.news) {
            self.record(what);
            match what {
                _ if !self.lives() => {}
                Happening::Taken(member)
                | Happening::WanderedOff(member)
                | Happening::StayedBehind(member) => {
                    self.chalk(Chalk::LastSeen(member));
                }
                Happening::Preached(member) => self.chalk(Chalk::Sermon(member)),
                Happening::Held | Happening::Decoyed => self.chalk(Chalk::Danger),
                _ => {}
            }
        }
        self.keeper = self.minds.clearest().map_or(self.keeper, |member| member as u8);
    }

    /// Lets the time that has gone by do its work: they wear, and in a room they eat and sleep when it is due.
    pub fn live(&mut self) {
        while self.next_watch <= self.clock && self.lives() {
            let time = self.party.itinerary.begins + u64::from(self.next_watch);
            self.party.spirits.push(Spirits { time, members: self.minds.spirits() });
            self.next_watch += WATCH;
            // The searcher has a method, and it holds.
            if self.party.purpose != Purpose::Searcher {
                self.minds.wear(&mut self.dice, self.gloom, self.is_hungry);
                self.take_news();
            }
        }
        let Some(room) = self.atlas[self.here].room.filter(|_| self.lives()) else { return };
        if room == RoomKind::Lounge && self.rations < FULL_PACKS {
            self.rations = FULL_PACKS;
            self.record(Happening::FoundLounge);
            self.minds.affect(3, 0, -10);
            let seconds = self.dice.range(20..=90);
            self.spend(Doing::Buying, seconds);
        }
        if self.clock >= self.next_meal || self.is_hungry && self.rations > 0 {
            self.eat();
        }
        if self.clock >= self.next_sleep {
            self.camp(room);
        }
    }

    fn eat(&mut self) {
        self.next_meal = self.clock + self.dice.range(2 * HOUR..=3 * HOUR);
        let was_hungry = std::mem::replace(&mut self.is_hungry, self.rations == 0);
        if !self.is_hungry {
            self.rations -= 1;
            self.record(Happening::Ate);
            self.minds.affect(1, 0, -4);
            let seconds = self.dice.range(60..=240);
            self.spend(Doing::Eating, seconds);
        } else if !was_hungry {
            self.record(Happening::WentHungry);
        }
    }

    fn camp(&mut self, room: RoomKind) {
        self.record(Happening::Camped);
        let (writing, sleeping) = (self.dice.range(60..=200), self.dice.range(900..=1_800));
        self.spend(Doing::Writing, writing);
        self.spend(Doing::Sleeping, sleeping);
        self.minds.affect(if room == RoomKind::Lounge { 5 } else { 2 }, 3, -15);
        self.leave(Left::Camp(self.minds.number() as u8));
        self.leave_diary();
        self.next_sleep = self.clock + self.dice.range(3 * HOUR..=4 * HOUR);
    }

    /// Tears out the leaves written since the last were left.
    fn leave_diary(&mut self) {
        let end = self.party.events.len() as u16;
        let first = std::mem::replace(&mut self.written, end);
        self.leave(Left::Diary { first, end, keeper: self.keeper });
    }

    /// Walks the shortest way that they know to where they came in, and leaves.
    pub fn head_out(&mut self, why: super::Reason) {
        if self.lives() {
            self.record(Happening::HeadedOut(why));
            for site in self.atlas.way(self.here, |_, site| site == 0).into_iter().flatten().rev() {
                self.step(site);
            }
            self.record(Happening::GotOut(self.minds.number() as u8));
        }
    }

    /// Closes the record.
    pub fn finish(mut self) -> Option<Party> {
        let left_by = self.stair().filter(|_| self.lives());
        if !self.lives() {
            self.record(Happening::Gone);
        }
        self.leave_diary();
        let Self { mut party, atlas, here, clock, .. } = self;
        let Itinerary { sites, stays, .. } = &mut party.itinerary;
        stays.push(Stay { at: clock, site: here, left_by, ..Stay::default() });
        debug_assert!(u64::from(clock) < DAY, "a party outlived its day");
        // Only the places that they stood in are kept.
        let mut numbers = Vec::new();
        for stay in stays.iter_mut() {
            numbers.resize(numbers.len().max(usize::from(stay.site) + 1), None);
            stay.site = *numbers[usize::from(stay.site)].get_or_insert_with(|| {
                sites.push(atlas[stay.site].address);
                sites.len() as u16 - 1
            });
        }
        // A copy has no spare room in any of its lists, and a server keeps many parties.
        Some(party.clone())
    }
}
