//! What happened to a party, in words: as its own diary has it, and as a chronicle does.

use std::collections::HashMap;
use std::ops::Range;

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use endpaper_world::lost::{Event, Happening, Party, Purpose};
use endpaper_world::{Address, World};

use crate::messages::{self, joined, number_in_words, plain};

/// A diary gives the way to a Lounge step by step if it is no longer than this.
const LONGEST_DIRECTIONS: usize = 14;

/// One event, by the message of its name under `table`. `keeper` is "I", and `form` chooses among a message's forms.
fn told(
    world: &World,
    party: &Party,
    event: &Event,
    table: &str,
    keeper: Option<u8>,
    form: impl FnOnce(&str) -> u64,
) -> Line {
    let [one, other] = event.what.members();
    let name = |member: Option<u8>| member.map_or("", |member| party.members[usize::from(member)].name);
    let key = |voice: &str| format!("{table}.{voice}{}", event.what.word());
    let (voice, one, other) = match event.what {
        _ if keeper.is_some() && one == keeper => ("own.", one, other),
        Happening::Bonded(..) | Happening::Quarrelled(..) if keeper.is_some() && other == keeper => {
            ("own.", other, one)
        }
        _ if keeper.is_some() && other == keeper => ("part.", one, other),
        _ if party.purpose != Purpose::Company => ("alone.", one.or(Some(0)), other),
        _ => party.lone_member(event).map_or(("", one, other), |last| ("last.", Some(last), other)),
    };
    let key = Some(key(voice)).filter(|key| messages::exists(key)).unwrap_or_else(|| key(""));
    let thing =
        messages::fill(&format!("prowlers.{}.name", world.character(party.floor.building).word()), 0, &[]);
    let book: Line = match event.what {
        Happening::ReachedBook(call) => vec![Span::new(Role::Address, call.to_string())],
        _ => Line::new(),
    };
    let count = number_in_words(event.what.count().unwrap_or(0).into());
    let calling = one.map_or("", |member| &party.members[usize::from(member)].calling.name);
    messages::fill(
        &key,
        form(&key),
        &[
            ("name", &name(one)),
            ("calling", &calling),
            ("other", &name(other)),
            ("place", &event.place),
            ("thing", &thing),
            ("book", &book),
            ("count", &count),
        ],
    )
}

/// Writes a chronicle, and uses every form of a sentence before any again.
#[derive(Default)]
pub struct Chronicler(HashMap<String, u64>);

impl Chronicler {
    /// One event, as a sentence.
    pub fn tell(&mut self, world: &World, party: &Party, event: &Event) -> String {
        let form = |key: &str| {
            let first = || world.seed().hash("chronicle", (key, event.time)) >> 8;
            *self.0.entry(key.to_owned()).and_modify(|form| *form += 1).or_insert_with(first)
        };
        plain(&told(world, party, event, "lost.chronicle", None, form))
    }
}

/// An entry in a diary. A party goes through a message's forms in turn, so that it seldom repeats itself.
fn entry(world: &World, party: &Party, event: &Event, keeper: u8) -> Line {
    let earlier = party.events.iter().take_while(|earlier| *earlier != event);
    let repeats = earlier.filter(|earlier| earlier.what.word() == event.what.word()).count() as u64;
    let first = world.seed().hash("telling", (party.events[0].time, event.what.word())) >> 8;
    told(world, party, event, "lost.diary", Some(keeper), |_| first + repeats)
}

/// Who a party were: "Ivo (a postman, sour) and Greta (a curate, devout)".
pub fn introduced(party: &Party) -> String {
    let each = party.members.iter().map(|member| {
        Span::plain(format!("{} ({}, {})", member.name, member.calling.name, member.personality.name))
    });
    plain(&joined(each, "and"))
}

/// The leaves that tell of some events, which were left at `here`.
pub(super) fn diary(world: &World, party: &Party, events: Range<usize>, keeper: u8, here: Address) -> Block {
    let (so_far, variety) = (&party.events[..events.end], party.events[events.end - 1].time);
    let author = party.members[usize::from(keeper)];
    let others = party.members.iter().filter(|member| member.name != author.name);
    let others = joined(others.map(|member| Span::plain(member.name)), "and");
    let opening = match party.purpose {
        Purpose::Company => "lost.diary.opening.company",
        Purpose::Pilgrim => "lost.diary.opening.pilgrim",
        Purpose::Searcher => "lost.diary.opening.searcher",
    };
    let slots: &messages::Slots =
        &[("name", &author.name), ("calling", &author.calling.name), ("others", &others)];
    let mut paragraphs = vec![messages::fill(opening, variety, slots)];
    // Nobody writes down every meal, or can write down their own end.
    let mut told_of = Vec::new();
    let entries = party.events[events].iter().filter(|event| {
        let is_routine = matches!(event.what, Happening::Ate | Happening::FoundLounge | Happening::Found(_));
        let is_repeat = is_routine && told_of.contains(&event.what.word());
        told_of.push(event.what.word());
        !is_repeat && event.what != Happening::Gone
    });
    let entries = Vec::from_iter(entries.map(|event| entry(world, party, event, keeper)));
    paragraphs.extend(entries.chunks(3).map(|sentences| sentences.join(&Span::plain(" "))));
    if so_far.last().is_some_and(|last| last.what == Happening::Gone) {
        paragraphs.push(messages::fill("lost.diary.breaks_off", variety, &[]));
    } else {
        paragraphs.push(directions(world, party, so_far, here, variety));
    }
    let set = |(index, mut spans): (usize, Line)| {
        spans.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = Role::Written);
        Block::Paragraph(Paragraph {
            spans,
            first_indent: if index == 0 { 0 } else { 3 },
            ..Paragraph::default()
        })
    };
    Block::Page(paragraphs.into_iter().filter(|line| !line.is_empty()).enumerate().map(set).collect())
}

/// For whoever finds it: the way to the last Lounge that they used, and where the stairs are.
fn directions(world: &World, party: &Party, so_far: &[Event], here: Address, variety: u64) -> Line {
    let mut line = Line::new();
    let lounge = so_far.iter().rfind(|event| event.what == Happening::FoundLounge).map(|event| event.place);
    if let Some(lounge) = lounge.filter(|&lounge| lounge != here) {
        let route = world.route(&here, &lounge).filter(|route| route.len() <= LONGEST_DIRECTIONS);
        let key = if route.is_some() { "lost.diary.lounge_near" } else { "lost.diary.lounge_far" };
        let steps = Vec::from_iter(route.into_iter().flatten().map(|exit| exit.word)).join(", ");
        line = messages::fill(key, variety, &[("place", &lounge), ("steps", &steps)]);
        line.push(Span::plain(" "));
    }
    if let Some(stairs) = world.way_in(party.floor).filter(|&stairs| stairs != here) {
        line.extend(messages::fill("lost.diary.stairs", variety, &[("place", &stairs)]));
    }
    line
}
