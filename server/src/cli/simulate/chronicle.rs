//! The most eventful parties of a run, told in order, and a reckoning of them all.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::Range;

use endpaper_game::{Chronicler, introduced};
use endpaper_protocol::render;
use endpaper_protocol::text::{Block, Paragraph, Span};
use endpaper_protocol::window::{Colours, Window};
use endpaper_world::World;
use endpaper_world::lost::{Happening, Party, Purpose};

/// The most parties that are told.
const CHAPTERS: u64 = PLOTS.len() as u64;

/// What each chapter looks for, and what it leaves to the others, or the chronicle would be all one story.
const PLOTS: [(&[&str], &[&str]); 8] = [
    (&["held", "bonded", "headed_out_laden"], &["preached", "went_mad", "taken"]),
    (&["reached_book", "stricken"], &[]),
    (&["converted", "led_away"], &["despaired", "broke", "went_mad"]),
    (&["taken", "headed_out_broken", "went_hungry"], &["preached", "went_mad"]),
    (&["read_corridor", "read_section"], &[]),
    (&["rallied", "quarrelled"], &["preached", "broke", "went_mad"]),
    (&["wandered_off", "held"], &["preached", "despaired"]),
    (&["gone", "taken", "stayed_behind"], &["preached"]),
];

/// The events that are counted, and what is said of their number.
const RECKONED: [(&str, &str); 16] = [
    ("got_out", "reached the stairs again"),
    ("taken", "were taken"),
    ("stayed_behind", "sat down and stayed"),
    ("wandered_off", "wandered off"),
    ("led_away", "followed a preacher away"),
    ("despaired", "despaired"),
    ("rallied", "were talked round"),
    ("went_mad", "went mad"),
    ("preached", "began to preach"),
    ("bonded", "friendships were made"),
    ("quarrelled", "friendships were broken"),
    ("gone", "parties were lost to the last member"),
    ("held", "times the thing in the shadows was stood up to"),
    ("consoled", "pilgrims were glad of their book"),
    ("stricken", "were not"),
    ("read_section", "shelves were read in order"),
];

pub struct Chronicle {
    days: Range<u64>,
    /// The best of each stretch of the run, with its interest and its day.
    chapters: BTreeMap<u64, (usize, u64, Party)>,
    counts: BTreeMap<&'static str, u64>,
    parties: u64,
    people: usize,
}

fn is_routine(what: Happening) -> bool {
    matches!(what, Happening::Ate | Happening::FoundLounge | Happening::Camped | Happening::Found(_))
}

impl Chronicle {
    pub fn new(days: Range<u64>) -> Self {
        Self { days, chapters: BTreeMap::new(), counts: BTreeMap::new(), parties: 0, people: 0 }
    }

    pub fn add(&mut self, day: u64, party: Party) {
        (self.parties, self.people) = (self.parties + 1, self.people + party.members.len());
        for event in &party.events {
            *self.counts.entry(event.what.word()).or_default() += u64::from(event.what.count().unwrap_or(1));
        }
        // A short run has a chapter for every few floors, and a long one for every few days.
        let length = self.days.end - self.days.start;
        let within = u64::from(party.floor.number) % CHAPTERS;
        let chapter = ((day - self.days.start) * CHAPTERS + within) / length;
        let kinds = BTreeSet::from_iter(party.events.iter().map(|event| event.what.word()));
        let (wanted, unwanted) = PLOTS[chapter as usize];
        let among = |words: &[&str]| words.iter().filter(|word| kinds.contains(*word)).count();
        let interest = 40 + kinds.len().min(12) + 10 * among(wanted) - 6 * among(unwanted);
        if self.chapters.get(&chapter).is_none_or(|(best, ..)| interest > *best) {
            self.chapters.insert(chapter, (interest, day, party));
        }
    }

    pub fn write(&self, out: &mut impl Write, world: &World) -> io::Result<()> {
        let window = Window { colours: Colours::None, ..Window::default() };
        let paragraph = |text: String, first_indent, indent| {
            Block::Paragraph(Paragraph {
                spans: vec![Span::plain(text)],
                first_indent,
                indent,
                ..Paragraph::default()
            })
        };
        let mut chronicler = Chronicler::default();
        for (_, day, party) in self.chapters.values() {
            let who = match party.purpose {
                Purpose::Company => "",
                Purpose::Pilgrim => "The pilgrim, ",
                Purpose::Searcher => "The searcher, ",
            };
            let mut blocks = vec![paragraph(
                format!("Day {day}, floor {}. {who}{}.", party.floor, introduced(party)),
                0,
                0,
            )];
            let hour = |time: u64| (time - party.itinerary.begins) / 3_600;
            let mut routine = BTreeSet::new();
            let told = party
                .events
                .iter()
                .filter(|event| !is_routine(event.what) || routine.insert(event.what.word()));
            for events in Vec::from_iter(told).chunk_by(|one, other| hour(one.time) == hour(other.time)) {
                let sentences =
                    Vec::from_iter(events.iter().map(|event| chronicler.tell(world, party, event)));
                blocks.push(paragraph(
                    format!("Hour {:02}: {}", hour(events[0].time), sentences.join(" ")),
                    2,
                    11,
                ));
            }
            writeln!(out, "{}", render::to_string(&blocks, &window))?;
        }
        Ok(())
    }

    pub fn write_reckoning(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { days, parties, people, .. } = self;
        writeln!(
            out,
            "From day {} to day {}, {people} set out in {parties} parties.",
            days.start,
            days.end - 1
        )?;
        for (word, saying) in RECKONED {
            writeln!(out, "{:>9}  {saying}", self.counts.get(word).unwrap_or(&0))?;
        }
        writeln!(out)
    }
}
