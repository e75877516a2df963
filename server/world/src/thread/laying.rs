//! Lays the main thread. Each leg picks its destination first, and then writes the Clue that leads there.

use super::scout::Scout;
use super::{
    CODE_LENGTH, Clue, DOOR_SIGNS, Errand, Fact, KEYPAD_SYMBOLS, Letter, Puzzle, Source, Thread, Topic,
};
use crate::things::{Item, Pliers};
use crate::{Address, Building, CallNumber, Elevator, Floor, KeyLetter, Node, Room, RoomKind, World};

/// A laying fails if it comes out too short or a building lacks something rare, and each try picks its buildings afresh.
const TRIES: u32 = 1000;

/// The least [`remoteness`] of a thread: below it, some could be won in under 1,500 commands.
const REMOTE_ENOUGH: u32 = 1075;
/// Tries after which that is gradually lowered.
const STRICT_TRIES: u32 = 200;

/// A thread, so far as it has been laid.
struct Laying<'a> {
    scout: Scout<'a>,
    clues: Vec<(Source, Clue)>,
    left: Vec<(Address, Item)>,
    /// Where the next Clue is to be read.
    at: Source,
    /// The keys given out so far, and the one that must not be.
    keys: Vec<KeyLetter>,
}

impl Thread {
    pub(crate) fn lay(world: &World) -> Self {
        let attempt = |attempt| {
            let scout = Scout::new(world, attempt);
            let at = Source::Paper(Address::Entrance);
            Laying { scout, clues: Vec::new(), left: Vec::new(), at, keys: Vec::new() }.whole(attempt)
        };
        (0..TRIES).find_map(attempt).expect("about half of all layings succeed")
    }
}

impl Laying<'_> {
    fn whole(mut self, attempt: u32) -> Option<Thread> {
        // The nearest beginning is kept unless it seems to be the reason for failing.
        let (first_turn, study_hall, first_book) = self.scout.beginning(attempt as usize / 8 % 8)?;
        let home = study_hall.section.building();
        let tower = self.scout.building(3..=3, &[home])?;
        let second = self.scout.building(2..=2, &[home, tower])?;
        let third = self.scout.building(2..=3, &[home, tower, second])?;
        let fourth = self.scout.building(2..=3, &[home, tower, second, third])?;
        let last = self.scout.building(2..=3, &[home, tower, second, third, fourth])?;
        self.keys.push(tower.key());

        self.write(Topic::Chair, vec![Fact::StudyHall(study_hall)]);
        self.write(Topic::FirstSticky, vec![Fact::Book(first_book)]);
        let first_key = self.first_letters(study_hall.section.floor(), second)?;
        let floor = self.scout.open_floor(tower);
        let (cabinet, cabinet_key) = self.scout.cabinet(floor, &self.keys)?;
        self.keys.push(cabinet_key);
        let second_key = self.later_letters([third, fourth], floor, cabinet_key)?;

        let (spiral, level) = self.scout.tool_room(floor)?;
        self.letter(
            Letter::IntoTheVents,
            vec![Fact::ToolRoom(spiral, level), Fact::Cabinet(cabinet, cabinet_key)],
        );
        self.write(Topic::Cabinet, vec![self.scout.world.office_fact(cabinet.corridor)?]);
        let (elevator, lift) = self.scout.elevator(floor)?;
        let tools = Address::ToolRoom(spiral);
        let (pliers, first_sheet) = self.memo(lift, [first_key, second_key], tools)?;
        let toolboxes = self.sheets(lift, first_sheet)?;

        let darkness = *self.scout.dice.pick(&self.scout.world.darknesses());
        self.write(Topic::Sheet(2), vec![Fact::Darkness(darkness)]);
        let far_floor = self.scout.open_floor(last);
        let glowing = self.scout.open_book(far_floor)?;
        let unlit = glowing.place.node()?;
        self.write(Topic::Darkness, vec![Fact::Settled(self.scout.world.section(unlit).ok()?.entrance())]);
        self.at = Source::Book(glowing);
        self.last_letters(elevator, lift)?;

        let (ride, spare) = self.room_by_elevator(lift)?;
        let facts = vec![ride, self.leave_key(tower.key(), spare)];
        let slip = (Source::Paper(tools), Clue { topic: Topic::Slip, facts });
        // A Library whose buildings are all small gets a shorter thread, rather than none.
        let enough = REMOTE_ENOUGH.saturating_sub(5 * attempt.saturating_sub(STRICT_TRIES));
        let errands = Some(errands(&self.clues)).filter(|it| remoteness(self.scout.world, it) >= enough)?;
        Some(Thread {
            errands,
            slip,
            first_turn,
            study_hall,
            first_book,
            first_sheet,
            elevator,
            lift,
            pliers,
            darkness,
            unlit,
            glowing,
            code: self.some_of(KEYPAD_SYMBOLS),
            passcode: self.some_of(DOOR_SIGNS),
            walls: self.some_of(Building::COUNT as u8).map(|index| Building::from_index(index.into())),
            toolboxes,
            clues: self.clues,
            left: self.left,
        })
    }

    /// Five plain letters in the first building, each teaching one way of getting about. Gives the key that they hand out.
    fn first_letters(&mut self, floor: Floor, next: Building) -> Option<KeyLetter> {
        let book = self.scout.branch_book(floor)?;
        self.letter(Letter::FirstReport, vec![Fact::Branch(book.place.corridor()?), Fact::Book(book)]);

        let locked_floor = self.scout.open_floor(next);
        let (behind_lock, key) = self.scout.locked_room(locked_floor, &self.keys)?;
        let open_floors = self.scout.world.building(floor.building).open_floors;
        let upstairs = floor.building.floor(floor.number % open_floors + 1);
        let book = self.scout.open_book(upstairs)?;
        let facts = vec![self.key_nearby(key)?, Fact::Upstairs(upstairs.number), Fact::Book(book)];
        self.letter(Letter::TwoAnswers, facts);

        let (mouth, room) = self.scout.mouth(upstairs, &self.keys)?;
        let book = self.scout.book(room)?;
        self.letter(Letter::ShortCut, vec![mouth, Fact::Book(book)]);

        let (ascent, room, stairs) = self.scout.round_trip(upstairs)?;
        let book = self.scout.book(room)?;
        self.letter(Letter::SixAtMeals, vec![ascent.up(), Fact::Book(book)]);

        let book = self.scout.book(behind_lock)?;
        let locked = Fact::Locked(key, behind_lock.section);
        self.letter(Letter::SetInType, vec![stairs.down(), Fact::Building(next), locked, Fact::Book(book)]);
        Some(key)
    }

    /// The letters with puzzles, through three more buildings to `last`. Gives the second key that they hand out.
    fn later_letters(
        &mut self,
        [third, fourth]: [Building; 2],
        last: Floor,
        cabinet: KeyLetter,
    ) -> Option<KeyLetter> {
        let floor = self.scout.open_floor(third);
        let (behind_lock, key) = self.scout.locked_room(floor, &self.keys)?;
        let key_fact = self.key_nearby(key)?;
        let (spiral, room, stairs) = self.scout.spiral(self.at.place().floor()?, &self.keys)?;
        let facts = vec![key_fact, spiral, self.scout.hidden(room)?];
        self.letter(Letter::SomethingReads, facts);

        let locked = Fact::Locked(key, behind_lock.section);
        let facts = vec![stairs.down(), Fact::Building(third), locked, self.scout.hidden(behind_lock)?];
        self.letter(Letter::WrongWayUp, facts);

        let (ascent, room, stairs) = self.scout.round_trip(floor)?;
        let facts = vec![self.key_nearby(cabinet)?, ascent.up(), self.scout.hidden(room)?];
        self.letter(Letter::TheCount, facts);

        let (whole, half) = (self.scout.open_book(floor)?, self.scout.open_book(floor)?);
        let facts = vec![stairs.down(), Fact::Hidden(whole, Puzzle::Torn(half)), Fact::Book(half)];
        self.letter(Letter::NearlyFluent, facts);
        self.letter(Letter::OtherHalf, vec![Fact::Half(whole)]);

        let floor = self.scout.open_floor(fourth);
        let (mouth, room) = self.scout.mouth(floor, &self.keys)?;
        let facts = vec![Fact::Building(fourth), mouth, self.scout.hidden(room)?];
        self.letter(Letter::FennsDog, facts);

        let room = self.scout.open_room(last, RoomKind::Stacks)?;
        let facts = vec![Fact::Building(last.building), self.scout.hidden(room)?];
        self.letter(Letter::NoReply, facts);
        Some(key)
    }

    /// The directory and its memo: power, two spare keys, and the way onto 13. Gives the pliers and the first Blueprint Room.
    fn memo(&mut self, lift: Node, spares: [KeyLetter; 2], tools: Address) -> Option<(Pliers, Room)> {
        let building = lift.building();
        let mut facts = self.scout.world.directory_facts(lift.floor());
        for key in spares {
            let (ride, room) = self.room_by_elevator(lift)?;
            facts.extend([ride, self.leave_key(key, room)]);
        }
        let mut gives = Vec::from_iter(KeyLetter::all().filter(|key| !self.keys.contains(key)));
        self.scout.dice.shuffle(&mut gives);
        gives[self.scout.dice.index(3)] = building.key();
        let pliers = Pliers::new(&spares, &gives[..3])?;
        self.left.push((tools, Item::Pliers(pliers)));

        let stairwell = self.scout.open_stairwell(lift.floor())?;
        let sheet = self.scout.open_room(building.floor(Floor::THIRTEENTH), RoomKind::Blueprint)?;
        facts.push(Fact::Pliers(pliers, building.key()));
        facts.extend([Fact::Stairwell(stairwell, Floor::THIRTEENTH), Fact::BlueprintRoom(sheet)]);
        self.write(Topic::Memo, facts);
        Some((pliers, sheet))
    }

    /// The first two Blueprints. Gives every building's toolbox, since the first names one.
    fn sheets(&mut self, lift: Node, first: Room) -> Option<[Room; Building::COUNT]> {
        let (thirteenth, building) = (first.section.floor(), lift.building());
        let (ride, toolbox) = self.room_by_elevator(lift)?;
        let next = self.scout.open_room(thirteenth, RoomKind::Blueprint)?;
        self.write(Topic::Sheet(0), vec![ride, Fact::Toolbox(toolbox), Fact::BlueprintRoom(next)]);

        let warehouse = self.scout.world.warehouse_node(building);
        let floor = warehouse.floor().number;
        let mut facts = Vec::from_iter((floor != lift.floor().number).then_some(Fact::Ride(lift, floor)));
        let next = self.scout.open_room(thirteenth, RoomKind::Blueprint)?;
        facts.extend([Fact::Warehouse(warehouse), Fact::BlueprintRoom(next)]);
        self.write(Topic::Sheet(1), facts);

        let mut toolboxes = [toolbox; Building::COUNT];
        for other in Building::all().filter(|&other| other != building) {
            let floor = self.scout.open_floor(other);
            toolboxes[other.index()] = self.scout.open_room(floor, RoomKind::Stacks)?;
        }
        Some(toolboxes)
    }

    /// The glowing book, and the last report, which says what to do below.
    fn last_letters(&mut self, elevator: Elevator, lift: Node) -> Option<()> {
        let (ride, room) = self.room_by_elevator(lift)?;
        let facts = vec![Fact::Code, ride, self.scout.hidden(room)?];
        self.write(Topic::Glowing, facts);
        let car = self.scout.world.elevator_node(room.section.floor(), elevator.id).ok()?;
        self.letter(Letter::LastReport, vec![Fact::Lift(elevator.id, car)]);
        Some(())
    }

    /// Leaves a Clue where the last one led, and moves on to where this one leads.
    fn write(&mut self, topic: Topic, facts: Vec<Fact>) {
        let next = facts.iter().rev().find_map(Fact::leads_to);
        self.clues.push((self.at, Clue { topic, facts }));
        self.at = next.unwrap_or(self.at);
    }

    fn letter(&mut self, letter: Letter, facts: Vec<Fact>) {
        self.write(Topic::Letter(letter), facts);
    }

    fn leave_key(&mut self, key: KeyLetter, room: Room) -> Fact {
        self.keys.push(key);
        self.left.push((room.into(), Item::Key(key)));
        Fact::Key(key, room)
    }

    /// Leaves a key in the section where the next Clue is read.
    fn key_nearby(&mut self, key: KeyLetter) -> Option<Fact> {
        let Source::Book(CallNumber { place: Address::Room(here), .. }) = self.at else { return None };
        let room = self.scout.another_room(here)?;
        Some(self.leave_key(key, room))
    }

    /// A room on a floor beyond the open staircases, and the ride there from `lift`.
    fn room_by_elevator(&mut self, lift: Node) -> Option<(Fact, Room)> {
        let floor = self.scout.high_floor(lift.building());
        Some((Fact::Ride(lift, floor.number), self.scout.open_room(floor, RoomKind::Stacks)?))
    }

    /// Different numbers below `bound`, in no order.
    fn some_of(&mut self, bound: u8) -> [u8; CODE_LENGTH] {
        let mut all = Vec::from_iter(0..bound);
        self.scout.dice.shuffle(&mut all);
        std::array::from_fn(|index| all[index])
    }
}

/// What the Clues ask for, in an order that wins without going anywhere twice.
fn errands(clues: &[(Source, Clue)]) -> Vec<Errand> {
    let mut errands = Vec::new();
    let (mut put_off, mut carried) = (Vec::new(), Vec::new());
    for (source, clue) in clues {
        for mut errand in clue.errands(*source) {
            errand.directions.splice(..0, carried.drain(..));
            match errand.goal {
                // The other half has to be fetched first, and repeats this goal.
                Fact::Hidden(_, Puzzle::Torn(_)) => carried = errand.directions,
                // All three Blueprints are read before leaving the 13th floor, and the code is used last.
                Fact::Toolbox(_) | Fact::Warehouse(_) | Fact::Code => put_off.push(errand),
                Fact::Darkness(_) => errands.extend(put_off.drain(..).chain([errand])),
                _ => errands.push(errand),
            }
        }
    }
    errands.extend(put_off);
    errands
}

/// A measure of how far the errands are from their stairheads, all told. It follows the length of the game
/// closely enough to stand in for walking it.
fn remoteness(world: &World, errands: &[Errand]) -> u32 {
    let depth = |node: Node| {
        let plan = world.building(node.building());
        let lines = node.corridor.path.lines();
        let across = |(layer, &line): (usize, &u8)| {
            let number = if layer + 1 == lines.len() { node.number } else { plan.branch };
            let round = line.min(plan.lines - line) * plan.connection;
            u32::from(
                if line == 0 { plan.size - number } else { plan.size - plan.connection + round + number / 2 }
                    + 1,
            )
        };
        lines.iter().enumerate().map(across).sum::<u32>()
    };
    let facts = errands.iter().flat_map(|errand| errand.directions.iter().chain([&errand.goal]));
    facts.filter_map(|fact| fact.address()?.node()).map(depth).sum()
}
