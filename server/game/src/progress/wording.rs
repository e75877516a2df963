//! Puts a Clue into the voice of whoever left it. The same Clue has the same words for everyone, every time.

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Role, Span};
use endpaper_protocol::window::Window;
use endpaper_world::thread::{CODE_LENGTH, Clue, Fact, Letter, Puzzle, Source, Topic};
use endpaper_world::{Address, CallNumber, Room, World};

use super::{codes, paperwork, puzzles};
use crate::messages::{Slots, exists, fill};

/// A Clue being written out.
pub(super) struct Writer<'a> {
    pub world: &'a World,
    window: &'a Window,
    /// Picks among the forms. It moves on with each use, so that two facts of a kind are put differently.
    variety: u64,
    pub blocks: Vec<Block>,
}

/// Fills a message with a writer's next form: `form!(writer, "file.key", slot = value)`.
macro_rules! form {
    ($writer:expr, $key:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $writer.form($key, &[$((stringify!($slot), &$value)),*])
    };
}

/// The same, as a paragraph.
macro_rules! write_out {
    ($writer:expr, $($message:tt)*) => {{
        let line = $crate::progress::wording::form!($writer, $($message)*);
        $writer.paragraph(line)
    }};
}
pub(super) use {form, write_out};

/// The Clue at `source`, or nothing if there is none.
pub(super) fn written(world: &World, window: &Window, source: &Source) -> Vec<Block> {
    let mut writer =
        Writer::new(world, window, world.seed().hash("clue wording", source.to_string().as_str()) >> 8);
    if let Some(clue) = world.clue(source) {
        writer.clue(source, &clue);
    }
    writer.blocks
}

/// The glowing book's page, to someone who cannot see it.
pub(super) fn blank_page() -> Vec<Block> {
    let text = crate::messages::plain(&fill("letters.glowing.blank", 0, &[]));
    vec![Span::new(Role::Faint, text).into()]
}

/// A letter's name in `letters.toml`, and who wrote it.
fn letter(letter: Letter) -> (&'static str, &'static str) {
    match letter {
        Letter::FirstReport => ("letters.first_report", "anand"),
        Letter::TwoAnswers => ("letters.two_answers", "osei"),
        Letter::ShortCut => ("letters.short_cut", "fenn"),
        Letter::SixAtMeals => ("letters.six_at_meals", "cobb"),
        Letter::SetInType => ("letters.set_in_type", "lund"),
        Letter::SomethingReads => ("letters.something_reads", "anand"),
        Letter::WrongWayUp => ("letters.wrong_way_up", "osei"),
        Letter::TheCount => ("letters.the_count", "cobb"),
        Letter::NearlyFluent => ("letters.nearly_fluent", "lund"),
        Letter::OtherHalf => ("letters.other_half", "lund"),
        Letter::FennsDog => ("letters.fenns_dog", "fenn"),
        Letter::NoReply => ("letters.no_reply", "anand"),
        Letter::IntoTheVents => ("letters.into_the_vents", "osei"),
        Letter::LastReport => ("letters.last_report", "anand"),
    }
}

/// Who wrote a letter.
pub(super) fn author(of: Letter) -> &'static str {
    letter(of).1
}

/// "3 landings up".
pub(super) fn landings(level: i32) -> String {
    let count = level.unsigned_abs();
    format!("{count} landing{} {}", if count == 1 { "" } else { "s" }, if level > 0 { "up" } else { "down" })
}

impl<'a> Writer<'a> {
    pub fn new(world: &'a World, window: &'a Window, variety: u64) -> Self {
        Self { world, window, variety, blocks: Vec::new() }
    }

    pub fn next_variety(&mut self) -> u64 {
        self.variety += 1;
        self.variety
    }

    pub fn form(&mut self, key: &str, slots: &Slots) -> Line {
        fill(key, self.next_variety(), slots)
    }

    pub fn block(&mut self, block: Block) {
        self.blocks.extend((!self.blocks.is_empty()).then_some(Block::Gap));
        self.blocks.push(block);
    }

    pub fn paragraph(&mut self, mut line: Line) {
        line.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = Role::Written);
        if !line.is_empty() {
            self.block(Block::line(line));
        }
    }

    fn sign_off(&mut self, voice: &str) {
        let mut spans = form!(self, &format!("letters.signed.{voice}"));
        spans.iter_mut().for_each(|span| span.role = Role::Emphasis);
        self.block(Block::Paragraph(Paragraph { spans, align: Align::Right, ..Paragraph::default() }));
    }

    pub fn clue(&mut self, source: &Source, clue: &Clue) {
        let (facts, place) = (&clue.facts[..], source.place());
        let building = place.building().map_or('Z', |building| building.letter());
        let voice = match (clue.topic, facts) {
            (Topic::Chair, &[Fact::StudyHall(hall)]) => return self.chair(hall),
            (Topic::FirstSticky, &[Fact::Book(call)]) => return self.first_sticky(call),
            (Topic::Letter(which), facts) => {
                let book = if let [Fact::Half(call)] = facts { call.book } else { 0 };
                write_out!(self, letter(which).0, book = book);
                author(which)
            }
            (Topic::Glowing, _) => {
                write_out!(
                    self,
                    "letters.glowing.text",
                    code = codes::code_in_words(self.world, self.window)
                );
                "lund"
            }
            (Topic::Darkness, _) => self.opening("letters.cap", "fenn"),
            (Topic::Sticky, _) => {
                write_out!(self, "stickies.any");
                self.facts("aside", facts);
                return self.sign_off("noreen");
            }
            (Topic::Margin, _) => {
                let voice = ["anand", "osei", "lund", "cobb", "fenn"][(self.next_variety() / 7 % 5) as usize];
                write_out!(self, &format!("stickies.margin.{voice}"));
                self.facts("margin", facts);
                return self.sign_off(voice);
            }
            (Topic::Storage, [Fact::Sticky(_), ..]) => self.opening("papers.storage.opening", "overseer"),
            (Topic::Storage, _) => {
                write_out!(self, "papers.storage.opening");
                self.opening("papers.storage.no_stickies", "overseer")
            }
            (Topic::Records, _) => {
                paperwork::records(self, place);
                "overseer"
            }
            (Topic::Directory | Topic::Memo, _) => return paperwork::directory(self, place, clue),
            (Topic::Slip, _) => self.opening("papers.slip", "tolliver"),
            (Topic::Sheet(0), _) => self.opening("papers.blueprint.toolbox", "ida"),
            (Topic::Sheet(1), _) => self.opening("papers.blueprint.warehouse", "ida"),
            (Topic::Sheet(_), _) => self.opening("papers.blueprint.darkness", "ida"),
            (Topic::Blueprint, _) => {
                write_out!(self, "papers.blueprint.any", building = building);
                self.facts("drawing", facts);
                return self.sign_off("ida");
            }
            (Topic::Cabinet, _) => return paperwork::cabinet(self, place, facts),
            (Topic::Tag, _) => {
                write_out!(self, "scrolls.tag.opening");
                self.facts("copyist", facts);
                return write_out!(
                    self,
                    if facts.is_empty() { "scrolls.tag.none" } else { "scrolls.tag.rest" }
                );
            }
            (Topic::Scroll, &[Fact::Sign(index)]) => {
                let (sign, number) = codes::sign_in_words(self.world, self.window, index);
                return write_out!(
                    self,
                    "scrolls.piece",
                    place = index + 1,
                    count = CODE_LENGTH,
                    sign = sign,
                    number = number
                );
            }
            (Topic::Chair | Topic::FirstSticky | Topic::Scroll, _) => return,
        };
        self.signed(voice, facts);
    }

    fn opening(&mut self, key: &str, voice: &'static str) -> &'static str {
        write_out!(self, key);
        voice
    }

    /// Facts in somebody's voice, and then their name.
    pub fn signed(&mut self, voice: &str, facts: &[Fact]) {
        self.facts(voice, facts);
        self.sign_off(voice);
    }

    fn chair(&mut self, hall: Room) {
        let node = hall.section;
        let (building, floor, number) = (node.building().letter(), node.floor().number, node.number);
        let (room, corridor, cell) =
            (Address::Room(hall), node.corridor.path.to_string(), hall.cell.to_string());
        let way = form!(
            self,
            "stickies.way",
            building = building,
            floor = floor,
            way = self.world.thread().first_turn
        );
        write_out!(
            self,
            "stickies.chair",
            room = room,
            building = building,
            floor = floor,
            corridor = corridor,
            node = number,
            cell = cell,
            way = way
        );
        self.sign_off("noreen");
    }

    fn first_sticky(&mut self, call: CallNumber) {
        write_out!(self, "stickies.first");
        let mut line = self.sentence("noreen", &Fact::Book(call));
        let cell = call.place.room().map(|room| room.cell.to_string()).unwrap_or_default();
        let page = self.page(&call);
        line.push(Span::plain(" "));
        line.extend(form!(
            self,
            "stickies.call_number",
            cell = cell,
            shelf = call.shelf,
            book = call.book,
            page = page
        ));
        self.paragraph(line);
        self.sign_off("noreen");
    }

    /// A paragraph for each errand, with its puzzle after it.
    pub fn facts(&mut self, voice: &str, facts: &[Fact]) {
        for run in facts.split_inclusive(Fact::is_goal) {
            let line = self.sentences(voice, run);
            self.paragraph(line);
            if let Some(Fact::Hidden(call, puzzle)) = run.last() {
                puzzles::write(self, call, puzzle);
            }
        }
    }

    pub fn sentences(&mut self, voice: &str, facts: &[Fact]) -> Line {
        let sentences = facts.iter().map(|fact| self.sentence(voice, fact)).filter(|line| !line.is_empty());
        Vec::from_iter(sentences).join(&Span::plain(" "))
    }

    fn page(&self, call: &CallNumber) -> u16 {
        self.world.clue_page(call)
    }

    /// One fact. Those that a Clue's opening or a puzzle states come out empty.
    fn sentence(&mut self, voice: &str, fact: &Fact) -> Line {
        let at = fact.address().unwrap_or(Address::Entrance);
        let is_stored = self.world.thread().left.iter().all(|(left_at, _)| *left_at != at);
        let mut say = |name: &str, slots: &Slots| {
            let slots = [slots, &[("room", &at), ("node", &at), ("spot", &at)]].concat();
            self.form(&format!("directions.{voice}.{name}"), &slots)
        };
        let is_voiced = |name: &str| exists(&format!("directions.{voice}.{name}"));
        match *fact {
            Fact::StudyHall(_) => say("study_hall", &[]),
            Fact::Sticky(_) => say("sticky", &[]),
            Fact::Book(call) | Fact::Scroll(call) => self.book(voice, call),
            Fact::Half(call) if is_voiced("half") => self.book(voice, call),
            Fact::Hidden(_, Puzzle::Backwards) if is_voiced("backwards") => say("backwards", &[]),
            Fact::Hidden(_, Puzzle::Backwards) | Fact::Half(_) | Fact::Sign(_) => Line::new(),
            Fact::Hidden(call, _) => say("shelf", &[("shelf", &call.shelf)]),
            Fact::Lore(call, page) => say("lore", &[("call", &call), ("page", &page)]),
            Fact::Key(key, _) if is_stored && is_voiced("stored_key") => {
                say("stored_key", &[("key", &key.letter())])
            }
            Fact::Key(key, _) => say("key", &[("key", &key.letter())]),
            Fact::Building(building) => say("building", &[("building", &building.letter())]),
            Fact::Branch(corridor) => {
                let path = corridor.path.to_string();
                say("branch", &[("corridor", &path), ("hub", &&path[..1]), ("line", &&path[1..])])
            }
            Fact::Upstairs(floor) => say("upstairs", &[("floor", &floor)]),
            Fact::Locked(key, _) => say("locked", &[("key", &key.letter())]),
            Fact::Stairwell(_, floor) => say("stairwell", &[("floor", &floor)]),
            Fact::WayDown(_, floor) => say("way_down", &[("floor", &floor)]),
            Fact::Mouth(_) => say("mouth", &[]),
            Fact::Spiral(_, level) => say("spiral", &[("landings", &landings(level))]),
            Fact::ToolRoom(_, level) => say("tool_room", &[("landings", &landings(level))]),
            Fact::Cabinet(_, key) => say("cabinet", &[("key", &key.letter())]),
            Fact::Office(corridor, ref crawl) => {
                let crawl = crawl.join(", ");
                let route = Span::new(Role::Written, crawl.clone()).sending(crawl);
                say("office", &[("crawl", &route), ("stairwell", &Address::Stairwell(corridor))])
            }
            Fact::Electrical(_) => say("electrical", &[]),
            Fact::Lift(id, _) => say("lift", &[("number", &id)]),
            Fact::Ride(_, floor) => say("elevator", &[("floor", &floor)]),
            Fact::Pliers(pliers, key) => {
                say("pliers", &[("pliers", &pliers.to_string()), ("key", &key.letter())])
            }
            Fact::BlueprintRoom(_) => say("blueprint_room", &[]),
            Fact::Toolbox(_) => say("toolbox", &[]),
            Fact::Warehouse(_) => say("warehouse", &[]),
            Fact::Darkness(_) => say("darkness", &[]),
            Fact::Settled(_) => say("settled", &[]),
            Fact::Code if is_voiced("code") => {
                let code = codes::code_in_words(self.world, self.window);
                form!(self, &format!("directions.{voice}.code"), code = code)
            }
            Fact::Code => Line::new(),
            Fact::MasterStair(landing) => say("master_stair", &[("landings", &landings(landing.level))]),
        }
    }

    fn book(&mut self, voice: &str, call: CallNumber) -> Line {
        let page = self.page(&call);
        form!(self, &format!("directions.{voice}.book"), call = call, page = page)
    }
}
