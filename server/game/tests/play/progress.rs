//! The thread, from the first note to the Heart, and each gate on the way.

use endpaper_protocol::window::Charset;
use endpaper_world::layout::END_LANDING;
use endpaper_world::thread::{Fact, Guide, Source, Thread};
use endpaper_world::{Address, CallNumber, Floor, RoomKind};
use serde_json::{Value, json};

use crate::reader::Reader;

impl Reader {
    pub fn thread(&self) -> Thread {
        self.game.world().thread().clone()
    }

    /// Asks until the answer is given, and does as it says. Gives the replies.
    pub fn obey_hint(&mut self) -> String {
        self.get_away();
        let answer = (0..3).map(|_| self.ask("hint")).find(|hint| hint.contains("whenever you like"));
        let answer = answer.unwrap_or_else(|| panic!("no answer at {}", self.here()));
        let typed =
            |label| answer.lines().find_map(|line| Some(line.split_once(label)?.1.trim_matches('\'')));
        let lines = Vec::from_iter(["From here: ", "Then: ", "Type: "].into_iter().filter_map(typed));
        assert!(!lines.is_empty(), "at {}: {answer}", self.here());
        unwrapped(&String::from_iter(lines.into_iter().map(|line| self.ask(line))))
    }

    /// Does nothing but what hints say, not even eating, until a reply has `wanted` in it.
    pub fn obey_hints_until(&mut self, wanted: &str) -> String {
        let found = (0..900).map(|_| self.obey_hint()).find(|reply| reply.contains(wanted));
        found.unwrap_or_else(|| panic!("never saw {wanted:?}; at {}: {}", self.here(), self.ask("hint")))
    }

    pub fn having_done(&mut self, done: Value) {
        self.edit_save("progress", |progress| *progress = done);
    }

    fn carrying(&mut self, items: &[&str]) {
        self.records.extend(items.iter().map(|item| (format!("carried/{item}"), b"1".to_vec())));
        self.reconnect();
    }

    fn read_clue(&mut self, call: CallNumber) -> String {
        let page = self.game.world().clue_page(&call);
        self.stand_at(call.place);
        unwrapped(&self.ask(&format!("read {call}; page {page}")))
    }

    #[track_caller]
    fn is_stopped(&mut self, line: &str, why: &str) {
        let before = self.here();
        self.expect(line, why);
        assert_eq!(self.here(), before, "{line}");
    }
}

/// Text without its line breaks, since a page is narrower than any window.
pub fn unwrapped(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn numbers(code: [u8; 5]) -> String {
    code.map(|symbol| (symbol + 1).to_string()).join(" ")
}

fn powered(thread: &Thread) -> u32 {
    1 << thread.elevator.building.index()
}

#[test]
fn the_hints_alone_win_the_game_even_read_aloud_in_ascii() {
    let mut reader = Reader::new("won");
    (reader.context.window.spoken, reader.context.window.charset) = (true, Charset::Ascii);
    reader.obey_hints_until("Being a true account");
    assert_eq!(reader.here(), Address::Heart);
    let thread = reader.thread();
    for (source, _) in &thread.clues {
        assert!(reader.records.contains_key(&format!("journal/{source}")), "{source} was skipped");
    }
    reader.expect("hint", "nothing left");
    reader.expect("journal", "been to the Heart");
}

#[test]
fn the_first_note_leads_to_english_and_teaches_the_way() {
    for seed in ["one", "two", "three"] {
        let mut reader = Reader::new(seed);
        let thread = reader.thread();
        reader.expect("look", "read note");
        let note = reader.expect("read note", &thread.study_hall.to_string());
        assert!(note.contains("journal") && note.contains("hint"), "{note}");
        let mut guide = Guide::new(reader.game.world(), Address::Entrance);
        guide.run(&thread.errands[0]).unwrap();
        let to_hall = guide.exits.len();
        guide.run(&thread.errands[1]).unwrap();
        let mut commands = Vec::from_iter(guide.exits.iter().map(|exit| exit.word.to_string()));
        commands.insert(to_hall, "read note".to_owned());
        commands.extend([
            format!("read {}.{}", thread.first_book.shelf, thread.first_book.book),
            "skim".to_owned(),
        ]);
        let transcript = String::from_iter(commands.iter().map(|command| reader.ask(command)));
        assert!(commands.len() < 40, "{commands:?}");
        for lesson in ["The note said to go", "Your address is beside", "Report the first", "where ADDRESS"] {
            assert!(transcript.contains(lesson), "{seed}: no {lesson:?} in {transcript}");
        }
    }
}

#[test]
fn the_journal_keeps_each_clue_word_for_word_and_closes_what_is_done() {
    let mut reader = Reader::new("journal");
    let thread = reader.thread();
    reader.expect("journal", "yellow note");
    let note = reader.ask("read note");
    let sent = reader.package("Char.Journal").unwrap();
    assert_eq!(
        (&sent["open"][0]["address"], &sent["clues"]),
        (&json!(thread.study_hall.to_string()), &json!(1))
    );
    let (lead, go) = (&sent["open"][0], json!(format!("go {}", thread.study_hall)));
    assert_eq!((&lead["command"], &lead["spans"][1]["command"], &lead["entry"]), (&go, &go, &json!(1)));
    reader.stand_at(thread.study_hall.into());
    reader.ask("read note");
    reader.ask("look");
    assert_eq!(reader.package("Char.Journal"), None);

    reader.reconnect();
    let open = reader.expect("journal", &format!("Read {}", thread.first_book));
    assert!(!open.contains("Read the note"), "{open}");
    let again = reader.ask("journal 1");
    assert!(again.lines().skip(1).all(|line| note.contains(line)) && again.len() > 400, "{again}");
    assert!(reader.last.changes.is_empty());
    reader.expect("journal 3", "Your journal has 2");
    reader.expect("journal lore", "nothing of the kind");
}

#[test]
fn neither_the_journal_nor_the_first_hints_give_a_puzzle_away() {
    let mut reader = Reader::new("journal");
    let thread = reader.thread();
    let errand = thread.errands.iter().find(|errand| matches!(errand.goal, Fact::Hidden(..))).unwrap();
    let (Source::Book(letter), Fact::Hidden(answer, _)) = (errand.given_by, &errand.goal) else { panic!() };
    thread.pliers.takes().for_each(|key| reader.carrying(&[&format!("key:{key}")]));
    let mut told = reader.read_clue(letter) + &reader.package("Char.Journal").unwrap().to_string();
    told.extend(["journal", "hint", "hint"].map(|line| reader.ask(line)));
    assert!(!told.contains(&answer.to_string()), "{told}");
    reader.expect("hint", &format!("The book is {answer}"));
}

#[test]
fn a_wanderer_is_drawn_back_in_and_told_of_lore() {
    let mut reader = Reader::new("wander");
    let (thread, mut dice) = (reader.thread(), reader.game.world().seed().dice("test", ()));
    let mut lore = 0;
    for floor in (1..=8).map(|number| thread.elevator.building.floor(number)) {
        let hall = reader.game.world().open_room(&mut dice, floor, RoomKind::StudyHall).unwrap();
        reader.stand_at(hall.into());
        let note = reader.ask("read sticky note");
        let Fact::Book(call) = reader.game.world().clue(&Source::Paper(hall.into())).unwrap().facts[0] else {
            continue;
        };
        assert!(note.contains(&call.to_string()) && call.place.node() == Some(hall.section), "{note}");
        assert!(reader.read_clue(call).contains(&thread.first_book.to_string()));
        if let Fact::Lore(call, page) = reader.game.world().clue(&Source::Book(call)).unwrap().facts[0] {
            reader.stand_at(call.place);
            reader.expect(&format!("read {call}; page {page}"), "among the Lore");
            reader.expect("journal lore", &call.to_string());
            lore += 1;
        }
    }
    assert!(lore > 0);
    reader.expect("journal", &format!("Read {}", thread.first_book));
}

#[test]
fn a_locked_section_a_cabinet_the_vents_and_the_thirteenth_floor_each_want_their_key() {
    let mut reader = Reader::new("gates");
    let thread = reader.thread();
    let facts = || thread.clues.iter().flat_map(|(_, clue)| &clue.facts);
    let Some(&Fact::Locked(door_key, door)) = facts().find(|it| matches!(it, Fact::Locked(..))) else {
        panic!()
    };
    let Some(&Fact::Cabinet(node, key)) = facts().find(|it| matches!(it, Fact::Cabinet(..))) else {
        panic!()
    };
    let thirteen = Address::Stairwell(node.corridor.on_floor(Floor::THIRTEENTH));
    let gates = [
        (door.into(), "door", format!("key:{door_key}"), "stamped"),
        (Address::Stairwell(node.corridor), "vent", "screwdriver".to_owned(), "screwdriver"),
        (thirteen, "out", format!("key:{}", node.building().key()), "stamped"),
    ];
    for (at, exit, item, why) in gates {
        reader.stand_at(at);
        reader.is_stopped(exit, why);
        reader.carrying(&[&item]);
        reader.ask(exit);
        assert_ne!(reader.here(), at, "{item}");
    }
    reader.stand_at(Address::Stairwell(node.corridor));
    assert!(!reader.expect("open cabinet", &format!("stamped {key}")).contains("office"));
    reader.carrying(&[&format!("key:{key}")]);
    reader.expect("open cabinet", "office\"");
}

#[test]
fn elevators_want_their_own_buildings_power() {
    let mut reader = Reader::new("gates");
    let thread = reader.thread();
    for (floor, opens) in [(thread.unlit.floor(), false), (thread.elevator.building.floor(9), true)] {
        reader.stand_at(Address::Electrical(floor));
        reader.expect("pull switch", "have power");
        reader.expect("turn on the power", "welded");
        reader.stand_at(thread.lift.into());
        reader.ask("elevator; press 14");
        assert_eq!(reader.here().floor().unwrap().number == 14, opens);
    }
    reader.is_stopped("press 13", "Only a stairwell");
    reader.is_stopped("push button 14", "This is floor 14");
}

#[test]
fn only_a_light_moves_the_darkness_and_only_then_does_the_book_glow() {
    let mut reader = Reader::new("gates");
    let thread = reader.thread();
    assert!(reader.read_clue(thread.glowing).contains("page is blank"));
    reader.stand_at(Address::Void(thread.darkness));
    assert!(!reader.ask("shine light").contains("cap"));
    reader.carrying(&["flashlight"]);
    assert!(!reader.ask("shine light").contains("cap"));
    let other = reader.game.world().darknesses().into_iter().find(|&spot| spot != thread.darkness).unwrap();
    reader.stand_at(Address::Void(other));
    assert!(!reader.ask("shake flashlight; shine light").contains("cap"));

    reader.stand_at(Address::Void(thread.darkness));
    reader.expect("shake flashlight; shine the light on the darkness", &thread.unlit.to_string());
    assert!(!reader.ask("look").contains("standing apart"));
    reader.carrying(&["battery"]);
    reader.ask("light on");
    assert!(reader.read_clue(thread.glowing).contains("page is blank"));
    reader.stand_at(reader.game.world().section(thread.unlit).unwrap().entrance().into());
    let mut shown = reader.ask("light off");
    while let Some((_, rest)) = shown.split_once("green glow, from the ") {
        shown = reader.ask(rest.split('.').next().unwrap());
    }
    assert_eq!(reader.here(), thread.glowing.place);
    assert!(unwrapped(&reader.ask("read glowing book")).contains("in this order"));
    assert_eq!(reader.package("Book.Page").unwrap()["form"], "glowing");
}

#[test]
fn the_keypad_wants_power_the_right_code_and_for_it_to_have_been_read() {
    let mut reader = Reader::new("gates");
    let thread = reader.thread();
    let (right, mut backwards) = (format!("press {}", numbers(thread.code)), thread.code);
    backwards.reverse();
    reader.stand_at(Address::Elevator(thread.lift.floor(), thread.elevator.id));
    reader.having_done(json!({ "knows_code": true }));
    reader.is_stopped(&right, "no power");
    reader.having_done(json!({ "powered": powered(&thread), "moved": true }));
    reader.is_stopped(&right, "not read it for yourself");
    reader.having_done(json!({ "powered": powered(&thread), "knows_code": true }));
    reader.is_stopped("below", "wants a code");
    reader.is_stopped(&format!("press {}", numbers(backwards)), "all go out");
    reader.is_stopped("press wheel fork", "waiting for five");
    reader.is_stopped("press wheel spoon", "spoon");
    reader.ask(&right.replace("press", "enter"));
    assert_eq!(reader.here(), Address::SubBasement(thread.elevator));
    reader.ask("elevator; below");
    assert!(reader.here().is_below());
}

#[test]
fn the_heart_wants_all_five_signs_read_and_given_in_order() {
    let mut reader = Reader::new("gates");
    let thread = reader.thread();
    let stair = reader.game.world().master_entrances(thread.elevator)[0];
    let mut signs = vec![String::new(); 5];
    for level in END_LANDING + 1..=0 {
        reader.stand_at(Address::MasterStair(stair, level));
        let tag = reader.ask("read tag");
        for call in tag.split_whitespace().filter_map(|word| word.trim_end_matches([',', '.']).parse().ok()) {
            let page = reader.read_clue(call);
            let after =
                |cue| page.rsplit_once(cue).unwrap().1.split(|it: char| !it.is_ascii_digit()).next().unwrap();
            signs[after(" sign ").parse::<usize>().unwrap() - 1] = after("number ").to_owned();
        }
    }
    let (right, read) = (format!("press {}", signs.join(" ")), reader.records["progress"].clone());
    signs.swap(0, 4);
    reader.stand_at(Address::MasterStair(stair, END_LANDING));
    reader.expect("examine door", "by name, by number");
    reader.having_done(json!({ "descended": true, "signs": 0b11011 }));
    reader.is_stopped(&right, "you have read 4");
    reader.having_done(serde_json::from_slice(&read).unwrap());
    reader.is_stopped("heart", "passcode");
    reader.is_stopped(&format!("press {}", signs.join(" ")), "pushed back out");
    reader.reconnect();
    let tapped = reader.package("Char.Journal").unwrap()["open"][0]["spans"][1]["command"].clone();
    let saved = reader.records.clone();
    for line in [tapped.as_str().unwrap(), &right] {
        reader.records.clone_from(&saved);
        reader.reconnect();
        reader.ask(line);
        assert_eq!(reader.here(), Address::Heart);
    }
}

#[test]
fn spoiling_the_pliers_turns_up_a_spare_key() {
    let mut reader = Reader::new("spoilt");
    let thread = reader.thread();
    reader.obey_hints_until("have power");
    let key = thread.elevator.building.key();
    while !reader.ask("journal").lines().nth(1).unwrap().contains("Clamp key") {
        reader.obey_hint();
    }
    reader.stand_at(thread.slip.0.place());
    let wrong = thread.pliers.gives().find(|&other| other != key).unwrap();
    reader.expect(&format!("clamp {} {wrong}", thread.pliers), "slip of paper");
    reader.expect("journal", &format!("Take key {key}"));
    reader.obey_hints_until("SHEET 1 OF 3");
}

#[test]
fn someone_who_joins_at_the_directory_is_sent_back_only_for_what_they_need() {
    let mut reader = Reader::new("late");
    let thread = reader.thread();
    reader.stand_at(Address::Overseer(thread.lift.floor()));
    reader.ask("read directory");
    let spare = thread.errands.iter().rfind(|errand| matches!(errand.goal, Fact::Key(..))).unwrap();
    reader.stand_at(spare.goal.address().unwrap());
    reader.expect("take key", "stamped");
    reader.stand_at(Address::Entrance);
    reader.obey_hints_until("SHEET 1 OF 3");
    assert_eq!(reader.records.keys().filter(|key| key.starts_with("journal/")).count(), 2);
}

#[test]
fn someone_who_went_down_by_another_building_is_shown_a_way_back() {
    let mut reader = Reader::new("late");
    let building = reader.thread().unlit.building();
    reader.having_done(json!({ "powered": 1 << building.index(), "knows_code": true, "descended": true }));
    reader.obey_hints_until("Being a true account");
}

#[test]
fn a_nudge_is_about_where_the_player_is_and_the_right_corridors_have_traces() {
    let mut reader = Reader::new("one");
    let thread = reader.thread();
    let Some(Address::Room(room)) = thread.errands[2].goal.address() else { panic!() };
    reader.read_clue(thread.first_book);
    let places = [
        (Address::Entrance, "right building yet"),
        (room.section.into(), "which door"),
        (room.into(), "This is the room"),
    ];
    for (place, nudge) in places {
        reader.having_done(json!({}));
        reader.stand_at(place);
        reader.expect("hint", nudge);
    }
    let mut reader = Reader::new("one");
    let walked = String::from_iter((0..12).map(|_| reader.obey_hint()));
    assert_eq!(walked.matches("initialled by five people").count(), 1, "{walked}");
}

#[test]
fn the_darkness_meets_a_player_at_the_door_of_the_section_where_it_settled() {
    for (light, greeting) in [("light off", "looking for the boy"), ("light on", "run from this light")] {
        let mut reader = Reader::new("gates");
        reader.give(&[("flashlight", 1), ("battery", 1)]);
        reader.stand_at(reader.thread().unlit.into());
        assert!(!reader.ask("door").contains("It is in here"));
        reader.edit_save("progress", |progress| progress["moved"] = true.into());
        reader.ask(&format!("out; {light}"));
        reader.expect("door", greeting);
        reader.expect("touch the darkness", "like a purr");
        reader.expect("light off; x glow", "watch dial");
        assert!(
            !reader.expect("look", "glow").contains("with a poster")
                && !reader.ask("look").contains("with posters")
        );
    }
}

#[test]
fn the_darkness_can_be_petted_fed_and_whistled_to() {
    let mut reader = Reader::new("gates");
    reader.stand_at(reader.thread().unlit.into());
    reader.edit_save("progress", |progress| progress["moved"] = true.into());
    reader.ask("door");
    reader.expect("pet the dog", "like a purr");
    reader.expect("feed darkness", "never really the biscuits");
    reader.expect("whistle", "lifts its head");
}
