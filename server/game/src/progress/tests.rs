//! Holds every written form to the rules at the top of `directions.toml` and `puzzles.toml`, by reading it as a
//! program would: from its text alone.

use endpaper_protocol::render;
use endpaper_protocol::window::{Charset, Colours, Window};
use endpaper_world::thread::{Fact, Puzzle, Source};
use endpaper_world::{Address, CallNumber, RoomKind, World};

use super::puzzles;
use super::wording::{Writer, landings};
use crate::messages::number_in_words;

const CUES: &str = "tool room,spiral,mouth,cabinet,stairwell,elevator,study hall,sticky note,electrical,\
    blueprint room,toolbox,warehouse,overseer,darkness,settled,key ,page ,shelf ";
const PUZZLE_CUES: &str =
    "backwards,torn,how many times,change,first letter,missing,twice,comes next,alphabet,o'clock,middle";
/// More than the forms of any message.
const VARIETIES: u64 = 42;

const WINDOW: Window = Window {
    columns: 1000,
    rows: 24,
    charset: Charset::Ascii,
    colours: Colours::None,
    spoken: true,
    map: false,
};

fn paragraphs(writer: &Writer) -> Vec<String> {
    let prose =
        writer.blocks.iter().filter(|block| matches!(block, endpaper_protocol::text::Block::Paragraph(_)));
    let text = |block| render::to_string(std::slice::from_ref(block), &WINDOW);
    prose.map(|block| Vec::from_iter(text(block).split_whitespace()).join(" ")).collect()
}

fn sentences(text: &str) -> Vec<String> {
    text.replace(['?', '!'], ".").split(". ").map(str::to_owned).collect()
}

/// The place that a sentence gives the address of.
fn address_in(sentence: &str) -> Option<Address> {
    let words =
        sentence.split(' ').map(|word| word.trim_end_matches([',', '.'])).filter(|word| word.contains(':'));
    words.filter_map(|word| word.split('/').next()?.parse().ok()).next()
}

/// A fact's cue, and what else its sentence must say.
fn expected(world: &World, fact: &Fact) -> Option<(&'static str, String)> {
    let page = |call: CallNumber| format!("page {}", world.clue_page(&call));
    Some(match *fact {
        Fact::ToolRoom(_, level) => ("tool room", landings(level)),
        Fact::Spiral(_, level) => ("spiral", landings(level)),
        Fact::Mouth(_) => ("mouth", String::new()),
        Fact::Cabinet(_, key) => ("cabinet", format!("key {key}")),
        Fact::Stairwell(_, floor) | Fact::WayDown(_, floor) => ("stairwell", format!("floor {floor}")),
        Fact::Ride(_, floor) => ("elevator", format!("floor {floor}")),
        Fact::Lift(..) => ("elevator", String::new()),
        Fact::StudyHall(_) => ("study hall", String::new()),
        Fact::Sticky(_) => ("sticky note", String::new()),
        Fact::Electrical(_) => ("electrical", String::new()),
        Fact::BlueprintRoom(_) => ("blueprint room", String::new()),
        Fact::Toolbox(_) => ("toolbox", String::new()),
        Fact::Warehouse(_) => ("warehouse", String::new()),
        Fact::Office(_, ref crawl) => ("overseer", format!("\"{}\"", crawl.join(", "))),
        Fact::Darkness(_) => ("darkness", String::new()),
        Fact::Settled(_) => ("settled", String::new()),
        Fact::Key(key, _) => ("key ", format!("key {key}")),
        Fact::Book(call) | Fact::Scroll(call) => ("page ", page(call)),
        Fact::Lore(_, page) => ("page ", format!("page {page}")),
        Fact::Hidden(call, ref puzzle) if *puzzle != Puzzle::Backwards => {
            ("shelf ", format!("shelf {}", call.shelf))
        }
        _ => return None,
    })
}

fn check(world: &World, source: Source) {
    let Some(clue) = world.clue(&source) else { return };
    let wanted =
        Vec::from_iter(clue.facts.iter().filter_map(|fact| Some((fact.address()?, expected(world, fact)?))));
    for variety in 0..VARIETIES {
        let mut writer = Writer::new(world, &WINDOW, variety);
        writer.clue(&source, &clue);
        let all = Vec::from_iter(paragraphs(&writer).iter().flat_map(|text| sentences(text)));
        let stated = Vec::from_iter(all.iter().filter_map(|it| Some((address_in(it)?, it.to_lowercase()))));
        assert_eq!(stated.len(), wanted.len(), "{:?}: {all:#?}", clue.facts);
        for ((at, sentence), (wanted_at, (cue, detail))) in stated.iter().zip(&wanted) {
            let wording = sentence.replace(&at.to_string().to_lowercase(), "");
            assert_eq!(
                (at, CUES.split(',').find(|cue| wording.contains(cue))),
                (wanted_at, Some(*cue)),
                "{sentence}"
            );
            assert!(sentence.contains(&detail.to_lowercase()), "no {detail:?} in {sentence:?}");
        }
    }
}

#[test]
fn every_form_of_every_clue_states_its_facts_and_no_others() {
    let world = World::new("forms");
    let thread = world.thread();
    thread.clues.iter().chain([&thread.slip]).for_each(|(source, _)| check(&world, *source));
    let (building, mut dice) = (thread.study_hall.section.building(), world.seed().dice("test", ()));
    let master = world.master_entrances(thread.elevator)[0];
    let mut places = vec![Address::Overseer(building.floor(2)), Address::ZSpiral(building, 0)];
    places.extend([1, 2].map(|room| Address::Administration(building, room)));
    places.extend((-4..=0).map(|level| Address::MasterStair(master, level)));
    for (floor, kind) in
        [(2, RoomKind::StudyHall), (2, RoomKind::Storage), (13, RoomKind::Blueprint)].repeat(5)
    {
        places.push(world.open_room(&mut dice, building.floor(floor), kind).unwrap().into());
    }
    let spiral = world.spirals(thread.lift.corridor).unwrap()[0];
    for place in places.into_iter().chain([Address::Spiral(spiral, 0)]) {
        let named = world.clue(&Source::Paper(place)).into_iter().flat_map(|clue| clue.facts);
        let named = named.filter_map(|fact| fact.leads_to());
        [Source::Paper(place), Source::Cabinet(place)]
            .into_iter()
            .chain(named)
            .for_each(|it| check(&world, it));
    }
}

/// The number of the book, from a puzzle's paragraphs.
fn solve(paragraphs: &[String]) -> Option<u16> {
    let text = paragraphs[0].to_lowercase();
    let quoted = text.split('"').nth(1).unwrap_or_default();
    let numbers = text.split(|letter: char| !letter.is_ascii_digit()).filter_map(|it| it.parse::<u16>().ok());
    let numbers = Vec::from_iter(numbers);
    let spelt = |word: String| (1..=20).find(|&number| number_in_words(number.into()) == word);
    let cues = Vec::from_iter(PUZZLE_CUES.split(',').filter(|cue| text.contains(cue)));
    match cues[..] {
        ["backwards"] => {
            String::from_iter(quoted.chars().rev()).parse::<CallNumber>().ok().map(|call| call.book)
        }
        ["how many times"] => {
            Some(text.split(|it: char| !it.is_alphabetic()).filter(|it| *it == quoted).count() as u16 - 1)
        }
        ["first letter"] => {
            spelt(sentences(&paragraphs[1].to_lowercase()).iter().map(|it| &it[..1]).collect())
        }
        ["alphabet"] => spelt(quoted.bytes().map(|letter| char::from(letter - 1)).collect()),
        ["change"] => Puzzle::Change(numbers).solve(),
        ["missing"] => Puzzle::Missing(numbers).solve(),
        ["twice"] => Puzzle::Twice(numbers).solve(),
        ["comes next"] => Puzzle::Run(numbers).solve(),
        ["middle"] => Puzzle::Middle(numbers).solve(),
        ["o'clock"] => Puzzle::Clock(numbers[0], numbers[1]).solve(),
        _ => None,
    }
}

#[test]
fn every_form_of_every_puzzle_can_be_solved_from_its_words() {
    let world = World::new("forms");
    let mut dice = world.seed().dice("test", ());
    let mut kinds = std::collections::BTreeSet::new();
    for (book, variety) in (1..=24).flat_map(|book| (0..10).map(move |variety| (book, variety))) {
        let call = CallNumber { place: "G4:B2:7:c2".parse().unwrap(), shelf: 4, book };
        for puzzle in Puzzle::every_kind(&mut dice, book) {
            let mut writer = Writer::new(&world, &WINDOW, variety);
            puzzles::write(&mut writer, &call, &puzzle);
            let text = paragraphs(&writer);
            assert_eq!(solve(&text), Some(book), "{text:#?}");
            kinds.insert(puzzle.name());
        }
    }
    assert_eq!(kinds.len(), 10);
}
